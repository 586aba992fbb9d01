//! `smo trace`.

use std::io::Write;

use clap::{Args, ValueEnum};
use serde::Serialize;
use smolab::data::Document;
use smolab::explain::{Account, Iterate, Language, Notation, Worksheet};
use smolab::session::Run;
use smolab::{Rule, Status, Step};

use crate::input::Source;
use crate::{Result, report};

#[derive(Args)]
pub struct Tracing {
    /// How pairs are chosen [default: the scene's, or second-order]
    #[arg(long)]
    rule: Option<Rule>,
    /// The most steps to print, for each pair of classes
    #[arg(long, default_value_t = 100, value_name = "N")]
    steps: usize,
    /// Use decimals even where exact fractions exist
    #[arg(long)]
    decimals: bool,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    /// The language of the steps
    #[arg(long, default_value = "en")]
    language: Language,
    #[command(flatten)]
    source: Source,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// The formulas with their numbers
    Text,
    /// A worksheet with its answer key
    Latex,
    /// One step record on each line
    Json,
}

/// A step, and among more than two classes the pair that it belongs to.
#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    step: &'a Step,
    #[serde(skip_serializing_if = "Option::is_none")]
    classes: Option<[i8; 2]>,
}

impl Tracing {
    pub fn run(&self, out: &mut impl Write) -> Result<Status> {
        if self.source.test.is_some() {
            return Err("--test is not for trace; use `smo solve`".into());
        }
        let Document { scene, run: saved, .. } = self.source.read()?.document;
        let (problem, rule) =
            (&scene.problem, self.rule.or(saved.map(|saved| saved.rule)).unwrap_or_default());
        let is_many = problem.duals().len() > 1;
        if self.format == Format::Latex {
            if is_many {
                return Err(
                    "a worksheet is for two classes; choose them with --positive and --negative".into()
                );
            }
            let limit = Worksheet::MAX_POINTS;
            let sheet = Worksheet::new(&Run::from_zero(problem, rule), !self.decimals, self.language)
                .ok_or(format!("a worksheet needs a solvable problem of at most {limit} points"))?;
            write!(out, "{}", sheet.latex())?;
            return Ok(Status::Optimal);
        }
        let mut outcome = Status::Optimal;
        for index in 0..problem.duals().len() {
            let mut run = Run::on_pair(problem, index, rule);
            let classes = run.classes().filter(|_| is_many);
            if let (Some(classes), Format::Text) = (classes, self.format) {
                writeln!(
                    out,
                    "{}== {} ==\n",
                    if index > 0 { "\n" } else { "" },
                    report::pair_name(&scene.names, classes)
                )?;
            }
            for _ in 0..self.steps {
                match (run.forward(), run.record(), self.format) {
                    (false, ..) => break,
                    (_, Some(step), Format::Json) => {
                        writeln!(out, "{}", serde_json::to_string(&Record { step, classes })?)?
                    }
                    (_, None, Format::Json) => {}
                    _ => self.step(out, &run)?,
                }
            }
            let verdict = report::verdict(run.status(), run.dual().tolerance(), problem.task());
            let is_stopped = matches!(run.status(), Status::Stopped(_));
            if self.format == Format::Text {
                writeln!(out, "{verdict}")?;
            } else if is_stopped {
                crate::console::note(verdict);
            }
            outcome = if is_stopped { run.status() } else { outcome };
        }
        Ok(outcome)
    }

    /// The step on screen, as the page's panel tells it.
    fn step(&self, out: &mut impl Write, run: &Run) -> std::io::Result<()> {
        let fractions = !self.decimals;
        let Some(account) = Account::new(run, run.position(), fractions, Notation::Text, self.language)
        else {
            return Ok(());
        };
        writeln!(out, "{}", account.title)?;
        for passage in account.passages {
            writeln!(out, "  {}: {}", passage.title, passage.remark)?;
            for f in passage.formulas {
                writeln!(
                    out,
                    "    {} = {} = {} {} {}",
                    f.name, f.symbolic, f.substituted, f.relation, f.value
                )?;
            }
        }
        account.closing.iter().try_for_each(|remark| writeln!(out, "  {remark}"))?;
        let summary = Iterate::new(run, fractions).summary();
        let parts = [("α", summary.alpha), ("w", summary.w), ("b", Some(summary.b))];
        let parts: Vec<_> =
            parts.into_iter().filter_map(|(name, value)| Some(format!("{name} = {}", value?))).collect();
        writeln!(out, "  {}\n", parts.join(", "))
    }
}
