//! Every task through the session: a seeded model of its use, and each thing that is said or exported.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use smolab::data::gallery::Shape;
use smolab::data::table::{Choice, Table};
use smolab::data::{Document, Scene, link};
use smolab::explain::{Account, Derivation, Iterate, Language, Notation, Worksheet, csv, python, sentence};
use smolab::session::{Edit, Run, SAVED_STEPS, Session};
use smolab::{Dataset, FeatureMap, Kernel, Problem, ProblemError, Status, Stuck, Task, predict, solve};

use crate::open;

pub fn scene(points: &[([f64; 2], i8)], task: Task, kernel: Kernel, c: f64) -> Problem {
    let [x1, x2] = [0, 1].map(|axis| points.iter().map(|point| point.0[axis]).collect());
    Problem::with_task(
        Dataset::new(x1, x2, points.iter().map(|point| point.1).collect()).unwrap(),
        task,
        kernel,
        c,
    )
    .unwrap()
}

pub const THREE: [([f64; 2], i8); 8] = [
    ([0.0, 0.0], -1),
    ([4.0, 1.0], 1),
    ([2.0, 4.0], 2),
    ([1.0, 1.0], -1),
    ([5.0, 2.0], 1),
    ([3.0, 5.0], 2),
    ([3.5, 1.5], -1),
    ([1.0, 3.0], 2),
];

pub fn tasks() -> [Task; 5] {
    let classify = |weights: &[_], balanced| Task::Classify { weights: weights.to_vec(), balanced, nu: None };
    [
        Task::default(),
        classify(&[(1, 3.0), (2, 0.5)], false),
        classify(&[], true),
        Task::Regress { epsilon: 0.5 },
        Task::OneClass { nu: 0.3 },
    ]
}

fn edit(session: &mut Session, edit: Edit) {
    session.edit(&edit, None, false).unwrap();
    session.wait();
}

/// Does one thing that a user might, under any task. A refused edit must change nothing.
fn act(session: &mut Session, random: &mut ChaCha8Rng) {
    let point = random.random_range(0..session.run().problem().len().max(1));
    let (at, y) = (
        [(); 2].map(|()| f64::from(random.random_range(-8..8)) / 2.0),
        *[-1, 1, 2, 3].choose(random).unwrap(),
    );
    let change = match random.random_range(0..16) {
        0 | 1 => Edit::Add { at: vec![at], y },
        2 => Edit::RelabelAs { point, y },
        3 => Edit::SetTask { task: tasks().choose(random).unwrap().clone() },
        4 => Edit::SetEpsilon { epsilon: *[0.0, 0.25, 20.0].choose(random).unwrap() },
        5 => Edit::SetNu { nu: *[1e-3, 0.4, 0.6, 1.0].choose(random).unwrap() },
        6 => Edit::SetWeight { y, weight: *[0.2, 1.0, 5.0].choose(random).unwrap() },
        7 => Edit::SetKernel { kernel: Kernel::Map { map: *FeatureMap::ALL.choose(random).unwrap() } },
        8 => Edit::Move { point, to: at },
        9 => return session.choose_pair(random.random_range(0..6)),
        _ => return crate::session::act(session, random),
    };
    let (before, labels) = (session.document(SAVED_STEPS).to_json(), session.run().problem().y().to_vec());
    if session.edit(&change, random.random_bool(0.5).then_some(1), false).is_err() {
        assert_eq!(session.document(SAVED_STEPS).to_json(), before);
    } else if !matches!(change, Edit::Add { .. } | Edit::RelabelAs { .. }) {
        assert_eq!(session.run().problem().y(), labels);
    }
}

/// Feasibility and any claim of optimality, from the task's own definition and by plain sums.
fn assert_sound(run: &Run) {
    let (problem, n) = (run.problem(), run.problem().len());
    let rows: Vec<_> = (0..n).filter_map(|point| Some((point, run.row(point)?))).collect();
    let sign = |point: usize| {
        run.classes().map_or(1.0, |[_, high]| if problem.y()[point] == high { 1.0 } else { -1.0 })
    };
    let place = |point| run.seen(problem.point(point));
    let term = |i: usize, alpha: f64, k: usize| alpha * sign(i) * problem.kernel().value(place(i), place(k));
    let (total, mass) =
        rows.iter().fold((0.0, 0.0), |(t, m), (i, s)| (t + s.alpha * sign(*i), m + s.alpha.abs()));
    let wanted = if let Task::OneClass { nu } = problem.task() { nu * n as f64 } else { 0.0 };
    assert!((total - wanted).abs() <= 1e-9 * (1.0 + mass), "{problem:?}");
    for (k, state) in &rows {
        let f = rows.iter().map(|(i, s)| term(*i, s.alpha, *k)).sum::<f64>() + run.standing().b;
        // `shortfall` is how far the point is past its edge, on the side that its α pushes back from.
        let (margin, shortfall, upper) = match *problem.task() {
            Task::Classify { .. } => {
                let weight = problem.task().weight(problem.dataset(), problem.y()[*k]);
                (sign(*k) * f, 1.0 - sign(*k) * f, problem.c() * weight)
            }
            Task::Regress { epsilon } => {
                (problem.x2()[*k] - f, (problem.x2()[*k] - f).abs() - epsilon, problem.c())
            }
            Task::OneClass { .. } => (f, -f, 1.0),
        };
        assert!((margin - state.margin).abs() <= 1e-6 + 1e-11 * mass, "{problem:?}");
        assert!(state.alpha.abs() <= upper * (1.0 + 1e-12));
        if run.status() == Status::Optimal {
            assert!(state.alpha.abs() >= upper * (1.0 - 1e-9) || shortfall <= 1.1e-3, "{problem:?}");
            assert!(state.alpha == 0.0 || shortfall >= -1.1e-3, "{problem:?}");
        }
    }
}

#[test]
fn random_use_of_every_task_stays_sound_and_reopens() {
    let mut optima = [0; 3];
    for seed in 0..40 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut session = open(scene(&THREE, tasks()[seed as usize % 5].clone(), Kernel::Linear, 1.0));
        for round in 0..100 {
            act(&mut session, random);
            session.wait();
            session.runs().iter().for_each(assert_sound);
            let (run, problem) = (session.run(), session.run().problem());
            assert!(
                session
                    .runs()
                    .iter()
                    .all(|other| other.index() == run.index() || other.status() != Status::Running)
            );
            if session.status() == Status::Optimal && !run.is_rough() {
                let fresh =
                    smolab::Solver::new(run.dual()).take(2000).last().map(|step| step.after.dual_objective);
                let ours = run.standing().dual_objective;
                assert!(fresh.is_none_or(|fresh| fresh <= ours + 1e-6 * (1.0 + ours.abs())), "{problem:?}");
                optima[match problem.task() {
                    Task::Classify { .. } => 0,
                    Task::Regress { .. } => 1,
                    Task::OneClass { .. } => 2,
                }] += 1;
            }
            if round % 5 > 0 {
                continue;
            }
            let now = Iterate::new(run, true);
            let account = Account::new(run, run.position(), true, Notation::Tex, Language::Zh);
            let said = format!("{:?} {account:?} {:?}", now.summary(), Derivation::new(&now, [1.0, 2.0]));
            let said = said + &sentence(&session, Language::En) + &csv(&session) + &python(&session);
            assert!(!said.contains("NaN"), "{said}");

            let saved = link::decode(&link::encode(&session.document(SAVED_STEPS)).unwrap()).unwrap();
            let mut reopened = Session::new(Document::from_json(&saved.to_json()).unwrap());
            reopened.wait();
            let place = |run: &Run| {
                let pair = run.record().map(|step| step.update.pair);
                (run.problem().task().clone(), run.index(), run.step_at(run.position()), pair)
            };
            if !matches!(run.status(), Status::Stopped(_)) {
                assert_eq!(place(reopened.run()), place(run), "seed {seed}");
            }
        }
    }
    assert!(optima.iter().all(|&count| count > 100), "{optima:?}");
}

#[test]
fn changing_task_keeps_the_labels_and_finds_workable_settings() {
    let mut session = open(scene(&THREE, Task::default(), Kernel::Linear, f64::INFINITY));
    let labels = session.run().problem().y().to_vec();
    for task in [Task::Regress { epsilon: 0.1 }, Task::OneClass { nu: 0.5 }, Task::default()] {
        edit(&mut session, Edit::Relabel { point: 99 });
        edit(&mut session, Edit::SetTask { task });
        assert_eq!((session.status(), session.run().problem().y()), (Status::Optimal, &labels[..]));
        assert!(!session.run().is_flat());
    }
}

#[test]
fn one_pair_of_classes_is_stepped_while_the_others_stay_solved() {
    let problem = scene(&THREE, Task::default(), Kernel::Linear, 1.0);
    let mut session = open(problem.clone());
    let votes = predict(&problem, &solve(&problem), problem.x1(), problem.x2()).unwrap().labels;
    assert_eq!((session.votes(), session.wrong()), (votes, 1));
    session.choose_pair(2);
    session.reset();
    assert_eq!(session.step_pair(0, 1), Err(Stuck::NotAPair));
    session.step_pair(1, 2).unwrap();
    assert!(sentence(&session, Language::En).starts_with("Points 2 and 3 trade"));
    let statuses = |session: &Session| session.runs().iter().map(Run::status).collect::<Vec<_>>();
    assert_eq!(statuses(&session), [Status::Optimal, Status::Optimal, Status::Running]);
    // A new class changes the pair's index, but not the pair.
    edit(&mut session, Edit::Add { at: vec![[9.0, 9.0]], y: 0 });
    assert_eq!((session.run().classes(), session.run().index()), (Some([1, 2]), 5));
    session.choose_pair(0);
    assert_eq!(statuses(&session), [Status::Optimal; 6]);
    // The scene is not optimal while any pair has no answer.
    edit(&mut session, Edit::Add { at: vec![[4.0, 1.0]], y: 2 });
    edit(&mut session, Edit::SetC { c: f64::INFINITY });
    assert_eq!((session.run().status(), session.status()), (Status::Optimal, Status::NotSeparable));
    assert!(sentence(&session, Language::En).contains("class −1 from class 2"));
}

#[test]
fn setting_nu_sets_the_c_that_gives_it() {
    let mut session = open(Shape::Overlap.problem(40, 0.3, 1).unwrap());
    edit(&mut session, Edit::SetNu { nu: 0.7 });
    assert!((session.nu().unwrap() - 0.7).abs() < 1e-6 && session.run().problem().c() < 1.0);
    let refusal = session.edit(&Edit::SetNu { nu: 1e-3 }, None, false);
    assert!(matches!(refusal, Err(ProblemError::NuRange { .. })));
}

#[test]
fn regression_is_told_in_its_own_terms() {
    let points = [([0.0, 1.0], 1), ([1.0, 3.0], 1), ([2.0, 5.0], 1)];
    let mut session = open(scene(&points, Task::Regress { epsilon: 0.5 }, Kernel::Linear, 10.0));
    let shown = Iterate::new(session.run(), true).summary();
    assert_eq!([shown.w.unwrap(), shown.b, shown.alpha.unwrap()], ["3/2", "3/2", "(−3/4, 0, 3/4)"]);
    assert_eq!((shown.support, shown.wrong, shown.margin), (2, Some(0), None));
    session.reset();
    session.step_pair(2, 0).unwrap();
    let account = Account::new(session.run(), 1, true, Notation::Text, Language::En).unwrap();
    assert_eq!(account.title, "Step 1: points 3 and 1*");
    assert_eq!(session.status(), Status::Optimal);
    let sheet = Worksheet::new(session.run(), true, Language::En).unwrap();
    assert_eq!(sheet.table[3], ["3", "2", "5", "0", "0"]);
}

#[test]
fn the_csv_has_no_vote_while_a_pair_of_classes_cannot_be_separated() {
    let points = [([0.0, 0.0], -1), ([1.0, 0.0], 1), ([2.0, 0.0], -1), ([1.0, 5.0], 2)];
    let last_cells = |c: f64| {
        let problem = scene(&points, Task::default(), Kernel::Linear, c);
        let text = csv(&Session::new(Scene::from(problem).into()));
        Vec::from_iter(text.lines().map(|line| line.rsplit(',').next().unwrap().to_owned()))
    };
    assert_eq!(last_cells(f64::INFINITY), ["predicted", "", "", "", ""]);
    assert_eq!(last_cells(1.0), ["predicted", "-1", "-1", "-1", "2"]);
}

#[test]
fn the_csv_of_every_task_opens_again_with_its_names() {
    for task in tasks() {
        let mut scene = Scene::from(scene(&THREE, task.clone(), Kernel::Rbf { gamma: 0.5 }, 1.0));
        for (y, name) in [(-1, "=setosa"), (1, "变色"), (2, "vir,ginica")] {
            scene.names.set_class(y, name.into());
        }
        let text = csv(&Session::new(scene.clone().into()));
        let reading = Table::read(text.as_bytes()).unwrap().points(&Choice::default());
        if matches!(task, Task::Classify { .. }) {
            let again = Scene::from_table(reading.unwrap()).unwrap();
            assert_eq!((again.problem.x2(), again.problem.y()), (scene.problem.x2(), scene.problem.y()));
            assert!(
                [-1, 1, 2].iter().all(|&y| again.names.class(y) == scene.names.class(y))
                    && text.contains("'=setosa")
            );
        } else {
            assert!(text.starts_with("x1,x2,alpha,") && text.lines().count() == 9);
        }
    }
}
