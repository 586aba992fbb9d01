//! Joins the variables of an array file, such as `X` and `y`, into tables.

use super::{Sheets, spell};
use crate::data::table::grid::{Grid, MAX_COLUMNS, check_points};
use crate::data::table::layout::Layout;
use crate::data::table::{Table, TableError};

/// An array with at most this many rows, and more columns, has a point in each column.
const MAX_LYING_ROWS: usize = 3;

/// Far above any saved workspace of a course. Matching them up takes cubic time.
const MAX_VARIABLES: usize = 200;

pub(super) enum Values {
    Numbers(Vec<f64>),
    Words(Vec<String>),
}

/// A vector or a matrix.
pub(super) struct Variable {
    pub name: String,
    pub rows: usize,
    pub columns: usize,
    pub column_major: bool,
    pub values: Values,
}

impl Variable {
    fn transpose(&mut self) {
        (self.rows, self.columns, self.column_major) = (self.columns, self.rows, !self.column_major);
    }

    fn spell(&self, row: usize, column: usize, text: &mut String) {
        let index = if self.column_major { column * self.rows + row } else { row * self.columns + column };
        match &self.values {
            Values::Numbers(numbers) => spell(numbers[index], text),
            Values::Words(words) => text.push_str(words[index].trim()),
        }
    }

    /// `X1`, `X2` and so on, or nothing if the array has no name.
    fn column_names(&self) -> impl Iterator<Item = String> {
        (1..=self.columns).map(|number| match self.columns {
            2.. if !self.name.is_empty() => format!("{}{number}", self.name),
            _ => self.name.clone(),
        })
    }

    /// Whether this is the `y` of `X`, the `yval` of `Xval` or the `train_y` of `train_x`.
    fn is_target_of(&self, features: &Self) -> bool {
        let [name, other] = [self, features].map(|variable| variable.name.to_lowercase());
        self.columns == 1
            && self.rows == features.rows
            && name != other
            && name == other.replacen('x', "y", 1)
    }
}

/// A file's variables, and the tables that they make.
pub(super) struct Arrays {
    variables: Vec<Variable>,
    /// The variables that stand side by side in each table.
    tables: Vec<Vec<usize>>,
}

impl Arrays {
    pub fn new(mut variables: Vec<Variable>) -> Result<Self, TableError> {
        variables.retain(|variable| variable.rows * variable.columns > 1);
        if variables.len() > MAX_VARIABLES {
            return Err(TableError::TooManyColumns { limit: MAX_VARIABLES });
        }
        let is_vector = |variable: &&Variable| variable.rows == 1 || variable.columns == 1;
        let lengths: Vec<usize> =
            variables.iter().filter(is_vector).map(|vector| vector.rows * vector.columns).collect();
        for variable in &mut variables {
            let is_lying = lengths.contains(&variable.columns)
                || (variable.rows <= MAX_LYING_ROWS && variable.columns > MAX_LYING_ROWS + 1);
            if variable.rows == 1 || (variable.columns > 1 && is_lying && !lengths.contains(&variable.rows)) {
                variable.transpose();
            }
        }

        let all = || 0..variables.len();
        let target =
            |features: usize| all().find(|&other| variables[other].is_target_of(&variables[features]));
        let taken: Vec<usize> = all().filter(|&v| variables[v].columns > 1).filter_map(target).collect();
        let is_free = |v: &usize| variables[*v].columns == 1 && !taken.contains(v);
        let vectors =
            |rows: usize| all().filter(|v| is_free(v) && variables[*v].rows == rows).collect::<Vec<_>>();
        let mut tables: Vec<Vec<usize>> = Vec::new();
        for first in all() {
            let (rows, columns) = (variables[first].rows, variables[first].columns);
            // Vectors x, y and label belong together, but not Xval and yval with an equally long Xtest and ytest.
            let is_apart =
                columns > 1 || vectors(rows).into_iter().filter(|&v| target(v).is_some()).count() > 1;
            match target(first) {
                Some(target) if is_apart => tables.push(vec![first, target]),
                _ if columns > 1 => tables.push([vec![first], vectors(rows)].concat()),
                _ if !is_apart && vectors(rows).len() > 1 && vectors(rows)[0] == first => {
                    tables.push(vectors(rows))
                }
                _ => {}
            }
        }
        if tables.is_empty() {
            tables = all().map(|vector| vec![vector]).collect();
        }
        tables.sort_by_key(|table| {
            let first = &variables[table[0]];
            let is_held_out = ["test", "val"].iter().any(|word| first.name.to_lowercase().contains(word));
            (is_held_out, table.len() == 1, first.columns == 1)
        });
        Ok(Self { variables, tables })
    }

    /// The rows of the likeliest table, unless it has a vector that could be its labels.
    pub fn unlabelled_rows(&self) -> Option<usize> {
        match self.tables.first().map(Vec::as_slice) {
            Some(&[only]) => Some(self.variables[only].rows),
            Some(_) => None,
            None => Some(0),
        }
    }
}

impl Sheets for Arrays {
    fn names(&self) -> Vec<String> {
        self.tables.iter().map(|table| self.variables[table[0]].name.clone()).collect()
    }

    fn table(&mut self, index: usize, _: Option<bool>) -> Result<Table, TableError> {
        let parts: Vec<&Variable> = self.tables[index].iter().map(|&part| &self.variables[part]).collect();
        check_points(parts[0].rows)?;
        if parts.iter().map(|part| part.columns).sum::<usize>() > MAX_COLUMNS {
            return Err(TableError::TooManyColumns { limit: MAX_COLUMNS });
        }
        let names: Vec<String> = parts.iter().flat_map(|part| part.column_names()).collect();
        let (mut grid, mut text) = (Grid::new(), String::new());
        for row in 0..parts[0].rows {
            let cells = parts.iter().flat_map(|part| (0..part.columns).map(move |column| (part, column)));
            for (place, (part, column)) in cells.enumerate() {
                text.clear();
                part.spell(row, column, &mut text);
                grid.place(row + 1, place, if text.is_empty() { "NA" } else { &text })?;
            }
        }
        let label = matches!(parts[..], [matrix, _] if matrix.columns > 1).then(|| names.len() - 1);
        let layout = Layout::plain(&grid, names, label);
        Ok(Table::new(grid, layout, None))
    }
}
