//! A start for large problems: neighbours of one class merge into their centroid, which may carry all
//! their α. Under the linear kernel that changes nothing for a group that lies on one side of its margin.
//!
//! Two kinds of problem have a cheaper start: isolated points, and classes that lie well apart.

use super::descent::Descent;
use super::{Effort, Finished, POLISHED, Progress, SINGLE_BLOCK};
use crate::solver::expansion::{Expansion, Reach};
use crate::solver::problem::gather;
use crate::solver::repair::rebalance;
use crate::solver::{Kernel, Problem, Status, StopReason};

/// Points merged into one.
const GROUP: usize = 4;

/// The violation to which a merged problem is solved.
const ROUGHLY: f64 = 0.06;

/// Descends from no earlier α.
pub(super) fn descend(
    mut descent: Descent,
    effort: &mut Effort,
    report: &mut dyn FnMut(Progress),
) -> Finished {
    let alpha = start(&mut descent, effort, report);
    let certificate = descent.certify(&alpha, effort);
    descent.run(alpha, certificate, effort, report)
}

/// An α near the optimum: the solution of the merged problem, shared out and relaxed along its margin.
fn start(descent: &mut Descent, effort: &mut Effort, report: &mut dyn FnMut(Progress)) -> Vec<f64> {
    let problem = descent.problem;
    let mut alpha = vec![0.0; problem.len()];
    let c = problem.c() * GROUP as f64;
    if let Some(alpha) = isolated(problem) {
        return alpha;
    }
    // Centroids of separable classes need not be separable under a kernel.
    if problem.len() <= SINGLE_BLOCK || c.is_infinite() || effort.is_spent() {
        return alpha;
    }
    if let Some(alpha) = sampled(problem, effort) {
        return alpha;
    }
    let order = neighbours_together(problem);
    effort.work += 50 * problem.len() as u64;
    let (negative, positive) = order.split_at(order.partition_point(|&k| problem.y()[k] < 0));
    let groups: Vec<&[usize]> = negative.chunks_exact(GROUP).chain(positive.chunks_exact(GROUP)).collect();
    let centroids = |axis: &[f64]| {
        groups.iter().map(|group| group.iter().map(|&k| axis[k]).sum::<f64>() / GROUP as f64).collect()
    };
    let y = groups.iter().map(|group| problem.y()[group[0]]).collect();
    let merged = Problem::unchecked(centroids(problem.x1()), centroids(problem.x2()), y, problem.kernel(), c);
    if merged.obstacle().is_some() {
        return alpha;
    }
    let done = descend(Descent::new(&merged, ROUGHLY), effort, report);
    if done.status == Status::Stopped(StopReason::Precision) {
        return alpha;
    }
    let at_c = done.alpha.iter().filter(|&&alpha| alpha == c).count();
    let is_hard = matches!(problem.kernel(), Kernel::Rbf { .. }) && 20 * at_c < 3 * done.certificate.free;
    descent.working.is_hard = is_hard;
    let mut distance = vec![0.0; problem.len()];
    for (index, (group, &shared)) in groups.iter().zip(&done.alpha).enumerate() {
        let from_margin = (done.certificate.pull[index] - done.certificate.standing.b).abs();
        group.iter().for_each(|&k| distance[k] = from_margin);
        // Of neighbours on a hard margin only one will stay free, so sharing out would only make work.
        if is_hard {
            alpha[nearest(problem, group, merged.point(index))] = shared.min(problem.c());
        } else {
            group.iter().for_each(|&k| alpha[k] = shared / GROUP as f64);
        }
    }
    rebalance(problem, &mut alpha);
    if !effort.is_spent() {
        // Sharing out throws f far off, so only the merged problem's f can tell where the margin is.
        let members = descent.working.follow(problem, &alpha, distance);
        let points = &members.points;
        let reach = Reach { bounds: problem.bounds(), targets: points.len(), accuracy: descent.accuracy() };
        let f = Expansion::new(problem, &alpha, reach);
        effort.work += f.work;
        let values = f.values(&gather(problem.x1(), points), &gather(problem.x2(), points));
        let pull = points.iter().zip(values).map(|(&k, f)| f64::from(problem.y()[k]) - f).collect();
        descent.relax(&mut alpha, &members, pull, effort);
    }
    alpha
}

/// The member of a group that is nearest a place.
fn nearest(problem: &Problem, group: &[usize], [a, b]: [f64; 2]) -> usize {
    let distance = |k: usize| (problem.x1()[k] - a).powi(2) + (problem.x2()[k] - b).powi(2);
    group.iter().fold(group[0], |best, &k| if distance(k) < distance(best) { k } else { best })
}

/// If a Gaussian is so narrow that most points feel no other, the α that would be optimal if none did.
fn isolated(problem: &Problem) -> Option<Vec<f64>> {
    let (Kernel::Rbf { gamma }, n) = (problem.kernel(), problem.len()) else { return None };
    let has_neighbour = |&k: &usize| {
        let ([a, b], points) = (problem.point(k), problem.x1().iter().zip(problem.x2()));
        points.filter(|&(p, q)| gamma * ((p - a) * (p - a) + (q - b) * (q - b)) < 0.5).nth(1).is_some()
    };
    if n <= POLISHED || (0..16).map(|k| k * n / 16).filter(has_neighbour).nth(8).is_some() {
        return None;
    }
    let positive = problem.y().iter().filter(|&&y| y > 0).count() as f64;
    let counts = [n as f64 - positive, positive];
    let mass = (2.0 * counts[0] * counts[1] / n as f64).min(problem.c() * counts[0].min(counts[1]));
    Some(problem.y().iter().map(|&y| (mass / counts[usize::from(y > 0)]).min(problem.c())).collect())
}

/// The α of a small sample, if its boundary also parts the classes of a larger one. Then few points
/// will be support vectors, and merging all of them would cost more than it saves.
fn sampled(problem: &Problem, effort: &mut Effort) -> Option<Vec<f64>> {
    let n = problem.len();
    // The stride is odd, since files often alternate the classes.
    let every = |count: usize| Vec::from_iter((0..n).step_by((n / count) | 1));
    let (few, more) = (every(32), every(256));
    let sample = problem.subset(&few);
    if n < 4 * SINGLE_BLOCK || sample.obstacle().is_some() {
        return None;
    }
    let done = descend(Descent::new(&sample, ROUGHLY), effort, &mut |_| ());
    let reach = Reach { bounds: problem.bounds(), targets: more.len(), accuracy: ROUGHLY };
    let values = Expansion::new(&sample, &done.alpha, reach)
        .values(&gather(problem.x1(), &more), &gather(problem.x2(), &more));
    let is_right =
        |(&k, f): (&usize, f64)| f64::from(problem.y()[k]) * (f + done.certificate.standing.b) > 0.0;
    more.iter().zip(values).all(is_right).then(|| {
        let mut alpha = vec![0.0; n];
        few.iter().zip(done.alpha).for_each(|(&k, value)| alpha[k] = value);
        alpha
    })
}

/// The points by class, then along a Z-order curve.
fn neighbours_together(problem: &Problem) -> Vec<usize> {
    let (corner, size) = (problem.bounds().min, problem.bounds().size());
    // A Gaussian knows no axes, so its cells are square.
    let is_round = matches!(problem.kernel(), Kernel::Rbf { .. });
    let scale = size.map(|length| 32_767.0 / if is_round { size[0].max(size[1]) } else { length });
    let spread = |k: usize, axis: usize| {
        let cell = u32::from(((problem.point(k)[axis] - corner[axis]) * scale[axis]) as u16);
        let masks = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
        masks.into_iter().fold(cell, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    let key = |k: usize| (u32::from(problem.y()[k] > 0) << 30 | spread(k, 0) << 1 | spread(k, 1), k);
    let mut keys: Vec<(u32, usize)> = (0..problem.len()).map(key).collect();
    keys.sort_unstable_by_key(|&(key, _)| key);
    keys.into_iter().map(|(_, k)| k).collect()
}
