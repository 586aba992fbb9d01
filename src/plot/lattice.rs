use std::borrow::Cow;

use contour::ContourBuilder;

use super::clip::Rect;
use super::{Xy, between, dot, length, minus, plus, times};

/// The most pixels by which thinning moves a contour.
const STRAY: f64 = 0.2;
/// The most steps of a steepest path. A longer one would wander across the figure.
const MAX_CLIMB: usize = 60;

/// A function sampled on a square lattice over part of a figure.
#[derive(Clone, PartialEq)]
pub(super) struct Lattice {
    origin: Xy,
    cell: f64,
    count: [usize; 2],
    pub values: Vec<f64>,
}

impl Lattice {
    /// `function` is given the places of the columns and of the rows, and gives its values row by row.
    /// The lattice overhangs `area`, so that contours close outside it.
    pub fn sample(area: Rect, cell: f64, function: impl FnOnce([Vec<f64>; 2]) -> Vec<f64>) -> Self {
        let area = area.grown(8.0 + 2.0 * cell);
        let count = [0, 1].map(|axis| ((area.max[axis] - area.min[axis]) / cell) as usize + 2);
        let lines = [0, 1].map(|axis| (0..count[axis]).map(|k| area.min[axis] + k as f64 * cell).collect());
        Self { origin: area.min, cell, count, values: function(lines) }
    }

    /// Samples a function of one place.
    pub fn of(area: Rect, cell: f64, function: impl Fn(Xy) -> f64) -> Self {
        Self::sample(area, cell, |[columns, rows]| {
            rows.iter().flat_map(|&y| columns.iter().map(move |&x| [x, y])).map(function).collect()
        })
    }

    pub fn cell(&self) -> f64 {
        self.cell
    }

    /// The places of the columns, and of the rows.
    pub fn lines(&self) -> [impl Iterator<Item = f64> + use<>; 2] {
        let Self { origin, cell, count, .. } = *self;
        [0, 1].map(|axis| (0..count[axis]).map(move |k| origin[axis] + k as f64 * cell))
    }

    /// Where the value at an index was sampled.
    pub fn place(&self, index: usize) -> Xy {
        plus(self.origin, times([index % self.count[0], index / self.count[0]].map(|k| k as f64), self.cell))
    }

    pub fn columns(&self) -> usize {
        self.count[0]
    }

    /// This function's values at the places of another lattice over the same area.
    pub fn values_on(&self, other: &Self) -> Cow<'_, [f64]> {
        if self.cell == other.cell {
            return Cow::Borrowed(&self.values);
        }
        let value = |(k, &own): (usize, &f64)| self.at(other.place(k)).map_or(own, |(value, _)| value);
        other.values.iter().enumerate().map(value).collect()
    }

    /// The same places with other values.
    pub fn with(&self, values: Vec<f64>) -> Self {
        Self { values, ..*self }
    }

    /// The function and its gradient between the samples, by bicubic (Catmull–Rom) interpolation.
    /// `None` in the outermost cells and beyond.
    pub fn at(&self, at: Xy) -> Option<(f64, Xy)> {
        let place = times(minus(at, self.origin), self.cell.recip());
        if !(0..2).all(|axis| place[axis] >= 1.0 && place[axis] < (self.count[axis] - 2) as f64) {
            return None;
        }
        let [column, row] = place.map(|x| x as usize);
        let (across, down) = (place[0] - column as f64, place[1] - row as f64);
        let rows = [0, 1, 2, 3].map(|k| {
            let values = &self.values[(row + k - 1) * self.count[0] + column - 1..][..4];
            catmull_rom([values[0], values[1], values[2], values[3]], across)
        });
        let [value, down_slope] = catmull_rom(rows.map(|row| row[0]), down);
        let [across_slope, _] = catmull_rom(rows.map(|row| row[1]), down);
        Some((value, times([across_slope, down_slope], self.cell.recip())))
    }

    /// A value with the function's sign at a place: a nearby sample's, unless the samples around differ in sign.
    #[inline]
    pub fn roughly_at(&self, at: Xy) -> f64 {
        let [column, row] = times(minus(at, self.origin), self.cell.recip()).map(|x| x as usize);
        let (first, width) = (row * self.count[0] + column, self.count[0]);
        let Some(around) = self.values.get(first..first + width + 2) else { return 0.0 };
        let positives = [0, 1, width, width + 1].iter().filter(|&&k| around[k] > 0.0).count();
        if positives % 4 == 0 { around[0] } else { self.at(at).map_or(0.0, |(value, _)| value) }
    }

    /// The least part of the lattice that holds every value of at least `level`, and a border around them.
    fn cropped(&self, level: f64) -> Option<Self> {
        let (mut first, mut last) = (self.count, [0; 2]);
        for (row, values) in self.values.chunks_exact(self.count[0]).enumerate() {
            let Some(left) = values.iter().position(|&value| value >= level) else { continue };
            let right = values.iter().rposition(|&value| value >= level).unwrap_or(left);
            (first, last) = ([first[0].min(left), first[1].min(row)], [last[0].max(right), row]);
        }
        (first[1] < self.count[1]).then(|| {
            let first = first.map(|k| k.saturating_sub(1));
            let count = [0, 1].map(|axis| (last[axis] + 2).min(self.count[axis]) - first[axis]);
            let rows = self.values.chunks_exact(self.count[0]).skip(first[1]).take(count[1]);
            let values = rows.map(|row| &row[first[0]..][..count[0]]).collect::<Vec<_>>().concat();
            Self { origin: self.place(first[1] * self.count[0] + first[0]), cell: self.cell, count, values }
        })
    }

    /// The step of Newton's method from a place towards the contour at `level`.
    fn newton(&self, at: Xy, level: f64) -> Option<Xy> {
        let (value, gradient) = self.at(at)?;
        Some(times(gradient, (level - value) / dot(gradient, gradient)))
            .filter(|step| length(*step).is_finite())
    }

    /// The steepest path from a place to the contour at `level`, unless it ends on a peak short of it.
    pub fn climb(&self, from: Xy, level: f64) -> Option<Vec<Xy>> {
        let (mut path, mut at, mut heading) = (vec![from], from, [0.0; 2]);
        for _ in 0..MAX_CLIMB {
            let step = self.newton(at, level)?;
            if length(step) <= self.cell {
                path.push(plus(at, step));
                return Some(thinned(path.into_iter()));
            }
            if dot(step, heading) < 0.0 {
                return None;
            }
            (at, heading) = (plus(at, times(step, 0.7 * self.cell / length(step))), step);
            path.push(at);
        }
        None
    }

    /// A contour of straight pieces, one to a cell, moved onto the bicubic surface and divided where it bends.
    fn smoothed(&self, curve: impl Iterator<Item = Xy>, level: f64) -> Vec<Xy> {
        // A longer step means that the surface is too flat or too wild here to be believed.
        let nudge = |at: Xy| {
            self.newton(at, level).filter(|&step| length(step) < 0.4 * self.cell).unwrap_or_default()
        };
        let mut smooth: Vec<Xy> = Vec::new();
        for at in curve.map(|at| plus(at, nudge(at))) {
            if let Some(middle) = smooth.last().map(|&last| between(last, at, 0.5)) {
                smooth.extend(
                    Some(nudge(middle))
                        .filter(|&step| length(step) > 0.5 * STRAY)
                        .map(|step| plus(middle, step)),
                );
            }
            smooth.push(at);
        }
        smooth
    }

    /// The closed curves around where the function is at least `level`. Holes wind the other way.
    pub fn contours(&self, level: f64) -> Vec<Vec<Xy>> {
        let smoothed = |ring: Vec<Xy>| thinned(self.smoothed(ring.into_iter(), level).into_iter());
        self.rough_contours(level).into_iter().map(smoothed).collect()
    }

    /// The same by marching squares alone, which suits a function that has creases.
    pub fn rough_contours(&self, level: f64) -> Vec<Vec<Xy>> {
        // The time goes by the cell, and most regions fill a small part of the figure.
        let Some(part) = self.cropped(level) else { return Vec::new() };
        // The contour crate puts each value at the centre of its cell.
        let builder = ContourBuilder::new(part.count[0], part.count[1], true)
            .x_origin(part.origin[0] - part.cell / 2.0)
            .y_origin(part.origin[1] - part.cell / 2.0)
            .x_step(part.cell)
            .y_step(part.cell);
        let lines = builder.lines(&part.values, &[level]).unwrap_or_default();
        let rings = lines.iter().flat_map(|line| &line.geometry().0);
        rings.map(|ring| ring.0.iter().map(|at| [at.x, at.y]).collect()).collect()
    }
}

/// A closed contour with the corners put back that marching squares has cut off: where it turns sharply
/// within two cells, the pieces before and after are run on until they meet.
pub(super) fn sharpened(ring: &[Xy], cell: f64) -> Vec<Xy> {
    let (mut sharp, mut k) = (Vec::with_capacity(ring.len()), 0);
    let cross = |a: Xy, b: Xy| a[0] * b[1] - a[1] * b[0];
    let heading = |k: usize| Some(super::unit(minus(*ring.get(k + 1)?, *ring.get(k)?)));
    let is_straight = |k: usize| heading(k).zip(heading(k + 1)).is_some_and(|(a, b)| dot(a, b) > 0.995);
    while k < ring.len() {
        sharp.push(ring[k]);
        let corner = |cut: usize| {
            let (before, after) = (heading(k.checked_sub(1)?)?, heading(k + cut)?);
            let chord = minus(ring[k + cut], ring[k]);
            let [on, back] =
                [cross(chord, after), cross(before, chord)].map(|area| area / cross(before, after));
            let is_near = [on, back].iter().all(|distance| (0.0..2.5 * cell).contains(distance));
            (is_near && is_straight(k + cut) && dot(before, after) < 0.95)
                .then(|| (plus(ring[k], times(before, on)), cut))
        };
        let is_turning = k >= 2 && is_straight(k - 2) && !is_straight(k - 1);
        let found = (1..=4).find_map(|cut| is_turning.then(|| corner(cut))?);
        sharp.extend(found.map(|(at, _)| at));
        k += found.map_or(1, |(_, cut)| cut);
    }
    thinned(sharp.into_iter())
}

/// The value and slope at `t` of the cubic through samples at 0 and 1, with slopes from those at −1 and 2.
fn catmull_rom([before, from, to, after]: [f64; 4], t: f64) -> [f64; 2] {
    let linear = 0.5 * (to - before);
    let square = before - 2.5 * from + 2.0 * to - 0.5 * after;
    let cube = 1.5 * (from - to) + 0.5 * (after - before);
    [from + t * (linear + t * (square + t * cube)), linear + t * (2.0 * square + 3.0 * t * cube)]
}

/// A curve without the vertices that bend it too little to see, since a canvas's time goes by the vertex.
/// This takes one pass; Douglas–Peucker costs as much as it saves.
pub(super) fn thinned(curve: impl Iterator<Item = Xy>) -> Vec<Xy> {
    let (mut kept, mut strayed): (Vec<Xy>, f64) = (Vec::new(), 0.0);
    for next in curve {
        if let [.., from, via] = kept[..] {
            let (chord, arm) = (minus(next, from), minus(via, from));
            strayed += (chord[0] * arm[1] - chord[1] * arm[0]).abs() / length(chord);
            if strayed <= STRAY && length(arm) <= length(chord) {
                kept.pop();
            } else {
                strayed = 0.0;
            }
        }
        kept.push(next);
    }
    kept
}

/// Closed curves as one polygon, joined through its first vertex by bridges that enclose nothing.
pub(super) fn joined(rings: &[Vec<Xy>]) -> Vec<Xy> {
    let anchor = rings.first().and_then(|ring| ring.first());
    rings.iter().flat_map(|ring| ring.iter().chain(anchor)).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_contour_stays_on_its_circle() {
        let radius = |at: Xy| length(minus(at, [200.0; 2]));
        let lattice = Lattice::of(Rect::sized([400.0; 2]), 7.0, radius);
        for level in [20.0, 60.0, 190.0] {
            let rings = lattice.contours(level);
            let ring = rings.iter().find(|ring| radius(ring[0]) < 200.0).unwrap();
            assert_eq!(ring.first(), ring.last());
            for ends in ring.windows(2) {
                let off = radius(between(ends[0], ends[1], 0.5)) - level;
                assert!(off.abs() <= 1.5 * STRAY, "{off} at radius {level}");
            }
        }
    }
}
