// The JavaScript API, as built into lib/.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { init, predict, Solver, solve, tune } from "smolab";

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

const columns = (name) => {
  const rows = readFileSync(`tests/family/${name}`, "utf8").trim().split("\n").slice(1);
  const [x1, x2, y] = [0, 1, 2].map((column) => rows.map((row) => Number(row.split(",")[column])));
  return Number.isNaN(y[0]) ? { x1, x2 } : { x1, x2, y };
};
const family = JSON.parse(readFileSync("tests/family/expected.json", "utf8"));

test("every task predicts as scikit-learn does", () => {
  const rbf = (gamma) => ({ type: "rbf", gamma });
  for (const [options, settings] of [
    ["--weight 1=5", { c: 2, task: { type: "classify", weights: { 1: 5 } } }],
    ["--weight 1=5", { c: 2, task: { type: "classify", weights: new Map([[1, 5]]), nu: undefined } }],
    ["--balanced", { kernel: rbf(0.7), task: { type: "classify", balanced: true } }],
    ["1.5 --nu 0.3", { kernel: rbf(1.5), task: { type: "classify", nu: 0.3 } }],
    ["0.4 --nu 0.5", { kernel: rbf(0.4), task: { type: "one_class" } }],
    ["--epsilon 0.15", { kernel: rbf(1), c: 10, task: { type: "regress", epsilon: 0.15 } }],
  ]) {
    const { file, args, test } = family.find(({ args }) => args.join(" ").includes(options));
    const problem = { ...columns(file), ...settings };
    const stepped = new Solver(problem);
    for (const _ of stepped);
    for (const answer of [solve(problem), stepped.answer()]) {
      const { f } = predict(problem, answer, columns(args.at(-1)));
      assert.equal(f.length, test.f.length);
      assert.ok(
        test.f.every((want, k) => Math.abs(f[k] - want) < 0.02),
        options,
      );
    }
  }
});

test("many classes vote, and are stepped a pair at a time", () => {
  const { x1, x2, y } = columns("ovo_tie.csv");
  const problem = { x1, x2, y: y.map((label) => label - 1), c: 1000 };
  const answer = solve(problem);
  assert.deepEqual(predict(problem, answer, columns("ovo_tie_test.csv")), {
    predicted: [0, 1, 2],
    tied: [true, false, false],
  });
  assert.throws(() => new Solver(problem), /classes must be two of \[0, 1, 2\]/);
  const solver = new Solver(problem, { classes: [2, 0] });
  for (const _ of solver);
  assert.deepEqual(answer.pairs[1].classes, [0, 2]);
  assert.ok(Math.abs(solver.answer().b - answer.pairs[1].answer.b) < 0.01);
});

test("refusals name the argument, and never a type of Rust's", () => {
  const soft = { ...textbook, c: 1 };
  const refusals = [
    [{ task: "regress" }, /task must be an object/],
    [{ task: { type: "svr" } }, /task.*svr/],
    [{ task: { type: "regress", nu: 0.5 } }, /task.*nu/],
    [{ task: { type: "regress", epsilon: "wide" } }, /epsilon/],
    [{ task: { type: "one_class", nu: 0 } }, /nu must/],
    [{ task: { type: "classify", nu: 0.9 } }, /at most 0.66/],
    [{ task: { type: "classify", weights: { cat: 2 } } }, /task/],
    [{ task: { type: "classify", balanced: 1 } }, /task/],
    [{ kernel: "rbf" }, /kernel must be an object/],
    [{ kernel: { type: "map", map: 3 } }, /kernel/],
    [{ x1: { length: 2 ** 40 } }, /more than 200000/],
  ].map(([fault, cause]) => [() => solve({ ...soft, ...fault }), cause]);
  refusals.push(
    [() => new Solver(soft, { rule: 7 }), /rule/],
    [() => predict(soft, solve({ x1: [0, 1], x2: [0, 1], y: [1, -1] }), soft), /does not belong/],
    [() => predict(soft, solve(soft), { x1: [1] }), /x2 of the new points/],
  );
  for (const [call, cause] of refusals) {
    assert.throws(
      call,
      ({ message }) => cause.test(message) && !/::|JsValue|Rust|enum|struct|[iuf](8|32|64)/.test(message),
      String(cause),
    );
  }
});

test("solvers need no free(), and one that was set aside goes on where it was", () => {
  const many = Array.from({ length: 2000 }, (_, k) => k);
  const big = { x1: many.map(Math.sin), x2: many.map((k) => Math.cos(k * k)), y: many.map((k) => (k % 3 ? 1 : -1)) };
  const begun = () => {
    const solver = new Solver(big, { rule: "simplified", seed: 3 });
    solver.stepPair(0, 1);
    for (let k = 0; k < 5; k++) solver.step();
    return solver;
  };
  const [expected, oldest] = [begun().step(), begun()];
  for (let k = 0; k < 40; k++) begun();
  big.x1.fill(0);
  assert.deepEqual(oldest.step(), expected);
});

test("tune agrees with scikit-learn on the same folds", () => {
  for (const { name, options, errors, ...problem } of JSON.parse(readFileSync("tests/frozen/tune-scikit-learn.json"))) {
    const table = tune({ ...problem, y: problem.y.length ? problem.y : undefined }, options);
    for (const [k, error] of table.errors.flat().entries()) assert.ok(Math.abs(error - errors.flat()[k]) < 1e-3, name);
    assert.equal(table.best.error, Math.min(...table.errors.flat()));
    assert.equal(table.errors[table.best.row][table.best.column], table.best.error);
  }
});

test("tune marks a cell without a score, and refuses bad options by name", () => {
  const problem = { x1: [0, 1, 2, 3, 4, 5, 6, 7], x2: Array(8).fill(0), y: [1, -1, 1, -1, 1, -1, 1, -1] };
  const { errors, stopped, best } = tune(problem, { c: new Float64Array([Infinity, 1]), folds: "loo" });
  assert.deepEqual([errors[0], stopped, best.c], [[null], [{ row: 0, column: 0, status: "not_separable" }], 1]);
  assert.equal(tune(problem, { gamma: [1, 2], folds: Int8Array.of(0, 0, 1, 1, 0, 0, 1, 1) }).errors[0].length, 2);
  assert.throws(() => tune(problem), /only 4 points, too few for 5 folds/);
  assert.throws(() => tune(problem, { folds: 2.5 }), /folds must be a count/);
  assert.throws(() => tune(problem, { folds: 2, c: [0] }), /C /);
  assert.throws(() => tune(problem, { folds: 2, gama: [1] }), /gama/);
  assert.throws(() => tune(problem, { c: 1 }), /c must be an array/);
});
