//! A camera that circles a small scene, and the painter's algorithm for what it sees.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use crate::plot::{Figure, Xy};
use crate::study::{dot, sort_descending};

/// A place in the scene, whose floor is about two units wide. The third axis points up.
pub(super) type Xyz = [f64; 3];

pub(super) fn towards(from: Xyz, to: Xyz, share: f64) -> Xyz {
    [0, 1, 2].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

/// An orthographic view, which keeps parallel sheets parallel.
pub(super) struct Orbit {
    /// Where the scene's origin is in the figure.
    origin: Xy,
    scale: f64,
    /// The level direction that runs to the figure's right.
    pub right: Xyz,
    up: Xyz,
    /// The direction of the viewer.
    pub viewer: Xyz,
}

impl Orbit {
    /// Frames some `circles` about the upright axis, each a radius and a height, so that the scale holds
    /// still as the view turns. At a `tilt` of 0 it looks straight down, as the plot does, and at 1 from
    /// the reader's turn and elevation.
    pub fn new(size: Xy, [turn, elevation]: Xy, tilt: f64, circles: &[Xy]) -> Self {
        let turn = (turn + PI).rem_euclid(TAU) - PI;
        let (sin, cos) = (tilt * turn).sin_cos();
        let (rise, run) = (FRAC_PI_2 + tilt * (elevation.clamp(0.0, FRAC_PI_2) - FRAC_PI_2)).sin_cos();
        let reach = |outwards: f64, upwards: f64| {
            circles
                .iter()
                .map(|[radius, height]| radius * outwards + height * upwards)
                .fold(f64::MIN, f64::max)
        };
        let (above, below) = (reach(rise, run), reach(rise, -run));
        // The legend and the notes have the top and the bottom.
        let scale =
            ((size[0] - 44.0) / (2.0 * reach(1.0, 0.0))).min((size[1] - 48.0) / (above + below)).max(1.0);
        Self {
            origin: [size[0] / 2.0, size[1] / 2.0 + 8.0 + scale * (above - below) / 2.0],
            scale,
            right: [cos, -sin, 0.0],
            up: [sin * rise, cos * rise, run],
            viewer: [-sin * run, -cos * run, rise],
        }
    }

    pub fn project(&self, at: Xyz) -> Xy {
        [self.origin[0] + self.scale * dot(self.right, at), self.origin[1] - self.scale * dot(self.up, at)]
    }

    pub fn path(&self, path: impl IntoIterator<Item = Xyz>) -> Vec<Xy> {
        path.into_iter().map(|at| self.project(at)).collect()
    }

    /// How far a place is from the viewer, measured along the floor. In a landscape, what is farther in
    /// this sense never hides what is nearer.
    pub fn distance(&self, at: Xyz) -> f64 {
        at[1] * self.right[0] - at[0] * self.right[1]
    }
}

/// Reorders what is drawn through it, so that the farthest is painted first.
pub(super) struct Depths {
    first: usize,
    shapes: Vec<(f64, usize)>,
}

impl Depths {
    pub fn new(figure: &Figure) -> Self {
        Self { first: figure.shapes.len(), shapes: Vec::new() }
    }

    /// Gives a distance to all that has been drawn since the last call.
    pub fn at(&mut self, figure: &Figure, distance: f64) {
        let drawn = self.shapes.len()..figure.shapes.len() - self.first;
        self.shapes.extend(drawn.map(|k| (distance, k)));
    }

    pub fn sort(mut self, figure: &mut Figure) {
        sort_descending(&mut self.shapes);
        let mut shapes: Vec<_> = figure.shapes.drain(self.first..).map(Some).collect();
        figure.shapes.extend(self.shapes.iter().filter_map(|&(_, k)| shapes[k].take()));
    }
}
