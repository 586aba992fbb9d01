use plotters::style::text_anchor::HPos;
use plotters::style::{Color, RGBAColor};

use super::clip::Rect;
use super::cloud::Cloud;
use super::labels::Label;
use super::legend::Swatch;
use super::room::{Footprint, Room};
use super::theme::Theme;
use super::{Xy, between, length, minus, plus, times};

/// For lines that come by the hundred: a canvas draws this width much faster than any greater.
pub(super) const HAIRLINE: f64 = 1.0;
/// The size of labels.
pub(super) const TYPE: f64 = 13.0;

pub(super) enum Shape {
    Path(Vec<Xy>, RGBAColor, f64),
    /// A path, and the lengths of its dashes and gaps.
    Dashed(Vec<Xy>, RGBAColor, f64, [f64; 2]),
    Polygon(Vec<Xy>, RGBAColor),
    /// A filled rectangle, which a canvas paints much faster than the same polygon.
    Box(Rect, RGBAColor),
    /// Centre, radius, colour, and the line width unless it is filled.
    Circle(Xy, f64, RGBAColor, Option<f64>),
    Text(Text),
    Cloud(Cloud),
}

/// A line of text, centred vertically on its place.
#[derive(Clone)]
pub(super) struct Text {
    pub at: Xy,
    pub text: String,
    pub colour: RGBAColor,
    pub style: Type,
    /// An outline that keeps the text legible over lines.
    pub halo: Option<RGBAColor>,
}

impl Text {
    pub fn new(at: Xy, text: &str, colour: RGBAColor, style: Type) -> Self {
        // Control characters are not allowed in SVG.
        let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
        Self { at, text, colour, style, halo: None }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Type {
    pub size: f64,
    pub bold: bool,
    pub anchor: HPos,
    /// Clockwise about the text's place, in radians.
    pub angle: f64,
}

pub(super) const LEFT: Type = Type { size: TYPE, bold: false, anchor: HPos::Left, angle: 0.0 };
pub(super) const CENTRE: Type = Type { anchor: HPos::Center, ..LEFT };
pub(super) const RIGHT: Type = Type { anchor: HPos::Right, ..LEFT };

impl Type {
    pub const fn strong(self) -> Self {
        Self { size: self.size + 1.0, bold: true, ..self }
    }

    /// Bold, at the same size.
    pub const fn medium(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn turned(self, angle: f64) -> Self {
        Self { angle, ..self }
    }

    pub const fn small(self) -> Self {
        Self { size: self.size - 1.5, ..self }
    }

    /// A slightly generous guess, which is all that laying out labels needs.
    pub fn width(&self, text: &str) -> f64 {
        let em = |c: char| match c {
            ' ' | '·' | '.' | ',' | ':' | 'i' | 'j' | 'l' | 'I' => 0.28,
            'f' | 't' | 'r' | '(' | ')' | '/' | '‖' | '₀'..='₋' | '²' => 0.39,
            'w' | 'm' | 'M' | 'W' | '∞' | '%' | '…' => 0.88,
            'A'..='Z' | '+' | '−' | '=' | '±' | '<' | '>' | '≤' | '≥' => 0.69,
            '0'..='9' | 'α'..='ω' => 0.63,
            '\u{2e80}'.. => 1.0,
            _ => 0.59,
        };
        text.chars().map(em).sum::<f64>() * self.size * if self.bold { 1.08 } else { 1.0 }
    }

    /// Half the width and height that a text takes up.
    pub fn half_size(&self, text: &str) -> Xy {
        [self.width(text) / 2.0 + 1.0, 0.54 * self.size]
    }

    pub fn footprint(&self, at: Xy, text: &str) -> Footprint {
        let half = self.half_size(text);
        let ahead = match self.anchor {
            HPos::Left => half[0],
            HPos::Center => 0.0,
            HPos::Right => -half[0],
        };
        Footprint {
            centre: plus(at, times([self.angle.cos(), self.angle.sin()], ahead)),
            half,
            angle: self.angle,
        }
    }
}

/// A list of shapes, all clipped and ready to paint.
pub struct Figure {
    pub(super) size: Xy,
    pub(super) theme: Theme,
    pub(super) shapes: Vec<Shape>,
    /// Lines and areas are cut to this.
    pub(super) clip: Rect,
    /// Where labels and marks already are, so that others can keep clear.
    pub(super) room: Room,
    /// The labels that wait for a place.
    pub(super) labels: Vec<Label>,
    /// The legend's entries, until it is drawn.
    pub(super) keys: Vec<(Swatch, String)>,
    /// The least height of the legend until it is drawn, and then its height.
    pub(super) legend_height: f64,
    /// How many of the shapes the legend's paper covers, if not all. It should never hide a point.
    pub(super) legend_layer: Option<usize>,
}

impl Figure {
    pub(super) fn new(size: Xy, dark: bool) -> Self {
        let clip = Rect::sized(size).grown(8.0);
        let mut figure = Self {
            size,
            theme: Theme::new(dark),
            shapes: Vec::new(),
            clip,
            room: Room::new(size),
            labels: Vec::new(),
            keys: Vec::new(),
            legend_height: 0.0,
            legend_layer: None,
        };
        figure.flood(figure.theme.paper);
        figure
    }

    /// Draws the legend and the labels, which wait until all else is there.
    pub(super) fn finish(&mut self) {
        self.legend();
        self.place_labels();
    }

    /// Covers everything drawn so far with an opaque colour.
    pub(super) fn flood(&mut self, colour: RGBAColor) {
        self.shapes = vec![Shape::Box(self.clip, colour)];
    }

    /// A grid line: level or upright, one pixel wide.
    pub(super) fn rule(&mut self, [min, max]: [Xy; 2], colour: RGBAColor) {
        self.shapes.push(Shape::Box(Rect { min, max }.grown(0.5), colour));
    }

    /// A filled rectangle that lies within the figure.
    pub(super) fn rectangle(&mut self, area: Rect, colour: RGBAColor) {
        self.shapes.push(Shape::Box(area, colour));
    }

    /// Draws with everything cut to `area`.
    pub(super) fn within(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.clip, area);
        draw(self);
        self.clip = outer;
    }

    pub(super) fn path(&mut self, path: &[Xy], colour: RGBAColor, width: f64) {
        self.shapes.extend(self.clip.path(path).into_iter().map(|piece| Shape::Path(piece, colour, width)));
    }

    pub(super) fn outline(&mut self, polygon: &[Xy], colour: RGBAColor, width: f64) {
        let closed: Vec<Xy> = polygon.iter().chain(polygon.iter().take(2)).copied().collect();
        self.path(&closed, colour, width);
    }

    /// Dashes `dash` long, which run on around corners.
    pub(super) fn dashed(&mut self, path: &[Xy], colour: RGBAColor, width: f64, dash: f64) {
        let pieces = self.clip.path(path).into_iter();
        self.shapes.extend(pieces.map(|piece| Shape::Dashed(piece, colour, width, [dash, 0.6 * dash])));
    }

    pub(super) fn polygon(&mut self, polygon: &[Xy], colour: RGBAColor) {
        let clipped = self.clip.polygon(polygon);
        if clipped.len() > 2 {
            self.shapes.push(Shape::Polygon(clipped, colour));
        }
    }

    pub(super) fn circle(&mut self, centre: Xy, radius: f64, colour: RGBAColor, width: Option<f64>) {
        if self.clip.grown(radius).contains(centre) {
            self.shapes.push(Shape::Circle(centre, radius, colour, width));
        }
    }

    /// A disc with a rim of paper.
    pub(super) fn dot(&mut self, centre: Xy, radius: f64, colour: RGBAColor) {
        self.circle(centre, radius + 1.5, self.theme.paper, None);
        self.circle(centre, radius, colour, None);
    }

    pub(super) fn arrow(&mut self, from: Xy, to: Xy, colour: RGBAColor, width: f64) {
        let span = length(minus(to, from));
        if span > 1.0 {
            let head = times(minus(from, to), (5.0 + 2.5 * width).min(0.6 * span) / span);
            let (neck, wing) = (plus(to, head), [0.42 * head[1], -0.42 * head[0]]);
            self.path(&[from, between(neck, to, 0.2)], colour, width);
            self.reserve_along(&[from, to]);
            self.polygon(&[to, plus(neck, wing), minus(neck, wing)], colour);
        }
    }

    /// Text, centred vertically on `at`.
    pub(super) fn text(&mut self, at: Xy, text: &str, colour: RGBAColor, style: Type) {
        self.write(Text::new(at, text, colour, style));
    }

    pub(super) fn write(&mut self, text: Text) {
        if Rect::sized(self.size).grown(20.0).contains(text.at) && !text.text.is_empty() {
            self.room.fill_footprint(text.style.footprint(text.at, &text.text));
            self.shapes.push(Shape::Text(text));
        }
    }

    /// Text in a capsule of paper, so that it reads over lines.
    pub(super) fn label(&mut self, at: Xy, text: &str, colour: RGBAColor, style: Type) {
        let Footprint { centre, half, .. } = style.footprint(at, text);
        let rim = |k: u8| {
            let angle = std::f64::consts::PI * (f64::from(k - k / 8) / 7.0 - 0.5);
            let end = if k < 8 { half[0] - 4.0 } else { 4.0 - half[0] };
            plus(plus(centre, [end, 0.0]), times([angle.cos(), angle.sin()], half[1] + 2.5))
        };
        let capsule: Vec<Xy> = (0..16).map(rim).collect();
        self.polygon(&capsule, self.theme.paper);
        self.outline(&capsule, colour.mix(0.45), 1.0);
        self.text(at, text, colour, style);
    }

    /// Keeps labels off a disc.
    pub(super) fn reserve(&mut self, at: Xy, radius: f64) {
        self.room.fill_disc(at, radius);
    }

    /// Keeps labels off a line, if they have anywhere else to go.
    pub(super) fn reserve_along(&mut self, path: &[Xy]) {
        for [from, to] in path.windows(2).filter_map(|ends| self.clip.segment(ends[0], ends[1])) {
            self.room.trace(from, to);
        }
    }
}
