//! The chain of quests: which is next, how far it has come, and where to go for it.

use super::{Adventurer, Progress};
use crate::data::adventure::{Adventure, ItemKind, Need, Npc, Quest};
use crate::data::tuning::Rules;
use crate::play::combat::Inventory;

/// What to do next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Objective<'a> {
    /// To take the quest, or to report.
    Talk(&'a Npc),
    Buy(&'a Npc),
    /// In this map, or else anywhere.
    Hunt(Option<&'a str>),
}

impl<'a> Objective<'a> {
    pub fn npc(self) -> Option<&'a Npc> {
        if let Self::Talk(npc) | Self::Buy(npc) = self { Some(npc) } else { None }
    }

    pub fn map(self) -> Option<&'a str> {
        if let Self::Hunt(map) = self { map } else { self.npc().map(|npc| &*npc.map) }
    }
}

impl Progress {
    /// The first that is not done, whether or not it has been taken.
    pub fn quest<'a>(&self, adventure: &'a Adventure) -> Option<&'a Quest> {
        // One that is under way goes on, even if the adventure has since got another before it.
        let to_do = || adventure.quests.iter().filter(|quest| !self.done.contains(&quest.name));
        to_do().find(|quest| self.has_taken(quest)).or_else(|| to_do().next())
    }

    pub fn has_taken(&self, quest: &Quest) -> bool {
        self.taken.as_ref() == Some(&quest.name)
    }

    pub(super) fn count_kill(&mut self, kind: &str, bag: &Inventory, adventure: &Adventure) {
        if self.with(bag, adventure).unmet_needs().any(|need| matches!(need, Need::Defeat(name, _) if name == kind)) {
            *self.defeated.entry(kind.to_owned()).or_default() += 1;
        }
    }

    /// A party's quests are shared.
    pub fn share_quests_of(&mut self, other: &Self) {
        (self.done, self.taken, self.defeated) = (other.done.clone(), other.taken.clone(), other.defeated.clone());
    }

    pub(super) fn take(&mut self, quest: &Quest) {
        self.taken = Some(quest.name.clone());
        self.defeated.clear();
    }

    /// A friend who has none of what the quest takes hands over nothing.
    pub(super) fn finish(&mut self, quest: &Quest, bag: &mut Inventory, rules: &Rules, adventure: &Adventure) {
        for need in &quest.needs {
            if let Need::Bring(item, count) = need {
                bag.give_up(item, *count);
            }
        }
        self.done.insert(quest.name.clone());
        self.taken = None;
        self.defeated.clear();
        bag.coins = bag.coins.saturating_add(quest.coins);
        bag.receive_all(&quest.items, adventure);
        self.gain_exp(quest.exp, rules, &adventure.growth);
    }
}

impl<'a> Adventurer<'a> {
    pub(super) fn quest_taken(self) -> Option<&'a Quest> {
        self.progress.quest(self.adventure).filter(|quest| self.progress.has_taken(quest))
    }

    /// Whether it will still have the item, or gear that is as good, after handing over what the quest takes.
    fn keeps(self, item: &ItemKind) -> bool {
        let quest = self.quest_taken();
        let mut left = self.carried().filter(|(it, count)| *count > quest.map_or(0, |quest| quest.takes(&it.name)));
        left.any(|(it, _)| self.adventure.stands_for(it, item, self.progress.level))
    }

    /// How many it has, and how many are needed.
    pub fn tally(self, need: &Need) -> (u32, u32) {
        let (has, needed) = match need {
            Need::Defeat(kind, count) => (self.progress.defeated.get(kind).copied().unwrap_or(0), *count),
            Need::Bring(item, count) => (self.bag.count(item), *count),
            Need::Have(item) => (self.adventure.item(item).is_some_and(|item| self.keeps(item)).into(), 1),
            Need::Level(level) => (self.progress.level, *level),
        };
        (has.min(needed), needed)
    }

    pub fn unmet_needs(self) -> impl Iterator<Item = &'a Need> {
        let needs = self.quest_taken().into_iter().flat_map(|quest| &quest.needs);
        needs.filter(move |need| matches!(self.tally(need), (has, needed) if has < needed))
    }

    pub fn can_report(self, quest: &Quest) -> bool {
        self.progress.has_taken(quest) && self.unmet_needs().next().is_none()
    }

    pub fn lacks_for_quest(self, item: &str) -> bool {
        self.unmet_needs().any(|need| need.item() == Some(item))
    }

    /// Whether the quest needs this kind of mob defeated, or something that it drops.
    pub fn needs_mob(self, kind: &str) -> bool {
        self.unmet_needs().any(|need| match need {
            Need::Defeat(name, _) => name == kind,
            // Any mob's coins will do for that.
            Need::Have(item) if self.adventure.sellers(item).next().is_some() => false,
            Need::Bring(item, _) | Need::Have(item) => self.adventure.drops_of(item).any(|drop| drop.is_from(kind)),
            Need::Level(_) => false,
        })
    }

    /// None once all quests are done. `map` is the name of the map that the hero is in.
    pub fn objective(self, map: &str) -> Option<Objective<'a>> {
        let (adventure, quest) = (self.adventure, self.progress.quest(self.adventure)?);
        if !self.progress.has_taken(quest) {
            return adventure.npc(&quest.from).map(Objective::Talk);
        } else if self.can_report(quest) {
            return adventure.npc(quest.taker()).map(Objective::Talk);
        }
        let shop_for = |need: &'a Need| {
            let name = need.item()?;
            adventure.item(name).filter(|item| self.cannot_buy(item).is_none())?;
            adventure.sellers(name).min_by_key(|npc| !npc.is_in(map))
        };
        // Shopping comes last, so that it does not break off a hunt.
        let shops: Option<Vec<&Npc>> = self.unmet_needs().map(shop_for).collect();
        let shop = shops.and_then(|shops| shops.first().copied());
        Some(shop.map_or(Objective::Hunt(quest.map.as_deref()), Objective::Buy))
    }
}
