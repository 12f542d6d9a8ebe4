// @ts-check
// The checks beside the input, for the markup in viewer.html. report/pair/html.cpp makes its data.
"use strict";
/** @typedef {{line: number, text: string, negative: boolean, range: Span | null, greedy: Span[], solver: Span[], others: Span[],
 *    moreOthers: boolean, edited: Span[], changed: [number, number][], notes: {tag: string, text: string}[]}} Check */
/** @typedef {{verdict: string, summary: string, reportHtml: string, repairHtml: string, checkFile: string, inputFile: string,
 *    checks: Check[], lines: string[], steps: Step[], opensAtStep: boolean}} PairData */
/** @typedef {{moved?: (place: string) => void, neighbours?: {has: (by: number) => boolean, open: (by: number) => void}}} ViewerHooks
 *    `moved` gets the name of each place that is shown, for a link. `neighbours` are the tests beyond the first and the last failure. */

/** @type {(check: Check) => Place[]} */
function placesOf(check) {
  /** @type {(kind: string, label: string, spans: Span[]) => Place[]} */
  const all = (kind, label, spans) => spans.map((span) => ({ kind, label, span }));
  /** @type {(span: Span, spans: Span[]) => boolean} */
  const among = (span, spans) => spans.some((other) => `${other}` === `${span}`);
  const agreed = check.solver.filter((span) => among(span, check.greedy));
  return [
    ...all("edited", "differs", check.edited),
    ...all("greedy", check.negative ? "FileCheck found" : "FileCheck took", check.greedy.filter((span) => !among(span, agreed))),
    ...all("solver", "FileCheck and the solver took", agreed),
    ...all("solver", "the solver took", check.solver.filter((span) => !among(span, agreed))),
    ...all("others", "also matches", check.others.filter((span) => !among(span, [...check.greedy, ...check.solver]))),
  ];
}

class Viewer {
  /** Takes over the page's one viewer.
   * @param {PairData} data @param {ViewerHooks} hooks */
  constructor(data, hooks) {
    this.data = data;
    this.hooks = hooks;
    this.selected = -1;
    this.stepShown = -1;
    /** The result of the step shown is held back too. */
    this.isAsking = false;
    /** @type {Place[]} */
    this.places = [];
    this.visited = 0;
    this.failing = data.checks.flatMap((check, index) => (check.notes.length > 0 ? [index] : []));
    byId("viewer").hidden = false;
    this.input = new Pane(byId("input"), data.lines);
    this.checks = new Pane(byId("checks"), data.checks.map((check) => check.text));
    data.checks.forEach((check, index) => this.decorate(check, index));
    this.fillHeader();
    this.listen();
  }

  /** @param {Check} check @param {number} index */
  decorate(check, index) {
    const row = this.checks.rows[index];
    row.classList.toggle("unreached", !check.range);
    row.classList.toggle("failing", check.notes.length > 0);
    row.classList.toggle("cause", check.notes.some((note) => note.tag === "cause"));
    row.dataset.line = check.line > 0 ? `${check.line}` : "flag";
    Object.assign(row, { id: `check-${index}`, role: "option", onclick: () => this.select(index) });
    if (check.changed.length > 0) this.checks.paint(index, check.changed.map(([from, to]) => ({ kind: "edited", label: "", span: [index, from, index, to] })));
  }

  fillHeader() {
    const { data } = this;
    Object.assign(byId("verdict"), { className: data.verdict, textContent: `${data.verdict}:` });
    byId("summary").replaceChildren(...withCode(data.summary));
    // whycheck has escaped the user's text in these two.
    byId("report").innerHTML = data.reportHtml;
    byId("repair").innerHTML = data.repairHtml;
    byId("check-file").textContent = data.checkFile;
    byId("input-file").textContent = data.inputFile;
    byId("failing-checks").replaceChildren(...this.failing.map((index, number) => {
      const { line, notes } = data.checks[index];
      return new Option(`${number + 1} of ${this.failing.length}: ${notes[0].tag}${line > 0 ? `, line ${line}` : ""}`, `${index}`);
    }));
    for (const id of ["previous-failure", "failing-checks", "next-failure"]) byId(id).hidden = this.failing.length === 0;
  }

  /** Offers only the buttons and the keys that would do something now. */
  offerControls() {
    const mayFail = (/** @type {number} */ by) => !this.isHeld && (this.failureBeside(by) !== undefined || (this.hooks.neighbours?.has(by) ?? false));
    const mayStep = { back: this.stepShown !== 0, forward: this.isAsking || this.stepShown < this.data.steps.length - 1 };
    for (const [id, works] of Object.entries({ ...mayStep, "previous-failure": mayFail(-1), "next-failure": mayFail(1) })) offer(byId(id), works);
    /** @type {[string[], string, boolean][]} */
    const keys = [[["↑", "↓"], "choose a check", !this.isHeld && this.data.checks.length > 1], [["n"], "next failure", mayFail(1)], [["p"], "previous failure", mayFail(-1)],
                  [["←", "→"], "go through its matches", this.places.length > 1], [["f"], "step forward", mayStep.forward], [["b"], "step back", mayStep.back],
                  [["t"], "light or dark", true]];
    byId("keys").replaceChildren(...keys.filter(([, , works]) => works).map(([names, does]) => element("span", "", ...names.map((name) => element("kbd", "", name)), does)));
  }

  listen() {
    const last = this.data.checks.length - 1;
    /** @type {Record<string, () => void>} */
    const anywhere = {
      n: () => this.selectFailure(1), p: () => this.selectFailure(-1), j: () => this.select(this.selected + 1), k: () => this.select(this.selected - 1),
      f: () => this.step(1), b: () => this.step(-1), t: switchTheme,
    };
    /** @type {Record<string, () => void>} */
    const unlessScrolling = {
      ArrowDown: anywhere.j, ArrowUp: anywhere.k, ArrowRight: () => this.visitNext(1), ArrowLeft: () => this.visitNext(-1),
      PageDown: () => this.select(Math.min(this.selected + 20, last)), PageUp: () => this.select(Math.max(this.selected - 20, 0)),
      Home: () => this.select(0), End: () => this.select(last),
    };
    document.onkeydown = (event) => {
      const scrolls = event.target instanceof Element && event.target.matches("#input, #report, select");
      const action = anywhere[event.key] ?? (scrolls ? undefined : unlessScrolling[event.key]);
      if (!action || byId("viewer").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
    const clicks = { "next-failure": anywhere.n, "previous-failure": anywhere.p, forward: anywhere.f, back: anywhere.b, theme: switchTheme,
                     reveal: () => this.showStep(this.data.steps.length - 1) };
    for (const [id, action] of Object.entries(clicks)) byId(id).onclick = action;
    const list = /** @type {HTMLSelectElement} */ (byId("failing-checks"));
    list.onchange = () => this.select(Number(list.value));
  }

  /** Shows a place that `hooks.moved` has named, or else the first step or the first failure.
   * @param {string} place */
  open(place) {
    const [kind, number] = place.split("-");
    const { checks, steps, opensAtStep } = this.data;
    const named = checks.findIndex((check, index) => this.nameOf(index) === place);
    this.hold(named < 0 && opensAtStep);
    if (named >= 0) {
      this.select(named);
    } else if (opensAtStep || kind === "step") {
      const index = Math.min(Math.max(Number(number) || 1, 1), steps.length) - 1;
      // The result of the last step is the verdict, which a link must not give away.
      this.showStep(index, this.isHeld && index === steps.length - 1);
    } else {
      // FileCheck's own error is often on another line than the cause.
      this.select(this.failing.find((index) => checks[index].notes.some((note) => note.tag !== "error")) ?? this.failing[0] ?? 0);
    }
    if (!byId("viewer").contains(document.activeElement)) byId("checks").focus({ preventScroll: true });
  }

  /** @param {number} index */
  nameOf(index) {
    const { line } = this.data.checks[index];
    return line > 0 ? `line-${line}` : `row-${index + 1}`;
  }

  /** While the verdict is held back, nothing that would give it away is shown.
   * @param {boolean} isHeld */
  hold(isHeld) {
    byId("viewer").classList.toggle("held", isHeld);
  }

  get isHeld() {
    return byId("viewer").classList.contains("held");
  }

  /** @param {number | null} index */
  highlight(index) {
    this.checks.rows[this.selected]?.setAttribute("aria-selected", "false");
    if (index === null) return;
    this.selected = index;
    this.checks.rows[index].setAttribute("aria-selected", "true");
    byId("checks").setAttribute("aria-activedescendant", this.checks.rows[index].id);
    this.checks.reveal(index, ...(this.isHeld ? undefined : this.data.checks[index].changed[0]) ?? [0, 0]);
    if (this.failing.includes(index)) /** @type {HTMLSelectElement} */ (byId("failing-checks")).value = `${index}`;
  }

  /** @param {Span} span */
  visit(span) {
    this.input.reveal(span[0], span[1], span[0] === span[2] ? span[3] : span[1]);
  }

  /** @param {Span | null} range @param {Place[]} places */
  mark(range, places) {
    this.places = places;
    this.visited = 0;
    this.input.mark(range, places);
    const first = places.find((place) => place.kind !== "others")?.span ?? range;
    if (first) this.visit(first);
    this.offerControls();
  }

  /** @param {number} index */
  select(index) {
    const check = this.data.checks[index];
    if (!check || this.isHeld) return;
    this.stepShown = -1;
    this.isAsking = false;
    byId("variables").hidden = true;
    byId("repair").hidden = this.data.repairHtml === "";
    const { range } = check;
    // Several words of one line may differ, but they are one place to go to.
    const places = new Map(placesOf(check).toReversed().map((place) => [`${place.label}: line ${place.span[0] + 1}`, place]));
    byId("detail").replaceChildren(
      ...check.notes.map((note) => element("p", "", element("span", note.tag === "cause" ? "badge warn" : "badge bad", note.tag), ...withCode(note.text))),
      element("p", "",
              range ? button(`searched lines ${range[0] + 1} to ${range[2] + 1}`, () => this.visit(range), "range") : "FileCheck stopped before this check. ",
              ...[...places].reverse().map(([label, place]) => button(label, () => this.visit(place.span), place.kind)),
              check.moreOthers ? "and maybe more, further away" : ""));
    // The panes have their size only once the text below them is there.
    this.highlight(index);
    this.mark(range, placesOf(check));
    this.hooks.moved?.(this.nameOf(index));
  }

  /** Stepping starts at the first search for the chosen check.
   * @param {number} by */
  step(by) {
    if (this.stepShown < 0) this.showStep(Math.max(0, this.data.steps.findIndex((step) => step.check === this.selected)));
    else this.showStep(this.stepShown + (this.isAsking && by > 0 ? 0 : by));
  }

  /** @param {number} index */
  showStep(index, isAsking = false) {
    const { steps, opensAtStep } = this.data;
    const step = steps[index];
    if (!step) return;
    if (index === steps.length - 1 && !isAsking) this.hold(false);
    this.stepShown = index;
    this.isAsking = isAsking;
    byId("detail").replaceChildren(...describeStep(this.data, index, this));
    byId("repair").hidden = true;
    byId("variables").hidden = steps.every((each) => each.values.length === 0);
    byId("variables").replaceChildren(...listVariables(steps.slice(0, isAsking ? index : index + 1)));
    const solver = this.isHeld ? null : step.solver;
    const match = isAsking ? null : step.match;
    this.highlight(step.check);
    this.mark(step.range, [...(match ? [{ kind: step.isGood && !solver ? "agreed" : "greedy", label: "", span: match }] : []),
                           ...(solver ? [{ kind: "solver", label: "", span: solver }] : [])]);
    // The address of a failure's page goes on naming the failure.
    if (opensAtStep) this.hooks.moved?.(`step-${index + 1}`);
  }

  /** @param {number} by */
  failureBeside(by) {
    return by > 0 ? this.failing.find((index) => index > this.selected) : this.failing.findLast((index) => index < this.selected);
  }

  /** @param {number} by */
  selectFailure(by) {
    const next = this.failureBeside(by);
    if (next === undefined) this.hooks.neighbours?.open(by);
    else this.select(next);
  }

  /** @param {number} by */
  visitNext(by) {
    if (this.places.length === 0) return;
    this.visited = (this.visited + by + this.places.length) % this.places.length;
    this.visit(this.places[this.visited].span);
  }
}
