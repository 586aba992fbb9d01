//! What holds over any sequence of steps, seeks and edits.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use smolab::data::gallery::{Example, Shape};
use smolab::data::{Document, link};
use smolab::session::{Edit, Run, SAVED_STEPS, Session};
use smolab::{Kernel, Problem, Rule, Status, TOLERANCE};

use crate::open;

/// Does one thing that a user might.
pub fn act(session: &mut Session, random: &mut ChaCha8Rng) {
    let n = session.run().problem().len();
    let [point, other] = [(); 2].map(|()| random.random_range(0..n.max(1)));
    let at = [(); 2].map(|()| f64::from(random.random_range(-8..8)) / 2.0);
    let kernels = [
        Kernel::Linear,
        Kernel::Rbf { gamma: 0.5 },
        Kernel::Polynomial { gamma: 0.5, degree: 2, coef0: 1.0 },
    ];
    let edit = match random.random_range(0..20) {
        0..=2 => Edit::Add { at: vec![at], y: *[1, -1].choose(random).unwrap() },
        3 | 4 => Edit::Move { point, to: at },
        5 => Edit::Relabel { point },
        6 => Edit::Remove { point },
        7 => Edit::SetC { c: *[1e-3, 0.5, 10.0, 1e4, f64::INFINITY].choose(random).unwrap() },
        8 => Edit::SetKernel { kernel: *kernels.choose(random).unwrap() },
        9 => return session.undo(random.random_bool(0.3)),
        10 => return session.seek(random.random_range(0..=session.run().log().len())),
        11 => return session.set_rule(*Rule::ALL.choose(random).unwrap()),
        12 => return session.step_pair(point, other).unwrap_or(()),
        13 => return session.solve(),
        14 => return session.reset(),
        15 => return session.begin_play(),
        16 => return assert!(session.play(30) <= 30),
        _ => return session.step(),
    };
    // Only regression refuses any of these: it has no hard margin.
    assert!(matches!(session.edit(&edit, None, false), Ok(()) | Err(smolab::ProblemError::HardRegression)));
}

/// Feasibility, the margins shown and any claim of optimality, by plain sums.
fn assert_sound(run: &Run) {
    let (problem, alpha) = (run.problem(), run.alpha());
    let y = |k: usize| f64::from(problem.y()[k]);
    assert!(alpha.iter().all(|alpha| (0.0..=problem.c()).contains(alpha)));
    let mass: f64 = alpha.iter().sum();
    assert!((0..alpha.len()).map(|k| alpha[k] * y(k)).sum::<f64>().abs() <= 1e-9 * mass);
    for k in 0..alpha.len() {
        let term = |i: usize| alpha[i] * y(i) * problem.kernel().value(problem.point(i), problem.point(k));
        let margin = y(k) * ((0..alpha.len()).map(term).sum::<f64>() + run.standing().b);
        assert!((margin - run.point(k).margin).abs() <= 1e-6 + 1e-12 * mass);
        if run.status() == Status::Optimal {
            assert!(alpha[k] == problem.c() || margin >= 1.0 - TOLERANCE);
            assert!(alpha[k] == 0.0 || margin <= 1.0 + TOLERANCE);
        }
    }
    if let Some(step) = run.record() {
        let before = run.standing_at(run.position() - 1).dual_objective;
        assert!(step.after.dual_objective >= before - 1e-7 * (1.0 + mass), "the dual fell");
    }
}

/// Everything that is shown of an iterate, to the last bit.
fn fingerprint(run: &Run) -> String {
    let points: Vec<_> = (0..run.problem().len()).map(|k| run.point(k)).collect();
    format!("{:?}", (run.step_at(run.position()), run.standing(), run.weights(), run.record(), points))
}

#[test]
fn random_use_stays_sound_and_rewinds_bit_for_bit() {
    for seed in 0..40 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut session = open(Shape::Overlap.problem(10, 0.3, seed).unwrap());
        for _ in 0..150 {
            act(&mut session, random);
            assert_sound(session.run());
            if random.random_bool(0.2) {
                let (before, position) = (fingerprint(session.run()), session.run().position());
                let back = random.random_range(0..=position);
                session.seek(back);
                (back..position).for_each(|_| session.step());
                assert_eq!(fingerprint(session.run()), before);
            }
        }
    }
}

#[test]
fn a_link_or_file_reopens_at_the_same_step() {
    for seed in 0..40 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut session = open(Shape::Moons.problem(12, 0.5, seed).unwrap());
        for round in 0..12 {
            (0..8).for_each(|_| act(&mut session, random));
            let saved = session.document([SAVED_STEPS, 5][round % 2]);
            let from_link = link::decode(&link::encode(&saved).unwrap()).unwrap();
            assert_eq!(from_link.to_json(), saved.to_json());
            let reopened = Session::new(Document::from_json(&saved.to_json()).unwrap());
            let (was, is) = (session.run(), reopened.run());
            assert_eq!(is.step_at(is.position()), was.step_at(was.position()));
            assert_eq!((is.rule(), reopened.is_following()), (was.rule(), session.is_following()));
            assert_eq!(is.status() == Status::Optimal, was.status() == Status::Optimal, "seed {seed}");
            let pair = |run: &Run| run.record().map(|step| (step.update.pair, step.reason));
            assert_eq!(pair(is), pair(was), "seed {seed}");
            let mass: f64 = was.alpha().iter().sum();
            assert!(is.alpha().iter().zip(was.alpha()).all(|(a, b)| (a - b).abs() <= 1e-12 * mass));
            assert!((is.standing().b - was.standing().b).abs() <= 1e-9 * (1.0 + mass), "seed {seed}");
        }
    }
}

#[test]
fn an_edit_continues_from_the_present_alpha() {
    let mut session = open(Example::Welcome.problem());
    let solved = session.run().alpha().to_vec();
    session.seek(4);
    session.step();
    session.edit(&Edit::Add { at: vec![[3.0, 2.0]], y: 1 }, None, false).unwrap();
    assert_eq!(session.run().alpha()[..solved.len()], solved, "under manual control nothing moves");
    assert_eq!(session.run().status(), Status::Running);
    session.solve();
    session.edit(&Edit::SetC { c: 0.1 }, None, false).unwrap();
    assert_eq!(session.run().status(), Status::Optimal, "Solve gave control back");
}

#[test]
fn a_drag_is_one_undo_and_a_refused_edit_is_none() {
    let mut session = open(Example::Welcome.problem());
    let before = session.document(SAVED_STEPS).to_json();
    for x in 0..5 {
        session.edit(&Edit::Move { point: 3, to: [f64::from(x), 9.0] }, Some(1), false).unwrap();
    }
    assert!(session.edit(&Edit::SetC { c: -1.0 }, None, false).is_err());
    session.undo(false);
    assert_eq!((session.document(SAVED_STEPS).to_json(), session.can_undo()), (before, [false, true]));
    session.undo(true);
    assert_eq!(session.run().problem().point(3), [4.0, 9.0]);
}

#[test]
fn a_long_zigzag_is_noticed_kept_within_bounds_and_solved_by_one_jump() {
    let tame = Shape::Overlap.problem(40, 0.3, 1).unwrap();
    let problem =
        Problem::new(tame.x1().to_vec(), tame.x2().to_vec(), tame.y().to_vec(), Kernel::Linear, 1e8);
    let mut session = open(problem.unwrap());
    session.reset();
    while session.run().step_at(session.run().position()) < 250_000 {
        assert!(session.play(1000) > 0);
    }
    assert!(session.run().is_zigzagging() && session.run().log().len() <= 32_768);
    let (newest, steps) = (fingerprint(session.run()), session.run().log().len());
    session.seek(0);
    assert!(session.run().alpha().iter().all(|&alpha| alpha == 0.0));
    session.seek(steps);
    assert_eq!(fingerprint(session.run()), newest);
    session.solve();
    session.wait();
    assert!(session.run().status() == Status::Optimal && session.run().record().is_none());
}

#[test]
fn a_slow_test_of_separability_waits_and_then_gives_the_plain_verdict() {
    for (shape, verdict) in [(Shape::Overlap, Status::NotSeparable), (Shape::Blobs, Status::Optimal)] {
        let points = shape.problem(3000, 0.2, 1).unwrap();
        let kernel = Kernel::Polynomial { gamma: 0.05, degree: 12, coef0: 1.0 };
        let hard = || {
            let (x1, x2, y) = (points.x1().to_vec(), points.x2().to_vec(), points.y().to_vec());
            Problem::new(x1, x2, y, kernel, f64::INFINITY).unwrap()
        };
        assert_eq!(smolab::solve(&hard()).status, verdict);
        let mut session = Session::new(smolab::data::Scene::from(hard()).into());
        if verdict == Status::NotSeparable {
            assert!(session.is_undecided() && session.is_pending());
            assert_eq!(session.run().status(), Status::Running);
        }
        session.wait();
        assert!(!session.is_undecided() && !session.is_pending());
        assert_eq!(session.run().status(), verdict);
        assert_eq!(session.run().problem().witness(), hard().witness());
    }
}
