//! Things to carry, and who drops them.

use serde::{Deserialize, Serialize};

use super::text_fault;
use crate::plumbing::files::ron::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ItemKind {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    /// An animation of `props/items`, if not the one with the item's name.
    #[serde(skip_serializing_if = "is_default")]
    pub icon: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub effect: Effect,
    #[serde(skip_serializing_if = "is_default")]
    pub price: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Effect {
    /// It is only of use in a quest, and only drops while that needs it.
    #[default]
    Keepsake,
    /// A potion that restores this much.
    Hp(u32),
    Mp(u32),
    /// This many go into the quiver.
    Arrows(u32),
    /// The best that the hero has the level for is the one in use.
    Bow {
        attack: u32,
        level: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Drop {
    pub item: String,
    /// Without one, every mob drops it.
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

    /// Its attack, if it is a bow that a hero of this level can use.
    pub fn attack_at(&self, hero_level: u32) -> Option<u32> {
        match self.effect {
            Effect::Bow { attack, level } if level <= hero_level => Some(attack),
            _ => None,
        }
    }

    /// Whether it is `other`, or a bow that is as good and that a hero of this level can use.
    pub fn stands_for(&self, other: &Self, hero_level: u32) -> bool {
        let attacks = self.attack_at(hero_level).zip(other.attack_at(u32::MAX));
        self.name == other.name || attacks.is_some_and(|(own, others)| own >= others)
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        let is_too_strong = self.attack_at(u32::MAX).is_some_and(|attack| attack > 32_767);
        is_too_strong.then_some("a bow's `attack` must be at most 32767").or(text_fault([&self.title]))
    }
}

impl Drop {
    pub fn is_from(&self, kind: &str) -> bool {
        self.mob.as_ref().is_none_or(|mob| mob == kind)
    }
}
