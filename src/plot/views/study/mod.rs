//! The figures of the Margin and Kernel panels, and their layers on the main plot.

mod kernel;
mod margin;
mod waterfall;

use std::cell::RefCell;
use std::rc::Rc;

use plotters::style::{Color, RGBAColor};

use super::{Plot, excuse};
use crate::explain::{Beat, Language};
use crate::plot::figure::{LEFT, RIGHT};
use crate::plot::glyph::Palette;
use crate::plot::{Camera, Figure, Marks, View, Xy, length, minus};
use crate::session::{Run, Session};
use crate::study::{Choices, Findings, Fit, Goal, Member, Memo, Overlay, Role};

pub use kernel::{first_probe, verdict};
pub use margin::line_grips;

/// The most points that a side figure draws. With more, turning the 3D view would drop frames.
const MAX_POINTS: usize = 520;

/// Without classes, what is negative is grey, so that orange still means only a class.
const CLASSLESS: [usize; 2] = [7, 0];

/// What these figures keep between frames.
#[derive(Default)]
pub struct Studio {
    /// The numbers behind them.
    pub findings: Findings,
    /// The fit that is being eased towards, the one being left, and the one last drawn.
    easing: RefCell<[Option<Rc<Fit>>; 3]>,
    relief: Memo<kernel::ReliefKey, kernel::Relief>,
    /// Where the side figure last drew each point.
    targets: RefCell<Vec<(Xy, usize)>>,
}

impl Studio {
    /// The fit `ease` of the way from the last one drawn to `target`.
    fn eased(&self, target: Rc<Fit>, ease: f64) -> Rc<Fit> {
        let [aim, earlier, shown] = &mut *self.easing.borrow_mut();
        if aim.replace(target.clone()).is_none_or(|old| !Rc::ptr_eq(&old, &target)) {
            *earlier = shown.take();
        }
        let earlier = earlier.as_ref().filter(|_| ease < 1.0);
        shown
            .insert(earlier.map_or(target.clone(), |earlier| Rc::new(target.eased_from(earlier, ease))))
            .clone()
    }

    /// The point that the side figure shows within `radius` of a pixel.
    pub fn point_at(&self, at: Xy, radius: f64) -> Option<usize> {
        let targets = self.targets.borrow();
        let near = targets.iter().map(|&(place, point)| (length(minus(place, at)), point));
        near.filter(|near| near.0 <= radius).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
    }
}

/// All that one of these figures is drawn from.
pub(in crate::plot) struct Exhibit<'a> {
    session: &'a Session,
    run: &'a Run,
    studio: &'a Studio,
    camera: &'a Camera,
    marks: &'a Marks,
    choices: &'a Choices,
    language: Language,
    /// The classes that y = −1 and y = +1 are drawn as.
    sides: [usize; 2],
    /// The iterate, or on the way to it.
    fit: Rc<Fit>,
}

impl<'a> Exhibit<'a> {
    pub fn new(
        session: &'a Session,
        studio: &'a Studio,
        camera: &'a Camera,
        marks: &'a Marks,
        language: Language,
    ) -> Self {
        let run = session.run();
        let fit = studio.findings.fit_at(run, [Beat::Clip, Beat::Bias].map(|beat| marks.position(run, beat)));
        let sides =
            if fit.goal == Goal::Classes { Palette::sides(run.problem(), run.index()) } else { CLASSLESS };
        Self { session, run, studio, camera, marks, choices: &marks.study, language, sides, fit }
    }

    fn on(plot: &Plot<'a>) -> Self {
        Self::new(plot.session, &plot.stage.studio, plot.camera, plot.marks, plot.language)
    }

    /// Draws a side figure. `ease` runs from 0 to 1 after each step.
    pub fn draw(mut self, view: View, figure: &mut Figure, ease: f64) {
        self.fit = self.studio.eased(self.fit, ease);
        self.studio.targets.take();
        match view {
            _ if self.fit.members.is_empty() => excuse(figure, self.say("add some points", "请先添加一些点")),
            View::Score => margin::score(figure, &self),
            View::Fan => margin::survival(figure, &self),
            View::Scale => margin::slope(figure, &self),
            View::Loss => margin::loss(figure, &self),
            View::Hulls => margin::hull_gap(figure, &self),
            View::Lift => kernel::lift(figure, &self),
            View::Trick => kernel::trick(figure, &self),
            View::Gram => kernel::gram(figure, &self),
            View::Sigmoid => kernel::sigmoid(figure, &self),
            _ => kernel::votes(figure, &self),
        }
    }

    fn say(&self, english: &'static str, chinese: &'static str) -> &'static str {
        self.language.pick(english, chinese)
    }

    /// The class whose colour and shape a side of the boundary has.
    fn class(&self, y: i8) -> usize {
        self.sides[usize::from(y > 0)]
    }

    fn colour(&self, figure: &Figure, y: i8) -> RGBAColor {
        figure.theme.classes[self.class(y)]
    }

    /// The step's pair, while the reader is watching steps.
    fn pair(&self) -> impl Iterator<Item = &Member> {
        self.fit.pair.iter().flatten().filter(|_| self.marks.stepping).map(|&k| &self.fit.members[k])
    }

    /// The members to draw: all, or a sample with the pair and the point being touched. A sample says so.
    fn sample(&self, figure: &mut Figure, limit: usize) -> Vec<Member> {
        let focus = self.marks.focus.and_then(|point| self.fit.index_of(point));
        let kept: Vec<usize> = self.fit.pair.into_iter().flatten().chain(focus).collect();
        let sample = self.fit.sample(limit, &kept);
        self.note_sample(figure, sample.len());
        sample
    }

    fn note_sample(&self, figure: &mut Figure, shown: usize) {
        let all = self.fit.members.len();
        if shown < all {
            let text = match self.language {
                Language::En => format!("a sample of the {all} points"),
                Language::Zh => format!("从 {all} 个点中抽样显示"),
            };
            figure.text(
                [figure.size[0] - 6.0, figure.size[1] - 8.0],
                &text,
                figure.theme.muted,
                RIGHT.small(),
            );
        }
    }

    /// A remark in the bottom left corner.
    fn note(&self, figure: &mut Figure, text: &str) {
        figure.text([6.0, figure.size[1] - 8.0], text, figure.theme.muted, LEFT.small());
    }

    /// A point as the plot shows it, linked to the plot: lit when touched, and ringed if it is in the pair.
    fn point(&self, figure: &mut Figure, member: &Member, at: Xy, radius: f64) {
        let (theme, class) = (figure.theme, self.class(member.y));
        if self.marks.focus == Some(member.point) {
            figure.circle(at, radius + 9.0, theme.glow.mix(0.6), None);
        }
        // In a crowd, halos at C would hide the few that are free.
        if member.role() == Role::Free || member.role() == Role::Bound && radius >= 3.0 {
            figure.support(at, class, 1.6 * radius + 1.0, member.role() == Role::Bound);
        }
        figure.point(at, class, radius);
        if let Some(side) = self.pair().position(|moved| moved.point == member.point) {
            figure.circle(at, 1.6 * radius + 3.5, theme.pair[side], Some(2.0));
        }
        self.target(at, member);
    }

    fn target(&self, at: Xy, member: &Member) {
        self.studio.targets.borrow_mut().push((at, member.point));
    }
}

/// The radius of a mark among `count` in a side figure.
fn mark_radius(count: usize) -> f64 {
    (13.0 / (count as f64).powf(0.3)).clamp(2.0, 5.0)
}

/// The layer beneath the plot's points.
pub(super) fn under(figure: &mut Figure, plot: &Plot) {
    let draw = match plot.marks.study.overlay {
        Some(Overlay::Line) => margin::your_band,
        Some(Overlay::Fan) => margin::fan,
        Some(Overlay::Scale) => margin::rescaled,
        Some(Overlay::Hinge) if plot.marks.study.logistic => margin::logistic,
        _ => return,
    };
    draw(figure, &Exhibit::on(plot));
}

/// The layer over the plot's points.
pub(super) fn over(figure: &mut Figure, plot: &Plot) {
    match plot.marks.study.overlay {
        Some(Overlay::Line) => margin::your_grips(figure, &Exhibit::on(plot)),
        Some(Overlay::Trick | Overlay::Sigmoid) => kernel::two_points(figure, &Exhibit::on(plot)),
        _ => {}
    }
    if let Some(at) = plot.marks.probe {
        kernel::probe(figure, &Exhibit::on(plot), at);
    }
}
