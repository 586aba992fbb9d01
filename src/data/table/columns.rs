//! Which columns are the axes and the label.

use super::cell::trim;
use super::profile::Profile;
use super::vocabulary::{EXPORT_TAIL, names_label};
use super::{Choice, Table, TableError};

/// The columns of x1, x2 and the label, as far as they are known.
pub(super) type Roles = [Option<usize>; 3];

impl Table {
    /// The three columns to read, or the reason to ask.
    pub(super) fn columns(&self, choice: &Choice) -> Result<[usize; 3], TableError> {
        let keys = || self.profiles.iter().map(|profile| profile.key.clone()).collect();
        let mut given = [None; 3];
        for (role, name) in given.iter_mut().zip(choice.columns()) {
            if let Some(name) = name {
                let unknown = || TableError::UnknownColumn { name: name.to_owned(), columns: keys() };
                *role = Some(self.find(name).ok_or_else(unknown)?);
            }
        }
        if let Some(&axis) = given[..2].iter().flatten().find(|&&c| !self.profiles[c].numeric) {
            let column = self.profiles[axis].key.clone();
            return Err(TableError::NotNumeric { column });
        }
        match self.complete(given) {
            ([Some(x1), Some(x2), Some(label)], true) => Ok([x1, x2, label]),
            _ => Err(TableError::ChooseColumns { columns: keys() }),
        }
    }

    /// A column by name, by name in any case, or by number. A shared name finds nothing.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let name = trim(name);
        let number = || name.parse::<usize>().ok()?.checked_sub(1).filter(|&c| c < self.profiles.len());
        self.named(name).or_else(number)
    }

    fn named(&self, name: &str) -> Option<usize> {
        let names = &self.layout.names;
        let lower = name.to_lowercase();
        only((0..names.len()).filter(|&c| names[c] == name))
            .or_else(|| only((0..names.len()).filter(|&c| names[c].to_lowercase() == lower)))
            .filter(|_| !name.is_empty())
    }

    /// Fills in the open roles, and says whether the table leaves no doubt about them.
    pub(super) fn complete(&self, given: Roles) -> (Roles, bool) {
        let mut roles = given;
        for (role, fixed) in roles.iter_mut().zip(self.fixed_roles()) {
            *role = role.or(fixed.filter(|&c| !given.contains(&Some(c))));
        }
        let mut pool = self.candidates(roles);
        let mut sure = true;
        if roles[2].is_none() {
            let exact = pool.len() == open(&roles);
            let evident = self.evident_label(&pool, exact);
            sure = evident.is_some();
            roles[2] = evident.or_else(|| self.likely_label(&pool));
        }

        pool.retain(|&c| self.profiles[c].numeric && roles[2] != Some(c));
        let needed = open(&roles[..2]);
        sure &= needed == 0 || pool.len() == needed;
        if !sure {
            // For a guess, measurements come first and any number will do.
            let spare =
                (0..self.profiles.len()).filter(|&c| self.profiles[c].numeric && !roles.contains(&Some(c)));
            let (coarse, fine): (Vec<_>, Vec<_>) =
                pool.iter().partition(|&&c| self.profiles[c].distinct <= 2);
            pool = fine.into_iter().chain(coarse).chain(spare.filter(|c| !pool.contains(c))).collect();
        } else if needed == 2 && ["x", "x1"].iter().any(|name| self.named(name) == Some(pool[1])) {
            pool.swap(0, 1);
        }
        let mut pool = pool.into_iter();
        for role in &mut roles[..2] {
            *role = role.or_else(|| pool.next());
        }
        (roles, sure)
    }

    /// The roles that the format or the header settles.
    fn fixed_roles(&self) -> Roles {
        let names = &self.layout.names;
        if names.get(2..).is_some_and(|tail| tail == EXPORT_TAIL) {
            return [Some(0), Some(1), Some(2)];
        }
        let standard = ["x1", "x2", "y"].map(|name| self.named(name));
        if open(&standard) == 0 {
            return standard;
        }
        let named = || only((0..names.len()).filter(|&c| names_label(&names[c])));
        [None, None, self.layout.label.or_else(named)]
    }

    /// The columns that could fill the open roles. Idle ones count only if they are needed.
    fn candidates(&self, roles: Roles) -> Vec<usize> {
        let free = |c: &usize| {
            let profile = &self.profiles[*c];
            !roles.contains(&Some(*c)) && !profile.id && profile.distinct > 0
        };
        let filters: [fn(&Profile) -> bool; 2] = [|p| !p.idle, |p| !p.idle || (p.distinct == 1 && p.numeric)];
        let all = || (0..self.profiles.len()).filter(free);
        for keep in filters {
            let pool: Vec<usize> = all().filter(|&c| keep(&self.profiles[c])).collect();
            let numeric = pool.iter().filter(|&&c| self.profiles[c].numeric).count();
            let has_label = roles[2].is_some() || pool.iter().any(|&c| self.profiles[c].discrete);
            if pool.len() >= open(&roles) && numeric >= open(&roles[..2]) && has_label {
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
            return sole(|p| p.discrete);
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
