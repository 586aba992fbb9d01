//! A run put into numbers, formulas and words, for the page, worksheets and the command line.

mod check;
mod derivation;
mod equation;
mod export;
mod iterate;
mod matrices;
mod sentence;
mod step;
mod value;
mod words;
mod worksheet;

pub use check::{Verdict, check, mark};
pub use derivation::Derivation;
pub use equation::{Beat, Formula, lowered};
pub use export::{csv, python};
pub use iterate::{Iterate, Summary};
pub use matrices::matrices;
pub use sentence::{sentence, sentence_mid_step};
pub use step::Account;
pub use value::{Notation, decimal, parse_number, vector};
pub use words::{Language, Word};
pub use worksheet::Worksheet;
