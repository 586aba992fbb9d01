//! The probe: each support vector's vote at one place, on the plot and summed in a chart.

use plotters::style::Color;

use super::Exhibit;
use crate::explain::{Language, class_name, decimal};
use crate::plot::figure::{CENTRE, HAIRLINE};
use crate::plot::legend::Swatch;
use crate::plot::views::excuse;
use crate::plot::views::study::waterfall::{Bar, capacity, waterfall};
use crate::plot::{Camera, Figure, Xy, between, plus};
use crate::session::Session;
use crate::study::{Goal, Votes};

/// The most support vectors that are joined to the probe, and the most whose votes are written there.
const MAX_JOINED: usize = 120;
const MAX_WRITTEN: usize = 6;

/// Where the probe stands until the reader moves it: a round place a little off the middle of the view.
pub fn first_probe(camera: &Camera) -> Xy {
    let [width, height] = camera.size();
    camera.locate([0.65 * width, 0.3 * height], true)
}

fn side(vote: f64) -> i8 {
    if vote > 0.0 { 1 } else { -1 }
}

fn signed(value: f64) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, decimal(value, 3))
}

/// What the model makes of a place at which the f on show has this value. Among many classes, every pair votes.
pub fn verdict(session: &Session, goal: Goal, [x1, x2]: Xy, f: f64, language: Language) -> String {
    let name = |label: i8| class_name(session, label, language).trim().to_owned();
    match (goal, session.run().classes()) {
        (Goal::Regression(_), _) => "",
        (Goal::Classes, _) if session.runs().len() > 1 => {
            let models = session.models();
            let (winner, is_tied) = session.run().problem().vote(|dual| models[dual].values(&[x1], &[x2])[0]);
            let by = if is_tied {
                language.pick("a tie, given to ", "平票，判为")
            } else {
                language.pick("all pairs elect ", "各对共同选出")
            };
            return format!("{by}{}", name(winner));
        }
        _ if f == 0.0 => language.pick("on the boundary", "在边界上"),
        (Goal::Classes, labels) => return name(labels.unwrap_or([-1, 1])[usize::from(f > 0.0)]),
        _ if f > 0.0 => language.pick("usual", "正常"),
        _ => language.pick("an outlier", "异常"),
    }
    .into()
}

pub(in crate::plot::views::study) fn probe(figure: &mut Figure, exhibit: &Exhibit, place: Xy) {
    let (theme, fit, project) = (figure.theme, &exhibit.fit, exhibit.camera.projection());
    let (at, votes) = (project(place), Votes::new(fit, place));
    figure.reserve(at, 14.0);
    if !exhibit.marks.hide_answer && !exhibit.choices.hides_model() {
        let loudest = votes.terms.first().map_or(1.0, |term| term.0.abs());
        for (rank, &(vote, k)) in votes.terms.iter().enumerate().take(MAX_JOINED) {
            let (colour, voter) = (exhibit.colour(figure, side(vote)), project(fit.members[k].at));
            let strength = if loudest > 0.0 { vote.abs() / loudest } else { 0.0 };
            let is_written = rank < MAX_WRITTEN && (strength > 0.01 || votes.terms.len() <= MAX_WRITTEN);
            let width = if is_written { 1.0 + 3.0 * strength } else { HAIRLINE };
            figure.path(
                &[at, voter],
                colour.mix(0.12 + if is_written { 0.55 } else { 0.25 } * strength),
                width,
            );
            let places = [0.6, 0.75, 0.45, 0.3].map(|share| between(at, voter, share));
            if let Some(place) =
                is_written.then(|| figure.clearest(places, &signed(vote), CENTRE.strong())).flatten()
            {
                figure.label(place, &signed(vote), theme.legible(colour), CENTRE);
            }
        }
        if let Goal::Regression(_) = fit.goal {
            let answer = project([place[0], votes.f]);
            figure.dashed(&[at, answer], theme.second, 1.5, 4.0);
            figure.dot(answer, 4.5, theme.second);
        }
        let (sum, verdict) = (
            decimal(votes.f - fit.b, 3),
            verdict(exhibit.session, fit.goal, place, votes.f, exhibit.language),
        );
        let key = exhibit.say("probe: votes {0}, b {1}", "探针：投票合计 {0}，b {1}");
        figure.key(Swatch::Dot(theme.second), &key.replace("{0}", &sum).replace("{1}", &decimal(fit.b, 3)));
        let text =
            format!("f = {}{}{verdict}", decimal(votes.f, 3), if verdict.is_empty() { "" } else { " → " });
        figure.tag(at, 14.0, &text, theme.second, CENTRE.strong());
    }
    figure.circle(at, 14.0, theme.second.mix(0.25), None);
    figure.dot(at, 6.5, theme.second);
}

pub(in crate::plot::views::study) fn votes(figure: &mut Figure, exhibit: &Exhibit) {
    let (theme, fit) = (figure.theme, &exhibit.fit);
    let votes = Votes::new(fit, exhibit.marks.probe.unwrap_or_else(|| first_probe(exhibit.camera)));
    if votes.terms.is_empty() {
        return excuse(figure, exhibit.say("no support vectors yet", "还没有支持向量"));
    }
    let room = capacity(figure) - 2;
    let (loud, quiet) =
        votes.terms.split_at(if votes.terms.len() <= room { votes.terms.len() } else { room - 2 });
    let (mut bars, mut voters) = (Vec::new(), Vec::new());
    for y in [1, -1] {
        let colour = exhibit.colour(figure, y);
        for &(value, k) in loud.iter().filter(|term| side(term.0) == y) {
            voters.push((bars.len(), &fit.members[k]));
            bars.push(Bar {
                name: format!("{} {}", exhibit.say("point", "点"), fit.members[k].point + 1),
                value,
                colour,
            });
        }
        let others = quiet.iter().map(|term| term.0).filter(|&vote| side(vote) == y);
        if let count @ 1.. = others.clone().count() {
            let name = exhibit.say("{} more", "其余 {} 个").replace("{}", &count.to_string());
            bars.push(Bar { name, value: others.sum(), colour: colour.mix(0.5) });
        }
    }
    bars.push(Bar { name: "b".into(), value: fit.b, colour: theme.tint(theme.ink, 0.45) });
    let total = Bar { name: "f(x)".into(), value: votes.f, colour: theme.second };
    let rows = waterfall(figure, &bars, &[total], 3);
    for (row, member) in voters {
        if exhibit.marks.focus == Some(member.point) {
            figure.path(
                &[[4.0, rows[row][1]], [figure.size[0] - 4.0, rows[row][1]]],
                theme.glow.mix(0.25),
                18.0,
            );
        }
        let stops = (0..(figure.size[0] / 16.0) as u32).map(|k| 16.0 * f64::from(k) - rows[row][0]);
        stops.for_each(|x| exhibit.target(plus(rows[row], [x, 0.0]), member));
    }
}
