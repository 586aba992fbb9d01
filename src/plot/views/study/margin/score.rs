//! The reader's line, SMO's and the best, one above another on one scale.

use plotters::style::{Color, RGBAColor};

use super::{Exhibit, needs_two_classes};
use crate::Kernel;
use crate::explain::decimal;
use crate::plot::clip::Rect;
use crate::plot::figure::{CENTRE, HAIRLINE, LEFT, RIGHT};
use crate::plot::legend::Swatch;
use crate::plot::views::axes::spanning;
use crate::plot::views::study::mark_radius;
use crate::plot::{Figure, between, dot};
use crate::study::{Contest, Member, Score};

/// The most points in each row.
const MAX_POINTS: usize = 150;

pub(in crate::plot::views::study) fn score(figure: &mut Figure, exhibit: &Exhibit) {
    let Exhibit { run, choices, .. } = *exhibit;
    let Some(game) = exhibit.studio.findings.play(run, choices) else {
        return needs_two_classes(figure, exhibit);
    };
    let (theme, is_cost) = (figure.theme, game.contest == Contest::Cost);
    let smo = exhibit.fit.plane().map(|plane| Score::of(plane, &exhibit.fit.members, game.contest));
    let smo = match smo {
        _ if exhibit.fit.kernel != Kernel::Linear => Err(exhibit.say("is drawing a curve", "正在画曲线")),
        _ if !choices.revealed => Err(exhibit.say("waits for its turn", "还没有上场")),
        smo => smo.ok_or(exhibit.say("has no line yet", "还没有直线")),
    };
    let step = run.step_at(run.position()).to_string();
    let smo_name =
        if smo.is_ok() { exhibit.say("SMO, step {}", "SMO，第 {} 步") } else { "SMO" }.replace("{}", &step);
    let rows = [
        (exhibit.say("Your line", "你的直线"), theme.second, Ok(game.yours)),
        (&smo_name, theme.accent, smo),
        (
            exhibit.say("The best line", "最优直线"),
            theme.ink,
            game.best.ok_or(exhibit.say("none found", "未找到")),
        ),
    ];

    if is_cost {
        figure.key(
            Swatch::Area(theme.ink.mix(0.75)),
            exhibit.say("½‖w‖², for a narrow band", "½‖w‖²：间隔窄的代价"),
        );
        figure.key(Swatch::Area(theme.ink.mix(0.22)), exhibit.say("CΣξ, for slack", "CΣξ：松弛的代价"));
    }
    let top = figure.legend();
    let points = if is_cost { Vec::new() } else { exhibit.sample(figure, MAX_POINTS) };
    let height = (figure.size[1] - top - 14.0) / 3.0;
    let reference = game.best.unwrap_or(game.yours);
    for (k, (name, colour, score)) in rows.into_iter().enumerate() {
        let title = top + k as f64 * height + 14.0;
        let area = Rect { min: [10.0, title + 12.0], max: [figure.size[0] - 10.0, title + height - 18.0] };
        figure.text([area.min[0], title], name, colour, LEFT.strong());
        let verdict = match score {
            Err(why) => {
                figure.polygon(&area.corners(), theme.tint(theme.ink, 0.03));
                figure.text(between(area.min, area.max, 0.5), why, theme.muted, CENTRE);
                continue;
            }
            Ok(score) if is_cost => {
                // The best keeps its length unless the reader's needs the room, so that bars shrink towards it.
                let longest =
                    game.yours.objective().max(2.0 * reference.objective()).min(8.0 * reference.objective());
                cost_bar(figure, area, score.cost, longest, reference.objective(), colour);
                let [narrow, slack] = score.cost.map(|part| decimal(part, 4));
                format!("{narrow} + {slack} ≈ {}", decimal(score.objective(), 4))
            }
            Ok(score) => {
                figure
                    .within(area, |figure| end_on(figure, exhibit, &points, &score, reference.width, colour));
                match score.wrong {
                    0 => format!("{} {}", exhibit.say("width", "宽度"), decimal(score.width, 4)),
                    wrong => format!("{wrong} {}", exhibit.say("on the wrong side", "个点在错误一侧")),
                }
            }
        };
        figure.text([area.max[0], title], &verdict, colour, RIGHT.strong());
    }
}

/// The plot turned until the line is upright, with the widest band dashed in for comparison.
fn end_on(
    figure: &mut Figure,
    exhibit: &Exhibit,
    points: &[Member],
    score: &Score,
    widest: f64,
    colour: RGBAColor,
) {
    let (Rect { min, max }, theme, plane) = (figure.clip, figure.theme, score.plane);
    let distance = |member: &Member| plane.f(member.at) / plane.norm();
    let along = |member: &Member| dot([-plane.w[1], plane.w[0]], member.at);
    let farthest = points.iter().map(|member| distance(member).abs()).fold(1e-300, f64::max);
    let reach = if widest > 0.0 { 1.5 * widest } else { 1.05 * farthest };
    let x = |distance: f64| min[0].midpoint(max[0]) + distance / reach * (max[0] - min[0]) / 2.0;
    let upright = |distance: f64| [[x(distance), min[1]], [x(distance), max[1]]];

    figure.polygon(&figure.clip.corners(), theme.tint(theme.ink, 0.03));
    let band = Rect { min: upright(-score.width / 2.0)[0], max: upright(score.width / 2.0)[1] };
    figure.polygon(&band.corners(), colour.mix(0.16));
    [-0.5, 0.5]
        .into_iter()
        .for_each(|side| figure.dashed(&upright(side * widest), theme.muted, HAIRLINE, 3.0));
    figure.path(&upright(0.0), colour, 2.5);
    let nearest = &exhibit.fit.members[score.nearest];
    let [low, high] = spanning(points.iter().map(along), 0.14);
    for member in points.iter().chain([nearest]) {
        let share = if high > low { (along(member) - low) / (high - low) } else { 0.5 };
        let at = [x(distance(member)), max[1] + share * (min[1] - max[1])];
        if exhibit.marks.focus == Some(member.point) {
            figure.circle(at, 11.0, theme.glow.mix(0.6), None);
        }
        figure.point(at, exhibit.class(member.y), 0.85 * mark_radius(points.len()));
        exhibit.target(at, member);
    }
}

/// The two parts of the primal objective end to end, with a tick at the least possible.
fn cost_bar(figure: &mut Figure, area: Rect, cost: [f64; 2], longest: f64, least: f64, colour: RGBAColor) {
    let (Rect { min, max }, theme) = (area, figure.theme);
    let x = |value: f64| min[0] + (value / longest).min(1.0) * (max[0] - min[0]);
    let bottom = max[1].min(min[1] + 40.0);
    for (from, to, strength) in [(0.0, cost[0], 0.8), (cost[0], cost[0] + cost[1], 0.22)] {
        figure
            .polygon(&Rect { min: [x(from), min[1]], max: [x(to), bottom] }.corners(), colour.mix(strength));
    }
    if cost[0] + cost[1] > 1.001 * longest {
        figure.text([max[0] - 6.0, min[1].midpoint(bottom)], "…", theme.ink, RIGHT.strong());
    }
    figure.dashed(&[[x(least), min[1] - 3.0], [x(least), bottom + 5.0]], theme.ink, HAIRLINE, 3.0);
}
