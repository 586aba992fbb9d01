//! These files were written by format version 2, and must open whole for ever. Never regenerate them.

use smolab::data::{Document, link};
use smolab::session::Session;
use smolab::{FeatureMap, Kernel, Task};

fn kinds() -> [(&'static str, Task, Kernel); 6] {
    let classify = |weights, balanced, nu| Task::Classify { weights, balanced, nu };
    [
        ("weights", classify(vec![(1, 3.0)], false, None), Kernel::Linear),
        ("balanced-map", classify(vec![], true, None), Kernel::Map { map: FeatureMap::Saddle }),
        ("nu", classify(vec![], false, Some(0.5)), Kernel::Rbf { gamma: 0.5 }),
        ("classes", Task::default(), Kernel::Linear),
        (
            "regress",
            Task::Regress { epsilon: 0.25 },
            Kernel::Polynomial { gamma: 0.5, degree: 2, coef0: 1.0 },
        ),
        ("one-class", Task::OneClass { nu: 0.3 }, Kernel::Rbf { gamma: 0.5 }),
    ]
}

const X1: [f64; 7] = [0.0, 1.0, 0.5, 3.0, 4.0, 2.0, 1.5];
const X2: [f64; 7] = [0.0, 0.5, 2.0, 1.0, 2.5, 4.0, 3.0];

#[test]
fn version_2_opens_whole() {
    for (kind, task, kernel) in kinds() {
        let frozen = |form: &str, extension: &str| {
            std::fs::read_to_string(format!("tests/frozen/{form}-v2-{kind}.{extension}")).unwrap()
        };
        let text = frozen("scene", "json");
        let saved = Document::from_json(&text).unwrap().run.unwrap();
        for document in [Document::from_json(&text), link::decode(&frozen("link", "txt"))] {
            let session = Session::new(document.unwrap());
            let (run, problem, names) = (session.run(), session.run().problem(), session.names());
            assert_eq!(
                (problem.task(), problem.kernel(), problem.x1(), problem.x2()),
                (&task, kernel, &X1[..], &X2[..])
            );
            let is_many = kind == "classes";
            assert_eq!(
                [&names.x1, names.class(-1), names.class(2)],
                ["密度", "ash", if is_many { "elm" } else { "" }]
            );
            assert_eq!(
                (run.index(), run.position(), run.log().len()),
                (if is_many { 2 } else { 0 }, 1, 2),
                "{kind}"
            );
            let alpha = saved.alpha.dense(run.alpha().len()).unwrap();
            assert!(
                alpha.iter().zip(run.alpha()).all(|(a, b)| (a - b).abs() < 1e-9)
                    && alpha.iter().any(|&a| a > 0.0)
            );
        }
    }
}
