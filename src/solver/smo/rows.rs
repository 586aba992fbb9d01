use wide::f64x4;

use crate::solver::dual::DualProblem;
use crate::solver::kernel::{Family, Finite, Monomials, PowerDistances, RoughDistances};
use crate::solver::numeric::lanes::{exp_m1, padded, vectors};
use crate::solver::numeric::real::Real;

/// Enough for every row of Solve's largest block. A problem too large to fit whole gets a third.
const CACHE_BYTES: usize = 48 << 20;
const ABSENT: u32 = u32::MAX;

/// Cached rows of squared feature-space distances, Dᵢₖ = Kᵢᵢ + Kₖₖ − 2Kᵢₖ.
///
/// Because every move keeps Σαy, it sees the kernel only through these distances. Computed directly they lose
/// nothing to far offsets or flat kernels, and η = Dᵢⱼ is exactly 0 for coincident points.
pub(crate) struct Rows<T = f64> {
    source: Source<T>,
    slots: Vec<(usize, Vec<T>)>,
    slot_of: Vec<u32>,
    /// The next slot to be reused.
    hand: usize,
    /// Rough nanoseconds spent on computing rows.
    pub work: u64,
}

/// How a row is computed.
enum Source<T> {
    /// From a column for each feature.
    Features(Vec<Vec<T>>),
    /// From degree 5 there are 20 features or more, and powers are quicker.
    Power(PowerDistances<T>),
    /// From γ and the two coordinates. These rows are only ever good to f64.
    Gaussian(f64, [Vec<f64>; 2]),
    RoughGaussian(RoughDistances),
}

impl<T: Real> Rows<T> {
    /// By the quickest method.
    pub fn new(dual: &DualProblem) -> Self {
        Self::computed(dual, true)
    }

    /// For plain SMO. Platt's rule often chooses between errors that differ only in their last bit, so a change
    /// in the rounding of these rows changes the steps of runs that people have saved or printed.
    pub fn reproducible(dual: &DualProblem) -> Self {
        Self::computed(dual, false)
    }

    fn computed(dual: &DualProblem, may_use_powers: bool) -> Self {
        let [x1, x2] = [dual.x1(), dual.x2()]
            .map(|axis| padded(axis.iter().copied(), axis.first().copied().unwrap_or(0.0)));
        let slot_of = vec![ABSENT; x1.len()];
        let source = match dual.kernel().family() {
            Family::Finite(Finite::Power { gamma, degree: degree @ 5.., coef0 }) if may_use_powers => {
                Source::Power(PowerDistances::new(gamma, degree, coef0, [x1, x2]))
            }
            Family::Finite(kernel) => Source::Features(Monomials::of(kernel).features(&x1, &x2)),
            Family::Gaussian(gamma) if T::IS_ROUGH => {
                Source::RoughGaussian(RoughDistances::new(gamma, dual.points()))
            }
            Family::Gaussian(gamma) => Source::Gaussian(gamma, [x1, x2]),
        };
        Self { source, slots: Vec::new(), slot_of, hand: 0, work: 0 }
    }

    #[inline(always)]
    pub fn row(&mut self, i: usize) -> &[T] {
        self.several([i])[0]
    }

    /// Up to four rows at once.
    #[inline(always)]
    pub fn several<const N: usize>(&mut self, points: [usize; N]) -> [&[T]; N] {
        for i in points {
            if self.slot_of[i] == ABSENT {
                self.load(i, &points);
            }
        }
        points.map(|i| &self.slots[self.slot_of[i] as usize].1[..])
    }

    /// The most points that can be affinely independent in feature space.
    pub fn rank(&self) -> u64 {
        match &self.source {
            Source::Features(features) => features.len() as u64 + 1,
            Source::Power(power) => power.dimension() as u64 + 1,
            Source::Gaussian(..) | Source::RoughGaussian(_) => u64::MAX,
        }
    }

    /// Kᵢᵢ − Kⱼⱼ.
    pub fn diagonal_gap(&self, i: usize, j: usize) -> T {
        match &self.source {
            Source::Features(features) => {
                features.iter().fold(T::default(), |sum, x| sum + (x[i] - x[j]) * (x[i] + x[j]))
            }
            Source::Power(power) => power.diagonal_gap(i, j),
            Source::Gaussian(..) | Source::RoughGaussian(_) => T::default(),
        }
    }

    /// Caches row `i` without evicting the rows in `keep`.
    fn load(&mut self, i: usize, keep: &[usize]) {
        let (width, row) = (self.slot_of.len(), self.compute(i));
        let fitting = CACHE_BYTES / size_of::<T>() / width;
        let slot = if self.slots.len() < if width <= fitting { width } else { fitting / 3 } {
            self.slots.push((i, row));
            self.slots.len() - 1
        } else {
            while keep.contains(&self.slots[self.hand].0) {
                self.hand = (self.hand + 1) % self.slots.len();
            }
            let slot = self.hand;
            self.hand = (slot + 1) % self.slots.len();
            self.slot_of[std::mem::replace(&mut self.slots[slot], (i, row)).0] = ABSENT;
            slot
        };
        self.slot_of[i] = slot as u32;
    }

    fn compute(&mut self, i: usize) -> Vec<T> {
        let width = self.slot_of.len();
        // With each row, the rough nanoseconds that ten of its entries take.
        let (row, work) = match &self.source {
            Source::Features(features) => {
                let mut row = vec![T::default(); width];
                for feature in features {
                    let own = feature[i];
                    row.iter_mut().zip(feature).for_each(|(sum, &x)| *sum = *sum + (x - own) * (x - own));
                }
                (row, 5 * features.len() as u64 * T::COST)
            }
            Source::Power(power) => {
                let mut row = vec![T::default(); width];
                power.fill_row(i, &mut row);
                (row, 80 * T::COST)
            }
            Source::Gaussian(gamma, [x1, x2]) => {
                let (a, b) = (f64x4::splat(x1[i]), f64x4::splat(x2[i]));
                let exponents = vectors(x1)
                    .zip(vectors(x2))
                    .map(|(p, q)| ((p - a) * (p - a) + (q - b) * (q - b)) * -*gamma);
                let fours = exponents.map(|exponent| (exp_m1(exponent) * -2.0).abs().to_array().map(T::from));
                (Vec::from_iter(fours).into_flattened(), 50)
            }
            Source::RoughGaussian(distances) => {
                let fours = distances.row(i).into_iter().map(|four| four.map(|x| T::from(x.into())));
                (Vec::from_iter(fours).into_flattened(), 7)
            }
        };
        self.work += work * width as u64 / 10;
        row
    }
}
