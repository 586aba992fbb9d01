//! What the SVM says of the plane, for every task: the tint, the boundary, the margins and their names.
//!
//! Under every kernel the tint is the colour of the class predicted, and is paler inside the margin.

use plotters::style::{Color, RGBAColor};

use super::field::{BOUNDARY, TINTS, contours, is_seen, region};
use super::{regions, tube};
use crate::explain::Language;
use crate::plot::figure::HAIRLINE;
use crate::plot::legend::{NARROW, Swatch};
use crate::plot::picture::{Field, Picture};
use crate::plot::{Camera, Figure, Xy, length, minus};
use crate::{TOLERANCE, Task};

/// Lines longer than this many times the figure's width and height together are drawn thin.
const INTRICATE: f64 = 2.0;

/// Where the prediction changes, or the regression's curve.
pub(in crate::plot) fn boundaries(picture: &Picture, camera: &Camera) -> Vec<Vec<Xy>> {
    if picture.pair_fields().is_empty() {
        contours(&picture.field, camera, 0.0)
    } else {
        regions::edges(picture, camera)
    }
}

/// Many windings read better in thinner lines, and a canvas paints those several times faster. The curves trace each
/// line `copies` times.
fn is_intricate<'a>(figure: &Figure, curves: impl Iterator<Item = &'a Vec<Xy>>, copies: f64) -> bool {
    let pieces = curves.flat_map(|curve| curve.windows(2)).filter(|ends| figure.clip.contains(ends[0]));
    let total: f64 = pieces.map(|ends| length(minus(ends[1], ends[0]))).sum();
    total > INTRICATE * copies * (figure.size[0] + figure.size[1])
}

/// The lines of a picture.
pub(super) struct Decision<'a> {
    picture: &'a Picture,
    /// The stepped dual's.
    pub boundary: Vec<Vec<Xy>>,
    /// On the sides of y = −1 and +1; in regression, the tube's edges.
    margins: [Vec<Vec<Xy>>; 2],
    /// Of many classes' regions.
    edges: Vec<Vec<Xy>>,
    has_tie: bool,
    /// Among many classes, whether the stepped pair's boundary stands out, and not the regions' edges.
    pub is_pair_foremost: bool,
}

impl<'a> Decision<'a> {
    /// Tints the plane, and keeps the curves that this traces on the way.
    pub fn shade(figure: &mut Figure, picture: &'a Picture, camera: &Camera, has_margins: bool) -> Self {
        let (field, theme, sides) = (&picture.field, figure.theme, picture.sides());
        let tints @ [beyond, inside] = if has_margins { TINTS } else { [TINTS[0]; 2] };
        let half_width = match *picture.problem.task() {
            Task::Classify { .. } if has_margins => Some(1.0),
            Task::Regress { epsilon } if has_margins && epsilon > 0.0 => Some(epsilon),
            _ => None,
        };
        let margins = [-1.0, 1.0]
            .map(|side| half_width.map_or(Vec::new(), |half| contours(field, camera, side * half)));
        let (boundary, mut edges, mut has_tie) = (contours(field, camera, 0.0), Vec::new(), false);
        match (picture.problem.task(), field) {
            _ if !picture.pair_fields().is_empty() => {
                (edges, has_tie) = regions::shade(figure, picture, camera, tints)
            }
            (_, Field::Flat) => {}
            (Task::Regress { .. }, _) => {
                half_width
                    .inspect(|&half| figure.polygon(&tube::band(field, camera, half), theme.wash(0, beyond)));
            }
            (Task::OneClass { .. }, _) => {
                let edge =
                    if matches!(field, Field::Constant(_)) { -picture.dual().tolerance() } else { 0.0 };
                figure.polygon(&region(field, camera, edge, &boundary), theme.wash(0, beyond));
            }
            (_, &Field::Constant(b)) => {
                let share = if b.abs() < 1.0 - TOLERANCE { inside } else { beyond };
                figure.flood(theme.wash(sides[usize::from(b > 0.0)], share));
            }
            _ => {
                figure.flood(theme.wash(sides[0], beyond));
                let layers = [
                    (-1.0, &margins[0], 0, inside),
                    (0.0, &boundary, 1, inside),
                    (1.0, &margins[1], 1, beyond),
                ];
                for (level, curves, side, share) in layers {
                    figure.polygon(&region(field, camera, level, curves), theme.wash(sides[side], share));
                }
            }
        }
        Self { picture, boundary, margins, edges, has_tie, is_pair_foremost: false }
    }

    /// The same without one pair's lines, if there are many classes.
    pub fn of_all_classes(mut self) -> Self {
        if !self.picture.pair_fields().is_empty() {
            (self.boundary, self.margins) = Default::default();
        }
        self
    }

    /// The colour and width of the regions' edges, and of the stepped dual's boundary.
    fn pens(&self, figure: &Figure) -> [(RGBAColor, f64); 2] {
        let theme = figure.theme;
        // An edge belongs to the regions on both its sides.
        let edge = if is_intricate(figure, self.edges.iter(), 2.0) { HAIRLINE } else { 1.5 };
        let (bold, faint) = ((theme.ink, BOUNDARY), (theme.tint(theme.ink, 0.55), HAIRLINE));
        if self.is_pair_foremost || self.edges.is_empty() {
            [faint, bold]
        } else {
            [(theme.ink, edge), faint]
        }
    }

    /// The boundary in ink, and the margins dashed in their classes' colours. `weight` scales their widths.
    pub fn lines(&self, figure: &mut Figure, are_margins_lit: bool, weight: f64) {
        let theme = figure.theme;
        let is_intricate = is_intricate(figure, self.margins.iter().flatten(), 1.0);
        let (width, dash) = if is_intricate { (HAIRLINE, 4.0) } else { (1.5 * weight, 6.0 * weight) };
        let [edge, boundary] = self.pens(figure);
        for (class, curves) in self.picture.sides().into_iter().zip(&self.margins) {
            for curve in curves {
                if are_margins_lit {
                    figure.path(curve, theme.glow.mix(0.55), 10.0);
                }
                figure.dashed(curve, theme.classes[class], width, dash);
            }
        }
        let mut lines = [(&self.edges, edge), (&self.boundary, boundary)];
        lines.rotate_left(usize::from(!self.is_pair_foremost));
        for (curves, (colour, width)) in lines {
            curves.iter().for_each(|curve| figure.path(curve, colour, (width * weight).max(HAIRLINE)));
        }
        let all = self.margins.iter().chain([&self.boundary, &self.edges]).flatten();
        all.for_each(|curve| figure.reserve_along(curve));
    }

    /// The legend's entries for the tint and the lines. `pair` names the two classes being stepped.
    pub fn describe(&self, figure: &mut Figure, language: Language, pair: &str) {
        let (theme, sides, task) = (figure.theme, self.picture.sides(), self.picture.problem.task());
        let is_regression = matches!(task, Task::Regress { .. });
        let boundary = language.pick("boundary", "决策边界");
        let [edge, own] = self.pens(figure).map(|(colour, width)| Swatch::Line(colour, width));
        if is_seen(figure, &self.edges) {
            figure.key(edge, boundary);
        }
        if is_seen(figure, &self.boundary) {
            let text = match self.picture.pair_fields().len() {
                _ if is_regression => language.pick("prediction f", "预测值 f"),
                0 => boundary,
                _ => pair,
            };
            figure.key(own, text);
        }
        if self.margins.iter().any(|curves| is_seen(figure, curves)) {
            let text = if is_regression {
                language.pick("ε-tube", "ε 管道")
            } else {
                language.pick("margin", "间隔边界")
            };
            figure.key(Swatch::Dashes([1, 0].map(|side| theme.classes[sides[side]])), text);
        }
        let tints = [1, 0].map(|side| theme.wash(sides[side], 0.3));
        match task {
            _ if self.picture.field.is_flat() && self.edges.is_empty() => {}
            Task::Classify { .. } => figure.key(Swatch::Areas(tints), language.pick("prediction", "预测")),
            Task::OneClass { .. } => figure.key(Swatch::Area(tints[0]), language.pick("normal", "正常区域")),
            Task::Regress { .. } => {}
        }
        if self.has_tie {
            figure.key(Swatch::Hatch, language.pick("tied vote", "平票"));
        }
    }

    /// The lines' equations, along them.
    pub fn equations(&self, figure: &mut Figure) {
        let (theme, is_plane) = (figure.theme, matches!(self.picture.field, Field::Plane { .. }));
        let f = if is_plane && figure.size[0] >= NARROW { "w·x + b" } else { "f" };
        let texts = match self.picture.problem.task() {
            Task::Regress { .. } => ["f(x₁)", "f + ε", "f − ε"].map(String::from),
            _ => ["0", "+1", "−1"].map(|level| format!("{f} = {level}")),
        };
        let [negative, positive] = self.picture.sides().map(|class| theme.legible(theme.classes[class]));
        let lines = [(&self.boundary, theme.ink), (&self.margins[1], positive), (&self.margins[0], negative)];
        lines.into_iter().zip(texts).for_each(|((curves, colour), text)| figure.name(curves, &text, colour));
    }
}
