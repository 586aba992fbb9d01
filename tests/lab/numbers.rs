//! Every digit on show is the optimum's, noise is never shown, and typed numbers are marked fairly.

use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use smolab::data::gallery::{Example, Shape};
use smolab::explain::{
    Account, Derivation, Iterate, Language, Notation, Summary, Verdict, Worksheet, check, csv, mark,
    parse_number, sentence,
};
use smolab::session::{Edit, Session};
use smolab::{FeatureMap, Kernel, Kkt, Problem};

use crate::family::{scene, tasks};
use crate::open;

/// The session after clicking these points one by one into an empty plot.
pub fn clicked(points: &[([f64; 2], i8)], c: f64) -> Session {
    let mut session = open(Problem::new(vec![], vec![], vec![], Kernel::Linear, c).unwrap());
    for &(at, y) in points {
        session.edit(&Edit::Add { at: vec![at], y }, None, false).unwrap();
        session.wait();
    }
    session
}

fn summary(session: &Session) -> Summary {
    Iterate::new(session.run(), true).summary()
}

#[test]
fn an_edit_shows_the_exact_optimum() {
    let shown = summary(&clicked(&[([5.0, 2.0], 1), ([2.0, 5.0], -1), ([5.0, 6.0], 1)], 10.0));
    assert_eq!((shown.w.unwrap(), shown.b), ("(2/3, 0)".into(), "−7/3".into()));
    assert_eq!((shown.gap.unwrap(), shown.violation, shown.wrong), ("0".into(), "0".into(), Some(0)));
}

#[test]
fn when_no_line_helps_w_is_zero_and_the_sentence_says_so() {
    let mut session = clicked(&[([1.0, 1.0], 1), ([7.0, 1.0], 1), ([4.0, 6.0], 1), ([4.0, 3.0], -1)], 10.0);
    let shown = summary(&session);
    assert_eq!(
        (shown.w.unwrap(), shown.b, shown.margin, shown.wrong),
        ("(0, 0)".into(), "1".into(), None, Some(1))
    );
    assert!(sentence(&session, Language::En).contains("a kernel is needed"));
    // Plain SMO ends within the tolerance of that, where there is no margin to show either.
    session.reset();
    while session.run().status() == smolab::Status::Running {
        session.step();
    }
    assert!(session.run().is_flat() && summary(&session).margin.is_none());
    // A tiny C makes w tiny, but not 0.
    let faint = clicked(&[([0.0, 0.0], -1), ([2.0, 0.0], 1)], 1e-13);
    assert_eq!(summary(&faint).w.unwrap(), "(2e−13, 0)");
}

type Exact = BigRational;

fn exact(value: f64) -> Exact {
    Exact::new(((value * 100.0).round() as i64).into(), 100.into())
}

/// Solves a square system, with 0 for any unknown that it leaves open.
fn eliminate(mut rows: Vec<Vec<Exact>>) -> Vec<Exact> {
    let (size, mut pivots) = (rows.len(), Vec::new());
    for column in 0..size {
        let Some(found) = (pivots.len()..size).find(|&row| !rows[row][column].is_zero()) else { continue };
        rows.swap(pivots.len(), found);
        let pivot: Vec<_> = rows[pivots.len()].iter().map(|x| x / &rows[pivots.len()][column]).collect();
        for row in &mut rows {
            *row = row.iter().zip(&pivot).map(|(x, p)| x - p * &row[column]).collect();
        }
        rows[pivots.len()] = pivot;
        pivots.push(column);
    }
    let value = |column| pivots.iter().position(|&p| p == column).map(|row| rows[row][size].clone());
    (0..size).map(|column| value(column).unwrap_or_default()).collect()
}

/// The exact α, w, b and margins that follow from which α are at 0, free or at C. They are checked against
/// KKT in rationals, so they are the optimum whatever the solver did.
fn exact_optimum(problem: &Problem, cases: &[f64]) -> (Vec<Exact>, [Exact; 2], Exact, Vec<Exact>) {
    let (n, c) = (problem.len(), exact(problem.c()));
    let (x, y) = (|k: usize| problem.point(k).map(exact), |k: usize| exact(problem.y()[k].into()));
    let dot = |[a, b]: &[Exact; 2], [p, q]: [Exact; 2]| a * p + b * q;
    let free: Vec<_> = (0..n).filter(|&k| cases[k] > 0.0 && cases[k] < problem.c()).collect();
    let mut alpha: Vec<_> =
        cases.iter().map(|&a| if a == problem.c() { c.clone() } else { Exact::zero() }).collect();
    let weights = |alpha: &[Exact]| [0, 1].map(|axis| (0..n).map(|k| &alpha[k] * y(k) * &x(k)[axis]).sum());
    let balance = |alpha: &[Exact]| (0..n).map(|k| &alpha[k] * y(k)).sum::<Exact>();
    let on_margin = |&k: &usize| {
        let terms = free.iter().map(|&i| y(i) * dot(&x(i), x(k)));
        terms.chain([Exact::one(), y(k) - dot(&weights(&alpha), x(k))]).collect()
    };
    let mut rows: Vec<Vec<_>> = free.iter().map(on_margin).collect();
    rows.push(free.iter().map(|&i| y(i)).chain([Exact::zero(), -balance(&alpha)]).collect());
    free.iter().zip(eliminate(rows)).for_each(|(&k, value)| alpha[k] = value);

    let w = weights(&alpha);
    let level = |k: usize| y(k) - dot(&w, x(k));
    let can_rise = |k: usize, rise: bool| {
        if (problem.y()[k] > 0) == rise { alpha[k] < c } else { alpha[k].is_positive() }
    };
    let floor = (0..n).filter(|&k| can_rise(k, true)).map(level).max().unwrap();
    let ceiling = (0..n).filter(|&k| can_rise(k, false)).map(level).min().unwrap();
    assert!(floor <= ceiling && balance(&alpha).is_zero(), "not the optimum: {problem:?}");
    let b = (floor + ceiling) / exact(2.0);
    let margins = (0..n).map(|k| y(k) * (dot(&w, x(k)) + &b)).collect();
    (alpha, w, b, margins)
}

#[track_caller]
fn assert_shows(text: &str, truth: f64, problem: &Problem) {
    let shown = parse_number(text).unwrap();
    let half_unit =
        if text.contains('/') { 0.0 } else { 0.5 * 10f64.powf(truth.abs().log10().floor() - 3.0) };
    assert!((shown - truth).abs() <= half_unit + 1e-9 * truth.abs(), "{text} for {truth} in {problem:?}");
}

#[test]
fn every_digit_after_an_edit_is_the_exact_optimums() {
    let float = |value: &Exact| value.to_f64().unwrap();
    let mut checked = 0;
    for seed in 0..300 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let (size, grain) = if seed % 20 == 0 { (128, 100) } else { (random.random_range(3..14), 1) };
        let point = |k: usize| {
            let y = [1, -1][k % 2];
            let mut place = || f64::from(random.random_range(0..8 * grain)) / f64::from(grain);
            ([place() + f64::from(y) * (seed % 3) as f64, place()], y)
        };
        let points: Vec<_> = (0..size).map(point).collect();
        let session = clicked(&points, *[0.01, 1.0, 10.0, 1000.0].choose(random).unwrap());
        let (run, problem, shown) = (session.run(), session.run().problem(), summary(&session));
        // Where α is not unique, the free points do not determine it.
        if run.uniqueness().alpha_not_unique {
            assert!(!format!("{:?}", (shown.w, shown.b, shown.alpha)).contains("e−1"), "{problem:?}");
            continue;
        }
        let (alpha, w, b, margins) = exact_optimum(problem, run.alpha());
        assert!(alpha.iter().all(|alpha| !alpha.is_negative() && *alpha <= exact(problem.c())));
        assert_eq!(shown.support, alpha.iter().filter(|alpha| alpha.is_positive()).count(), "{problem:?}");
        for (text, truth) in shown.w.unwrap().trim_matches(['(', ')']).split(", ").zip(&w) {
            assert_shows(text, float(truth), problem);
        }
        assert_shows(&shown.b, float(&b), problem);
        let norm = float(&w[0]).hypot(float(&w[1]));
        assert_eq!(shown.margin.is_some(), norm > 0.0, "{problem:?}");
        shown.margin.inspect(|margin| assert_shows(margin, 2.0 / norm, problem));
        assert_shows(&shown.dual, float(&alpha.iter().sum()) - norm * norm / 2.0, problem);
        assert_eq!((shown.gap.unwrap(), shown.primal.unwrap()), ("0".into(), shown.dual));
        for k in 0..size {
            let slack = (Exact::one() - &margins[k]).max(Exact::zero());
            for (text, truth) in Iterate::new(run, true).point(k).iter().zip([&alpha[k], &margins[k], &slack])
            {
                assert_shows(text, float(truth), problem);
            }
            let on_margin = margins[k].is_one() && alpha[k] < exact(problem.c());
            assert_eq!(run.point(k).kkt == Kkt::OnMargin, on_margin, "{problem:?}");
        }
        checked += 1;
    }
    assert!(checked > 200, "{checked}");
}

/// All that the panels would show of the iterate on screen.
fn everything(session: &Session) -> String {
    let (run, now) = (session.run(), Iterate::new(session.run(), false));
    let account = Account::new(run, run.position(), false, Notation::Tex, Language::En);
    let points: Vec<_> = (0..run.problem().len()).map(|point| now.point(point)).collect();
    format!("{account:?} {:?} {points:?} {:?}", now.summary(), Derivation::new(&now, [1.0, 0.0]))
}

#[test]
fn no_task_shows_rounding_noise_at_any_step() {
    let kernels = [Kernel::Linear, Kernel::Linear, Kernel::Polynomial { gamma: 0.5, degree: 2, coef0: 1.0 }];
    for seed in 0..400 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let grain = *[1.0, 1.0, 5.0].choose(random).unwrap();
        let mut place = || f64::from(random.random_range(-4..5)) / grain;
        let points: Vec<_> = (0..7).map(|k| ([place(), place()], [1, -1][k % 2])).collect();
        let (task, c) = (tasks()[seed as usize % 5].clone(), *[0.3, 10.0, 1000.0].choose(random).unwrap());
        let mut session = open(scene(&points, task, *kernels.choose(random).unwrap(), c));
        session.edit(&Edit::Move { point: 0, to: [0.0, 1.0] }, None, false).unwrap();
        assert!(!session.run().is_rough(), "seed {seed}");
        for step in 0..12 {
            let text = everything(&session);
            for noise in (12..40).flat_map(|power| [format!("e−{power}"), format!("10^{{-{power}}}")]) {
                assert!(!text.contains(&noise), "{noise} at step {step} of seed {seed}: {text}");
            }
            if step == 0 { session.reset() } else { session.step() }
        }
    }
}

#[test]
fn the_digits_do_not_depend_on_the_way_to_the_optimum() {
    let kernels = [
        Kernel::Linear,
        Kernel::Rbf { gamma: 0.1 },
        Kernel::Rbf { gamma: 2.0 },
        Kernel::Polynomial { gamma: 0.5, degree: 3, coef0: 1.0 },
        Kernel::Map { map: FeatureMap::Saddle },
    ];
    for seed in 0..400 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let data = Shape::Moons.problem(*[6, 20, 60, 128].choose(random).unwrap(), 0.6, seed).unwrap();
        let points: Vec<_> = (0..data.len()).map(|k| (data.point(k), data.y()[k])).collect();
        let (task, c) =
            (tasks()[seed as usize % 5].clone(), *[1e-3, 1.0, 100.0, 1e5].choose(random).unwrap());
        let mut edited = open(scene(&points, task, *kernels.choose(random).unwrap(), c));
        for point in 0..3 {
            edited.edit(&Edit::Move { point, to: [point as f64 - 1.0, 0.5] }, None, false).unwrap();
            edited.wait();
        }
        let digits = |session: &Session| {
            let Summary { w, b, margin, wrong, dual, primal, gap, rough, support, .. } =
                Iterate::new(session.run(), false).summary();
            (
                w,
                b,
                margin,
                wrong,
                dual,
                primal,
                gap,
                rough,
                (!session.run().uniqueness().alpha_not_unique).then_some(support),
            )
        };
        let fresh = open(edited.run().problem().clone());
        assert!(!edited.run().is_rough(), "seed {seed}");
        assert_eq!(digits(&edited), digits(&fresh), "seed {seed}");
    }
}

#[test]
fn the_page_and_the_csv_agree_on_who_is_on_the_margin() {
    let session = open(Example::IdleOnMargin.problem());
    assert_eq!((session.run().point(1).alpha, session.run().point(1).kkt), (0.0, Kkt::OnMargin));
    assert_eq!(csv(&session).lines().nth(2), Some("3.0,3.0,1,0.0,1.0,0.0,on_margin"));
}

#[test]
fn standardising_chooses_gamma_anew() {
    let (age, income) = (vec![25.0, 35.0, 45.0, 55.0], vec![2e4, 9e4, 4e4, 7e4]);
    let kernel = Kernel::Rbf { gamma: 3e-9 };
    let mut session = open(Problem::new(age, income, vec![1, -1, -1, 1], kernel, 1.0).unwrap());
    session.edit(&Edit::Standardise, None, false).unwrap();
    assert_eq!(session.run().problem().kernel(), Kernel::Rbf { gamma: 1.0 });
}

#[test]
fn integers_and_fractions_are_marked_exactly_and_decimals_to_their_digits() {
    use Verdict::*;
    let cases = [
        ("399/40", 9.975, Right),
        ("9.98", 9.975, Right),
        ("9.97", 9.975, Right),
        ("10", 9.975, MoreDigits),
        ("334", 333.0, Wrong),
        ("333", 333.4, MoreDigits),
        ("667/1000", 2.0 / 3.0, Wrong),
        ("0.667", 2.0 / 3.0, Right),
        ("０，６６６７", 2.0 / 3.0, Right),
        ("6.67E-1", 2.0 / 3.0, Right),
        ("0.666", 2.0 / 3.0, LastDigit),
        ("0.6670", 2.0 / 3.0, Wrong),
        ("0.7", 2.0 / 3.0, MoreDigits),
        ("1", 0.5, Wrong),
        ("0", 0.3, Wrong),
        ("0.00", 0.003, MoreDigits),
        ("0.0", 0.0, Right),
        ("0.001", 0.0, Wrong),
        ("7/3", -7.0 / 3.0, WrongSign),
        ("∞", f64::INFINITY, Right),
        ("1e9", f64::INFINITY, Wrong),
        ("inf", 1.0, Wrong),
    ];
    cases.iter().for_each(|&(typed, truth, verdict)| assert_eq!(mark(typed, truth), verdict, "{typed}"));
}

#[test]
fn worked_steps_are_marked_by_their_true_numbers() {
    let marks = |example: Example, moved: &[[usize; 2]], [i, j]: [usize; 2], typed: [&str; 5]| {
        let mut session = open(example.problem());
        session.reset();
        moved.iter().for_each(|&[i, j]| session.step_pair(i - 1, j - 1).unwrap());
        let run = session.run();
        check(&run.trial().preview(i - 1, j - 1).unwrap(), run.noise(), &typed.map(String::from))
    };
    assert_eq!(
        marks(Example::Clipping, &[[2, 4], [3, 4], [1, 4]], [3, 1], ["", "0", "", "", ""])[1],
        Verdict::Right
    );
    let high = |typed| marks(Example::Welcome, &[[1, 10]], [1, 9], ["", "", typed, "", ""])[2];
    assert_eq!([high("10"), high("399/40")], [Verdict::MoreDigits, Verdict::Right]);
}

#[test]
fn a_worksheet_starts_from_zero_unless_asked_to_resume() {
    let mut session = open(Example::Welcome.problem());
    session.edit(&Edit::Add { at: vec![[3.3, 2.1]], y: 1 }, None, false).unwrap();
    let starts_at_zero = |sheet: Option<Worksheet>| sheet.unwrap().table[1..].iter().all(|row| row[4] == "0");
    assert!(starts_at_zero(Worksheet::new(session.run(), true, Language::En)));
    assert!(!starts_at_zero(Worksheet::resuming(session.run(), true, Language::En)));
}

#[test]
fn nothing_hides_the_outlier() {
    for seed in 0..20 {
        let problem = Shape::Outlier.problem(100, 0.3, seed).unwrap();
        let [a, b] = problem.point(0);
        assert!((1..100).map(|k| problem.point(k)).all(|[p, q]| (p - a).hypot(q - b) > 0.4));
    }
}
