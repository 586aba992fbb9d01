use plotters::style::RGBAColor;

/// The colours. www/style/base.css gives the page the same ones.
#[derive(Clone, Copy)]
pub(super) struct Theme {
    pub paper: RGBAColor,
    pub ink: RGBAColor,
    pub muted: RGBAColor,
    pub positive: RGBAColor,
    pub negative: RGBAColor,
    /// The current pair, and nothing else.
    pub accent: RGBAColor,
    /// Second opinions: the QP solver, the probe.
    pub second: RGBAColor,
    /// What the reader is pointing at.
    pub glow: RGBAColor,
}

const fn hex(rgb: u32) -> RGBAColor {
    RGBAColor((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 1.0)
}

impl Theme {
    pub fn new(dark: bool) -> Self {
        let [paper, ink, muted, positive, negative, accent, second, glow] = if dark {
            [0x181b21, 0xe9ebef, 0x9ba3b0, 0x6aa9ff, 0xffa34d, 0xf277d2, 0x45cfa8, 0xffe14d]
        } else {
            [0xffffff, 0x1c2230, 0x5d6675, 0x2368d4, 0xe8770e, 0xb5179e, 0x0b8565, 0xffcf1f]
        }
        .map(hex);
        Self { paper, ink, muted, positive, negative, accent, second, glow }
    }

    pub fn class(&self, y: i8) -> RGBAColor {
        if y > 0 { self.positive } else { self.negative }
    }

    /// An opaque tint: `share` of a colour on the paper.
    pub fn tint(&self, colour: RGBAColor, share: f64) -> RGBAColor {
        let mix = |paper: u8, ink: u8| {
            (f64::from(paper) + share * (f64::from(ink) - f64::from(paper))).round() as u8
        };
        RGBAColor(mix(self.paper.0, colour.0), mix(self.paper.1, colour.1), mix(self.paper.2, colour.2), 1.0)
    }
}
