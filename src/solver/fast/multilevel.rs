//! A start for large problems, by aggregation as in multilevel SVMs (Razzaghi and Safro, 2015). Neighbours of
//! one sign merge into their centroid, which may carry all their α, and that smaller problem is solved first.
//! Under the linear kernel merging changes nothing for a group that lies on one side of its margin.

use std::sync::Arc;

use super::decomposition::{Decomposition, Solution};
use super::effort::{Effort, Progress};
use super::working_set::SINGLE_BLOCK;
use crate::solver::dual::{AtBound, DualProblem, Layout, Model, POLISHED, Variables};
use crate::solver::expansion::Reach;
use crate::solver::kernel::Kernel;
use crate::solver::numeric::{Bounds, Points, gather};
use crate::solver::proof::{Status, StopReason};

/// Variables merged into one: a square of four halves the resolution on both axes.
const GROUP: usize = 4;

/// The violation to which a merged problem is solved, in margins. Merging moves f by about this much anyway.
const ROUGHLY: f64 = 0.3;

/// Solves from no earlier α.
pub(super) fn solve(
    mut method: Decomposition,
    effort: &mut Effort,
    report: &mut dyn FnMut(Progress),
) -> Solution {
    let alpha = start(&mut method, effort, report).unwrap_or_else(|| method.dual.start());
    let certificate = method.certify(&alpha, effort);
    method.run(alpha, certificate, effort, report)
}

fn solve_roughly(dual: &DualProblem, effort: &mut Effort, report: &mut dyn FnMut(Progress)) -> Solution {
    let enough = (ROUGHLY * dual.precision().scale).max(2.0 * dual.tolerance());
    solve(Decomposition::new(dual, enough), effort, report)
}

/// An α near the optimum: the solution of the merged problem, shared out and relaxed along its margin.
fn start(
    method: &mut Decomposition,
    effort: &mut Effort,
    report: &mut dyn FnMut(Progress),
) -> Option<Vec<f64>> {
    let dual = method.dual;
    if let Some(alpha) = isolated(dual) {
        return Some(alpha);
    }
    // Centroids of separable classes need not be separable under a kernel.
    if dual.len() <= SINGLE_BLOCK || (dual.c() * GROUP as f64).is_infinite() || effort.is_spent() {
        return None;
    }
    if let Some(alpha) = sampled(dual, effort) {
        return Some(alpha);
    }
    let order = neighbours_together(dual);
    effort.work += 50 * dual.len() as u64;
    let (negative, positive) = order.split_at(order.partition_point(|&k| dual.y()[k] < 0));
    let groups: Vec<&[usize]> = negative.chunks(GROUP).chain(positive.chunks(GROUP)).collect();
    let merged = merge(dual, &groups)?;
    let done = solve_roughly(&merged, effort, report);
    if done.status == Status::Stopped(StopReason::Precision) {
        return None;
    }
    let at_bound = (0..merged.len()).filter(|&k| merged.at_bound(k, done.alpha[k]) == AtBound::Upper).count();
    // Of neighbours on a margin with hardly any slack only one will stay free, so sharing out would only make
    // work. On the benchmark, sharing pays from about one α at its bound for seven that are free.
    let mostly_free = matches!(dual.kernel(), Kernel::Rbf { .. }) && 7 * at_bound < done.certificate.free;
    method.working.mostly_free = mostly_free;
    let (mut alpha, mut distance) = (vec![0.0; dual.len()], vec![0.0; dual.len()]);
    for (index, (group, &shared)) in groups.iter().zip(&done.alpha).enumerate() {
        let from_margin = (done.certificate.gradient[index] - done.certificate.standing.b).abs();
        group.iter().for_each(|&k| distance[k] = from_margin);
        if shared == 0.0 {
            continue;
        } else if mostly_free {
            let k = by_distance(dual, group, merged.point(index))[0];
            alpha[k] = shared.min(dual.upper()[k]);
        } else if merged.at_bound(index, shared) == AtBound::Upper {
            group.iter().for_each(|&k| alpha[k] = dual.upper()[k]);
        } else {
            // Filling the members in turn leaves one of them free, where equal shares would leave all.
            let mut rest = shared;
            for k in by_distance(dual, group, merged.point(index)) {
                alpha[k] = rest.min(dual.upper()[k]);
                rest -= alpha[k];
            }
        }
    }
    dual.rebalance(&mut alpha);
    if !effort.is_spent() {
        // Sharing out throws f far off, so only the merged problem's f can tell where the margin is.
        let members = method.working.follow(dual, &alpha, distance);
        let points = &members.points;
        let reach = Reach { bounds: dual.bounds(), targets: points.len(), accuracy: method.accuracy() };
        let f = dual.expansion(&alpha, reach);
        effort.work += f.work;
        let values = f.values(&gather(dual.x1(), points), &gather(dual.x2(), points));
        let gradient = points.iter().zip(values).map(|(&k, f)| dual.target()[k] - f).collect();
        method.relax(&mut alpha, &members, gradient, effort);
    }
    Some(alpha)
}

/// One variable for each group, at its mean place and target, with the sum of its bounds.
fn merge(dual: &DualProblem, groups: &[&[usize]]) -> Option<DualProblem> {
    let sum = |values: &[f64], group: &[usize]| group.iter().map(|&k| values[k]).sum::<f64>();
    let means = |values: &[f64]| groups.iter().map(|group| sum(values, group) / group.len() as f64).collect();
    let upper: Vec<f64> = groups.iter().map(|group| sum(dual.upper(), group)).collect();
    upper.iter().all(|upper| upper.is_finite()).then(|| {
        dual.on(Variables {
            points: Arc::new(Points::new(means(dual.x1()), means(dual.x2()))),
            y: groups.iter().map(|group| dual.y()[group[0]]).collect(),
            target: means(dual.target()),
            upper,
            layout: Layout::All,
        })
    })
}

/// The members of a group, from the one nearest a place to the farthest.
fn by_distance(dual: &DualProblem, group: &[usize], [a, b]: [f64; 2]) -> Vec<usize> {
    let distance = |k: usize| (dual.x1()[k] - a).powi(2) + (dual.x2()[k] - b).powi(2);
    let mut members: Vec<(f64, usize)> = group.iter().map(|&k| (distance(k), k)).collect();
    members.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    members.into_iter().map(|(_, k)| k).collect()
}

/// If a Gaussian is so narrow that most points feel no other, the α that would be optimal if none did.
fn isolated(dual: &DualProblem) -> Option<Vec<f64>> {
    let (Kernel::Rbf { gamma }, n) = (dual.kernel(), dual.point_count()) else { return None };
    let has_neighbour = |&k: &usize| {
        let ([a, b], points) = (dual.point(k), dual.x1()[..n].iter().zip(dual.x2()));
        points.filter(|&(p, q)| gamma * ((p - a) * (p - a) + (q - b) * (q - b)) < 0.5).nth(1).is_some()
    };
    if n <= POLISHED || (0..16).map(|k| k * n / 16).filter(has_neighbour).nth(8).is_some() {
        return None;
    }
    // With K = I, each α is y(t − b) clipped to its box, and Σαy falls as b rises.
    let at = |b: f64| {
        let given = dual.y().iter().zip(dual.target()).zip(dual.upper());
        given.map(move |((&y, target), &upper)| (f64::from(y) * (target - b)).clamp(0.0, upper))
    };
    let (mut low, mut high) = (dual.target_range().0 - dual.total().min(1.0), dual.target_range().1);
    for _ in 0..40 {
        let b = low.midpoint(high);
        let sum: f64 = at(b).zip(dual.y()).map(|(alpha, &y)| alpha * f64::from(y)).sum();
        *(if sum > dual.total() { &mut low } else { &mut high }) = b;
    }
    let mut alpha: Vec<f64> = at(low).collect();
    dual.rebalance(&mut alpha);
    Some(alpha)
}

/// The α of a small sample, if its f leaves no variable of a larger one a whole margin on the wrong side. Then
/// few points will be support vectors, and merging all of them would cost more than it saves.
fn sampled(dual: &DualProblem, effort: &mut Effort) -> Option<Vec<f64>> {
    let n = dual.len();
    if n < 4 * SINGLE_BLOCK || dual.total() != 0.0 || dual.is_doubled() {
        return None;
    }
    // The stride is odd, since files often alternate the classes.
    let every = |count: usize| Vec::from_iter((0..n).step_by((n / count) | 1));
    let (few, more) = (every(32), every(256));
    let sample = Some(dual.subset(&few)).filter(|sample| !sample.is_trivial())?;
    let done = solve_roughly(&sample, effort, &mut |_| ());
    let model = Model::new(&sample, &done.alpha, done.certificate.standing.b);
    let values = model.values(&gather(dual.x1(), &more), &gather(dual.x2(), &more));
    let is_near =
        |(&k, f): (&usize, f64)| f64::from(dual.y()[k]) * (dual.target()[k] - f) < dual.precision().scale;
    more.iter().zip(values).all(is_near).then(|| {
        let mut alpha = vec![0.0; n];
        few.iter().zip(done.alpha).for_each(|(&k, value)| alpha[k] = value);
        alpha
    })
}

/// The variables by sign, then along a Z-order curve (Morton, 1966). Where the points lie on a line, as in
/// regression, the target is the second axis.
fn neighbours_together(dual: &DualProblem) -> Vec<usize> {
    let is_flat = dual.bounds().size()[1] == 0.0;
    let axes = [dual.x1(), if is_flat { dual.target() } else { dual.x2() }];
    // A Gaussian knows no axes, so its cells are square. Otherwise they take the shape of the bulk of the data.
    let is_round = matches!(dual.kernel(), Kernel::Rbf { .. }) && !is_flat;
    let shape = if is_round { [1.0; 2] } else { axes.map(typical_spread) };
    let mut keys: Vec<(u32, u32)> =
        dual.y().iter().zip(0..).map(|(&y, k)| (u32::from(y > 0) << 30, k)).collect();
    sort_by_place(&mut keys, axes, shape, Bounds::around(axes[0], axes[1]));
    keys.into_iter().map(|(_, k)| k as usize).collect()
}

/// The range of the middle half of a sample, or 1 if it has none.
fn typical_spread(values: &[f64]) -> f64 {
    let mut sample: Vec<f64> = values.iter().copied().step_by((values.len() / 64) | 1).collect();
    sample.sort_unstable_by(f64::total_cmp);
    let width = |cut: usize| sample[sample.len() - 1 - cut] - sample[cut];
    [width(sample.len() / 4), width(0)].into_iter().find(|&width| width > 0.0).unwrap_or(1.0)
}

/// Sorts by the sign bit of each key, then by 15 bits of each axis. A stray can squeeze all other points into
/// one cell, so a crowded cell is sorted again within its own bounds.
fn sort_by_place(keys: &mut [(u32, u32)], axes: [&[f64]; 2], shape: [f64; 2], bounds: Bounds) {
    let side = (bounds.size()[0] / shape[0]).max(bounds.size()[1] / shape[1]);
    let scale = shape.map(|unit| 32_767.0 / side / unit);
    let interleaved = |k: usize, axis: usize| {
        let cell = u32::from(((axes[axis][k] - bounds.min[axis]) * scale[axis]) as u16 & 0x7fff);
        let masks = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
        masks.into_iter().fold(cell, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    for (key, k) in keys.iter_mut() {
        *key = *key & 1 << 30 | interleaved(*k as usize, 0) << 1 | interleaved(*k as usize, 1);
    }
    keys.sort_unstable_by_key(|&(key, _)| key);
    let all = keys.len();
    for cell in keys.chunk_by_mut(|a, b| a.0 == b.0).filter(|cell| cell.len() > 2 * GROUP && cell.len() < all)
    {
        let [x1, x2]: [Vec<f64>; 2] = axes.map(|axis| cell.iter().map(|&(_, k)| axis[k as usize]).collect());
        sort_by_place(cell, axes, shape, Bounds::around(&x1, &x2));
    }
}
