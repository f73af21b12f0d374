//! The part of a tuning that a fight runs under.

use std::sync::Arc;

use bevy::reflect::Reflect;

use crate::data::adventure::Adventure;
use crate::data::catalog::{Catalog, MobKind};
use crate::mechanics::damage::{Attacker, CombatTuning, DummyAttack, DummyTuning, Skill, Skills, Stats, TargetStats};
use crate::plumbing::constants::{Constant, Described, Kind, Sections, Value};
use crate::plumbing::error::Result;

#[derive(Reflect, Clone, Debug, PartialEq)]
pub(crate) struct Rules {
    /// The stats and skill levels that an archer starts with. In play, each has its own.
    pub archer: Stats,
    pub levels: Skills,
    pub dummy: DummyTuning,
    pub combat: CombatTuning,
    #[reflect(ignore, clone, default = "Catalog::built_in")]
    pub catalog: Arc<Catalog>,
}

impl Default for Rules {
    fn default() -> Self {
        let (archer, levels, dummy, combat) = Default::default();
        Self { archer, levels, dummy, combat, catalog: Catalog::built_in() }
    }
}

impl Sections for Rules {
    const NAMES: &[&str] = &["archer", "levels", "dummy", "combat"];

    fn section(&self, name: &str) -> Option<&dyn Described> {
        Some(match name {
            "archer" => &self.archer,
            "levels" => self,
            "dummy" => &self.dummy,
            "combat" => &self.combat,
            _ => return None,
        })
    }

    fn section_mut(&mut self, name: &str) -> Option<&mut dyn Described> {
        Some(match name {
            "archer" => &mut self.archer,
            "levels" => self,
            "dummy" => &mut self.dummy,
            "combat" => &mut self.combat,
            _ => return None,
        })
    }
}

/// The `levels.*` keys, of which there is one for each skill in the catalog.
impl Described for Rules {
    fn describe(&self) -> Vec<Constant> {
        let describe = |skill: &Skill| Constant {
            key: format!("levels.{}", skill.level_name()),
            group: "Skill levels",
            unit: "",
            description: format!("The level of {}. At 0 it is not learned.", skill.title()),
            kind: Kind::Number { min: 0.0, max: skill.max_level.into(), whole: true },
        };
        self.catalog.levelled().map(describe).collect()
    }

    fn value(&self, name: &str) -> Option<Value> {
        let skill = self.catalog.levelled().find(|skill| skill.level_name() == name)?;
        Some(Value::Number(self.levels.level(skill).into()))
    }

    fn store(&mut self, name: &str, value: Value) {
        if let (Some(skill), Value::Number(level)) = (self.catalog.levelled().find(|it| it.level_name() == name), value)
        {
            self.levels.learn(skill, level as u32);
        }
    }
}

impl Rules {
    /// Replaces or adds the skills and mob kinds in the RON `text`, by name.
    pub fn add_data(&mut self, text: &str) -> Result<()> {
        self.catalog = Arc::new(self.catalog.with_text(text)?);
        Ok(())
    }

    pub fn adventure(&self) -> Option<&Adventure> {
        self.catalog.adventure.as_ref()
    }

    /// An archer with the starting values.
    pub fn attacker(&self) -> Attacker<'_> {
        self.attacker_with(&self.archer, &self.levels)
    }

    pub fn attacker_with<'a>(&'a self, stats: &'a Stats, levels: &'a Skills) -> Attacker<'a> {
        Attacker { stats, levels, skills: &self.catalog.skills, combat: &self.combat }
    }

    /// That archer's `skill` on dummies that are `distance` ahead.
    pub fn practice<'a>(&'a self, skill: &'a Skill, dummies: u32, distance: f64) -> DummyAttack<'a> {
        DummyAttack::new(self.attacker(), &self.dummy, skill, dummies, distance)
    }

    pub fn target(&self, kind: &MobKind) -> TargetStats {
        if kind.training {
            self.dummy.target()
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
