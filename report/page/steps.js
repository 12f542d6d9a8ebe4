// @ts-check
// What the viewer says of one step of FileCheck's run.
"use strict";
/** @typedef {{check: number | null, range: Span, match: Span | null, isGood: boolean, solver: Span | null, action: string, search: string,
 *    result: string, values: [string, string | null][]}} Step `values` are the variables that the step sets or clears. */

/** @param {PairData} data @param {number} index
 * @param {{isHeld: boolean, isAsking: boolean}} secrets Whether the verdict is held back, and whether the step's own result is.
 * @returns {HTMLElement[]} */
function describeStep({ steps, checks }, index, { isHeld, isAsking }) {
  const { action, check, search, result, solver } = steps[index];
  const sentences = [search, isAsking ? "What will come of it? Step forward to see." : result];
  if (!isHeld && solver) sentences.push(`The match on line ${solver[0] + 1} would work.`);
  if (!isHeld && index === steps.length - 1 && steps.some((each) => each.solver)) sentences.push("Step back to see where another match would have worked.");
  return [element("p", "bold", `Step ${index + 1}${isHeld ? "" : ` of ${steps.length}`}. ${action} `, check === null ? "" : element("code", "", checks[check].text)),
          element("p", "", sentences.filter(Boolean).join(" "))];
}

/** The variables as they stand after `steps`, with those that the last has set first.
 * @type {(steps: Step[]) => (HTMLElement | string)[]} */
function listVariables(steps) {
  const values = new Map(steps.flatMap((step) => step.values));
  const isNew = new Set(steps.at(-1)?.values.map(([name]) => name));
  const rows = [...values].filter(([, value]) => value !== null).sort(([one], [other]) => Number(isNew.has(other)) - Number(isNew.has(one)))
    .map(([name, value]) => element("tr", isNew.has(name) ? "new" : "", element("td", "", name), element("td", "", value ?? "")));
  return [element("p", "bold", "Variables"), rows.length > 0 ? element("table", "", ...rows) : "None has a value yet."];
}
