//! The mathematics of the Margin and Kernel panels: other lines, losses, feature maps and Gram matrices.
//!
//! All of it reads a [`Fit`], which is the iterate on screen taken point by point, and none of it draws.

mod choices;
mod eigen;
mod fan;
mod features;
mod findings;
mod fit;
mod gram;
mod line;
mod logistic;
mod loss;
mod votes;

pub use choices::{Choices, Overlay};
pub use eigen::least_eigenvalue;
pub use fan::{Fan, Separator};
pub use features::{Feature, Features, Sheet};
pub use findings::{Findings, Match, Memo};
pub use fit::{Fit, Goal, Member};
pub use gram::{Gram, Sigmoid};
pub use line::{Contest, Plane, Rescaled, Score, distance_of_means};
pub use logistic::{Logistic, logistic_loss};
pub use loss::{Losses, Role};
pub use votes::Votes;

/// A place in the data.
type Xy = [f64; 2];

pub(crate) fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(crate) fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// Sorts indices by falling key, and rising index among equals. Each use of `sort` adds kilobytes to the
/// page's module, so these panels share this one.
pub(crate) fn sort_descending(keyed: &mut [(f64, usize)]) {
    keyed.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
}

/// The points' mean, and their variance along an axis, averaged over the two.
fn spread(members: &[Member]) -> (Xy, f64) {
    let count = members.len() as f64;
    let mean = [0, 1].map(|axis| members.iter().map(|member| member.at[axis]).sum::<f64>() / count);
    let square = |member: &Member| (member.at[0] - mean[0]).powi(2) + (member.at[1] - mean[1]).powi(2);
    (mean, members.iter().map(square).sum::<f64>() / count / 2.0)
}
