//! Who is in control, what Play shows and how fast, and the sentence that goes with it.

use smolab::data::gallery::{Example, Shape};
use smolab::explain::{Language, sentence, sentence_mid_step};
use smolab::session::{Edit, Session};
use smolab::{Problem, Rule, Status};

use crate::open;

fn add(session: &mut Session, at: [f64; 2], y: i8) {
    session.edit(&Edit::Add { at: vec![at], y }, None, false).unwrap();
}

#[test]
fn clearing_or_mending_a_scene_hands_control_back_to_the_solver() {
    let moves: [fn(&mut Session); 3] = [Session::step, Session::reset, |session| session.seek(1)];
    for take_control in moves {
        let mut session = open(Example::LiHangExample.problem());
        take_control(&mut session);
        session.edit(&Edit::Clear, None, false).unwrap();
        take_control(&mut session);
        add(&mut session, [0.0, 0.0], 1);
        add(&mut session, [1.0, 1.0], -1);
        assert_eq!(session.run().status(), Status::Optimal);

        session.reset();
        add(&mut session, [3.0, 3.0], 1);
        assert_eq!(session.run().status(), Status::NotSeparable);
        session.edit(&Edit::SetC { c: 1.0 }, None, false).unwrap();
        assert_eq!(session.run().status(), Status::Optimal);
    }
    let mut session = open(Example::Welcome.problem());
    session.step();
    assert!(session.is_following(), "a Step that does nothing takes no control");
}

#[test]
fn play_after_a_drag_starts_from_before_the_drag() {
    for size in [20, 400] {
        let mut session = open(Shape::Blobs.problem(size, 0.3, 1).unwrap());
        let (before, [x1, x2]) = (session.run().alpha().to_vec(), session.run().problem().point(0));
        for frame in 1..=30 {
            let to = [x1, x2].map(|x| x * (1.0 - f64::from(frame) / 20.0));
            session.edit(&Edit::Move { point: 0, to }, Some(7), false).unwrap();
            session.wait();
        }
        assert_ne!(session.run().alpha(), before);
        session.begin_play();
        assert_eq!((session.run().alpha(), session.run().status()), (&before[..], Status::Running));
    }
}

/// Plays at sixty frames a second, with four calls a frame at most, and gives the time at each new picture.
fn schedule(problem: Problem, rule: Rule) -> (Session, Vec<f64>) {
    let mut session = open(problem);
    session.set_rule(rule);
    session.reset();
    session.begin_play();
    let mut times = Vec::new();
    for frame in 0..60 * 40 {
        if session.play_for(1.0 / 60.0) > 0 {
            times.push(f64::from(frame) / 60.0);
            (0..3).for_each(|_| _ = session.play_for(0.0));
        }
        session.wait();
    }
    (session, times)
}

#[test]
fn play_starts_slowly_and_ends_a_classroom_scene_within_thirty_seconds() {
    let (_, times) = schedule(Example::Welcome.problem(), Rule::SecondOrder);
    assert!(times.len() == 5 && times.windows(2).all(|pair| pair[1] - pair[0] > 0.95), "{times:?}");

    for (size, c, rule) in [
        (20, 1.0, Rule::SecondOrder),
        (20, 10.0, Rule::MaxViolating),
        (60, 10.0, Rule::SecondOrder),
        (128, 100.0, Rule::Platt),
        (40, 1e8, Rule::SecondOrder),
    ] {
        let points = Shape::Overlap.problem(size, 0.4, 3).unwrap();
        let (x1, x2, y) = (points.x1().to_vec(), points.x2().to_vec(), points.y().to_vec());
        let (session, times) = schedule(Problem::new(x1, x2, y, points.kernel(), c).unwrap(), rule);
        assert!(times[4] > 3.9 && times[times.len() - 1] < 28.0, "{size} points: {times:?}");
        assert!(session.run().status() == Status::Optimal && session.run().is_finished());
        assert!(c > 1e6 || !session.run().is_rough());
    }
}

#[test]
fn the_sentence_says_what_is_happening() {
    let mut session = open(Example::LiHangExercise.problem());
    let says = |session: &Session, text: &str| {
        let [en, zh] = [Language::En, Language::Zh].map(|language| sentence(session, language));
        assert!(en.contains(text) && zh.ends_with('。'), "{en}");
        assert!(!(en + &zh).contains(['α', 'η', '=']));
    };
    says(&session, "widest band");
    session.reset();
    says(&session, "No point has any weight yet");
    // f = x₂ − x₁ puts points 2 and 5 on their margins, and leaves point 3 on the boundary.
    session.step_pair(1, 4).unwrap();
    says(&session, "Points 2 and 5 trade weight");
    says(&session, "still too wide, as one point lies inside it");
    assert!(!sentence_mid_step(session.run(), Language::En).unwrap().contains("band"));
    add(&mut session, [2.0, 2.5], -1);
    says(&session, "No line parts");
    session.edit(&Edit::SetC { c: 1.0 }, None, false).unwrap();
    says(&session, "best line for this C, not that it is a good model");
    session.edit(&Edit::Clear, None, false).unwrap();
    says(&session, "Click in the plot");
}
