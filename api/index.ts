/** The npm package's API: a certified SVM solver for 2D points, and SMO one step at a time. */

import { courier } from "./courier.js";
import { check, numbers, type Problem, parts } from "./problem.js";
import { type Answer, RawProblem } from "./smolab.js";

export { init, type Problem, type Task } from "./problem.js";
export type { Answer, Kernel, PairAnswer, Reason, Rule, Standing, Status, Step, StopReason } from "./smolab.js";
export { Solver, type SolverOptions } from "./solver.js";
export { type TuneOptions, type Tuning, tune } from "./tune.js";

/** Solves as fast as possible. `status` is `"optimal"` only after KKT has been checked afresh. */
export function solve(problem: Problem): Answer {
  return check(problem).solve(courier);
}

export interface Prediction {
  /** f at each point, unless there are more than two classes. */
  f?: Float64Array;
  /** Each point's label. For one class it is 1 inside the region and −1 outside; in regression it is f. */
  predicted: number[];
  /** With more than two classes, whether several shared the most votes. The least label is then given. */
  tied?: boolean[];
}

/** Enough for a grid of 1,000 by 1,000. */
const MAX_PREDICTED = 1 << 20;

/** What the answer to a problem says of new points. Regression needs no `x2`. */
export function predict(
  problem: Problem,
  answer: Answer,
  points: { x1: ArrayLike<number>; x2?: ArrayLike<number> },
): Prediction {
  const [x1, x2, y, task, kernel, c] = parts(problem);
  if (typeof answer?.status !== "string") throw new TypeError("answer must be what solve() or a Solver gave");
  if (answer.status === "not_separable" || answer.status === "needs_both_classes") {
    throw new Error(`there is nothing to predict with: the answer is ${answer.status}`);
  }
  const answers = answer.pairs?.map((pair) => pair.answer) ?? [answer];
  const alpha = Float64Array.from(answers.flatMap((each) => [...numbers("alpha", each.alpha, MAX_PREDICTED)]));
  const b = numbers(
    "b",
    answers.map((each) => each.b),
  );
  const at1 = numbers("x1 of the new points", points?.x1, MAX_PREDICTED);
  const at2 = numbers("x2 of the new points", task.type === "regress" ? [] : points.x2, MAX_PREDICTED);
  // The C that a ν stands for bounds α but is no part of f, so it is not searched for again.
  const hasNu = task.type === "classify" && task.nu !== undefined;
  const raw = new RawProblem(
    x1,
    x2,
    y,
    hasNu ? { ...task, nu: undefined } : task,
    kernel,
    hasNu ? Number.MAX_VALUE : c,
  );
  const [f, labels, tied] = raw.predict(alpha, b, at1, at2);
  if (answers.length > 1) return { predicted: [...labels], tied: Array.from(tied, Boolean) };
  return { f, predicted: task.type === "regress" ? [...f] : [...labels] };
}
