/** The npm package's API: a certified SVM solver for 2D points, and SMO one step at a time. */

import base64 from "./bytes.js";
import type { Answer, Kernel, RawSolver, Rule, Status, Step } from "./smolab.js";
import load, { RawProblem } from "./smolab.js";

export type { Answer, Kernel, Reason, Rule, Standing, Status, Step, StopReason } from "./smolab.js";

/** Labelled points and settings. A parsed scene file is one. */
export interface Problem {
  x1: ArrayLike<number>;
  x2: ArrayLike<number>;
  /** 1 or −1. */
  y: ArrayLike<number>;
  /** Linear unless given. */
  kernel?: Kernel;
  /** Positive; `Infinity` or `"inf"` for a hard margin. 1 unless given. */
  c?: number | "inf";
}

export interface SolverOptions {
  /** `"second_order"` unless given. */
  rule?: Rule;
  /** For the rules that draw at random. */
  seed?: number;
}

let loading: Promise<unknown> | undefined;
let ready = false;

/** Compiles the WebAssembly module, which is bundled in. Await it once before anything else. */
export async function init(): Promise<void> {
  loading ??= load({ module_or_path: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)) });
  await loading;
  ready = true;
}

/** Anything but a number becomes NaN, to be refused by name; JavaScript would make `null` a 0. */
function strict(value: unknown): number {
  return typeof value === "number" ? value : Number.NaN;
}

function numbers(name: string, values: ArrayLike<number>): Float64Array {
  if (values instanceof Float64Array) return values;
  if (typeof values !== "object" || typeof values?.length !== "number") {
    throw new TypeError(`${name} must be an array or a typed array of numbers`);
  }
  const copy = new Float64Array(values.length);
  for (let k = 0; k < copy.length; k++) copy[k] = strict(values[k]);
  return copy;
}

function check({ x1, x2, y, kernel = { type: "linear" }, c = 1 }: Problem): RawProblem {
  if (!ready) throw new Error("await init() before using smolab");
  const bound = c === "inf" ? Number.POSITIVE_INFINITY : strict(c);
  return new RawProblem(numbers("x1", x1), numbers("x2", x2), numbers("y", y), kernel, bound);
}

/** Solves as fast as possible. `status` is `"optimal"` only after KKT has been checked afresh. */
export function solve(problem: Problem): Answer {
  return check(problem).solve();
}

/** Plain SMO from α = 0. Iterating it yields the record of each step. */
export class Solver implements Iterable<Step> {
  readonly #raw: RawSolver;

  constructor(problem: Problem, { rule = "second_order", seed = 0 }: SolverOptions = {}) {
    this.#raw = check(problem).stepper(rule, seed);
  }

  /** `"running"` while there are steps left. */
  get status(): Status["status"] {
    return this.#raw.status().status;
  }

  /** Takes the rule's next step, if there is one. */
  step(): Step | undefined {
    return this.#raw.step();
  }

  /** Steps on points `i` and `j`, counted from 0, or throws the reason why they cannot move. */
  stepPair(i: number, j: number): Step {
    if (![i, j].every((index) => index === index >>> 0)) throw new RangeError("i and j must be point indices");
    return this.#raw.step_pair(i, j);
  }

  /** The present iterate, measured afresh. */
  answer(): Answer {
    return this.#raw.answer();
  }

  /** Releases the solver's memory now instead of at garbage collection. */
  free(): void {
    this.#raw.free();
  }

  *[Symbol.iterator](): Iterator<Step> {
    for (let step = this.step(); step; step = this.step()) yield step;
  }
}
