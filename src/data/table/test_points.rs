//! Reads a table of test points the way its training table was read.

use serde::{Deserialize, Serialize};

use super::cell::trim;
use super::classes::{Classes, Label};
use super::columns::Roles;
use super::error::excerpt;
use super::points::Axes;
use super::{Columns, Skipped, Table, TableError};
use crate::data::Names;

/// What is known of the training points.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct Training {
    /// What their axes and classes are called.
    pub names: Names,
    /// Their labels, each once. Empty if the task has no classes.
    pub classes: Vec<i8>,
    /// Whether x2 is the target, which test points may lack.
    pub regression: bool,
    /// Where they stood, if they came from a table.
    pub columns: Columns,
}

/// The test points of a table, in the order of its rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct TestReading {
    /// The horizontal coordinates, all finite.
    pub x1: Vec<f64>,
    /// The vertical coordinates. In regression, NaN stands for an absent target.
    pub x2: Vec<f64>,
    /// The label of each point that has one, as in the training set.
    pub y: Vec<Option<i8>>,
    /// The rows that gave no point.
    pub skipped: Skipped,
}

impl Table {
    /// Reads test points: columns by the training table's names or else its places, and classes by name.
    /// Labels may be absent, from the table or from a row.
    ///
    /// # Errors
    /// A column is lacking or unclear, a cell cannot be read, or a class is new.
    pub fn test_points(&self, training: &Training) -> Result<TestReading, TableError> {
        let [Some(x1), x2, label] = self.test_roles(training)? else {
            return Err(TableError::NoData);
        };
        if x2.is_none() && !training.regression {
            return Err(TableError::NoData);
        }
        let axes = Axes::read(self, [x1, x2.unwrap_or(x1)]);
        let label = label.filter(|_| !training.classes.is_empty());
        let classes = label.map(|column| Classes::of(self, column, |_| true));
        let labels: Vec<_> = classes
            .iter()
            .flat_map(|classes| &classes.members)
            .map(|member| training.label_of(&member.name()))
            .collect();

        let mut reading = TestReading::default();
        for (index, row) in self.rows().enumerate() {
            let y = classes
                .as_ref()
                .and_then(|classes| classes.of_row[index])
                .map(|class| labels[class as usize]);
            if y == Some(None) {
                if training.columns.skips_classes {
                    reading.skipped.other_class += 1;
                    continue;
                }
                let name = excerpt(label.map_or("", |column| row.get(column)));
                return Err(TableError::NewClass { line: row.line, name, classes: training.class_list() });
            }
            let second = x2.map(|_| axes.value(1, index)).transpose()?.flatten();
            match (axes.value(0, index)?, second.or(training.regression.then_some(f64::NAN))) {
                (Some(a), Some(b)) => {
                    reading.x1.push(a);
                    reading.x2.push(b);
                    reading.y.push(y.flatten());
                }
                _ => reading.skipped.add_missing(row.line),
            }
        }
        reading.skipped.notes = self.layout.notes;
        if reading.x1.is_empty() { Err(TableError::NoPoints) } else { Ok(reading) }
    }

    fn test_roles(&self, training: &Training) -> Result<Roles, TableError> {
        let Training { names, columns, regression, .. } = training;
        let (places, width) = (columns.places, self.profiles.len());
        let is_named = !names.x1.is_empty() || !names.x2.is_empty();
        let axes = [(&names.x1, "x1"), (&names.x2, "x2")]
            .map(|(name, default)| if name.is_empty() { default } else { name });
        let mut given = [
            self.named(axes[0]),
            self.named(axes[1]),
            columns.keys[2].as_ref().and_then(|key| self.named(key)),
        ];

        let is_found = |given: &Roles| given[0].is_some() && (given[1].is_some() || *regression);
        if !is_found(&given) {
            if names.is_standardised() {
                return Err(TableError::Standardised);
            }
            given = if is_named && self.has_header() && !self.layout.plain && self.named("x1").is_none() {
                let name = axes[usize::from(given[0].is_some())].to_owned();
                return Err(TableError::UnknownColumn { name, columns: self.keys() });
            } else if width == columns.count {
                places
            } else if let (Some(label), true) = (places[2], width + 1 == columns.count) {
                [places[0], places[1], None]
                    .map(|place| place.map(|column| column - usize::from(column > label)))
            } else {
                [None; 3]
            };
        }
        if *regression && given[0].is_none() && !self.has_two_axes() {
            given[0] = self.profiles.iter().position(|profile| profile.numeric);
        }
        // An absent target or label must not be filled in by some other column.
        if is_found(&given) && (*regression || places[2].is_some()) && given[2].is_none() {
            return Ok([given[0], given[1], self.fixed_roles()[2].filter(|c| !given.contains(&Some(*c)))]);
        }
        match [false, true].map(|unlabelled| self.complete(given, unlabelled)) {
            [(roles, true), _] if !training.classes.is_empty() => Ok(roles),
            [(roles, _), (_, true)] if roles[2].is_some() && !training.classes.is_empty() => {
                Err(TableError::ChooseColumns { columns: self.keys() })
            }
            [_, (roles, true)] => Ok(roles),
            _ if self.has_two_axes() => Err(TableError::ChooseColumns { columns: self.keys() }),
            _ => Err(TableError::NoData),
        }
    }
}

impl Training {
    /// The classes as a table would spell them.
    pub fn class_list(&self) -> Vec<String> {
        self.classes.iter().map(|&y| self.names.class_text(y)).collect()
    }

    /// The label of the class with this name or, if the class has none, with this label.
    pub fn class_named(&self, class: &str) -> Option<i8> {
        let wanted = Some(Label::parse(trim(class))?);
        let find = |text: &dyn Fn(i8) -> String| {
            self.classes.iter().copied().find(|&y| Label::parse(&text(y)) == wanted)
        };
        find(&|y| self.names.class(y).to_owned()).or_else(|| find(&|y| self.names.class_text(y)))
    }

    /// The label of a test point whose class is spelled thus.
    fn label_of(&self, class: &str) -> Option<i8> {
        let named = self.class_named(class);
        match [-1, 1].map(|y| self.names.class(y).is_empty()) {
            _ if self.classes != [-1, 1] => named,
            // One class against the rest leaves the other side without a name.
            [true, false] => Some(if named == Some(1) { 1 } else { -1 }),
            [false, true] => Some(if named == Some(-1) { -1 } else { 1 }),
            [true, true] if class == "0" => Some(-1),
            _ => named,
        }
    }
}
