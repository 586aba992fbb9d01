//! SMO in exact fractions: the same pair update, run on rationals.

use num_rational::BigRational;
use num_traits::{Zero, pow};

use super::kernel::Family;
use super::pair::{Number, Pair};
use super::{PairUpdate, Problem};

/// The most points for which fractions are worked out.
pub(crate) const MAX_POINTS: usize = 40;
/// Once a denominator is this long, fractions do not become readable again.
const MAX_BITS: u64 = 192;
/// The most significant digits that a typed decimal has.
const MAX_DIGITS: usize = 8;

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

pub(crate) fn whole(value: i64) -> Fraction {
    Fraction::from_integer(value.into())
}

/// A problem with decimal numbers and a polynomial kernel, and an iterate of it that began at α = 0.
#[derive(Clone)]
pub(crate) struct Exact {
    pub points: Vec<[Fraction; 2]>,
    y: Vec<i8>,
    gamma: Fraction,
    coef0: Fraction,
    degree: usize,
    pub c: Option<Fraction>,
    pub alpha: Vec<Fraction>,
    pub b: Fraction,
}

impl Exact {
    pub fn new(problem: &Problem) -> Option<Self> {
        let Family::Power(power) = problem.kernel().family() else { return None };
        if problem.len() > MAX_POINTS {
            return None;
        }
        let point = |k: usize| Some([decimal(problem.x1()[k])?, decimal(problem.x2()[k])?]);
        Some(Self {
            points: (0..problem.len()).map(point).collect::<Option<_>>()?,
            y: problem.y().to_vec(),
            gamma: decimal(power.gamma)?,
            coef0: decimal(power.coef0)?,
            degree: power.degree as usize,
            c: if problem.c().is_finite() { Some(decimal(problem.c())?) } else { None },
            alpha: vec![Fraction::zero(); problem.len()],
            b: Fraction::zero(),
        })
    }

    pub fn kernel(&self, i: usize, j: usize) -> Fraction {
        let ([a, b], [p, q]) = (&self.points[i], &self.points[j]);
        pow(&self.gamma * (a * p + b * q) + &self.coef0, self.degree)
    }

    /// Σαᵢyᵢ·term(i).
    pub fn weighted_sum(&self, term: impl Fn(usize) -> Fraction) -> Fraction {
        let support = (0..self.y.len()).filter(|&i| !self.alpha[i].is_zero());
        support.map(|i| &self.alpha[i] * whole(self.y[i].into()) * term(i)).sum()
    }

    /// y·f(x) of point `k`.
    pub fn margin(&self, k: usize) -> Fraction {
        whole(1) + whole(self.y[k].into()) * (&self.b - self.pull(k))
    }

    fn pull(&self, k: usize) -> Fraction {
        whole(self.y[k].into()) - self.weighted_sum(|i| self.kernel(i, k))
    }

    /// The b that a certificate gives: the mean pull of the free points, or else the middle of its range.
    pub fn best_b(&self) -> Option<Fraction> {
        let (mut free, mut rising, mut falling) = (Vec::new(), Vec::new(), Vec::new());
        for (k, alpha) in self.alpha.iter().enumerate() {
            let is_free = !alpha.is_zero() && Some(alpha) != self.c.as_ref();
            let rises = alpha.is_zero() == (self.y[k] > 0);
            (if is_free {
                &mut free
            } else if rises {
                &mut rising
            } else {
                &mut falling
            })
            .push(self.pull(k));
        }
        if free.is_empty() {
            free = vec![rising.into_iter().max()?, falling.into_iter().min()?];
        }
        Some(free.iter().sum::<Fraction>() / whole(free.len() as i64))
    }

    /// Steps on a pair. `None` if it cannot move, or the fractions have grown too long.
    pub fn step(&mut self, [i, j]: [usize; 2]) -> Option<PairUpdate<Fraction>> {
        let (own_i, own_j) = (self.kernel(i, i), self.kernel(j, j));
        let pair = Pair {
            points: [i, j],
            y: [self.y[i], self.y[j]],
            alpha: [self.alpha[i].clone(), self.alpha[j].clone()],
            error: [i, j].map(|k| &self.b - self.pull(k)),
            eta: &own_i + &own_j - whole(2) * self.kernel(i, j),
            lift: own_i - own_j,
            c: self.c.clone(),
            b: self.b.clone(),
        };
        let update = pair.update().ok()?;
        [self.alpha[i], self.alpha[j]] = update.new_alpha.clone();
        self.b = update.b.clone();
        update.new_alpha.iter().all(|alpha| alpha.denom().bits() <= MAX_BITS).then_some(update)
    }
}
