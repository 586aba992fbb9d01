//! A sum of Gaussians at a crowd of targets. The sum is smooth, so where targets lie closer together than it can
//! bend, it is tabulated on a lattice and read from that by bicubic Lagrange interpolation.

use wide::{f32x4, f64x4};

use super::lanes::{Places, leftover, narrowed, vectors, widened};
use super::tree::Tree;
use super::{Bounds, Reach, gather};

/// The most by which interpolation multiplies the errors of the entries: the Lebesgue constant, 5/4 on each axis.
const AMPLIFICATION: f64 = 25.0 / 16.0;
/// With spacing h a cubic errs by at most 3h⁴/128 times the fourth derivative, which for exp(−x²) is at most 12.
/// The second axis adds as much, and amplifies the error of the first.
const REMAINDER: f64 = 3.0 / 128.0 * 12.0 * (1.0 + 5.0 / 4.0);
/// The worst rounding in f32 of an entry, a target's place, its weights and their sum, for each unit of Σ|β|.
const ROUNDING: f64 = 32.0 * f32::EPSILON as f64;
/// The greatest remainder, for each unit of Σ|β|. With more, Solve mends violations that are not there.
const ROUGHEST: f64 = 2e-4;
/// Rough nanoseconds for each entry, for each target that a table serves, and for each that a tree does.
const ENTRY_WORK: f64 = 8.0;
const READ_WORK: f64 = 6.0;
const TREE_WORK: f64 = 30.0;
/// About so many targets are looked at to find the crowd.
const SAMPLE: usize = 64;
/// Among fewer targets, looking for a crowd costs more than a table could save.
const FEWEST: usize = 3000;

/// Where a table's entries lie.
pub(super) struct Table {
    /// The place of the first.
    corner: [f64; 2],
    spacing: f64,
    size: [usize; 2],
    /// The error of interpolation, for each unit of Σ|β|.
    error: f64,
    /// About how many targets it does not serve.
    beyond: usize,
}

impl Table {
    /// The table over the targets' crowd that saves the most time, if any saves some. `allowed` is the error to aim
    /// for, for each unit of Σ|β|.
    pub fn over(gamma: f64, targets: [&[f64]; 2], allowed: f64) -> Option<Self> {
        let count = targets[0].len();
        if count < FEWEST || allowed < ROUNDING {
            return None;
        }
        let remainder = allowed.min(ROUGHEST);
        let spacing = (remainder / REMAINDER).sqrt().sqrt() / gamma.sqrt();
        // The stride is odd, since files often alternate the classes.
        let sample = targets.map(|axis| Vec::from_iter(axis.iter().copied().step_by((count / SAMPLE) | 1)));
        let mut sorted = sample.clone();
        sorted.iter_mut().for_each(|axis| axis.sort_unstable_by(f64::total_cmp));
        let length = sample[0].len();
        // Leaves out so many of the sample at each end of each axis.
        let trimmed = |ends: usize| {
            let [min, max] = [ends, length - 1 - ends].map(|rank| sorted.each_ref().map(|axis| axis[rank]));
            let is_beyond =
                |&k: &usize| (0..2).any(|axis| !(min[axis]..=max[axis]).contains(&sample[axis][k]));
            let beyond = (1 + (0..length).filter(is_beyond).count()) * count / length;
            // A target needs two entries on each side, and half a spacing more allows for rounding.
            let size = Bounds { min, max }.size().map(|side| (side / spacing).floor() + 5.0);
            let work = ENTRY_WORK * size[0] * size[1] + READ_WORK * count as f64 + TREE_WORK * beyond as f64;
            let (corner, size) = (min.map(|min| min - 1.5 * spacing), size.map(|entries| entries as usize));
            // Far from the origin the entries' places are rounded, and a Gaussian's slope is below √γ.
            let far = min.iter().chain(&max).map(|x| x.abs()).sum::<f64>() + spacing;
            let error = remainder + ROUNDING + 8.0 * f64::EPSILON * far * gamma.sqrt();
            (work, Self { corner, spacing, size, error, beyond })
        };
        let tables = [0, 1, 2, 4, 8, 16].map(trimmed).into_iter();
        let useful =
            tables.filter(|(work, table)| *work < TREE_WORK * count as f64 && table.error < 3.0 * remainder);
        useful.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, table)| table)
    }

    /// What is asked of the tree, when `whole` is asked of the sum. Entries overhang the targets' bounds.
    pub fn reach(&self, whole: Reach) -> Reach {
        let [min, max] = [(whole.bounds.min, -3.0), (whole.bounds.max, 3.0)]
            .map(|(corner, spacings)| corner.map(|x| x + spacings * self.spacing));
        Reach { bounds: Bounds { min, max }, targets: self.beyond, ..whole }
    }

    /// The error of the values, given the tree's and Σ|β|.
    pub fn error(&self, tree_error: f64, mass: f64) -> f64 {
        AMPLIFICATION * tree_error + self.error * mass
    }

    /// Rough nanoseconds to fill it and to read `targets`.
    pub fn work(&self, targets: usize) -> u64 {
        (ENTRY_WORK * (self.size[0] * self.size[1]) as f64 + READ_WORK * targets as f64) as u64
    }

    /// The values of `tree`, whose Σ|β| is `mass`. Targets beyond the table are left to the tree.
    pub fn values(&self, tree: &Tree, mass: f64, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        let [columns, rows] = [0, 1].map(|axis| {
            Vec::from_iter((0..self.size[axis]).map(|k| self.corner[axis] + self.spacing * k as f64))
        });
        // As shares of the mass, the entries can neither overflow nor vanish in f32.
        let entries = Vec::from_iter(tree.lattice(&columns, &rows).iter().map(|value| (value / mass) as f32));
        let (mut values, mut beyond) = (Vec::with_capacity(x1.len() + 4), Places::new(x1.len()));
        for (a, b) in vectors(x1).zip(vectors(x2)).chain([(leftover(x1), leftover(x2))]) {
            let (shares, is_beyond) = self.interpolate(&entries, [a, b]);
            values.extend_from_slice((widened(shares) * mass).as_array());
            beyond.note(is_beyond);
        }
        values.truncate(x1.len());
        let beyond = beyond.finish();
        let rest = tree.values(&gather(x1, &beyond), &gather(x2, &beyond));
        beyond.into_iter().zip(rest).for_each(|(k, value)| values[k] = value);
        values
    }

    /// The values at four targets, and a mask of those that lie beyond the table and so have none.
    #[inline(always)]
    fn interpolate(&self, entries: &[f32], x: [f64x4; 2]) -> (f32x4, f64x4) {
        // On one axis: the first of a target's four entries, whether it lacks any, and their weights.
        let locate = |axis: usize| {
            let place = (x[axis] - self.corner[axis]) * self.spacing.recip() - 1.0;
            let first = place.floor();
            let within = first.fast_max(f64x4::ZERO).fast_min(f64x4::splat((self.size[axis] - 4) as f64));
            (within, within.simd_ne(first), lagrange(narrowed(place - first)))
        };
        let ((column, is_aside, across), (row, is_above, up)) = (locate(0), locate(1));
        let (width, up) = (self.size[0], up.map(f32x4::to_array));
        // Adding 2⁵² leaves a whole number in the low bits, which is quicker than a checked cast.
        let firsts = (row * width as f64 + column + 2f64.powi(52)).to_bits().to_array();
        let columns = f32x4::transpose(std::array::from_fn(|target| {
            let patch = &entries[firsts[target] as u32 as usize..][..3 * width + 4];
            let row = |k: usize| f32x4::from(&patch[k * width..][..4]) * up[k][target];
            (row(0) + row(1)) + (row(2) + row(3))
        }));
        let column = |k: usize| columns[k] * across[k];
        ((column(0) + column(1)) + (column(2) + column(3)), is_aside | is_above)
    }
}

/// The weights of the entries at −1, 0, 1 and 2 for the value at `t`.
#[inline(always)]
fn lagrange(t: f32x4) -> [f32x4; 4] {
    let (inner, outer) = (t * (t - 1.0) * (1.0 / 6.0), (t + 1.0) * (t - 2.0) * 0.5);
    [inner * (2.0 - t), outer * (t - 1.0), outer * -t, inner * (t + 1.0)]
}
