use std::fmt::Write;

use serde::Serialize;

use super::derivation::kernel_tex;
use super::value::{Notation, Value};
use super::{Account, Language, Word};
use crate::Task;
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
    pub table: Vec<Vec<String>>,
    /// The steps, in LaTeX.
    pub steps: Vec<Account>,
    #[serde(skip)]
    language: Language,
}

impl Worksheet {
    /// The most points on a worksheet.
    pub const MAX_POINTS: usize = 40;

    /// The first pair steps from where Reset goes, which is α = 0 but for one class: the run's own if it began there, and then its rule's. `None` if there
    /// are too many points or no steps.
    pub fn new(run: &Run, fractions: bool, language: Language) -> Option<Self> {
        let afresh = (!run.is_from_start()).then(|| run.restarted());
        Self::resuming(afresh.as_ref().unwrap_or(run), fractions, language)
    }

    /// The same from the α that the run began at, such as the one that the last edit left.
    pub fn resuming(run: &Run, fractions: bool, language: Language) -> Option<Self> {
        let run = (run.dual().point_count() <= Self::MAX_POINTS).then(|| run.extended(MAX_STEPS + 1))?;
        let account = |position| Account::new(&run, position, fractions, Notation::Tex, language);
        let steps: Vec<_> = (1..=run.log().len().min(MAX_STEPS)).filter_map(account).collect();
        let mut task = vec![language.say(Word::StartFrom).to_owned(), language.say(Word::Task).to_owned()];
        task.extend(
            (run.log().len() > MAX_STEPS).then(|| language.fill(Word::Truncated, &[&MAX_STEPS.to_string()])),
        );
        if run.dual().is_doubled() {
            task.insert(1, language.say(Word::Heights).to_owned());
        }
        (!steps.is_empty()).then(|| Self {
            title: language.say(Word::Worksheet),
            key_title: language.say(Word::AnswerKey),
            task: task.join(" "),
            setting: setting(&run),
            table: table(&run),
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
             \\section*{{{}}}\n{}\n\\[\\begin{{array}}{{{}}}\n{} \\\\ \\hline\n{}\n\\end{{array}}\\]\n\\[{}\\]\n",
            self.title,
            self.task,
            "r".repeat(self.table[0].len()),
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

/// A given number, with every digit.
fn full(value: f64) -> String {
    Value::from(value).write(Notation::Tex, 12)
}

fn setting(run: &Run) -> String {
    let (dual, b) = (run.dual(), full(run.noise_at(0).f(run.standing_at(0).b)));
    let parameters = match *run.problem().task() {
        Task::Classify { .. } => format!("C = {}", full(dual.c())),
        Task::Regress { epsilon } => {
            format!("C = {},\\quad \\varepsilon = {}", full(dual.c()), full(epsilon))
        }
        Task::OneClass { nu } => format!("\\nu = {}", full(nu)),
    };
    let coefficient = if dual.is_doubled() { "(\\alpha_i - \\alpha_i^*)" } else { "\\alpha_i y_i" };
    // In regression z is a point's height, so it cannot also be the kernel's second point.
    let kernel = format!("K(x,z) = {}", kernel_tex(dual.kernel(), None));
    let kernel = if dual.is_doubled() { kernel.replace('z', "u") } else { kernel };
    format!("{kernel},\\quad {parameters},\\quad b = {b},\\quad f_k = \\sum_i {coefficient} K_{{ik}} + b")
}

fn table(run: &Run) -> Vec<Vec<String>> {
    let (dual, count) = (run.dual(), run.dual().point_count());
    let alpha = run.noise_at(0).multipliers(dual, &run.alpha_at(0));
    let is_weighted = dual.upper().iter().any(|&upper| upper != dual.c());
    let mut headings = match dual.is_doubled() {
        true => vec!["i", "x", "z", "\\alpha", "\\alpha^*"],
        false => vec!["i", "x_1", "x_2", "y", "\\alpha"],
    };
    headings.extend(is_weighted.then_some("C_i"));
    let row = |k: usize| {
        let last = match dual.is_doubled() {
            true => [full(alpha[k]), full(alpha[count + k])],
            false => [format!("{:+}", dual.y()[k]), full(alpha[k])],
        };
        let given =
            [(dual.row(k) + 1).to_string()].into_iter().chain(run.problem().point(dual.row(k)).map(full));
        given.chain(last).chain(is_weighted.then(|| full(dual.upper()[k]))).collect()
    };
    [headings.into_iter().map(String::from).collect()].into_iter().chain((0..count).map(row)).collect()
}
