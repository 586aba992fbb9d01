//! Checks that share no arithmetic with the solver: exact numbers, or libm's exponential for RBF.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use smolab::{Answer, Kernel, Problem, TOLERANCE};

use crate::dyadic::Dyadic;

fn exact(value: f64) -> Dyadic {
    value.into()
}

/// Σ weight·y·K(xᵢ, xₖ) + b at every point k.
pub fn decision_values(problem: &Problem, alpha: &[f64], b: f64) -> Vec<f64> {
    let kernel = |i: usize, k: usize| {
        let ([p, q], [r, s]) = (problem.point(i), problem.point(k));
        let dot = || exact(p) * exact(r) + exact(q) * exact(s);
        match problem.kernel() {
            Kernel::Linear => dot(),
            Kernel::Map { .. } => unimplemented!(),
            Kernel::Polynomial { gamma, degree, coef0 } => (exact(gamma) * dot() + exact(coef0)).pow(degree),
            Kernel::Rbf { gamma } => match -gamma * ((p - r).powi(2) + (q - s).powi(2)) {
                power @ -1.0.. => exact(power.exp_m1()) + exact(1.0),
                power => exact(power.exp()),
            },
        }
    };
    let support = || (0..problem.len()).filter(|&i| alpha[i] > 0.0);
    let term = |i: usize, k: usize| exact(alpha[i] * f64::from(problem.y()[i])) * kernel(i, k);
    (0..problem.len()).map(|k| support().fold(exact(b), |sum, i| sum + term(i, k)).to_f64()).collect()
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
    match monomials(problem) {
        Some(all) => {
            all.into_iter().for_each(|[a, b]| balances(&|[p, q]| p.powi(a as i32) * q.powi(b as i32)))
        }
        None => assert_eq!(problem.point(witness[0].0), problem.point(witness[1].0)),
    }
}

/// The powers of x₁ and x₂ that span f, unless the kernel is RBF.
fn monomials(problem: &Problem) -> Option<Vec<[u32; 2]>> {
    let degrees = match problem.kernel() {
        Kernel::Linear => 1..=1,
        Kernel::Polynomial { degree, coef0, .. } => (if coef0 > 0.0 { 1 } else { degree })..=degree,
        Kernel::Rbf { .. } | Kernel::Map { .. } => return None,
    };
    Some(degrees.chain([0]).flat_map(|total| (0..=total).map(move |a| [a, total - a])).collect())
}

/// Whether the hulls of the given points' classes meet in feature space, by the simplex method on integers.
pub fn hulls_meet_exactly(problem: &Problem, points: &[usize]) -> bool {
    let y = |k: usize| f64::from(problem.y()[k]);
    let Some(monomials) = monomials(problem) else {
        return points
            .iter()
            .any(|&i| points.iter().any(|&j| y(i) != y(j) && problem.point(i) == problem.point(j)));
    };
    // Maximise Σλ subject to Σλ·y·monomial = 0 and λ ≥ 0. It is unbounded just if the hulls meet.
    let row = |&[a, b]: &[u32; 2]| {
        let entry = |&k: &usize| exact(y(k)) * exact(problem.x1()[k]).pow(a) * exact(problem.x2()[k]).pow(b);
        Dyadic::integers(&points.iter().map(entry).collect::<Vec<_>>())
    };
    let mut rows: Vec<Vec<BigInt>> =
        monomials.iter().map(row).chain([vec![(-1).into(); points.len()]]).collect();
    let (mut divisor, mut basis, objective) = (BigInt::from(1), vec![None; monomials.len()], monomials.len());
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
