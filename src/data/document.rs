//! The scene file. Links and autosaves hold the same JSON.

use serde::{Deserialize, Serialize};

use super::table::Reading;
use super::{DataError, Names, SavedRun, SavedView, TestSet};
use crate::wording::plainly;
use crate::{Dataset, Kernel, Problem, ProblemError, Task, labels};

/// Version 2 adds `task`, `test`, more classes and their names, and the kernels of explicit maps. Every key of
/// version 1 kept its meaning, so those files need no migration.
pub(super) const VERSION: u32 = 2;

/// A problem, and what its axes and classes are called.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The points and settings.
    pub problem: Problem,
    /// The names.
    pub names: Names,
    /// The points that are kept from training.
    pub test: TestSet,
}

impl From<Problem> for Scene {
    fn from(problem: Problem) -> Self {
        Self { problem, names: Names::default(), test: TestSet::default() }
    }
}

impl Scene {
    /// A table's points to classify, with the linear kernel and C = 1.
    pub fn from_table(reading: Reading) -> Result<Self, ProblemError> {
        Self::with_task(reading, Task::default())
    }

    /// A table's points, with the linear kernel and C = 1.
    pub fn with_task(reading: Reading, task: Task) -> Result<Self, ProblemError> {
        let problem =
            Problem::with_task(Dataset::new(reading.x1, reading.x2, reading.y)?, task, Kernel::Linear, 1.0)?;
        Ok(Self { names: reading.names, ..problem.into() })
    }
}

/// A scene, with the run and the view if they were saved.
#[derive(Clone, Debug)]
pub struct Document {
    /// The points, settings and names.
    pub scene: Scene,
    /// Where the solver stood.
    pub run: Option<SavedRun>,
    /// What the page showed.
    pub view: Option<SavedView>,
}

impl From<Scene> for Document {
    fn from(scene: Scene) -> Self {
        Self { scene, run: None, view: None }
    }
}

/// C as a file holds it.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Bound {
    Number(f64),
    Word(String),
}

#[derive(Serialize, Deserialize)]
struct File<Axis, Labels> {
    #[serde(default = "current_version")]
    version: u32,
    x1: Axis,
    x2: Axis,
    y: Option<Labels>,
    #[serde(skip_serializing_if = "Option::is_none")]
    task: Option<Task>,
    #[serde(default)]
    kernel: Kernel,
    #[serde(default = "default_c")]
    c: Bound,
    #[serde(skip_serializing_if = "Option::is_none")]
    names: Option<Names>,
    #[serde(default, skip_serializing_if = "TestSet::is_blank")]
    test: TestSet,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<SavedRun>,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<SavedView>,
}

fn current_version() -> u32 {
    VERSION
}

fn default_c() -> Bound {
    Bound::Number(1.0)
}

impl Serialize for Document {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Scene { problem, names, test } = &self.scene;
        let file = File {
            version: VERSION,
            x1: problem.x1(),
            x2: problem.x2(),
            y: Some(problem.y()),
            task: Some(problem.task().clone()).filter(|task| *task != Task::default()),
            kernel: problem.kernel(),
            c: if problem.c().is_finite() { Bound::Number(problem.c()) } else { Bound::Word("inf".into()) },
            names: (*names != Names::default()).then(|| names.clone()),
            test: test.clone(),
            run: self.run.clone(),
            view: self.view.clone(),
        };
        file.serialize(serializer)
    }
}

impl Document {
    /// The text of a scene file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a document is plain data")
    }

    /// Reads the text of a scene file.
    pub fn from_json(text: &str) -> Result<Self, DataError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let mut reader = serde_json::Deserializer::from_str(text);
        let read: Result<File<Vec<f64>, Vec<f64>>, _> = serde_path_to_error::deserialize(&mut reader);
        // A newer file may not have this shape at all.
        let header = || serde_json::from_str(text).map_or(VERSION, |header: Header| header.version);
        let version = read.as_ref().map_or_else(|_| header(), |file| file.version);
        if version > VERSION {
            return Err(DataError::Newer { version });
        }
        if let (1, Err(error)) = (version, &read)
            && let Some(text) = without_note(text, &error.path().to_string())
        {
            return Self::from_json(&text);
        }
        let file = read.map_err(|error| describe(text, error.path().to_string(), error.inner()))?;
        reader.end().map_err(|error| describe(text, ".".into(), &error))?;
        let c = match file.c {
            Bound::Number(c) => c,
            Bound::Word(word) => word.trim().parse().unwrap_or(f64::NAN),
        };
        let problem = labels::problem(
            [file.x1, file.x2],
            &file.y.unwrap_or_default(),
            file.task.unwrap_or_default(),
            file.kernel,
            c,
        )?;
        let scene = Scene { problem, names: file.names.unwrap_or_default(), test: file.test };
        Ok(Self { scene, run: file.run, view: file.view })
    }
}

/// Version 1 ignored unknown keys, so its files may hold a note of their own, such as `"task": "homework 3"`,
/// under a key that version 2 has taken. Gives the text with such notes under another key, if `path` leads to one.
fn without_note(text: &str, path: &str) -> Option<String> {
    let key = format!("\"{}\"", ["task", "test"].into_iter().find(|key| path.starts_with(key))?);
    let is_note = |rest: &str| {
        rest.trim_start().strip_prefix(':').is_some_and(|value| !value.trim_start().starts_with('{'))
    };
    let mut parts = text.split(&key);
    let first = parts.next()?.to_owned();
    let renamed = parts.fold(first, |text, rest| text + if is_note(rest) { "\"note\"" } else { &key } + rest);
    (renamed != text).then_some(renamed)
}

/// Names the usual fault, a number that JSON cannot hold, which Python writes as `NaN` or `Infinity`.
fn describe(text: &str, path: String, error: &serde_json::Error) -> DataError {
    let place = if matches!(&*path, "." | "?") { "the top level".into() } else { path };
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let here = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
    let detail = error.to_string();
    if here.starts_with("NaN") || here.starts_with("Infinity") || detail.starts_with("number out of range") {
        DataError::NotFinite { place }
    } else {
        DataError::BadScene { place, detail: plainly(&detail) }
    }
}
