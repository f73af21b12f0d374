//! A kind of mob, as data.

use bevy::reflect::Reflect;
use bevy::reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use super::MobAttack;
use crate::data::map::ArtName;
use crate::mechanics::damage::{Assailant, Elements};
use crate::plumbing::constants::is_amount;
use crate::plumbing::fields::{Apart, Main, Names};
use crate::plumbing::files::ron::is_default;
use crate::plumbing::name_list::NameList;

/// A kind that gives no `exp` is worth one for each this many HP.
const HP_PER_EXP: u32 = 20;
const MAX_ATTACKS: usize = 16;
const MAX_PHASES: usize = 16;

#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MobKind {
    #[reflect(@Apart)]
    pub name: String,
    /// What the player sees.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    #[reflect(@Main)]
    pub look: ArtName,
    /// The width and height of its box, which scales its picture.
    #[reflect(@Main)]
    pub size: (f64, f64),
    /// In px a second.
    #[reflect(@Main)]
    pub speed: f64,
    /// Above the hero's, it is harder to hit.
    #[reflect(@Main)]
    pub level: u32,
    #[reflect(@Main)]
    pub hp: u32,
    /// A touch costs about 0.8% of its square. At 0 the mob is harmless.
    #[reflect(@Main)]
    pub attack: u32,
    /// Defence: about half of it comes off each hit.
    pub pdd: u32,
    /// The same against spells.
    pub mdd: u32,
    /// Against accuracy, how often attacks miss it.
    pub avoid: u32,
    /// One hit must deal this much to make it flinch.
    pub pushed: u32,
    /// Its mean drop.
    #[reflect(@Main)]
    pub coins: u32,
    /// Its time dead.
    pub respawn_ms: f64,
    /// It is a dummy, with the stats of the `dummy` constants.
    #[serde(skip_serializing_if = "is_default")]
    pub training: bool,
    /// What a kill gives. Without it, a twentieth of its HP.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub exp: Option<u32>,
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub gait: Gait,
    /// It chases a hero who comes this near, without being hit first.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub sight: f64,
    /// It makes them in turn while it chases.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub attacks: Vec<MobAttack>,
    /// It has a bar of its own, keeps to its patrol, is never thrown back, and starts afresh when the hero is knocked out.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub boss: bool,
    /// How it takes each element.
    #[serde(skip_serializing_if = "is_default")]
    pub elements: Elements,
    /// Heal hurts it.
    #[serde(skip_serializing_if = "is_default")]
    pub undead: bool,
    /// Against a hero's avoid. Without it, it has what is usual for its level.
    #[serde(skip_serializing_if = "is_default")]
    pub accuracy: Option<u32>,
    /// Scales those of its attacks that are spells.
    #[serde(skip_serializing_if = "is_default")]
    pub magic_attack: u32,
    /// From the first to begin to the last.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub phases: Vec<Phase>,
}

/// What changes when a mob's HP falls below a share. What it leaves out stays as it was.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Phase {
    /// In percent.
    pub below: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub attacks: Option<Vec<MobAttack>>,
    #[serde(skip_serializing_if = "is_default")]
    pub look: Option<ArtName>,
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub says: String,
    /// The kind of each mob that appears beside it.
    #[reflect(@Names::Mob)]
    #[serde(skip_serializing_if = "is_default")]
    pub summons: NameList,
    /// Turned on as it begins.
    #[reflect(@Names::Flag)]
    #[serde(skip_serializing_if = "is_default")]
    pub flag: NameList,
}

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Gait {
    Still,
    #[default]
    Walks,
    Jumps,
    /// Or swims.
    Flies,
}

impl Default for Phase {
    fn default() -> Self {
        let (attacks, look, speed, says, summons, flag) = Default::default();
        Self { below: 50.0, attacks, look, speed, says, summons, flag }
    }
}

impl Default for MobKind {
    fn default() -> Self {
        Self {
            name: String::new(),
            title: String::new(),
            look: ArtName::default(),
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
            phases: Vec::new(),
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

    /// As it is once this many phases have begun.
    pub fn in_phase(&self, count: usize) -> Self {
        self.phases.iter().take(count).cloned().fold(self.clone(), |kind, phase| Self {
            attacks: phase.attacks.unwrap_or(kind.attacks),
            look: phase.look.unwrap_or(kind.look),
            speed: phase.speed.unwrap_or(kind.speed),
            ..kind
        })
    }

    /// Its own, and those of its phases.
    pub fn looks(&self) -> impl Iterator<Item = &ArtName> {
        [&self.look].into_iter().chain(self.phases.iter().flat_map(|phase| &phase.look))
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        let shares = || [100.0].into_iter().chain(self.phases.iter().map(|phase| phase.below)).chain([0.0]);
        if self.phases.len() > MAX_PHASES || !shares().is_sorted_by(|a, b| a > b) {
            return Some(
                "a mob has at most 16 `phases`, and each one's `below` is less than the last, between 100 and 0",
            );
        } else if self.phases.iter().any(|phase| phase.says.chars().count() > 200) {
            return Some("a phase `says` at most 200 letters");
        }
        (0..=self.phases.len()).find_map(|count| self.in_phase(count).own_fault())
    }

    fn own_fault(&self) -> Option<&'static str> {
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
