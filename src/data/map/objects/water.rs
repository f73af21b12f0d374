//! A pool to swim in.

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use crate::data::map::object::{MapObject, ObjectKind, corners};
use crate::mechanics::physics::Scenery;
use crate::plumbing::number::Point;

/// A rectangle of water, by any two opposite corners.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pool {
    pub from: Point,
    pub to: Point,
}

impl MapObject for Pool {
    fn kind() -> ObjectKind {
        ObjectKind { plural: "pools of water", is_exported: true }
    }

    fn feet(&self) -> Option<DVec2> {
        None
    }

    fn move_by(&mut self, by: DVec2) {
        self.from.shift(by);
        self.to.shift(by);
    }

    fn grips(&self) -> Vec<DVec2> {
        corners(self.from.vector(), self.to.vector())
    }

    fn stretch(&mut self, min: Point, max: Point) {
        (self.from, self.to) = (min, max);
    }

    fn add_to(&self, _: u32, scenery: &mut Scenery) {
        let (a, b) = (self.from.vector(), self.to.vector());
        scenery.environment.water.push((a.min(b), a.max(b)));
    }
}
