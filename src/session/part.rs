use crate::{DualProblem, Problem};

/// One dual of a problem: the only one, or that of one pair of classes.
#[derive(Clone)]
pub(super) struct Part {
    pub problem: Problem,
    pub index: usize,
    /// Whether the dual passes as separable until a worker has tested it.
    pub undecided: bool,
}

impl Part {
    /// Every dual of a problem. Tests of separability that could overrun `budget` are left for [`Part::decide`].
    pub fn all(mut problem: Problem, budget: u64) -> Vec<Self> {
        let share = budget / problem.duals().len() as u64;
        let slow: Vec<_> = problem.duals().iter().map(|dual| dual.search_work() > share).collect();
        for index in (0..slow.len()).filter(|&index| slow[index]) {
            problem = problem.with_witness(index, None);
        }
        let part = |(index, undecided)| Self { problem: problem.clone(), index, undecided };
        slow.into_iter().enumerate().map(part).collect()
    }

    pub fn dual(&self) -> &DualProblem {
        &self.problem.duals()[self.index]
    }

    /// Takes the witness that the classes cannot be separated, or word that there is none.
    pub fn decide(&mut self, witness: Option<Vec<(usize, f64)>>) {
        (self.problem, self.undecided) = (self.problem.with_witness(self.index, witness), false);
    }

    /// Whether both train the same kind of model on the same classes, so that one's α can start the other.
    pub fn continues(&self, earlier: &Self) -> bool {
        let kind =
            |part: &Self| (std::mem::discriminant(part.problem.task()), part.problem.class_pair(part.index));
        kind(self) == kind(earlier)
    }
}

/// An α from before one or more edits, from which a run on the edited problem can start.
#[derive(Clone)]
pub(super) struct WarmStart {
    pub part: Part,
    pub alpha: Vec<f64>,
    /// The index that each point of the edited problem had at that time, if any was removed since. A new point's
    /// is missing or past the end.
    pub survivors: Option<Vec<usize>>,
}

impl WarmStart {
    fn origin(&self, point: usize) -> Option<usize> {
        self.survivors.as_ref().map_or(Some(point), |survivors| survivors.get(point).copied())
    }

    /// The same α after one more edit, whose own `survivors` are given.
    pub fn through(self, survivors: Option<&[usize]>) -> Self {
        let Some(survivors) = survivors else { return self };
        // New points come last, so the list can end at the first of them.
        Self { survivors: Some(survivors.iter().map_while(|&point| self.origin(point)).collect()), ..self }
    }

    /// A feasible α for `part`.
    pub fn alpha_for(&self, part: &Part) -> Vec<f64> {
        if !part.continues(&self.part) {
            return part.dual().start();
        }
        part.dual().carry(self.part.dual(), &self.alpha, |point| self.origin(point))
    }
}
