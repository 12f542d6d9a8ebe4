// @ts-check
// Talks to the worker, one request at a time.

/** The engines give up by themselves long before this. */
const PATIENCE_MILLISECONDS = 20_000;

export class Engine {
  constructor() {
    this.address = URL.createObjectURL(new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" }));
    this.worker = this.start();
    /** @type {Promise<unknown>} */
    this.queue = Promise.resolve();
  }

  start() {
    const worker = new Worker(this.address);
    worker.postMessage(byId("wasm").textContent);
    return worker;
  }

  /** A worker that fails or hangs is replaced, and the reply says so.
   * @template {keyof Requests} Kind
   * @param {Kind} kind
   * @param {Requests[Kind][0]} fields
   * @returns {Promise<Reply<Kind>>} */
  ask(kind, fields) {
    const reply = this.queue.then(() => new Promise((resolve) => {
      const giveUp = () => {
        clearTimeout(timer);
        this.worker.terminate();
        this.worker = this.start();
        resolve({ errorHtml: "error: the engines stopped without an answer. They need a browser from 2024 or later, and enough memory for these files." });
      };
      const timer = setTimeout(giveUp, PATIENCE_MILLISECONDS);
      this.worker.onerror = giveUp;
      this.worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        resolve(JSON.parse(data));
      };
      this.worker.postMessage(JSON.stringify({ kind, ...fields }));
    }));
    this.queue = reply;
    return reply;
  }
}
