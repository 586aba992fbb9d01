//! The solver, checked against published answers, exact arithmetic and Clarabel.

mod cases;
mod cross_check;
mod dyadic;
mod extremes;
mod family;
mod oracle;
mod random;
mod steps;
