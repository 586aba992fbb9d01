// Seeded scenes of any size for every task, as scene files.

/** @typedef {(k: number, normal: () => number, uniform: () => number) => [x1: number, x2: number, y: number]} Source */

/** Labels in the order in which the page gives them. */
const LABELS = [1, -1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @type {(count: number, radius: number) => Source} Overlapping blobs around a circle. */
const blobs = (count, radius) => (k, normal) => {
  const angle = (2 * Math.PI * (k % count)) / count + 0.5;
  return [1.5 * radius * Math.cos(angle) + normal(), radius * Math.sin(angle) + normal(), LABELS[k % count] ?? 1];
};

/** @type {Source} */
const moons = (k, normal, uniform) => {
  const [angle, side] = [Math.PI * uniform(), 1 - 2 * (k % 2)];
  return [side * (Math.cos(angle) - 0.5) + 0.25 * normal(), side * (Math.sin(angle) - 0.25) + 0.25 * normal(), side];
};

/** @type {Source} */
const wave = (_, normal, uniform) => {
  const x = 8 * uniform();
  return [x, 1.5 * Math.sin(x) + 0.35 * normal(), 1];
};

const rbf = (/** @type {number} */ gamma) => ({ type: "rbf", gamma });

/** @type {Record<string, [Source, object]>} */
export const TASKS = {
  linear: [blobs(2, 1), { kernel: { type: "linear" } }],
  RBF: [moons, { kernel: rbf(2) }],
  "3 classes": [blobs(3, 1.7), { kernel: rbf(0.5) }],
  "10 classes": [blobs(10, 6), { kernel: rbf(0.1) }],
  regression: [wave, { kernel: rbf(0.5), task: { type: "regress", epsilon: 0.35 } }],
  "one class": [moons, { kernel: rbf(2), task: { type: "one_class", nu: 0.1 } }],
};

/**
 * @param {string} task a key of `TASKS`
 * @param {number} size
 * @param {object} [kernel] in place of the task's own
 * @returns {string}
 */
export function scene(task, size, kernel) {
  // Park and Miller's generator, and Box and Muller's transform.
  let state = 20_260_101;
  const uniform = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const [source, settings] = TASKS[task] ?? [moons, {}];
  const rows = Array.from({ length: size }, (_, k) => source(k, normal, uniform));
  const [x1, x2, y] = [0, 1, 2].map((column) => rows.map((row) => Number(row[column]?.toFixed(4))));
  return JSON.stringify({ version: 2, x1, x2, y, c: 1, ...settings, ...(kernel && { kernel }) });
}
