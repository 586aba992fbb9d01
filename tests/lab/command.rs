//! `smo`, run as a user runs it.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const TEXTBOOK: &str = "tests/cases/textbook_li_hang_7_1.json";

/// The exit status, standard output and standard error.
fn smo(arguments: &str, input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_smo"));
    command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A refusal may come before the input is read.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, error)
}

#[test]
fn solve_prints_the_scene_and_its_answer() {
    let (code, out, _) = smo(&format!("solve {TEXTBOOK} --json"), "");
    let answer: serde_json::Value = serde_json::from_str(&out).unwrap();
    let expected = serde_json::json!({
        "x1": [3.0, 4.0, 1.0], "c": "inf", "status": "optimal", "alpha": [0.25, 0.0, 0.25], "w": [0.5, 0.5], "b": -2.0,
        "dual_objective": 0.25, "primal_objective": 0.25, "violation": 0.0, "kkt": ["on_margin", "outside", "on_margin"],
    });
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&answer[key], value, "{key}"));
    assert_eq!((code, smo("solve - --json", &out).1), (0, out), "the output is itself a scene");
}

#[test]
fn a_table_reports_its_classes_and_skipped_rows() {
    let (code, out, error) = smo("solve - -c inf", "a,b,kind\n3,3,yes\n4,3,yes\n2,,no\n1,1,no\n");
    assert!(
        code == 0
            && out.starts_with("Optimal")
            && out.contains("2 points (yes)")
            && out.contains("(0.5, 0.5)"),
        "{out}"
    );
    assert_eq!(error, "smo: skipped 1 row with a missing value (line 4)\n");
}

#[test]
fn stopping_exits_1_and_bad_input_exits_2_by_name() {
    let (code, out, _) = smo("solve tests/cases/control.json -c 1e30 --json", "");
    assert!(code == 1 && out.contains(r#""status":"stopped","reason":"precision""#), "{out}");
    let refusals = [
        ("-c 0", "C must"),
        ("-c -1", "C must"),
        ("--kernel rbf --gamma -1", "gamma"),
        ("--gamma 2", "--kernel"),
        ("--kernel polynomial --coef0 -1", "coef0"),
        ("--kernel polynomial --degree 400", "overflow"),
        ("--x1 a", "scene file"),
        ("--epsilon 0.2", "--task regress"),
        ("--task regress -c 1 --nu 0.5", "--nu"),
        ("--task regress -c 1 --epsilon -1", "epsilon"),
        ("--task regress", "finite C"),
        ("--task regress -c 1 --balanced", "--balanced"),
        ("--task one-class -c 2", "-c"),
        ("--task one-class --nu 1.5", "nu must"),
        ("--nu 0.5 -c 2", "--nu or -c"),
        ("--nu 0.5 --balanced", "--nu"),
        ("--weight 1=2 --balanced", "--balanced"),
        ("--weight cat=2", "no class \"cat\""),
        ("--weight -1=0", "weight of class -1"),
    ];
    for (options, cause) in refusals {
        let (code, out, error) = smo(&format!("solve {TEXTBOOK} {options}"), "");
        assert!(code == 2 && out.is_empty() && error.contains(cause), "{options}: {error}");
    }
    assert!(smo("solve no-such-file", "").2.contains("no-such-file"));
}

/// `smo solve --json` on each case of a folder's `expected.json`: the expectation, and the answer or the refusal.
fn solved_cases(folder: &str) -> Vec<(Value, Result<Value, String>)> {
    let listing = std::fs::read_to_string(format!("{folder}/expected.json")).unwrap();
    let solve = |case: Value| {
        let text = |key: &str| case[key].as_str().unwrap_or("en_US");
        let options = case["args"].as_array().into_iter().flatten().map(|option| option.as_str().unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_smo"));
        command.current_dir(folder).env("LANGUAGE", text("locale")).args(["solve", text("file"), "--json"]);
        let output = command.args(options).output().unwrap();
        let answer =
            serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8(output.stderr).unwrap());
        (case, answer)
    };
    serde_json::from_str::<Vec<Value>>(&listing).unwrap().into_iter().map(solve).collect()
}

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().into_iter().flatten().map(|number| number.as_f64().unwrap()).collect()
}

#[test]
fn tables_are_read_as_their_programs_meant() {
    // Only there does the environment set the locale.
    let applies = |case: &Value| cfg!(target_os = "linux") || case["locale"].is_null();
    for (case, answer) in solved_cases("tests/tables/forms").into_iter().filter(|(case, _)| applies(case)) {
        let answer = answer.unwrap();
        assert_eq!(answer["status"], case["status"], "{case}");
        let positives = numbers(&answer["y"]).iter().filter(|&&y| y == 1.0).count() as f64;
        let sum = |axis: &str| numbers(&answer[axis]).iter().sum::<f64>();
        for (key, got) in [("positives", positives), ("sum_x1", sum("x1")), ("sum_x2", sum("x2"))] {
            assert!(case[key].as_f64().is_none_or(|want| (got - want).abs() < 1e-9), "{key} {got}: {case}");
        }
        for (key, name) in case["names"].as_object().into_iter().flatten() {
            assert_eq!(&answer["names"][key], name, "{case}");
        }
    }
}

#[test]
fn every_task_predicts_as_scikit_learn_does() {
    for (case, answer) in solved_cases("tests/family") {
        if let Some(cause) = case["refusal"].as_str() {
            assert!(answer.unwrap_err().contains(cause), "{case}");
            continue;
        }
        let (answer, want) = (answer.unwrap(), &case["test"]);
        let (f, want_f) = (numbers(&answer["test"]["f"]), numbers(&want["f"]));
        let size = want_f.iter().fold(0.0, |size: f64, f| size.max(f.abs()));
        assert!(
            f.len() == want_f.len() && f.iter().zip(want_f).all(|(a, b)| (a - b).abs() < 0.01 * size),
            "{case}"
        );
        for (k, class) in want["predicted"].as_array().into_iter().flatten().enumerate() {
            assert!(class.is_null() || *class == answer["test"]["predicted"][k], "{case}");
        }
        let again: Value = serde_json::from_str(&smo("solve - --json", &answer.to_string()).1).unwrap();
        let b = |answer: &Value| answer["b"].as_f64().unwrap();
        assert!(
            again["task"] == answer["task"] && (b(&again) - b(&answer)).abs() < 0.01,
            "it is a scene: {case}"
        );
    }
}

#[test]
fn errors_and_ties_are_counted() {
    let family = "tests/family";
    let text = smo(&format!("solve {family}/ovo_tie.csv -C 1000 --test {family}/ovo_tie_test.csv"), "").1;
    assert!(text.contains("misclassified    0 of 6") && text.contains("1 (tied)"), "{text}");
    let out = smo(&format!("solve {TEXTBOOK} --test - --json"), "9,9,-1\n0,0,-1\n8,8,\n").1;
    let test = &serde_json::from_str::<Value>(&out).unwrap()["test"];
    assert_eq!(
        [&test["f"], &test["predicted"], &test["errors"]],
        [&json!([7.0, -2.0, 6.0]), &json!(["1", "-1", "1"]), &json!(1)]
    );
    assert_eq!(smo("solve - --json", &out).1, out, "a scene's own test points are predicted too");
    assert_eq!(smo("trace -", &out).0, 0);
    assert!(smo("solve -", "0,0,a\n1,0,a\n5,0,b\n6,0,b\n0.5,0,b\n").1.contains("misclassified    1 of 5"));
    assert!(smo(&format!("solve {family}/wave.csv"), "").2.contains("--task regress"));
}

#[test]
fn gamma_suits_the_points_and_test_points_are_scaled_alike() {
    let points = "0,1000,a\n2,1000,a\n0,5000,b\n2,5000,b\n";
    let solved = |options: &str| {
        let (_, out, error) = smo(&format!("solve - --json {options}"), points);
        (serde_json::from_str::<Value>(&out).unwrap(), error)
    };
    for name in ["RBF", "gaussian", "radial"] {
        let (answer, error) = solved(&format!("--kernel {name}"));
        assert!(
            answer["kernel"] == json!({"type": "rbf", "gamma": 5e-7}) && error.contains("5e-7"),
            "{error}"
        );
    }
    // The pooled variance is 4,248,500.75.
    let gamma = solved("--kernel rbf --gamma scale").0["kernel"]["gamma"].as_f64().unwrap();
    assert!((gamma * 2.0 * 4_248_500.75 - 1.0).abs() < 1e-12);

    let test = concat!(env!("CARGO_TARGET_TMPDIR"), "/unscaled.csv");
    std::fs::write(test, "1,7000\n").unwrap();
    let answer = solved(&format!("--standardise --test {test}")).0;
    assert_eq!([&answer["x2"], &answer["test"]["f"]], [&json!([-1.0, -1.0, 1.0, 1.0]), &json!([2.0])]);
}

#[test]
fn plot_keeps_its_input_and_says_why_it_stopped() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/points.svg");
    std::fs::write(path, "1,2,a\n3,4,b\n").unwrap();
    let (code, _, error) = smo(&format!("plot {path} -o {}", path.replace("/points", "/./points")), "");
    assert!(code == 2 && error.contains("overwrite"), "{error}");
    assert_eq!(std::fs::read(path).unwrap(), b"1,2,a\n3,4,b\n");
    assert!(smo("plot no-such-file -o figure.pdf", "").2.contains(".svg or .png"), "before any reading");
    let (code, _, error) = smo("plot tests/cases/control.json -c 1e30", "");
    assert!(code == 1 && error.contains("Stopped"), "{error}");
    for view in ["box", "parabola", "bars", "progress"] {
        let (code, _, error) = smo(&format!("plot {TEXTBOOK} -c 5e-324 --step 1 --view {view}"), "");
        assert!(code < 2, "{view}: {error}");
    }
}

#[test]
fn a_closed_standard_error_is_no_fault() {
    for (file, code) in [("tests/tables/trees.xlsx", 0), ("no-such-file", 2)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            Command::new(env!("CARGO_BIN_EXE_smo")).args(["solve", file]).stderr(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(code));
    }
}

#[test]
fn trace_and_plot_show_the_steps() {
    let text = smo(&format!("trace {TEXTBOOK}"), "").1;
    assert!(
        text.contains("η = K₁₁ + K₃₃ − 2·K₁₃ = 18 + 2 − 2·6 = 8")
            && text.contains("α = (1/4, 0, 1/4), w = (1/2, 1/2), b = −2")
    );
    let lines =
        smo("trace tests/cases/textbook_li_hang_exercise_7_2.json --rule max-violating --format json", "").1;
    assert_eq!(lines.lines().count(), 74);
    let latex = smo(&format!("trace {TEXTBOOK} --format latex"), "").1;
    assert!(latex.is_ascii(), "pdfLaTeX knows no Greek letters in text");
    let (questions, key) = latex.split_once("\\newpage").unwrap();
    assert!(!questions.contains("\\tfrac{1}{4}") && key.contains("\\tfrac{1}{4}"));
    let png = concat!(env!("CARGO_TARGET_TMPDIR"), "/plot.png");
    assert!(
        Command::new(env!("CARGO_BIN_EXE_smo"))
            .args(["plot", TEXTBOOK, "-o", png])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(std::fs::read(png).unwrap()[12..24], *b"IHDR\0\0\x06\x40\0\0\x04\x60", "1600 by 1120");
    assert!(smo(&format!("plot {TEXTBOOK}"), "").1.contains("w·x + b = +1"));
    assert!(smo(&format!("plot {TEXTBOOK} --view box --step 1 --language zh"), "").1.contains("新值"));
}

#[test]
fn tune_gives_the_table_of_the_library_and_tests_only_its_best() {
    use smolab::tune::{Folds, TuneOptions, tune};

    let data = "tests/family/four.csv --balanced --standardise";
    let (_, scene, _) = smo("solve tests/family/four.csv --balanced --kernel rbf --json", "");
    let Ok(smolab::data::Input::Scene(document)) = smolab::data::Input::read(scene.as_bytes()) else {
        panic!()
    };
    let (c, gamma) = (Some(vec![0.25, 8.0]), Some(vec![0.1, 1.0, 30.0]));
    let options = TuneOptions { c, gamma, folds: Folds::Count(3), seed: 7, standardise: true, degree: None };
    let table = tune(&document.scene.problem, &options).unwrap();

    let command = format!("tune {data} --c-values 2^-2,8 --gamma-values 0.1,1,30 --folds 3 --seed 7");
    let json = |command: String| serde_json::from_str::<Value>(&smo(&command, "").1).unwrap();
    let printed = json(format!("{command} --json --test tests/family/four.csv"));
    assert_eq!(
        serde_json::from_value::<Vec<Vec<Option<f64>>>>(printed["errors"].clone()).unwrap(),
        table.errors
    );
    assert_eq!(printed["folds"], json!(table.folds));
    let best = table.best.unwrap();
    let settings = format!("-c {} --gamma {}", best.c, best.gamma.unwrap());
    assert!(smo(&command, "").1.contains(&format!("* Best: {settings}, with {} (", best.error)));
    assert_eq!(
        printed["test"]["errors"],
        json(format!("solve {data} --kernel rbf {settings} --json"))["errors"]
    );
}

#[test]
fn tune_names_what_it_cannot_do() {
    let points = "x,y,kind\n0,0,cat\n1,1,cat\n0,1,dog\n1,0,dog\n2,2,dog\n2,0,dog\n";
    for (options, message) in [
        ("", "class cat has only 2 points, too few for 5 folds"),
        (" --nu 0.5", "no C to search"),
        (" --folds 2 --kernel linear --gamma-values 1", "no gamma to search"),
        (" --c-values 1,x", "\"x\" is not a number"),
    ] {
        let (code, _, error) = smo(&format!("tune -{options}"), points);
        assert!(code == 2 && error.contains(message), "{options}: {error}");
    }
    let (code, out, _) = smo("tune - --folds loo --c-values inf,1", points);
    assert!(code == 0 && out.contains("inseparable") && out.contains("* Best: -c 1,"), "{out}");
}
