//! Logistic regression: the SVM's primal with log(1 + e^(−y·f)) in place of the hinge.

use super::{Member, Plane, dot};

/// Newton's method needs about eight on any scene; this only bounds the work.
const MAX_STEPS: usize = 50;

/// The logistic loss of a functional margin, without overflow.
pub fn logistic_loss(margin: f64) -> f64 {
    (-margin).max(0.0) + (-margin.abs()).exp().ln_1p()
}

/// The minimiser of ½‖w‖² + CΣlog(1 + e^(−y(w·x + b))), which is scikit-learn's objective.
#[derive(Clone, Copy, Debug)]
pub struct Logistic {
    /// Its line.
    pub plane: Plane,
    /// Each point's C is the SVM's, but at most this.
    pub c_limit: f64,
}

impl Logistic {
    /// Fits by Newton's method with step halving. `None` without both classes, or if all points coincide.
    ///
    /// C is held to one over the points' variance, which is C = 1 on standardised data. A hard margin would
    /// have no minimiser, and a large C would all but ignore far points, as the SVM does.
    pub fn fit(members: &[Member]) -> Option<Self> {
        let (centre, variance) = super::spread(members);
        if !variance.is_normal() || members.iter().all(|member| member.y == members[0].y) {
            return None;
        }
        // In standardised coordinates, with the label folded in and a third coordinate for b.
        let deviation = variance.sqrt();
        let row = |member: &Member| {
            let [p, q] = [0, 1].map(|axis| (member.at[axis] - centre[axis]) / deviation);
            ([p, q, 1.0].map(|x| f64::from(member.y) * x), (member.upper * variance).min(1.0))
        };
        let rows: Vec<([f64; 3], f64)> = members.iter().map(row).collect();
        let objective = |v: [f64; 3]| {
            let loss: f64 = rows.iter().map(|&(x, c)| c * logistic_loss(dot(v, x))).sum();
            (v[0] * v[0] + v[1] * v[1]) / 2.0 + loss
        };

        let (mut v, mut value) = ([0.0; 3], objective([0.0; 3]));
        for _ in 0..MAX_STEPS {
            let step = newton_step(&rows, v);
            let mut trials =
                (0..20).map(|halvings| [0, 1, 2].map(|k| v[k] - step[k] / f64::from(1 << halvings)));
            let Some((better, lower)) = trials.find_map(|v| Some((v, objective(v))).filter(|t| t.1 <= value))
            else {
                break;
            };
            let has_settled = value - lower <= 1e-12 * value;
            (v, value) = (better, lower);
            if has_settled {
                break;
            }
        }
        let w = [v[0], v[1]].map(|w| w / deviation);
        Some(Self { plane: Plane { w, b: v[2] - dot(w, centre) }, c_limit: 1.0 / variance })
    }
}

/// The Hessian's inverse times the gradient, by Cramer's rule.
fn newton_step(rows: &[([f64; 3], f64)], v: [f64; 3]) -> [f64; 3] {
    let mut gradient = [v[0], v[1], 0.0];
    let mut hessian = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0; 3]];
    for &(x, c) in rows {
        let miss = 1.0 / (1.0 + dot(v, x).exp());
        for i in 0..3 {
            gradient[i] -= c * miss * x[i];
            (0..3).for_each(|j| hessian[i][j] += c * miss * (1.0 - miss) * x[i] * x[j]);
        }
    }
    let determinant = |[a, b, c]: [[f64; 3]; 3]| dot(a, super::cross(b, c));
    [0, 1, 2].map(|k| {
        let mut replaced = hessian;
        replaced[k] = gradient;
        determinant(replaced) / determinant(hessian)
    })
}
