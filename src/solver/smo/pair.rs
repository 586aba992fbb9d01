//! The two-variable problem, solved once for every rule and for both floats and exact fractions.

use crate::solver::dual::AtBound;
use crate::solver::numeric::Number;

/// What the update of one pair depends on. Arrays are ordered (i, j).
pub(crate) struct Pair<T> {
    pub points: [usize; 2],
    pub y: [i8; 2],
    pub alpha: [T; 2],
    pub error: [T; 2],
    /// Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ.
    pub eta: T,
    /// Kᵢᵢ − Kⱼⱼ.
    pub diagonal_gap: T,
    /// `None` for a hard margin.
    pub upper: [Option<T>; 2],
    pub b: T,
}

/// Everything that one SMO step saw and did. Arrays are ordered (i, j); αⱼ is the one that is clipped.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "wasm", tsify(type_params = "T = number"))]
pub struct PairUpdate<T = f64> {
    /// The two variables, counted from 0. With two classes, or one, these are the points.
    pub pair: [usize; 2],
    /// Their labels.
    pub y: [i8; 2],
    /// The upper bound on each α: C times its class's weight. `None` for a hard margin.
    pub upper: [Option<T>; 2],
    /// E = f(x) − t before the step, where the target t of a class is its y.
    pub errors: [T; 2],
    /// η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ, the curvature along the constraint line.
    pub eta: T,
    /// L, the least feasible αⱼ.
    pub low: T,
    /// H, the greatest feasible αⱼ; `None` when there is none.
    pub high: Option<T>,
    /// α before the step.
    pub old_alpha: [T; 2],
    /// The best αⱼ without bounds; `None` when η = 0.
    pub unclipped: Option<T>,
    /// α after the step.
    pub new_alpha: [T; 2],
    /// Whether a bound cut the move short.
    pub clipped: bool,
    /// b before the step.
    pub old_b: T,
    /// The b that would put point i, and point j, on its margin.
    pub b_candidates: [T; 2],
    /// b after the step: the candidate of the first free α, or the mean if neither is free.
    pub b: T,
    /// How much the dual objective rose.
    pub gain: T,
}

/// Why a pair cannot move. Points in messages are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "code", rename_all = "snake_case"))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[allow(missing_docs, reason = "the messages document the variants")]
pub enum Stuck {
    #[error("a pair is two different points of the problem")]
    NotAPair,
    #[error("the problem has no solution to step towards")]
    Unsolvable,
    #[error("the two errors are equal, so the pair is already at its best")]
    Level,
    #[error("alpha of point {point} would have to fall below 0")]
    AtZero { point: usize },
    #[error("alpha of point {point} would have to rise above C")]
    AtC { point: usize },
    #[error("the move is beyond the precision of f64")]
    BeyondPrecision,
}

/// The smaller of two lengths, where `None` is endless.
fn shorter<T: Number>(a: Option<T>, b: Option<T>) -> Option<T> {
    match (a, b) {
        (Some(a), Some(b)) => Some(if b < a { b } else { a }),
        (a, b) => a.or(b),
    }
}

impl<T: Number> Pair<T> {
    /// How far α of `side` can rise or fall.
    fn room(&self, side: usize, rising: bool) -> Option<T> {
        let alpha = self.alpha[side].clone();
        if rising { self.upper[side].clone().map(|c| c - alpha) } else { Some(alpha) }
    }

    /// Whether αᵢ and αⱼ rise, given whether αⱼ does.
    fn directions(&self, rising: bool) -> [bool; 2] {
        [rising != (self.y[0] == self.y[1]), rising]
    }

    /// How far αⱼ can rise or fall before either α meets a bound.
    fn travel(&self, rising: bool) -> Option<T> {
        shorter(self.room(0, self.directions(rising)[0]), self.room(1, rising))
    }

    /// Maximises the dual over this pair (Platt, 1998, section 2.1), keeping yᵢαᵢ + yⱼαⱼ.
    ///
    /// The move is measured as a distance from the old α, and a bound that it reaches is assigned
    /// exactly, so α far smaller than C loses no digits.
    #[inline(always)]
    pub fn update(self) -> Result<PairUpdate<T>, Stuck> {
        let signed = |value: T, positive: bool| if positive { value } else { -value };
        let two = T::one() + T::one();
        let slope = signed(self.error[0].clone() - self.error[1].clone(), self.y[1] > 0);
        if slope.is_zero() {
            return Err(Stuck::Level);
        }
        let rising = self.directions(slope > T::zero());
        if let Some(side) = (0..2).find(|&side| self.room(side, rising[side]).is_some_and(|r| r.is_zero())) {
            let point = self.points[side] + 1;
            return Err(if rising[side] { Stuck::AtC { point } } else { Stuck::AtZero { point } });
        }
        let wanted = (self.eta > T::zero()).then(|| slope.abs() / self.eta.clone());
        let distance = shorter(wanted.clone(), self.travel(rising[1])).ok_or(Stuck::BeyondPrecision)?;
        let sum = self.alpha[0].clone() + self.alpha[1].clone();
        let generous = distance.clone() + T::rounding(sum + distance.clone());
        let new_alpha = [0, 1].map(|side| match (self.room(side, rising[side]), &self.upper[side]) {
            (Some(room), Some(c)) if rising[side] && room <= generous => c.clone(),
            (Some(room), _) if !rising[side] && room <= generous => T::zero(),
            _ => self.alpha[side].clone() + signed(distance.clone(), rising[side]),
        });
        if new_alpha == self.alpha {
            return Err(Stuck::BeyondPrecision);
        }

        // yᵢΔαᵢ = −yⱼΔαⱼ, and Kᵢᵢ − Kᵢⱼ = (diagonal_gap + η)/2, Kᵢⱼ − Kⱼⱼ = (diagonal_gap − η)/2.
        let half_move = signed(distance.clone(), rising[0] == (self.y[0] > 0)) / two.clone();
        let b_candidates = [0, 1].map(|side| {
            let kernels = self.diagonal_gap.clone() + signed(self.eta.clone(), side == 0);
            self.b.clone() - self.error[side].clone() - half_move.clone() * kernels
        });
        let is_free =
            |&side: &usize| AtBound::of(&new_alpha[side], self.upper[side].as_ref()) == AtBound::Free;
        let b = match (0..2).find(is_free) {
            Some(side) => b_candidates[side].clone(),
            None => (b_candidates[0].clone() + b_candidates[1].clone()) / two.clone(),
        };
        let moved = |distance: T, rising: bool| self.alpha[1].clone() + signed(distance, rising);
        Ok(PairUpdate {
            pair: self.points,
            y: self.y,
            low: self.travel(false).map_or(T::zero(), |travel| moved(travel, false)),
            high: self.travel(true).map(|travel| moved(travel, true)),
            clipped: wanted.as_ref().is_none_or(|wanted| *wanted > generous),
            unclipped: wanted.map(|wanted| moved(wanted, rising[1])),
            gain: distance.clone() * (slope.abs() - self.eta.clone() * distance / two),
            new_alpha,
            b_candidates,
            b,
            upper: self.upper,
            errors: self.error,
            eta: self.eta,
            old_alpha: self.alpha,
            old_b: self.b,
        })
    }
}
