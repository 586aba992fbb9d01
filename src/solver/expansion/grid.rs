//! Sums of many Gaussians that lie close together, in time linear in the points. This is the fast
//! Gaussian gridding of Greengard and Lee, "Accelerating the Nonuniform Fast Fourier Transform" (2004).
//!
//! In units where γ = 1, exp(−(x−z)²) = (2/√π) ∫ exp(−2(x−t)²) exp(−2(z−t)²) dt on each axis. The
//! trapezoid rule with spacing h errs by 2·exp(−π²/4h²), and keeping only the W nodes nearest a point
//! errs by about exp(−W²h²/2). With h² = π/(√2·W) both are exp(−1.11·W). So sources are spread onto a
//! grid, W×W nodes each, with W chosen for the accuracy asked. The two classes largely cancel on the
//! nodes, which lets targets read from them through a narrower stencil.

use std::f64::consts::{PI, SQRT_2};
use std::hint::black_box;

use wide::f64x4;

use super::Terms;
use super::lanes::{exp, greater, vectors};
use crate::solver::numeric::Float;

/// The widest stencil, in vectors of four nodes.
const MAX_VECTORS: usize = 8;
/// A larger grid would not stay in the processor's cache.
const MAX_NODES: f64 = 1e6;
/// Keeps memory linear in the sources, beyond the nodes that even the smallest grid needs.
const MAX_NODES_PER_SOURCE: f64 = 64.0;
const SMALL_GRID: f64 = 40_000.0;
/// The Σ|β| whose spreading f32 can hold.
const ROUGH_MASS: std::ops::Range<f64> = 1e-15..1e30;
/// Points whose stencils are prepared together.
const BATCH: usize = 32;

/// Calls a method whose loops are unrolled for one width of stencil.
macro_rules! unrolled {
    ($vectors:expr, $grid:ident.$method:ident $arguments:tt) => {
        match if is_rough::<T>() { 3 } else { $vectors } {
            ..=3 => $grid.$method::<3> $arguments,
            4 => $grid.$method::<4> $arguments,
            5 => $grid.$method::<5> $arguments,
            6 => $grid.$method::<6> $arguments,
            7 => $grid.$method::<7> $arguments,
            _ => $grid.$method::<MAX_VECTORS> $arguments,
        }
    };
}

/// In f32 the rounding is as large as the error of the narrowest stencil, so no wider one is of use.
fn is_rough<T: Float>() -> bool {
    T::EPSILON > f64::EPSILON
}

pub(super) struct Grid<T: Float> {
    /// The corner of the sources, which lies `padding` nodes inside the grid.
    corner: [f64; 2],
    padding: f64,
    nodes_per_unit: f64,
    /// 2h².
    decay: f64,
    /// The width of the targets' stencil, in vectors.
    reading: usize,
    /// exp(−2h²k²) for k from 0.
    bell: [T::Four; MAX_VECTORS],
    size: [usize; 2],
    nodes: Vec<T>,
}

/// Rough nanoseconds to spread one source or to read one target.
fn stencil_work(vectors: usize) -> f64 {
    (24 + 4 * vectors * vectors) as f64
}

/// The shape of a grid, from which its cost is known before it is built.
pub(super) struct Layout {
    /// The width of the sources' stencil.
    vectors: usize,
    spacing: f64,
    nodes_per_unit: f64,
    padding: f64,
    size: [f64; 2],
    count: f64,
    /// Sources are spread in runs of this many, and the runs then added up. The worst rounding of a node
    /// grows with the length of a run plus their number.
    run: f64,
    /// The worst error, for each unit of Σ|β|.
    error: f64,
    /// Whether the grid is in f32.
    pub is_rough: bool,
}

impl Layout {
    /// `None` if no grid is small enough and within twice `allowed`, the error for each unit of Σ|β|.
    pub fn new(gamma: f64, terms: &Terms, allowed: f64) -> Option<Self> {
        Self::in_precision::<f32>(gamma, terms, allowed)
            .filter(|_| ROUGH_MASS.contains(&terms.mass()))
            .or_else(|| Self::in_precision::<f64>(gamma, terms, allowed))
    }

    fn in_precision<T: Float>(gamma: f64, terms: &Terms, allowed: f64) -> Option<Self> {
        let count = terms.len() as f64;
        // Fewer terms cost less than the narrowest stencil.
        if count < 16.0 {
            return None;
        }
        let quadrature = |vectors: usize| 8.0 * (-PI * SQRT_2 * vectors as f64).exp();
        let vectors = (3..=if is_rough::<T>() { 3 } else { MAX_VECTORS })
            .find(|&vectors| quadrature(vectors) <= allowed)?;
        let width = 4.0 * vectors as f64;
        let spacing = (PI / (SQRT_2 * width)).sqrt();
        let (nodes_per_unit, padding) = (gamma.sqrt() / spacing, 1.25 * width + 1.0);
        let size = terms.bounds.size().map(|length| (length * nodes_per_unit + 2.0 * padding).ceil() + 1.0);
        let run = (allowed / T::EPSILON).min(count).max(count.sqrt()).ceil();
        // In epsilons: the four stencils of a term and a node's sum; then the places of its two points, which are f64.
        let rounding = (17.0 * width + 32.0) + (run + count / run) / 2.0;
        let places = 6.0 * spacing * size[0].max(size[1]);
        let error = quadrature(vectors) + T::EPSILON * rounding + f64::EPSILON * places;
        let is_small = size[0] * size[1] <= MAX_NODES.min(SMALL_GRID + MAX_NODES_PER_SOURCE * count);
        let layout = Self {
            vectors,
            spacing,
            nodes_per_unit,
            padding,
            size,
            count,
            run,
            error,
            is_rough: is_rough::<T>(),
        };
        (is_small && error <= 2.0 * allowed).then_some(layout)
    }

    /// Rough nanoseconds to build the grid and to read `targets` from it.
    pub fn work(&self, targets: f64) -> f64 {
        let nodes = self.size[0] * self.size[1] * (self.count / self.run).ceil();
        if self.is_rough {
            return ((self.count + targets) * stencil_work(self.vectors) + nodes) / 2.0;
        }
        self.count * stencil_work(self.vectors) + nodes + targets * stencil_work(self.vectors - 1)
    }
}

impl<T: Float> Grid<T> {
    /// The grid and its error. `allowed` is as for its layout.
    pub fn new(layout: Layout, terms: &Terms, allowed: f64) -> (Self, f64) {
        let Layout { vectors, spacing, nodes_per_unit, padding, size, run, .. } = layout;
        let decay = 2.0 * spacing * spacing;
        let node = |vector: usize| f64x4::from([0.0, 1.0, 2.0, 3.0]) + 4.0 * vector as f64;
        let mut grid = Self {
            corner: terms.bounds.min,
            padding,
            nodes_per_unit,
            decay,
            reading: vectors,
            bell: std::array::from_fn(|vector| {
                exp(node(vector) * node(vector) * -decay).to_array().map(T::nearest).into()
            }),
            size: size.map(|nodes| nodes as usize),
            nodes: Vec::new(),
        };
        let [x1, x2, weight] = [terms.x1, terms.x2, terms.weight].map(|values| values.chunks(run as usize));
        let runs = x1
            .zip(x2)
            .zip(weight)
            .map(|((x1, x2), weight)| unrolled!(vectors, grid.spread([x1, x2], weight)));
        let total = runs.reduce(|mut total, nodes| {
            total.iter_mut().zip(nodes).for_each(|(total, node)| *total = *total + node);
            total
        });
        grid.nodes = total.unwrap_or_default();

        // A stencil leaves out four half-planes: on each, a whole bell times a geometric tail of one.
        let mass = terms.mass();
        let greatest = if vectors > 3 {
            grid.nodes.iter().fold(0.0, |most, &node| greater(most, node.into().abs()))
        } else {
            0.0
        };
        let narrowed = |reading: usize| {
            let half = 2.0 * reading as f64;
            let tail = (-decay * half * half).exp() / -(-2.0 * decay * half).exp_m1();
            (reading, mass * layout.error + 4.0 * (PI / decay).sqrt() * tail * greatest)
        };
        let narrowest = (3..vectors).map(narrowed).find(|&(_, error)| error <= 2.0 * allowed * mass);
        let (reading, error) = narrowest.unwrap_or((vectors, mass * layout.error));
        grid.reading = reading;
        (grid, error)
    }

    /// Calls `visit` with each point on the grid, its stencil's first node and its weights on each axis.
    ///
    /// Points are taken in batches, stage by stage, since the work on one is a long dependent chain.
    #[inline(always)]
    fn visit<const V: usize>(&self, x: [&[f64]; 2], mut visit: impl FnMut(usize, usize, [[T::Four; V]; 2])) {
        // For each four points and each axis: the first node, and its weight with the ratio to the next.
        let (mut firsts, mut factors) =
            ([[[0.0; 4]; 2]; BATCH / 4], [[[[T::default(); 4]; 2]; 2]; BATCH / 4]);
        for start in (0..x[0].len()).step_by(BATCH) {
            let count = BATCH.min(x[0].len() - start);
            for axis in 0..2 {
                let mut batch = [0.0; BATCH];
                batch[..count].copy_from_slice(&x[axis][start..][..count]);
                for ((firsts, factors), x) in firsts.iter_mut().zip(&mut factors).zip(vectors(&batch)) {
                    let place = (x - self.corner[axis]) * self.nodes_per_unit + self.padding;
                    let first = (place - 2.0 * V as f64).ceil();
                    let s = place - first;
                    // exp(−d(k−s)²) = exp(−ds²) · exp(2ds)ᵏ · exp(−dk²).
                    firsts[axis] = first.to_array();
                    factors[axis] =
                        [T::exp(s * s * -self.decay).into(), T::exp(s * (2.0 * self.decay)).into()];
                }
            }
            let last = self.size.map(|size| (size - 4 * V) as f64);
            for k in 0..count {
                let first = |axis: usize| firsts[k / 4][axis][k % 4];
                if !(0..2).all(|axis| (0.0..=last[axis]).contains(&first(axis))) {
                    continue;
                }
                let weights = |axis: usize| {
                    let (start, ratio) = (factors[k / 4][axis][0][k % 4], factors[k / 4][axis][1][k % 4]);
                    let square = ratio * ratio;
                    let mut power = T::Four::from([T::nearest(1.0), ratio, square, square * ratio]) * start;
                    std::array::from_fn(|vector| {
                        let weight = power * self.bell[vector];
                        power = power * (square * square);
                        weight
                    })
                };
                let first = (first(1) * self.size[0] as f64 + first(0)) as usize;
                // Unless the weights pass through memory, V8 computes them again for every row.
                visit(start + k, first, black_box([weights(0), weights(1)]));
            }
        }
    }

    fn spread<const V: usize>(&self, x: [&[f64]; 2], weight: &[f64]) -> Vec<T> {
        let mut nodes = vec![T::default(); self.size[0] * self.size[1]];
        self.visit::<V>(x, |k, first, [across, up]| {
            let across = across.map(|vector| vector * T::nearest(weight[k] * (2.0 / PI * self.decay)));
            for (row, &height) in up.map(Into::<[T; 4]>::into).as_flattened().iter().enumerate() {
                let nodes = nodes[first + row * self.size[0]..][..4 * V].as_chunks_mut().0;
                for (nodes, across) in nodes.iter_mut().zip(&across) {
                    *nodes = (T::Four::from(*nodes) + *across * height).into();
                }
            }
        });
        nodes
    }

    pub fn values(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        unrolled!(self.reading, self.read([x1, x2]))
    }

    /// The values where every `x1` meets every `x2`, row by row. A row's stencils share their second axis.
    pub fn lattice(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        let stencils = |x1: &[f64], x2: &[f64]| unrolled!(self.reading, self.stencils([x1, x2]));
        let (width, mut values) = (self.size[0], vec![0.0; x1.len() * x2.len()]);
        let columns = stencils(x1, &vec![self.corner[1]; x1.len()]);
        for (row, first, [_, up]) in stencils(&vec![self.corner[0]; x2.len()], x2) {
            let mut blend = vec![T::default(); width];
            for (nodes, height) in self.nodes[first - first % width..].chunks(width).zip(up) {
                blend.iter_mut().zip(nodes).for_each(|(blend, &node)| *blend = *blend + height * node);
            }
            for (column, first, [across, _]) in &columns {
                let terms = vectors(&blend[first % width..]).zip(vectors(across));
                let sum = terms.fold(T::Four::default(), |sum, (nodes, weight)| sum + nodes * weight);
                values[row * x1.len() + column] = T::sum(sum).into();
            }
        }
        values
    }

    fn stencils<const V: usize>(&self, x: [&[f64]; 2]) -> Vec<(usize, usize, [Vec<T>; 2])> {
        let mut all = Vec::new();
        self.visit::<V>(x, |k, first, weights| {
            all.push((k, first, weights.map(|axis| axis.map(Into::<[T; 4]>::into).as_flattened().to_vec())));
        });
        all
    }

    fn read<const V: usize>(&self, x: [&[f64]; 2]) -> Vec<f64> {
        let mut values = vec![0.0; x[0].len()];
        self.visit::<V>(x, |k, first, [across, up]| {
            let mut sums = [T::Four::default(); V];
            for (row, &height) in up.map(Into::<[T; 4]>::into).as_flattened().iter().enumerate() {
                let nodes = vectors(&self.nodes[first + row * self.size[0]..][..4 * V]);
                sums.iter_mut().zip(nodes).for_each(|(sum, nodes)| *sum = *sum + nodes * height);
            }
            values[k] =
                T::sum((0..V).fold(T::Four::default(), |total, k| total + sums[k] * across[k])).into();
        });
        values
    }
}
