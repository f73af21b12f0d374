//! Who attacks: stats and skill levels, with the skills and constants that give them meaning.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{
    Boost, Boosts, Class, CombatTuning, Critical, Formula, Skill, SkillArt, Stats, Trigger, Weapon, WeaponKind,
};

/// How long an archer's buff takes to cast.
const CAST_MS: f64 = 450.0;
/// At speed 6, how long any other hero's spells and buffs take, and when they take effect.
const SPELL_FRAMES: (f64, f64) = (800.0, 450.0);
const BUFF_FRAMES: (f64, f64) = (600.0, 300.0);
const SPELL_SPEED: f64 = 6.0;
/// The client rounds an attack's times up to this.
const FRAME_MS: f64 = 30.0;

/// A character's class, and its level in each skill. The tuning's `levels.*` keys are the levels that it starts with.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Default)]
pub struct Skills {
    /// Empty for the game's usual one.
    pub(crate) class: String,
    /// Only those below their top level, so that the others follow the top when the data changes.
    lowered: BTreeMap<String, u32>,
}

impl Skills {
    /// The name of its class.
    pub fn class(&self) -> &str {
        &self.class
    }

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
    pub class: &'a Class,
    /// What is in force, apart from what `stats` already count.
    pub boosts: &'a Boosts,
    /// Those of every class.
    pub skills: &'a [Skill],
    pub weapons: &'a [WeaponKind],
    pub combat: &'a CombatTuning,
}

impl<'a> Attacker<'a> {
    pub fn level(self, skill: &Skill) -> u32 {
        if self.class.knows(skill) { self.levels.level(skill) } else { 0 }
    }

    /// Whether it has learned the skill, and holds a weapon for it.
    pub fn can_use(self, skill: &Skill) -> bool {
        self.level(skill) > 0 && skill.goes_with(self.stats.weapon)
    }

    /// None for a bow, whose numbers are constants.
    pub fn weapon(self) -> Option<&'a WeaponKind> {
        self.weapons.iter().find(|kind| kind.name == self.stats.weapon)
    }

    /// What `pick` takes from the first learned skill that has it, with that skill and its level.
    pub fn learned<T>(self, pick: impl Fn(&'a Skill) -> Option<T>) -> Option<(T, &'a Skill, u32)> {
        let picked = self.skills.iter().filter_map(|skill| Some((pick(skill)?, skill, self.level(skill))));
        picked.into_iter().find(|(_, skill, _)| self.can_use(skill))
    }

    /// The attack that may follow `first`, and its chance in percent.
    pub fn follow_up(self, first: &Skill) -> Option<(&'a Skill, f64)> {
        let chance = |skill: &'a Skill| match &skill.trigger {
            Trigger::After { skills, chance } if skills.is_empty() || skills.contains(&first.name) => Some(chance),
            _ => None,
        };
        self.learned(chance).map(|(chance, skill, level)| (skill, chance.at(level)))
    }

    /// The chance and the damage of a critical hit, in percent.
    pub fn critical(self) -> Option<(f64, f64)> {
        let (Critical { chance, damage }, _, level) = self.learned(|skill| skill.buff.as_ref()?.critical.as_ref())?;
        Some((chance.at(level), damage.at(level)))
    }

    /// One of the attack key's attacks, which everyone has. A data file can replace them but not remove them.
    pub fn basic(self, name: &str) -> &'a Skill {
        self.skills.iter().find(|skill| skill.name == name).expect("the basic attacks are built in")
    }

    /// What the attack key does to a mob that is not at point-blank range.
    pub fn plain_attack(self, has_ammo: bool) -> &'a Skill {
        self.basic(match (self.weapon().map(|kind| kind.throws.is_some()), has_ammo || self.boosts.free_ammo) {
            (None, true) => "shot",
            (None, false) => "swing",
            (Some(true), true) => "throw",
            (Some(true), false) => "punch",
            (Some(false), _) => "attack",
        })
    }

    /// Whether the attack key can do this with its weapon.
    pub fn has_basic(self, skill: &Skill) -> bool {
        let unaided = Attacker { boosts: &Boosts::NONE, ..self };
        [true, false].into_iter().any(|has_ammo| unaided.plain_attack(has_ammo).name == skill.name)
            || (skill.formula == Some(Formula::Bonk) && self.weapon().is_none())
    }

    /// Those that deal damage, of its class and with its weapon, whether or not it has learned them.
    pub fn attacks(self) -> impl Iterator<Item = &'a Skill> {
        let is_own =
            move |skill: &&Skill| if skill.is_basic() { self.has_basic(skill) } else { self.class.knows(skill) };
        self.skills.iter().filter(|skill| skill.deals_damage()).filter(is_own)
    }

    /// The arrows or stars that `skill` uses up.
    pub fn ammo_cost(self, skill: &Skill) -> u32 {
        if self.boosts.free_ammo { 0 } else { skill.cost.ammo }
    }

    /// How long a plain attack takes. With a bow, buffs are not counted.
    pub fn attack_ms(self) -> f64 {
        match self.stats.weapon {
            Weapon::Bow => self.combat.bow_ms,
            Weapon::Crossbow => self.combat.crossbow_ms,
            _ => self.timing(self.basic("attack"), false).0,
        }
    }

    /// In ms: how long `skill` takes, and when it hits or its first missile leaves.
    pub fn timing(self, skill: &Skill, is_stab: bool) -> (f64, f64) {
        let share = (100.0 + self.boosts.of(Boost::AttackTime)) / 100.0;
        let Some(kind) = self.weapon() else {
            let usual =
                if self.stats.weapon == Weapon::Crossbow { self.combat.crossbow_ms } else { self.combat.bow_ms };
            return (if skill.is_attack() { usual * share } else { CAST_MS }, self.combat.windup_ms);
        };
        let own_speed = (f64::from(kind.speed) + self.boosts.of(Boost::AttackSpeed)).clamp(2.0, 9.0);
        let ((length, hit), speed) = match skill.formula {
            None | Some(Formula::Heal) => (BUFF_FRAMES, SPELL_SPEED),
            Some(Formula::Magic) => (SPELL_FRAMES, SPELL_SPEED),
            Some(_) => (kind.blow(is_stab).frames, own_speed),
        };
        let scaled = |ms: f64| (ms * (speed + 10.0) / 16.0 / FRAME_MS).ceil() * FRAME_MS * share;
        let length = skill.frames.unwrap_or(length);
        (scaled(length), scaled(skill.hits_at.unwrap_or(hit).min(length)))
    }

    /// The skill's own, and where it names none the weapon's.
    pub fn art(self, skill: &Skill) -> SkillArt {
        let uses_weapon = skill.formula.is_some_and(|formula| !formula.is_spell());
        let usual = self.weapon().filter(|_| uses_weapon).map(|kind| kind.art.clone()).unwrap_or_default();
        let or = |own: &String, usual: String| if own.is_empty() { usual } else { own.clone() };
        SkillArt {
            trail: or(&skill.art.trail, usual.trail),
            missile: or(&skill.art.missile, usual.missile),
            impact: or(&skill.art.impact, usual.impact),
        }
    }
}
