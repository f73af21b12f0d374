//! Spikes, saws and flames.

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use crate::data::map::ArtName;
use crate::data::map::object::{MapObject, ObjectKind, corners, depends_on_flags};
use crate::mechanics::physics::{Blink, Hazard, Motion, Scenery};
use crate::plumbing::files::ron::is_default;
use crate::plumbing::name_list::NameList;
use crate::plumbing::names;
use crate::plumbing::number::Point;

/// A rectangle that hurts, by any two opposite corners.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapHazard {
    pub from: Point,
    pub to: Point,
    pub damage: u32,
    /// The prop that is drawn across it.
    #[serde(default = "spikes", skip_serializing_if = "is_spikes")]
    pub look: ArtName,
    /// Returns the player to the last checkpoint, where others knock back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sends_back: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub motion: Option<Motion>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub blink: Option<Blink>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: NameList,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unless: NameList,
}

fn spikes() -> ArtName {
    "Spikes".into()
}

fn is_spikes(look: &ArtName) -> bool {
    *look == spikes()
}

impl MapHazard {
    /// Spikes that stand still.
    pub fn between(from: Point, to: Point) -> Self {
        let [when, unless] = Default::default();
        Self { from, to, damage: 50, look: spikes(), sends_back: false, motion: None, blink: None, when, unless }
    }
}

impl MapObject for MapHazard {
    depends_on_flags!();

    fn kind() -> ObjectKind {
        ObjectKind { plural: "hazards", is_exported: false }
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

    fn motion(&self) -> Option<Option<Motion>> {
        Some(self.motion)
    }

    fn set_motion(&mut self, motion: Option<Motion>) {
        self.motion = motion;
    }

    fn add_to(&self, id: u32, scenery: &mut Scenery) {
        let Self { sends_back, motion, blink, .. } = *self;
        let spikes = Hazard::new(id, self.from.vector(), self.to.vector(), self.damage);
        scenery.hazards.push(Hazard { sends_back, motion, blink, look: names::key(&self.look), ..spikes });
    }
}
