//! The training file and the test file, and how to read them.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::BoolishValueParser;
use smolab::data::table::{Choice, Columns, Opening, Origin, Skipped, TestReading, Training};
use smolab::data::{DataError, Document, Input, MAX_BYTES, Scene};
use smolab::{Scale, Task};

use crate::Result;
use crate::console::{counted, note};
use crate::settings::Settings;

/// How many unused columns are named.
const MAX_NAMED: usize = 12;

/// The file, and the settings that override its own.
#[derive(Args)]
pub struct Source {
    /// A scene file, or a table: text, a workbook, .mat or .npy; - for standard input
    file: PathBuf,
    /// A table of new points to predict, like FILE; its labels may be absent
    #[arg(long, value_name = "FILE")]
    pub test: Option<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    table: TableOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Table")]
struct TableOptions {
    /// The column of the first coordinate, by name or by number from 1
    #[arg(long, value_name = "COLUMN")]
    x1: Option<String>,
    /// The column of the second coordinate
    #[arg(long, value_name = "COLUMN")]
    x2: Option<String>,
    /// The column of the labels
    #[arg(long, value_name = "COLUMN")]
    label: Option<String>,
    /// The class that is +1; alone, against all the rest
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    positive: Option<String>,
    /// The class that is −1; with --positive, other rows are left out
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    negative: Option<String>,
    /// A workbook's sheet or a .mat file's matrix, by name or number [default: the first with points]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The sheet of the test points [default: the first with points]
    #[arg(long, value_name = "NAME", requires = "test")]
    test_sheet: Option<String>,
    /// Such as gbk or windows-1252 [default: UTF-8, or the likeliest for your locale]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Whether a first row of numbers names the columns
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    header: Option<bool>,
}

/// What the files and the options come to.
pub struct Loaded {
    pub document: Document,
    /// The points of `--test`, or else the scene's own.
    pub test: Option<TestReading>,
}

impl Source {
    /// The files that are read.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.file].into_iter().chain(&self.test)
    }

    pub fn read(&self) -> Result<Loaded> {
        self.read_scaled(self.settings.standardise)
    }

    /// With `standardise`, the test points are moved as the training points are.
    pub fn read_scaled(&self, standardise: bool) -> Result<Loaded> {
        let (mut document, columns) = self.read_training().map_err(naming(&self.file))?;
        let scene = &mut document.scene;
        let task = self.settings.task(scene)?;
        let test =
            self.test.as_ref().map(|path| self.read_test(path, scene, &task, columns).map_err(naming(path)));
        let mut test = test.transpose()?.or_else(|| own_test_points(scene, &task));

        let mut data = scene.problem.dataset().clone();
        if standardise {
            let scale = Scale::of(&data, &task);
            data = scale.standardise(&data)?;
            scene.test = scene.test.standardised(&scale)?;
            let mut none = TestReading::default();
            let TestReading { x1, x2, .. } = test.as_mut().unwrap_or(&mut none);
            for (axis, values) in [x1, x2].into_iter().enumerate() {
                if scale.standardise_axis(axis, values) {
                    scene.names.mark_standardised(axis);
                }
            }
            // The window was onto the old coordinates.
            document.view = None;
        }
        if let Some(problem) = self.settings.problem(scene, data, task)? {
            (scene.problem, document.run) = (problem, None);
        }
        Ok(Loaded { document, test })
    }

    fn open(&self, path: &Path, sheet: &Option<String>) -> Result<Input> {
        let file: Box<dyn Read> = if path.as_os_str() == "-" {
            Box::new(std::io::stdin())
        } else {
            Box::new(std::fs::File::open(path)?)
        };
        // One byte over the limit is enough for the reader to refuse.
        let mut bytes = Vec::new();
        file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        // A list of languages may start with one that names no region.
        let locale = sys_locale::get_locales().find(|locale| locale.contains('-'));
        let TableOptions { encoding, header, .. } = &self.table;
        let input = Input::open(
            &bytes,
            &Opening { locale, encoding: encoding.clone(), sheet: sheet.clone(), header: *header },
        )?;
        if let Input::Table(table) = &input {
            let Origin { sheets, sheet: read, encoding: guessed } = table.origin();
            if let (Some(read), None, 2..) = (read, sheet, sheets.len()) {
                note(format!("read \"{read}\" of {}, which has: {}", path.display(), sheets.join(", ")));
            }
            if let Some(guessed) = guessed.filter(|name| encoding.is_none() && !name.starts_with("UTF")) {
                note(format!("read {} as {guessed}; --encoding sets another", path.display()));
            }
        }
        Ok(input)
    }

    fn read_training(&self) -> Result<(Document, Columns)> {
        let TableOptions { x1, x2, label, positive, negative, sheet, .. } = &self.table;
        let [x1, x2, label, positive, negative] = [x1, x2, label, positive, negative].map(Clone::clone);
        let (choice, task) =
            (Choice { x1, x2, label, positive, negative, unlabelled: false }, self.settings.plain_task());
        let table = match self.open(&self.file, sheet)? {
            Input::Table(table) => table,
            Input::Scene(document) if choice == Choice::default() && sheet.is_none() => {
                return Ok((document, Columns::default()));
            }
            Input::Scene(_) => {
                return Err(
                    "this is a scene file, so there are no sheets, columns or classes to choose".into()
                );
            }
        };
        let unlabelled = task != Task::default();
        if unlabelled
            && [&choice.label, &choice.positive, &choice.negative].iter().any(|option| option.is_some())
        {
            return Err("--label, --positive and --negative need --task classify".into());
        }
        let is_open = choice.x1.is_none() || choice.x2.is_none() || (choice.label.is_none() && !unlabelled);
        let reading = table.points(&Choice { unlabelled, ..choice })?;
        let columns = reading.columns.clone();
        if is_open && !columns.unused.is_empty() {
            note_unused(&columns);
        }
        note_skipped(&reading.skipped, "row");
        if let Some((line, name)) = &reading.lone {
            note(format!("class {name:?} has only one row (line {line})"));
        }
        Ok((Scene::with_task(reading, task).map_err(DataError::from)?.into(), columns))
    }

    fn read_test(&self, path: &Path, scene: &Scene, task: &Task, columns: Columns) -> Result<TestReading> {
        let Input::Table(table) = self.open(path, &self.table.test_sheet)? else {
            return Err("--test takes a table of points".into());
        };
        let classes =
            if matches!(task, Task::Classify { .. }) { scene.problem.classes().to_vec() } else { Vec::new() };
        let regression = matches!(task, Task::Regress { .. });
        let reading =
            table.test_points(&Training { names: scene.names.clone(), classes, regression, columns })?;
        note_skipped(&reading.skipped, "test row");
        Ok(reading)
    }
}

/// The scene's test points, as far as the task can use them.
fn own_test_points(scene: &Scene, task: &Task) -> Option<TestReading> {
    let mut reading = TestReading::default();
    let is_usable = |x2: f64| !x2.is_nan() || matches!(task, Task::Regress { .. });
    for point in scene.test.points().iter().filter(|point| is_usable(point.at[1])) {
        reading.x1.push(point.at[0]);
        reading.x2.push(point.at[1]);
        reading.y.push(point.y.filter(|_| matches!(task, Task::Classify { .. })));
    }
    (!reading.x1.is_empty()).then_some(reading)
}

fn naming(path: &Path) -> impl Fn(Box<dyn std::error::Error>) -> String {
    move |error| format!("{}: {error}", path.display())
}

fn note_unused(Columns { keys, unused, .. }: &Columns) {
    let roles = ["--x1", "--x2", "--label"].iter().zip(keys);
    let used: Vec<_> = roles.filter_map(|(role, key)| Some(format!("{role} {}", key.as_ref()?))).collect();
    let (named, more) = unused.split_at(unused.len().min(MAX_NAMED));
    let more = if more.is_empty() { String::new() } else { format!(" and {} more", more.len()) };
    note(format!("read as {}; not used: {}{more}", used.join(" "), named.join(", ")));
}

fn note_skipped(Skipped { missing, other_class, notes, lines }: &Skipped, noun: &str) {
    let lines: Vec<_> = lines.iter().map(usize::to_string).collect();
    let lacking = format!(
        "with a missing value (line {}{})",
        lines.join(", "),
        if *missing > lines.len() { ", …" } else { "" }
    );
    for (count, why) in
        [(*missing, &*lacking), (*other_class, "of another class"), (*notes, "of titles or notes")]
    {
        if count > 0 {
            note(format!("skipped {} {why}", counted(count, noun)));
        }
    }
}
