//! The part of a tuning that a fight runs under.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::reflect::Reflect;

use crate::data::adventure::Adventure;
use crate::data::catalog::{Catalog, MobKind};
use crate::mechanics::damage::{
    Attacker, Boosts, Class, CombatTuning, DummyAttack, DummyTuning, Skill, Skills, Stats, TargetStats, Trigger,
};
use crate::plumbing::error::Result;
use crate::plumbing::names;

#[derive(Reflect, Clone, Debug, PartialEq)]
pub(crate) struct Rules {
    /// The stats that each class starts with, where they are not those of its entry. In play, each hero has its own.
    stats: BTreeMap<String, Stats>,
    /// The skill levels that heroes start with, and the class that questions are answered for.
    pub levels: Skills,
    pub dummy: DummyTuning,
    pub combat: CombatTuning,
    #[reflect(ignore, clone, default = "Catalog::built_in")]
    pub catalog: Arc<Catalog>,
}

impl Default for Rules {
    fn default() -> Self {
        let (stats, levels, dummy, combat) = Default::default();
        Self { stats, levels, dummy, combat, catalog: Catalog::built_in() }
    }
}

impl Rules {
    /// Replaces or adds the skills and mob kinds in the RON `text`, by name.
    pub fn add_data(&mut self, text: &str) -> Result<()> {
        self.catalog = Arc::new(self.catalog.with_text(text)?);
        Ok(())
    }

    /// As its class plays it.
    pub fn adventure(&self) -> Option<&Adventure> {
        Some(self.catalog.adventure.as_ref()?.of(&self.levels.class))
    }

    pub fn class(&self) -> &Class {
        self.catalog.class(&self.levels.class)
    }

    /// The same rules, answering for another class.
    pub fn for_class(&self, name: &str) -> Self {
        let mut own = self.clone();
        own.levels.class.clone_from(&self.catalog.class(name).name);
        own
    }

    /// The same rules, answering for a hero with these stats and skills.
    pub fn for_hero(&self, stats: &Stats, skills: &Skills) -> Self {
        let mut own = Self { levels: skills.clone(), ..self.clone() };
        own.set_stats(&skills.class, stats.clone());
        own
    }

    /// Those that its class starts with.
    pub fn stats(&self) -> &Stats {
        self.stats_of(self.class())
    }

    pub fn stats_of<'a>(&'a self, class: &'a Class) -> &'a Stats {
        self.stats.get(&class.name).unwrap_or(&class.stats)
    }

    pub fn set_stats(&mut self, class: &str, stats: Stats) {
        let class = self.catalog.class(class);
        if stats == class.stats {
            self.stats.remove(&class.name)
        } else {
            self.stats.insert(class.name.clone(), stats)
        };
    }

    /// A hero of its class with the starting values.
    pub fn attacker(&self) -> Attacker<'_> {
        self.attacker_with(self.stats(), &self.levels)
    }

    pub fn attacker_with<'a>(&'a self, stats: &'a Stats, levels: &'a Skills) -> Attacker<'a> {
        let Catalog { skills, weapons, .. } = &*self.catalog;
        let class = self.catalog.class(&levels.class);
        Attacker { stats, levels, class, boosts: &Boosts::NONE, skills, weapons, combat: &self.combat }
    }

    /// The skill of its class that has this title, however it is spelt.
    pub fn skill_titled(&self, title: &str) -> Option<&Skill> {
        let (class, key) = (self.class(), names::key(title));
        let own = || self.catalog.levelled().filter(|skill| class.knows(skill));
        own()
            .find(|skill| names::key(&skill.name) == key)
            .or_else(|| own().find(|skill| names::key(&skill.title) == key))
    }

    /// The skills that `class` has on a key, each with that key. In an adventure, only those that it can learn there.
    pub fn on_keys<'a>(&'a self, class: &'a Class) -> impl Iterator<Item = (u8, &'a Skill)> {
        let taught = self.catalog.adventure.as_ref().map(|adventure| &adventure.of(&class.name).growth.skills);
        let keyed = self.catalog.skills.iter().filter_map(|skill| Some((class.key_of(skill)?, skill)));
        keyed.filter(move |(_, skill)| {
            skill.trigger != Trigger::Passive
                && taught.is_none_or(|list| list.iter().any(|(name, _)| *name == skill.name))
        })
    }

    /// That hero's `skill` on dummies that are `distance` ahead.
    pub fn practice<'a>(&'a self, skill: &'a Skill, dummies: u32, distance: f64) -> DummyAttack<'a> {
        DummyAttack::new(self.attacker(), &self.dummy, skill, dummies, distance)
    }

    pub fn target(&self, kind: &MobKind) -> TargetStats {
        if kind.training {
            self.dummy.target()
        } else {
            let MobKind { level, pdd, mdd, avoid, elements, undead, .. } = *kind;
            TargetStats { level, pdd, mdd, avoid, elements, undead }
        }
    }

    /// Gives the dummy the HP and defences of `kind`.
    pub fn aim_at(&mut self, kind: &MobKind) {
        let (TargetStats { level, pdd, mdd, avoid, elements, undead }, hp) = (self.target(kind), self.full_hp(kind));
        let dummy = &mut self.dummy;
        (dummy.level, dummy.pdd, dummy.mdd, dummy.avoid, dummy.hp) = (level, pdd, mdd, avoid, hp);
        [dummy.fire, dummy.ice, dummy.lightning, dummy.poison, dummy.holy] = elements.0.map(u32::from);
        dummy.undead = undead;
    }

    pub fn describe_target(&self, kind: &MobKind) -> String {
        let TargetStats { level, pdd, mdd, avoid, .. } = self.target(kind);
        format!("level {level}, {} HP, defence {pdd}, magic defence {mdd}, avoid {avoid}", self.full_hp(kind))
    }

    pub fn full_hp(&self, kind: &MobKind) -> u32 {
        if kind.training { self.dummy.hp } else { kind.hp }
    }
}
