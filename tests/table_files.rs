//! Binary files, legacy encodings and test tables. `tables/make.py` wrote the binary ones.
#![cfg(feature = "binary")]

use std::io::Write;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use smolab::data::table::{Choice, Opening, Reading, Table, TableError, Training};

const BINARY: [&str; 8] = [
    "trees.xlsx",
    "trees.xls",
    "trees.ods",
    "trees.mat",
    "lying.mat",
    "trees.npy",
    "fortran.npy",
    "trees.npz",
];

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/tables/{name}")).unwrap()
}

fn read(bytes: &[u8], opening: Value) -> Result<Reading, TableError> {
    Table::open(bytes, &serde_json::from_value(opening).unwrap())?.points(&Choice::default())
}

#[test]
fn every_binary_format_gives_the_same_points() {
    for name in BINARY {
        let Reading { x1, x2, y, .. } =
            read(&file(name), json!({})).unwrap_or_else(|error| panic!("{name}: {error}"));
        let expected =
            (vec![1.5, -2.0, 1.234, 4.0, 5.0], vec![3.0, 0.25, 7.0, 1e-9, 6.0], vec![1, -1, -1, 1, 1]);
        assert_eq!((x1, x2, y), expected, "{name}");
    }
}

#[test]
fn sheets_are_chosen() {
    for name in &BINARY[..3] {
        let table = Table::read(&file(name)).unwrap();
        assert_eq!(table.origin().sheet.as_deref(), Some("数据"), "the cover is passed over in {name}");
        let names = table.points(&Choice::default()).unwrap().names;
        assert_eq!([names.x1, names.x2, names.positive], ["size", "age", "yes"]);
        for sheet in ["other", "3"] {
            let other = read(&file(name), json!({ "sheet": sheet })).unwrap();
            assert_eq!((other.x2, other.y), (vec![8.0, 10.5], vec![1, -1]), "{name}");
        }
        assert!(
            read(&file(name), json!({"sheet": "none"}))
                .unwrap_err()
                .to_string()
                .contains("About, 数据, Other")
        );
    }
    let dated = read(&file("trees.xlsx"), json!({"sheet": "Dated"})).unwrap();
    assert_eq!((&*dated.names.x1, dated.skipped.lines), ("a", vec![4]), "a date is no axis");
    let xval = Table::open(&file("trees.mat"), &Opening { sheet: Some("Xval".into()), ..Opening::default() })
        .unwrap();
    assert_eq!(xval.origin().sheets, ["X", "Xval"]);
    let Reading { names, columns, .. } = read(&file("trees.mat"), json!({})).unwrap();
    let tested =
        xval.test_points(&Training { names, columns, classes: vec![-1, 1], regression: false }).unwrap();
    assert_eq!((tested.x1[0], tested.y[2]), (6.0, Some(-1)));
    let held_out = read(&file("trees.mat"), json!({"sheet": "Xval"})).unwrap();
    assert_eq!((held_out.x1[0], held_out.y), (6.0, vec![1, 1, -1, -1, 1]));
}

#[test]
fn other_formats_are_named_with_their_conversion() {
    let packed = miniz_oxide::deflate::compress_to_vec(b"RDX3\nX\n\0\0\0\x03 and a good deal more", 6);
    for (bytes, format, convert) in [
        ([&b"\x1F\x8B\x08\0\0\0\0\0\0\x03"[..], &packed].concat(), ".rda", "write.csv"),
        (b"\x1F\x8B\x08\x08\0\0\0\0\0\x03a.csv\0".to_vec(), "gzip", "gunzip"),
        (b"MATLAB 7.3 MAT-file, Platform".to_vec(), "7.3", "-v7"),
        (file("cells.mat"), "cell array", "writetable"),
        (file("objects.npy"), "objects", "to_csv"),
    ] {
        let message = Table::read(&bytes).unwrap_err().to_string();
        assert!(message.contains(format) && message.contains(convert), "{message}");
    }
}

#[test]
fn what_unpacks_too_large_is_refused() {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("xl/workbook.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(b"<a/>").unwrap();
    let mut boastful = archive.finish().unwrap().into_inner();
    let entry = boastful.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    boastful[entry + 24..][..4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    for bytes in [file("repeats.ods"), file("zeros.mat"), boastful] {
        assert!(matches!(Table::read(&bytes), Err(TableError::UnpacksTooLarge { .. })));
    }
}

#[test]
fn the_locale_tells_the_encoding() {
    let rows = "1.5,2,no\n3,4.5,yes\n".repeat(4000);
    for (encoding, locale, text) in [
        (encoding_rs::GBK, "zh-CN", "1,2,是\n3,4,否\n"),
        (encoding_rs::GBK, "zh_CN.GBK", "1,2,好\n3,4,坏\n5,6,好\n"),
        (encoding_rs::BIG5, "zh-Hant-TW", "身高,體重,性別\n1,2,男\n3,4,女\n"),
        (encoding_rs::EUC_KR, "ko-KR", "1,2,예\n3,4,아니오\n"),
        (encoding_rs::WINDOWS_1251, "ru-RU", "рост;вес;ответ\n1,5;2;да\n3;4;нет\n"),
        (encoding_rs::WINDOWS_1252, "en-US", "Temp (°C),b,c\n1.5,2,0\n3,4,1\n"),
        (encoding_rs::WINDOWS_1252, "en-GB", "place|x1|x2|y\ncafé|2.06|1.08|1\nshop|3|4|0\n"),
        (encoding_rs::WINDOWS_1252, "fr-FR", &format!("durée,b,c\n{rows}# fin d'été\n")),
    ] {
        let (bytes, expected) = (encoding.encode(text).0, read(text.as_bytes(), json!({})));
        assert_eq!(read(&bytes, json!({ "locale": locale })), expected, "{locale}");
        assert_eq!(
            read(&bytes, json!({"locale": "ja-JP", "encoding": encoding.name()})),
            expected,
            "{locale}"
        );
    }
    let wrong = read(b"a,b,c\n1,2,caf\xE9\n", json!({"encoding": "utf-8"}));
    assert_eq!(wrong, Err(TableError::WrongEncoding { encoding: "UTF-8", line: 2 }));
    assert!(matches!(
        read(b"1,2,3", json!({"encoding": "klingon"})),
        Err(TableError::UnknownEncoding { .. })
    ));
}

/// x1, x2 and y of the test points, as JSON.
fn tested(train: &str, choice: Value, test: &str) -> Result<Value, TableError> {
    let choice: Choice = serde_json::from_value(choice).unwrap();
    let Reading { y: mut classes, names, columns, .. } = Table::parse(train)?.points(&choice)?;
    classes.sort_unstable();
    classes.dedup();
    let read = Table::parse(test)?.test_points(&Training {
        names,
        classes,
        regression: choice.unlabelled,
        columns,
    })?;
    Ok(json!([read.x1, read.x2, read.y]))
}

#[test]
fn standardised_points_take_only_a_standardised_test_table() {
    let read = |test| tested("z(age),z(income),y\n-1,-1,no\n1,1,yes\n", json!({}), test);
    for raw in ["age,income,y\n23,1200,no\n", "23,1200,no\n41,5100,yes\n"] {
        assert!(matches!(read(raw), Err(TableError::Standardised)), "{raw}");
    }
    assert!(read("z(age),z(income),y\n0.5,0.25,yes\n").is_ok());
}

#[test]
fn a_test_table_is_read_like_the_training_one() {
    let (train, axes) = ("kind,a,b,c\noak,1.5,2,9.5\npine,3,4.5,8\n", json!({"x1": "c", "x2": "a"}));
    for (test, y) in [
        ("kind,a,b,c\nPINE,1,2,3\n", json!(1)),
        ("c,b,a,kind\n3,2,1,oak\n", json!(-1)),
        ("oak,1,2,3\n", json!(-1)),
        ("a,b,c\n1,2,3\n", Value::Null),
        ("1,2,3\n", Value::Null),
        ("kind,a,b,c\n,1,2,3\n", Value::Null),
    ] {
        assert_eq!(tested(train, axes.clone(), test), Ok(json!([[3.0], [1.0], [y]])), "{test}");
    }
    let refusal = |test| tested(train, axes.clone(), test).unwrap_err().to_string();
    assert!(refusal("kind,a,b,c\nelm,1,2,3\n").contains("line 2: class \"elm\""));
    assert!(refusal("kind,a,b\noak,1,2\n").contains("no column \"c\""));

    let three = "1.5,2,a\n3,4.5,b\n5,6,c\n";
    assert_eq!(tested(three, json!({"positive": "b"}), three).unwrap()[2], json!([-1, 1, -1]));
    assert_eq!(tested(three, json!({"positive": "b", "negative": "c"}), three).unwrap()[2], json!([1, -1]));
    assert_eq!(tested("1.5,2,1\n3,4.5,-1\n", json!({}), "u,v,w\n7,8,0\n").unwrap()[2], json!([-1]));
    for test in ["t\n7\n8.5\n", "7\n8.5\n", "t,h\n7,\n8.5,\n"] {
        let read = tested("t,h\n1.5,2\n3,4.5\n", json!({"unlabelled": true}), test);
        assert_eq!(read, Ok(json!([[7.0, 8.5], [null, null], [null, null]])), "{test}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_damaged_file_panics(name in prop::sample::select(&BINARY[..]), at in any::<prop::sample::Index>(), byte: u8, is_cut: bool) {
        let mut bytes = file(name);
        let at = at.index(bytes.len());
        if is_cut { bytes.truncate(at) } else { bytes[at] = byte }
        _ = Table::open(&bytes, &Opening::default()).map(|table| table.points(&Choice::default()));
    }
}
