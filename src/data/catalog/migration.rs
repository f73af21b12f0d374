//! Reads the skills of format versions 1 and 2, where a `role` stood for what is now several general fields.
//!
//! An entry is told to be old by its own fields, and not by its file's `version`, since many files were typed with none.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Error as _, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::mechanics::damage::{Buff, Cost, Critical, Formula, Shape, Skill, Status, Trigger};
use crate::plumbing::constants::Curve;
use crate::plumbing::error::{Result, quoted};
use crate::plumbing::files::ron;
use crate::plumbing::files::syntax::Source;

/// For `deserialize_with`: a list of skills, each in the fields of any version.
pub(super) fn skills<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Skill>, D::Error> {
    Ok(Vec::<ReadSkill>::deserialize(deserializer)?.into_iter().map(|read| read.skill).collect())
}

/// The text of a data file with its old skills in the current fields, so that it can be edited. Comments stay.
pub(crate) fn migrate_text(text: String) -> Result<String> {
    let mut source = Source(text);
    source.change_items("skills", |typed| {
        let ReadSkill { skill, was_old } = ron::parse(typed)?;
        was_old.then(|| Source::rewritten(typed, typed, &ron::write(&skill, 0))).transpose()
    })?;
    Ok(source.0)
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
enum OldRole {
    #[default]
    Shot,
    Bonk,
    Swing,
    Magic,
    MortalBlow,
    FinalAttack,
    CriticalShot,
    Knockback,
    Booster,
    SoulArrow,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
enum OldArea {
    #[default]
    Line,
    Pierce {
        falloff: f64,
    },
    Blast {
        x: f64,
        y: f64,
        first_percent: f64,
    },
    Rain {
        x: f64,
        y: f64,
    },
}

/// The fields that are gone.
#[derive(Default, PartialEq)]
struct OldFields {
    role: OldRole,
    arrows: Option<u32>,
    mobs: Option<u32>,
    area: OldArea,
    mp: Curve,
    chance: Curve,
    kill_chance: Curve,
    kill_below: Curve,
    seconds: Curve,
}

impl OldFields {
    /// `kept` has the fields that did not change.
    fn migrate(self, kept: Skill) -> Skill {
        let Self { role, area, mp, chance, kill_chance, kill_below, seconds, .. } = self;
        let (hits, targets) = (self.arrows.unwrap_or(1), self.mobs.unwrap_or(1));
        let ammo = if matches!(role, OldRole::Shot | OldRole::MortalBlow) { hits } else { 0 };
        let cost = Cost { mp, ammo, ..Cost::default() };
        let attack = |formula: Formula| {
            let shape = match area {
                OldArea::Line if matches!(formula, Formula::Bonk | Formula::Swing) => Shape::Melee,
                OldArea::Line => Shape::Missile,
                OldArea::Pierce { falloff } => Shape::Pierce { factor: falloff },
                OldArea::Blast { x, y, first_percent } => Shape::Blast { x, y, first_percent },
                OldArea::Rain { x, y } => Shape::Around { x: Curve::flat(x), y: Curve::flat(y) },
            };
            Skill {
                cost: cost.clone(),
                shape,
                hits: Curve::flat(hits.into()),
                targets,
                formula: Some(formula),
                ..kept.clone()
            }
        };
        let with_buff = |buff: Buff| Skill {
            cost: cost.clone(),
            buff: Some(buff),
            percent: Skill::default().percent,
            ..kept.clone()
        };
        let percent = kept.percent.clone();
        match role {
            OldRole::Shot => attack(Formula::Standard),
            OldRole::Bonk => attack(Formula::Bonk),
            OldRole::Swing => attack(Formula::Swing),
            OldRole::Magic => attack(Formula::Magic),
            OldRole::Knockback => Skill { status: Some(Status::Knockback { chance }), ..attack(Formula::Swing) },
            OldRole::FinalAttack => {
                Skill { trigger: Trigger::After { skills: Vec::new(), chance }, ..attack(Formula::Standard) }
            }
            OldRole::MortalBlow => Skill {
                trigger: Trigger::PointBlank { chance },
                status: (!kill_below.0.is_empty()).then_some(Status::Kill { chance: kill_chance, below: kill_below }),
                ..attack(Formula::Standard)
            },
            OldRole::CriticalShot => Skill {
                trigger: Trigger::Passive,
                ..with_buff(Buff { critical: Some(Critical { chance, damage: percent }), ..Buff::default() })
            },
            OldRole::Booster => with_buff(Buff { seconds, attack_time: Some(percent), ..Buff::default() }),
            OldRole::SoulArrow => with_buff(Buff { seconds, free_ammo: true, ..Buff::default() }),
        }
    }
}

/// The fields that came with version 3.
const NEW_FIELDS: &[&str] =
    &["trigger", "cost", "shape", "reach", "hits", "targets", "formula", "status", "buff", "movement"];

/// An entry's fields, less the old ones, which it keeps aside.
struct Sieve<'a, A> {
    fields: A,
    old: &'a mut OldFields,
    is_new: &'a mut bool,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Sieve<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        #[derive(Deserialize)]
        #[serde(field_identifier)]
        enum Field {
            Named(String),
        }

        while let Some(Field::Named(name)) = self.fields.next_key()? {
            match &*name {
                "role" => self.old.role = self.fields.next_value()?,
                "arrows" => self.old.arrows = Some(self.fields.next_value()?),
                "mobs" => self.old.mobs = Some(self.fields.next_value()?),
                "area" => self.old.area = self.fields.next_value()?,
                "mp" => self.old.mp = self.fields.next_value()?,
                "chance" => self.old.chance = self.fields.next_value()?,
                "kill_chance" => self.old.kill_chance = self.fields.next_value()?,
                "kill_below" => self.old.kill_below = self.fields.next_value()?,
                "seconds" => self.old.seconds = self.fields.next_value()?,
                other => {
                    *self.is_new |= NEW_FIELDS.contains(&other);
                    return seed.deserialize(name.into_deserializer()).map(Some);
                }
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.fields.next_value_seed(seed)
    }
}

#[derive(Default)]
struct ReadSkill {
    skill: Skill,
    was_old: bool,
}

impl<'de> Deserialize<'de> for ReadSkill {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Skill", &[], Self::default())
    }
}

impl<'de> Visitor<'de> for ReadSkill {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("struct Skill")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self, A::Error> {
        let (mut old, mut is_new) = (OldFields::default(), false);
        let skill =
            Skill::deserialize(MapAccessDeserializer::new(Sieve { fields, old: &mut old, is_new: &mut is_new }))?;
        if is_new && old != OldFields::default() {
            return Err(A::Error::custom(format!(
                "{} mixes old fields with new ones: `mp` now goes in `cost`, `arrows` is `hits`, `mobs` is `targets`, \
                 `area` is `shape`, and docs/combat.md has the rest",
                quoted(&skill.name)
            )));
        }
        Ok(Self { skill: if is_new { skill } else { old.migrate(skill) }, was_old: !is_new })
    }
}
