use serde::{Deserialize, Serialize};

/// What the user's file calls the axes and the classes. An empty name means "unnamed".
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct Names {
    /// The horizontal axis.
    pub x1: String,
    /// The vertical axis.
    pub x2: String,
    /// Class +1.
    pub positive: String,
    /// Class −1.
    pub negative: String,
}
