//! A run put into numbers, formulas and words, for the page, worksheets and the command line.

mod assessment;
mod check;
mod derivation;
mod equation;
mod export;
mod family;
mod iterate;
mod matrices;
mod opinion;
mod quantity;
mod question;
mod script;
mod sentence;
mod step;
mod value;
mod words;
mod worksheet;

pub use assessment::{Assessment, Confusion, Diagnosis, Score, is_regression};
pub use check::{Given, Verdict, check, mark};
pub use derivation::Derivation;
pub use equation::{Beat, Formula, lowered};
pub use export::csv;
pub use iterate::{Iterate, Summary};
pub use matrices::matrices;
pub use opinion::Opinion;
pub use quantity::Quantity;
pub use question::{Objection, Selection, Which};
pub use script::python;
pub use sentence::{class_name, sentence, sentence_mid_step};
pub use step::Account;
pub use value::{Notation, decimal, parse_number, vector};
pub use words::{Language, Word};
pub use worksheet::Worksheet;
