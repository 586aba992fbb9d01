//! The scene as a scikit-learn script.

use crate::session::{Run, Session};
use crate::{FeatureMap, Kernel, Status, Task};

/// Stands in for a hard margin whose optimum is not at hand. Much more would make scikit-learn crawl.
const LARGE_C: f64 = 1e6;

/// A script that fits the same problem, and prints w, b and the support vectors.
pub fn python(session: &Session) -> String {
    let problem = session.run().problem();
    let (task, is_voting) = (problem.task(), session.runs().len() > 1);
    let list = |name: &str, values: Vec<String>| {
        let lines: String = values.chunks(8).map(|line| format!("    {},\n", line.join(", "))).collect();
        format!("{name} = np.array([\n{lines}])\n")
    };
    let numbers = |values: &[f64]| values.iter().map(|x| format!("{x:?}")).collect();
    let mut data = list("x1", numbers(problem.x1())) + &list("x2", numbers(problem.x2()));
    if matches!(task, Task::Classify { .. }) {
        data += &list("y", problem.y().iter().map(i8::to_string).collect());
    }

    let (features, kernel) = features_and_kernel(problem.kernel(), task);
    let (c, note) = stand_in_c(session);
    let (estimator, settings, fitted) = match task {
        Task::Classify { nu: Some(nu), .. } => ("NuSVC", format!("nu={nu:?}"), ", y"),
        Task::Classify { balanced: true, .. } => {
            ("SVC", format!("C={c:?}, class_weight=\"balanced\""), ", y")
        }
        Task::Classify { weights, .. } => {
            let present = weights.iter().filter(|(label, _)| problem.classes().contains(label));
            let entries: Vec<_> = present.map(|(label, weight)| format!("{label}: {weight:?}")).collect();
            let weights = if entries.is_empty() {
                String::new()
            } else {
                format!(", class_weight={{{}}}", entries.join(", "))
            };
            ("SVC", format!("C={c:?}{weights}"), ", y")
        }
        Task::Regress { epsilon } => ("SVR", format!("C={c:?}, epsilon={epsilon:?}"), ", x2"),
        Task::OneClass { nu } => ("OneClassSVM", format!("nu={nu:?}"), ""),
    };
    // Only b changes when linear data is moved, and scikit-learn's f32 kernel needs it near the origin. One
    // class is measured from the origin, so it has to stay.
    let is_linear = matches!(problem.kernel(), Kernel::Linear | Kernel::Map { .. });
    let is_moved = is_linear && !matches!(task, Task::OneClass { .. });
    let centre = if is_moved { "X.mean(axis=0)" } else { "np.zeros(X.shape[1])" };
    let tolerance = 1e-3 * session.run().dual().tolerance();
    let report = report(task, is_linear, is_voting);
    format!(
        "import numpy as np\nfrom sklearn.svm import {estimator}\n\n{data}X = np.column_stack([{features}])\n\
         centre = {centre}\n\n{note}\
         model = {estimator}({kernel}, {settings}, tol={tolerance:.0e}, max_iter=50_000_000).fit(X - centre{fitted})\n{report}"
    )
}

/// The columns of X, and the kernel's arguments. A feature map is written out, under the linear kernel.
fn features_and_kernel(kernel: Kernel, task: &Task) -> (String, String) {
    let is_regression = matches!(task, Task::Regress { .. });
    let features = match (kernel, is_regression) {
        (Kernel::Map { map: FeatureMap::Paraboloid }, false) => "x1, x2, x1**2 + x2**2",
        (Kernel::Map { map: FeatureMap::Paraboloid }, true) => "x1, x1**2",
        (Kernel::Map { map: FeatureMap::Saddle }, false) => "x1, x2, x1 * x2",
        (Kernel::Map { map: FeatureMap::Cone }, false) => "x1**2, np.sqrt(2) * x1 * x2, x2**2",
        (Kernel::Map { map: FeatureMap::Cone }, true) => "x1**2",
        (_, true) => "x1",
        (_, false) => "x1, x2",
    };
    let arguments = match kernel {
        Kernel::Linear | Kernel::Map { .. } => "kernel=\"linear\"".into(),
        Kernel::Polynomial { gamma, degree, coef0 } => {
            format!("kernel=\"poly\", gamma={gamma:?}, degree={degree}, coef0={coef0:?}")
        }
        Kernel::Rbf { gamma } => format!("kernel=\"rbf\", gamma={gamma:?}"),
    };
    (features.into(), arguments)
}

/// The lines that print the fitted model.
fn report(task: &Task, is_linear: bool, is_voting: bool) -> String {
    if is_voting {
        let (w, shift) = if is_linear {
            ("    w = -model.coef_[k]\n    print(\"w =\", w)\n", " - w @ centre")
        } else {
            ("", "")
        };
        return format!(
            "pairs = [(p, q) for p in model.classes_ for q in model.classes_ if p < q]\n\
             for k, (p, q) in enumerate(pairs):\n    \
             # scikit-learn's f is positive for the first class of a pair; ours is for the second.\n    \
             print(f\"class {{p}} against class {{q}}\")\n{w}    print(\"b =\", -model.intercept_[k]{shift})\n\
             print(\"support vectors:\", np.sort(model.support_ + 1).tolist())\n\
             print(\"misclassified:\", (model.predict(X - centre) != y).sum())\n"
        );
    }
    let line = match is_linear {
        true => "w = model.coef_[0]\nprint(\"w =\", w)\nb = model.intercept_[0] - w @ centre",
        false => "b = model.intercept_[0]",
    };
    let (name, value) = match task {
        Task::Regress { .. } => ("alpha - alpha*", "coefficient"),
        _ => ("alpha", "abs(coefficient)"),
    };
    format!(
        "{line}\nprint(\"b =\", b)\nfor index, coefficient in sorted(zip(model.support_, model.dual_coef_[0])):\n    \
         print(f\"{name} of point {{index + 1}} = {{{value}}}\")\n"
    )
}

/// scikit-learn has no hard margin, but any C above every α of the optimum gives the same answer.
fn stand_in_c(session: &Session) -> (f64, &'static str) {
    if session.run().dual().c().is_finite() {
        return (session.run().problem().c(), "");
    }
    let above = |run: &Run| match run.status() {
        Status::Optimal => 10f64.powi(run.alpha().iter().sum::<f64>().log10().ceil() as i32 + 1),
        _ => LARGE_C,
    };
    let problem = session.run().problem();
    let lightest = problem
        .classes()
        .iter()
        .map(|&label| problem.task().weight(problem.dataset(), label))
        .fold(1.0, f64::min);
    let c = session.runs().iter().map(above).fold(0.0, f64::max) / lightest;
    (c, "# SVC has no hard margin. If one exists, any C above every alpha gives the same answer.\n")
}
