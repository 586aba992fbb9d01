//! Each point on the loss curve, with its α beneath it.

use std::f64::consts::LN_2;

use plotters::style::Color;

use super::{Exhibit, level_line};
use crate::explain::decimal;
use crate::plot::clip::Rect;
use crate::plot::figure::{CENTRE, HAIRLINE};
use crate::plot::legend::Swatch;
use crate::plot::views::axes::{Axes, spanning};
use crate::plot::views::study::{MAX_POINTS, mark_radius};
use crate::plot::{Figure, Xy};
use crate::study::{Goal, Member, logistic_loss};

/// Logistic regression's line, on the plot.
pub(in crate::plot::views::study) fn logistic(figure: &mut Figure, exhibit: &Exhibit) {
    let Some(fit) = exhibit.studio.findings.logistic(exhibit.run) else { return };
    let (line, colour) = (level_line(figure, exhibit.camera, fit.plane, 0.0), figure.theme.second);
    for line in &line {
        figure.path(line, colour, 2.5);
        figure.reserve_along(line);
    }
    figure.name(&line, exhibit.say("logistic regression", "逻辑斯谛回归"), colour);
}

/// The stretch of the loss's argument to show. It moves in whole units, so that points slide and axes do not.
fn window(goal: Goal, arguments: &[f64]) -> Xy {
    let [low, high] = spanning(arguments.iter().copied(), 0.0);
    let round = |reach: f64| crate::plot::camera::round_step(reach.max(1e-9));
    match goal {
        Goal::Classes => [low.floor().clamp(-4.0, -1.0) - 0.3, high.ceil().clamp(3.0, 5.0) + 0.3],
        Goal::Regression(epsilon) => {
            [-1.05, 1.05].map(|side| side * round(high.max(-low).max(2.0 * epsilon)))
        }
        Goal::OneClass => [-1.05, 1.05].map(|side| side * round(high.max(-low))),
    }
}

pub(in crate::plot::views::study) fn loss(figure: &mut Figure, exhibit: &Exhibit) {
    let (theme, goal, [width, height]) = (figure.theme, exhibit.fit.goal, figure.size);
    let points = exhibit.sample(figure, MAX_POINTS / 2);
    let arguments: Vec<f64> =
        points.iter().zip(exhibit.fit.values(&points)).map(|(member, f)| goal.argument(member, f)).collect();
    let is_regression = matches!(goal, Goal::Regression(_));
    let (own_name, across) = match goal {
        Goal::Classes => (exhibit.say("hinge", "合页损失"), "y·f(x)"),
        Goal::Regression(_) => (exhibit.say("ε-insensitive", "ε 不敏感损失"), "x₂ − f(x₁)"),
        Goal::OneClass => (exhibit.say("hinge", "合页损失"), "f(x)"),
    };
    figure.key(Swatch::Line(theme.ink, 2.5), own_name);
    if goal == Goal::Classes {
        figure
            .key(Swatch::Line(theme.second, 1.75), exhibit.say("logistic, in bits", "逻辑斯谛损失（比特）"));
        figure.key(Swatch::Dashed(theme.muted), exhibit.say("0/1", "0-1 损失"));
    } else if is_regression {
        figure.key(Swatch::Line(theme.second, 1.75), exhibit.say("squared", "平方损失"));
    }
    let top = figure.legend();

    let [low, high] = window(goal, &arguments);
    let alpha = |member: &Member| if is_regression { member.weight } else { member.weight.abs() };
    let bound = points.iter().map(|member| member.upper).fold(0.0, f64::max);
    let largest = points.iter().map(|member| member.weight.abs()).fold(0.0, f64::max);
    // A C far above every α would press them all flat.
    let shows_c = bound.is_finite() && (largest == 0.0 || bound <= 3.0 * largest);
    let tallest = if shows_c {
        bound
    } else if largest > 0.0 {
        1.25 * largest
    } else {
        1.0
    };
    let (has_alpha, bottom) = (!exhibit.marks.hide_dual, height - 38.0);
    let split = if has_alpha { top + 0.62 * (height - top - 40.0) } else { bottom };
    let frame = |[from, to]: Xy, range: Xy| Axes {
        area: Rect { min: [44.0, from], max: [width - 12.0, to] },
        ranges: [[low, high], range],
    };
    let losses = frame([top + 14.0, split], [-0.07, 1.04].map(|share| share * goal.loss(low)));
    let alphas = frame(
        [split + 22.0, bottom],
        [if is_regression { -1.2 } else { -0.16 }, 1.2].map(|share| share * tallest),
    );

    let corner = goal.corner();
    let corners = if is_regression { vec![-corner, corner] } else { vec![corner] };
    let x = |argument: f64| losses.at([argument, 0.0])[0];
    let c = if goal == Goal::OneClass { "1" } else { "C" };
    let paying =
        if bound.is_finite() { format!("α = {c}") } else { exhibit.say("not allowed", "不允许").into() };
    let mut zones =
        vec![([low, corners[0]], if is_regression { "α* = C".into() } else { paying.clone() }, true)];
    zones.push(([corners[0], if is_regression { corner } else { high }], "α = 0".into(), false));
    zones.extend(is_regression.then_some(([corner, high], paying, true)));
    for ([from, to], name, pays) in zones {
        if pays {
            let zone = Rect { min: [x(from), top + 14.0], max: [x(to), bottom] };
            figure.polygon(&zone.corners(), theme.tint(theme.ink, 0.05));
        }
        let lean = if from == low {
            0.62
        } else if pays {
            0.38
        } else {
            0.5
        };
        let plain = if pays { exhibit.say("pays", "受罚") } else { exhibit.say("no loss", "没有损失") };
        let name = if has_alpha { &name } else { plain };
        figure.text([x(from + lean * (to - from)), top + 27.0], name, theme.ink, CENTRE.strong());
    }
    for &corner in &corners {
        figure.path(&[[x(corner), top + 40.0], [x(corner), bottom]], theme.ink.mix(0.25), HAIRLINE);
    }

    let curve = |loss: &dyn Fn(f64) -> f64| -> Vec<Xy> {
        (0..=60)
            .map(|k| low + (high - low) * f64::from(k) / 60.0)
            .map(|at| losses.at([at, loss(at)]))
            .collect()
    };
    let joints = || [low].into_iter().chain(corners.iter().copied()).chain([high]);
    figure.within(losses.area, |figure| {
        if goal == Goal::Classes {
            figure.dashed(
                &[[low, 1.0], [0.0, 1.0], [0.0, 0.0], [high, 0.0]].map(|at| losses.at(at)),
                theme.muted,
                1.5,
                4.0,
            );
            figure.path(&curve(&|margin| logistic_loss(margin) / LN_2), theme.second, 1.75);
        } else if is_regression {
            figure.path(&curve(&|residual| residual * residual), theme.second, 1.75);
        }
        let own: Vec<Xy> = joints().map(|at| losses.at([at, goal.loss(at)])).collect();
        figure.path(&own, theme.ink, 2.5);
        figure.reserve_along(&own);
    });
    // KKT puts every point on this staircase, and SMO moves them there.
    let level = if shows_c { bound } else { 2.0 * tallest };
    let stairs = if is_regression {
        vec![[low, -level], [-corner, -level], [-corner, 0.0], [corner, 0.0], [corner, level], [high, level]]
    } else {
        vec![[low, level], [corner, level], [corner, 0.0], [high, 0.0]]
    };
    let stairs: Vec<Xy> = stairs.into_iter().map(|at| alphas.at(at)).collect();
    let free = format!("0 < α < {}", if bound.is_finite() { c } else { "∞" });
    let mut heights =
        vec![(0.0, "0".to_owned()), if shows_c { (bound, c.into()) } else { (largest, decimal(largest, 2)) }];
    heights.extend((is_regression && shows_c).then(|| (-bound, "−C".into())));
    heights.dedup_by_key(|height| height.0);
    let mut charts = vec![(&losses, losses.ticks(1, 0.2 * goal.loss(low)), exhibit.say("loss", "损失"))];
    if has_alpha {
        figure.within(alphas.area, |figure| figure.path(&stairs, theme.ink.mix(0.55), 1.5));
        figure.tag(alphas.at([corner, 0.6 * tallest]), 10.0, &free, theme.ink, CENTRE.strong());
        charts.push((&alphas, heights, if is_regression { "α − α*" } else { "α" }));
    }
    for (axes, heights, name) in charts {
        let (ticks, across) =
            if axes.area.max[1] == bottom { (axes.ticks(0, 0.0), across) } else { (Vec::new(), "") };
        axes.draw(figure, [ticks, heights], [across, ""]);
        let middle = axes.area.min[1].midpoint(axes.area.max[1]);
        figure.text([9.0, middle], name, theme.ink, CENTRE.turned(-std::f64::consts::FRAC_PI_2));
    }

    let radius = mark_radius(points.len());
    for (member, &argument) in points.iter().zip(&arguments) {
        let shown = argument.clamp(low, high);
        let places = [losses.at([shown, goal.loss(shown)]), alphas.at([shown, alpha(member)])];
        let places = &places[..=usize::from(has_alpha)];
        if exhibit.marks.focus == Some(member.point) {
            figure.path(places, theme.glow, 2.5);
            let text = format!(
                "{} {}: ξ = {}",
                exhibit.say("point", "点"),
                member.point + 1,
                decimal((goal.loss(argument) * 1e9).round() / 1e9, 3)
            );
            figure.tag(places[0], radius + 8.0, &text, theme.ink, CENTRE.strong());
        }
        places.iter().for_each(|&at| exhibit.point(figure, member, at, radius));
    }
    if arguments.iter().any(|argument| !(low..=high).contains(argument)) {
        exhibit.note(figure, exhibit.say("farther points wait at the edge", "更远的点画在边缘"));
    }
}
