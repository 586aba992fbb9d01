//! Test points, the assessment and the map.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use smolab::data::{Document, Scene, Source, TestSet, link};
use smolab::data::{MapRequest, TuneMap, gallery::Shape};
use smolab::explain::{Assessment, Diagnosis, Language};
use smolab::plot::{Look, Marks, Stage, View};
use smolab::session::{Edit, SAVED_STEPS, Session, TestEdit};
use smolab::{Kernel, Problem, Task, solve};

fn generated(shape: Shape, size: usize, noise: f64, seed: u32) -> Session {
    let problem = shape.problem(size, noise, seed.into()).unwrap();
    let test = TestSet::fresh(Source { shape, noise, seed }).unwrap();
    let mut session = Session::new(Scene { test, ..problem.into() }.into());
    session.wait();
    session
}

fn change(session: &mut Session, edit: Edit) {
    session.edit(&edit, None, false).unwrap();
    session.wait();
}

fn training_text(session: &Session) -> String {
    let mut document = session.document(SAVED_STEPS);
    document.scene.test = TestSet::default();
    document.to_json()
}

fn map_text(session: &Session) -> String {
    format!("{:?}", TuneMap::fill(session.run().problem(), &MapRequest::default(), &mut |_| ()).unwrap())
}

#[test]
fn changing_a_test_point_changes_no_fit_and_is_saved_and_undone() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let mut session = generated(Shape::Moons, 30, 0.5, 1);
    let (fit, map, revision) = (training_text(&session), map_text(&session), session.run().revision());
    let mut states = Vec::new();
    for _ in 0..40 {
        let (point, at) = (random.random_range(0..200), [(); 2].map(|()| random.random_range(-3.0..3.0)));
        let edit = match random.random_range(0..6) {
            0 => TestEdit::Draw,
            1 => TestEdit::RemoveTest { points: vec![point] },
            2 => TestEdit::MoveTest { point, to: at },
            3 => TestEdit::Load { x1: at.to_vec(), x2: vec![1.0, 2.0], y: vec![None, Some(-1)] },
            _ => TestEdit::AddTest { at: vec![at], y: 1 },
        };
        states.push(format!("{:?}", session.test()));
        session.edit_test(&edit, None).unwrap();
        assert_eq!((training_text(&session), session.run().revision()), (fit.clone(), revision));
        let reopened = link::decode(&link::encode(&session.document(0)).unwrap()).unwrap();
        assert_eq!(format!("{:?}", reopened.scene.test), format!("{:?}", session.test()));
    }
    assert_eq!(map_text(&session), map);
    while let Some(state) = states.pop() {
        session.undo(false);
        assert_eq!(format!("{:?}", session.test()), state);
    }
}

#[test]
fn a_hold_out_is_stratified_seeded_and_reversible() {
    let mut session = generated(Shape::Imbalance, 70, 0.3, 1);
    let whole = session.run().problem().dataset().clone();
    let mut held = |share, seed| {
        session.edit_test(&TestEdit::HoldOut { share, seed }, None).unwrap();
        let (points, training) = (session.test().points(), session.run().problem());
        assert!(points.iter().all(|point| (0..training.len()).all(|k| training.point(k) != point.at)));
        let counts = [1, -1].map(|y| training.dataset().count(y));
        (counts, points.iter().map(|point| point.row.unwrap()).collect::<Vec<_>>())
    };
    let first = held(0.3, 1);
    assert_eq!((first.0, first.1.len()), ([7, 42], 21));
    assert_ne!(held(0.3, 2), first);
    assert_eq!(held(0.3, 1), first);
    assert_eq!(held(1.0, 1).0, [1, 1]);
    session.edit_test(&TestEdit::ClearTest, None).unwrap();
    assert_eq!(*session.run().problem().dataset(), whole);
}

#[test]
fn standardising_takes_its_scale_from_the_training_points_alone() {
    let text = r#"{"x1":[0,2],"x2":[10,30],"y":[1,-1],"test":{"x1":[5],"x2":[0],"y":[1]}}"#;
    let mut session = Session::new(Document::from_json(text).unwrap());
    change(&mut session, Edit::Standardise);
    assert_eq!(session.test().points()[0].at, [4.0, -2.0]);
    change(&mut session, Edit::Clear);
    assert!(session.test().is_blank());
}

#[test]
fn the_confusion_table_counts_by_hand() {
    // The boundary is x₁ = 0, with +1 on the right.
    let test = r#""test":{"x1":[1,2,-1,-3,4,5,6],"x2":[0,0,0,0,0,0,0],"y":[1,1,1,-1,-1,-1,null]}"#;
    let text = format!(r#"{{"x1":[1,-1,3],"x2":[0,0,0],"y":[1,-1,1],{test}}}"#);
    let judged = Assessment::new(&Session::new(Document::from_json(&text).unwrap()), None).unwrap();
    let rows: Vec<_> = judged.confusion.iter().map(|row| (row.y, &row.predicted[..], row.recall)).collect();
    assert_eq!(rows, [(-1, &[1, 2][..], Some(1.0 / 3.0)), (1, &[1, 2][..], Some(2.0 / 3.0))]);
    let test = judged.test.unwrap();
    assert_eq!((judged.training.wrong, test.wrong, test.count, judged.support), (0, 3, 6, 2));
}

#[test]
fn regression_shows_its_mean_error() {
    let text = r#"{"x1":[0,1,2],"x2":[0,1,2],"c":100,"task":{"type":"regress","epsilon":0},
        "test":{"x1":[3,4,5],"x2":[4,2,null]}}"#;
    let judged = Assessment::new(&Session::new(Document::from_json(text).unwrap()), None).unwrap();
    let test = judged.test.unwrap();
    assert!(judged.training.error < 1e-6 && (test.error - 1.5).abs() < 1e-6 && test.count == 2);
}

#[test]
fn the_support_vectors_bound_the_leave_one_out_error() {
    for seed in 0..5 {
        let session = generated(Shape::Overlap, 24, 0.3, seed);
        let problem: &Problem = session.run().problem();
        let is_missed = |&k: &usize| {
            let rest =
                problem.subset(&(0..problem.len()).filter(|&row| row != k).collect::<Vec<_>>()).unwrap();
            let [x1, x2] = problem.point(k);
            smolab::predict(&rest, &solve(&rest), &[x1], &[x2]).unwrap().labels[0] != problem.y()[k]
        };
        assert!(
            (0..problem.len()).filter(is_missed).count() <= Assessment::new(&session, None).unwrap().support
        );
    }
}

#[test]
fn a_fault_is_named_only_where_the_numbers_show_it() {
    let verdict = |shape, noise, seed, kernel: Option<Kernel>| {
        let mut session = generated(shape, 60, noise, seed);
        kernel.into_iter().for_each(|kernel| change(&mut session, Edit::SetKernel { kernel }));
        assert!(matches!(session.run().problem().task(), Task::Classify { .. }));
        Assessment::new(&session, None).unwrap().verdict
    };
    let narrow = Some(Kernel::Rbf { gamma: 30.0 });
    assert_eq!(verdict(Shape::Moons, 0.3, 1, narrow), Some(Diagnosis::Overfitting));
    for seed in 1..8 {
        assert_eq!(verdict(Shape::Overlap, 0.3, seed, narrow), Some(Diagnosis::Overfitting), "{seed}");
        assert_eq!(verdict(Shape::Circles, 0.3, seed, Some(Kernel::Linear)), Some(Diagnosis::Underfitting));
        for shape in [Shape::Blobs, Shape::Overlap, Shape::Moons, Shape::Circles, Shape::Xor] {
            assert_eq!(verdict(shape, 0.3, seed, None), None, "{shape:?} {seed}");
        }
    }
}

#[test]
fn the_map_its_curve_and_the_grid_are_drawn_for_every_task() {
    let look = Look { size: [440.0, 330.0], dark: false, language: Language::En };
    let tasks = [Task::default(), Task::Regress { epsilon: 0.1 }, Task::OneClass { nu: 0.2 }];
    let cubic = Kernel::Polynomial { gamma: 0.3, degree: 3, coef0: 1.0 };
    for (task, kernel) in
        tasks.iter().flat_map(|task| [Kernel::Linear, cubic, Kernel::Rbf { gamma: 1.0 }].map(|k| (task, k)))
    {
        let mut session = generated(Shape::Moons, 20, 0.3, 1);
        change(&mut session, Edit::SetTask { task: task.clone() });
        change(&mut session, Edit::SetKernel { kernel });
        let mut stage = Stage::new(session.run(), look.size, None);
        for (view, words) in
            [(View::Map, "cross-validation"), (View::Grid, "train "), (View::Errors, "test points")]
        {
            let is_drawn = stage.tuning.complete(view, session.run().problem()).is_ok();
            assert_eq!(is_drawn, view != View::Map || !matches!(task, Task::OneClass { .. }));
            let svg = stage.draw(view, &session, look, &Marks::default(), 1.0).svg();
            assert!(svg.contains(words) == is_drawn && !svg.contains("NaN"), "{task:?} {kernel:?} {view:?}");
        }
    }
}
