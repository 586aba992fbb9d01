//! Textbook and awkward problems with known outcomes.

use serde_json::Value;
use smolab::{Kernel, Problem, ProblemError, Solver, Status, StopReason, solve};

use crate::oracle::{assert_close, assert_optimal, assert_witness, decision_values};

pub fn load(name: &str) -> (Result<Problem, ProblemError>, Value) {
    let text = std::fs::read_to_string(format!("tests/cases/{name}.json")).unwrap();
    let file: Value = serde_json::from_str(&text).unwrap();
    let [x1, x2] = ["x1", "x2"].map(|key| serde_json::from_value(file[key].clone()).unwrap());
    let y = serde_json::from_value(file["y"].clone()).unwrap();
    let kernel = serde_json::from_value(file["kernel"].clone()).unwrap();
    (Problem::new(x1, x2, y, kernel, file["c"].as_f64().unwrap_or(f64::INFINITY)), file["expect"].clone())
}

fn assert_published(answer: &smolab::Answer, expect: &Value, tolerance: f64) {
    let numbers = |value: &Value| value.as_array().map_or(vec![value.clone()], Vec::clone);
    let answer = serde_json::to_value(answer).unwrap();
    for key in ["alpha", "w", "b"].into_iter().filter(|key| !expect[key].is_null()) {
        for (got, want) in numbers(&answer[key]).iter().zip(numbers(&expect[key])) {
            assert_close(got.as_f64().unwrap(), want.as_f64().unwrap(), tolerance);
        }
    }
}

#[test]
fn every_case_has_its_expected_outcome() {
    let files: Vec<_> =
        std::fs::read_dir("tests/cases").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() >= 28);
    for name in files.iter().map(|path| path.file_stem().unwrap().to_str().unwrap()) {
        let (problem, expect) = load(name);
        if let Some(cause) = expect["refusal"].as_str() {
            assert!(problem.unwrap_err().to_string().contains(cause), "{name}");
            continue;
        }
        let problem = problem.unwrap();
        let answer = solve(&problem);
        assert_eq!(serde_json::to_value(&answer).unwrap()["status"], expect["status"], "{name}");
        match answer.status {
            Status::Optimal => assert_optimal(&problem, &answer),
            Status::NotSeparable => assert_witness(&problem),
            _ => {}
        }
        assert_published(&answer, &expect, 1e-12);
        if name.starts_with("textbook") {
            let mut solver = Solver::new(&problem);
            solver.by_ref().count();
            assert_eq!(solver.status(), Status::Optimal, "{name}");
            assert_published(&solver.answer(), &expect, 5e-3);
        }
    }
}

#[test]
fn polynomial_lattice_problems_get_a_true_witness() {
    use rand::{RngExt, SeedableRng};
    let random = &mut rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for _ in 0..1500 {
        let (n, degree) = (random.random_range(6..30), random.random_range(2..=4));
        let [x1, x2] = [(); 2].map(|()| (0..n).map(|_| f64::from(random.random_range(1..12))).collect());
        let y = (0..n).map(|k| 1 - 2 * (k % 2) as i8).collect();
        let kernel = Kernel::Polynomial { gamma: 1.0, degree, coef0: 1.0 };
        let problem = Problem::new(x1, x2, y, kernel, f64::INFINITY).unwrap();
        let meet = crate::oracle::hulls_meet_exactly(&problem, &Vec::from_iter(0..n));
        assert_eq!(problem.witness().is_some(), meet, "{problem:?}");
        if meet {
            assert_witness(&problem);
        }
    }
}

#[test]
fn says_what_is_not_unique() {
    let uniqueness = |name| solve(&load(name).0.unwrap()).uniqueness;
    assert!(uniqueness("square_alpha_not_unique").alpha_not_unique);
    assert!(uniqueness("all_identical").alpha_not_unique);
    for name in ["textbook_li_hang_7_1", "textbook_li_hang_exercise_7_2", "textbook_xor", "control"] {
        assert_eq!(uniqueness(name), smolab::Uniqueness::default(), "{name}");
    }
    // With every α = 0.01, w = (0.15, 0.14); points 2 and 6 bound b from above and below.
    let [low, high] = uniqueness("no_free_sv").b_range.unwrap();
    assert_close(low, -1.14, 1e-12);
    assert_close(high, -0.88, 1e-12);

    // A third point on the margin, with α = 0, that no α can flow to.
    let corner = Problem::new(vec![0.0, 2.0, 2.0], vec![0.0, 0.0, 1.0], vec![-1, 1, 1], Kernel::Linear, 9.0);
    assert!(!solve(&corner.unwrap()).uniqueness.alpha_not_unique);
}

#[test]
fn decimals_that_touch_are_not_separable_and_a_hair_apart_are() {
    let hard = |middle: f64| {
        let (x1, x2) = (vec![0.1, 0.7, 0.3, 0.9], vec![0.2, 0.8, middle, 0.1]);
        Problem::new(x1, x2, vec![1, 1, -1, -1], Kernel::Linear, f64::INFINITY).unwrap()
    };
    assert_eq!(solve(&hard(0.4)).status, Status::NotSeparable);
    assert!(hard(0.4 - 1e-13).witness().is_none());
    assert_eq!(solve(&hard(0.4 - 1e-5)).status, Status::Optimal);
}

#[test]
fn bad_input_is_refused_by_name() {
    let refusal =
        |x: f64, kernel, c| Problem::new(vec![x], vec![0.0], vec![1], kernel, c).unwrap_err().to_string();
    let polynomial = |degree, coef0| Kernel::Polynomial { gamma: 1.0, degree, coef0 };
    assert!(refusal(f64::NAN, Kernel::Linear, 1.0).contains("x1 of point 1"));
    assert!(refusal(0.0, Kernel::Linear, 0.0).contains("C must"));
    assert!(refusal(0.0, Kernel::Rbf { gamma: 0.0 }, 1.0).contains("gamma"));
    assert!(refusal(0.0, polynomial(2, -1.0), 1.0).contains("coef0"));
    assert!(refusal(0.0, polynomial(0, 1.0), 1.0).contains("degree"));
    assert!(refusal(1e20, polynomial(10, 1.0), 1.0).contains("overflow"));
    assert!(refusal(1e200, Kernel::Linear, 1.0).contains("overflow"));
}

/// A case's points, in other units and under other settings.
fn restyled(name: &str, scale: [f64; 2], kernel: Kernel, c: f64) -> Problem {
    let problem = load(name).0.unwrap();
    let scaled = |axis: &[f64], scale: f64| axis.iter().map(|x| x * scale).collect();
    let (x1, x2) = (scaled(problem.x1(), scale[0]), scaled(problem.x2(), scale[1]));
    Problem::new(x1, x2, problem.y().to_vec(), kernel, c).unwrap()
}

#[test]
fn alpha_is_found_where_its_last_digit_moves_f_past_the_tolerance() {
    let polynomial = |degree| Kernel::Polynomial { gamma: 1.0, degree, coef0: 1.0 };
    for problem in [
        restyled("unscaled", [1.0, 1.0], Kernel::Linear, 1e7),
        restyled("huge_c", [1.0, 1e3], Kernel::Linear, 1e9),
        restyled("huge_c", [300.0, 300.0], polynomial(2), 1e3),
        restyled("huge_c", [100.0, 100.0], polynomial(3), 1.0),
    ] {
        let answer = solve(&problem);
        assert_eq!(answer.status, Status::Optimal, "{:?}, C = {}", problem.kernel(), problem.c());
        assert_optimal(&problem, &answer);
    }
}

#[test]
fn what_f64_cannot_hold_is_blamed_on_precision_and_reports_true_figures() {
    let cubic = Kernel::Polynomial { gamma: 1.0, degree: 3, coef0: 1.0 };
    for problem in [
        restyled("huge_c", [1e7, 1e7], cubic, 1.0),
        restyled("huge_c", [1.0, 1.0], Kernel::Rbf { gamma: 1e-4 }, f64::INFINITY),
    ] {
        let answer = solve(&problem);
        assert_eq!(answer.status, Status::Stopped(StopReason::Precision));
        let f = decision_values(&problem, &answer.alpha, answer.standing.b);
        (0..problem.len())
            .for_each(|k| assert_close(answer.margins[k] * f64::from(problem.y()[k]), f[k], 0.1));
    }
}

#[test]
fn few_points_are_separable_at_every_high_degree() {
    let shape = load("huge_c").0.unwrap();
    for degree in (2..=Kernel::MAX_DEGREE).filter(|d| ((d + 1) * (d + 2) / 2) as usize >= shape.len()) {
        let kernel = Kernel::Polynomial { gamma: 1.0, degree, coef0: 1.0 };
        assert!(restyled("huge_c", [1.0, 1.0], kernel, f64::INFINITY).witness().is_none(), "degree {degree}");
    }
}
