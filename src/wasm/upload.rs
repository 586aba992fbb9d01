//! Reading files, in the worker's module.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::shell::{given, refusal};
use super::typed;
use crate::data::table::{
    Choice, Columns, Opening, Origin, Preview, Reading, Skipped, Table, TableError, TestReading, Training,
};
use crate::data::{DataError, Document, Input, SavedView, Scene};
use crate::{Kernel, ProblemError, Scale, Task};

/// About how many points the preview's scatter shows.
const SAMPLE_POINTS: usize = 1000;

/// How to read a file.
#[derive(Deserialize, Tsify)]
pub struct Request {
    opening: Opening,
    choice: Choice,
    /// Whether a table without labels is for finding outliers, and not for regression.
    #[serde(default)]
    outliers: bool,
}

/// What a file gives under one request.
#[derive(Default, Serialize, Tsify)]
pub struct Imported {
    /// The text of a scene file, unless `error` says why there is none.
    scene: Option<String>,
    #[tsify(type = "DataError | TableError | ProblemError | undefined")]
    error: Option<DataError>,
    /// Set for a table that could be split into cells. The rest is then for `preview.choice`.
    preview: Option<Preview>,
    /// Whether that choice is a guess, which the user should see first.
    guessed: bool,
    origin: Origin,
    points: usize,
    skipped: Skipped,
    columns: Columns,
    lone: Option<(usize, String)>,
    /// A scene of some of the points, for the preview.
    sample: Option<String>,
}

/// A file that can be read in several ways.
#[wasm_bindgen]
pub struct UserFile {
    bytes: Vec<u8>,
    /// The last way that it was opened, since choosing columns need not split it again.
    opened: Option<(Opening, Result<Input, DataError>)>,
}

#[wasm_bindgen]
impl UserFile {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, opened: None }
    }

    pub fn read(&mut self, request: Ts<Request>) -> Ts<Imported> {
        let request = given(request);
        self.opened.take_if(|(opening, _)| *opening != request.opening);
        let open = || (request.opening.clone(), Input::open(&self.bytes, &request.opening));
        typed(&match &self.opened.get_or_insert_with(open).1 {
            Ok(Input::Scene(document)) => Imported { scene: Some(document.to_json()), ..Imported::default() },
            Ok(Input::Table(table)) => import(table, &request),
            Err(error) => Imported { error: Some(error.clone()), ..Imported::default() },
        })
    }
}

fn import(table: &Table, request: &Request) -> Imported {
    let preview = table.preview(&request.choice);
    let (reading, guessed) = match table.points(&request.choice) {
        Err(error) if error.needs_choice() => (table.points(&preview.choice), true),
        reading => (reading, false),
    };
    let about =
        Imported { preview: Some(preview), guessed, origin: table.origin().clone(), ..Imported::default() };
    let scenes = reading.map_err(DataError::from).and_then(|reading| {
        let sample = scene(sample(&reading), request.outliers)?;
        Ok((
            reading.skipped.clone(),
            reading.columns.clone(),
            reading.lone.clone(),
            scene(reading, request.outliers)?,
            sample,
        ))
    });
    match scenes {
        Ok((skipped, columns, lone, scene, sample)) => {
            let view = Some(SavedView { stretch: true, ..SavedView::default() });
            Imported {
                points: scene.problem.len(),
                scene: Some(Document::from(scene).to_json()),
                sample: Some(Document { view, ..sample.into() }.to_json()),
                skipped,
                columns,
                lone,
                ..about
            }
        }
        Err(error) => Imported { error: Some(error), ..about },
    }
}

fn scene(reading: Reading, outliers: bool) -> Result<Scene, ProblemError> {
    if !reading.y.is_empty() {
        return Scene::from_table(reading);
    }
    if !outliers {
        return Scene::with_task(reading, Task::Regress { epsilon: Task::EPSILON });
    }
    // A half-plane finds no outliers, and the library's ν would make outliers of half the points.
    let mut scene = Scene::with_task(reading, Task::OneClass { nu: 0.1 })?;
    let scale = Scale::of(scene.problem.dataset(), scene.problem.task());
    scene.problem = scene.problem.with_kernel(scale.suitable_kernel(Kernel::Rbf { gamma: 1.0 }))?;
    Ok(scene)
}

/// Evenly spaced points of each class, so that a rare one still shows.
fn sample(reading: &Reading) -> Reading {
    let (stride, mut seen) = (reading.x1.len().div_ceil(SAMPLE_POINTS), [0; 256]);
    let mut sample = Reading { names: reading.names.clone(), ..Reading::default() };
    for k in 0..reading.x1.len() {
        let count = &mut seen[usize::from(reading.y.get(k).map_or(0, |&y| y as u8))];
        if *count % stride == 0 {
            sample.x1.push(reading.x1[k]);
            sample.x2.push(reading.x2[k]);
            sample.y.extend(reading.y.get(k));
        }
        *count += 1;
    }
    sample
}

/// Reads a table of test points. Throws a `TableError`.
#[wasm_bindgen(js_name = readTest)]
pub fn read_test(
    bytes: &[u8],
    opening: Ts<Opening>,
    training: Ts<Training>,
) -> Result<Ts<TestReading>, JsValue> {
    let reading: Result<_, TableError> =
        Table::open(bytes, &given(opening)).and_then(|table| table.test_points(&given(training)));
    reading.map(|reading| typed(&reading)).map_err(refusal)
}
