//! A run put into numbers, formulas and words, for the page, worksheets and the command line.

mod check;
mod equation;
mod export;
mod iterate;
mod lesson;
mod matrices;
mod step;
mod value;
mod words;
mod worksheet;

pub use check::{Verdict, check};
pub use equation::{Beat, Formula, lowered};
pub use export::{csv, python};
pub use iterate::{Iterate, Summary};
pub use lesson::Lesson;
pub use matrices::matrices;
pub use step::Account;
pub use value::{Notation, decimal, parse_number, vector};
pub use words::{Language, Word};
pub use worksheet::Worksheet;
