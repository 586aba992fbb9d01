//! Changes to the test points. Only holding points out, and giving them back, touches the fit.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;

use super::Session;
use super::edit::kept;
use crate::data::{Scene, Source, TestPoint, TestSet};
use crate::{Dataset, Problem, ProblemError, Task};

/// A change to the test points, which are counted from 0.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum TestEdit {
    AddTest {
        at: Vec<[f64; 2]>,
        y: i8,
    },
    MoveTest {
        point: usize,
        to: [f64; 2],
    },
    RemoveTest {
        points: Vec<usize>,
    },
    /// The source's next draw. This and those below replace all test points, and first give back any that
    /// were held out.
    Draw,
    /// Moves this share of each class from the training points, leaving it at least one.
    HoldOut {
        share: f64,
        seed: u32,
    },
    Load {
        x1: Vec<f64>,
        x2: Vec<f64>,
        y: Vec<Option<i8>>,
    },
    ClearTest,
}

type Rows = Vec<([f64; 2], i8)>;

/// The training points, with those that were held out back in their places.
fn reunited(Scene { problem, test, .. }: &Scene) -> Rows {
    let mut held: Vec<_> = test.points().iter().filter_map(|point| Some((point.row?, point))).collect();
    held.sort_by_key(|&(row, _)| row);
    let mut training = (0..problem.len()).map(|k| (problem.point(k), problem.y()[k]));
    let mut rows = Rows::new();
    for (row, point) in held {
        rows.extend(training.by_ref().take(row.saturating_sub(rows.len())));
        rows.push((point.at, point.y.unwrap_or(1)));
    }
    rows.extend(training);
    rows
}

/// Whether each row is held out. `strata` gives each row's group.
fn choose(strata: &[i8], share: f64, seed: u32) -> Vec<bool> {
    let mut order: Vec<usize> = (0..strata.len()).collect();
    order.shuffle(&mut ChaCha8Rng::seed_from_u64(seed.into()));
    order.sort_by_key(|&row| strata[row]);
    let mut is_held = vec![false; strata.len()];
    for group in order.chunk_by(|&a, &b| strata[a] == strata[b]) {
        let count = ((share * group.len() as f64).round() as usize).min(group.len() - 1);
        group[..count].iter().for_each(|&row| is_held[row] = true);
    }
    is_held
}

fn remove<T: Copy>(values: &mut Vec<T>, gone: &[usize]) {
    *values = kept(values.len(), gone).into_iter().map(|place| values[place]).collect();
}

impl TestEdit {
    /// The new test set, and the training points if they may have changed.
    fn apply(&self, scene: &Scene) -> Result<(TestSet, Option<Rows>), ProblemError> {
        let (test, mut points) = (&scene.test, scene.test.points().to_vec());
        let given_back = || points.iter().any(|point| point.row.is_some()).then(|| reunited(scene));
        match *self {
            Self::AddTest { ref at, y } => {
                points.extend(at.iter().map(|&at| TestPoint { at, y: Some(y), row: None }))
            }
            Self::MoveTest { point, to } => points.get_mut(point).into_iter().for_each(|point| point.at = to),
            Self::RemoveTest { points: ref gone } => remove(&mut points, gone),
            Self::Draw => {
                let Some(source) = test.source() else { return Ok((test.clone(), None)) };
                return Ok((
                    TestSet::fresh(Source { seed: source.seed.wrapping_add(1), ..source })?,
                    given_back(),
                ));
            }
            Self::Load { ref x1, ref x2, ref y } => return Ok((test.with_columns(x1, x2, y)?, given_back())),
            Self::ClearTest => return Ok((test.with(Vec::new())?, given_back())),
            Self::HoldOut { share, seed } => {
                let has_classes = matches!(scene.problem.task(), Task::Classify { .. });
                let mut rows = reunited(scene);
                let strata: Vec<_> = rows.iter().map(|&(_, y)| if has_classes { y } else { 0 }).collect();
                let is_held = choose(&strata, share, seed);
                let held: Vec<_> = (0..rows.len()).filter(|&row| is_held[row]).collect();
                let point =
                    |&row: &usize| TestPoint { at: rows[row].0, y: Some(rows[row].1), row: Some(row) };
                let test = test.with(held.iter().map(point).collect())?;
                remove(&mut rows, &held);
                return Ok((test, Some(rows)));
            }
        }
        Ok((test.with(points)?, None))
    }
}

impl Session {
    /// The test points.
    pub fn test(&self) -> &TestSet {
        &self.test
    }

    /// Changes the test points. Edits of one `gesture` undo together.
    pub fn edit_test(&mut self, edit: &TestEdit, gesture: Option<u32>) -> Result<(), ProblemError> {
        let scene = self.scene();
        let (test, rows) = edit.apply(&scene)?;
        let train_on = |rows: Rows| {
            let [x1, x2] = [0, 1].map(|axis| rows.iter().map(|(at, _)| at[axis]).collect());
            let (data, old) = (Dataset::new(x1, x2, rows.iter().map(|&(_, y)| y).collect())?, &scene.problem);
            Problem::with_task(data, old.task().clone(), old.kernel(), old.c())
        };
        let problem = rows.map(train_on).transpose()?;
        self.remember(gesture);
        match problem {
            Some(problem) => self.load(Scene { problem, test, ..scene }.into()),
            None => self.test = test,
        }
        Ok(())
    }
}
