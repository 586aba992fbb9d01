//! f as a landscape over the plane: b, plus one bump for each support vector.

use plotters::style::Color;

use super::floor::Floor;
use super::orbit::{Depths, Orbit, Xyz};
use super::{Exhibit, bumps, levels, phase};
use crate::Kernel;
use crate::plot::figure::{CENTRE, HAIRLINE, RIGHT};
use crate::plot::legend::Swatch;
use crate::plot::theme::blend;
use crate::plot::views::study::{MAX_POINTS, mark_radius};
use crate::plot::{Figure, Xy, length, plus};
use crate::study::{Fit, Member};

/// The scene's height at the largest f that is drawn.
const HEIGHT: f64 = 0.62;
/// Hollows are seen best from higher up than a sheet is.
const HIGHER: f64 = 1.5;
/// Beyond this f is drawn level, since otherwise the levels 0 and ±1 could not be told apart.
const LARGEST: f64 = 5.0;
/// When the camera has tilted.
const TILTED: f64 = 0.22;
/// Facets along a unit of the scene, among few points and among many. A canvas's time goes by the shape.
const FACETS: [f64; 2] = [18.0, 12.0];

/// The iterate, and the bits of the animation's progress, the bias and whether the axes are stretched.
pub(in crate::plot::views::study) type ReliefKey = (u32, [u64; 3], bool);

/// What does not change while the landscape is turned.
pub(in crate::plot::views::study) struct Relief {
    floor: Floor,
    /// The points on show, with their f.
    points: Vec<(Member, f64)>,
    /// Of nodes across and along.
    count: [usize; 2],
    /// Row by row: a place on the floor, and f there.
    nodes: Vec<(Xy, f64)>,
    contours: Vec<(i8, Vec<Xy>)>,
}

impl Relief {
    fn new(fit: &Fit, floor: Floor, levels: &[i8]) -> Self {
        let count =
            floor.half.map(|half| (2.0 * half * FACETS[usize::from(fit.members.len() > 150)]) as usize + 1);
        let lines: [Vec<f64>; 2] = [0, 1].map(|axis| {
            (0..count[axis])
                .map(|k| floor.half[axis] * (2.0 * k as f64 / (count[axis] - 1) as f64 - 1.0))
                .collect()
        });
        let [x1, x2]: [Vec<f64>; 2] =
            [0, 1].map(|axis| lines[axis].iter().map(|&at| floor.to_data([at; 2])[axis]).collect());
        let places = lines[1].iter().flat_map(|&q| lines[0].iter().map(move |&p| [p, q]));
        let mut contours = Vec::new();
        if fit.members.iter().any(|member| member.weight != 0.0) {
            let lattice = floor.sample(|x1, x2| fit.lattice(x1, x2));
            for &level in levels {
                contours
                    .extend(floor.contours(&lattice, level.into()).into_iter().map(|curve| (level, curve)));
            }
        }
        let sample = fit.sample(MAX_POINTS, fit.pair.as_slice().as_flattened());
        let points = sample.iter().copied().zip(fit.values(&sample)).collect();
        Self { points, count, nodes: places.zip(fit.lattice(&x1, &x2)).collect(), contours, floor }
    }
}

/// The map from f to the scene's height.
#[derive(Clone, Copy)]
struct Heights {
    /// The f at full height.
    top: f64,
    /// The share of full height that is reached.
    rise: f64,
}

impl Heights {
    fn share(self, f: f64) -> f64 {
        (f / self.top).clamp(-1.0, 1.0)
    }

    fn at(self, [p, q]: Xy, f: f64) -> Xyz {
        [p, q, HEIGHT * self.rise * self.share(f)]
    }
}

/// How far the animation has got.
struct Progress {
    tilt: f64,
    /// The share of the bumps that are in the sum.
    built: f64,
    /// The share of its height at which that sum is drawn.
    rise: f64,
    /// How strongly its colours and levels show.
    ink: f64,
}

impl Progress {
    /// The plane starts tinted as in the plot. Either it rises as it is, or it is wiped as the camera tilts
    /// and then built again bump by bump.
    fn new(time: f64, in_turn: bool) -> Self {
        let tilt = phase(time, [0.0, TILTED]);
        match (in_turn, time > TILTED) {
            (false, _) => Self { tilt, built: 1.0, rise: phase(time, [0.5 * TILTED, 1.0]), ink: 1.0 },
            (true, false) => Self { tilt, built: 1.0, rise: 0.0, ink: 1.0 - tilt },
            (true, true) => Self { tilt, built: (time - TILTED) / (1.0 - TILTED), rise: 1.0, ink: 1.0 },
        }
    }
}

pub(super) fn draw(figure: &mut Figure, exhibit: &Exhibit) {
    let (theme, levels) = (figure.theme, levels(exhibit));
    let Progress { tilt, built, rise, ink } =
        Progress::new(exhibit.choices.lift, bumps::are_added_in_turn(&exhibit.fit));
    let (fit, growing) = bumps::partly_built(&exhibit.fit, built);
    // While a step eases, the revision stays the same and the weights do not.
    let mass: f64 = fit.members.iter().zip(1..).map(|(member, k)| member.weight * f64::from(k)).sum();
    let key = (exhibit.run.revision(), [built, fit.b, mass].map(f64::to_bits), exhibit.camera.is_stretched());
    let relief = exhibit.studio.relief.get(key, || Relief::new(&fit, Floor::new(exhibit, 0.3), levels));
    let floor = &relief.floor;

    let tallest = relief.nodes.iter().map(|node| node.1.abs()).fold(0.0, f64::max);
    // A plane is left whole, and a half-built sum is given room for bumps that later ones will cancel.
    let limit =
        if fit.kernel == Kernel::Linear { f64::INFINITY } else { LARGEST + 4.0 * (1.0 - built) * tallest };
    let heights = Heights { top: tallest.min(limit).max(if levels.len() > 1 { 1.5 } else { 1e-9 }), rise };
    // Seen from above the floor fills the figure. Turned, a corner stands out farthest only now and then,
    // and may graze the edge when it does.
    let flat = floor.half[1].max(floor.half[0] * figure.size[1] / figure.size[0]);
    let widest = flat + tilt * (0.5 + 0.5 * length(floor.half) - flat);
    let circles: Vec<Xy> =
        relief.nodes.iter().map(|&(at, f)| [length(at).min(widest), heights.at(at, f)[2]]).collect();
    let [turn, elevation] = exhibit.choices.orbit;
    let orbit = Orbit::new(figure.size, [turn, elevation * HIGHER], tilt, &circles);
    exhibit.note_sample(figure, relief.points.len());
    let mut lit = bumps::lit(exhibit, &fit, growing, &theme);
    lit.retain(|_| fit.kernel != Kernel::Linear);
    if tallest > limit && rise > 0.0 {
        exhibit.note(figure, exhibit.say("drawn level beyond ±5", "超出 ±5 的部分画成平的"));
    }

    let mut depths = Depths::new(figure);
    let ([across, along], cell) = (relief.count, 2.0 * floor.half[0] / (relief.count[0] - 1) as f64);
    let pixels = orbit.path(relief.nodes.iter().map(|&(at, f)| heights.at(at, f)));
    for first in (0..along - 1).flat_map(|row| row * across..(row + 1) * across - 1) {
        let corners = [first, first + 1, first + across + 1, first + across];
        let [a, b, c, d] = corners.map(|k| heights.share(relief.nodes[k].1));
        let (middle, level) = (plus(relief.nodes[first].0, [cell / 2.0; 2]), (a + b + c + d) / 4.0);
        let mut colour = theme.wash(
            exhibit.class(if level >= 0.0 { 1 } else { -1 }),
            ink * (0.3 + 0.26 * rise) * level.abs().sqrt(),
        );
        for (member, tint) in lit.iter().filter(|_| matches!(fit.kernel, Kernel::Rbf { .. })) {
            colour = blend(colour, *tint, 0.45 * fit.kernel.value(member.input, floor.to_data(middle)));
        }
        // The light comes from the viewer's left.
        let lean = HEIGHT * rise * ((b + c - a - d) * orbit.right[0] + (c + d - a - b) * orbit.right[1])
            / (2.0 * cell);
        colour = blend(colour, theme.ink, 0.075 * tilt * (1.0 - lean / lean.hypot(1.0)));
        // A little of what is behind shows through, and the seams make a mesh.
        figure.polygon(&corners.map(|k| pixels[k]), colour.mix(1.0 - 0.12 * tilt));
        depths.at(figure, orbit.distance([middle[0], middle[1], 0.0]) + if rise > 0.0 { 0.0 } else { 1.0 });
    }
    for (level, curve) in &relief.contours {
        let colour = if *level == 0 { theme.ink } else { exhibit.colour(figure, *level) };
        for start in (0..curve.len() - 1).step_by(5) {
            let piece =
                curve[start..curve.len().min(start + 6)].iter().map(|&at| heights.at(at, f64::from(*level)));
            figure.path(&orbit.path(piece.clone()), colour.mix(ink), if *level == 0 { 2.25 } else { 1.25 });
            depths.at(figure, piece.map(|at| orbit.distance(at)).fold(f64::INFINITY, f64::min) - cell);
        }
    }
    let radius = 0.85 * mark_radius(relief.points.len()) * super::shrinkage(figure);
    for (member, f) in &relief.points {
        let at = heights.at(floor.place(member.input), *f);
        exhibit.point(figure, member, orbit.project(at), radius);
        depths.at(figure, orbit.distance(at) - 2.0 * cell);
    }
    depths.sort(figure);
    // Where a hill hides the boundary, a thin line still traces it.
    for (_, curve) in relief.contours.iter().filter(|contour| contour.0 == 0) {
        figure.path(
            &orbit.path(curve.iter().map(|&at| heights.at(at, 0.0))),
            theme.ink.mix(0.3 * ink),
            HAIRLINE,
        );
    }

    for (member, colour) in &lit {
        let outline = silhouette(&fit, member, floor, &orbit, heights);
        if matches!(fit.kernel, Kernel::Rbf { .. }) {
            figure.polygon(&outline, colour.mix(0.16));
        }
        figure.path(&outline[1..outline.len() - 1], *colour, 2.0);
        let peak = orbit.project(
            heights
                .at(floor.place(member.input), member.weight * fit.kernel.value(member.input, member.input)),
        );
        let (name, outwards) = (bumps::name(exhibit, member), if member.weight < 0.0 { 1.0 } else { -1.0 });
        let places = [[0.0, 22.0], [44.0, 14.0], [-44.0, 14.0], [0.0, 42.0]]
            .map(|[x, y]| plus(peak, [x, outwards * y]));
        let place = figure.clearest(places, &name, CENTRE.strong()).unwrap_or(places[0]);
        figure.label(place, &name, *colour, CENTRE.medium());
    }
    if rise >= 1.0 {
        ruler(figure, exhibit, floor, &orbit, heights);
    }
    if !relief.contours.is_empty() {
        figure.key(Swatch::Line(theme.ink, 2.25), exhibit.say("f = 0, the boundary", "f = 0：决策边界"));
        for &level in levels.iter().rev().filter(|&&level| level != 0) {
            figure.key(
                Swatch::Line(exhibit.colour(figure, level), 1.25),
                if level > 0 { "f = +1" } else { "f = −1" },
            );
        }
    }
}

/// One support vector's bump on its own, cut through its point and facing the viewer. The first and last
/// vertices are at height 0.
fn silhouette(fit: &Fit, member: &Member, floor: &Floor, orbit: &Orbit, heights: Heights) -> Vec<Xy> {
    let centre = floor.place(member.input);
    let along = |offset: f64| [0, 1].map(|axis| centre[axis] + offset * orbit.right[axis]);
    let value = |at: Xy| fit.kernel.value(member.input, floor.to_data(at));
    // A Gaussian is drawn until it has all but died away.
    let is_gaussian = matches!(fit.kernel, Kernel::Rbf { .. });
    let reach = (0..40)
        .map(|k| 2.0 * 0.8f64.powi(k))
        .take_while(|&reach| reach > 1.9 || is_gaussian && value(along(reach)) < 0.01);
    let reach = reach.last().unwrap_or(2.0);
    let places =
        (-30..=30).map(|k| along(reach * f64::from(k) / 30.0)).filter(|&at| floor.rect().contains(at));
    let places: Vec<Xy> = places.collect();
    let ground = |at: Option<&Xy>| heights.at(*at.unwrap_or(&centre), 0.0);
    let curve = places.iter().map(|&at| heights.at(at, member.weight * value(at)));
    orbit.path([ground(places.first())].into_iter().chain(curve).chain([ground(places.last())]))
}

/// The scale of f, upright at the floor's leftmost corner.
fn ruler(figure: &mut Figure, exhibit: &Exhibit, floor: &Floor, orbit: &Orbit, heights: Heights) {
    let theme = figure.theme;
    let corner = [0, 1].map(|axis| -floor.half[axis] * orbit.right[axis].signum());
    // Heights read the same all along a level line across the figure, so the scale may step in from its edge.
    let at = |f: f64| orbit.project(heights.at(corner, f));
    let at = |f: f64| [at(f)[0].max(28.0), at(f)[1]];
    let [foot, tip] = [-1.0, 1.0]
        .map(|side| at(side * heights.top))
        .map(|[x, y]| [x, y.min(figure.size[1] - 20.0).max(50.0)]);
    figure.arrow(foot, tip, theme.muted, HAIRLINE);
    figure.text(plus(tip, [0.0, -10.0]), "f", theme.ink, CENTRE.strong());
    let has_room = at(0.0)[1] - at(1.0)[1] >= 11.0;
    for &level in levels(exhibit).iter().filter(|&&level| level == 0 || has_room) {
        let tick = at(level.into());
        figure.path(&[plus(tick, [-4.0, 0.0]), tick], theme.muted, HAIRLINE);
        figure.text(
            plus(tick, [-6.0, 0.0]),
            ["−1", "0", "+1"][(level + 1) as usize],
            theme.muted,
            RIGHT.small(),
        );
    }
}
