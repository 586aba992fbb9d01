//! The classes in a label column, and which of them are +1 and −1.

use std::collections::HashMap;

use super::cell::{Cell, is_missing, to_ascii, trim};
use super::error::excerpt;
use super::{Choice, Table, TableError};

/// How many classes an error or a preview lists.
pub(super) const MAX_LISTED: usize = 30;

/// What makes two labels the same class.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Label {
    /// The bits of a finite number.
    Number(u64),
    /// Folded text.
    Text(String),
}

impl Label {
    /// Reads a trimmed cell; `None` if it is a missing value. A bare `+` or `-` is ±1.
    pub fn parse(cell: &str) -> Option<Self> {
        if is_missing(cell) {
            return None;
        }
        let is_sign = |sign| cell.chars().map(to_ascii).eq([sign]);
        let sign = || is_sign('+').then_some(1.0).or(is_sign('-').then_some(-1.0));
        Some(match Cell::parse(cell).value().or_else(sign) {
            // Adding zero turns −0 into 0.
            Some(value) => Self::Number((value + 0.0).to_bits()),
            None => Self::Text(fold(cell)),
        })
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(bits) => Some(f64::from_bits(*bits)),
            Self::Text(_) => None,
        }
    }
}

/// Text without the differences of case, width and kind of space.
fn fold(text: &str) -> String {
    text.chars().map(to_ascii).flat_map(char::to_lowercase).collect()
}

/// One class, with its first spelling.
pub(super) struct Member<'a> {
    label: Label,
    spelling: &'a str,
    pub count: usize,
}

impl Member<'_> {
    pub fn name(&self) -> String {
        self.label.number().map_or_else(|| self.spelling.to_owned(), |value| value.to_string())
    }

    fn exceeds(&self, other: &Self) -> bool {
        match (self.label.number(), other.label.number()) {
            (Some(a), Some(b)) => a > b,
            _ => fold(&self.name()) > fold(&other.name()),
        }
    }
}

/// The classes that are +1 and −1. A side without a class takes all the rest.
#[derive(Clone, Copy)]
pub(super) struct Sides {
    pub positive: Option<usize>,
    pub negative: Option<usize>,
}

impl Sides {
    /// The sign of a class, or `None` if it is left out.
    pub fn sign(self, class: usize) -> Option<i8> {
        match (self.positive, self.negative) {
            (Some(positive), _) if positive == class => Some(1),
            (_, Some(negative)) if negative == class => Some(-1),
            (Some(_), Some(_)) => None,
            (Some(_), None) => Some(-1),
            (None, _) => Some(1),
        }
    }
}

/// A label column sorted into classes, in order of first appearance.
pub(super) struct Classes<'a> {
    column: &'a str,
    pub members: Vec<Member<'a>>,
    /// The class of each row of data.
    pub of_row: Vec<Option<u32>>,
}

impl<'a> Classes<'a> {
    pub fn of(table: &'a Table, column: usize) -> Self {
        let mut members = Vec::new();
        let (mut by_spelling, mut by_label) = (HashMap::new(), HashMap::new());
        let classify = |spelling: &'a str| {
            let class = *by_spelling.entry(spelling).or_insert_with(|| {
                Some(*by_label.entry(Label::parse(spelling)?).or_insert_with_key(|label| {
                    members.push(Member { label: label.clone(), spelling, count: 0 });
                    members.len() as u32 - 1
                }))
            });
            members[class? as usize].count += 1;
            class
        };
        let of_row = table.rows().map(|row| table.cell(row, column)).map(classify).collect();
        Self { column: &table.profiles[column].key, members, of_row }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let label = Label::parse(trim(name))?;
        self.members.iter().position(|member| member.label == label)
    }

    /// The first row of data whose label is an infinite number.
    pub fn first_infinite(&self) -> Option<usize> {
        let class = self.members.iter().position(|member| Cell::parse(member.spelling) == Cell::Infinite)?;
        self.of_row.iter().position(|&other| other == Some(class as u32))
    }

    /// The sides that a choice asks for, or the reason to ask again.
    pub fn sides(&self, choice: &Choice) -> Result<Sides, TableError> {
        let listed = || self.members.iter().take(MAX_LISTED).map(|member| excerpt(&member.name())).collect();
        let [positive, negative] = choice.classes().map(|name| {
            let unknown = |name: &str| TableError::UnknownClass { name: name.to_owned(), classes: listed() };
            name.map(|name| self.find(name).ok_or_else(|| unknown(name))).transpose()
        });
        self.complete(positive?, negative?).ok_or_else(|| TableError::ChooseClasses {
            column: self.column.to_owned(),
            count: self.members.len(),
            classes: listed(),
        })
    }

    /// Fills in the sides that follow from the given ones, or `None` if someone has to choose.
    pub fn complete(&self, positive: Option<usize>, negative: Option<usize>) -> Option<Sides> {
        let (positive, negative) = match (positive, negative, &self.members[..]) {
            (Some(a), Some(b), _) if a == b => return None,
            (Some(a), None, [_, _]) => (Some(a), Some(1 - a)),
            (None, Some(b), [_, _]) => (Some(1 - b), Some(b)),
            (None, None, [one]) if matches!(one.label.number(), Some(-1.0 | 0.0)) => (None, Some(0)),
            (None, None, [_]) => (Some(0), None),
            (None, None, [a, b]) if a.exceeds(b) => (Some(0), Some(1)),
            (None, None, [_, _]) => (Some(1), Some(0)),
            (None, None, [_, _, _, ..]) => return None,
            _ => (positive, negative),
        };
        Some(Sides { positive, negative })
    }

    /// The names of +1 and −1: empty for "the rest", and when the labels are just those signs.
    pub fn names(&self, sides: Sides) -> [String; 2] {
        let is_own_sign =
            |(class, member): (usize, &Member)| member.label.number() == sides.sign(class).map(f64::from);
        let numeric = self.members.iter().all(|member| member.label.number().is_some());
        let plain = numeric && self.members.iter().enumerate().all(is_own_sign);
        [sides.positive, sides.negative]
            .map(|side| side.filter(|_| !plain).map(|class| self.members[class].name()).unwrap_or_default())
    }
}
