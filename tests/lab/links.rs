//! A link shows the very step, whatever the kernel and the size.

use smolab::data::gallery::Shape;
use smolab::data::link;
use smolab::session::{SAVED_STEPS, Session};
use smolab::{Kernel, Status};

use crate::open;

fn assert_reopens(session: &Session, steps: usize, case: &str) {
    let text = link::encode_shedding(&|steps| session.document(steps), steps).unwrap();
    let mut reopened = Session::new(link::decode(&text).unwrap());
    let (was, is) = (session.run(), reopened.run());
    assert_eq!(
        (is.step_at(is.position()), is.status()),
        (was.step_at(was.position()), was.status()),
        "{case}"
    );
    assert_eq!(is.record().is_some(), was.record().is_some(), "{case}");
    if let Some((is, was)) = is.record().zip(was.record()) {
        let numbers =
            |step: &smolab::Step| [step.update.errors, step.update.old_alpha, step.update.new_alpha].concat();
        assert_eq!((is.update.pair, is.update.clipped), (was.update.pair, was.update.clipped), "{case}");
        assert!(numbers(is).iter().zip(numbers(was)).all(|(a, b)| (a - b).abs() < 1e-7), "{case}");
    }
    let back = is.position().checked_sub(1).expect(case);
    reopened.seek(back);
    let before = was.alpha_at(was.position() - 1);
    assert!(reopened.run().alpha().iter().zip(before).all(|(a, b)| (a - b).abs() < 1e-7), "{case}");
}

#[test]
fn every_kernel_and_size_reopens_with_its_pair_and_a_step_back() {
    let cubic = Kernel::Polynomial { gamma: 0.5, degree: 3, coef0: 1.0 };
    for kernel in [Kernel::Linear, cubic, Kernel::Rbf { gamma: 0.5 }, Kernel::Rbf { gamma: 20.0 }] {
        for size in [60, 200, 700, 2000] {
            let mut session = open(Shape::Moons.problem(size, 0.5, 1).unwrap().with_kernel(kernel).unwrap());
            assert_reopens(&session, SAVED_STEPS, &format!("{kernel:?}, {size} points, solved"));
            session.reset();
            for more in [10, 60, 700] {
                (0..more).for_each(|_| session.step());
                for steps in [5, SAVED_STEPS] {
                    assert_reopens(&session, steps, &format!("{kernel:?}, {size} points, {more}, {steps}"));
                }
                if session.run().status() != Status::Running {
                    break;
                }
            }
        }
    }
}
