//! The chain of quests: which is next, how far it has come, and where to go for it.

use super::Progress;
use crate::adventure::{Adventure, ItemKind, Need, Npc, Quest};
use crate::combat::Archer;
use crate::damage::Rules;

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
        adventure.quests.iter().find(|quest| !self.done.contains(&quest.name))
    }

    pub fn has_taken(&self, quest: &Quest) -> bool {
        self.taken.as_ref() == Some(&quest.name)
    }

    pub(super) fn quest_taken<'a>(&self, adventure: &'a Adventure) -> Option<&'a Quest> {
        self.quest(adventure).filter(|quest| self.has_taken(quest))
    }

    /// Whether it will still have the item, or a bow in use that is as good, after handing over what the quest takes.
    fn keeps(&self, item: &ItemKind, adventure: &Adventure) -> bool {
        let quest = self.quest_taken(adventure);
        let mut left =
            self.carried(adventure).filter(|(it, count)| *count > quest.map_or(0, |quest| quest.takes(&it.name)));
        left.any(|(it, _)| it.stands_for(item, self.level))
    }

    /// How many it has, and how many are needed.
    pub fn tally(&self, need: &Need, adventure: &Adventure) -> (u32, u32) {
        let (has, needed) = match need {
            Need::Defeat(kind, count) => (self.defeated.get(kind).copied().unwrap_or(0), *count),
            Need::Bring(item, count) => (self.count(item), *count),
            Need::Have(item) => (adventure.item(item).is_some_and(|item| self.keeps(item, adventure)).into(), 1),
            Need::Level(level) => (self.level, *level),
        };
        (has.min(needed), needed)
    }

    pub fn unmet_needs<'a>(&self, adventure: &'a Adventure) -> impl Iterator<Item = &'a Need> {
        let needs = self.quest_taken(adventure).into_iter().flat_map(|quest| &quest.needs);
        needs.filter(|need| matches!(self.tally(need, adventure), (has, needed) if has < needed))
    }

    pub fn can_report(&self, quest: &Quest, adventure: &Adventure) -> bool {
        self.has_taken(quest) && self.unmet_needs(adventure).next().is_none()
    }

    pub fn lacks_for_quest(&self, item: &str, adventure: &Adventure) -> bool {
        self.unmet_needs(adventure).any(|need| need.item() == Some(item))
    }

    /// Whether the quest needs this kind of mob defeated, or something that it drops.
    pub fn needs_mob(&self, kind: &str, adventure: &Adventure) -> bool {
        self.unmet_needs(adventure).any(|need| match need {
            Need::Defeat(name, _) => name == kind,
            // Any mob's coins will do for that.
            Need::Have(item) if adventure.sellers(item).next().is_some() => false,
            Need::Bring(item, _) | Need::Have(item) => adventure.drops_of(item).any(|drop| drop.is_from(kind)),
            Need::Level(_) => false,
        })
    }

    pub(super) fn count_kill(&mut self, kind: &str, adventure: &Adventure) {
        if self.unmet_needs(adventure).any(|need| matches!(need, Need::Defeat(name, _) if name == kind)) {
            *self.defeated.entry(kind.to_owned()).or_default() += 1;
        }
    }

    pub(super) fn take(&mut self, quest: &Quest) {
        self.taken = Some(quest.name.clone());
        self.defeated.clear();
    }

    pub(super) fn finish(&mut self, quest: &Quest, archer: &mut Archer, rules: &Rules, adventure: &Adventure) {
        for need in &quest.needs {
            if let Need::Bring(item, count) = need {
                self.give_up(item, *count);
            }
        }
        self.done.insert(quest.name.clone());
        self.taken = None;
        self.defeated.clear();
        archer.coins = archer.coins.saturating_add(quest.coins);
        self.receive_all(&quest.items, archer, adventure);
        self.gain_exp(quest.exp, rules, &adventure.growth);
    }

    /// None once all are done. `map` is the name of the one that the hero is in.
    pub fn objective<'a>(&self, coins: u32, map: &str, adventure: &'a Adventure) -> Option<Objective<'a>> {
        let quest = self.quest(adventure)?;
        if !self.has_taken(quest) {
            return adventure.npc(&quest.from).map(Objective::Talk);
        } else if self.can_report(quest, adventure) {
            return adventure.npc(quest.taker()).map(Objective::Talk);
        }
        let shop_for = |need: &'a Need| {
            let name = need.item()?;
            adventure.item(name).filter(|item| self.cannot_buy(item, coins, adventure).is_none())?;
            adventure.sellers(name).min_by_key(|npc| !npc.is_in(map))
        };
        // Shopping comes last, so that it does not break off a hunt.
        let shops: Option<Vec<&Npc>> = self.unmet_needs(adventure).map(shop_for).collect();
        Some(
            shops
                .and_then(|shops| shops.first().copied())
                .map_or(Objective::Hunt(quest.map.as_deref()), Objective::Buy),
        )
    }
}
