use std::fmt::Write;

use serde::Serialize;

use super::derivation::kernel_tex;
use super::value::{Notation, Value};
use super::{Account, Language, Word};
use crate::session::Run;

/// The most steps on a worksheet.
const MAX_STEPS: usize = 20;

/// A run's pair steps as an exercise. It holds no text from the user's file.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Worksheet {
    /// The heading of the questions.
    pub title: &'static str,
    /// The heading of the answers.
    pub key_title: &'static str,
    /// What to do.
    pub task: String,
    /// The kernel, C and the first b, in LaTeX.
    pub setting: String,
    /// The points in LaTeX, with a row of headings first.
    pub table: Vec<[String; 5]>,
    /// The steps, in LaTeX.
    pub steps: Vec<Account>,
    #[serde(skip)]
    language: Language,
}

impl Worksheet {
    /// The most points on a worksheet.
    pub const MAX_POINTS: usize = 40;

    /// The first pair steps from α = 0: the run's own if it began there, and then its rule's. `None` if there
    /// are too many points or no steps.
    pub fn new(run: &Run, fractions: bool, language: Language) -> Option<Self> {
        let began_at_zero = run.alpha_at(0).iter().all(|&alpha| alpha == 0.0);
        let afresh = (!began_at_zero).then(|| Run::from_zero(run.problem(), run.rule()));
        Self::resuming(afresh.as_ref().unwrap_or(run), fractions, language)
    }

    /// The same from the α that the run began at, such as the one that the last edit left.
    pub fn resuming(run: &Run, fractions: bool, language: Language) -> Option<Self> {
        let problem = run.problem();
        let run = (problem.len() <= Self::MAX_POINTS).then(|| run.extended(MAX_STEPS + 1))?;
        let account = |position| Account::new(&run, position, fractions, Notation::Tex, language);
        let steps: Vec<_> = (1..=run.log().len().min(MAX_STEPS)).filter_map(account).collect();
        let (alpha, full) = (run.alpha_at(0), |value: f64| Value::from(value).write(Notation::Tex, 15));
        let noise = run.noise_at(0);
        let row = |k: usize| {
            let [x1, x2] = problem.point(k).map(full);
            [(k + 1).to_string(), x1, x2, format!("{:+}", problem.y()[k]), full(noise.alpha(alpha[k]))]
        };
        let mut task = vec![language.say(Word::StartFrom).to_owned(), language.say(Word::Task).to_owned()];
        task.extend(
            (run.log().len() > MAX_STEPS).then(|| language.fill(Word::Truncated, &[&MAX_STEPS.to_string()])),
        );
        let (kernel, c, b) =
            (kernel_tex(problem.kernel(), 0, 0), full(problem.c()), full(noise.f(run.standing_at(0).b)));
        (!steps.is_empty()).then(|| Self {
            title: language.say(Word::Worksheet),
            key_title: language.say(Word::AnswerKey),
            task: task.join(" "),
            setting: format!("K(x,z) = {kernel},\\quad C = {c},\\quad b = {b},\\quad f_k = \\sum_i \\alpha_i y_i K_{{ik}} + b"),
            table: [["i", "x_1", "x_2", "y", "\\alpha"].map(String::from)].into_iter().chain((0..problem.len()).map(row)).collect(),
            steps,
            language,
        })
    }

    /// A LaTeX document: the questions, then the key on a new page.
    pub fn latex(&self) -> String {
        let class = if self.language == Language::Zh { "ctexart" } else { "article" };
        let rows: Vec<_> = self.table.iter().map(|row| row.join(" & ")).collect();
        let mut out = format!(
            "\\documentclass{{{class}}}\n\\usepackage{{amsmath}}\n\\usepackage[margin=2cm]{{geometry}}\n\
             \\setlength{{\\parindent}}{{0pt}}\n\\setlength{{\\parskip}}{{0.8em}}\n\\begin{{document}}\n\\raggedright\n\
             \\section*{{{}}}\n{}\n\\[\\begin{{array}}{{rrrrr}}\n{} \\\\ \\hline\n{}\n\\end{{array}}\\]\n\\[{}\\]\n",
            self.title,
            self.task,
            rows[0],
            rows[1..].join(" \\\\\n"),
            self.setting,
        );
        for is_key in [false, true] {
            if is_key {
                _ = writeln!(out, "\\newpage\n\\section*{{{}}}", self.key_title);
            }
            for step in &self.steps {
                _ = writeln!(out, "\\subsection*{{{}}}", step.title);
                for f in step.passages.iter().flat_map(|passage| &passage.formulas) {
                    _ = if is_key {
                        writeln!(
                            out,
                            "${} = {} = {} {} {}$\n",
                            f.name, f.symbolic, f.substituted, f.relation, f.value
                        )
                    } else {
                        writeln!(out, "${} = {} =$ \\rule{{3cm}}{{0.4pt}}\n", f.name, f.symbolic)
                    };
                }
            }
        }
        out + "\\end{document}\n"
    }
}
