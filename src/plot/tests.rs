//! What the figures promise, checked on their shapes.

use plotters::style::RGBAColor;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::figure::Shape;
use super::room::Footprint;
use super::*;
use crate::data::Scene;
use crate::explain::Language;
use crate::session::Session;
use crate::{Dataset, Kernel, Problem, Status, Task};

const LAPTOP: Xy = [880.0, 540.0];
const PHONE: Xy = [390.0, 300.0];

fn solved(problem: Problem) -> Session {
    let mut session = Session::new(Scene::from(problem).into());
    session.wait();
    session
}

fn blobs(seed: u64, points: usize, classes: usize, task: Task, kernel: Kernel) -> Problem {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let centres: Vec<Xy> = (0..classes).map(|_| [(); 2].map(|()| random.random_range(0.0..6.0))).collect();
    let [x1, x2] = [0, 1].map(|axis| {
        (0..points).map(|k| centres[k % classes][axis] + random.random_range(-1.5..1.5)).collect()
    });
    let y = (0..points).map(|k| [1, -1, 2, 3, 4, 5, 6, 7, 8, 9][k % classes]).collect();
    Problem::with_task(Dataset::new(x1, x2, y).unwrap(), task, kernel, 3.0).unwrap()
}

/// Every task under a straight and a curved kernel.
fn family(seed: u64, points: usize) -> impl Iterator<Item = Problem> {
    let weighted = Task::Classify { weights: vec![(1, 2.5)], balanced: false, nu: None };
    let tasks = [
        (2, Task::default()),
        (2, weighted),
        (4, Task::default()),
        (2, Task::Regress { epsilon: 0.4 }),
        (2, Task::OneClass { nu: 0.3 }),
    ];
    tasks.into_iter().flat_map(move |(classes, task)| {
        [Kernel::Linear, Kernel::Rbf { gamma: 0.8 }]
            .map(|kernel| blobs(seed, points, classes, task.clone(), kernel))
    })
}

fn plot(session: &Session, size: Xy, language: Language, marks: &Marks) -> (Figure, Camera) {
    let mut stage = Stage::new(session.run(), size, None);
    let mut figure = stage.draw(View::Plot, session, Look { size, dark: false, language }, marks, 1.0);
    figure.finish();
    (figure, stage.camera)
}

fn texts(figure: &Figure) -> Vec<(&str, Footprint)> {
    let texts = figure.shapes.iter().filter_map(|shape| match shape {
        Shape::Text(text) => Some((&*text.text, text.style.footprint(text.at, &text.text))),
        _ => None,
    });
    texts.collect()
}

fn says(figure: &Figure, wanted: &str) -> bool {
    texts(figure).iter().any(|(text, _)| text.contains(wanted))
}

/// Whether two rectangles overlap, by the separating axis theorem.
fn overlap(a: Footprint, b: Footprint) -> bool {
    let axes = |it: Footprint| [[it.angle.cos(), it.angle.sin()], [-it.angle.sin(), it.angle.cos()]];
    let reach = |it: Footprint, axis: Xy| dot(axes(it).map(|own| dot(own, axis).abs()), it.half);
    let is_apart = |axis: Xy| dot(minus(a.centre, b.centre), axis).abs() >= reach(a, axis) + reach(b, axis);
    !axes(a).into_iter().chain(axes(b)).any(is_apart)
}

/// The colour of the topmost tint at a pixel, by the non-zero winding rule.
fn tint_at(figure: &Figure, at: Xy) -> RGBAColor {
    let grid =
        figure.shapes.iter().position(|shape| matches!(shape, Shape::Box(_, colour) if colour.3 < 1.0));
    let winding = |ring: &[Xy]| -> i32 {
        let edges = ring.iter().zip(ring.iter().cycle().skip(1));
        let crosses = |(a, b): &(&Xy, &Xy)| {
            (a[1] > at[1]) != (b[1] > at[1]) && at[0] < a[0] + (at[1] - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
        };
        edges.filter(crosses).map(|(a, b)| if b[1] > a[1] { 1 } else { -1 }).sum()
    };
    let colour = |shape: &Shape| match shape {
        Shape::Box(_, colour) => Some(*colour),
        Shape::Polygon(ring, colour) if winding(ring) != 0 => Some(*colour),
        _ => None,
    };
    figure.shapes[..grid.unwrap()].iter().rev().find_map(colour).unwrap()
}

/// The vertices and the middles of the edges of the thickest ink lines, below the legend.
fn boundary(figure: &Figure) -> Vec<Xy> {
    let lines = figure.shapes.iter().filter_map(|shape| match shape {
        Shape::Path(path, colour, width) if *colour == figure.theme.ink && *width > 2.0 => Some(path),
        _ => None,
    });
    let places =
        lines.flat_map(|path| path.windows(2)).flat_map(|ends| [ends[0], between(ends[0], ends[1], 0.5)]);
    places.filter(|at| at[1] > figure.legend_height).collect()
}

#[test]
fn no_label_covers_a_point_or_another_label() {
    for (seed, points) in [(1, 8), (2, 20), (3, 60)] {
        for (k, problem) in family(seed, points).enumerate() {
            let mut session = solved(problem.clone());
            if k % 3 == 0 {
                session.reset();
                (0..4).for_each(|_| session.step());
            }
            for (size, language) in [(LAPTOP, Language::En), (PHONE, Language::Zh), (PHONE, Language::En)] {
                let (figure, camera) = plot(&session, size, language, &Marks::default());
                let texts = texts(&figure);
                for (index, &(text, footprint)) in texts.iter().enumerate() {
                    for &(other, _) in texts[..index].iter().filter(|other| overlap(footprint, other.1)) {
                        assert!(
                            footprint.centre[1] < figure.legend_height,
                            "{seed} {k}: {text} covers {other}"
                        );
                    }
                    for centre in (0..points).map(|row| camera.projection()(problem.point(row))) {
                        let point = Footprint { centre, half: [3.0; 2], angle: 0.0 };
                        assert!(!overlap(footprint, point), "{seed} {k} {size:?}: {text} covers a point");
                    }
                }
            }
        }
    }
}

#[test]
fn the_tint_is_the_prediction_and_ties_have_none() {
    let mut ties = 0;
    for problem in
        (4..7).flat_map(|seed| family(seed, 40)).chain([blobs(1, 90, 10, Task::default(), Kernel::Linear)])
    {
        let session = solved(problem.clone());
        let (figure, camera) = plot(&session, LAPTOP, Language::En, &Marks::default());
        let (theme, models) = (figure.theme, session.models());
        let truth = |at: Xy| {
            let [x1, x2] = camera.to_data(at);
            let said = problem.predict(&models, &[x1], &[x2]).unwrap();
            match *problem.task() {
                Task::Regress { epsilon } => ((x2 - said.f[0]).abs() < epsilon).then_some(0),
                Task::OneClass { .. } => (said.f[0] > 0.0).then_some(0),
                Task::Classify { .. } => (!said.tied[0]).then(|| glyph::class_of(said.labels[0])),
            }
        };
        for at in (0..300).map(|k| [17.0 + 44.0 * f64::from(k % 20), 45.0 + 33.0 * f64::from(k / 20)]) {
            let class = truth(at);
            let around = (0..8)
                .map(|k| f64::from(k) * std::f64::consts::FRAC_PI_4)
                .map(|angle| [angle.cos(), angle.sin()]);
            if around
                .flat_map(|way| [3.0, 8.0].map(|far| plus(at, times(way, far))))
                .all(|near| truth(near) == class)
            {
                let tints =
                    [0.17, 0.06].map(|share| class.map_or(theme.paper, |class| theme.wash(class, share)));
                assert!(
                    tints.contains(&tint_at(&figure, at)),
                    "{:?} {:?} at {at:?}",
                    problem.task(),
                    problem.kernel()
                );
                let is_tie = class.is_none() && problem.duals().len() > 1;
                assert!(!is_tie || says(&figure, "tied vote"));
                ties += usize::from(is_tie);
            }
        }
    }
    assert!(ties > 0);
}

#[test]
fn a_narrow_kernel_has_its_boundary_within_half_a_pixel() {
    for seed in 0..4 {
        let session = solved(blobs(seed, 50, 2, Task::default(), Kernel::Rbf { gamma: 30.0 }));
        let (figure, camera) = plot(&session, LAPTOP, Language::En, &Marks::default());
        let model = session.run().model();
        let is_positive = |at: Xy| {
            let [x1, x2] = camera.to_data(at);
            model.values(&[x1], &[x2])[0] > 0.0
        };
        let is_on = |at: &&Xy| {
            [[0.5, 0.0], [-0.5, 0.0], [0.0, 0.5], [0.0, -0.5]]
                .iter()
                .any(|&by| is_positive(plus(**at, by)) != is_positive(**at))
        };
        let drawn: Vec<Xy> =
            boundary(&figure).into_iter().filter(|&at| clip::Rect::sized(LAPTOP).contains(at)).collect();
        let near = drawn.iter().filter(is_on).count();
        assert!(drawn.len() > 100 && near * 100 >= 97 * drawn.len(), "{seed}: {near} of {}", drawn.len());
    }
}

#[test]
fn the_crosses_are_as_many_as_the_status_counts() {
    for problem in (7..10).flat_map(|seed| family(seed, 40)).filter(|problem| !problem.as_ref().is_doubled())
    {
        let session = solved(problem);
        let (figure, _) = plot(&session, LAPTOP, Language::En, &Marks::default());
        let is_arm = |shape: &&Shape| match shape {
            Shape::Path(arm, colour, _)
                if arm.len() == 2 && *colour == figure.theme.ink && arm[0][1] > figure.legend_height =>
            {
                let [across, down] = minus(arm[1], arm[0]);
                (across - down).abs() < 1e-9 && across < 20.0
            }
            _ => false,
        };
        assert_eq!(
            figure.shapes.iter().filter(is_arm).count(),
            session.wrong(),
            "{:?}",
            session.run().problem().task()
        );
        assert_eq!(says(&figure, "misclassified") || says(&figure, "outlier"), session.wrong() > 0);
    }
}

#[test]
fn nothing_passes_for_an_answer_that_is_none() {
    let has_answer = |session: &Session, marks: &Marks| {
        let (figure, _) = plot(session, LAPTOP, Language::En, marks);
        !boundary(&figure).is_empty() || ["margin", "‖w‖"].iter().any(|word| says(&figure, word))
    };
    // No line helps here, so w = 0.
    let [x1, x2] = [[1.0, 7.0, 4.0, 4.0], [1.0, 1.0, 6.0, 3.0]].map(Vec::from);
    let flat = solved(Problem::new(x1, x2, vec![1, 1, 1, -1], Kernel::Linear, 10.0).unwrap());
    assert!(!has_answer(&flat, &Marks::default()));

    let mut session = solved(blobs(1, 20, 2, Task::default(), Kernel::Linear));
    assert!(has_answer(&session, &Marks::default()));
    let hidden = Marks { hide_answer: true, hulls: true, ..Marks::default() };
    assert!(
        !has_answer(&session, &hidden) && !says(&plot(&session, LAPTOP, Language::En, &hidden).0, "support")
    );

    let overlapping = blobs(1, 300, 1, Task::default(), Kernel::Linear);
    let y = (0..300).map(|k| [1, -1][k % 2]).collect();
    let hard = Problem::new(
        overlapping.x1().into(),
        overlapping.x2().into(),
        y,
        Kernel::Rbf { gamma: 0.2 },
        f64::INFINITY,
    );
    session = solved(hard.unwrap());
    assert!(matches!(session.status(), Status::Stopped(_)));
    assert!(!has_answer(&session, &Marks::default()));
}

#[test]
fn the_dot_climbs_before_the_boundary_follows() {
    let mut session = solved(crate::data::gallery::Example::Welcome.problem());
    let look = Look { size: LAPTOP, dark: false, language: Language::En };
    let mut stage = Stage::new(session.run(), look.size, None);
    session.reset();
    (0..2).for_each(|_| session.step());
    let before = boundary(&stage.draw(View::Plot, &session, look, &Marks::default(), 1.0));
    session.step();
    assert!(session.run().record().unwrap().update.clipped);
    let mut frame = |time: f64| {
        let parabola = stage.draw(View::Parabola, &session, look, &Marks::default(), time);
        let dot = parabola.shapes.iter().rev().find_map(|shape| match *shape {
            Shape::Circle(at, _, colour, None) if colour == parabola.theme.accent => Some(at),
            _ => None,
        });
        (dot.unwrap()[1], stage.draw(View::Plot, &session, look, &Marks::default(), time))
    };
    let [start, early, clipped, end] = [0.0, 0.2, 0.4, 1.0].map(&mut frame);
    assert!(start.0 > early.0 && early.0 > clipped.0 && clipped.0 == end.0);
    assert!(boundary(&clipped.1) == before && boundary(&end.1) != before && says(&end.1, "before"));
}

#[test]
fn every_view_of_every_task_is_finite_at_every_step() {
    let degenerate = family(1, 1).chain(family(1, 2)).chain(family(1, 0));
    for problem in family(11, 12).chain(degenerate) {
        let mut session = solved(problem);
        let look = Look { size: PHONE, dark: true, language: Language::Zh };
        let mut stage = Stage::new(session.run(), look.size, None);
        let marks = Marks {
            hulls: true,
            focus: Some(1),
            light: Some(Light::Slack),
            ringed: vec![0, 99],
            ..Marks::default()
        };
        for step in 0..4 {
            let views = [View::Plot, View::Box, View::Parabola, View::Progress, View::Bars, View::Sum];
            let svgs =
                views.map(|view| stage.draw(view, &session, look, &marks, 0.3 * f64::from(step)).svg());
            for svg in
                svgs.into_iter().chain([thumbnail(session.run().problem(), [120.0, 80.0], false).svg()])
            {
                assert!(!svg.contains("NaN") && !svg.contains("214748364"), "{svg}");
            }
            if step == 0 { session.reset() } else { session.step() }
        }
    }
}
