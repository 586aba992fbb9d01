//! The solver, checked against published answers, exact arithmetic and Clarabel.

mod cases;
mod cross_check;
mod oracle;
mod random;
mod steps;
