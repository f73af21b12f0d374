//! The objects that are only a place: spawns, the goal and checkpoints.

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use crate::data::map::object::{MapObject, ObjectKind};
use crate::mechanics::physics::{Body, Checkpoint, Scenery, Stance};
use crate::plumbing::number::Point;

/// How near the goal a player must stand to finish.
const GOAL_REACH: DVec2 = DVec2::new(40.0, 20.0);

/// Play starts at a map's first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Spawn(pub Point);

impl MapObject for Spawn {
    fn kind() -> ObjectKind {
        ObjectKind { plural: "spawns", is_exported: true }
    }

    fn feet(&self) -> Option<DVec2> {
        Some(self.0.vector())
    }

    fn move_by(&mut self, by: DVec2) {
        self.0.shift(by);
    }
}

/// Where a timed climb ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Goal(pub Point);

impl Goal {
    pub fn is_reached_by(self, body: &Body) -> bool {
        body.stance() == Stance::Grounded && (self.0.vector() - body.position()).abs().cmple(GOAL_REACH).all()
    }
}

impl MapObject for Goal {
    fn kind() -> ObjectKind {
        ObjectKind { plural: "goal", is_exported: false }
    }

    fn feet(&self) -> Option<DVec2> {
        Some(self.0.vector())
    }

    fn move_by(&mut self, by: DVec2) {
        self.0.shift(by);
    }
}

/// Whoever has passed it returns there after a fall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct MapCheckpoint(pub Point);

impl MapObject for MapCheckpoint {
    fn kind() -> ObjectKind {
        ObjectKind { plural: "checkpoints", is_exported: false }
    }

    fn feet(&self) -> Option<DVec2> {
        Some(self.0.vector())
    }

    fn move_by(&mut self, by: DVec2) {
        self.0.shift(by);
    }

    fn add_to(&self, id: u32, scenery: &mut Scenery) {
        scenery.checkpoints.push(Checkpoint::new(id, self.0.vector()));
    }
}
