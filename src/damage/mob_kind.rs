//! A kind of mob, as data.

use serde::{Deserialize, Serialize};

use super::skill::is_amount;
use crate::files::ron::is_default;
use crate::map::ArtName;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MobKind {
    pub name: String,
    pub look: ArtName,
    pub size: (f64, f64),
    pub speed: f64,
    pub level: u32,
    pub hp: u32,
    pub attack: u32,
    pub pdd: u32,
    pub mdd: u32,
    pub avoid: u32,
    /// One arrow must deal this much to make it flinch.
    pub pushed: u32,
    pub coins: u32,
    pub respawn_ms: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub training: bool,
}

impl Default for MobKind {
    fn default() -> Self {
        Self {
            name: String::new(),
            look: "Acornling".into(),
            size: (36.0, 38.0),
            speed: 0.0,
            level: 1,
            hp: 100,
            attack: 0,
            pdd: 0,
            mdd: 0,
            avoid: 0,
            pushed: 1,
            coins: 0,
            respawn_ms: 8000.0,
            training: false,
        }
    }
}

impl MobKind {
    pub(super) fn fault(&self) -> Option<&'static str> {
        if self.hp == 0 {
            Some("`hp` must be at least 1")
        } else if ![self.size.0, self.size.1, self.speed].iter().all(|value| (0.0..=5000.0).contains(value)) {
            Some("`size` and `speed` take numbers from 0 to 5000")
        } else if !is_amount(self.respawn_ms) {
            Some("`respawn_ms` must be from 0 to 1000000")
        } else {
            None
        }
    }
}
