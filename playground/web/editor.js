// @ts-check
// A CodeMirror editor that can show marks.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";

/** @typedef {import("@codemirror/view").DecorationSet} DecorationSet */
/** @typedef {{from: number, to: number, kind: string, title: string}} TextMark */
/** @typedef {{line: number, kind: string}} LineMark */

/** @type {import("@codemirror/state").StateEffectType<DecorationSet>} */
const setMarks = StateEffect.define();
/** @type {StateField<DecorationSet>} */
const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((effect) => effect.is(setMarks))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Only colours: the engines decide what is a directive. */
const colourer = new MatchDecorator({
  regexp: /(\bCHECK(?:-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d+))?(?:\{LITERAL\})?:)|\{\{.*?\}\}|\[\[.*?\]\]+/g,
  decoration: (match) => Decoration.mark({ class: match[1] ? "directive" : "special" }),
});
export const checkColours = ViewPlugin.define((view) => ({
  decorations: colourer.createDeco(view),
  /** @param {import("@codemirror/view").ViewUpdate} change */
  update(change) { this.decorations = colourer.updateDeco(change, this.decorations); },
}), { decorations: (plugin) => plugin.decorations });

export const numbered = lineNumbers();
/** A line break in pasted text becomes a blank, and a typed one does nothing.
 * @type {(example: string) => import("@codemirror/state").Extension} */
export const oneLine = (example) => [placeholder(example), EditorView.clipboardInputFilter.of((text) => text.replace(/\\?\r?\n/g, " ")),
                                     EditorState.transactionFilter.of((change) => (change.newDoc.lines > 1 ? [] : change))];

export class Editor {
  /** @param {HTMLElement} parent @param {string} label @param {import("@codemirror/state").Extension} extensions @param {(byUser: boolean) => void} changed */
  constructor(parent, label, extensions, changed) {
    /** Whether the last change was a key's, so that the user is looking at the caret. */
    this.wasTyped = false;
    const listener = EditorView.updateListener.of(({ docChanged, transactions }) => {
      if (!docChanged) return;
      const isBy = (/** @type {string} */ event) => transactions.some((each) => each.isUserEvent(event));
      this.wasTyped = !isBy("replace") && !isBy("input.paste");
      changed(!isBy("replace"));
    });
    this.extensions = [extensions, marks, history(), highlightSpecialChars(), keymap.of([...defaultKeymap, ...historyKeymap]), listener,
                       EditorView.contentAttributes.of({ "aria-label": label })];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /** Ctrl+Z brings the old text back. */
  set text(text) {
    if (text !== this.text)
      this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text }, userEvent: "replace", annotations: isolateHistory.of("full") });
  }

  /** Starts afresh, with nothing for Ctrl+Z to take back.
   * @param {string} text @param {boolean} isLocked */
  open(text, isLocked) {
    if (text === this.text && isLocked === this.view.state.readOnly) return;
    this.wasTyped = false;
    this.view.setState(EditorState.create({ doc: text, extensions: [this.extensions, EditorState.readOnly.of(isLocked)] }));
  }

  /** Scrolls the editor alone, and not the page, unless the user is typing in it.
   * @param {number | undefined} line */
  reveal(line) {
    const { view } = this;
    if (line === undefined || line < 1 || line > view.state.doc.lines || (this.wasTyped && view.hasFocus)) return;
    view.requestMeasure({
      read: () => view.lineBlockAt(view.state.doc.line(line).from),
      write: ({ top, bottom }) => {
        const box = view.scrollDOM;
        if (top < box.scrollTop || bottom > box.scrollTop + box.clientHeight) box.scrollTop = top - box.clientHeight / 3;
      },
    });
  }

  /** Replaces all marks.
   * @param {TextMark[]} spans @param {LineMark[]} lines */
  mark(spans, lines) {
    const { doc } = this.view.state;
    this.view.dispatch({ effects: setMarks.of(Decoration.set([
      ...spans.filter(({ from, to }) => from < to).map(({ from, to, kind, title }) => Decoration.mark({ class: kind, attributes: { title } }).range(from, to)),
      ...lines.filter(({ line }) => line > 0).map(({ line, kind }) => Decoration.line({ class: kind }).range(doc.line(line).from)),
    ], true)) });
  }

  /** @param {{from: number, to: number}} span */
  select({ from, to }) {
    const end = this.view.state.doc.length;
    this.view.dispatch({ selection: { anchor: Math.min(from, end), head: Math.min(to, end) }, scrollIntoView: true });
    this.focus();
  }

  focus() {
    this.view.focus();
  }
}
