//! Tables as people save and type them give the right points.
#![cfg(feature = "data")]

use smolab::data::table::{Choice, Reading, Skipped, Table};

fn read_bytes(bytes: &[u8]) -> Reading {
    Table::read(bytes)
        .and_then(|table| table.points(&Choice::default()))
        .unwrap_or_else(|error| panic!("{:?}: {error}", String::from_utf8_lossy(bytes)))
}

fn read(text: &str) -> Reading {
    read_bytes(text.as_bytes())
}

/// Asserts that each text holds the same three points, and lacks none.
fn assert_usual(texts: &[&str]) {
    for text in texts {
        let Reading { x1, x2, y, skipped, .. } = read(text);
        let usual = (vec![1.5, -2.0, 0.0], vec![3.0, 0.25, 7.0], vec![1, -1, -1], 0);
        assert_eq!((x1, x2, y, skipped.missing), usual, "{text:?}");
    }
}

#[test]
fn separators_and_line_ends() {
    assert_usual(&[
        "1.5,3,1\n-2,0.25,-1\n0,7,-1",
        "1.5,3,1,\r\n-2,0.25,0,\r\n,,,\r\n0,7,0,\r\n\r\n",
        "1.5\t3\t1\r-2\t0.25\t-1\r0\t7\t-1\r",
        "   a     b  c\n 1.5     3  1\n  -2  0.25  0\n\n   0     7  0 # odd\n",
        "1.5\t\t3\t1\n-2\t0.25\t0\n0 7\t0\n",
        "sep=;\na;b;c\n1,5;3;1\n-2;0,25;0\n0;7;0\n",
        "1,5 3 1\n-2 0,25 0\n0 7 0\n",
        "\"a\", \"b\", \"c\"\n\"1.5\", \"3\", \"yes\"\n-2, 0.25, no\n0, 7, \"no\"\n",
        "甲，乙，丙\n1.5，3，是\n-2，0.25，否\n0，7，否\n",
        "| a | b | c |\n|---|--:|---|\n| 1.5 | 3 | 1 |\n| -2 | 0.25 | 0 |\n| 0 | 7 | 0 |\n",
        "```csv\n1.5,3,1\n-2,0.25,0\n0,7,0\n```\n",
    ]);
}

#[test]
fn sparse_rows_and_preambles() {
    assert_usual(&[
        "+1 1:1.5 2:3 \n-1 1:-2 2:0.25 # note\n-1 2:7\n",
        "# from zero\n1 0:1.5 1:3\n0 qid:4 0:-2 1:0.25\n0 1:7\n",
    ]);
    assert_usual(&["@attribute k {1,2}\n@attribute a real\n@attribute spare real\n@attribute b real\n\
        @inputs a, b\n@outputs k\n@data\n2,1.5,9,3\n1,-2,8.5,0.25\n1,0,4,7\n"]);
    assert_eq!(read("1 1:2 2:3\n-1\n").x1, [2.0, 0.0]);
    let arff = "% about\n@RELATION r\n\n@ATTRIBUTE 'leaf size' real\n@attribute b real[0,7]\n\
                @attribute kind{a,b}\n@data\n1.5,3,'b, c'\n\n-2,0.25,a\n0,7,a\n";
    assert_usual(&[arff]);
    let names = read(arff).names;
    assert_eq!([names.x1, names.x2, names.positive], ["leaf size", "b", "b, c"]);
}

#[test]
fn ids_and_extra_columns() {
    assert_usual(&[
        "User ID ,a,b,c\n901,1.5,3,1\n17,-2,0.25,0\n55,0,7,0\n",
        ",a,b,c\n0,1.5,3,1\n1,-2,0.25,0\n2,0,7,0\n",
        "1,1.5,3,1\n2,-2,0.25,0\n3,0,7,0\n",
        "\"a\" \"b\" \"c\"\n\"1\" 1.5 3 \"z z\"\n\"2\" -2 0.25 \"k\"\n\"3\" 0 7 \"k\"\n",
        "a,b,c,remarks\n1.5,3,1,\"two\nlines\"\n-2,0.25,0,\n0,7,0\n",
        "c,a,b\nyes,1.5,3\nno,-2,0.25\nno,0,7\n",
        "1 1.5 3\n-1 -2 0.25\n-1 0 7\n",
        "label,y,x\n1,3,1.5\n0,0.25,-2\n0,7,0\n",
        "y,x3,x2,x1\n1,5,3,1.5\n0,6,0.25,-2\n0,8,7,0\n",
        "0,1,2\n1.5,3,1\n-2,0.25,0\n0,7,0\n",
        ",0,1,2\n0,1.5,3,1\n1,-2,0.25,0\n2,0,7,0\n",
        "0,1,2\n1.5,3.0,2.0\n-2.0,0.25,1.0\n0.0,7.0,1.0\n",
        "0,1,2,\n1.5,3.0,2.0,\n-2.0,0.25,1.0,\n0.0,7.0,1.0,\n",
        "x0,x1,y\n1.5,3,1\n-2,0.25,0\n0,7,0\n",
        "x2,x1,class\n3,1.5,1\n0.25,-2,0\n7,0,0\n",
        "\"a\",\"b\",\"c\"\n\"51\",1.5,3,1\n\"7\",-2,0.25,0\n\"9\",0,7,0\n",
        "a b c\nFiat 1.5 3 1\nVolvo -2 0.25 0\nMazda 0 7 0\n",
        "k\ta\tm\tb\nd\tc\tc\tcontinuous\nclass\t\tmeta\t\n2\t1.5\t8.5\t3\n1\t-2\t9\t0.25\n1\t0\t4\t7\n",
        "a\tb\tk\nc\tc\tno yes\n\t\t\n1.5\t3\tyes\n-2\t0.25\tno\n0\t7\tno\n",
        "2019,2020,class\n1.5,3,b\n-2,0.25,a\n0,7,a\n",
    ]);
}

#[test]
fn a_first_row_of_data_is_never_a_header() {
    assert_eq!(read("1,2,y\n3,4,n\n5,6,n\n").y, [1, -1, -1]);
    assert_eq!(read("0,1,2\n3,4,1\n5,6,1\n").y, [1, -1, -1]);
    assert_eq!(read("0,0,0\n0,1,1\n1,0,1\n1,1,0\n").y, [-1, 1, 1, -1]);
    assert_eq!(read("NA,2,yes\n3,4,no\n5,6,yes\n").skipped.lines, [1]);
}

#[test]
fn notes_are_counted_and_the_header_is_found() {
    for (text, notes) in [
        ("Survey 2020,,\n,,\na,b,c\n1.5,3,1\n-2,0.25,0\n0,7,0\nSource: us\n", 2),
        ("Size,,\na,b,c\n(cm),(kg),-\n1.5,3,1\n-2,0.25,0\n0,7,0\n", 2),
        ("a,b,c\n1.5,3,1\na,b,c\n-2,0.25,0\n0,7,0\nTotal,10.25,1\n", 2),
        ("# made by hand\n# a,b,c\n1.5,3,1\n#9,9,1\n-2,0.25,0\n0,7,0\n", 2),
        ("Data of 2020 and 2021\na b c\n1.5 3 1\n-2 0.25 0\n0 7 0\nthe end\n", 2),
    ] {
        assert_usual(&[text]);
        let reading = read(text);
        assert_eq!((&*reading.names.x1, reading.skipped.notes), ("a", notes), "{text:?}");
    }
}

#[test]
fn missing_values_are_counted_with_their_lines() {
    let reading = read("a,b,c\r\n,1,1\r\n1,2,1\r\n\r\n#N/A,2,0\r\n3,NaN,0\r\n3,4,?\r\n5,6,0\r\n7\r\n8,NA,1");
    assert_eq!(reading.x1, [1.0, 5.0]);
    assert_eq!(reading.skipped, Skipped { missing: 6, lines: vec![2, 5, 6, 7, 9], ..Skipped::default() });
    assert_eq!(read("id a b c\n1 2 3 1\n2 5 0\n3 4 4 0\n").skipped.lines, [3]);
}

#[test]
fn spellings_of_numbers() {
    for (cell, value) in [
        ("−2.5", -2.5),
        ("２．５", 2.5),
        ("(2.5)", -2.5),
        ("2.5-", -2.5),
        ("2,5E-1", 0.25),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1\u{a0}234,5", 1234.5),
        ("1'234", 1234.0),
        ("1,234,567", 1_234_567.0),
        ("0,125", 0.125),
        ("1.234", 1.234),
        ("40%", 40.0),
        ("-2,5 %", -2.5),
        ("$40,000", 40000.0),
        ("-£1,234.50", -1234.5),
        ("($ 12)", -12.0),
        ("1.234,5 €", 1234.5),
    ] {
        assert_eq!(read(&format!("{cell}\t3\t1\n4\t5\t0\n")).x1, [value, 4.0], "{cell}");
    }
    assert_eq!(read("1,234;3;1\n0,5;5;0\n").x1, [1.234, 0.5]);
    assert_eq!(read("19.000;3,5;1\n800;5;0\n").x1, [19000.0, 800.0]);
    assert_eq!(read("\"19,000\",3.5,1\n800,5,0\n").x1, [19000.0, 800.0]);
}

#[test]
fn the_greater_label_is_positive_in_any_order() {
    for (low, high) in [
        ("0", "1"),
        ("-1.0", "+1"),
        ("9", "10"),
        ("no", "Yes"),
        ("否", "是"),
        ("-", "+"),
        ("负例", "正例"),
        ("反例", "正例"),
        ("阴性", "阳性"),
        ("nein", "ja"),
    ] {
        assert_eq!(read(&format!("1.5,2.5,{low}\n3,4,{high}\n")).y, [-1, 1], "{low}");
        assert_eq!(read(&format!("1.5,2.5,{high}\n3,4,{low}\n")).y, [1, -1], "{low}");
    }
    let reading = read("1,2,1\n3,4,1.0\n5,6,+1\n7,8,−1\n");
    assert_eq!((reading.y, reading.names), (vec![1, 1, 1, -1], Default::default()));
    assert_eq!(read("1,2,b c\n3,4,ｂ\u{a0}c\n5,6,a\n").y, [1, 1, -1]);
    assert_eq!(read("1,2,thé\n3,4,the\u{301}\n5,6,eau\n").y, [1, 1, -1]);
    assert_eq!(read("1,2,yes\n3,4,YES\n5,6,no\n").y, [1, 1, -1]);
    for (label, sign) in [("0", -1), ("-1", -1), ("1", 1), ("2", 1), ("cat", 1)] {
        assert_eq!(read(&format!("5,2,{label}\n3,4,{label}\n6,7,{label}\n")).y, [sign; 3]);
    }
}

#[test]
fn byte_order_marks() {
    let text = "长度,重量,合格\r\n1.5,3,是\r\n-2,0.25,否\r\n";
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect::<Vec<_>>()
    };
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(read_bytes(&bytes), read(text));
    }
}

#[test]
fn an_export_keeps_its_class_names() {
    let reading = read("a,b,y,alpha,y_f,slack,kkt,class\n1,2,1,0,1,0,ok,ash\n3,4,-1,0,1,0,ok,'=oak\n");
    assert_eq!((reading.y, &*reading.names.positive, &*reading.names.negative), (vec![1, -1], "ash", "=oak"));
}

#[test]
fn an_export_reopens_losslessly() {
    for (header, x1, x2) in [
        ("x1,x2", "", ""),
        ("x,y", "x", "y"),
        ("x2,x1", "x2", "x1"),
        ("'=a,'-b", "=a", "-b"),
        ("# of rooms,id", "# of rooms", "id"),
        ("2019,2020", "2019", "2020"),
        ("\"a, b\",c;d", "a, b", "c;d"),
    ] {
        let reading = read(&format!(
            "{header},y,alpha,y_f,slack,kkt\n0.30000000000000004,1.234,1,0.5,1,0,ok\n-1e-300,2,-1,0,2,0,ok\n"
        ));
        assert_eq!([reading.names.x1, reading.names.x2], [x1, x2]);
        assert_eq!((reading.x1, reading.x2), (vec![0.1 + 0.2, -1e-300], vec![1.234, 2.0]));
        assert_eq!((reading.y, reading.skipped), (vec![1, -1], Skipped::default()));
    }
}
