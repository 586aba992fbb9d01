// The two WebAssembly contenders: `node serve.mjs smolab` and `node serve.mjs libsvm`.

import { createRequire } from "node:module";
import { createInterface } from "node:readline";

/** @typedef {(scene: import("./workloads.mjs").Scene & { grid?: object }) => () => unknown} Loader */

/** @returns {Promise<Loader>} */
async function smolab() {
  const { init, solve, tune } = await import(new URL("../../lib/index.js", import.meta.url).href);
  await init();
  return ({ x1, x2, y, grid, ...settings }) => {
    const problem = { x1: Float64Array.from(x1), x2: Float64Array.from(x2), y: Float64Array.from(y), ...settings };
    return () => (grid ? tune(problem, grid) : solve(problem));
  };
}

/** @returns {Promise<Loader>} */
async function libsvm() {
  // Its loader predates Node's own `fetch`, which it would hand a file path.
  Reflect.deleteProperty(globalThis, "fetch");
  const Svm = await createRequire(import.meta.url)("libsvm-js/wasm");
  return ({ x1, x2, y, kernel: { type, ...parameters }, c }) => {
    const samples = x1.map((a, k) => [a, x2[k]]);
    const kernel = Svm.KERNEL_TYPES[type.toUpperCase()];
    const options = { kernel, ...parameters, cost: c, tolerance: 1e-3, shrinking: true, cacheSize: 500, quiet: true };
    return () => {
      const model = new Svm(options);
      model.train(samples, y);
      model.free();
    };
  };
}

const load = await (process.argv[2] === "libsvm" ? libsvm() : smolab());
/** @type {ReturnType<Loader>} */
let solve = () => null;
let answer;
for await (const line of createInterface(process.stdin)) {
  if (line === "run") {
    const [startCpu, start] = [process.cpuUsage(), performance.now()];
    answer = solve();
    const [wall, { user, system }] = [performance.now() - start, process.cpuUsage(startCpu)];
    console.log(JSON.stringify([wall, (user + system) / 1000]));
  } else if (line === "answer") {
    console.log(JSON.stringify(answer, (_, value) => (value instanceof Float64Array ? [...value] : value)));
  } else if (line === "memory") {
    // Our module is already loaded, so its loader only hands back its exports.
    const { default: instance } = await import(new URL("../../lib/smolab.js", import.meta.url).href);
    console.log((await instance()).memory.buffer.byteLength);
  } else {
    solve = load(JSON.parse(line));
    console.log("null");
  }
}
