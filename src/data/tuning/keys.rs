//! The tuning keys of a fight: each class's stats, each skill's level, the dummy's stats and the constants.

use super::Rules;
use crate::mechanics::damage::{Class, Skill};
use crate::plumbing::constants::{Constant, Described, Kind, Sections, Value};

/// What `class` calls a field of its stats: its `arrows` may be `stars`. None if it has no use for the field.
fn key_name(class: &Class, field: &str) -> Option<String> {
    match field.strip_prefix("arrow") {
        Some(rest) => (!class.ammo.is_empty()).then(|| format!("{}{rest}", class.ammo)),
        None => Some(field.to_owned()),
    }
}

impl Rules {
    /// The class and the field of its stats that a key names.
    fn stat_named<'a>(&self, section: &str, name: &'a str) -> Option<(&Class, &'a str)> {
        let class = self.catalog.classes.iter().find(|class| class.name == section)?;
        let of_ammo =
            ["arrows", "arrow_attack"].into_iter().find(|field| key_name(class, field).is_some_and(|it| it == name));
        Some((class, of_ammo.unwrap_or(name)))
    }

    fn skill_named(&self, name: &str) -> Option<&Skill> {
        self.catalog
            .levelled()
            .find(|skill| skill.name.bytes().map(|c| if c == b'-' { b'_' } else { c }).eq(name.bytes()))
    }

    /// The keys of one class's stats.
    pub fn stat_constants(&self, class: &Class) -> Vec<Constant> {
        let renamed = |constant: Constant| {
            let name = key_name(class, constant.key.rsplit('.').next()?)?;
            Some(Constant { key: format!("{}.{name}", class.name), group: class.title(), ..constant })
        };
        class.stats.describe().into_iter().filter_map(renamed).collect()
    }

    /// The keys of the levels of the skills that are `wanted`.
    pub fn level_constants(&self, wanted: impl Fn(&Skill) -> bool) -> Vec<Constant> {
        let describe = |skill: &Skill| Constant {
            key: format!("levels.{}", skill.level_name()),
            group: "Skill levels".to_owned(),
            unit: "",
            description: format!("The level of {}. At 0 it is not learned.", skill.title()),
            kind: Kind::Number { min: 0.0, max: skill.max_level.into(), whole: true },
        };
        self.catalog.levelled().filter(|skill| wanted(skill)).map(describe).collect()
    }
}

impl Sections for Rules {
    fn constants(&self) -> Vec<Constant> {
        let stats = self.catalog.classes.iter().flat_map(|class| self.stat_constants(class));
        stats.chain(self.level_constants(|_| true)).chain(self.dummy.describe()).chain(self.combat.describe()).collect()
    }

    fn get(&self, key: &str) -> Option<Value> {
        match key.split_once('.')? {
            ("dummy", name) => self.dummy.value(name),
            ("combat", name) => self.combat.value(name),
            ("levels", name) => Some(Value::Number(self.levels.level(self.skill_named(name)?).into())),
            (section, name) => {
                self.stat_named(section, name).and_then(|(class, field)| self.stats_of(class).value(field))
            }
        }
    }

    fn put(&mut self, key: &str, value: Value) {
        match key.split_once('.').unwrap_or_default() {
            ("dummy", name) => self.dummy.store(name, value),
            ("combat", name) => self.combat.store(name, value),
            ("levels", name) => {
                if let (Some(skill), Value::Number(level)) = (self.skill_named(name).cloned(), value) {
                    self.levels.learn(&skill, level as u32);
                }
            }
            (section, name) => {
                if let Some((class, field)) = self.stat_named(section, name) {
                    let mut stats = self.stats_of(class).clone();
                    stats.store(field, value);
                    self.set_stats(section, stats);
                }
            }
        }
    }
}
