// The JavaScript API, as built into lib/.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { init, Solver, solve } from "smolab";

const read = (name) => JSON.parse(readFileSync(`tests/cases/${name}`, "utf8"));
const textbook = { x1: [3, 4, 1], x2: [3, 3, 1], y: [1, 1, -1], kernel: { type: "linear" }, c: Infinity };

assert.throws(() => solve(textbook), /await init/);
await init();

test("every case has its expected outcome", () => {
  for (const scene of readdirSync("tests/cases").map(read)) {
    if (scene.expect.refusal) assert.throws(() => solve(scene), new RegExp(scene.expect.refusal));
    else assert.equal(solve(scene).status, scene.expect.status, scene.about);
  }
});

test("arrays and typed arrays give the published answer", () => {
  const typed = {
    ...textbook,
    x1: Float32Array.from(textbook.x1),
    x2: Float64Array.from(textbook.x2),
    y: Int8Array.from(textbook.y),
  };
  for (const { alpha, w, b, dual_objective } of [textbook, typed].map(solve)) {
    assert.deepEqual([[...alpha], w, b, dual_objective], [[0.25, 0, 0.25], [0.5, 0.5], -2, 0.25]);
  }
});

test("bad input is refused by name, and the module goes on working", () => {
  const faults = [
    [{ x1: [3, null, 1] }, /x1 of point 2/],
    [{ x2: [3, 3, Number.NaN] }, /x2 of point 3/],
    [{ x2: undefined }, /x2 must be an array/],
    [{ y: [1, 1, 0] }, /y of point 3/],
    [{ y: [1, -1] }, /same length/],
    [{ c: 0 }, { code: "c" }],
    [{ kernel: { type: "rbf", gamma: -1 } }, /gamma/],
    [{ kernel: { type: "rbf" } }, /gamma/],
    [{ kernel: { type: "sigmoid" } }, /kernel.*sigmoid/],
    [{ kernel: { type: "polynomial", gamma: 1, degree: 2.5, coef0: 0 } }, /degree/],
    [{ kernel: { type: "polynomial", gamma: 1e200, degree: 3, coef0: 0 } }, /overflow/],
  ];
  for (const [fault, cause] of faults) assert.throws(() => solve({ ...textbook, ...fault }), cause);
  assert.throws(() => new Solver(textbook, { rule: "best" }), /rule/);
  assert.equal(solve(textbook).status, "optimal");
});

test("the stepping solver yields records, and takes chosen pairs", () => {
  const exercise = read("textbook_li_hang_exercise_7_2.json");
  assert.equal([...new Solver(exercise, { rule: "max_violating" })].length, 74);
  const solver = new Solver(exercise);
  assert.throws(() => solver.stepPair(0, 1), { code: "level" });
  assert.deepEqual(
    [solver.stepPair(0, 4).eta, solver.stepPair(2, 4).new_alpha, solver.status],
    [4, [2, 2.5], "optimal"],
  );
  assert.deepEqual([...solver.answer().alpha], [0.5, 0, 2, 0, 2.5]);
});
