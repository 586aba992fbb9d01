//! Checks that share no arithmetic with the solver: exact numbers, or libm's exponential for RBF.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use smolab::{Answer, Dataset, FeatureMap, Kernel, Problem, TOLERANCE, Task};

use crate::dyadic::Dyadic;

fn exact(value: f64) -> Dyadic {
    value.into()
}

/// One multiplier of a problem with one dual, worked out from the textbook and not by the solver.
pub struct Variable {
    pub point: [f64; 2],
    pub y: f64,
    pub target: f64,
    pub upper: f64,
}

fn class_weight(problem: &Problem, label: i8) -> f64 {
    let Task::Classify { weights, balanced, .. } = problem.task() else { unreachable!() };
    let count = problem.y().iter().filter(|&&y| y == label).count();
    let weight = weights.iter().find(|(class, _)| *class == label).map_or(1.0, |(_, weight)| *weight);
    if *balanced { problem.len() as f64 / (problem.classes().len() * count) as f64 } else { weight }
}

/// The multipliers, and what Σαy must equal.
pub fn variables(problem: &Problem) -> (Vec<Variable>, f64) {
    let (points, c) = ((0..problem.len()).map(|k| problem.point(k)), problem.c());
    match *problem.task() {
        Task::Classify { .. } => {
            let [low, high] = [-1, 1].map(|label| c * class_weight(problem, label));
            let variable = |(point, &y): (_, &i8)| Variable {
                point,
                y: y.into(),
                target: y.into(),
                upper: if y > 0 { high } else { low },
            };
            (points.zip(problem.y()).map(variable).collect(), 0.0)
        }
        Task::Regress { epsilon } => {
            let edge = |y: f64| {
                points.clone().map(move |[x, z]| Variable {
                    point: [x, 0.0],
                    y,
                    target: z - y * epsilon,
                    upper: c,
                })
            };
            (edge(1.0).chain(edge(-1.0)).collect(), 0.0)
        }
        Task::OneClass { nu } => {
            let variable = |point| Variable { point, y: 1.0, target: 0.0, upper: 1.0 };
            (points.map(variable).collect(), nu * problem.len() as f64)
        }
    }
}

/// Two classes out of many as a problem of their own, with the given C and the weights of the whole.
pub fn pair_problem(problem: &Problem, classes: [i8; 2], c: f64) -> Problem {
    let rows: Vec<usize> = (0..problem.len()).filter(|&k| classes.contains(&problem.y()[k])).collect();
    let [x1, x2] = [problem.x1(), problem.x2()].map(|axis| rows.iter().map(|&k| axis[k]).collect());
    let y = rows.iter().map(|&k| if problem.y()[k] == classes[1] { 1 } else { -1 }).collect();
    let weights = vec![(-1, class_weight(problem, classes[0])), (1, class_weight(problem, classes[1]))];
    let task = Task::Classify { weights, balanced: false, nu: None };
    Problem::with_task(Dataset::new(x1, x2, y).unwrap(), task, problem.kernel(), c).unwrap()
}

fn kernel(kernel: Kernel, [p, q]: [f64; 2], [r, s]: [f64; 2]) -> Dyadic {
    let dot = |[p, q]: [f64; 2], [r, s]: [f64; 2]| exact(p) * exact(r) + exact(q) * exact(s);
    let (x, z) = ([p, q], [r, s]);
    match kernel {
        Kernel::Linear => dot(x, z),
        Kernel::Polynomial { gamma, degree, coef0 } => (exact(gamma) * dot(x, z) + exact(coef0)).pow(degree),
        Kernel::Map { map: FeatureMap::Paraboloid } => dot(x, z) + dot(x, x) * dot(z, z),
        Kernel::Map { map: FeatureMap::Saddle } => dot(x, z) + exact(p) * exact(q) * exact(r) * exact(s),
        Kernel::Map { map: FeatureMap::Cone } => dot(x, z).pow(2),
        Kernel::Rbf { gamma } => match -gamma * ((p - r).powi(2) + (q - s).powi(2)) {
            power @ -1.0.. => exact(power.exp_m1()) + exact(1.0),
            ..-200.0 => exact(0.0),
            power => exact(power.exp()),
        },
    }
}

/// ΣαᵢyᵢK(xᵢ, xₖ) + b for every multiplier k.
pub fn decision_values(problem: &Problem, alpha: &[f64], b: f64) -> Vec<f64> {
    let all = variables(problem).0;
    let at = |own: &Variable| {
        let support = all.iter().zip(alpha).filter(|&(_, &alpha)| alpha > 0.0);
        let terms = support
            .map(|(other, alpha)| exact(alpha * other.y) * kernel(problem.kernel(), other.point, own.point));
        terms.fold(exact(b), |sum, term| sum + term).to_f64()
    };
    all[..problem.len()].iter().map(at).collect::<Vec<_>>().repeat(all.len() / problem.len().max(1))
}

pub fn assert_feasible(problem: &Problem, alpha: &[f64]) {
    let (all, total) = variables(problem);
    assert_eq!(alpha.len(), all.len());
    assert!(
        all.iter().zip(alpha).all(|(v, alpha)| (0.0..=v.upper).contains(alpha)),
        "α leaves the box: {alpha:?}"
    );
    let balance: f64 = all.iter().zip(alpha).map(|(v, alpha)| alpha * v.y).sum();
    assert!((balance - total).abs() <= 1e-9 * alpha.iter().sum::<f64>(), "Σαy = {balance}, not {total}");
}

pub fn assert_optimal(problem: &Problem, answer: &Answer) {
    assert_feasible(problem, &answer.alpha);
    let (f, (all, total)) = (decision_values(problem, &answer.alpha, answer.standing.b), variables(problem));
    // The tolerance is never looser than LIBSVM's, times ν for one class, unless f is too large to hold it.
    let own = |v: &Variable| total * problem.kernel().value(v.point, v.point) + 2.0 * v.target.abs();
    let usual = if let Task::OneClass { nu } = problem.task() { TOLERANCE * nu } else { TOLERANCE };
    assert!(answer.tolerance <= usual.max(1e-12 * all.iter().map(own).fold(0.0, f64::max)), "{problem:?}");
    for (k, (variable, &alpha)) in all.iter().zip(&answer.alpha).enumerate() {
        let beyond = variable.y * (f[k] - variable.target);
        assert!(
            alpha == variable.upper || beyond >= -answer.tolerance,
            "α {k} is {beyond} inside\n{problem:?}"
        );
        assert!(alpha == 0.0 || beyond <= answer.tolerance, "α {k} is {beyond} outside\n{problem:?}");
    }
}

/// The witness's two weighted means must coincide: every monomial of the kernel balances.
pub fn assert_witness(problem: &Problem) {
    let witness = problem.witness().expect("a witness");
    assert!(witness.iter().all(|&(_, weight)| weight > 0.0));
    let positive: f64 = witness.iter().filter(|&&(k, _)| problem.y()[k] > 0).map(|(_, weight)| weight).sum();
    assert_close(positive, 1.0, 1e-9);
    let balances = |term: &dyn Fn([f64; 2]) -> f64| {
        let terms =
            witness.iter().map(|&(k, weight)| weight * f64::from(problem.y()[k]) * term(problem.point(k)));
        let (sum, size) = terms.fold((0.0, 0.0), |(sum, size), t: f64| (sum + t, size + t.abs()));
        let largest = (0..problem.len()).map(|k| term(problem.point(k)).abs()).fold(0.0, f64::max);
        assert!(sum.abs() <= 1e-13 * size + 1e-22 * largest, "the means differ by {sum}\n{problem:?}");
    };
    match features(problem) {
        Some(all) => all.iter().for_each(|feature| balances(&|point| value(feature, point).to_f64())),
        None => assert_eq!(problem.point(witness[0].0), problem.point(witness[1].0)),
    }
}

/// The functions that span f, unless the kernel is RBF. Each is a sum of monomials, given by their powers.
fn features(problem: &Problem) -> Option<Vec<Vec<[u32; 2]>>> {
    let (degrees, third) = match problem.kernel() {
        Kernel::Linear => (1..=1, None),
        Kernel::Polynomial { degree, coef0, .. } => ((if coef0 > 0.0 { 1 } else { degree })..=degree, None),
        Kernel::Map { map: FeatureMap::Paraboloid } => (1..=1, Some(vec![[2, 0], [0, 2]])),
        Kernel::Map { map: FeatureMap::Saddle } => (1..=1, Some(vec![[1, 1]])),
        Kernel::Map { map: FeatureMap::Cone } => (2..=2, None),
        Kernel::Rbf { .. } => return None,
    };
    let monomials = degrees.chain([0]).flat_map(|total| (0..=total).map(move |a| vec![[a, total - a]]));
    Some(monomials.chain(third).collect())
}

fn value(feature: &[[u32; 2]], [p, q]: [f64; 2]) -> Dyadic {
    feature.iter().fold(exact(0.0), |sum, &[a, b]| sum + exact(p).pow(a) * exact(q).pow(b))
}

/// Whether the hulls of the given points' classes meet in feature space, by the simplex method on integers.
pub fn hulls_meet_exactly(problem: &Problem, points: &[usize]) -> bool {
    let y = |k: usize| f64::from(problem.y()[k]);
    let Some(features) = features(problem) else {
        return points
            .iter()
            .any(|&i| points.iter().any(|&j| y(i) != y(j) && problem.point(i) == problem.point(j)));
    };
    // Maximise Σλ subject to Σλ·y·feature = 0 and λ ≥ 0. It is unbounded exactly when the hulls meet.
    let row = |feature: &Vec<[u32; 2]>| {
        let entry = |&k: &usize| exact(y(k)) * value(feature, problem.point(k));
        Dyadic::integers(&points.iter().map(entry).collect::<Vec<_>>())
    };
    let mut rows: Vec<Vec<BigInt>> =
        features.iter().map(row).chain([vec![(-1).into(); points.len()]]).collect();
    let (mut divisor, mut basis, objective) = (BigInt::from(1), vec![None; features.len()], features.len());
    let mut pivot = |rows: &mut Vec<Vec<BigInt>>, r: usize, column: usize| {
        let sign = rows[r][column].signum();
        let own: Vec<BigInt> = rows[r].iter().map(|entry| entry * &sign).collect();
        for row in rows.iter_mut() {
            let factor = row[column].clone();
            row.iter_mut()
                .zip(&own)
                .for_each(|(entry, other)| *entry = (&*entry * &own[column] - &factor * other) / &divisor);
        }
        divisor = own[column].clone();
        rows[r] = own;
    };
    for r in 0..objective {
        basis[r] = rows[r].iter().position(|entry| !entry.is_zero());
        basis[r].inspect(|&column| pivot(&mut rows, r, column));
    }
    // Always taking the lowest index, as Bland does, cannot go round in a circle.
    while let Some(column) = rows[objective].iter().position(Signed::is_negative) {
        let Some(r) = (0..objective).filter(|&r| rows[r][column].is_positive()).min_by_key(|&r| basis[r])
        else {
            return true;
        };
        pivot(&mut rows, r, column);
        basis[r] = Some(column);
    }
    false
}

#[track_caller]
pub fn assert_close(got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance * want.abs().max(1.0), "{got} is not {want}");
}
