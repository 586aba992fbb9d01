use super::iterate::Iterate;
use super::pair::{PairUpdate, Stuck};
use super::rows::Rows;
use super::rules::{Reason, Rule, Selector};
use crate::solver::dual::DualProblem;
use crate::solver::error::ProblemError;
use crate::solver::proof::{Answer, Certificate, Standing, Status, StopReason};

/// Certificates that may fail, after the maintained gradient promised success, before f64 is blamed.
const MAX_FALSE_ALARMS: u32 = 20;

/// The record of one SMO step. Every view of a step reads this; none recomputes it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Step {
    /// Why this pair was chosen.
    pub reason: Reason,
    /// The two-variable problem and its solution.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub update: PairUpdate,
    /// The iterate after the step. After the last step its b is the certificate's, which can differ
    /// from the pair's own.
    pub after: Standing,
}

/// Plain SMO, as an iterator over its steps.
///
/// ```
/// use smolab::{Kernel, Problem, Rule, Solver, Status};
///
/// let (x1, x2) = (vec![1.0, 2.0, 3.0, 2.0, 3.0], vec![2.0, 3.0, 3.0, 1.0, 2.0]);
/// let problem = Problem::new(x1, x2, vec![1, 1, 1, -1, -1], Kernel::Linear, f64::INFINITY)?;
/// let mut solver = Solver::new(&problem).with_rule(Rule::MaxViolating, 0);
/// assert_eq!(solver.by_ref().filter(|step| step.update.gain > 0.0).count(), 74);
/// assert_eq!(solver.status(), Status::Optimal);
/// # Ok::<(), smolab::ProblemError>(())
/// ```
///
/// On badly scaled data plain SMO can need billions of steps. Bound it with [`Iterator::take`], or call
/// [`solve`](crate::solve).
pub struct Solver {
    iterate: Iterate,
    selector: Selector,
    standing: Standing,
    status: Status,
    steps: u64,
    false_alarms: u32,
}

impl Solver {
    /// Starts from [`DualProblem::start`], which is α = 0 except for one class, with the second-order rule.
    ///
    /// A [`Problem`](crate::Problem) stands for its first dual. With more than two classes, choose the pair
    /// to step from [`Problem::duals`](crate::Problem::duals).
    pub fn new(problem: &impl AsRef<DualProblem>) -> Self {
        let alpha = problem.as_ref().start();
        let certificate = Certificate::new(problem, &alpha);
        Self::certified(problem, alpha, &certificate, None)
    }

    /// Starts from a feasible α, with the given bias or else the best one.
    ///
    /// ```
    /// use smolab::{Kernel, Problem, Solver, Status};
    ///
    /// let problem = Problem::new(vec![0.0, 2.0], vec![0.0, 0.0], vec![-1, 1], Kernel::Linear, 1.0)?;
    /// assert_eq!(Solver::resume(&problem, vec![0.5, 0.5], None)?.status(), Status::Optimal);
    /// assert!(Solver::resume(&problem, vec![0.5, 0.4], None).is_err());
    /// # Ok::<(), smolab::ProblemError>(())
    /// ```
    pub fn resume(
        problem: &impl AsRef<DualProblem>,
        alpha: Vec<f64>,
        b: Option<f64>,
    ) -> Result<Self, ProblemError> {
        if !problem.as_ref().is_feasible(&alpha) || b.is_some_and(|b| !b.is_finite()) {
            return Err(ProblemError::Alpha);
        }
        let certificate = Certificate::new(problem, &alpha);
        Ok(Self::certified(problem, alpha, &certificate, b))
    }

    /// Starts from a feasible α whose certificate is at hand.
    pub(crate) fn certified(
        problem: &impl AsRef<DualProblem>,
        alpha: Vec<f64>,
        certificate: &Certificate,
        b: Option<f64>,
    ) -> Self {
        let dual = problem.as_ref();
        let open = if certificate.optimal { Status::Optimal } else { Status::Running };
        let status = Status::obstacle(dual).unwrap_or(open);
        let standing = match (status, b) {
            (Status::Running, Some(b)) => certificate.standing_with(dual, &alpha, b),
            (Status::Running | Status::Optimal, _) => certificate.standing,
            _ => Standing::default(),
        };
        let iterate =
            Iterate::with_rows(Rows::reproducible(dual), dual.clone(), alpha, certificate.gradient.clone());
        Self { iterate, selector: Selector::SecondOrder, standing, status, steps: 0, false_alarms: 0 }
    }

    /// Chooses pairs by `rule` from here on. The seed serves the rules that draw at random.
    #[must_use]
    pub fn with_rule(mut self, rule: Rule, seed: u64) -> Self {
        self.selector = Selector::new(rule, seed);
        self
    }

    /// The verdict so far.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The present multipliers.
    pub fn alpha(&self) -> &[f64] {
        &self.iterate.alpha
    }

    /// The present b, objectives and violation.
    pub fn standing(&self) -> Standing {
        self.standing
    }

    /// Each variable's E = f(x) − t, from the gradient that the steps maintain.
    pub fn errors(&self) -> impl Iterator<Item = f64> {
        self.iterate.gradient[..self.iterate.len()].iter().map(|gradient| self.standing.b - gradient)
    }

    /// The present iterate, measured afresh.
    pub fn answer(&self) -> Answer {
        let (dual, alpha) = (&self.iterate.dual, self.alpha());
        let certificate = Certificate::new(dual, alpha);
        Answer::new(dual, self.status, alpha.to_vec(), self.steps, &certificate, self.standing.b)
    }

    /// What [`Solver::step_pair`] would do.
    pub fn preview(&mut self, i: usize, j: usize) -> Result<PairUpdate, Stuck> {
        if i == j || i.max(j) >= self.iterate.len() {
            return Err(Stuck::NotAPair);
        }
        if matches!(self.status, Status::NotSeparable | Status::NeedsBothClasses) {
            return Err(Stuck::Unsolvable);
        }
        if (self.iterate.gradient[i] - self.iterate.gradient[j]).abs() <= 1e-9 * self.iterate.dual.tolerance()
        {
            return Err(Stuck::Level);
        }
        self.iterate.preview([i, j], self.standing.b)
    }

    /// Steps on a pair of the caller's choice, counted from 0.
    pub fn step_pair(&mut self, i: usize, j: usize) -> Result<Step, Stuck> {
        self.preview(i, j)?;
        self.take_step([i, j], Reason::Hand)
    }

    /// Steps on a pair that an earlier run took, moving the rule along as that run did. `errors` are
    /// the E that it saw: a gradient computed afresh can differ from a maintained one within the tolerance.
    #[cfg(feature = "lab")]
    pub(crate) fn repeat(
        &mut self,
        [i, j]: [usize; 2],
        reason: Reason,
        errors: Option<[f64; 2]>,
    ) -> Result<Step, Stuck> {
        let variables = self.iterate.len();
        for (k, error) in [i, j].into_iter().zip(errors.into_iter().flatten()).filter(|&(k, _)| k < variables)
        {
            let gradient = self.standing.b - error;
            if (gradient - self.iterate.gradient[k]).abs() > 1e-10 * self.iterate.dual.tolerance() {
                self.iterate.gradient[k] = gradient;
                self.iterate.measure();
            }
        }
        self.preview(i, j)?;
        if reason != Reason::Hand {
            self.selector.choose(&mut self.iterate, self.standing.b);
        }
        self.take_step([i, j], reason)
    }

    fn take_step(&mut self, pair: [usize; 2], reason: Reason) -> Result<Step, Stuck> {
        let update = self.iterate.step(pair, self.standing.b)?;
        let Iterate { dual, alpha, gradient, .. } = &self.iterate;
        let violation = self.iterate.violation();
        self.steps += 1;
        self.status = Status::Running;
        self.standing = Standing::measure(dual, alpha, gradient, update.b, violation);
        if violation <= dual.tolerance() {
            self.certify();
        }
        Ok(Step { reason, update, after: self.standing })
    }

    /// Replaces the maintained gradient with a fresh one, and believes only that.
    fn certify(&mut self) {
        let certificate = Certificate::new(&self.iterate.dual, &self.iterate.alpha);
        self.iterate.gradient[..certificate.gradient.len()].copy_from_slice(&certificate.gradient);
        self.iterate.measure();
        let tolerance = self.iterate.dual.tolerance();
        if certificate.optimal {
            (self.status, self.standing) = (Status::Optimal, certificate.standing);
        } else if certificate.error > tolerance / 2.0 || self.iterate.violation() > tolerance {
            self.false_alarms += 1;
            if self.false_alarms > MAX_FALSE_ALARMS {
                self.status = Status::Stopped(StopReason::Precision);
            }
        }
    }
}

impl Iterator for Solver {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if self.status != Status::Running {
            return None;
        }
        let greedy = matches!(self.selector, Selector::SecondOrder | Selector::MaxViolating);
        let reason = match self.selector.choose(&mut self.iterate, self.standing.b) {
            Some((pair, reason)) => match self.take_step(pair, reason) {
                Ok(step) => return Some(step),
                Err(_) => StopReason::Precision,
            },
            None if greedy => StopReason::Precision,
            None => StopReason::RuleGaveUp,
        };
        self.status = Status::Stopped(reason);
        None
    }
}
