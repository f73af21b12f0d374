//! What differs between two sets of skills and mobs, field by field.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::Value;

use super::{Catalog, MobKind};
use crate::plumbing::error::printable;

type FieldTexts = BTreeMap<String, String>;

impl Catalog {
    /// A row for each field that `new` has otherwise: its label, its value here, and its value there.
    pub fn differences(&self, new: &Self) -> Vec<[String; 3]> {
        let (changed, before) = (new.beyond(self), self.beyond(new));
        let mut rows = Vec::new();
        let [mut old_entries, mut new_entries] = [&before, &changed].map(Self::entries);
        for name in BTreeSet::from_iter(old_entries.keys().chain(new_entries.keys()).cloned()) {
            match (old_entries.remove(&name), new_entries.remove(&name)) {
                (Some(old), Some(new)) => {
                    let keys = BTreeSet::from_iter(old.keys().chain(new.keys()));
                    let value = |side: &FieldTexts, key| side.get(key).map_or("default".to_owned(), printable);
                    let differing = keys.into_iter().filter(|key| old.get(*key) != new.get(*key));
                    rows.extend(differing.map(|key| [format!("{name}{key}"), value(&old, key), value(&new, key)]));
                }
                (Some(_), None) => rows.push([name, "listed".to_owned(), "none".to_owned()]),
                (None, _) => rows.push([name, "none".to_owned(), "listed".to_owned()]),
            }
        }
        rows
    }

    fn entries(&self) -> BTreeMap<String, FieldTexts> {
        // EXP that follows from the HP is a difference too.
        let with_exp = |mob: &MobKind| MobKind { exp: Some(mob.exp()), ..mob.clone() };
        let mobs = self.mobs.iter().map(|mob| (mob.name.clone(), fields(&with_exp(mob))));
        let skills = self.skills.iter().map(|skill| (format!("skill {}", skill.name), fields(skill)));
        let classes = self.classes.iter().map(|class| (format!("class {}", class.name), fields(class)));
        let weapons = self.weapons.iter().map(|kind| (kind.name.title(), fields(kind)));
        mobs.chain(skills)
            .chain(classes)
            .chain(weapons)
            .chain(self.adventure.iter().map(|it| ("adventure".to_owned(), fields(it))))
            .collect()
    }
}

fn fields(entry: &impl Serialize) -> FieldTexts {
    let mut fields = FieldTexts::new();
    flatten(String::new(), serde_json::to_value(entry).unwrap_or_default(), &mut fields);
    fields
}

/// An element of a list goes by its name, or else by its place from 1.
fn flatten(path: String, value: Value, fields: &mut FieldTexts) {
    match value {
        Value::Object(parts) => {
            parts.into_iter().for_each(|(key, part)| flatten(format!("{path}.{key}"), part, fields))
        }
        Value::Array(list) if list.iter().any(Value::is_object) => {
            for (place, part) in (1..).zip(list) {
                let key = part["name"].as_str().map_or_else(|| format!("{place}"), str::to_owned);
                flatten(format!("{path}.{key}"), part, fields);
            }
        }
        Value::String(text) => _ = fields.insert(path, text),
        other => _ = fields.insert(path, other.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_changed_field_is_a_row_and_so_is_the_exp_that_follows_hp() {
        let data = |mobs: &str| Catalog::built_in().with_text(&format!("(version: 2, mobs: [{mobs}])")).unwrap();
        let old = data(r#"(name: "grub", hp: 40, attacks: [(damage: 5)])"#);
        let new = data(r#"(name: "grub", hp: 100, look: Miner, attacks: [(damage: 6)]), (name: "yeti")"#);
        let expected = [
            ["grub.attacks.1.damage", "5", "6"],
            ["grub.exp", "2", "5"],
            ["grub.hp", "40", "100"],
            ["grub.look", "Acornling", "Miner"],
            ["yeti", "none", "listed"],
        ];
        assert_eq!(old.differences(&new), expected);
        assert!(new.differences(&new).is_empty());
    }
}
