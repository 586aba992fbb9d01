//! Boundaries side by side, at settings around the present ones.

use super::super::plot::miniature;
use super::{error_text, setting_text};
use crate::data::Setting;
use crate::explain::{Language, is_regression};
use crate::plot::clip::Rect;
use crate::plot::figure::{CENTRE, Shape, Type};
use crate::plot::picture::Picture;
use crate::plot::{Camera, Figure, Tuning, Xy, minus, plus, tuning};
use crate::session::Session;
use crate::{Problem, Task};

/// Each setting's picture. Its two lines of caption lie in the gap below.
fn tiles(size: Xy, problem: &Problem) -> Vec<(Rect, Setting)> {
    let rows = tuning::grid(problem);
    let width = size[0] / rows[0].len() as f64;
    let height = (size[1] / rows.len() as f64).min(width + 30.0);
    let top = (size[1] - height * rows.len() as f64) / 2.0;
    let tile = |row: usize, column: usize| {
        let corner = [width * column as f64, top + height * row as f64];
        Rect { min: plus(corner, [4.0, 3.0]), max: plus(corner, [width - 4.0, (height - 29.0).max(4.0)]) }
    };
    let rows = rows.iter().enumerate();
    rows.flat_map(|(row, all)| {
        all.iter().enumerate().map(move |(column, &setting)| (tile(row, column), setting))
    })
    .collect()
}

/// The settings of the picture under a pixel.
pub fn tile_at(size: Xy, problem: &Problem, at: Xy) -> Option<Setting> {
    tiles(size, problem).into_iter().find(|(area, _)| area.contains(at)).map(|(_, setting)| setting)
}

impl Figure {
    /// Adds a smaller figure with its top left at `corner`.
    fn paste(&mut self, mut part: Self, corner: Xy) {
        let shift = |at: &mut Xy| *at = plus(*at, corner);
        for shape in &mut part.shapes {
            match shape {
                Shape::Path(places, ..) | Shape::Dashed(places, ..) | Shape::Polygon(places, _) => {
                    places.iter_mut().for_each(shift)
                }
                Shape::Box(Rect { min, max }, _) => [min, max].into_iter().for_each(shift),
                Shape::Circle(at, ..) => shift(at),
                Shape::Text(text) => shift(&mut text.at),
                Shape::Cloud(cloud) => cloud
                    .dots
                    .iter_mut()
                    .for_each(|(at, _)| *at = [0, 1].map(|axis| at[axis] + corner[axis] as f32)),
            }
        }
        self.shapes.append(&mut part.shapes);
    }
}

pub(in crate::plot) fn grid(
    figure: &mut Figure,
    tuning: &Tuning,
    session: &Session,
    camera: &Camera,
    language: Language,
) {
    let (theme, problem) = (figure.theme, session.run().problem());
    for (area, setting) in tiles(figure.size, problem) {
        let (size, middle) = (minus(area.max, area.min), area.min[0].midpoint(area.max[0]));
        let style = Type { size: (size[0] / 12.5).clamp(9.0, 13.0), ..CENTRE };
        match tuning.trial(setting) {
            Some(Some(trial)) => {
                let mut part = Figure { theme, clip: Rect::sized(size), ..Figure::new(size, false) };
                part.flood(theme.paper);
                let camera = Camera::fitting(problem, size, camera.is_stretched());
                // A small picture has no room for the plot's usual border.
                let camera = camera.moved(size.map(|side| side / 2.0), 1.25, [0.0; 2]);
                miniature(&mut part, &Picture::of(&trial.fit.problem, &trial.fit.models, &camera), &camera);
                figure.paste(part, area.min);
                let scores = [
                    (language.pick("train", "训练"), trial.training),
                    (language.pick("test", "测试"), trial.test_score(session.test())),
                ];
                let text = |(name, score): (&str, Option<crate::explain::Score>)| {
                    Some(format!("{name} {}", error_text(score?.error, is_regression(problem))))
                };
                let errors: Vec<_> = scores.into_iter().filter_map(text).collect();
                figure.text([middle, area.max[1] + 22.0], &errors.join(" · "), theme.muted, style);
            }
            state => {
                let text = if state.is_some() { language.pick("stopped", "已中止") } else { "…" };
                figure.text([middle, area.min[1].midpoint(area.max[1])], text, theme.muted, CENTRE);
            }
        }
        let is_present = setting == Setting::of(problem);
        let (colour, width) = if is_present { (theme.ink, 2.0) } else { (theme.tint(theme.ink, 0.2), 1.0) };
        figure.outline(&area.corners(), colour, width);
        let mut caption = setting_text(setting, language);
        if matches!(problem.task(), Task::OneClass { .. }) {
            caption = caption.split_once(", ").map_or_else(String::new, |(_, kernel)| kernel.into());
        }
        figure.text([middle, area.max[1] + 9.5], &caption, theme.ink, Type { bold: is_present, ..style });
    }
}
