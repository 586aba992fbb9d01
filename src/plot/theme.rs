use plotters::style::{Color, RGBAColor};

use super::glyph::CLASSES;

/// The colours. The page's stylesheet has the same ones.
#[derive(Clone, Copy)]
pub(super) struct Theme {
    pub paper: RGBAColor,
    pub ink: RGBAColor,
    pub muted: RGBAColor,
    /// By class; +1 is the first and −1 the second. None is magenta or violet, which are the pair's.
    pub classes: [RGBAColor; CLASSES],
    /// The step's points i and j.
    pub pair: [RGBAColor; 2],
    /// What belongs to the step as a whole, such as its constraint line.
    pub accent: RGBAColor,
    /// Second opinions: the QP solver, the probe.
    pub second: RGBAColor,
    /// What the reader is pointing at.
    pub glow: RGBAColor,
    /// The colours from which the classes' tints are mixed.
    washes: [RGBAColor; CLASSES],
}

const fn hex(rgb: u32) -> RGBAColor {
    RGBAColor((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 1.0)
}

/// The opaque colour `share` of the way from one to another.
pub(super) fn blend(from: RGBAColor, to: RGBAColor, share: f64) -> RGBAColor {
    let mix = |from: u8, to: u8| (f64::from(from) + share * (f64::from(to) - f64::from(from))).round() as u8;
    RGBAColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2), 1.0)
}

impl Theme {
    pub fn new(dark: bool) -> Self {
        let [paper, ink, muted, i, j, second, glow] = if dark {
            [0x181b21, 0xe9ebef, 0x9ba3b0, 0xff7ad1, 0xb9a0ff, 0x45cfa8, 0xffe14d]
        } else {
            [0xffffff, 0x1c2230, 0x5d6675, 0xc2188f, 0x6d35d6, 0x0b8565, 0xffcf1f]
        }
        .map(hex);
        let classes = if dark {
            [
                0x62a8ff, 0xff9447, 0x4fd68a, 0xff6b72, 0x45d5ec, 0xd2a583, 0xf2d544, 0xaab6c8, 0xb0e04a,
                0xdbe6ff,
            ]
        } else {
            [
                0x2368d4, 0xe8770e, 0x1f9a55, 0xd6383a, 0x0fa0bd, 0x8c5a36, 0xb89500, 0x66758c, 0x76a812,
                0x1f3a80,
            ]
        }
        .map(hex);
        let mut washes = classes;
        if dark {
            // Orange thinned with dark paper is brown. A redder one stays warm, and red gives way to it.
            (washes[0], washes[1], washes[3]) = (hex(0x3d8bff), hex(0xff5548), hex(0xff2e8c));
        }
        Self { paper, ink, muted, classes, pair: [i, j], accent: blend(i, j, 0.4), second, glow, washes }
    }

    /// An opaque tint: `share` of a colour on the paper.
    pub fn tint(&self, colour: RGBAColor, share: f64) -> RGBAColor {
        blend(self.paper, colour, share)
    }

    /// A class's colour, drawn towards the ink until small text in it can be read on its tint.
    pub fn legible(&self, colour: RGBAColor) -> RGBAColor {
        let is_dark = self.is_dark();
        // Darkening towards black keeps the hue, which the ink's blue would not.
        blend(colour, hex(if is_dark { 0xffffff } else { 0 }), if is_dark { 0.1 } else { 0.2 })
    }

    /// The translucent fill of a support vector's halo. Dark paper needs more of it.
    pub fn halo(&self, class: usize, share: f64) -> RGBAColor {
        self.washes[class].mix(if self.is_dark() { 1.35 * share } else { share })
    }

    fn is_dark(&self) -> bool {
        self.paper.0 < 128
    }

    /// The opaque tint of a class's region.
    pub fn wash(&self, class: usize, share: f64) -> RGBAColor {
        // Near dark paper the eye needs a larger step to see a hue.
        self.tint(self.washes[class], if self.is_dark() { 0.75 * share + 0.035 } else { share })
    }
}
