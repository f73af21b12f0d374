//! What the bot has got so far.

use bevy::prelude::*;
use serde::{Serialize, Serializer};

use crate::play::combat::{CombatConfig, CombatEvent, Item, Mob};
use crate::play::progression::{LeadPlayer, ProgressEvent};
use crate::play::sim::Simulation;

/// Totals from the start: of one hunt, or the means of several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Tally {
    pub minutes: f64,
    /// With the share of the next that has been gained.
    pub level: f64,
    #[serde(serialize_with = "count")]
    pub kills: f64,
    /// From kills alone.
    #[serde(serialize_with = "count")]
    pub exp: f64,
    #[serde(serialize_with = "count")]
    pub coins: f64,
    #[serde(serialize_with = "count")]
    pub potions: f64,
    #[serde(serialize_with = "count")]
    pub deaths: f64,
    #[serde(serialize_with = "count")]
    pub damage_taken: f64,
    /// In percent.
    pub lowest_hp: f64,
}

/// A whole number is written with no point, so that a script can still read one hunt's count as an integer.
fn count<S: Serializer>(&value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if value.fract() == 0.0 { serializer.serialize_u64(value as u64) } else { serializer.serialize_f64(value) }
}

impl Tally {
    pub fn per_hour(&self, total: f64) -> f64 {
        total * 60.0 / self.minutes.max(f64::EPSILON)
    }

    pub(super) fn mean(tallies: impl Iterator<Item = Self>) -> Self {
        let all = Vec::from_iter(tallies);
        let mean = |field: fn(&Self) -> f64| all.iter().map(field).sum::<f64>() / all.len().max(1) as f64;
        Self {
            minutes: mean(|it| it.minutes),
            level: mean(|it| it.level),
            kills: mean(|it| it.kills),
            exp: mean(|it| it.exp),
            coins: mean(|it| it.coins),
            potions: mean(|it| it.potions),
            deaths: mean(|it| it.deaths),
            damage_taken: mean(|it| it.damage_taken),
            lowest_hp: mean(|it| it.lowest_hp),
        }
    }

    pub(super) fn count_tick(&mut self, simulation: &mut Simulation) {
        let kills_before = self.kills;
        for event in simulation.messages::<CombatEvent>() {
            match event {
                CombatEvent::Defeated(_) => self.kills += 1.0,
                CombatEvent::Hurt { damage, .. } => self.damage_taken += f64::from(*damage),
                CombatEvent::KnockedOut(_) => self.deaths += 1.0,
                CombatEvent::PickedUp { item: Item::Coins(coins), .. } => self.coins += f64::from(*coins),
                CombatEvent::PickedUp { item: Item::HpPotion | Item::MpPotion, .. } => self.potions += 1.0,
                _ => {}
            }
        }
        self.potions += simulation.messages().filter(|it| matches!(it, ProgressEvent::Drank { .. })).count() as f64;
        let look = |mobs: Query<&Mob>, config: Res<CombatConfig>, player: LeadPlayer| {
            let fallen = mobs.iter().filter(|mob| mob.ticks_dead() == Some(0));
            let share =
                config.rules.adventure().map_or(0.0, |adventure| player.progress.level_share(&adventure.growth));
            let exp: f64 = fallen.map(|mob| f64::from(mob.kind(&config.rules).exp())).sum();
            (exp, f64::from(player.stats.level) + share, 100.0 * player.health.left / f64::from(player.raised().hp))
        };
        let (exp, level, hp) = simulation.world_mut().run_system_cached(look).unwrap_or_default();
        // A mob stays just fallen for as long as a panel stops the world.
        self.exp += if self.kills > kills_before { exp } else { 0.0 };
        // The level is 0 until the first tick has been counted.
        self.lowest_hp = if self.level == 0.0 { 100.0 } else { self.lowest_hp }.min(hp.round());
        self.level = level;
    }
}
