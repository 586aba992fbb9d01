//! `solve` against exact KKT and against Clarabel, on hostile problems.
//!
//! `SMOLAB_PROBLEMS=10000 cargo test --release --test solver hostile -- --nocapture` prints a longer tally.
//! `SMOLAB_SEED` is the first problem's seed, and `SMOLAB_POINTS` the most points in one.

use std::collections::BTreeMap;

use smolab::qp::{self, Form, QpStatus};
use smolab::{Answer, Kernel, Problem, ProblemError, Status, StopReason, TOLERANCE, Task, solve};

use crate::oracle::{
    assert_close, assert_feasible, assert_optimal, assert_witness, decision_values, hulls_meet_exactly,
    pair_problem, variables,
};
use crate::random::{hostile, tame, tame_family, with_any_task};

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
            let degree = if let Kernel::Polynomial { degree, .. } = problem.kernel() {
                degree
            } else {
                1 + 3 * u32::from(problem.kernel() != Kernel::Linear)
            };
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

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// Checks each dual of an answer, and names the kind of the worst.
fn judge_family(problem: &Problem, answer: &Answer) -> String {
    let Task::Classify { nu, .. } = problem.task() else { return judge(problem, answer) };
    let classes = problem.classes();
    let pairs: Vec<_> = match classes {
        &[low, high] => vec![([low, high], answer)],
        _ => answer.pairs.iter().map(|pair| (pair.classes, &pair.answer)).collect(),
    };
    assert_eq!(pairs.len(), classes.len() * (classes.len() - 1) / 2);
    let kinds = pairs.into_iter().map(|(classes, own)| {
        let pair = pair_problem(problem, classes, own.c.unwrap_or(problem.c()));
        if let Some(nu) = nu {
            assert_close(own.alpha.iter().sum::<f64>() / pair.c() / pair.len() as f64 / nu, 1.0, 2e-3);
            assert!(own.standing.norm_squared > 0.0, "{problem:?}");
        }
        (own.status, judge(&pair, own))
    });
    kinds.collect::<Vec<_>>().into_iter().find(|(status, _)| *status == answer.status).unwrap().1
}

#[test]
fn hostile_problems_of_every_task_are_never_misjudged() {
    let (count, first) = (setting("SMOLAB_PROBLEMS", 400), setting("SMOLAB_SEED", 0));
    let (mut tally, mut optimal) = (BTreeMap::<String, u64>::new(), 0);
    for seed in first..first + count {
        // One in twenty is mostly above the 256 variables at which Solve changes its method.
        let shape = hostile(seed, if seed % 20 == 0 { 700 } else { 40 });
        let (data, task, problem) = with_any_task(seed, &shape);
        let kind = match problem {
            Ok(problem) => judge_family(&problem, &solve(&problem)),
            Err(ProblemError::NuRange { least, greatest }) => {
                let Task::Classify { nu: Some(nu), .. } = task else { panic!("seed {seed}") };
                assert!(nu <= least || nu > greatest, "seed {seed}");
                let counts: Vec<_> = data.classes().iter().map(|&label| data.count(label) as f64).collect();
                let (fewest, most) =
                    (counts.iter().fold(1e9, |a, b| b.min(a)), counts.iter().fold(0.0, |a, b| b.max(a)));
                assert_close(greatest, 2.0 * fewest / (fewest + most), 1e-3);
                "ν out of range".into()
            }
            Err(error) => {
                assert_eq!(error, ProblemError::NoValidNu, "seed {seed}");
                "ν out of range".into()
            }
        };
        optimal += u64::from(kind == "Optimal");
        let name = match task {
            Task::Classify { nu: Some(_), .. } => "ν-SVC",
            Task::Classify { .. } if data.classes().len() > 2 => "many classes",
            Task::Classify { .. } => "weights",
            Task::Regress { .. } => "regression",
            Task::OneClass { .. } => "one class",
        };
        *tally.entry(format!("{name}: {kind}")).or_default() += 1;
        *tally.entry("above 256 points".into()).or_default() += u64::from(data.len() > 256);
    }
    println!("{tally:#?}");
    assert!(optimal > count * 3 / 4);
}

#[test]
fn hostile_problems_are_never_misjudged() {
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
    assert!(tally["Optimal"] > count * 3 / 4);
    // Larger problems are beyond the cross-check.
    assert!(
        tally["compared with Clarabel"] > count / 3 || setting("SMOLAB_POINTS", 40) > qp::MAX_POINTS as u64
    );
}

#[test]
fn both_forms_of_the_programme_agree_with_smo() {
    for (seed, problem) in (0..60).map(|seed| (seed, tame(seed, 20))).chain(tame_family(0..160, 20)) {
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
            assert_eq!(found.status, QpStatus::Solved, "seed {seed}: {problem:?}");
            assert_close(found.objective, answer.standing.dual_objective, 1e-5);
            let f = decision_values(&problem, &found.alpha, found.b);
            let is_b_open =
                answer.uniqueness.b_range.is_some() || *problem.task() == Task::OneClass { nu: 1.0 };
            for (k, variable) in variables(&problem).0.iter().enumerate().filter(|_| !is_b_open) {
                assert_close(f[k] * variable.y, answer.margins[k], 5e-3);
            }
        }
    }
}

#[test]
fn the_second_opinion_is_right_in_any_units() {
    let control = crate::cases::load("textbook_li_hang_exercise_7_2").0.unwrap();
    for (scale, c) in [(1e5, 1.0), (1e-5, f64::INFINITY), (1e5, f64::INFINITY), (1e-4, 1e8), (300.0, 1e4)] {
        let [x1, x2] =
            [control.x1(), control.x2()].map(|axis| axis.iter().map(|x| (x + 7.0) * scale).collect());
        let problem = Problem::new(x1, x2, control.y().to_vec(), Kernel::Linear, c).unwrap();
        let answer = solve(&problem);
        for found in [Form::Primal, Form::Dual].map(|form| qp::solve(&problem, form)) {
            assert_eq!(found.status, QpStatus::Solved, "scale {scale}");
            assert_close(found.b, answer.standing.b, 1e-4);
            assert_close(found.w.unwrap()[1] / answer.w.unwrap()[1], 1.0, 1e-4);
        }
    }
    let xor = crate::cases::load("hard_xor").0.unwrap();
    let verdicts = [Form::Primal, Form::Dual].map(|form| qp::solve(&xor, form).status);
    assert_eq!(verdicts, [QpStatus::Infeasible, QpStatus::Unbounded]);
}

#[test]
fn the_linear_primal_takes_thousands_of_points() {
    let shape = (0..).map(|seed| tame(seed, qp::MAX_SPARSE_POINTS)).find(|shape| shape.len() > 4500).unwrap();
    let problem = shape.with_kernel(Kernel::Linear).unwrap().with_c(1.0).unwrap();
    assert_close(qp::solve(&problem, Form::Primal).objective, solve(&problem).standing.dual_objective, 1e-4);
    assert_eq!(qp::solve(&problem, Form::Dual).status, QpStatus::TooLarge);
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
