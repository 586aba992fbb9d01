//! Any straight line, scored as the SVM scores its own.

use super::{Member, Xy, dot};
use crate::{Standing, TOLERANCE};

/// The function w·x + b, whose zeros are a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// The normal.
    pub w: Xy,
    /// The bias.
    pub b: f64,
}

impl Plane {
    /// The plane with ‖w‖ = 1 whose line passes through a place, `angle` radians anticlockwise from level.
    pub fn through(at: Xy, angle: f64) -> Self {
        let w = [-angle.sin(), angle.cos()];
        Self { w, b: -dot(w, at) }
    }

    /// Its value at a place.
    pub fn f(&self, at: Xy) -> f64 {
        dot(self.w, at) + self.b
    }

    /// ‖w‖.
    pub fn norm(&self) -> f64 {
        self.w[0].hypot(self.w[1])
    }

    /// The same line, with w and b multiplied by `factor`.
    pub fn times(self, factor: f64) -> Self {
        Self { w: self.w.map(|w| w * factor), b: self.b * factor }
    }

    /// A point's functional margin, y(w·x + b).
    pub fn margin(&self, member: &Member) -> f64 {
        f64::from(member.y) * self.f(member.at)
    }

    /// The index and the functional margin of the point with the least.
    pub fn tightest(&self, members: &[Member]) -> (usize, f64) {
        let margins = members.iter().map(|member| self.margin(member)).enumerate();
        margins.fold((0, f64::INFINITY), |least, next| if next.1 < least.1 { next } else { least })
    }
}

/// What lines compete on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Contest {
    /// The widest empty band wins.
    Width,
    /// The least primal objective wins.
    Cost,
}

impl Contest {
    /// Width decides under a hard margin, and wherever the optimum uses no slack, since it is then the
    /// hard margin's optimum too.
    pub fn on(members: &[Member], optimum: Option<Plane>) -> Self {
        let is_hard = members.iter().all(|member| member.upper.is_infinite());
        let needs_no_slack = optimum.is_some_and(|plane| plane.tightest(members).1 >= 1.0 - TOLERANCE);
        if is_hard || needs_no_slack { Self::Width } else { Self::Cost }
    }
}

/// How well a line does.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    /// The line, scaled so that the edges of its band are at ±1. Under [`Contest::Width`], a line that
    /// fails to separate has no band, and keeps the scale that it came with.
    pub plane: Plane,
    /// How many points are on the wrong side, or on the line.
    pub wrong: usize,
    /// The index of the point with the least margin.
    pub nearest: usize,
    /// The width of its band.
    pub width: f64,
    /// The two parts of the primal objective, ½‖w‖² and CΣξ.
    pub cost: [f64; 2],
}

impl Score {
    /// Scores (w, b) as it stands.
    pub fn of(plane: Plane, members: &[Member], contest: Contest) -> Self {
        let (nearest, least) = plane.tightest(members);
        let wrong = members.iter().filter(|member| plane.margin(member) <= 0.0).count();
        let (plane, width, slack) = match contest {
            Contest::Width if wrong > 0 => (plane, 0.0, 0.0),
            Contest::Width => (plane.times(1.0 / least), 2.0 * least / plane.norm(), 0.0),
            Contest::Cost => {
                let paid = |member: &Member| member.upper * (1.0 - plane.margin(member)).max(0.0);
                (plane, 2.0 / plane.norm(), members.iter().map(paid).sum())
            }
        };
        Self { plane, wrong, nearest, width, cost: [dot(plane.w, plane.w) / 2.0, slack] }
    }

    /// Scores a drawn line, which has neither a positive side nor a scale. It is given the best of each.
    pub fn of_drawn(line: Plane, members: &[Member], contest: Contest) -> Self {
        let price = |member: &Member| if contest == Contest::Cost { member.upper } else { 1.0 };
        let pull: f64 = members.iter().map(|member| price(member) * line.margin(member)).sum();
        let unit = line.times(pull.signum() / line.norm());
        let scale = if contest == Contest::Cost { cheapest_scale(unit, members) } else { 1.0 };
        Self::of(unit.times(scale), members, contest)
    }

    /// The primal objective.
    pub fn objective(&self) -> f64 {
        self.cost[0] + self.cost[1]
    }

    /// How this compares with the optimum, from 0 to 1. The optimum is known only to the solver's
    /// tolerance, so a hair more than 1 counts as 1.
    pub fn share_of(&self, optimum: &Self, contest: Contest) -> f64 {
        match contest {
            Contest::Width => self.width / optimum.width,
            Contest::Cost => optimum.objective() / self.objective(),
        }
        .min(1.0)
    }
}

/// The s ≥ 0 that minimises ½s² + ΣC·max(0, 1 − s·d), where d is a point's signed distance from `unit`.
///
/// The derivative is s − ΣC·d, summed over the points still inside the band. They leave it farthest first.
fn cheapest_scale(unit: Plane, members: &[Member]) -> f64 {
    let mut points: Vec<(f64, usize)> = members.iter().map(|member| unit.margin(member)).zip(0..).collect();
    super::sort_descending(&mut points);
    let mut pull: f64 = points.iter().map(|&(distance, k)| members[k].upper * distance).sum();
    let mut passed = 0.0;
    for (distance, k) in points {
        if distance <= 0.0 || pull * distance <= 1.0 {
            break;
        }
        (pull, passed) = (pull - members[k].upper * distance, 1.0 / distance);
    }
    pull.max(passed)
}

/// A line whose (w, b) is scaled to give one point a chosen functional margin.
#[derive(Clone, Copy, Debug)]
pub struct Rescaled {
    /// The scaled (w, b).
    pub plane: Plane,
    /// The index of that point: the nearest or, if the line does not separate, the one nearest its margin.
    pub anchor: usize,
    /// Whether the line separates the classes.
    pub separates: bool,
}

impl Rescaled {
    /// `None` if w = 0, or no point is on its own side.
    pub fn new(plane: Plane, members: &[Member], functional_margin: f64) -> Option<Self> {
        let separates = plane.tightest(members).1 > 0.0;
        let aim = if separates { 0.0 } else { 1.0 };
        let margins = members.iter().map(|member| plane.margin(member)).enumerate();
        let (anchor, margin) = margins
            .filter(|&(_, margin)| margin > 0.0 && plane.norm() > 0.0)
            .min_by(|a, b| (a.1 - aim).abs().total_cmp(&(b.1 - aim).abs()))?;
        Some(Self { plane: plane.times(functional_margin / margin), anchor, separates })
    }
}

/// ‖c₊ − c₋‖, between the classes' α-weighted means in feature space, unless it is 0.
/// Each class has half of Σα, so w = ½Σα·(c₊ − c₋); and the dual is Σα − ½‖w‖².
pub fn distance_of_means(standing: &Standing) -> Option<f64> {
    let mass = standing.dual_objective + standing.norm_squared / 2.0;
    (standing.norm_squared > 0.0).then(|| 2.0 * standing.norm_squared.sqrt() / mass)
}
