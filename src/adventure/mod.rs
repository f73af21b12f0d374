//! An adventure as plain data: how the hero grows, and the items, people and quests that there are.
//!
//! It is the `adventure` of a data file, so it reloads, rewinds and is recorded as skills and mobs are. Things name
//! each other and maps by name. One that names nothing is passed over in play, and `samara check` reports it.
//! `progression` has the rules that play it.

mod growth;
mod item;
mod quest;

use serde::{Deserialize, Serialize};

pub(crate) use growth::{Growth, Stat, Stats};
pub(crate) use item::{Drop, Effect, ItemKind};
pub(crate) use quest::{Need, Npc, Quest};

use crate::files::ron::is_default;

/// In each list.
const MAX_ENTRIES: usize = 256;
const MAX_LETTERS: usize = 600;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Adventure {
    pub growth: Growth,
    /// What a new hero has. Every name is an item's.
    #[serde(skip_serializing_if = "is_default")]
    pub start_with: Vec<(String, u32)>,
    pub items: Vec<ItemKind>,
    pub drops: Vec<Drop>,
    pub npcs: Vec<Npc>,
    /// They are done in this order.
    pub quests: Vec<Quest>,
    /// Shown once the last quest is done.
    #[serde(skip_serializing_if = "is_default")]
    pub ending: String,
}

impl Adventure {
    pub fn item(&self, name: &str) -> Option<&ItemKind> {
        self.items.iter().find(|item| item.name == name)
    }

    pub fn npc(&self, name: &str) -> Option<&Npc> {
        self.npcs.iter().find(|npc| npc.name == name)
    }

    pub fn item_title(&self, name: &str) -> String {
        title_of(name, self.item(name).map_or("", |item| &item.title))
    }

    pub fn npc_title(&self, name: &str) -> String {
        title_of(name, self.npc(name).map_or("", |npc| &npc.title))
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
    crate::error::printable(if title.is_empty() { &words } else { title })
}

/// An id is the same with or without its leading zeros.
pub(crate) fn is_same_map(a: &str, b: &str) -> bool {
    a.trim_start_matches('0') == b.trim_start_matches('0')
}

fn text_fault<'a>(texts: impl IntoIterator<Item = &'a String>) -> Option<&'static str> {
    let is_too_long = texts.into_iter().any(|text| text.chars().count() > MAX_LETTERS);
    is_too_long.then_some("a text may have at most 600 letters: split it into pages")
}
