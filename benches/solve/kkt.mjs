// A check of KKT that shares no code with the solver.

/** @typedef {import("./workloads.mjs").Scene} Scene */

/**
 * f without b, summed term by term; under the linear kernel, through w.
 * @param {Scene} scene
 * @param {number[]} alpha
 * @returns {(a: number, b: number) => number}
 */
function expansion({ x1, x2, y, kernel }, alpha) {
  const terms = alpha.map((value, k) => ({ weight: value * Number(y[k]), p: Number(x1[k]), q: Number(x2[k]) }));
  const support = terms.filter(({ weight }) => weight !== 0);
  if (kernel.type === "linear") {
    const w1 = support.reduce((sum, { weight, p }) => sum + weight * p, 0);
    const w2 = support.reduce((sum, { weight, q }) => sum + weight * q, 0);
    return (a, b) => w1 * a + w2 * b;
  }
  const { gamma } = kernel;
  const { degree, coef0 } = kernel.type === "polynomial" ? kernel : { degree: 0, coef0: 0 };
  return (a, b) => {
    let sum = 0;
    for (const { weight, p, q } of support) {
      let term = degree ? weight : weight * Math.exp(-gamma * ((p - a) ** 2 + (q - b) ** 2));
      for (let power = 0; power < degree; power++) term *= gamma * (p * a + q * b) + coef0;
      sum += term;
    }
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
