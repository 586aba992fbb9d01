//! Scene files, links and exports.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use smolab::data::table::{Choice, Table};
use smolab::data::{DataError, Document, Input, Names, Scene, link};
use smolab::explain::{Iterate, Language, csv};
use smolab::plot::{Look, Marks, Stage, View};
use smolab::session::Session;
use smolab::{Kernel, Problem, Reason, Rule};

fn frozen(name: &str) -> String {
    std::fs::read_to_string(format!("tests/frozen/{name}")).unwrap()
}

/// These files were written by format version 1, and must open whole for ever. Never regenerate them.
#[test]
fn version_1_opens_whole() {
    let autosave: serde_json::Value = serde_json::from_str(&frozen("autosave-v1.json")).unwrap();
    let scenes = [frozen("scene-v1.json"), autosave["scene"].as_str().unwrap().into()]
        .map(|text| Document::from_json(&text));
    for document in scenes.into_iter().chain([link::decode(&frozen("link-v1.txt"))]).map(Result::unwrap) {
        let (view, names) = (document.view.clone().unwrap(), &document.scene.names);
        assert_eq!((&*view.panel, view.hulls, view.window.is_some()), ("points", true, true));
        assert_eq!([&*names.x1, &names.x2, &names.positive, &names.negative], ["密度", "sugar", "yes", "no"]);
        let session = Session::new(document);
        let run = session.run();
        assert_eq!((run.problem().x1(), run.problem().c()), (&[1.0, 2.0, 3.0, 2.0, 3.0][..], f64::INFINITY));
        assert_eq!(
            (run.rule(), run.position(), run.log().len(), session.is_following()),
            (Rule::MaxViolating, 1, 2, false)
        );
        assert_eq!(run.record().map(|step| (step.update.pair, step.reason)), Some(([0, 4], Reason::Hand)));
        assert_eq!(Iterate::new(run, true).summary().alpha.unwrap(), "(1/2, 0, 0, 0, 1/2)");
    }
}

#[test]
fn version_1_may_have_notes_under_the_keys_of_version_2() {
    let noted = frozen("scene-v1.json").replacen('{', r#"{"task" : "homework 3", "test": [true], "#, 1);
    let [noted, plain] =
        [noted, frozen("scene-v1.json")].map(|text| Document::from_json(&text).unwrap().to_json());
    assert_eq!(noted, plain);
}

#[test]
fn bad_scenes_and_links_name_their_cause() {
    let refusal = |text: &str| Input::read(text.as_bytes()).unwrap_err().to_string();
    let with = |extra: &str| refusal(&format!(r#"{{"x1": [1], "x2": [2], "y": [1], {extra}}}"#));
    assert!(
        refusal(r#"{"x1": [1, NaN], "x2": [1, 2], "y": [1, -1]}"#)
            .contains("x1[1] in the scene file is not a finite")
    );
    assert!(
        refusal(r#"{"x1": [1], "x2": [-Infinity], "y": [1]}"#)
            .contains("x2[0] in the scene file is not a finite")
    );
    assert!(refusal(r#"{"x1": [1e999], "x2": [1], "y": [1]}"#).contains("not a finite"));
    assert!(refusal(r#"{"x1": [1], "x2": [1], "y": [0]}"#).contains("y of point 1"));
    assert!(refusal(r#"{"x1": [1], "y": [1]}"#).contains("x2"));
    assert!(refusal(r#"{"version": 3, "points": []}"#).contains("newer"));
    assert!(refusal("// mine\n{\"x1\": [1, 2]}").contains("scene file"));
    assert!(with(r#""c": "hard""#).contains("C must"));
    assert!(
        with(r#""kernel": {"type": "polynomial", "gamma": 1, "degree": 2.5, "coef0": 1}"#).contains("degree")
    );
    assert!(with(r#""kernel": {"type": "rbf", "gamma": null}"#).contains("gamma"));

    let good = frozen("link-v1.txt");
    assert_eq!(link::decode(&good[..good.len() - 9]).unwrap_err(), DataError::DamagedLink);
    assert_eq!(link::decode("3.anything").unwrap_err(), DataError::Newer { version: 3 });
    assert_eq!(
        link::decode(&format!("1.{}", "A".repeat(link::MAX_LENGTH))).unwrap_err(),
        DataError::LinkTooLarge
    );
}

#[test]
fn a_scene_edited_by_hand_opens_solved() {
    let session =
        Session::new(Document::from_json(&frozen("scene-v1.json").replace("\"inf\"", "0.1")).unwrap());
    assert_eq!((session.run().problem().c(), session.run().status()), (0.1, smolab::Status::Optimal));
}

#[test]
fn names_stay_text() {
    let names = Names {
        x1: "=1+1".into(),
        x2: "<b>&\u{1}\"".into(),
        positive: "</text><script>".into(),
        ..Names::default()
    };
    let problem = Problem::new(vec![0.0, 1.0], vec![0.0, 1.0], vec![1, -1], Kernel::Linear, 1.0).unwrap();
    let session = Session::new(Scene { names: names.clone(), ..problem.into() }.into());
    assert!(csv(&session).starts_with("'=1+1,"));
    let look = Look { size: [800.0, 500.0], dark: false, language: Language::En };
    let svg = Stage::new(session.run(), look.size, None)
        .draw(View::Plot, &session, look, &Marks::default(), 1.0)
        .svg();
    assert!(svg.contains("&lt;/text&gt;&lt;script&gt;") && !svg.contains("<b>") && !svg.contains('\u{1}'));
}

fn coordinate() -> impl Strategy<Value = f64> {
    prop_oneof![
        (-5000..5000).prop_map(|k| f64::from(k) / 1000.0),
        -1e6..1e6,
        (-1.0..1.0, -40..40).prop_map(|(x, e): (f64, i32)| x * 10f64.powi(e))
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn export_then_import_is_lossless(
        points in prop::collection::vec((coordinate(), coordinate(), any::<bool>()), 1..20),
        name in "[=@a-z密度][a-z ,;\"密度]{0,5}[k-w]",
    ) {
        let (x1, x2) = points.iter().map(|point| (point.0, point.1)).unzip();
        let y = points.iter().map(|point| if point.2 { 1 } else { -1 }).collect();
        let problem = Problem::new(x1, x2, y, Kernel::Linear, 1.0).unwrap();
        let names = Names { x1: name, ..Names::default() };
        let json = Document::from(Scene { names: names.clone(), ..problem.clone().into() }).to_json();
        prop_assert_eq!(&Document::from_json(&json).unwrap().to_json(), &json);
        let table = Table::read(csv(&Session::new(Scene { names, ..problem.into() }.into())).as_bytes()).unwrap();
        let scene = Scene::from_table(table.points(&Choice::default()).unwrap()).unwrap();
        prop_assert_eq!(Document::from(scene).to_json(), json);
    }

    #[test]
    fn an_altered_link_is_refused_or_unchanged(at in any::<prop::sample::Index>(), junk in "\\PC{0,3}", cut in 0..4usize) {
        let good = frozen("link-v1.txt").trim().to_owned();
        let at = at.index(good.len() - cut);
        if let Ok(document) = link::decode(&format!("{}{junk}{}", &good[..at], &good[at + cut..])) {
            prop_assert_eq!(document.to_json(), link::decode(&good).unwrap().to_json());
        }
    }

    #[test]
    fn an_altered_scene_opens_feasibly_or_not_at_all(at in any::<prop::sample::Index>(), junk in "-?[0-9]{1,20}(e-?[0-9]{1,3})?") {
        let good = frozen("scene-v1.json");
        let digits: Vec<_> = good.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
        let at = *at.get(&digits);
        if let Ok(session) = Document::from_json(&format!("{}{junk}{}", &good[..at], &good[at + 1..])).map(Session::new) {
            prop_assert!(session.run().alpha().iter().all(|alpha| alpha.is_finite() && *alpha >= 0.0));
        }
    }
}
