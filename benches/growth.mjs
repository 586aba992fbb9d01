// How the time and the memory of `solve` grow with ten times the points.

import { figure, table } from "./markdown.mjs";
import { HOUR } from "./solve/contender.mjs";
import { readOptions } from "./solve/options.mjs";
import { timeAndCheck } from "./solve/ours.mjs";
import { contenders } from "./solve/setup.mjs";
import { generate, growth, nameOf } from "./solve/workloads.mjs";

/** The sizes take turns this often, so that a slow spell of the machine does not fall on one of them alone. */
const TURNS = 3;

/** @param {string[]} args */
export async function bench(args) {
  const { sizes, seed, filter } = readOptions("growth", args, { sizes: "2000,20000,200000" });
  const wasm = contenders.wasm();
  const columns = sizes.map((size) => `${size.toLocaleString("en")} points`);
  const row = table("Growth, from wasm", "workload", ...columns, "worst growth");
  for (const kind of growth) {
    const name = nameOf({ ...kind, size: 0 }).replace(/ n=0$/, "");
    if (!filter.test(name)) continue;
    const runs = [];
    for (const size of sizes) {
      const scene = generate({ ...kind, size }, seed);
      const { ms, isOptimal } = await timeAndCheck(wasm, name, scene);
      const memory = `${figure(Number(await wasm.ask("memory")) / 2 ** 20)} MB${isOptimal ? "" : ", stopped"}`;
      runs.push({ scene: JSON.stringify(scene), ms, memory });
    }
    for (let turn = 1; turn < TURNS; turn++) {
      for (const run of runs) run.ms = Math.min(run.ms, (await wasm.time(run.scene, HOUR)).ms);
    }
    const [times, cells] = [runs.map(({ ms }) => ms), runs.map(({ ms, memory }) => `${figure(ms)} ms, ${memory}`)];
    row(name, ...cells, `${figure(Math.max(1, ...times.slice(1).map((ms, k) => ms / Number(times[k]))))}×`);
    // A module's memory never shrinks, so each workload gets a new one.
    wasm.stop();
  }
}
