//! `smo plot`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{ArgAction, Args, ValueEnum};
use same_file::Handle;
use serde::Deserialize;
use serde_json::Value;
use smolab::Status;
use smolab::data::SavedView;
use smolab::explain::Language;
use smolab::plot::{Look, Marks, Stage, View};
use smolab::session::Session;
use smolab::study::{Choices, Overlay};

use crate::console::{note, with_progress};
use crate::input::{Loaded, Source};
use crate::{Result, png, report};

#[derive(Args)]
pub struct Drawing {
    /// The .svg or .png file to write [default: SVG on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Which figure
    #[arg(long, default_value = "plot")]
    view: View,
    /// Show this step from the start [default: the scene's saved step, or the optimum]
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// Draw each class's convex hull
    #[arg(long)]
    hulls: bool,
    /// Draw a topic of the Margin or Kernel panel on the plot [default: the scene's saved topic]
    #[arg(long, value_name = "TOPIC")]
    overlay: Option<Overlay>,
    /// Show the support vectors' votes at this place
    #[arg(long, num_args = 2, value_names = ["X1", "X2"], allow_negative_numbers = true, action = ArgAction::Set, value_parser = finite)]
    probe: Option<Vec<f64>>,
    /// Use dark paper
    #[arg(long)]
    dark: bool,
    /// The language of the labels
    #[arg(long, default_value = "en")]
    language: Language,
    /// In pixels; a PNG has twice as many
    #[arg(long, default_value_t = 800, value_parser = clap::value_parser!(u32).range(160..=4000))]
    width: u32,
    /// In pixels; a PNG has twice as many
    #[arg(long, default_value_t = 560, value_parser = clap::value_parser!(u32).range(160..=4000))]
    height: u32,
    #[command(flatten)]
    source: Source,
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|x: &f64| x.is_finite()).ok_or("it must be a finite number")
}

impl Drawing {
    /// What the page showed when the scene was saved, and what the options add. As in the page, what
    /// cannot be read of a view is passed over.
    fn marks(&self, saved: &SavedView) -> Marks {
        let features: Value =
            serde_json::from_str(saved.features.as_deref().unwrap_or_default()).unwrap_or_default();
        let topic = saved.topic.as_deref().unwrap_or(if saved.panel == "margin" { "line" } else { "" });
        let mut study = Choices::deserialize(&features).unwrap_or_default();
        study.overlay = self.overlay.or(Overlay::from_str(topic, false).ok());
        study.logistic |= self.overlay == Some(Overlay::Hinge);
        let has_probe = self.view == View::Votes || topic == "votes" || features["probeKept"] == true;
        let probe = Deserialize::deserialize(&features["probe"]).ok().filter(|_| has_probe);
        let probe = self.probe.as_deref().map(|at| [at[0], at[1]]).or(probe);
        Marks { hulls: self.hulls || saved.hulls || topic == "hulls", probe, study, ..Marks::default() }
    }

    pub fn run(&self, out: &mut impl Write) -> Result<Status> {
        let is_png = self.output.as_deref().map(|path| self.check_output(path)).transpose()?;
        let Loaded { mut document, test } = self.source.read()?;
        if let Some(test) = test.filter(|_| self.source.test.is_some()) {
            document.scene.test = document.scene.test.with_columns(&test.x1, &test.x2, &test.y)?;
        }
        let saved = document.view.clone();
        let look =
            Look { size: [self.width.into(), self.height.into()], dark: self.dark, language: self.language };
        let (session, svg) = with_progress("Solving", |_| {
            let mut session = Session::new(document);
            if let Some(step) = self.step {
                session.reset();
                (0..step).take_while(|_| session.play(1) == 1).count();
            }
            session.wait();
            let mut stage = Stage::new(session.run(), look.size, saved.as_ref());
            while self.view == View::Race && stage.race(session.run()).advance() {}
            let marks = self.marks(&saved.unwrap_or_default());
            let tuned = stage.tuning.complete(self.view, session.run().problem());
            let svg = tuned.map(|()| stage.draw(self.view, &session, look, &marks, 1.0).svg());
            (session, svg)
        });
        let svg = svg?;
        match &self.output {
            None => out.write_all(svg.as_bytes())?,
            Some(path) => {
                let bytes = if is_png == Some(true) {
                    png::render(&svg, [self.width, self.height])?
                } else {
                    svg.into()
                };
                std::fs::write(path, bytes).map_err(|error| format!("{}: {error}", path.display()))?;
            }
        }
        let is_stopped = |status| matches!(status, Status::Stopped(_));
        let run = session.runs().iter().find(|run| is_stopped(run.status())).unwrap_or(session.run());
        if !matches!(run.status(), Status::Optimal | Status::Running) {
            note(report::verdict(run.status(), run.dual().tolerance(), run.problem().task()));
        }
        Ok(run.status())
    }

    /// Refuses, before any work is done, a file that cannot or must not be written. Says whether it is a PNG.
    fn check_output(&self, path: &Path) -> Result<bool> {
        let is_input = |input: &PathBuf| match input.to_str() {
            Some("-") => {
                Handle::stdin().is_ok_and(|stdin| Handle::from_path(path).is_ok_and(|file| file == stdin))
            }
            _ => input.is_file() && same_file::is_same_file(input, path).unwrap_or(false),
        };
        if path.is_file() && self.source.paths().any(is_input) {
            return Err(format!("--output {} would overwrite the input", path.display()).into());
        }
        if let Some(folder) =
            path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
        {
            return Err(format!("--output: there is no folder {}", folder.display()).into());
        }
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(false),
            Some("png") => Ok(true),
            _ => Err("--output must end in .svg or .png".into()),
        }
    }
}
