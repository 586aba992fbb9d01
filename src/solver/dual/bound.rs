use num_traits::Zero;

/// Where an α lies in its box. Nothing else compares an α with its bounds to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtBound {
    /// α = 0.
    Lower,
    /// α is strictly between its bounds.
    Free,
    /// α is at its upper bound.
    Upper,
}

impl AtBound {
    /// The comparison is exact, because every move assigns a bound that it reaches.
    #[inline(always)]
    pub(crate) fn of<T: Zero + PartialOrd>(alpha: &T, upper: Option<&T>) -> Self {
        // Counting, unlike `if`, leaves no branch to mispredict in the loops over all variables.
        match u8::from(*alpha > T::zero()) + u8::from(upper.is_some_and(|upper| alpha >= upper)) {
            0 => Self::Lower,
            1 => Self::Free,
            _ => Self::Upper,
        }
    }

    /// Whether yα can rise, and whether it can fall: LIBSVM's sets I_up and I_low.
    #[inline(always)]
    pub(crate) fn freedom(self, y: i8) -> (bool, bool) {
        let (can_grow, can_shrink, positive) = (self != Self::Upper, self != Self::Lower, y > 0);
        (positive & can_grow | !positive & can_shrink, positive & can_shrink | !positive & can_grow)
    }
}
