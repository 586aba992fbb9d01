use super::value::Value;
use crate::DualProblem;
use crate::qp::{Form, Programme};
use crate::session::denoised;

/// The most rows or columns that are worth reading.
const MAX_SIZE: usize = 16;

/// The matrices of one form of the programme in LaTeX, one to a string, or none if they are too large.
pub fn matrices(dual: &DualProblem, form: Form) -> Vec<String> {
    if !(1..=MAX_SIZE).contains(&dual.len()) {
        return Vec::new();
    }
    let Programme { p, q, g, h, a, b } = Programme::new(dual, form);
    if q.len() > MAX_SIZE {
        return Vec::new();
    }
    let write = |(name, rows): (&str, Vec<Vec<f64>>)| {
        let row = |row: &Vec<f64>| {
            let largest = row.iter().fold(0.0, |largest: f64, x| largest.max(x.abs()));
            row.iter().map(|&x| Value::from(denoised(x, largest)).tex()).collect::<Vec<_>>().join(" & ")
        };
        let body = rows.iter().map(row).collect::<Vec<_>>().join(" \\\\ ");
        (!rows.is_empty())
            .then(|| format!("{name} = \\left[\\begin{{smallmatrix}} {body} \\end{{smallmatrix}}\\right]"))
    };
    [
        ("P", p),
        ("q^{\\top}", vec![q]),
        ("G", g),
        ("h^{\\top}", vec![h]),
        ("A", a),
        ("r", b.into_iter().map(|total| vec![total]).collect()),
    ]
    .into_iter()
    .filter_map(write)
    .collect()
}
