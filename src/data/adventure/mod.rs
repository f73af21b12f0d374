//! An adventure as plain data: how the hero grows, and the items, people and quests that there are.
//!
//! It is the `adventure` of a data file, so it reloads, rewinds and is recorded as skills and mobs are. Things name
//! each other and maps by name. One that names nothing is passed over in play, and `samara check` reports it.
//! `progression` has the rules that play it.

mod growth;
mod heroes;
mod item;
mod npc;
mod quest;
mod spelling;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

pub(crate) use growth::{Growth, Points};
use heroes::{Derived, HeroKind};
pub(crate) use item::{Drop, Effect, Gear, ItemKind, Slot};
pub(crate) use npc::{Npc, Talk};
pub(crate) use quest::{Need, Quest};
#[cfg(all(test, feature = "window"))]
pub(crate) use spelling::KEY_WORDS;
pub(crate) use spelling::unknown_keys;

use crate::data::formats::is_name_of;
use crate::plumbing::fields::{Apart, Main, Names, Prose};
use crate::plumbing::files::ron::is_default;

/// In each list.
const MAX_ENTRIES: usize = 256;
const MAX_LETTERS: usize = 600;
/// More would not fit in a panel.
const MAX_ROWS: usize = 10;

#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Adventure {
    /// The class that it is written for, if not the first.
    #[reflect(@Main, @Names::Class)]
    #[serde(skip_serializing_if = "is_default")]
    pub class: String,
    /// The other classes that can play it, and what is different for each.
    #[serde(skip_serializing_if = "is_default")]
    pub heroes: Vec<HeroKind>,
    #[reflect(ignore)]
    #[serde(skip)]
    derived: Derived,
    /// What levels cost and bring.
    #[reflect(@Main)]
    pub growth: Growth,
    /// What a new hero has.
    #[reflect(@Main, @Names::Item)]
    #[serde(skip_serializing_if = "is_default")]
    pub start_with: Vec<(String, u32)>,
    #[reflect(@Apart)]
    pub items: Vec<ItemKind>,
    #[reflect(@Apart)]
    pub drops: Vec<Drop>,
    #[reflect(@Apart)]
    pub npcs: Vec<Npc>,
    /// Each comes after the one before it, unless it says otherwise.
    #[reflect(@Apart)]
    pub quests: Vec<Quest>,
    /// Shown once the last quest is done.
    #[reflect(@Main, @Prose)]
    #[serde(skip_serializing_if = "is_default")]
    pub ending: String,
}

impl Adventure {
    pub fn item(&self, name: &str) -> Option<&ItemKind> {
        self.items.iter().find(|item| item.name == name)
    }

    /// What `item` gives when worn, if a hero of this class and level can wear it.
    pub fn wearable(&self, item: &ItemKind, level: u32) -> Option<Gear> {
        item.gear().filter(|gear| gear.level <= level && gear.suits(&self.derived.weapons))
    }

    /// Whether `item` is `other`, or gear for its slot that is as good and that a hero of this level can wear.
    pub fn stands_for(&self, item: &ItemKind, other: &ItemKind, level: u32) -> bool {
        let both = self.wearable(item, level).zip(other.gear());
        item.name == other.name
            || both.is_some_and(|(own, others)| own.slot == others.slot && own.power() >= others.power())
    }

    pub fn npc(&self, name: &str) -> Option<&Npc> {
        self.npcs.iter().find(|npc| npc.name == name)
    }

    pub fn quest(&self, name: &str) -> Option<&Quest> {
        self.quests.iter().find(|quest| quest.name == name)
    }

    /// Each quest, with the names of those that must be done before it.
    pub fn quest_graph(&self) -> impl Iterator<Item = (&Quest, &[String])> + Clone {
        let before = self.quests.iter().map(|quest| std::slice::from_ref(&quest.name));
        let pairs = self.quests.iter().zip(std::iter::once(&[][..]).chain(before));
        pairs.map(|(quest, before)| (quest, quest.after.as_deref().unwrap_or(before)))
    }

    /// Those that its talks and quests depend on.
    pub fn flags_read(&self) -> &[String] {
        &self.derived.flags
    }

    pub fn item_title(&self, name: &str) -> String {
        title_of(name, self.item(name).map_or("", |item| &item.title))
    }

    pub fn npc_title(&self, name: &str) -> String {
        title_of(name, self.npc(name).map_or("", |npc| &npc.title))
    }

    pub fn sellers(&self, item: &str) -> impl Iterator<Item = &Npc> {
        self.npcs.iter().filter(move |npc| npc.sells.iter().any(|ware| ware == item))
    }

    pub fn drops_of(&self, item: &str) -> impl Iterator<Item = &Drop> {
        self.drops.iter().filter(move |drop| drop.item == item && drop.chance > 0.0)
    }

    /// Whether more can be had than is given.
    pub fn is_renewable(&self, item: &str) -> bool {
        self.sellers(item).next().is_some() || self.drops_of(item).next().is_some()
    }

    /// Those that its drops and quests name.
    pub fn mobs(&self) -> impl Iterator<Item = &str> {
        let needs = self.quests.iter().flat_map(|quest| &quest.needs);
        let needed = needs.filter_map(|need| if let Need::Defeat(mob, _) = need { Some(&**mob) } else { None });
        self.drops.iter().filter_map(|drop| drop.mob.as_deref()).chain(needed)
    }

    /// The name of the first entry that cannot be played, and why.
    pub fn fault(&self) -> Option<(&str, &'static str)> {
        let lists: [Vec<(&str, Option<&str>)>; 3] = [
            self.items.iter().map(|item| (&*item.name, item.fault())).collect(),
            self.npcs.iter().map(|npc| (&*npc.name, npc.fault())).collect(),
            self.quests.iter().map(|quest| (&*quest.name, quest.fault())).collect(),
        ];
        let lengths = [self.drops.len(), self.start_with.len(), self.growth.skills.len()];
        if lists.iter().map(Vec::len).chain(lengths).any(|length| length > MAX_ENTRIES) {
            return Some(("adventure", "a list may have at most 256 entries"));
        }
        let bad_drop = self.drops.iter().find(|drop| !(0.0..=100.0).contains(&drop.chance));
        (self.growth.fault().map(|fault| ("growth", fault)))
            .or_else(|| self.hero_fault())
            .or(bad_drop.map(|drop| (&*drop.item, "a drop's `chance` must be from 0 to 100")))
            .or(text_fault([&self.ending]).map(|fault| ("ending", fault)))
            .or_else(|| lists.iter().find_map(|list| first_fault(list)))
    }
}

/// Of entries that each have a name and perhaps a fault of their own, the first that is wrong.
pub(crate) fn first_fault<'a>(entries: &[(&'a str, Option<&'static str>)]) -> Option<(&'a str, &'static str)> {
    entries.iter().enumerate().find_map(|(index, &(name, fault))| {
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-') {
            Some((name, "every entry needs a `name` of lower-case letters, digits and hyphens"))
        } else if entries[..index].iter().any(|(earlier, _)| *earlier == name) {
            Some((name, "two entries have this name"))
        } else {
            fault.map(|fault| (name, fault))
        }
    })
}

/// What to call a thing that may have no title: `red-potion` is `Red potion`.
pub(crate) fn title_of(name: &str, title: &str) -> String {
    let mut words = name.replace('-', " ");
    words.get_mut(..1).map(str::make_ascii_uppercase);
    crate::plumbing::error::printable(if title.is_empty() { &words } else { title })
}

/// Whether `typed` can mean the map that is called `own`. An id is the same with or without its leading zeros.
pub(crate) fn is_same_map(typed: &str, own: &str) -> bool {
    let [typed_id, own_id] = [typed, own].map(|name| name.trim_start_matches('0'));
    // Each tick asks this of each NPC, and the first letter settles most cases.
    let initial = |name: &str| name.chars().next().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase());
    typed_id == own_id || (initial(typed).zip(initial(own)).is_none_or(|(a, b)| a == b) && is_name_of(typed, own))
}

fn text_fault<'a>(texts: impl IntoIterator<Item = &'a String>) -> Option<&'static str> {
    let is_too_long = texts.into_iter().any(|text| text.chars().count() > MAX_LETTERS);
    is_too_long.then_some("a text may have at most 600 letters: split it into pages")
}
