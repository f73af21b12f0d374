//! A map's floors, walls and ceilings, in the two ways that its file can list them.

use serde::{Deserialize, Serialize};

use super::Condition;
use crate::mechanics::physics::{Foothold, Motion};
use crate::plumbing::files::ron::is_default;
use crate::plumbing::name_list::NameList;
use crate::plumbing::number::{Point, list, px};

/// Footholds written as a line through points, with ids and links implied.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Run {
    /// The id of its first foothold; the rest count up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<u32>,
    /// The id of each of its footholds, in place of `id`, once they no longer count up.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "list")]
    pub ids: Vec<u32>,
    #[serde(deserialize_with = "list")]
    pub points: Vec<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub closed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default", with = "px")]
    pub force: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_drop: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub motion: Option<Motion>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: NameList,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unless: NameList,
}

/// One foothold, as an export has it. A link of 0 is none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapFoothold {
    pub id: u32,
    pub from: Point,
    pub to: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub prev: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub next: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default", with = "px")]
    pub force: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_drop: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub motion: Option<Motion>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: NameList,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unless: NameList,
}

impl MapFoothold {
    pub fn condition(&self) -> Condition {
        Condition { when: self.when, unless: self.unless }
    }

    pub fn to_foothold(&self) -> Foothold {
        let Self { group, force, no_drop, motion, .. } = *self;
        let [prev, next] = [self.prev, self.next].map(|id| (id != 0).then_some(id));
        let line = Foothold::new(self.id, self.from.vector(), self.to.vector());
        Foothold { group, prev, next, force, no_drop, motion, ..line }
    }

    /// None unless it is a floor that reaches `x`.
    pub fn height_at(&self, x: f64) -> Option<f64> {
        let (from, to) = (self.from, self.to);
        (from.0 < to.0 && (from.0..=to.0).contains(&x))
            .then(|| from.1 + (to.1 - from.1) * (x - from.0) / (to.0 - from.0))
    }
}
