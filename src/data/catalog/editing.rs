//! Adds, removes and renames the entries of a catalog, whatever their kind.

use std::sync::LazyLock;

use bevy::reflect::{PartialReflect, TypeRegistry, list};

use super::{Catalog, MobKind};
use crate::data::adventure::{Adventure, ItemKind, Npc, Quest, title_of};
use crate::data::map::flags::Scope;
use crate::mechanics::damage::{Class, Formula, Shape, Skill, Trigger};
use crate::plumbing::constants::Curve;
use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::fields::{About, Names, change_names};
use crate::plumbing::names;

/// Every type that a catalog holds.
pub(crate) static TYPES: LazyLock<TypeRegistry> = LazyLock::new(|| {
    let mut types = TypeRegistry::default();
    types.register::<Catalog>();
    types
});

/// What was typed, as an entry's name: `Old Pincer` is `old-pincer`.
pub(crate) fn name_from(typed: &str) -> String {
    let words = typed.split(|c: char| !c.is_ascii_alphanumeric() && c != '\'').filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-").replace('\'', "").to_lowercase()
}

fn name_of(entry: &dyn PartialReflect) -> Option<&String> {
    entry.reflect_ref().as_struct().ok()?.field("name")?.try_downcast_ref()
}

fn set_name(entry: &mut dyn PartialReflect, name: &str) -> Option<()> {
    entry.reflect_mut().as_struct().ok()?.field_mut("name")?.try_apply(&name.to_owned()).ok()
}

impl Names {
    /// Makes `name`, which is a name of the kind `own`, follow a thing of this kind that has been renamed.
    pub fn follow(self, (old, new): (&str, &str), own: Self, name: &mut String) {
        let is_old = |name: &str| names::key(name) == names::key(old);
        match (self, own) {
            (Self::Map, Self::Map) if crate::data::adventure::is_same_map(name, old) => new.clone_into(name),
            (Self::Item, Self::Flag) if matches!(Scope::of(name), (Scope::Item, it) if is_old(it)) => {
                *name = format!("item:{new}")
            }
            (Self::Quest, Self::Flag) if matches!(Scope::of(name), (Scope::Quest, it) if is_old(it)) => {
                *name = format!("quest:{new}")
            }
            _ if self == own && is_old(name) => new.clone_into(name),
            _ => {}
        }
    }
}

impl Catalog {
    fn list(&self, kind: Names) -> Option<&dyn list::List> {
        Some(match kind {
            Names::Class => &self.classes,
            Names::Skill => &self.skills,
            Names::Mob => &self.mobs,
            Names::Item => &self.adventure.as_ref()?.items,
            Names::Npc => &self.adventure.as_ref()?.npcs,
            Names::Quest => &self.adventure.as_ref()?.quests,
            Names::Map | Names::Flag | Names::Art(_) => return None,
        })
    }

    fn list_mut(&mut self, kind: Names) -> Option<&mut dyn list::List> {
        Some(match kind {
            Names::Class => &mut self.classes,
            Names::Skill => &mut self.skills,
            Names::Mob => &mut self.mobs,
            Names::Item => &mut self.adventure.as_mut()?.items,
            Names::Npc => &mut self.adventure.as_mut()?.npcs,
            Names::Quest => &mut self.adventure.as_mut()?.quests,
            Names::Map | Names::Flag | Names::Art(_) => return None,
        })
    }

    pub fn names(&self, kind: Names) -> impl Iterator<Item = &String> {
        self.list(kind).into_iter().flat_map(|list| list.iter()).filter_map(name_of)
    }

    /// The same, with the designer's own before the built-in ones, and the hero's skills before others'.
    pub fn names_own_first(&self, kind: Names) -> Vec<String> {
        let mut names = Vec::from_iter(self.names(kind).cloned());
        let built_in = Self::built_in().names(kind).count().min(names.len());
        names.rotate_left(built_in);
        let (own, hero) = (names.len() - built_in, self.class(""));
        if kind == Names::Skill {
            names[own..].sort_by_cached_key(|name| self.skill(name).is_none_or(|it| it.is_basic() || !hero.knows(it)));
        }
        names
    }

    pub fn place_of(&self, kind: Names, name: &str) -> Option<usize> {
        self.names(kind).position(|own| own == name)
    }

    /// Gives whether it did, which it does not if the entry has a title already or cannot have one.
    pub fn give_title(&mut self, kind: Names, name: &str, text: &str) -> bool {
        let title = self
            .entry_mut(kind, name)
            .and_then(|entry| entry.reflect_mut().as_struct().ok()?.field_mut("title")?.try_downcast_mut::<String>());
        title.filter(|title| title.is_empty()).map(|title| text.clone_into(title)).is_some()
    }

    pub fn entry_mut(&mut self, kind: Names, name: &str) -> Option<&mut dyn PartialReflect> {
        let place = self.place_of(kind, name)?;
        self.list_mut(kind)?.get_mut(place)
    }

    /// Skills and mobs share their names.
    fn is_taken(&self, kind: Names, name: &str) -> bool {
        let kinds = if matches!(kind, Names::Skill | Names::Mob) { [Names::Skill, Names::Mob] } else { [kind; 2] };
        kinds.into_iter().flat_map(|kind| self.names(kind)).any(|own| names::key(own) == names::key(name))
    }

    fn first_attack(&self, class: &Class) -> Option<&Skill> {
        self.skills
            .iter()
            .find(|it| it.class == class.name && it.trigger == Trigger::Key && !it.is_basic() && it.deals_damage())
    }

    /// A key that the class has no skill on, or else one whose skill the adventure does not teach.
    fn spare_key(&self, class: &Class) -> Option<u8> {
        let on = |key: u8| self.skills.iter().find(|skill| class.key_of(skill) == Some(key));
        let taught = self.adventure.as_ref().map(|adventure| &adventure.of(&class.name).growth.skills);
        let is_idle = |skill: &Skill| {
            Self::built_in().skill(&skill.name).is_some()
                && taught.is_some_and(|list| list.iter().all(|(name, _)| *name != skill.name))
        };
        (1..=9).find(|&key| on(key).is_none()).or_else(|| (1..=9).find(|&key| on(key).is_some_and(is_idle)))
    }

    /// Adds a copy of the entry called `like`, or else a plain one that plays at once, and gives its name.
    pub fn add(&mut self, kind: Names, like: Option<&str>) -> Option<String> {
        let (class, first_npc) = (self.class("").clone(), self.names(Names::Npc).next().cloned());
        let plain: Box<dyn PartialReflect> = match kind {
            Names::Class => Box::new(class.clone()),
            Names::Skill => Box::new(self.first_attack(&class).cloned().unwrap_or_else(|| plain_skill(&class))),
            Names::Mob => Box::new(MobKind { speed: 40.0, hp: 40, attack: 25, coins: 5, ..MobKind::default() }),
            Names::Item => Box::new(ItemKind { icon: Some("crystal".to_owned()), ..ItemKind::default() }),
            Names::Npc => Box::new(Npc { look: "Miner".into(), says: "Hello!".to_owned(), ..Npc::default() }),
            _ => {
                let (from, offer) = (first_npc.unwrap_or_default(), vec![String::new()]);
                Box::new(Quest { after: Some(Vec::new()), from, offer, ..Quest::default() })
            }
        };
        let word = like.map_or_else(|| format!("new-{kind:?}").to_lowercase(), str::to_owned);
        let mut free = std::iter::once(word.clone()).chain((2..).map(|number| format!("{word}-{number}")));
        let name = free.find(|name| !self.is_taken(kind, name))?;
        let copy = like.and_then(|like| Some(self.list(kind)?.get(self.place_of(kind, like)?)?.to_dynamic()));
        let key = self.spare_key(like.and_then(|like| self.skill(like)).map_or(&class, |like| self.class(&like.class)));
        let list = self.list_mut(kind)?;
        list.push(copy.unwrap_or(plain));
        let entry = list.get_mut(list.len() - 1)?;
        keep_what_the_name_gave(entry);
        if let Some(skill) = entry.try_downcast_mut::<Skill>() {
            (skill.ids, skill.title) = (Vec::new(), title_of(&name, ""));
            skill.key = key.filter(|_| skill.trigger == Trigger::Key);
        }
        set_name(entry, &name).map(|()| name)
    }

    /// What only listed it goes too: its drops, its place in shops, and the waiting of quests for it.
    pub fn remove(&mut self, kind: Names, name: &str) {
        if let Some(adventure) = &mut self.adventure {
            forget(adventure, kind, name);
        }
        if let Some((place, list)) = self.place_of(kind, name).zip(self.list_mut(kind)) {
            list.remove(place);
        }
    }

    /// Every use of it in this catalog follows.
    pub fn rename(&mut self, kind: Names, old: &str, new: &str) -> Result<()> {
        if new.is_empty() {
            return Err(Error::new("a name needs some of the letters a to z, or digits. A title can have any"));
        } else if self.is_taken(kind, new) && names::key(old) != names::key(new) {
            return Err(Error::new(format!("the name {} is taken", quoted(new))));
        } else if let Some(entry) = self.entry_mut(kind, old) {
            keep_what_the_name_gave(entry);
            if let Some(skill) = entry.try_downcast_mut::<Skill>().filter(|it| it.title == title_of(old, "")) {
                skill.title = title_of(new, "");
            }
            set_name(entry, new);
        }
        change_names(self, About::default(), &mut |own, name| kind.follow((old, new), own, name));
        Ok(())
    }
}

/// Call before an entry's name changes, since that is also the name of its picture unless it gives another.
fn keep_what_the_name_gave(entry: &mut dyn PartialReflect) {
    if let Some(item) = entry.try_downcast_mut::<ItemKind>() {
        item.icon = Some(item.icon());
    } else if let Some(class) = entry.try_downcast_mut::<Class>() {
        class.look = class.look().to_owned();
    }
}

fn plain_skill(class: &Class) -> Skill {
    let (shape, formula) = match class.stats.weapon.is_bow() {
        true => (Shape::Missile, Formula::Standard),
        false => (if class.ammo.is_empty() { Shape::Melee } else { Shape::Missile }, Formula::Weapon),
    };
    let mut skill =
        Skill { class: class.name.clone(), shape, formula: Some(formula), max_level: 10, ..Skill::default() };
    (skill.percent, skill.cost.mp) = (Curve(vec![(1, 150.0), (10, 250.0)]), Curve::flat(5.0));
    skill
}

fn forget(adventure: &mut Adventure, kind: Names, name: &str) {
    match kind {
        Names::Mob => adventure.drops.retain(|drop| drop.mob.as_deref() != Some(name)),
        Names::Skill => adventure.growth.skills.retain(|(skill, _)| skill != name),
        Names::Item => {
            adventure.drops.retain(|drop| drop.item != name);
            adventure.start_with.retain(|(item, _)| item != name);
            adventure.npcs.iter_mut().for_each(|npc| npc.sells.retain(|item| item != name));
        }
        Names::Quest => {
            let before = Vec::from_iter(adventure.quest_graph().map(|(_, before)| before.to_vec()));
            let own = adventure.quests.iter().position(|quest| quest.name == name).map(|place| before[place].clone());
            for (quest, mut before) in
                adventure.quests.iter_mut().zip(before).filter(|(_, it)| it.iter().any(|it| it == name))
            {
                before.retain(|other| other != name);
                let inherited = Vec::from_iter(own.iter().flatten().filter(|it| !before.contains(it)).cloned());
                quest.after = Some([before, inherited].concat());
            }
        }
        _ => {}
    }
}
