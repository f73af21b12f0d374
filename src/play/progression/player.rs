//! A whole player at once, for whatever only looks at it: the HUD, the bot and the studio.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;

use super::{Adventurer, Panel, Progress};
use crate::data::tuning::Rules;
use crate::mechanics::damage::{Attacker, Skills, Stats};
use crate::mechanics::physics::{Body, Movement};
use crate::play::combat::{Archer, Buffs, Health, Inventory, Mana};
use crate::play::level::Lead;

#[derive(QueryData)]
pub(crate) struct PlayerState {
    pub body: &'static Body,
    pub movement: &'static Movement,
    pub archer: &'static Archer,
    pub stats: &'static Stats,
    pub skills: &'static Skills,
    pub health: &'static Health,
    pub mana: &'static Mana,
    pub inventory: &'static Inventory,
    pub buffs: &'static Buffs,
    pub progress: &'static Progress,
    pub panel: &'static Panel,
}

pub(crate) type LeadPlayer<'w, 's> = Single<'w, 's, PlayerState, With<Lead>>;

impl PlayerStateItem<'_, '_> {
    pub fn attacker<'a>(&'a self, rules: &'a Rules) -> Attacker<'a> {
        Attacker { boosts: &self.buffs.boosts, ..rules.attacker_with(self.stats, self.skills) }
    }

    /// Its stats, with what its buffs add.
    pub fn raised(&self) -> Stats {
        self.buffs.raise(self.stats)
    }

    /// None without an adventure.
    pub fn adventurer<'a>(&'a self, rules: &'a Rules) -> Option<Adventurer<'a>> {
        Some(self.progress.with(self.inventory, rules.catalog.adventure.as_ref()?))
    }
}
