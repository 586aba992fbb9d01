//! A trained SVM beside the one on screen: a preview, a tile of the grid, or the pinned one.

use super::Session;
use crate::data::Trained;
use crate::{Model, Problem, Status};

/// A problem and the functions that were learnt from it.
#[derive(Clone)]
pub struct Fit {
    /// The training points, task and settings.
    pub problem: Problem,
    /// One for each dual.
    pub models: Vec<Model>,
    /// How many points are support vectors of some dual.
    pub support: usize,
    /// 2/‖w‖ in feature space, where there is one margin.
    pub margin: Option<f64>,
}

impl Fit {
    fn new(problem: Problem, solutions: &[(&[f64], f64)]) -> Self {
        let (mut is_support, mut models) = (vec![false; problem.len()], Vec::new());
        for (dual, &(alpha, b)) in problem.duals().iter().zip(solutions) {
            (0..dual.len()).filter(|&k| alpha[k] > 0.0).for_each(|k| is_support[dual.row(k)] = true);
            models.push(Model::new(dual, alpha, b));
        }
        Self { problem, models, support: is_support.iter().filter(|&&is| is).count(), margin: None }
    }

    /// The iterate on screen, unless there is none to judge.
    pub fn on_screen(session: &Session) -> Option<Self> {
        let runs = session.runs();
        let has_iterate = runs.iter().all(|run| matches!(run.status(), Status::Running | Status::Optimal));
        let solutions: Vec<_> = runs.iter().map(|run| (run.alpha(), run.standing().b)).collect();
        has_iterate.then(|| Self::new(session.run().problem().clone(), &solutions))
    }

    /// What was trained on the points of `problem`, unless it stopped.
    pub fn received(problem: &Problem, trained: &Trained) -> Option<Self> {
        let problem = trained.setting.applied_to(problem).ok()?;
        let solutions: Vec<_> = trained.solutions.iter().map(|(alpha, b)| (&alpha[..], *b)).collect();
        let fits =
            solutions.iter().map(|(alpha, _)| alpha.len()).eq(problem.duals().iter().map(|dual| dual.len()));
        fits.then(|| Self { margin: trained.margin, ..Self::new(problem, &solutions) })
    }
}
