//! A class of hero, as data: its weapons, its skills, how it rolls, how it grows and how it takes a hit.

use bevy::reflect::Reflect;
use bevy::reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use super::{Boost, Boosts, Skill, Stats, Weapon};
use crate::plumbing::constants::{Curve, Described, is_amount};
use crate::plumbing::fields::{Apart, Main, Names};
use crate::plumbing::files::ron::is_default;

/// Files from before there were classes, and entries that name none, are about this one.
pub(crate) const FIRST_CLASS: &str = "archer";

#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Class {
    #[reflect(@Apart)]
    pub name: String,
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    /// One line, for a player who is choosing.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub about: String,
    /// Its sheet under `characters/`, if not the one with its name.
    #[reflect(@Main, @Names::Art("characters"))]
    #[serde(skip_serializing_if = "is_default")]
    pub look: String,
    #[serde(skip_serializing_if = "is_default")]
    pub rules: Rolling,
    /// Those that it can use.
    #[reflect(@Main)]
    pub weapons: Vec<Weapon>,
    /// What it calls one of the things that it shoots or throws. Without any, it uses none.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub ammo: String,
    /// Skills of other classes that it also has, each with its key, or 0 for none.
    #[reflect(@Main, @Names::Skill)]
    #[serde(skip_serializing_if = "is_default")]
    pub borrows: Vec<(String, u8)>,
    /// Its hero in the sandbox. They are totals, with its passive skills counted.
    #[serde(skip_serializing_if = "is_default")]
    pub stats: Stats,
    /// What levels bring outside an adventure.
    #[serde(skip_serializing_if = "is_default")]
    pub growth: Option<Gains>,
    /// How it takes a hit.
    #[serde(skip_serializing_if = "is_default")]
    pub defence: Defence,
}

/// How a packet's seven draws are read.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Rolling {
    /// The dispatcher may draw first, and each hit has fixed slots.
    WriteUp,
    /// Each roll takes the next slot, so a miss shifts the later hits.
    #[default]
    Cursor,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Stat {
    Dex,
    Str,
    Int,
    Luk,
}

impl Stat {
    pub const ALL: [Self; 4] = [Self::Dex, Self::Str, Self::Int, Self::Luk];

    pub fn of(self, stats: &Stats) -> u32 {
        [stats.dex, stats.str, stats.int, stats.luk][self as usize]
    }

    pub fn of_mut(self, stats: &mut Stats) -> &mut u32 {
        match self {
            Self::Dex => &mut stats.dex,
            Self::Str => &mut stats.str,
            Self::Int => &mut stats.int,
            Self::Luk => &mut stats.luk,
        }
    }
}

/// What levels bring outside an adventure, which has its own curves.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Gains {
    /// What each point of DEX and of LUK adds to accuracy.
    pub accuracy: (f64, f64),
    /// In the order that they are taken. The first is the beginner's, from level 1.
    pub jobs: Vec<Job>,
}

/// Each pair is the least and the most of a range.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Job {
    pub level: u32,
    /// Given once, as it is taken.
    pub hp: (u32, u32),
    pub mp: (u32, u32),
    /// Given by each level after that.
    pub hp_a_level: (u32, u32),
    pub mp_a_level: (u32, u32),
}

#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Defence {
    /// The least and the most that its chance to dodge is, in percent. With no range, it dodges nothing.
    pub dodge: (f64, f64),
    /// What each point of STR and of DEX adds to the worth of its PDD.
    pub toughness: (f64, f64),
    /// The share of its stats and MDD that comes off a spell.
    pub magic_share: f64,
    /// The PDD that is expected of it by level. With less, it is hurt more.
    #[serde(skip_serializing_if = "is_default")]
    pub usual_pdd: Curve,
}

impl Default for Defence {
    fn default() -> Self {
        Self { dodge: (2.0, 80.0), toughness: (0.4, 2.0 / 7.0), magic_share: 0.25, usual_pdd: Curve::default() }
    }
}

impl Gains {
    /// The mean HP and MP of a hero with these stats, whose `passives` have added to each level since its first job.
    pub fn hp_and_mp(&self, stats: &Stats, passives: &Boosts) -> (u32, u32) {
        let mean = |(least, most): (u32, u32)| f64::from(least).midpoint(most.into());
        let (mut hp, mut mp) = (0.0, 0.0);
        for level in 1..=stats.level {
            for job in self.jobs.iter().filter(|job| job.level == level) {
                (hp, mp) = (hp + mean(job.hp), mp + mean(job.mp));
            }
            if let Some(job) = self.jobs.iter().rfind(|job| job.level < level) {
                let is_trained = f64::from(job.level > 1);
                hp += mean(job.hp_a_level) + is_trained * passives.of(Boost::HpPerLevel);
                // Its INT has grown evenly to what it is now.
                let int = stats.int * level / stats.level;
                mp += mean(job.mp_a_level) + is_trained * passives.of(Boost::MpPerLevel) + f64::from(int / 10);
            }
        }
        (hp.clamp(1.0, 1e6) as u32, mp.min(1e6) as u32)
    }

    pub fn accuracy(&self, stats: &Stats) -> u32 {
        (self.accuracy.0 * f64::from(stats.dex) + self.accuracy.1 * f64::from(stats.luk)).min(32_767.0) as u32
    }
}

impl Stats {
    /// Works out what INT, DEX and LUK give every hero, before any gear.
    pub(crate) fn derive_from_points(&mut self) {
        (self.magic_attack, self.mdd, self.pdd) = (self.int, self.int, 0);
        self.avoid = self.dex / 4 + self.luk / 2;
    }
}

impl Class {
    pub fn knows(&self, skill: &Skill) -> bool {
        skill.class == self.name || skill.is_basic() || self.borrows.iter().any(|(name, _)| *name == skill.name)
    }

    pub fn key_of(&self, skill: &Skill) -> Option<u8> {
        let is_free = |key: &u8| self.borrows.iter().all(|(_, taken)| taken != key);
        match self.borrows.iter().find(|(name, _)| *name == skill.name) {
            Some(&(_, key)) => Some(key).filter(|key| *key > 0),
            None => skill.key.filter(|key| skill.class == self.name && is_free(key)),
        }
    }

    /// As in "not enough stars".
    pub fn ammo_name(&self) -> String {
        if self.ammo.is_empty() { "ammunition".to_owned() } else { format!("{}s", self.ammo) }
    }

    pub fn look(&self) -> &str {
        if self.look.is_empty() { &self.name } else { &self.look }
    }

    pub fn fault(&self) -> Option<&'static str> {
        let Defence { dodge, toughness, magic_share, usual_pdd } = &self.defence;
        let is_in_range = |constant: crate::plumbing::constants::Constant| {
            let value = self.stats.value(constant.key.rsplit('.').next().unwrap_or_default());
            value.is_some_and(|value| constant.kind.parse("", &value.to_string()).is_ok())
        };
        let accuracy = self.growth.iter().flat_map(|it| [it.accuracy.0, it.accuracy.1]);
        let faults = [
            (
                ["movement", "levels", "dummy", "combat", "all"].contains(&&*self.name),
                "`name` is a word that tuning keys use",
            ),
            (!self.weapons.contains(&self.stats.weapon), "`weapons` must list the `weapon` of its `stats`"),
            (
                !self.stats.describe().into_iter().all(is_in_range),
                "`stats` has a value outside the range in docs/constants.md",
            ),
            (!self.ammo.chars().all(|c| c.is_ascii_lowercase()), "`ammo` must be one word in lower-case letters"),
            (
                self.borrows.len() > 256 || self.borrows.iter().any(|(_, key)| *key > 9),
                "a key in `borrows` must be from 0 to 9",
            ),
            (self.growth.as_ref().is_some_and(|it| it.jobs.len() > 16), "`growth` has at most 16 `jobs`"),
            (
                !(0.0 <= dodge.0 && dodge.0 <= dodge.1 && dodge.1 <= 100.0),
                "`dodge` must be two rising numbers from 0 to 100",
            ),
            (
                !(accuracy.chain([toughness.0, toughness.1, *magic_share]).all(is_amount) && usual_pdd.is_sound()),
                "`growth` and `defence` take numbers from 0 to 1000000",
            ),
            (self.title.len().max(self.about.len()) > 600, "`title` and `about` have at most 600 letters"),
        ];
        faults.into_iter().find(|(found, _)| *found).map(|(_, fault)| fault)
    }
}
