use plotters::style::Color;

use super::field::{self, Slope};
use super::points::Points;
use super::{Geometry, plane};
use crate::data::Scene;
use crate::explain::{Language, Word, decimal};
use crate::plot::figure::CENTRE;
use crate::plot::picture::{Field, Picture};
use crate::plot::{Camera, Figure, Light, Marks, Xy, between, plus};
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
    pub geometry: Option<&'a Geometry>,
    pub rival: Option<Field>,
}

impl Plot<'_> {
    pub fn draw(&self, figure: &mut Figure) {
        let Self { camera, marks, picture, .. } = *self;
        let (problem, theme) = (self.session.run().problem(), figure.theme);
        let geometry = self.geometry.filter(|_| marks.hulls || problem.witness().is_some());
        let points = Points::new(figure, problem, &picture.alpha, camera);
        let slope = Slope::of(&picture.field, camera);

        let margins = field::shade(figure, &picture.field, camera);
        plane::grid(figure, camera);
        geometry.inspect(|geometry| geometry.hulls(figure, camera));
        slope.inspect(|slope| points.slack(figure, slope, marks.light == Some(Light::Slack)));
        self.glow(figure, &points);
        if points.is_crowd() {
            points.draw(figure, true);
        }
        field::lines(figure, &margins, marks.light, 1.0);

        let rival = self.rival.as_ref().map_or(Vec::new(), |rival| field::contours(rival, camera, 0.0));
        rival.iter().for_each(|curve| figure.dashed(curve, theme.second, 5.0, 12.0));
        self.pair(figure, &points);
        if !points.is_crowd() {
            points.draw(figure, true);
        }

        plane::scales(figure, camera, self.session.names());
        plane::legend(figure, self.session.names(), self.language, points.kinds());
        let straight = margins.iter().flatten().filter(|curve| curve.len() == 2);
        figure.clear_of(straight, |figure| self.numbers(figure, &points));
        match (geometry, problem.witness()) {
            (Some(geometry), _) => geometry.means(figure, camera, self.language),
            (None, Some([(k, _), ..])) => {
                figure.tag(self.place(*k), 16.0, self.language.say(Word::Clash), theme.ink, CENTRE.strong())
            }
            _ => {}
        }
        self.partners(figure, &points);
        self.probe(figure);
        slope.inspect(|slope| field::arrow(figure, slope, &margins[1], marks.light));
        field::labels(figure, &picture.field, &margins);
        field::name(figure, &rival, "QP", theme.second, false);
        if let Some(at) = marks.cursor {
            for arm in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]] {
                figure.path(&[5.0, 16.0].map(|reach| plus(at, arm.map(|x| x * reach))), theme.ink, 2.0);
            }
        }
    }

    fn place(&self, k: usize) -> Xy {
        self.camera.projection()(self.session.run().problem().point(k))
    }

    /// The points being picked, or else those of the step on screen.
    fn current_pair(&self) -> Vec<usize> {
        match self.marks.first {
            Some(first) => [first].into_iter().chain(self.marks.second).collect(),
            None => self.session.run().record().map_or(Vec::new(), |step| step.update.pair.to_vec()),
        }
    }

    /// Lights up whatever the reader is pointing at, here or in another view.
    fn glow(&self, figure: &mut Figure, points: &Points) {
        let (run, pair) = (self.session.run(), self.current_pair());
        let witness = run.problem().witness().filter(|_| self.geometry.is_none()).unwrap_or_default();
        let is_lit = |k: usize| match self.marks.light {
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

    fn pair(&self, figure: &mut Figure, points: &Points) {
        let (pair, accent) = (self.current_pair(), figure.theme.accent);
        let link: Vec<Xy> = pair.iter().map(|&k| self.place(k)).collect();
        figure.dashed(&link, accent.mix(0.8), 1.5, 4.0);
        figure.reserve_along(&link);
        for k in pair {
            figure.reserve(self.place(k), points.reach(k) + 2.0);
            figure.circle(self.place(k), points.reach(k) + 4.5, accent.mix(0.16), None);
            figure.circle(self.place(k), points.reach(k) + 4.5, accent, Some(2.5));
        }
    }

    fn numbers(&self, figure: &mut Figure, points: &Points) {
        let (pair, theme) = (self.current_pair(), figure.theme);
        for (&k, role) in pair.iter().zip(["i", "j"]) {
            figure.tag(
                self.place(k),
                points.reach(k) + 5.0,
                &format!("{role} = {}", k + 1),
                theme.accent,
                CENTRE.strong(),
            );
        }
        for &(k, at) in
            points.visible.iter().filter(|(k, _)| points.visible.len() <= NUMBERED && !pair.contains(k))
        {
            figure.tag(at, points.reach(k), &(k + 1).to_string(), theme.muted, CENTRE);
        }
    }

    /// While a pair is being picked: what the best few partners of the first point would gain.
    fn partners(&self, figure: &mut Figure, points: &Points) {
        let (Some(first), None) = (self.marks.first, self.marks.second) else { return };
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

    /// The lesson's probe, joined to each support vector by that vector's term of f.
    fn probe(&self, figure: &mut Figure) {
        let (Some(probe), run, theme) = (self.marks.probe, self.session.run(), figure.theme) else { return };
        let (problem, at) = (run.problem(), self.camera.projection()(probe));
        let mut terms = run.terms(probe);
        let f = terms.iter().map(|&(_, term)| term).sum::<f64>() + run.standing().b;
        terms.sort_unstable_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        for &(k, term) in terms.iter().take(8) {
            let (colour, strength) = (theme.class(problem.y()[k]), (term / terms[0].1).abs().min(1.0));
            figure.dashed(&[at, self.place(k)], colour.mix(0.7), 1.0 + 2.0 * strength, 5.0);
            let text = decimal(term, 3);
            if let Some(place) = figure.clearest(
                [0.5, 0.65, 0.35].map(|share| between(at, self.place(k), share)),
                &text,
                CENTRE,
            ) {
                figure.label(place, &text, colour, CENTRE);
            }
        }
        figure.circle(at, 13.0, theme.second.mix(0.25), None);
        figure.dot(at, 6.0, theme.second);
        figure.tag(at, 13.0, &format!("f(x) = {}", decimal(f, 4)), theme.second, CENTRE.strong());
    }
}

/// A small picture of a problem, solved as far as a frame allows, for the gallery.
pub fn thumbnail(problem: &Problem, size: Xy, dark: bool) -> Figure {
    let (mut figure, session) = (Figure::new(size, dark), Session::new(Scene::from(problem.clone()).into()));
    let run = session.run();
    let camera = Camera::fitting(problem, size, false);
    let field = Field::new(problem, run.alpha(), run.weights(), run.standing().b, &camera);
    let margins = field::shade(&mut figure, &field, &camera);
    field::lines(&mut figure, &margins, None, 0.55);
    let mut points = Points::new(&figure, problem, run.alpha(), &camera);
    points.radius *= 1.7;
    points.draw(&mut figure, false);
    figure
}
