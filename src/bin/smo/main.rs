//! The `smo` command: solve, tune, trace and plot a scene or a table.

mod console;
mod drawing;
mod input;
mod png;
mod report;
mod settings;
mod solving;
mod tracing;
mod tuning;

use std::error::Error;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use smolab::Status;

type Result<T, E = Box<dyn Error>> = std::result::Result<T, E>;

/// Train a support vector machine on 2D points, and see how SMO does it.
#[derive(Parser)]
#[command(
    name = "smo",
    version,
    after_help = "\
Examples:
  smo solve points.csv -c 10 --kernel rbf --test new.csv
  smo solve curve.xlsx --task regress --epsilon 0.2
  smo tune points.csv --kernel rbf --standardise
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
    Solve(solving::Solving),
    /// Cross-validate a grid of C and γ, or degree, to find the best
    Tune(tuning::Tuning),
    /// Print plain SMO's steps from the start, with every formula worked out
    Trace(tracing::Tracing),
    /// Draw one of the page's figures as SVG or PNG
    Plot(drawing::Drawing),
}

fn run(command: Command, out: &mut impl Write) -> Result<ExitCode> {
    let status = match command {
        Command::Solve(solving) => solving.run(out)?,
        Command::Tune(tuning) => tuning.run(out)?,
        Command::Trace(tracing) => tracing.run(out)?,
        Command::Plot(drawing) => drawing.run(out)?,
    };
    out.flush()?;
    Ok(ExitCode::from(u8::from(matches!(status, Status::Stopped(_)))))
}

fn main() -> ExitCode {
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    run(Arguments::parse().command, &mut out).unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, is no fault.
        if error.downcast_ref().is_some_and(|error: &std::io::Error| error.kind() == ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        console::note(error);
        ExitCode::from(2)
    })
}
