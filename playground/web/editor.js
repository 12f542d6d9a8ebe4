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
/** @type {(example: string) => import("@codemirror/state").Extension} */
export const oneLine = (example) => [placeholder(example), EditorState.transactionFilter.of((change) => (change.newDoc.lines > 1 ? [] : change))];

export class Editor {
  /** @param {HTMLElement} parent @param {string} label @param {import("@codemirror/state").Extension} extensions @param {(byUser: boolean) => void} changed */
  constructor(parent, label, extensions, changed) {
    const listener = EditorView.updateListener.of((update) => {
      if (update.docChanged) changed(!update.transactions.some((each) => each.isUserEvent("replace")));
    });
    this.view = new EditorView({
      parent,
      extensions: [extensions, marks, history(), highlightSpecialChars(), keymap.of([...defaultKeymap, ...historyKeymap]), listener,
                   EditorView.contentAttributes.of({ "aria-label": label })],
    });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /** Undo brings the old text back. */
  set text(text) {
    if (text !== this.text)
      this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text }, userEvent: "replace", annotations: isolateHistory.of("full") });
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
