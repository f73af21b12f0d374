//! What the hero carries: which gear is worn, which potions may be drunk, and what may be bought or dropped.

use super::Adventurer;
use crate::data::adventure::{Adventure, Effect, Gear, ItemKind, Slot};
use crate::play::combat::Inventory;

impl Inventory {
    /// Takes in those of `items` that the adventure has.
    pub(super) fn receive_all(&mut self, items: &[(String, u32)], adventure: &Adventure) {
        for (item, count) in items.iter().filter_map(|(name, count)| Some((adventure.item(name)?, *count))) {
            self.receive(item, count);
        }
    }
}

impl<'a> Adventurer<'a> {
    /// Each kind of item that it has any of, and how many.
    pub fn carried(self) -> impl Iterator<Item = (&'a ItemKind, u32)> {
        self.adventure.items.iter().map(|item| (item, self.bag.count(&item.name))).filter(|(_, count)| *count > 0)
    }

    /// What it wears there: the player's choice, or else the best that it has the level for.
    pub fn worn(self, slot: Slot) -> Option<(&'a ItemKind, Gear)> {
        let gear =
            self.carried().filter_map(|(item, _)| Some((item, self.adventure.wearable(item, self.progress.level)?)));
        gear.filter(|(_, gear)| gear.slot == slot)
            .max_by_key(|(item, gear)| (self.progress.worn.contains(&item.name), gear.power()))
    }

    pub fn gear(self, slot: Slot) -> Gear {
        self.worn(slot).map_or_else(Gear::default, |(_, gear)| gear)
    }

    pub fn is_wearing(self, item: &ItemKind) -> bool {
        item.gear().and_then(|gear| self.worn(gear.slot)).is_some_and(|(worn, _)| worn.name == item.name)
    }

    /// Whether it has the item, or gear that is as good.
    fn has(self, item: &ItemKind) -> bool {
        self.carried().any(|(it, _)| self.adventure.stands_for(it, item, self.progress.level))
    }

    /// Why it cannot sell one of these now, if it cannot.
    pub fn cannot_sell(self, item: &ItemKind) -> Option<&'static str> {
        let count = self.bag.count(&item.name);
        match () {
            () if count <= self.kept(&item.name) => Some("A quest needs it"),
            () if item.price < 2 => Some("Nobody buys that"),
            () if count == 1 && self.is_wearing(item) => Some("You are using it"),
            () => None,
        }
    }

    /// How many of an item the quests need kept. Later quests only count if no more can be bought or found.
    fn kept(self, item: &str) -> u32 {
        if self.adventure.is_renewable(item) {
            return self.progress.under_way(self.adventure).fold(0, |sum, it| it.asks_for(item).saturating_add(sum));
        }
        let to_come = self
            .adventure
            .quests
            .iter()
            .filter(|it| !self.progress.done.contains(&it.name) || self.progress.has_taken(it));
        to_come.rfold(0, |later: u32, quest| {
            later.saturating_sub(quest.gives(item)).saturating_add(quest.takes(item)).max(quest.asks_for(item))
        })
    }

    /// Each kind of HP potion, or else of MP, that may be drunk: what it restores, and how many are not kept.
    fn drinkable(self, is_hp: bool) -> impl Iterator<Item = (&'a ItemKind, u32, u32)> {
        let potions = self.carried().filter_map(move |(item, count)| {
            Some((item, item.restores(is_hp)?, count.saturating_sub(self.kept(&item.name))))
        });
        potions.filter(|(.., spare)| *spare > 0)
    }

    /// How many potions of HP, or else of MP, may be drunk.
    pub fn potions(self, is_hp: bool) -> u32 {
        self.drinkable(is_hp).fold(0, |sum, (.., spare)| sum.saturating_add(spare))
    }

    /// The strongest potion that would not be wasted, or else the weakest, and what it restores.
    pub fn potion_for(self, lacking: u32, is_hp: bool) -> Option<(&'a ItemKind, u32)> {
        let potions = self.drinkable(is_hp).map(|(item, amount, _)| (item, amount));
        potions.min_by_key(|&(_, amount)| (amount > lacking, amount.abs_diff(lacking)))
    }

    /// Why it cannot buy this now, if it cannot.
    pub fn cannot_buy(self, item: &ItemKind) -> Option<String> {
        match item.gear() {
            Some(_) if self.adventure.wearable(item, u32::MAX).is_none() => Some("It is not for your class".to_owned()),
            Some(_) if !self.can_use(item) => Some("What you have is as good".to_owned()),
            Some(gear) if gear.level > self.progress.level => Some(format!("It needs level {}", gear.level)),
            _ if self.bag.coins < item.price => Some(format!("You need {} more coins", item.price - self.bag.coins)),
            _ => None,
        }
    }

    /// Whether a mob may drop the item. A keepsake only drops for the quest, and gear for the quest or if it is better.
    pub(super) fn can_use(self, item: &ItemKind) -> bool {
        match item.effect {
            Effect::Keepsake => self.lacks_for_quest(&item.name),
            _ if item.gear().is_some() => !self.has(item) || self.lacks_for_quest(&item.name),
            _ => true,
        }
    }
}
