/** Cross-validation over a grid of settings. */

import { check, numbers, type Problem } from "./problem.js";
import type { Best, Kernel, Status } from "./smolab.js";

export interface TuneOptions {
  /** The table's rows. Unless given, they suit the data's scale. */
  c?: ArrayLike<number>;
  /** Its columns, under the RBF or the polynomial kernel. Unless given, RBF's suit the data's scale. */
  gamma?: ArrayLike<number>;
  /** Its columns, under the polynomial kernel. They are 1 to 6 unless either list is given. */
  degree?: ArrayLike<number>;
  /** A count of stratified folds, `"loo"` to leave one out, or each point's fold from 0. 5 unless given. */
  folds?: number | "loo" | ArrayLike<number>;
  /** Chooses among the ways to deal a count of folds. */
  seed?: number;
  /** Standardises the features of each fit, on its training points alone. */
  standardise?: boolean;
}

export interface Tuning {
  c: number[];
  /** Each column's γ or degree, whichever was searched. With neither there is one column. */
  gamma?: number[];
  degree?: number[];
  /**
   * `errors[i][j]` counts the points misclassified while held out, at `c[i]` and column `j`. In regression it is their
   * mean absolute error. It is `null` where a fit was not certified.
   */
  errors: (number | null)[][];
  /** Why each such cell has no error. */
  stopped: ({ row: number; column: number } & Status)[];
  /** The cell with the least error, and of those the least C, then the least γ or degree. */
  best: Best | null;
  /** Each point's fold. */
  folds: number[];
}

/** A kernel may leave out the parameter that is searched. */
type Searched = Kernel | { type: "rbf" } | { type: "polynomial"; gamma?: number; degree?: number; coef0: number };

function list(name: string, values: ArrayLike<number> | undefined): number[] | undefined {
  return values === undefined ? undefined : [...numbers(name, values)];
}

/** Cross-validates every setting of a grid. The problem's own C, or ν, plays no part. */
export function tune(problem: Omit<Problem, "kernel"> & { kernel?: Searched }, options: TuneOptions = {}): Tuning {
  const { c, gamma, degree, folds = 5, seed = 0, standardise = false, ...others } = options ?? {};
  const [unknown] = Object.keys(others);
  if (unknown)
    throw new TypeError(`tune has no option ${unknown}; it has c, gamma, degree, folds, seed and standardise`);
  const given = problem?.kernel ?? (gamma === undefined ? { type: "linear" } : { type: "rbf" });
  const searched = given.type === "polynomial" && gamma === undefined ? { degree: 1 } : { gamma: 1 };
  const hasParameters = given.type === "rbf" || given.type === "polynomial";
  const kernel = (hasParameters ? { ...given, ...searched } : given) as Kernel;
  const task = problem?.task?.type === "classify" ? { ...problem.task, nu: undefined } : problem?.task;
  const table = check(problem && { ...problem, kernel, task, c: 1 }).tune({
    c: list("c", c),
    gamma: list("gamma", gamma),
    degree: list("degree", degree),
    folds: typeof folds === "object" ? [...numbers("folds", folds)] : folds,
    seed,
    standardise,
  });
  return {
    ...table,
    errors: table.errors.map((row) => row.map((error) => error ?? null)),
    stopped: table.stopped.map(({ row, column, status }) => ({ row, column, ...status })),
    best: table.best ?? null,
  };
}
