//! Quests: which are on offer, how far each has come, and where to go for the one that is followed.

use super::{Adventurer, Progress};
use crate::data::adventure::{Adventure, ItemKind, Need, Npc, Quest, title_of};
use crate::data::map::Condition;
use crate::data::map::flags::Scope;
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
    pub fn allows(&self, condition: Condition) -> bool {
        condition.holds(|name| self.is_on(name))
    }

    fn is_on(&self, flag: &str) -> bool {
        // The flags follow a tick late, and a quest's end decides the very next page.
        self.flags_on.contains(flag) || matches!(Scope::of(flag), (Scope::Quest, quest) if self.done.contains(quest))
    }

    /// Those whose turn has come and that are not under way, whatever flags they wait for.
    fn due<'a>(&self, adventure: &'a Adventure) -> impl Iterator<Item = &'a Quest> {
        let is_due = |(quest, before): &(&Quest, &[String])| {
            before.iter().all(|name| self.done.contains(name))
                && (quest.repeats || !self.done.contains(&quest.name))
                && !self.has_taken(quest)
        };
        adventure.quest_graph().filter(is_due).map(|(quest, _)| quest)
    }

    pub fn on_offer<'a>(&self, adventure: &'a Adventure) -> impl Iterator<Item = &'a Quest> {
        self.due(adventure).filter(|quest| self.allows(quest.condition()))
    }

    pub fn under_way<'a>(&self, adventure: &'a Adventure) -> impl Iterator<Item = &'a Quest> {
        self.active.keys().filter_map(|name| adventure.quest(name))
    }

    /// The first that the adventure cannot end without.
    pub fn left_to_do<'a>(&self, adventure: &'a Adventure) -> Option<&'a Quest> {
        adventure.quests.iter().find(|quest| !quest.optional && !self.done.contains(&quest.name))
    }

    /// The one that is followed: the player's choice, or else one that is under way, or else the story's next.
    pub fn quest<'a>(&self, adventure: &'a Adventure) -> Option<&'a Quest> {
        let chosen = self.followed.as_ref().and_then(|name| adventure.quest(name));
        let chosen =
            chosen.filter(|it| self.has_taken(it) || self.on_offer(adventure).any(|open| open.name == it.name));
        chosen.or_else(|| self.under_way(adventure).min_by_key(|quest| quest.optional)).or_else(|| {
            let (first, new) =
                (self.left_to_do(adventure)?, self.due(adventure).filter(|it| !self.done.contains(&it.name)));
            new.min_by_key(|quest| (quest.optional, !self.allows(quest.condition()))).or(Some(first))
        })
    }

    /// The flags that must come on before `quest` is offered.
    pub fn awaited(&self, quest: &Quest) -> impl Iterator<Item = &'static String> {
        quest.when.names().iter().filter(|flag| !self.is_on(flag))
    }

    pub fn has_taken(&self, quest: &Quest) -> bool {
        self.active.contains_key(&quest.name)
    }

    pub(super) fn count_kill(&mut self, kind: &str, adventure: &Adventure) {
        for (name, defeated) in &mut self.active {
            for need in adventure.quest(name).into_iter().flat_map(|quest| &quest.needs) {
                if let Need::Defeat(own, most) = need
                    && own == kind
                {
                    let count = defeated.entry(kind.to_owned()).or_default();
                    *count = count.saturating_add(1).min(*most);
                }
            }
        }
    }

    /// A party's quests are shared.
    pub fn share_quests_of(&mut self, other: &Self) {
        (self.done, self.active, self.followed) = (other.done.clone(), other.active.clone(), other.followed.clone());
    }

    pub(super) fn take(&mut self, quest: &Quest) {
        self.active.entry(quest.name.clone()).or_default();
        self.followed = Some(quest.name.clone());
    }

    /// A friend who has none of what the quest takes hands over nothing.
    pub(super) fn finish(&mut self, quest: &Quest, bag: &mut Inventory, rules: &Rules, adventure: &Adventure) {
        for need in &quest.needs {
            if let Need::Bring(item, count) = need {
                bag.give_up(item, *count);
            }
        }
        self.done.insert(quest.name.clone());
        self.active.remove(&quest.name);
        self.followed.take_if(|name| *name == quest.name);
        bag.coins = bag.coins.saturating_add(quest.coins);
        bag.receive_all(&quest.items, adventure);
        self.gain_exp(quest.exp, rules, &adventure.growth);
    }
}

impl<'a> Adventurer<'a> {
    /// Whether it will still have the item, or gear that is as good, after handing over what the quest takes.
    fn keeps(self, item: &ItemKind, quest: &Quest) -> bool {
        let mut left = self.carried().filter(|(it, count)| *count > quest.takes(&it.name));
        left.any(|(it, _)| self.adventure.stands_for(it, item, self.progress.level))
    }

    /// How many it has, and how many are needed.
    pub fn tally(self, quest: &Quest, need: &Need) -> (u32, u32) {
        let defeated = |kind: &str| self.progress.active.get(&quest.name)?.get(kind).copied();
        let (has, needed) = match need {
            Need::Defeat(kind, count) => (defeated(kind).unwrap_or(0), *count),
            Need::Bring(item, count) => (self.bag.count(item), *count),
            Need::Have(item) => (self.adventure.item(item).is_some_and(|item| self.keeps(item, quest)).into(), 1),
            Need::Level(level) => (self.progress.level, *level),
        };
        (has.min(needed), needed)
    }

    /// As in "Turniplet  3 / 8", with whether it is met.
    pub fn describe_need(self, quest: &Quest, need: &Need, rules: &Rules) -> (String, bool) {
        let (has, needed) = self.tally(quest, need);
        let what = match need {
            Need::Defeat(kind, _) => title_of(kind, rules.catalog.listed_kind(kind).map_or("", |kind| &kind.title)),
            Need::Bring(item, _) | Need::Have(item) => self.adventure.item_title(item),
            Need::Level(_) => "Level".to_owned(),
        };
        (format!("{what}  {has} / {needed}"), has == needed)
    }

    fn unmet(self, quest: &'a Quest) -> impl Iterator<Item = &'a Need> {
        quest.needs.iter().filter(move |need| matches!(self.tally(quest, need), (has, needed) if has < needed))
    }

    /// Those of the quest that is followed, if it is under way.
    pub fn unmet_needs(self) -> impl Iterator<Item = &'a Need> {
        let quest = (!self.progress.active.is_empty()).then(|| self.progress.quest(self.adventure)).flatten();
        quest.filter(|quest| self.progress.has_taken(quest)).into_iter().flat_map(move |quest| self.unmet(quest))
    }

    pub fn can_report(self, quest: &'a Quest) -> bool {
        self.progress.has_taken(quest) && self.unmet(quest).next().is_none()
    }

    /// For any that is under way.
    pub fn lacks_for_quest(self, item: &str) -> bool {
        self.progress
            .under_way(self.adventure)
            .flat_map(|quest| self.unmet(quest))
            .any(|need| need.item() == Some(item))
    }

    /// Whether the quest that is followed needs this kind of mob defeated, or something that it drops.
    pub fn needs_mob(self, kind: &str) -> bool {
        self.unmet_needs().any(|need| need.is_met_by(kind, self.adventure))
    }

    /// None once all quests are done. `map` is the name of the map that the hero is in.
    pub fn objective(self, map: &str) -> Option<Objective<'a>> {
        let (adventure, quest) = (self.adventure, self.progress.quest(self.adventure)?);
        if !self.progress.has_taken(quest) {
            let opener =
                self.progress.awaited(quest).find_map(|flag| adventure.npcs.iter().find(|npc| npc.can_set(flag)));
            return opener.or(adventure.npc(&quest.from)).map(Objective::Talk);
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
