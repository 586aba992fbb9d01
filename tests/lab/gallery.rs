//! Each example shows what it is there to show, and every figure can be drawn of anything.

use smolab::data::Document;
use smolab::data::gallery::{Example, Shape};
use smolab::explain::{Language, parse_number};
use smolab::plot::{Look, Marks, Stage, View};
use smolab::session::Session;
use smolab::{Status, predict, solve};

use crate::open;

#[test]
fn published_answers_are_the_computed_ones() {
    for example in
        [Example::LiHangExample, Example::LiHangExercise, Example::LiHangSoft, Example::Manning, Example::Xor]
    {
        let (published, answer) =
            (Example::published_for(&example.problem()).unwrap(), solve(&example.problem()));
        let parts = [
            (published.alpha, answer.alpha),
            (published.w, answer.w.unwrap_or_default().to_vec()),
            (Some(published.b), vec![answer.standing.b]),
        ];
        for (text, computed) in parts.into_iter().filter_map(|(text, computed)| Some((text?, computed))) {
            let numbers: Vec<_> =
                text.trim_matches(['(', ')']).split(", ").map(|part| parse_number(part).unwrap()).collect();
            assert_eq!(numbers.len(), computed.len());
            assert!(numbers.iter().zip(computed).all(|(a, b)| (a - b).abs() < 1e-12), "{example:?}");
        }
    }
}

#[test]
fn the_teaching_examples_make_their_points() {
    let welcome = open(Example::Welcome.problem());
    assert!(welcome.run().log().len() == 5 && welcome.run().log().iter().all(|entry| entry.pair().is_some()));
    assert!(welcome.run().alpha().iter().all(|&alpha| alpha < welcome.run().problem().c()));
    assert!(open(Example::Clipping.problem()).run().log()[0].pair().unwrap().update.clipped);
    let idle = solve(&Example::IdleOnMargin.problem());
    assert_eq!((idle.alpha[1], idle.margins[1]), (0.0, 1.0));
    assert!(open(Example::BiasRange.problem()).run().uniqueness().b_range.is_some());
    for shape in [
        Shape::Blobs,
        Shape::Overlap,
        Shape::Outlier,
        Shape::Imbalance,
        Shape::Xor,
        Shape::Circles,
        Shape::Moons,
        Shape::Spirals,
        Shape::FourClasses,
        Shape::Trend,
        Shape::Wave,
        Shape::Strays,
    ] {
        let [first, again, other] = [1, 1, 2].map(|seed| shape.problem(300, 0.3, seed).unwrap());
        assert!(first.x1() == again.x1() && first.x1() != other.x1());
        assert_eq!(solve(&first).status, Status::Optimal);
    }
}

/// The errors are those of scikit-learn's `SVC(kernel="linear", C=10)` on the same columns.
#[test]
fn real_measurements_are_whole_and_classified_as_elsewhere() {
    for (example, counts, errors) in
        [(Example::Iris, [50, 50, 50], 5), (Example::Penguins, [151, 68, 123], 12)]
    {
        let problem = example.problem();
        assert_eq!([-1, 1, 2].map(|label| problem.dataset().count(label)), counts);
        let predicted = predict(&problem, &solve(&problem), problem.x1(), problem.x2()).unwrap().labels;
        assert_eq!(predicted.iter().zip(problem.y()).filter(|(got, wanted)| got != wanted).count(), errors);
    }
}

#[test]
fn the_pinwheel_ties_in_its_middle_and_nowhere_near_its_points() {
    let problem = Example::Tie.problem();
    let tied = |x1: &[f64], x2: &[f64]| predict(&problem, &solve(&problem), x1, x2).unwrap().tied;
    assert_eq!(tied(&[4.0], &[3.0]), [true]);
    assert_eq!(tied(problem.x1(), problem.x2()), [false; 9]);
}

#[test]
fn every_view_of_every_awkward_case_is_finite_svg() {
    let views = [View::Plot, View::Box, View::Parabola, View::Progress, View::Bars, View::Sum, View::Race];
    let look = Look { size: [400.0, 300.0], dark: false, language: Language::Zh };
    for file in std::fs::read_dir("tests/cases").unwrap() {
        let Ok(document) = Document::from_json(&std::fs::read_to_string(file.unwrap().path()).unwrap())
        else {
            continue;
        };
        let mut session = Session::new(document);
        let mut stage = Stage::new(session.run(), look.size, None);
        for position in [usize::MAX, 0, 1, 2] {
            session.seek(position);
            stage.race(session.run()).advance();
            let marks = Marks {
                hulls: true,
                focus: Some(0),
                first: Some(1),
                probe: Some([1.0, 1.0]),
                ..Marks::default()
            };
            for svg in views.map(|view| stage.draw(view, &session, look, &marks, 0.5).svg()) {
                assert!(
                    svg.starts_with("<svg width=\"400\" height=\"300\"")
                        && svg.trim_end().ends_with("</svg>")
                );
                assert!(!svg.contains("NaN") && !svg.contains("214748364"), "{svg}");
            }
        }
    }
}
