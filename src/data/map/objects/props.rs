//! Decoration and signs.

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use crate::data::map::ArtName;
use crate::data::map::object::{MapObject, ObjectKind};
use crate::plumbing::files::ron::is_default;
use crate::plumbing::number::Point;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Decor {
    pub kind: ArtName,
    pub at: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flip: bool,
}

impl MapObject for Decor {
    fn kind() -> ObjectKind {
        ObjectKind { plural: "decorations", is_exported: false }
    }

    fn feet(&self) -> Option<DVec2> {
        Some(self.at.vector())
    }

    fn move_by(&mut self, by: DVec2) {
        self.at.shift(by);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sign {
    pub at: Point,
    pub text: String,
}

impl MapObject for Sign {
    fn kind() -> ObjectKind {
        ObjectKind { plural: "signs", is_exported: false }
    }

    fn feet(&self) -> Option<DVec2> {
        Some(self.at.vector())
    }

    fn move_by(&mut self, by: DVec2) {
        self.at.shift(by);
    }
}
