// A check of KKT that shares no code with the solver.

/**
 * @typedef {import("./workloads.mjs").Scene} Scene
 * @typedef {{ weight: number, p: number, q: number }[]} Support
 * @typedef {(a: number, b: number) => number} Expansion f without b
 */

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
 * @param {Scene} scene
 * @param {number[]} alpha
 * @returns {Expansion}
 */
function expansion({ x1, x2, y, kernel }, alpha) {
  const points = alpha.map((value, k) => ({
    weight: value * Number(y[k]),
    p: Number(x1[k]),
    q: Number(x2[k]),
  }));
  const support = points.filter(({ weight }) => weight !== 0);
  if (kernel.type !== "rbf") return polynomial(support, { gamma: 1, degree: 1, coef0: 0, ...kernel });
  return (a, b) => {
    let sum = 0;
    for (const { weight, p, q } of support) sum += weight * Math.exp(-kernel.gamma * ((p - a) ** 2 + (q - b) ** 2));
    return sum;
  };
}

/**
 * The largest violation between any two points, as LIBSVM measures it; infinite if α is infeasible.
 * @param {Scene} scene
 * @param {number[]} alpha
 * @returns {number}
 */
export function violation(scene, alpha) {
  const f = expansion(scene, alpha);
  let [floor, ceiling, balance, mass] = [-Infinity, Infinity, 0, 0];
  for (const [k, y] of scene.y.entries()) {
    const [value, pull] = [Number(alpha[k]), y - f(Number(scene.x1[k]), Number(scene.x2[k]))];
    if (!(value >= 0 && value <= scene.c)) return Infinity;
    if (y > 0 ? value < scene.c : value > 0) floor = Math.max(floor, pull);
    if (y > 0 ? value > 0 : value < scene.c) ceiling = Math.min(ceiling, pull);
    balance += value * y;
    mass += value;
  }
  return Math.abs(balance) <= 1e-9 * mass ? floor - ceiling : Infinity;
}
