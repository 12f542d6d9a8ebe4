// What playground/engine.cpp takes and gives. Offsets count UTF-16 code units, as the editor does.

interface Texts { checks: string; input: string; flags: string }

interface Found { line: number; column: number; from: number; to: number; text: string }

interface MatchRow {
  line: number;
  text: string;
  /** What became of FileCheck's search; empty if it simply matched. */
  outcome: string;
  fails: boolean;
  /** FileCheck's matches, and those with which the checks hold. */
  taken: Found[];
  works: Found[];
}

interface LintFinding { rule: string; line: number; message: string; advice: string; isSure: boolean; reproducer: string; from: number; to: number }

/** Its pieces are plain and marked in turn. */
interface Quote { label: string; pieces: string[]; kind: string }

interface RunLine { line: number; flags: string; isCertain: boolean }

interface Analysis {
  /** The document of `whycheck explain --format=json`. */
  explanation: { verdict: string; causes: { check_line: number | null }[] };
  viewer: PairData;
  reasons: { tag: string; text: string; quotes: Quote[] }[];
  matches: MatchRow[];
  edits: Found[];
  repair: { checks: string; isSafe: boolean } | null;
}

interface DrillSettings { seed: number; difficulty: string; topic: string }

/** `run` is the RUN line whose flags are used, from 0. */
type Question = Texts & { run?: number };

interface Requests {
  analyse: [Question, Partial<Analysis> & { findings?: LintFinding[]; runs?: RunLine[] }];
  hunt: [Question, { input?: string; message?: string }];
  smt2: [Question, { text?: string }];
  drill: [DrillSettings & { answers: string[] }, { checks: string; input: string; questions: { text: string; help: string; answer: string; isUnderstood: boolean, isRight: boolean }[] }];
  cases: [{}, { cases: { name: string; checks: string; input: string }[] }];
}

/** After a fault in the request, some or all of the other fields are absent. */
type Reply<Kind extends keyof Requests> = Requests[Kind][1] & { errorHtml?: string };

/** Emscripten defines this in the worker. */
declare function startEngine(options: { wasmBinary: ArrayBuffer; locateFile: (name: string) => string }): Promise<{
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number): string;
  _whycheck_answer(request: number): number;
  _whycheck_free(answer: number): void;
  _free(address: number): void;
}>;

interface Window { engine: import("./engine.js").Engine }
