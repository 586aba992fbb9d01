/** Plain SMO, one step at a time, with no memory to free. */

import { courier } from "./courier.js";
import { numbers, type Parts, type Problem, parts } from "./problem.js";
import { type Answer, RawProblem, type RawSolver, type Rule, type Status, type Step } from "./smolab.js";

export interface SolverOptions {
  /** `"second_order"` unless given. */
  rule?: Rule;
  /** For the rules that draw at random. */
  seed?: number;
  /** With more than two classes, the two to step on. */
  classes?: readonly [number, number];
}

const MB = 1 << 20;

/**
 * The solvers that hold memory in the module, with the most that each can hold, least recently used first.
 *
 * Finalizers do not run during a loop, so the garbage collector cannot be left to free that memory. The oldest
 * solvers give it up instead, and repeat their steps if they are ever used again.
 */
const live = new Map<Solver, number>();
let [held, budget] = [0, 128 * MB];
/** Well below the 4 GB that a module can address. */
const MAX_BUDGET = 2048 * MB;

/** Some hundred bytes for each variable, and a cache of kernel rows of up to 48 MB. */
const mostBytes = (variables: number): number => 16_384 + 300 * variables + Math.min(8 * variables ** 2, 48 * MB);

/** Plain SMO from α = 0, or for one class from LIBSVM's start. Iterating it yields the record of each step. */
export class Solver implements Iterable<Step> {
  readonly #start: () => RawSolver;
  /** What has been done: counts of the rule's steps, and chosen pairs. */
  readonly #moves: (number | [number, number])[] = [];
  #raw: RawSolver | undefined;

  constructor(problem: Problem, { rule = "second_order", seed = 0, classes }: SolverOptions = {}) {
    // Copied, since the caller may change its arrays before a freed solver starts again.
    const [x1, x2, y, ...settings] = parts(problem);
    const given: Parts = [x1.slice(), x2.slice(), y.slice(), ...settings];
    const pair = numbers("classes", classes ?? []).slice();
    this.#start = () => new RawProblem(...given).stepper(rule, seed, pair);
    this.#hold(this.#start());
  }

  #hold(raw: RawSolver): RawSolver {
    const bytes = mostBytes(raw.variables());
    for (const oldest of live.keys()) {
      if (held + bytes <= budget) break;
      oldest.free();
    }
    live.set(this, bytes);
    held += bytes;
    this.#raw = raw;
    return raw;
  }

  #awake(): RawSolver {
    const bytes = live.get(this);
    if (this.#raw && bytes) {
      live.delete(this);
      live.set(this, bytes);
      return this.#raw;
    }
    const raw = this.#start();
    for (const move of this.#moves) typeof move === "number" ? raw.skip(move) : raw.step_pair(...move);
    // More solvers are in use than there was room for.
    budget = Math.min(budget + mostBytes(raw.variables()), MAX_BUDGET);
    return this.#hold(raw);
  }

  /** `"running"` while there are steps left. */
  get status(): Status["status"] {
    return this.#awake().status().status;
  }

  /** Takes the rule's next step, if there is one. */
  step(): Step | undefined {
    const step = this.#awake().step();
    const last = this.#moves.at(-1);
    if (typeof last === "number") this.#moves[this.#moves.length - 1] = last + 1;
    else this.#moves.push(1);
    return step;
  }

  /** Steps on the multipliers `i` and `j`, counted from 0, or throws the reason why they cannot move. */
  stepPair(i: number, j: number): Step {
    if (![i, j].every((index) => index === index >>> 0)) throw new RangeError("i and j must be point indices");
    const step = this.#awake().step_pair(i, j);
    this.#moves.push([i, j]);
    return step;
  }

  /** The present iterate, measured afresh. */
  answer(): Answer {
    return this.#awake().answer(courier);
  }

  /** Gives up the solver's memory now. There is no need to. */
  free(): void {
    held -= live.get(this) ?? 0;
    live.delete(this);
    this.#raw?.free();
    this.#raw = undefined;
  }

  *[Symbol.iterator](): Iterator<Step> {
    for (let step = this.step(); step; step = this.step()) yield step;
  }
}
