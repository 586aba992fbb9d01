// Times `solve` against LIBSVM, LIBLINEAR and libsvm-js, side by side at tolerance 1e-3.

import { cpus } from "node:os";
import { fail } from "../scripts/run.mjs";
import { figure, printHead, printRow } from "./markdown.mjs";
import { readOptions } from "./solve/options.mjs";
import { timeAndCheck } from "./solve/ours.mjs";
import { contenders } from "./solve/setup.mjs";
import { generate, nameOf, suites } from "./solve/workloads.mjs";

/**
 * @typedef {import("./solve/workloads.mjs").Scene} Scene
 * @typedef {{ group: string, name: string, ratio: number, cutOff: boolean }} Result
 */

const isPlain = (/** @type {Scene} */ scene) => !scene.task && new Set(scene.y).size === 2;

/**
 * Which scenes each rival is given.
 * @type {Record<Exclude<keyof typeof contenders, "wasm">, (scene: Scene) => boolean>}
 */
const TAKES = {
  LIBSVM: () => true,
  LIBLINEAR: (scene) => isPlain(scene) && scene.kernel.type === "linear",
  "libsvm-js": isPlain,
  native: () => true,
};

/** Below this many points a solve takes well under a millisecond, and overheads decide a ratio. */
const LARGE = 2000;

/** @type {(value: number, isBound: boolean) => string} */
const atLeast = (value, isBound) => (isBound ? "≥ " : "") + figure(value);

/** @param {Result[]} results */
function summarise(results) {
  printHead("Summary", ["against", "geometric mean", "worst", "worst workload", "cut off"]);
  for (const group of [...new Set(results.map((result) => result.group))].sort()) {
    const own = results.filter((result) => result.group === group);
    const worst = own.reduce((least, result) => (result.ratio < least.ratio ? result : least));
    const mean = Math.exp(own.reduce((sum, { ratio }) => sum + Math.log(ratio), 0) / own.length);
    const cutOff = own.filter(({ cutOff }) => cutOff).length;
    const figures = [`${atLeast(mean, cutOff > 0)}×`, `${atLeast(worst.ratio, worst.cutOff)}×`];
    printRow([group, ...figures, worst.name, `${cutOff} of ${own.length}`]);
  }
}

/** @param {string[]} args */
export async function bench(args) {
  const defaults = { suite: "ordinary,dirty,tasks", sizes: "2000,20000", rivals: "LIBSVM,LIBLINEAR", limit: "3" };
  const options = readOptions("solve", args, defaults, { suite: Object.keys(suites), rivals: Object.keys(TAKES) });
  const workloads = Object.entries(suites)
    .filter(([suite]) => options.suite.includes(suite))
    .flatMap(([suite, all]) => options.sizes.flatMap((size) => all.map((workload) => ({ ...workload, size, suite }))))
    .filter((workload) => options.filter.test(nameOf(workload)));
  if (!workloads.length) fail("no workload matches.");
  const wasm = contenders.wasm();
  const names = /** @type {(keyof typeof TAKES)[]} */ (options.rivals);
  const rivals = names.map((name) => ({ name, contender: contenders[name]() }));

  console.log(`\n## Solve\n\n${cpus()[0]?.model.trim()}, Node ${process.versions.node}, seed ${options.seed}.`);
  console.log(
    "Least time of repeated runs, in ms. Ratios are a rival's time over our wasm's; ≥ marks a rival cut off.",
  );
  printHead("Workloads", ["workload", "wasm", ...names.flatMap((name) => [name, "ratio"])]);
  /** @type {Result[]} */
  const results = [];
  for (const workload of workloads) {
    const [name, scene] = [nameOf(workload), generate(workload, options.seed)];
    const { ms, isOptimal } = await timeAndCheck(wasm, name, scene);
    const row = [name, figure(ms) + (isOptimal ? "" : ", stopped")];
    for (const rival of rivals) {
      if (!isOptimal || !TAKES[rival.name](scene)) {
        row.push("", "");
        continue;
      }
      const { ms: theirs, cutOff } = await rival.contender.time(JSON.stringify(scene), options.limit);
      const group = `${rival.name}, ${workload.suite}${workload.size < LARGE ? ", small" : ""}`;
      results.push({ group, name, ratio: theirs / ms, cutOff });
      row.push(atLeast(theirs, cutOff), `${atLeast(theirs / ms, cutOff)}×`);
    }
    printRow(row);
  }
  summarise(results);
  for (const contender of [wasm, ...rivals.map((rival) => rival.contender)]) contender.stop();
}
