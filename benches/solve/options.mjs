// The command line of the solver's benchmarks.

import { parseArgs } from "node:util";
import { fail } from "../../scripts/run.mjs";

/** @typedef {{ suite?: string, sizes: string, rivals?: string, limit?: string }} Defaults */

const MEANINGS = {
  suite: "which suites of workloads",
  sizes: "numbers of points",
  rivals: "whom to time beside our wasm",
  limit: "seconds after which a rival is cut off",
  filter: "a regular expression that a workload's name must match",
  seed: "other data of the same shapes",
};

/**
 * Reads the options that have a default, and ends the run with their usage if one is wrong.
 * @param {string} part
 * @param {string[]} args
 * @param {Defaults} own
 * @param {{ suite?: string[], rivals?: string[] }} [choices]
 */
export function readOptions(part, args, own, choices = {}) {
  const defaults = Object.entries({ ...own, filter: ".", seed: "1" });
  const options = Object.fromEntries(
    defaults.map(([name, value]) => [name, /** @type {const} */ ({ type: "string", default: value })]),
  );
  try {
    const { values } = parseArgs({ args, options });
    const list = (/** @type {string} */ name) => values[name]?.split(",").filter(Boolean) ?? [];
    const [sizes, seed, limit] = [list("sizes").map(Number), Number(values.seed), Number(values.limit ?? 1)];
    if (![...sizes, seed].every(Number.isInteger) || !(limit > 0)) throw new Error("an option is not a valid number");
    for (const [name, known] of Object.entries(choices)) {
      if (!list(name).every((item) => known.includes(item))) throw new Error(`--${name} takes ${known.join(", ")}`);
    }
    const filter = new RegExp(String(values.filter));
    return { suite: list("suite"), rivals: list("rivals"), sizes, seed, limit: 1000 * limit, filter };
  } catch (error) {
    const lines = defaults.map(([name, value]) => `  --${name.padEnd(8)}${Reflect.get(MEANINGS, name)} (${value})`);
    return fail(
      `${error instanceof Error ? error.message : error}\n\nnpm run bench -- ${part} [OPTIONS]\n\n${lines.join("\n")}`,
    );
  }
}
