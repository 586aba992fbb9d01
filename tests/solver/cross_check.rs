//! `solve` against exact KKT and against Clarabel, on hostile problems.
//!
//! `SMOLAB_PROBLEMS=10000 cargo test --release --test solver hostile -- --nocapture` prints a longer tally.

use std::collections::BTreeMap;

use smolab::qp::{self, Form, QpStatus};
use smolab::{Problem, Status, StopReason, TOLERANCE, solve};

use crate::oracle::{assert_close, assert_optimal, assert_witness, decision_values};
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

#[test]
fn hostile_problems_are_never_misjudged() {
    let count = std::env::var("SMOLAB_PROBLEMS").map_or(150, |count| count.parse().unwrap());
    let mut tally = BTreeMap::<String, u64>::new();
    for seed in 0..count {
        let problem = hostile(seed, 40);
        let answer = solve(&problem);
        *tally.entry(format!("{:?}", answer.status)).or_default() += 1;
        match answer.status {
            Status::Optimal => assert_optimal(&problem, &answer),
            Status::NotSeparable => assert_witness(&problem),
            status => assert_eq!(status, Status::Stopped(StopReason::Precision), "seed {seed}"),
        }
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
        assert_eq!(answer.status, Status::Optimal, "seed {seed}");
        let support: Vec<_> = (0..problem.len()).filter(|&i| answer.alpha[i] > 0.0).collect();
        for (k, state) in answer.points().enumerate() {
            let kernel = |i: usize| problem.kernel().value(problem.point(i), problem.point(k));
            let sum: f64 =
                support.iter().map(|&i| answer.alpha[i] * f64::from(problem.y()[i]) * kernel(i)).sum();
            assert_close(
                (sum + answer.standing.b) * f64::from(problem.y()[k]),
                state.margin,
                TOLERANCE / 4.0,
            );
            assert_ne!(state.kkt, smolab::Kkt::Violating);
        }
    }
}
