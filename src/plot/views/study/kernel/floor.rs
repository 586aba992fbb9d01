use super::Exhibit;
use crate::plot::clip::Rect;
use crate::plot::lattice::Lattice;
use crate::plot::{Xy, between, length, minus};

/// The part of the data's plane that a 3D view stands on, with the points within the unit disc or square.
pub(super) struct Floor {
    centre: Xy,
    /// A unit of the scene, in the data, along each axis.
    unit: Xy,
    /// Half the sides of a rectangle around the points, in the scene.
    pub half: Xy,
}

impl Floor {
    /// `spare` is the room to leave around the points, as a share of their extent.
    pub fn new(exhibit: &Exhibit, spare: f64) -> Self {
        let [min, max] = exhibit.fit.bounds();
        let span = [0, 1].map(|axis| max[axis] - min[axis]);
        let widest = Some(span[0].max(span[1])).filter(|widest| widest.is_normal()).unwrap_or(2.0);
        let is_own = |axis: usize| exhibit.camera.is_stretched() && span[axis].is_normal();
        let unit = [0, 1].map(|axis| (1.0 + spare) / 2.0 * if is_own(axis) { span[axis] } else { widest });
        let half = [0, 1].map(|axis| (span[axis] / unit[axis] / 2.0 + spare / (1.0 + spare)).clamp(0.6, 1.0));
        Self { centre: [0, 1].map(|axis| min[axis].midpoint(max[axis])), unit, half }
    }

    /// The same floor, scaled so that the unit disc holds the points. The maps are symmetric about the
    /// origin, so the disc is centred there if that is near, and drawn towards it until it is twice as far.
    pub fn round(mut self, exhibit: &Exhibit) -> Self {
        let away = (length(self.place([0.0; 2])) / 0.3 - 1.0).clamp(0.0, 1.0);
        self.centre = self.centre.map(|x| x * away);
        let reach =
            exhibit.fit.members.iter().map(|member| length(self.place(member.input))).fold(0.5, f64::max);
        self.unit = self.unit.map(|unit| 1.06 * reach * unit);
        Self { half: [1.0; 2], ..self }
    }

    pub fn place(&self, at: Xy) -> Xy {
        [0, 1].map(|axis| (at[axis] - self.centre[axis]) / self.unit[axis])
    }

    pub fn to_data(&self, at: Xy) -> Xy {
        [0, 1].map(|axis| self.centre[axis] + at[axis] * self.unit[axis])
    }

    pub fn rect(&self) -> Rect {
        Rect { min: self.half.map(|half| -half), max: self.half }
    }

    /// Samples a function of the data, given its columns and rows, for [`Floor::contours`].
    pub fn sample(&self, function: impl FnOnce(&[f64], &[f64]) -> Vec<f64>) -> Lattice {
        let area =
            Rect { min: self.half.map(|half| -half * PIXELS), max: self.half.map(|half| half * PIXELS) };
        Lattice::sample(area, 5.0, |lines| {
            let [x1, x2]: [Vec<f64>; 2] = [0, 1]
                .map(|axis| lines[axis].iter().map(|&at| self.to_data([at / PIXELS; 2])[axis]).collect());
            function(&x1, &x2)
        })
    }

    /// Where a sampled function is at `level`, in pieces no longer than a cell or two, which can be bent
    /// over a surface.
    pub fn contours(&self, lattice: &Lattice, level: f64) -> Vec<Vec<Xy>> {
        let rings = lattice.contours(level);
        let rings = rings.iter().map(|ring| ring.iter().map(|at| at.map(|x| x / PIXELS)).collect::<Vec<_>>());
        let divided = |piece: Vec<Xy>| {
            let mut fine = vec![piece[0]];
            for ends in piece.windows(2) {
                let parts = (length(minus(ends[1], ends[0])) / 0.04).ceil().max(1.0);
                fine.extend((1..=parts as u32).map(|k| between(ends[0], ends[1], f64::from(k) / parts)));
            }
            fine
        };
        rings.flat_map(|ring| self.rect().path(&ring)).map(divided).collect()
    }
}

/// A lattice works in pixels, and a unit of the scene is about this many on screen.
const PIXELS: f64 = 160.0;
