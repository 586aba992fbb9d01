//! A start for large problems: neighbours of one class merge into their centroid, which may carry all
//! their α. Under the linear kernel that changes nothing for a group that lies on one side of its margin.

use super::working_set::WorkingSet;
use super::{Effort, Progress, SINGLE_BLOCK, descend};
use crate::solver::expansion::{Expansion, Reach};
use crate::solver::repair::repair;
use crate::solver::{Problem, Status, TOLERANCE};

/// Points merged into one.
const GROUP: usize = 4;

/// Fills a zero α from the solution of the merged problem, and points the working set at its margin.
pub(super) fn start(
    problem: &Problem,
    alpha: &mut [f64],
    working: &mut WorkingSet,
    effort: &mut Effort,
    report: &mut dyn FnMut(Progress),
) {
    // Centroids of separable classes need not be separable under a kernel.
    if problem.len() <= 2 * SINGLE_BLOCK || problem.c().is_infinite() {
        return;
    }
    let order = neighbours_together(problem);
    effort.work += 30 * problem.len() as u64;
    let (negative, positive) = order.split_at(order.partition_point(|&k| problem.y()[k] < 0));
    let groups = || negative.chunks_exact(GROUP).chain(positive.chunks_exact(GROUP));
    let centroids =
        |axis: &[f64]| groups().map(|g| g.iter().map(|&k| axis[k]).sum::<f64>() / GROUP as f64).collect();
    let y = groups().map(|group| problem.y()[group[0]]).collect();
    let c = problem.c() * GROUP as f64;
    let merged = Problem::unchecked(centroids(problem.x1()), centroids(problem.x2()), y, problem.kernel(), c);
    if !c.is_finite() || merged.obstacle().is_some() {
        return;
    }
    let done = descend(&merged, vec![0.0; merged.len()], 30.0 * TOLERANCE, effort, report);
    for (group, &shared) in groups().zip(&done.alpha) {
        group.iter().for_each(|&k| alpha[k] = shared / GROUP as f64);
    }
    repair(problem, alpha);
    if matches!(done.status, Status::Optimal | Status::Running) {
        let reach = Reach { bounds: problem.bounds(), targets: problem.len(), accuracy: 0.05 };
        let f = Expansion::new(&merged, &done.alpha, reach);
        effort.work += f.work;
        working.follow(problem, &f.values(problem.x1(), problem.x2()), done.certificate.standing.b);
    }
}

/// The points by class, then along a Z-order curve.
fn neighbours_together(problem: &Problem) -> Vec<usize> {
    let (corner, size) = (problem.bounds().min, problem.bounds().size());
    let spread = |k: usize, axis: usize| {
        let cell = u64::from(((problem.point(k)[axis] - corner[axis]) / size[axis] * 65_535.0) as u16);
        let masks = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
        masks.into_iter().fold(cell, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    let key =
        |k: usize| u64::from(problem.y()[k] > 0) << 56 | spread(k, 0) << 25 | spread(k, 1) << 24 | k as u64;
    let mut keys: Vec<u64> = (0..problem.len()).map(key).collect();
    keys.sort_unstable();
    keys.into_iter().map(|key| (key & 0xff_ffff) as usize).collect()
}
