//! Seeded problems, tame and hostile.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use smolab::{Kernel, Problem};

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
