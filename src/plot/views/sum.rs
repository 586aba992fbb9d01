use plotters::style::Color;

use super::{excuse, multiplier, plane, subscripted};
use crate::data::Names;
use crate::explain::{Language, Word};
use crate::plot::figure::CENTRE;
use crate::plot::glyph::Palette;
use crate::plot::{Camera, Figure, Marks, Xy, between, plus, times};
use crate::session::Run;
use crate::solver::Bounds;

/// The most terms that get an arrow each; with more, each class gets one.
const MAX_ARROWS: usize = 24;

/// w = Σαᵢyᵢxᵢ, drawn head to tail from the origin.
pub(in crate::plot) fn sum(figure: &mut Figure, run: &Run, marks: &Marks, language: Language) {
    let (Some(w), dual, theme) = (run.weights(), run.dual(), figure.theme) else {
        return excuse(figure, language.say(Word::LinearOnly));
    };
    let sides = Palette::sides(run.problem(), run.index());
    let colour = |y: i8| theme.classes[sides[usize::from(y > 0)]];
    let class = |y: i8| (0..dual.len()).filter(move |&k| run.alpha()[k] > 0.0 && dual.y()[k] == y);
    let term = |k: usize| times(dual.point(k), run.alpha()[k] * f64::from(dual.y()[k]));
    let terms: Vec<(Option<usize>, i8, Xy)> = if class(1).count() + class(-1).count() <= MAX_ARROWS {
        class(1).chain(class(-1)).map(|k| (Some(k), dual.y()[k], term(k))).collect()
    } else {
        [1, -1].map(|y| (None, y, class(y).map(term).fold([0.0; 2], plus))).to_vec()
    };
    let mut joints = vec![[0.0; 2]];
    terms.iter().for_each(|&(_, _, term)| joints.push(plus(joints[joints.len() - 1], term)));
    let [x1, x2] = [0, 1].map(|axis| joints.iter().map(|at| at[axis]).collect::<Vec<_>>());
    let camera = Camera::around(Bounds::around(&x1, &x2), figure.size, false);
    let project = camera.projection();

    plane::grid(figure, &camera);
    plane::scales(figure, &camera, &Names::default());
    for (&(point, y, _), ends) in terms.iter().zip(joints.windows(2)) {
        let [from, to] = [ends[0], ends[1]].map(project);
        if point.is_some() && point.map(|k| dual.row(k)) == marks.focus {
            figure.path(&[from, to], theme.glow.mix(0.55), 12.0);
        }
        figure.arrow(from, to, colour(y), 1.75);
    }
    figure.arrow(project([0.0; 2]), project(w), theme.ink, 3.0);
    for (&(point, y, _), ends) in terms.iter().zip(joints.windows(2)) {
        let [from, to] = [ends[0], ends[1]].map(project);
        let name = point.map_or("Σαx".into(), |k| multiplier(dual, k) + &subscripted("x", dual.row(k)));
        if terms.len() <= 6 {
            figure.tag(
                between(from, to, 0.55),
                3.0,
                &format!("{}{name}", if y > 0 { "+" } else { "−" }),
                colour(y),
                CENTRE,
            );
        }
    }
    figure.tag(project(w), 4.0, if terms.is_empty() { "w = 0" } else { "w" }, theme.ink, CENTRE.strong());
}
