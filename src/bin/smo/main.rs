//! The `smo` command: solve, trace and plot a scene or a table.

mod drawing;
mod input;
mod report;

use std::error::Error;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum};
use drawing::Drawing;
use input::Source;
use smolab::data::Document;
use smolab::explain::{Language, Worksheet};
use smolab::session::Run;
use smolab::{Rule, Status};

type Outcome = Result<ExitCode, Box<dyn Error>>;

/// Train a support vector machine on labelled 2D points, and see how SMO does it.
#[derive(Parser)]
#[command(
    name = "smo",
    version,
    after_help = "\
Examples:
  smo solve points.csv -c 10 --kernel rbf --gamma 0.5
  smo trace scene.json --rule max-violating
  smo plot scene.json -o figure.svg

Exit status: 0 for an answer, 1 if the solver stopped short of one, 2 for bad input."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find the optimum and certify it
    Solve {
        #[command(flatten)]
        source: Source,
        /// Print one JSON object: the scene as read, and the answer
        #[arg(long)]
        json: bool,
    },
    /// Print plain SMO's steps from α = 0, with every formula worked out
    Trace {
        #[command(flatten)]
        source: Source,
        /// How pairs are chosen [default: the scene's, or second-order]
        #[arg(long)]
        rule: Option<Rule>,
        /// The most steps to print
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
    },
    /// Draw one of the page's figures as SVG or PNG
    Plot(Drawing),
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The formulas with their numbers
    Text,
    /// A worksheet with its answer key
    Latex,
    /// One step record on each line
    Json,
}

fn exit_code(status: Status) -> ExitCode {
    ExitCode::from(u8::from(matches!(status, Status::Stopped(_))))
}

fn run(command: Command, out: &mut impl Write) -> Outcome {
    match command {
        Command::Solve { source, json } => {
            let scene = source.read()?.scene;
            let answer = smolab::solve(&scene.problem);
            if json {
                report::json(out, scene, &answer)?
            } else {
                report::answer(out, &scene, &answer)?
            }
            Ok(exit_code(answer.status))
        }
        Command::Trace { source, rule, steps, decimals, format, language } => {
            let Document { scene, run: saved, .. } = source.read()?;
            let mut run =
                Run::from_zero(&scene.problem, rule.or(saved.map(|saved| saved.rule)).unwrap_or_default());
            if let Format::Latex = format {
                let limit = Worksheet::MAX_POINTS;
                let sheet = Worksheet::new(&run, !decimals, language)
                    .ok_or(format!("a worksheet needs a solvable problem of at most {limit} points"))?;
                write!(out, "{}", sheet.latex())?;
                return Ok(ExitCode::SUCCESS);
            }
            for _ in 0..steps {
                match (run.forward(), format) {
                    (false, _) => break,
                    (true, Format::Json) => writeln!(out, "{}", serde_json::to_string(&run.record())?)?,
                    (true, _) => report::step(out, &run, !decimals, language)?,
                }
            }
            if let Format::Text = format {
                writeln!(out, "{}", report::verdict(run.status()))?;
            }
            Ok(exit_code(run.status()))
        }
        Command::Plot(drawing) => drawing.run(out).map(exit_code),
    }
}

fn main() -> ExitCode {
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    let outcome =
        run(Arguments::parse().command, &mut out).and_then(|code| Ok(out.flush().map(|()| code)?));
    outcome.unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, is no fault.
        if error.downcast_ref().is_some_and(|error: &std::io::Error| error.kind() == ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        eprintln!("smo: {error}");
        ExitCode::from(2)
    })
}
