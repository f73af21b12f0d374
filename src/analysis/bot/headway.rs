//! Whether the bot is still getting nearer to the end of its quest, and what it lacks if it is not.

use std::collections::HashSet;

use super::Sight;
use crate::data::adventure::Need;
use crate::play::progression::{Adventurer, Objective};
use crate::plumbing::error::quoted;

/// With no headway for this long, it is stuck.
const PATIENCE_MINUTES: f64 = 10.0;

#[derive(Default)]
pub(super) struct Headway {
    /// How many quests are done, and how many of this one's needs are unmet. All else starts afresh when that changes.
    stage: (usize, Option<usize>),
    maps: HashSet<String>,
    /// The most that each of the `measures` has been.
    best: [f64; 4],
    last_minute: f64,
}

impl Headway {
    /// Gives whether it is stuck.
    pub fn watch(&mut self, sight: &Sight, minute: f64) -> bool {
        let Some(hero @ Adventurer { progress, .. }) = sight.hero() else { return false };
        let stage = (progress.done.len(), (!progress.active.is_empty()).then(|| hero.unmet_needs().count()));
        if stage != self.stage {
            *self = Self { stage, ..Self::default() };
        }
        // A drop may be rare, and a mob slow to come back.
        let has_killed =
            sight.mobs.iter().any(|(mob, _)| mob.ticks_dead().is_some() && hero.needs_mob(mob.kind_name()));
        let mut has_gained = self.maps.insert(sight.level.source.name()) || has_killed;
        for (best, now) in self.best.iter_mut().zip(measures(sight, hero)) {
            has_gained |= now > *best;
            *best = best.max(now);
        }
        if has_gained {
            self.last_minute = minute;
        }
        minute - self.last_minute >= PATIENCE_MINUTES
    }
}

/// The count of what is needed, the harm done to a needed mob, and the level and the coins while they are of use.
fn measures(sight: &Sight, hero: Adventurer) -> [f64; 4] {
    let Adventurer { progress, bag, adventure } = hero;
    let needs = || hero.unmet_needs();
    let count =
        progress.quest(adventure).map_or(0.0, |quest| needs().map(|it| f64::from(hero.tally(quest, it).0)).sum());
    let needed = sight.mobs.iter().filter(|(mob, _)| hero.needs_mob(mob.kind_name()));
    let harm = needed.map(|(mob, _)| mob.damage_taken as f64).fold(0.0, f64::max);
    let on_sale = needs().filter_map(Need::item).filter(|item| adventure.sellers(item).next().is_some());
    let wares = Vec::from_iter(on_sale.filter_map(|item| adventure.item(item)));
    let for_gear = wares.iter().filter_map(|it| Some(it.gear()?.level));
    let for_quest = needs().filter_map(|need| if let Need::Level(level) = need { Some(*level) } else { None });
    let level = f64::from(progress.level) + progress.level_share(&adventure.growth);
    let level_needed = for_gear.chain(for_quest).max().unwrap_or(0);
    let price = wares.iter().map(|item| item.price).max().unwrap_or(0);
    [count, harm, level.min(level_needed.into()), bag.coins.min(price).into()]
}

/// What the bot has yet to do in its quest.
pub(super) fn to_do(sight: &Sight) -> Option<String> {
    let hero @ Adventurer { progress, adventure, .. } = sight.hero()?;
    let (quest, map) = (progress.quest(adventure)?, sight.level.source.name());
    let unmet = hero.unmet_needs().map(|need| match (need, hero.tally(quest, need)) {
        (Need::Have(_), _) => need.to_string(),
        (_, (has, _)) => format!("{need} (it has {has})"),
    });
    let unmet = Vec::from_iter(unmet).join(" and ");
    let task = match hero.objective(&map) {
        Some(Objective::Talk(npc)) => format!("talk to {} in {}", quoted(&npc.name), quoted(&npc.map)),
        Some(_) => unmet,
        None => format!("talk to {}", quoted(if progress.has_taken(quest) { quest.taker() } else { &quest.from })),
    };
    Some(format!("it is in {}, and has yet to {task}", quoted(&map)))
}
