// @ts-check
// The menu of whycheck's named cases. The engines have their texts.

/** @typedef {{why: string, input: string}} WrongOutput An output that shows a bug, and on which the checks still pass. */
/** @typedef {{name: string, title: string, wrong?: WrongOutput}} Example */

/** @type {Record<string, Example[]>} */
export const groups = {
  "How FileCheck works": [
    { name: "worked-example", title: "A whole test" },
    { name: "literal-chain", title: "Plain checks and a COUNT" },
    { name: "two-blocks", title: "Labels keep functions apart" },
    { name: "dag-pair", title: "DAGs match in any order" },
    { name: "dag-pair-split", title: "A NOT puts DAGs in order" },
  ],
  "Pitfalls, in miniature": [
    { name: "next", title: "NEXT after the first match" },
    { name: "not", title: "NOT after the first match" },
    { name: "dag", title: "A broad DAG first" },
    { name: "regex", title: "A regex that takes too much" },
  ],
  "Pitfalls, in real output": [
    { name: "label-at-call", title: "A label that matches a call" },
    { name: "second-compare", title: "The second compare" },
    { name: "aligned-store", title: "The aligned store" },
    { name: "spill-between", title: "A spill between two calls" },
    { name: "broad-dag-first", title: "Any constant will do" },
    { name: "long-capture", title: "A capture that runs on" },
    { name: "wrong-load", title: "A capture of the wrong load" },
    { name: "one-too-many", title: "One call too many" },
  ],
  "Output that has changed": [
    { name: "wrong-operand", title: "A wrong operand" },
    { name: "drifted", title: "Three changes at once" },
    { name: "generated-strict", title: "Strict generated checks" },
  ],
  "Tests that pass by luck": [
    { name: "ambiguous-label", title: "A label that takes a longer name",
      wrong: { why: "`@sum` no longer returns.", input: "define void @sum_all() {\n  ret void\n}\ndefine void @sum() {\n  unreachable\n}\n" } },
    { name: "dag-order", title: "DAGs that need one order",
      wrong: { why: "the first constant is 100, and not 1.", input: "%a = constant 100\n%b = constant 16\nadd %a, %b\n" } },
    { name: "environment", title: "A NOT that reaches a commit hash",
      wrong: { why: "the function returns the forbidden 311, in hexadecimal.", input: "define i32 @pick() {\n  ret i32 u0x137\n}\n" } },
    { name: "generated-loose", title: "Loose generated checks",
      wrong: { why: "it adds 1000, where the check says 1.", input: "define i32 @f(i32 %x) {\n  %y = add i32 %x, 1000\n  ret i32 %y\n}\n" } },
    { name: "matches-itself", title: "A check that matches its own text",
      wrong: { why: "it multiplies, and never divides.", input: "%q = fmul double %a, %b\n!1 = !DIFile(source: \"// CHECK: fdiv double\\0Aint f();\")\n" } },
    { name: "mid-token", title: "A match inside a name",
      wrong: { why: "it loops for ever, and has no `ret`.", input: "%x = alloca i32\nretry:\nbr label %retry\n" } },
    { name: "not-range", title: "A NOT with nowhere to look", wrong: { why: "it clobbers the forbidden `rax`.", input: "clobbers: rax rbx rcx\n" } },
    { name: "other-function", title: "A match in the next function",
      wrong: { why: "`@fast` is empty.", input: "define void @fast() {\n}\ndefine void @slow() {\n  fma\n}\n" } },
    { name: "variable-leak", title: "A value from another function",
      wrong: { why: "`@two` returns an undefined value.", input: "func @one\n  %0 = constant 0\nfunc @two\n  %0 = poison\n  return %0\n" } },
  ],
  "Checks that do not do what they say": [
    { name: "missing-colon", title: "A missing colon" },
    { name: "misspelled-directive", title: "A misspelled directive" },
    { name: "unused-prefix", title: "A prefix that nothing enables" },
    { name: "no-filecheck", title: "No call of FileCheck" },
    { name: "broken-run-line", title: "A broken RUN line" },
    { name: "empty-pattern", title: "An empty pattern" },
    { name: "perl-escape", title: "A Perl escape" },
    { name: "regex-outside-braces", title: "A regex outside braces" },
    { name: "accidental-capture", title: "An accidental capture" },
    { name: "capture-in-not", title: "A capture in a NOT" },
    { name: "redefined-capture", title: "A capture where a use was meant" },
    { name: "unpiped-stderr", title: "A warning that is not piped" },
    { name: "obsolete-syntax", title: "Syntax that is no longer printed" },
  ],
};

export class ExampleMenu {
  /** @param {Map<string, Texts>} cases @param {(name: string) => void} chosen */
  constructor(cases, chosen) {
    this.cases = cases;
    /** @type {(example: Example) => HTMLElement} */
    const entry = ({ name, title }) => Object.assign(button(title, () => {
      this.toggle(false);
      byId("show-examples").focus();
      chosen(name);
    }), { value: name });
    byId("examples").append(...Object.entries(groups).map(([title, examples]) => element("section", "", element("h2", "", title), ...examples.map(entry))));
    byId("show-examples").onclick = () => this.toggle(byId("examples").hidden);
  }

  /** @param {boolean} isOpen */
  toggle(isOpen) {
    byId("examples").hidden = !isOpen;
    byId("show-examples").ariaExpanded = `${isOpen}`;
  }

  /** Shows which example has these checks, if one has, and returns it.
   * @param {Texts} texts */
  follow({ checks, input }) {
    const alike = Object.values(groups).flat().filter(({ name }) => this.cases.get(name)?.checks === checks);
    const example = alike.find(({ name }) => this.cases.get(name)?.input === input) ?? alike.at(0);
    for (const each of byId("examples").querySelectorAll("button")) each.ariaCurrent = `${each.value === example?.name}`;
    byId("example-title").textContent = example ? `of the example “${example.title}”` : "";
    return example;
  }
}
