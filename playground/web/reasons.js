// @ts-check
// The parts of the page that speak in sentences: why FileCheck fails, and where a test is weak.

const MOST_ITEMS = 30;

/** The engines name a check as `checks:3 (CHECK: ret)`, as they would in a file.
 * @type {(text: string) => (Node | string)[]} */
const sentence = (text) => withCode(text.replace(/(^|\s)checks:(\d+) \(/g, (_, blank, line) => `${blank}${blank ? "check" : "Check"} ${line} (`));

/** @type {<Item>(items: Item[], show: (item: Item) => HTMLElement) => HTMLElement[]} */
const someOf = (items, show) => [...items.slice(0, MOST_ITEMS).map(show), ...(items.length > MOST_ITEMS ? [element("li", "dim", `and ${items.length - MOST_ITEMS} more`)] : [])];

/** @type {(reply: Reply<"analyse">) => void} */
export function showReasons({ reasons = [], viewer }) {
  /** @type {(quote: Quote) => HTMLElement[]} */
  const quoted = ({ label, pieces, kind }) =>
    [element("dt", "dim", label), element("dd", "", element("code", "", ...pieces.map((piece, index) => (index % 2 === 1 ? element("mark", kind, piece) : piece))))];
  byId("reasons").replaceChildren(...someOf(reasons, ({ tag, text, quotes }) => element("li", "",
    element("p", "", element("span", viewer?.verdict === "mismatch" && tag !== "hint" ? "badge bad" : "badge warn", tag), " ", ...sentence(text)),
    element("dl", "", ...quotes.flatMap(quoted)))));
  // whycheck has escaped the user's text in it.
  byId("offered-repair").innerHTML = viewer?.repairHtml ?? "";
  byId("why").hidden = reasons.length === 0;
}

/** @param {LintFinding[]} findings
 * @param {import("./examples.js").WrongOutput | undefined} wrong
 * @param {{select: (finding: LintFinding) => void, load: (input: string, message: string) => void}} actions */
export function showFindings(findings, wrong, { select, load }) {
  byId("findings").replaceChildren(...someOf(findings, (each) => element("li", "",
    element("span", each.isSure ? "badge bad" : "badge warn", each.rule), " ", button(`line ${each.line}`, () => select(each)), " ", ...withCode(each.message), " ",
    element("span", "dim", ...withCode(each.advice)), " ",
    each.reproducer ? button("Load that output", () => load(each.reproducer, "This is the output that the finding describes. FileCheck fails on it.")) : "")));
  byId("wrong").replaceChildren(wrong ? button("Load a wrong output that passes", () => load(wrong.input, `This output is wrong: ${wrong.why}`), "bold") : "");
  byId("wrong").hidden = !wrong;
  byId("audit").hidden = findings.length === 0 && !wrong;
}
