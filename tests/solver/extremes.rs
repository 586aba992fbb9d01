//! Inputs at the ends of f64's range: any verdict will do if it is true and arrives.

use smolab::{Kernel, Problem, Rule, Solver, Status, StopReason, solve};

use crate::oracle::{assert_feasible, assert_optimal, hulls_meet_exactly};
use crate::random::tame;

fn extreme_problems() -> impl Iterator<Item = Problem> {
    let polynomial = |gamma, degree, coef0| Kernel::Polynomial { gamma, degree, coef0 };
    let kernels = [
        Kernel::Linear,
        Kernel::Rbf { gamma: 1.0 },
        Kernel::Rbf { gamma: 5e-324 },
        Kernel::Rbf { gamma: f64::MAX },
        polynomial(1.0, 2, 1.0),
        polynomial(5e-324, 3, 1.0),
        polynomial(1e200, 1, 0.0),
        polynomial(1.0, 2, 1e130),
        polynomial(1.0, 3, 1e-300),
    ];
    let scales = [[1.0, 1.0], [1e-200, 1e-200], [1e100, 1e100], [1e-310, 1.0], [1e60, 1e-60]];
    let bounds = [5e-324, 1e-321, 1e-300, 1.0, 1e300, f64::MAX, f64::INFINITY];
    let settings = kernels.into_iter().flat_map(move |kernel| scales.map(|scale| (kernel, scale)));
    let settings = settings.flat_map(move |(kernel, scale)| bounds.map(|c| (kernel, scale, c)));
    settings.zip(0..).filter_map(|((kernel, scale, c), seed)| {
        let shape = tame(seed, if seed % 11 == 0 && c.is_finite() { 600 } else { 12 });
        let scaled = |axis: &[f64], scale: f64| axis.iter().map(|x| x * scale).collect();
        Problem::new(
            scaled(shape.x1(), scale[0]),
            scaled(shape.x2(), scale[1]),
            shape.y().to_vec(),
            kernel,
            c,
        )
        .ok()
    })
}

#[test]
fn solve_ends_with_a_true_verdict() {
    for problem in extreme_problems() {
        let answer = solve(&problem);
        assert_feasible(&problem, &answer.alpha);
        match answer.status {
            Status::Optimal => assert_optimal(&problem, &answer),
            Status::NotSeparable => {
                assert!(hulls_meet_exactly(&problem, &Vec::from_iter(0..problem.len())), "{problem:?}")
            }
            status => assert_eq!(status, Status::Stopped(StopReason::Precision), "{problem:?}"),
        }
    }
}

#[test]
fn every_rule_stays_feasible() {
    for problem in extreme_problems().filter(|problem| problem.len() < 20) {
        for rule in Rule::ALL {
            let mut solver = Solver::new(&problem).with_rule(rule, 1);
            solver.by_ref().take(300).count();
            assert_feasible(&problem, solver.alpha());
            if solver.status() == Status::Optimal {
                assert_optimal(&problem, &solver.answer());
            }
        }
    }
}
