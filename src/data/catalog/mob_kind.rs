//! A kind of mob, as data.

use serde::{Deserialize, Serialize};

use super::MobAttack;
use crate::data::map::ArtName;
use crate::mechanics::damage::{Assailant, Elements};
use crate::plumbing::constants::is_amount;
use crate::plumbing::files::ron::is_default;

/// A kind that gives no `exp` is worth one for each this many HP.
const HP_PER_EXP: u32 = 20;
const MAX_ATTACKS: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MobKind {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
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
    #[serde(skip_serializing_if = "is_default")]
    pub exp: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub gait: Gait,
    /// It chases an archer who comes this near, without being hit first.
    #[serde(skip_serializing_if = "is_default")]
    pub sight: f64,
    /// It makes them in turn while it chases.
    #[serde(skip_serializing_if = "is_default")]
    pub attacks: Vec<MobAttack>,
    /// It has a bar of its own, keeps to its patrol, is never thrown back, and starts afresh when the archer is knocked out.
    #[serde(skip_serializing_if = "is_default")]
    pub boss: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub elements: Elements,
    #[serde(skip_serializing_if = "is_default")]
    pub undead: bool,
    /// Against a hero's avoid. Without it, it has what is usual for its level.
    #[serde(skip_serializing_if = "is_default")]
    pub accuracy: Option<u32>,
    /// Scales those of its attacks that are spells.
    #[serde(skip_serializing_if = "is_default")]
    pub magic_attack: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Gait {
    Still,
    #[default]
    Walks,
    Jumps,
    /// Or swims.
    Flies,
}

impl Default for MobKind {
    fn default() -> Self {
        Self {
            name: String::new(),
            title: String::new(),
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
            exp: None,
            gait: Gait::Walks,
            sight: 0.0,
            attacks: Vec::new(),
            boss: false,
            elements: Elements::default(),
            undead: false,
            accuracy: None,
            magic_attack: 0,
        }
    }
}

impl MobKind {
    pub fn exp(&self) -> u32 {
        self.exp.unwrap_or(if self.training { 0 } else { self.hp.div_ceil(HP_PER_EXP) })
    }

    pub fn assailant(&self) -> Assailant {
        Assailant { level: self.level, accuracy: self.accuracy.unwrap_or(10 + self.level.saturating_mul(13) / 5) }
    }

    pub fn title(&self) -> String {
        crate::data::adventure::title_of(&self.name, &self.title)
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        if self.hp == 0 {
            Some("`hp` must be at least 1")
        } else if ![self.size.0, self.size.1, self.speed, self.sight].iter().all(|value| (0.0..=5000.0).contains(value))
        {
            Some("`size`, `speed` and `sight` take numbers from 0 to 5000")
        } else if !is_amount(self.respawn_ms) {
            Some("`respawn_ms` must be from 0 to 1000000")
        } else if self.attacks.len() > MAX_ATTACKS {
            Some("a mob has at most 16 `attacks`")
        } else {
            self.attacks.iter().find_map(MobAttack::fault)
        }
    }
}
