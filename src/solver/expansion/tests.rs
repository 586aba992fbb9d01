use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::real::{Double, Real};
use super::{Bounds, Expansion, Kernel, Method, Reach};

/// Ways to spoil a coordinate, given its uniform value in 0..4 and its point's index.
const DIRT: [fn(f64, usize) -> f64; 7] = [
    |x, _| x,
    |x, k| if k == 5 { 9999.0 } else { x },
    |x, _| if (x * 1e3).fract() < 0.1 { -999.0 } else { x },
    |x, _| (x * std::f64::consts::FRAC_PI_4).tan(),
    |x, _| (x * x).exp(),
    |x, k| x + 1e6 * (k % 7) as f64,
    |x, k| if k < 400 { x * 2f64.powi(k as i32) } else { x.round() },
];

/// Coordinates and coefficients.
fn sources(random: &mut ChaCha8Rng, n: usize, dirt: fn(f64, usize) -> f64) -> [Vec<f64>; 3] {
    let [x1, x2] = [(); 2].map(|()| (0..n).map(|k| dirt(random.random_range(0.0..4.0), k)).collect());
    [x1, x2, (0..n).map(|_| random.random_range(-4.0..2.0)).collect()]
}

fn expand(kernel: Kernel, [x1, x2, beta]: &[Vec<f64>; 3], accuracy: f64) -> Expansion {
    let reach = Reach { bounds: Bounds::around(x1, x2), targets: x1.len(), accuracy };
    Expansion::of(kernel, [x1, x2], beta, reach)
}

/// The sum at a place, and the error that the kernel's own rounding may cause in it.
fn reference(kernel: Kernel, [x1, x2, beta]: &[Vec<f64>; 3], at: [f64; 2]) -> (f64, f64) {
    let terms = (0..beta.len()).map(|i| beta[i] * kernel.value([x1[i], x2[i]], at));
    let (sum, size) =
        terms.fold((Double::from(0.0), 0.0), |(sum, size), term| (sum + term.into(), size + term.abs()));
    (sum.rounded(), 1e-14 * size)
}

#[test]
fn every_method_stays_within_its_stated_error() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for case in 0..210 {
        let (kernel, dirt) = match case % 6 {
            0 => {
                (Kernel::Polynomial { gamma: 0.3, degree: 1 + case / 6 % 20, coef0: f64::from(case % 4) }, 0)
            }
            _ => (Kernel::Rbf { gamma: 10f64.powf(random.random_range(-4.0..4.0)) }, case as usize % 7),
        };
        let sources = sources(&mut random, [30, 600, 600, 1500, 1500][case as usize % 5], DIRT[dirt]);
        let accuracy = 10f64.powf(random.random_range(-10.0..0.0));
        let (sum, [x1, x2, _]) = (expand(kernel, &sources, accuracy), &sources);
        assert!(matches!(kernel, Kernel::Polynomial { .. }) || sum.error <= 3.0 * accuracy, "case {case}");
        let check = |got: f64, at: [f64; 2]| {
            let (want, noise) = reference(kernel, &sources, at);
            assert!((got - want).abs() <= sum.error + noise, "case {case}: {got} for {want} at {at:?}");
        };
        sum.values(x1, x2)
            .into_iter()
            .enumerate()
            .step_by(23)
            .for_each(|(k, got)| check(got, [x1[k], x2[k]]));
        for (k, got) in sum.lattice(&x1[..7], &x2[..6]).into_iter().enumerate() {
            check(got, [x1[k % 7], x2[k / 7]]);
        }
    }
}

/// With one sign, and with all sources in one place, the errors of the terms add up and do not cancel.
#[test]
fn sums_in_f32_stay_within_their_error_when_nothing_cancels() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for case in 0..200 {
        let (n, offset) = ([1, 7, 30, 400][case % 4], [0.0, 50.0, -1e7][case % 3]);
        let (kernel, spread) =
            (Kernel::Rbf { gamma: random.random_range(0.3..3.0) }, [0.0, 6.0][case / 4 % 2]);
        let mut column = |n: usize, low: f64, size: f64| {
            Vec::from_iter((0..n).map(|_| low + size * random.random::<f64>()))
        };
        let size = 10f64.powi(case as i32 % 50 - 25);
        let sources = [column(n, offset, spread), column(n, 0.0, spread), column(n, size, size)];
        let [x1, x2] = [offset, 0.0].map(|low| column(300, low - 3.0, spread + 6.0));
        let accuracy = size * n as f64 * [4e-6, 1e-4][case / 8 % 2];
        let reach = Reach { bounds: Bounds::around(&x1, &x2), targets: 300, accuracy };
        let sum = Expansion::of(kernel, [&sources[0], &sources[1]], &sources[2], reach);
        assert!(sum.error <= 3.0 * accuracy, "case {case}");
        for (k, got) in sum.values(&x1, &x2).into_iter().enumerate() {
            let (want, noise) = reference(kernel, &sources, [x1[k], x2[k]]);
            assert!((got - want).abs() <= sum.error + noise, "case {case}: {got} for {want}");
        }
    }
}

/// One source is the worst case for interpolation, since no errors cancel. Regression's targets lie on a line.
#[test]
fn a_table_stays_within_its_stated_error_inside_and_beyond_its_crowd() {
    let (mut random, mut tabulated) = (ChaCha8Rng::seed_from_u64(4), 0);
    for case in 0..140 {
        let kernel = Kernel::Rbf { gamma: 10f64.powf(random.random_range(-4.0..0.5)) };
        let [mut x1, mut x2, mut beta] = sources(&mut random, 4001, DIRT[case % 7]);
        x1.iter_mut().for_each(|x| *x += [0.0, -1e9][case / 7 % 2]);
        x2.iter_mut().for_each(|x| *x *= [1.0, 1.0, 0.0][case % 3]);
        let size = 10f64.powi(random.random_range(-60..60));
        beta.truncate([1, 9, 60, 300][case % 4]);
        beta.iter_mut().for_each(|beta| *beta *= size);
        let accuracy = size * beta.len() as f64 * 10f64.powf(random.random_range(-5.0..-2.0));
        let reach = Reach { bounds: Bounds::around(&x1, &x2), targets: x1.len(), accuracy };
        let sum = Expansion::towards([&x1, &x2], kernel, [&x1, &x2], &beta, reach);
        tabulated += usize::from(matches!(sum.method, Method::Tabulated { .. }));
        assert!(sum.error <= 7.0 * accuracy, "case {case}");
        let (values, all) = (sum.values(&x1, &x2), [x1, x2, beta]);
        for (k, got) in values.into_iter().enumerate().step_by(16) {
            let (want, noise) = reference(kernel, &all, [all[0][k], all[1][k]]);
            assert!((got - want).abs() <= sum.error + noise, "case {case}: {got} for {want}");
        }
    }
    assert!(tabulated > 70, "only {tabulated} tables");
}

#[test]
fn ten_times_the_points_take_about_ten_times_the_work_however_they_lie() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for (index, dirt) in DIRT.into_iter().enumerate() {
        for gamma in [0.01, 1.0, 100.0, 1e4] {
            let [small, large] = [2000, 20_000]
                .map(|n| expand(Kernel::Rbf { gamma }, &sources(&mut random, n, dirt), 1e-4).work);
            assert!(large < 25 * small, "dirt {index}, γ = {gamma}: {small}, then {large}");
        }
    }
}

#[test]
fn nothing_sums_to_zero() {
    let none = [vec![1.0], vec![2.0], vec![0.0]];
    for kernel in [Kernel::Linear, Kernel::Rbf { gamma: 1.0 }] {
        let sum = expand(kernel, &none, 1e-4);
        assert_eq!((sum.values(&[1.0], &[2.0]), sum.error), (vec![0.0], 0.0));
        assert_eq!((sum.lattice(&[1.0], &[2.0]), sum.lattice(&[], &[2.0])), (vec![0.0], vec![]));
    }
}
