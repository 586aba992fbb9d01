//! The plot's points, with their halos, crosses and slack.

use plotters::style::Color;

use super::field;
use crate::explain::Language;
use crate::plot::cloud::Cloud;
use crate::plot::figure::{HAIRLINE, Shape};
use crate::plot::glyph::{CROSS, arc};
use crate::plot::legend::{NARROW, Swatch};
use crate::plot::picture::Picture;
use crate::plot::{Camera, Figure, Xy, greater};
use crate::{AtBound, Task};

/// With more points than this in view they are drawn as a cloud, and only free ones have halos.
const CROWD: usize = 500;
/// In a cloud, more halos than this would hide the points. Support vectors are then just in full colour.
const MAX_CLOUD_HALOS: usize = 150;

/// A point in view.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub row: usize,
    pub at: Xy,
    /// Its α, or that of its two which is the greater. `None` if it is not in the dual being stepped.
    bound: Option<AtBound>,
    is_wrong: bool,
}

impl Spot {
    fn is_support(&self) -> bool {
        self.bound.is_some_and(|bound| bound != AtBound::Lower)
    }
}

pub(super) struct Points<'a> {
    picture: &'a Picture,
    pub visible: Vec<Spot>,
    /// The radius of a point's mark.
    pub radius: f64,
    /// Whether the points outside the pair of classes being stepped stand back.
    pub fades_others: bool,
    largest_alpha: f64,
    has_halos: bool,
}

impl<'a> Points<'a> {
    pub fn new(figure: &Figure, picture: &'a Picture, camera: &Camera) -> Self {
        let (project, problem, dual) = (camera.projection(), &picture.problem, picture.dual());
        let mut bounds = vec![None; problem.len()];
        let is_plain = dual.len() == problem.len();
        for (k, &alpha) in picture.alpha.iter().enumerate() {
            let bound = &mut bounds[if is_plain { k } else { dual.row(k) }];
            if bound.is_none_or(|bound| bound == AtBound::Lower) {
                *bound = Some(dual.at_bound(k, alpha));
            }
        }
        let mut visible = Vec::with_capacity(problem.len());
        for (row, bound) in bounds.into_iter().enumerate() {
            let at = project(problem.point(row));
            if figure.clip.contains(at) {
                visible.push(Spot { row, at, bound, is_wrong: picture.is_wrong(row, at) });
            }
        }
        let side = (figure.size[0] * figure.size[1]).sqrt();
        let radius =
            (side / (visible.len() as f64).powf(0.33) / 30.0).clamp(0.9, (side / 55.0).clamp(2.0, 7.0));
        let free = visible.iter().filter(|spot| spot.bound == Some(AtBound::Free)).count();
        Self {
            picture,
            has_halos: visible.len() <= CROWD || free <= MAX_CLOUD_HALOS,
            visible,
            radius,
            fades_others: false,
            largest_alpha: picture.alpha.iter().fold(0.0, |largest, &alpha| greater(largest, alpha)),
        }
    }

    pub fn is_crowd(&self) -> bool {
        self.visible.len() > CROWD
    }

    /// The radius of all that is drawn for a point. A halo grows with the root of α.
    pub fn reach(&self, row: usize) -> f64 {
        let alpha = self.picture.dual().variables_of(row).map(|k| self.picture.alpha[k]).fold(0.0, f64::max);
        let growth = if self.visible.len() > 30 { 0.55 } else { 1.2 };
        let halo = 2.0 + self.radius * (0.3 + growth * (alpha / self.largest_alpha).sqrt());
        self.radius + if alpha > 0.0 { halo } else { 0.0 }
    }

    fn has_halo(&self, spot: &Spot) -> bool {
        self.has_halos && if self.is_crowd() { spot.bound == Some(AtBound::Free) } else { spot.is_support() }
    }

    fn is_faded(&self, spot: &Spot) -> bool {
        self.fades_others && spot.bound.is_none()
    }

    /// A line from each point that falls short of its margin, or lies outside the tube, to that edge.
    /// Where f never gets there, an arc about the point shows ξ instead, with half a turn for ξ = 1.
    pub fn slack(&self, figure: &mut Figure, camera: &Camera, lit: bool, language: Language) {
        let (picture, dual, theme) = (self.picture, self.picture.dual(), figure.theme);
        if self.is_crowd() || picture.field.is_flat() {
            return;
        }
        let mut shown = [false; 2];
        for (&Spot { row, at, .. }, k) in
            self.visible.iter().flat_map(|spot| dual.variables_of(spot.row).map(move |k| (spot, k)))
        {
            let target = dual.target()[k];
            let slack = f64::from(dual.y()[k]) * (target - picture.f(row, picture.problem.point(row)));
            if slack <= dual.tolerance() {
                continue;
            }
            let way = if dual.is_doubled() {
                Some(vec![at, [at[0], at[1] - f64::from(dual.y()[k]) * slack / camera.pitch()[1]]])
            } else {
                field::way_to(&picture.field, camera, at, target)
            };
            let (strength, width) = match (&way, self.visible.len() > 60) {
                (None, _) => (1.0, 2.25),
                (_, true) => (0.55, HAIRLINE),
                (_, false) => (0.8, 1.5),
            };
            shown[usize::from(way.is_none())] = true;
            let line = way.unwrap_or_else(|| arc(at, self.reach(row) + 0.5, (slack / 2.0).min(1.0)));
            if lit {
                figure.path(&line, theme.glow.mix(0.55), 7.0);
            }
            figure.path(&line, theme.classes[picture.class(row)].mix(strength), width);
            figure.reserve_along(&line);
        }
        let text = if dual.is_doubled() {
            language.pick("residual ξ", "管道外残差 ξ")
        } else {
            language.pick("slack ξ", "松弛变量 ξ")
        };
        if shown.contains(&true) {
            figure.key(Swatch::Slack(shown), text);
        }
    }

    pub fn halos(&self, figure: &mut Figure) {
        for spot in self.visible.iter().filter(|spot| self.has_halo(spot)) {
            let is_full = spot.bound == Some(AtBound::Upper);
            figure.support(spot.at, self.picture.class(spot.row), self.reach(spot.row), is_full);
        }
    }

    pub fn draw(&self, figure: &mut Figure) {
        if self.is_crowd() {
            return self.cloud(figure);
        }
        let theme = figure.theme;
        for spot in &self.visible {
            let class = self.picture.class(spot.row);
            if self.visible.len() <= 100 {
                figure.glyph(spot.at, class, self.radius + 1.0, theme.paper);
            }
            figure.glyph(
                spot.at,
                class,
                self.radius,
                theme.classes[class].mix(if self.is_faded(spot) { 0.35 } else { 1.0 }),
            );
            figure.reserve(spot.at, 1.3 * self.radius);
        }
    }

    /// A cross over each misclassified point. In a cloud the cross is the point's mark.
    pub fn crosses(&self, figure: &mut Figure) {
        for spot in self.visible.iter().filter(|spot| !self.is_crowd() && spot.is_wrong) {
            figure.cross(spot.at, self.radius);
        }
    }

    fn cloud(&self, figure: &mut Figure) {
        // Only support vectors are in full colour.
        let (pale, theme) = (if self.largest_alpha > 0.0 { 0.5 } else { 1.0 }, figure.theme);
        let (mut dots, mut classes) = (Vec::with_capacity(self.visible.len()), 0);
        for spot in &self.visible {
            let (class, state) = (
                self.picture.class(spot.row),
                if spot.is_wrong { 2 } else { usize::from(spot.is_support()) },
            );
            dots.push((spot.at.map(|x| x as f32), (3 * class + state) as u8));
            classes = classes.max(class + 1);
        }
        // So many points leave no gaps, and a sample of them shows where they are.
        let every = self.visible.len().div_ceil(10_000);
        self.visible.iter().step_by(every).for_each(|spot| figure.reserve(spot.at, 1.3 * self.radius));
        let kinds = (0..classes).flat_map(|class| {
            let colour = theme.classes[class];
            [(class, colour.mix(pale)), (class, colour), (CROSS, theme.legible(colour))]
        });
        figure.shapes.push(Shape::Cloud(Cloud { radius: self.radius, kinds: kinds.collect(), dots }));
    }

    /// The legend's entries for the halos and crosses in view.
    pub fn describe(&self, figure: &mut Figure, language: Language, hide_dual: bool) {
        let (dual, class) = (self.picture.dual(), self.picture.sides()[1]);
        let any = |bound: AtBound| self.visible.iter().any(|spot| spot.bound == Some(bound));
        let is_one_class = matches!(self.picture.problem.task(), Task::OneClass { .. });
        let (support, strong) =
            (language.pick("support vector", "支持向量"), Swatch::Strong(self.picture.sides()));
        if any(AtBound::Free) {
            figure.key(if self.has_halos { Swatch::Support(class, false) } else { strong }, support);
        }
        if any(AtBound::Upper) && (self.has_halos || !any(AtBound::Free)) {
            let bound = match dual.upper().iter().all(|&upper| upper == dual.c()) {
                _ if hide_dual => language.pick("with slack", "有松弛的"),
                _ if is_one_class => "α = 1",
                true => "α = C",
                false => language.pick("α = C × weight", "α = C × 权重"),
            };
            let text = if any(AtBound::Free) {
                bound.into()
            } else {
                [support, bound].join(language.pick(", ", "，"))
            };
            figure.key(if self.is_crowd() { strong } else { Swatch::Support(class, true) }, &text);
        }
        if self.visible.iter().any(|spot| spot.is_wrong) {
            let wrong =
                language.pick(if figure.size[0] < NARROW { "wrong" } else { "misclassified" }, "误分类");
            figure.key(Swatch::Cross, if is_one_class { language.pick("outlier", "离群点") } else { wrong });
        }
    }
}
