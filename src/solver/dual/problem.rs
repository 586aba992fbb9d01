use std::sync::{Arc, OnceLock};

use wide::f64x4;

use super::bias::{Bias, Scan};
use super::bound::{AtBound, Four, signs};
use crate::solver::expansion::{Expansion, Reach};
use crate::solver::geometry::{Witness, find_witness};
use crate::solver::kernel::Kernel;
use crate::solver::numeric::lanes::{range, vectors};
use crate::solver::numeric::{Bounds, Points, gather};

/// The tolerance on the largest KKT violation, as in LIBSVM. A task whose f is smaller than 1 scales it down;
/// see [`DualProblem::tolerance`].
pub const TOLERANCE: f64 = 1e-3;

/// Problems with up to this many points are solved to the last digits, so that they show the textbook's
/// numbers. At this size that costs microseconds.
pub(crate) const POLISHED: usize = 128;

/// The programme that every task is reduced to:
///
/// maximise Σyₖtₖαₖ − ½ΣΣαᵢαⱼyᵢyⱼK(xᵢ,xⱼ) subject to 0 ≤ αₖ ≤ upperₖ and Σyₖαₖ = total.
///
/// | task       | variables   | y      | target t       | upper      | total |
/// | ---------- | ----------- | ------ | -------------- | ---------- | ----- |
/// | classes    | one a point | ±1     | y              | C · weight | 0     |
/// | regression | two a point | +1, −1 | x₂ − ε, x₂ + ε | C          | 0     |
/// | one class  | one a point | +1     | 0              | 1          | νn    |
///
/// Its gradient with respect to yₖαₖ is tₖ − ΣαᵢyᵢK(xᵢ,xₖ), so that Eₖ = f(xₖ) − tₖ = b − gradientₖ.
/// Clones share their data.
#[derive(Clone, Debug)]
pub struct DualProblem(Arc<Parts>);

#[derive(Clone, Debug)]
struct Parts {
    variables: Variables,
    kernel: Kernel,
    total: f64,
    c: f64,
    precision: Precision,
    target_range: (f64, f64),
    witness: OnceLock<Option<Witness>>,
}

/// What is given for each variable.
#[derive(Clone, Debug)]
pub(crate) struct Variables {
    pub points: Arc<Points>,
    pub y: Vec<i8>,
    pub target: Vec<f64>,
    pub upper: Vec<f64>,
    pub layout: Layout,
}

/// Which row of the data each variable belongs to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Layout {
    /// One variable for each row.
    All,
    /// One variable for each of these rows, which ascend.
    Some(Vec<usize>),
    /// All rows, then all again. The kernel sees x₁ alone.
    Twice,
    /// Merged variables, which belong to no row. They are sorted by sign and by place.
    Clustered,
}

/// How well a problem is to be solved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Precision {
    /// The size of a difference in f that matters: 1 for classes, whose margins lie at ±1.
    pub scale: f64,
    pub tolerance: f64,
    /// Whether Solve goes on beyond the tolerance, to the last digits.
    pub polish: bool,
}

impl PartialEq for DualProblem {
    fn eq(&self, other: &Self) -> bool {
        // A pass that cannot end early is vectorised.
        let is_same = |a: &[f64], b: &[f64]| a.iter().zip(b).fold(true, |all, (a, b)| all & (a == b));
        let [own, theirs] = [self, other].map(|dual| {
            let Variables { points, y, target, upper, layout } = &dual.0.variables;
            ((y, layout, dual.kernel(), dual.total()), [&points.x1, &points.x2, target, upper])
        });
        own.0 == theirs.0 && own.1.into_iter().zip(theirs.1).all(|(a, b)| is_same(a, b))
    }
}

impl AsRef<Self> for DualProblem {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl DualProblem {
    pub(crate) fn new(
        variables: Variables,
        kernel: Kernel,
        total: f64,
        c: f64,
        precision: Precision,
    ) -> Self {
        let target_range = if variables.y.is_empty() { (0.0, 0.0) } else { range(&variables.target) };
        Self(Arc::new(Parts {
            variables,
            kernel,
            total,
            c,
            precision,
            target_range,
            witness: OnceLock::new(),
        }))
    }

    /// A problem with the same kernel, total and precision on other variables.
    pub(crate) fn on(&self, variables: Variables) -> Self {
        Self::new(variables, self.kernel(), self.total(), self.c(), self.precision())
    }

    /// The problem on the variables at `indices` alone.
    pub(crate) fn subset(&self, indices: &[usize]) -> Self {
        self.on(Variables {
            points: Arc::new(self.points().subset(indices)),
            y: gather(self.y(), indices),
            target: gather(self.target(), indices),
            upper: gather(self.upper(), indices),
            layout: Layout::All,
        })
    }

    fn changed(&self, change: impl FnOnce(&mut Parts)) -> Self {
        let mut parts = Parts::clone(&self.0);
        change(&mut parts);
        Self(Arc::new(parts))
    }

    /// The same problem with its bounds scaled to another C. Under a hard margin they were all alike.
    pub(crate) fn with_c(&self, c: f64) -> Self {
        self.changed(|parts| {
            let weight = |upper: f64| if parts.c.is_finite() { upper / parts.c } else { 1.0 };
            parts.variables.upper.iter_mut().for_each(|upper| *upper = weight(*upper) * c);
            (parts.c, parts.witness) = (c, OnceLock::new());
        })
    }

    /// The same problem with another tolerance, and no polish beyond it.
    pub(crate) fn with_tolerance(&self, tolerance: f64) -> Self {
        self.changed(|parts| parts.precision = Precision { tolerance, polish: false, ..parts.precision })
    }

    /// The same problem, which Solve leaves as soon as it is within the tolerance, however small it is.
    #[must_use]
    pub fn without_polish(&self) -> Self {
        self.with_tolerance(self.tolerance())
    }

    /// The same problem, taking `witness` on trust in place of a search for one.
    #[cfg(any(feature = "lab", feature = "worker"))]
    pub(crate) fn with_witness(&self, witness: Option<Witness>) -> Self {
        self.changed(|parts| parts.witness = witness.into())
    }

    /// The number of variables.
    pub fn len(&self) -> usize {
        self.y().len()
    }

    /// Whether there are no variables.
    pub fn is_empty(&self) -> bool {
        self.y().is_empty()
    }

    /// Each variable's sign, 1 or −1.
    pub fn y(&self) -> &[i8] {
        &self.0.variables.y
    }

    /// The value of f at which each variable is on its margin.
    pub fn target(&self) -> &[f64] {
        &self.0.variables.target
    }

    /// Each variable's upper bound, infinite for a hard margin.
    pub fn upper(&self) -> &[f64] {
        &self.0.variables.upper
    }

    /// What Σαy must equal.
    pub fn total(&self) -> f64 {
        self.0.total
    }

    /// The upper bound before any class weight. It is 1 for one class.
    pub fn c(&self) -> f64 {
        self.0.c
    }

    /// The kernel.
    pub fn kernel(&self) -> Kernel {
        self.0.kernel
    }

    /// The largest KKT violation that still counts as optimal.
    pub fn tolerance(&self) -> f64 {
        self.0.precision.tolerance
    }

    pub(crate) fn precision(&self) -> Precision {
        self.0.precision
    }

    /// The least and the greatest target.
    pub(crate) fn target_range(&self) -> (f64, f64) {
        self.0.target_range
    }

    pub(crate) fn points(&self) -> &Points {
        &self.0.variables.points
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.points().bounds
    }

    /// Each variable's first coordinate.
    pub fn x1(&self) -> &[f64] {
        &self.points().x1
    }

    /// Each variable's second coordinate as the kernel sees it, which is 0 in regression.
    pub fn x2(&self) -> &[f64] {
        &self.points().x2
    }

    /// Variable `k`'s point as the kernel sees it.
    pub fn point(&self, k: usize) -> [f64; 2] {
        self.points().get(k)
    }

    /// Whether each point has two variables, and the kernel sees x₁ alone.
    pub(crate) fn is_doubled(&self) -> bool {
        self.0.variables.layout == Layout::Twice
    }

    /// Whether the variables are sorted by sign and by place.
    pub(crate) fn is_clustered(&self) -> bool {
        self.0.variables.layout == Layout::Clustered
    }

    /// The number of points that the variables belong to.
    pub fn point_count(&self) -> usize {
        if self.is_doubled() { self.len() / 2 } else { self.len() }
    }

    /// The index in the data of variable `k`'s point.
    pub fn row(&self, k: usize) -> usize {
        match &self.0.variables.layout {
            Layout::Some(rows) => rows[k],
            _ => k % self.point_count(),
        }
    }

    /// The variables of the point at index `row` in the data: none, one or two.
    pub fn variables_of(&self, row: usize) -> impl Iterator<Item = usize> + use<> {
        let first = match &self.0.variables.layout {
            Layout::Some(rows) => rows.binary_search(&row).ok(),
            _ => (row < self.point_count()).then_some(row),
        };
        first.into_iter().chain(first.filter(|_| self.is_doubled()).map(|k| k + self.point_count()))
    }

    /// Where `alpha` lies in variable `k`'s box.
    #[inline(always)]
    pub fn at_bound(&self, k: usize, alpha: f64) -> AtBound {
        AtBound::of(&alpha, Some(&self.upper()[k]))
    }

    /// Whether variable `k`'s yα can rise from `alpha`, and whether it can fall.
    #[inline(always)]
    pub(crate) fn freedom(&self, k: usize, alpha: f64) -> (bool, bool) {
        self.at_bound(k, alpha).freedom(self.y()[k])
    }

    /// What KKT says about b, given α and its gradient.
    pub(crate) fn bias(&self, alpha: &[f64], gradient: &[f64]) -> Bias<f64> {
        let mut scan = Scan::new();
        self.for_each_four(alpha, gradient, |four| scan.add(four));
        scan.bias()
    }

    /// Visits all variables of an iterate, four at a time.
    #[inline(always)]
    pub(crate) fn for_each_four(&self, alpha: &[f64], gradient: &[f64], mut visit: impl FnMut(&Four)) {
        self.by_fours([alpha, gradient], |[alpha, gradient], y, target, upper| {
            visit(&Four { alpha, gradient, y, target, upper });
        });
    }

    /// Visits two columns of values with the variables' y, target and bound, four at a time. Padding is 0.
    #[inline(always)]
    pub(crate) fn by_fours(
        &self,
        [a, b]: [&[f64]; 2],
        mut visit: impl FnMut([f64x4; 2], f64x4, f64x4, f64x4),
    ) {
        let columns = [a, b, self.target(), self.upper()].map(|column| &column[..self.len()]);
        let (whole, rest) = self.y().as_chunks::<4>();
        let [a, b, targets, uppers] = columns.map(vectors);
        for ((y, (a, b)), (target, upper)) in whole.iter().zip(a.zip(b)).zip(targets.zip(uppers)) {
            visit([a, b], signs(y), target, upper);
        }
        let last = |value: &dyn Fn(usize) -> f64| {
            f64x4::from(std::array::from_fn(
                |k| if k < rest.len() { value(4 * whole.len() + k) } else { 0.0 },
            ))
        };
        let [a, b, target, upper] = columns.map(|column| last(&|k| column[k]));
        visit([a, b], last(&|k| self.y()[k].into()), target, upper);
    }

    /// Σα/(nC): the ν for which ν-SVC has this optimum, or 0 under a hard margin.
    pub fn nu(&self, alpha: &[f64]) -> f64 {
        alpha.iter().map(|alpha| alpha / self.c()).sum::<f64>() / self.point_count().max(1) as f64
    }

    /// f without b, ΣαᵢyᵢK(xᵢ,·).
    pub(crate) fn expansion(&self, alpha: &[f64], reach: Reach) -> Expansion {
        let y = self.y();
        Expansion::signed(self.kernel(), self.points().axes(), alpha, |k| y[k].into(), reach)
    }

    /// yα.
    pub(crate) fn coefficients(&self, alpha: &[f64]) -> Vec<f64> {
        alpha.iter().zip(self.y()).map(|(alpha, &y)| alpha * f64::from(y)).collect()
    }

    /// w = Σαᵢyᵢxᵢ, under the linear kernel only.
    pub(crate) fn w(&self, alpha: &[f64]) -> Option<[f64; 2]> {
        let reach = Reach { bounds: self.bounds(), targets: 0, accuracy: 1e-6 * self.tolerance() };
        (self.kernel() == Kernel::Linear).then(|| self.expansion(alpha, reach).slope())?
    }

    /// Whether only α = 0 is feasible, as when there are no points or a class is missing.
    pub(crate) fn is_trivial(&self) -> bool {
        self.total() == 0.0 && !(self.y().contains(&1) && self.y().contains(&-1))
    }

    fn may_be_unbounded(&self) -> bool {
        self.c().is_infinite() && !self.is_trivial()
    }

    /// Under a hard margin that cannot be met, a direction in which the objective rises without end: weights on
    /// variables, summing to 1 for each sign of y, whose two weighted means coincide in feature space.
    pub fn witness(&self) -> Option<&[(usize, f64)]> {
        self.0.witness.get_or_init(|| self.search()).as_deref()
    }

    /// Looks for the witness afresh, however long that takes.
    pub(crate) fn search(&self) -> Option<Witness> {
        self.may_be_unbounded().then(|| find_witness(self.points(), self.y(), self.kernel()))?
    }

    /// Rough nanoseconds that it may take to settle whether there is a witness.
    #[cfg(feature = "lab")]
    pub(crate) fn search_work(&self) -> u64 {
        let is_open = self.may_be_unbounded() && !matches!(self.0.witness.get(), Some(Some(_)));
        if is_open { crate::solver::geometry::search_work(self.len(), self.kernel()) } else { 0 }
    }
}
