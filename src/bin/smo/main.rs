//! The `smo` command: solve, trace and plot a scene or a table.

mod input;
mod report;

use std::error::Error;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum};
use input::Source;
use smolab::data::Document;
use smolab::explain::{Language, Worksheet};
use smolab::plot::{Look, Marks, Stage, View};
use smolab::session::{Run, Session};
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
    /// Draw one of the page's figures as SVG
    Plot {
        #[command(flatten)]
        source: Source,
        /// The SVG file to write [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Which figure
        #[arg(long, default_value = "plot")]
        view: View,
        /// Show this step from α = 0 [default: the scene's saved step, or the optimum]
        #[arg(long, value_name = "N")]
        step: Option<usize>,
        /// Draw each class's convex hull
        #[arg(long)]
        hulls: bool,
        /// Use dark paper
        #[arg(long)]
        dark: bool,
        /// The language of the labels
        #[arg(long, default_value = "en")]
        language: Language,
        /// In pixels
        #[arg(long, default_value_t = 800, value_parser = clap::value_parser!(u32).range(160..=8000))]
        width: u32,
        /// In pixels
        #[arg(long, default_value_t = 560, value_parser = clap::value_parser!(u32).range(160..=8000))]
        height: u32,
    },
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

fn plot(document: Document, view: View, step: Option<usize>, look: Look, hulls: bool) -> (String, Status) {
    let saved = document.view.clone();
    let mut session = Session::new(document);
    if let Some(step) = step {
        session.reset();
        (0..step).take_while(|_| session.play(1) == 1).count();
    }
    session.wait();
    let mut stage = Stage::new(session.run(), look.size, saved.as_ref());
    while view == View::Race && stage.race(session.run()).advance() {}
    let marks = Marks { hulls: hulls || saved.is_some_and(|view| view.hulls), ..Marks::default() };
    (stage.draw(view, &session, look, &marks, 1.0).svg(), session.run().status())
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
        Command::Plot { source, output, view, step, hulls, dark, language, width, height } => {
            if output
                .as_ref()
                .and_then(|path| path.extension())
                .is_some_and(|kind| !kind.eq_ignore_ascii_case("svg"))
            {
                return Err("smo plot writes SVG, so --output must end in .svg; the page exports PNG".into());
            }
            let look = Look { size: [width.into(), height.into()], dark, language };
            let (svg, status) = plot(source.read()?, view, step, look, hulls);
            match output {
                Some(path) => {
                    std::fs::write(&path, svg).map_err(|error| format!("{}: {error}", path.display()))?
                }
                None => out.write_all(svg.as_bytes())?,
            }
            Ok(exit_code(status))
        }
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
