//! What the hero carries: getting it, buying it and drinking it.

use super::Progress;
use crate::adventure::{Adventure, Effect, ItemKind};
use crate::combat::Archer;

impl Progress {
    pub fn count(&self, item: &str) -> u32 {
        self.items.get(item).copied().unwrap_or(0)
    }

    /// Each kind that it has any of, and how many.
    pub fn carried<'a>(&self, adventure: &'a Adventure) -> impl Iterator<Item = (&'a ItemKind, u32)> {
        adventure.items.iter().map(|item| (item, self.count(&item.name))).filter(|(_, count)| *count > 0)
    }

    /// The best that it has the level for.
    pub fn bow<'a>(&self, adventure: &'a Adventure) -> Option<&'a ItemKind> {
        let bows = self.carried(adventure).filter_map(|(item, _)| Some((item, item.attack_at(self.level)?)));
        bows.max_by_key(|(_, attack)| *attack).map(|(item, _)| item)
    }

    pub fn bow_attack(&self, adventure: &Adventure) -> u32 {
        self.bow(adventure).and_then(|bow| bow.attack_at(self.level)).unwrap_or(0)
    }

    /// Whether it has the item, or a bow in use that is as good.
    fn has(&self, item: &ItemKind, adventure: &Adventure) -> bool {
        self.carried(adventure).any(|(it, _)| it.stands_for(item, self.level))
    }

    /// How many of an item the quests need kept. Later quests only count if no more can be bought or found.
    fn kept(&self, item: &str, adventure: &Adventure) -> u32 {
        if adventure.is_renewable(item) {
            return self.quest_taken(adventure).map_or(0, |quest| quest.asks_for(item));
        }
        let to_come = adventure.quests.iter().filter(|quest| !self.done.contains(&quest.name));
        to_come.rfold(0, |later: u32, quest| {
            later.saturating_sub(quest.gives(item)).saturating_add(quest.takes(item)).max(quest.asks_for(item))
        })
    }

    /// Each kind of HP potion, or else of MP, that may be drunk: what it restores, and how many are not kept.
    fn drinkable<'a>(&self, is_hp: bool, adventure: &'a Adventure) -> impl Iterator<Item = (&'a ItemKind, u32, u32)> {
        let potions = self.carried(adventure).filter_map(move |(item, count)| {
            Some((item, item.restores(is_hp)?, count.saturating_sub(self.kept(&item.name, adventure))))
        });
        potions.filter(|(.., spare)| *spare > 0)
    }

    /// Potions of HP, or else of MP, that may be drunk.
    pub fn potions(&self, is_hp: bool, adventure: &Adventure) -> u32 {
        self.drinkable(is_hp, adventure).fold(0, |sum, (.., spare)| sum.saturating_add(spare))
    }

    /// The strongest that would not be wasted, or else the weakest, and what it restores.
    pub fn potion_for<'a>(&self, lacking: u32, is_hp: bool, adventure: &'a Adventure) -> Option<(&'a ItemKind, u32)> {
        let potions = self.drinkable(is_hp, adventure).map(|(item, amount, _)| (item, amount));
        potions.min_by_key(|&(_, amount)| (amount > lacking, amount.abs_diff(lacking)))
    }

    pub(super) fn receive(&mut self, item: &ItemKind, count: u32, archer: &mut Archer) {
        match item.effect {
            Effect::Arrows(each) => archer.arrows = archer.arrows.saturating_add(each.saturating_mul(count)),
            _ => _ = self.items.insert(item.name.clone(), self.count(&item.name).saturating_add(count)),
        }
    }

    /// Those of `items` that the adventure has.
    pub(super) fn receive_all(&mut self, items: &[(String, u32)], archer: &mut Archer, adventure: &Adventure) {
        for (item, count) in items.iter().filter_map(|(name, count)| Some((adventure.item(name)?, *count))) {
            self.receive(item, count, archer);
        }
    }

    pub(super) fn give_up(&mut self, item: &str, count: u32) {
        self.items.insert(item.to_owned(), self.count(item).saturating_sub(count));
        self.items.retain(|_, count| *count > 0);
    }

    /// Why it cannot buy this now, if it cannot.
    pub fn cannot_buy(&self, item: &ItemKind, coins: u32, adventure: &Adventure) -> Option<String> {
        match item.effect {
            Effect::Bow { .. } if !self.can_use(item, adventure) => Some("Your bow is as good".to_owned()),
            Effect::Bow { level, .. } if level > self.level => Some(format!("It needs level {level}")),
            _ if coins < item.price => Some(format!("You need {} more coins", item.price - coins)),
            _ => None,
        }
    }

    /// Whether a mob may drop it: a keepsake only for the quest, and a bow only for that or if it is better.
    pub(super) fn can_use(&self, item: &ItemKind, adventure: &Adventure) -> bool {
        match item.effect {
            Effect::Keepsake => self.lacks_for_quest(&item.name, adventure),
            Effect::Bow { .. } => !self.has(item, adventure) || self.lacks_for_quest(&item.name, adventure),
            _ => true,
        }
    }
}
