//! What the panels work out, kept for as long as it holds.

use std::cell::RefCell;
use std::rc::Rc;

use super::fit::linear_optimum;
use super::{Choices, Contest, Fan, Features, Fit, Gram, Logistic, Plane, Rescaled, Score, Sigmoid};
use crate::Status;
use crate::session::Run;

/// A value, kept until it is asked for under another key.
pub struct Memo<K, V>(RefCell<Option<(K, Rc<V>)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    /// The value for `key`.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> Rc<V> {
        let mut kept = self.0.borrow_mut();
        kept.take_if(|(old, _)| *old != key);
        kept.get_or_insert_with(|| (key, Rc::new(make()))).1.clone()
    }
}

/// The reader's line against SMO's and the best.
#[derive(Clone, Copy)]
pub struct Match {
    /// What they compete on.
    pub contest: Contest,
    /// The reader's line, as in [`Choices::line`].
    pub line: [f64; 3],
    /// Its score.
    pub yours: Score,
    /// That of SMO's line at the step on screen, if it has one.
    pub smo: Option<Score>,
    /// That of the best straight line, if there is one.
    pub best: Option<Score>,
}

/// The panels' results for a run. Each is worked out when it is first asked for.
#[derive(Default)]
pub struct Findings {
    /// The iterate on screen, and the one that the slow mode shows in the middle of a step.
    fits: [Memo<(u32, [usize; 2]), Fit>; 2],
    game: Memo<(u32, Option<[f64; 3]>), Option<Match>>,
    optimum: Memo<(u32, bool), Option<Plane>>,
    fan: Memo<u32, Option<Fan>>,
    logistic: Memo<u32, Option<Logistic>>,
    gram: Memo<(u32, Option<[usize; 2]>), Gram>,
    sigmoid: Memo<u32, Sigmoid>,
}

impl Findings {
    /// The iterate on screen.
    pub fn fit(&self, run: &Run) -> Rc<Fit> {
        self.fit_at(run, [run.position(); 2])
    }

    /// See [`Fit::new`].
    pub fn fit_at(&self, run: &Run, positions: [usize; 2]) -> Rc<Fit> {
        self.fits[usize::from(positions != [run.position(); 2])]
            .get((run.revision(), positions), || Fit::new(run, positions))
    }

    /// The best straight line for the run's points and C, whatever its kernel and however far it has got.
    pub fn optimum(&self, run: &Run) -> Option<Plane> {
        let is_solved = run.status() == Status::Optimal && !run.is_rough();
        *self.optimum.get((run.id(), is_solved), || {
            let fit = self.fit(run);
            fit.plane().filter(|_| is_solved).or_else(|| linear_optimum(&fit.members, false))
        })
    }

    /// The reader's line, scored. `None` without two classes.
    pub fn play(&self, run: &Run, choices: &Choices) -> Option<Match> {
        *self.game.get((run.revision(), choices.line), || self.score(run, choices.line))
    }

    fn score(&self, run: &Run, line: Option<[f64; 3]>) -> Option<Match> {
        let fit = Some(self.fit(run)).filter(|fit| fit.has_two_sides())?;
        let (members, optimum) = (&fit.members, self.optimum(run));
        let (contest, line) = (Contest::on(members, optimum), line.unwrap_or_else(|| first_line(&fit)));
        let score = |plane| Score::of(plane, members, contest);
        let yours = Score::of_drawn(Plane::through([line[0], line[1]], line[2]), members, contest);
        Some(Match { contest, line, yours, smo: fit.plane().map(score), best: optimum.map(score) })
    }

    /// The reader's line, or else SMO's, or else the best, at the chosen scale.
    pub fn rescaled(&self, run: &Run, choices: &Choices) -> Option<Rescaled> {
        let fit = Some(self.fit(run)).filter(|fit| fit.has_two_sides())?;
        let plane = if choices.own_line {
            self.play(run, choices)?.yours.plane
        } else {
            fit.plane().or_else(|| self.optimum(run))?
        };
        Rescaled::new(plane, &fit.members, choices.scale)
    }

    /// The separating lines.
    pub fn fan(&self, run: &Run) -> Rc<Option<Fan>> {
        self.fan.get(run.id(), || Fan::new(&self.fit(run).members, self.optimum(run)))
    }

    /// Logistic regression on the run's points.
    pub fn logistic(&self, run: &Run) -> Option<Logistic> {
        *self.logistic.get(run.id(), || Logistic::fit(&self.fit(run).members))
    }

    /// The Gram matrix, with the rows of the step's pair.
    pub fn gram(&self, run: &Run) -> Rc<Gram> {
        let fit = self.fit(run);
        self.gram.get((run.id(), fit.pair), || Gram::new(&fit))
    }

    /// The sigmoid's matrix on the run's points.
    pub fn sigmoid(&self, run: &Run) -> Rc<Sigmoid> {
        self.sigmoid.get(run.id(), || Sigmoid::new(&self.fit(run)))
    }

    /// The members chosen for the trick, or else the first and one of the other class.
    pub fn trick_pair(&self, run: &Run, choices: &Choices) -> Option<[usize; 2]> {
        let fit = self.fit(run);
        let chosen = choices.trick.and_then(|[x, z]| Some([fit.index_of(x)?, fit.index_of(z)?]));
        let other = fit.members.iter().position(|member| member.y != fit.members[0].y);
        chosen.or(Some([0, other.unwrap_or(fit.members.len().checked_sub(1)?)]))
    }

    /// Those members, and their features.
    pub fn trick(&self, run: &Run, choices: &Choices) -> Option<([usize; 2], Features)> {
        let (fit, pair) = (self.fit(run), self.trick_pair(run, choices)?);
        // A round centre keeps the features easy to check by hand.
        let [min, max] = fit.bounds();
        let grain = 10f64.powf((max[0] - min[0]).max(max[1] - min[1]).max(1e-100).log10().floor());
        let centre = [0, 1].map(|axis| (min[axis].midpoint(max[axis]) / grain).round() * grain + 0.0);
        Some((pair, Features::new(fit.kernel, pair.map(|k| fit.members[k].input), centre)))
    }
}

/// Where the reader's line starts: between the classes' means, and askew enough to leave something to do.
fn first_line(fit: &Fit) -> [f64; 3] {
    const SKEW: f64 = 1.15;
    let mean = |y: i8| {
        let class: Vec<_> = fit.members.iter().filter(|member| member.y == y).copied().collect();
        super::spread(&class).0
    };
    let (p, q) = (mean(1), mean(-1));
    // The skew is judged with both axes scaled to the points, since the plot may be too.
    let [min, max] = fit.bounds();
    let [width, height] = [0, 1].map(|axis| max[axis] - min[axis]);
    let stretch =
        Some(height / width).filter(|ratio| ratio.is_normal() && !(0.25..4.0).contains(ratio)).unwrap_or(1.0);
    let angle = ((p[1] - q[1]) / stretch).atan2(p[0] - q[0]) + SKEW;
    [p[0].midpoint(q[0]), p[1].midpoint(q[1]), (stretch * angle.sin()).atan2(angle.cos())]
}
