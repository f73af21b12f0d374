//! Things to carry, and who drops them.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::text_fault;
use crate::mechanics::damage::Weapon;
use crate::plumbing::fields::{Apart, Names};
use crate::plumbing::files::ron::is_default;

#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ItemKind {
    #[reflect(@Apart)]
    pub name: String,
    /// What the player sees.
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    /// Its picture, if not the one with the item's name.
    #[reflect(@Names::Art("items"))]
    #[serde(skip_serializing_if = "is_default")]
    pub icon: Option<String>,
    /// What it is.
    #[serde(skip_serializing_if = "is_default")]
    pub effect: Effect,
    /// What shops ask. They pay half.
    #[serde(skip_serializing_if = "is_default")]
    pub price: u32,
}

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Effect {
    /// It is only of use in a quest, and only drops while that needs it.
    #[default]
    Keepsake,
    /// It can only be sold.
    Goods,
    /// A potion that restores this much.
    Hp(u32),
    Mp(u32),
    /// This many arrows, or stars, or whatever the hero shoots.
    Arrows(u32),
    /// A bow or a crossbow, whichever the tuning says.
    Bow {
        attack: u32,
        level: u32,
    },
    Weapon {
        kind: Weapon,
        attack: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        magic: u32,
        level: u32,
    },
    Armour {
        pdd: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        mdd: u32,
        level: u32,
    },
}

/// Where a piece of gear is worn. Each place holds one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Slot {
    #[default]
    Weapon,
    Armour,
}

/// What any item that is worn gives, and from which level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gear {
    pub slot: Slot,
    pub level: u32,
    /// None for armour, and for a bow.
    pub kind: Option<Weapon>,
    pub attack: u32,
    pub magic: u32,
    pub pdd: u32,
    pub mdd: u32,
}

impl Gear {
    /// To tell the better of two for one slot.
    pub fn power(self) -> u32 {
        [self.attack, self.magic, self.pdd, self.mdd].into_iter().fold(0, u32::saturating_add)
    }

    pub fn describe(self) -> String {
        let stats =
            [("attack", self.attack), ("magic", self.magic), ("defence", self.pdd), ("magic defence", self.mdd)];
        Vec::from_iter(stats.into_iter().filter(|(_, it)| *it > 0).map(|(name, it)| format!("{name} {it}"))).join(", ")
    }

    pub fn suits(self, weapons: &[Weapon]) -> bool {
        self.slot == Slot::Armour || weapons.iter().any(|&own| self.kind.map_or(own.is_bow(), |kind| kind == own))
    }
}

#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Drop {
    #[reflect(@Names::Item)]
    pub item: String,
    /// Without one, every mob drops it.
    #[reflect(@Names::Mob)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub mob: Option<String>,
    /// In percent.
    pub chance: f64,
}

impl ItemKind {
    pub fn icon(&self) -> String {
        self.icon.as_ref().unwrap_or(&self.name).to_lowercase().replace('-', "_")
    }

    /// The HP that it restores, or else the MP.
    pub fn restores(&self, is_hp: bool) -> Option<u32> {
        match (self.effect, is_hp) {
            (Effect::Hp(amount), true) | (Effect::Mp(amount), false) => Some(amount),
            _ => None,
        }
    }

    pub fn gear(&self) -> Option<Gear> {
        Some(match self.effect {
            Effect::Bow { attack, level } => Gear { attack, level, ..Gear::default() },
            Effect::Weapon { kind, attack, magic, level } => {
                Gear { kind: Some(kind), attack, magic, level, ..Gear::default() }
            }
            Effect::Armour { pdd, mdd, level } => Gear { slot: Slot::Armour, pdd, mdd, level, ..Gear::default() },
            _ => return None,
        })
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        let is_too_strong = self.gear().is_some_and(|it| it.attack.max(it.magic).max(it.pdd).max(it.mdd) > 32_767);
        is_too_strong
            .then_some("`attack`, `magic`, `pdd` and `mdd` must be at most 32767")
            .or(text_fault([&self.title]))
    }
}

impl Drop {
    pub fn is_from(&self, kind: &str) -> bool {
        self.mob.as_ref().is_none_or(|mob| mob == kind)
    }
}
