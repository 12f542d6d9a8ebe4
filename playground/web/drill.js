// @ts-check
// A practice problem. The engines make it and mark the answers, as for `whycheck drill`.

/** @typedef {{answers: string[], isMarked: boolean}} Attempt */

/** @type {(like?: DrillSettings) => DrillSettings} */
export const newDrill = (like) => ({ difficulty: "easy", topic: "any", ...like, seed: Math.floor(Math.random() * 100_000) });

/** @type {(question: Reply<"drill">["questions"][0], typed: string) => HTMLElement} */
function markFor({ isUnderstood, isRight, answer }, typed) {
  return element("span", isRight ? "good" : "bad", isRight ? "right" : `${isUnderstood || typed === "" ? "" : "not understood; "}the answer is ${answer}`);
}

/** @param {DrillSettings} settings
 * @param {Attempt} attempt The panel keeps its answers up to date.
 * @param {Reply<"drill">} problem With the marks for those answers.
 * @param {{typed: () => void, mark: () => void, start: (settings: DrillSettings) => void, close: () => void}} actions
 * @returns {HTMLElement[]} */
export function drillPanel(settings, attempt, problem, { typed, mark, start, close }) {
  /** @type {(field: "difficulty" | "topic", names: string[]) => HTMLElement} */
  const choice = (field, names) => {
    const list = element("select", "", ...names.map((name) => new Option(`${field}: ${name}`, name)));
    return Object.assign(list, { id: field, value: settings[field], ariaLabel: field, onchange: () => start(newDrill({ ...settings, [field]: list.value })) });
  };
  const markButton = Object.assign(button("Mark my answers", mark, "bold"), { id: "mark" });
  const fields = problem.questions.map((_, index) => Object.assign(element("input", ""), { autocapitalize: "none", value: attempt.answers[index] ?? "" }));
  fields.forEach((field, index) => {
    field.oninput = () => {
      attempt.answers = fields.map(({ value }) => value);
      typed();
    };
    // Marking shows every answer, so Enter only moves on.
    field.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      (fields[index + 1] ?? markButton).focus();
    };
  });
  const rows = problem.questions.map((question, index) => element("li", "", element("label", "", question.text, fields[index]),
    attempt.isMarked ? markFor(question, fields[index].value) : element("span", "dim", ...withCode(question.help))));
  return [element("h2", "", "Drill: what will FileCheck do with the checks and the input below?"), element("ol", "", ...rows),
          element("div", "controls", markButton, Object.assign(button("Another", () => start(newDrill(settings))), { id: "another" }),
                  choice("difficulty", ["easy", "medium", "hard"]), choice("topic", ["any", "same", "regex"]), button("Close, and edit", close))];
}
