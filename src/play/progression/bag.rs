//! What the hero carries: which bow is in use, which potions may be drunk, and what may be bought or dropped.

use super::Adventurer;
use crate::data::adventure::{Adventure, Effect, ItemKind};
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

    /// The best bow that it has the level for, and that bow's attack.
    pub fn bow(self) -> Option<(&'a ItemKind, u32)> {
        let bows = self.carried().filter_map(|(item, _)| Some((item, item.attack_at(self.progress.level)?)));
        bows.max_by_key(|(_, attack)| *attack)
    }

    pub fn bow_attack(self) -> u32 {
        self.bow().map_or(0, |(_, attack)| attack)
    }

    /// Whether it has the item, or a bow in use that is as good.
    fn has(self, item: &ItemKind) -> bool {
        self.carried().any(|(it, _)| it.stands_for(item, self.progress.level))
    }

    /// How many of an item the quests need kept. Later quests only count if no more can be bought or found.
    fn kept(self, item: &str) -> u32 {
        if self.adventure.is_renewable(item) {
            return self.quest_taken().map_or(0, |quest| quest.asks_for(item));
        }
        let to_come = self.adventure.quests.iter().filter(|quest| !self.progress.done.contains(&quest.name));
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
        match item.effect {
            Effect::Bow { .. } if !self.can_use(item) => Some("Your bow is as good".to_owned()),
            Effect::Bow { level, .. } if level > self.progress.level => Some(format!("It needs level {level}")),
            _ if self.bag.coins < item.price => Some(format!("You need {} more coins", item.price - self.bag.coins)),
            _ => None,
        }
    }

    /// Whether a mob may drop the item. A keepsake only drops for the quest, and a bow for the quest or if it is better.
    pub(super) fn can_use(self, item: &ItemKind) -> bool {
        match item.effect {
            Effect::Keepsake => self.lacks_for_quest(&item.name),
            Effect::Bow { .. } => !self.has(item) || self.lacks_for_quest(&item.name),
            _ => true,
        }
    }
}
