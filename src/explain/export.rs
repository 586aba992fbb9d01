//! A run for other programs.

use crate::data::Names;
use crate::session::Run;
use crate::{FeatureMap, Kernel, Status};

/// The points with their α, y·f(x), slack and KKT case, with every digit. It opens again as a table.
pub fn csv(run: &Run, names: &Names) -> String {
    // A spreadsheet would run a heading that starts like a formula.
    let heading = |name: &str, unnamed: &str| match name.trim() {
        "" => unnamed.to_owned(),
        name if name.starts_with(['=', '+', '-', '@']) => format!("'{name}"),
        name => name.to_owned(),
    };
    let write = || {
        // The byte-order mark makes Excel read UTF-8.
        let mark = if names.x1.is_ascii() && names.x2.is_ascii() { "" } else { "\u{feff}" };
        let mut out = csv::Writer::from_writer(mark.as_bytes().to_vec());
        out.write_record([
            &heading(&names.x1, "x1"),
            &heading(&names.x2, "x2"),
            "y",
            "alpha",
            "y_f",
            "slack",
            "kkt",
        ])?;
        for (k, y) in run.problem().y().iter().enumerate() {
            let ([x1, x2], point) = (run.problem().point(k), run.point(k));
            // A stopped iterate is no answer.
            let point = Some(point).filter(|_| !matches!(run.status(), Status::Stopped(_)));
            let numbers = [point.map(|p| p.alpha), point.map(|p| p.margin), point.map(|p| p.slack)];
            out.serialize((x1, x2, y, numbers, point.map(|p| p.kkt)))?;
        }
        Ok::<_, Box<dyn std::error::Error>>(String::from_utf8(out.into_inner()?)?)
    };
    write().expect("writing to memory cannot fail")
}

/// A scikit-learn script that fits the same problem and prints w, b and the support vectors.
pub fn python(run: &Run) -> String {
    let problem = run.problem();
    let list = |values: Vec<String>| {
        values.chunks(8).map(|line| format!("    {},\n", line.join(", "))).collect::<String>()
    };
    let [x1, x2] =
        [problem.x1(), problem.x2()].map(|axis| list(axis.iter().map(|x| format!("{x:?}")).collect()));
    let y = list(problem.y().iter().map(i8::to_string).collect());
    let kernel = match problem.kernel() {
        Kernel::Linear => "kernel=\"linear\"".into(),
        Kernel::Polynomial { gamma, degree, coef0 } => {
            format!("kernel=\"poly\", gamma={gamma:?}, degree={degree}, coef0={coef0:?}")
        }
        Kernel::Rbf { gamma } => format!("kernel=\"rbf\", gamma={gamma:?}"),
        Kernel::Map { map } => match map {
            FeatureMap::Paraboloid => "kernel=lambda X, Z: X @ Z.T + np.outer((X**2).sum(1), (Z**2).sum(1))",
            FeatureMap::Saddle => "kernel=lambda X, Z: X @ Z.T + np.outer(X.prod(1), Z.prod(1))",
            FeatureMap::Cone => "kernel=\"poly\", gamma=1.0, degree=2, coef0=0.0",
        }
        .into(),
    };
    let (c, note) = stand_in_c(run);
    // Only b changes when linear data is moved, and scikit-learn's f32 kernel needs it near the origin.
    let (centre, report) = if problem.kernel() == Kernel::Linear {
        ("X.mean(axis=0)", "w = model.coef_[0]\nprint(\"w =\", w)\nb = model.intercept_[0] - w @ centre")
    } else {
        ("np.zeros(2)", "b = model.intercept_[0]")
    };
    format!(
        "import numpy as np\nfrom sklearn.svm import SVC\n\nx1 = [\n{x1}]\nx2 = [\n{x2}]\ny = [\n{y}]\n\
         X = np.column_stack([x1, x2])\ncentre = {centre}\n\n{note}\
         model = SVC({kernel}, C={c:?}, tol=1e-6, max_iter=50_000_000).fit(X - centre, y)\n{report}\nprint(\"b =\", b)\n\
         for index, coefficient in sorted(zip(model.support_, model.dual_coef_[0])):\n    \
         print(f\"alpha of point {{index + 1}} = {{abs(coefficient)}}\")\n"
    )
}

/// scikit-learn has no hard margin, but any C above every α of the optimum gives the same answer.
fn stand_in_c(run: &Run) -> (f64, &'static str) {
    let problem = run.problem();
    if problem.c().is_finite() {
        return (problem.c(), "");
    }
    let mass: f64 = run.alpha().iter().sum();
    let c = if run.status() == Status::Optimal { 10f64.powi(mass.log10().ceil() as i32 + 1) } else { 1e6 };
    (c, "# SVC has no hard margin. If one exists, any C above every alpha gives the same answer.\n")
}
