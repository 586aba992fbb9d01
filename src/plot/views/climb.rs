//! The dots of a step, which the box and the parabola share: each is a value of αⱼ.

use plotters::style::{Color, RGBAColor};

use super::axes::Axes;
use crate::PairUpdate;
use crate::explain::{Beat, Language, Word};
use crate::plot::clip::Rect;
use crate::plot::figure::{CENTRE, HAIRLINE};
use crate::plot::{Figure, Marks, Xy};

/// The width of the line that the dot leaves behind.
pub(super) const TRAIL: f64 = 4.0;

/// In a figure narrower than this a legend would take the step's room.
pub(super) const SMALL: f64 = 300.0;

/// Where the dots are, as far as the slow mode and the animation have come.
pub(super) struct Dots {
    old: f64,
    /// L and H.
    ends: [Option<f64>; 2],
    /// The dot that makes the move, and stops at the clip.
    pub solid: Option<f64>,
    /// The one that no bound stops, once it has gone ahead.
    hollow: Option<f64>,
    /// Whether the solid dot, and the hollow one, are where they will stay.
    arrived: [bool; 2],
}

impl Dots {
    pub fn new(update: &PairUpdate, marks: &Marks, climb: f64) -> Self {
        let (old, new) = (update.old_alpha[1], update.new_alpha[1]);
        let top = update.unclipped.filter(|_| update.clipped || !marks.reached(Beat::Clip));
        // Both set out together, at a pace that lets the solid one be seen to climb however far off the top is.
        let whole = top.map_or(1.0, |top| ((top - old) / (new - old)).clamp(1.0, 1.7));
        let share = if marks.reached(Beat::Clip) { (climb * whole).min(1.0) } else { 0.0 };
        let hollow = top.and_then(|top| match marks.beat {
            Some(Beat::Choose | Beat::Bound) => None,
            Some(Beat::Optimise) => Some(old + climb * (top - old)),
            _ if climb == 1.0 || marks.beat.is_some() => Some(top),
            _ => (share == 1.0).then_some(old + climb * whole * (new - old)),
        });
        Self {
            old,
            ends: [Some(update.low), update.high].map(|end| end.filter(|_| marks.reached(Beat::Bound))),
            solid: marks.reached(Beat::Clip).then_some(if share == 1.0 {
                new
            } else {
                old + share * (new - old)
            }),
            hollow,
            arrived: [share == 1.0, climb == 1.0 || marks.beat == Some(Beat::Clip)],
        }
    }

    /// Draws and names those of the dots that `place` puts within `area`.
    pub fn draw(&self, figure: &mut Figure, language: Language, area: Rect, place: &dyn Fn(f64) -> Xy) {
        let theme = figure.theme;
        let dots = [
            (self.ends[0], Some("L"), theme.ink, 2.5),
            (self.ends[1], Some("H"), theme.ink, 2.5),
            (Some(self.old), Some(language.say(Word::Old)), theme.muted, 4.0),
            (self.hollow, self.arrived[1].then(|| language.say(Word::Unclipped)), theme.muted, 5.0),
            (self.solid, self.arrived[0].then(|| language.say(Word::New)), theme.accent, 6.5),
        ];
        for (kind, (alpha, name, colour, radius)) in dots.into_iter().enumerate() {
            let Some(at) = alpha.map(place).filter(|&at| area.grown(1.0).contains(at)) else { continue };
            figure.dot(at, radius, colour);
            if kind == 3 {
                figure.circle(at, radius - 1.5, theme.paper, None);
            }
            figure.reserve(at, radius + 1.0);
            let style = if colour == theme.muted { CENTRE } else { CENTRE.medium() };
            name.inspect(|name| figure.tag(at, 7.5, name, colour, style));
        }
    }
}

/// Shows on an axis how far a move goes along it, in the colour of the α that it measures.
pub(super) fn shadow(figure: &mut Figure, axes: &Axes, axis: usize, way: [Xy; 2], colour: RGBAColor) {
    let Rect { min, max } = axes.area;
    let on_axis = way.map(|at| [[at[0], max[1]], [min[0], at[1]]][axis]);
    figure.within(axes.area.grown(3.0), |figure| {
        figure.dashed(&[way[1], on_axis[1]], colour.mix(0.55), HAIRLINE, 3.0);
        figure.path(&on_axis, colour, TRAIL);
    });
}
