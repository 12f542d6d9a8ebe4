// @ts-check
// The whole state of the page, as the part of its address after `#`. That part never reaches a server.

/** @typedef {Texts & {view: string, tour: number | null, drill: DrillSettings | null}} State
 *    `view` is the viewer's place while stepping, and else empty. `tour` counts from 0. */

/** @type {(state: State) => string} */
export function linkTo({ checks, input, flags, view, tour, drill }) {
  const more = { flags, view, tour: tour === null ? "" : `${tour + 1}`, drill: drill ? `${drill.difficulty}.${drill.topic}.${drill.seed}` : "" };
  // The format version comes last, so that a link does not end in punctuation, which a mail program might cut off.
  return `#${new URLSearchParams([["checks", checks], ["input", input], ...Object.entries(more).filter(([, value]) => value !== ""), ["v", "1"]])}`;
}

/** The texts are missing if the address has none, as when it names only a drill or a stop of the tour.
 * @type {(hash: string) => Omit<State, keyof Texts> & {texts: Texts | null}} */
export function stateIn(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const checks = fields.get("checks");
  const [, difficulty, topic, seed] = /^(\w+)\.(\w+)\.(\d{1,9})$/.exec(fields.get("drill") ?? "") ?? [];
  return { texts: checks === null ? null : { checks, input: fields.get("input") ?? "", flags: fields.get("flags") ?? "" }, view: fields.get("view") ?? "",
           tour: fields.has("tour") ? Number(fields.get("tour")) - 1 : null, drill: seed ? { difficulty, topic, seed: Number(seed) } : null };
}
