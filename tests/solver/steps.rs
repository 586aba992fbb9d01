//! What holds of every pair step, under every rule.

use smolab::{Rule, Solver, Status, StopReason, Stuck, Task, solve};

use crate::cases::load;
use crate::oracle::{assert_close, assert_feasible, assert_optimal, decision_values, variables};
use crate::random::{tame, tame_family};

#[test]
fn steps_stay_feasible_never_worsen_and_keep_the_gradient() {
    for (seed, problem) in (0..120).map(|seed| (seed, tame(seed, 14))).chain(tame_family(0..240, 14)) {
        let mut solver = Solver::new(&problem).with_rule(Rule::ALL[seed as usize % 4], seed);
        let (mut alpha, mut dual) = (solver.alpha().to_vec(), solver.standing().dual_objective);
        for _ in 0..400 {
            let Some(step) = solver.next() else { break };
            assert_feasible(&problem, solver.alpha());
            for side in 0..2 {
                assert_eq!(alpha[step.update.pair[side]], step.update.old_alpha[side]);
                alpha[step.update.pair[side]] = step.update.new_alpha[side];
            }
            assert_eq!(alpha, solver.alpha(), "only the pair moves");
            assert!(step.update.gain > 0.0);
            assert_close(step.after.dual_objective, dual + step.update.gain, 1e-7);
            dual = step.after.dual_objective;
            assert!(
                step.after.primal_objective.is_none_or(|primal| primal >= dual - 1e-9 * dual.abs().max(1.0))
            );
        }
        let fresh = decision_values(&problem, &alpha, solver.standing().b);
        for ((error, f), variable) in solver.errors().zip(fresh).zip(variables(&problem).0) {
            assert_close(error, f - variable.target, 1e-7);
        }
        if solver.status() == Status::Optimal {
            assert_optimal(&problem, &solver.answer());
        }
    }
}

#[test]
fn every_task_resumes_after_an_edit() {
    for (seed, problem) in tame_family(0..200, 30) {
        let alpha = solve(&problem).alpha;
        let rows: Vec<usize> = (0..problem.len()).filter(|&k| k != 2).chain([0, 1]).collect();
        let task = match *problem.task() {
            Task::OneClass { nu } => Task::OneClass { nu: (nu * [0.3, 3.0][seed as usize % 2]).min(1.0) },
            ref task => task.clone(),
        };
        let c = problem.c() * [0.5, 1.0, 2.0][seed as usize % 3];
        let Ok(edited) =
            smolab::Problem::with_task(problem.dataset().subset(&rows), task, problem.kernel(), c)
        else {
            continue;
        };
        let origin = |row: usize| (row + 2 < rows.len()).then(|| rows[row]);
        let carried = edited.duals()[0].carry(&problem.duals()[0], &alpha, origin);
        assert_feasible(&edited, &carried);
        let mut solver = Solver::resume(&edited, carried, None).unwrap();
        if solver.by_ref().take(20_000).count() < 20_000 && solver.status() != Status::NotSeparable {
            assert_optimal(&edited, &solver.answer());
        }
    }
}

#[test]
fn two_chosen_pairs_solve_li_hang_exactly() {
    let mut solver = Solver::new(&load("textbook_li_hang_exercise_7_2").0.unwrap());
    assert_eq!(solver.step_pair(0, 1), Err(Stuck::Level));
    solver.step_pair(0, 4).unwrap();
    assert_eq!(solver.step_pair(1, 2), Err(Stuck::AtZero { point: 2 }));
    solver.step_pair(2, 4).unwrap();
    assert_eq!(solver.status(), Status::Optimal);
    assert_eq!(solver.alpha(), [0.5, 0.0, 2.0, 0.0, 2.5]);
}

#[test]
fn coincident_points_go_straight_to_the_bound() {
    let step = Solver::new(&load("dup_opposite_soft").0.unwrap()).next().unwrap().update;
    assert_eq!((step.eta, step.unclipped, step.new_alpha, step.gain), (0.0, None, [10.0, 10.0], 20.0));
}

#[test]
fn only_the_simplified_rule_gives_up() {
    let problem = load("control").0.unwrap();
    let end = |rule, seed| {
        let mut solver = Solver::new(&problem).with_rule(rule, seed);
        solver.by_ref().count();
        solver.status()
    };
    assert!((0..10).all(|seed| end(Rule::Platt, seed) == Status::Optimal));
    assert!((0..10).any(|seed| end(Rule::Simplified, seed) == Status::Stopped(StopReason::RuleGaveUp)));
}

/// The counts are those of release 0.1.0. Platt's depend on the last bit of the kernel's values.
#[test]
fn every_rule_takes_the_steps_that_it_always_has() {
    for (degree, counts) in [(1, [19, 20, 39, 51]), (3, [22, 36, 92, 64]), (5, [24, 35, 100, 102])] {
        let kernel = smolab::Kernel::Polynomial { gamma: 0.05, degree, coef0: 1.0 };
        let problem = load("control").0.unwrap().with_kernel(kernel).unwrap();
        assert_eq!(Rule::ALL.map(|rule| Solver::new(&problem).with_rule(rule, 0).count()), counts);
    }
}
