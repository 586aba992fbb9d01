//! The classes in a label column, and the label that each gets.

use std::cmp::Ordering;
use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::cell::{Cell, is_missing, to_ascii, trim};
use super::error::excerpt;
use super::vocabulary::is_negation;
use super::{Choice, Table, TableError};
use crate::data::{LABELS, Names};

/// How many classes an error lists.
const MAX_LISTED: usize = 30;
/// The most classes that are trained at once.
pub(super) const MAX_CLASSES: usize = LABELS.len();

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

/// Text without the differences of case, width, kind of space and way of writing an accent.
fn fold(text: &str) -> String {
    text.nfc().map(to_ascii).flat_map(char::to_lowercase).collect()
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

    /// Numbers by value, then text by code point, except that a word for "no" comes first.
    fn compare(&self, other: &Self) -> Ordering {
        match (&self.label, &other.label) {
            (Label::Number(a), Label::Number(b)) => f64::from_bits(*a).total_cmp(&f64::from_bits(*b)),
            (Label::Text(a), Label::Text(b)) => (!is_negation(a), a).cmp(&(!is_negation(b), b)),
            (Label::Number(_), Label::Text(_)) => Ordering::Less,
            (Label::Text(_), Label::Number(_)) => Ordering::Greater,
        }
    }
}

/// Which label each class gets.
pub(super) enum Sides {
    /// The classes that are +1 and −1. A side without a class takes all the rest.
    Two { positive: Option<usize>, negative: Option<usize> },
    /// Every class on its own, in the order of [`LABELS`].
    Each(Vec<usize>),
}

impl Sides {
    /// The label of a class, or `None` if it is left out.
    pub fn label(&self, class: usize) -> Option<i8> {
        match *self {
            Self::Each(ref sorted) => {
                sorted.iter().position(|&other| other == class).map(|rank| LABELS[rank])
            }
            Self::Two { positive, .. } if positive == Some(class) => Some(1),
            Self::Two { negative, .. } if negative == Some(class) => Some(-1),
            Self::Two { positive: Some(_), negative: Some(_) } => None,
            Self::Two { positive: Some(_), .. } => Some(-1),
            Self::Two { .. } => Some(1),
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
    /// A row that `counts` turns down has no class, so that a class is never without points.
    pub fn of(table: &'a Table, column: usize, counts: impl Fn(usize) -> bool) -> Self {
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
        let cells = table
            .rows()
            .enumerate()
            .map(|(index, row)| if counts(index) { table.cell(row, column) } else { "" });
        let of_row = cells.map(classify).collect();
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

    /// The first row of data that is alone in its class, while some other class has several. The flag says that it
    /// looks like a slip: a word among numbers, or another class but for its punctuation.
    pub fn first_lone(&self) -> Option<(usize, bool)> {
        let letters = |member: &Member| fold(member.spelling).replace(|c: char| !c.is_alphanumeric(), "");
        let common = || self.members.iter().filter(|member| member.count > 2);
        let is_slip = |lone: &Member| {
            let is_word = lone.label.number().is_none();
            is_word
                && (common().all(|other| other.label.number().is_some())
                    || common().any(|other| letters(other) == letters(lone)))
        };
        common().next()?;
        let lone = self.members.iter().enumerate().filter(|(_, member)| member.count == 1);
        let (class, member) = lone.min_by_key(|(_, member)| !is_slip(member))?;
        Some((self.of_row.iter().position(|&other| other == Some(class as u32))?, is_slip(member)))
    }

    /// The sides that a choice asks for, or the reason to ask again.
    pub fn sides(&self, choice: &Choice) -> Result<Sides, TableError> {
        let count = self.members.len();
        let listed = || self.members.iter().take(MAX_LISTED).map(|member| excerpt(&member.name())).collect();
        let [positive, negative] = choice.classes().map(|name| {
            let unknown =
                |name: &str| TableError::UnknownClass { name: name.to_owned(), count, classes: listed() };
            name.map(|name| self.find(name).ok_or_else(|| unknown(name))).transpose()
        });
        match (positive?, negative?) {
            (Some(a), Some(b)) if a == b => Err(TableError::SameClass { name: self.members[a].name() }),
            (positive, negative) => {
                self.complete(positive, negative).ok_or_else(|| TableError::ChooseClasses {
                    column: self.column.to_owned(),
                    count,
                    limit: MAX_CLASSES,
                    classes: listed(),
                })
            }
        }
    }

    /// Fills in the sides that follow from the given ones, or `None` if someone has to choose.
    pub fn complete(&self, positive: Option<usize>, negative: Option<usize>) -> Option<Sides> {
        let (positive, negative) = match (positive, negative, &self.members[..]) {
            (Some(a), None, [_, _]) => (Some(a), Some(1 - a)),
            (None, Some(b), [_, _]) => (Some(1 - b), Some(b)),
            (None, None, [one]) if matches!(one.label.number(), Some(-1.0 | 0.0)) => (None, Some(0)),
            (None, None, [_]) => (Some(0), None),
            (None, None, [a, b]) if a.compare(b).is_gt() => (Some(0), Some(1)),
            (None, None, [_, _]) => (Some(1), Some(0)),
            (None, None, members) if members.len() > MAX_CLASSES => return None,
            (None, None, members) => {
                let mut sorted: Vec<usize> = (0..members.len()).collect();
                sorted.sort_by(|&a, &b| members[a].compare(&members[b]));
                return Some(Sides::Each(sorted));
            }
            _ => (positive, negative),
        };
        Some(Sides::Two { positive, negative })
    }

    /// The classes' names: none for "the rest", or when the file's labels are just −1 and +1.
    pub fn names(&self, sides: &Sides) -> Names {
        let mut names = Names::default();
        let is_own_sign = |(class, member): (usize, &Member)| {
            member.label.number().is_some_and(|number| Some(number) == sides.label(class).map(f64::from))
        };
        let named = match sides {
            _ if self.members.iter().enumerate().all(is_own_sign) => Vec::new(),
            Sides::Two { positive, negative } => [*positive, *negative].into_iter().flatten().collect(),
            Sides::Each(sorted) => sorted.clone(),
        };
        for (class, label) in named.into_iter().filter_map(|class| Some((class, sides.label(class)?))) {
            names.set_class(label, self.members[class].name());
        }
        names
    }
}
