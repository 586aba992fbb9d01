//! The plot's hulls: the dual as the search for the closest points of two sets.

use plotters::style::Color;

use super::Plot;
use crate::Kernel;
use crate::explain::Word;
use crate::plot::figure::CENTRE;
use crate::plot::legend::Swatch;
use crate::plot::{Figure, Xy};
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
}

impl Plot<'_> {
    /// The hulls, if they were asked for or explain why there is no answer.
    pub(super) fn geometry(&self) -> Option<&Geometry> {
        let is_wanted = self.marks.hulls || self.session.run().problem().witness().is_some();
        self.stage
            .geometry
            .as_ref()
            .filter(|_| is_wanted && !self.marks.hide_answer)
            .map(|(_, geometry)| geometry)
    }
}

pub(super) fn hulls(figure: &mut Figure, plot: &Plot) {
    let (Some(geometry), language) = (plot.geometry(), plot.language) else { return };
    let on_screen = |hull: &[Xy]| hull.iter().copied().map(plot.camera.projection()).collect::<Vec<_>>();
    for (side, class) in CLASSES.into_iter().enumerate() {
        let (colour, full) = (figure.theme.class(class), on_screen(&geometry.hulls[side]));
        if geometry.reduced.is_some() {
            figure.outline(&full, colour.mix(0.45), 1.0);
        }
        let shown = geometry.reduced.as_ref().map_or(full, |reduced| on_screen(&reduced[side]));
        figure.polygon(&shown, colour.mix(0.2));
        figure.outline(&shown, colour, 1.5);
    }
    let (filled, whole) = (
        Swatch::Areas(CLASSES.map(|y| figure.theme.class(y).mix(0.4))),
        language.pick("convex hull", "凸包"),
    );
    if geometry.reduced.is_some() {
        figure.key(Swatch::Line(figure.theme.class(1).mix(0.45), 1.0), whole);
        figure.key(filled, language.pick("reduced hull", "缩减凸包"));
    } else {
        figure.key(filled, whole);
    }
}

pub(super) fn means(figure: &mut Figure, plot: &Plot) {
    let (Some(geometry), theme) = (plot.geometry(), figure.theme) else { return };
    let [Some(positive), Some(negative)] = geometry.means.map(|mean| mean.map(plot.camera.projection()))
    else {
        return;
    };
    if geometry.meet {
        figure.circle(positive, 15.0, theme.glow.mix(0.6), None);
        figure.dot(positive, 5.0, theme.ink);
        return figure.tag(positive, 14.0, plot.language.say(Word::HullsMeet), theme.ink, CENTRE.strong());
    }
    figure.path(&[negative, positive], theme.second, 3.0);
    figure.reserve_along(&[negative, positive]);
    figure.key(Swatch::Dot(theme.second), plot.language.pick("α-weighted mean", "α 加权均值"));
    for (at, name) in [(positive, "c₊"), (negative, "c₋")] {
        figure.dot(at, 4.5, theme.second);
        figure.reserve(at, 6.0);
        figure.tag(at, 6.0, name, theme.second, CENTRE.strong());
    }
}
