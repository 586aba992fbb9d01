use wide::f64x4;

use super::bound::Four;
use crate::solver::numeric::Number;

/// What KKT says about b. The gradient of a variable is the b that would put it exactly on its margin, so b
/// must lie above that of every variable whose yα can rise, and below that of every one whose yα can fall.
pub(crate) struct Bias<T> {
    /// The least b allowed, if there is one. It exceeds `ceiling` while KKT is violated.
    pub floor: Option<T>,
    /// The greatest b allowed.
    pub ceiling: Option<T>,
    /// The number of free variables.
    pub free: T,
    free_sum: T,
}

impl<T: Number> Bias<T> {
    /// From each variable's gradient, and whether its yα can rise and can fall.
    #[inline(always)]
    pub fn of(variables: impl Iterator<Item = (T, (bool, bool))>) -> Self {
        let mut bias = Self { floor: None, ceiling: None, free: T::zero(), free_sum: T::zero() };
        for (gradient, (rises, falls)) in variables {
            if rises & bias.floor.as_ref().is_none_or(|floor| gradient > *floor) {
                bias.floor = Some(gradient.clone());
            }
            if falls & bias.ceiling.as_ref().is_none_or(|ceiling| gradient < *ceiling) {
                bias.ceiling = Some(gradient.clone());
            }
            if rises & falls {
                (bias.free, bias.free_sum) = (bias.free + T::one(), bias.free_sum + gradient);
            }
        }
        bias
    }

    /// LIBSVM's choice of b: the mean gradient of the free variables, or else the middle of the range, or
    /// else the one end that it has.
    pub fn best(&self) -> Option<T> {
        if !self.free.is_zero() {
            return Some(self.free_sum.clone() / self.free.clone());
        }
        let half = |end: T| end / (T::one() + T::one());
        match (self.floor.clone(), self.ceiling.clone()) {
            (Some(floor), Some(ceiling)) => Some(half(floor) + half(ceiling)),
            (floor, ceiling) => floor.or(ceiling),
        }
    }
}

/// [`Bias::of`], four variables at a time.
pub(super) struct Scan([f64x4; 4]);

impl Scan {
    pub fn new() -> Self {
        Self([f64::NEG_INFINITY, f64::INFINITY, 0.0, 0.0].map(f64x4::splat))
    }

    #[inline(always)]
    pub fn add(&mut self, four: &Four) {
        let ([floor, ceiling, free, free_sum], (rises, falls)) = (&mut self.0, four.freedom());
        *floor = floor.fast_max(rises.select(four.gradient, f64x4::splat(f64::NEG_INFINITY)));
        *ceiling = ceiling.fast_min(falls.select(four.gradient, f64x4::splat(f64::INFINITY)));
        *free += rises & falls & f64x4::ONE;
        *free_sum += rises & falls & four.gradient;
    }

    pub fn bias(self) -> Bias<f64> {
        let [floor, ceiling, free, free_sum] = self.0;
        Bias {
            floor: Some(floor.fast_reduce_max()).filter(|&floor| floor > f64::NEG_INFINITY),
            ceiling: Some(ceiling.fast_reduce_min()).filter(|&ceiling| ceiling < f64::INFINITY),
            free: free.reduce_add(),
            free_sum: free_sum.reduce_add(),
        }
    }
}
