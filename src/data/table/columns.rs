//! Which columns are the axes and the label.

use super::cell::{is_missing, is_number, resembles_number, trim};
use super::profile::Profile;
use super::vocabulary::{is_export_header, names_label, names_sex};
use super::{Choice, Table, TableError, error::excerpt};

/// The columns of x1, x2 and the label, as far as they are known.
pub(super) type Roles = [Option<usize>; 3];

impl Table {
    /// The axes and the label column to read, or the reason to ask.
    pub(super) fn columns(&self, choice: &Choice) -> Result<([usize; 2], Option<usize>), TableError> {
        let given = self.given(choice)?;
        let (roles, sure) = self.complete(given, choice.unlabelled);
        let open_label = given[2].is_none() && !choice.unlabelled;
        if open(&given[..2]) > 0
            && let Some(error) = self.unit_in_the_way(roles, given[2])
        {
            return Err(error);
        }
        // Measurements or names are no label, if the table has two axes without them.
        if open_label
            && (roles.contains(&None)
                || (roles[2].is_some_and(|c| self.is_no_label(c)) && choice.classes() == [None; 2]))
        {
            match self.complete(given, true) {
                ([Some(x1), Some(x2), _], true) => {
                    let no_label = TableError::NoLabel { x1: self.key(x1), x2: self.key(x2) };
                    return Err(self
                        .empty_column()
                        .filter(|_| !self.profiles[x2].measured)
                        .unwrap_or(no_label));
                }
                ([Some(_), Some(_), _], false) => {
                    return Err(TableError::ChooseColumns { columns: self.keys() });
                }
                _ => {}
            }
        }
        match roles {
            [Some(x1), Some(x2), label] if sure => Ok(([x1, x2], label)),
            _ if self.has_two_axes() => Err(TableError::ChooseColumns { columns: self.keys() }),
            _ => Err(self.damaged_number().or_else(|| self.empty_column()).unwrap_or(TableError::NoData)),
        }
    }

    /// Whether a column holds measurements, or each row's own name.
    pub(super) fn is_no_label(&self, column: usize) -> bool {
        self.profiles[column].measured
            || (self.profiles[column].unique && self.fixed_roles()[2] != Some(column))
    }

    /// The columns that a choice names.
    pub(super) fn given(&self, choice: &Choice) -> Result<Roles, TableError> {
        let mut given = [None; 3];
        for (role, name) in choice.columns().into_iter().enumerate() {
            let Some(name) = name else { continue };
            let unknown = || TableError::UnknownColumn { name: name.to_owned(), columns: self.keys() };
            let column = self.find(name).ok_or_else(unknown)?;
            if given.contains(&Some(column)) {
                return Err(TableError::SameColumn { column: self.key(column) });
            }
            if role < 2 && !self.profiles[column].numeric {
                let (line, value) = self
                    .first_text(column)
                    .unwrap_or((self.grid.row(self.layout.rows[0]).line, String::new()));
                return Err(TableError::NotNumeric { column: self.key(column), line, value });
            }
            given[role] = Some(column);
        }
        Ok(given)
    }

    pub(super) fn keys(&self) -> Vec<String> {
        self.profiles.iter().map(|profile| profile.key.clone()).collect()
    }

    pub(super) fn has_two_axes(&self) -> bool {
        self.profiles.iter().filter(|profile| profile.numeric).count() >= 2
    }

    /// The line and the start of a column's first cell that is neither a number nor missing.
    fn first_text(&self, column: usize) -> Option<(usize, String)> {
        let mut cells = self.rows().map(|row| (row.line, self.cell(row, column)));
        cells
            .find(|(_, cell)| !is_missing(cell) && !is_number(cell))
            .map(|(line, cell)| (line, excerpt(cell)))
    }

    fn bad_number(&self, column: usize) -> Option<TableError> {
        self.first_text(column).map(|(line, value)| TableError::BadNumber {
            line,
            column: self.key(column),
            value,
        })
    }

    /// The first column with a name and no values.
    pub(super) fn empty_column(&self) -> Option<TableError> {
        let is_empty = |&c: &usize| self.profiles[c].distinct == 0 && !self.layout.names[c].is_empty();
        (0..self.profiles.len())
            .find(is_empty)
            .map(|column| TableError::EmptyColumn { column: self.key(column) })
    }

    /// The first cell that keeps a column from holding numbers.
    fn damaged_number(&self) -> Option<TableError> {
        let is_damaged = |&c: &usize| self.first_text(c).is_some_and(|(_, cell)| resembles_number(&cell));
        (0..self.profiles.len()).find(is_damaged).and_then(|column| self.bad_number(column))
    }

    /// Refuses a column such as `1.5 cm` that was meant as an axis, before it is taken for the label
    /// and the label for an axis.
    fn unit_in_the_way(&self, roles: Roles, label: Option<usize>) -> Option<TableError> {
        let is_coarse = |axis: &Option<usize>| axis.is_none_or(|c| self.profiles[c].discrete);
        let last = self.profiles.len() - 1;
        let column =
            (0..last).find(|&c| self.profiles[c].units && label.or(self.fixed_roles()[2]) != Some(c))?;
        let lacks_axis = roles[..2].contains(&None);
        let is_mistaken =
            roles[2] == Some(column) && (roles[..2].iter().any(is_coarse) || !self.profiles[column].discrete);
        self.bad_number(column).filter(|_| lacks_axis || is_mistaken)
    }

    /// The columns that hold data but have no role.
    pub(super) fn unused(&self, roles: Roles) -> Vec<String> {
        let is_unused =
            |&c: &usize| !roles.contains(&Some(c)) && !self.profiles[c].id && !self.profiles[c].idle;
        (0..self.profiles.len()).filter(|c| is_unused(c) && !self.is_export()).map(|c| self.key(c)).collect()
    }

    pub(super) fn is_export(&self) -> bool {
        is_export_header(self.layout.names.iter().map(String::as_str))
    }

    /// A column by name, by name in any case, or by number. A shared name finds nothing.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let name = trim(name);
        let number = || name.parse::<usize>().ok()?.checked_sub(1).filter(|&c| c < self.profiles.len());
        self.named(name).or_else(number)
    }

    pub(super) fn named(&self, name: &str) -> Option<usize> {
        let names = &self.layout.names;
        let lower = name.to_lowercase();
        only((0..names.len()).filter(|&c| names[c] == name))
            .or_else(|| only((0..names.len()).filter(|&c| names[c].to_lowercase() == lower)))
            .filter(|_| !name.is_empty())
    }

    /// Fills in the open roles, and says whether the table leaves no doubt about them.
    pub(super) fn complete(&self, given: Roles, unlabelled: bool) -> (Roles, bool) {
        let mut roles = given;
        for (role, fixed) in roles.iter_mut().zip(self.fixed_roles()) {
            *role = role.or(fixed.filter(|&c| !given.contains(&Some(c))));
        }
        let mut sure = true;
        if unlabelled {
            roles[2] = None;
        }
        let mut pool = self.candidates(roles, unlabelled);
        if unlabelled {
            // Classes that are not wanted are not an axis either.
            let label = self.fixed_roles()[2].filter(|&c| self.profiles[c].discrete);
            let label = label.or(pool
                .last()
                .copied()
                .filter(|&c| self.profiles[c].discrete && self.profiles[c].distinct <= 2));
            if pool.iter().filter(|&&c| self.profiles[c].numeric).count() > open(&roles[..2]) {
                pool.retain(|&c| Some(c) != label);
            }
        } else if roles[2].is_none() {
            let numeric = pool.iter().filter(|&&c| self.profiles[c].numeric).count();
            // Two columns of numbers and nothing else have no label to find.
            if !self.is_export() && (numeric > open(&roles[..2]) || pool.len() > numeric) {
                let evident = self.evident_label(&pool, pool.len() == open(&roles));
                sure = evident.is_some();
                roles[2] = evident.or_else(|| self.likely_label(&pool));
            } else {
                sure = false;
            }
        }

        pool.retain(|&c| self.profiles[c].numeric && roles[2] != Some(c));
        let needed = open(&roles[..2]);
        sure &= needed == 0 || pool.len() == needed;
        let is_reversed = |[first, second]: [&str; 2]| {
            [self.named(first), self.named(second)] == [Some(pool[1]), Some(pool[0])]
        };
        if !sure {
            // For a guess, measurements come first and any number will do.
            let spare =
                (0..self.profiles.len()).filter(|&c| self.profiles[c].numeric && !roles.contains(&Some(c)));
            let (coarse, fine): (Vec<_>, Vec<_>) =
                pool.iter().partition(|&&c| self.profiles[c].distinct <= 2);
            pool = fine.into_iter().chain(coarse).chain(spare.filter(|c| !pool.contains(c))).collect();
        } else if needed == 2 && [["x", "y"], ["x1", "x2"]].into_iter().any(is_reversed) {
            pool.swap(0, 1);
        }
        let mut pool = pool.into_iter();
        for role in &mut roles[..2] {
            *role = role.or_else(|| pool.next());
        }
        (roles, sure)
    }

    /// The roles that the format or the header settles.
    pub(super) fn fixed_roles(&self) -> Roles {
        let names = &self.layout.names;
        if self.is_export() {
            return [Some(0), Some(1), (names[2] == "y").then_some(2)];
        }
        let standard = ["x1", "x2", "y"].map(|name| self.named(name));
        if open(&standard) == 0 && self.layout.label.is_none_or(|label| standard[2] == Some(label)) {
            return standard;
        }
        let named = || only((0..names.len()).filter(|&c| names_label(&names[c])));
        [None, None, self.layout.label.or_else(named)]
    }

    /// The columns that could fill the open roles. Idle ones count only if they are needed.
    fn candidates(&self, roles: Roles, unlabelled: bool) -> Vec<usize> {
        let free = |c: &usize| {
            let profile = &self.profiles[*c];
            // A table of just n and a value is a series.
            let is_series = self.profiles.len() == 2 && !self.layout.ignored.contains(c);
            !roles.contains(&Some(*c)) && (is_series || !profile.id) && profile.distinct > 0
        };
        let filters: [fn(&Profile) -> bool; 2] = [|p| !p.idle, |p| !p.idle || (p.distinct == 1 && p.numeric)];
        let all = || (0..self.profiles.len()).filter(free);
        for keep in filters {
            let pool: Vec<usize> = all().filter(|&c| keep(&self.profiles[c])).collect();
            let numeric = pool.iter().filter(|&&c| self.profiles[c].numeric).count();
            let has_label = roles[2].is_some() || pool.iter().any(|&c| self.profiles[c].discrete);
            if numeric >= open(&roles[..2]) && (unlabelled || (pool.len() >= open(&roles) && has_label)) {
                return pool;
            }
        }
        all().collect()
    }

    /// The label column, if only one fits. `exact` says that no column is left over.
    fn evident_label(&self, pool: &[usize], exact: bool) -> Option<usize> {
        let sole =
            |test: fn(&Profile) -> bool| only(pool.iter().copied().filter(|&c| test(&self.profiles[c])));
        if !exact {
            let words = sole(|p| p.discrete && !p.numeric).filter(|&c| !names_sex(&self.layout.names[c]));
            return sole(|p| p.discrete).or(words);
        }
        let (&last, others) = pool.split_last()?;
        let any_other = |test: fn(&Profile) -> bool| others.iter().any(|&c| test(&self.profiles[c]));
        let end = &self.profiles[last];
        if !end.numeric {
            Some(last)
        } else if any_other(|p| !p.numeric) {
            sole(|p| !p.numeric).filter(|_| !end.signs)
        } else if end.signs
            || !any_other(|p| p.discrete && p.distinct == 2)
            || (end.discrete && end.distinct == 2 && !any_other(|p| p.signs))
        {
            Some(last)
        } else {
            sole(|p| p.discrete && p.distinct == 2).filter(|_| !end.discrete)
        }
    }

    /// The column that looks most like a label, and the last of equals.
    fn likely_label(&self, pool: &[usize]) -> Option<usize> {
        pool.iter().copied().max_by_key(|&c| {
            let profile = &self.profiles[c];
            (profile.discrete, profile.distinct == 2, profile.signs || !profile.numeric)
        })
    }
}

fn open(roles: &[Option<usize>]) -> usize {
    roles.iter().filter(|role| role.is_none()).count()
}

fn only(mut columns: impl Iterator<Item = usize>) -> Option<usize> {
    columns.next().filter(|_| columns.next().is_none())
}
