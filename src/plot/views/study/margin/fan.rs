//! Many separating lines, and which of them survive when the points are jiggled.

use std::f64::consts::TAU;

use plotters::style::{Color, RGBAColor};

use super::{Exhibit, level_line, needs_two_classes};
use crate::explain::decimal;
use crate::plot::clip::Rect;
use crate::plot::figure::{CENTRE, HAIRLINE, LEFT, RIGHT};
use crate::plot::legend::Swatch;
use crate::plot::views::axes::Axes;
use crate::plot::views::excuse;
use crate::plot::views::study::mark_radius;
use crate::plot::{Figure, Xy, plus, times};

/// The most points that are shown jiggling: those nearest the widest line.
const MAX_JIGGLED: usize = 80;

fn colour(figure: &Figure, rank: usize, survivors: usize) -> RGBAColor {
    match rank {
        _ if rank >= survivors => figure.theme.muted.mix(0.2),
        0 => figure.theme.ink,
        _ => figure.theme.second.mix(0.75),
    }
}

pub(in crate::plot::views::study) fn fan(figure: &mut Figure, exhibit: &Exhibit) {
    let Exhibit { camera, choices, .. } = *exhibit;
    let Some(fan) = &*exhibit.studio.findings.fan(exhibit.run) else { return };
    let (survivors, radius, project) =
        (fan.survivors(choices.jiggle), fan.radius(choices.jiggle), camera.projection());

    let widest = fan.lines[0].plane;
    let mut near: Vec<(f64, usize)> =
        fan.members.iter().map(|member| -widest.margin(member)).zip(0..).collect();
    near.retain(|&(margin, _)| {
        radius > 0.0 && (fan.members.len() <= MAX_JIGGLED || -margin < 3.0 * fan.radius(1.0))
    });
    crate::study::sort_descending(&mut near);
    for member in near.iter().take(MAX_JIGGLED).map(|&(_, k)| &fan.members[k]) {
        let tint = exhibit.colour(figure, member.y);
        let moved = |turns: f64, share: f64| {
            project(plus(member.at, times([(TAU * turns).cos(), (TAU * turns).sin()], share * radius)))
        };
        let disc: Vec<Xy> = (0..32).map(|k| moved(f64::from(k) / 32.0, 1.0)).collect();
        figure.polygon(&disc, tint.mix(if near.len() > 20 { 0.05 } else { 0.11 }));
        figure.outline(&disc, tint.mix(0.4), HAIRLINE);
        if choices.motion < 1.0 {
            // Each point traces a rosette of its own, which starts and ends at home.
            let (own, time) = (0.618 * member.point as f64, choices.motion);
            let swing = (TAU * (5.0 * time + own)).sin() * (5.0 * time.min(1.0 - time)).min(1.0);
            figure.glyph(
                moved(1.5 * time + 2.7 * own, swing),
                exhibit.class(member.y),
                mark_radius(near.len()) + 1.0,
                tint.mix(0.7),
            );
        }
    }
    for (rank, separator) in fan.lines.iter().enumerate().rev() {
        let (line, colour) =
            (level_line(figure, camera, separator.plane, 0.0), colour(figure, rank, survivors));
        line.iter().for_each(|line| figure.path(line, colour, if rank == 0 { 3.0 } else { HAIRLINE }));
        if rank == 0 {
            figure.name(&line, exhibit.say("the widest", "间隔最大"), figure.theme.ink);
        }
    }
    figure.key(Swatch::Line(figure.theme.second, 1.5), exhibit.say("separates", "能分开"));
    if survivors < fan.lines.len() {
        figure
            .key(Swatch::Line(figure.theme.muted.mix(0.35), 1.5), exhibit.say("can be crossed", "会被越过"));
    }
    let left_out = exhibit.fit.members.len() - fan.members.len();
    if (1..=500).contains(&left_out) {
        let is_out = |point| fan.members.binary_search_by_key(&point, |member| member.point).is_err();
        for member in exhibit.fit.members.iter().filter(|member| is_out(member.point)) {
            figure.circle(
                project(member.at),
                mark_radius(left_out) + 6.0,
                figure.theme.muted,
                Some(HAIRLINE),
            );
        }
        figure.key(Swatch::Ring(figure.theme.muted), exhibit.say("set aside", "暂不考虑"));
    }
}

/// Each line as a bar as tall as the jiggle that it survives.
pub(in crate::plot::views::study) fn survival(figure: &mut Figure, exhibit: &Exhibit) {
    if !exhibit.fit.has_two_sides() {
        return needs_two_classes(figure, exhibit);
    }
    let Some(fan) = &*exhibit.studio.findings.fan(exhibit.run) else {
        return excuse(
            figure,
            exhibit.say("no straight line separates these points", "没有直线能分开这些点"),
        );
    };
    let (theme, jiggle, count) = (figure.theme, exhibit.choices.jiggle, fan.lines.len() as f64);
    let axes = Axes::new(figure.size, [[-0.3, count], [0.0, fan.radius(1.25)]]);
    for (rank, line) in fan.lines.iter().enumerate() {
        let [min, max] =
            [[rank as f64 + 0.12, line.clearance], [rank as f64 + 0.88, 0.0]].map(|at| axes.at(at));
        figure.polygon(&Rect { min, max }.corners(), colour(figure, rank, fan.survivors(jiggle)));
    }
    let names = [
        exhibit.say("the lines, best first", "各条直线，由好到差"),
        exhibit.say("distance to the nearest point", "到最近点的距离"),
    ];
    axes.draw(figure, [Vec::new(), axes.ticks(1, 0.0)], names);
    let peak = axes.at([0.0, fan.radius(1.0)]);
    figure.text(plus(peak, [0.0, -11.0]), exhibit.say("the widest", "间隔最大"), theme.ink, LEFT.strong());
    let level = axes.ranges[0].map(|x| axes.at([x, fan.radius(jiggle)]));
    if jiggle > 0.0 {
        figure.dashed(&level, theme.ink, 1.5, 5.0);
        let text = format!("{} {}", exhibit.say("jiggle", "抖动"), decimal(fan.radius(jiggle), 3));
        figure.text(plus(level[1], [0.0, -11.0]), &text, theme.ink, RIGHT.strong());
    } else {
        figure.text(
            axes.at([0.62 * count, fan.radius(0.85)]),
            exhibit.say("every one separates", "每一条都能分开"),
            theme.second,
            CENTRE,
        );
    }
}
