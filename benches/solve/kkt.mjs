// A check of KKT that shares no code with the solver.

/**
 * @typedef {import("./workloads.mjs").Scene} Scene
 * @typedef {{ weight: number, p: number, q: number }[]} Support
 * @typedef {(a: number, b: number) => number} Expansion f without b
 * @typedef {{ status: string, alpha: number[], c?: number | null, pairs?: Pair[] }} Answer
 * @typedef {{ classes: number[], rows: number[], answer: Answer }} Pair
 */

/** The check takes quadratic time, so in a larger problem it reads the gradient at about this many places. */
const CHECKED = 2000;

/** Fixed-point numbers with this many binary places hold the benchmark's f64 exactly. */
const PLACES = 192n;
const fixed = (/** @type {number} */ value) => BigInt(Math.round(value * 2 ** Number(PLACES)));
const times = (/** @type {bigint} */ a, /** @type {bigint} */ b) => (a * b) >> PLACES;

/**
 * The terms of (a + b + c)^degree, each divided by its multinomial coefficient if `bare`.
 * @param {bigint[]} factors a, b and c
 * @param {number} degree
 * @param {boolean} bare
 * @returns {bigint[]}
 */
function terms(factors, degree, bare) {
  const [first = 0n, ...rest] = factors;
  const all = [];
  let [power, choices] = [fixed(1), 1];
  for (let k = 0; k <= degree; k++) {
    const others = rest.length ? terms(rest, degree - k, bare) : k === degree ? [fixed(1)] : [];
    for (const other of others) all.push(times(power, other) * BigInt(bare ? 1 : choices));
    [power, choices] = [times(power, first), (choices * (degree - k)) / (k + 1)];
  }
  return all;
}

/**
 * Multiplied out in long integers, as f64 would lose the result in cancellation.
 * @param {Support} support
 * @param {{ gamma: number, degree: number, coef0: number }} kernel
 * @returns {Expansion}
 */
function polynomial(support, { gamma, degree, coef0 }) {
  /** @type {bigint[]} */
  const sums = [];
  for (const { weight, p, q } of support) {
    const factors = [times(fixed(gamma), fixed(p)), times(fixed(gamma), fixed(q)), fixed(coef0)];
    for (const [k, term] of terms(factors, degree, false).entries())
      sums[k] = (sums[k] ?? 0n) + times(fixed(weight), term);
  }
  return (a, b) => {
    const value = terms([a, b, 1].map(fixed), degree, true).reduce(
      (sum, term, k) => sum + times(term, sums[k] ?? 0n),
      0n,
    );
    return Number(value) / 2 ** Number(PLACES);
  };
}

/**
 * @param {Scene["kernel"]} kernel
 * @param {Support} support
 * @returns {Expansion}
 */
function expansion(kernel, support) {
  if (kernel.type !== "rbf") return polynomial(support, { gamma: 1, degree: 1, coef0: 0, ...kernel });
  return (a, b) => {
    let sum = 0;
    for (const { weight, p, q } of support) sum += weight * Math.exp(-kernel.gamma * ((p - a) ** 2 + (q - b) ** 2));
    return sum;
  };
}

/**
 * The variables of a scene's dual, and the value of Σyα.
 * @param {Scene} scene
 * @param {number} c
 * @returns {[{ p: number, q: number, y: number, target: number, upper: number }[], number]}
 */
function dual({ x1, x2, y, task }, c) {
  const points = x1.map((p, k) => ({ p, q: Number(x2[k]), y: Number(y[k]) }));
  if (task?.type === "one_class") {
    return [points.map((point) => ({ ...point, y: 1, target: 0, upper: 1 })), task.nu * points.length];
  }
  if (task?.type === "regress") {
    const side = (/** @type {number} */ y) =>
      points.map(({ p, q }) => ({ p, q: 0, y, target: q - y * task.epsilon, upper: c }));
    return [[...side(1), ...side(-1)], 0];
  }
  const positive = y.filter((label) => label > 0).length;
  const weight = (/** @type {number} */ label) =>
    task?.balanced ? y.length / (2 * (label > 0 ? positive : y.length - positive)) : 1;
  return [points.map((point) => ({ ...point, target: point.y, upper: c * weight(point.y) })), 0];
}

/**
 * The largest violation between any two variables, as LIBSVM measures it; infinite if α is infeasible.
 * @param {Scene} scene
 * @param {Answer} answer
 * @returns {number}
 */
export function violation(scene, { alpha, c, pairs }) {
  if (pairs?.length) {
    const each = pairs.map(({ classes, rows, answer }) => {
      const [x1 = [], x2 = [], y = []] = [scene.x1, scene.x2, scene.y].map((all) =>
        rows.map((row) => Number(all[row])),
      );
      return violation({ ...scene, x1, x2, y: y.map((label) => (label === classes[1] ? 1 : -1)) }, answer);
    });
    return Math.max(...each);
  }
  const [variables, total] = dual(scene, c ?? scene.c);
  const terms = variables.map(({ p, q, y }, k) => ({ p, q, weight: y * Number(alpha[k]) }));
  const f = expansion(
    scene.kernel,
    terms.filter(({ weight }) => weight !== 0),
  );
  const stride = Math.ceil(variables.length / CHECKED) | 1;
  let [floor, ceiling, balance, mass] = [-Infinity, Infinity, -total, 0];
  for (const [k, { p, q, y, target, upper }] of variables.entries()) {
    // A weighted bound may be rounded otherwise than ours.
    const [value, slack] = [Number(alpha[k]), 1e-14 * upper];
    if (!(value >= 0 && value <= upper + slack)) return Infinity;
    balance += value * y;
    mass += value;
    if (k % stride) continue;
    const [gradient, canGrow] = [target - f(p, q), value < upper - slack];
    if (y > 0 ? canGrow : value > 0) floor = Math.max(floor, gradient);
    if (y > 0 ? value > 0 : canGrow) ceiling = Math.min(ceiling, gradient);
  }
  return Math.abs(balance) <= 1e-9 * mass ? floor - ceiling : Infinity;
}
