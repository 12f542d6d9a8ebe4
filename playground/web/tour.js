// @ts-check
// The guided tour. Each stop shows one of whycheck's named cases.

/** @type {{name: string, title: string, text: string, task: string}[]} */
export const stops = [
  { name: "next", title: "NEXT: the first match is not the one you meant",
    text: "FileCheck tests a compiler: it looks in the compiler's output, here called the input, for the text of each check. Each check looks after the match before it. FileCheck takes the first match, and never goes back. It takes the `a` on line 1, so the `c` is not on the next line, though lines 3 and 4 would do. A failure on input that meets every check is a pitfall. There are four kinds, and this is the first (case 1 of Proposition 12.4.11).",
    task: "Press Step through to watch each search; `pos` there is where the next one starts. Then change line 1 of the input, so that FileCheck passes." },
  { name: "not", title: "NOT: an early match widens the gap",
    text: "A NOT forbids its text between the matches around it. FileCheck takes the first `a`, which puts the `X` into that gap. With the second `a`, the gap is clean. This is case 2.",
    task: "Move the `X` to the start of the line. Does the NOT still see it?" },
  { name: "dag", title: "DAG: a broad pattern takes a narrow one's text",
    text: "Neighbouring DAGs may match in any order, but may not share text. They are still searched for one by one, so the first takes the only text that the second could match. This is case 3.",
    task: "Swap the two checks. Then press Hunt, to see whether any input still misleads them." },
  { name: "regex", title: "Regex: the longest match leaves nothing",
    text: "Text in double braces is a regex, and takes as much as it can. Here it takes the `b` too. This is case 4. With only plain CHECKs of plain text, none of these four pitfalls can happen: that is Theorem 12.4.10.",
    task: "Make the regex stop before the `b`, with `[^b]*` in place of `.*`." },
  { name: "dag-pair-split", title: "A NOT puts DAGs in order",
    text: "There is no `Y` in the input, and yet this NOT makes the test fail. It splits the DAGs into two groups, and groups must match in order. No choice of matches helps, so this is a mismatch. This is Theorem 12.4.12.",
    task: "Delete the NOT, or swap the two lines of the input." },
];

/** @type {(index: number, actions: {goTo: (index: number) => void, drill: () => void, close: () => void}) => HTMLElement[]} */
export function tourPanel(index, { goTo, drill, close }) {
  const { title, text, task } = stops[index];
  return [
    element("h2", "", `${index + 1} of ${stops.length}. ${title}`),
    element("p", "", ...withCode(text)),
    element("p", "", element("b", "", "Try it: "), ...withCode(task)),
    element("div", "controls", Object.assign(button("Back", () => goTo(index - 1)), { disabled: index === 0 }),
            index + 1 < stops.length ? button("Next", () => goTo(index + 1)) : button("Go on to a drill", drill),
            button("Reset", () => goTo(index)), button("Close", close),
            element("span", "dim", "The browser's Back button brings back what you had before the tour.")),
  ];
}
