//! Weights, ν, regression, one class and many classes, against scikit-learn's answers in `tests/family`.

use serde_json::Value;
use smolab::{
    Dataset, FeatureMap, Kernel, Problem, ProblemError, Status, StopReason, Task, largest_certifiable_c,
    predict, solve,
};

use crate::oracle::{assert_close, assert_optimal, assert_witness};
use crate::random::tame;

/// The two coordinates of a table, and the text of its labels.
fn table(name: &str) -> (Vec<f64>, Vec<f64>, Vec<String>) {
    let text = std::fs::read_to_string(format!("tests/family/{name}")).unwrap();
    let rows: Vec<Vec<&str>> = text.lines().skip(1).map(|line| line.split(',').collect()).collect();
    let column = |k: usize| rows.iter().map(|row| row[k].parse().unwrap()).collect();
    (column(0), column(1), rows.iter().filter_map(|row| Some(row.get(2)?.to_string())).collect())
}

/// The problem that `smo`'s arguments describe, and its classes' names by label.
fn described(case: &Value) -> (Result<Problem, ProblemError>, Vec<String>) {
    let args: Vec<&str> = case["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap()).collect();
    let text = |name: &str| args.iter().position(|&arg| arg == name).map(|at| args[at + 1]);
    let number = |name: &str| text(name).and_then(|text| text.parse::<f64>().ok());
    let (x1, x2, labels) = table(case["file"].as_str().unwrap());
    let mut names = labels.clone();
    names.sort();
    names.dedup();
    let label = |name: &str| names.iter().position(|known| known == name).unwrap() as i8;
    let mean = |power: i32| x1.iter().chain(&x2).map(|x| x.powi(power)).sum::<f64>() / (2 * x1.len()) as f64;
    let gamma = number("--gamma").unwrap_or(0.5 / (mean(2) - mean(1).powi(2)));
    let kernel = match text("--kernel") {
        None => Kernel::Linear,
        Some("rbf") => Kernel::Rbf { gamma },
        Some(_) => {
            let (degree, coef0) =
                (number("--degree").unwrap_or(3.0) as u32, number("--coef0").unwrap_or(1.0));
            Kernel::Polynomial { gamma, degree, coef0 }
        }
    };
    let weight = text("--weight").and_then(|weight| weight.split_once('='));
    let task = match text("--task") {
        Some("regress") => Task::Regress { epsilon: number("--epsilon").unwrap_or(Task::EPSILON) },
        Some(_) => Task::OneClass { nu: number("--nu").unwrap_or(Task::NU) },
        None => Task::Classify {
            weights: weight.iter().map(|(class, weight)| (label(class), weight.parse().unwrap())).collect(),
            balanced: args.contains(&"--balanced"),
            nu: number("--nu"),
        },
    };
    let data = Dataset::new(x1, x2, labels.iter().map(|name| label(name)).collect()).unwrap();
    (Problem::with_task(data, task, kernel, number("-c").unwrap_or(1.0)), names)
}

#[test]
fn predictions_are_scikit_learns() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../family/expected.json")).unwrap();
    assert!(cases.len() >= 19);
    for case in cases {
        let (problem, names) = described(&case);
        if let Some(cause) = case["refusal"].as_str() {
            assert!(problem.unwrap_err().to_string().contains(cause), "{case}");
            continue;
        }
        let (problem, args) = (problem.unwrap(), case["args"].as_array().unwrap());
        let (answer, (x1, x2, _)) = (solve(&problem), table(args.last().unwrap().as_str().unwrap()));
        assert_eq!(answer.status, Status::Optimal, "{case}");
        let got = predict(&problem, &answer, &x1, &x2).unwrap();
        if let Ok(want) = serde_json::from_value::<Vec<f64>>(case["test"]["f"].clone()) {
            let size = want.iter().fold(0.0, |size: f64, f| size.max(f.abs()));
            assert_eq!(got.f.len(), want.len());
            assert!(
                got.f.iter().zip(want).all(|(got, want)| (got - want).abs() <= 1e-3 * size),
                "{case}: {got:?}"
            );
        }
        for (k, want) in case["test"]["predicted"].as_array().into_iter().flatten().enumerate() {
            assert!(want.is_null() || *want == names[got.labels[k] as usize], "{case}: {got:?}");
        }
        if case["file"] == "ovo_tie.csv" {
            assert_eq!(got.tied, [true, false, false]);
        }
    }
}

fn imbalanced(task: Task, c: f64) -> Result<Problem, ProblemError> {
    let (x1, x2, labels) = table("imbalanced.csv");
    let y = labels.iter().map(|label| if label == "1" { 1 } else { -1 }).collect();
    Problem::with_task(Dataset::new(x1, x2, y)?, task, Kernel::Linear, c)
}

fn classify(weights: &[(i8, f64)], balanced: bool, nu: Option<f64>) -> Task {
    Task::Classify { weights: weights.to_vec(), balanced, nu }
}

#[test]
fn nu_finds_the_same_c_from_any_guess() {
    for guess in [1e-9, 1.0, 1e7, f64::INFINITY] {
        let answer = solve(&imbalanced(classify(&[], false, Some(0.3)), guess).unwrap());
        assert_close(answer.c.unwrap(), 20.0 / 9.0, 1e-9);
        let at_most = solve(&imbalanced(classify(&[], false, Some(0.4)), guess).unwrap());
        assert_close(at_most.alpha.iter().sum::<f64>() / at_most.c.unwrap(), 4.0, 1e-9);
    }
}

#[test]
fn senseless_parameters_are_refused_by_name() {
    let range = ProblemError::NuRange { least: 0.25, greatest: 0.4 };
    for (task, c, error) in [
        (classify(&[], false, Some(0.25)), 1.0, range.clone()),
        (classify(&[], false, Some(0.25)), 1e6, range.clone()),
        (classify(&[], false, Some(0.41)), 1.0, range),
        (classify(&[], false, Some(0.0)), 1.0, ProblemError::Nu),
        (classify(&[], true, Some(0.3)), 1.0, ProblemError::NuAndWeights),
        (classify(&[(1, 2.0)], true, None), 1.0, ProblemError::WeightsAndBalanced),
        (classify(&[(1, 0.0)], false, None), 1.0, ProblemError::Weight { class: 1 }),
        (classify(&[(1, 2.0), (1, 3.0)], false, None), 1.0, ProblemError::Weight { class: 1 }),
        (Task::Regress { epsilon: -0.1 }, 1.0, ProblemError::Epsilon),
        (Task::Regress { epsilon: 0.1 }, f64::INFINITY, ProblemError::HardRegression),
        (Task::OneClass { nu: f64::NAN }, 1.0, ProblemError::Nu),
    ] {
        assert_eq!(imbalanced(task, c).unwrap_err(), error);
    }
    let eleven = Dataset::new(vec![0.0; 11], vec![0.0; 11], (0..11).collect());
    assert_eq!(eleven.unwrap_err(), ProblemError::TooManyClasses { limit: 10 });
}

#[test]
fn a_change_of_units_changes_no_fit() {
    let (x1, x2, _) = table("wave.csv");
    // Repeating the points takes the problem past the size that is solved to the last digits anyway.
    let [x1, x2] = [x1, x2].map(|axis| axis.repeat(5));
    let fit = |unit: f64| {
        let data = Dataset::new(x1.clone(), x2.iter().map(|x| x * unit).collect(), vec![]).unwrap();
        let task = Task::Regress { epsilon: 0.1 * unit };
        let problem = Problem::with_task(data, task, Kernel::Rbf { gamma: 1.0 }, unit).unwrap();
        predict(&problem, &solve(&problem), &x1, &[]).unwrap().f
    };
    fit(1.0).into_iter().zip(fit(1e-7)).for_each(|(plain, small)| assert_close(small * 1e7, plain, 5e-3));
}

#[test]
fn without_a_tube_no_point_has_both_multipliers() {
    for (seed, kernel) in (0..24).zip([Kernel::Linear, Kernel::Rbf { gamma: 3.0 }].into_iter().cycle()) {
        let data = tame(seed, if seed % 4 < 2 { 30 } else { 900 }).dataset().clone();
        let problem = Problem::with_task(data, Task::Regress { epsilon: 0.0 }, kernel, 2.0).unwrap();
        let answer = solve(&problem);
        let (above, below) = answer.alpha.split_at(problem.len());
        assert_eq!(answer.status, Status::Optimal);
        assert!(above.iter().zip(below).all(|(above, below)| above * below == 0.0), "seed {seed}");
    }
}

#[test]
fn feature_maps_train_as_their_features_say() {
    let (x, z) = ([0.3, -1.7], [2.1, 0.4]);
    for map in FeatureMap::ALL {
        let dot = map.features(x).iter().zip(map.features(z)).map(|(a, b)| a * b).sum();
        assert_close(Kernel::Map { map }.value(x, z), dot, 1e-14);
    }
    // A saddle parts XOR, which no circle does if its points are the corners of a rectangle.
    let xor = crate::cases::load("hard_xor").0.unwrap();
    let saddle = xor.with_kernel(Kernel::Map { map: FeatureMap::Saddle }).unwrap();
    assert_optimal(&saddle, &solve(&saddle));
    let (x1, x2) = (vec![0.0, 1.0, 0.0, 1.0], vec![5.0, 105.0, 105.0, 5.0]);
    let circle = Kernel::Map { map: FeatureMap::Paraboloid };
    assert_witness(&Problem::new(x1, x2, vec![1, 1, -1, -1], circle, f64::INFINITY).unwrap());
}

#[test]
fn a_stop_for_precision_has_a_c_that_works() {
    let (x1, x2, labels) = table("skewed.csv");
    let y = labels.iter().map(|label| if label == "1" { 1 } else { -1 }).collect();
    let problem = Problem::new(x1, x2, y, Kernel::Rbf { gamma: 1e-7 }, f64::INFINITY).unwrap();
    assert_eq!(solve(&problem).status, Status::Stopped(StopReason::Precision));
    let softer = problem.with_c(largest_certifiable_c(&problem).unwrap()).unwrap();
    assert!(softer.c() >= 1e8);
    assert_optimal(&softer, &solve(&softer));
}
