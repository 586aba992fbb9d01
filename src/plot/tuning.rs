//! What the Test panel's figures remember: the map, the fits at other settings, and the pinned fit.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU32, Ordering};

use super::View;
use crate::data::{Setting, TestSet, Trained, TuneMap, without_nu};
use crate::explain::Score;
use crate::session::{Fit, Session};
use crate::{Dataset, Kernel, Problem, Task};

/// The most fits kept: those of a curve and a grid, and a few previews.
const MAX_FITS: usize = 32;

/// On the training points and on the test points, unless there is no fit.
pub(super) type Scores = Option<[Option<Score>; 2]>;

/// A fit at one of the settings on show.
pub(super) struct Trial {
    pub fit: Fit,
    pub training: Option<Score>,
    /// The test points that it was last scored on.
    tested: RefCell<Option<(TestSet, Option<Score>)>>,
}

impl Trial {
    pub fn test_score(&self, test: &TestSet) -> Option<Score> {
        let mut tested = self.tested.borrow_mut();
        tested.take_if(|(known, _)| !known.is_copy_of(test));
        tested.get_or_insert_with(|| (test.clone(), self.fit.test_score(test))).1
    }
}

/// The results of tuning. They arrive from a worker, or from [`Tuning::complete`].
#[derive(Default)]
pub struct Tuning {
    /// The points and task that the results are of, and a number that no others have had.
    basis: Option<(Dataset, Task, u32)>,
    /// The newest map.
    pub map: Option<TuneMap>,
    /// Whether `map` is of points or a kernel that have since changed.
    pub is_stale: bool,
    /// Oldest first. `None` is a fit that stopped.
    trials: Vec<(Setting, Option<Trial>)>,
    /// A fit kept for comparison.
    pub pinned: Option<Fit>,
    /// The revision and the test points that the fit on screen was last scored at.
    scored: Option<(u32, TestSet, Scores)>,
}

impl Tuning {
    /// Forgets what an edit has outdated. The result changes with the points and the task, but not with C or γ.
    pub fn follow(&mut self, problem: &Problem) -> u32 {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        let task = without_nu(problem.task().clone());
        if self.basis.take_if(|(data, known, _)| data != problem.dataset() || *known != task).is_some() {
            self.trials.clear();
            self.is_stale = true;
        }
        self.basis
            .get_or_insert_with(|| (problem.dataset().clone(), task, NEXT.fetch_add(1, Ordering::Relaxed)))
            .2
    }

    /// The scores of the iterate on screen.
    pub(super) fn scores(&mut self, session: &Session) -> Scores {
        let (revision, test) = (session.revision(), session.test());
        self.scored.take_if(|(known, points, _)| *known != revision || !points.is_copy_of(test));
        let score = |fit: Fit| [fit.training_score(), fit.test_score(test)];
        self.scored.get_or_insert_with(|| (revision, test.clone(), Fit::on_screen(session).map(score))).2
    }

    /// Takes a map of the present points.
    pub fn set_map(&mut self, map: TuneMap) {
        (self.map, self.is_stale) = (Some(map), false);
    }

    /// The map, unless it is stale.
    pub fn fresh_map(&self) -> Option<&TuneMap> {
        self.map.as_ref().filter(|_| !self.is_stale)
    }

    /// Takes a fit of the present points.
    pub fn receive(&mut self, problem: &Problem, trained: &Trained) {
        let trial = |fit: Fit| Trial { training: fit.training_score(), fit, tested: RefCell::default() };
        self.trials.drain(..self.trials.len().saturating_sub(MAX_FITS - 1));
        self.trials.push((trained.setting, Fit::received(problem, trained).map(trial)));
    }

    /// `None` until it has arrived, and then `Some(None)` if it stopped.
    pub(super) fn trial(&self, setting: Setting) -> Option<Option<&Trial>> {
        self.trials.iter().find(|(known, _)| *known == setting).map(|(_, trial)| trial.as_ref())
    }

    /// Whether the fit at a setting has arrived.
    pub fn has(&self, setting: Setting) -> bool {
        self.trial(setting).is_some()
    }

    /// The settings whose fits a view shows.
    pub fn wanted(&self, view: View, problem: &Problem) -> Vec<Setting> {
        match (view, self.fresh_map()) {
            (View::Grid, _) => grid(problem).concat(),
            (View::Map, Some(map)) if map.kernels.len() == 1 => {
                (0..map.c.len()).filter_map(|row| map.setting([row, 0])).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Works out on this thread all that a view shows.
    #[cfg(feature = "cli")]
    pub fn complete(&mut self, view: View, problem: &Problem) -> Result<(), crate::tune::TuneError> {
        self.follow(problem);
        if view == View::Map {
            self.set_map(TuneMap::fill(problem, &Default::default(), &mut |_| ())?);
        }
        self.wanted(view, problem)
            .into_iter()
            .for_each(|setting| self.receive(problem, &setting.train(problem)));
        Ok(())
    }
}

/// The rows of the grid of boundaries: the present settings, and their neighbours a decade or two away.
pub(super) fn grid(problem: &Problem) -> Vec<Vec<Setting>> {
    // Through text, so that 0.3 · 10⁻¹ is the 0.03 that a person would type.
    let shifted =
        |value: f64, decades: i32| format!("{:.2e}", value * 10f64.powi(decades)).parse().unwrap_or(value);
    let scaled = |value: f64, decades: i32| if decades == 0 { value } else { shifted(value, decades) };
    let (kernel, c) = (problem.kernel(), if problem.c().is_finite() { problem.c() } else { 100.0 });
    let varied = |by: i32| match kernel {
        Kernel::Rbf { gamma } => Some(Kernel::Rbf { gamma: scaled(gamma, by) }),
        Kernel::Polynomial { gamma, degree, coef0 } => {
            Some(Kernel::Polynomial { gamma, degree: degree.clamp(2, 19).saturating_add_signed(by), coef0 })
        }
        _ => None,
    };
    let kernels: Vec<_> = [-1, 0, 1].into_iter().filter_map(varied).collect();
    let row = |c: f64| kernels.iter().map(|&kernel| Setting { c, kernel }).collect();
    match (problem.task(), kernels.is_empty()) {
        (Task::OneClass { .. }, true) => vec![vec![Setting::of(problem)]],
        (Task::OneClass { .. }, false) => vec![row(problem.c())],
        (_, true) => [[-3, -2, -1], [0, 1, 2]]
            .map(|row| row.map(|by| Setting { c: scaled(c, by), kernel }).into())
            .into(),
        (_, false) => [2, 0, -2].map(|by| row(scaled(c, by))).into(),
    }
}
