//! The timing of an animated step: first the dot climbs the parabola, then the boundary follows.

use super::Marks;
use crate::explain::Beat;
use crate::session::Run;

/// How far each part of a change has got, from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    /// The dot's way from the old α to the top of the parabola, or to the clip.
    pub climb: f64,
    /// The way of the boundary, and of all else that depends on α, from the last picture to this one.
    pub follow: f64,
}

/// Goes smoothly from 0 to 1 while `time` goes from `start` to `end`.
fn phase(time: f64, start: f64, end: f64) -> f64 {
    let share = ((time - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl Motion {
    /// `time` runs evenly from 0 to 1 after each change of the iterate.
    pub fn new(run: &Run, marks: &Marks, time: f64) -> Self {
        let at_once = 1.0 - (1.0 - time).powi(3);
        match marks.beat {
            _ if !marks.stepping || run.record().is_none() => Self { climb: 1.0, follow: at_once },
            // The two overlap a little, so that the eye is led from one figure to the other.
            None | Some(Beat::Clip) => Self { climb: phase(time, 0.0, 0.55), follow: phase(time, 0.42, 1.0) },
            Some(Beat::Optimise) => Self { climb: phase(time, 0.0, 1.0), follow: at_once },
            Some(_) => Self { climb: 1.0, follow: at_once },
        }
    }
}
