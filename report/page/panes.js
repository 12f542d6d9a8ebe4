// @ts-check
// The two panes of the viewer: numbered rows of text, with marks on parts of them.
"use strict";
/** @typedef {[number, number, number, number]} Span First line and column, then last line and end column. */
/** @typedef {{kind: string, label: string, span: Span}} Place */

const ROW = 20;

class Pane {
  /** @param {HTMLElement} box @param {string[]} lines */
  constructor(box, lines) {
    const chunkSize = 100;
    this.box = box;
    this.lines = lines;
    this.rows = lines.map((text, index) => {
      const row = element("div", "row", text);
      row.dataset.line = `${index + 1}`;
      return row;
    });
    /** @type {Set<number>} */
    this.painted = new Set();
    box.replaceChildren();
    for (let first = 0; first < lines.length; first += chunkSize) {
      const chunk = box.appendChild(element("div", "chunk", ...this.rows.slice(first, first + chunkSize)));
      chunk.style.height = `${chunk.childElementCount * ROW}px`;
    }
  }

  /** Redraws one line, cut at the edges of the marks on it. Earlier marks win.
   * @param {number} line @param {Place[]} marks */
  paint(line, marks) {
    const text = this.lines[line];
    const parts = marks.filter(({ span }) => span[0] <= line && line <= span[2]).map(({ kind, span }) =>
      ({ kind, from: span[0] === line ? span[1] : 0, to: span[2] === line ? span[3] : text.length }));
    const cuts = [...new Set([0, text.length, ...parts.flatMap(({ from, to }) => [from, to])])].sort((a, b) => a - b);
    this.rows[line].replaceChildren(...cuts.flatMap((cut, index) => {
      const next = cuts[index + 1] ?? cut;
      const point = parts.find(({ kind, from, to }) => kind !== "range" && from === cut && to === cut);
      const part = parts.find(({ from, to }) => from <= cut && next <= to && cut < next);
      const piece = text.slice(cut, next);
      return [...(point ? [element("mark", point.kind)] : []), part ? element("mark", part.kind, piece) : piece];
    }));
  }

  /** Replaces all marks.
   * @param {Span | null} range @param {Place[]} places */
  mark(range, places) {
    this.rows.forEach((row, line) => row.classList.toggle("searched", range !== null && range[0] < line && line < range[2]));
    const marks = range ? [...places, { kind: "range", label: "", span: range }] : places;
    const touched = new Set(range ? [range[0], range[2]] : []);
    for (const { span } of places) for (let line = span[0]; line <= span[2]; ++line) touched.add(line);
    // The lines inside a range are shaded by their class, so a mark must not be left on one.
    for (const line of this.painted) this.paint(line, []);
    for (const line of touched) this.paint(line, marks);
    this.painted = touched;
  }

  /** Scrolls only if the place is out of sight.
   * @param {number} line @param {number} from @param {number} to */
  reveal(line, from, to) {
    const columnWidth = 7.83;
    const gutterColumns = 8;
    const { box } = this;
    const top = line * ROW;
    if (top < box.scrollTop || top + 2 * ROW > box.scrollTop + box.clientHeight) box.scrollTop = top - box.clientHeight / 3;
    // The browser has not yet laid out a chunk that was out of sight, and so would not scroll to its right.
    const chunk = this.rows[line].parentElement;
    if (chunk) chunk.style.contentVisibility = "visible";
    const room = box.clientWidth / columnWidth - gutterColumns - 3;
    box.scrollLeft = Math.max(0, Math.min(to - room, from - 4)) * columnWidth;
  }
}
