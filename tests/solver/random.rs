//! Seeded problems, tame and hostile.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use smolab::{Dataset, FeatureMap, Kernel, Problem, ProblemError, Task};

/// Points of about unit size, in a layout that is degenerate more often than not.
fn layout(random: &mut ChaCha8Rng, n: usize) -> (Vec<[f64; 2]>, Vec<i8>) {
    let y: Vec<i8> =
        (0..n).map(|k| if k == 0 || k > 1 && random.random_bool(0.45) { 1 } else { -1 }).collect();
    let (kind, apart) = (random.random_range(0..7), *[0.0, 0.4, 0.8, 1.5].choose(random).unwrap());
    let thin = 10f64.powf(random.random_range(-4.0..-1.0));
    let mut points: Vec<[f64; 2]> = Vec::new();
    for &label in &y {
        let side = f64::from(label);
        let [a, b]: [f64; 2] = [(); 2].map(|()| random.random_range(-1.0..1.0));
        let blob = [a + side * apart, b + side * apart / 2.0];
        points.push(match kind {
            0 => blob.map(|x| (2.0 * x).round()),
            1 => [blob[0], 0.5 * blob[0] + 1.0],
            2 if random.random_bool(0.4) => points.choose(random).copied().unwrap_or(blob),
            3 => [a, side * (thin + b.max(0.0))],
            4 => [(3.2 * a).cos(), (3.2 * a).sin()].map(|x| x * (1.0 + 0.4 * side + 0.3 * b)),
            _ => blob,
        });
    }
    (points, y)
}

/// Unit scale and moderate settings, on which plain SMO converges.
pub fn tame(seed: u64, most_points: usize) -> Problem {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let n = random.random_range(most_points / 8 + 2..=most_points);
    let (points, y) = layout(random, n);
    let kernels = [
        Kernel::Linear,
        Kernel::Polynomial { gamma: 0.5, degree: 2, coef0: 1.0 },
        Kernel::Rbf { gamma: 2.0 },
    ];
    let (kernel, c) =
        (*kernels.choose(random).unwrap(), *[0.05, 1.0, 10.0, f64::INFINITY].choose(random).unwrap());
    Problem::new(points.iter().map(|p| p[0]).collect(), points.iter().map(|p| p[1]).collect(), y, kernel, c)
        .unwrap()
}

/// Scales from 1e-4 to 1e5, unequal columns, far offsets, flat and spiky kernels, C from 1e-5 to ∞.
pub fn hostile(seed: u64, most_points: usize) -> Problem {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let n = random.random_range(most_points / 20 + 2..=most_points);
    let (points, y) = layout(random, n);
    let mut power = |chance: f64, low: f64, high: f64| {
        if random.random_bool(chance) { 10f64.powf(random.random_range(low..high)) } else { 1.0 }
    };
    let (scale, squeeze, offset) = (power(0.6, -4.0, 5.0), power(0.2, -3.5, 0.0), power(0.2, 0.0, 6.0) - 1.0);
    let (width, c) = (power(0.6, -7.0, 4.0) / (scale * scale), power(0.8, -5.0, 8.0));
    let kernel = match random.random_range(0..3) {
        0 => Kernel::Linear,
        1 => Kernel::Rbf { gamma: width },
        _ => Kernel::Polynomial {
            gamma: if random.random_bool(0.25) { 1.0 } else { (scale * (1.0 + offset)).powi(-2) },
            degree: random.random_range(1..=5),
            coef0: f64::from(random.random_bool(0.7)),
        },
    };
    let c = if random.random_bool(0.25) { f64::INFINITY } else { c };
    let axis = |k: usize, factor: f64| points.iter().map(|p| (p[k] + offset) * scale * factor).collect();
    Problem::new(axis(0, 1.0), axis(1, squeeze), y, kernel, c).unwrap()
}

/// The same points under a task drawn at random, and now and then a feature map. It may be a ν out of range.
pub fn with_any_task(seed: u64, problem: &Problem) -> (Dataset, Task, Result<Problem, ProblemError>) {
    let random = &mut ChaCha8Rng::seed_from_u64(!seed);
    let (mut y, mut c) = (problem.y().to_vec(), problem.c());
    let kind = random.random_range(0..8);
    if kind == 0 || kind < 4 && random.random_bool(0.2) {
        let classes = random.random_range(2..=5);
        y.iter_mut().for_each(|y| *y *= random.random_range(1..=classes));
    }
    let classify = |weights, balanced, nu| Task::Classify { weights, balanced, nu };
    let task = match kind {
        0 => Task::default(),
        1 => classify(vec![(1, 10f64.powf(random.random_range(-3.0..3.0))), (-1, 0.7)], false, None),
        2 => classify(vec![], true, None),
        3 => classify(vec![], false, Some(f64::from(random.random_range(1..=16)) / 20.0)),
        4 | 5 => {
            c = if c.is_finite() { c } else { 30.0 };
            let range = problem.x2().iter().fold(0.0, |range: f64, x| range.max((x - problem.x2()[0]).abs()));
            Task::Regress { epsilon: range * [0.0, 0.01, 0.1, 0.3, 2.0].choose(random).unwrap() }
        }
        _ => Task::OneClass { nu: *[1e-4, 0.02, 0.1, 0.37, 0.5, 0.999, 1.0].choose(random).unwrap() },
    };
    let map = *FeatureMap::ALL.choose(random).unwrap();
    let kernel = if random.random_bool(0.15) { Kernel::Map { map } } else { problem.kernel() };
    let data = Dataset::new(problem.x1().to_vec(), problem.x2().to_vec(), y).unwrap();
    (data.clone(), task.clone(), Problem::with_task(data, task, kernel, c))
}

/// Tame problems of every task with one dual.
pub fn tame_family(seeds: std::ops::Range<u64>, most_points: usize) -> impl Iterator<Item = (u64, Problem)> {
    let problems =
        seeds.filter_map(move |seed| Some((seed, with_any_task(seed, &tame(seed, most_points)).2.ok()?)));
    problems.filter(|(_, problem)| problem.classes() == [-1, 1])
}
