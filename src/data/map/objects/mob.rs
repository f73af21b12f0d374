//! Where a mob appears, and how far it patrols.

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use crate::data::map::object::{MapObject, ObjectKind, depends_on_flags};
use crate::plumbing::files::ron::is_default;
use crate::plumbing::name_list::NameList;
use crate::plumbing::number::Point;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MobSpawn {
    pub kind: String,
    pub at: Point,
    /// The least and greatest x. Without it, the mob roams its whole platform.
    #[serde(default, skip_serializing_if = "is_default")]
    pub patrol: Option<Point>,
    /// It does not respawn, and the flag comes on when all the map's mobs that have it are dead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flag: NameList,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: NameList,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unless: NameList,
}

impl MobSpawn {
    pub fn new(kind: String, at: Point, patrol: Option<Point>) -> Self {
        let [flag, when, unless] = Default::default();
        Self { kind, at, patrol, flag, when, unless }
    }

    /// What a patrol starts as, and where the handles of a mob that has none are.
    pub fn usual_patrol(&self) -> Point {
        Point(self.at.0 - 60.0, self.at.0 + 60.0)
    }
}

impl MapObject for MobSpawn {
    depends_on_flags!();

    fn kind() -> ObjectKind {
        ObjectKind { plural: "mobs", is_exported: true }
    }

    fn flags_set(&self) -> Option<NameList> {
        Some(self.flag)
    }

    fn set_flags(&mut self, flags: NameList) {
        self.flag = flags;
    }

    fn feet(&self) -> Option<DVec2> {
        Some(self.at.vector())
    }

    fn move_by(&mut self, by: DVec2) {
        self.at.shift(by);
        self.patrol.iter_mut().for_each(|patrol| patrol.shift(DVec2::splat(by.x)));
    }

    fn grips(&self) -> Vec<DVec2> {
        let Point(left, right) = self.patrol.unwrap_or(self.usual_patrol());
        vec![DVec2::new(left, self.at.1), DVec2::new(right, self.at.1)]
    }

    fn stretch(&mut self, min: Point, max: Point) {
        self.patrol = Some(Point(min.0, max.0));
    }
}
