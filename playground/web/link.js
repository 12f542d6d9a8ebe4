// @ts-check
// The whole state of the page, as the part of its address after `#`. That part never reaches a server.

/** @typedef {Texts & {run: number, view: string, tour: number | null, drill: DrillSettings | null}} State
 *    `run` and `tour` count from 0. `view` is the viewer's place while stepping, and else empty. */

/** Firefox refuses an address of more than 1 MB. */
const LONGEST_LINK = 1_000_000;

/** Null if the texts are too long for a link.
 * @type {(state: State) => string | null} */
export function linkTo({ checks, input, flags, run, view, tour, drill }) {
  const more = { flags, run: run === 0 ? "" : `${run + 1}`, view, tour: tour === null ? "" : `${tour + 1}`,
                 drill: drill ? `${drill.difficulty}.${drill.topic}.${drill.seed}` : "" };
  // The format version comes last, so that a link does not end in punctuation, which a mail program might cut off.
  const link = `#${new URLSearchParams([["checks", checks], ["input", input], ...Object.entries(more).filter(([, value]) => value !== ""), ["v", "1"]])}`;
  return link.length > LONGEST_LINK ? null : link;
}

/** The texts are missing if the address has none, as when it names only a drill or a stop of the tour.
 * @type {(hash: string) => Omit<State, keyof Texts> & Partial<Texts>} */
export function stateIn(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const [, difficulty, topic, seed] = /^(\w+)\.(\w+)\.(\d{1,9})$/.exec(fields.get("drill") ?? "") ?? [];
  return { checks: fields.get("checks") ?? undefined, input: fields.get("input") ?? "", flags: fields.get("flags") ?? "",
           run: Math.max(0, (Number.parseInt(fields.get("run") ?? "") || 1) - 1), view: fields.get("view") ?? "",
           tour: fields.has("tour") ? Number(fields.get("tour")) - 1 : null, drill: seed ? { difficulty, topic, seed: Number(seed) } : null };
}
