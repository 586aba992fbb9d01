//! The plot's points, with their halos, crosses and slack.

use plotters::style::Color;

use super::field;
use crate::explain::Language;
use crate::plot::cloud::Cloud;
use crate::plot::figure::{HAIRLINE, Shape};
use crate::plot::glyph::{CLASSES, CROSS, arc, class_of};
use crate::plot::legend::{NARROW, Swatch};
use crate::plot::picture::{Field, Picture};
use crate::plot::{Camera, Figure, Xy};
use crate::{Problem, TOLERANCE};

/// With more points than this in view they are drawn as a cloud, and only free ones have halos.
const CROWD: usize = 500;

/// The points in view.
pub(super) struct Points<'a> {
    problem: &'a Problem,
    picture: &'a Picture,
    pub visible: Vec<(usize, Xy)>,
    /// The radius of a point's mark.
    pub radius: f64,
    largest_alpha: f64,
}

impl<'a> Points<'a> {
    pub fn new(figure: &Figure, problem: &'a Problem, picture: &'a Picture, camera: &Camera) -> Self {
        let project = camera.projection();
        let mut visible = Vec::with_capacity(problem.len());
        visible.extend(
            (0..problem.len())
                .map(|k| (k, project(problem.point(k))))
                .filter(|&(_, at)| figure.clip.contains(at)),
        );
        let side = (figure.size[0] * figure.size[1]).sqrt();
        let radius =
            (side / (visible.len() as f64).powf(0.33) / 30.0).clamp(0.9, (side / 55.0).clamp(2.0, 7.0));
        Self {
            problem,
            picture,
            visible,
            radius,
            largest_alpha: picture.alpha.iter().copied().fold(0.0, f64::max),
        }
    }

    pub fn is_crowd(&self) -> bool {
        self.visible.len() > CROWD
    }

    /// The radius of all that is drawn for point `k`. A halo grows with the root of α.
    pub fn reach(&self, k: usize) -> f64 {
        let (alpha, growth) = (self.picture.alpha[k], if self.visible.len() > 30 { 0.55 } else { 1.2 });
        let halo = 2.0 + self.radius * (0.3 + growth * (alpha / self.largest_alpha).sqrt());
        self.radius + if alpha > 0.0 { halo } else { 0.0 }
    }

    fn class(&self, k: usize) -> usize {
        class_of(self.problem.y()[k])
    }

    fn is_at_c(&self, k: usize) -> bool {
        self.picture.alpha[k] >= self.problem.c()
    }

    /// y·f(x), if there is an f.
    fn margin(&self, k: usize) -> Option<f64> {
        let is_flat = matches!(self.picture.field, Field::Flat);
        (!is_flat).then(|| f64::from(self.problem.y()[k]) * self.picture.f(k, self.problem.point(k)))
    }

    fn is_wrong(&self, k: usize) -> bool {
        self.margin(k).is_some_and(|margin| margin < 0.0)
    }

    fn has_halo(&self, k: usize) -> bool {
        self.picture.alpha[k] > 0.0 && !(self.is_crowd() && self.is_at_c(k))
    }

    /// A line from each point that falls short of its margin to that margin. Where f never gets
    /// there, an arc about the point shows ξ instead, with a full turn for 2.
    pub fn slack(&self, figure: &mut Figure, camera: &Camera, lit: bool, language: Language) {
        let (theme, is_many) = (figure.theme, self.visible.len() > 60);
        let mut shown = [false; 2];
        for &(k, at) in self.visible.iter().filter(|_| !self.is_crowd()) {
            let Some(slack) = self.margin(k).map(|margin| 1.0 - margin).filter(|&slack| slack > TOLERANCE)
            else {
                continue;
            };
            let way = field::way_to(&self.picture.field, camera, at, self.problem.y()[k].into());
            let (strength, width) = match (&way, is_many) {
                (None, _) => (1.0, 2.25),
                (_, true) => (0.45, HAIRLINE),
                (_, false) => (0.8, 1.5),
            };
            shown[usize::from(way.is_none())] = true;
            let line = way.unwrap_or_else(|| arc(at, self.reach(k) + 0.5, (slack / 2.0).min(1.0)));
            if lit {
                figure.path(&line, theme.glow.mix(0.55), 7.0);
            }
            figure.path(&line, theme.classes[self.class(k)].mix(strength), width);
            figure.reserve_along(&line);
        }
        if shown.contains(&true) {
            figure.key(Swatch::Slack(shown), language.pick("slack ξ", "松弛变量 ξ"));
        }
    }

    pub fn halos(&self, figure: &mut Figure) {
        for &(k, at) in self.visible.iter().filter(|&&(k, _)| self.has_halo(k)).take(CROWD) {
            figure.support(at, self.class(k), self.reach(k), self.is_at_c(k));
        }
    }

    pub fn draw(&self, figure: &mut Figure) {
        if self.is_crowd() {
            return self.cloud(figure);
        }
        for &(k, at) in &self.visible {
            if self.visible.len() <= 100 {
                figure.glyph(at, self.class(k), self.radius + 1.0, figure.theme.paper);
            }
            figure.point(at, self.class(k), self.radius);
        }
    }

    /// A cross over each misclassified point. In a cloud the cross is the point's mark.
    pub fn crosses(&self, figure: &mut Figure) {
        for &(_, at) in self.visible.iter().filter(|&&(k, _)| !self.is_crowd() && self.is_wrong(k)) {
            figure.cross(at, self.radius);
        }
    }

    fn cloud(&self, figure: &mut Figure) {
        // Only support vectors are in full colour.
        let (pale, theme) = (if self.largest_alpha > 0.0 { 0.5 } else { 1.0 }, figure.theme);
        let (mut dots, mut classes) = (Vec::with_capacity(self.visible.len()), 0);
        for &(k, at) in &self.visible {
            let state = if self.is_wrong(k) { 2 } else { usize::from(self.picture.alpha[k] > 0.0) };
            dots.push((at.map(|x| x as f32), (3 * self.class(k) + state) as u8));
            classes = classes.max(self.class(k) + 1);
        }
        // So many points leave no gaps, and a sample of them shows where they are.
        let every = self.visible.len().div_ceil(20_000);
        self.visible.iter().step_by(every).for_each(|&(_, at)| figure.reserve(at, self.radius));
        let kinds = (0..classes.min(CLASSES)).flat_map(|class| {
            let colour = theme.classes[class];
            [(class, colour.mix(pale)), (class, colour), (CROSS, theme.legible(colour))]
        });
        figure.shapes.push(Shape::Cloud(Cloud { radius: self.radius, kinds: kinds.collect(), dots }));
    }

    /// The legend's entries for the halos and crosses in view.
    pub fn describe(&self, figure: &mut Figure, language: Language) {
        let any = |test: &dyn Fn(usize) -> bool| self.visible.iter().any(|&(k, _)| test(k));
        let is_narrow = figure.size[0] < NARROW;
        let has_free = any(&|k| self.has_halo(k) && !self.is_at_c(k));
        if has_free {
            figure.key(Swatch::Support(0, false), language.pick("support vector", "支持向量"));
        }
        if any(&|k| self.picture.alpha[k] > 0.0 && self.is_at_c(k)) {
            let text = if has_free {
                "α = C"
            } else {
                language.pick("support vector, α = C", "支持向量，α = C")
            };
            figure.key(if self.is_crowd() { Swatch::Strong } else { Swatch::Support(0, true) }, text);
        }
        if any(&|k| self.is_wrong(k)) {
            figure.key(
                Swatch::Cross,
                language.pick(if is_narrow { "wrong" } else { "misclassified" }, "误分类"),
            );
        }
    }
}
