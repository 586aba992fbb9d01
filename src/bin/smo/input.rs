use std::error::Error;
use std::io::Read;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use smolab::data::table::{Choice, Opening, Skipped};
use smolab::data::{DataError, Document, Input, MAX_BYTES, Scene};
use smolab::explain::parse_number;
use smolab::{Kernel, Problem};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum KernelName {
    /// x·z
    Linear,
    /// (γ x·z + coef0)^degree
    #[value(alias = "poly")]
    Polynomial,
    /// exp(−γ‖x−z‖²)
    Rbf,
}

fn number(text: &str) -> Result<f64, &'static str> {
    parse_number(text).ok_or("expected a number, such as 0.5")
}

/// The file, and the settings that override its own.
#[derive(Args)]
pub struct Source {
    /// A scene file or a table (CSV, TSV, space-separated, LIBSVM); - for standard input
    file: PathBuf,
    /// The bound on α, or inf for a hard margin [default: the scene's, or 1]
    #[arg(short, short_alias = 'C', value_name = "C|inf", value_parser = number, allow_hyphen_values = true, help_heading = "Problem")]
    c: Option<f64>,
    /// The kernel [default: the scene's, or linear]
    #[arg(long, help_heading = "Problem")]
    kernel: Option<KernelName>,
    /// γ of the polynomial and RBF kernels [default: 1]
    #[arg(long, value_name = "G", value_parser = number, allow_hyphen_values = true, help_heading = "Problem")]
    gamma: Option<f64>,
    /// The polynomial's degree [default: 3]
    #[arg(long, value_name = "D", allow_hyphen_values = true, help_heading = "Problem")]
    degree: Option<u32>,
    /// The polynomial's constant [default: 1]
    #[arg(long, value_name = "R", value_parser = number, allow_hyphen_values = true, help_heading = "Problem")]
    coef0: Option<f64>,
    /// The column of the first coordinate, by name or by number from 1
    #[arg(long, value_name = "COLUMN", help_heading = "Table")]
    x1: Option<String>,
    /// The column of the second coordinate
    #[arg(long, value_name = "COLUMN", help_heading = "Table")]
    x2: Option<String>,
    /// The column of the labels
    #[arg(long, value_name = "COLUMN", help_heading = "Table")]
    label: Option<String>,
    /// The class that is +1; alone, against all the rest
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, help_heading = "Table")]
    positive: Option<String>,
    /// The class that is −1; with --positive, other rows are left out
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, help_heading = "Table")]
    negative: Option<String>,
}

impl Source {
    pub fn read(&self) -> Result<Document, Box<dyn Error>> {
        let mut document = self.read_file().map_err(|error| format!("{}: {error}", self.file.display()))?;
        let old = &document.scene.problem;
        let (kernel, c) = (self.kernel_over(old.kernel())?, self.c.unwrap_or(old.c()));
        if (kernel, c) != (old.kernel(), old.c()) {
            document.scene.problem =
                Problem::new(old.x1().to_vec(), old.x2().to_vec(), old.y().to_vec(), kernel, c)?;
            document.run = None;
        }
        Ok(document)
    }

    fn read_file(&self) -> Result<Document, Box<dyn Error>> {
        let file: Box<dyn Read> = if self.file.as_os_str() == "-" {
            Box::new(std::io::stdin())
        } else {
            Box::new(std::fs::File::open(&self.file)?)
        };
        // One byte over the limit is enough for the reader to refuse.
        let mut bytes = Vec::new();
        file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let [x1, x2, label, positive, negative] =
            [&self.x1, &self.x2, &self.label, &self.positive, &self.negative].map(Clone::clone);
        let choice = Choice { x1, x2, label, positive, negative, unlabelled: false };
        match Input::open(&bytes, &Opening { locale: sys_locale::get_locale(), ..Opening::default() })? {
            Input::Scene(document) if choice == Choice::default() => Ok(document),
            Input::Scene(_) => {
                Err("this is a scene file, so there are no columns or classes to choose".into())
            }
            Input::Table(table) => {
                let reading = table.points(&choice)?;
                warn_of(&reading.skipped);
                Ok(Scene::from_table(reading).map_err(DataError::from)?.into())
            }
        }
    }

    fn kernel_over(&self, own: Kernel) -> Result<Kernel, String> {
        let (name, gamma, degree, coef0) = match own {
            Kernel::Map { .. } if self.kernel.is_none() && self.gamma.is_none() => return Ok(own),
            Kernel::Linear | Kernel::Map { .. } => (KernelName::Linear, 1.0, 3, 1.0),
            Kernel::Polynomial { gamma, degree, coef0 } => (KernelName::Polynomial, gamma, degree, coef0),
            Kernel::Rbf { gamma } => (KernelName::Rbf, gamma, 3, 1.0),
        };
        let (name, gamma) = (self.kernel.unwrap_or(name), self.gamma.unwrap_or(gamma));
        if name == KernelName::Linear && self.gamma.is_some() {
            return Err("--gamma needs --kernel rbf or --kernel polynomial".into());
        }
        if name != KernelName::Polynomial && (self.degree.is_some() || self.coef0.is_some()) {
            return Err("--degree and --coef0 need --kernel polynomial".into());
        }
        Ok(match name {
            KernelName::Linear => Kernel::Linear,
            KernelName::Rbf => Kernel::Rbf { gamma },
            KernelName::Polynomial => Kernel::Polynomial {
                gamma,
                degree: self.degree.unwrap_or(degree),
                coef0: self.coef0.unwrap_or(coef0),
            },
        })
    }
}

fn warn_of(Skipped { missing, other_class, notes, lines }: &Skipped) {
    let lines: Vec<_> = lines.iter().map(usize::to_string).collect();
    let lacking = format!(
        "with a missing value (line {}{})",
        lines.join(", "),
        if *missing > lines.len() { ", …" } else { "" }
    );
    for (count, why) in
        [(*missing, &*lacking), (*other_class, "of another class"), (*notes, "of titles or notes")]
    {
        if count > 0 {
            eprintln!("smo: skipped {count} row{} {why}", if count == 1 { "" } else { "s" });
        }
    }
}
