//! The iterate taken point by point. Only this file knows how the session and the solver hold it.

use super::{Plane, Xy};
use crate::session::Run;
use crate::solver::{Bounds, Expansion, POLISHED, Reach, solve_from};
use crate::{Dataset, Kernel, Problem, Status, Task};

/// The work, in rough nanoseconds, allowed for finding a best line. It is enough for 20,000 points or so.
const BUDGET: u64 = 150_000_000;

/// What f is fitted to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Part two classes: all that there are, or the pair on show.
    Classes,
    /// Follow x₂ to within this ε.
    Regression(f64),
    /// Be positive around most of the points.
    OneClass,
}

/// A point that takes part in the dual on show.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// Its number in the scene, from 0.
    pub point: usize,
    /// Where it is.
    pub at: Xy,
    /// What the kernel sees of it, which in regression is x₁ alone.
    pub input: Xy,
    /// Its side, +1 or −1. Without classes it is +1.
    pub y: i8,
    /// Its coefficient in f: yα, and in regression α − α*.
    pub weight: f64,
    /// The bound on its α: C times its class's weight.
    pub upper: f64,
}

/// f(x) = Σ weight·K(input, x) + b, with the points that it is fitted to.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The task.
    pub goal: Goal,
    /// The kernel.
    pub kernel: Kernel,
    /// In the scene's order.
    pub members: Vec<Member>,
    /// The bias.
    pub b: f64,
    /// The members that the step on screen changed.
    pub pair: Option<[usize; 2]>,
}

impl Fit {
    /// The run's iterate, with the α of one position in its history and the b of another.
    pub fn new(run: &Run, [alpha_at, b_at]: [usize; 2]) -> Self {
        let (problem, dual) = (run.problem(), run.dual());
        let alpha = if alpha_at == run.position() { run.alpha().to_vec() } else { run.alpha_at(alpha_at) };
        let goal = match *problem.task() {
            Task::Classify { .. } => Goal::Classes,
            Task::Regress { epsilon } => Goal::Regression(epsilon),
            Task::OneClass { .. } => Goal::OneClass,
        };
        // A point's first variable has its index, and in regression its second comes n later.
        let member = |(k, weight): (usize, f64)| Member {
            point: dual.row(k),
            at: problem.point(dual.row(k)),
            input: dual.point(k),
            y: dual.y()[k],
            weight,
            upper: dual.upper()[k],
        };
        let mut weights = vec![0.0; dual.point_count()];
        (0..dual.len()).for_each(|k| weights[k % dual.point_count()] += f64::from(dual.y()[k]) * alpha[k]);
        Self {
            goal,
            kernel: dual.kernel(),
            members: weights.into_iter().enumerate().map(member).collect(),
            b: run.standing_at(b_at).b,
            pair: run.record().map(|step| step.update.pair.map(|k| k % dual.point_count())),
        }
    }

    /// This fit, `share` of the way from an earlier one of the same points.
    pub fn eased_from(&self, earlier: &Self, share: f64) -> Self {
        let mut eased = self.clone();
        if (earlier.members.len(), earlier.kernel) == (self.members.len(), self.kernel) {
            let back = |to: &mut f64, from: f64| *to += (1.0 - share) * (from - *to);
            back(&mut eased.b, earlier.b);
            eased
                .members
                .iter_mut()
                .zip(&earlier.members)
                .for_each(|(to, from)| back(&mut to.weight, from.weight));
        }
        eased
    }

    /// Whether there are two classes to part.
    pub fn has_two_sides(&self) -> bool {
        self.members.iter().any(|member| member.y != self.members[0].y)
    }

    /// The index of the member that is a given point of the scene.
    pub fn index_of(&self, point: usize) -> Option<usize> {
        self.members.binary_search_by_key(&point, |member| member.point).ok()
    }

    /// The least and the greatest corner of what the kernel sees.
    pub fn bounds(&self) -> [Xy; 2] {
        let [x1, x2] = inputs(&self.members);
        let Bounds { min, max } = Bounds::around(&x1, &x2);
        [min, max]
    }

    /// Two classes' f as a plane, under the linear kernel and unless w = 0.
    pub fn plane(&self) -> Option<Plane> {
        // The weights sum to 0, so any origin will do, and one among the points loses no digits.
        let origin = self.members.first()?.input;
        let term = |member: &Member| [0, 1].map(|axis| member.weight * (member.input[axis] - origin[axis]));
        let (mut w, mut size) = ([0.0; 2], 0.0);
        for [p, q] in self.members.iter().map(term) {
            (w, size) = ([w[0] + p, w[1] + q], size + p.abs() + q.abs());
        }
        let plane = Plane { w, b: self.b };
        (self.kernel == Kernel::Linear && plane.norm() > 1e-13 * size).then_some(plane)
    }

    fn expansion(&self, x1: &[f64], x2: &[f64], targets: usize, accuracy: f64) -> Expansion {
        let weights: Vec<f64> = self.members.iter().map(|member| member.weight).collect();
        let [own1, own2] = inputs(&self.members);
        let reach = Reach { bounds: Bounds::around(x1, x2), targets, accuracy };
        Expansion::of(self.kernel, [&own1, &own2], &weights, reach)
    }

    /// f at some members, well within the solver's tolerance, and for a small scene to the last digits.
    pub fn values(&self, members: &[Member]) -> Vec<f64> {
        if members.is_empty() {
            return Vec::new();
        }
        let [x1, x2] = inputs(members);
        let accuracy = if self.members.len() <= POLISHED { 1e-10 } else { 1e-4 };
        self.expansion(&x1, &x2, x1.len(), accuracy).values(&x1, &x2).iter().map(|f| f + self.b).collect()
    }

    /// f where every `x1` meets every `x2`, row by row, well enough to draw.
    pub fn lattice(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        let values = self.expansion(x1, x2, x1.len() * x2.len(), 0.005).lattice(x1, x2);
        // Outside the data a high power can overflow.
        values.iter().map(|f| if f.is_nan() { 0.0 } else { (f + self.b).clamp(-1e100, 1e100) }).collect()
    }

    /// At most `limit` members: those whose indices are `kept`, and the rest evenly through each class.
    pub fn sample(&self, limit: usize, kept: &[usize]) -> Vec<Member> {
        let count = self.members.len();
        if count <= limit {
            return self.members.clone();
        }
        // Each class starts with one owed, so that a rare one is not missed. Places are left for the
        // pair and the point being touched whether they are wanted or not, so that the rest of the sample holds still from step to step.
        let (rate, mut owed) = ((limit - 5) as f64 / count as f64, [1.0; 2]);
        let is_taken = |&k: &usize| {
            let owed = &mut owed[usize::from(self.members[k].y < 0)];
            let is_due = *owed >= 1.0;
            *owed += rate - f64::from(is_due);
            is_due || kept.contains(&k)
        };
        (0..count).filter(is_taken).map(|k| self.members[k]).collect()
    }
}

fn inputs(members: &[Member]) -> [Vec<f64>; 2] {
    [0, 1].map(|axis| members.iter().map(|member| member.input[axis]).collect())
}

/// The linear SVM of some points, with their own bounds on α or else a `hard` margin.
/// `None` if there is none, or it is too slow to find.
pub(super) fn linear_optimum(members: &[Member], hard: bool) -> Option<Plane> {
    let [x1, x2] = inputs(members);
    let dataset = Dataset::new(x1, x2, members.iter().map(|member| member.y).collect()).ok()?;
    let upper = |y: i8| Some(members.iter().find(|member| member.y == y)?.upper);
    let (c, ratio) = (if hard { f64::INFINITY } else { upper(1)? }, upper(-1)? / upper(1)?);
    let weights = if c.is_finite() { vec![(-1, ratio)] } else { Vec::new() };
    let problem =
        Problem::with_task(dataset, Task::Classify { weights, balanced: false, nu: None }, Kernel::Linear, c)
            .ok()?;
    let done = solve_from(&problem, vec![0.0; members.len()], Some(BUDGET), &mut |_| ());
    let (w, extent) = (problem.as_ref().w(&done.alpha)?, problem.as_ref().bounds().size());
    // Terms that cancel leave a w of rounding, which has no direction.
    let is_flat = super::dot(w.map(f64::abs), extent) <= 1e-12 * c.min(1.0);
    let plane = Plane { w: if is_flat { [0.0; 2] } else { w }, b: done.certificate.standing.b };
    (done.status == Status::Optimal).then_some(plane)
}
