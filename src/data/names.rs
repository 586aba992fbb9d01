use serde::{Deserialize, Serialize};

/// The labels that a table's classes get, in their sorted order. Two classes are −1 and +1.
pub const LABELS: [i8; crate::Dataset::MAX_CLASSES] = [-1, 1, 2, 3, 4, 5, 6, 7, 8, 9];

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
    /// Any further classes, by label.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<(i8, String)>,
}

impl Names {
    /// The name of the class with this label, or "" if it has none.
    pub fn class(&self, label: i8) -> &str {
        match label {
            1 => &self.positive,
            -1 => &self.negative,
            _ => self.others.iter().find(|other| other.0 == label).map_or("", |other| &other.1),
        }
    }

    /// A class as a table would spell it: its name, or else its label.
    pub fn class_text(&self, label: i8) -> String {
        match self.class(label) {
            "" => label.to_string(),
            name => name.to_owned(),
        }
    }

    /// Says in the name of axis 0 or 1 that it has been standardised.
    pub fn mark_standardised(&mut self, axis: usize) {
        let (name, unnamed) = if axis == 0 { (&mut self.x1, "x₁") } else { (&mut self.x2, "x₂") };
        *name = format!("z({})", if name.is_empty() { unnamed } else { name.as_str() });
    }

    /// Whether an axis bears that mark. A scene keeps no other record of its former units.
    pub fn is_standardised(&self) -> bool {
        [&self.x1, &self.x2].iter().any(|name| name.starts_with("z(") && name.ends_with(')'))
    }

    /// Names the class with this label.
    pub fn set_class(&mut self, label: i8, name: String) {
        match label {
            1 => self.positive = name,
            -1 => self.negative = name,
            _ => {
                self.others.retain(|other| other.0 != label);
                self.others.push((label, name));
            }
        }
    }
}
