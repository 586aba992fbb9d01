//! The scene file. Links and autosaves hold the same JSON.

use serde::{Deserialize, Serialize};

use super::table::{Reading, Table, decode};
use super::{DataError, Names};
use crate::{Kernel, Problem, ProblemError, Reason, Rule};

pub(super) const VERSION: u32 = 1;

/// A problem, and what its axes and classes are called.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The points and settings.
    pub problem: Problem,
    /// The names.
    pub names: Names,
}

impl From<Problem> for Scene {
    fn from(problem: Problem) -> Self {
        Self { problem, names: Names::default() }
    }
}

impl Scene {
    /// A table's points, with the linear kernel and C = 1.
    pub fn from_table(reading: Reading) -> Result<Self, ProblemError> {
        let problem = Problem::new(reading.x1, reading.x2, reading.y, Kernel::Linear, 1.0)?;
        Ok(Self { problem, names: reading.names })
    }
}

/// The non-zero α, by point index.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sparse(Vec<(usize, f64)>);

impl Sparse {
    /// Leaves out the zeros.
    pub fn new(alpha: &[f64]) -> Self {
        Self(alpha.iter().copied().enumerate().filter(|&(_, alpha)| alpha != 0.0).collect())
    }

    /// All `len` values, or `None` if an index is beyond them.
    pub fn dense(&self, len: usize) -> Option<Vec<f64>> {
        let mut alpha = vec![0.0; len];
        for &(index, value) in &self.0 {
            *alpha.get_mut(index)? = value;
        }
        Some(alpha)
    }
}

/// One entry of a saved history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum SavedMove {
    /// A pair step: i, j and why they were chosen.
    Pair(usize, usize, Reason),
    /// A jump by Solve.
    Jump {
        /// Where it landed.
        jump: Sparse,
    },
}

/// Where the solver stood, and the steps around that place.
///
/// Pairs and α are stored, not the recipe for finding them, so a later solver shows the same step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedRun {
    /// The selection rule.
    pub rule: Rule,
    /// Whether the solver waits to be stepped instead of following edits.
    pub manual: bool,
    /// The number of the step on screen.
    pub step: u64,
    /// α at that step.
    pub alpha: Sparse,
    /// b at that step.
    pub b: f64,
    /// α before the first of `moves`.
    pub start: Sparse,
    /// b before the first of `moves`.
    pub start_b: f64,
    /// The history.
    pub moves: Vec<SavedMove>,
    /// How many of `moves` lead up to the step on screen.
    pub cursor: usize,
}

/// What the page was showing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct SavedView {
    /// The open panel.
    pub panel: String,
    /// The open topic of that panel. Scenes from before topics have none, and name their panels differently.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    /// What the topics remember, such as a hand-drawn line: the text of a JSON object that only the page reads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub features: Option<String>,
    /// Whether the hulls were drawn.
    pub hulls: bool,
    /// Whether numbers were decimals even where fractions exist.
    pub decimals: bool,
    /// The beat on show, if steps were being taken a beat at a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beat: Option<String>,
    /// Whether the axes had scales of their own.
    pub stretch: bool,
    /// The centre and size of the region in view, if it was zoomed or panned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<[f64; 4]>,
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
    y: Labels,
    #[serde(default)]
    kernel: Kernel,
    #[serde(default = "default_c")]
    c: Bound,
    #[serde(skip_serializing_if = "Option::is_none")]
    names: Option<Names>,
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
        let Scene { problem, names } = &self.scene;
        let file = File {
            version: VERSION,
            x1: problem.x1(),
            x2: problem.x2(),
            y: problem.y(),
            kernel: problem.kernel(),
            c: if problem.c().is_finite() { Bound::Number(problem.c()) } else { Bound::Word("inf".into()) },
            names: (*names != Names::default()).then(|| names.clone()),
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
        let file = read.map_err(|error| describe(text, error.path().to_string(), error.inner()))?;
        reader.end().map_err(|error| describe(text, ".".into(), &error))?;
        let c = match file.c {
            Bound::Number(c) => c,
            Bound::Word(word) => word.trim().parse().unwrap_or(f64::NAN),
        };
        let problem = Problem::new(file.x1, file.x2, Problem::labels(&file.y), file.kernel, c)?;
        let scene = Scene { problem, names: file.names.unwrap_or_default() };
        Ok(Self { scene, run: file.run, view: file.view })
    }
}

/// Names the usual fault, a number that JSON cannot hold, which Python writes as `NaN` or `Infinity`.
fn describe(text: &str, path: String, error: &serde_json::Error) -> DataError {
    let place = if path == "." { "the top level".into() } else { path };
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let here = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
    let detail = error.to_string();
    if here.starts_with("NaN") || here.starts_with("Infinity") || detail.starts_with("number out of range") {
        DataError::NotFinite { place }
    } else {
        DataError::BadScene { place, detail }
    }
}

/// What a file turned out to be.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is one for each file opened")]
pub enum Input {
    /// A scene file.
    Scene(Document),
    /// A table, whose columns may still need choosing.
    Table(Table),
}

impl Input {
    /// Reads a file by its content; its name plays no part.
    pub fn read(bytes: &[u8]) -> Result<Self, DataError> {
        let text = decode(bytes)?;
        // A scene with something typed above it gets the scene's error, not the table's.
        if text.trim_start().starts_with('{') || text.contains("\"x1\":") {
            Document::from_json(&text).map(Self::Scene)
        } else {
            Ok(Self::Table(Table::parse(&text)?))
        }
    }
}
