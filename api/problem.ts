/** Loads the module, and checks what is handed to it. */

import base64 from "./bytes.js";
import type { Kernel, Task as RawTask } from "./smolab.js";
import load, { checkLength, RawProblem } from "./smolab.js";

/** What is to be learnt. */
export type Task =
  | {
      type: "classify";
      /** A factor on C for each label, as `{ 1: 5 }` or `[[1, 5]]`. */
      weights?: Record<number, number> | Iterable<readonly [label: number, weight: number]>;
      /** Gives each class the weight n / (classes × its count). */
      balanced?: boolean;
      /** Chooses C, which the answer then gives. */
      nu?: number;
    }
  /** Fits x2 from x1. ε is 0.1 unless given. */
  | { type: "regress"; epsilon?: number }
  /** Finds the region that holds most points. ν is 0.5 unless given. */
  | { type: "one_class"; nu?: number };

/** Points and settings. A parsed scene file is one. */
export interface Problem {
  x1: ArrayLike<number>;
  x2: ArrayLike<number>;
  /** 1 or −1, or small whole numbers for up to ten classes. Regression and one class need none. */
  y?: ArrayLike<number>;
  /** Classification unless given. */
  task?: Task;
  /** Linear unless given. */
  kernel?: Kernel;
  /** Positive; `Infinity` or `"inf"` for a hard margin. 1 unless given. */
  c?: number | "inf";
}

/** A problem as the module takes it. */
export type Parts = ConstructorParameters<typeof RawProblem>;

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

/** At most `limit` numbers, or as many as a problem has points. A `Float64Array` is not copied. */
export function numbers(name: string, values: ArrayLike<number> | undefined, limit?: number): Float64Array {
  if (typeof values !== "object" || !(values?.length >= 0)) {
    throw new TypeError(`${name} must be an array or a typed array of numbers`);
  }
  checkLength(values.length, limit);
  if (values instanceof Float64Array) return values;
  const copy = new Float64Array(values.length);
  for (let k = 0; k < copy.length; k++) copy[k] = strict(values[k]);
  return copy;
}

/** A copy of a kernel or a task. */
function setting<T extends object>(name: string, value: T, example: string): T {
  if (typeof value === "object" && value !== null && "type" in value && typeof value.type === "string")
    return { ...value };
  throw new TypeError(`${name} must be an object with a type, such as { type: "${example}" }`);
}

function rawTask(given: Task): RawTask {
  const task = setting("task", given, "regress");
  // A key that is `undefined` is one that was not given.
  const stated = Object.fromEntries(Object.entries(task).filter(([, value]) => value !== undefined));
  for (const name of ["nu", "epsilon"]) if (name in stated) stated[name] = strict(stated[name]);
  if (task.type === "classify" && task.weights !== undefined) {
    const { weights } = task;
    if (typeof weights !== "object" || weights === null)
      throw new TypeError("weights must be an object such as { 1: 5 }");
    const pairs = Symbol.iterator in weights ? [...weights] : Object.entries(weights);
    stated.weights = pairs.map((pair) => [Number(pair?.[0]), strict(pair?.[1])]);
  }
  return stated as RawTask;
}

export function parts(problem: Problem): Parts {
  if (!ready) throw new Error("await init() before using smolab");
  if (typeof problem !== "object" || problem === null) throw new TypeError("a problem is an object with x1 and x2");
  const { x1, x2, y, task: given = { type: "classify" }, kernel = { type: "linear" }, c = 1 } = problem;
  const task = rawTask(given);
  const labels = task.type === "classify" ? y : (y ?? []);
  const bound = c === "inf" ? Number.POSITIVE_INFINITY : strict(c);
  return [numbers("x1", x1), numbers("x2", x2), numbers("y", labels), task, setting("kernel", kernel, "linear"), bound];
}

export function check(problem: Problem): RawProblem {
  return new RawProblem(...parts(problem));
}
