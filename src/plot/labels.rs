//! Labels that find their own place. They are asked for at any time and placed when the figure is
//! finished, so none covers a point, the legend or another label. One that has no room is left out.

use std::f64::consts::{FRAC_PI_2, PI};

use plotters::style::text_anchor::HPos;
use plotters::style::{Color, RGBAColor};

use super::clip::Rect;
use super::figure::{CENTRE, HAIRLINE, Text, Type};
use super::legend::NARROW;
use super::{Figure, Xy, between, length, minus, plus, times, unit};

/// The distance between the places tried along a curve.
const STRIDE: f64 = 14.0;
/// The most places tried along a curve, which bounds the time that a long one takes.
const MAX_PLACES: usize = 160;

/// A place that a label could have.
struct Place {
    at: Xy,
    angle: f64,
    /// How much worse it is than the best, in pixels of line that one would rather write over.
    penalty: f64,
    /// A line from what is labelled, when the label is far from it.
    leader: Option<[Xy; 2]>,
}

/// A label that waits for its place.
pub(super) struct Label {
    text: Text,
    /// Lower ranks choose first.
    rank: u8,
    places: Vec<Place>,
}

/// The angle at which text runs along a direction without being upside down.
fn upright(direction: Xy) -> f64 {
    // The seam is a little off the vertical, so that an upright line's label does not flip with rounding.
    (direction[1].atan2(direction[0]) + FRAC_PI_2 + 0.1).rem_euclid(PI) - FRAC_PI_2 - 0.1
}

/// Places around a mark, `gap` clear of it, for text of half-size `half`.
fn around(at: Xy, radius: f64, half: Xy, gap: f64) -> impl Iterator<Item = Place> {
    const SLANT: f64 = std::f64::consts::FRAC_1_SQRT_2;
    let sides = [
        [1.0, -1.0],
        [-1.0, -1.0],
        [1.0, 1.0],
        [-1.0, 1.0],
        [1.0, 0.0],
        [-1.0, 0.0],
        [0.0, -1.0],
        [0.0, 1.0],
    ];
    sides.into_iter().map(move |side: Xy| {
        let outwards = times(side, if side[0] * side[1] == 0.0 { 1.0 } else { SLANT });
        let corner = plus(at, times(outwards, 1.2 * radius + gap));
        Place {
            at: plus(corner, [side[0] * half[0], side[1] * half[1]]),
            angle: 0.0,
            penalty: gap,
            leader: (gap > 10.0).then(|| [plus(at, times(outwards, radius)), corner]),
        }
    })
}

/// Places on both sides of the chord from one end to the other, `offset` from it.
fn beside([from, to]: [Xy; 2], offset: f64, penalty: f64) -> [Place; 2] {
    let angle = upright(minus(to, from));
    [1.0, -1.0].map(|side| Place {
        at: plus(between(from, to, 0.5), times([angle.sin(), -angle.cos()], side * offset)),
        angle,
        penalty: penalty + (1.0 - side),
        leader: None,
    })
}

/// A curve's points at equal distances along it.
fn resampled(curve: &[Xy], stride: f64) -> Vec<Xy> {
    let (mut samples, mut ahead) = (Vec::new(), 0.0);
    for ends in curve.windows(2) {
        let span = length(minus(ends[1], ends[0]));
        while ahead < span {
            samples.push(between(ends[0], ends[1], ahead / span));
            ahead += stride;
        }
        ahead -= span;
    }
    samples
}

impl Figure {
    /// The type of labels that run along lines.
    fn line_type(&self) -> Type {
        if self.size[0] < NARROW { CENTRE.medium().small() } else { CENTRE.medium() }
    }

    fn wish(&mut self, text: &str, colour: RGBAColor, style: Type, rank: u8, places: Vec<Place>) {
        let text = Text::new([0.0; 2], text, colour, Type { anchor: HPos::Center, ..style });
        self.labels.push(Label { text, rank, places });
    }

    /// A label beside the mark of `radius` at `at`, on whichever side is clearest.
    /// A bold one chooses before the others, and may stand off on a leader line.
    pub(super) fn tag(&mut self, at: Xy, radius: f64, text: &str, colour: RGBAColor, style: Type) {
        if self.clip.contains(at) {
            let gaps: &[f64] = if style.bold { &[2.5, 7.0, 18.0, 34.0, 60.0, 100.0] } else { &[2.5, 7.0] };
            // A plain label is a point's number or the like, and must stay plainly nearest its own mark.
            let weight = if style.bold { 1.0 } else { 4.0 };
            let weighted = |place: Place| Place { penalty: weight * place.penalty, ..place };
            let places = gaps
                .iter()
                .flat_map(|&gap| around(at, radius, style.half_size(text), gap))
                .map(weighted)
                .collect();
            self.wish(text, colour, style, if style.bold { 0 } else { 2 }, places);
        }
    }

    /// A label that runs along one of some curves, where it is nearly straight and as near the top
    /// right as there is room, so that the labels of parallel lines stand together.
    pub(super) fn name(&mut self, curves: &[Vec<Xy>], text: &str, colour: RGBAColor) {
        let (style, inner) = (self.line_type(), Rect::sized(self.size).grown(-12.0));
        let (half, mut places) = (style.half_size(text), Vec::new());
        let strides = (2.0 * half[0] / STRIDE).ceil() as usize;
        for piece in curves.iter().flat_map(|curve| inner.path(curve)) {
            for stretch in resampled(&piece, STRIDE).windows(strides + 1) {
                let chord = [stretch[0], stretch[strides]];
                let along = unit(minus(chord[1], chord[0]));
                let off = |at: &Xy| super::dot([-along[1], along[0]], minus(*at, chord[0])).abs();
                let bend = stretch.iter().map(off).fold(0.0, f64::max);
                if bend < 0.5 * style.size {
                    let middle = between(chord[0], chord[1], 0.5);
                    let penalty = 0.02 * (middle[1] + 0.6 * (self.size[0] - middle[0])) + bend;
                    places.extend(beside(chord, half[1] + 3.5 + 0.5 * bend, penalty));
                }
            }
        }
        let every = places.len().div_ceil(MAX_PLACES).max(1) | 1;
        self.wish(text, colour, style, 1, places.into_iter().step_by(every).collect());
    }

    /// A dimension line that measures from one place to another, and its label.
    pub(super) fn bracket(&mut self, from: Xy, to: Xy, text: &str, colour: RGBAColor) {
        let (span, style) = (length(minus(to, from)), self.line_type());
        if span.is_nan() || span < 1.0 {
            return;
        }
        let (along, half) = (unit(minus(to, from)), style.half_size(text));
        let head = (0.3 * span).min(8.0);
        for (tip, inwards) in [(from, along), (to, times(along, -1.0))] {
            let (neck, wing) = (plus(tip, times(inwards, head)), times([-along[1], along[0]], 0.38 * head));
            self.polygon(&[tip, plus(neck, wing), minus(neck, wing)], colour);
        }
        self.path(&[from, to], colour, 1.25);
        self.reserve_along(&[from, to]);
        let Some([from, to]) = self.clip.segment(from, to) else { return };
        let mut places = Vec::new();
        // Halfway is often where another line crosses, so each half is tried too.
        for (shares, penalty) in [([0.0, 1.0], 0.0), ([0.0, 0.5], 3.0), ([0.5, 1.0], 3.0)] {
            let part = shares.map(|share| between(from, to, share));
            if length(minus(part[1], part[0])) > 2.0 * half[0] + 8.0 {
                places.extend(beside(part, half[1] + 3.5, penalty));
            }
        }
        // Across a narrow band the label runs down the band, or else stands beyond it.
        for (share, side) in [0.5, 0.25, 0.75].into_iter().flat_map(|share| [(share, 1.0), (share, -1.0)]) {
            let across = times([-along[1], along[0]], side);
            let at = plus(between(from, to, share), times(across, half[0] + 7.0));
            places.push(Place { at, angle: upright(across), penalty: 8.0, leader: None });
        }
        for (end, gap) in [2.5, 18.0, 40.0].into_iter().flat_map(|gap| [(from, gap), (to, gap)]) {
            places.extend(
                around(end, 2.0, half, gap).map(|place| Place { penalty: 16.0 + 0.3 * gap, ..place }),
            );
        }
        self.wish(text, colour, style, 0, places);
    }

    /// The first of `places` at which centred text covers least of what is there so far.
    pub(super) fn clearest(
        &self,
        places: impl IntoIterator<Item = Xy>,
        text: &str,
        style: Type,
    ) -> Option<Xy> {
        let cost = |at: Xy| Some((self.room.cost(style.footprint(at, text))? as u32, at));
        places.into_iter().filter_map(cost).min_by_key(|&(cost, _)| cost).map(|(_, at)| at)
    }

    /// Gives each waiting label its cheapest place.
    pub(super) fn place_labels(&mut self) {
        let labels = std::mem::take(&mut self.labels);
        for Label { text, places, .. } in
            (0..3).flat_map(|rank| labels.iter().filter(move |it| it.rank == rank))
        {
            let (mut best, half) = (None::<(f64, &Place)>, text.style.half_size(&text.text));
            for place in places {
                let least = best.map_or(f64::INFINITY, |(cost, _)| cost);
                let footprint = super::room::Footprint { centre: place.at, half, angle: place.angle };
                let cost = (place.penalty < least).then(|| self.room.cost(footprint)).flatten();
                best = cost.map(|cost| (cost + place.penalty, place)).filter(|it| it.0 < least).or(best);
            }
            let Some((cost, place)) = best else { continue };
            if let Some(leader) = place.leader {
                self.path(&leader, text.colour.mix(0.6), HAIRLINE);
                self.reserve_along(&leader);
            }
            let halo = (cost > place.penalty).then_some(self.theme.paper.mix(0.8));
            self.write(Text { at: place.at, style: text.style.turned(place.angle), halo, ..text.clone() });
        }
    }
}
