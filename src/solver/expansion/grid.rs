//! Sums of many Gaussians in time linear in the points.
//!
//! In units where γ = 1, exp(−(x−z)²) = (2/√π) ∫ exp(−2(x−t)²) exp(−2(z−t)²) dt on each axis. The
//! trapezoid rule with spacing h errs by 2·exp(−π²/4h²), and keeping only the W nodes nearest a point
//! errs by about exp(−W²h²/2). With h² = π/(√2·W) both are exp(−1.11·W). So sources are spread onto a
//! grid and targets read from it, W×W nodes each, and W is chosen for the accuracy asked.

use std::f64::consts::{PI, SQRT_2};

use wide::f64x4;

use super::{Expansion, Method, Reach, Sources};
use crate::solver::lanes::{exp, vectors};
use crate::solver::problem::Bounds;

/// The widest stencil, in vectors of four nodes.
const MAX_VECTORS: usize = 8;
const MAX_NODES: f64 = 4e6;

type Weights = [f64x4; MAX_VECTORS];

pub(super) struct Grid {
    /// The corner of the sources, which lies `padding` nodes inside the grid.
    corner: [f64; 2],
    padding: f64,
    nodes_per_unit: f64,
    /// 2h².
    decay: f64,
    /// The stencil's width W in vectors.
    vectors: usize,
    /// exp(−2h²k²) for k below W.
    bell: Weights,
    size: [usize; 2],
    nodes: Vec<f64>,
}

impl Grid {
    /// `None` if no grid is both accurate enough and cheaper than `rival_work`.
    pub fn expand(gamma: f64, sources: &Sources, reach: Reach, rival_work: u64) -> Option<Expansion> {
        let around = Bounds::around(&sources.x1, &sources.x2);
        let count = sources.weight.len();
        let extent = gamma.sqrt() * around.size()[0].max(around.size()[1]);
        let rounding = f64::EPSILON * (200.0 + 4.0 * extent + (count as f64).sqrt());
        let error = |vectors: usize| sources.mass * (8.0 * (-PI * SQRT_2 * vectors as f64).exp() + rounding);
        let vectors = (2..=MAX_VECTORS).find(|&vectors| count > 0 && error(vectors) <= reach.accuracy)?;
        let width = 4.0 * vectors as f64;
        let spacing = (PI / (SQRT_2 * width)).sqrt();
        let (nodes_per_unit, padding) = (gamma.sqrt() / spacing, 1.25 * width + 1.0);
        let size = around.size().map(|length| (length * nodes_per_unit + 2.0 * padding).ceil() + 1.0);
        let work = (count + reach.targets) as f64 * (40.0 + width * width / 4.0) + size[0] * size[1];
        if size[0] * size[1] > MAX_NODES || work >= rival_work as f64 {
            return None;
        }
        let decay = 2.0 * spacing * spacing;
        let node = |vector: usize| f64x4::from([0.0, 1.0, 2.0, 3.0]) + 4.0 * vector as f64;
        let mut grid = Self {
            corner: around.min,
            padding,
            nodes_per_unit,
            decay,
            vectors,
            bell: std::array::from_fn(|vector| exp(node(vector) * node(vector) * -decay)),
            size: size.map(|nodes| nodes as usize),
            nodes: vec![0.0; (size[0] * size[1]) as usize],
        };
        for k in 0..count {
            grid.spread([sources.x1[k], sources.x2[k]], sources.weight[k] * 2.0 * decay / PI);
        }
        Some(Expansion { method: Method::Grid(grid), error: error(vectors), work: work as u64 })
    }

    /// The index of the stencil's first node and its weights on each axis, or `None` off the grid.
    #[inline(always)]
    fn stencil(&self, x: [f64; 2]) -> Option<(usize, [Weights; 2])> {
        let width = 4.0 * self.vectors as f64;
        let place = [0, 1].map(|axis| (x[axis] - self.corner[axis]) * self.nodes_per_unit + self.padding);
        let first = place.map(|place| (place - width / 2.0).ceil());
        if !(0..2).all(|axis| first[axis] >= 0.0 && first[axis] + width <= self.size[axis] as f64) {
            return None;
        }
        // exp(−d(k−s)²) = exp(−ds²) · exp(2ds)ᵏ · exp(−dk²), so four exponentials serve both axes.
        let [s, t] = [place[0] - first[0], place[1] - first[1]];
        let factors = exp(f64x4::from([-s * s, 2.0 * s, -t * t, 2.0 * t]) * self.decay).to_array();
        let mut weights = [[f64x4::ZERO; MAX_VECTORS]; 2];
        for (weights, &[start, ratio]) in weights.iter_mut().zip(factors.as_chunks().0) {
            let square = ratio * ratio;
            let mut power = f64x4::from([1.0, ratio, square, square * ratio]) * start;
            for (weight, &bell) in weights.iter_mut().zip(&self.bell[..self.vectors]) {
                *weight = power * bell;
                power *= f64x4::splat(square * square);
            }
        }
        Some((first[1] as usize * self.size[0] + first[0] as usize, weights))
    }

    fn spread(&mut self, x: [f64; 2], weight: f64) {
        let Some((first, [across, up])) = self.stencil(x) else { return };
        let heights = up[..self.vectors].iter().flat_map(|vector| vector.to_array());
        for (row, height) in self.nodes[first..].chunks_mut(self.size[0]).zip(heights) {
            for (nodes, &across) in row.as_chunks_mut().0.iter_mut().zip(&across[..self.vectors]) {
                *nodes = (f64x4::from(*nodes) + across * (weight * height)).to_array();
            }
        }
    }

    pub fn value(&self, x: [f64; 2]) -> f64 {
        let Some((first, [across, up])) = self.stencil(x) else { return 0.0 };
        let (mut sum, width) = (f64x4::ZERO, 4 * self.vectors);
        for (group, heights) in up[..self.vectors].iter().enumerate() {
            let row = |k: usize| vectors(&self.nodes[first + (4 * group + k) * self.size[0]..][..width]);
            let [h0, h1, h2, h3] = heights.to_array();
            for (((a, b), (c, d)), &across) in row(0).zip(row(1)).zip(row(2).zip(row(3))).zip(&across) {
                sum += ((a * h0 + b * h1) + (c * h2 + d * h3)) * across;
            }
        }
        sum.reduce_add()
    }
}
