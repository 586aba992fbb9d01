use super::kinds::Task;
use super::problem::Problem;
use crate::solver::dual::DualProblem;
use crate::solver::fast::{default_budget, solve_from};
use crate::solver::proof::{Answer, PairAnswer, Status};

/// Solves the problem as fast as possible, by SMO on working sets and Newton moves on the free α.
///
/// It always returns, and says [`Status::Optimal`] only of an answer that it has checked.
///
/// ```
/// use smolab::{Kernel, Problem, Status, solve};
///
/// let (x1, x2) = (vec![3.0, 4.0, 1.0], vec![3.0, 3.0, 1.0]);
/// let answer = solve(&Problem::new(x1, x2, vec![1, 1, -1], Kernel::Linear, f64::INFINITY)?);
/// assert_eq!(answer.status, Status::Optimal);
/// assert_eq!(answer.alpha, [0.25, 0.0, 0.25]);
/// assert_eq!((answer.w, answer.standing.b), (Some([0.5, 0.5]), -2.0));
/// # Ok::<(), smolab::ProblemError>(())
/// ```
pub fn solve(problem: &Problem) -> Answer {
    problem.solve_reporting(&mut |_| ())
}

impl Problem {
    /// [`solve`], with word of its progress once a round.
    pub fn solve_reporting(&self, report: &mut dyn FnMut(crate::solver::fast::Progress)) -> Answer {
        let mut answer = |index: usize| {
            let dual = &self.duals()[index];
            let done = solve_from(dual, self.head_start(index), None, report);
            let b = done.certificate.standing.b;
            let mut answer = Answer::new(dual, done.status, done.alpha, done.moves, &done.certificate, b);
            answer.c = matches!(self.task(), Task::Classify { nu: Some(_), .. }).then(|| dual.c());
            answer
        };
        if self.duals().len() == 1 {
            return answer(0);
        }
        let pairs = self.dataset().class_pairs().into_iter().zip(self.duals()).enumerate();
        let pair = |(index, (classes, dual)): (usize, (_, &DualProblem))| PairAnswer {
            classes,
            rows: (0..dual.len()).map(|k| dual.row(k)).collect(),
            answer: answer(index),
        };
        Answer::of_pairs(pairs.map(pair).collect())
    }
}

/// After a stop for precision, a power of ten below the problem's C at which [`solve`] is certified, while ten
/// times it is not, or not quickly. It is found by bisection, in about five short solves.
pub fn largest_certifiable_c(problem: &Problem) -> Option<f64> {
    /// Decades above a safe C at which no problem can be certified, even in double-double.
    const MOST_DECADES: i32 = 32;
    let power = |exponent: i32| format!("1e{exponent}").parse::<f64>().ok();
    let certifies = |exponent: i32| {
        let is_optimal = |dual: &DualProblem| {
            solve_from(dual, dual.start(), Some(default_budget(dual) / 8), &mut |_| ()).status
                == Status::Optimal
        };
        power(exponent)
            .and_then(|c| problem.with_c(c).ok())
            .is_some_and(|at| at.duals().iter().all(is_optimal))
    };
    // At this C no sum of terms in f exceeds 1.
    let dual = problem.as_ref();
    let largest =
        (0..dual.len()).map(|k| dual.kernel().value(dual.point(k), dual.point(k))).fold(1e-280, f64::max);
    let safe = -(largest * dual.len().max(1) as f64).log10().ceil() as i32;
    let mut high = (problem.c().log10().ceil() as i32).min(safe + MOST_DECADES);
    let mut low = safe.min(high - 1);
    if !certifies(low) {
        return None;
    }
    while high - low > 1 {
        let middle = low.midpoint(high);
        *(if certifies(middle) { &mut low } else { &mut high }) = middle;
    }
    power(low)
}
