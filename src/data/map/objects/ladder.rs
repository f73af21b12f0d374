//! A ladder or a rope.

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use crate::data::map::object::{MapObject, ObjectKind, depends_on_flags};
use crate::mechanics::physics::{Ladder, Motion, Scenery};
use crate::plumbing::files::ron::is_default;
use crate::plumbing::name_list::NameList;
use crate::plumbing::number::{Point, px};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapLadder {
    #[serde(with = "px")]
    pub x: f64,
    #[serde(with = "px")]
    pub top: f64,
    #[serde(with = "px")]
    pub bottom: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rope: bool,
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub top_exit: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub motion: Option<Motion>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: NameList,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unless: NameList,
}

fn yes() -> bool {
    true
}

impl MapLadder {
    /// One that stands still, and can be left at the top.
    pub fn new(x: f64, top: f64, bottom: f64, rope: bool) -> Self {
        let [when, unless] = Default::default();
        Self { x, top, bottom, rope, top_exit: true, motion: None, when, unless }
    }

    pub fn to_ladder(&self) -> Ladder {
        let Self { top_exit, rope, motion, .. } = *self;
        Ladder { top_exit, rope, motion, ..Ladder::new(self.x, self.top, self.bottom) }
    }
}

impl MapObject for MapLadder {
    depends_on_flags!();

    fn kind() -> ObjectKind {
        ObjectKind { plural: "ladders", is_exported: true }
    }

    fn feet(&self) -> Option<DVec2> {
        None
    }

    fn move_by(&mut self, by: DVec2) {
        let mut ends = [Point(self.x, self.top), Point(self.x, self.bottom)];
        ends.iter_mut().for_each(|end| end.shift(by));
        [Point(self.x, self.top), Point(_, self.bottom)] = ends;
    }

    fn grips(&self) -> Vec<DVec2> {
        vec![DVec2::new(self.x, self.top), DVec2::new(self.x, self.bottom)]
    }

    fn stretch(&mut self, min: Point, max: Point) {
        (self.top, self.bottom) = (min.1, max.1);
    }

    fn motion(&self) -> Option<Option<Motion>> {
        Some(self.motion)
    }

    fn set_motion(&mut self, motion: Option<Motion>) {
        self.motion = motion;
    }

    fn add_to(&self, _: u32, scenery: &mut Scenery) {
        scenery.ladders.push(self.to_ladder());
    }
}
