//! What the solver supplies to lessons, against answers worked by hand.

use proptest::prelude::*;
use smolab::data::Scene;
use smolab::data::gallery::Example;
use smolab::explain::{Objection, Quantity, Selection, Verdict, Which};
use smolab::session::Session;
use smolab::{Kernel, Problem, Status};

fn solved(problem: Problem) -> Session {
    Session::new(Scene::from(problem).into())
}

fn text(session: &Session, name: &str) -> Option<String> {
    Quantity::named(session, name, true).map(|quantity| quantity.text)
}

#[test]
fn quantities_are_the_textbooks() {
    let session = solved(Example::LiHangExample.problem());
    for (name, expected) in [
        ("w", "(1/2, 1/2)"),
        ("b", "−2"),
        ("margin", "2.828"),
        ("primal", "1/4"),
        ("dual", "1/4"),
        ("alpha_sum", "1/2"),
        ("support", "2"),
        ("c", "∞"),
        ("x 2", "(4, 3)"),
        ("f 2", "3/2"),
        ("dot 2", "7/2"),
        ("yf 3", "1"),
        ("error 2", "1/2"),
        ("k 1 2", "21"),
    ] {
        assert_eq!(text(&session, name).as_deref(), Some(expected), "{name}");
    }
    for name in
        ["", "gamma", "alpha", "alpha 0", "alpha 4", "alpha -1", "w 1", "eta 1 1", "k 1 2 3", "nonsense"]
    {
        assert_eq!(text(&session, name), None, "{name}");
    }
}

#[test]
fn a_step_is_worked_from_the_iterate_on_screen() {
    let mut session = solved(Example::LiHangSoft.problem());
    session.reset();
    session.step_pair(0, 4).unwrap();
    let step = ["eta", "low", "high", "top", "new", "partner"]
        .map(|name| text(&session, &format!("{name} 3 5")).unwrap());
    assert_eq!(step, ["1", "1/2", "1", "5/2", "1", "1/2"]);
}

#[test]
fn a_scene_without_a_solution_has_no_line_to_report() {
    let session = solved(Example::Xor.problem().with_kernel(Kernel::Linear).unwrap());
    assert_eq!(text(&session, "separable").as_deref(), Some("0"));
    assert_eq!(["wrong", "margin", "w", "b", "f 1"].map(|name| text(&session, name)), [const { None }; 5]);
}

#[test]
fn every_b_of_a_range_is_right() {
    // All four α are at C = 1/20, so w = (1/4, 1/10), and y·f ≤ 1 leaves b from −1.35 to −0.3.
    let session = solved(Example::BiasRange.problem());
    let verdicts = ["-1.35", "-1", "-0.3", "-2", "0.5"].map(|typed| Quantity::mark(&session, "b", typed));
    assert_eq!(verdicts, [Verdict::Right, Verdict::Right, Verdict::Right, Verdict::Wrong, Verdict::Wrong]);
}

#[test]
fn either_side_of_a_square_holds_its_band() {
    let (x1, x2) = (vec![0.0, 0.0, 2.0, 2.0, 3.0], vec![0.0, 2.0, 0.0, 2.0, 1.0]);
    let session = solved(Problem::new(x1, x2, vec![-1, -1, 1, 1, 1], Kernel::Linear, f64::INFINITY).unwrap());
    assert_eq!(Selection::of(session.run(), Which::Support).possible, [0, 1, 2, 3]);
    let suffices = |points: &[usize]| Selection::suffices(session.run(), points);
    assert!(suffices(&[0, 2]) && suffices(&[1, 3]) && suffices(&[0, 1, 2, 3]));
    assert!(!suffices(&[0, 3]) && !suffices(&[0, 1]) && !suffices(&[]));
}

#[test]
fn a_wrong_line_is_told_why() {
    let session = solved(Example::LiHangExample.problem());
    let objection =
        |w, b| Objection::to(w, b, session.run()).map(|Objection { point, value }| (point, value));
    assert_eq!(objection([0.25, 0.25], -1.0), Some((Some(0), "0.5".into())));
    assert_eq!(objection([1.0, 0.0], -2.0), Some((None, "0.5".into())));
    assert_eq!(objection([0.5, 0.5], -2.0), None);
}

#[test]
fn the_exercise_takes_two_steps_and_not_one() {
    let mut session = solved(Example::LiHangExercise.problem());
    session.reset();
    assert_eq!(session.run().route(1), None);
    assert_eq!(session.run().route(100).map(|pairs| pairs.len()), Some(2));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_route_followed_by_hand_ends_at_the_optimum(points in prop::collection::vec((0..8, 0..8), 2..8)) {
        let (x1, x2) = points.iter().map(|&(a, b)| (f64::from(a), f64::from(b))).unzip();
        let y = (0..points.len()).map(|k| if k % 2 == 0 { 1 } else { -1 }).collect();
        let mut session = solved(Problem::new(x1, x2, y, Kernel::Linear, 1.0).unwrap());
        session.reset();
        for [i, j] in session.run().route(2000).unwrap() {
            session.step_pair(i, j).unwrap();
        }
        prop_assert_eq!(session.run().status(), Status::Optimal);
    }
}
