use std::sync::Arc;

use wide::i8x16;

use crate::solver::error::ProblemError;
use crate::solver::numeric::{Points, gather};

/// Finite points of the plane, each with a label. Clones share them.
#[derive(Clone, Debug, PartialEq)]
pub struct Dataset {
    pub(super) points: Arc<Points>,
    y: Arc<Vec<i8>>,
    classes: Vec<i8>,
}

/// Refuses coordinates that are not finite.
pub(super) fn check_finite(x1: &[f64], x2: &[f64]) -> Result<(), ProblemError> {
    for (axis, values) in [("x1", x1), ("x2", x2)] {
        // A pass that cannot end early is vectorised, so it goes first.
        if !values.iter().fold(true, |all, value| all & value.is_finite())
            && let Some(index) = values.iter().position(|value| !value.is_finite())
        {
            return Err(ProblemError::Coordinate { axis, point: index + 1 });
        }
    }
    Ok(())
}

impl Dataset {
    /// The most points.
    pub const MAX_POINTS: usize = 200_000;
    /// The most classes. They make 45 pairs.
    pub const MAX_CLASSES: usize = 10;

    /// Labels are any numbers; by convention two classes are −1 and 1. With `y` empty, every label is 1.
    pub fn new(x1: Vec<f64>, x2: Vec<f64>, y: Vec<i8>) -> Result<Self, ProblemError> {
        if x2.len() != x1.len() || !y.is_empty() && y.len() != x1.len() {
            return Err(ProblemError::Lengths { x1: x1.len(), x2: x2.len(), y: y.len() });
        }
        if x1.len() > Self::MAX_POINTS {
            return Err(ProblemError::TooMany { limit: Self::MAX_POINTS });
        }
        check_finite(&x1, &x2)?;
        let y = if y.is_empty() { vec![1; x1.len()] } else { y };
        let dataset = Self::unchecked(Points::new(x1, x2), y);
        if dataset.classes.len() > Self::MAX_CLASSES {
            return Err(ProblemError::TooManyClasses { limit: Self::MAX_CLASSES });
        }
        Ok(dataset)
    }

    pub(super) fn unchecked(points: Points, y: Vec<i8>) -> Self {
        let (least, greatest) =
            y.iter().fold((i8::MAX, i8::MIN), |(low, high), &y| (low.min(y), high.max(y)));
        let classes =
            (least..=greatest).filter(|&label| y.chunks(256).any(|some| some.contains(&label))).collect();
        Self { points: Arc::new(points), y: Arc::new(y), classes }
    }

    /// The points at `rows` alone.
    #[must_use]
    pub fn subset(&self, rows: &[usize]) -> Self {
        Self::unchecked(self.points.subset(rows), gather(&self.y, rows))
    }

    /// The first coordinates.
    pub fn x1(&self) -> &[f64] {
        &self.points.x1
    }

    /// The second coordinates.
    pub fn x2(&self) -> &[f64] {
        &self.points.x2
    }

    /// The labels.
    pub fn y(&self) -> &[i8] {
        &self.y
    }

    /// The labels that occur, in ascending order.
    pub fn classes(&self) -> &[i8] {
        &self.classes
    }

    /// The number of points with a label.
    pub fn count(&self, label: i8) -> usize {
        self.y.iter().filter(|&&y| y == label).count()
    }

    /// The rows that have either of two labels. Ten classes ask 45 times, so sixteen are tested at once.
    pub(super) fn rows_of(&self, [a, b]: [i8; 2]) -> Vec<usize> {
        let (whole, rest) = self.y.as_chunks::<16>();
        let mut rows = Vec::with_capacity(self.len() / 4);
        for (index, labels) in whole.iter().map(|&labels| i8x16::from(labels)).enumerate() {
            let mut hits = (labels.simd_eq(i8x16::splat(a)) | labels.simd_eq(i8x16::splat(b))).to_bitmask();
            while hits != 0 {
                rows.push(16 * index + hits.trailing_zeros() as usize);
                hits &= hits - 1;
            }
        }
        rows.extend((self.len() - rest.len()..self.len()).filter(|&k| [a, b].contains(&self.y[k])));
        rows
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.y.len()
    }

    /// Whether there are no points.
    pub fn is_empty(&self) -> bool {
        self.y.is_empty()
    }

    /// Each pair of classes, as the labels that stand for y = −1 and y = +1. If a class is missing, −1 or 1
    /// takes its place, so there is always a pair.
    pub fn class_pairs(&self) -> Vec<[i8; 2]> {
        (0..).map_while(|index| self.class_pair(index)).collect()
    }

    /// The pair at `index` in [`Dataset::class_pairs`].
    pub(super) fn class_pair(&self, index: usize) -> Option<[i8; 2]> {
        match self.classes[..] {
            [] => (index == 0).then_some([-1, 1]),
            [only] => (index == 0).then_some(if only > 0 { [-1, only] } else { [only, 1] }),
            ref all => (0..all.len()).flat_map(|a| all[a + 1..].iter().map(move |&b| [all[a], b])).nth(index),
        }
    }
}
