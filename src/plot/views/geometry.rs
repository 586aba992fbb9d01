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

/// The hull and α-weighted mean of the class with y = +1, then of the other, in the data. Under the linear kernel only.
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
        let (problem, dual) = (run.problem(), run.dual());
        let [negative, positive] = run.classes().filter(|_| problem.kernel() == Kernel::Linear)?;
        let (labels, total) = ([positive, negative], run.alpha().iter().sum::<f64>());
        // Each class's α sum to half of all, so as weights of a mean they are at most 2C/Σα.
        let cap = |label| 2.0 * dual.c() * problem.task().weight(problem.dataset(), label) / total;
        let weights =
            dual.witness().map_or_else(|| run.alpha().iter().copied().enumerate().collect(), <[_]>::to_vec);
        let mean =
            |label| weighted_mean(problem, label, weights.iter().map(|&(k, weight)| (dual.row(k), weight)));
        let is_reduced = labels.into_iter().any(|label| cap(label) < 1.0);
        Some(Self {
            hulls: labels.map(|label| hull(problem, label, 1.0)),
            reduced: is_reduced.then(|| labels.map(|label| hull(problem, label, cap(label).min(1.0)))),
            means: labels.map(mean),
            meet: dual.witness().is_some(),
        })
    }
}

impl Plot<'_> {
    /// The hulls, if they were asked for or explain why there is no answer.
    pub(super) fn geometry(&self) -> Option<&Geometry> {
        let is_wanted = self.marks.hulls || self.session.run().dual().witness().is_some();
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
    let colours = [1, 0].map(|side| figure.theme.classes[plot.picture.sides()[side]]);
    for (side, colour) in colours.into_iter().enumerate() {
        let full = on_screen(&geometry.hulls[side]);
        if geometry.reduced.is_some() {
            figure.outline(&full, colour.mix(0.45), 1.0);
        }
        let shown = geometry.reduced.as_ref().map_or(full, |reduced| on_screen(&reduced[side]));
        figure.polygon(&shown, colour.mix(0.2));
        figure.outline(&shown, colour, 1.5);
    }
    let (filled, whole) =
        (Swatch::Areas(colours.map(|colour| colour.mix(0.4))), language.pick("convex hull", "凸包"));
    if geometry.reduced.is_some() {
        figure.key(Swatch::Line(colours[0].mix(0.45), 1.0), whole);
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
