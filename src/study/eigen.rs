//! The least eigenvalue of a small symmetric matrix: Householder tridiagonalisation, then bisection on
//! the Sturm sequence (Golub and Van Loan, Matrix Computations, sections 8.3.1 and 8.4.1).

/// Of the matrix with `n` rows, given row by row. What rounding cannot tell from 0 is 0.
pub fn least_eigenvalue(matrix: &[f64], n: usize) -> f64 {
    let largest = matrix.iter().fold(0.0, |largest: f64, x| largest.max(x.abs()));
    if !largest.is_normal() {
        return 0.0;
    }
    let rows = tridiagonal(matrix.iter().map(|x| x / largest).collect(), n);
    // The pivots of T − xI are all positive exactly when x is below every eigenvalue.
    let is_below_all = |x: f64| {
        let next = |pivot: f64, &[diagonal, beside]: &[f64; 2]| {
            Some(diagonal - x - beside * beside / pivot).filter(|&pivot| pivot > 0.0)
        };
        rows.iter().try_fold(1.0, next).is_some()
    };
    let reach = n as f64;
    let halve = |[low, high]: [f64; 2], _| {
        let middle = low.midpoint(high);
        if is_below_all(middle) { [middle, high] } else { [low, middle] }
    };
    let least = (0..64).fold([-reach, reach], halve)[1];
    if least.abs() <= 16.0 * reach * f64::EPSILON { 0.0 } else { least * largest }
}

/// Each row's diagonal entry and the one to its left, in a tridiagonal matrix with the same eigenvalues.
fn tridiagonal(mut a: Vec<f64>, n: usize) -> Vec<[f64; 2]> {
    let inner = |p: &[f64], q: &[f64]| p.iter().zip(q).map(|(p, q)| p * q).sum::<f64>();
    let (mut rows, mut beside) = (Vec::with_capacity(n), 0.0);
    for k in 0..n {
        rows.push([a[k * n + k], beside]);
        let rest = |row: usize| row * n + k + 1..(row + 1) * n;
        let mut v = a[rest(k)].to_vec();
        beside = inner(&v, &v).sqrt();
        // Entries are scaled to 1, so a column this short is already zero, and its square could underflow.
        if beside < 1e-100 {
            continue;
        }
        v[0] += beside.copysign(v[0]);
        let beta = 2.0 / inner(&v, &v);
        let mut w: Vec<f64> = (k + 1..n).map(|row| beta * inner(&a[rest(row)], &v)).collect();
        let along = beta * inner(&w, &v) / 2.0;
        w.iter_mut().zip(&v).for_each(|(w, v)| *w -= along * v);
        for (i, row) in (k + 1..n).enumerate() {
            for (j, entry) in a[rest(row)].iter_mut().enumerate() {
                *entry -= v[i] * w[j] + w[i] * v[j];
            }
        }
    }
    rows
}
