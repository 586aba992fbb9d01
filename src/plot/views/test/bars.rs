//! The training error beside the test error.

use super::super::excuse;
use super::error_text;
use crate::explain::{Language, is_regression};
use crate::plot::Figure;
use crate::plot::clip::Rect;
use crate::plot::figure::{CENTRE, Shape, Type};
use crate::plot::tuning::Scores;
use crate::session::Session;

pub(in crate::plot) fn errors(figure: &mut Figure, scores: Scores, session: &Session, language: Language) {
    let Some([training, test]) = scores else {
        return excuse(figure, language.pick("no fit to judge", "没有可评估的模型"));
    };
    let (theme, [width, height], is_mean) =
        (figure.theme, figure.size, is_regression(session.run().problem()));
    // A full bar is at least a fifth wrong, so that a small error looks small.
    let most = [training, test]
        .iter()
        .flatten()
        .fold(if is_mean { 1e-300 } else { 0.2 }, |most, score| score.error.max(most));
    let (floor, half) = (height - 42.0, (0.11 * width).min(60.0));
    figure.path(&[[0.12 * width, floor], [0.88 * width, floor]], theme.tint(theme.ink, 0.35), 1.0);
    let names = [language.pick("training points", "训练点"), language.pick("test points", "测试点")];
    for (side, (score, name)) in [training, test].into_iter().zip(names).enumerate() {
        let x = width * [0.32, 0.68][side];
        figure.text([x, floor + 14.0], name, theme.ink, CENTRE);
        let Some(score) = score else {
            figure.text([x, floor - 16.0], language.pick("none yet", "还没有"), theme.muted, CENTRE);
            continue;
        };
        let top = floor - (floor - 36.0).max(0.0) * score.error / most;
        let bar = Rect { min: [x - half, top], max: [x + half, floor] };
        // Filled and hollow, as the points are.
        if side == 0 {
            figure.shapes.push(Shape::Box(bar, theme.muted));
        } else {
            figure.outline(&bar.corners(), theme.ink, 2.0);
        }
        figure.text(
            [x, top - 17.0],
            &error_text(score.error, is_mean),
            theme.ink,
            Type { size: 22.0, ..CENTRE.medium() },
        );
        let count = if is_mean {
            format!("n = {}", score.count)
        } else {
            format!("{} / {}", score.wrong, score.count)
        };
        figure.text([x, floor + 31.0], &count, theme.muted, CENTRE.small());
    }
}
