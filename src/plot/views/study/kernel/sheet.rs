//! A feature space of three dimensions: the plane bent by φ, and the flat sheet that cuts it.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use plotters::style::Color;

use super::floor::Floor;
use super::orbit::{Depths, Orbit, Xyz, towards};
use super::{Exhibit, levels, phase};
use crate::plot::clip::{Rect, keep};
use crate::plot::figure::{CENTRE, HAIRLINE};
use crate::plot::legend::Swatch;
use crate::plot::views::axes::spanning;
use crate::plot::views::study::{MAX_POINTS, mark_radius};
use crate::plot::{Figure, Xy, length, minus, times};
use crate::study::{Sheet, cross, dot};

/// The scene's heights between which the lifted plane lies. The floor is at 0.
const HEIGHTS: Xy = [0.42, 1.6];
/// When the points rise, the sheet comes down, and the cut drops to the floor.
const RISE: Xy = [0.0, 0.45];
const CUT: Xy = [0.47, 0.72];
const DROP: Xy = [0.76, 1.0];
/// The scene is less than this deep, so adding it keeps one slab between the sheets behind another.
const SLAB: f64 = 10.0;

/// Feature space, turned and stretched along its axes to fit the scene. Flat things stay flat.
struct Space<'a> {
    sheet: &'a Sheet,
    floor: Floor,
    /// The unit vectors of feature space that become the scene's axes.
    axes: [Xyz; 3],
    /// Along each of those, the value at the scene's middle, and the change for a unit of the scene.
    middle: Xyz,
    unit: Xyz,
}

fn polar(radius: f64, turns: f64) -> Xy {
    times([(TAU * turns).cos(), (TAU * turns).sin()], radius)
}

/// Rings and spokes on the unit disc.
fn mesh() -> Vec<Vec<Xy>> {
    let ring = |k: u8| (0..=64).map(|step| polar(f64::from(k) / 6.0, f64::from(step) / 64.0)).collect();
    let spoke = |k: u8| (-12..=12).map(|step| polar(f64::from(step) / 12.0, f64::from(k) / 16.0)).collect();
    (1..=6).map(ring).chain((0..8).map(spoke)).collect()
}

impl<'a> Space<'a> {
    fn new(sheet: &'a Sheet, floor: Floor, mesh: &[Vec<Xy>]) -> Self {
        const SLANT: f64 = FRAC_1_SQRT_2;
        let axes = if sheet.keeps_plane() {
            [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
        } else {
            // The cone is stood on its tip.
            [[SLANT, 0.0, -SLANT], [0.0, 1.0, 0.0], [SLANT, 0.0, SLANT]]
        };
        let lifted: Vec<Xyz> = mesh.iter().flatten().map(|&at| sheet.lift(floor.to_data(at))).collect();
        let ranges = axes.map(|axis| spanning(lifted.iter().map(|&z| dot(axis, z)), 0.0));
        let sides = [2.0, 2.0, HEIGHTS[1] - HEIGHTS[0]];
        let unit = [0, 1, 2].map(|k| ((ranges[k][1] - ranges[k][0]) / sides[k]).max(1e-300));
        Self { sheet, floor, axes, middle: ranges.map(|[low, high]| low.midpoint(high)), unit }
    }

    /// A place on the floor, `rise` of the way to its image under φ.
    fn place(&self, at: Xy, rise: f64) -> Xyz {
        let z = self.sheet.lift(self.floor.to_data(at));
        let [p, q, r] = [0, 1, 2].map(|k| (dot(self.axes[k], z) - self.middle[k]) / self.unit[k]);
        towards([at[0], at[1], 0.0], [p, q, r + HEIGHTS[0].midpoint(HEIGHTS[1])], rise)
    }

    fn f(&self, at: Xy) -> f64 {
        self.sheet.f(self.sheet.lift(self.floor.to_data(at)))
    }

    /// The gradient of w·z + b in the scene.
    fn slope(&self) -> Xyz {
        [0, 1, 2].map(|k| dot(self.axes[k], self.sheet.w) * self.unit[k])
    }

    /// The polygon in which w·z + b is `level`, within a box around the lifted plane.
    fn slice(&self, level: f64) -> Vec<Xyz> {
        let (slope, known) = (self.slope(), self.place([0.0; 2], 1.0));
        let normalised = |v: Xyz| v.map(|x| x / dot(v, v).sqrt());
        let along = (level - self.f([0.0; 2]) + dot(slope, known)) / dot(slope, slope);
        let first = normalised(cross(
            slope,
            if slope[0].abs() > slope[2].abs() { [0.0, 0.0, 1.0] } else { [1.0, 0.0, 0.0] },
        ));
        let second = normalised(cross(slope, first));
        let place = |[s, t]: Xy| [0, 1, 2].map(|k| along * slope[k] + s * first[k] + t * second[k]);
        let mut polygon = Rect::sized([0.0; 2]).grown(3.0).corners().to_vec();
        for (axis, [low, high]) in [[-1.0, 1.0], [-1.0, 1.0], [0.0, HEIGHTS[1] + 0.1]].into_iter().enumerate()
        {
            polygon = keep(&keep(&polygon, |at| place(at)[axis] - low), |at| high - place(at)[axis]);
        }
        polygon.into_iter().map(place).collect()
    }

    /// The curves on the floor that φ takes into the sheet at `level`.
    fn cuts(&self, levels: &[i8]) -> Vec<(i8, Vec<Xy>)> {
        let row = |x1: &[f64], q: f64| {
            x1.iter().map(|&p| self.sheet.f(self.sheet.lift([p, q]))).collect::<Vec<_>>()
        };
        let lattice = self.floor.sample(|x1, x2| x2.iter().flat_map(|&q| row(x1, q)).collect());
        let mut cuts = Vec::new();
        for &level in levels {
            for curve in self.floor.contours(&lattice, level.into()) {
                let within = curve.split(|&at| length(at) > 1.01).filter(|piece| piece.len() > 1);
                cuts.extend(within.map(|piece| (level, piece.to_vec())));
            }
        }
        cuts
    }
}

pub(super) fn draw(figure: &mut Figure, exhibit: &Exhibit, sheet: &Sheet) {
    let (theme, mesh, levels) = (figure.theme, mesh(), levels(exhibit));
    let [rise, cut, drop] = [RISE, CUT, DROP].map(|stretch| phase(exhibit.choices.lift, stretch));
    let space = Space::new(sheet, Floor::new(exhibit, 0.0).round(exhibit), &mesh);
    let circles = [[1.0, 0.0], [1.0 + 0.3 * rise, 0.5 * HEIGHTS[1]], [1.0, HEIGHTS[1]]];
    let orbit = Orbit::new(figure.size, exhibit.choices.orbit, rise, &circles);
    let points = exhibit.sample(figure, MAX_POINTS);
    let (slope, radius) = (space.slope(), mark_radius(points.len()) * super::shrinkage(figure));
    let steepness = dot(slope, slope).sqrt();
    let has_sheet = cut > 0.0 && steepness > 1e-9 && steepness.is_finite();
    let cuts = if has_sheet && cut >= 1.0 { space.cuts(levels) } else { Vec::new() };
    let colour = |level: i8| if level == 0 { theme.ink } else { theme.classes[exhibit.class(level)] };
    let on_floor = |at: Xy| orbit.project([at[0], at[1], 0.0]);

    let rim: Vec<Xy> = mesh[5].iter().map(|&at| on_floor(at)).collect();
    figure.polygon(&rim, theme.tint(theme.ink, 0.045));
    for member in points.iter().filter(|_| rise > 0.0 && points.len() <= 200) {
        let shadow = exhibit.colour(figure, member.y).mix(0.3);
        figure.glyph(
            on_floor(space.floor.place(member.input)),
            exhibit.class(member.y),
            0.7 * radius,
            shadow,
        );
    }
    for (level, curve) in cuts.iter().filter(|_| drop > 0.0) {
        let falling = orbit.path(curve.iter().map(|&at| space.place(at, 1.0 - drop)));
        if *level == 0 {
            figure.path(&falling, theme.ink, 2.25);
            for (&at, &end) in curve.iter().zip(&falling).step_by(7).filter(|_| sheet.keeps_plane()) {
                figure.path(&[orbit.project(space.place(at, 1.0)), end], theme.ink.mix(0.13), HAIRLINE);
            }
        } else {
            figure.path(&falling, colour(*level).mix(0.55 * drop), HAIRLINE);
        }
    }
    axes(figure, &space, &orbit, rise);

    // The sheets come in along their normal. They part the scene into slabs, which are painted in turn.
    let offset = (1.0 - cut) * 1.5 * steepness * slope[2].signum();
    let facing = dot(slope, orbit.viewer).signum();
    let behind = |f: f64| {
        levels.iter().filter(|&&level| facing * (f - offset - f64::from(level)) < -0.01).count() as f64
    };
    let mut depths = Depths::new(figure);
    for line in &mesh {
        let (values, lifted): (Vec<f64>, Vec<Xy>) =
            line.iter().map(|&at| (space.f(at), orbit.project(space.place(at, rise)))).unzip();
        let mut start = 0;
        for run in values.chunk_by(|a, b| !has_sheet || behind(*a) == behind(*b)) {
            let end = start + run.len();
            figure.path(&lifted[start..lifted.len().min(end + 1)], theme.ink.mix(0.24), HAIRLINE);
            depths.at(figure, SLAB * behind(run[0]) + 3.0);
            start = end;
        }
    }
    for member in &points {
        let at = space.floor.place(member.input);
        let lifted = space.place(at, rise);
        exhibit.point(figure, member, orbit.project(lifted), radius);
        depths
            .at(figure, SLAB * if has_sheet { behind(space.f(at)) } else { 0.0 } - dot(lifted, orbit.viewer));
    }
    for &level in levels.iter().filter(|_| has_sheet) {
        let polygon = orbit.path(space.slice(offset + f64::from(level)));
        figure.polygon(
            &polygon,
            if level == 0 { theme.muted.mix(0.17 * cut) } else { colour(level).mix(0.045 * cut) },
        );
        figure.outline(&polygon, colour(level).mix(if level == 0 { 0.6 } else { 0.4 } * cut), HAIRLINE);
        for (_, curve) in cuts.iter().filter(|cut| cut.0 == level && level == 0) {
            figure.path(&orbit.path(curve.iter().map(|&at| space.place(at, 1.0))), theme.ink, 2.25);
        }
        depths.at(figure, SLAB * (behind(offset + f64::from(level)) + 0.5));
        if let Some(&corner) = polygon.iter().max_by(|a, b| a[0].total_cmp(&b[0])).filter(|_| cut >= 1.0) {
            figure.tag(
                corner,
                1.0,
                ["−1", "0", "+1"][(level + 1) as usize],
                theme.legible(colour(level)),
                CENTRE.strong(),
            );
        }
    }
    depths.sort(figure);
    if has_sheet {
        figure.key(
            Swatch::Area(theme.muted.mix(0.35)),
            exhibit.say("the sheet w·φ(x) + b = 0", "超平面 w·φ(x) + b = 0"),
        );
        figure.key(Swatch::Line(theme.ink, 2.25), exhibit.say("the cut, and the boundary", "截线与决策边界"));
    }
}

/// Three arrows in the bottom left corner, which turn with the scene and name its directions.
fn axes(figure: &mut Figure, space: &Space, orbit: &Orbit, rise: f64) {
    let (theme, origin, centre) = (
        figure.theme,
        [if space.sheet.keeps_plane() { 40.0 } else { 62.0 }, figure.size[1] - 26.0],
        orbit.project([0.0; 3]),
    );
    let reach = length(minus(orbit.project(orbit.right), centre));
    let is_flat = rise < 0.5 && !space.sheet.keeps_plane();
    let names = if is_flat { ["x₁", "x₂", ""] } else { space.sheet.names() };
    for (feature, name) in names.into_iter().enumerate().filter(|&(feature, _)| feature < 2 || rise >= 0.5) {
        let direction = [0, 1, 2]
            .map(|k| if is_flat { f64::from(k == feature) } else { space.axes[k][feature] / space.unit[k] });
        let end = orbit.project(direction.map(|x| x / dot(direction, direction).sqrt()));
        let tip = [0, 1].map(|axis| origin[axis] + 34.0 * (end[axis] - centre[axis]) / reach);
        figure.arrow(origin, tip, theme.muted, HAIRLINE);
        figure.tag(tip, 1.0, name, theme.muted, CENTRE.medium());
    }
}
