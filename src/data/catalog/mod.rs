//! The skills, the kinds of mob and perhaps an adventure, as a data file lists them. A designer's file replaces or
//! adds entries by name.

#[cfg(feature = "window")]
mod differences;
mod migration;
mod mob_attack;
mod mob_kind;
mod mob_names;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

pub(crate) use migration::migrate_text;
pub(crate) use mob_attack::{AttackKind, MobAttack};
pub(crate) use mob_kind::{Gait, MobKind};

use crate::data::adventure::{Adventure, first_fault};
use crate::mechanics::damage::{Skill, Trigger};
use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::files::ron::{self, Version, is_default};
use crate::plumbing::names;

const MAX_ENTRIES: usize = 256;

static BUILT_IN: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
    let skills = Catalog::default().with_text(include_str!("../../../assets/data/skills.ron"));
    let all = skills.and_then(|data| data.with_text(include_str!("../../../assets/data/mobs.ron")));
    Arc::new(all.expect("the built-in data is valid"))
});

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Catalog {
    version: Version,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "migration::skills")]
    pub skills: Vec<Skill>,
    #[serde(skip_serializing_if = "is_default")]
    pub mobs: Vec<MobKind>,
    #[serde(skip_serializing_if = "is_default")]
    pub adventure: Option<Adventure>,
}

impl Catalog {
    pub fn built_in() -> Arc<Self> {
        BUILT_IN.clone()
    }

    /// This data with the entries of a RON file laid over it.
    pub fn with_text(&self, text: &str) -> Result<Self> {
        self.with(ron::parse(text)?).map_err(|(name, error)| match text.find(&format!("\"{name}\"")) {
            Some(offset) => error.at_byte(text, offset),
            None => error,
        })
    }

    /// On failure, also gives the name of the entry at fault.
    pub fn with(&self, overlay: Self) -> Result<Self, (String, Error)> {
        let refuse = |name: &str, fault: &str| Err((name.to_owned(), Error::new(format!("{}: {fault}", quoted(name)))));
        if overlay.skills.len().max(overlay.mobs.len()) > MAX_ENTRIES {
            return Err((String::new(), Error::new(format!("a list may have at most {MAX_ENTRIES} entries"))));
        }
        let skills = overlay.skills.iter().map(|skill| (&*skill.name, skill.fault()));
        let entries: Vec<_> = skills.chain(overlay.mobs.iter().map(|mob| (&*mob.name, mob.fault()))).collect();
        if let Some((name, fault)) = first_fault(&entries).or_else(|| overlay.adventure.as_ref()?.fault()) {
            return refuse(name, fault);
        }
        let mut data = self.clone();
        for skill in &overlay.skills {
            // A new skill takes its key from whichever had it.
            data.skills.iter_mut().filter(|old| old.key == skill.key).for_each(|old| old.key = None);
            replace_or_add(&mut data.skills, skill, |skill| &skill.name);
        }
        for mob in &overlay.mobs {
            replace_or_add(&mut data.mobs, mob, |mob| &mob.name);
        }
        for skill in &overlay.skills {
            let clashes =
                |other: &&Skill| other.name != skill.name && other.ids.iter().any(|id| skill.ids.contains(id));
            if let Some(other) = data.skills.iter().find(clashes) {
                return refuse(&skill.name, &format!("it shares an id with `{}`", other.name));
            }
        }
        if let Some(adventure) = overlay.adventure {
            let skills = Vec::from_iter(data.skills.iter().map(|skill| skill.name.clone()));
            data.adventure = Some(adventure.settled(&skills, |mob| data.mob_name(mob)));
        }
        Ok(data)
    }

    pub fn skill(&self, name: &str) -> Option<&Skill> {
        self.skills.iter().find(|skill| skill.name == name)
    }

    pub fn attacks(&self) -> impl Iterator<Item = &Skill> {
        self.skills.iter().filter(|skill| skill.is_attack())
    }

    /// The attack that a user means by `name`.
    pub fn attack(&self, name: &str) -> Result<&Skill> {
        names::find("attack", name, Vec::from_iter(self.attacks().map(|skill| (&skill.name, skill))))
    }

    /// The skills that have levels, which is all but the basic attacks.
    pub fn levelled(&self) -> impl Iterator<Item = &Skill> {
        self.skills.iter().filter(|skill| !skill.is_basic())
    }

    /// The skills that have a key, each with that key. In an adventure, only those that its hero can learn.
    pub fn on_keys(&self) -> impl Iterator<Item = (u8, &Skill)> {
        let keyed = self.skills.iter().filter_map(|skill| Some((skill.key?, skill)));
        keyed.filter(|(_, skill)| {
            let is_taught = |adventure: &Adventure| adventure.growth.skills.iter().any(|(name, _)| *name == skill.name);
            skill.trigger != Trigger::Passive && self.adventure.as_ref().is_none_or(is_taught)
        })
    }

    /// As RON, with `depth` levels opened up.
    pub fn to_ron(&self, depth: usize) -> String {
        ron::write(self, depth)
    }

    /// Whether they are equal in all but their order.
    pub fn has_same_entries(&self, other: &Self) -> bool {
        self.beyond(other) == Self::default() && other.beyond(self) == Self::default()
    }

    /// The entries that `base` lacks or has otherwise.
    pub fn beyond(&self, base: &Self) -> Self {
        Self {
            version: Version,
            skills: self.skills.iter().filter(|skill| !base.skills.contains(skill)).cloned().collect(),
            mobs: self.mobs.iter().filter(|mob| !base.mobs.contains(mob)).cloned().collect(),
            adventure: self.adventure.clone().filter(|_| self.adventure != base.adventure),
        }
    }
}

fn replace_or_add<T: Clone>(list: &mut Vec<T>, entry: &T, name: impl Fn(&T) -> &String) {
    match list.iter_mut().find(|old| name(old) == name(entry)) {
        Some(old) => *old = entry.clone(),
        None => list.push(entry.clone()),
    }
}
