// Times `tune` against scikit-learn's GridSearchCV, on the same folds and one thread, and compares their tables.

import { figure, table } from "./markdown.mjs";
import { HOUR } from "./solve/contender.mjs";
import { readOptions } from "./solve/options.mjs";
import { contenders } from "./solve/setup.mjs";
import { generate } from "./solve/workloads.mjs";

/** @type {import("./solve/workloads.mjs").Workload["shape"][]} */
const SHAPES = ["noisy moons", "moons", "overlapping", "checkerboard", "lognormal"];
const FOLDS = 5;

/** @type {(first: number, count: number) => number[]} */
const powers = (first, count) => Array.from({ length: count }, (_, k) => 2 ** (first + 2 * k));

/** The grid of Hsu, Chang and Lin's "A Practical Guide to Support Vector Classification". */
const GRID = { c: powers(-5, 11), gamma: powers(-15, 10) };

/**
 * Deals each class's points to the folds in turn.
 * @param {number[]} labels
 */
function stratified(labels) {
  const dealt = new Map();
  return labels.map((label) => dealt.set(label, (dealt.get(label) ?? 0) + 1).get(label) % FOLDS);
}

/** @param {string[]} args */
export async function bench(args) {
  const { sizes, seed, filter } = readOptions("tune", args, { sizes: "200,1000" });
  const pair = [contenders.wasm(), contenders.LIBSVM()];
  const title = `A grid search of ${GRID.c.length * GRID.gamma.length * FOLDS} fits, in ms`;
  const row = table(title, "workload", "wasm", "GridSearchCV", "ratio", "cells that differ", "by at most");
  for (const size of sizes) {
    for (const shape of SHAPES.filter((shape) => filter.test(`${shape} n=${size}`))) {
      const scene = generate({ shape, kernel: { type: "rbf", gamma: 1 }, c: 1, size }, seed);
      const request = JSON.stringify({ ...scene, grid: { ...GRID, folds: stratified(scene.y) } });
      const [times, tables] = [/** @type {number[]} */ ([]), /** @type {(number | null)[][]} */ ([])];
      for (const contender of pair) {
        times.push((await contender.time(request, HOUR)).ms);
        tables.push(/** @type {{ errors: (number | null)[][] }} */ (await contender.ask("answer")).errors.flat());
      }
      const [[ms = 0, theirMs = 0], [ours = [], theirs = []]] = [times, tables];
      const differences = ours.map((errors, k) => Math.abs((errors ?? Infinity) - Number(theirs[k])));
      const differing = `${differences.filter(Boolean).length} of ${ours.length}`;
      row(`${shape} n=${size}`, ms, theirMs, `${figure(theirMs / ms)}×`, differing, Math.max(...differences));
    }
  }
  for (const contender of pair) contender.stop();
}
