// @ts-check
// The guided tour. Each stop shows one of whycheck's named cases. A link names a stop by its number, so new ones go at the end.

/** @type {{name: string, title: string, text: string, task: string}[]} */
export const stops = [
  { name: "next", title: "NEXT: the first match is not the one you meant",
    text: "Each check looks after the match before it, and a NEXT must match on the very next line. FileCheck takes the first match, and never goes back. It takes the `a` on line 1, so the `c` is not on the next line, though lines 3 and 4 would do. A failure on input that meets every check is a pitfall. The next stops show more kinds.",
    task: "Press Step through to watch each search. Then change line 1 of the input, so that FileCheck passes." },
  { name: "not", title: "NOT: an early match widens the gap",
    text: "A NOT forbids its text between the matches around it. FileCheck takes the first `a`, which puts the `X` into that gap. With the second `a`, the gap is clean.",
    task: "Move the `X` to the start of the line. Does the NOT still see it?" },
  { name: "dag", title: "DAG: a broad pattern takes a narrow one's text",
    text: "Neighbouring DAGs may match in any order, but may not share text. They are still searched for one by one, so the first takes the only text that the second could match.",
    task: "Swap the two checks. Then press Hunt, to see whether any input still misleads them." },
  { name: "regex", title: "Regex: the longest match leaves nothing",
    text: "Text in double braces is a regex, and takes as much as it can. Here it takes the `b` too. With only plain CHECKs of plain text, no pitfall can happen.",
    task: "Make the regex stop before the `b`, with `[^b]*` in place of `.*`." },
  { name: "dag-pair-split", title: "A NOT puts DAGs in order",
    text: "There is no `Y` in the input, and yet this NOT makes the test fail. It splits the DAGs into two groups, and groups must match in order. No choice of matches helps, so this is a mismatch.",
    task: "Delete the NOT, or swap the two lines of the input." },
  { name: "label-at-call", title: "LABEL: the input is cut into blocks",
    text: "FileCheck finds each LABEL first, and cuts the input there. The checks between two labels must match between those two places, so that one function's checks cannot stray into another. Here the second label matches a call, and the first block ends too early.",
    task: "Make the label match only the definition, with `define i32 @square(`." },
  { name: "literal-chain", title: "COUNT: the same check, several times",
    text: "`CHECK-COUNT-2: call` is two plain checks for `call` in a row. It asks for at least two, and says nothing of what lies between them, or of a third. Here it reaches from one `push` to the next, and passes.",
    task: "Make the count 3. Then make it 1, and put `CHECK-NOT: call` below it to ask for exactly one before the `pop`." },
  { name: "wrong-load", title: "Captures: a name that the compiler chose",
    text: "`[[VALUE:%[a-z]+]]` matches a regex and captures the text as VALUE, and `[[VALUE]]` later asks for that same text. FileCheck captures from the first match, which here is the wrong load.",
    task: "Press Step through, and watch the variable. Then add `, ptr %slot` to the first check." },
  { name: "ambiguous-label", title: "A pass proves less than it seems",
    text: "This test passes, but its label also matches the start of `@sum_all`, so the function that it is about is never looked at. Weak spots like this are listed below the editors.",
    task: "Load the wrong output, and see it pass. Then end the label with `(`." },
];

/** @type {(index: number, actions: {goTo: (index: number) => void, drill: () => void, close: () => void}) => HTMLElement[]} */
export function tourPanel(index, { goTo, drill, close }) {
  const { title, text, task } = stops[index];
  const back = Object.assign(button("Back", () => index > 0 && goTo(index - 1)), { id: "tour-back" });
  const next = Object.assign(index + 1 < stops.length ? button("Next", () => goTo(index + 1)) : button("Go on to a drill", drill), { id: "tour-next" });
  offer(back, index > 0);
  return [
    element("h2", "", `${index + 1} of ${stops.length}. ${title}`),
    element("p", "", ...withCode(text)),
    element("p", "", element("b", "", "Try it: "), ...withCode(task)),
    element("div", "controls", back, next, Object.assign(button("Reset", () => goTo(index)), { id: "tour-reset" }), button("Close", close)),
  ];
}
