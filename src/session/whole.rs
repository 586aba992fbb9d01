//! What the runs of a session say together.

use super::{Run, Session};
use crate::{Model, Status, Task};

impl Session {
    /// Changes whenever the iterate of any run does, or another pair of classes is chosen.
    pub fn revision(&self) -> u32 {
        self.runs.iter().map(Run::revision).fold(self.stepped.1, u32::max)
    }

    /// The run whose status is the scene's: the one being stepped, unless that is optimal and another is not.
    pub fn telling_run(&self) -> &Run {
        [self.run()]
            .into_iter()
            .chain(&self.runs)
            .find(|run| run.status() != Status::Optimal)
            .unwrap_or(self.run())
    }

    /// The scene is optimal only when every dual is.
    pub fn status(&self) -> Status {
        self.telling_run().status()
    }

    /// The f on screen of each dual, for [`Problem::predict`](crate::Problem::predict) and for drawing.
    pub fn models(&self) -> Vec<Model> {
        self.runs.iter().map(Run::model).collect()
    }

    /// The class that wins the vote at each point.
    pub fn votes(&self) -> Vec<i8> {
        let (problem, values) = (self.run().problem(), self.runs.iter().map(Run::votes).collect::<Vec<_>>());
        (0..problem.len()).map(|point| problem.vote(|dual| values[dual][point]).0).collect()
    }

    /// How many points are misclassified, or outside the tube, or outliers.
    pub fn wrong(&self) -> usize {
        if self.runs.len() == 1 {
            return self.run().tally().wrong;
        }
        // A point that wins in all its own pairs is right. Only the others need every pair's f.
        let (problem, mut is_doubted) = (self.run().problem(), vec![false; self.run().problem().len()]);
        self.runs.iter().flat_map(Run::losers).for_each(|point| is_doubted[point] = true);
        let doubted: Vec<usize> = (0..problem.len()).filter(|&point| is_doubted[point]).collect();
        let [x1, x2]: [Vec<f64>; 2] =
            [0, 1].map(|axis| doubted.iter().map(|&point| problem.point(point)[axis]).collect());
        let values: Vec<_> = self.runs.iter().map(|run| run.f(&x1, &x2)).collect();
        let is_wrong =
            |&(k, &point): &(usize, &usize)| problem.vote(|dual| values[dual][k]).0 != problem.y()[point];
        doubted.iter().enumerate().filter(is_wrong).count()
    }

    /// One class's ν. For classes, the ν that gives the optimum on screen, where there is one: ν-SVC has no
    /// weights and no hard margin.
    pub fn nu(&self) -> Option<f64> {
        let (run, dual) = (self.run(), self.run().dual());
        match *run.problem().task() {
            Task::OneClass { nu } | Task::Classify { nu: Some(nu), .. } => Some(nu),
            Task::Classify { ref weights, balanced: false, .. } if weights.is_empty() => {
                (run.status() == Status::Optimal && dual.c().is_finite()).then(|| dual.nu(run.alpha()))
            }
            _ => None,
        }
    }
}
