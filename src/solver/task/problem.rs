use std::sync::{Arc, OnceLock};

use super::dataset::Dataset;
use super::kinds::Task;
use super::nu;
use crate::solver::dual::DualProblem;
use crate::solver::error::ProblemError;
use crate::solver::geometry::Witness;
use crate::solver::kernel::Kernel;

/// Data, a task, a kernel and C, all checked, with the duals that they lead to. Clones share everything.
#[derive(Clone, Debug)]
pub struct Problem(Arc<Parts>);

#[derive(Clone, Debug)]
struct Parts {
    data: Dataset,
    task: Task,
    kernel: Kernel,
    c: f64,
    duals: Vec<DualProblem>,
    /// For each dual, the optimum that the search for ν ended on. Empty without a ν.
    optima: Vec<Vec<f64>>,
    witness: OnceLock<Option<Witness>>,
}

/// A problem stands for its first dual, which is its only one unless it has more than two classes.
impl AsRef<DualProblem> for Problem {
    fn as_ref(&self) -> &DualProblem {
        &self.0.duals[0]
    }
}

impl Problem {
    /// The most points that a problem may hold.
    pub const MAX_POINTS: usize = Dataset::MAX_POINTS;

    /// Two classes. Labels are 1 or −1. `c` is positive; `f64::INFINITY` asks for a hard margin.
    pub fn new(x1: Vec<f64>, x2: Vec<f64>, y: Vec<i8>, kernel: Kernel, c: f64) -> Result<Self, ProblemError> {
        if x1.len() != y.len() || x2.len() != y.len() {
            return Err(ProblemError::Lengths { x1: x1.len(), x2: x2.len(), y: y.len() });
        }
        if let Some(index) = y.iter().position(|label| label.unsigned_abs() != 1) {
            return Err(ProblemError::Label { point: index + 1 });
        }
        Self::with_task(Dataset::new(x1, x2, y)?, Task::default(), kernel, c)
    }

    /// Any task. If it classifies with a ν, this searches for the equivalent C of each pair of classes, which
    /// takes several solves and starts from `c`.
    ///
    /// ```
    /// use smolab::{Dataset, Kernel, Problem, Task, predict, solve};
    ///
    /// let data = Dataset::new(vec![0.0, 1.0, 2.0], vec![1.0, 3.0, 5.0], vec![])?;
    /// let problem = Problem::with_task(data, Task::Regress { epsilon: 0.5 }, Kernel::Linear, 10.0)?;
    /// assert_eq!(predict(&problem, &solve(&problem), &[3.0], &[0.0])?.f, [6.0]);
    /// # Ok::<(), smolab::ProblemError>(())
    /// ```
    pub fn with_task(data: Dataset, task: Task, kernel: Kernel, c: f64) -> Result<Self, ProblemError> {
        task.check(c)?;
        kernel.check(&data.points)?;
        let mut parts = Parts::new(data, task, kernel, c);
        if let Task::Classify { nu: Some(nu), .. } = parts.task {
            (parts.duals, parts.optima) = nu::equivalent_duals(&parts.duals, nu)?.into_iter().unzip();
            parts.c = parts.duals[0].c();
        }
        Ok(Self(Arc::new(parts)))
    }

    /// Classes from parts that are known to be valid.
    #[cfg(feature = "data")]
    pub(crate) fn unchecked(x1: Vec<f64>, x2: Vec<f64>, y: Vec<i8>, kernel: Kernel, c: f64) -> Self {
        let data = Dataset::unchecked(crate::solver::numeric::Points::new(x1, x2), y);
        Self(Arc::new(Parts::new(data, Task::default(), kernel, c)))
    }

    /// The same problem on the points at `rows` alone. Balanced weights and ν are worked out afresh.
    pub fn subset(&self, rows: &[usize]) -> Result<Self, ProblemError> {
        Self::with_task(self.dataset().subset(rows), self.task().clone(), self.kernel(), self.c())
    }

    /// The same problem with another C, which takes the place of any ν of classes.
    pub fn with_c(&self, c: f64) -> Result<Self, ProblemError> {
        let mut task = self.task().clone();
        if let Task::Classify { nu, .. } = &mut task {
            *nu = None;
        }
        Self::with_task(self.dataset().clone(), task, self.kernel(), c)
    }

    /// The same problem with another kernel.
    pub fn with_kernel(&self, kernel: Kernel) -> Result<Self, ProblemError> {
        Self::with_task(self.dataset().clone(), self.task().clone(), kernel, self.c())
    }

    /// The same problem, in which one dual takes `witness` on trust in place of a search for one.
    #[cfg(feature = "lab")]
    pub(crate) fn with_witness(&self, dual: usize, witness: Option<Witness>) -> Self {
        let mut parts = Parts { witness: OnceLock::new(), ..Parts::clone(&self.0) };
        parts.duals[dual] = parts.duals[dual].with_witness(witness);
        Self(Arc::new(parts))
    }

    /// The points and their labels.
    pub fn dataset(&self) -> &Dataset {
        &self.0.data
    }

    /// What is to be learnt.
    pub fn task(&self) -> &Task {
        &self.0.task
    }

    /// The kernel.
    pub fn kernel(&self) -> Kernel {
        self.0.kernel
    }

    /// C, infinite for a hard margin. Under a ν of classes it is the first pair's equivalent C.
    pub fn c(&self) -> f64 {
        self.0.c
    }

    /// The programmes to solve: one, or one for each pair of classes in the order of [`Dataset::class_pairs`].
    pub fn duals(&self) -> &[DualProblem] {
        &self.0.duals
    }

    /// The labels that stand for y = −1 and y = +1 in one dual, if the task has classes.
    pub fn class_pair(&self, dual: usize) -> Option<[i8; 2]> {
        matches!(self.task(), Task::Classify { .. }).then(|| self.dataset().class_pair(dual))?
    }

    /// The best α to solve one dual from: its optimum if the search for ν has found it, or else its start.
    pub(crate) fn head_start(&self, dual: usize) -> Vec<f64> {
        self.0.optima.get(dual).cloned().unwrap_or_else(|| self.duals()[dual].start())
    }

    /// The range of ν that gives every pair of classes a boundary: above the first number, up to the second. It
    /// takes a few solves. For other tasks it is 0 to 1.
    pub fn nu_range(&self) -> [f64; 2] {
        if self.class_pair(0).is_some() { nu::range(self.duals()) } else { [0.0, 1.0] }
    }

    /// The C at which the dual at index `dual` has this ν. It takes several solves.
    #[cfg(any(feature = "lab", feature = "worker"))]
    pub(crate) fn c_for_nu(&self, dual: usize, nu: f64) -> Result<f64, ProblemError> {
        let Task::Classify { weights, balanced, .. } = self.task().clone() else { return Ok(self.c()) };
        Task::Classify { weights, balanced, nu: Some(nu) }.check(self.c())?;
        Ok(nu::equivalent_duals(&self.duals()[dual..=dual], nu)?[0].0.c())
    }

    /// The first coordinates.
    pub fn x1(&self) -> &[f64] {
        self.dataset().x1()
    }

    /// The second coordinates.
    pub fn x2(&self) -> &[f64] {
        self.dataset().x2()
    }

    /// The labels.
    pub fn y(&self) -> &[i8] {
        self.dataset().y()
    }

    /// The labels that occur, in ascending order.
    pub fn classes(&self) -> &[i8] {
        self.dataset().classes()
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.dataset().len()
    }

    /// Whether there are no points.
    pub fn is_empty(&self) -> bool {
        self.dataset().is_empty()
    }

    /// The point at `index`, counted from 0.
    pub fn point(&self, index: usize) -> [f64; 2] {
        self.dataset().points.get(index)
    }

    #[cfg(feature = "lab")]
    pub(crate) fn bounds(&self) -> crate::solver::numeric::Bounds {
        self.dataset().points.bounds
    }

    /// Under a hard margin that cannot be met, the proof: weights on the points of two classes, summing to 1 in
    /// each, whose two weighted means coincide in the kernel's feature space.
    pub fn witness(&self) -> Option<&[(usize, f64)]> {
        let by_row =
            |dual: &DualProblem| Some(dual.witness()?.iter().map(|&(k, w)| (dual.row(k), w)).collect());
        self.0.witness.get_or_init(|| self.duals().iter().find_map(by_row)).as_deref()
    }
}

impl Parts {
    fn new(data: Dataset, task: Task, kernel: Kernel, c: f64) -> Self {
        let duals = task.duals(&data, kernel, c);
        Self { data, task, kernel, c, duals, optima: Vec::new(), witness: OnceLock::new() }
    }
}
