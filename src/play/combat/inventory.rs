//! What a character carries, and what there is to pick up.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::data::adventure::{Effect, ItemKind};

/// What a piece of [`Loot`](super::Loot) gives.
#[derive(Reflect, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// This many coins.
    Coins(u32),
    /// This many arrows.
    Arrows(u32),
    /// Restores HP as it is picked up.
    HpPotion,
    /// Restores MP as it is picked up.
    MpPotion,
    /// The adventure's item of this name, or the game's own with this id.
    Named(String),
}

/// What a character carries.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Default)]
#[non_exhaustive]
pub struct Inventory {
    /// What shops take.
    pub coins: u32,
    /// What shots use up.
    pub arrows: u32,
    /// How many of each of an adventure's items, by name.
    pub items: BTreeMap<String, u32>,
}

impl Inventory {
    /// How many of the item with this name.
    pub fn count(&self, name: &str) -> u32 {
        self.items.get(name).copied().unwrap_or(0)
    }

    /// Takes in what was picked up, bought or given.
    pub(crate) fn receive(&mut self, item: &ItemKind, count: u32) {
        match item.effect {
            Effect::Arrows(each) => self.arrows = self.arrows.saturating_add(each.saturating_mul(count)),
            _ => _ = self.items.insert(item.name.clone(), self.count(&item.name).saturating_add(count)),
        }
    }

    pub(crate) fn give_up(&mut self, name: &str, count: u32) {
        self.items.insert(name.to_owned(), self.count(name).saturating_sub(count));
        self.items.retain(|_, count| *count > 0);
    }
}
