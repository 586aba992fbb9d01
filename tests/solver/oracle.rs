//! Checks that share no arithmetic with the solver: exact fractions, or libm's exponential for RBF.

use num_rational::BigRational;
use num_traits::{ToPrimitive, pow};
use smolab::{Answer, Kernel, Problem, TOLERANCE};

fn exact(value: f64) -> BigRational {
    BigRational::from_float(value).unwrap()
}

/// Σ weight·y·K(xᵢ, xₖ) + b at every point k.
pub fn decision_values(problem: &Problem, alpha: &[f64], b: f64) -> Vec<f64> {
    let kernel = |i: usize, k: usize| {
        let ([p, q], [r, s]) = (problem.point(i), problem.point(k));
        let dot = || exact(p) * exact(r) + exact(q) * exact(s);
        match problem.kernel() {
            Kernel::Linear => dot(),
            Kernel::Polynomial { gamma, degree, coef0 } => {
                pow(exact(gamma) * dot() + exact(coef0), degree as usize)
            }
            Kernel::Rbf { gamma } => {
                exact((-gamma * ((p - r).powi(2) + (q - s).powi(2))).exp_m1()) + exact(1.0)
            }
        }
    };
    let support = || (0..problem.len()).filter(|&i| alpha[i] > 0.0);
    let value = |k| {
        support().map(|i| exact(alpha[i] * f64::from(problem.y()[i])) * kernel(i, k)).sum::<BigRational>()
    };
    (0..problem.len()).map(|k| (value(k) + exact(b)).to_f64().unwrap()).collect()
}

pub fn assert_feasible(problem: &Problem, alpha: &[f64]) {
    assert!(alpha.iter().all(|alpha| (0.0..=problem.c()).contains(alpha)), "α leaves the box: {alpha:?}");
    let balance: f64 = alpha.iter().zip(problem.y()).map(|(alpha, &y)| alpha * f64::from(y)).sum();
    assert!(balance.abs() <= 1e-9 * alpha.iter().sum::<f64>(), "Σαy = {balance}");
}

pub fn assert_optimal(problem: &Problem, answer: &Answer) {
    assert_feasible(problem, &answer.alpha);
    for (k, f) in decision_values(problem, &answer.alpha, answer.standing.b).into_iter().enumerate() {
        let (alpha, margin) = (answer.alpha[k], f * f64::from(problem.y()[k]));
        assert!(alpha == problem.c() || margin >= 1.0 - TOLERANCE, "point {k}: y·f = {margin}\n{problem:?}");
        assert!(alpha == 0.0 || margin <= 1.0 + TOLERANCE, "point {k}: y·f = {margin}\n{problem:?}");
    }
}

/// The witness's two weighted means must coincide: every monomial of the kernel balances.
pub fn assert_witness(problem: &Problem) {
    let witness = problem.witness().expect("a witness");
    assert!(witness.iter().all(|&(_, weight)| weight > 0.0));
    let balances = |term: &dyn Fn([f64; 2]) -> f64| {
        let terms =
            witness.iter().map(|&(k, weight)| weight * f64::from(problem.y()[k]) * term(problem.point(k)));
        let (sum, size) = terms.fold((0.0, 0.0), |(sum, size), t: f64| (sum + t, size + t.abs()));
        let largest = (0..problem.len()).map(|k| term(problem.point(k)).abs()).fold(0.0, f64::max);
        assert!(sum.abs() <= 1e-13 * size + 1e-22 * largest, "the means differ by {sum}\n{problem:?}");
    };
    let degrees = match problem.kernel() {
        Kernel::Linear => 1..=1,
        Kernel::Polynomial { degree, coef0, .. } => {
            (if coef0 > 0.0 { 1 } else { degree as i32 })..=degree as i32
        }
        Kernel::Rbf { .. } => return assert_eq!(problem.point(witness[0].0), problem.point(witness[1].0)),
    };
    balances(&|_| 1.0);
    for (total, a) in degrees.flat_map(|total| (0..=total).map(move |a| (total, a))) {
        balances(&|[p, q]| p.powi(a) * q.powi(total - a));
    }
}

#[track_caller]
pub fn assert_close(got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance * want.abs().max(1.0), "{got} is not {want}");
}
