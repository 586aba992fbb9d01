//! A start for large problems, as in multilevel SVMs (Razzaghi and Safro, 2015): a coarser copy of the problem
//! is solved first, in the same way, and its α is shared out.

use super::coarsening::Coarsening;
use super::decomposition::Decomposition;
use super::effort::{Effort, Progress};
use super::start::{Guess, solve_roughly};
use crate::solver::dual::{AtBound, DualProblem};
use crate::solver::kernel::Kernel;
use crate::solver::proof::{Status, StopReason};

/// `None` if the problem is too small to merge, or the merged one cannot be solved.
pub(super) fn guess(
    method: &mut Decomposition,
    effort: &mut Effort,
    report: &mut dyn FnMut(Progress),
) -> Option<Guess> {
    let dual = method.dual;
    let coarsening = Coarsening::new(dual)?;
    effort.work += 20 * dual.len() as u64;
    let merged = &coarsening.merged;
    let done = solve_roughly(merged, effort, report);
    if done.status == Status::Stopped(StopReason::Precision) {
        return None;
    }
    let at_bound = (0..merged.len()).filter(|&k| merged.at_bound(k, done.alpha[k]) == AtBound::Upper).count();
    // Of neighbours on a margin with hardly any slack only one will stay free, so sharing out would only make
    // work. On the benchmark, sharing pays from about one α at its bound for seven that are free.
    let mostly_free = matches!(dual.kernel(), Kernel::Rbf { .. }) && 7 * at_bound < done.certificate.free;
    method.working.mostly_free = mostly_free;
    let (mut alpha, mut distance) = (vec![0.0; dual.len()], vec![0.0; dual.len()]);
    for (index, (group, &shared)) in coarsening.groups().zip(&done.alpha).enumerate() {
        let from_margin = (done.certificate.gradient[index] - done.certificate.standing.b).abs();
        group.iter().for_each(|&k| distance[k as usize] = from_margin);
        if shared == 0.0 {
            continue;
        } else if mostly_free {
            let k = by_distance(dual, group, merged.point(index))[0];
            alpha[k] = shared.min(dual.upper()[k]);
        } else if merged.at_bound(index, shared) == AtBound::Upper {
            group.iter().for_each(|&k| alpha[k as usize] = dual.upper()[k as usize]);
        } else {
            // Filling the members in turn leaves one of them free, where equal shares would leave all.
            let mut rest = shared;
            for k in by_distance(dual, group, merged.point(index)) {
                alpha[k] = rest.min(dual.upper()[k]);
                rest -= alpha[k];
            }
        }
    }
    Some(Guess { alpha, distance, band: None })
}

/// The members of a group, from the one nearest a place to the farthest.
fn by_distance(dual: &DualProblem, group: &[u32], [a, b]: [f64; 2]) -> Vec<usize> {
    let distance = |k: usize| (dual.x1()[k] - a).powi(2) + (dual.x2()[k] - b).powi(2);
    let mut members: Vec<(f64, usize)> = group.iter().map(|&k| (distance(k as usize), k as usize)).collect();
    members.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    members.into_iter().map(|(_, k)| k).collect()
}
