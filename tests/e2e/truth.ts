// What a saved scene's α and b imply, worked out afresh for every task and kernel.

const FEATURES = {
  paraboloid: ([a, b]) => [a, b, a * a + b * b],
  saddle: ([a, b]) => [a, b, a * b],
  cone: ([a, b]) => [a * a, Math.SQRT2 * a * b, b * b],
};
const dot = (x, z) => x.reduce((sum, value, k) => sum + value * z[k], 0);

function kernelOf({ type, gamma = 1, coef0 = 0, degree = 1, map }) {
  if (type === "rbf") return (x, z) => Math.exp(-gamma * ((x[0] - z[0]) ** 2 + (x[1] - z[1]) ** 2));
  if (type === "map") return (x, z) => dot(FEATURES[map](x), FEATURES[map](z));
  return (x, z) => (gamma * dot(x, z) + coef0) ** degree;
}

/** The variables of the dual being stepped: each one's place, sign, the f that it aims at, and its bound. */
function variables({ x1, x2, y, task = { type: "classify" }, run, ...scene }) {
  const c = scene.c === "inf" ? Number.POSITIVE_INFINITY : scene.c;
  if (task.type === "one_class") return x1.map((a, k) => ({ x: [a, x2[k]], sign: 1, target: 0, upper: 1 }));
  if (task.type === "regress") {
    return [1, -1].flatMap((sign) =>
      x1.map((a, k) => ({ x: [a, 0], sign, target: x2[k] - sign * task.epsilon, upper: c })),
    );
  }
  const classes = [...new Set(y)].sort((a, b) => a - b);
  const pair = classes.flatMap((low, k) => classes.slice(k + 1).map((high) => [low, high]))[run.pair ?? 0];
  const weight = (label) =>
    task.balanced
      ? y.length / classes.length / y.filter((other) => other === label).length
      : (new Map(task.weights).get(label) ?? 1);
  return y.flatMap((label, k) => {
    const sign = label === pair[1] ? 1 : -1;
    return pair.includes(label) ? [{ x: [x1[k], x2[k]], sign, target: sign, upper: c * weight(label) }] : [];
  });
}

/** The worst KKT violation of a scene's run, and the numbers that the status line should show for it. */
export function truthOf(scene) {
  const [all, kernel, { alpha, b }] = [variables(scene), kernelOf(scene.kernel), scene.run];
  const f = (x) => alpha.reduce((sum, [k, value]) => sum + value * all[k].sign * kernel(all[k].x, x), b);
  const alphas = new Map(alpha);
  const violations = all.map(({ x, sign, target, upper }, k) => {
    const excess = sign * (f(x) - target);
    return Math.max(alphas.get(k) >= upper * (1 - 1e-12) ? 0 : -excess, alphas.has(k) ? excess : 0);
  });
  const squaredNorm = alpha.reduce((sum, [k, value]) => sum + value * all[k].sign * (f(all[k].x) - b), 0);
  const isPlain = (scene.task?.type ?? "classify") === "classify" && all.length === scene.y.length;
  const wrong = (slack) => all.filter(({ x, sign }) => sign * f(x) < slack).length;
  return {
    violation: Math.max(...violations),
    b,
    w: [f([1, 0]) - b, f([0, 1]) - b],
    margin: 2 / Math.sqrt(squaredNorm),
    // A point on the boundary itself can count either way.
    wrong: isPlain ? [wrong(-1e-7), wrong(1e-7)] : undefined,
  };
}
