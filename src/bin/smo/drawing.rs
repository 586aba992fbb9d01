use std::error::Error;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use resvg::{tiny_skia, usvg};
use smolab::Status;
use smolab::explain::Language;
use smolab::plot::{Look, Marks, Stage, View};
use smolab::session::Session;

use crate::input::Source;

/// A PNG has this many pixels to each of the figure's.
const PNG_SCALE: u32 = 2;

#[derive(Args)]
pub struct Drawing {
    #[command(flatten)]
    source: Source,
    /// The .svg or .png file to write [default: SVG on standard output]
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
    /// In pixels; a PNG has twice as many
    #[arg(long, default_value_t = 800, value_parser = clap::value_parser!(u32).range(160..=4000))]
    width: u32,
    /// In pixels; a PNG has twice as many
    #[arg(long, default_value_t = 560, value_parser = clap::value_parser!(u32).range(160..=4000))]
    height: u32,
}

impl Drawing {
    pub fn run(&self, out: &mut impl Write) -> Result<Status, Box<dyn Error>> {
        let (svg, status) = self.svg()?;
        let Some(path) = &self.output else {
            out.write_all(svg.as_bytes())?;
            return Ok(status);
        };
        let bytes = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => svg.into_bytes(),
            Some("png") => self.png(&svg)?,
            _ => return Err("--output must end in .svg or .png".into()),
        };
        std::fs::write(path, bytes).map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(status)
    }

    fn svg(&self) -> Result<(String, Status), Box<dyn Error>> {
        let document = self.source.read()?;
        let saved = document.view.clone();
        let mut session = Session::new(document);
        if let Some(step) = self.step {
            session.reset();
            (0..step).take_while(|_| session.play(1) == 1).count();
        }
        session.wait();
        let look =
            Look { size: [self.width.into(), self.height.into()], dark: self.dark, language: self.language };
        let mut stage = Stage::new(session.run(), look.size, saved.as_ref());
        while self.view == View::Race && stage.race(session.run()).advance() {}
        let marks = Marks { hulls: self.hulls || saved.is_some_and(|view| view.hulls), ..Marks::default() };
        Ok((stage.draw(self.view, &session, look, &marks, 1.0).svg(), session.run().status()))
    }

    fn png(&self, svg: &str) -> Result<Vec<u8>, Box<dyn Error>> {
        let fonts = usvg::FontdbResolver::system();
        let resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
        let mut image = tiny_skia::Pixmap::new(PNG_SCALE * self.width, PNG_SCALE * self.height)
            .ok_or("the image is too large")?;
        let scale = tiny_skia::Transform::from_scale(PNG_SCALE as f32, PNG_SCALE as f32);
        resvg::render(
            &usvg::Tree::from_str(svg, &Default::default(), &resolvers)?,
            scale,
            &mut image.as_mut(),
        );
        Ok(image.encode_png()?)
    }
}
