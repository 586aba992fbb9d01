use std::cell::RefCell;
use std::rc::Rc;

use super::history::{Entry, JumpKind, Move, condense, is_zigzagging, travel};
use super::part::Part;
use super::reading::Noise;
use super::shown::{Shown, next_revision};
use crate::solver::exact::{Exact, Fraction};
use crate::solver::{Certificate, solve_from};
use crate::{
    DualProblem, PairUpdate, Problem, Reason, Rule, Solver, Standing, Status, Step, StopReason, Stuck,
};

/// The seed of the rules that draw at random.
pub(super) const SEED: u64 = 0;
/// The last step for which fractions are worked out.
const MAX_EXACT_STEPS: usize = 200;
/// Solve takes up to this many pair steps before it jumps, and fewer on a large problem.
const MAX_SHOWN_STEPS: u64 = 300;
/// Those steps get this much of the budget for each variable and step, which keeps them to a small part of it.
const SHOWN_STEP_WORK: u64 = 416;

/// An iterate in exact fractions, and the step that led to it.
pub struct ExactStep {
    pub(crate) iterate: Exact,
    pub(crate) update: Option<PairUpdate<Fraction>>,
}

/// The steps taken on one dual, and the one among them that is on screen.
///
/// The solver stays at the newest step. Earlier ones are shown from the log, and what the log does not
/// hold is computed from their α alone, so a step looks the same however it is reached.
pub struct Run {
    pub(super) part: Part,
    id: u32,
    rule: Rule,
    pub(super) solver: Solver,
    /// Why Solve stopped at the newest step, which the solver itself cannot know.
    stopped: Option<Status>,
    /// Whether Solve has had its go at the newest step.
    solved: bool,
    /// Whether a solve was too long for a frame, and waits for a worker.
    pub(super) pending: bool,
    first_step: u64,
    first_standing: Standing,
    is_from_start: bool,
    log: Vec<Entry>,
    position: usize,
    /// The α on screen as the solver has it, noise and all.
    pub(super) raw_alpha: Vec<f64>,
    pub(super) shown: Shown,
    is_rational: bool,
    /// By position, as far as they have been asked for and exist.
    exact: RefCell<Vec<Rc<ExactStep>>>,
}

impl Run {
    /// Starts on the problem's first dual, at α = 0 or, for one class, as near to it as is feasible.
    pub fn from_zero(problem: &Problem, rule: Rule) -> Self {
        Self::on_pair(problem, 0, rule)
    }

    /// The same on the dual at `index`.
    pub fn on_pair(problem: &Problem, index: usize, rule: Rule) -> Self {
        Self::start(&Part { problem: problem.clone(), index, undecided: false }, rule)
    }

    pub(super) fn start(part: &Part, rule: Rule) -> Self {
        Self::new(part, rule, part.dual().start(), None, 0)
    }

    /// A run on the same dual and by the same rule, from the start.
    pub fn restarted(&self) -> Self {
        Self::start(&self.part, self.rule)
    }

    /// Starts at a feasible α.
    pub(super) fn new(part: &Part, rule: Rule, alpha: Vec<f64>, b: Option<f64>, first_step: u64) -> Self {
        let certificate = Certificate::new(part.dual(), &alpha);
        Self::certified(part, rule, (alpha, certificate), b, first_step)
    }

    /// A new run from the α on screen, after an edit that has left this dual as it was.
    pub(super) fn renewed(&self, part: &Part) -> Self {
        Self::certified(part, self.rule, (self.raw_alpha.clone(), self.certificate().clone()), None, 0)
    }

    fn certified(
        part: &Part,
        rule: Rule,
        (alpha, certificate): (Vec<f64>, Certificate),
        b: Option<f64>,
        first_step: u64,
    ) -> Self {
        let dual = part.dual();
        let solver = Solver::certified(dual, alpha.clone(), &certificate, b).with_rule(rule, SEED);
        let (exact, is_from_start) = (Exact::new(dual), dual.is_start(&alpha));
        let first = |iterate| Rc::new(ExactStep { iterate, update: None });
        Self {
            part: part.clone(),
            id: next_revision(),
            rule,
            first_standing: solver.standing(),
            solver,
            stopped: None,
            solved: false,
            pending: false,
            first_step,
            is_from_start,
            log: Vec::new(),
            position: 0,
            raw_alpha: alpha,
            shown: Shown::new(Some(certificate)),
            is_rational: exact.is_some(),
            exact: RefCell::new(exact.filter(|_| is_from_start).map(first).into_iter().collect()),
        }
    }

    /// The whole scene's problem.
    pub fn problem(&self) -> &Problem {
        &self.part.problem
    }

    /// The dual being solved. α, steps and [`Run::point`] go by its variables.
    pub fn dual(&self) -> &DualProblem {
        self.part.dual()
    }

    /// The dual's place among the problem's.
    pub fn index(&self) -> usize {
        self.part.index
    }

    /// The labels that are y = −1 and y = +1 here, if the task has classes.
    pub fn classes(&self) -> Option<[i8; 2]> {
        self.problem().class_pair(self.index())
    }

    /// The selection rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Differs between runs, so it changes with every edit.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Every entry, also those beyond the one on screen.
    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    /// How many entries lead to the iterate on screen.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The entry that led to the iterate on screen.
    pub fn entry(&self) -> Option<&Entry> {
        self.log[..self.position].last()
    }

    /// The record of the step on screen, unless it is the start or a jump.
    pub fn record(&self) -> Option<&Step> {
        self.entry()?.pair()
    }

    /// Why many α changed at once on the way to the iterate on screen, and how many.
    pub fn jumped(&self) -> Option<(JumpKind, usize)> {
        match &self.entry()?.taken {
            Move::Jump { kind, changes, .. } => Some((*kind, changes.len())),
            Move::Pair(_) => None,
        }
    }

    /// The step number at a position.
    pub fn step_at(&self, position: usize) -> u64 {
        self.log[..position].last().map_or(self.first_step, |entry| entry.step)
    }

    /// The standing at a position, as the solver has it.
    pub fn standing_at(&self, position: usize) -> Standing {
        self.log[..position].last().map_or(self.first_standing, Entry::after)
    }

    /// The α at a position, as the solver has it.
    pub fn alpha_at(&self, position: usize) -> Vec<f64> {
        let mut alpha = self.raw_alpha.clone();
        travel(&self.log, &mut alpha, self.position, position);
        alpha
    }

    /// The verdict on screen. Only the newest step has one other than `Running`.
    pub fn status(&self) -> Status {
        if self.position < self.log.len() {
            Status::Running
        } else {
            self.stopped.unwrap_or(self.solver.status())
        }
    }

    /// Whether Play has nothing left to show: no pair step, and no polish of the last digits.
    pub fn is_finished(&self) -> bool {
        self.status() != Status::Running && (self.solved || !self.is_rough())
    }

    /// Whether a long solve waits for a worker.
    pub fn is_pending(&self) -> bool {
        self.pending
    }

    /// Whether the test of separability was too long for a frame, and waits for a worker.
    pub fn is_undecided(&self) -> bool {
        self.part.undecided && self.status() != Status::Optimal
    }

    /// Whether plain SMO is going back and forth without getting nearer.
    pub fn is_zigzagging(&self) -> bool {
        self.status() == Status::Running && is_zigzagging(&self.log[..self.position])
    }

    /// Whether the run began where Reset goes.
    pub fn is_from_start(&self) -> bool {
        self.is_from_start
    }

    /// Whether it did, and every step to the one on screen was picked by hand.
    pub fn is_all_by_hand(&self) -> bool {
        let by_hand = |entry: &Entry| entry.pair().is_some_and(|step| step.reason == Reason::Hand);
        self.is_from_start && self.log[..self.position].iter().all(by_hand)
    }

    /// Whether the problem is small and rational, so that every iterate's numbers are fractions.
    pub fn has_fractions(&self) -> bool {
        self.is_rational
    }

    /// The iterate at a position in fractions, if only pair steps lead there from the start.
    pub fn exact_at(&self, position: usize) -> Option<Rc<ExactStep>> {
        let mut known = self.exact.borrow_mut();
        while known.len() <= position && position <= MAX_EXACT_STEPS {
            let mut iterate = known.last()?.iterate.clone();
            let step = self.log[known.len() - 1].pair()?;
            let update = Some(iterate.step(step.update.pair)?);
            if step.after.b != step.update.b {
                iterate.b = iterate.best_b()?;
            }
            known.push(Rc::new(ExactStep { iterate, update }));
        }
        known.get(position).cloned()
    }

    /// A solver at the iterate on screen, for trying pairs of variables without taking them.
    pub fn trial(&self) -> Solver {
        let b = self.standing_at(self.position).b;
        Solver::certified(self.dual(), self.raw_alpha.clone(), self.certificate(), Some(b))
    }

    /// The iterate before the one on screen, as a run of its own.
    pub fn before_step(&self) -> Self {
        let at = self.position.saturating_sub(1);
        Self::new(&self.part, self.rule, self.alpha_at(at), Some(self.standing_at(at).b), self.step_at(at))
    }

    /// Shows another position, or the newest if there is no such.
    pub fn seek(&mut self, position: usize) {
        let position = position.min(self.log.len());
        if position != self.position {
            travel(&self.log, &mut self.raw_alpha, self.position, position);
            (self.position, self.shown) = (position, Shown::new(None));
        }
    }

    /// Goes one step on, through the log or by the rule, and says whether it could.
    pub fn forward(&mut self) -> bool {
        if self.position < self.log.len() {
            self.seek(self.position + 1);
            return true;
        }
        self.stopped.is_none() && self.solver.next().map(|step| self.append(Move::Pair(step), None)).is_some()
    }

    fn append(&mut self, taken: Move, certificate: Option<Certificate>) {
        self.log.push(Entry { step: self.step_at(self.position) + 1, taken });
        travel(&self.log, &mut self.raw_alpha, self.position, self.position + 1);
        condense(&mut self.log);
        (self.position, self.shown) = (self.log.len(), Shown::new(certificate));
        (self.stopped, self.solved) = (None, false);
    }

    /// Makes the iterate on screen the newest.
    fn branch(&mut self) {
        self.log.truncate(self.position);
        self.exact.get_mut().truncate(self.position + 1);
        (self.solver, self.stopped, self.solved) = (self.trial().with_rule(self.rule, SEED), None, false);
    }

    pub(super) fn set_rule(&mut self, rule: Rule) {
        let stopped = self.stopped.filter(|_| self.position == self.log.len());
        self.rule = rule;
        self.branch();
        self.stopped = stopped;
    }

    /// Forgets the first jump by Solve beyond the position, and all after it, so that Play is plain SMO.
    pub(super) fn drop_jumps(&mut self) {
        let is_jump = |entry: &Entry| {
            matches!(entry.taken, Move::Jump { kind: JumpKind::Solve | JumpKind::Polish, .. })
        };
        if let Some(ahead) = self.log[self.position..].iter().position(is_jump) {
            let position = self.position;
            self.seek(position + ahead);
            self.branch();
            self.seek(position);
        }
    }

    /// Steps on a pair of variables that can move, dropping any later steps.
    pub(super) fn step_pair(&mut self, pair: [usize; 2]) -> Result<(), Stuck> {
        if self.position < self.log.len() {
            self.branch();
        }
        self.repeat(pair, Reason::Hand, None)
    }

    /// Takes a given pair of variables at the newest step, with the `errors` that they had when it was first taken.
    pub(super) fn repeat(
        &mut self,
        pair: [usize; 2],
        reason: Reason,
        errors: Option<[f64; 2]>,
    ) -> Result<(), Stuck> {
        self.solver.repeat(pair, reason, errors).map(|step| self.append(Move::Pair(step), None))
    }

    /// Takes the first pair steps, then jumps to the optimum; on a small scene, to its last digits. Becomes
    /// pending if that takes more than `budget`.
    pub(super) fn solve_within(&mut self, budget: u64) {
        self.seek(usize::MAX);
        let shown = (budget / SHOWN_STEP_WORK / self.dual().len().max(1) as u64).min(MAX_SHOWN_STEPS);
        (0..shown).take_while(|_| self.forward()).count();
        self.pending = match self.status() {
            Status::Running | Status::Stopped(_) => true,
            Status::Optimal => !self.is_finished(),
            Status::NotSeparable | Status::NeedsBothClasses => false,
        };
        if self.pending && self.certificate().work <= budget / 4 {
            let done = solve_from(self.dual(), self.raw_alpha.clone(), Some(budget), &mut |_| ());
            let is_final = match done.status {
                Status::Stopped(reason) => reason != StopReason::Budget && !self.part.undecided,
                _ => true,
            };
            if is_final {
                self.pending = false;
                self.jump(done.alpha, Some(done.certificate), done.status);
            }
        }
    }

    /// Moves from the newest step straight to a feasible α. Of `status`, only a reason to stop is believed.
    pub(super) fn jump(&mut self, raw: Vec<f64>, certificate: Option<Certificate>, status: Status) {
        self.seek(usize::MAX);
        let dual = &self.dual().clone();
        let tidy = dual.precision().polish.then(|| Noise::new(dual, &raw, 0.0).multipliers(dual, &raw));
        let tidy = tidy.filter(|tidy| *tidy != raw && dual.is_feasible(tidy));
        let (alpha, certificate) = tidy.map_or((raw, certificate), |tidy| (tidy, None));
        let both = self.raw_alpha.iter().zip(&alpha).map(|(&old, &new)| [old, new]);
        let changes: Vec<_> = both.enumerate().filter(|(_, [old, new])| old != new).collect();
        let certificate = certificate.unwrap_or_else(|| Certificate::new(dual, &alpha));
        let stopped = (matches!(status, Status::Stopped(_)) && !certificate.optimal).then_some(status);
        let kind = if self.status() == Status::Optimal { JumpKind::Polish } else { JumpKind::Solve };
        if !changes.is_empty() {
            self.solver = Solver::certified(dual, alpha, &certificate, None).with_rule(self.rule, SEED);
            let after = self.solver.standing();
            self.append(Move::Jump { kind, changes, after }, Some(certificate));
        }
        (self.stopped, self.solved) = (stopped, true);
    }
}
