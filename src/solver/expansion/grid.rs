//! Sums of many Gaussians in time linear in the points.
//!
//! In units where γ = 1, exp(−(x−z)²) = (2/√π) ∫ exp(−2(x−t)²) exp(−2(z−t)²) dt on each axis. The
//! trapezoid rule with spacing h errs by 2·exp(−π²/4h²), and keeping only the W nodes nearest a point
//! errs by about exp(−W²h²/2). With h² = π/(√2·W) both are exp(−1.11·W). So sources are spread onto a
//! grid, W×W nodes each, with W chosen for the accuracy asked. The two classes largely cancel on the
//! nodes, which lets targets read from them through a narrower stencil.

use std::f64::consts::{PI, SQRT_2};
use std::hint::black_box;

use wide::f64x4;

use super::Bounds;
use super::lanes::{exp, range, vectors};
use super::{Expansion, Method, Reach, Sources};

/// The widest stencil, in vectors of four nodes.
const MAX_VECTORS: usize = 8;
const MAX_NODES: f64 = 3e6;
const BATCH: usize = 32;

/// Calls a method whose loops are unrolled for one width of stencil.
macro_rules! unrolled {
    ($vectors:expr, $grid:ident.$method:ident $arguments:tt) => {
        match $vectors {
            ..=3 => $grid.$method::<3> $arguments,
            4 => $grid.$method::<4> $arguments,
            5 => $grid.$method::<5> $arguments,
            6 => $grid.$method::<6> $arguments,
            7 => $grid.$method::<7> $arguments,
            _ => $grid.$method::<MAX_VECTORS> $arguments,
        }
    };
}

pub(super) struct Grid {
    /// The corner of the sources, which lies `padding` nodes inside the grid.
    corner: [f64; 2],
    padding: f64,
    nodes_per_unit: f64,
    /// 2h².
    decay: f64,
    /// The width of the targets' stencil, in vectors.
    reading: usize,
    /// exp(−2h²k²) for k from 0.
    bell: [f64x4; MAX_VECTORS],
    size: [usize; 2],
    nodes: Vec<f64>,
}

/// Rough nanoseconds to spread one source or to read one target.
fn stencil_work(vectors: usize) -> f64 {
    (24 + 4 * vectors * vectors) as f64
}

impl Grid {
    /// `None` if no grid is both accurate enough and cheaper than `rival_work`.
    pub fn expand(gamma: f64, sources: &Sources, reach: Reach, rival_work: u64) -> Option<Expansion> {
        let around = Bounds::around(&sources.x1, &sources.x2);
        let count = sources.weight.len();
        let extent = gamma.sqrt() * around.size()[0].max(around.size()[1]);
        let rounding = f64::EPSILON * (200.0 + 4.0 * extent + (count as f64).sqrt());
        let error = |vectors: usize| sources.mass * (8.0 * (-PI * SQRT_2 * vectors as f64).exp() + rounding);
        let vectors = (3..=MAX_VECTORS).find(|&vectors| count > 0 && error(vectors) <= reach.accuracy)?;
        let width = 4.0 * vectors as f64;
        let spacing = (PI / (SQRT_2 * width)).sqrt();
        let (nodes_per_unit, padding) = (gamma.sqrt() / spacing, 1.25 * width + 1.0);
        let size = around.size().map(|length| (length * nodes_per_unit + 2.0 * padding).ceil() + 1.0);
        let work = |reading: usize| {
            let stencils =
                count as f64 * stencil_work(vectors) + reach.targets as f64 * stencil_work(reading);
            (stencils + size[0] * size[1]) as u64
        };
        if size[0] * size[1] > MAX_NODES || work(vectors - 1) >= rival_work {
            return None;
        }
        let decay = 2.0 * spacing * spacing;
        let node = |vector: usize| f64x4::from([0.0, 1.0, 2.0, 3.0]) + 4.0 * vector as f64;
        let mut grid = Self {
            corner: around.min,
            padding,
            nodes_per_unit,
            decay,
            reading: vectors,
            bell: std::array::from_fn(|vector| exp(node(vector) * node(vector) * -decay)),
            size: size.map(|nodes| nodes as usize),
            nodes: Vec::new(),
        };
        grid.nodes = unrolled!(vectors, grid.spread(sources));

        // A stencil leaves out four half-planes: on each, a whole bell times a geometric tail of one.
        let (least, greatest) = range(&grid.nodes);
        let narrowed = |reading: usize| {
            let half = 2.0 * reading as f64;
            let tail = (-decay * half * half).exp() / -(-2.0 * decay * half).exp_m1();
            (reading, error(vectors) + 4.0 * (PI / decay).sqrt() * tail * greatest.max(-least))
        };
        let narrowest = (3..vectors).map(narrowed).find(|&(_, error)| error <= 2.0 * reach.accuracy);
        let (reading, error) = narrowest.unwrap_or((vectors, error(vectors)));
        grid.reading = reading;
        Some(Expansion { method: Method::Grid(Box::new(grid)), error, work: work(reading) })
    }

    /// Calls `visit` with each point on the grid, its stencil's first node and its weights on each axis.
    ///
    /// Points are taken in batches, stage by stage, since the work on one is a long dependent chain.
    #[inline(always)]
    fn visit<const V: usize>(&self, x: [&[f64]; 2], mut visit: impl FnMut(usize, usize, [[f64x4; V]; 2])) {
        let mut stencils = [[[f64x4::ZERO; 3]; 2]; BATCH / 4];
        for start in (0..x[0].len()).step_by(BATCH) {
            let count = BATCH.min(x[0].len() - start);
            for axis in 0..2 {
                let mut batch = [0.0; BATCH];
                batch[..count].copy_from_slice(&x[axis][start..][..count]);
                for (stencil, x) in stencils.iter_mut().zip(vectors(&batch)) {
                    let place = (x - self.corner[axis]) * self.nodes_per_unit + self.padding;
                    let first = (place - 2.0 * V as f64).ceil();
                    let s = place - first;
                    // exp(−d(k−s)²) = exp(−ds²) · exp(2ds)ᵏ · exp(−dk²).
                    stencil[axis] = [first, exp(s * s * -self.decay), exp(s * (2.0 * self.decay))];
                }
            }
            let last = self.size.map(|size| (size - 4 * V) as f64);
            for k in 0..count {
                let lane = |axis: usize, part: usize| stencils[k / 4][axis][part].as_array()[k % 4];
                if !(0..2).all(|axis| (0.0..=last[axis]).contains(&lane(axis, 0))) {
                    continue;
                }
                let weights = |axis: usize| {
                    let (ratio, square) = (lane(axis, 2), lane(axis, 2) * lane(axis, 2));
                    let mut power = f64x4::from([1.0, ratio, square, square * ratio]) * lane(axis, 1);
                    std::array::from_fn(|vector| {
                        let weight = power * self.bell[vector];
                        power *= f64x4::splat(square * square);
                        weight
                    })
                };
                let first = (lane(1, 0) * self.size[0] as f64 + lane(0, 0)) as usize;
                // Unless the weights pass through memory, V8 computes them again for every row.
                visit(start + k, first, black_box([weights(0), weights(1)]));
            }
        }
    }

    fn spread<const V: usize>(&self, sources: &Sources) -> Vec<f64> {
        let mut nodes = vec![0.0; self.size[0] * self.size[1]];
        self.visit::<V>([&sources.x1, &sources.x2], |k, first, [across, up]| {
            let across = across.map(|vector| vector * (sources.weight[k] * (2.0 / PI * self.decay)));
            for (row, &height) in up.map(f64x4::to_array).as_flattened().iter().enumerate() {
                let nodes = nodes[first + row * self.size[0]..][..4 * V].as_chunks_mut().0;
                for (nodes, across) in nodes.iter_mut().zip(&across) {
                    *nodes = (f64x4::from(*nodes) + *across * height).to_array();
                }
            }
        });
        nodes
    }

    pub fn values(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        unrolled!(self.reading, self.read([x1, x2]))
    }

    /// The values where every `x1` meets every `x2`, row by row. A row's stencils share their second axis.
    #[cfg(any(feature = "lab", test))]
    pub fn lattice(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        let stencils = |x1: &[f64], x2: &[f64]| unrolled!(self.reading, self.stencils([x1, x2]));
        let (width, mut values) = (self.size[0], vec![0.0; x1.len() * x2.len()]);
        let columns = stencils(x1, &vec![self.corner[1]; x1.len()]);
        for (row, first, [_, up]) in stencils(&vec![self.corner[0]; x2.len()], x2) {
            let mut blend = vec![0.0; width];
            for (nodes, height) in self.nodes[first - first % width..].chunks(width).zip(up) {
                super::real::add_scaled(&mut blend, height, nodes);
            }
            for (column, first, [across, _]) in &columns {
                let terms = vectors(&blend[first % width..]).zip(vectors(across));
                let sum = terms.fold(f64x4::ZERO, |sum, (nodes, weight)| sum + nodes * weight);
                values[row * x1.len() + column] = sum.reduce_add();
            }
        }
        values
    }

    #[cfg(any(feature = "lab", test))]
    fn stencils<const V: usize>(&self, x: [&[f64]; 2]) -> Vec<(usize, usize, [Vec<f64>; 2])> {
        let mut all = Vec::new();
        self.visit::<V>(x, |k, first, weights| {
            all.push((k, first, weights.map(|axis| axis.map(f64x4::to_array).as_flattened().to_vec())));
        });
        all
    }

    fn read<const V: usize>(&self, x: [&[f64]; 2]) -> Vec<f64> {
        let mut values = vec![0.0; x[0].len()];
        self.visit::<V>(x, |k, first, [across, up]| {
            let mut sums = [f64x4::ZERO; V];
            for (row, &height) in up.map(f64x4::to_array).as_flattened().iter().enumerate() {
                let nodes = vectors(&self.nodes[first + row * self.size[0]..][..4 * V]);
                sums.iter_mut().zip(nodes).for_each(|(sum, nodes)| *sum += nodes * height);
            }
            values[k] = (0..V).fold(f64x4::ZERO, |total, k| total + sums[k] * across[k]).reduce_add();
        });
        values
    }
}
