use plotters::style::Color;

use super::decision::Decision;
use super::field::{self, Slope};
use super::layers::{OVER, UNDER};
use super::points::Points;
use super::{plane, tube};
use crate::data::Scene;
use crate::explain::{Language, Word, class_name, decimal};
use crate::plot::figure::CENTRE;
use crate::plot::glyph::CLASSES;
use crate::plot::legend::{NARROW, Swatch};
use crate::plot::picture::{Field, Picture};
use crate::plot::{Camera, Figure, Light, Marks, Stage, Xy, between, length, minus, plus};
use crate::session::Session;
use crate::{Kkt, Problem};

/// Up to this many points in view carry their numbers.
const NUMBERED: usize = 24;

/// The main figure, and all that goes into it.
pub(in crate::plot) struct Plot<'a> {
    pub session: &'a Session,
    pub camera: &'a Camera,
    pub picture: &'a Picture,
    pub marks: &'a Marks,
    pub language: Language,
    /// For what layers keep between frames.
    pub stage: &'a Stage,
    pub rival: Option<Field>,
}

impl Plot<'_> {
    pub fn draw(&self, figure: &mut Figure) {
        let Self { camera, marks, picture, language, .. } = *self;
        let mut points = Points::new(figure, picture, camera);
        points.fades_others = marks.stepping || marks.first.is_some();

        let mut decision = Decision::shade(figure, picture, camera, !marks.boundary_only);
        decision.is_pair_foremost = points.fades_others;
        if marks.boundary_only {
            decision = decision.of_all_classes();
        }
        let pair = self.name_classes(figure);
        decision.describe(figure, language, &pair);
        points.describe(figure, language, self.marks.hide_dual);
        plane::grid(figure, camera);
        UNDER.iter().for_each(|layer| layer(figure, self));
        self.glow(figure, &points);
        points.halos(figure);
        if !marks.boundary_only {
            decision.equations(figure);
            points.slack(figure, camera, marks.light == Some(Light::Slack), language);
        }
        // A crowd would bury the lines, but a line should not strike out a point that stands alone.
        if points.is_crowd() {
            points.draw(figure);
        }
        self.other_boundaries(figure);
        decision.lines(figure, marks.light == Some(Light::Margins), 1.0);
        figure.legend_layer = Some(figure.shapes.len());
        self.pair(figure, &points);
        self.partners(figure, &points);
        if !points.is_crowd() {
            points.draw(figure);
        }
        points.crosses(figure);
        self.ringed(figure, &points);
        self.numbers(figure, &points);
        tube::draw_knob(figure, picture, camera);
        OVER.iter().for_each(|layer| layer(figure, self));

        plane::scales(figure, camera, self.session.names());
        if let Some(slope) = Slope::of(&picture.field, camera).filter(|_| !marks.boundary_only) {
            picture.width.inspect(|&width| field::bracket(figure, &slope, &decision.boundary, width));
            field::arrow(figure, &slope, &decision.boundary, marks.light);
        }
        if let Some(at) = marks.cursor {
            for arm in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]] {
                figure.path(
                    &[5.0, 16.0].map(|reach| plus(at, arm.map(|x| x * reach))),
                    figure.theme.ink,
                    2.0,
                );
            }
        }
    }

    /// Adds the classes to the legend, and returns what to call the boundary of the pair being stepped.
    fn name_classes(&self, figure: &mut Figure) -> String {
        let (problem, language) = (&self.picture.problem, self.language);
        let Some([negative, positive]) = problem.class_pair(self.picture.stepped) else {
            figure.key(Swatch::Point(0), language.pick("point", "样本点"));
            return String::new();
        };
        let is_brief = figure.size[0] < NARROW || problem.classes().len() > 4;
        let brief = |label: i8| match self.session.names().class(label) {
            "" => format!("{}{}", if label == 1 { "+" } else { "" }, decimal(label.into(), 3)),
            name => plane::short(name),
        };
        let labels = if problem.classes().len() > 2 { problem.classes() } else { &[negative, positive] };
        for class in 0..CLASSES {
            let Some(&label) = labels.iter().find(|&&label| self.picture.look(label) == class) else {
                continue;
            };
            let mut text = match self.session.names().class(label) {
                "" if is_brief => brief(label),
                "" if label == 1 && labels == [-1, 1] => language.say(Word::Positive).into(),
                "" if labels == [-1, 1] => language.say(Word::Negative).into(),
                "" => class_name(self.session, label, language).trim().into(),
                _ if labels.len() > 2 => brief(label),
                _ => format!("{} ({})", brief(label), if label == positive { "+1" } else { "−1" }),
            };
            let weight = problem.task().weight(problem.dataset(), label);
            if weight != 1.0 {
                text += &format!(" ×{}", decimal(weight, 3));
            }
            figure.key(Swatch::Point(class), &text);
        }
        [brief(negative), brief(positive)].join(language.pick(" against ", " 对 "))
    }

    /// The ghost of the boundary before the step, and the QP solver's boundary.
    fn other_boundaries(&self, figure: &mut Figure) {
        let (theme, language) = (figure.theme, self.language);
        let [ghost, rival] = [&self.picture.ghost, &self.rival]
            .map(|field| field.as_ref().map_or(Vec::new(), |field| field::contours(field, self.camera, 0.0)));
        if field::is_seen(figure, &ghost) {
            let (colour, width) = (theme.ink.mix(0.2), 3.0);
            ghost.iter().for_each(|curve| figure.path(curve, colour, width));
            ghost.iter().for_each(|curve| figure.reserve_along(curve));
            figure.key(Swatch::Line(colour, width), language.pick("before", "上一步"));
        }
        if field::is_seen(figure, &rival) {
            rival.iter().for_each(|curve| figure.dashed(curve, theme.second.mix(0.7), 7.0, 12.0));
            figure.key(Swatch::Line(theme.second.mix(0.7), 5.0), language.pick("QP solver", "QP 求解器"));
            figure.name(&rival, "QP", theme.second);
        }
    }

    /// The pixel of point `k`.
    pub(super) fn place(&self, k: usize) -> Xy {
        self.camera.projection()(self.session.run().problem().point(k))
    }

    /// The points being picked, or else those of the step on screen.
    fn current_pair(&self) -> Vec<usize> {
        match self.marks.first {
            Some(first) => [first].into_iter().chain(self.marks.second).collect(),
            None if self.marks.hide_answer || self.marks.boundary_only => Vec::new(),
            None if !self.marks.stepping && self.marks.light != Some(Light::Pair) => Vec::new(),
            None => self
                .session
                .run()
                .record()
                .map_or(Vec::new(), |step| step.update.pair.map(|k| self.picture.dual().row(k)).to_vec()),
        }
    }

    /// Lights up whatever the reader is pointing at, here or in another view.
    fn glow(&self, figure: &mut Figure, points: &Points) {
        let (run, pair) = (self.session.run(), self.current_pair());
        let is_told = !self.marks.hide_answer;
        let witness =
            run.problem().witness().filter(|_| is_told && self.geometry().is_none()).unwrap_or_default();
        if let Some(&(k, _)) = witness.first() {
            figure.tag(
                self.place(k),
                16.0,
                self.language.say(Word::Clash),
                figure.theme.ink,
                CENTRE.strong(),
            );
        }
        let is = |k: usize, kkt: Kkt| run.row(k).is_some_and(|state| state.kkt == kkt);
        let is_lit = |k: usize, light: Light| match light {
            Light::Support => run.dual().variables_of(k).any(|k| run.alpha()[k] > 0.0),
            Light::Pair => pair.contains(&k),
            Light::Slack => run.row(k).is_some_and(|state| state.slack > run.dual().tolerance()),
            Light::Outside => is(k, Kkt::Outside),
            Light::OnMargin => is(k, Kkt::OnMargin),
            Light::AtC => is(k, Kkt::AtC),
            Light::Violating => is(k, Kkt::Violating),
            Light::W | Light::Margins => false,
        };
        let lit = self.marks.light.filter(|_| is_told).into_iter().flat_map(|light| {
            points.visible.iter().map(|spot| spot.row).filter(move |&k| is_lit(k, light)).take(1000)
        });
        for k in lit.chain(self.marks.focus).chain(witness.iter().map(|&(k, _)| k)) {
            figure.circle(self.place(k), points.reach(k) + 9.0, figure.theme.glow.mix(0.55), None);
        }
    }

    /// The pair, each in its own colour, and the link along which they trade.
    fn pair(&self, figure: &mut Figure, points: &Points) {
        let (pair, colours) = (self.current_pair(), figure.theme.pair);
        for (side, &k) in pair.iter().enumerate() {
            let (at, radius, colour) = (self.place(k), points.reach(k).max(5.0) + 4.0, colours[side]);
            // In regression a point can trade with itself, α against α*.
            let radius = if side == 1 && pair[0] == k { radius + 4.0 } else { radius };
            if let Some(other) = pair.get(1 - side).map(|&other| self.place(other)) {
                let clear = radius / length(minus(other, at));
                if clear < 0.5 {
                    let half = [between(at, other, clear), between(at, other, 0.5)];
                    figure.path(&half, colour.mix(0.55), 1.5);
                    figure.reserve_along(&half);
                }
            }
            figure.circle(at, radius, colour, Some(2.5));
            figure.reserve(at, radius + 1.0);
            figure.tag(
                at,
                radius + 1.0,
                &format!("{} = {}", ["i", "j"][side], k + 1),
                colour,
                CENTRE.strong(),
            );
            figure.key(Swatch::Pair, self.language.pick("pair", "当前点对"));
        }
    }

    fn ringed(&self, figure: &mut Figure, points: &Points) {
        for &k in &self.marks.ringed {
            let (at, radius, colour) = (self.place(k), points.reach(k) + 7.0, figure.theme.second);
            figure.circle(at, radius, colour, Some(2.5));
            figure.reserve(at, radius + 1.0);
            if !self.current_pair().contains(&k) {
                figure.tag(at, radius + 1.0, &(k + 1).to_string(), colour, CENTRE.strong());
            }
            figure.key(Swatch::Ring(colour), self.language.pick("marked", "标记的点"));
        }
    }

    fn numbers(&self, figure: &mut Figure, points: &Points) {
        let named = [self.current_pair(), self.marks.ringed.clone()].concat();
        for spot in points
            .visible
            .iter()
            .filter(|spot| points.visible.len() <= NUMBERED && !named.contains(&spot.row))
        {
            let (reach, number) = (points.reach(spot.row) + 1.0, (spot.row + 1).to_string());
            figure.tag(spot.at, reach, &number, figure.theme.muted, CENTRE.small());
        }
    }

    /// While a pair is being picked: what the best few partners of the first point would gain.
    fn partners(&self, figure: &mut Figure, points: &Points) {
        let (Some(first), None) = (self.marks.first, self.marks.second) else { return };
        if self.marks.hide_answer {
            return;
        }
        let partners = self.session.run().partners(first);
        for (rank, &(k, gain)) in partners.iter().enumerate().take(8) {
            let (at, second) = (self.place(k), figure.theme.second);
            let strength = gain / partners[0].1;
            figure.path(&[self.place(first), at], second.mix(0.25 + 0.5 * strength), 1.0 + 3.0 * strength);
            let style = if rank == 0 { CENTRE.strong() } else { CENTRE };
            figure.tag(
                at,
                points.reach(k),
                &self.language.fill(Word::GainOf, &[&decimal(gain, 3)]),
                second,
                style,
            );
        }
    }
}

/// The tint, the lines and the points, with nothing named.
pub(in crate::plot) fn miniature(figure: &mut Figure, picture: &Picture, camera: &Camera) {
    Decision::shade(figure, picture, camera, true).of_all_classes().lines(figure, false, 0.6);
    let mut points = Points::new(figure, picture, camera);
    points.radius *= 1.5;
    points.draw(figure);
}

/// A small picture of a problem, solved as far as a frame allows, for the gallery.
pub fn thumbnail(problem: &Problem, size: Xy, dark: bool) -> Figure {
    let (mut figure, session) = (Figure::new(size, dark), Session::new(Scene::from(problem.clone()).into()));
    let camera = Camera::fitting(problem, size, Camera::wants_stretch(problem));
    miniature(&mut figure, &Picture::of(problem, &session.models(), &camera), &camera);
    figure
}
