//! SMO's pair steps at their cheapest: in f32, under a Gaussian, on a set that shrinks as its α settle.
//!
//! The selection is the second-order rule of Fan, Chen and Lin (JMLR 6, 2005), and the shrinking is Joachims's
//! (1999). Ten to fifty such steps cost as much as one Newton move. Plain SMO cannot use them, since it must show
//! each step to the last digit.

use wide::bytemuck::cast;
use wide::{f32x8, u32x8};

use super::effort::Effort;
use crate::solver::dual::DualProblem;
use crate::solver::numeric::gather;
use crate::solver::numeric::lanes::indices;
use crate::solver::numeric::real::Single;
use crate::solver::smo::Rows;

/// Taken from a gradient, this keeps it out of a search for the greatest. An infinity would turn into NaN there.
const SHUT: f32 = 1e30;
/// Steps between two looks at the violation, each of which costs about as much as a step.
const BURST: usize = 16;
/// Steps go this much beyond the pair's own optimum, as in successive over-relaxation. That saves a tenth of them.
const OVERSHOOT: f32 = 1.25;
/// A longer step is left to Newton moves, so that no gradient can come near `SHUT`.
const LONGEST: f64 = 1e15;
/// In a set this small a step's time is nearly all overhead, and shrinking would gain nothing.
const SMALLEST: usize = 64;

/// Steps towards `goal` for as long as Newton moves would not be quicker, and tells whether it got there. It keeps
/// `gradient` up to date.
pub(super) fn solve(
    set: &DualProblem,
    alpha: &mut [f64],
    gradient: &mut [f64],
    goal: f64,
    effort: &mut Effort,
) -> bool {
    debug_assert!(set.len() <= usize::from(u16::MAX));
    // α's two rooms are yα's, in the other order where y is negative.
    let signed = |rooms: [f64; 2], y: i8| [rooms[usize::from(y < 0)], rooms[usize::from(y > 0)]];
    let variables = alpha.iter().zip(set.upper()).zip(set.y());
    let rooms = variables.map(|((&alpha, &upper), &y)| signed([alpha, upper - alpha], y)).collect();
    let mut pairs = Pairs::new(set, rooms, gradient.iter().map(|&gradient| gradient as f32).collect());
    let is_solved = pairs.solve(goal as f32, effort.work, effort);
    for (k, &rooms) in pairs.rooms.iter().enumerate() {
        let ([above_zero, below_upper], upper) = (signed(rooms, set.y()[k]), set.upper()[k]);
        alpha[k] = [upper, above_zero][usize::from((below_upper > 0.0) & (above_zero < upper))];
        gradient[k] = f64::from(pairs.gradient[k]) + pairs.shift;
    }
    is_solved
}

/// A set of variables between pair steps.
struct Pairs<'a> {
    set: &'a DualProblem,
    rows: Rows<Single>,
    /// How far each yα can fall, and how far it can rise.
    rooms: Vec<[f64; 2]>,
    /// Padded to whole vectors, like the two masks.
    gradient: Vec<f32>,
    /// 0 where yα can rise, else −`SHUT`.
    rise_mask: Vec<f32>,
    /// 0 where yα can fall, else `SHUT`.
    fall_mask: Vec<f32>,
    /// What has been taken from all gradients alike.
    shift: f64,
}

impl<'a> Pairs<'a> {
    fn new(set: &'a DualProblem, rooms: Vec<[f64; 2]>, mut gradient: Vec<f32>) -> Self {
        let width = set.len().next_multiple_of(8);
        gradient.resize(width, 0.0);
        let (rise_mask, fall_mask) = (vec![-SHUT; width], vec![SHUT; width]);
        let mut pairs = Self { set, rows: Rows::new(set), rooms, gradient, rise_mask, fall_mask, shift: 0.0 };
        (0..set.len()).for_each(|k| pairs.mask(k));
        pairs
    }

    #[inline(always)]
    fn mask(&mut self, k: usize) {
        // A product, unlike `if`, leaves no branch to mispredict.
        let [fall, rise] = self.rooms[k].map(|room| SHUT * f32::from(room <= 0.0));
        (self.fall_mask[k], self.rise_mask[k]) = (fall, -rise);
    }

    /// Tells whether it reached `goal`. The work on the whole set began at `start`.
    fn solve(&mut self, goal: f32, start: u64, effort: &mut Effort) -> bool {
        let size = self.set.len();
        effort.work += 5 * size as u64;
        // By then most α have found their bounds.
        let first_look = BURST + size / 8;
        let (mut steps, mut next_look, mut patience) = (0, first_look, 0);
        loop {
            let (floor, ceiling) = self.bias_range();
            if floor - ceiling <= goal {
                return true;
            } else if effort.work - start > patience {
                patience = self.patience();
            }
            if effort.work - start > patience || effort.is_spent() {
                return false;
            }
            // Near zero, gradients keep the most digits of their differences.
            let middle = floor.midpoint(ceiling);
            self.gradient.iter_mut().for_each(|gradient| *gradient -= middle);
            self.shift += f64::from(middle);
            if steps >= next_look && size > SMALLEST {
                next_look += next_look / 2;
                let live = self.live((floor - ceiling) / 2.0);
                if (2..size / 2).contains(&live.len()) {
                    self.solve_among(&live, goal, start, effort);
                    (steps, next_look) = (0, first_look);
                    continue;
                }
            }
            self.take_steps(effort);
            steps += BURST;
        }
    }

    /// The least and the greatest b that KKT allows.
    fn bias_range(&self) -> (f32, f32) {
        let (mut floor, mut ceiling) = (f32x8::splat(-SHUT), f32x8::splat(SHUT));
        let masks = vectors(&self.rise_mask).zip(vectors(&self.fall_mask));
        for (gradient, (rise, fall)) in vectors(&self.gradient).zip(masks) {
            (floor, ceiling) = (floor.fast_max(gradient + rise), ceiling.fast_min(gradient + fall));
        }
        (floor.fast_reduce_max(), ceiling.fast_reduce_min())
    }

    /// The work that steps may take: about three times what it would cost to bring the free α into a Cholesky
    /// factor. The larger those α are, the more steps zigzag, and the sooner they are given up.
    fn patience(&self) -> u64 {
        let depths = self.rooms.iter().map(|&[down, up]| if down < up { down } else { up });
        let (free, depth) =
            depths.fold((0.0, 0.0), |(free, sum), depth| (free + f64::from(depth > 0.0), sum + depth));
        let factoring = free * free * (12.0 + free / 20.0);
        // The last term pays for the first steps, before any α is free.
        (3.0 * factoring / (1.0 + 2.0 * depth / (free + 1.0))) as u64 + 400 * self.set.len() as u64
    }

    /// The variables that are in some violating pair, when the range of b is ±`reach`.
    fn live(&self, reach: f32) -> Vec<usize> {
        let masks = self.rise_mask.iter().zip(&self.fall_mask);
        let variables = self.gradient[..self.set.len()].iter().zip(masks);
        indices(
            variables
                .map(|(gradient, (rise, fall))| (gradient + rise >= -reach) | (gradient + fall <= reach)),
        )
    }

    /// Solves for some variables alone, and then brings all gradients up to date.
    fn solve_among(&mut self, live: &[usize], goal: f32, start: u64, effort: &mut Effort) {
        let set = self.set.subset(live);
        let mut shrunk = Pairs::new(&set, gather(&self.rooms, live), gather(&self.gradient, live));
        shrunk.solve(goal, start, effort);
        for (&k, rooms) in live.iter().zip(shrunk.rooms) {
            let old = std::mem::replace(&mut self.rooms[k], rooms);
            // Under a hard margin the greater room is infinite.
            let rise = if old[0] < old[1] { rooms[0] - old[0] } else { old[1] - rooms[1] };
            if rise != 0.0 {
                let (half, row) = ((rise / 2.0) as f32, self.rows.row(k));
                let variables = self.gradient.iter_mut().zip(row);
                variables.for_each(|(gradient, &distance)| *gradient += half * f32::from(distance));
                effort.work += self.set.len() as u64 / 8;
            }
            self.mask(k);
        }
    }

    /// Takes `BURST` steps, or as many as there are.
    fn take_steps(&mut self, effort: &mut Effort) {
        let Self { rows, rooms, gradient, rise_mask, fall_mask, .. } = self;
        let width = gradient.len();
        let (gradient, rise_mask, fall_mask) =
            (&mut gradient[..], &mut rise_mask[..width], &mut fall_mask[..width]);
        let mut i =
            greatest(vectors(gradient).zip(vectors(rise_mask)).map(|(gradient, mask)| gradient + mask));
        for _ in 0..BURST {
            let (own, from_i) = (gradient[i], &rows.row(i)[..width]);
            let partners = vectors(gradient).zip(vectors(fall_mask)).zip(vectors(from_i));
            // The gain is slope²/η. A float's bits are nearly its logarithm, so this ranks by the gain's square root.
            let j = greatest(partners.map(|((gradient, mask), eta)| {
                f32x8::from_bits((f32x8::splat(own) - (gradient + mask)).to_bits() - (eta.to_bits() >> 1))
            }));
            let slope = (own + rise_mask[i]) - (gradient[j] + fall_mask[j]);
            if slope <= 0.0 {
                break;
            }
            let mut length = OVERSHOOT * slope / f32::from(from_i[j]);
            let (mut step, up, down) = (f64::from(length), rooms[i][1], rooms[j][0]);
            if (step > LONGEST) & (up > LONGEST) & (down > LONGEST) {
                break;
            } else if (step >= up) | (step >= down) {
                step = if up < down { up } else { down };
                length = step as f32;
                (rise_mask[i], fall_mask[j]) =
                    (-SHUT * f32::from(up <= step), SHUT * f32::from(down <= step));
            }
            (fall_mask[i], rise_mask[j]) = (0.0, 0.0);
            (rooms[i], rooms[j]) = ([rooms[i][0] + step, up - step], [down - step, rooms[j][1] + step]);
            let (half, [from_i, from_j]) = (f32x8::splat(length / 2.0), rows.several([i, j]));
            let variables = gradient.as_chunks_mut().0.iter_mut().zip(vectors(rise_mask));
            let both = vectors(from_i).zip(vectors(from_j));
            i = greatest(variables.zip(both).map(|((gradient, mask), (to_i, to_j))| {
                let moved = f32x8::from(*gradient) + half * (to_i - to_j);
                *gradient = moved.to_array();
                moved + mask
            }));
            effort.moves += 1;
        }
        effort.work += (BURST * (80 + width / 2)) as u64 + std::mem::take(&mut rows.work);
    }
}

/// Where the greatest of the values lies, or one within a hundredth of it. Each value's low 16 bits give way to its
/// place, so that one running maximum finds both.
#[inline(always)]
fn greatest(values: impl Iterator<Item = f32x8>) -> usize {
    let (mut best, mut places) = (f32x8::splat(f32::NEG_INFINITY), u32x8::from([0, 1, 2, 3, 4, 5, 6, 7]));
    for vector in values {
        let halves: [[u16; 16]; 2] = cast([places, vector.to_bits()]);
        best = best.fast_max(cast::<[u16; 16], _>(std::array::from_fn(|k| halves[k % 2][k])));
        places += u32x8::splat(8);
    }
    usize::from(best.fast_reduce_max().to_bits() as u16)
}

/// Eight at a time, which halves what the loops spend on counting.
#[inline(always)]
fn vectors<T: Copy + Into<f32>>(values: &[T]) -> impl Iterator<Item = f32x8> {
    values.as_chunks::<8>().0.iter().map(|eight| f32x8::from(eight.map(T::into)))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::solver::proof::Certificate;
    use crate::solver::{Kernel, Problem};

    /// A tile can be in two blocks of one sweep, so its gradients must stay comparable with all the others.
    #[test]
    fn the_gradient_is_left_true_whatever_b_is() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let [x1, x2] = [(); 2].map(|()| (0..300).map(|_| random.random_range(0.0..15.0)).collect());
        let y = (0..300).map(|k| if k % 5 == 0 { -1 } else { 1 }).collect();
        let problem = Problem::new(x1, x2, y, Kernel::Rbf { gamma: 1.0 }, 1.0).unwrap();
        let (set, mut alpha) = (problem.as_ref(), vec![0.0; 300]);
        let mut gradient = set.target().to_vec();
        assert!(solve(set, &mut alpha, &mut gradient, 1e-2, &mut Effort::new(u64::MAX)));
        let fresh = Certificate::new(set, &alpha);
        assert!(fresh.standing.b > 0.5);
        assert!(gradient.iter().zip(fresh.gradient).all(|(got, want)| (got - want).abs() < 1e-3));
    }
}
