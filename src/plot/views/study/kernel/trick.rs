//! φ(x)·φ(z) summed term by term, beside K(x, z).

use plotters::style::Color;

use super::Exhibit;
use crate::plot::Figure;
use crate::plot::figure::CENTRE;
use crate::plot::views::study::waterfall::{Bar, capacity, waterfall};
use crate::study::{Feature, Member, Overlay};

pub(in crate::plot::views::study) fn trick(figure: &mut Figure, exhibit: &Exhibit) {
    let Some((pair, features)) = exhibit.studio.findings.trick(exhibit.run, exhibit.choices) else { return };
    let (theme, room) = (figure.theme, capacity(figure).min(12) - 2);
    let bar = |name: String, terms: &[Feature]| Bar {
        name,
        value: terms.iter().map(Feature::product).sum(),
        colour: theme.tint(theme.ink, 0.45),
    };
    let list = &features.list;
    let terms: Vec<Bar> = if list.len() <= room {
        list.chunks(1).map(|feature| bar(feature[0].name(), feature)).collect()
    } else {
        // The features of each degree go together, and all beyond the last row in one.
        let row = |feature: &Feature| (feature.degree() - list[0].degree()).min(room as u32 - 1);
        let groups = list.chunk_by(|a, b| row(a) == row(b));
        let name = |group: &[Feature]| {
            let is_rest = group[0].degree() != group[group.len() - 1].degree();
            let name = if is_rest {
                exhibit.say("degree {} and up", "{} 次及以上")
            } else {
                exhibit.say("degree {}", "{} 次项")
            };
            name.replace("{}", &group[0].degree().to_string())
        };
        groups.map(|group| bar(name(group), group)).collect()
    };
    let [x, z] = pair.map(|k| exhibit.fit.members[k].input);
    let totals = [
        Bar { name: "φ(x)·φ(z)".into(), value: features.inner_product(), colour: theme.ink },
        Bar { name: "K(x, z)".into(), value: exhibit.fit.kernel.value(x, z), colour: theme.second },
    ];
    waterfall(figure, &terms, &totals, 4);
}

/// Rings and names, on the plot, the two points that the topic is about.
pub(in crate::plot::views::study) fn two_points(figure: &mut Figure, exhibit: &Exhibit) {
    let (findings, theme) = (&exhibit.studio.findings, figure.theme);
    let pair: Option<[Member; 2]> = if exhibit.choices.overlay == Some(Overlay::Trick) {
        findings.trick_pair(exhibit.run, exhibit.choices).map(|pair| pair.map(|k| exhibit.fit.members[k]))
    } else {
        let sigmoid = findings.sigmoid(exhibit.run);
        sigmoid.pair.map(|rows| rows.map(|row| sigmoid.gram.members[row]))
    };
    for (member, name) in pair.iter().flatten().zip(["x", "z"]) {
        let at = exhibit.camera.projection()(member.at);
        figure.circle(at, 19.0, theme.second.mix(0.12), None);
        figure.circle(at, 19.0, theme.second, Some(2.0));
        figure.reserve(at, 20.0);
        figure.tag(at, 19.0, name, theme.second, CENTRE.strong().strong());
    }
}
