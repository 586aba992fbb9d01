//! `smo`, run as a user runs it.

use std::io::Write;
use std::process::{Command, Stdio};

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
    ];
    for (options, cause) in refusals {
        let (code, out, error) = smo(&format!("solve {TEXTBOOK} {options}"), "");
        assert!(code == 2 && out.is_empty() && error.contains(cause), "{options}: {error}");
    }
    assert!(smo("solve no-such-file", "").2.contains("no-such-file"));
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
