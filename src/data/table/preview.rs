//! What a person needs to see to choose columns and classes.

use serde::Serialize;

use super::classes::{Classes, MAX_LISTED};
use super::error::excerpt;
use super::{Choice, Table};

const ROWS: usize = 6;

/// The top of a table, with a proposal for how to read it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    /// All columns, in the file's order.
    pub columns: Vec<Column>,
    /// The first six rows of data, with one cell a column. Long cells are cut short.
    pub rows: Vec<Vec<String>>,
    /// How many rows of data there are.
    pub row_count: usize,
    /// The given choice in terms of keys and class names, with best guesses for what it left
    /// open or what does not exist.
    pub choice: Choice,
    /// The first 30 classes of the label column, and the chosen ones, in order of appearance.
    pub classes: Vec<Class>,
}

/// One column of a [`Preview`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Column {
    /// What to put in a [`Choice`]; no other column has the same.
    pub key: String,
    /// The header, or empty.
    pub name: String,
    /// Whether it can be an axis.
    pub numeric: bool,
}

/// One class of a [`Preview`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Class {
    /// What to put in a [`Choice`].
    pub name: String,
    /// How many rows have this label.
    pub count: usize,
}

impl Table {
    /// Shows the table and completes `choice` so that [`points`](Self::points) succeeds if it can.
    pub fn preview(&self, choice: &Choice) -> Preview {
        let mut given = choice.columns().map(|name| self.find(name?));
        for axis in &mut given[..2] {
            *axis = axis.filter(|&column| self.profiles[column].numeric);
        }
        let (roles, _) = self.complete(given);
        let [x1, x2, label] = roles.map(|role| Some(self.profiles[role?].key.clone()));
        let (classes, [positive, negative]) =
            roles[2].map(|column| propose(&Classes::of(self, column), choice)).unwrap_or_default();

        let columns = self.profiles.iter().zip(&self.layout.names).map(|(profile, name)| Column {
            key: profile.key.clone(),
            name: name.clone(),
            numeric: profile.numeric,
        });
        let width = self.profiles.len();
        let rows =
            self.rows().take(ROWS).map(|row| (0..width).map(|column| excerpt(row.get(column))).collect());
        Preview {
            columns: columns.collect(),
            rows: rows.collect(),
            row_count: self.layout.rows.len(),
            choice: Choice { x1, x2, label, positive, negative },
            classes,
        }
    }
}

/// The classes to list and the two sides. Of many classes, the first stands against the rest.
fn propose(classes: &Classes, choice: &Choice) -> (Vec<Class>, [Option<String>; 2]) {
    let [positive, negative] = choice.classes().map(|name| classes.find(name?));
    let sides = classes
        .complete(positive, negative.filter(|_| negative != positive))
        .map_or([Some(0), None], |sides| [sides.positive, sides.negative]);
    let listed = classes
        .members
        .iter()
        .enumerate()
        .filter(|&(class, _)| class < MAX_LISTED || sides.contains(&Some(class)))
        .map(|(_, member)| Class { name: member.name(), count: member.count });
    (listed.collect(), sides.map(|side| Some(classes.members[side?].name())))
}
