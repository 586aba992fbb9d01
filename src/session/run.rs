use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::history::{Entry, JumpKind, Move, condense, is_zigzagging, travel};
use super::reading::{Noise, Reading};
use crate::solver::exact::{Exact, Fraction};
use crate::solver::{Certificate, POLISHED, solve_from};
use crate::{
    PairUpdate, PointState, Problem, Reason, Rule, Solver, Standing, Status, Step, Stuck, TOLERANCE,
    Uniqueness,
};

/// The seed of the rules that draw at random.
pub(super) const SEED: u64 = 0;
/// The last step for which fractions are worked out.
const MAX_EXACT_STEPS: usize = 200;

/// An iterate in exact fractions, and the step that led to it.
pub struct ExactStep {
    pub(crate) iterate: Exact,
    pub(crate) update: Option<PairUpdate<Fraction>>,
}

/// How many points are out of place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Misclassified.
    pub wrong: usize,
    /// Short of their margin, though their α could rise.
    pub short: usize,
    /// Those of them that are past the other class's margin too.
    pub short_beyond: usize,
    /// Clear of their margin, though their α could fall.
    pub idle: usize,
}

/// What is derived from the α on screen, each part when it is first asked for.
#[derive(Default)]
struct Derived {
    revision: u32,
    certificate: OnceCell<Certificate>,
    reading: OnceCell<Reading>,
    alpha: OnceCell<Vec<f64>>,
    tally: OnceCell<Tally>,
    uniqueness: OnceCell<Uniqueness>,
}

fn next_revision() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Derived {
    fn new(certificate: Option<Certificate>) -> Self {
        let certificate = certificate.map_or_else(OnceCell::new, OnceCell::from);
        Self { revision: next_revision(), certificate, ..Self::default() }
    }
}

/// The steps taken on one problem, and the one among them that is on screen.
///
/// The solver stays at the newest step. Earlier ones are shown from the log, and what the log does not
/// hold is computed from their α alone, so a step looks the same however it is reached.
pub struct Run {
    problem: Problem,
    id: u32,
    rule: Rule,
    solver: Solver,
    /// Why Solve stopped at the newest step, which the solver itself cannot know.
    stopped: Option<Status>,
    /// Whether Solve has had its go at the newest step.
    solved: bool,
    first_step: u64,
    first_standing: Standing,
    log: Vec<Entry>,
    position: usize,
    alpha: Vec<f64>,
    derived: Derived,
    rational: bool,
    /// By position, as far as they have been asked for and exist.
    exact: RefCell<Vec<Rc<ExactStep>>>,
}

impl Run {
    /// Starts at α = 0.
    pub fn from_zero(problem: &Problem, rule: Rule) -> Self {
        Self::new(problem, rule, vec![0.0; problem.len()], None, 0)
    }

    /// Starts at a feasible α.
    pub(super) fn new(
        problem: &Problem,
        rule: Rule,
        alpha: Vec<f64>,
        b: Option<f64>,
        first_step: u64,
    ) -> Self {
        let certificate = Certificate::new(problem, &alpha);
        let solver = Solver::certified(problem, alpha.clone(), &certificate, b).with_rule(rule, SEED);
        let exact = Exact::new(problem);
        let rational = exact.is_some();
        let exact = exact.filter(|_| alpha.iter().all(|&alpha| alpha == 0.0));
        Self {
            problem: problem.clone(),
            id: next_revision(),
            rule,
            first_standing: solver.standing(),
            solver,
            stopped: None,
            solved: false,
            first_step,
            log: Vec::new(),
            position: 0,
            alpha,
            derived: Derived::new(Some(certificate)),
            rational,
            exact: RefCell::new(
                exact.map(|iterate| Rc::new(ExactStep { iterate, update: None })).into_iter().collect(),
            ),
        }
    }

    /// The problem being solved.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The selection rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Differs between runs, so it changes with every edit.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Changes whenever the iterate on screen does.
    pub fn revision(&self) -> u32 {
        self.derived.revision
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

    /// The standing at a position.
    pub fn standing_at(&self, position: usize) -> Standing {
        self.log[..position].last().map_or(self.first_standing, Entry::after)
    }

    /// The α at a position.
    pub fn alpha_at(&self, position: usize) -> Vec<f64> {
        let mut alpha = self.alpha.clone();
        travel(&self.log, &mut alpha, self.position, position);
        alpha
    }

    /// The α on screen. Like all that is on screen, it is without rounding noise.
    pub fn alpha(&self) -> &[f64] {
        self.derived.alpha.get_or_init(|| {
            let (noise, c) = (self.noise(), self.problem.c());
            self.alpha.iter().map(|&alpha| noise.bounded(alpha, c)).collect()
        })
    }

    fn reading(&self) -> &Reading {
        let (raw, status) = (self.standing_at(self.position), self.status());
        self.derived
            .reading
            .get_or_init(|| Reading::new(&self.problem, &self.alpha, raw, status, || self.f()))
    }

    /// f at every point. The solver's running gradient saves a certificate in each frame of Play.
    fn f(&self) -> Vec<f64> {
        let (y, b) = (self.problem.y().iter().map(|&y| f64::from(y)), self.standing_at(self.position).b);
        if self.position == self.log.len() {
            return self.solver.errors().zip(y).map(|(error, y)| error + y).collect();
        }
        y.enumerate().map(|(k, y)| y * self.certificate().margin(self.problem.as_ref(), k, b)).collect()
    }

    /// What counts as rounding noise in the iterate on screen.
    pub fn noise(&self) -> Noise {
        self.reading().noise
    }

    /// What counts as rounding noise at a position.
    pub fn noise_at(&self, position: usize) -> Noise {
        Noise::new(&self.problem, &self.alpha_at(position), self.standing_at(position).b)
    }

    /// Whether w = 0 on screen, so that there is no boundary and no margin.
    pub fn is_flat(&self) -> bool {
        self.reading().flat
    }

    /// How many points are out of place on screen. A point with f = 0 is given to class −1.
    pub fn tally(&self) -> Tally {
        *self.derived.tally.get_or_init(|| {
            let (mut tally, noise, c) = (Tally::default(), self.noise(), self.problem.c());
            for ((f, &y), &alpha) in self.f().into_iter().zip(self.problem.y()).zip(self.alpha()) {
                let margin = f64::from(y) * f;
                tally.wrong += usize::from((noise.f(f) > 0.0) != (y > 0));
                tally.short += usize::from(alpha < c && margin < 1.0 - TOLERANCE);
                tally.short_beyond += usize::from(alpha < c && margin < -1.0 - TOLERANCE);
                tally.idle += usize::from(alpha > 0.0 && margin > 1.0 + TOLERANCE);
            }
            tally
        })
    }

    /// The standing on screen.
    pub fn standing(&self) -> Standing {
        self.reading().standing
    }

    /// The verdict on screen. Only the newest step has one other than `Running`.
    pub fn status(&self) -> Status {
        if self.position < self.log.len() {
            Status::Running
        } else {
            self.stopped.unwrap_or(self.solver.status())
        }
    }

    /// The w on screen, under the linear kernel.
    pub fn weights(&self) -> Option<[f64; 2]> {
        self.reading().w
    }

    pub(crate) fn certificate(&self) -> &Certificate {
        self.derived.certificate.get_or_init(|| Certificate::new(&self.problem, &self.alpha))
    }

    /// The α, margin and KKT case of one point on screen.
    pub fn point(&self, k: usize) -> PointState {
        let state =
            self.certificate().state(&self.problem, &self.alpha, k, self.standing_at(self.position).b);
        self.noise().point(state, self.problem.c())
    }

    /// What the optimum on screen leaves open. The tolerance blurs that, so it is asked of a polished copy.
    pub fn uniqueness(&self) -> Uniqueness {
        if self.status() != Status::Optimal {
            return Uniqueness::default();
        }
        *self.derived.uniqueness.get_or_init(|| {
            if !self.is_rough() {
                return Uniqueness::of(&self.problem, self.alpha(), self.certificate());
            }
            let polished = solve_from(&self.problem, self.alpha.clone(), Some(2_000_000), &mut |_| ());
            Uniqueness::of(&self.problem, &polished.alpha, &polished.certificate)
        })
    }

    /// Whether the iterate is optimal within the tolerance, but not yet to the digits that Solve would reach.
    pub fn is_rough(&self) -> bool {
        // An α that only noise keeps off its bound would pin b to one end of its range.
        let is_bound = |&alpha: &f64| alpha == 0.0 || alpha == self.problem.c();
        let falsely_pinned = || self.alpha().iter().all(is_bound) && !self.alpha.iter().all(is_bound);
        self.status() == Status::Optimal
            && self.problem.len() <= POLISHED
            && (self.standing().violation > 0.0 || falsely_pinned())
    }

    /// Whether Play has nothing left to show: no pair step, and no polish of the last digits.
    pub fn is_finished(&self) -> bool {
        self.status() != Status::Running && (self.solved || !self.is_rough())
    }

    /// Whether plain SMO is going back and forth without getting nearer.
    pub fn is_zigzagging(&self) -> bool {
        self.status() == Status::Running && is_zigzagging(&self.log[..self.position])
    }

    /// Whether the run began at α = 0 and every step to the one on screen was picked by hand.
    pub fn is_all_by_hand(&self) -> bool {
        let by_hand = |entry: &Entry| entry.pair().is_some_and(|step| step.reason == Reason::Hand);
        self.first_standing.dual_objective == 0.0 && self.log[..self.position].iter().all(by_hand)
    }

    /// Whether the problem is small and rational, so that every iterate's numbers are fractions.
    pub fn has_fractions(&self) -> bool {
        self.rational
    }

    /// The iterate at a position in fractions, if only pair steps lead there from α = 0.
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

    /// A solver at the iterate on screen, for trying pairs without taking them.
    pub fn trial(&self) -> Solver {
        let b = self.standing_at(self.position).b;
        Solver::certified(&self.problem, self.alpha.clone(), self.certificate(), Some(b))
    }

    /// The iterate before the one on screen, as a run of its own.
    pub fn before_step(&self) -> Self {
        let at = self.position.saturating_sub(1);
        Self::new(&self.problem, self.rule, self.alpha_at(at), Some(self.standing_at(at).b), self.step_at(at))
    }

    /// Shows another position, or the newest if there is no such.
    pub fn seek(&mut self, position: usize) {
        let position = position.min(self.log.len());
        if position != self.position {
            travel(&self.log, &mut self.alpha, self.position, position);
            (self.position, self.derived) = (position, Derived::new(None));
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
        travel(&self.log, &mut self.alpha, self.position, self.position + 1);
        condense(&mut self.log);
        self.solved = false;
        (self.position, self.derived, self.stopped) = (self.log.len(), Derived::new(certificate), None);
    }

    /// Makes the iterate on screen the newest.
    fn branch(&mut self) {
        self.log.truncate(self.position);
        self.solved = false;
        self.exact.get_mut().truncate(self.position + 1);
        (self.solver, self.stopped) = (self.trial().with_rule(self.rule, SEED), None);
    }

    pub(super) fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
        self.branch();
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

    pub(super) fn step_pair(&mut self, i: usize, j: usize) -> Result<(), Stuck> {
        if self.position < self.log.len() {
            self.trial().preview(i, j)?;
            self.branch();
        }
        self.repeat([i, j], Reason::Hand)
    }

    /// Takes a given pair at the newest step.
    pub(super) fn repeat(&mut self, pair: [usize; 2], reason: Reason) -> Result<(), Stuck> {
        self.solver.repeat(pair, reason, None).map(|step| self.append(Move::Pair(step), None))
    }

    /// Moves from the newest step straight to a feasible α. Of `status`, only a reason to stop is believed.
    pub(super) fn jump(&mut self, raw: Vec<f64>, certificate: Option<Certificate>, status: Status) {
        self.seek(usize::MAX);
        let noise = Noise::new(&self.problem, &raw, 0.0);
        let tidy: Vec<_> = raw.iter().map(|&alpha| noise.bounded(alpha, self.problem.c())).collect();
        let is_tidier =
            self.problem.len() <= POLISHED && tidy != raw && self.problem.as_ref().is_feasible(&tidy);
        let (alpha, certificate) = if is_tidier { (tidy, None) } else { (raw, certificate) };
        let both = self.alpha.iter().zip(&alpha).map(|(&old, &new)| [old, new]);
        let changes: Vec<_> = both.enumerate().filter(|(_, [old, new])| old != new).collect();
        let certificate = certificate.unwrap_or_else(|| Certificate::new(&self.problem, &alpha));
        let stopped = (matches!(status, Status::Stopped(_)) && !certificate.optimal).then_some(status);
        let kind = if self.status() == Status::Optimal { JumpKind::Polish } else { JumpKind::Solve };
        if !changes.is_empty() {
            self.solver =
                Solver::certified(&self.problem, alpha, &certificate, None).with_rule(self.rule, SEED);
            let after = self.solver.standing();
            self.append(Move::Jump { kind, changes, after }, Some(certificate));
        }
        (self.stopped, self.solved) = (stopped, true);
    }
}
