//! The Margin and Kernel panels' numbers, against calculations that share no code with them.

use std::process::Command;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use smolab::data::Scene;
use smolab::data::gallery::{Example, Shape};
use smolab::explain::Language;
use smolab::plot::{Look, Marks, Stage, View};
use smolab::session::Session;
use smolab::study::{
    Choices, Contest, Features, Findings, Losses, Overlay, Role, Sheet, Votes, distance_of_means,
    least_eigenvalue,
};
use smolab::{Dataset, FeatureMap, Kernel, Problem, Task};

const HARD: f64 = f64::INFINITY;

fn open(problem: Problem) -> Session {
    let mut session = Session::new(Scene::from(problem).into());
    session.wait();
    session
}

fn near(got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance * want.abs().max(1.0), "{got} for {want}");
}

fn scene(shape: Shape, size: usize, seed: u64, task: Task, kernel: Kernel, c: f64) -> Problem {
    let points = shape.problem(size, 0.3, seed).unwrap();
    let dataset = Dataset::new(points.x1().to_vec(), points.x2().to_vec(), points.y().to_vec()).unwrap();
    Problem::with_task(dataset, task, kernel, c).unwrap()
}

fn classes(shape: Shape, size: usize, seed: u64, kernel: Kernel, c: f64) -> Problem {
    scene(shape, size, seed, Task::default(), kernel, c)
}

fn weighted() -> Task {
    Task::Classify { weights: vec![(1, 4.0)], balanced: false, nu: None }
}

/// f of a session, from the textbook's sum.
fn f(session: &Session, at: [f64; 2]) -> f64 {
    let (run, dual) = (session.run(), session.run().dual());
    let term = |k: usize| run.alpha()[k] * f64::from(dual.y()[k]) * dual.kernel().value(dual.point(k), at);
    (0..dual.len()).map(term).sum::<f64>() + run.standing().b
}

/// Each point's signed distance from a line, positive on its own class's side.
fn distances(problem: &Problem, [x, y, angle]: [f64; 3]) -> Vec<f64> {
    let cross = |[p, q]: [f64; 2]| (q - y) * angle.cos() - (p - x) * angle.sin();
    (0..problem.len()).map(|k| f64::from(problem.y()[k]) * cross(problem.point(k))).collect()
}

#[test]
fn no_drawn_line_beats_the_optimum() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut contests = [0; 2];
    for seed in 0..24 {
        let (shape, c) =
            [(Shape::Blobs, HARD), (Shape::Blobs, 50.0), (Shape::Blobs, 0.02), (Shape::Overlap, 1.0)]
                [seed % 4];
        let task = if seed % 8 == 7 { weighted() } else { Task::default() };
        let problem = scene(shape, 24, seed as u64, task, Kernel::Linear, c);
        let (mut session, findings) = (open(problem.clone()), Findings::default());
        let (optimum, w) = (session.run().standing(), session.run().weights().unwrap());
        // The best is known before SMO has taken a step.
        session.reset();
        let length = w[0].hypot(w[1]);
        let own = [-optimum.b * w[0] / length.powi(2), -optimum.b * w[1] / length.powi(2), w[0].atan2(-w[1])];
        for trial in 0..40 {
            let line = own.map(|x| x + f64::from(trial).powi(2) * random.random_range(-1e-3..1e-3));
            let game =
                findings.play(session.run(), &Choices { line: Some(line), ..Choices::default() }).unwrap();
            let (d, best) = (distances(&problem, line), game.best.unwrap());
            contests[game.contest as usize] += 1;
            if game.contest == Contest::Width {
                let least = |sign: f64| d.iter().map(|d| sign * d).fold(HARD, f64::min);
                near(game.yours.width, 2.0 * least(1.0).max(least(-1.0)).max(0.0), 1e-12);
                near(best.width, 2.0 / length, 1e-7);
                assert!(game.yours.width <= 2.0 / length + 1e-9);
            } else {
                let upper = session.run().dual().upper();
                let primal =
                    |s: f64| s * s / 2.0 + (0..24).map(|k| upper[k] * (1.0 - s * d[k]).max(0.0)).sum::<f64>();
                let narrow = |[a, b]: [f64; 2], _| {
                    let third = (b - a) / 3.0;
                    if primal(a + third) < primal(b - third) { [a, b - third] } else { [a + third, b] }
                };
                near(game.yours.objective(), primal((0..90).fold([-100.0, 100.0], narrow)[0]), 1e-9);
                near(best.objective(), optimum.primal_objective.unwrap(), 1e-7);
                assert!(game.yours.objective() >= optimum.dual_objective - 1e-9);
            }
            assert!(trial > 0 || game.yours.share_of(&best, game.contest) > 1.0 - 1e-7);
        }
    }
    assert!(contests.iter().all(|&count| count >= 200), "{contests:?}");
}

#[test]
fn the_fan_separates_and_a_line_survives_just_its_clearance() {
    for (shape, c) in [(Shape::Blobs, HARD), (Shape::Blobs, 0.01), (Shape::Overlap, 1.0)] {
        let problem = classes(shape, 40, 3, Kernel::Linear, c);
        let fan = Findings::default().fan(open(problem.clone()).run());
        let fan = fan.as_ref().as_ref().unwrap();
        assert_eq!(fan.members.len() == 40, shape == Shape::Blobs);
        if shape == Shape::Blobs {
            let width = open(problem.with_c(HARD).unwrap()).run().standing().margin_width().unwrap();
            near(2.0 * fan.lines[0].clearance, width, 1e-7);
        }
        for share in [0.0, 0.3, 0.8, 0.999, 1.001] {
            // Each point is pushed straight at the line.
            let survives = |plane: smolab::study::Plane| {
                fan.members.iter().all(|member| {
                    let y = f64::from(member.y);
                    let moved = [0, 1].map(|axis| member.at[axis] - y * fan.radius(share) * plane.w[axis]);
                    y * (plane.w[0] * moved[0] + plane.w[1] * moved[1] + plane.b) > 0.0
                })
            };
            assert_eq!(fan.lines.iter().filter(|line| survives(line.plane)).count(), fan.survivors(share));
        }
        assert_eq!([0.0, 1.0, 1.001].map(|share| fan.survivors(share)), [40, 1, 0]);
    }
}

#[test]
fn rescaling_reaches_the_textbook_w_and_b() {
    let (session, findings) = (open(Example::LiHangExample.problem()), Findings::default());
    for scale in [0.5, 1.0, 3.0] {
        let plane = findings.rescaled(session.run(), &Choices { scale, ..Choices::default() }).unwrap().plane;
        [plane.w[0], plane.w[1], plane.b]
            .into_iter()
            .zip([0.5, 0.5, -2.0])
            .for_each(|(got, want)| near(got, scale * want, 1e-12));
    }
    // The hulls' closest points are (3, 3) and (1, 1).
    near(distance_of_means(&session.run().standing()).unwrap(), 8f64.sqrt(), 1e-12);
}

#[test]
fn the_losses_sum_to_the_primals_slack_at_every_step() {
    let rbf = Kernel::Rbf { gamma: 0.7 };
    let tasks = [Task::default(), weighted(), Task::Regress { epsilon: 0.3 }, Task::OneClass { nu: 0.3 }];
    for (task, kernel) in tasks.into_iter().flat_map(|task| [(task.clone(), Kernel::Linear), (task, rbf)]) {
        let is_one_class = matches!(task, Task::OneClass { .. });
        let mut session = open(scene(Shape::Overlap, 30, 2, task, kernel, 2.0));
        let fit = Findings::default().fit(session.run());
        for member in &fit.members {
            let argument = fit.goal.argument(member, f(&session, member.input));
            match member.role() {
                Role::Idle => assert!(fit.goal.loss(argument) < 1e-6),
                Role::Free => near(argument.abs(), fit.goal.corner(), 1e-6),
                Role::Bound => assert!([-1e-5, 1e-5].iter().any(|by| fit.goal.loss(argument + by) > 0.0)),
            }
        }
        session.reset();
        for _ in 0..25 {
            let (standing, total) = (session.run().standing(), session.run().dual().total());
            let paid = Losses::new(&Findings::default().fit(session.run())).paid.unwrap();
            // One class's primal also has −νn·ρ, and ρ = −b.
            let rest = standing.norm_squared / 2.0 + if is_one_class { total * standing.b } else { 0.0 };
            near(paid + rest, standing.primal_objective.unwrap(), 1e-7);
            session.step();
        }
    }
}

#[test]
fn logistic_regression_matches_scikit_learn_and_feels_a_far_point() {
    let welcome = Example::Welcome.problem().with_c(0.1).unwrap();
    let fit = |problem: &Problem| Findings::default().logistic(open(problem.clone()).run()).unwrap().plane;
    let plane = fit(&welcome);
    // LogisticRegression(C=0.1, tol=1e-12)
    [plane.w[0], plane.w[1], plane.b]
        .into_iter()
        .zip([0.42560402, 0.24760742, -2.49087595])
        .for_each(|(got, want)| near(got, want, 1e-6));

    let hard = welcome.with_c(HARD).unwrap();
    let mut x2 = hard.x2().to_vec();
    x2[0] = 1.0;
    let moved = Problem::new(hard.x1().to_vec(), x2, hard.y().to_vec(), Kernel::Linear, HARD).unwrap();
    let slope = |w: [f64; 2]| w[1] / w[0];
    near(
        slope(open(moved.clone()).run().weights().unwrap()),
        slope(open(hard.clone()).run().weights().unwrap()),
        1e-9,
    );
    assert!((slope(fit(&moved).w) - slope(fit(&hard).w)).abs() > 0.05);
}

#[test]
fn the_sheets_cut_is_the_boundary_at_every_step() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let square = Kernel::Polynomial { gamma: 0.5, degree: 2, coef0: 0.0 };
    for kernel in FeatureMap::ALL.map(|map| Kernel::Map { map }).into_iter().chain([square]) {
        let mut session = open(classes(Shape::Circles, 30, 1, kernel, 5.0));
        session.reset();
        for _ in 0..15 {
            session.step();
            let fit = Findings::default().fit(session.run());
            let (sheet, at) = (Sheet::new(&fit).unwrap(), [(); 2].map(|()| random.random_range(-4.0..4.0)));
            near(sheet.f(sheet.lift(at)), f(&session, at), 1e-10);
            near(Votes::new(&fit, at).f, f(&session, at), 1e-10);
            near(fit.lattice(&[at[0]], &[at[1]])[0], f(&session, at), 1e-6);
        }
    }
    let six_features = Kernel::Polynomial { gamma: 1.0, degree: 2, coef0: 1.0 };
    assert!(
        Sheet::new(&Findings::default().fit(open(classes(Shape::Xor, 8, 1, six_features, 1.0)).run()))
            .is_none()
    );
}

#[test]
fn the_long_way_and_the_kernel_agree() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for case in 0..300 {
        let [x, z] = [(); 2].map(|()| [(); 2].map(|()| random.random_range(-3.0..3.0)));
        let (dot, apart): (f64, f64) = (x[0] * z[0] + x[1] * z[1], (x[0] - z[0]).hypot(x[1] - z[1]));
        let (gamma, degree, coef0) =
            (10f64.powf(random.random_range(-2.0..3.0)), 1 + case % 7, f64::from(case % 3));
        let map = |map| Kernel::Map { map };
        let (kernel, want) = match case % 10 {
            0 => (Kernel::Linear, dot),
            1 => (map(FeatureMap::Paraboloid), dot + (x[0].hypot(x[1]) * z[0].hypot(z[1])).powi(2)),
            2 => (map(FeatureMap::Saddle), dot + x[0] * x[1] * z[0] * z[1]),
            3 => (map(FeatureMap::Cone), dot * dot),
            4..7 => {
                (Kernel::Polynomial { gamma: 0.4, degree, coef0 }, (0.4 * dot + coef0).powi(degree as i32))
            }
            _ => (Kernel::Rbf { gamma }, (-gamma * apart * apart).exp()),
        };
        near(Features::new(kernel, [x, z], [0.0; 2]).inner_product(), want, 1e-9);
    }
    let xor = Features::new(Example::Xor.problem().kernel(), [[1.0; 2]; 2], [0.0; 2]);
    let names: Vec<String> = xor.list.iter().map(|feature| feature.name()).collect();
    assert_eq!(names, ["1", "√2·x₁", "√2·x₂", "x₁²", "√2·x₁x₂", "x₂²"]);
}

#[test]
fn the_least_eigenvalue_is_that_of_a_known_spectrum() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for n in [1, 2, 3, 7, 30, 64] {
        let spectrum: Vec<f64> = (0..n).map(|_| random.random_range(-3.0..9.0)).collect();
        // The rows of the discrete cosine transform are orthonormal.
        let basis = |k: usize, i: usize| {
            let angle = std::f64::consts::PI * k as f64 * (i as f64 + 0.5) / n as f64;
            angle.cos() * (if k == 0 { 1.0 } else { 2.0 } / n as f64).sqrt()
        };
        let entry = |at: usize| (0..n).map(|k| spectrum[k] * basis(k, at / n) * basis(k, at % n)).sum();
        let matrix: Vec<f64> = (0..n * n).map(entry).collect();
        near(least_eigenvalue(&matrix, n), spectrum.iter().copied().fold(HARD, f64::min), 1e-11);
    }
}

#[test]
fn kernels_have_no_negative_eigenvalue_and_the_sigmoid_has() {
    let gram = |kernel| Findings::default().gram(open(classes(Shape::Moons, 200, 1, kernel, 1.0)).run());
    let flatness = [1e-4, 0.1, 3.0, 1e6].map(|gamma| gram(Kernel::Rbf { gamma }).flatness());
    assert!(flatness.is_sorted_by(|a, b| a > b) && flatness[0] > 0.99 && flatness[3] < 1e-3, "{flatness:?}");
    let high = Kernel::Polynomial { gamma: 0.2, degree: 9, coef0: 1.0 };
    for kernel in [Kernel::Linear, high, Kernel::Rbf { gamma: 1e-3 }, Kernel::Rbf { gamma: 30.0 }] {
        let gram = gram(kernel);
        assert!(gram.least_eigenvalue >= 0.0 && (56..=64).contains(&gram.members.len()), "{kernel:?}");
        assert!(gram.members.is_sorted_by_key(|member| -member.y));
    }
    // XOR's matrix is 8I plus a matrix of ones, and its points are all as far from the origin.
    let xor = open(Example::Xor.problem());
    near(Findings::default().gram(xor.run()).least_eigenvalue, 8.0, 1e-12);
    let sigmoid = Findings::default().sigmoid(xor.run());
    assert!(sigmoid.gram.least_eigenvalue < 0.0 && sigmoid.pair.is_none());

    for problem in [
        Example::Welcome.problem(),
        Example::Manning.problem(),
        classes(Shape::Circles, 90, 1, Kernel::Linear, 1.0),
    ] {
        let sigmoid = Findings::default().sigmoid(open(problem).run());
        let [x, z] = sigmoid.pair.unwrap().map(|row| sigmoid.gram.members[row].at);
        let s =
            |p: [f64; 2], q: [f64; 2]| (sigmoid.gamma * (p[0] * q[0] + p[1] * q[1]) + sigmoid.coef0).tanh();
        let eta = s(x, x) + s(z, z) - 2.0 * s(x, z);
        // ½η is the Rayleigh quotient of eᵢ − eⱼ, and so bounds the least eigenvalue.
        assert!(eta < 0.0 && sigmoid.gram.least_eigenvalue <= eta / 2.0 + 1e-12);
    }
}

#[test]
fn every_figure_draws_on_any_scene() {
    use View::{Fan, Gram, Hulls, Lift, Loss, Plot, Scale, Score, Sigmoid, Trick, Votes};
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let overlays =
        [Overlay::Line, Overlay::Fan, Overlay::Scale, Overlay::Hinge, Overlay::Trick, Overlay::Sigmoid];
    for case in 0..180 {
        let size = [0, 1, 2, 3, 9, 40, 700][if case % 30 == 0 { 6 } else { random.random_range(0..6) }];
        let (unit, offset) =
            [(1.0, 0.0), (1e-7, 0.0), (1e5, 1e7), (0.0, 3.0), (1.0, 0.0)][random.random_range(0..5)];
        let [x1, x2] = [(); 2]
            .map(|()| (0..size).map(|_| offset + unit * f64::from(random.random_range(-4..5))).collect());
        let labels = [1, -1, 2];
        let y = (0..size).map(|_| labels[random.random_range(0..1 + case % 3)]).collect();
        let task = [Task::default(), weighted(), Task::Regress { epsilon: 0.0 }, Task::OneClass { nu: 0.4 }]
            [case % 4]
            .clone();
        let maps = FeatureMap::ALL.map(|map| Kernel::Map { map });
        let others = [
            Kernel::Linear,
            Kernel::Rbf { gamma: 2.0 },
            Kernel::Polynomial { gamma: 0.1, degree: 5, coef0: 1.0 },
        ];
        let kernel = [maps, others].concat()[random.random_range(0..6)];
        let c = if case % 4 == 0 && size < 100 { HARD } else { 1.0 };
        let problem = Problem::with_task(Dataset::new(x1, x2, y).unwrap(), task, kernel, c).unwrap();
        let mut session = Session::new(Scene::from(problem).into());
        let look =
            Look { size: [[440.0, 330.0], [160.0; 2]][case % 7 / 6], dark: false, language: Language::Zh };
        let mut stage = Stage::new(session.run(), look.size, None);
        for (turn, overlay) in
            overlays.into_iter().enumerate().filter(|(turn, _)| (turn + case / 12) % 3 == 0)
        {
            let (lift, line) =
                ([1.0, 0.6, 0.0][case % 5 / 2], (case % 11 == 0).then_some([1e300, -3.0, 9e99]));
            let choices = Choices {
                overlay: Some(overlay),
                lift,
                line,
                jiggle: 0.5,
                logistic: true,
                revealed: true,
                ..Choices::default()
            };
            let study = Choices { own_line: turn > 2, trick: Some([case % 4, 2]), ..choices };
            let marks = Marks { study, probe: Some([1.0, 2.0]), focus: Some(1), ..Marks::default() };
            for view in [Plot, Score, Fan, Scale, Loss, Hulls, Lift, Trick, Gram, Sigmoid, Votes] {
                let svg = stage.draw(view, &session, look, &marks, 0.7 + 0.3 * (turn % 2) as f64).svg();
                assert!(!svg.contains("NaN") && !svg.contains("2147483"), "case {case}, {view:?}");
                assert!(size < 700 || view != Gram || svg.contains("抽样"));
            }
            session.reset();
            (0..2).for_each(|_| session.step());
        }
    }
}

#[test]
fn smo_plot_draws_the_views_as_they_were_saved() {
    let plot = |scene: &str, options: &str| {
        let output = Command::new(env!("CARGO_BIN_EXE_smo"))
            .args(["plot", scene])
            .args(options.split_whitespace())
            .output()
            .unwrap();
        assert!(output.status.success(), "{options}");
        String::from_utf8(output.stdout).unwrap()
    };
    let xor = "tests/cases/textbook_xor.json";
    for (options, text) in [
        ("--view gram", "least eigenvalue 8"),
        ("--view loss --language zh", "合页损失"),
        ("--view lift", "f = 0, the boundary"),
        ("--view lift --kernel rbf --step 1", "bump "),
        ("--probe 0.5 -0.4", "f = −0.2 → class −1"),
    ] {
        assert!(plot(xor, options).replace("&gt;", ">").contains(text), "{options}");
    }
    // An upright line at x₁ = 1.5 is 0.5 from the nearer point.
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/line.json");
    let view = r#"{"panel": "margin", "topic": "line", "features": "{\"line\": [1.5, 0, 1.5707963268]}"}"#;
    std::fs::write(
        path,
        format!(r#"{{"version": 2, "x1": [0, 2], "x2": [0, 0], "y": [1, -1], "view": {view}}}"#),
    )
    .unwrap();
    assert!(plot(path, "").contains("your line") && plot(path, "--view score").contains("width 1\n"));
    assert!(plot(path, "--overlay hinge").contains("logistic regression"));
}
