//! Numbers that grow with a level.

use serde::{Deserialize, Serialize};

/// A value by level: linear between its points, level beyond them, and rounded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Curve(pub Vec<(u32, f64)>);

impl Curve {
    pub fn at(&self, level: u32) -> f64 {
        let below = self.0.iter().rfind(|(point, _)| *point <= level);
        let above = self.0.iter().find(|(point, _)| *point > level);
        match (below, above) {
            (Some(&(low, from)), Some(&(high, to))) => {
                (from + (to - from) * f64::from(level - low) / f64::from(high - low)).round()
            }
            (Some(&(_, value)), None) | (None, Some(&(_, value))) => value.round(),
            (None, None) => 0.0,
        }
    }

    pub fn is_sound(&self) -> bool {
        self.0.is_sorted_by(|a, b| a.0 < b.0) && self.0.iter().all(|(_, value)| is_amount(*value))
    }
}

pub(crate) fn is_amount(value: f64) -> bool {
    (0.0..=1e6).contains(&value)
}
