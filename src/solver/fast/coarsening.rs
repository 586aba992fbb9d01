//! A smaller copy of a problem, in which neighbours of one sign have merged into their centroid, which may
//! carry all their α. Under the linear kernel that changes nothing for a group on one side of its margin.

use std::sync::Arc;

use super::working_set::is_single_block;
use crate::solver::dual::{DualProblem, Layout, Variables};
use crate::solver::kernel::Kernel;
use crate::solver::numeric::{Bounds, Points};

/// The most variables merged into one.
const GROUP: usize = 8;
/// No group is wider than this quantile of the widths of `GROUP` neighbours. The mean group then has four or five
/// members, which halves the resolution on both axes. With more, the finer level spends more on mending than the
/// coarser ones save.
const WHOLE: f64 = 0.35;
/// Bits of each axis in a sort key. A million cells part the points of all but the densest places.
const BITS: u32 = 10;
/// The bit of a sort key that holds the sign of y.
const SIGN: u32 = 1 << (2 * BITS);

pub(in crate::solver) struct Coarsening {
    pub merged: DualProblem,
    /// The variables with negative y, and then those with positive y, with neighbours next to each other.
    order: Vec<u32>,
    /// The number of variables in each group.
    sizes: Vec<u8>,
}

impl Coarsening {
    /// `None` if the problem is small enough to be solved whole.
    pub fn new(dual: &DualProblem) -> Option<Self> {
        // Without an upper bound, centroids of separable classes need not be separable under a kernel.
        let is_bounded =
            dual.upper().iter().fold(true, |all, upper| all & (upper * GROUP as f64).is_finite());
        if is_single_block(dual) || !is_bounded {
            return None;
        }
        let positions = Positions::new(dual);
        let order = if dual.is_clustered() {
            (0..dual.len() as u32).collect()
        } else {
            positions.neighbours_together(dual.y())
        };
        let negatives = order.partition_point(|&k| dual.y()[k as usize] < 0);
        let sizes = positions.group_sizes(order.split_at(negatives).into());
        let mut coarsening = Self { merged: dual.clone(), order, sizes };
        let columns = [dual.x1(), dual.x2(), dual.target(), dual.upper()];
        let count = coarsening.sizes.len();
        let mut merged = [(); 4].map(|()| Vec::with_capacity(count));
        for group in coarsening.groups() {
            let mut sums = [0.0; 4];
            for &k in group {
                (0..4).for_each(|column| sums[column] += columns[column][k as usize]);
            }
            let share = 1.0 / group.len() as f64;
            (0..4)
                .for_each(|column| merged[column].push(sums[column] * if column < 3 { share } else { 1.0 }));
        }
        let [x1, x2, target, upper] = merged;
        let y = coarsening.groups().map(|group| dual.y()[group[0] as usize]).collect();
        let points = Arc::new(Points::new(x1, x2));
        coarsening.merged = dual.on(Variables { points, y, target, upper, layout: Layout::Clustered });
        Some(coarsening)
    }

    /// The members of each merged variable.
    pub fn groups(&self) -> impl Iterator<Item = &[u32]> {
        let mut rest = &self.order[..];
        self.sizes.iter().filter_map(move |&size| rest.split_off(..size.into()))
    }
}

/// Where the variables lie, for the purpose of merging them.
struct Positions<'a> {
    /// Where the points lie on a line, as in regression, the target is the second axis.
    axes: [&'a [f64]; 2],
    /// The lengths on the two axes that count as equal.
    shape: [f64; 2],
    bounds: Bounds,
}

impl<'a> Positions<'a> {
    fn new(dual: &'a DualProblem) -> Self {
        let is_flat = dual.bounds().size()[1] == 0.0;
        let (axes, mut bounds) =
            ([dual.x1(), if is_flat { dual.target() } else { dual.x2() }], dual.bounds());
        if is_flat {
            (bounds.min[1], bounds.max[1]) = dual.target_range();
        }
        // A Gaussian knows no axes, so its cells are square. Otherwise they take the shape of the bulk of the data.
        let shape = match dual.kernel() {
            Kernel::Rbf { .. } if !is_flat => [1.0; 2],
            Kernel::Rbf { gamma } => {
                [typical_spread(axes[0]).min(1.0 / gamma.sqrt()), typical_spread(axes[1])]
            }
            _ => axes.map(typical_spread),
        };
        Self { axes, shape, bounds }
    }

    /// The variables by sign, then along a Z-order curve (Morton, 1966).
    fn neighbours_together(&self, y: &[i8]) -> Vec<u32> {
        let mut keys: Vec<[u32; 2]> = y.iter().zip(0..).map(|(&y, k)| [SIGN * u32::from(y > 0), k]).collect();
        sort_by_place(&mut keys, self.axes, self.shape, self.bounds);
        keys.into_iter().map(|[_, k]| k).collect()
    }

    /// The lengths of the runs into which each side's variables are merged. A run is cut short where it would be
    /// wider than most, as at a jump of the curve or in a sparse tail. The few far points that decide a linear
    /// boundary under heavy tails thus reach every level as they are.
    fn group_sizes(&self, sides: [&[u32]; 2]) -> Vec<u8> {
        let units = self.shape.map(f64::recip);
        let width = |group: &[u32]| {
            let (first, last) = (group[0] as usize, group[group.len() - 1] as usize);
            let [a, b] =
                [0, 1].map(|axis| (self.axes[axis][first] - self.axes[axis][last]).abs() * units[axis]);
            a + b
        };
        let count = self.axes[0].len();
        let even = sides.into_iter().flat_map(|side| side.chunks(GROUP).step_by((count / GROUP / 48) | 1));
        let mut sample: Vec<f64> = even.map(width).collect();
        let rank = (sample.len() as f64 * WHOLE) as usize;
        let widest = *sample.select_nth_unstable_by(rank, f64::total_cmp).1;
        let mut sizes = Vec::with_capacity(count / 2);
        for mut rest in sides {
            while !rest.is_empty() {
                // A sample can mislead, and each level must be smaller than the last.
                let least = if 2 * sizes.len() < count { 1 } else { GROUP }.min(rest.len());
                let size = (least + 1..=rest.len().min(GROUP)).rfind(|&size| width(&rest[..size]) <= widest);
                sizes.push(size.unwrap_or(least) as u8);
                rest = &rest[size.unwrap_or(least)..];
            }
        }
        sizes
    }
}

/// The range of the middle half of a sample, or 1 if it has none.
fn typical_spread(values: &[f64]) -> f64 {
    let mut sample: Vec<f64> = values.iter().copied().step_by((values.len() / 32) | 1).collect();
    sample.sort_unstable_by(f64::total_cmp);
    let width = |cut: usize| sample[sample.len() - 1 - cut] - sample[cut];
    [width(sample.len() / 4), width(0)].into_iter().find(|&width| width > 0.0).unwrap_or(1.0)
}

/// Sorts (key, variable) pairs by the key's sign bit, then by place. A stray can squeeze all other points into
/// one cell, so a crowded cell is sorted again within its own bounds.
fn sort_by_place(keys: &mut [[u32; 2]], axes: [&[f64]; 2], shape: [f64; 2], bounds: Bounds) {
    let side = (bounds.size()[0] / shape[0]).max(bounds.size()[1] / shape[1]);
    if side == 0.0 {
        return keys.sort_by_key(|[key, _]| key & SIGN);
    }
    let last = (1 << BITS) - 1;
    let scale = shape.map(|unit| f64::from(last) / side / unit);
    for [key, k] in keys.iter_mut() {
        // Adding 2⁵² leaves the nearest whole number in the low bits, which is quicker than a checked cast.
        let cell = |axis: usize| {
            ((axes[axis][*k as usize] - bounds.min[axis]) * scale[axis] + 2f64.powi(52)).to_bits() as u32
                & last
        };
        let masks = [
            (8, 0x00ff_00ff_00ff_00ff),
            (4, 0x0f0f_0f0f_0f0f_0f0f),
            (2, 0x3333_3333_3333_3333),
            (1, 0x5555_5555_5555_5555),
        ];
        let both = u64::from(cell(0)) << 32 | u64::from(cell(1));
        let spread = masks.into_iter().fold(both, |bits, (shift, mask)| (bits | bits << shift) & mask);
        *key = *key & SIGN | (spread >> 31) as u32 | spread as u32;
    }
    radix_sort(keys);
    let all = keys.len();
    for cell in keys.chunk_by_mut(|a, b| a[0] == b[0]).filter(|cell| cell.len() > 8 && cell.len() < all) {
        let [x1, x2]: [Vec<f64>; 2] = axes.map(|axis| cell.iter().map(|&[_, k]| axis[k as usize]).collect());
        sort_by_place(cell, axes, shape, Bounds::around(&x1, &x2));
    }
}

/// Sorts by keys of 21 bits, in three counting passes from the lowest digit up.
fn radix_sort(keys: &mut [[u32; 2]]) {
    const DIGIT: u32 = (2 * BITS + 1).div_ceil(3);
    if keys.len() < 1 << DIGIT {
        return keys.sort_unstable_by_key(|&[key, _]| key);
    }
    let digit = |key: u32, pass: usize| (key >> (DIGIT * pass as u32)) as usize % (1 << DIGIT);
    let mut starts = [[0u32; 1 << DIGIT]; 3];
    keys.iter().for_each(|&[key, _]| (0..3).for_each(|pass| starts[pass][digit(key, pass)] += 1));
    let mut spare = keys.to_vec();
    let (mut from, mut to) = (&mut spare[..], keys);
    for (pass, starts) in starts.iter_mut().enumerate() {
        starts.iter_mut().fold(0, |total, count| total + std::mem::replace(count, total));
        for &entry in &*from {
            let next = &mut starts[digit(entry[0], pass)];
            to[*next as usize] = entry;
            *next += 1;
        }
        (from, to) = (to, from);
    }
}
