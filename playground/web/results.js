// @ts-check
// Shows an analysis: below the editors, and as marks in them.

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {{checks: Editor, input: Editor, flags: Editor}} Editors */

const MOST_ROWS = 300;

/** @type {(row: MatchRow) => boolean} */
const differs = (row) => row.works.length > 0 && (row.fails || `${row.taken.map((each) => [each.from, each.to])}` !== `${row.works.map((each) => [each.from, each.to])}`);

/** @type {(row: MatchRow) => string} */
const kindOfTaken = (row) => (row.fails || differs(row) ? "greedy" : "agreed");

/** @type {(rows: MatchRow[], editors: Editors) => HTMLElement[]} */
function tableOf(rows, editors) {
  /** @type {(places: Found[], kind: string) => HTMLElement[]} */
  const buttons = (places, kind) => places.map((place) => button(`${place.line}:${place.column} ${place.text}`, () => editors.input.select(place), kind));
  const hasBetter = rows.some(differs);
  const shown = rows.length > MOST_ROWS ? rows.filter((row) => row.fails || differs(row)).slice(0, MOST_ROWS) : rows;
  return [
    element("tr", "", ...["check", "FileCheck takes", ...(hasBetter ? ["what works"] : [])].map((title) => element("th", "", title))),
    ...shown.map((row) => element("tr", "",
      element("td", "", element("span", "dim", row.line > 0 ? `${row.line} ` : ""), element("code", "", row.text)),
      element("td", "", ...buttons(row.taken, kindOfTaken(row)), element("span", row.fails ? "bad" : "dim", row.outcome)),
      ...(hasBetter ? [element("td", "", ...(differs(row) ? buttons(row.works, "solver") : [element("span", "dim", row.works.length > 0 ? "the same" : "")]))] : []))),
    ...(shown === rows ? [] : [element("caption", "dim", `Of ${rows.length} checks, only those that fail or could match better are listed.`)]),
  ];
}

/** @type {(reply: Reply<"analyse">, editors: Editors) => void} */
function markEditors({ matches = [], edits = [], findings = [], explanation }, editors) {
  const causes = new Set(explanation?.causes.map((cause) => cause.check_line));
  editors.checks.mark(findings.map((each) => ({ ...each, kind: "finding", title: each.message })),
                      matches.filter((row) => row.fails || causes.has(row.line)).map(({ line }) => ({ line, kind: causes.has(line) ? "cause-line" : "failing-line" })));
  editors.input.mark([
    ...edits.map((place) => ({ ...place, kind: "edited", title: "This differs from what the checks expect" })),
    ...matches.flatMap((row) => [
      ...row.taken.map((place) => ({ ...place, kind: kindOfTaken(row), title: `FileCheck takes this for ${row.text}` })),
      ...(differs(row) ? row.works : []).filter((place) => !row.taken.some(({ from, to }) => from === place.from && to === place.to))
        .map((place) => ({ ...place, kind: "solver", title: `This works for ${row.text}` })),
    ]),
  ], []);
}

/** With no reply, nothing is shown, as while a drill waits for its answers.
 * @type {(reply: Reply<"analyse"> | null, editors: Editors) => void} */
export function showResults(reply, editors) {
  byId("results").hidden = reply === null;
  const { viewer, matches = [], findings = [], repair, errorHtml = "" } = reply ?? {};
  markEditors(reply ?? {}, editors);
  byId("outcome").replaceChildren(...(viewer ? [element("b", viewer.verdict, `${viewer.verdict}:`), ` ${viewer.summary}`] : errorHtml ? [element("b", "bad", "error:"), " see below."] : []));
  // whycheck has escaped the user's text in these two. The explanation's first paragraph is the outcome again.
  const explanation = viewer?.reportHtml.split("\n\n").slice(1).join("\n\n") ?? "";
  Object.assign(byId("error"), { innerHTML: errorHtml, hidden: errorHtml === "" });
  byId("explanation").innerHTML = explanation;
  byId("why").hidden = explanation === "";
  byId("evidence").hidden = !viewer;
  byId("matches").replaceChildren(...tableOf(matches, editors));
  byId("findings").replaceChildren(...findings.slice(0, MOST_ROWS).map((each) =>
    element("li", "", element("span", "badge bad", each.rule), " ", button(`line ${each.line}`, () => editors.checks.select(each)), " ", ...withCode(each.message))));
  Object.assign(byId("apply"), { hidden: !repair, className: repair?.isSafe ? "good" : "warn",
                                 textContent: repair?.isSafe ? "Apply the repair" : "Apply the repair, though it could hide a bug" });
}
