//! What follows from the iterate on screen, without rounding noise. Each part is worked out when first asked for.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicU32, Ordering};

use super::Run;
use super::reading::{Noise, Reading};
use crate::solver::{Certificate, solve_from};
use crate::{AtBound, Model, PointState, Standing, Status, Task, Uniqueness};

/// The work that may go into polishing a copy, to see what the optimum leaves open.
const POLISH_BUDGET: u64 = 2_000_000;

/// How many points are out of place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Misclassified, or outside the tube, or outliers.
    pub wrong: usize,
    /// Short of their margin, or past the edge of the tube or the region.
    pub short: usize,
    /// Those of them whose α could rise.
    pub pushing: usize,
    /// Those of them that are past the other class's margin too.
    pub beyond: usize,
    /// Clear of their margin, though their α could fall.
    pub idle: usize,
}

#[derive(Default)]
pub(super) struct Shown {
    revision: u32,
    certificate: OnceCell<Certificate>,
    reading: OnceCell<Reading>,
    alpha: OnceCell<Vec<f64>>,
    tally: OnceCell<Tally>,
    votes: OnceCell<Vec<f64>>,
    uniqueness: OnceCell<Uniqueness>,
}

/// Greater than every earlier one.
pub(super) fn next_revision() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Shown {
    pub fn new(certificate: Option<Certificate>) -> Self {
        let certificate = certificate.map_or_else(OnceCell::new, OnceCell::from);
        Self { revision: next_revision(), certificate, ..Self::default() }
    }
}

impl Run {
    /// Changes whenever the iterate on screen does.
    pub fn revision(&self) -> u32 {
        self.shown.revision
    }

    pub(crate) fn certificate(&self) -> &Certificate {
        self.shown.certificate.get_or_init(|| Certificate::new(self.dual(), &self.raw_alpha))
    }

    fn reading(&self) -> &Reading {
        let f = || self.errors().into_iter().zip(self.dual().target()).map(|(error, t)| error + t).collect();
        let raw = self.standing_at(self.position());
        self.shown.reading.get_or_init(|| Reading::new(self.dual(), &self.raw_alpha, raw, self.status(), f))
    }

    /// Each variable's E. The solver's running gradient saves a certificate in each frame of Play.
    fn errors(&self) -> Vec<f64> {
        if self.position() == self.log().len() {
            return self.solver.errors().collect();
        }
        let b = self.standing_at(self.position()).b;
        self.certificate().gradient.iter().map(|gradient| b - gradient).collect()
    }

    /// What counts as rounding noise in the iterate on screen.
    pub fn noise(&self) -> Noise {
        self.reading().noise
    }

    /// What counts as rounding noise at a position.
    pub fn noise_at(&self, position: usize) -> Noise {
        Noise::new(self.dual(), &self.alpha_at(position), self.standing_at(position).b)
    }

    /// The α on screen, one for each variable of the dual.
    pub fn alpha(&self) -> &[f64] {
        // A large scene's α are only within the tolerance, and copying them would show in the frame's time.
        if !self.dual().precision().polish {
            return &self.raw_alpha;
        }
        self.shown.alpha.get_or_init(|| self.noise().multipliers(self.dual(), &self.raw_alpha))
    }

    /// The standing on screen.
    pub fn standing(&self) -> Standing {
        self.reading().standing
    }

    /// The w on screen, under the linear kernel. In regression its second part is 0.
    pub fn weights(&self) -> Option<[f64; 2]> {
        self.reading().w
    }

    /// Whether w = 0 on screen, so that f is b everywhere: there is no boundary, or the fit is level.
    pub fn is_flat(&self) -> bool {
        self.reading().flat
    }

    /// The f on screen, at any point of the plane.
    pub fn model(&self) -> Model {
        let zeros = self.is_flat().then(|| vec![0.0; self.dual().len()]);
        Model::new(self.dual(), zeros.as_deref().unwrap_or(self.alpha()), self.standing().b)
    }

    /// f at every point of the scene, also those of other classes.
    pub(super) fn votes(&self) -> &[f64] {
        self.shown.votes.get_or_init(|| self.f(self.problem().x1(), self.problem().x2()))
    }

    /// f at any places.
    pub(super) fn f(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        let noise = self.noise();
        self.model().values(x1, x2).into_iter().map(|f| noise.f(f)).collect()
    }

    /// The points of this pair of classes that it does not clearly give to their own.
    pub(super) fn losers(&self) -> impl Iterator<Item = usize> {
        let (dual, errors) = (self.dual(), self.errors());
        let margin = move |k: usize| 1.0 + f64::from(dual.y()[k]) * errors[k];
        (0..dual.len()).filter(move |&k| margin(k) <= dual.tolerance()).map(|k| dual.row(k))
    }

    /// The α, margin and KKT case of variable `k` on screen.
    pub fn point(&self, k: usize) -> PointState {
        let b = self.standing_at(self.position()).b;
        self.noise().point(self.dual(), k, self.certificate().state(self.dual(), &self.raw_alpha, k, b))
    }

    /// The same for a point of the scene, unless its class is not one of this run's. In regression `alpha` is
    /// α − α*, and `margin` is the residual x₂ − f(x).
    pub fn row(&self, point: usize) -> Option<PointState> {
        let mut states = self.dual().variables_of(point).map(|k| self.point(k));
        let above = states.next()?;
        Some(states.next().map_or(above, |below| PointState {
            alpha: self.noise().alpha(above.alpha - below.alpha),
            margin: self.noise().f(self.problem().x2()[point] - above.margin),
            slack: above.slack + below.slack,
            kkt: above.kkt.max(below.kkt),
        }))
    }

    /// How many points are out of place on screen. A point with f = 0 is given to class −1.
    pub fn tally(&self) -> Tally {
        *self.shown.tally.get_or_init(|| {
            let (dual, noise, mut tally) = (self.dual(), self.noise(), Tally::default());
            let (has_classes, tolerance) =
                (matches!(self.problem().task(), Task::Classify { .. }), dual.tolerance());
            // A point that SMO has put on the edge is only as near to it as the violation allows.
            let blur = self.standing().violation.min(tolerance);
            // For classes f = E + y, and its sign decides. Elsewhere a point is wrong once it is past its edge.
            let limit = |y: i8| match has_classes {
                true if y > 0 => noise.in_f() - 1.0,
                true => -noise.in_f() - 1.0,
                false => -blur.max(noise.in_f()),
            };
            let limits = [limit(-1), limit(1)];
            let boxes = self.alpha().iter().zip(dual.upper()).zip(dual.y());
            for (error, ((alpha, upper), &y)) in self.errors().into_iter().zip(boxes) {
                let (clearance, at) = (f64::from(y) * error, AtBound::of(alpha, Some(upper)));
                let can_rise = at != AtBound::Upper;
                tally.wrong += usize::from(clearance < limits[usize::from(y > 0)]);
                tally.short += usize::from(clearance < -tolerance);
                tally.pushing += usize::from(can_rise & (clearance < -tolerance));
                tally.beyond += usize::from(has_classes & (clearance < -2.0 - tolerance));
                tally.idle += usize::from((at != AtBound::Lower) & (clearance > tolerance));
            }
            tally
        })
    }

    /// What the optimum on screen leaves open. The tolerance blurs that, so it is asked of a polished copy.
    pub fn uniqueness(&self) -> Uniqueness {
        if self.status() != Status::Optimal {
            return Uniqueness::default();
        }
        *self.shown.uniqueness.get_or_init(|| {
            if !self.is_rough() {
                return Uniqueness::of(self.dual(), self.alpha(), self.certificate());
            }
            let polished = solve_from(self.dual(), self.raw_alpha.clone(), Some(POLISH_BUDGET), &mut |_| ());
            Uniqueness::of(self.dual(), &polished.alpha, &polished.certificate)
        })
    }

    /// Whether the iterate is optimal within the tolerance, but not yet to the digits that Solve would reach.
    pub fn is_rough(&self) -> bool {
        // An α that only noise keeps off its bound would pin b to one end of its range.
        let any_free =
            |alpha: &[f64]| (0..alpha.len()).any(|k| self.dual().at_bound(k, alpha[k]) == AtBound::Free);
        let falsely_pinned = || any_free(&self.raw_alpha) && !any_free(self.alpha());
        self.status() == Status::Optimal
            && self.dual().precision().polish
            && (self.standing().violation > 0.0 || falsely_pinned())
    }
}
