//! A bot that plays the real game. It sees what a player sees, and all that it does is hold keys.
//!
//! In each tick the first of these that applies decides: `errands` answers an open panel, `dodge` gets out of the way,
//! `fight` attacks what is in range, and `travel` goes to loot, mobs, people or a portal, by way of `switches`. `hunt` runs it, `tally` keeps
//! count, `headway` tells when it is stuck, and `sample` sums up the hunts of several seeds.

mod dodge;
mod errands;
mod fight;
mod headway;
mod hunt;
mod sample;
mod switches;
mod tally;
#[cfg(test)]
mod tests;
mod travel;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub(crate) use hunt::{Hunt, HuntReport};
pub(crate) use sample::{Estimate, Sample, USUAL_SEEDS, seeds};
pub(crate) use tally::Tally;

use super::reach::ReachTuning;
use crate::data::adventure::Npc;
use crate::data::tuning::{Rules, Tuning};
use crate::mechanics::damage::Attacker;
use crate::mechanics::physics::{Body, Keys, Movement, SpatialIndex};
use crate::play::combat::{Breakable, CombatConfig, Loot, Mob, Shot};
use crate::play::level::{Flags, Level, OpenGame};
use crate::play::progression::{Adventurer, LeadPlayer, PlayerStateItem, Surroundings};
use errands::Errand;
use travel::Travel;

/// With less of its HP than this it drinks, or else rests until it has the second share.
const LOW_HP: (f64, f64) = (0.45, 0.9);
/// With a healing spell, it does not wait for that.
const HEALED_BELOW: f64 = 0.6;
const LOW_MP: (f64, f64) = (0.15, 0.8);
/// On a quest, once it has been led aside for the first of these times it leaves loot lying, and after the second it
/// walks past mobs. Otherwise a mob that keeps coming back would hold it for good.
const ASIDE_MS: (f64, f64) = (20_000.0, 60_000.0);

#[derive(Default)]
pub(crate) struct Bot {
    /// Otherwise it hunts in the map that it is in.
    follows_quests: bool,
    travel: Travel,
    is_resting: bool,
    is_backing_off: bool,
    /// The last shop that it was near, and whether it is going back there.
    shop: Option<String>,
    is_restocking: bool,
    /// The time spent on loot and on mobs in its way, since it last did what it came for.
    aside_ms: f64,
    is_aside: bool,
    last_keys: Keys,
}

/// What the bot looks at.
#[derive(SystemParam)]
struct Sight<'w, 's> {
    player: LeadPlayer<'w, 's>,
    mobs: Query<'w, 's, (&'static Mob, &'static Body)>,
    loot: Query<'w, 's, (&'static Loot, &'static Body)>,
    shots: Query<'w, 's, &'static Shot>,
    config: Res<'w, CombatConfig>,
    tuning: Res<'w, Tuning>,
    index: Res<'w, SpatialIndex>,
    level: Res<'w, Level>,
    game: Res<'w, OpenGame>,
    flags: Res<'w, Flags>,
    breakables: Query<'w, 's, &'static Breakable>,
}

impl Sight<'_, '_> {
    fn body(&self) -> &Body {
        self.player.body
    }

    fn attacker(&self) -> Attacker<'_> {
        self.player.attacker(self.rules())
    }

    fn hero(&self) -> Option<Adventurer<'_>> {
        self.player.adventurer(self.rules())
    }

    fn movement(&self) -> &Movement {
        self.player.movement
    }

    fn rules(&self) -> &Rules {
        &self.config.rules
    }

    fn npc_for_up(&self, body: &Body) -> Option<&Npc> {
        let around = Surroundings { level: &self.level, geometry: &self.index, flags: &self.flags };
        around.npc_for_up(body, self.movement(), self.hero()?.adventure)
    }

    /// With the speed and the jump that its buffs give, but with no teleport that it would have to pay for.
    fn reach_tuning(&self) -> ReachTuning {
        let mut tuning = ReachTuning::from(&*self.tuning);
        (tuning.movement.speed_stat, tuning.movement.jump_stat) =
            (self.movement().speed_stat, self.movement().jump_stat);
        tuning
    }

    fn potions(&self, is_hp: bool) -> u32 {
        self.hero().map_or(0, |hero| hero.potions(is_hp))
    }
}

impl Bot {
    pub fn new(follows_quests: bool) -> Self {
        Self { follows_quests, ..default() }
    }

    /// What to hold in the next tick.
    pub fn keys(&mut self, world: &mut World) -> Keys {
        let decide = |InMut(bot): InMut<Self>, sight: Sight| bot.decide(&sight);
        self.last_keys = world.run_system_cached_with(decide, self).unwrap_or(Keys::NONE);
        self.last_keys
    }

    /// Every other tick, since only a new press counts.
    fn tap(&self, keys: Keys) -> Keys {
        keys.without(self.last_keys)
    }

    fn decide(&mut self, sight: &Sight) -> Keys {
        let (PlayerStateItem { archer, health, mana, .. }, full) = (&*sight.player, sight.player.raised());
        if sight.player.panel.page.is_some() || health.is_knocked_out() || sight.body().clock_ms == 0.0 {
            self.aside_ms = 0.0;
        }
        if sight.player.panel.page.is_some() {
            return self.tap(errands::answer(sight, self.travel.asks_for.as_ref()));
        }
        let (hp, mp) = (health.left / f64::from(full.hp), mana.left / f64::from(full.mp.max(1)));
        let drink = match () {
            () if hp < LOW_HP.0 && sight.potions(true) > 0 => Keys::HP_POTION,
            () if mp < LOW_MP.0 && sight.potions(false) > 0 => Keys::MP_POTION,
            () => Keys::NONE,
        };
        // Where there are MP potions to buy, resting for MP is too slow to be worth it.
        let needs_mp = |share: f64| mp < share && full.mp > 0 && sight.rules().adventure().is_none();
        let wants_rest =
            if self.is_resting { hp < LOW_HP.1 || needs_mp(LOW_MP.1) } else { hp < LOW_HP.0 || needs_mp(LOW_MP.0) };
        self.is_resting = wants_rest && drink == Keys::NONE && sight.rules().combat.rest_rate > 0.0;
        let is_locked = health.is_knocked_out() || archer.ticks_locked() > 0;
        let keys = if is_locked { Keys::NONE } else { self.act(sight) };
        if self.follows_quests && self.is_aside {
            self.aside_ms += sight.movement().tick_ms;
        }
        self.tap(drink) | keys
    }

    fn act(&mut self, sight: &Sight) -> Keys {
        if let Some(keys) = dodge::dodge(sight) {
            return keys;
        }
        let is_wounded = sight.player.health.left < HEALED_BELOW * f64::from(sight.player.stats.hp);
        if let Some(keys) = (is_wounded && sight.body().floor().is_some()).then(|| sight.heal()).flatten() {
            return keys;
        }
        let errand = self.errand(sight);
        let is_timed = !sight.flags.board.timers.is_empty();
        let loot = if is_timed { Vec::new() } else { self.travel.loot_worth_having(sight, self.aside_ms > ASIDE_MS.0) };
        self.is_aside = !loot.is_empty();
        let is_hunting = matches!(errand, Errand::Hunt) && loot.is_empty() && !self.is_resting;
        if let Some(keys) = self.fight(sight, is_hunting) {
            return keys;
        } else if self.is_resting && sight.body().floor().is_some() {
            self.is_aside = false;
            return Keys::NONE;
        }
        let keys = self.travel.go(sight, errand, &loot, self.follows_quests).unwrap_or_else(|| self.tap(Keys::UP));
        let talks = self.tap(keys).up().then(|| sight.npc_for_up(sight.body())).flatten();
        match (talks, errand) {
            (Some(npc), Errand::Talk(wanted)) if npc == wanted => keys,
            (Some(npc), _) if self.travel.asks_for.as_ref().is_some_and(|flag| npc.can_set(flag)) => keys,
            (Some(_), _) => self.travel.hop(sight).without(self.last_keys),
            (None, _) => keys,
        }
    }
}
