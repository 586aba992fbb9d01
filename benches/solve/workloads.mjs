// Seeded problems for the solver benchmark.

/**
 * @typedef {{ type: "linear" } | { type: "rbf", gamma: number }
 *   | { type: "polynomial", gamma: number, degree: number, coef0: number }} Kernel
 * @typedef {{ x1: number[], x2: number[], y: number[], kernel: Kernel, c: number }} Scene
 * @typedef {{ shape: keyof typeof shapes, kernel: Kernel, c: number, size: number }} Workload
 * @typedef {{ uniform: () => number, normal: () => number }} Random
 * @typedef {(random: Random, side: number) => [x1: number, x2: number, y: number]} Shape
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

/** @type {(shape: Shape, change: (point: ReturnType<Shape>, random: Random) => ReturnType<Shape>) => Shape} */
const altered = (shape, change) => (random, side) => change(shape(random, side), random);

/** @type {(share: number) => Shape} */
const rare = (share) => (random) => overlapping(random, random.uniform() < share ? 1 : -1);

const overlapping = blobs(0.8, 1);
const moons = along(0.2, (t, side) => [side * (Math.cos(Math.PI * t) - 0.5), side * (Math.sin(Math.PI * t) - 0.25)]);

/** @satisfies {Record<string, Shape>} */
const shapes = {
  separable: blobs(2, 0.4),
  overlapping,
  imbalanced: rare(0.1),
  moons,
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

/** @type {(names: Workload["shape"][], kernels: Kernel[], cs: number[], sizes: number[]) => Workload[]} */
const every = (names, kernels, cs, sizes) =>
  sizes.flatMap((size) =>
    names.flatMap((shape) => kernels.flatMap((kernel) => cs.map((c) => ({ shape, kernel, c, size })))),
  );

/** @type {(sizes: number[]) => Record<string, Workload[]>} */
export const suites = (sizes) => ({
  standard: every(
    ["separable", "overlapping", "imbalanced", "moons", "rings", "checkerboard"],
    [linear, polynomial(3), rbf(1)],
    [1, 100],
    sizes,
  ),
  awkward: every(
    ["spirals", "mislabelled", "noise", "lattice", "unscaled", "rare", "outliers"],
    [linear, polynomial(2), polynomial(5), rbf(0.01), rbf(10), rbf(1000)],
    [0.01, 10, 1e4],
    sizes,
    // Kernel values reach 1e30 there, and no α in f64 meets KKT.
  ).filter((workload) => !nameOf(workload).startsWith("unscaled polynomial degree=5")),
});

export const growth = every(["overlapping"], [linear], [1], [10_000, 100_000]);

/**
 * @param {Workload} workload
 * @returns {string}
 */
export function nameOf({ shape, kernel, c, size }) {
  const detail = "degree" in kernel ? ` degree=${kernel.degree}` : "gamma" in kernel ? ` gamma=${kernel.gamma}` : "";
  return `${shape} ${kernel.type}${detail} C=${c} n=${size}`;
}

/**
 * @param {Workload} workload
 * @param {number} seed
 * @returns {Scene}
 */
export function generate({ shape, kernel, c, size }, seed) {
  const random = generator(seed);
  const points = Array.from({ length: size }, (_, k) => shapes[shape](random, k % 2 ? 1 : -1));
  // Even the rarest class has a member.
  const y = points.map((point, k) => (k === 1 && shape === "rare" ? 1 : point[2]));
  return {
    x1: points.map((point) => point[0]),
    x2: points.map((point) => point[1]),
    y,
    kernel,
    c,
  };
}
