//! The legend. Whatever draws a thing also adds its entry, so the legend lists just what is there.

use plotters::style::RGBAColor;

use super::clip::Rect;
use super::figure::{HAIRLINE, LEFT, Shape, Type};
use super::glyph::arc;
use super::{Figure, Xy, plus};

/// The height of a row.
pub(super) const ROW: f64 = 18.0;
/// The space above the first row and below the last.
pub(super) const PADDING: f64 = 5.0;
/// Figures narrower than this set their legend smaller and closer.
pub(super) const NARROW: f64 = 560.0;

/// The sample beside an entry's text. Numbers are classes.
#[derive(Clone, Copy)]
pub(super) enum Swatch {
    Point(usize),
    Hollow(usize),
    /// A support vector of a class, and whether its α is at the bound.
    Support(usize, bool),
    /// A misclassified point.
    Cross,
    /// Points of a cloud that are in full colour.
    Strong([usize; 2]),
    /// Whether slack is shown by lines, and whether by arcs.
    Slack([bool; 2]),
    /// The rings of i and j.
    Pair,
    Line(RGBAColor, f64),
    Dashed(RGBAColor),
    /// One dashed line above another.
    Dashes([RGBAColor; 2]),
    Area(RGBAColor),
    /// Two tints side by side.
    Areas([RGBAColor; 2]),
    Hatch,
    Dot(RGBAColor),
    Ring(RGBAColor),
}

impl Swatch {
    fn width(self) -> f64 {
        match self {
            Self::Point(_) | Self::Hollow(_) | Self::Cross | Self::Dot(_) => 10.0,
            Self::Support(..) | Self::Ring(_) => 14.0,
            _ => 16.0,
        }
    }

    fn draw(self, figure: &mut Figure, at: Xy) {
        let line = |drop: f64| [plus(at, [-8.0, drop]), plus(at, [8.0, drop])];
        let patch = |left: f64, right: f64| Rect { min: plus(at, [left, -5.5]), max: plus(at, [right, 5.5]) };
        match self {
            Self::Point(class) => figure.point(at, class, 4.5),
            Self::Hollow(class) => figure.hollow(at, class, 4.5),
            Self::Support(class, at_c) => {
                figure.support(at, class, 7.5, at_c);
                figure.point(at, class, 3.25);
            }
            Self::Cross => figure.cross(at, 4.6),
            Self::Strong(classes) => {
                figure.point(plus(at, [-4.0, 0.0]), classes[1], 3.25);
                figure.point(plus(at, [4.0, 0.0]), classes[0], 3.25);
            }
            Self::Slack([lines, arcs]) => {
                let (colour, point) =
                    (figure.theme.classes[0], plus(at, [if lines { -4.0 } else { 0.0 }, 0.0]));
                figure.point(point, 0, 3.0);
                if lines {
                    figure.path(&[point, plus(at, [8.0, 0.0])], colour, 1.5);
                }
                if arcs {
                    figure.path(&arc(point, 6.0, 0.4), colour, 2.0);
                }
            }
            Self::Pair => {
                for (x, colour) in [-3.5, 3.5].into_iter().zip(figure.theme.pair) {
                    figure.circle(plus(at, [x, 0.0]), 4.25, colour, Some(1.75));
                }
            }
            Self::Line(colour, width) => figure.path(&line(0.0), colour, width),
            Self::Dashed(colour) => figure.dashed(&line(0.0), colour, 1.5, 3.8),
            Self::Dashes([upper, lower]) => {
                figure.dashed(&line(-3.0), upper, 1.5, 3.8);
                figure.dashed(&line(3.0), lower, 1.5, 3.8);
            }
            Self::Area(colour) => figure.polygon(&patch(-8.0, 8.0).corners(), colour),
            Self::Areas([left, right]) => {
                figure.polygon(&patch(-8.0, 0.0).corners(), left);
                figure.polygon(&patch(0.0, 8.0).corners(), right);
            }
            Self::Hatch => {
                for x in [-8.0, -3.0, 2.0] {
                    figure.path(
                        &[plus(at, [x, 5.0]), plus(at, [x + 6.0, -5.0])],
                        figure.theme.muted,
                        HAIRLINE,
                    );
                }
            }
            Self::Dot(colour) => figure.circle(at, 4.0, colour, None),
            Self::Ring(colour) => figure.circle(at, 5.75, colour, Some(2.0)),
        }
    }
}

impl Figure {
    /// Adds an entry to the legend, unless it has one with this text.
    pub(super) fn key(&mut self, swatch: Swatch, text: &str) {
        if self.keys.iter().all(|(_, known)| known != text) {
            self.keys.push((swatch, text.into()));
        }
    }

    /// Draws the entries so far in rows along the top, and returns their height.
    /// A figure does this itself when it is finished; a chart calls it first, to start below.
    pub(super) fn legend(&mut self) -> f64 {
        let keys = std::mem::take(&mut self.keys);
        if keys.is_empty() {
            return 0.0;
        }
        let (size, gap) = if self.size[0] < NARROW { (11.0, 8.0) } else { (12.0, 13.0) };
        let (style, margin) = (Type { size, ..LEFT }, 9.0);
        let mut next = [margin, PADDING + ROW / 2.0];
        let mut places = Vec::new();
        for (swatch, text) in &keys {
            let width = swatch.width() + 4.0 + style.width(text);
            if next[0] > margin && next[0] + width > self.size[0] - 8.0 {
                next = [margin, next[1] + ROW];
            }
            places.push(next);
            next[0] += width + gap;
        }
        self.legend_height = self.legend_height.max(next[1] + ROW / 2.0 + PADDING);
        let strip = Rect::sized([self.size[0], self.legend_height]);
        let layer = self.legend_layer.unwrap_or(self.shapes.len()).min(self.shapes.len());
        self.shapes.insert(layer, Shape::Box(strip, self.theme.paper));
        self.room.fill(strip);
        for ((swatch, text), at) in keys.into_iter().zip(places) {
            swatch.draw(self, plus(at, [swatch.width() / 2.0, 0.0]));
            self.text(plus(at, [swatch.width() + 4.0, 0.0]), &text, self.theme.muted, style);
        }
        strip.max[1]
    }
}
