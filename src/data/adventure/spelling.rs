//! What an author typed, made into what the rules compare: names, repeated needs, and the keys in texts.

use super::{Adventure, Need};
use crate::plumbing::error::{Error, unknown};
use crate::plumbing::names;

/// What a text may name in braces. The view puts the player's key in its place.
#[rustfmt::skip]
pub(crate) const KEY_WORDS: [&str; 30] = [
    "left", "right", "up", "down", "jump", "attack", "teleport",
    "skill 1", "skill 2", "skill 3", "skill 4", "skill 5", "skill 6", "skill 7", "skill 8", "skill 9",
    "hp potion", "mp potion", "character", "bag", "quests",
    "menu", "studio", "overlay", "hints", "mute", "pause", "step back", "step forward", "switch art",
];

/// The words in braces that name no key, and so would be shown as they are.
pub(crate) fn unknown_keys(text: &str) -> impl Iterator<Item = Error> {
    let words = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    words
        .filter(|word| word.contains(char::is_alphabetic) && !KEY_WORDS.contains(word))
        .map(|word| unknown("key", word, KEY_WORDS))
}

/// Changes `name` to the one of `known` that it means, if there is just one.
fn respell(name: &mut String, known: &[String]) {
    if let [(own, ())] = names::matching(name, known.iter().map(|own| (own, ())))[..] {
        name.clone_from(own);
    }
}

impl Adventure {
    /// Spells each name as the entry that it means does, and makes one need of those that ask for the same thing.
    pub fn settled(mut self, skills: &[String], mob_name: impl Fn(&str) -> String) -> Self {
        let items = Vec::from_iter(self.items.iter().map(|item| item.name.clone()));
        let npcs = Vec::from_iter(self.npcs.iter().map(|npc| npc.name.clone()));
        self.growth.skills.iter_mut().for_each(|(skill, _)| respell(skill, skills));
        self.heroes.iter_mut().flat_map(|hero| hero.item_names_mut()).for_each(|item| respell(item, &items));
        self.start_with.iter_mut().for_each(|(item, _)| respell(item, &items));
        self.npcs.iter_mut().flat_map(|npc| &mut npc.sells).for_each(|item| respell(item, &items));
        for drop in &mut self.drops {
            respell(&mut drop.item, &items);
            drop.mob = drop.mob.as_deref().map(&mob_name);
        }
        let quests = Vec::from_iter(self.quests.iter().map(|quest| quest.name.clone()));
        for quest in &mut self.quests {
            quest.after.iter_mut().flatten().for_each(|before| respell(before, &quests));
            quest.to.iter_mut().chain([&mut quest.from]).for_each(|npc| respell(npc, &npcs));
            quest.items.iter_mut().for_each(|(item, _)| respell(item, &items));
            for mut need in std::mem::take(&mut quest.needs) {
                match &mut need {
                    Need::Defeat(mob, _) => *mob = mob_name(mob),
                    Need::Bring(item, _) | Need::Have(item) => respell(item, &items),
                    Need::Level(_) => {}
                }
                if !quest.needs.iter_mut().any(|earlier| earlier.absorb(&need)) {
                    quest.needs.push(need);
                }
            }
        }
        self
    }
}

impl Need {
    /// Adds `other` to it, if both count the same thing.
    fn absorb(&mut self, other: &Self) -> bool {
        match (self, other) {
            (Self::Defeat(own, sum), Self::Defeat(name, count)) | (Self::Bring(own, sum), Self::Bring(name, count))
                if own == name =>
            {
                *sum = sum.saturating_add(*count);
                true
            }
            _ => false,
        }
    }
}
