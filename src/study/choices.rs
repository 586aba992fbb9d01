use serde::Deserialize;

/// The topics that draw on the main plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Overlay {
    /// A hand-drawn line and its band
    Line,
    /// The separating lines and the jiggle
    Fan,
    /// A line with its ±1 lines, rescaled
    Scale,
    /// Logistic regression's line
    Hinge,
    /// The two points of the kernel trick
    Trick,
    /// The pair whose parabola opens the wrong way
    Sigmoid,
}

/// What the reader has set in the Margin and Kernel panels. A saved view's `features` has the same names.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Choices {
    /// The open topic, if it draws on the plot.
    pub overlay: Option<Overlay>,
    /// The reader's line: a place on it, and its angle in radians anticlockwise from level.
    pub line: Option<[f64; 3]>,
    /// Whether SMO's line is shown beside the reader's.
    pub revealed: bool,
    /// How far the points are jiggled, as a share of what the widest line survives.
    pub jiggle: f64,
    /// The functional margin to which (w, b) is scaled.
    pub scale: f64,
    /// Whether the reader's line is the one scaled, and not SMO's.
    pub own_line: bool,
    /// Whether to draw logistic regression's line.
    pub logistic: bool,
    /// How far the lift has got, from 0 to 1.
    pub lift: f64,
    /// The 3D view's turn about the vertical and its height above the level, in radians.
    pub orbit: [f64; 2],
    /// The two points of the kernel trick, counted from 0.
    pub trick: Option<[usize; 2]>,
    /// From 0 to 1 as the band grows or the points jiggle.
    pub motion: f64,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            overlay: None,
            line: None,
            revealed: false,
            jiggle: 0.0,
            scale: 2.5,
            own_line: false,
            logistic: false,
            lift: 1.0,
            orbit: [0.5, 0.36],
            trick: None,
            motion: 1.0,
        }
    }
}

impl Choices {
    /// Whether the plot leaves out SMO's line, because the topic draws lines of its own.
    pub fn hides_model(&self) -> bool {
        match self.overlay {
            Some(Overlay::Line) => !self.revealed,
            Some(Overlay::Fan | Overlay::Scale) => true,
            _ => false,
        }
    }
}
