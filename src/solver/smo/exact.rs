//! SMO in exact fractions: the same pair update, run on rationals.

use num_rational::BigRational;
use num_traits::Zero;

use super::pair::{Pair, PairUpdate};
use crate::solver::dual::{AtBound, Bias, DualProblem};
use crate::solver::kernel::{Family, Finite};
use crate::solver::numeric::Number;

/// The most points for which fractions are worked out.
pub(crate) const MAX_POINTS: usize = 40;
/// Once a denominator is this long, fractions do not become readable again.
const MAX_BITS: u64 = 192;
/// The most significant digits that a typed decimal has.
const MAX_DIGITS: usize = 8;

/// The largest denominator of a derived number, such as a balanced weight or a decimal ± ε.
const MAX_DENOMINATOR: f64 = 1e5;

pub(crate) type Fraction = BigRational;

impl Number for Fraction {
    fn rounding(_: Self) -> Self {
        Self::zero()
    }
}

/// The decimal that a person typed to get `value`, if it is a short one.
pub(crate) fn decimal(value: f64) -> Option<Fraction> {
    let text = format!("{value:e}");
    let (digits, exponent) = text.split_once('e')?;
    let places = digits.split_once('.').map_or(0, |(_, places)| places.len());
    let exponent = exponent.parse::<i32>().ok()? - places as i32;
    let digits: i64 = digits.replace('.', "").parse().ok()?;
    (places < MAX_DIGITS && exponent.abs() <= 20).then(|| whole(digits) * whole(10).pow(exponent))
}

/// The fraction that `value` was computed from, if it is a short decimal or a simple ratio. The ratio is the
/// first convergent of its continued fraction that differs from it only by the rounding of a few operations.
fn derived(value: f64) -> Option<Fraction> {
    decimal(value).or_else(|| {
        let (mut earlier, mut last, mut rest) = ([0.0, 1.0], [1.0, 0.0], value);
        loop {
            (earlier, last) = (last, [0, 1].map(|k| rest.floor() * last[k] + earlier[k]));
            if !(last[1] <= MAX_DENOMINATOR && last[0].abs() < 1e15) {
                return None;
            } else if (last[0] / last[1] - value).abs() <= 1e-13 * value.abs() {
                return Some(whole(last[0] as i64) / whole(last[1] as i64));
            }
            rest = 1.0 / (rest - rest.floor());
        }
    })
}

pub(crate) fn whole(value: i64) -> Fraction {
    Fraction::from_integer(value.into())
}

/// A problem with decimal numbers and a polynomial kernel, and an iterate of it that began at its start.
#[derive(Clone)]
pub(crate) struct Exact {
    pub points: Vec<[Fraction; 2]>,
    y: Vec<i8>,
    kernel: Finite<Fraction>,
    pub target: Vec<Fraction>,
    /// `None` for a hard margin.
    pub upper: Vec<Option<Fraction>>,
    pub alpha: Vec<Fraction>,
    pub b: Fraction,
}

impl Exact {
    pub fn new(dual: &impl AsRef<DualProblem>) -> Option<Self> {
        let dual = dual.as_ref();
        let Family::Finite(kernel) = dual.kernel().family() else { return None };
        if dual.point_count() > MAX_POINTS {
            return None;
        }
        let point = |k: usize| Some([decimal(dual.x1()[k])?, decimal(dual.x2()[k])?]);
        let bound = |&upper: &f64| if upper.is_finite() { derived(upper).map(Some) } else { Some(None) };
        let mut exact = Self {
            points: (0..dual.len()).map(point).collect::<Option<_>>()?,
            y: dual.y().to_vec(),
            kernel: match kernel {
                Finite::Power { gamma, degree, coef0 } => {
                    Finite::Power { gamma: decimal(gamma)?, degree, coef0: decimal(coef0)? }
                }
                Finite::Paraboloid => Finite::Paraboloid,
                Finite::Saddle => Finite::Saddle,
            },
            target: dual.target().iter().copied().map(derived).collect::<Option<_>>()?,
            upper: dual.upper().iter().map(bound).collect::<Option<_>>()?,
            alpha: dual.start().into_iter().map(derived).collect::<Option<_>>()?,
            b: Fraction::zero(),
        };
        if !dual.is_trivial() {
            exact.b = exact.best_b()?;
        }
        Some(exact)
    }

    pub fn kernel(&self, i: usize, j: usize) -> Fraction {
        self.kernel.value(self.points[i].clone(), self.points[j].clone())
    }

    /// Σαᵢyᵢ·term(i).
    pub fn weighted_sum(&self, term: impl Fn(usize) -> Fraction) -> Fraction {
        let support = (0..self.y.len()).filter(|&i| !self.alpha[i].is_zero());
        support.map(|i| &self.alpha[i] * whole(self.y[i].into()) * term(i)).sum()
    }

    /// y·f(x) of variable `k`.
    pub fn margin(&self, k: usize) -> Fraction {
        whole(self.y[k].into()) * (&self.b + self.weighted_sum(|i| self.kernel(i, k)))
    }

    fn gradient(&self, k: usize) -> Fraction {
        &self.target[k] - self.weighted_sum(|i| self.kernel(i, k))
    }

    /// The b that a certificate gives.
    pub fn best_b(&self) -> Option<Fraction> {
        let freedom = |k: usize| AtBound::of(&self.alpha[k], self.upper[k].as_ref()).freedom(self.y[k]);
        Bias::of((0..self.y.len()).map(|k| (self.gradient(k), freedom(k)))).best()
    }

    /// Steps on a pair. `None` if it cannot move, or the fractions have grown too long.
    pub fn step(&mut self, [i, j]: [usize; 2]) -> Option<PairUpdate<Fraction>> {
        let (own_i, own_j) = (self.kernel(i, i), self.kernel(j, j));
        let pair = Pair {
            points: [i, j],
            y: [self.y[i], self.y[j]],
            alpha: [self.alpha[i].clone(), self.alpha[j].clone()],
            error: [i, j].map(|k| &self.b - self.gradient(k)),
            eta: &own_i + &own_j - whole(2) * self.kernel(i, j),
            diagonal_gap: own_i - own_j,
            upper: [i, j].map(|k| self.upper[k].clone()),
            b: self.b.clone(),
        };
        let update = pair.update().ok()?;
        [self.alpha[i], self.alpha[j]] = update.new_alpha.clone();
        self.b = update.b.clone();
        update.new_alpha.iter().all(|alpha| alpha.denom().bits() <= MAX_BITS).then_some(update)
    }
}

#[cfg(test)]
mod tests {
    use num_traits::ToPrimitive;

    use super::*;
    use crate::{Dataset, FeatureMap, Kernel, Problem, Rule, Solver, Task};

    #[test]
    fn fractions_follow_the_floats_under_every_task_and_rule() {
        let (x1, x2) = (vec![0.1, 1.0, 2.5, 3.0, 1.2, -0.4, 2.0], vec![0.3, 1.1, 0.7, 2.0, -1.0, 1.5, 2.2]);
        let data = Dataset::new(x1, x2, vec![1, 1, -1, -1, 1, 1, -1]).unwrap();
        let classify = |weights, balanced| Task::Classify { weights, balanced, nu: None };
        let tasks = [
            classify(vec![(1, 0.3)], false),
            classify(vec![], true),
            Task::Regress { epsilon: 0.2 },
            Task::OneClass { nu: 0.3 },
        ];
        let kernels = [Kernel::Linear, Kernel::Map { map: FeatureMap::Paraboloid }];
        let is_close = |exact: &Fraction, float: f64| (exact.to_f64().unwrap() - float).abs() < 1e-10;
        for (task, kernel) in tasks.iter().flat_map(|task| kernels.map(|kernel| (task, kernel))) {
            let problem = Problem::with_task(data.clone(), task.clone(), kernel, 0.7).unwrap();
            for rule in Rule::ALL {
                let (mut exact, mut steps) = (Exact::new(&problem).unwrap(), 0);
                for step in Solver::new(&problem).with_rule(rule, 0).take(3) {
                    let update = exact.step(step.update.pair).unwrap();
                    assert!(
                        (0..2).all(|side| is_close(&update.new_alpha[side], step.update.new_alpha[side]))
                    );
                    assert!(is_close(&update.b, step.update.b), "{task:?}, {rule:?}");
                    steps += 1;
                }
                assert!(steps > 0);
                let sum = exact.weighted_sum(|_| whole(1));
                assert_eq!(
                    sum,
                    if matches!(task, Task::OneClass { .. }) { whole(21) / whole(10) } else { whole(0) }
                );
            }
        }
    }
}
