//! Everything that damage depends on, apart from the packet and the generator.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::reflect::Reflect;

use super::{ArcherTuning, CombatTuning, DummyTuning, GameData, MobKind, Role, Skill, TargetStats, Weapon};
use crate::adventure::Adventure;
use crate::error::Result;
use crate::names;
use crate::tuning::{Constant, Described, Kind, Sections, Value};

#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub(crate) struct Rules {
    pub archer: ArcherTuning,
    pub dummy: DummyTuning,
    pub combat: CombatTuning,
    #[reflect(ignore, clone)]
    pub book: SkillBook,
}

impl Sections for Rules {
    fn sections(&self) -> Vec<(&'static str, &dyn Described)> {
        vec![("archer", &self.archer), ("levels", &self.book), ("dummy", &self.dummy), ("combat", &self.combat)]
    }

    fn sections_mut(&mut self) -> Vec<(&'static str, &mut dyn Described)> {
        vec![
            ("archer", &mut self.archer),
            ("levels", &mut self.book),
            ("dummy", &mut self.dummy),
            ("combat", &mut self.combat),
        ]
    }
}

/// The skills and mob kinds, and the archer's level in each skill.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SkillBook {
    pub data: Arc<GameData>,
    /// Skills below their top level. The rest follow it when the data changes.
    lowered: BTreeMap<String, u32>,
}

impl Default for SkillBook {
    fn default() -> Self {
        Self { data: GameData::built_in(), lowered: BTreeMap::new() }
    }
}

impl SkillBook {
    /// Replaces or adds the skills and mob kinds in the RON `text`, by name.
    pub fn add_data(&mut self, text: &str) -> Result<()> {
        self.data = Arc::new(self.data.with_text(text)?);
        Ok(())
    }

    pub fn level(&self, skill: &Skill) -> u32 {
        self.lowered.get(&skill.name).map_or(skill.max_level, |&level| level.min(skill.max_level))
    }

    /// The first skill with this role that is learned, and its level.
    pub fn learned(&self, role: Role) -> Option<(&Skill, u32)> {
        self.data
            .skills
            .iter()
            .filter(|skill| skill.role == role)
            .map(|skill| (skill, self.level(skill)))
            .find(|(_, level)| *level > 0)
    }

    /// Shot, bonk or swing. A data file can replace these but not remove them.
    pub fn basic(&self, role: Role) -> &Skill {
        let found = self.data.skills.iter().find(|skill| skill.role == role && skill.ids.is_empty());
        found.expect("the basic attacks are built in")
    }

    pub fn attacks(&self) -> impl Iterator<Item = &Skill> {
        self.data.skills.iter().filter(|skill| skill.role != Role::CriticalShot && !skill.role.is_buff())
    }

    pub fn skill(&self, name: &str) -> Option<&Skill> {
        self.data.skills.iter().find(|skill| skill.name == name)
    }

    /// The attacks and buffs that have a key. In an adventure, only those that its hero can learn.
    pub fn on_keys(&self) -> impl Iterator<Item = (u8, &Skill)> {
        let keyed = self.data.skills.iter().filter_map(|skill| Some((skill.key?, skill)));
        keyed.filter(|(_, skill)| {
            let is_taught = |adventure: &Adventure| adventure.growth.skills.iter().any(|(name, _)| *name == skill.name);
            skill.role != Role::CriticalShot && self.data.adventure.as_ref().is_none_or(is_taught)
        })
    }

    /// Sets the level of every skill that has one.
    pub fn learn(&mut self, mut level_of: impl FnMut(&Skill) -> u32) {
        self.lowered = self
            .levelled()
            .filter_map(|skill| {
                Some((skill.name.clone(), level_of(skill))).filter(|(_, level)| *level < skill.max_level)
            })
            .collect();
    }

    pub fn attack(&self, name: &str) -> Result<&Skill> {
        names::find("attack", name, Vec::from_iter(self.attacks().map(|skill| (&skill.name, skill))))
    }

    pub fn levelled(&self) -> impl Iterator<Item = &Skill> {
        self.data.skills.iter().filter(|skill| !skill.ids.is_empty())
    }
}

impl Described for SkillBook {
    fn describe(&self) -> Vec<Constant> {
        let describe = |skill: &Skill| Constant {
            key: format!("levels.{}", skill.level_name()),
            group: "Skill levels",
            unit: "",
            description: format!("The level of {}. At 0 it is not learned.", skill.title()),
            kind: Kind::Number { min: 0.0, max: skill.max_level.into(), whole: true },
        };
        self.levelled().map(describe).collect()
    }

    fn value(&self, name: &str) -> Option<Value> {
        self.levelled().find(|skill| skill.level_name() == name).map(|skill| Value::Number(self.level(skill).into()))
    }

    fn store(&mut self, name: &str, value: Value) {
        let skill =
            self.levelled().find(|skill| skill.level_name() == name).map(|skill| (skill.name.clone(), skill.max_level));
        if let (Some((name, top)), Value::Number(level)) = (skill, value) {
            if (level as u32) < top {
                self.lowered.insert(name, level as u32);
            } else {
                self.lowered.remove(&name);
            }
        }
    }
}

impl Rules {
    pub fn adventure(&self) -> Option<&Adventure> {
        self.book.data.adventure.as_ref()
    }

    pub fn attack_ms(&self) -> f64 {
        match self.archer.weapon {
            Weapon::Bow => self.combat.bow_ms,
            Weapon::Crossbow => self.combat.crossbow_ms,
        }
    }

    pub fn dummy_target(&self) -> TargetStats {
        TargetStats { level: self.dummy.level, pdd: self.dummy.pdd, mdd: self.dummy.mdd, avoid: self.dummy.avoid }
    }

    pub fn target(&self, kind: &MobKind) -> TargetStats {
        if kind.training {
            self.dummy_target()
        } else {
            TargetStats { level: kind.level, pdd: kind.pdd, mdd: kind.mdd, avoid: kind.avoid }
        }
    }

    /// Gives the dummy the HP and defences of `kind`.
    pub fn aim_at(&mut self, kind: &MobKind) {
        let (TargetStats { level, pdd, mdd, avoid }, hp) = (self.target(kind), self.full_hp(kind));
        let dummy = &mut self.dummy;
        (dummy.level, dummy.pdd, dummy.mdd, dummy.avoid, dummy.hp) = (level, pdd, mdd, avoid, hp);
    }

    pub fn describe_target(&self, kind: &MobKind) -> String {
        let TargetStats { level, pdd, mdd, avoid } = self.target(kind);
        format!("level {level}, {} HP, defence {pdd}, magic defence {mdd}, avoid {avoid}", self.full_hp(kind))
    }

    pub fn full_hp(&self, kind: &MobKind) -> u32 {
        if kind.training { self.dummy.hp } else { kind.hp }
    }
}
