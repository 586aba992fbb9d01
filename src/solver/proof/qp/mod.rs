//! The same SVM handed to a stock interior-point solver, Clarabel, as a check on SMO.

mod programme;

use clarabel::solver::{DefaultSettings, DefaultSolver, IPSolver, SolverStatus, SupportedConeT};

use crate::solver::dual::DualProblem;
use crate::solver::kernel::{Family, Kernel};
use crate::solver::numeric::real::{add_scaled, dot};
pub use programme::{Form, Programme};
use programme::{Space, Sparse, Svm, compressed};

/// The most points in a dense programme, whose time grows with their cube.
pub const MAX_POINTS: usize = 400;
/// The most points in a primal with few features, which is sparse.
pub const MAX_SPARSE_POINTS: usize = 5_000;

/// The most points that [`solve`] takes.
pub fn max_points(kernel: Kernel, form: Form) -> usize {
    match (kernel.family(), form) {
        (Family::Finite(kernel), Form::Primal) if kernel.degree() <= 3 => MAX_SPARSE_POINTS,
        _ => MAX_POINTS,
    }
}

/// How Clarabel ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum QpStatus {
    /// It met its own tolerances, and its answer meets KKT.
    Solved,
    /// It found the primal infeasible: no boundary separates the classes.
    Infeasible,
    /// It found the dual unbounded, which says the same.
    Unbounded,
    /// It did not converge, as happens on badly scaled data.
    Failed,
    /// There are more than [`max_points`] points.
    TooLarge,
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
    /// The objective of the primal or the dual, as [`Standing`](crate::Standing) defines them.
    pub objective: f64,
    /// Interior-point iterations.
    pub iterations: u32,
}

impl QpAnswer {
    fn unsolved(status: QpStatus) -> Self {
        Self { status, alpha: Vec::new(), w: None, b: 0.0, objective: 0.0, iterations: 0 }
    }
}

/// Solves one form of a problem with Clarabel.
///
/// Clarabel's tolerances are absolute on numbers below 1, so the problem is first put in units in which the
/// points, the targets and α are all of about that size. The size of α is not known beforehand: a few guesses
/// are tried, and only an answer that meets KKT is accepted.
pub fn solve(problem: &impl AsRef<DualProblem>, form: Form) -> QpAnswer {
    let dual = problem.as_ref();
    if dual.point_count() > max_points(dual.kernel(), form) {
        return QpAnswer::unsolved(QpStatus::TooLarge);
    }
    if dual.is_trivial() {
        return QpAnswer::unsolved(QpStatus::Failed);
    }
    let centred = Centred::new(dual);
    // With few α at C they are about 1/‖x‖², and more across a thin gap. With many, they are about C.
    let natural = if dual.total() > 0.0 { dual.total().min(1.0) } else { centred.level / centred.spread };
    let (mut guesses, mut status) = ([1.0, 1e3, 1e6, 1e9].map(|factor| natural * factor).to_vec(), None);
    guesses.retain(|&guess| guess < dual.c());
    guesses.extend(dual.c().is_finite().then_some(dual.c()));
    for unit in guesses {
        let answer = centred.solve(form, unit);
        match answer.status {
            QpStatus::Solved => return answer,
            QpStatus::Failed => {}
            verdict => status = Some(verdict),
        }
    }
    // Clarabel takes a gap that is thinner than its tolerance for none, which is a failure and not a verdict.
    QpAnswer::unsolved(status.filter(|_| dual.witness().is_some()).unwrap_or(QpStatus::Failed))
}

/// A problem with the origin of feature space moved to its first point, and the targets to their middle.
/// That changes only b and a constant in the objective.
struct Centred<'a> {
    dual: &'a DualProblem,
    space: Space,
    /// (φ(xₖ) − φ(x₀))·φ(x₀).
    along_origin: Vec<f64>,
    target: Vec<f64>,
    middle: f64,
    /// The size of the targets, and of the kernel values.
    level: f64,
    spread: f64,
}

impl<'a> Centred<'a> {
    fn new(dual: &'a DualProblem) -> Self {
        let n = dual.len();
        let mut along_origin = vec![0.0; n];
        let space = if let Some(mut space) = Space::features(dual) {
            for feature in &mut space.columns {
                let origin = feature[0];
                feature.iter_mut().for_each(|value| *value -= origin);
                add_scaled(&mut along_origin, origin, feature);
            }
            space
        } else {
            let apart =
                |i: usize, j: usize| dual.kernel().distance_squared(dual.point(i), dual.point(j)) / 2.0;
            along_origin = (0..n).map(|k| -apart(k, 0)).collect();
            Space::gram(n, |i, j| -along_origin[i] - along_origin[j] - apart(i, j))
        };
        let middle = dual.target_range().0.midpoint(dual.target_range().1);
        let target: Vec<f64> =
            (0..n).map(|k| dual.target()[k] - middle - dual.total() * along_origin[k]).collect();
        let positive = |size: f64| if size > 0.0 { size } else { 1.0 };
        let level = positive(target.iter().fold(0.0, |level, target| target.abs().max(level)));
        let spread = positive((0..n).map(|k| space.kernel(k, k)).sum::<f64>() / n as f64);
        Self { dual, space, along_origin, target, middle, level, spread }
    }

    /// Solves with α in the given unit, and f in units of `level`.
    fn solve(&self, form: Form, unit: f64) -> QpAnswer {
        let (dual, n) = (self.dual, self.dual.len());
        let mut space = self.space.clone();
        let factor = if space.is_gram { unit / self.level } else { (unit / self.level).sqrt() };
        space.columns.iter_mut().flatten().for_each(|value| *value *= factor);
        let svm = Svm {
            space,
            y: dual.y().iter().map(|&y| y.into()).collect(),
            target: self.target.iter().map(|target| target / self.level).collect(),
            upper: dual.upper().iter().map(|upper| upper / unit).collect(),
            total: dual.total() / unit,
        };
        let found = match run_clarabel(svm.programme(form, true)) {
            Some(found) if matches!(found.status, SolverStatus::Solved | SolverStatus::AlmostSolved) => found,
            Some(found) if dual.c().is_infinite() => {
                return QpAnswer::unsolved(match found.status {
                    SolverStatus::PrimalInfeasible if form == Form::Primal => QpStatus::Infeasible,
                    SolverStatus::DualInfeasible if form == Form::Dual => QpStatus::Unbounded,
                    _ => QpStatus::Failed,
                });
            }
            _ => return QpAnswer::unsolved(QpStatus::Failed),
        };
        // Each form's multipliers are the other's variables.
        let width = svm.space.columns.len();
        let (alpha, b, objective) = match form {
            Form::Primal => (&found.z[..n], found.x[width], found.obj_val),
            Form::Dual => (&found.x[..], found.z[0], -found.obj_val),
        };
        let alpha: Vec<f64> =
            alpha.iter().zip(&svm.upper).map(|(alpha, &upper)| alpha.clamp(0.0, upper)).collect();
        let coefficients = dual.coefficients(&alpha);
        let weights: Vec<f64> = match form {
            Form::Primal => found.x[..width].to_vec(),
            Form::Dual if svm.space.is_gram => coefficients.clone(),
            Form::Dual => svm.space.columns.iter().map(|feature| dot(feature, &coefficients)).collect(),
        };
        if !meets_kkt(&svm, form, &alpha, &weights, b, dual.tolerance() / self.level) {
            return QpAnswer::unsolved(QpStatus::Failed);
        }

        // Back in the problem's own units, with w = (centred w) + total·φ(x₀).
        let (origin, total) = (dual.point(0), dual.total());
        let centred_w: Vec<f64> = weights.iter().map(|weight| weight * factor * self.level).collect();
        let at_origin = match Space::features(&dual.subset(&[0])) {
            Some(first) => dot(&centred_w, &first.columns.concat()),
            None => unit * dot(&weights, &self.along_origin),
        };
        let own = total * dual.kernel().value(origin, origin);
        QpAnswer {
            status: QpStatus::Solved,
            alpha: alpha.iter().zip(dual.upper()).map(|(alpha, &upper)| (alpha * unit).min(upper)).collect(),
            w: (dual.kernel() == Kernel::Linear)
                .then(|| [0, 1].map(|axis| centred_w[axis] + total * origin[axis])),
            b: b * self.level + self.middle - at_origin - own,
            objective: objective * unit * self.level + total * (self.middle - own / 2.0),
            iterations: found.iterations,
        }
    }
}

fn run_clarabel(Sparse { p, q, g, h, a, b }: Sparse) -> Option<clarabel::solver::DefaultSolution<f64>> {
    let cones = [SupportedConeT::ZeroConeT(a.len()), SupportedConeT::NonnegativeConeT(g.len())];
    let (p, constraints) = (compressed(p.iter(), q.len()).to_triu(), compressed(a.iter().chain(&g), q.len()));
    // A hundred times the default accuracy costs an iteration or two, and gives the four digits that are shown.
    let settings = DefaultSettings {
        verbose: false,
        tol_gap_abs: 1e-10,
        tol_gap_rel: 1e-10,
        ..DefaultSettings::default()
    };
    let mut solver = DefaultSolver::new(&p, &q, &constraints, &[b, h].concat(), &cones, settings).ok()?;
    solver.solve();
    Some(solver.solution)
}

/// Whether every variable is on its margin, or on the right side of it with α all but at its bound. An
/// interior-point method never quite reaches a bound.
fn meets_kkt(svm: &Svm, form: Form, alpha: &[f64], weights: &[f64], b: f64, tolerance: f64) -> bool {
    let mut f = vec![b; alpha.len()];
    svm.space.columns.iter().zip(weights).for_each(|(column, &weight)| add_scaled(&mut f, weight, column));
    let largest = alpha.iter().fold(0.0, |largest, alpha| alpha.max(largest));
    // With no support vectors at all, the unit is the only measure of α.
    let negligible = if largest < 1e-8 * svm.upper[0].min(1.0) { 1e-8 } else { 1e-6 * largest };
    // What is left of an α must not move f either, unless w was a variable and the margin's points pin it.
    let stiffness = (0..alpha.len()).map(|k| svm.space.kernel(k, k)).sum::<f64>() / alpha.len() as f64;
    let on_margin = (0..alpha.len()).filter(|&k| (f[k] - svm.target[k]).abs() <= tolerance / 100.0).count();
    let is_pinned = form == Form::Primal && !svm.space.is_gram && on_margin > weights.len();
    let negligible = if is_pinned { negligible } else { negligible.min(1e-2 / stiffness) };
    (0..alpha.len()).all(|k| {
        let beyond_margin = svm.y[k] * (f[k] - svm.target[k]);
        let room = if beyond_margin > 0.0 { alpha[k] } else { svm.upper[k] - alpha[k] };
        beyond_margin.abs() <= tolerance.max(1e-7) || room * beyond_margin.abs() <= negligible
    })
}
