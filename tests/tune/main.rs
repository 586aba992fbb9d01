//! The grid search, against scikit-learn's answers and against plain solves.

#![cfg(feature = "data")]

use rand::{RngExt, SeedableRng};
use smolab::tune::{Folds, Search, TuneError, TuneOptions, tune};
use smolab::{Dataset, Kernel, Problem, Status, Task, predict, solve};

const RBF: Kernel = Kernel::Rbf { gamma: 1.0 };

/// Overlapping blobs with the given numbers of points, in units of `unit`.
fn blobs(counts: &[usize], unit: f64, kernel: Kernel) -> Problem {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let y: Vec<i8> = counts.iter().zip(0..).flat_map(|(&count, label)| vec![label; count]).collect();
    let [x1, x2] = [1.0, 0.0].map(|apart| {
        y.iter().map(|&y| unit * (apart * f64::from(y) + random.random_range(-1.0..1.0))).collect()
    });
    Problem::with_task(Dataset::new(x1, x2, y).unwrap(), Task::default(), kernel, 1.0).unwrap()
}

fn grid(c: &[f64], gamma: &[f64], folds: Folds) -> TuneOptions {
    let gamma = (!gamma.is_empty()).then(|| gamma.to_vec());
    TuneOptions { c: Some(c.to_vec()), gamma, folds, ..Default::default() }
}

#[test]
fn errors_agree_with_scikit_learn_on_the_same_folds() {
    #[derive(serde::Deserialize)]
    struct Case {
        name: String,
        x1: Vec<f64>,
        x2: Vec<f64>,
        y: Vec<i8>,
        task: Task,
        kernel: Kernel,
        options: TuneOptions,
        errors: Vec<Vec<f64>>,
    }
    for case in serde_json::from_str::<Vec<Case>>(include_str!("../frozen/tune-scikit-learn.json")).unwrap() {
        let data = Dataset::new(case.x1, case.x2, case.y).unwrap();
        let table =
            tune(&Problem::with_task(data, case.task, case.kernel, 1.0).unwrap(), &case.options).unwrap();
        let (got, want) = (table.errors.concat(), case.errors.concat());
        let agrees = |(got, want): (&Option<f64>, &f64)| (got.unwrap() - want).abs() < 1e-3;
        assert!(
            got.len() == want.len() && got.iter().zip(&want).all(agrees),
            "{}: {got:?}\n{want:?}",
            case.name
        );
    }
}

#[test]
fn warm_starts_change_no_count() {
    let problem = blobs(&[250, 200], 1.0, RBF);
    let table =
        tune(&problem, &grid(&[0.3, 1.0, 3.0, 10.0, 100.0, 1e4], &[0.3, 30.0], Folds::Count(3))).unwrap();
    for (row, column) in (0..6).flat_map(|row| [(row, 0), (row, 1)]) {
        let kernel = Kernel::Rbf { gamma: table.gamma.as_ref().unwrap()[column] };
        let at = problem.with_kernel(kernel).unwrap().with_c(table.c[row]).unwrap();
        // A point this near the boundary may fall on either side within the tolerance.
        let (mut surely, mut perhaps) = (0.0, 0.0);
        for fold in 0..3 {
            let (held_out, rest): (Vec<_>, Vec<_>) = (0..at.len()).partition(|&k| table.folds[k] == fold);
            let (training, testing) = (at.subset(&rest).unwrap(), at.dataset().subset(&held_out));
            let f = predict(&training, &solve(&training), testing.x1(), testing.x2()).unwrap().f;
            for margin in f.iter().zip(testing.y()).map(|(f, &y)| f * f64::from(2 * y - 1)) {
                (surely, perhaps) = (surely + f64::from(margin < -0.01), perhaps + f64::from(margin < 0.01));
            }
        }
        assert!((surely..=perhaps).contains(&table.errors[row][column].unwrap()), "at {row}, {column}");
    }
}

#[test]
fn every_way_of_running_gives_the_same_table() {
    for folds in [Folds::Count(4), Folds::LeaveOneOut] {
        let (problem, options) =
            (blobs(&[30, 20, 25], 1.0, RBF), grid(&[10.0, 0.1, 1.0], &[0.1, 1.0, 10.0], folds));
        let (search, table) = (Search::new(&problem, &options).unwrap(), tune(&problem, &options).unwrap());
        for threads in [1, 3] {
            assert_eq!(
                search.table(&search.cells_in_parallel(threads, &|done, all| assert!(done <= all))),
                table
            );
        }
        let first: Vec<_> = search.cells().take(2).collect();
        assert_eq!(first.iter().map(|cell| (cell.row, cell.column)).collect::<Vec<_>>(), [(1, 1), (2, 1)]);
        assert_eq!(search.table(&first).errors.concat().iter().flatten().count(), 2);
    }
}

#[test]
fn folds_are_stratified_and_seeded() {
    let problem = blobs(&[53, 7, 21], 1.0, RBF);
    let deal =
        |seed| Search::new(&problem, &TuneOptions { seed, ..Default::default() }).unwrap().folds().to_vec();
    assert_eq!(deal(1), deal(1));
    assert_ne!(deal(1), deal(2));
    for (seed, fold) in (0..20).map(|k| (k / 5, k as usize % 5)) {
        let labels: Vec<i8> =
            deal(seed).iter().zip(problem.y()).filter(|p| *p.0 == fold).map(|p| *p.1).collect();
        assert!((16..=17).contains(&labels.len()));
        for (class, share) in [(0, 10..=11), (1, 1..=2), (2, 4..=5)] {
            assert!(share.contains(&labels.iter().filter(|&&y| y == class).count()));
        }
    }
}

#[test]
fn a_tie_goes_to_the_least_c_and_then_the_least_gamma() {
    let x1 = (0..20).map(|k| f64::from(k % 2) * 5.0 + f64::from(k) / 100.0).collect();
    let problem = Problem::new(x1, vec![0.0; 20], [1, -1].repeat(10), RBF, 1.0).unwrap();
    let table = tune(&problem, &grid(&[100.0, 1.0, 10.0], &[2.0, 0.5, 1.0], Folds::Count(5))).unwrap();
    assert_eq!(table.errors.concat(), [Some(0.0); 9]);
    let best = table.best.unwrap();
    assert_eq!((best.row, best.column, best.c, best.gamma), (1, 1, 1.0, Some(0.5)));
}

#[test]
fn a_fit_that_is_not_certified_has_no_score() {
    let table =
        tune(&blobs(&[30, 30], 1.0, Kernel::Linear), &grid(&[f64::INFINITY, 1.0], &[], Folds::Count(3)))
            .unwrap();
    assert_eq!((table.errors[0][0], table.stopped[0].status), (None, Status::NotSeparable));
    assert_eq!((table.stopped.len(), table.best.unwrap().c), (1, 1.0));
    let table = tune(&blobs(&[30, 30], 1.0, RBF), &grid(&[1e30], &[1e-9], Folds::Count(3))).unwrap();
    assert!(matches!(table.stopped[0].status, Status::Stopped(_)) && table.best.is_none());
}

#[test]
fn the_usual_ranges_follow_the_units_and_ignore_a_stray() {
    for kernel in [Kernel::Linear, RBF] {
        let [plain, large] =
            [1.0, 1e3].map(|unit| tune(&blobs(&[20, 20], unit, kernel), &Default::default()).unwrap());
        assert_eq!(plain.errors, large.errors, "{kernel:?}");
    }
    let clean = blobs(&[40, 40], 1.0, RBF);
    let x1 = [&[9999.0], &clean.x1()[1..]].concat();
    let data = Dataset::new(x1, clean.x2().to_vec(), clean.y().to_vec()).unwrap();
    let dirty = Problem::with_task(data, Task::default(), RBF, 1.0).unwrap();
    let [clean, dirty] = [clean, dirty].map(|problem| Search::new(&problem, &Default::default()).unwrap());
    assert_eq!(clean.kernels(), dirty.kernels());
}

#[test]
fn what_cannot_be_searched_is_refused_by_name() {
    let refusal = |counts: &[usize], options| tune(&blobs(counts, 1.0, RBF), &options).unwrap_err();
    let with = |folds| grid(&[1.0], &[1.0], folds);
    let too_small = refusal(&[20, 3], with(Folds::Count(5)));
    assert_eq!(too_small, TuneError::ClassTooSmall { class: 1, count: 3, folds: 5 });
    assert!(
        too_small.naming(|_| "rare".into()).starts_with("class rare has only 3 points, too few for 5 folds")
    );
    assert!(refusal(&[20, 1], with(Folds::LeaveOneOut)).to_string().contains("only 1 point,"));
    assert_eq!(refusal(&[20], with(Folds::Count(2))), TuneError::NeedsBothClasses);
    assert_eq!(refusal(&[2, 2], with(Folds::Count(1))), TuneError::FoldCount { points: 4 });
    assert_eq!(refusal(&[2, 2], with(Folds::Given(vec![3; 4]))), TuneError::FoldCount { points: 4 });
    assert_eq!(
        refusal(&[2, 2], with(Folds::Given(vec![0, 1]))),
        TuneError::FoldsLength { folds: 2, points: 4 }
    );
    assert_eq!(
        refusal(&[2, 2], with(Folds::Given(vec![0, 1, 1, 1]))),
        TuneError::ClassInOneFold { class: 1, fold: 1 }
    );
    assert_eq!(refusal(&[9, 9], grid(&[], &[1.0], Folds::Count(2))), TuneError::EmptyAxis { axis: "c" });
    assert!(matches!(refusal(&[9, 9], grid(&[-1.0], &[1.0], Folds::Count(2))), TuneError::Problem { .. }));
    assert!(matches!(
        refusal(&[9, 9], grid(&[1.0], &[f64::NAN], Folds::Count(2))),
        TuneError::Problem { .. }
    ));
    assert!(matches!(
        refusal(&[9, 9], grid(&[1.0; 2000], &[1.0; 2000], Folds::Count(2))),
        TuneError::TooManyFits { .. }
    ));
}
