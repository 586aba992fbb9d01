//! The choice of f64 values for α, where one unit in their last place moves f by more than the tolerance.
//!
//! The effects on f of whole units in each free α form a lattice, and a point of it is wanted near to
//! the effect of the exact α. Rounding each α alone can miss by far. LLL reduction (Lenstra, Lenstra and
//! Lovász, 1982) finds combinations whose large effects cancel, and nearest-plane rounding (Babai, 1986) in
//! that basis hits.

use super::effort::Effort;
use super::newton::Weight;
use crate::solver::numeric::real::{Double, Real, add_scaled, dot};
use crate::solver::smo::Rows;

/// The most α to adjust; the time grows with the fourth power of their number.
const MOST_FREE: usize = 28;
/// How many other points to watch, more loosely than the free ones.
const WATCHED: usize = 8;

/// A miss that leaves KKT well within the tolerance.
const HARMLESS: f64 = 2.0;

type Vector = Vec<Double>;

/// The values of `weights` in f64, and by how many times what is harmless they miss.
pub(super) fn to_f64(
    weights: &[Weight<Double>],
    gradient: &[Double],
    rows: &mut Rows<Double>,
    tolerance: f64,
    effort: &mut Effort,
) -> (Vec<f64>, f64) {
    let free: Vec<usize> = (0..weights.len()).filter(|&k| weights[k].depth() > 0.0).collect();
    let mut best = adjust(weights, weights, &free, rows, tolerance, effort);
    let Some(&origin) = free.first() else { return best };
    // A point on the margin but at a bound may move into the box, and then makes the lattice finer.
    let largest = weights.iter().fold(0.0, |largest, weight| weight.value.rounded().abs().max(largest));
    let is_level = |k: usize| (gradient[k] - gradient[origin]).rounded().abs() < tolerance / 4.0;
    for distance in [1e-14, 1e-11, 1e-8].map(|share| share * largest) {
        let shallow = (0..weights.len()).filter(|&k| is_level(k) && weights[k].depth() < distance);
        let shallow: Vec<usize> = shallow.take(WATCHED).collect();
        if best.1 < HARMLESS || shallow.is_empty() {
            continue;
        }
        let mut inset = weights.to_vec();
        shallow.iter().for_each(|&k| inset[k].move_inwards(distance));
        let free: Vec<usize> = (0..inset.len()).filter(|&k| inset[k].depth() > 0.0).collect();
        best = std::cmp::min_by(best, adjust(weights, &inset, &free, rows, tolerance, effort), |a, b| {
            a.1.total_cmp(&b.1)
        });
    }
    best
}

/// Rounds `weights`, then moves the `free` ones by whole units to match the effect of `exact`.
fn adjust(
    exact: &[Weight<Double>],
    weights: &[Weight<Double>],
    free: &[usize],
    rows: &mut Rows<Double>,
    tolerance: f64,
    effort: &mut Effort,
) -> (Vec<f64>, f64) {
    let mut values: Vec<f64> = weights.iter().map(|weight| weight.value.rounded()).collect();
    let adjusted = &free[..free.len().min(MOST_FREE)];
    let Some(&origin) = free.first() else { return (values, 0.0) };
    let others = (0..values.len()).step_by(values.len().div_ceil(WATCHED)).map(|j| (j, 0.1));
    let probes: Vec<_> = adjusted[1..].iter().map(|&j| (j, 10.0)).chain(others).collect();
    let mass: f64 = values.iter().map(|value| value.abs()).sum();

    // What a change in one weight does, in units of what is harmless: to the weight itself, to Σαy,
    // and to f at each probe as against f at the origin.
    let mut effect = |k: usize, change: Double| -> Vector {
        let own = adjusted.iter().map(|&j| change * if j == k { 4.0 / weights[k].depth() } else { 0.0 });
        let mut effect: Vector = own.chain([change * (1e12 / mass)]).collect();
        for &(j, strictness) in &probes {
            let twice = rows.diagonal_gap(j, origin) - rows.row(k)[j] + rows.row(k)[origin];
            effect.push(change * twice * (strictness / (2.0 * tolerance)));
        }
        effect
    };
    let unit = |value: f64| value.abs().next_up() - value.abs();
    let basis: Vec<Vector> = adjusted.iter().map(|&k| effect(k, unit(values[k]).into())).collect();
    let mut miss = vec![Double::default(); basis[0].len()];
    for &k in free {
        add_scaled(&mut miss, 1.0.into(), &effect(k, Double::from(values[k]) - exact[k].value));
    }
    miss[..adjusted.len()].fill(Double::default());
    let size = |miss: &[Double]| dot(miss, miss).rounded().sqrt().min(f64::MAX);
    if size(&miss) < HARMLESS {
        return (values, size(&miss));
    }
    let Some(lattice) = Lattice::reduced(basis, effort) else { return (values, f64::INFINITY) };
    lattice.shorten(&mut miss);
    // The first entries now hold each weight's change, in quarters of the room it has, and then Σαy's.
    if !miss[..=adjusted.len()].iter().all(|quarters| quarters.rounded().abs() <= 4.0) {
        return (values, f64::MAX);
    }
    for (&k, quarters) in adjusted.iter().zip(&miss) {
        let units = quarters.rounded() * weights[k].depth() / 4.0 / unit(values[k]);
        values[k] += units.round() * unit(values[k]);
    }
    (values, size(&miss))
}

/// Basis vectors, each with its part orthogonal to those before it and the squared length of that.
struct Lattice(Vec<(Vector, Vector, Double)>);

impl Lattice {
    /// `None` if its points lie too far apart for any basis to help.
    fn reduced(mut waiting: Vec<Vector>, effort: &mut Effort) -> Option<Self> {
        let mut lattice = Self(Vec::new());
        for vector in &waiting {
            let (normal, _) = lattice.orthogonal(vector);
            lattice.0.push((Vec::new(), normal.clone(), dot(&normal, &normal)));
        }
        let digits: Vec<f64> =
            lattice.0.drain(..).map(|(.., length)| length.rounded().log10() / 2.0).collect();
        if !(digits.iter().sum::<f64>() < 3.0 * digits.len() as f64 && digits.iter().all(|&most| most < 19.0))
        {
            return None;
        }
        // Exact arithmetic needs no limit, but rounding could make the swaps go round in a circle.
        for _ in 0..40 * waiting.len() * waiting.len() {
            let Some(mut vector) = waiting.pop().filter(|_| !effort.is_spent()) else { break };
            effort.work += 3 * Double::COST * ((lattice.0.len() + 1) * vector.len()) as u64 / 2;
            lattice.shorten(&mut vector);
            let (normal, overlap) = lattice.orthogonal(&vector);
            let length = dot(&normal, &normal);
            match lattice.0.pop_if(|last| length.rounded() < (0.75 - overlap * overlap) * last.2.rounded()) {
                Some((last, ..)) => waiting.extend([last, vector]),
                None => lattice.0.push((vector, normal, length)),
            }
        }
        Some(lattice)
    }

    /// The part of `vector` that is orthogonal to the basis, and its coordinate along the last normal.
    fn orthogonal(&self, vector: &[Double]) -> (Vector, f64) {
        let (mut rest, mut share) = (vector.to_vec(), Double::default());
        for (_, normal, length) in &self.0 {
            share = dot(&rest, normal) / *length;
            add_scaled(&mut rest, -share, normal);
        }
        (rest, share.rounded())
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
