//! More than two classes: the region in which each wins the vote, and the ties between them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use plotters::style::Color;

use super::field::TINTS;
use crate::plot::clip::Rect;
use crate::plot::figure::HAIRLINE;
use crate::plot::glyph::CLASSES;
use crate::plot::lattice::{Lattice, joined, sharpened};
use crate::plot::picture::{Picture, common_cell};
use crate::plot::{Camera, Figure, Xy, greater, length, lesser, minus};

/// The distance between the lines of the hatching, along a row.
const HATCH: f64 = 8.0;
/// Stands for a value whose sign is all that matters.
const FAR: f64 = 1e3;
const TIE: u8 = u8::MAX;

/// Every pair's vote at every place of a lattice.
struct Election<'a> {
    lattice: Lattice,
    classes: usize,
    /// The ranks of a pair's two classes, and its f, which is positive for the second.
    /// A pair with no boundary yet is left out.
    pairs: Vec<([usize; 2], Cow<'a, [f64]>)>,
    /// The class with strictly the most votes, or [`TIE`].
    winners: Vec<u8>,
}

impl<'a> Election<'a> {
    fn new(picture: &'a Picture, camera: &Camera) -> Self {
        let (cell, classes) = (common_cell(&picture.problem, camera), picture.problem.classes().len());
        let lattice = Lattice::of(Rect::sized(camera.size()), cell, |_| 0.0);
        let ranks = (0..classes).flat_map(|low| (low + 1..classes).map(move |high| [low, high]));
        let voting = ranks.zip(picture.pair_fields()).filter(|(_, field)| !field.is_flat());
        let pairs: Vec<_> = voting.map(|(ranks, field)| (ranks, field.on(&lattice, camera))).collect();
        // Class by class, so that each loop runs along plain arrays.
        let mut votes = vec![vec![0u8; lattice.values.len()]; classes];
        for (ranks, values) in &pairs {
            for (rank, wins) in [(ranks[0], false), (ranks[1], true)] {
                votes[rank]
                    .iter_mut()
                    .zip(values.iter())
                    .for_each(|(votes, &f)| *votes += u8::from((f > 0.0) == wins));
            }
        }
        let (mut most, mut winners) = (votes[0].clone(), vec![0; lattice.values.len()]);
        for (class, votes) in (0..).zip(&votes).skip(1) {
            for ((most, winner), &votes) in most.iter_mut().zip(&mut winners).zip(votes) {
                *winner = if votes > *most {
                    class
                } else if votes == *most {
                    TIE
                } else {
                    *winner
                };
                *most = votes.max(*most);
            }
        }
        Self { winners, lattice, classes, pairs }
    }

    /// For each class, a continuous function that is positive just where it wins, and that near the edge of
    /// its region is the f of the pair that decides there. A class has v votes where the v-th greatest of
    /// its pairs' f is positive, and wins if for some v it has them and no other class has.
    fn leads(&self, place: usize) -> [f64; CLASSES] {
        // Along most of an edge one class wins all its pairs, and its neighbour all but that one. Then each
        // class's least f will do, which spares the sorting.
        let (mut least, mut wins) = ([FAR; CLASSES], [0; CLASSES]);
        for (ranks, values) in &self.pairs {
            for (class, f) in [(ranks[0], -values[place]), (ranks[1], values[place])] {
                (least[class], wins[class]) = (lesser(least[class], f), wins[class] + usize::from(f > 0.0));
            }
        }
        let is_complete = 2 * self.pairs.len() == self.classes * (self.classes - 1);
        if is_complete
            && wins.contains(&(self.classes - 1))
            && wins[..self.classes].contains(&(self.classes - 2))
        {
            return least;
        }
        let mut ranked = [[-FAR; CLASSES]; CLASSES];
        for (ranks, values) in &self.pairs {
            for (class, mut f) in [(ranks[0], -values[place]), (ranks[1], values[place])] {
                for slot in &mut ranked[class][..self.classes - 1] {
                    (*slot, f) = (greater(*slot, f), lesser(*slot, f));
                }
            }
        }
        let mut leads = [-FAR; CLASSES];
        for v in 0..self.classes - 1 {
            let (mut first, mut leader, mut second) = (-FAR, 0, -FAR);
            for (class, f) in ranked[..self.classes].iter().map(|ranked| ranked[v]).enumerate() {
                (first, leader, second) =
                    if f > first { (f, class, first) } else { (first, leader, greater(second, f)) };
            }
            for (class, lead) in leads[..self.classes].iter_mut().enumerate() {
                *lead =
                    greater(*lead, lesser(ranked[class][v], -if class == leader { second } else { first }));
            }
        }
        leads
    }

    /// The closed curves around each class's region.
    fn regions(&self) -> Vec<Vec<Vec<Xy>>> {
        let sign = |class: usize| {
            self.winners.iter().map(move |&winner| if winner == class as u8 { FAR } else { -FAR })
        };
        let mut leads: Vec<Vec<f64>> = (0..self.classes).map(|class| sign(class).collect()).collect();
        // Only where the winner changes does more than the sign matter.
        let mut is_edge = vec![false; self.winners.len()];
        // To the right and below. At the end of a row that wraps around, which is out of view.
        for step in [1, self.lattice.columns()] {
            for (place, _) in
                self.winners.iter().zip(&self.winners[step..]).enumerate().filter(|(_, (a, b))| a != b)
            {
                (is_edge[place], is_edge[place + step]) = (true, true);
            }
        }
        for place in (0..is_edge.len()).filter(|&place| is_edge[place]) {
            leads.iter_mut().zip(self.leads(place)).for_each(|(leads, lead)| leads[place] = lead);
        }
        leads.into_iter().map(|leads| self.outlines(leads, 0.0)).collect()
    }

    /// The closed curves around where a class is beyond the margins of all its pairs.
    fn core(&self, class: usize) -> Vec<Vec<Xy>> {
        let mut least = vec![FAR; self.winners.len()];
        let own: Vec<_> = self.pairs.iter().filter(|(ranks, _)| ranks.contains(&class)).collect();
        for (ranks, values) in &own {
            let sign = if ranks[1] == class { 1.0 } else { -1.0 };
            least.iter_mut().zip(values.iter()).for_each(|(least, &f)| *least = lesser(*least, sign * f));
        }
        if own.len() + 1 == self.classes { self.outlines(least, 1.0) } else { Vec::new() }
    }

    fn outlines(&self, values: Vec<f64>, level: f64) -> Vec<Vec<Xy>> {
        let rings = self.lattice.with(values).rough_contours(level);
        rings.iter().map(|ring| sharpened(ring, self.lattice.cell())).collect()
    }

    /// For each line x + y = k·`HATCH`, the stretches of y that lie within `reach` of a tie.
    fn tied_stretches(&self, reach: f64) -> BTreeMap<i32, Vec<[f64; 2]>> {
        let mut lines = BTreeMap::<_, Vec<[f64; 2]>>::new();
        for (place, _) in self.winners.iter().enumerate().filter(|&(_, &winner)| winner == TIE) {
            let [x, y] = self.lattice.place(place);
            for k in ((x + y - reach) / HATCH).ceil() as i32..=((x + y + reach) / HATCH) as i32 {
                // Places come row by row, so a line's stretches come from the top down.
                let stretches = lines.entry(k).or_default();
                match stretches.last_mut() {
                    Some([_, end]) if y - reach <= *end => *end = y + reach,
                    _ => stretches.push([y - reach, y + reach]),
                }
            }
        }
        lines
    }

    /// Slanting lines over the ties and a little beyond. A canvas's time goes by the path, so neighbours are joined
    /// into zigzags, whose turns lie beyond the ties.
    fn hatching(&self) -> Vec<Vec<Xy>> {
        let (reach, mut zigzags) = (2.0 * self.lattice.cell(), Vec::<Vec<Xy>>::new());
        for (k, stretches) in self.tied_stretches(reach) {
            for ends in stretches {
                let [a, b] = ends.map(|y| [f64::from(k) * HATCH - y, y]);
                let meets =
                    |end: Xy, path: &[Xy]| path.last().is_some_and(|&last| length(minus(last, end)) < reach);
                match zigzags.iter_mut().find(|path| meets(a, path) || meets(b, path)) {
                    Some(path) => path.extend(if meets(a, path) { [a, b] } else { [b, a] }),
                    None => zigzags.push(vec![a, b]),
                }
            }
        }
        zigzags
    }
}

/// The edges of the classes' regions.
pub(super) fn edges(picture: &Picture, camera: &Camera) -> Vec<Vec<Xy>> {
    Election::new(picture, camera).regions().concat()
}

/// Tints each class's region, paler inside any of its margins, and hatches the ties.
/// Returns the regions' edges, and whether there is a tie in view.
pub(super) fn shade(
    figure: &mut Figure,
    picture: &Picture,
    camera: &Camera,
    tints: [f64; 2],
) -> (Vec<Vec<Xy>>, bool) {
    let (election, theme) = (Election::new(picture, camera), figure.theme);
    // The hatching goes beneath, and shows where no region covers it.
    let hatching = election.hatching();
    hatching.iter().for_each(|line| figure.path(line, theme.muted.mix(0.7), HAIRLINE));
    let regions = election.regions();
    for (rank, (&label, region)) in picture.problem.classes().iter().zip(&regions).enumerate() {
        figure.polygon(&joined(region), theme.wash(picture.look(label), tints[1]));
        if tints == TINTS {
            figure.polygon(&joined(&election.core(rank)), theme.wash(picture.look(label), tints[0]));
        }
    }
    (regions.concat(), !hatching.is_empty())
}
