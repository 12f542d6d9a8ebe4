// @ts-check
// A practice problem. The engines make it and mark the answers, as for `whycheck drill`.

/** @type {(like?: DrillSettings) => DrillSettings} */
export const newDrill = (like) => ({ difficulty: "easy", topic: "any", ...like, seed: Math.floor(Math.random() * 100_000) });

/** @param {DrillSettings} settings
 * @param {Reply<"drill">} problem
 * @param {{mark: (answers: string[]) => Promise<Reply<"drill">>, start: (settings: DrillSettings) => void, close: () => void}} actions
 * @returns {HTMLElement[]} */
export function drillPanel(settings, problem, { mark, start, close }) {
  /** @type {(field: "difficulty" | "topic", names: string[]) => HTMLElement} */
  const choice = (field, names) => {
    const list = element("select", "", ...names.map((name) => new Option(`${field}: ${name}`, name)));
    return Object.assign(list, { value: settings[field], ariaLabel: field, onchange: () => start(newDrill({ ...settings, [field]: list.value })) });
  };
  const rows = problem.questions.map((question) => ({ question, field: Object.assign(element("input", ""), { autocapitalize: "none" }), note: element("span", "dim", ...withCode(question.help)) }));
  const form = element("form", "",
    element("ol", "", ...rows.map(({ question, field, note }) => element("li", "", element("label", "", question.text, field), note))),
    element("div", "controls", element("button", "bold", "Mark my answers"), button("Another", () => start(newDrill(settings))),
            choice("difficulty", ["easy", "medium", "hard"]), choice("topic", ["any", "same", "regex"]), button("Close", close)));
  form.onsubmit = async (event) => {
    event.preventDefault();
    const { questions } = await mark(rows.map(({ field }) => field.value));
    questions.forEach(({ isUnderstood, isRight, answer }, index) =>
      Object.assign(rows[index].note, { className: isRight ? "good" : "bad",
                                        textContent: isRight ? "right" : `${isUnderstood || rows[index].field.value === "" ? "" : "not understood; "}the answer is ${answer}` }));
  };
  return [element("h2", "", "Drill: what will FileCheck do with the checks and the input below?"), form];
}
