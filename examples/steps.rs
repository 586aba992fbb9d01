//! Prints each SMO step on Li Hang's exercise 7.2, then the certified answer.

use smolab::{Kernel, Problem, ProblemError, Solver};

fn main() -> Result<(), ProblemError> {
    let (x1, x2) = (vec![1.0, 2.0, 3.0, 2.0, 3.0], vec![2.0, 3.0, 3.0, 1.0, 2.0]);
    let problem = Problem::new(x1, x2, vec![1, 1, 1, -1, -1], Kernel::Linear, f64::INFINITY)?;

    let mut solver = Solver::new(&problem);
    for step in solver.by_ref().take(100) {
        let update = step.update;
        println!("pair {:?}: α {:.3?} → {:.3?}", update.pair, update.old_alpha, update.new_alpha);
    }
    let answer = solver.answer();
    println!("{:?}: w = {:.3?}, b = {:.3}", answer.status, answer.w, answer.standing.b);
    Ok(())
}
