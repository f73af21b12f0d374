//! Who attacks: stats and skill levels, with the skills and constants that give them meaning.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{CombatTuning, Critical, Formula, Skill, Stats, Trigger, Weapon};

/// A character's level in each skill. The tuning's `levels.*` keys are the levels that it starts with.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Default)]
pub struct Skills {
    /// Only those below their top level, so that the others follow the top when the data changes.
    lowered: BTreeMap<String, u32>,
}

impl Skills {
    /// Sets the level of the skill with this name, such as `"double-shot"`. At 0 it is not learned, and a level past
    /// the skill's top counts as the top.
    pub fn set(&mut self, skill: &str, level: u32) {
        self.lowered.insert(skill.to_owned(), level);
    }

    pub(crate) fn level(&self, skill: &Skill) -> u32 {
        self.lowered.get(&skill.name).map_or(skill.max_level, |&level| level.min(skill.max_level))
    }

    pub(crate) fn learn(&mut self, skill: &Skill, level: u32) {
        if level < skill.max_level { self.set(&skill.name, level) } else { _ = self.lowered.remove(&skill.name) }
    }

    /// Makes the same changes as turned `old` into `new`, and leaves its other levels alone.
    pub(crate) fn follow(&mut self, old: &Self, new: &Self) {
        self.lowered.retain(|name, _| old.lowered.get(name) == new.lowered.get(name));
        let changed = new.lowered.iter().filter(|(name, level)| old.lowered.get(*name) != Some(level));
        self.lowered.extend(changed.map(|(name, level)| (name.clone(), *level)));
    }
}

/// Everything that damage depends on, apart from the packet and the generator.
#[derive(Clone, Copy)]
pub(crate) struct Attacker<'a> {
    pub stats: &'a Stats,
    pub levels: &'a Skills,
    pub skills: &'a [Skill],
    pub combat: &'a CombatTuning,
}

impl<'a> Attacker<'a> {
    pub fn level(self, skill: &Skill) -> u32 {
        self.levels.level(skill)
    }

    /// What `pick` takes from the first learned skill that has it, with that skill and its level.
    pub fn learned<T>(self, pick: impl Fn(&'a Skill) -> Option<T>) -> Option<(T, &'a Skill, u32)> {
        let picked = self.skills.iter().filter_map(|skill| Some((pick(skill)?, skill, self.level(skill))));
        picked.into_iter().find(|(.., level)| *level > 0)
    }

    /// The attack that may follow another, and its chance in percent.
    pub fn follow_up(self) -> Option<(&'a Skill, f64)> {
        let chance =
            |skill: &'a Skill| if let Trigger::After { chance } = &skill.trigger { Some(chance) } else { None };
        self.learned(chance).map(|(chance, skill, level)| (skill, chance.at(level)))
    }

    /// The chance and the damage of a critical hit, in percent.
    pub fn critical(self) -> Option<(f64, f64)> {
        let (Critical { chance, damage }, _, level) = self.learned(|skill| skill.buff.as_ref()?.critical.as_ref())?;
        Some((chance.at(level), damage.at(level)))
    }

    /// The shot, the bonk or the swing, which everyone has. A data file can replace them but not remove them.
    pub fn basic(self, formula: Formula) -> &'a Skill {
        let found = self.skills.iter().find(|skill| skill.is_basic() && skill.formula == Some(formula));
        found.expect("the basic attacks are built in")
    }

    pub fn attack_ms(self) -> f64 {
        match self.stats.weapon {
            Weapon::Bow => self.combat.bow_ms,
            Weapon::Crossbow => self.combat.crossbow_ms,
        }
    }
}
