//! The classes, weapons, skills and kinds of mob, and perhaps an adventure, as a data file lists them. A designer's file replaces or
//! adds entries by name.

mod classes;
#[cfg(feature = "window")]
mod differences;
#[cfg(feature = "window")]
mod editing;
#[cfg(feature = "window")]
mod merging;
mod migration;
mod mob_attack;
mod mob_kind;
mod mob_names;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

#[cfg(feature = "window")]
pub(crate) use editing::{TYPES, name_from};
pub(crate) use migration::migrate_text;
pub(crate) use mob_attack::{AttackKind, MobAttack, SAME_HEIGHT};
pub(crate) use mob_kind::{Gait, MobKind};

use crate::data::adventure::{Adventure, first_fault};
use crate::mechanics::damage::{Class, Skill, WeaponKind};
use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::files::ron::{self, Version, is_default};
use crate::plumbing::files::syntax::Source;
use crate::plumbing::names;

const MAX_ENTRIES: usize = 256;

static BUILT_IN: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
    let files = [
        include_str!("../../../assets/data/skills.ron"),
        include_str!("../../../assets/data/class-skills.ron"),
        include_str!("../../../assets/data/weapons.ron"),
        include_str!("../../../assets/data/classes.ron"),
        include_str!("../../../assets/data/mobs.ron"),
    ];
    let all = files.into_iter().try_fold(Catalog::default(), |data, text| data.with_text(text));
    Arc::new(all.expect("the built-in data is valid"))
});

#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Catalog {
    #[reflect(ignore)]
    version: Version,
    #[serde(skip_serializing_if = "is_default")]
    pub classes: Vec<Class>,
    #[reflect(ignore)]
    #[serde(skip_serializing_if = "is_default")]
    pub weapons: Vec<WeaponKind>,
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
        if [overlay.skills.len(), overlay.mobs.len(), overlay.classes.len(), overlay.weapons.len()]
            .into_iter()
            .max()
            .unwrap_or(0)
            > MAX_ENTRIES
        {
            return Err((String::new(), Error::new(format!("a list may have at most {MAX_ENTRIES} entries"))));
        }
        let skills = overlay.skills.iter().map(|skill| (&*skill.name, skill.fault()));
        let entries: Vec<_> = skills.chain(overlay.mobs.iter().map(|mob| (&*mob.name, mob.fault()))).collect();
        let classes = Vec::from_iter(overlay.classes.iter().map(|class| (&*class.name, class.fault())));
        let fault = first_fault(&entries).or_else(|| first_fault(&classes));
        if let Some((name, fault)) = fault.or_else(|| overlay.adventure.as_ref()?.fault()) {
            return refuse(name, fault);
        } else if let Some((kind, fault)) = overlay.weapons.iter().find_map(|kind| Some((kind, kind.fault()?))) {
            return refuse(&format!("{:?}", kind.name), fault);
        }
        let mut data = self.clone();
        overlay.classes.iter().for_each(|class| replace_or_add(&mut data.classes, class, |class| &class.name));
        overlay.weapons.iter().for_each(|kind| replace_or_add(&mut data.weapons, kind, |kind| &kind.name));
        for skill in &overlay.skills {
            // A new skill takes its key from whichever of its class had it.
            data.skills
                .iter_mut()
                .filter(|old| (old.key, &old.class) == (skill.key, &skill.class))
                .for_each(|old| old.key = None);
            replace_or_add(&mut data.skills, skill, |skill| &skill.name);
        }
        for mob in &overlay.mobs {
            replace_or_add(&mut data.mobs, mob, |mob| &mob.name);
        }
        for skill in &overlay.skills {
            let clashes = |other: &&Skill| {
                other.name != skill.name
                    && other.class == skill.class
                    && other.ids.iter().any(|id| skill.ids.contains(id))
            };
            if let Some(other) = data.skills.iter().find(clashes) {
                return refuse(&skill.name, &format!("it shares an id with `{}`", other.name));
            }
        }
        if let Some(adventure) = overlay.adventure {
            let skills = Vec::from_iter(data.skills.iter().map(|skill| skill.name.clone()));
            data.adventure = Some(adventure.settled(&skills, |mob| data.mob_name(mob)));
        }
        if let Some((name, error)) = data.loose_name() {
            return refuse(&name, &error.to_string());
        }
        data.adventure.iter_mut().for_each(|adventure| adventure.derive_heroes(&data.classes));
        Ok(data)
    }

    pub fn skill(&self, name: &str) -> Option<&Skill> {
        self.skills.iter().find(|skill| skill.name == name)
    }

    /// Those of every class that deal damage.
    pub fn attacks(&self) -> impl Iterator<Item = &Skill> {
        self.skills.iter().filter(|skill| skill.deals_damage())
    }

    /// The attack that a user means by `name`.
    pub fn attack(&self, name: &str) -> Result<&Skill> {
        names::find("attack", name, Vec::from_iter(self.attacks().map(|skill| (&skill.name, skill))))
    }

    /// The skills that have levels, which is all but the basic attacks.
    pub fn levelled(&self) -> impl Iterator<Item = &Skill> {
        self.skills.iter().filter(|skill| !skill.is_basic())
    }

    /// As RON, with `depth` levels opened up.
    pub fn to_ron(&self, depth: usize) -> String {
        ron::write(self, depth)
    }

    /// As a file has it, with an entry on each line.
    pub fn to_file(&self) -> Result<String> {
        let mut source = Source(Self { adventure: None, ..self.clone() }.to_ron(2));
        self.adventure.iter().try_for_each(|adventure| source.set(&["adventure"], &ron::write(adventure, 2)))?;
        Ok(source.0)
    }

    /// Whether they are equal in all but their order.
    pub fn has_same_entries(&self, other: &Self) -> bool {
        self.beyond(other) == Self::default() && other.beyond(self) == Self::default()
    }

    /// The entries that `base` lacks or has otherwise.
    pub fn beyond(&self, base: &Self) -> Self {
        Self {
            version: Version,
            classes: self.classes.iter().filter(|class| !base.classes.contains(class)).cloned().collect(),
            weapons: self.weapons.iter().filter(|kind| !base.weapons.contains(kind)).cloned().collect(),
            skills: self.skills.iter().filter(|skill| !base.skills.contains(skill)).cloned().collect(),
            mobs: self.mobs.iter().filter(|mob| !base.mobs.contains(mob)).cloned().collect(),
            adventure: self.adventure.clone().filter(|_| self.adventure != base.adventure),
        }
    }
}

fn replace_or_add<T: Clone, N: PartialEq>(list: &mut Vec<T>, entry: &T, name: impl Fn(&T) -> &N) {
    match list.iter_mut().find(|old| name(old) == name(entry)) {
        Some(old) => *old = entry.clone(),
        None => list.push(entry.clone()),
    }
}
