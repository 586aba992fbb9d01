//! `smo tune`: the cross-validation error of every setting on a grid.

use std::io::Write;

use clap::Args;
use serde_json::{Value, json};
use smolab::explain::{decimal, parse_number};
use smolab::tune::{Best, Folds, Search, Table, TuneOptions};
use smolab::{Kernel, Problem, Scale, Status, StopReason, Task, solve};

use crate::Result;
use crate::console::{counted, note, with_progress};
use crate::input::{Loaded, Source};
use crate::settings::Searched;
use crate::solving::{Tested, tested};

#[derive(Args)]
pub struct Tuning {
    /// Print one JSON object: the table and its best cell
    #[arg(long)]
    json: bool,
    /// How many stratified folds, or loo to leave one out
    #[arg(long, value_name = "K|loo", value_parser = folds, default_value = "5", allow_hyphen_values = true)]
    folds: Folds,
    /// Chooses among the ways to deal the folds
    #[arg(long, value_name = "S", default_value_t = 0, allow_hyphen_values = true)]
    seed: u32,
    /// The values of C, such as 0.1,1,10 or 2^-5,2^5 [default: -c alone, or 13 that suit the points]
    #[arg(long, value_name = "LIST", value_parser = list, conflicts_with = "c", allow_hyphen_values = true)]
    c_values: Option<List>,
    /// The values of γ; without --kernel they mean RBF [default for RBF: --gamma alone, or 10 that suit the points]
    #[arg(long, value_name = "LIST", value_parser = list, conflicts_with = "gamma", allow_hyphen_values = true)]
    gamma_values: Option<List>,
    /// The polynomial's degrees [default: --degree alone, or 1 to 6]
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with_all = ["degree", "gamma_values"])]
    degree_values: Option<Vec<u32>>,
    #[command(flatten)]
    source: Source,
}

/// Clap would read a `Vec` as an option that is repeated.
#[derive(Clone)]
struct List(Vec<f64>);

fn list(text: &str) -> Result<List, String> {
    let value = |item: &str| match item.split_once('^') {
        Some((base, power)) => Some(parse_number(base)?.powf(parse_number(power)?)),
        None => parse_number(item),
    };
    let items = text.split([',', ';', ' ', '，']).filter(|item| !item.is_empty());
    let values = items.map(|item| value(item).ok_or(format!("\"{item}\" is not a number")));
    values.collect::<Result<_, _>>().map(List)
}

fn folds(text: &str) -> Result<Folds, &'static str> {
    if text.eq_ignore_ascii_case("loo") {
        return Ok(Folds::LeaveOneOut);
    }
    text.parse().map(Folds::Count).map_err(|_| "expected a count, such as 5, or loo")
}

impl Tuning {
    pub fn run(mut self, out: &mut impl Write) -> Result<Status> {
        let searched = Searched { gamma: self.gamma_values.is_some(), degree: self.degree_values.is_some() };
        let fixed = self.source.settings.for_search(searched)?;
        let Loaded { document, test } = self.source.read_scaled(false)?;
        let (problem, mut scene) = (document.scene.problem.clone(), document.scene);
        let options = TuneOptions {
            c: self.c_values.map(|list| list.0).or(fixed.c.map(|c| vec![c])),
            gamma: match problem.kernel() {
                Kernel::Rbf { gamma } if fixed.gamma => Some(vec![gamma]),
                _ => self.gamma_values.map(|list| list.0),
            },
            degree: self.degree_values.or(fixed.degree.filter(|_| !searched.gamma).map(|d| vec![d])),
            folds: self.folds,
            seed: self.seed,
            standardise: self.source.settings.standardise,
        };
        let search =
            Search::new(&problem, &options).map_err(|error| error.naming(|y| scene.names.class_text(y)))?;
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let table = search.table(&with_progress("Cross-validating", |show| {
            search.cells_in_parallel(threads, &|done, all| show(format!("{}%", 100 * done / all)))
        }));

        // The test points meet only the setting that has already been chosen.
        let mut outcome = None;
        if let (Some(mut points), Some(best)) = (test, table.best) {
            if options.standardise {
                let scale = Scale::of(problem.dataset(), problem.task());
                scale.standardise_axis(0, &mut points.x1);
                scale.standardise_axis(1, &mut points.x2);
            }
            scene.problem = search.problem_at(best.row, best.column);
            let answer = with_progress("Solving", |_| solve(&scene.problem));
            if answer.status == Status::Optimal {
                outcome = Some(tested(&scene, &answer, points)?);
            } else {
                note(
                    "the best setting has no optimum on all the points, so the test points are not predicted",
                );
            }
        }
        if self.json {
            writeln!(out, "{}", as_json(&table, &search, outcome))?;
        } else {
            print(out, &table, &problem, outcome)?;
        }
        Ok(if table.best.is_some() { Status::Optimal } else { table.stopped[0].status })
    }
}

/// As in JavaScript, with counts as whole numbers and a hard margin as in a scene file.
fn as_json(table: &Table, search: &Search, test: Option<Tested>) -> Value {
    let number = |value: f64| match value {
        f64::INFINITY => json!("inf"),
        _ if value.fract() == 0.0 && value < 1e15 => json!(value as u64),
        _ => json!(value),
    };
    let errors: Vec<Vec<_>> =
        table.errors.iter().map(|row| row.iter().map(|e| e.map(number)).collect()).collect();
    let stopped = table.stopped.iter().map(|cell| {
        let mut entry = json!(cell.status);
        (entry["row"], entry["column"]) = (json!(cell.row), json!(cell.column));
        entry
    });
    let best = table.best.map(|best| {
        let mut entry = json!(best);
        (entry["c"], entry["error"]) = (number(best.c), number(best.error));
        entry["kernel"] = json!(search.kernels()[best.column]);
        entry
    });
    let mut object = json!(table);
    object["c"] = table.c.iter().copied().map(number).collect();
    (object["errors"], object["stopped"], object["best"]) = (json!(errors), stopped.collect(), json!(best));
    if let Some(test) = test {
        object["test"] = json!(test);
    }
    object
}

fn mark(status: Status) -> &'static str {
    match status {
        Status::NotSeparable => "inseparable",
        _ => "stopped",
    }
}

fn print(out: &mut impl Write, table: &Table, problem: &Problem, test: Option<Tested>) -> Result<()> {
    let is_regression = matches!(problem.task(), Task::Regress { .. });
    let show = |error: f64| if is_regression { decimal(error, 4) } else { error.to_string() };
    let folds = table.folds.iter().max().map_or(0, |last| last + 1);
    let what = if is_regression { "Mean absolute error" } else { "Misclassified" };
    writeln!(out, "{what} while held out, of {} in {folds} folds:\n", counted(problem.len(), "point"))?;

    let head: Vec<String> = match (&table.gamma, &table.degree) {
        (Some(all), _) => {
            ["C \\ γ".into()].into_iter().chain(all.iter().map(|&gamma| decimal(gamma, 4))).collect()
        }
        (_, Some(all)) => ["C \\ degree".into()].into_iter().chain(all.iter().map(u32::to_string)).collect(),
        _ => vec!["C".into(), "error".into()],
    };
    let entries = |(&c, errors): (&f64, &Vec<Option<f64>>)| {
        [decimal(c, 5)]
            .into_iter()
            .chain(errors.iter().map(|error| error.map(show).unwrap_or_default()))
            .collect()
    };
    let mut rows: Vec<Vec<String>> =
        [head].into_iter().chain(table.c.iter().zip(&table.errors).map(entries)).collect();
    table.stopped.iter().for_each(|cell| rows[cell.row + 1][cell.column + 1] = mark(cell.status).into());
    if let Some(best) = table.best {
        rows[best.row + 1][best.column + 1].insert(0, '*');
    }
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count() + 2).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    for row in &rows {
        row.iter().zip(&widths).try_for_each(|(entry, width)| write!(out, "{entry:>width$}"))?;
        writeln!(out)?;
    }

    writeln!(out)?;
    for (reason, why) in
        [(StopReason::Precision, "was beyond f64's precision"), (StopReason::Budget, "ran out of work")]
    {
        let count = table.stopped.iter().filter(|cell| cell.status == Status::Stopped(reason)).count();
        if count > 0 {
            writeln!(out, "In {}, a fit {why}, so there is no score.", counted(count, "cell"))?;
        }
    }
    let Some(Best { c, gamma, degree, error, .. }) = table.best else {
        return Ok(writeln!(out, "No setting has a score.")?);
    };
    let kernel =
        gamma.map(|gamma| format!(" --gamma {gamma}")).or(degree.map(|degree| format!(" --degree {degree}")));
    let share = if is_regression {
        String::new()
    } else {
        format!(" ({:.1}%)", 100.0 * error / problem.len() as f64)
    };
    writeln!(out, "* Best: -c {c}{}, with {}{share}.", kernel.unwrap_or_default(), show(error))?;
    match test {
        Some(Tested { rmse: Some(rmse), .. }) => {
            writeln!(out, "On the test points its RMS error is {}.", decimal(rmse, 4))?
        }
        Some(Tested { errors: Some(errors), labelled, .. }) => {
            writeln!(out, "It misclassifies {errors} of {}.", counted(labelled, "test point"))?;
        }
        Some(_) => note("the test points have no labels; --json gives their predictions"),
        None => {}
    }
    Ok(())
}
