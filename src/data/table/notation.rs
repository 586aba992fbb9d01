//! Whether `1,234` means a little over one or over a thousand, judged by the numbers around it.

use super::cell::{Cell, Mark};

/// What the unambiguous numbers of a column show.
#[derive(Clone, Copy, Default)]
pub(super) struct Notation {
    point: bool,
    comma: bool,
    grouped: bool,
}

impl Notation {
    pub fn of(cells: &[Cell]) -> Self {
        let mut notation = Self::default();
        for cell in cells {
            if let &Cell::Number { mark: Some(mark), grouped, .. } = cell {
                notation.point |= mark == Mark::Point;
                notation.comma |= mark == Mark::Comma;
                notation.grouped |= grouped;
            }
        }
        notation
    }

    /// Whether `mark` separates decimals in this column, or `None` if that is in doubt.
    /// `other` is the other axis; `semicolons` says that the file may come from a locale with
    /// decimal commas, so that even a point needs proof.
    pub fn is_decimal(self, mark: Mark, other: Self, semicolons: bool) -> Option<bool> {
        let has_decimals = self.point || self.comma;
        let witness = if has_decimals { self } else { other };
        let decimal = match (witness.point, witness.comma) {
            (true, false) => Mark::Point,
            (false, true) => Mark::Comma,
            (false, false) if mark == Mark::Point && !semicolons => Mark::Point,
            _ => return None,
        };
        if mark == decimal {
            return Some(true);
        }
        // Among plain decimals, the odd mark is as likely a slip of the hand as a thousand.
        (self.grouped || !has_decimals).then_some(false)
    }
}
