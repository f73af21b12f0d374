//! Lets the bot play for a while with no window, and counts what it gets.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;

use super::headway::{Headway, to_do};
use super::{Bot, Sight, Tally};
use crate::mechanics::damage::Stats;
use crate::play::combat::AttackRecord;
use crate::play::level::Lead;
use crate::play::progression::{Choice, Hero, Progress, ProgressEvent, Save};
use crate::play::sim::{Script, Simulation, Start};
use crate::plumbing::platform::pause;

const STALL_MINUTES: usize = 5;
/// Arrows, and potions of each kind, that no hunt comes to the end of. It is also the most that `archer.arrows` takes.
const PLENTY: u32 = 1_000_000;

#[derive(Clone, PartialEq)]
pub(crate) struct Hunt {
    pub start: Start,
    pub minutes: u32,
    /// It ends early if they are all done, or if it is stuck. Otherwise the bot stays in its map, at the level that it
    /// starts with and with supplies to spare.
    pub follows_quests: bool,
    /// It also ends once this quest is the next.
    pub until: Option<String>,
}

pub(crate) struct HuntReport {
    /// After each minute, and at the end.
    pub tallies: Vec<Tally>,
    /// How often it made each attack.
    pub attacks: BTreeMap<String, u32>,
    /// The name of each quest that was done, and how things stood then.
    pub quests: Vec<(String, Tally)>,
    pub unfinished: Option<Unfinished>,
    /// Each numbered mob that it met with no stats of its own, and the kind whose stats that had.
    pub stand_ins: BTreeMap<String, String>,
    pub script: Script,
    pub save: Option<Save>,
}

/// The quest that was under way at the end.
#[derive(Debug, PartialEq)]
pub(crate) struct Unfinished {
    pub quest: String,
    /// Where the bot was, and what it lacked.
    pub to_do: String,
    pub is_stuck: bool,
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
        let unsupplied = (!self.follows_quests).then(|| self.hold_build()).flatten();
        let (tick_ms, data) = (self.start.tuning.movement.tick_ms, self.start.tuning.rules.catalog.clone());
        let next_quest = |simulation: &mut Simulation| {
            let adventure = data.adventure.as_ref().filter(|_| self.follows_quests)?;
            let world = simulation.world_mut();
            let progress = world.query_filtered::<&Progress, With<Lead>>().single(world).ok()?;
            progress.left_to_do(adventure).and_then(|_| progress.quest(adventure))
        };
        let mut script = self.start.script();
        let (mut simulation, mut bot) = (Simulation::new(self.start), Bot::new(self.follows_quests));
        let (mut tally, mut tallies, mut quests) = (Tally::default(), Vec::new(), Vec::new());
        let (mut quest, mut entry) = (next_quest(&mut simulation), *simulation.player());
        let (mut headway, mut stand_ins, mut refusal) = (Headway::default(), stand_ins_in(&mut simulation), None);
        let (mut is_stuck, mut has_ended, mut attacks) = (false, false, BTreeMap::new());
        while tallies.len() < self.minutes as usize {
            pause().await;
            let keys = bot.keys(simulation.world_mut());
            script.push_keys(keys, 1);
            // A portal with no map behind it leaves the bot where it is.
            refusal = simulation.tick(keys).err().or(refusal);
            if simulation.player().clock_ms == 0.0 {
                (entry, refusal) = (*simulation.player(), None);
                stand_ins.extend(stand_ins_in(&mut simulation));
            }
            tally.minutes = simulation.ticks() as f64 * tick_ms / 60_000.0;
            tally.count_tick(&mut simulation);
            for record in simulation.messages::<AttackRecord>() {
                *attacks.entry(record.attack.clone()).or_default() += 1;
            }
            if self.follows_quests {
                quest = next_quest(&mut simulation);
                for event in simulation.messages() {
                    if let ProgressEvent::Chose(Choice::Finish(name)) = event {
                        quests.push((name.clone(), tally));
                    }
                }
                let watch = |(InMut(headway), In(minute)): (InMut<Headway>, In<f64>), sight: Sight| {
                    headway.watch(&sight, minute)
                };
                is_stuck = simulation
                    .world_mut()
                    .run_system_cached_with(watch, (&mut headway, tally.minutes))
                    .unwrap_or(false);
                has_ended = is_stuck || quest.is_none_or(|quest| Some(&quest.name) == self.until.as_ref());
            }
            if has_ended || tally.minutes >= (tallies.len() + 1) as f64 {
                tallies.push(tally);
                if has_ended || !goes_on(&tally) {
                    break;
                }
            }
        }
        let unfinished = quest.map(|quest| {
            let to_do = simulation.world_mut().run_system_cached(|sight: Sight| to_do(&sight)).ok().flatten();
            let lack = bot.travel.lack.iter().map(|lack| format!("; {lack}"));
            let refusal = String::from_iter(lack.chain(refusal.map(|error| format!("\n{error}"))));
            Unfinished { quest: quest.name.clone(), to_do: to_do.unwrap_or_default() + &refusal, is_stuck }
        });
        let map = simulation.level().source.name();
        let hero = Hero::of(simulation.world_mut()).map(|hero| match unsupplied {
            Some(own) => with_supplies_of(own, hero),
            None => hero,
        });
        let save = hero.map(|hero| Save::new(map, entry.position(), hero));
        HuntReport { tallies, attacks, quests, unfinished, stand_ins, script, save }
    }

    /// Holds the level and fills the quiver and the bag, so that the whole hunt is of one build, however long it is.
    /// A quiver that the designer has sized stays as it is. Gives an adventure's hero as it was.
    fn hold_build(&mut self) -> Option<Hero> {
        let as_class = self.start.rules();
        let (class, arrows) = (as_class.class(), as_class.stats().arrows);
        let arrows = if arrows == class.stats.arrows && !class.ammo.is_empty() { PLENTY } else { arrows };
        let rules = &mut self.start.tuning.rules;
        let Some(own) =
            self.start.hero.clone().filter(|_| rules.adventure().is_some()).or_else(|| Hero::new(&as_class))
        else {
            rules.set_stats(&class.name, Stats { arrows, ..as_class.stats().clone() });
            return None;
        };
        let catalog = Arc::make_mut(&mut rules.catalog);
        let adventure = catalog.adventure.as_mut()?;
        adventure.growth.max_level = own.progress.level;
        adventure.derive_heroes(&catalog.classes);
        let hero = self.start.hero.insert(own.clone());
        hero.arrows = arrows;
        let potions = adventure.items.iter().filter(|item| item.restores(true).or(item.restores(false)).is_some());
        hero.items.extend(potions.map(|potion| (potion.name.clone(), PLENTY)));
        Some(own)
    }
}

/// `hero`, with the arrows and the bag that `own` had before it was given plenty.
fn with_supplies_of(own: Hero, hero: Hero) -> Hero {
    Hero { arrows: own.arrows, items: own.items, ..hero }
}

fn stand_ins_in(simulation: &mut Simulation) -> BTreeMap<String, String> {
    let look = |sight: Sight| {
        let kinds = sight.mobs.iter().map(|(mob, _)| (mob.kind_name(), &mob.kind(sight.rules()).name));
        BTreeMap::from_iter(kinds.filter(|(own, used)| own != used).map(|(own, used)| (own.to_owned(), used.clone())))
    };
    simulation.world_mut().run_system_cached(look).unwrap_or_default()
}
