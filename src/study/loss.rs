//! What each point pays in the primal, and what that says about its α.

use super::{Fit, Goal, Member};
use crate::AtBound;

/// Where a point's α lies between its bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// α = 0. At the optimum it pays nothing.
    Idle,
    /// 0 < α < C. At the optimum it is on a corner of the loss.
    Free,
    /// α = C. At the optimum it is on a slope of the loss.
    Bound,
}

impl Member {
    /// Where its α lies.
    pub fn role(&self) -> Role {
        match AtBound::of(&self.weight.abs(), Some(&self.upper)) {
            AtBound::Lower => Role::Idle,
            AtBound::Free => Role::Free,
            AtBound::Upper => Role::Bound,
        }
    }
}

impl Goal {
    /// What the loss is a function of: y·f(x), or in regression the residual x₂ − f(x).
    pub fn argument(self, member: &Member, f: f64) -> f64 {
        if let Self::Regression(_) = self { member.at[1] - f } else { f64::from(member.y) * f }
    }

    /// The corner of the loss; regression has another, mirrored.
    pub fn corner(self) -> f64 {
        match self {
            Self::Classes => 1.0,
            Self::Regression(epsilon) => epsilon,
            Self::OneClass => 0.0,
        }
    }

    /// The hinge loss, or in regression the ε-insensitive loss. It is the slack ξ.
    pub fn loss(self, argument: f64) -> f64 {
        let beyond = if let Self::Regression(epsilon) = self {
            argument.abs() - epsilon
        } else {
            self.corner() - argument
        };
        beyond.max(0.0)
    }
}

/// The losses of all the points together.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Losses {
    /// Σξ.
    pub slack: f64,
    /// CΣξ, with each point's own C. It is the primal's second term, and absent under a hard margin.
    pub paid: Option<f64>,
    /// The 0/1 loss: how many have y·f(x) ≤ 0.
    pub wrong: usize,
    /// How many have α = 0, are free, and are at C.
    pub roles: [usize; 3],
}

impl Losses {
    /// Sums over every point, however many are drawn.
    pub fn new(fit: &Fit) -> Self {
        let (mut sum, mut paid) = (Self::default(), 0.0);
        for (member, f) in fit.members.iter().zip(fit.values(&fit.members)) {
            let argument = fit.goal.argument(member, f);
            // A point on the corner is off it by rounding.
            let loss = Some(fit.goal.loss(argument)).filter(|&loss| loss > 1e-9 * f.abs()).unwrap_or(0.0);
            sum.slack += loss;
            paid += member.upper * loss;
            sum.wrong += usize::from(argument <= 0.0);
            sum.roles[member.role() as usize] += 1;
        }
        Self { paid: paid.is_finite().then_some(paid), ..sum }
    }
}
