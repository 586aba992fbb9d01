//! Labels as scene files and JavaScript give them: numbers of any kind.

use crate::{Dataset, Kernel, Problem, ProblemError, Task};

/// A problem from labels that are not yet known to be whole. Regression and one class need none.
///
/// Labels that are just 0 and 1 are refused, since every formula and answer has them as −1 and +1.
pub(crate) fn problem(
    [x1, x2]: [Vec<f64>; 2],
    y: &[f64],
    task: Task,
    kernel: Kernel,
    c: f64,
) -> Result<Problem, ProblemError> {
    let classifies = matches!(task, Task::Classify { .. });
    if classifies && y.len() != x1.len() {
        return Err(ProblemError::Lengths { x1: x1.len(), x2: x2.len(), y: y.len() });
    }
    let refuse = |is_bad: &dyn Fn(f64) -> bool| match y.iter().position(|&label| is_bad(label)) {
        Some(index) => Err(ProblemError::Label { point: index + 1 }),
        None => Ok(()),
    };
    // Adding 1.5 · 2⁵² leaves the nearest whole number in the low bits, which is quicker than a checked cast.
    let whole = |label: f64| (label + 1.5 * 2f64.powi(52)).to_bits() as i8;
    let labels: Vec<i8> = y.iter().map(|&label| whole(label)).collect();
    if !labels.iter().zip(y).fold(true, |all, (&whole, &label)| all & (f64::from(whole) == label)) {
        refuse(&|label| f64::from(whole(label)) != label)?;
    }
    let data = Dataset::new(x1, x2, labels)?;
    if classifies && data.classes().len() <= 2 && data.classes().contains(&0) {
        refuse(&|label| label == 0.0)?;
    }
    Problem::with_task(data, task, kernel, c)
}
