use plotters::style::Color;

use super::field::{self, Slope};
use super::layers::{OVER, UNDER};
use super::plane;
use super::points::Points;
use crate::data::Scene;
use crate::explain::{Language, Word, decimal};
use crate::plot::figure::CENTRE;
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
        let points = Points::new(figure, self.session.run().problem(), picture, camera);

        let margins = field::shade(figure, &picture.field, camera, !marks.boundary_only);
        self.name_classes(figure);
        field::describe(figure, &picture.field, &margins, language);
        points.describe(figure, language);
        plane::grid(figure, camera);
        UNDER.iter().for_each(|layer| layer(figure, self));
        self.glow(figure, &points);
        points.halos(figure);
        if !marks.boundary_only {
            field::equations(figure, &picture.field, &margins);
            points.slack(figure, camera, marks.light == Some(Light::Slack), language);
        }
        // A crowd would bury the lines, but a line should not strike out a point that stands alone.
        if points.is_crowd() {
            points.draw(figure);
        }
        self.other_boundaries(figure);
        field::lines(figure, &margins, marks.light, 1.0);
        self.pair(figure, &points);
        self.partners(figure, &points);
        if !points.is_crowd() {
            points.draw(figure);
        }
        points.crosses(figure);
        self.ringed(figure, &points);
        self.numbers(figure, &points);
        OVER.iter().for_each(|layer| layer(figure, self));

        plane::scales(figure, camera, self.session.names());
        if let Some(slope) = Slope::of(&picture.field, camera).filter(|_| !marks.boundary_only) {
            picture.width.inspect(|&width| field::bracket(figure, &slope, &margins[1], width));
            field::arrow(figure, &slope, &margins[1], marks.light);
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

    fn name_classes(&self, figure: &mut Figure) {
        let names = self.session.names();
        let classes = [(&names.positive, "+1", Word::Positive), (&names.negative, "−1", Word::Negative)];
        for (class, (name, sign, word)) in classes.into_iter().enumerate() {
            let text = match (name.is_empty(), figure.size[0] < NARROW) {
                (true, true) => sign.into(),
                (true, false) => self.language.say(word).into(),
                (false, _) => format!("{} ({sign})", plane::short(name)),
            };
            figure.key(Swatch::Point(class), &text);
        }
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
            None => self.session.run().record().map_or(Vec::new(), |step| step.update.pair.to_vec()),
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
        let is_lit = |k: usize| match self.marks.light.filter(|_| is_told) {
            Some(Light::Support) => run.alpha()[k] > 0.0,
            Some(Light::Pair) => pair.contains(&k),
            Some(Light::Slack) => run.point(k).slack > crate::TOLERANCE,
            Some(Light::Outside) => run.point(k).kkt == Kkt::Outside,
            Some(Light::OnMargin) => run.point(k).kkt == Kkt::OnMargin,
            Some(Light::AtC) => run.point(k).kkt == Kkt::AtC,
            Some(Light::Violating) => run.point(k).kkt == Kkt::Violating,
            _ => false,
        };
        let lit = points.visible.iter().map(|&(k, _)| k).filter(|&k| is_lit(k)).take(1000);
        for k in lit.chain(self.marks.focus).chain(witness.iter().map(|&(k, _)| k)) {
            figure.circle(self.place(k), points.reach(k) + 9.0, figure.theme.glow.mix(0.55), None);
        }
    }

    /// The pair, each in its own colour, and the link along which they trade.
    fn pair(&self, figure: &mut Figure, points: &Points) {
        let (pair, colours) = (self.current_pair(), figure.theme.pair);
        for (side, &k) in pair.iter().enumerate() {
            let (at, radius, colour) = (self.place(k), points.reach(k).max(5.0) + 4.0, colours[side]);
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
        for &(k, at) in
            points.visible.iter().filter(|(k, _)| points.visible.len() <= NUMBERED && !named.contains(k))
        {
            figure.tag(at, points.reach(k) + 1.0, &(k + 1).to_string(), figure.theme.muted, CENTRE.small());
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

/// The lesson's probe, joined to each support vector by that vector's term of f.
pub(super) fn probe(figure: &mut Figure, plot: &Plot) {
    let (Some(probe), run, theme) =
        (plot.marks.probe.filter(|_| !plot.marks.hide_answer), plot.session.run(), figure.theme)
    else {
        return;
    };
    let (problem, at) = (run.problem(), plot.camera.projection()(probe));
    let mut terms = run.terms(probe);
    let f = terms.iter().map(|&(_, term)| term).sum::<f64>() + run.standing().b;
    terms.sort_unstable_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    for &(k, term) in terms.iter().take(8) {
        let (colour, strength) = (theme.class(problem.y()[k]), (term / terms[0].1).abs().min(1.0));
        figure.dashed(&[at, plot.place(k)], colour.mix(0.7), 1.0 + 2.0 * strength, 5.0);
        let text = decimal(term, 3);
        if let Some(place) =
            figure.clearest([0.5, 0.65, 0.35].map(|share| between(at, plot.place(k), share)), &text, CENTRE)
        {
            figure.label(place, &text, colour, CENTRE);
        }
    }
    figure.circle(at, 13.0, theme.second.mix(0.25), None);
    figure.dot(at, 6.0, theme.second);
    figure.tag(at, 13.0, &format!("f(x) = {}", decimal(f, 4)), theme.second, CENTRE.strong());
}

/// A small picture of a problem, solved as far as a frame allows, for the gallery.
pub fn thumbnail(problem: &Problem, size: Xy, dark: bool) -> Figure {
    let (mut figure, session) = (Figure::new(size, dark), Session::new(Scene::from(problem.clone()).into()));
    let run = session.run();
    let camera = Camera::fitting(problem, size, false);
    let picture = Picture::new(run, [run.position(); 2], &camera);
    let margins = field::shade(&mut figure, &picture.field, &camera, true);
    field::lines(&mut figure, &margins, None, 0.6);
    let mut points = Points::new(&figure, problem, &picture, &camera);
    points.radius *= 1.6;
    points.draw(&mut figure);
    figure
}
