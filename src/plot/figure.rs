use plotters::style::text_anchor::HPos;
use plotters::style::{Color, RGBAColor};

use super::clip::Rect;
use super::cloud::Cloud;
use super::theme::Theme;
use super::{Xy, between, length, minus, plus, times};

/// The size of labels.
pub(super) const TYPE: f64 = 13.0;

pub(super) enum Shape {
    Path(Vec<Xy>, RGBAColor, f64),
    Polygon(Vec<Xy>, RGBAColor),
    /// A filled rectangle, which a canvas paints much faster than the same polygon.
    Box(Rect, RGBAColor),
    /// Centre, radius, colour, and the line width unless it is filled.
    Circle(Xy, f64, RGBAColor, Option<f64>),
    Text(Xy, String, RGBAColor, Type),
    Cloud(Cloud),
}

#[derive(Clone, Copy)]
pub(super) struct Type {
    pub size: f64,
    pub bold: bool,
    pub anchor: HPos,
}

pub(super) const LEFT: Type = Type { size: TYPE, bold: false, anchor: HPos::Left };
pub(super) const CENTRE: Type = Type { anchor: HPos::Center, ..LEFT };
pub(super) const RIGHT: Type = Type { anchor: HPos::Right, ..LEFT };

impl Type {
    pub const fn strong(self) -> Self {
        Self { size: self.size + 1.0, bold: true, ..self }
    }

    pub const fn small(self) -> Self {
        Self { size: self.size - 1.5, ..self }
    }

    /// A generous guess, which is all that laying out labels needs.
    pub fn width(&self, text: &str) -> f64 {
        let em = |c: char| match c {
            ' ' | '·' | '.' | ',' | 'i' | 'j' | 'l' | 'f' | 't' | 'r' | '(' | ')' => 0.36,
            '+' | '−' | '=' | 'w' | 'm' => 0.82,
            '\u{2e80}'.. => 1.0,
            _ => 0.61,
        };
        text.chars().map(em).sum::<f64>() * self.size * if self.bold { 1.06 } else { 1.0 }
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
    taken: Vec<Rect>,
}

impl Figure {
    pub(super) fn new(size: Xy, dark: bool) -> Self {
        let clip = Rect::sized(size).grown(8.0);
        let mut figure = Self { size, theme: Theme::new(dark), shapes: Vec::new(), clip, taken: Vec::new() };
        figure.flood(figure.theme.paper);
        figure
    }

    /// Covers everything drawn so far with an opaque colour.
    pub(super) fn flood(&mut self, colour: RGBAColor) {
        self.shapes = vec![Shape::Box(self.clip, colour)];
    }

    /// A grid line: level or upright, one pixel wide.
    pub(super) fn rule(&mut self, [min, max]: [Xy; 2], colour: RGBAColor) {
        self.shapes.push(Shape::Box(Rect { min, max }.grown(0.5), colour));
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
        for piece in self.clip.path(path) {
            let (mut stroke, mut left) = (Some(vec![piece[0]]), dash);
            for ends in piece.windows(2) {
                let mut from = ends[0];
                while length(minus(ends[1], from)) > left {
                    from = between(from, ends[1], left / length(minus(ends[1], from)));
                    (stroke, left) = match stroke {
                        Some(mut points) => {
                            points.push(from);
                            self.shapes.push(Shape::Path(points, colour, width));
                            (None, 0.6 * dash)
                        }
                        None => (Some(vec![from]), dash),
                    };
                }
                left -= length(minus(ends[1], from));
                stroke.iter_mut().for_each(|points| points.push(ends[1]));
            }
            self.shapes.extend(stroke.map(|points| Shape::Path(points, colour, width)));
        }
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

    /// A point of class `y`: a circle for +1, a square of the same area for −1.
    pub(super) fn mark(&mut self, at: Xy, y: i8, radius: f64, colour: RGBAColor) {
        if self.clip.grown(radius).contains(at) {
            self.shapes.push(mark(at, y, radius, colour));
        }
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
        if Rect::sized(self.size).grown(20.0).contains(at) {
            // Control characters are not allowed in SVG.
            let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
            self.taken.push(extent(at, &text, style));
            self.shapes.push(Shape::Text(at, text, colour, style));
        }
    }

    /// Text in a capsule of paper, so that it reads over lines.
    pub(super) fn label(&mut self, at: Xy, text: &str, colour: RGBAColor, style: Type) {
        let Rect { min, max } = extent(at, text, style);
        let radius = (max[1] - min[1]) / 2.0 + 1.0;
        let rim = |k: u8| {
            let angle = std::f64::consts::PI * (f64::from(k - k / 8) / 7.0 - 0.5);
            [
                if k < 8 { max[0] - 5.0 } else { min[0] + 5.0 } + radius * angle.cos(),
                at[1] + radius * angle.sin(),
            ]
        };
        let capsule: Vec<Xy> = (0..16).map(rim).collect();
        self.polygon(&capsule, self.theme.paper);
        self.outline(&capsule, colour.mix(0.45), 1.0);
        self.text(at, text, colour, style);
    }

    /// Keeps later labels off a place.
    pub(super) fn reserve(&mut self, at: Xy, radius: f64) {
        self.taken.push(Rect { min: at, max: at }.grown(radius));
    }

    /// Keeps later labels off a line.
    pub(super) fn reserve_along(&mut self, path: &[Xy]) {
        for [from, to] in
            self.clip.path(path).iter().flat_map(|piece| piece.windows(2)).map(|ends| [ends[0], ends[1]])
        {
            let count = (length(minus(to, from)) / 6.0).ceil();
            (0..count as u32).for_each(|k| self.reserve(between(from, to, f64::from(k) / count), 2.0));
        }
    }

    /// Keeps off some lines only the labels that `draw` places.
    pub(super) fn clear_of<'a>(
        &mut self,
        paths: impl Iterator<Item = &'a Vec<Xy>>,
        draw: impl FnOnce(&mut Self),
    ) {
        let start = self.taken.len();
        paths.for_each(|path| self.reserve_along(path));
        let lines = start..self.taken.len();
        draw(self);
        self.taken.drain(lines);
    }

    /// The first of `places` at which centred text fits the figure and covers least.
    pub(super) fn clearest(
        &self,
        places: impl IntoIterator<Item = Xy>,
        text: &str,
        style: Type,
    ) -> Option<Xy> {
        let cost = |&at: &Xy| {
            let own = extent(at, text, style);
            let overlap = |other: &Rect, k: usize| {
                (own.max[k].min(other.max[k]) - own.min[k].max(other.min[k])).max(0.0)
            };
            let shared = |other: &Rect| overlap(other, 0) * overlap(other, 1);
            (self.taken.iter().map(shared).sum::<f64>()
                + 4.0 * (shared(&own) - shared(&Rect::sized(self.size)))) as u64
        };
        places.into_iter().min_by_key(cost)
    }

    /// A label beside the mark of `radius` at `at`, on whichever side is clearest.
    pub(super) fn tag(&mut self, at: Xy, radius: f64, text: &str, colour: RGBAColor, style: Type) {
        let reach = [radius + 4.0 + style.width(text) / 2.0, radius + 3.0 + style.size / 2.0];
        let sides = [
            [0.85, -0.8],
            [-0.85, -0.8],
            [0.85, 0.8],
            [-0.85, 0.8],
            [1.0, 0.0],
            [-1.0, 0.0],
            [0.0, -1.0],
            [0.0, 1.0],
        ];
        let style = Type { anchor: HPos::Center, ..style };
        let places = sides.map(|[x, y]| plus(at, [x * reach[0], y * reach[1]]));
        if let Some(place) = self.clearest(places, text, style).filter(|_| self.clip.contains(at)) {
            self.text(place, text, colour, style);
        }
    }
}

pub(super) fn mark(at: Xy, y: i8, radius: f64, colour: RGBAColor) -> Shape {
    if y > 0 {
        Shape::Circle(at, radius, colour, None)
    } else {
        Shape::Box(Rect { min: at, max: at }.grown(SQUARE * radius), colour)
    }
}

/// Half the side of the square with the area of a unit circle.
pub(super) const SQUARE: f64 = 0.886;

fn extent(at: Xy, text: &str, style: Type) -> Rect {
    let width = style.width(text);
    let left = at[0]
        - width
            * match style.anchor {
                HPos::Left => 0.0,
                HPos::Center => 0.5,
                HPos::Right => 1.0,
            };
    Rect {
        min: [left - 2.0, at[1] - 0.65 * style.size],
        max: [left + width + 2.0, at[1] + 0.65 * style.size],
    }
}
