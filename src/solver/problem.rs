use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::separability::find_witness;
use super::{Kernel, ProblemError, Status};

/// Labelled points, a kernel and C, all checked. Clones share the points.
#[derive(Clone, Debug)]
pub struct Problem(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    x1: Vec<f64>,
    x2: Vec<f64>,
    y: Vec<i8>,
    kernel: Kernel,
    c: f64,
    bounds: Bounds,
    witness: OnceLock<Option<Vec<(usize, f64)>>>,
    /// Whether the search for the witness is left to someone else.
    deferred: AtomicBool,
}

/// An axis-aligned rectangle. Around no points, `min` exceeds `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: [f64; 2],
    pub max: [f64; 2],
}

impl Bounds {
    pub fn around(x1: &[f64], x2: &[f64]) -> Self {
        let [(left, right), (bottom, top)] = [x1, x2].map(super::lanes::range);
        Self { min: [left, bottom], max: [right, top] }
    }

    pub fn size(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.max[axis] - self.min[axis])
    }
}

impl Problem {
    /// The most points that a problem may hold.
    pub const MAX_POINTS: usize = 200_000;

    /// Labels are 1 or −1. `c` is positive; `f64::INFINITY` asks for a hard margin.
    pub fn new(x1: Vec<f64>, x2: Vec<f64>, y: Vec<i8>, kernel: Kernel, c: f64) -> Result<Self, ProblemError> {
        if x1.len() != y.len() || x2.len() != y.len() {
            return Err(ProblemError::Lengths { x1: x1.len(), x2: x2.len(), y: y.len() });
        }
        if y.len() > Self::MAX_POINTS {
            return Err(ProblemError::TooMany { limit: Self::MAX_POINTS });
        }
        for (axis, values) in [("x1", &x1), ("x2", &x2)] {
            if let Some(index) = values.iter().position(|value| !value.is_finite()) {
                return Err(ProblemError::Coordinate { axis, point: index + 1 });
            }
        }
        if let Some(index) = y.iter().position(|label| label.unsigned_abs() != 1) {
            return Err(ProblemError::Label { point: index + 1 });
        }
        if c.is_nan() || c <= 0.0 {
            return Err(ProblemError::C);
        }
        kernel.check(x1.iter().zip(&x2).map(|(&a, &b)| [a, b]))?;
        Ok(Self::unchecked(x1, x2, y, kernel, c))
    }

    /// Labels from numbers; any but 1 and −1 is left for [`Problem::new`] to refuse.
    #[cfg(any(feature = "data", feature = "wasm"))]
    pub(crate) fn labels(numbers: &[f64]) -> Vec<i8> {
        numbers.iter().map(|&y| i8::from(y == 1.0) - i8::from(y == -1.0)).collect()
    }

    /// For parts derived from a checked problem.
    pub(crate) fn unchecked(x1: Vec<f64>, x2: Vec<f64>, y: Vec<i8>, kernel: Kernel, c: f64) -> Self {
        let bounds = Bounds::around(&x1, &x2);
        Self(Arc::new(Parts {
            x1,
            x2,
            y,
            kernel,
            c,
            bounds,
            witness: OnceLock::new(),
            deferred: false.into(),
        }))
    }

    /// The same problem on the points at `indices` alone.
    pub(crate) fn subset(&self, indices: &[usize]) -> Self {
        let (x1, x2) = (gather(self.x1(), indices), gather(self.x2(), indices));
        Self::unchecked(x1, x2, gather(self.y(), indices), self.kernel(), self.c())
    }

    /// The first coordinates.
    pub fn x1(&self) -> &[f64] {
        &self.0.x1
    }

    /// The second coordinates.
    pub fn x2(&self) -> &[f64] {
        &self.0.x2
    }

    /// The labels.
    pub fn y(&self) -> &[i8] {
        &self.0.y
    }

    /// The kernel.
    pub fn kernel(&self) -> Kernel {
        self.0.kernel
    }

    /// The upper bound on α, infinite for a hard margin.
    pub fn c(&self) -> f64 {
        self.0.c
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.0.y.len()
    }

    /// Whether there are no points.
    pub fn is_empty(&self) -> bool {
        self.0.y.is_empty()
    }

    /// The point at `index`, counted from 0.
    pub fn point(&self, index: usize) -> [f64; 2] {
        [self.0.x1[index], self.0.x2[index]]
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    /// Under a hard margin that cannot be met, the proof: weights on points, summing to 1 in each
    /// class, whose two weighted means coincide in the kernel's feature space.
    pub fn witness(&self) -> Option<&[(usize, f64)]> {
        if self.is_undecided() {
            return None;
        }
        self.0.witness.get_or_init(|| self.search()).as_deref()
    }

    /// Looks for the witness, however long that takes.
    pub(crate) fn search(&self) -> Option<Vec<(usize, f64)>> {
        self.may_be_inseparable().then(|| find_witness(self))?
    }

    fn may_be_inseparable(&self) -> bool {
        self.c().is_infinite() && self.has_both_classes()
    }

    /// If the search could take more than `budget`, has the problem pass as separable until [`Self::decide`].
    #[cfg(feature = "lab")]
    pub(crate) fn defer_search(&self, budget: u64) {
        let is_slow = self.may_be_inseparable() && super::separability::search_work(self) > budget;
        self.0.deferred.store(is_slow, Ordering::Relaxed);
    }

    pub(crate) fn is_undecided(&self) -> bool {
        self.0.deferred.load(Ordering::Relaxed) && self.0.witness.get().is_none()
    }

    /// Takes the result of a search made elsewhere.
    #[cfg(any(feature = "lab", feature = "worker"))]
    pub(crate) fn decide(&self, witness: Option<Vec<(usize, f64)>>) {
        self.0.witness.get_or_init(|| witness);
    }

    fn has_both_classes(&self) -> bool {
        self.y().contains(&1) && self.y().contains(&-1)
    }

    /// The verdict on a problem that has nothing to solve.
    pub(crate) fn obstacle(&self) -> Option<Status> {
        if self.has_both_classes() {
            self.witness().map(|_| Status::NotSeparable)
        } else {
            Some(Status::NeedsBothClasses)
        }
    }
}

pub(crate) fn gather<T: Copy>(values: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().map(|&index| values[index]).collect()
}
