//! `solve` against exact KKT and against Clarabel, on hostile problems.
//!
//! `SMOLAB_PROBLEMS=10000 cargo test --release --test solver hostile -- --nocapture` prints a longer tally.
//! `SMOLAB_SEED` is the first problem's seed, and `SMOLAB_POINTS` the most points in one.

use std::collections::BTreeMap;

use smolab::qp::{self, Form, QpStatus};
use smolab::{Answer, Kernel, Problem, Status, StopReason, TOLERANCE, solve};

use crate::oracle::{
    assert_close, assert_feasible, assert_optimal, assert_witness, decision_values, hulls_meet_exactly,
};
use crate::random::{hostile, tame};

/// Clarabel's objective and decision values, if its answer is optimal in exact arithmetic.
fn trusted_clarabel(problem: &Problem) -> Option<(f64, Vec<f64>)> {
    let found = qp::solve(problem, Form::Dual);
    let f = (found.status == QpStatus::Solved).then(|| decision_values(problem, &found.alpha, found.b))?;
    let margins = || f.iter().zip(problem.y()).map(|(f, &y)| f * f64::from(y)).zip(&found.alpha);
    let c = if problem.c().is_finite() { problem.c() } else { 1e3 * found.objective };
    let gap: f64 =
        margins().map(|(margin, alpha)| alpha * (margin - 1.0) + c * (1.0 - margin).max(0.0)).sum();
    let balance: f64 = found.alpha.iter().zip(problem.y()).map(|(alpha, &y)| alpha * f64::from(y)).sum();
    (gap.abs() + (balance * found.b).abs() <= 1e-6 * found.objective).then_some((found.objective, f))
}

/// Checks an answer exactly, and names its kind.
fn judge(problem: &Problem, answer: &Answer) -> String {
    let remark = match answer.status {
        Status::Optimal => {
            assert_optimal(problem, answer);
            ""
        }
        Status::NotSeparable => {
            assert_witness(problem);
            let witness: Vec<usize> = problem.witness().unwrap().iter().map(|&(k, _)| k).collect();
            let all = Vec::from_iter(0..problem.len());
            let is_exact = hulls_meet_exactly(problem, &witness) || hulls_meet_exactly(problem, &all);
            // Collinear decimals are not collinear in binary, and such a line takes few points to show.
            let degree = if let Kernel::Polynomial { degree, .. } = problem.kernel() { degree } else { 1 };
            assert!(is_exact || witness.len() <= degree as usize + 2, "{problem:?}");
            if is_exact { ", exactly" } else { ", to the rounding of the coordinates" }
        }
        status => {
            assert_eq!(status, Status::Stopped(StopReason::Precision), "{problem:?}");
            assert_feasible(problem, &answer.alpha);
            match (problem.kernel(), problem.c().is_finite()) {
                (Kernel::Rbf { .. }, true) => ", RBF, soft margin",
                (Kernel::Rbf { .. }, false) => ", RBF, hard margin",
                (_, true) => ", linear or polynomial, soft margin",
                (_, false) => ", linear or polynomial, hard margin",
            }
        }
    };
    format!("{:?}{remark}", answer.status)
}

#[test]
fn hostile_problems_are_never_misjudged() {
    let setting =
        |name: &str, default: u64| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (count, first) = (setting("SMOLAB_PROBLEMS", 300), setting("SMOLAB_SEED", 0));
    let mut tally = BTreeMap::<String, u64>::new();
    for seed in first..first + count {
        let problem = hostile(seed, setting("SMOLAB_POINTS", 40) as usize);
        let answer = solve(&problem);
        *tally.entry(judge(&problem, &answer)).or_default() += 1;
        let Some((objective, f)) = trusted_clarabel(&problem) else { continue };
        *tally.entry("compared with Clarabel".into()).or_default() += 1;
        assert_eq!(answer.status, Status::Optimal, "seed {seed}");
        assert_close(answer.standing.dual_objective / objective, 1.0, 1e-4);
        // b may be a range, so compare differences of f. They are within ‖Δw‖·‖φ(x) − φ(z)‖ of each
        // other, and ‖Δw‖² is at most twice the gap of either answer.
        let apart = (2e-6 * objective).sqrt() + (2.0 * answer.gap.unwrap()).sqrt();
        let kernel = |i: usize, j: usize| problem.kernel().value(problem.point(i), problem.point(j));
        let ours = |k: usize| answer.margins[k] * f64::from(problem.y()[k]);
        for k in 1..problem.len() {
            let distance = ((kernel(0, 0) + kernel(k, k)) * (1.0 + 1e-14) - 2.0 * kernel(0, k)).sqrt();
            assert_close(ours(k) - ours(0), f[k] - f[0], TOLERANCE + apart * distance);
        }
    }
    println!("{tally:#?}");
    assert!(tally["compared with Clarabel"] > count / 3 && tally["Optimal"] > count * 3 / 4);
}

#[test]
fn both_forms_of_the_programme_agree_with_smo() {
    for seed in 0..60 {
        let problem = tame(seed, 20);
        let answer = solve(&problem);
        // A hard margin can be too thin for an interior-point method to see.
        if answer.standing.dual_objective > 1e4 {
            continue;
        }
        for found in [Form::Primal, Form::Dual].map(|form| qp::solve(&problem, form)) {
            if answer.status == Status::NotSeparable {
                assert_ne!(found.status, QpStatus::Solved, "seed {seed}");
                continue;
            }
            assert_close(found.objective, answer.standing.dual_objective, 1e-5);
            let f = decision_values(&problem, &found.alpha, found.b);
            for k in (0..problem.len()).filter(|_| answer.uniqueness.b_range.is_none()) {
                assert_close(f[k] * f64::from(problem.y()[k]), answer.margins[k], 5e-3);
            }
        }
    }
}

#[test]
fn large_problems_pass_a_plain_kkt_check() {
    for seed in 0..40 {
        let problem = tame(seed, 2500);
        let answer = solve(&problem);
        if problem.c().is_infinite() && answer.status != Status::Optimal {
            continue;
        }
        assert_plainly_optimal(&problem, &answer);
    }
}

#[test]
fn narrow_kernels_that_free_thousands_of_points_finish() {
    for (seed, gamma) in [(1, 60.0), (2, 1e3), (3, 1e3), (4, 1e8)] {
        let shape = tame(seed, 9000);
        let (x1, x2, y) = (shape.x1().to_vec(), shape.x2().to_vec(), shape.y().to_vec());
        let problem = Problem::new(x1, x2, y, Kernel::Rbf { gamma }, 3.0).unwrap();
        assert_plainly_optimal(&problem, &solve(&problem));
    }
}

/// Checks KKT on sums in f64, which is quick and suffices on tame data.
fn assert_plainly_optimal(problem: &Problem, answer: &Answer) {
    assert_eq!(answer.status, Status::Optimal, "{} points, {:?}", problem.len(), problem.kernel());
    assert_feasible(problem, &answer.alpha);
    let support: Vec<_> = (0..problem.len()).filter(|&i| answer.alpha[i] > 0.0).collect();
    for (k, state) in answer.points().enumerate() {
        let kernel = |i: usize| problem.kernel().value(problem.point(i), problem.point(k));
        let sum: f64 = support.iter().map(|&i| answer.alpha[i] * f64::from(problem.y()[i]) * kernel(i)).sum();
        assert_close((sum + answer.standing.b) * f64::from(problem.y()[k]), state.margin, TOLERANCE / 4.0);
        assert_ne!(state.kkt, smolab::Kkt::Violating);
    }
}
