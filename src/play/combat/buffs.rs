//! The buffs that are on a character, and what they change.

use bevy::prelude::*;

use crate::mechanics::damage::{Attacker, Buff, Skill, Trigger};

/// The name of each skill whose buff is on, with the ticks that it has left.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Default)]
pub(crate) struct Buffs(Vec<(String, u32)>);

impl Buffs {
    pub fn ticks_left(&self, skill: &Skill) -> u32 {
        self.0.iter().find(|(name, _)| *name == skill.name).map_or(0, |(_, ticks)| *ticks)
    }

    /// Whether the buff of `skill` is on, or another that changes the same thing.
    pub fn has_the_like(&self, skill: &Skill, attacker: Attacker) -> bool {
        self.0.iter().any(|(name, _)| is_like(name, skill, attacker))
    }

    /// It replaces any buff that changes the same thing.
    pub(super) fn begin(&mut self, skill: &Skill, ticks: u32, attacker: Attacker) {
        self.0.retain(|(name, _)| !is_like(name, skill, attacker));
        self.0.extend((ticks > 0).then(|| (skill.name.clone(), ticks)));
    }

    pub(super) fn count_down(&mut self) {
        self.0.retain_mut(|(_, ticks)| {
            *ticks = ticks.saturating_sub(1);
            *ticks > 0
        });
    }

    /// What `pick` takes from the first buff in force that has it, with the level of that buff's skill.
    fn find<'a, T>(&self, attacker: Attacker<'a>, pick: impl Fn(&'a Buff) -> Option<T>) -> Option<(T, u32)> {
        let is_on = |skill: &Skill| skill.trigger == Trigger::Passive || self.ticks_left(skill) > 0;
        let found = attacker.learned(|skill| pick(skill.buff.as_ref()?).filter(|_| is_on(skill)));
        found.map(|(picked, _, level)| (picked, level))
    }

    /// The share of its usual time that an attack takes.
    pub fn attack_time(&self, attacker: Attacker) -> f64 {
        self.find(attacker, |buff| buff.attack_time.as_ref()).map_or(1.0, |(percent, level)| percent.at(level) / 100.0)
    }

    /// The arrows that `skill` uses up.
    pub fn ammo_cost(&self, skill: &Skill, attacker: Attacker) -> u32 {
        if self.has_free_ammo(attacker) { 0 } else { skill.cost.ammo }
    }

    pub fn has_free_ammo(&self, attacker: Attacker) -> bool {
        self.find(attacker, |buff| buff.free_ammo.then_some(())).is_some()
    }
}

fn is_like(name: &str, skill: &Skill, attacker: Attacker) -> bool {
    let named = attacker.skills.iter().find(|other| other.name == name).and_then(|other| other.buff.as_ref());
    name == skill.name || named.zip(skill.buff.as_ref()).is_some_and(|(a, b)| a.overlaps(b))
}
