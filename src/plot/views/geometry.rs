//! The plot's hulls: the dual as the search for the closest points of two sets.

use plotters::style::Color;

use crate::Kernel;
use crate::explain::{Language, Word};
use crate::plot::figure::CENTRE;
use crate::plot::{Camera, Figure, Xy};
use crate::session::Run;
use crate::solver::hull::{hull, weighted_mean};

const CLASSES: [i8; 2] = [1, -1];

/// Each class's hull and its α-weighted mean, in the data. Under the linear kernel only.
pub(in crate::plot) struct Geometry {
    hulls: [Vec<Xy>; 2],
    /// The reduced hulls, where C cuts the hulls down.
    reduced: Option<[Vec<Xy>; 2]>,
    means: [Option<Xy>; 2],
    /// Whether the means are a witness that the hulls meet.
    meet: bool,
}

impl Geometry {
    pub fn new(run: &Run) -> Option<Self> {
        let problem = run.problem();
        // Each class's α sum to half of all, so as weights of a mean they are at most 2C/Σα.
        let cap = 2.0 * problem.c() / run.alpha().iter().sum::<f64>();
        let mean = |class| match problem.witness() {
            Some(weights) => weighted_mean(problem, class, weights.iter().copied()),
            None => weighted_mean(problem, class, run.alpha().iter().copied().enumerate()),
        };
        (problem.kernel() == Kernel::Linear).then(|| Self {
            hulls: CLASSES.map(|class| hull(problem, class, 1.0)),
            reduced: (cap < 1.0).then(|| CLASSES.map(|class| hull(problem, class, cap))),
            means: CLASSES.map(mean),
            meet: problem.witness().is_some(),
        })
    }

    pub(super) fn hulls(&self, figure: &mut Figure, camera: &Camera) {
        let on_screen = |hull: &[Xy]| hull.iter().copied().map(camera.projection()).collect::<Vec<_>>();
        for (side, class) in CLASSES.into_iter().enumerate() {
            let (colour, full) = (figure.theme.class(class), on_screen(&self.hulls[side]));
            if self.reduced.is_some() && !full.is_empty() {
                figure.dashed(&[&full[..], &full[..1]].concat(), colour.mix(0.6), 1.0, 5.0);
            }
            let shown = self.reduced.as_ref().map_or(full, |reduced| on_screen(&reduced[side]));
            figure.polygon(&shown, colour.mix(0.2));
            figure.outline(&shown, colour, 1.5);
        }
    }

    pub(super) fn means(&self, figure: &mut Figure, camera: &Camera, language: Language) {
        let ([Some(positive), Some(negative)], theme) =
            (self.means.map(|mean| mean.map(camera.projection())), figure.theme)
        else {
            return;
        };
        if self.meet {
            figure.circle(positive, 15.0, theme.glow.mix(0.6), None);
            figure.dot(positive, 5.0, theme.ink);
            return figure.tag(positive, 14.0, language.say(Word::HullsMeet), theme.ink, CENTRE.strong());
        }
        figure.path(&[negative, positive], theme.second, 3.0);
        for (at, name) in [(positive, "c₊"), (negative, "c₋")] {
            figure.dot(at, 4.5, theme.second);
            figure.tag(at, 8.0, name, theme.second, CENTRE.strong());
        }
    }
}
