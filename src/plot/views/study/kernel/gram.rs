//! The Gram matrix as a heat map, and beside it the sigmoid's parabola.

use plotters::style::{Color, RGBAColor};

use super::Exhibit;
use crate::explain::decimal;
use crate::plot::clip::Rect;
use crate::plot::figure::{CENTRE, HAIRLINE, LEFT, RIGHT, Shape};
use crate::plot::theme::{Theme, blend};
use crate::plot::{Figure, Xy, plus};
use crate::study::Gram;

/// Shades on each side of zero. Neighbouring cells of one shade are painted as one.
const SHADES: f64 = 20.0;

/// The colour of a value from −1 to 1. Neither end is a class's blue or orange.
fn heat(theme: &Theme, share: f64) -> RGBAColor {
    match share {
        ..0.0 => theme.tint(theme.classes[3], -share),
        ..0.7 => theme.tint(theme.second, share / 0.7),
        _ => blend(theme.second, theme.ink, share - 0.7),
    }
}

/// Draws a matrix in a square, with the classes along its edges and two rows lit. Returns its largest entry.
fn heat_map(
    figure: &mut Figure,
    exhibit: &Exhibit,
    gram: &Gram,
    corner: Xy,
    side: f64,
    lit: &[usize],
) -> f64 {
    let (theme, n) = (figure.theme, gram.members.len());
    let cell = side / n as f64;
    // Whole pixels leave no seams between cells.
    let at =
        |column: usize, row: usize| plus(corner, [column as f64 * cell, row as f64 * cell]).map(f64::round);
    let largest = gram.values.iter().fold(1e-300, |largest: f64, value| largest.max(value.abs()));
    for (row, values) in gram.values.chunks(n).enumerate() {
        let shades: Vec<f64> =
            values.iter().map(|value| (SHADES * value / largest).round() / SHADES).collect();
        let mut column = 0;
        for run in shades.chunk_by(|a, b| a == b) {
            let area = Rect { min: at(column, row), max: at(column + run.len(), row + 1) };
            figure.shapes.extend((run[0] != 0.0).then(|| Shape::Box(area, heat(&theme, run[0]))));
            column += run.len();
        }
        for (column, &value) in values.iter().enumerate().filter(|_| cell >= 24.0) {
            let text = decimal(if value.abs() < 0.005 * largest.min(1.0) { 0.0 } else { value }, 2);
            if CENTRE.small().width(&text) < cell + 2.0 {
                let ink = if shades[column].abs() > 0.55 { theme.paper } else { theme.ink };
                figure.text(plus(at(column, row), [cell / 2.0; 2]), &text, ink, CENTRE.small());
            }
        }
    }
    figure.outline(&Rect { min: at(0, 0), max: at(n, n) }.corners(), theme.ink.mix(0.25), HAIRLINE);
    let split = gram.members.iter().take_while(|member| member.y > 0).count();
    for line in [[at(split, 0), at(split, n)], [at(0, split), at(n, split)]] {
        figure.path(&line, theme.ink.mix(0.5), HAIRLINE);
    }

    for (k, member) in gram.members.iter().enumerate() {
        let middle = (k as f64 + 0.5) * cell;
        let radius = (0.45 * cell).min(4.0);
        for place in [[-7.0, middle], [middle, -7.0]].map(|offset| plus(corner, offset)) {
            figure.glyph(place, exhibit.class(member.y), radius, exhibit.colour(figure, member.y));
            exhibit.target(place, member);
        }
        (0..n)
            .step_by(n.div_ceil(16))
            .for_each(|column| exhibit.target(plus(at(column, k), [cell / 2.0; 2]), member));
        let side = lit.iter().position(|&point| point == member.point);
        let colour = side
            .map(|side| theme.pair[side])
            .or((exhibit.marks.focus == Some(member.point)).then_some(theme.glow));
        if let Some(colour) = colour {
            figure.outline(&Rect { min: at(0, k), max: at(n, k + 1) }.grown(0.5).corners(), colour, 2.0);
        }
        if colour.is_some() || cell >= 13.0 {
            let (ink, style) =
                side.map_or((theme.muted, RIGHT.small()), |side| (theme.pair[side], RIGHT.medium()));
            figure.text(plus(corner, [-14.0, middle]), &(member.point + 1).to_string(), ink, style);
        }
    }
    exhibit.note_sample(figure, n);
    largest
}

fn eigenvalue(exhibit: &Exhibit, gram: &Gram) -> String {
    format!("{} {}", exhibit.say("least eigenvalue", "最小特征值"), decimal(gram.least_eigenvalue, 4))
}

pub(in crate::plot::views::study) fn gram(figure: &mut Figure, exhibit: &Exhibit) {
    let (theme, [width, height], gram) =
        (figure.theme, figure.size, exhibit.studio.findings.gram(exhibit.run));
    let side = (width - 120.0).min(height - 54.0).max(10.0);
    let corner = [(width - side) / 2.0 - 8.0, 18.0];
    let pair: Vec<usize> = exhibit.pair().map(|member| member.point).collect();
    let largest = heat_map(figure, exhibit, &gram, corner, side, &pair);
    figure.text(
        plus(corner, [side / 2.0, side + 14.0]),
        &eigenvalue(exhibit, &gram),
        theme.ink,
        CENTRE.medium(),
    );

    let lowest = if gram.values.iter().any(|&value| value < 0.0) { -1.0 } else { 0.0 };
    let key = |share: f64| {
        plus(corner, [side + 12.0, (20.0 + 0.6 * side * (1.0 - share) / (1.0 - lowest)).round()])
    };
    for shade in (lowest * SHADES) as i32..SHADES as i32 {
        let [low, high] = [shade, shade + 1].map(|shade| f64::from(shade) / SHADES);
        figure.shapes.push(Shape::Box(
            Rect { min: key(high), max: plus(key(low), [9.0, 0.0]) },
            heat(&theme, low.midpoint(high)),
        ));
    }
    figure.text(plus(key(1.0), [-2.0, -16.0]), "K(x, z)", theme.ink, LEFT.small());
    for share in [1.0, 0.0, -1.0].into_iter().filter(|&share| share >= lowest) {
        figure.text(plus(key(share), [13.0, 0.0]), &decimal(share * largest, 2), theme.muted, LEFT.small());
    }
}

pub(in crate::plot::views::study) fn sigmoid(figure: &mut Figure, exhibit: &Exhibit) {
    let (theme, [width, height], sigmoid) =
        (figure.theme, figure.size, exhibit.studio.findings.sigmoid(exhibit.run));
    let side = (0.52 * width - 44.0).min(height - 84.0).max(10.0);
    let corner = [40.0, (height - side) / 2.0];
    let pair: Vec<_> = sigmoid.pair.iter().flatten().map(|&row| sigmoid.gram.members[row]).collect();
    let points: Vec<usize> = pair.iter().map(|member| member.point).collect();
    heat_map(figure, exhibit, &sigmoid.gram, corner, side, &points);
    let bad = theme.legible(theme.classes[3]);
    figure.text(plus(corner, [side / 2.0, -28.0]), "tanh(γ x·z + r)", theme.ink, CENTRE.medium());
    figure.text(
        plus(corner, [side / 2.0, side + 16.0]),
        &eigenvalue(exhibit, &sigmoid.gram),
        bad,
        CENTRE.medium(),
    );

    let (left, right) = (corner[0] + side + 22.0, width - 12.0);
    let middle = left.midpoint(right);
    let Some(rows) = sigmoid.pair else {
        return figure.text(
            [middle, height / 2.0],
            exhibit.say("no pair has η < 0", "没有 η < 0 的点对"),
            theme.muted,
            CENTRE,
        );
    };
    figure.text(
        [middle, corner[1] - 28.0],
        exhibit.say("the dual along one step", "一步之中的对偶目标"),
        theme.ink,
        CENTRE.medium(),
    );
    // Each parabola −½ηt² is drawn about its own vertex and to its own scale, since only its sign matters.
    let kernel = |p: usize, q: usize| exhibit.fit.kernel.value(pair[p].input, pair[q].input);
    let own = (kernel(0, 0) + kernel(1, 1) - 2.0 * kernel(0, 1)).max(0.0);
    let curves =
        [(own, exhibit.say("your kernel", "当前的核"), theme.ink), (sigmoid.gram.eta(rows), "sigmoid", bad)];
    for (place, (eta, name, colour)) in [0.0, 0.56].into_iter().zip(curves) {
        let bend = if eta == 0.0 { 0.0 } else { eta.signum() };
        let at = |t: f64| {
            [
                middle + t * (right - left) / 2.4,
                corner[1] + side * (place + 0.16 + 0.32 * bend * (t * t - 0.5)),
            ]
        };
        figure.path(&(-20..=20).map(|k| at(f64::from(k) / 20.0)).collect::<Vec<_>>(), colour, 2.5);
        figure.dot(at(0.0), 4.0, colour);
        let vertex = if eta < 0.0 {
            exhibit.say("the worst", "最差点")
        } else {
            exhibit.say("the best", "最优点")
        };
        figure.text(
            plus(at(0.0), [0.0, 16.0 * bend]),
            if eta == 0.0 { "" } else { vertex },
            colour,
            CENTRE.small(),
        );
        figure.text(
            [middle, corner[1] + side * (place + 0.32) + 14.0],
            &format!("{name}: η = {}", decimal(eta, 4)),
            colour,
            CENTRE,
        );
    }
}
