//! Ambiguous tables ask, faulty ones are refused, and none panics.
#![cfg(feature = "data")]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use smolab::data::table::{Choice, Opening, Reading, Table, TableError};
use smolab::data::{MAX_BYTES, MAX_POINTS};

const BIRDS: &str = "kind,Wing ,beak,mass\nwren,1.5,2,9.5\ntit,2.5,3,11\ncrow,9,8,500\nwren,1,,8\n";

fn choice(fields: Value) -> Choice {
    serde_json::from_value(fields).unwrap()
}

fn points(text: &str, fields: Value) -> Result<Reading, TableError> {
    Table::parse(text)?.points(&choice(fields))
}

fn refusal(text: &str, fields: Value) -> Value {
    serde_json::to_value(points(text, fields).expect_err(text)).unwrap()
}

#[test]
fn ambiguous_columns_are_listed() {
    let error = points(BIRDS, json!({})).unwrap_err();
    assert!(error.needs_choice());
    assert!(error.to_string().ends_with("kind, Wing, beak, mass"));
    for text in ["sex,age,pay,bought\nm,20,5.5,0\nf,31,6.5,1\nf,45,8,1\n", "1 3 3\n1 4 3\n-1 1 1\n"] {
        assert_eq!(refusal(text, json!({}))["code"], "choose_columns", "{text}");
    }
    assert_eq!(refusal(BIRDS, json!({"x1": "tail"}))["code"], "unknown_column");
    let error = refusal(BIRDS, json!({"x1": "kind"}));
    assert_eq!(error, json!({"code": "not_numeric", "column": "kind", "line": 2, "value": "wren"}));
    assert_eq!(refusal(BIRDS, json!({"x1": "beak", "x2": "3"}))["code"], "same_column");
    assert_eq!(refusal(BIRDS, json!({"x1": "beak", "label": "BEAK"}))["code"], "same_column");
}

#[test]
fn the_only_text_is_the_label_and_the_rest_is_listed() {
    let rows = "m,20,5.5,0\nf,31,6.5,1\nf,45,8,1\n";
    let axes = json!({"x1": "a", "x2": "b"});
    let reading = points(&format!("kind,a,b,c\n{rows}"), axes.clone()).unwrap();
    assert_eq!((reading.y, reading.columns.unused), (vec![1, -1, -1], vec!["c".into()]));
    assert_eq!(refusal(&format!("Gender,a,b,bought\n{rows}"), axes)["code"], "choose_columns");
    let wide = points("x1,x2,x3,x4,y\n1,2,3,4.5,1\n5,6,7,8,0\n", json!({})).unwrap();
    assert_eq!(wide.columns.unused, ["x3", "x4"]);
}

#[test]
fn two_columns_of_numbers_have_no_label() {
    for text in [
        "1.5,2.5\n3,4.25\n5,6\n",
        "1,5 2,5\n3 4,25\n5 6\n",
        "t;h\n1,5;2,5\n3;4,25\n5;6\n",
        ",t,h\n0,1.5,2.5\n1,3,4.25\n2,5,6\n",
        "id,t,h\n7,1.5,2.5\n8,3,4.25\n9,5,6\n",
    ] {
        assert_eq!(refusal(text, json!({}))["code"], "no_label", "{text}");
        let choice = Table::parse(text).unwrap().preview(&Choice::default()).choice;
        let Reading { x1, x2, y, .. } = points(text, json!(choice)).unwrap();
        assert_eq!((x1, x2, y), (vec![1.5, 3.0, 5.0], vec![2.5, 4.25, 6.0], vec![]), "{text}");
    }
    assert_eq!(points("n,t\n1,0.5\n2,3\n", json!({"unlabelled": true})).unwrap().x1, [1.0, 2.0]);
    assert_eq!(
        refusal("post,level,pay\nclerk,1,45\nchief,2,50\nhead,3,60\nboss,4,80\n", json!({}))["code"],
        "no_label"
    );
    assert_eq!(points("0,1\n1,3\n2,5\n", json!({"unlabelled": true})).unwrap().x2, [1.0, 3.0, 5.0]);
    assert_eq!(
        points("a,b,c\n1.5,2,0\n3,4,1\n5,6,1\n", json!({"unlabelled": true})).unwrap().x2,
        [2.0, 4.0, 6.0]
    );
}

#[test]
fn a_row_that_could_be_pandas_header_is_asked_about() {
    let text = "0,1,2\n3,4,2\n5,6,1\n";
    assert_eq!(Table::parse(text).unwrap_err(), TableError::ChooseHeader { line: 1 });
    assert_eq!(Table::parse("0,1\n0.1,0.995\n0.2,0.98\n").unwrap_err(), TableError::ChooseHeader { line: 1 });
    let joined = Table::parse(&format!("0,1,0\n{}", "1.5,2.5,0\n3.5,4.5,1\n".repeat(10)));
    assert_eq!(joined.unwrap_err(), TableError::ChooseHeader { line: 1 });
    for (header, count) in [(true, 2), (false, 3)] {
        let table =
            Table::open(text.as_bytes(), &Opening { header: Some(header), ..Opening::default() }).unwrap();
        assert_eq!(table.points(&Choice::default()).unwrap().y.len(), count);
    }
}

#[test]
fn a_slip_in_a_label_does_not_become_a_class_unnoticed() {
    let table = |[a, b, lone]: [&str; 3]| {
        format!("p,q,r\n{}9,9,{lone}\n", format!("1.5,2.5,{a}\n3,4.5,{b}\n").repeat(3))
    };
    for labels in [["oak", "pine", "oak."], ["0", "1", "l"]] {
        let error = refusal(&table(labels), json!({}));
        assert_eq!((&error["code"], &error["line"]), (&json!("stray_class"), &json!(8)));
        assert!(points(&table(labels), json!({"label": "r"})).is_ok());
    }
    assert_eq!(points(&table(["oak", "pine", "elm"]), json!({})).unwrap().lone, Some((8, "elm".into())));
    assert_eq!(refusal("a,b,c\n,2.5,1\n,3.5,0\n", json!({})), json!({"code": "empty_column", "column": "a"}));
}

#[test]
fn a_long_list_of_classes_says_what_it_leaves_out() {
    let text: String = (0..1400).map(|k| format!("{k}.5,2.5,c{}\n", k % 700)).collect();
    assert!(points(&text, json!({})).unwrap_err().to_string().contains("c29 and 670 more"));
    let preview = Table::parse(&text).unwrap().preview(&Choice::default());
    assert_eq!((preview.classes.len(), preview.class_count), (500, 700));
}

#[test]
fn classes_are_chosen() {
    let with = |positive: &str, negative: &str| json!({"x1": "wing", "x2": "3", "positive": positive, "negative": negative});
    let all = points(BIRDS, with("", "")).unwrap();
    assert_eq!((all.y, [-1, 1, 2].map(|y| all.names.class(y))), (vec![2, 1, -1], ["crow", "tit", "wren"]));
    assert_eq!(refusal(BIRDS, with("owl", ""))["code"], "unknown_class");
    assert_eq!(refusal(BIRDS, with("tit", "tit"))["code"], "same_class");
    let rest = points(BIRDS, with("TIT", "")).unwrap();
    assert_eq!((rest.y, &*rest.names.positive, &*rest.names.negative), (vec![-1, 1, -1], "tit", ""));
    let two = points(BIRDS, with("crow", "wren")).unwrap();
    assert_eq!((two.y, two.skipped.other_class, two.skipped.missing), (vec![-1, 1], 1, 1));
    assert_eq!(points(BIRDS, with("", "crow")).unwrap().y, [1, 1, -1]);
}

#[test]
fn a_preview_completes_the_choice() {
    let table = Table::parse(BIRDS).unwrap();
    let preview = table.preview(&choice(json!({"x2": "4", "positive": "gone"})));
    assert_eq!(preview.choice, choice(json!({"x1": "Wing", "x2": "mass", "label": "kind"})));
    assert_eq!((preview.row_count, preview.classes[0].count), (4, 2));
    assert_eq!(preview.rows[3], ["wren", "1", "", "8"]);
    assert!(table.points(&preview.choice).is_ok());

    let twins = Table::parse("a,a,1,c\n1.5,2,3,u\n4,5.5,6,v\n").unwrap().preview(&Choice::default());
    let keys: Vec<_> = twins.columns.iter().map(|column| &column.key).collect();
    assert_eq!(keys, ["01", "2", "1", "c"]);
}

#[test]
fn faults_are_named_by_line() {
    for (text, code, line) in [
        ("a,b,c\n1,2,1\n\ninf,3,0\n", "bad_number", 4),
        ("1,1e999,1\n2,3,0\n", "bad_number", 1),
        ("1,2,1\n2,3,0\n4,5,-inf\n", "bad_number", 3),
        ("1cm,2cm,u\n2,3,v\n4,5,u\n", "bad_number", 1),
        ("a,b,c\n1 cm,2.5,1\n2 cm,3.5,0\n1 cm,4,0\n", "bad_number", 2),
        ("a,b,c\n1.5 cm,2 kg,yes\n2 cm,3 kg,no\n", "bad_number", 2),
        ("1.5,2kg,yes\n2,3kg,no\n", "bad_number", 1),
        ("1,2x,1\n2,3,0\n4,5,0\n", "bad_number", 1),
        ("a,b,c\n1,2,1\n4,5,0\nb,a,c\n2,3,0\n", "bad_number", 4),
        ("\"1,234\",2,1\n5,3,0\n", "ambiguous_number", 1),
        ("0.5\t2\t1\n1,234\t3\t0\n", "ambiguous_number", 2),
        ("19.000;2;1\n800;3;0\n", "ambiguous_number", 1),
        ("a,b,c\n1,2,1\n1,234,5,0\n", "ragged", 3),
        ("a,b,c\n1,5,2,5,1\n3,5,4,5,0\n", "ragged", 2),
        ("a,b,c\n1,5,2,1\n2,5,4,0\n", "ragged", 2),
        ("1,2,a\n3,4,\"b\n5,6,a\n", "open_quote", 2),
        ("1 1:2 2:3\n-1 1:2 1:3\n", "bad_pair", 2),
    ] {
        let error = refusal(text, json!({}));
        assert_eq!((&error["code"], &error["line"]), (&json!(code), &json!(line)), "{text}");
    }
    for text in ["", "a,b,c\n", "1,a\n3,b\n", "just words\n"] {
        assert_eq!(points(text, json!({})).unwrap_err(), TableError::NoData, "{text}");
    }
}

#[test]
fn binary_and_oversized_files_are_refused() {
    let error = Table::read(b"\x89PNG\r\n\x1a\n\0\0").unwrap_err();
    assert!(error.to_string().contains("text") && !error.needs_choice());
    assert_eq!(
        Table::read(&vec![b'1'; MAX_BYTES + 1]).unwrap_err(),
        TableError::TooLarge { limit: MAX_BYTES }
    );
    let full = "1,2,1\n".repeat(MAX_POINTS);
    assert_eq!(points(&full, json!({})).unwrap().y.len(), MAX_POINTS);
    assert_eq!(refusal(&(full + "3,4,0\n"), json!({}))["code"], "too_many_rows");
    assert_eq!(refusal(&format!("1,2,1\n{}", ",".repeat(2 << 20)), json!({}))["code"], "long_line");
    assert_eq!(refusal("1 1:1 4000000000:1\n", json!({}))["code"], "too_many_columns");
}

fn check(bytes: &[u8]) {
    let Ok(table) = Table::read(bytes) else {
        return;
    };
    for choice in [Choice::default(), table.preview(&Choice::default()).choice] {
        if let Ok(Reading { x1, x2, y, .. }) = table.points(&choice) {
            assert!(x1.len() == x2.len() && y.len() == if choice.unlabelled { 0 } else { x1.len() });
            assert!(x1.iter().chain(&x2).all(|value| value.is_finite()));
        }
    }
}

fn tabular_text() -> impl Strategy<Value = String> {
    const CELLS: &[&str] = &[
        "0",
        "1",
        "2",
        "-1",
        "2.5",
        "1,234",
        "1.234",
        "−3",
        "1e999",
        "",
        "NA",
        "x1",
        "x2",
        "y",
        "label",
        "id",
        "是",
        "Total",
        "\"",
        "#",
        "@attribute a",
        "0:1",
        "1:2",
        "2:",
        "(",
        "\r",
        "\u{feff}",
        "，",
    ];
    let cell = prop_oneof![prop::sample::select(&CELLS[..5]), prop::sample::select(CELLS)];
    let rows = prop::collection::vec(prop::collection::vec(cell, 1..6), 0..7);
    (rows, prop::sample::select(&[",", ";", "\t", " "][..]))
        .prop_map(|(rows, separator)| rows.iter().map(|row| row.join(separator) + "\n").collect())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_input_panics(text in tabular_text(), bytes in prop::collection::vec(any::<u8>(), 0..24)) {
        check(text.as_bytes());
        check(&bytes);
    }
}
