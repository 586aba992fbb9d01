use serde::{Deserialize, Serialize};

use crate::data::LABELS;
use crate::{Dataset, Kernel, Problem, Task};

/// The fixed problems: from textbooks, real measurements, and one for each question that students ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Example {
    /// What the page opens on. Plain SMO solves it exactly, in five steps of which one clips.
    Welcome,
    /// Four points whose steps clip, small enough to check by hand.
    Clipping,
    /// Li Hang, Statistical Learning Methods, examples 7.1 and 7.2.
    LiHangExample,
    /// Li Hang, exercise 7.2.
    LiHangExercise,
    /// The same points with C = 1.
    LiHangSoft,
    /// The two support vectors in Manning and others, Introduction to Information Retrieval.
    Manning,
    /// XOR with K = (1 + x·z)².
    Xor,
    /// A point on the margin with α = 0.
    IdleOnMargin,
    /// Every support vector at C, so that b is a range.
    BiasRange,
    /// One place with both labels, so that η = 0.
    Coincident,
    /// Three classes in a pinwheel, whose pairs' votes tie in the middle.
    Tie,
    /// Petal length and width of three species of iris. README.md beside this file has the credit.
    Iris,
    /// Bill length and depth of three species of penguin. README.md beside this file has the credit.
    Penguins,
}

/// The parts of an answer that a textbook gives, as it writes them.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Published {
    /// The multipliers.
    pub alpha: Option<&'static str>,
    /// The weight vector.
    pub w: Option<&'static str>,
    /// The bias.
    pub b: &'static str,
    /// False where the book sets the problem without printing its answer, which is then only a known one.
    pub in_print: bool,
}

const HARD: f64 = f64::INFINITY;

fn build(positive: &[[f64; 2]], negative: &[[f64; 2]], kernel: Kernel, c: f64) -> Problem {
    let axis = |k: usize| positive.iter().chain(negative).map(|point| point[k]).collect();
    let y = [vec![1; positive.len()], vec![-1; negative.len()]].concat();
    Problem::unchecked(axis(0), axis(1), y, kernel, c)
}

/// Any number of classes, labelled in order, with the linear kernel.
fn classes(points: &[([f64; 2], usize)], c: f64) -> Problem {
    let axis = |k: usize| points.iter().map(|(at, _)| at[k]).collect();
    Dataset::new(axis(0), axis(1), points.iter().map(|&(_, class)| LABELS[class]).collect())
        .and_then(|data| Problem::with_task(data, Task::default(), Kernel::Linear, c))
        .expect("the gallery's points are valid")
}

/// A bundled table: a header, then two numbers and one of `species` on each line.
fn measurements(table: &str, species: [&str; 3]) -> Problem {
    let read = |line: &str| {
        let mut cells = line.split(',');
        let at = [cells.next()?.parse().ok()?, cells.next()?.parse().ok()?];
        let name = cells.next()?;
        Some((at, species.iter().position(|&known| known == name)?))
    };
    let points: Option<Vec<_>> = table.lines().skip(1).map(read).collect();
    classes(&points.expect("the bundled tables are well formed"), 10.0)
}

impl Example {
    /// The points and settings.
    pub fn problem(self) -> Problem {
        let linear =
            |positive: &[[f64; 2]], negative: &[[f64; 2]], c| build(positive, negative, Kernel::Linear, c);
        let exercise = |c| linear(&[[1.0, 2.0], [2.0, 3.0], [3.0, 3.0]], &[[2.0, 1.0], [3.0, 2.0]], c);
        match self {
            Self::Welcome => linear(
                &[[8.0, 6.0], [6.0, 6.0], [5.0, 5.0], [5.0, 3.0], [7.0, 3.0]],
                &[[2.0, 1.0], [1.0, 3.0], [4.0, 0.0], [2.0, 4.0], [0.0, 2.0]],
                10.0,
            ),
            Self::Clipping => linear(&[[2.0, 2.0], [3.0, 1.0]], &[[1.0, 1.0], [0.0, 1.0]], 0.5),
            Self::LiHangExample => linear(&[[3.0, 3.0], [4.0, 3.0]], &[[1.0, 1.0]], HARD),
            Self::LiHangExercise => exercise(HARD),
            Self::LiHangSoft => exercise(1.0),
            Self::Manning => {
                Problem::unchecked(vec![1.0, 2.0], vec![1.0, 3.0], vec![-1, 1], Kernel::Linear, HARD)
            }
            Self::Xor => {
                let kernel = Kernel::Polynomial { gamma: 1.0, degree: 2, coef0: 1.0 };
                build(&[[1.0, 1.0], [-1.0, -1.0]], &[[-1.0, 1.0], [1.0, -1.0]], kernel, HARD)
            }
            Self::IdleOnMargin => {
                linear(&[[3.0, 1.0], [3.0, 3.0], [4.0, 2.0]], &[[1.0, 1.0], [0.0, 2.0]], HARD)
            }
            Self::BiasRange => linear(&[[3.0, 2.0], [4.0, 3.0]], &[[1.0, 1.0], [1.0, 2.0]], 0.05),
            Self::Coincident => linear(&[[2.0, 2.0], [4.0, 3.0]], &[[2.0, 2.0], [0.0, 1.0]], 1.0),
            Self::Tie => {
                let x1 = [0.0, 2.0, 4.0, 8.0, 8.0, 7.0, 5.0, 3.0, 1.0];
                let x2 = [1.0, 0.0, 0.0, 0.0, 2.0, 4.0, 7.0, 6.0, 4.0];
                classes(&std::array::from_fn::<_, 9, _>(|k| ([x1[k], x2[k]], k / 3)), 10.0)
            }
            Self::Iris => measurements(include_str!("iris.csv"), ["setosa", "versicolor", "virginica"]),
            Self::Penguins => measurements(include_str!("penguins.csv"), ["Adelie", "Chinstrap", "Gentoo"]),
        }
    }

    /// The textbook's answer, if `problem` is one of the textbook examples.
    pub fn published_for(problem: &Problem) -> Option<Published> {
        let parts = |problem: &Problem| (problem.len(), problem.kernel(), problem.c());
        let is_it = |own: Problem| {
            parts(&own) == parts(problem)
                && (own.x1(), own.x2(), own.y()) == (problem.x1(), problem.x2(), problem.y())
        };
        let textbook =
            [Self::LiHangExample, Self::LiHangExercise, Self::LiHangSoft, Self::Manning, Self::Xor];
        textbook.into_iter().find(|example| is_it(example.problem()))?.published()
    }

    fn published(self) -> Option<Published> {
        let (alpha, w, b) = match self {
            Self::LiHangExample => (Some("(1/4, 0, 1/4)"), Some("(1/2, 1/2)"), "−2"),
            Self::LiHangExercise => (Some("(1/2, 0, 2, 0, 5/2)"), Some("(−1, 2)"), "−2"),
            Self::LiHangSoft => (None, Some("(−2/3, 4/3)"), "−1"),
            Self::Manning => (Some("(2/5, 2/5)"), Some("(2/5, 4/5)"), "−11/5"),
            Self::Xor => (Some("(1/8, 1/8, 1/8, 1/8)"), None, "0"),
            _ => return None,
        };
        Some(Published { alpha, w, b, in_print: !matches!(self, Self::LiHangExercise | Self::LiHangSoft) })
    }
}
