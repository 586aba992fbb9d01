//! On the main plot: the test points, and the boundaries of a previewed and a pinned fit.

use plotters::style::Color;

use super::super::{Plot, boundaries};
use super::setting_text;
use crate::Task;
use crate::data::{Setting, TestPoint};
use crate::plot::Figure;
use crate::plot::legend::{NARROW, Swatch};
use crate::plot::picture::Picture;
use crate::session::Fit;

/// The most hollow marks that a frame can afford, and that can be told apart. Of more, an even sample is drawn.
const MAX_SHOWN: usize = 600;

/// Fresh points come with every generated example, so they wait until they are asked about.
pub(in crate::plot::views) fn test_points(figure: &mut Figure, plot: &Plot) {
    let (test, problem, project) =
        (plot.session.test(), plot.session.run().problem(), plot.camera.projection());
    if test.is_fresh() && !plot.marks.test {
        return;
    }
    let seen: Vec<_> = test.points().iter().filter(|point| figure.clip.contains(project(point.at))).collect();
    // An odd stride keeps both classes where labels alternate.
    let stride = if seen.len() > MAX_SHOWN { seen.len().div_ceil(MAX_SHOWN) | 1 } else { 1 };
    let shown: Vec<TestPoint> = seen.into_iter().step_by(stride).copied().collect();
    if shown.is_empty() {
        return;
    }
    let is_judged = !plot.marks.hide_answer && plot.marks.beat.is_none();
    let judge = Fit::on_screen(plot.session).filter(|fit| is_judged && fit.support > 0);
    let judged = judge.and_then(|fit| Some((fit.predict(&shown)?, fit)));
    let has_classes = matches!(problem.task(), Task::Classify { .. });
    let side = (figure.size[0] * figure.size[1]).sqrt();
    let radius = (side / ((shown.len() + problem.len()) as f64).powf(0.33) / 30.0).clamp(2.5, 6.0);
    for (k, point) in shown.iter().enumerate() {
        let at = project(point.at);
        match point.y.map(|y| plot.picture.look(y)).filter(|_| has_classes) {
            Some(class) => figure.hollow(at, class, radius),
            None => figure.circle(at, radius - 0.5, figure.theme.muted, Some(1.0)),
        }
        let loss = judged.as_ref().and_then(|(prediction, fit)| fit.loss(point, prediction, k));
        if loss == Some(1.0) && !matches!(problem.task(), Task::Regress { .. }) {
            figure.cross(at, radius + 1.0);
            if has_classes {
                figure.key(
                    Swatch::Cross,
                    plot.language
                        .pick(if figure.size[0] < NARROW { "wrong" } else { "misclassified" }, "误分类"),
                );
            }
        }
    }
    let name = plot.language.pick("test", "测试点");
    let name = if stride == 1 { name.into() } else { format!("{name} (1/{stride})") };
    figure.key(if has_classes { Swatch::Hollow(0) } else { Swatch::Ring(figure.theme.muted) }, &name);
}

pub(in crate::plot::views) fn other_fits(figure: &mut Figure, plot: &Plot) {
    let (tuning, theme, language) = (&plot.stage.tuning, figure.theme, plot.language);
    if !plot.marks.test || plot.marks.hide_answer {
        return;
    }
    let curves = |fit: &Fit| boundaries(&Picture::of(&fit.problem, &fit.models, plot.camera), plot.camera);
    if let Some(fit) = &tuning.pinned {
        let colour = theme.second;
        curves(fit).iter().for_each(|curve| figure.dashed(curve, colour, 2.5, 7.0));
        let setting = setting_text(Setting::of(&fit.problem), language);
        figure.key(Swatch::Dashed(colour), &format!("{}{setting}", language.pick("pinned: ", "固定：")));
    }
    let Some(setting) = plot.marks.cell.and_then(|cell| tuning.fresh_map()?.setting(cell)) else { return };
    if let Some(Some(trial)) = tuning.trial(setting) {
        for curve in curves(&trial.fit) {
            figure.path(&curve, theme.paper.mix(0.7), 6.0);
            figure.path(&curve, theme.second, 3.5);
        }
        figure.key(Swatch::Line(theme.second, 3.5), &setting_text(setting, language));
    }
}
