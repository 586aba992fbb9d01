//! The few SIMD building blocks that the hot loops share.

use wide::{f32x4, f64x4};

use super::Float;

/// `values` lengthened with `fill` to a whole number of vectors.
pub(crate) fn padded(values: impl IntoIterator<Item = f64>, fill: f64) -> Vec<f64> {
    let values = values.into_iter();
    let mut all = Vec::with_capacity(values.size_hint().0 + 3);
    all.extend(values);
    all.resize(all.len().next_multiple_of(4), fill);
    all
}

/// The whole vectors of a slice.
#[inline(always)]
pub(crate) fn vectors<T: Float>(values: &[T]) -> impl Iterator<Item = T::Four> {
    values.as_chunks::<4>().0.iter().map(|&chunk| chunk.into())
}

/// The values after the whole vectors of a slice, padded with zeros.
#[inline(always)]
pub(crate) fn leftover(values: &[f64]) -> f64x4 {
    let rest = values.as_chunks::<4>().1;
    std::array::from_fn(|k| rest.get(k).copied().unwrap_or(0.0)).into()
}

/// The least and the greatest of finite values.
pub(crate) fn range(values: &[f64]) -> (f64, f64) {
    let (mut low, mut high) = (f64x4::splat(f64::INFINITY), f64x4::splat(f64::NEG_INFINITY));
    let rest = values.as_chunks::<4>().1.iter().map(|&value| f64x4::splat(value));
    for vector in vectors(values).chain(rest) {
        (low, high) = (low.fast_min(vector), high.fast_max(vector));
    }
    (low.fast_reduce_min(), high.fast_reduce_max())
}

/// The index of the first lane that is at least `threshold`.
#[inline(always)]
pub(crate) fn first_reaching(values: impl Iterator<Item = f64x4>, threshold: f64) -> Option<usize> {
    values.enumerate().find_map(|(index, vector)| {
        let hits = vector.simd_ge(f64x4::splat(threshold)).to_bitmask();
        (hits != 0).then(|| 4 * index + hits.trailing_zeros() as usize)
    })
}

/// The places where `flags` are set, found without branching on them.
#[inline(always)]
pub(crate) fn indices(flags: impl ExactSizeIterator<Item = bool>) -> Vec<usize> {
    let (mut found, mut count) = (vec![0; flags.len()], 0);
    for (index, flag) in flags.enumerate() {
        found[count] = index;
        count += usize::from(flag);
    }
    found.truncate(count);
    found
}

/// The places of the values that pass a test, found four at a time. Where few do, this is quicker than [`indices`].
#[inline(always)]
pub(crate) fn places(values: &[f64], test: impl Fn(f64x4) -> f64x4) -> Vec<usize> {
    let mut found = Places::new(values.len());
    vectors(values).for_each(|vector| found.note(test(vector)));
    found.note(test(leftover(values)));
    found.finish()
}

/// Collects the places of the set lanes in a sequence of masks.
pub(crate) struct Places {
    found: Vec<usize>,
    next: usize,
    end: usize,
}

impl Places {
    /// Lanes from `end` on are padding.
    pub fn new(end: usize) -> Self {
        Self { found: Vec::with_capacity(end + 8), next: 0, end }
    }

    /// All four places are written and the surplus dropped, which leaves one branch where a loop would have five.
    #[inline(always)]
    pub fn note(&mut self, mask: f64x4) {
        /// For each mask, its set lanes and then their number.
        const LANES: [([usize; 4], usize); 16] = {
            let (mut table, mut entry) = ([([0; 4], 0); 16], 0);
            while entry < 64 {
                let (lanes, count) = &mut table[entry / 4];
                if (entry / 4) >> (entry % 4) & 1 == 1 {
                    lanes[*count] = entry % 4;
                    *count += 1;
                }
                entry += 1;
            }
            table
        };
        let bits = mask.to_bitmask() as usize % 16;
        if bits != 0 {
            let ((lanes, count), before) = (&LANES[bits], self.found.len());
            self.found.extend_from_slice(&lanes.map(|lane| self.next + lane));
            self.found.truncate(before + count);
        }
        self.next += 4;
    }

    pub fn finish(mut self) -> Vec<usize> {
        self.found.truncate(self.found.partition_point(|&place| place < self.end));
        self.found
    }
}

/// The greater of two numbers. In wasm `f64::max` is a call, for the sake of NaN.
#[inline(always)]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a < b { b } else { a }
}

/// Adding this leaves the rounded value, plus the exponent bias, in the low bits.
const ROUNDER: f64 = 6_755_399_441_055_744.0 + 1023.0;

/// The relative error of [`rough_exp`].
pub(crate) const ROUGH_ERROR: f64 = 3e-9;

/// eˣ in half the time of [`exp`], from the Chebyshev interpolant of 2ˣ on ±½.
#[inline(always)]
pub(crate) fn rough_exp(x: f64x4) -> f64x4 {
    let x = (x * std::f64::consts::LOG2_E).fast_max(f64x4::splat(-430.0));
    let rounded = x + ROUNDER;
    let r = x - (rounded - ROUNDER);
    let (r2, low) = (r * r, r * 6.93147206703e-01 + 1.0);
    let middle = r * 5.55032722667e-02 + 2.40226509223e-01;
    let high = r2 * 1.54614447248e-04 + (r * 1.34004281777e-03 + 9.61805667843e-03);
    f64x4::from_bits(rounded.to_bits() << 52) * (low + r2 * (middle + r2 * high))
}

/// 2⁻ˣ as `(s, p)` with 2⁻ˣ = s·(1 + p), each to about a unit in the last place of an f32, for x above −100.
/// Arguments above 40 count as 40.
#[inline(always)]
pub(crate) fn split_halvings(x: f32x4) -> (f32x4, f32x4) {
    const ROUNDER: f32 = 12_582_912.0 + 127.0;
    let x = x.fast_min(f32x4::splat(40.0));
    let rounded = ROUNDER - x;
    let r = (ROUNDER - rounded) - x;
    // The Chebyshev interpolant of (2ʳ − 1)/r on ±½.
    let (r2, high) = (r * r, r * 1.545_316_3e-4 + 1.339_086_3e-3);
    let slope =
        (r * 0.240_226_5 + std::f32::consts::LN_2) + r2 * ((r * 9.618_083e-3 + 5.550_357e-2) + r2 * high);
    (f32x4::from_bits(rounded.to_bits() << 23), r * slope)
}

/// 2⁻ˣ in f32, as in [`split_halvings`].
#[inline(always)]
pub(crate) fn halvings(x: f32x4) -> f32x4 {
    let (scale, fraction) = split_halvings(x);
    scale * fraction + scale
}

/// The same values in f64.
#[inline(always)]
pub(crate) fn widened(x: f32x4) -> f64x4 {
    x.to_array().map(f64::from).into()
}

/// The nearest f32.
#[inline(always)]
pub(crate) fn narrowed(x: f64x4) -> f32x4 {
    x.to_array().map(|x| x as f32).into()
}

/// eˣ as `(s, p)` with eˣ = s·(1 + p), for x < 700. Arguments below −300 count as −300, which keeps
/// later products clear of slow subnormal numbers.
///
/// Branch-free, and about twice as fast in wasm as `wide`'s, which also serves overflow and NaN.
#[inline(always)]
fn split_exp(x: f64x4) -> (f64x4, f64x4) {
    const LN2_HIGH: f64 = 0.693_147_180_369_123_8;
    const LN2_LOW: f64 = 1.908_214_929_270_587_7e-10;
    let x = x.fast_max(f64x4::splat(-300.0));
    let rounded = x * std::f64::consts::LOG2_E + ROUNDER;
    let k = rounded - ROUNDER;
    let r = x - k * LN2_HIGH - k * LN2_LOW;
    let (r2, term) = (r * r, |even: f64, odd: f64| r * (1.0 / odd) + 1.0 / even);
    let r4 = r2 * r2;
    let low = term(2.0, 6.0) + r2 * term(24.0, 120.0);
    let middle = term(720.0, 5040.0) + r2 * term(40_320.0, 362_880.0);
    let high = term(3_628_800.0, 39_916_800.0) + r2 * term(479_001_600.0, 6_227_020_800.0);
    (f64x4::from_bits(rounded.to_bits() << 52), r + r2 * (low + r4 * (middle + r4 * high)))
}

/// eˣ to about one unit in the last place.
#[inline(always)]
pub(crate) fn exp(x: f64x4) -> f64x4 {
    let (scale, fraction) = split_exp(x);
    scale * fraction + scale
}

/// eˣ − 1, accurate also where it is tiny.
#[inline(always)]
pub(crate) fn exp_m1(x: f64x4) -> f64x4 {
    let (scale, fraction) = split_exp(x);
    scale * fraction + (scale - 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exponentials_match_the_standard_library() {
        for step in 0..20_000 {
            let x = -(10f64.powf(-17.0 + f64::from(step) * 9.7e-4));
            for (got, want) in [(exp(f64x4::splat(x)), x.exp()), (exp_m1(f64x4::splat(x)), x.exp_m1())] {
                assert!((got.to_array()[0] / want - 1.0).abs() <= 2.0 * f64::EPSILON, "at {x}");
            }
            assert!(
                (rough_exp(f64x4::splat(x)).to_array()[0] / x.exp() - 1.0).abs() <= ROUGH_ERROR,
                "at {x}"
            );
        }
    }
}
