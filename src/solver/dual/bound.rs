use num_traits::Zero;
use wide::f64x4;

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

/// Four variables of an iterate at once, for the passes over all of them. Padding has y = 0.
pub(crate) struct Four {
    pub alpha: f64x4,
    pub gradient: f64x4,
    pub y: f64x4,
    pub target: f64x4,
    pub upper: f64x4,
}

impl Four {
    /// [`AtBound::freedom`], as masks.
    #[inline(always)]
    pub fn freedom(&self) -> (f64x4, f64x4) {
        let (can_grow, can_shrink) = (self.alpha.simd_lt(self.upper), self.alpha.simd_gt(f64x4::ZERO));
        let (positive, negative) = (self.y.simd_gt(f64x4::ZERO), self.y.simd_lt(f64x4::ZERO));
        (positive & can_grow | negative & can_shrink, positive & can_shrink | negative & can_grow)
    }
}

/// Four values of y, each 1 or −1, as numbers. A table is several times as quick as converting them one by one.
#[inline(always)]
pub(super) fn signs(y: &[i8; 4]) -> f64x4 {
    const TABLE: [[f64; 4]; 16] = {
        let (mut table, mut entry) = ([[1.0; 4]; 16], 0);
        while entry < 64 {
            if (entry / 4) >> (entry % 4) & 1 == 1 {
                table[entry / 4][entry % 4] = -1.0;
            }
            entry += 1;
        }
        table
    };
    // The product gathers the top bit of each byte into the top four bits.
    let negative = u32::from_le_bytes(y.map(|y| y as u8)) & 0x8080_8080;
    TABLE[(negative.wrapping_mul(0x0020_4081) >> 28) as usize].into()
}
