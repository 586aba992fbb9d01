//! The same SVM handed to a stock interior-point solver, Clarabel, as a check on SMO.

use clarabel::algebra::CscMatrix;
use clarabel::solver::{DefaultSettings, DefaultSolver, IPSolver, SolverStatus, SupportedConeT};

use super::kernel::Family;
use super::monomials::Monomials;
use super::{Kernel, Problem};

/// The most points that the QP route takes: its matrices are dense, so its time grows with their cube.
pub const MAX_POINTS: usize = 400;

/// Which of the two quadratic programmes to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum Form {
    /// Variables (w, b, ξ). Under RBF, w is written as Σβᵢφ(xᵢ) and the variables are (β, b, ξ).
    Primal,
    /// Variables α.
    Dual,
}

/// How Clarabel ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum QpStatus {
    /// It met its own tolerances.
    Solved,
    /// It found the primal infeasible, or the dual unbounded.
    Infeasible,
    /// It did not converge, as happens on badly scaled data.
    Failed,
    /// There are more than [`MAX_POINTS`] points.
    TooLarge,
}

/// Minimise ½zᵀPz + qᵀz subject to Gz ≤ h and Az = 0.
#[derive(Clone, Debug, Default)]
pub struct Programme {
    /// P, by rows.
    pub p: Vec<Vec<f64>>,
    /// q.
    pub q: Vec<f64>,
    /// G, by rows.
    pub g: Vec<Vec<f64>>,
    /// h.
    pub h: Vec<f64>,
    /// A, by rows.
    pub a: Vec<Vec<f64>>,
}

/// What Clarabel found.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct QpAnswer {
    /// How it ended. The other fields mean something only if it solved the programme.
    pub status: QpStatus,
    /// The multipliers.
    pub alpha: Vec<f64>,
    /// w, under the linear kernel only.
    pub w: Option<[f64; 2]>,
    /// The bias.
    pub b: f64,
    /// ½‖w‖² + CΣξ, or Σα − ½‖w‖².
    pub objective: f64,
    /// Interior-point iterations.
    pub iterations: u32,
}

fn unit(length: usize, index: usize, value: f64) -> Vec<f64> {
    (0..length).map(|k| if k == index { value } else { 0.0 }).collect()
}

impl Programme {
    /// The matrices of one form of a problem.
    pub fn new(problem: &Problem, form: Form) -> Self {
        let (n, c) = (problem.len(), problem.c());
        let y = |k: usize| f64::from(problem.y()[k]);
        let kernel = |i: usize, j: usize| problem.kernel().value(problem.point(i), problem.point(j));
        let soft = if c.is_finite() { n } else { 0 };
        if form == Form::Dual {
            return Self {
                p: (0..n).map(|i| (0..n).map(|j| y(i) * y(j) * kernel(i, j)).collect()).collect(),
                q: vec![-1.0; n],
                g: (0..n).map(|k| unit(n, k, -1.0)).chain((0..soft).map(|k| unit(n, k, 1.0))).collect(),
                h: [vec![0.0; n], vec![c; soft]].concat(),
                a: vec![(0..n).map(y).collect()],
            };
        }
        let (features, explicit): (Vec<Vec<f64>>, bool) = match problem.kernel().family() {
            Family::Power(power) => (Monomials::of(power).features(problem.x1(), problem.x2()), true),
            Family::Gaussian(_) => ((0..n).map(|i| (0..n).map(|j| kernel(i, j)).collect()).collect(), false),
        };
        let (d, size) = (features.len(), features.len() + 1 + soft);
        let curvature = |row: usize| match features.get(row) {
            Some(kernels) if !explicit => [kernels.clone(), vec![0.0; 1 + soft]].concat(),
            feature => unit(size, row, f64::from(feature.is_some())),
        };
        let margin = |k: usize| {
            let own = features.iter().map(|feature| feature[k]).chain([1.0]).map(|value| -y(k) * value);
            own.chain(unit(soft, k, -1.0)).collect()
        };
        Self {
            p: (0..size).map(curvature).collect(),
            q: [vec![0.0; d + 1], vec![c; soft]].concat(),
            g: (0..n).map(margin).chain((0..soft).map(|k| unit(size, d + 1 + k, -1.0))).collect(),
            h: [vec![-1.0; n], vec![0.0; soft]].concat(),
            a: Vec::new(),
        }
    }
}

/// Solves one form of a problem with Clarabel's default settings.
pub fn solve(problem: &Problem, form: Form) -> QpAnswer {
    let unsolved =
        |status| QpAnswer { status, alpha: Vec::new(), w: None, b: 0.0, objective: 0.0, iterations: 0 };
    if problem.len() > MAX_POINTS {
        return unsolved(QpStatus::TooLarge);
    }
    if problem.is_empty() {
        return unsolved(QpStatus::Failed);
    }
    let Programme { p, q, g, h, a } = Programme::new(problem, form);
    let cones = [SupportedConeT::ZeroConeT(a.len()), SupportedConeT::NonnegativeConeT(g.len())];
    let limits = [vec![0.0; a.len()], h].concat();
    let (p, constraints) = (CscMatrix::from(&p).to_triu(), CscMatrix::from(a.iter().chain(&g)));
    let settings = DefaultSettings { verbose: false, ..DefaultSettings::default() };
    let Ok(mut solver) = DefaultSolver::new(&p, &q, &constraints, &limits, &cones, settings) else {
        return unsolved(QpStatus::Failed);
    };
    solver.solve();
    let (found, n) = (solver.solution, problem.len());
    match found.status {
        SolverStatus::Solved => {}
        SolverStatus::PrimalInfeasible | SolverStatus::DualInfeasible if problem.c().is_infinite() => {
            return unsolved(QpStatus::Infeasible);
        }
        _ => return unsolved(QpStatus::Failed),
    }
    // Each form's multipliers are the other's variables.
    let (alpha, b, objective) = match form {
        Form::Primal => (&found.z[..n], found.x[q.len() - 1 - (g.len() - n)], found.obj_val),
        Form::Dual => (&found.x[..], found.z[0], -found.obj_val),
    };
    let alpha: Vec<f64> = alpha.iter().map(|alpha| alpha.clamp(0.0, problem.c())).collect();
    let w = match form {
        Form::Primal => (problem.kernel() == Kernel::Linear).then(|| [found.x[0], found.x[1]]),
        Form::Dual => problem.weights(&alpha),
    };
    QpAnswer { status: QpStatus::Solved, alpha, w, b, objective, iterations: found.iterations }
}
