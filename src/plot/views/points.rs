//! The plot's points, with their rings, slack and numbers.

use std::f64::consts::TAU;

use plotters::style::Color;

use super::field::Slope;
use crate::Problem;
use crate::plot::cloud::Cloud;
use crate::plot::figure::Shape;
use crate::plot::{Camera, Figure, Xy, plus};

/// With more points than this in view they are drawn as a cloud, and only free ones are ringed.
const CROWD: usize = 500;
/// For lines that come by the hundred: a canvas draws this width much faster than any greater.
const HAIRLINE: f64 = 1.0;

/// A support vector's ring: a circle while α is free, and a diamond, all corners, once it is at C.
pub(super) fn ring(figure: &mut Figure, centre: Xy, radius: f64, at_c: bool) {
    let ink = figure.theme.ink;
    if at_c {
        let corner = |k: u8| {
            plus(centre, [f64::cos, f64::sin].map(|wave| 1.12 * radius * wave(f64::from(k) * TAU / 4.0)))
        };
        figure.outline(&[0, 1, 2, 3].map(corner), ink.mix(0.7), HAIRLINE);
    } else {
        figure.circle(centre, radius, ink, Some(1.75));
    }
}

/// The points in view.
pub(super) struct Points<'a> {
    problem: &'a Problem,
    alpha: &'a [f64],
    pub visible: Vec<(usize, Xy)>,
    /// The radius of a point's mark.
    pub radius: f64,
    largest_alpha: f64,
}

impl<'a> Points<'a> {
    pub fn new(figure: &Figure, problem: &'a Problem, alpha: &'a [f64], camera: &Camera) -> Self {
        let project = camera.projection();
        let mut visible = Vec::with_capacity(problem.len());
        visible.extend(
            (0..problem.len())
                .map(|k| (k, project(problem.point(k))))
                .filter(|&(_, at)| figure.clip.contains(at)),
        );
        let area = figure.size[0] * figure.size[1];
        let radius = (area.sqrt() / (visible.len() as f64).powf(0.33) / 33.0)
            .clamp(0.9, (area.sqrt() / 45.0).clamp(2.0, 7.0));
        Self { problem, alpha, visible, radius, largest_alpha: alpha.iter().copied().fold(0.0, f64::max) }
    }

    pub fn is_crowd(&self) -> bool {
        self.visible.len() > CROWD
    }

    /// The radius of all that is drawn for point `k`. A ring grows with the root of α.
    pub fn reach(&self, k: usize) -> f64 {
        let growth = if self.visible.len() > 30 { 0.6 } else { 1.3 };
        let ring = 2.0 + self.radius * (0.25 + growth * (self.alpha[k] / self.largest_alpha).sqrt());
        self.radius + if self.alpha[k] > 0.0 { ring } else { 0.0 }
    }

    /// Whether any α is free, and whether any at C is ringed.
    pub fn kinds(&self) -> [bool; 2] {
        let c = self.problem.c();
        [
            self.alpha.iter().any(|&alpha| alpha > 0.0 && alpha < c),
            !self.is_crowd() && self.alpha.contains(&c),
        ]
    }

    /// A segment from each point that falls short of its margin to that margin.
    pub fn slack(&self, figure: &mut Figure, slope: &Slope, lit: bool) {
        for &(k, at) in self.visible.iter().filter(|_| !self.is_crowd()) {
            let (y, theme) = (self.problem.y()[k], figure.theme);
            if f64::from(y) * slope.f(at) < 1.0 - crate::TOLERANCE {
                let segment = [at, slope.foot(at, y.into())];
                if lit {
                    figure.path(&segment, theme.glow.mix(0.55), 7.0);
                }
                figure.path(
                    &segment,
                    theme.class(y).mix(if self.visible.len() > 60 { 0.35 } else { 0.75 }),
                    HAIRLINE,
                );
            }
        }
    }

    pub fn draw(&self, figure: &mut Figure, ringed: bool) {
        let (theme, y, c) = (figure.theme, self.problem.y(), self.problem.c());
        if self.is_crowd() {
            // Only support vectors are in full colour.
            let pale = if self.largest_alpha > 0.0 { 0.5 } else { 1.0 };
            let kinds =
                [(-1, pale), (1, pale), (-1, 1.0), (1, 1.0)].map(|(y, share)| (y, theme.class(y).mix(share)));
            let dot = |&(k, at): &(usize, Xy)| {
                (at.map(|x| x as f32), 2 * u8::from(self.alpha[k] > 0.0) + u8::from(y[k] > 0))
            };
            figure.shapes.push(Shape::Cloud(Cloud {
                radius: self.radius,
                kinds,
                dots: self.visible.iter().map(dot).collect(),
            }));
        } else {
            for &(k, at) in &self.visible {
                if self.visible.len() <= 100 {
                    figure.mark(at, y[k], 1.2 * self.radius, theme.paper);
                }
                figure.mark(at, y[k], self.radius, theme.class(y[k]));
                figure.reserve(at, self.reach(k));
            }
        }
        let has_ring = |&&(k, _): &&(usize, Xy)| {
            ringed && self.alpha[k] > 0.0 && (self.alpha[k] < c || !self.is_crowd())
        };
        for &(k, at) in self.visible.iter().filter(has_ring).take(CROWD) {
            ring(figure, at, self.reach(k), self.alpha[k] >= c);
        }
    }
}
