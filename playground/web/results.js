// @ts-check
// Shows an analysis: below the editors, and as marks in them.
import { showReasons } from "./reasons.js";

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
  const buttons = (places, kind) => places.map((place) => button(`line ${place.line}: ${place.text}`, () => editors.input.select(place), kind));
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
  const failing = matches.findIndex((row) => row.fails);
  const culprit = matches.find((row) => causes.has(row.line)) ?? matches[failing];
  editors.checks.reveal(culprit?.line);
  editors.input.reveal(culprit && (edits[0] ?? culprit.taken[0] ?? matches.slice(0, failing).flatMap((row) => row.taken).at(-1))?.line);
}

/** With no reply, nothing is shown, as while a drill waits for its answers.
 * @type {(reply: Reply<"analyse"> | null, editors: Editors) => void} */
export function showResults(reply, editors) {
  byId("results").hidden = reply === null;
  const { viewer, matches = [], findings = [], repair, errorHtml = "" } = reply ?? {};
  markEditors(reply ?? {}, editors);
  const caveat = viewer?.verdict === "pass" && findings.length > 0 ? " But the test has weak spots; see below." : "";
  byId("outcome").replaceChildren(...(viewer ? [element("b", viewer.verdict, `${viewer.verdict}:`), " ", ...withCode(viewer.summary), caveat]
    : errorHtml ? [element("b", "bad", "error:"), " see below."] : []));
  // whycheck has escaped the user's text in it.
  Object.assign(byId("error"), { innerHTML: errorHtml, hidden: errorHtml === "" });
  showReasons(reply ?? {});
  byId("evidence").hidden = !viewer;
  byId("matches").replaceChildren(...tableOf(matches, editors));
  Object.assign(byId("apply"), { hidden: !repair, className: repair?.isSafe ? "good" : "warn",
                                 textContent: repair?.isSafe ? "Apply the repair" : "Apply the repair, though it could hide a bug" });
}

/** Shows whose flags are in use, if the checks have RUN lines.
 * @type {(runs: RunLine[], chosen: number) => void} */
export function showRunLines(runs, chosen) {
  const list = /** @type {HTMLSelectElement} */ (byId("runs"));
  list.replaceChildren(...runs.map(({ line, flags, isCertain }, index) => new Option(
    `${runs.length > 1 ? `${index + 1} of ${runs.length}, ` : ""}line ${line}: ${flags || "no flags"}${isCertain ? "" : " (lit may add more)"}`)));
  list.selectedIndex = chosen < runs.length ? chosen : 0;
  byId("run").hidden = runs.length === 0;
}
