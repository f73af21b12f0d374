//! Decoration and signs.

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use crate::data::map::ArtName;
use crate::data::map::object::{MapObject, ObjectKind, depends_on_flags};
use crate::plumbing::files::ron::is_default;
use crate::plumbing::name_list::NameList;
use crate::plumbing::number::Point;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Decor {
    pub kind: ArtName,
    pub at: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flip: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: NameList,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unless: NameList,
}

impl Decor {
    pub fn new(kind: ArtName, at: Point, flip: bool) -> Self {
        Self { kind, at, flip, when: NameList::default(), unless: NameList::default() }
    }
}

impl MapObject for Decor {
    depends_on_flags!();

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
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: NameList,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unless: NameList,
}

impl Sign {
    pub fn new(at: Point, text: String) -> Self {
        Self { at, text, when: NameList::default(), unless: NameList::default() }
    }
}

impl MapObject for Sign {
    depends_on_flags!();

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
