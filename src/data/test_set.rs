//! Points that are kept from training, to judge a fit by.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::gallery::Shape;
use crate::{Problem, ProblemError, Scale};

/// How many fresh points are drawn: enough to tell errors a few per cent apart, and few enough to see.
const FRESH: usize = 200;

/// One test point.
#[derive(Clone, Copy, Debug)]
pub struct TestPoint {
    /// Its place. In regression the second coordinate is NaN if the true value is not known.
    pub at: [f64; 2],
    /// Its class, if that is known.
    pub y: Option<i8>,
    /// Where it stood among the training points, if it was held out of them.
    pub row: Option<usize>,
}

/// The generator that a scene's points came from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// Which one.
    pub shape: Shape,
    /// Its scatter.
    pub noise: f64,
    /// Chooses the draw of test points. No seed repeats the draw of any training points.
    #[serde(default)]
    pub seed: u32,
}

impl Source {
    fn draw(self) -> Result<Vec<TestPoint>, ProblemError> {
        // Training seeds have 32 bits. The first point is left out because it may be a planted outlier.
        let drawn = self.shape.problem(FRESH + 1, self.noise, 1 << 32 | u64::from(self.seed))?;
        let point = |k: usize| TestPoint { at: drawn.point(k), y: Some(drawn.y()[k]), row: None };
        Ok((1..drawn.len()).map(point).collect())
    }
}

/// A scene's test points. No fit ever sees them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Columns", into = "Columns")]
pub struct TestSet {
    points: Arc<[TestPoint]>,
    source: Option<Source>,
    /// Whether the points are just those that `source` draws, so that a file need not list them.
    is_fresh: bool,
}

impl TestSet {
    /// Fresh points from a generator.
    pub fn fresh(source: Source) -> Result<Self, ProblemError> {
        Ok(Self { points: source.draw()?.into(), source: Some(source), is_fresh: true })
    }

    /// Other points, beside the same source.
    pub fn with(&self, points: Vec<TestPoint>) -> Result<Self, ProblemError> {
        if points.len() > Problem::MAX_POINTS {
            return Err(ProblemError::TooMany { limit: Problem::MAX_POINTS });
        }
        match points.iter().position(|point| !point.at[0].is_finite() || point.at[1].is_infinite()) {
            Some(index) => Err(ProblemError::Coordinate { axis: "test", point: index + 1 }),
            None => Ok(Self { points: points.into(), source: self.source, is_fresh: false }),
        }
    }

    /// The same points moved as the training points are by `scale`. The source cannot draw in those units.
    pub fn standardised(&self, scale: &Scale) -> Result<Self, ProblemError> {
        let mut points = self.points.to_vec();
        for axis in 0..2 {
            let mut values: Vec<f64> = points.iter().map(|point| point.at[axis]).collect();
            scale.standardise_axis(axis, &mut values);
            points.iter_mut().zip(values).for_each(|(point, value)| point.at[axis] = value);
        }
        Self::default().with(points)
    }

    /// The rows of a table, beside the same source.
    pub fn with_columns(&self, x1: &[f64], x2: &[f64], y: &[Option<i8>]) -> Result<Self, ProblemError> {
        let point = |((&x1, &x2), &y)| TestPoint { at: [x1, x2], y, row: None };
        self.with(x1.iter().zip(x2).zip(y).map(point).collect())
    }

    /// The points.
    pub fn points(&self) -> &[TestPoint] {
        &self.points
    }

    /// The generator that can draw more, if there is one.
    pub fn source(&self) -> Option<Source> {
        self.source
    }

    /// Whether the points are the source's, untouched.
    pub fn is_fresh(&self) -> bool {
        self.is_fresh
    }

    /// Whether this is a copy of `other`. It takes no time, and may miss equal points from elsewhere.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.points, &other.points)
    }

    /// Whether a file has nothing to say of it.
    pub fn is_blank(&self) -> bool {
        self.points.is_empty() && self.source.is_none()
    }
}

/// A test set as a scene file holds it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Columns {
    #[serde(skip_serializing_if = "Option::is_none")]
    x1: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    x2: Vec<Option<f64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    y: Vec<Option<f64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rows: Vec<Option<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
}

impl From<TestSet> for Columns {
    fn from(TestSet { points, source, is_fresh }: TestSet) -> Self {
        if is_fresh {
            return Self { source, ..Self::default() };
        }
        let column = |value: &dyn Fn(&TestPoint) -> Option<f64>| {
            let values: Vec<_> = points.iter().map(value).collect();
            if values.iter().all(Option::is_none) { Vec::new() } else { values }
        };
        Self {
            x1: Some(points.iter().map(|point| point.at[0]).collect()),
            x2: column(&|point| Some(point.at[1]).filter(|x2| !x2.is_nan())),
            y: column(&|point| point.y.map(f64::from)),
            rows: column(&|point| point.row.map(|row| row as f64)),
            source,
        }
    }
}

impl TryFrom<Columns> for TestSet {
    type Error = ProblemError;

    fn try_from(Columns { x1, x2, y, rows, source }: Columns) -> Result<Self, ProblemError> {
        if let (None, Some(source)) = (&x1, source) {
            return Self::fresh(source);
        }
        let x1 = x1.unwrap_or_default();
        if [&x2, &y].iter().any(|column| !column.is_empty() && column.len() != x1.len()) {
            return Err(ProblemError::Lengths { x1: x1.len(), x2: x2.len(), y: y.len() });
        }
        if let Some(index) = y.iter().position(|y| y.is_some_and(|y| f64::from(y as i8) != y)) {
            return Err(ProblemError::Label { point: index + 1 });
        }
        let cell = |column: &[Option<f64>], k: usize| column.get(k).copied().flatten();
        let point = |k: usize| TestPoint {
            at: [x1[k], cell(&x2, k).unwrap_or(f64::NAN)],
            y: cell(&y, k).map(|y| y as i8),
            row: cell(&rows, k).map(|row| row as usize),
        };
        Self { source, ..Self::default() }.with((0..x1.len()).map(point).collect())
    }
}
