//! Levers, plates, keys and things to break.

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use crate::data::map::ArtName;
use crate::data::map::object::{MapObject, ObjectKind, depends_on_flags};
use crate::plumbing::files::ron::is_default;
use crate::plumbing::name_list::NameList;
use crate::plumbing::number::Point;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Switch {
    pub at: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: SwitchKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flag: NameList,
    /// It goes off again this long after it was last turned on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub for_ms: Option<f64>,
    /// An animation of `props/switches`, or a prop of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Option<ArtName>,
    /// The damage that breaks a target.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub hp: u32,
    /// What a target leaves: an adventure's items, or any of [`Switch::USUAL_DROPS`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub drops: NameList,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: NameList,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unless: NameList,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum SwitchKind {
    /// Up turns it on, and the next Up off.
    #[default]
    Lever,
    /// On while a player stands on it.
    Plate,
    /// Taken at a touch.
    Key,
    /// Broken by an attack.
    Target,
}

fn one() -> u32 {
    1
}

fn is_one(hp: &u32) -> bool {
    *hp == 1
}

impl SwitchKind {
    pub const ALL: [Self; 4] = [Self::Lever, Self::Plate, Self::Key, Self::Target];

    pub fn word(self) -> &'static str {
        ["lever", "plate", "key", "target"][self as usize]
    }
}

impl Switch {
    pub const USUAL_DROPS: [&str; 4] = ["coins", "arrows", "hp-potion", "mp-potion"];

    /// The animations of `props/switches` that a `look` may name.
    pub const LOOKS: [&str; 6] = ["lever", "plate", "key", "target", "cracked_wall", "bullseye"];

    /// Its `look`, if that is a prop of its own.
    pub fn own_look(&self) -> Option<&ArtName> {
        self.look.as_ref().filter(|look| !Self::LOOKS.into_iter().chain(["crate"]).any(|it| **look == it.into()))
    }

    pub fn new(at: Point, kind: SwitchKind) -> Self {
        let [flag, drops, when, unless] = Default::default();
        Self { at, kind, flag, for_ms: None, look: None, hp: 1, drops, when, unless }
    }

    pub(in crate::data::map) fn fault(&self) -> Option<&'static str> {
        let faults = [
            (self.for_ms.is_some_and(|ms| !(1.0..=600_000.0).contains(&ms)), "`for_ms` must be from 1 to 600000"),
            (self.hp == 0, "`hp` must be at least 1"),
            (
                self.kind != SwitchKind::Target && (self.hp != 1 || !self.drops.is_empty()),
                "only `kind: Target` has `hp` and `drops`",
            ),
        ];
        faults.into_iter().find(|(found, _)| *found).map(|(_, fault)| fault)
    }
}

impl MapObject for Switch {
    depends_on_flags!();

    fn kind() -> ObjectKind {
        ObjectKind { plural: "switches", is_exported: false }
    }

    fn feet(&self) -> Option<DVec2> {
        Some(self.at.vector())
    }

    fn move_by(&mut self, by: DVec2) {
        self.at.shift(by);
    }

    fn flags_set(&self) -> Option<NameList> {
        Some(self.flag)
    }

    fn set_flags(&mut self, flags: NameList) {
        self.flag = flags;
    }
}
