//! Other lines that separate the classes, and how much jiggling each survives.

use std::f64::consts::FRAC_PI_2;

use super::fit::linear_optimum;
use super::{Member, Plane, Xy, dot};
use crate::TOLERANCE;

/// Enough to look like "many", and few enough to tell apart.
const LINES: u32 = 40;
/// Steps of the R₂ sequence (Roberts, 2018), the inverse plastic number and its square. It spreads
/// lines evenly over angle and offset, and lets them move smoothly when a point is dragged.
const SPREAD: Xy = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];
/// Halvings that find the steepest separating line to a few millionths of a radian.
const HALVINGS: u32 = 20;

/// A separating line with ‖w‖ = 1.
#[derive(Clone, Copy, Debug)]
pub struct Separator {
    /// The line.
    pub plane: Plane,
    /// Its distance from the nearest point: it survives every jiggle shorter than this, and no longer one.
    pub clearance: f64,
}

/// Separating lines, the widest first.
pub struct Fan {
    /// By falling clearance. The first is the hard margin's optimum.
    pub lines: Vec<Separator>,
    /// The points that they separate. Where classes overlap, those inside the optimum's band are left out.
    pub members: Vec<Member>,
}

impl Fan {
    /// `None` if nothing can be separated.
    pub fn new(members: &[Member], optimum: Option<Plane>) -> Option<Self> {
        Self::between(members.to_vec()).or_else(|| {
            let optimum = optimum?;
            let is_clear = |member: &&Member| optimum.margin(member) >= 1.0 - TOLERANCE;
            Self::between(members.iter().filter(is_clear).copied().collect())
        })
    }

    fn between(members: Vec<Member>) -> Option<Self> {
        let widest = linear_optimum(&members, true)?;
        let heading = widest.w[1].atan2(widest.w[0]);
        let normal = |turn: f64| [(heading + turn).cos(), (heading + turn).sin()];
        // The normals that separate form one arc, within a right angle of the best on each side.
        let [from, to] = [-FRAC_PI_2, FRAC_PI_2].map(|limit| {
            let halve = |[good, bad]: Xy, _| {
                let [low, high] = gap(&members, normal(good.midpoint(bad)));
                if low < high { [good.midpoint(bad), bad] } else { [good, good.midpoint(bad)] }
            };
            (0..HALVINGS).fold([0.0, limit], halve)[0]
        });
        let line = |turn: f64, across: f64| {
            let (w, [low, high]) = (normal(turn), gap(&members, normal(turn)));
            let plane = Plane { w, b: -(low + across * (high - low)) };
            Separator { plane, clearance: (high - low) * across.min(1.0 - across) }
        };
        let others = (1..LINES).map(|k| {
            let [along, across] = SPREAD.map(|step| (0.5 + f64::from(k) * step).fract());
            line(from + along * (to - from), across)
        });
        let lines: Vec<Separator> = [line(0.0, 0.5)].into_iter().chain(others).collect();
        let mut order: Vec<(f64, usize)> = lines.iter().map(|line| line.clearance).zip(0..).collect();
        super::sort_descending(&mut order);
        Some(Self { lines: order.into_iter().map(|(_, k)| lines[k]).collect(), members })
    }

    /// The distance that a jiggle of `share` of the widest line's clearance moves a point.
    pub fn radius(&self, share: f64) -> f64 {
        share * self.lines[0].clearance
    }

    /// How many lines still separate, however the points move within that distance.
    pub fn survivors(&self, share: f64) -> usize {
        self.lines.iter().take_while(|line| line.clearance >= self.radius(share)).count()
    }
}

/// Along `normal`, where class −1 ends and where class +1 begins.
fn gap(members: &[Member], normal: Xy) -> [f64; 2] {
    members.iter().fold([f64::NEG_INFINITY, f64::INFINITY], |[low, high], member| {
        let along = dot(normal, member.at);
        if member.y > 0 { [low, high.min(along)] } else { [low.max(along), high] }
    })
}
