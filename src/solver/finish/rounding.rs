//! The choice of f64 values for α, where one unit in their last place moves f by more than the tolerance.
//!
//! The effects on f of whole units in each free α form a lattice, and a point of it is wanted near to
//! the effect of the exact α. Rounding each α alone can miss by far. Reducing the basis as Lenstra,
//! Lenstra and Lovász do finds combinations whose large effects cancel, and rounding in that basis hits.

use super::Effort;
use super::newton::Weight;
use crate::solver::TOLERANCE;
use crate::solver::real::{Double, Real, add_scaled, dot};
use crate::solver::rows::Rows;

/// The most α to adjust; the time grows with the fourth power of their number.
const MOST_FREE: usize = 28;
/// How many other points to watch, more loosely than the free ones.
const WATCHED: usize = 8;

type Vector = Vec<Double>;

/// The values of `weights` in f64, and by how many times what is harmless they miss.
pub(super) fn to_f64(
    weights: &[Weight<Double>],
    rows: &mut Rows<Double>,
    effort: &mut Effort,
) -> (Vec<f64>, f64) {
    let mut values: Vec<f64> = weights.iter().map(|weight| weight.value.rounded()).collect();
    let free: Vec<usize> = (0..values.len()).filter(|&k| weights[k].depth() > 0.0).collect();
    let adjusted = &free[..free.len().min(MOST_FREE)];
    let Some(&origin) = free.first() else { return (values, 0.0) };
    let others = (0..values.len()).step_by(values.len().div_ceil(WATCHED)).map(|j| (j, 0.1));
    let probes: Vec<_> = adjusted[1..].iter().map(|&j| (j, 10.0)).chain(others).collect();
    let mass: f64 = values.iter().map(|value| value.abs()).sum();

    // What a change in one weight does, in units of what is harmless: to the weight itself, to Σαy,
    // and to f at each probe as against f at the origin.
    let mut effect = |k: usize, change: Double| -> Vector {
        let own = adjusted.iter().map(|&j| change * if j == k { 4.0 / weights[k].depth() } else { 0.0 });
        let mut effect: Vector = own.chain([change * (1e13 / mass)]).collect();
        for &(j, strictness) in &probes {
            let twice = rows.lift(j, origin) - rows.row(k)[j] + rows.row(k)[origin];
            effect.push(change * twice * (strictness / (2.0 * TOLERANCE)));
        }
        effect
    };
    let unit = |value: f64| value.abs().next_up() - value.abs();
    let basis: Vec<Vector> = adjusted.iter().map(|&k| effect(k, unit(values[k]).into())).collect();
    let mut miss = vec![Double::default(); basis[0].len()];
    for &k in &free {
        add_scaled(&mut miss, 1.0.into(), &effect(k, Double::from(values[k]) - weights[k].value));
    }
    let start = miss.clone();
    Lattice::reduced(basis, effort).shorten(&mut miss);
    for (position, &k) in adjusted.iter().enumerate() {
        let change = (miss[position] - start[position]).rounded() * weights[k].depth() / 4.0;
        if change.abs() < weights[k].depth() {
            values[k] += (change / unit(values[k])).round() * unit(values[k]);
        }
    }
    (values, dot(&miss, &miss).rounded().sqrt())
}

/// Basis vectors, each with its part orthogonal to those before it and the squared length of that.
struct Lattice(Vec<(Vector, Vector, Double)>);

impl Lattice {
    fn reduced(mut waiting: Vec<Vector>, effort: &mut Effort) -> Self {
        let mut lattice = Self(Vec::new());
        // Exact arithmetic needs no limit, but rounding could make the swaps go round in a circle.
        for _ in 0..100 * waiting.len() * waiting.len() {
            let Some(mut vector) = waiting.pop().filter(|_| !effort.is_spent()) else { break };
            effort.work += 2 * Double::COST * ((lattice.0.len() + 1) * vector.len()) as u64;
            lattice.shorten(&mut vector);
            let (mut normal, mut overlap) = (vector.clone(), 0.0);
            for (_, earlier, length) in &lattice.0 {
                let share = dot(&normal, earlier) / *length;
                add_scaled(&mut normal, -share, earlier);
                overlap = share.rounded().powi(2);
            }
            let length = dot(&normal, &normal);
            match lattice.0.pop_if(|last| length.rounded() < (0.75 - overlap) * last.2.rounded()) {
                Some((last, ..)) => waiting.extend([last, vector]),
                None => lattice.0.push((vector, normal, length)),
            }
        }
        lattice
    }

    /// Subtracts the lattice point that nearest-plane rounding finds.
    fn shorten(&self, vector: &mut [Double]) {
        for (basis, normal, length) in self.0.iter().rev() {
            let multiple = (dot(vector, normal) / *length).rounded().round();
            if multiple != 0.0 {
                add_scaled(vector, (-multiple).into(), basis);
            }
        }
    }
}
