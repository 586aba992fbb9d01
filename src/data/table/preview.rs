//! What a person needs to see to choose columns and classes.

use serde::Serialize;

use super::classes::{Classes, Sides};
use super::error::excerpt;
use super::points::Axes;
use super::{Choice, Table};

const ROWS: usize = 6;
/// How many classes are listed: as many as a drop-down list can bear.
const MAX_LISTED: usize = 500;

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
    /// The first 500 classes of the label column, and the chosen ones, in order of appearance.
    pub classes: Vec<Class>,
    /// How many classes there are, listed or not.
    pub class_count: usize,
    /// Whether a first row of numbers was taken for the header. Unset if other names were found.
    pub header: Option<bool>,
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
        let labelled = self.complete(given, false).0;
        let is_label = |column: usize| given[2].is_some() || !self.is_no_label(column);
        let unlabelled = choice.unlabelled || labelled.contains(&None) || !labelled[2].is_some_and(is_label);
        let roles = if unlabelled { self.complete([given[0], given[1], None], true).0 } else { labelled };
        let [x1, x2, label] = roles.map(|role| role.map(|column| self.key(column)));
        let classes = match roles {
            [Some(x1), Some(x2), Some(label)] => Some(Axes::read(self, [x1, x2]).classes(label)),
            _ => None,
        };
        let class_count = classes.as_ref().map_or(0, |classes| classes.members.len());
        let (classes, [positive, negative]) =
            classes.map(|classes| propose(&classes, choice)).unwrap_or_default();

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
            choice: Choice { x1, x2, label, positive, negative, unlabelled },
            classes,
            class_count,
            header: self.layout.numeric_header,
        }
    }
}

/// The classes to list and the two sides. Of too many classes, the first stands against the rest.
fn propose(classes: &Classes, choice: &Choice) -> (Vec<Class>, [Option<String>; 2]) {
    let [positive, negative] = choice.classes().map(|name| classes.find(name?));
    let sides = match classes.complete(positive, negative.filter(|_| negative != positive)) {
        Some(Sides::Two { positive, negative }) => [positive, negative],
        Some(Sides::Each(_)) => [None; 2],
        None => [Some(0), None],
    };
    let listed = classes
        .members
        .iter()
        .enumerate()
        .filter(|&(class, _)| class < MAX_LISTED || sides.contains(&Some(class)))
        .map(|(_, member)| Class { name: member.name(), count: member.count });
    (listed.collect(), sides.map(|side| Some(classes.members[side?].name())))
}
