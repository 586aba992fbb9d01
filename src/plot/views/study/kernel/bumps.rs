//! f built up one bump at a time, and regression's curve, whose bumps need no third dimension.

use std::rc::Rc;

use plotters::style::{Color, RGBAColor};

use super::{Exhibit, phase};
use crate::Kernel;
use crate::plot::figure::{CENTRE, HAIRLINE};
use crate::plot::legend::Swatch;
use crate::plot::theme::Theme;
use crate::plot::views::axes::{Axes, spanning};
use crate::plot::views::study::{MAX_POINTS, mark_radius};
use crate::plot::{Figure, Xy};
use crate::study::{Fit, Goal, Member};

/// Up to this many bumps are added one after another, and drawn singly. More grow together.
const MAX_IN_TURN: usize = 40;

/// Whether the bumps are added one after another. A power's terms reach over the whole plane, and mean
/// little until they have cancelled.
pub(super) fn are_added_in_turn(fit: &Fit) -> bool {
    let mut voters = fit.members.iter().filter(|member| member.weight != 0.0);
    matches!(fit.kernel, Kernel::Rbf { .. }) && voters.nth(MAX_IN_TURN).is_none()
}

/// The fit with `share` of its bumps added, and the index of the one that is growing.
pub(super) fn partly_built(fit: &Rc<Fit>, share: f64) -> (Rc<Fit>, Option<usize>) {
    if share >= 1.0 {
        return (fit.clone(), None);
    }
    let mut built = Fit::clone(fit);
    if !are_added_in_turn(fit) {
        built.members.iter_mut().for_each(|member| member.weight *= phase(share, [0.0, 1.0]));
        return (built.into(), None);
    }
    let side = |sign: f64| (0..fit.members.len()).filter(move |&k| sign * fit.members[k].weight > 0.0);
    let count = side(1.0).chain(side(-1.0)).count();
    // Regression's curve starts from b, but a landscape starts from the plane.
    built.b *= if let Goal::Regression(_) = fit.goal { 1.0 } else { phase(share, [0.0, 0.1]) };
    // Hills and hollows take turns, which keeps the sum so far small.
    let order = (0..count).flat_map(|turn| [side(1.0).nth(turn), side(-1.0).nth(turn)]).flatten();
    let mut growing = None;
    for (turn, k) in order.enumerate() {
        let grown = phase(share * count as f64, [turn as f64, turn as f64 + 1.0]);
        built.members[k].weight *= grown;
        growing = growing.or((grown > 0.0 && grown < 1.0).then_some(k));
    }
    (built.into(), growing)
}

/// The bumps to pick out, with their colours: the one growing, or else the step's two and the one touched.
pub(super) fn lit(
    exhibit: &Exhibit,
    fit: &Fit,
    growing: Option<usize>,
    theme: &Theme,
) -> Vec<(Member, RGBAColor)> {
    let is_built = exhibit.choices.lift >= 1.0;
    let pair = exhibit.pair().copied().zip(theme.pair).filter(|_| is_built);
    let touched = exhibit.marks.focus.and_then(|point| fit.index_of(point)).filter(|&k| {
        is_built
            && fit.members[k].weight != 0.0
            && exhibit.pair().all(|moved| moved.point != fit.members[k].point)
    });
    pair.chain(growing.or(touched).map(|k| (fit.members[k], theme.second))).collect()
}

pub(super) fn name(exhibit: &Exhibit, member: &Member) -> String {
    let name = if matches!(exhibit.fit.kernel, Kernel::Rbf { .. }) {
        exhibit.say("bump {}", "点 {} 的鼓包")
    } else {
        exhibit.say("term {}", "点 {} 的项")
    };
    name.replace("{}", &(member.point + 1).to_string())
}

/// Regression's f in its tube, with each bump standing on b.
pub(super) fn draw(figure: &mut Figure, exhibit: &Exhibit, epsilon: f64) {
    let (theme, (fit, growing)) = (figure.theme, partly_built(&exhibit.fit, exhibit.choices.lift));
    let points = exhibit.sample(figure, MAX_POINTS / 2);
    figure.key(Swatch::Line(theme.ink, 2.5), exhibit.say("f, their sum", "f：各项之和"));
    figure.key(
        Swatch::Line(theme.muted.mix(0.6), HAIRLINE),
        exhibit.say("a support vector's term", "一个支持向量的项"),
    );
    figure.key(Swatch::Dashed(theme.muted), "b");
    let top = figure.legend();
    let [across, up] = [(0, 0.08), (1, 0.35)]
        .map(|(axis, spare)| spanning(points.iter().map(|member| member.at[axis]), spare));
    let mut axes =
        Axes::new(figure.size, [across, spanning([up[0], up[1], fit.b - epsilon, fit.b + epsilon], 0.03)]);
    (axes.area.min[1], axes.area.max[1]) = (top + 22.0, axes.area.max[1] - 14.0);
    let [from, to] = axes.ranges[0];
    let places: Vec<f64> = (0..=160).map(|k| from + (to - from) * f64::from(k) / 160.0).collect();
    let curve = |values: &[f64], shift: f64| -> Vec<Xy> {
        places.iter().zip(values).map(|(&x, f)| axes.at([x, f + shift])).collect()
    };
    let bump = |member: &Member| {
        let values: Vec<f64> =
            places.iter().map(|&x| member.weight * fit.kernel.value(member.input, [x, 0.0])).collect();
        curve(&values, fit.b)
    };
    let voters: Vec<&Member> = fit.members.iter().filter(|member| member.weight != 0.0).collect();

    figure.within(axes.area, |figure| {
        let f = fit.lattice(&places, &[0.0]);
        let tube: Vec<Xy> =
            curve(&f, epsilon).into_iter().chain(curve(&f, -epsilon).into_iter().rev()).collect();
        figure.polygon(&tube, theme.ink.mix(0.08));
        figure.dashed(&[from, to].map(|x| axes.at([x, fit.b])), theme.muted, HAIRLINE, 4.0);
        for member in voters.iter().step_by(voters.len().div_ceil(MAX_IN_TURN).max(1)) {
            figure.path(&bump(member), theme.muted.mix(0.4), HAIRLINE);
        }
        figure.path(&curve(&f, 0.0), theme.ink, 2.5);
        for (member, colour) in lit(exhibit, &fit, growing, &theme) {
            figure.path(&bump(&member), colour, 2.0);
            figure.tag(axes.at(member.at), 10.0, &name(exhibit, &member), colour, CENTRE.strong());
        }
        points.iter().for_each(|member| {
            exhibit.point(figure, member, axes.at(member.at), 0.8 * mark_radius(points.len()))
        });
    });
    axes.draw(figure, [axes.ticks(0, 0.0), axes.ticks(1, 0.0)], ["x₁", "x₂"]);
    if voters.len() > MAX_IN_TURN {
        exhibit.note(figure, exhibit.say("a sample of the terms", "只画出部分项"));
    }
}
