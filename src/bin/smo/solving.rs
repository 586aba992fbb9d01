//! `smo solve`: the answer, what it gets wrong, and all that as JSON.

use std::io::Write;

use clap::Args;
use serde::Serialize;
use smolab::data::table::TestReading;
use smolab::data::{Document, Scene};
use smolab::explain::decimal;
use smolab::session::Noise;
use smolab::{Answer, DualProblem, Kkt, PointState, Prediction, Problem, Status, Task, predict};

use crate::console::{note, with_progress};
use crate::input::{Loaded, Source};
use crate::{Result, report};

#[derive(Args)]
pub struct Solving {
    /// Print one JSON object: the scene as read, and the answer
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
}

/// An answer and its scores.
pub struct Solved {
    pub answer: Answer,
    /// The training points that are misclassified, outside the tube, or outliers. Only an optimum has a count.
    pub wrong: Option<usize>,
    pub test: Option<Tested>,
}

/// The test points, and what the answer says of them.
#[derive(Serialize)]
pub struct Tested {
    pub x1: Vec<f64>,
    /// NaN, which JSON writes as null, where regression has no target.
    pub x2: Vec<f64>,
    pub y: Vec<Option<i8>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub f: Vec<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub predicted: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tied: Vec<bool>,
    /// How many have a label or a target to compare with.
    pub labelled: usize,
    /// How many of those are misclassified, or outside the tube.
    pub errors: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rmse: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outliers: Option<usize>,
}

impl Solving {
    pub fn run(&self, out: &mut impl Write) -> Result<Status> {
        let Loaded { document: Document { scene, .. }, test } = self.source.read()?;
        let problem = &scene.problem;
        let answer = with_progress("Solving", |show| {
            problem.solve_reporting(&mut |at| {
                show(format!("{} steps, KKT violation {}", at.moves, decimal(at.violation, 2)))
            })
        });
        let status = answer.status;
        let mut solved = Solved { answer, wrong: None, test: None };
        if status == Status::Optimal {
            solved.wrong = Some(count_wrong(problem, &solved.answer)?);
            solved.test = test.map(|points| tested(&scene, &solved.answer, points)).transpose()?;
        } else if test.is_some() {
            note("without an optimum, the test points are not predicted");
        }
        if self.json {
            json(out, scene, solved)?
        } else {
            report::print(out, &scene, &solved)?
        }
        Ok(status)
    }
}

/// Each multiplier's state without rounding noise, as the page shows it.
pub fn states(dual: &DualProblem, answer: &Answer) -> Vec<PointState> {
    if answer.alpha.is_empty() {
        return Vec::new();
    }
    let noise = Noise::new(dual, &answer.alpha, answer.standing.b);
    answer.points().enumerate().map(|(k, state)| noise.point(dual, k, state)).collect()
}

/// The labels that two classes give these values of f. What is 0 but for rounding counts as 0.
fn labels_of(problem: &Problem, answer: &Answer, f: impl Iterator<Item = f64>) -> Vec<i8> {
    let noise = Noise::new(problem.as_ref(), &answer.alpha, answer.standing.b);
    f.map(|f| problem.vote(|_| noise.f(f)).0).collect()
}

fn count_wrong(problem: &Problem, answer: &Answer) -> Result<usize> {
    let dual = problem.as_ref();
    let labels = match problem.task() {
        Task::Classify { .. } if answer.pairs.is_empty() => labels_of(
            problem,
            answer,
            answer.margins.iter().zip(dual.y()).map(|(margin, &y)| margin * f64::from(y)),
        ),
        Task::Classify { .. } => predict(problem, answer, problem.x1(), problem.x2())?.labels,
        _ => return Ok(answer.points().filter(|point| point.slack > answer.tolerance).count()),
    };
    Ok(labels.iter().zip(problem.y()).filter(|(said, y)| said != y).count())
}

pub fn tested(
    Scene { problem, names, .. }: &Scene,
    answer: &Answer,
    TestReading { x1, x2, y, .. }: TestReading,
) -> Result<Tested> {
    let prediction = predict(problem, answer, &x1, &x2).map_err(|error| format!("--test: {error}"))?;
    let Prediction { f, mut labels, tied } = prediction;
    let (mut rmse, mut outliers, mut predicted) = (None, None, Vec::new());
    let misses: Vec<bool> = match *problem.task() {
        Task::Classify { .. } => {
            if answer.pairs.is_empty() {
                labels = labels_of(problem, answer, f.iter().copied());
            }
            predicted = labels.iter().map(|&label| report::class_name(names, label)).collect();
            labels.iter().zip(&y).filter_map(|(&said, y)| y.map(|y| y != said)).collect()
        }
        Task::Regress { epsilon } => {
            let residuals: Vec<f64> =
                f.iter().zip(&x2).map(|(f, target)| f - target).filter(|r| !r.is_nan()).collect();
            let norm = residuals.iter().fold(0.0, |norm: f64, &residual| norm.hypot(residual));
            rmse = (!residuals.is_empty()).then(|| norm / (residuals.len() as f64).sqrt());
            residuals.iter().map(|residual| residual.abs() > epsilon + answer.tolerance).collect()
        }
        Task::OneClass { .. } => {
            predicted = labels.iter().map(i8::to_string).collect();
            outliers = Some(labels.iter().filter(|&&label| label < 0).count());
            Vec::new()
        }
    };
    let errors = (!misses.is_empty()).then(|| misses.iter().filter(|&&is_miss| is_miss).count());
    let tied = if answer.pairs.is_empty() { Vec::new() } else { tied };
    Ok(Tested { x1, x2, y, f, predicted, tied, labelled: misses.len(), errors, rmse, outliers })
}

fn json(
    out: &mut impl Write,
    mut scene: Scene,
    Solved { mut answer, wrong, test }: Solved,
) -> std::io::Result<()> {
    #[derive(Serialize)]
    struct Report {
        #[serde(flatten)]
        scene: Document,
        #[serde(flatten)]
        answer: Answer,
        kkt: Vec<Kkt>,
        witness: Option<Vec<(usize, f64)>>,
        errors: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        test: Option<Tested>,
    }
    let kkt = states(scene.problem.as_ref(), &answer).iter().map(|state| state.kkt).collect();
    let witness = scene.problem.witness().map(<[_]>::to_vec);
    // The tested points stand under the same key.
    if test.is_some() {
        scene.test = Default::default();
    }
    // The scene already gives the C that ν chose.
    answer.c = None;
    serde_json::to_writer(
        &mut *out,
        &Report { scene: scene.into(), answer, kkt, witness, errors: wrong, test },
    )?;
    writeln!(out)
}
