use std::ops::Range;

use wide::f64x4;

use super::Bounds;
use super::lanes::{ROUGH_ERROR, exp, exp_m1, padded, rough_exp, vectors};
use super::real::{Double, Real};
use super::{Expansion, Method, Reach, Sources};

/// Rough nanoseconds for one term, and for finding a target's neighbours.
const TERM_WORK: f64 = 3.5;
const SEARCH_WORK: f64 = 250.0;

/// Gaussians summed term by term.
pub(super) struct GaussianSum {
    gamma: f64,
    x1: Vec<f64>,
    x2: Vec<f64>,
    weight: Vec<f64>,
    /// Under a spiky kernel, the way to the few sources that matter to a target.
    strips: Option<Strips>,
    profile: Profile,
}

/// How a term is computed.
enum Profile {
    Rough,
    Full,
    /// Under a flat kernel, summing K − 1 and adding Σαy keeps the digits that K ≈ 1 would lose.
    Flat {
        total: f64,
    },
}

/// Horizontal strips of sources, from the bottom up, each sorted along the first axis.
struct Strips {
    radius: f64,
    /// Each strip's least and greatest x₂, and its whole vectors of sources.
    strips: Vec<([f64; 2], Range<usize>)>,
}

impl Strips {
    /// With the order of the sources, in which `None` pads a strip.
    fn new(sources: &Sources, radius: f64) -> (Self, Vec<Option<usize>>) {
        let mut rising: Vec<_> = sources.x2.iter().copied().zip(0..).collect();
        rising.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut rest, mut order, mut strips) = (&mut rising[..], Vec::new(), Vec::new());
        while let Some(&(bottom, _)) = rest.first() {
            let (strip, above) = rest.split_at_mut(rest.partition_point(|&(x2, _)| x2 <= bottom + radius));
            let (top, start) = (strip[strip.len() - 1].0, order.len());
            strip.iter_mut().for_each(|(key, k)| *key = sources.x1[*k]);
            strip.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            order.extend(strip.iter().map(|&(_, k)| Some(k)));
            order.resize(order.len().next_multiple_of(4), None);
            strips.push(([bottom, top], start..order.len()));
            rest = above;
        }
        (Self { radius, strips }, order)
    }

    /// Runs of whole vectors that hold every source within the radius.
    fn near(&self, x1: &[f64], [a, b]: [f64; 2]) -> impl Iterator<Item = Range<usize>> {
        let first = self.strips.partition_point(|([_, top], _)| *top < b - self.radius);
        let crossed =
            self.strips[first..].iter().take_while(move |([bottom, _], _)| *bottom <= b + self.radius);
        crossed.map(move |(_, strip)| {
            let fours = x1[strip.clone()].as_chunks::<4>().0;
            let start = fours.partition_point(|four| four[3] < a - self.radius);
            let count = fours[start..].iter().take_while(|four| four[0] <= a + self.radius).count();
            strip.start + 4 * start..strip.start + 4 * (start + count)
        })
    }
}

/// The distance beyond which terms that weigh `mass` in all add up to less than `error`.
pub(in crate::solver) fn radius(gamma: f64, mass: f64, error: f64) -> f64 {
    (mass / error).ln().max(1.0).sqrt() / gamma.sqrt()
}

/// The radius if it pays to search within it, and the work of the whole sum.
fn plan(gamma: f64, sources: &Sources, reach: Reach) -> (Option<f64>, f64) {
    let (count, targets) = (sources.x1.len(), reach.targets as f64);
    let plain = targets * (10.0 + TERM_WORK * count as f64);
    if count < 128 {
        return (None, plain);
    }
    let radius = radius(gamma, sources.mass, reach.accuracy / 4.0);
    let sample = || sources.x1.iter().zip(&sources.x2).step_by(count / 32);
    let neighbours = |(a, b): (&f64, &f64)| {
        sample().filter(|&(p, q)| ((p - a).abs() <= radius) & ((q - b).abs() <= 1.5 * radius)).count() - 1
    };
    let share = sample().map(neighbours).sum::<usize>() as f64 / sample().count().pow(2) as f64;
    let searched = targets * (SEARCH_WORK + TERM_WORK * count as f64 * share) + 100.0 * count as f64;
    if searched < plain { (Some(radius), searched) } else { (None, plain) }
}

pub(super) fn expand(gamma: f64, sources: Sources, reach: Reach) -> Expansion {
    let direct_work = GaussianSum::work(gamma, &sources, reach);
    super::Grid::expand(gamma, &sources, reach, direct_work)
        .unwrap_or_else(|| GaussianSum::expand(gamma, sources, reach))
}

impl GaussianSum {
    pub fn work(gamma: f64, sources: &Sources, reach: Reach) -> u64 {
        plan(gamma, sources, reach).1 as u64
    }

    pub fn expand(gamma: f64, sources: Sources, reach: Reach) -> Expansion {
        let around = Bounds::around(&sources.x1, &sources.x2);
        let span = |k: usize| around.max[k].max(reach.bounds.max[k]) - around.min[k].min(reach.bounds.min[k]);
        let largest_term = (gamma * (span(0).powi(2) + span(1).powi(2))).min(1.0);
        let total =
            || sources.weight.iter().fold(Double::from(0.0), |sum, &weight| sum + weight.into()).rounded();
        let (radius, work) = plan(gamma, &sources, reach);
        let (strips, order) = radius.map(|radius| Strips::new(&sources, radius)).unzip();
        let arrange = |values: &[f64], fill: f64| match &order {
            Some(order) => order.iter().map(|k| k.map_or(fill, |k| values[k])).collect(),
            None => padded(values.iter().copied(), fill),
        };
        // Rounding errors of a sum grow like the root of its length.
        let rounding = f64::EPSILON * (2.0 + (sources.x1.len() as f64).sqrt() / 4.0) * sources.mass;
        let (profile, error) = if ROUGH_ERROR * sources.mass <= reach.accuracy / 2.0 {
            (Profile::Rough, rounding + ROUGH_ERROR * sources.mass)
        } else if largest_term < 1.0 && strips.is_none() {
            (Profile::Flat { total: total() }, rounding * largest_term)
        } else {
            (Profile::Full, rounding)
        };
        Expansion {
            error: error + radius.map_or(0.0, |_| reach.accuracy / 4.0),
            work: work as u64,
            method: Method::Direct(Self {
                gamma,
                x1: arrange(&sources.x1, around.max[0]),
                x2: arrange(&sources.x2, around.max[1]),
                weight: arrange(&sources.weight, 0.0),
                profile,
                strips,
            }),
        }
    }

    pub fn values(&self, x1: &[f64], x2: &[f64]) -> Vec<f64> {
        match self.profile {
            Profile::Rough => self.sums(x1, x2, 0.0, rough_exp),
            Profile::Full => self.sums(x1, x2, 0.0, exp),
            Profile::Flat { total } => self.sums(x1, x2, total, exp_m1),
        }
    }

    #[inline(always)]
    fn sums(&self, x1: &[f64], x2: &[f64], start: f64, profile: impl Fn(f64x4) -> f64x4) -> Vec<f64> {
        let sum = |near: Range<usize>, a: f64, b: f64| {
            let points = vectors(&self.x1[near.clone()]).zip(vectors(&self.x2[near.clone()]));
            let terms = points.map(|(p, q)| profile(((p - a) * (p - a) + (q - b) * (q - b)) * -self.gamma));
            terms
                .zip(vectors(&self.weight[near]))
                .fold(f64x4::ZERO, |sum, (term, weight)| sum + term * weight)
        };
        let value = |(&a, &b): (&f64, &f64)| match &self.strips {
            Some(strips) => strips.near(&self.x1, [a, b]).map(|near| sum(near, a, b).reduce_add()).sum(),
            None => start + sum(0..self.x1.len(), a, b).reduce_add(),
        };
        x1.iter().zip(x2).map(value).collect()
    }
}
