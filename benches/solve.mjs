// Times `solve` against libsvm-js and native LIBSVM, side by side at tolerance 1e-3.

import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { fail } from "../scripts/run.mjs";
import { figure, printHead, printRow } from "./markdown.mjs";
import { violation } from "./solve/kkt.mjs";
import { contenders } from "./solve/setup.mjs";
import { generate, growth, nameOf, suites } from "./solve/workloads.mjs";

/**
 * @typedef {import("./solve/contender.mjs").Contender} Contender
 * @typedef {import("./solve/contender.mjs").Timing} Timing
 * @typedef {import("./solve/workloads.mjs").Workload} Workload
 * @typedef {{ workload: Workload, ms: number, rivals: Timing[] }} Result
 */

const USAGE = `npm run bench -- solve [OPTIONS]

  --suite standard|awkward  which shapes and settings (standard)
  --sizes N,N,…             numbers of points (200,2000,20000)
  --filter REGEX            only workloads whose name matches
  --seed N                  other data of the same shapes (1)
  --limit SECONDS           cut a rival off after this long (3)`;

const RIVALS = ["libsvm-js", "LIBSVM"];
/** Our own solves are never cut off in practice. */
const HOUR = 3.6e6;

/** @param {string[]} args */
function readOptions(args) {
  const text = (/** @type {string} */ value) => /** @type {const} */ ({ type: "string", default: value });
  const options = {
    suite: text("standard"),
    sizes: text("200,2000,20000"),
    filter: text(""),
    seed: text("1"),
    limit: text("3"),
  };
  try {
    const { values } = parseArgs({ args, options });
    const [sizes, seed, limit] = [values.sizes.split(",").map(Number), Number(values.seed), Number(values.limit)];
    const filter = new RegExp(values.filter);
    const workloads = suites(sizes)[values.suite]?.filter((workload) => filter.test(nameOf(workload)));
    if (![...sizes, seed].every(Number.isInteger) || !(limit > 0)) throw new Error("an option is not a valid number");
    if (!workloads?.length) throw new Error("no workload matches");
    return { workloads, seed, limit: 1000 * limit };
  } catch (error) {
    return fail(`${error instanceof Error ? error.message : error}\n\n${USAGE}`);
  }
}

/**
 * Times our builds, and ends the run if an answer is not optimal.
 * @param {Contender[]} builds
 * @param {Workload} workload
 * @param {import("./solve/workloads.mjs").Scene} scene
 * @returns {Promise<number[]>}
 */
async function timeAndCheck(builds, workload, scene) {
  const [times, checked] = [/** @type {number[]} */ ([]), new Set()];
  for (const build of builds) {
    times.push((await build.time(JSON.stringify(scene), HOUR)).ms);
    const { status, alpha } = /** @type {{ status: string, alpha: number[] }} */ (await build.ask("answer"));
    const worst = checked.has(alpha.join()) ? 0 : violation(scene, alpha);
    if (status !== "optimal" || !(worst <= 1e-3))
      fail(`${nameOf(workload)}: ${status}, with KKT violated by ${worst}.`);
    checked.add(alpha.join());
  }
  return times;
}

/** @type {(value: number, isBound: boolean) => string} */
const atLeast = (value, isBound) => (isBound ? "≥ " : "") + figure(value);

/**
 * @param {string} group
 * @param {Result[]} results
 */
function summarise(group, results) {
  for (const [index, rival] of RIVALS.entries()) {
    const ratios = results.map(({ workload, ms, rivals }) => {
      const theirs = /** @type {Timing} */ (rivals[index]);
      return { name: nameOf(workload), ratio: theirs.ms / ms, cutOff: theirs.cutOff };
    });
    const [worst] = ratios.sort((a, b) => a.ratio - b.ratio);
    if (!worst) return;
    const mean = Math.exp(ratios.reduce((sum, { ratio }) => sum + Math.log(ratio), 0) / ratios.length);
    const cutOff = ratios.filter(({ cutOff }) => cutOff).length;
    const figures = [`${atLeast(mean, cutOff > 0)}×`, `${atLeast(worst.ratio, worst.cutOff)}×`];
    printRow([`${rival}, ${group}`, ...figures, worst.name, `${cutOff} of ${ratios.length}`]);
  }
}

/** @param {string[]} args */
export async function bench(args) {
  const { workloads, seed, limit } = readOptions(args);
  const { wasm, native, libsvmJs, libsvm } = contenders();
  console.log(`\n## Solve\n\n${cpus()[0]?.model.trim()}, Node ${process.versions.node}, seed ${seed}.`);
  console.log(
    "Least time of repeated runs, in ms. Ratios are a rival's time over our wasm's; ≥ marks a rival cut off.",
  );

  printHead("Workloads", ["workload", "wasm", "native", ...RIVALS, ...RIVALS.map((rival) => `${rival} ratio`)]);
  /** @type {Result[]} */
  const results = [];
  for (const workload of workloads) {
    const scene = generate(workload, seed);
    const [ms = 0, nativeMs = 0] = await timeAndCheck([wasm, native], workload, scene);
    const rivals = [await libsvmJs.time(JSON.stringify(scene), limit), await libsvm.time(JSON.stringify(scene), limit)];
    results.push({ workload, ms, rivals });
    const times = rivals.map((rival) => atLeast(rival.ms, rival.cutOff));
    const ratios = rivals.map((rival) => `${atLeast(rival.ms / ms, rival.cutOff)}×`);
    printRow([nameOf(workload), figure(ms), figure(nativeMs), ...times, ...ratios]);
  }

  printHead("Summary", ["against", "geometric mean", "worst", "worst workload", "cut off"]);
  const isLarge = (/** @type {Result} */ result) => result.workload.size >= 2000;
  summarise("2,000 points and up", results.filter(isLarge));
  summarise(
    "under 2,000 points",
    results.filter((result) => !isLarge(result)),
  );

  printHead("Growth", ["workload", "wasm", "native", "wasm growth"]);
  let first;
  for (const workload of growth) {
    const [ms = 0, nativeMs = 0] = await timeAndCheck([wasm, native], workload, generate(workload, seed));
    first ??= ms;
    printRow([nameOf(workload), figure(ms), figure(nativeMs), `${figure(ms / first)}×`]);
  }
  for (const contender of [wasm, native, libsvmJs, libsvm]) contender.stop();
}
