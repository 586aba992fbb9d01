// Seeded problems for the solver benchmark.

/**
 * @typedef {{ type: "linear" } | { type: "rbf", gamma: number }
 *   | { type: "polynomial", gamma: number, degree: number, coef0: number }} Kernel
 * @typedef {{ type: "classify", nu?: number, balanced?: boolean } | { type: "regress", epsilon: number }
 *   | { type: "one_class", nu: number }} Task
 * @typedef {{ x1: number[], x2: number[], y: number[], kernel: Kernel, c: number, task?: Task }} Scene
 * @typedef {{ shape: keyof typeof shapes, kernel: Kernel, c: number, size: number, task?: Task }} Workload
 * @typedef {{ uniform: () => number, normal: () => number }} Random
 * @typedef {(random: Random, side: number, index: number) => [x1: number, x2: number, y: number]} Shape
 */

/**
 * @param {number} seed
 * @returns {Random}
 */
function generator(seed) {
  let counter = Math.imul(seed, 0x632be5ab);
  const uniform = () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
  return {
    uniform,
    normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()),
  };
}

/** @type {(apart: number, spread: number) => Shape} */
const blobs = (apart, spread) => (random, side) => [
  side * apart + spread * random.normal(),
  (side * apart) / 2 + spread * random.normal(),
  side,
];

/** @type {(noise: number, curve: (t: number, side: number) => [number, number]) => Shape} */
const along = (noise, curve) => (random, side) => {
  const [a, b] = curve(random.uniform(), side);
  return [a + noise * random.normal(), b + noise * random.normal(), side];
};

/** @type {(radius: number, turns: number) => [number, number]} */
const polar = (radius, turns) => [radius * Math.cos(2 * Math.PI * turns), radius * Math.sin(2 * Math.PI * turns)];

/** @type {(shape: Shape, change: (point: ReturnType<Shape>, random: Random, index: number) => ReturnType<Shape>) => Shape} */
const altered = (shape, change) => (random, side, index) => change(shape(random, side, index), random, index);

/** @type {(share: number) => Shape} */
const rare = (share) => (random, _, index) => overlapping(random, random.uniform() < share ? 1 : -1, index);

/** @type {(count: number) => Shape} */
const classes = (count) => (random, _, index) => {
  const [a, b] = polar(0.5 * count, (index % count) / count);
  return [a + random.normal(), b + random.normal(), index % count];
};

/** @type {(curve: (x: number) => number, noise: (random: Random) => number) => Shape} */
const graph = (curve, noise) => (random) => {
  const x = 6 * random.uniform() - 3;
  return [x, curve(x) + noise(random), 1];
};

const overlapping = blobs(0.8, 1);
/** @type {(noise: number) => Shape} */
const crescents = (noise) =>
  along(noise, (t, side) => [side * (Math.cos(Math.PI * t) - 0.5), side * (Math.sin(Math.PI * t) - 0.25)]);
const moons = crescents(0.2);

/** @satisfies {Record<string, Shape>} */
const shapes = {
  separable: blobs(2, 0.4),
  overlapping,
  imbalanced: rare(0.1),
  moons,
  "noisy moons": crescents(0.3),
  rings: along(0.2, (t, side) => polar(1.4 + 0.4 * side, t)),
  checkerboard: (random) => {
    const [a, b] = [4 * random.uniform() - 2, 4 * random.uniform() - 2];
    return [a, b, (Math.floor(a) + Math.floor(b)) % 2 ? 1 : -1];
  },
  spirals: along(0.08, (t, side) => polar(side * (0.2 + 2 * t), 2 * t)),
  mislabelled: altered(moons, ([a, b, y], random) => [a, b, random.uniform() < 0.1 ? -y : y]),
  noise: blobs(0, 1),
  lattice: altered(overlapping, ([a, b, y]) => [Math.round(2 * a) / 2, Math.round(2 * b) / 2, y]),
  unscaled: altered(overlapping, ([a, b, y]) => [40 + 10 * a, 700 + 300 * b, y]),
  rare: rare(0.01),
  outliers: altered(overlapping, ([a, b, y], random) => (random.uniform() < 0.01 ? [20 * b, -20 * a, y] : [a, b, y])),
  stray: altered(overlapping, ([a, b, y], _, index) => (index === 7 ? [9999, 9999, y] : [a, b, y])),
  coded: altered(moons, ([a, b, y], random) => [
    random.uniform() < 0.05 ? -999 : a,
    random.uniform() < 0.05 ? -999 : b,
    y,
  ]),
  lognormal: altered(overlapping, ([a, b, y]) => [Math.exp(a), Math.exp(b), y]),
  cauchy: altered(overlapping, ([a, b, y], random) => {
    const spread = Math.abs(random.normal());
    return [a / spread, b / spread, y];
  }),
  clusters: altered(moons, ([a, b, y], _, index) => [a + 1e4 * (index % 3), b + 300 * (index % 5 < 2 ? 1 : 0), y]),
  three: classes(3),
  ten: classes(10),
  wave: graph(
    (x) => Math.sin(2 * x),
    (random) => 0.2 * random.normal(),
  ),
  trend: graph(
    (x) => 1 + x / 2,
    (random) => (0.1 * random.normal()) / Math.sqrt(random.uniform()),
  ),
};

/** @type {Kernel} */
const linear = { type: "linear" };
/** @type {(gamma: number) => Kernel} */
const rbf = (gamma) => ({ type: "rbf", gamma });
/** @type {(degree: number) => Kernel} */
const polynomial = (degree) => ({
  type: "polynomial",
  gamma: 0.5,
  degree,
  coef0: 1,
});

/** @type {(names: Workload["shape"][], kernels: Kernel[], cs: number[], task?: Task) => Omit<Workload, "size">[]} */
const every = (names, kernels, cs, task) =>
  names.flatMap((shape) => kernels.flatMap((kernel) => cs.map((c) => ({ shape, kernel, c, task }))));

/** @type {Workload["shape"][]} */
const DIRTY = ["stray", "coded", "lognormal", "cauchy", "clusters"];

/** Each is run at every size. */
export const suites = {
  ordinary: every(
    ["separable", "overlapping", "imbalanced", "moons", "rings", "checkerboard"],
    [linear, polynomial(3), rbf(1)],
    [1, 100],
  ),
  dirty: every(DIRTY, [linear, rbf(1)], [1, 10]),
  awkward: [
    ...every(
      ["spirals", "mislabelled", "noise", "lattice", "unscaled", "rare", "outliers"],
      [linear, polynomial(2), polynomial(5), rbf(0.01), rbf(10), rbf(1000)],
      [0.01, 10, 1e4],
      // Kernel values reach 1e30 there, and no α in f64 meets KKT.
    ).filter(({ shape, kernel }) => !(shape === "unscaled" && "degree" in kernel && kernel.degree === 5)),
    ...every(["separable", "moons"], [polynomial(10), polynomial(20)], [1]),
  ],
  tasks: [
    ...every(["wave", "trend"], [linear, polynomial(3), rbf(1)], [1, 100], { type: "regress", epsilon: 0.1 }),
    ...[0.05, 0.5].flatMap((nu) => every(["moons", "lognormal"], [rbf(0.3), rbf(3)], [1], { type: "one_class", nu })),
    ...every(["overlapping", "moons"], [linear, rbf(1)], [1], { type: "classify", nu: 0.6 }),
    ...every(["moons"], [rbf(1)], [1], { type: "classify", nu: 0.15 }),
    ...every(["imbalanced"], [linear, rbf(1)], [1], { type: "classify", balanced: true }),
    ...every(["three", "ten"], [linear, rbf(1)], [1, 100]),
  ],
};

/** Each is run at one size and at ten times that. */
export const growth = [
  ...every(["overlapping", ...DIRTY], [linear, rbf(1)], [1]),
  ...every(["moons"], [polynomial(3), polynomial(10)], [1]),
  ...every(["wave"], [rbf(1)], [1], { type: "regress", epsilon: 0.1 }),
  ...every(["moons"], [rbf(1)], [1], { type: "one_class", nu: 0.5 }),
  ...every(["overlapping"], [rbf(1)], [1], { type: "classify", nu: 0.6 }),
  ...every(["three"], [rbf(1)], [1]),
];

/**
 * @param {Workload} workload
 * @returns {string}
 */
export function nameOf({ shape, kernel, c, size, task }) {
  const detail = "degree" in kernel ? ` degree=${kernel.degree}` : "gamma" in kernel ? ` gamma=${kernel.gamma}` : "";
  const settings = Object.entries(task ?? {}).map(([key, value]) => (key === "type" ? value : `${key}=${value}`));
  const bound = task && "nu" in task ? [] : [`C=${c}`];
  return [shape, ...settings, kernel.type + detail, ...bound, `n=${size}`].join(" ");
}

/**
 * @param {Workload} workload
 * @param {number} seed
 * @returns {Scene}
 */
export function generate({ shape, kernel, c, size, task }, seed) {
  const random = generator(seed);
  const points = Array.from({ length: size }, (_, k) => shapes[shape](random, k % 2 ? 1 : -1, k));
  // Even the rarest class has a member.
  const y = points.map((point, k) => (k === 1 && shape === "rare" ? 1 : point[2]));
  return {
    x1: points.map((point) => point[0]),
    x2: points.map((point) => point[1]),
    y,
    kernel,
    c,
    task,
  };
}
