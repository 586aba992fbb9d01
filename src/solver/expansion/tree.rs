//! A fast Gauss transform that follows where the points are.
//!
//! A k-d tree divides the sources until each part is narrow enough for a [`Series`], dense enough for a
//! [`Grid`] or small enough for a [`DirectSum`], and a target visits only the parts that are near it. So a stray point, a distant
//! cluster or a long tail costs its own few terms and never stretches a grid. Time is O(n log n) and
//! memory O(n). The scheme is that of Lee, Gray and Moore, "Dual-Tree Fast Gauss Transforms" (2005).
//!
//! Each part's error is a share of its own Σ|β|, so the parts' bounds add up to one for the whole.

use wide::f64x4;

use super::direct::DirectSum;
use super::grid::{Grid, Layout};
use super::lanes::{Places, greater, leftover, vectors};
use super::series::{Series, Truncation};
use super::{Bounds, Reach, Sources, Terms, gather};

/// A part with no more sources, or a quarter as many targets, costs less to sum than to divide.
const LEAF: usize = 32;

/// The greatest error, for each unit of Σ|β|, whatever is asked for. A grid in f32 meets it, so more would only cut
/// far terms off sooner, and Solve takes the steps that this leaves in f for violations.
const ROUGHEST: f64 = 1e-4;

/// Rough nanoseconds to take one source or one target down one level of the tree.
const LEVEL_WORK: f64 = 8.0;

pub(super) enum Tree {
    Direct(DirectSum),
    Grid(Box<Grid<f64>>),
    RoughGrid(Box<Grid<f32>>),
    Series(Series),
    /// Two parts, each with the bounds of its sources. Beyond `radius` from those it counts as zero.
    Branch {
        parts: Box<[(Bounds, Tree); 2]>,
        radius: f64,
    },
}

/// The distance beyond which terms that weigh `mass` in all add up to less than `error`, or little enough.
pub(in crate::solver) fn radius(gamma: f64, mass: f64, error: f64) -> f64 {
    greater(4.0 / ROUGHEST, mass / error).ln().sqrt() / gamma.sqrt()
}

impl Tree {
    /// The tree, its error, and rough nanoseconds to build it and evaluate it on all targets.
    pub fn expand(gamma: f64, sources: Sources, reach: Reach) -> (Self, f64, u64) {
        let Sources { mut x1, mut x2, mut weight, mass } = sources;
        let accuracy = reach.accuracy.min(ROUGHEST * mass);
        let mut builder = Builder {
            gamma,
            region: reach.bounds,
            targets_per_source: reach.targets as f64 / weight.len().max(1) as f64,
            allowed: (reach.accuracy / mass).min(ROUGHEST),
            radius: radius(gamma, mass, accuracy / 4.0),
            depth: 0,
            error: 0.0,
            work: 0.0,
        };
        let (_, tree) = builder.build([&mut x1, &mut x2, &mut weight], 0);
        let Builder { depth, error, work, .. } = builder;
        // The parts left out for their distance, and one addition on each level.
        let branching = if depth > 0 { accuracy / 4.0 + f64::EPSILON * depth as f64 * mass } else { 0.0 };
        (tree, error + branching, work as u64)
    }

    pub fn values(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        let (parts, radius) = match self {
            Self::Direct(sum) => return sum.values(x1, x2),
            Self::Grid(grid) => return grid.values(x1, x2),
            Self::RoughGrid(grid) => return grid.values(x1, x2),
            Self::Series(series) => return series.values(x1, x2),
            Self::Branch { parts, radius } => (parts, radius),
        };
        let mut values = vec![0.0; x1.len()];
        for (bounds, part) in parts.iter() {
            let near = within(bounds, *radius, x1, x2);
            // A long tail is trimmed on level after level, and picking out the crowd each time would cost the most.
            if 8 * near.len() > 7 * x1.len() {
                values.iter_mut().zip(part.values(x1, x2)).for_each(|(sum, value)| *sum += value);
            } else if !near.is_empty() {
                let own = part.values(&gather(x1, &near), &gather(x2, &near));
                near.iter().zip(own).for_each(|(&k, value)| values[k] += value);
            }
        }
        values
    }

    /// The values where every `x1` meets every `x2`, row by row.
    pub fn lattice(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        let (parts, radius) = match self {
            Self::Direct(sum) => return sum.lattice(x1, x2),
            Self::Grid(grid) => return grid.lattice(x1, x2),
            Self::RoughGrid(grid) => return grid.lattice(x1, x2),
            Self::Series(series) => {
                return x2.iter().flat_map(|&level| series.values(x1, &vec![level; x1.len()])).collect();
            }
            Self::Branch { parts, radius } => (parts, *radius),
        };
        let mut values = vec![0.0; x1.len() * x2.len()];
        for (bounds, part) in parts.iter() {
            let near = |axis: usize, lines: &[f64]| {
                super::places(lines, |x| gaps(bounds, axis, x).simd_le(f64x4::splat(radius)))
            };
            let (columns, rows) = (near(0, x1), near(1, x2));
            if !columns.is_empty() && !rows.is_empty() {
                let own = part.lattice(&gather(x1, &columns), &gather(x2, &rows));
                for (row, own) in rows.iter().zip(own.chunks(columns.len())) {
                    columns
                        .iter()
                        .zip(own)
                        .for_each(|(column, value)| values[row * x1.len() + column] += value);
                }
            }
        }
        values
    }
}

/// How far each `x` lies outside `bounds` along one axis.
#[inline(always)]
fn gaps(bounds: &Bounds, axis: usize, x: f64x4) -> f64x4 {
    (bounds.min[axis] - x).fast_max(x - bounds.max[axis]).fast_max(f64x4::ZERO)
}

/// The points within `radius` of `bounds`.
fn within(bounds: &Bounds, radius: f64, x1: &[f64], x2: &[f64]) -> Vec<usize> {
    let mut near = Places::new(x1.len());
    let mut note = |a: f64x4, b: f64x4| {
        let (across, up) = (gaps(bounds, 0, a), gaps(bounds, 1, b));
        near.note((across * across + up * up).simd_le(f64x4::splat(radius * radius)));
    };
    vectors(x1).zip(vectors(x2)).for_each(|(a, b)| note(a, b));
    note(leftover(x1), leftover(x2));
    near.finish()
}

/// What all parts of a tree share, and their running totals.
struct Builder {
    gamma: f64,
    /// Where the targets are. Within it they are taken to be spread like the sources.
    region: Bounds,
    targets_per_source: f64,
    /// The error to aim for, for each unit of Σ|β|.
    allowed: f64,
    radius: f64,
    depth: usize,
    error: f64,
    work: f64,
}

impl Builder {
    /// The cheapest tree over some sources, which it reorders, with their bounds.
    fn build(&mut self, [x1, x2, weight]: [&mut [f64]; 3], depth: usize) -> (Bounds, Tree) {
        let bounds = Bounds::around(x1, x2);
        let (terms, size) = (Terms { x1, x2, weight, bounds }, bounds.size());
        let count = terms.len() as f64;
        let is_remote = (0..2).any(|k| {
            greater(bounds.min[k] - self.region.max[k], self.region.min[k] - bounds.max[k]) > self.radius
        });
        let targets = if is_remote { 0.0 } else { self.targets_per_source * count };
        let axis = usize::from(size[1] > size[0]);
        // The halves of a narrower part would have nearly all their targets in common.
        let can_divide = terms.len() > LEAF && 4.0 * targets > LEAF as f64 && size[axis] > 1.5 * self.radius;
        self.depth = self.depth.max(depth);

        let term_work = DirectSum::term_work(self.gamma, &terms, self.allowed);
        // Once divided, a target meets the sources in a square of about three radii, if they lie evenly.
        // If they do not, the denser half will choose a grid for itself.
        let direct_work = if can_divide {
            let share: f64 = size.iter().map(|length| (3.0 * self.radius / length).min(1.0)).product();
            targets * (term_work * count * share + 2.0 * LEVEL_WORK * (count / LEAF as f64).log2())
        } else {
            targets * term_work * (3.0 + count)
        };
        let layout = Layout::new(self.gamma, &terms, self.allowed);
        let layout = layout.filter(|layout| layout.work(targets) < direct_work);
        let least_work = layout.as_ref().map_or(direct_work, |layout| layout.work(targets));
        let truncation = Truncation::new(self.gamma, &terms, self.region, self.allowed);
        if let Some(truncation) = truncation.filter(|truncation| truncation.work(targets) < least_work) {
            self.work += truncation.work(targets);
            self.error += truncation.error * terms.mass();
            return (bounds, Tree::Series(Series::new(truncation, &terms)));
        }
        if let Some(layout) = layout {
            self.work += layout.work(targets);
            let (tree, error) = if layout.is_rough {
                let (grid, error) = Grid::new(layout, &terms, self.allowed);
                (Tree::RoughGrid(Box::new(grid)), error)
            } else {
                let (grid, error) = Grid::new(layout, &terms, self.allowed);
                (Tree::Grid(Box::new(grid)), error)
            };
            self.error += error;
            return (bounds, tree);
        }
        if !can_divide {
            let (sum, error) = DirectSum::new(self.gamma, &terms, self.region, self.allowed);
            // A leaf also serves the targets of its neighbours.
            self.work += direct_work * if depth > 0 { 3.0 } else { 1.0 };
            self.error += error;
            return (bounds, Tree::Direct(sum));
        }
        self.work += LEVEL_WORK * (count + targets);
        let cut = self.cut([terms.x1, terms.x2][axis], bounds.min[axis], bounds.max[axis]);
        let middle = partition([x1, x2, weight], axis, cut);
        let [(a, b), (c, d), (e, f)] = [x1, x2, weight].map(|values| values.split_at_mut(middle));
        let parts = Box::new([self.build([a, c, e], depth + 1), self.build([b, d, f], depth + 1)]);
        (bounds, Tree::Branch { parts, radius: self.radius })
    }

    /// Where to divide coordinates that run from `min` to `max`: at least `min`, and below `max`.
    fn cut(&self, values: &[f64], min: f64, max: f64) -> f64 {
        let mut sample: [f64; 9] = std::array::from_fn(|k| values[k * (values.len() - 1) / 8]);
        sample.sort_unstable_by(f64::total_cmp);
        let [_, _, lower, _, median, _, upper, _, _] = sample;
        let cut = if upper - lower > 2.0 * self.radius {
            lower.midpoint(upper)
        } else {
            // A cut through a crowd would send its targets to both parts, so trim its longer tail.
            let tail = if max - median > median - min { max - median } else { min - median };
            median + (tail.abs() / 8.0).max(2.0 * self.radius).min(tail.abs() / 2.0).copysign(tail)
        };
        if (min..max).contains(&cut) { cut } else { min }
    }
}

/// Moves the sources that lie at or below `cut` on one axis to the front, and counts them.
fn partition(mut columns: [&mut [f64]; 3], axis: usize, cut: f64) -> usize {
    let mut middle = 0;
    for k in 0..columns[axis].len() {
        let is_low = columns[axis][k] <= cut;
        columns.iter_mut().for_each(|column| column.swap(middle, k));
        middle += usize::from(is_low);
    }
    middle
}
