// @ts-check
// Ties the playground's parts together. The viewer, and helpers such as `byId`, come from report/page.
import { drillPanel, newDrill } from "./drill.js";
import { Editor, checkColours, numbered, oneLine } from "./editor.js";
import { Engine } from "./engine.js";
import { linkTo, stateIn } from "./link.js";
import { showResults } from "./results.js";
import { stops, tourPanel } from "./tour.js";

/** @typedef {import("./link.js").State} State */

class Playground {
  /** @param {Engine} engine @param {Map<string, Texts>} cases */
  constructor(engine, cases) {
    this.engine = engine;
    this.cases = cases;
    const changed = (/** @type {boolean} */ byUser) => this.changed(byUser);
    this.editors = {
      checks: new Editor(byId("checks-editor"), "Checks", [numbered, checkColours], changed),
      input: new Editor(byId("input-editor"), "Input", numbered, changed),
      flags: new Editor(byId("flags-editor"), "Flags", oneLine("such as --match-full-lines"), changed),
    };
    /** @type {Omit<State, keyof Texts>} */
    this.mode = { view: "", tour: null, drill: null };
    this.awaitsAnswers = false;
    /** @type {Reply<"analyse">} */
    this.reply = {};
    /** @type {Promise<void> | null} */
    this.analysis = null;
    this.linkTimer = 0;
  }

  /** @returns {Texts} */
  get texts() {
    return { checks: this.editors.checks.text, input: this.editors.input.text, flags: this.editors.flags.text };
  }

  /** @param {boolean} byUser */
  changed(byUser) {
    // The questions are no longer about these files.
    if (byUser && this.mode.drill) this.closeGuide();
    if (byUser) byId("message").textContent = "";
    this.analyse();
  }

  /** Settles once the results are those of the present texts. Only one request is out at a time, however fast the user types. */
  analyse() {
    this.analysis ??= (async () => {
      byId("results").ariaBusy = "true";
      for (let asked = ""; asked !== JSON.stringify(this.texts);) {
        const { texts } = this;
        asked = JSON.stringify(texts);
        const share = innerWidth > 900 ? 0.57 : 0.9;
        this.reply = await this.engine.ask("analyse", { ...texts, columns: Math.max(60, Math.floor((Math.min(innerWidth, 1500) * share) / 8)) });
      }
      this.analysis = null;
      showResults(this.awaitsAnswers ? null : this.reply, this.editors);
      byId("results").ariaBusy = "false";
    })();
    this.updateLinkSoon();
    return this.analysis;
  }

  updateLink() {
    clearTimeout(this.linkTimer);
    history.replaceState(null, "", linkTo({ ...this.texts, ...this.mode }));
  }

  /** Lets the browser's Back button return to the present state, before something else takes its place. */
  addToHistory() {
    this.updateLink();
    history.pushState(null, "", location.href);
  }

  /** Browsers limit how often the address may change. */
  updateLinkSoon() {
    clearTimeout(this.linkTimer);
    this.linkTimer = setTimeout(() => this.updateLink(), 350);
  }

  /** @param {Partial<State> & Texts} state */
  async load({ view = "", tour = null, drill = null, ...texts }) {
    this.mode = { view, tour: tour !== null && stops[tour] ? tour : null, drill };
    this.awaitsAnswers = drill !== null;
    showResults(null, this.editors);
    byId("message").textContent = "";
    for (const name of /** @type {const} */ (["checks", "input", "flags"])) this.editors[name].text = texts[name];
    this.updateLink();
    await this.showGuide();
    await this.analyse();
    this.showViewer(view);
  }

  async showGuide() {
    const { tour, drill } = this.mode;
    const close = () => this.closeGuide();
    /** @type {HTMLElement[]} */
    let panel = tour === null ? [] : tourPanel(tour, { goTo: (index) => this.startTour(index), drill: () => this.startDrill(newDrill()), close });
    if (drill) {
      const mark = (/** @type {string[]} */ answers) => {
        this.awaitsAnswers = false;
        this.analyse();
        return this.engine.ask("drill", { ...drill, answers });
      };
      panel = drillPanel(drill, await this.engine.ask("drill", { ...drill, answers: [] }), { mark, start: (settings) => this.startDrill(settings), close });
    }
    byId("guide").replaceChildren(...panel);
    byId("guide").hidden = panel.length === 0;
  }

  closeGuide() {
    this.mode = { view: "", tour: null, drill: null };
    this.awaitsAnswers = false;
    byId("guide").hidden = true;
    this.analyse();
  }

  /** @param {string} name @param {number | null} tour */
  showCase(name, tour = null) {
    const texts = this.cases.get(name);
    if (texts) this.load({ ...texts, tour });
  }

  /** @param {number} index */
  startTour(index) {
    this.showCase(stops[index].name, index);
  }

  /** @param {DrillSettings} drill */
  async startDrill(drill, view = "") {
    const { checks, input } = await this.engine.ask("drill", { ...drill, answers: [] });
    this.load({ checks, input, flags: "", drill, view });
  }

  /** @param {string} place Empty for the editors. */
  showViewer(place) {
    const data = place === "" ? undefined : this.reply.viewer;
    byId("playground").hidden = data !== undefined;
    byId("viewer").hidden = data === undefined;
    /** @param {string} view */
    const moved = (view) => {
      this.mode.view = view;
      this.updateLinkSoon();
    };
    if (data) new Viewer(data, { moved }).open(place);
    else moved("");
  }

  async stepThrough() {
    await this.analyse();
    if (!this.reply.viewer) {
      byId("message").textContent = "FileCheck would not start, so there is nothing to step through.";
      return;
    }
    this.addToHistory();
    this.showViewer("step-1");
    this.updateLink();
  }

  async applyRepair() {
    await this.analyse();
    if (!this.reply.repair) return;
    this.editors.checks.text = this.reply.repair.checks;
    this.changed(true);
    this.editors.checks.focus();
    byId("message").textContent = "Repaired. Undo in the editor brings the old checks back.";
  }

  async hunt() {
    byId("message").textContent = "Hunting…";
    const { texts } = this;
    const { input, message = "There is nothing to hunt in until the error below is mended." } = await this.engine.ask("hunt", texts);
    if (JSON.stringify(texts) !== JSON.stringify(this.texts)) return;
    if (input) {
      this.editors.input.text = input;
      this.changed(true);
    }
    byId("message").textContent = input ? `${message} Undo in the editor brings yours back.` : message;
  }

  async saveFormula() {
    const { text } = await this.engine.ask("smt2", this.texts);
    byId("message").textContent = text ? "Give checks.smt2 to z3. It answers sat if the checks hold, and else unsat." : "There is no formula: the files have an error, or are too large.";
    if (text) Object.assign(element("a", ""), { href: URL.createObjectURL(new Blob([text])), download: "checks.smt2" }).click();
  }

  /** @param {HTMLElement} status */
  async share(status) {
    this.updateLink();
    try {
      await navigator.clipboard.writeText(location.href);
      status.textContent = "The link is copied.";
    } catch {
      status.textContent = "The link is in the address bar. Copy it from there.";
    }
  }

  listen() {
    const examples = /** @type {HTMLSelectElement} */ (byId("examples"));
    examples.append(new Option("Examples", ""), ...[...this.cases.keys()].map((name) => new Option(name)));
    examples.onchange = () => {
      this.addToHistory();
      this.showCase(examples.value);
      examples.value = "";
    };
    /** @type {(start: () => void) => () => void} */
    const undoable = (start) => () => {
      this.addToHistory();
      start();
    };
    const clicks = { "start-tour": undoable(() => this.startTour(0)), "start-drill": undoable(() => this.startDrill(newDrill())),
                     share: () => this.share(byId("message")), "switch-theme": switchTheme,
                     apply: () => this.applyRepair(), trace: () => this.stepThrough(), hunt: () => this.hunt(), smt: () => this.saveFormula() };
    for (const [id, action] of Object.entries(clicks)) byId(id).onclick = action;
    const status = Object.assign(element("span", ""), { role: "status" });
    byId("viewer-bar").append(button("← Back to editing", () => this.showViewer("")), " ", button("Copy link", () => this.share(status)), " ", status);
    byId("viewer-bar").hidden = false;
    const openLink = () => {
      const { texts, ...mode } = stateIn(location.hash);
      if (mode.drill) this.startDrill(mode.drill, mode.view);
      else if (texts) this.load({ ...texts, ...mode });
      else if (mode.tour !== null && stops[mode.tour]) this.startTour(mode.tour);
      else this.showCase("label-at-call");
    };
    addEventListener("hashchange", openLink);
    openLink();
  }
}

// The tests and the benchmark ask it directly.
window.engine = new Engine();
window.engine.ask("cases", {}).then(({ cases = [], errorHtml }) => {
  if (errorHtml) byId("outcome").innerHTML = errorHtml;
  // A case starts with two comments, which give its verdict away.
  else new Playground(window.engine, new Map(cases.map(({ name, checks, input }) => [name, { checks: checks.replace(/^(COM: .*\n){2}/, ""), input, flags: "" }]))).listen();
});
