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
        self.votes().iter().zip(self.run().problem().y()).filter(|(vote, label)| vote != label).count()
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
