//! The feasible set, and the way back into it after an edit.

use wide::f64x4;

use super::bound::{AtBound, signs};
use super::problem::DualProblem;
use crate::solver::numeric::lanes::{places, range, vectors};

/// How far Σαy may be from its total, as a share of Σα. A billion steps gather about this much rounding.
const BALANCE: f64 = 1e-11;
/// A share of a bound that is only rounding. Leaving it behind would make an α free by accident.
const CRUMB: f64 = 1e-13;

impl DualProblem {
    /// Σαy − total, and Σα. Summing in blocks keeps their rounding far below [`BALANCE`].
    fn imbalance(&self, alpha: &[f64]) -> (f64, f64) {
        let add = |(signed, mass): (f64, f64), (a, b): (f64, f64)| (signed + a, mass + b);
        let block = |(alpha, y): (&[f64], &[i8])| {
            let (mut signed, mut mass, (whole, rest)) = (f64x4::ZERO, f64x4::ZERO, y.as_chunks::<4>());
            for (alpha, y) in vectors(alpha).zip(whole) {
                (signed, mass) = (signed + alpha * signs(y), mass + alpha);
            }
            let rest =
                alpha[4 * whole.len()..].iter().zip(rest).map(|(&alpha, &y)| (alpha * f64::from(y), alpha));
            rest.fold((signed.reduce_add(), mass.reduce_add()), add)
        };
        alpha.chunks(1024).zip(self.y().chunks(1024)).map(block).fold((-self.total(), 0.0), add)
    }

    pub(crate) fn is_balanced(&self, alpha: &[f64]) -> bool {
        let (excess, mass) = self.imbalance(alpha);
        excess.abs() <= BALANCE * mass
    }

    /// Whether α meets every constraint.
    pub fn is_feasible(&self, alpha: &[f64]) -> bool {
        let in_box = |(alpha, &upper): (&f64, &f64)| alpha.is_finite() && (0.0..=upper).contains(alpha);
        alpha.len() == self.len() && alpha.iter().zip(self.upper()).all(in_box) && self.is_balanced(alpha)
    }

    /// Where SMO starts: α = 0 if that is feasible. Otherwise the first α are filled in turn, as in LIBSVM.
    pub fn start(&self) -> Vec<f64> {
        let mut alpha = vec![0.0; self.len()];
        if self.total() != 0.0 {
            self.fill(&mut alpha, self.total());
        }
        alpha
    }

    /// Whether α is [`DualProblem::start`].
    pub(crate) fn is_start(&self, alpha: &[f64]) -> bool {
        if self.total() == 0.0 { range(alpha).1 <= 0.0 } else { alpha == self.start() }
    }

    /// The α that `old` had, moved to this problem's variables and repaired. `origin` gives the index that a
    /// point had in the old data, if it was there. A point that changed sides starts again from 0.
    pub fn carry(&self, old: &Self, alpha: &[f64], origin: impl Fn(usize) -> Option<usize>) -> Vec<f64> {
        let carried = |k: usize| {
            let was = old.variables_of(origin(self.row(k))?).find(|&was| old.y()[was] == self.y()[k])?;
            // Balanced weights shift with every point that is added, and an α at its bound goes with them.
            let follows = self.c() == old.c() && old.at_bound(was, alpha[was]) == AtBound::Upper;
            Some(if follows { self.upper()[k] } else { alpha[was] })
        };
        let mut alpha: Vec<f64> = (0..self.len()).map(|k| carried(k).unwrap_or(0.0)).collect();
        self.repair(&mut alpha);
        alpha
    }

    /// Makes α, which has one value for each variable, feasible. A feasible α keeps its f.
    ///
    /// Under a lower C all α shrink in proportion, which keeps the boundary's shape. The heavier side gives up
    /// its excess from its free α, in proportion, and only then from those at C, so that most of what the
    /// solver has learnt survives.
    pub fn repair(&self, alpha: &mut [f64]) {
        if self.is_trivial() || self.witness().is_some() {
            return alpha.fill(0.0);
        }
        alpha
            .iter_mut()
            .filter(|alpha| !(0.0..f64::INFINITY).contains(*alpha))
            .for_each(|alpha| *alpha = 0.0);
        let (fullest, share) = self.fullest(alpha);
        if share > 1.0 {
            self.scale_to_bound(alpha, fullest);
        }
        self.rebalance(alpha);
    }

    /// The variable whose α is the greatest share of its bound, and that share.
    pub(crate) fn fullest(&self, alpha: &[f64]) -> (usize, f64) {
        let shares = alpha.iter().zip(self.upper()).map(|(alpha, upper)| alpha / upper).enumerate();
        shares.fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best })
    }

    /// Scales all α in proportion so that variable `k`'s meets its bound.
    pub(crate) fn scale_to_bound(&self, alpha: &mut [f64], k: usize) {
        let (from, to) = (alpha[k], self.upper()[k]);
        for (alpha, &upper) in alpha.iter_mut().zip(self.upper()) {
            let scaled = *alpha / from * to;
            *alpha = if scaled < upper * (1.0 - CRUMB) { scaled } else { upper };
        }
    }

    /// Restores Σαy = total to an α that is inside its box.
    pub(crate) fn rebalance(&self, alpha: &mut [f64]) {
        // Where a point's two α are both positive they only cancel, which costs ε and buys nothing.
        let (first, second) = alpha.split_at_mut(self.point_count());
        for (up, down) in first.iter_mut().zip(second) {
            let common = up.min(*down);
            (*up, *down) = (*up - common, *down - common);
        }
        // One pass can leave a rounding error that is large beside what remains, so look again.
        for _ in 0..32 {
            let (excess, mass) = self.imbalance(alpha);
            if excess.abs() <= BALANCE * mass {
                return;
            } else if !self.drain(alpha, excess) {
                self.fill(alpha, -excess);
            }
        }
        // Sums that overflow never balance, and subnormal α may be too coarse to.
        alpha.copy_from_slice(&self.start());
    }

    /// The variables whose y has the sign of `amount`.
    fn side(&self, amount: f64) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |&k| (self.y()[k] > 0) == (amount > 0.0))
    }

    /// Takes `excess` out of Σαy by lowering α, and tells whether there was any to lower.
    fn drain(&self, alpha: &mut [f64], excess: f64) -> bool {
        let mut side = places(alpha, |alpha| alpha.simd_gt(f64x4::ZERO));
        side.retain(|&k| (self.y()[k] > 0) == (excess > 0.0));
        let is_free = |&k: &usize| self.at_bound(k, alpha[k]) == AtBound::Free;
        let free: f64 = side.iter().copied().filter(is_free).map(|k| alpha[k]).sum();
        let kept = if free > excess.abs() * (1.0 + CRUMB) { 1.0 - excess.abs() / free } else { 0.0 };
        let (mut owed, mut any) = (excess.abs() - free, free > 0.0);
        for k in side {
            let upper = self.upper()[k];
            if self.at_bound(k, alpha[k]) != AtBound::Upper {
                alpha[k] *= kept;
            } else if owed > CRUMB * upper {
                alpha[k] = if owed < upper * (1.0 - CRUMB) { upper - owed } else { 0.0 };
                (owed, any) = (owed - upper, true);
            }
        }
        any
    }

    /// Adds `deficit` to Σαy by raising α to their bounds in turn, the free ones first.
    fn fill(&self, alpha: &mut [f64], deficit: f64) {
        let mut owed = deficit.abs();
        for turn in [AtBound::Free, AtBound::Lower] {
            for k in self.side(deficit) {
                if owed > CRUMB * deficit.abs() && self.at_bound(k, alpha[k]) == turn {
                    let room = self.upper()[k] - alpha[k];
                    alpha[k] = if owed < room * (1.0 - CRUMB) { alpha[k] + owed } else { self.upper()[k] };
                    owed -= room;
                }
            }
        }
    }
}
