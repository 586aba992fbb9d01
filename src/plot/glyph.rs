//! How a point is marked: its class's shape, and what is added for a support vector or a mistake.

use std::f64::consts::TAU;

use plotters::style::RGBAColor;

use super::clip::Rect;
use super::figure::{HAIRLINE, Shape};
use super::{Figure, Xy, plus, times};
use crate::{Problem, Task};

/// How many classes have a colour and a shape of their own.
pub(super) const CLASSES: usize = 10;

/// In a cloud, the shape of a misclassified point of any class.
pub(super) const CROSS: usize = CLASSES;

/// Half the side of the square with the area of a unit circle.
const SQUARE: f64 = 0.886;

/// The colour and shape of one of the page's labels: 1, −1, and then 2 to 9.
pub(super) fn class_of(y: i8) -> usize {
    match y {
        2..=9 => y as usize,
        _ => usize::from(y < 0),
    }
}

/// The label, if any, that has each colour and shape.
#[derive(Clone, Copy)]
pub(super) struct Palette([Option<i8>; CLASSES]);

impl Palette {
    /// The page's labels keep their own, and any others take those that are left. Without classes, all are the first.
    pub fn of(problem: &Problem) -> Self {
        if !matches!(problem.task(), Task::Classify { .. }) {
            return Self([None; CLASSES]);
        }
        let usual = [1, -1, 2, 3, 4, 5, 6, 7, 8, 9];
        let mut slots = usual.map(|label| problem.classes().contains(&label).then_some(label));
        let mut unusual = problem.classes().iter().copied().filter(|label| !usual.contains(label));
        slots
            .iter_mut()
            .zip(usual)
            .for_each(|(slot, label)| *slot = slot.or_else(|| unusual.next()).or(Some(label)));
        Self(slots)
    }

    /// The colours of one dual's y = −1 and y = +1.
    pub fn sides(problem: &Problem, dual: usize) -> [usize; 2] {
        problem.class_pair(dual).map_or([0; 2], |labels| labels.map(|label| Self::of(problem).class(label)))
    }

    pub fn class(&self, label: i8) -> usize {
        // The first guess saves a search for each point of a cloud.
        let guess = class_of(label);
        if self.0[guess] == Some(label) {
            guess
        } else {
            self.0.iter().position(|&slot| slot == Some(label)).unwrap_or(0)
        }
    }
}

/// The outline of a class's shape about the origin, with about the area of a unit circle.
pub(super) fn outline(class: usize) -> Vec<Xy> {
    // Corners at alternating radii, clockwise from `start` turns past the top.
    let star = |corners: u8, radii: [f64; 2], start: f64| {
        let corner = |k: u8| {
            let angle = TAU * (start + f64::from(k) / f64::from(corners));
            times([angle.sin(), -angle.cos()], radii[usize::from(k % 2)])
        };
        (0..corners).map(corner).collect()
    };
    let cross = |[arm, width]: Xy, turns: f64| {
        let quarter = |k: u8| {
            let (sin, cos) = (TAU * (turns + f64::from(k) / 4.0)).sin_cos();
            [[arm, -width], [arm, width], [width, width]].map(|[x, y]| [cos * x - sin * y, sin * x + cos * y])
        };
        (0..4).flat_map(quarter).collect()
    };
    match class {
        0 => star(24, [1.0; 2], 0.0),
        1 => Rect::sized([0.0; 2]).grown(SQUARE).corners().to_vec(),
        2 => star(3, [1.38; 2], 0.0),
        3 => star(4, [1.25; 2], 0.0),
        4 => star(3, [1.38; 2], 0.5),
        5 => cross([1.15, 0.42], 0.0),
        CROSS => cross([1.6, 0.3], 0.125),
        6 => star(10, [1.42, 0.66], 0.0),
        7 => star(5, [1.15; 2], 0.0),
        8 => vec![[-1.0, -1.0], [1.0, -1.0], [0.28, 0.0], [1.0, 1.0], [-1.0, 1.0], [-0.28, 0.0]],
        _ => star(3, [1.38; 2], 0.25),
    }
}

fn placed(at: Xy, class: usize, radius: f64) -> Vec<Xy> {
    outline(class).into_iter().map(|corner| plus(at, times(corner, radius))).collect()
}

/// A class's shape, filled. The first two are ones that a canvas paints fast.
pub(super) fn filled(at: Xy, class: usize, radius: f64, colour: RGBAColor) -> Shape {
    match class {
        0 => Shape::Circle(at, radius, colour, None),
        1 => Shape::Box(Rect { min: at, max: at }.grown(SQUARE * radius), colour),
        _ => Shape::Polygon(placed(at, class, radius), colour),
    }
}

/// `share` of a circle, clockwise from the top.
pub(super) fn arc(centre: Xy, radius: f64, share: f64) -> Vec<Xy> {
    let steps = (20.0 * share).ceil();
    let at = |k: u8| {
        let (sin, cos) = (TAU * share * f64::from(k) / steps).sin_cos();
        plus(centre, times([sin, -cos], radius))
    };
    (0..=steps as u8).map(at).collect()
}

impl Figure {
    /// A class's shape in any colour.
    pub(super) fn glyph(&mut self, at: Xy, class: usize, radius: f64, colour: RGBAColor) {
        if self.clip.grown(radius).contains(at) {
            self.shapes.push(filled(at, class, radius, colour));
        }
    }

    /// A training point, which labels keep off.
    pub(super) fn point(&mut self, at: Xy, class: usize, radius: f64) {
        self.glyph(at, class, radius, self.theme.classes[class]);
        self.reserve(at, 1.3 * radius);
    }

    /// A test point, which labels keep off.
    pub(super) fn hollow(&mut self, at: Xy, class: usize, radius: f64) {
        let wall = (0.3 * radius).clamp(1.0, 1.75);
        self.point(at, class, radius);
        self.glyph(at, class, (radius - wall).max(0.0), self.theme.paper);
    }

    /// The cross over a misclassified point of this radius.
    pub(super) fn cross(&mut self, at: Xy, radius: f64) {
        let arm = (0.95 * radius).max((radius + 1.0).min(5.5));
        let width = if radius > 4.5 { 1.75 } else { HAIRLINE };
        for slant in [arm, -arm] {
            self.path(&[plus(at, [-arm, -slant]), plus(at, [arm, slant])], self.theme.ink, width);
        }
        self.reserve(at, 1.4 * arm);
    }

    /// The halo under a support vector, with a rim once α has reached its bound.
    /// It is an area in the class's colour, and so nothing like the boundary, which is a line in ink.
    pub(super) fn support(&mut self, at: Xy, class: usize, radius: f64, at_c: bool) {
        let colour = self.theme.classes[class];
        self.circle(at, radius, self.theme.halo(class, if at_c { 0.16 } else { 0.36 }), None);
        if at_c {
            self.circle(at, radius, colour, Some(HAIRLINE));
        }
        self.reserve(at, radius);
    }
}
