// @ts-check
"use strict";
/** @typedef {[number, number, number, number]} Span First line and column, then last line and end column. */
/** @typedef {{kind: string, label: string, span: Span}} Place */
/** @typedef {{line: number, text: string, negative: boolean, range: Span | null, greedy: Span[], solver: Span[],
 *    others: Span[], moreOthers: boolean, edited: Span[], notes: {tag: string, text: string}[]}} Check */
/** @typedef {[number | null, Span, Span | null, Span | null, string, string, string]} Step
 *    Its check, range, match and the solver's match; then its action, result and state in words. */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {{verdict: string, report: string, checkFile: string, inputFile: string, checks: Check[], lines: string[],
 *    steps: Step[], opensAtStep: boolean}} */
const data = JSON.parse(byId("data").textContent ?? "");
const ROW = 20;
const CHUNK = 100;

/** @type {(tag: string, className: string, text: string) => HTMLElement} */
function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** @type {(pane: HTMLElement, rows: HTMLElement[]) => HTMLElement[]} */
function fill(pane, rows) {
  for (let first = 0; first < rows.length; first += CHUNK) {
    const chunk = pane.appendChild(element("div", "chunk", ""));
    chunk.append(...rows.slice(first, first + CHUNK));
    chunk.style.height = `${chunk.childElementCount * ROW}px`;
  }
  return rows;
}

const inputRows = fill(byId("input"), data.lines.map((text, index) => {
  const row = element("div", "row", text);
  row.dataset.line = `${index + 1}`;
  return row;
}));

const checkRows = fill(byId("checks"), data.checks.map((check, index) => {
  const row = element("div", check.range ? "row" : "row unreached", check.text);
  const tags = [...new Set(check.notes.map((note) => note.tag))];
  row.prepend(...tags.map((tag) => element("span", `tag ${tag}`, tag)));
  row.dataset.line = check.line > 0 ? `${check.line}` : "";
  row.id = `check-${index}`;
  row.setAttribute("role", "option");
  row.addEventListener("click", () => select(index));
  return row;
}));

let selected = -1;
let stepShown = -1;
/** @type {Place[]} */
let places = [];
let visited = 0;
/** @type {Set<number>} */
let painted = new Set();

/** @type {(check: Check) => Place[]} */
function placesOf(check) {
  /** @type {(kind: string, label: string, spans: Span[]) => Place[]} */
  const all = (kind, label, spans) => spans.map((span) => ({ kind, label, span }));
  /** @type {(span: Span, spans: Span[]) => boolean} */
  const among = (span, spans) => spans.some((other) => `${other}` === `${span}`);
  const agreed = check.solver.filter((span) => among(span, check.greedy));
  return [
    ...all("edited", "edit", check.edited),
    ...all("greedy", check.negative ? "FileCheck found" : "FileCheck took", check.greedy.filter((span) => !among(span, agreed))),
    ...all("solver", "FileCheck and the solver took", agreed),
    ...all("solver", "the solver took", check.solver.filter((span) => !among(span, agreed))),
    ...all("others", "also matches", check.others.filter((span) => !among(span, [...check.greedy, ...check.solver]))),
  ];
}

/** Redraws one line, cut at the edges of the marks on it. Earlier marks win.
 * @type {(line: number, marks: Place[]) => void} */
function paint(line, marks) {
  const text = data.lines[line];
  const parts = marks.filter(({ span }) => span[0] <= line && line <= span[2]).map(({ kind, span }) =>
    ({ kind, from: span[0] === line ? span[1] : 0, to: span[2] === line ? span[3] : text.length }));
  const cuts = [...new Set([0, text.length, ...parts.flatMap(({ from, to }) => [from, to])])].sort((a, b) => a - b);
  inputRows[line].replaceChildren(...cuts.flatMap((cut, index) => {
    const next = cuts[index + 1] ?? cut;
    const point = parts.find(({ kind, from, to }) => kind !== "range" && from === cut && to === cut);
    const part = parts.find(({ from, to }) => from <= cut && next <= to && cut < next);
    const piece = text.slice(cut, next);
    return [...(point ? [element("mark", point.kind, "")] : []), part ? element("mark", part.kind, piece) : piece];
  }));
}

/** @type {(pane: HTMLElement, row: number) => void} */
function reveal(pane, row) {
  const top = row * ROW;
  if (top < pane.scrollTop || top + 2 * ROW > pane.scrollTop + pane.clientHeight) pane.scrollTop = top - pane.clientHeight / 3;
}

/** @type {(span: Span) => void} */
function visit(span) {
  reveal(byId("input"), span[0]);
  const widthOfColumn = 7.8;
  byId("input").scrollLeft = Math.max(0, span[1] * widthOfColumn - byId("input").clientWidth / 2);
}

/** @type {(check: Check) => void} */
function describe(check) {
  /** @type {(place: Place, text: string) => HTMLElement} */
  const button = (place, text) => {
    const made = element("button", place.kind, text);
    made.addEventListener("click", () => visit(place.span));
    return made;
  };
  const range = check.range;
  const chips = element("p", "", "");
  chips.append(
    range ? button({ kind: "range", label: "", span: range }, `searched lines ${range[0] + 1} to ${range[2] + 1}`)
          : "FileCheck stopped before this check. ",
    ...places.map((place) => button(place, `${place.label}: line ${place.span[0] + 1}`)),
    check.moreOthers ? "and maybe more, further away" : "");
  byId("detail").replaceChildren(chips, ...check.notes.map((note) => element("p", "", note.text)));
}

/** @type {(index: number | null) => void} */
function highlight(index) {
  checkRows[selected]?.setAttribute("aria-selected", "false");
  if (index === null) return;
  selected = index;
  checkRows[index].setAttribute("aria-selected", "true");
  byId("checks").setAttribute("aria-activedescendant", checkRows[index].id);
  reveal(byId("checks"), index);
}

/** @type {(range: Span | null, shown: Place[]) => void} */
function mark(range, shown) {
  places = shown;
  visited = 0;
  inputRows.forEach((row, line) => row.classList.toggle("searched", range !== null && range[0] < line && line < range[2]));
  const marks = range ? [...places, { kind: "range", label: "", span: range }] : places;
  const touched = new Set(range ? [range[0], range[2]] : []);
  for (const { span } of places) for (let line = span[0]; line <= span[2]; ++line) touched.add(line);
  for (const line of new Set([...painted, ...touched])) paint(line, marks);
  painted = touched;
  const first = places.find((place) => place.kind !== "others")?.span ?? range;
  if (first) visit(first);
}

/** @type {(index: number) => void} */
function select(index) {
  if (index < 0 || index >= data.checks.length) return;
  const check = data.checks[index];
  highlight(index);
  mark(check.range, placesOf(check));
  describe(check);
  stepShown = -1;
}

/** Stepping starts at the first search for the chosen check.
 * @type {(by: number) => void} */
function step(by) {
  showStep(stepShown < 0 ? Math.max(0, data.steps.findIndex(([check]) => check === selected)) : stepShown + by);
}

/** @type {(index: number) => void} */
function showStep(index) {
  if (index < 0 || index >= data.steps.length) return;
  stepShown = index;
  const [check, range, match, solver, action, result, state] = data.steps[index];
  highlight(check);
  mark(range, [...(match ? [{ kind: "greedy", label: "", span: match }] : []),
               ...(solver ? [{ kind: "solver", label: "", span: solver }] : [])]);
  const facts = [`Searched lines ${range[0] + 1} to ${range[2] + 1}`, `result: ${result}`, state,
                 solver ? `the solver takes line ${solver[0] + 1}` : ""];
  byId("detail").replaceChildren(element("p", "", `Step ${index + 1} of ${data.steps.length}: ${action}`),
                                 element("p", "", `${facts.filter(Boolean).join("; ")}.`));
}

/** @type {(step: number) => void} */
function selectFailure(step) {
  for (let index = selected + step; index >= 0 && index < data.checks.length; index += step) {
    if (data.checks[index].notes.length > 0) return select(index);
  }
}

/** @type {(step: number) => void} */
function visitNext(step) {
  if (places.length === 0) return;
  visited = (visited + step + places.length) % places.length;
  visit(places[visited].span);
}

function switchTheme() {
  const root = document.documentElement.style;
  const isDark = root.colorScheme ? root.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.colorScheme = isDark ? "light" : "dark";
}

/** @type {Record<string, () => void>} */
const anywhere = { n: () => selectFailure(1), p: () => selectFailure(-1), j: () => select(selected + 1), k: () => select(selected - 1), t: switchTheme,
                   f: () => step(1), b: () => step(-1) };
/** @type {Record<string, () => void>} */
const inChecks = {
  ArrowDown: anywhere.j,
  ArrowUp: anywhere.k,
  ArrowRight: () => visitNext(1),
  ArrowLeft: () => visitNext(-1),
  PageDown: () => select(Math.min(selected + 20, data.checks.length - 1)),
  PageUp: () => select(Math.max(selected - 20, 0)),
  Home: () => select(0),
  End: () => select(data.checks.length - 1),
};
document.addEventListener("keydown", (event) => {
  const action = anywhere[event.key] ?? (event.target === byId("checks") ? inChecks[event.key] : undefined);
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
byId("theme").addEventListener("click", switchTheme);
byId("forward").addEventListener("click", anywhere.f);
byId("back").addEventListener("click", anywhere.b);

document.title = `${data.verdict}: ${data.checkFile} - whycheck`;
Object.assign(byId("verdict"), { className: data.verdict, textContent: `${data.verdict}:` });
byId("summary").textContent = data.report.split("\n\n")[0].slice(data.verdict.length + 1);
byId("report").textContent = data.report;
byId("check-file").textContent = data.checkFile;
byId("input-file").textContent = data.inputFile;
const firstCause = data.checks.findIndex((check) => check.notes.some((note) => note.tag !== "error"));
select(Math.max(0, firstCause));
if (data.opensAtStep) showStep(0);
byId("checks").focus();
