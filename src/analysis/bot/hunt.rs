//! Lets the bot play for a while with no window, and counts what it gets.

use std::sync::Arc;

use bevy::prelude::*;
use serde::Serialize;

use super::Bot;
use crate::combat::{CombatConfig, CombatEvent, Item, Mob};
use crate::platform::pause;
use crate::progression::{Hero, Progress, ProgressEvent, Save};
use crate::sim::{Script, Simulation, Start};

const STALL_MINUTES: usize = 5;

#[derive(Clone, PartialEq)]
pub(crate) struct Hunt {
    pub start: Start,
    pub minutes: u32,
    /// It ends early if they are all done. Otherwise the bot stays in its map, at the level that it starts with.
    pub follows_quests: bool,
    /// It also ends once this quest is the next.
    pub until: Option<String>,
}

/// Totals from the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Tally {
    pub minutes: f64,
    /// With the share of the next that has been gained.
    pub level: f64,
    pub kills: u64,
    /// From kills alone.
    pub exp: u64,
    pub coins: u64,
    pub potions: u64,
    pub deaths: u64,
}

pub(crate) struct HuntReport {
    /// After each minute, and at the end.
    pub tallies: Vec<Tally>,
    /// The name of each quest that was done, and how things stood then.
    pub quests: Vec<(String, Tally)>,
    /// The quest that was under way at the end.
    pub unfinished: Option<String>,
    pub script: Script,
    pub save: Option<Save>,
}

impl Tally {
    pub fn per_hour(&self, total: u64) -> f64 {
        total as f64 * 60.0 / self.minutes.max(f64::EPSILON)
    }

    fn count_tick(&mut self, simulation: &mut Simulation) {
        let kills_before = self.kills;
        for event in simulation.messages::<CombatEvent>() {
            match event {
                CombatEvent::Defeated(_) => self.kills += 1,
                CombatEvent::KnockedOut => self.deaths += 1,
                CombatEvent::PickedUp { item: Item::Coins(coins), .. } => self.coins += u64::from(*coins),
                CombatEvent::PickedUp { item: Item::HpPotion | Item::MpPotion, .. } => self.potions += 1,
                _ => {}
            }
        }
        self.potions += simulation.messages().filter(|it| matches!(it, ProgressEvent::Drank { .. })).count() as u64;
        let look = |mobs: Query<&Mob>, config: Res<CombatConfig>, progress: Res<Progress>| {
            let fallen = mobs.iter().filter(|mob| mob.ticks_dead() == Some(0));
            let share = config.rules.adventure().map_or(0.0, |adventure| progress.level_share(&adventure.growth));
            let exp: u64 = fallen.map(|mob| u64::from(mob.kind(&config.rules).exp())).sum();
            (exp, f64::from(config.rules.archer.level) + share)
        };
        let (exp, level) = simulation.world_mut().run_system_cached(look).unwrap_or_default();
        // A mob stays just fallen for as long as a panel stops the world.
        self.exp += if self.kills > kills_before { exp } else { 0 };
        self.level = level;
    }
}

impl HuntReport {
    /// The minutes at which the first long stretch with no kill began and ended. The bot may have been stuck.
    pub fn stall(&self) -> Option<(f64, f64)> {
        let stall = self.tallies.chunk_by(|a, b| a.kills == b.kills).find(|same| same.len() > STALL_MINUTES)?;
        Some((stall.first()?.minutes, stall.last()?.minutes))
    }

    pub fn total(&self) -> Tally {
        self.tallies.last().copied().unwrap_or_default()
    }
}

impl Hunt {
    /// `goes_on` is told of each minute, and may end it there.
    pub async fn run(mut self, mut goes_on: impl FnMut(&Tally) -> bool) -> HuntReport {
        self.start.with_mobs = true;
        if !self.follows_quests {
            self.hold_level();
        }
        let (tick_ms, data) = (self.start.tuning.movement.tick_ms, self.start.tuning.rules.book.data.clone());
        let next_quest = |simulation: &mut Simulation| {
            let adventure = data.adventure.as_ref().filter(|_| self.follows_quests)?;
            simulation.world_mut().resource::<Progress>().quest(adventure)
        };
        let mut script = self.start.script();
        let (mut simulation, mut bot) = (Simulation::new(self.start), Bot::new(self.follows_quests));
        let (mut tally, mut tallies, mut quests) = (Tally::default(), Vec::new(), Vec::new());
        let (mut quest, mut entry) = (next_quest(&mut simulation), *simulation.player());
        while tallies.len() < self.minutes as usize {
            pause().await;
            let keys = bot.keys(simulation.world_mut());
            script.push_keys(keys, 1);
            // A portal with no map behind it leaves the bot where it is.
            let _ = simulation.tick(keys);
            if simulation.player().clock_ms == 0.0 {
                entry = *simulation.player();
            }
            tally.minutes = simulation.ticks() as f64 * tick_ms / 60_000.0;
            tally.count_tick(&mut simulation);
            let last = std::mem::replace(&mut quest, next_quest(&mut simulation));
            let done = last.filter(|last| quest.is_none_or(|quest| quest.name != last.name));
            quests.extend(done.map(|done| (done.name.clone(), tally)));
            let has_ended = quest.map_or(done.is_some(), |quest| Some(&quest.name) == self.until.as_ref());
            if has_ended || tally.minutes >= (tallies.len() + 1) as f64 {
                tallies.push(tally);
                if has_ended || !goes_on(&tally) {
                    break;
                }
            }
        }
        let map = simulation.level().source.name();
        let save = Hero::of(simulation.world_mut()).map(|hero| Save::new(map, entry.position(), hero));
        HuntReport { tallies, quests, unfinished: quest.map(|quest| quest.name.clone()), script, save }
    }

    /// Makes the hero's level the adventure's last, so that the whole hunt is of one build.
    fn hold_level(&mut self) {
        let level = self.start.hero.as_ref().map_or(1, |hero| hero.progress.level);
        let data = &mut self.start.tuning.rules.book.data;
        if data.adventure.is_some() {
            Arc::make_mut(data).adventure.iter_mut().for_each(|adventure| adventure.growth.max_level = level);
        }
    }
}
