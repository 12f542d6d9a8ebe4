// @ts-check
// Ties the playground's parts together. The viewer, and helpers such as `byId`, come from report/page.
import { drillPanel, newDrill } from "./drill.js";
import { Editor, checkColours, numbered, oneLine } from "./editor.js";
import { Engine } from "./engine.js";
import { ExampleMenu } from "./examples.js";
import { linkTo, stateIn } from "./link.js";
import { showFindings } from "./reasons.js";
import { showResults, showRunLines } from "./results.js";
import { stops, tourPanel } from "./tour.js";

/** @typedef {import("./link.js").State & {attempt: import("./drill.js").Attempt}} Snapshot What Back and Undo return to. */

const EDITORS = /** @type {const} */ (["checks", "input", "flags"]);
/** @type {() => Omit<Snapshot, keyof Texts>} */
const plainMode = () => ({ run: 0, view: "", tour: null, drill: null, attempt: { answers: [], isMarked: false } });

class Playground {
  /** @param {Engine} engine @param {Map<string, Texts>} cases */
  constructor(engine, cases) {
    this.engine = engine;
    this.cases = cases;
    const changed = (/** @type {boolean} */ byUser) => {
      if (byUser) this.say("");
      this.analyse();
    };
    this.editors = {
      checks: new Editor(byId("checks-editor"), "Checks", [numbered, checkColours], changed),
      input: new Editor(byId("input-editor"), "Input", numbered, changed),
      flags: new Editor(byId("flags-editor"), "Flags", oneLine("such as --match-full-lines"), changed),
    };
    this.menu = new ExampleMenu(cases, (name) => this.leaveFor(() => this.load({ ...cases.get(name) })));
    this.mode = plainMode();
    /** @type {Snapshot[]} */
    this.undoable = [];
    /** @type {Reply<"analyse">} */
    this.reply = {};
    /** @type {Promise<void> | null} */
    this.analysis = null;
    this.linkTimer = 0;
  }

  /** @returns {Question} */
  get question() {
    return { checks: this.editors.checks.text, input: this.editors.input.text, flags: this.editors.flags.text, run: this.mode.run };
  }

  /** @returns {Snapshot} */
  get snapshot() {
    return { ...this.question, ...structuredClone(this.mode) };
  }

  /** @param {string} message */
  say(message) {
    byId("message").replaceChildren(...withCode(message));
  }

  /** Settles once the results are those of the present texts. Only one request is out at a time, however fast the user types. */
  analyse() {
    this.analysis ??= (async () => {
      byId("results").ariaBusy = "true";
      for (let asked = ""; asked !== JSON.stringify(this.question);) {
        asked = JSON.stringify(this.question);
        this.reply = await this.engine.ask("analyse", this.question);
      }
      this.analysis = null;
      this.show(this.mode.drill && !this.mode.attempt.isMarked ? null : this.reply);
      byId("results").ariaBusy = "false";
    })();
    this.updateLinkSoon();
    return this.analysis;
  }

  /** @param {Reply<"analyse"> | null} reply */
  show(reply) {
    showResults(reply, this.editors);
    showRunLines(reply?.runs ?? [], this.mode.run);
    const { wrong } = this.menu.follow(this.question) ?? {};
    showFindings(reply?.findings ?? [], wrong?.input === this.question.input || this.question.flags !== "" ? undefined : wrong,
                 { select: (finding) => this.editors.checks.select(finding), load: (input, message) => this.replace("input", input, message) });
    byId("hunt").hidden = this.mode.drill !== null;
    offer(byId("undo"), this.undoable.length > 0);
  }

  /** The entry in the browser's history holds the state too, even if that is too long for the address, and what Undo needs after a reload. */
  updateLink() {
    clearTimeout(this.linkTimer);
    const link = linkTo(this.snapshot);
    history.replaceState({ snapshot: this.snapshot, undoable: this.undoable.slice(-1) }, "", link ?? "#");
    return link;
  }

  /** Browsers limit how often the address may change. */
  updateLinkSoon() {
    clearTimeout(this.linkTimer);
    this.linkTimer = setTimeout(() => this.updateLink(), 350);
  }

  /** Lets the browser's Back button return to the present state. */
  addToHistory() {
    this.updateLink();
    history.pushState(history.state, "", location.href);
  }

  /** Lets both Back and Undo return to the present state, before `start` puts something else in its place.
   * @param {() => void} start */
  leaveFor(start) {
    this.undoable.push(this.snapshot);
    this.addToHistory();
    start();
  }

  /** @param {"checks" | "input"} name @param {string} text @param {string} message */
  replace(name, text, message) {
    if (this.mode.drill) this.closeGuide();
    this.undoable.push(this.snapshot);
    this.editors[name].text = text;
    this.say(message);
    this.updateLink();
    // The button that was pressed may be gone with the results that it belonged to.
    byId("undo").focus({ preventScroll: true });
  }

  /** What was typed since is not lost either: Back returns to it. */
  undo() {
    const snapshot = this.undoable.pop();
    if (!snapshot) return;
    this.addToHistory();
    this.load(snapshot);
  }

  /** @param {Partial<Snapshot>} state Without texts, it is the drill or the stop of the tour that it names, or else the first example. */
  async load({ checks, input = "", flags = "", ...more }) {
    clearTimeout(this.linkTimer);
    const mode = { ...plainMode(), ...more };
    if (mode.tour !== null && !stops[mode.tour]) mode.tour = null;
    const texts = mode.drill ? { ...await this.engine.ask("drill", { ...mode.drill, answers: [] }), flags: "" }
      : checks !== undefined ? { checks, input, flags } : this.cases.get(mode.tour === null ? "label-at-call" : stops[mode.tour].name);
    this.mode = mode;
    this.show(null);
    this.say("");
    for (const name of EDITORS) this.editors[name].open(texts?.[name] ?? "", mode.drill !== null);
    this.updateLink();
    await this.showGuide();
    await this.analyse();
    this.showViewer(mode.view);
  }

  async showGuide() {
    const { tour, drill, attempt } = this.mode;
    const start = (/** @type {DrillSettings} */ settings) => this.load({ drill: settings });
    const close = () => {
      this.closeGuide();
      byId(drill ? "start-drill" : "start-tour").focus();
    };
    const mark = () => {
      attempt.isMarked = true;
      this.showGuide();
      this.analyse();
    };
    /** @type {HTMLElement[]} */
    let panel = tour === null ? [] : tourPanel(tour, { goTo: (index) => this.load({ tour: index }), drill: () => start(newDrill()), close });
    if (drill) panel = drillPanel(drill, attempt, await this.engine.ask("drill", { ...drill, answers: attempt.answers }), { typed: () => this.updateLinkSoon(), mark, start, close });
    const focused = byId("guide").contains(document.activeElement) ? document.activeElement?.id : undefined;
    byId("guide").replaceChildren(...panel);
    byId("guide").hidden = panel.length === 0;
    byId("intro").hidden = panel.length > 0 && tour !== 0;
    if (focused !== undefined) (document.getElementById(focused) ?? byId("guide").querySelector("input"))?.focus();
  }

  closeGuide() {
    this.mode = { ...plainMode(), run: this.mode.run };
    for (const editor of Object.values(this.editors)) editor.open(editor.text, false);
    this.showGuide();
    this.analyse();
  }

  /** @param {string} place Empty for the editors. */
  showViewer(place) {
    const data = place === "" ? undefined : this.reply.viewer;
    const returns = byId("playground").hidden && !data;
    byId("playground").hidden = data !== undefined;
    byId("viewer").hidden = data === undefined;
    /** @param {string} view */
    const moved = (view) => {
      this.mode.view = view;
      this.updateLinkSoon();
    };
    if (data) new Viewer(data, { moved }).open(place);
    else moved("");
    if (returns) byId("trace").focus();
  }

  async stepThrough() {
    await this.analyse();
    if (!this.reply.viewer) return this.say("FileCheck would not start, so there is nothing to step through.");
    this.addToHistory();
    this.showViewer("step-1");
    this.updateLink();
  }

  async applyRepair() {
    await this.analyse();
    if (this.reply.repair) this.replace("checks", this.reply.repair.checks, "The checks are repaired.");
  }

  async hunt() {
    this.say("Hunting…");
    const { question } = this;
    const { input, message = "There is nothing to hunt in until the error below is mended." } = await this.engine.ask("hunt", question);
    if (JSON.stringify(question) !== JSON.stringify(this.question)) return;
    if (input) this.replace("input", input, `${message} Undo brings yours back.`);
    else this.say(message);
  }

  async saveFormula() {
    const { text } = await this.engine.ask("smt2", this.question);
    this.say(text ? "Give `checks.smt2` to the solver Z3. It answers `sat` if the checks hold, and else `unsat`." : "There is no formula: the files have an error, or are too large.");
    if (text) Object.assign(element("a", ""), { href: URL.createObjectURL(new Blob([text])), download: "checks.smt2" }).click();
  }

  /** @param {HTMLElement} status */
  async share(status) {
    if (this.updateLink() === null) return status.replaceChildren("These texts are too long for a link.");
    try {
      await navigator.clipboard.writeText(location.href);
      status.textContent = "The link is copied.";
    } catch {
      status.textContent = "The link is in the address bar. Copy it from there.";
    }
  }

  listen() {
    const clicks = { "start-tour": () => this.leaveFor(() => this.load({ tour: 0 })), "start-drill": () => this.leaveFor(() => this.load({ drill: newDrill() })),
                     share: () => this.share(byId("message")), "switch-theme": switchTheme, undo: () => this.undo(),
                     apply: () => this.applyRepair(), trace: () => this.stepThrough(), hunt: () => this.hunt(), smt: () => this.saveFormula() };
    for (const [id, action] of Object.entries(clicks)) byId(id).onclick = action;
    for (const each of document.querySelectorAll("#playground :disabled")) each.removeAttribute("disabled");
    const runs = /** @type {HTMLSelectElement} */ (byId("runs"));
    runs.onchange = () => {
      this.mode.run = runs.selectedIndex;
      this.analyse();
    };
    const status = Object.assign(element("span", ""), { role: "status" });
    byId("viewer-bar").append(button("← Back to editing", () => this.showViewer("")), " ", button("Copy link", () => this.share(status)), " ", status);
    byId("viewer-bar").hidden = false;
    const openEntry = () => this.load(history.state?.snapshot ?? stateIn(location.hash));
    this.undoable = history.state?.undoable ?? [];
    addEventListener("popstate", openEntry);
    openEntry();
  }
}

// The tests and the benchmark ask it directly.
window.engine = new Engine();
window.engine.ask("cases", {}).then(({ cases = [], errorHtml }) => {
  if (errorHtml) byId("outcome").innerHTML = errorHtml;
  // A case starts with two comments, which give its verdict away.
  else new Playground(window.engine, new Map(cases.map(({ name, checks, input }) => [name, { checks: checks.replace(/^(COM: .*\n){2}/, ""), input, flags: "" }]))).listen();
});
