//! What is wrong with an adventure as a whole: names that lead nowhere, and quests that cannot be finished.

use super::reach::{Reach, SearchProgress};
use crate::adventure::{Adventure, Effect, Need, Npc, Quest, is_same_map};
use crate::damage::Gait;
use crate::error::{quoted, unknown};
use crate::game::Game;
use crate::level::Level;
use crate::progression::{linked_levels, npc_in_reach};
use crate::sim::Tuning;

/// An adventure, with the maps that portals lead to from its first.
struct Setting<'a> {
    adventure: &'a Adventure,
    tuning: &'a Tuning,
    game: Option<&'a Game>,
    maps: Vec<(Level, Reach)>,
}

pub(crate) fn adventure_faults(first_map: &Level, tuning: &Tuning, game: Option<&Game>) -> Vec<String> {
    let Some(adventure) = tuning.rules.adventure() else { return Vec::new() };
    let searched = linked_levels(first_map, game).map(|(level, _)| {
        let reach = Reach::from_spawn(&level.geometry, &tuning.into(), &SearchProgress::default());
        (level, reach)
    });
    let setting = Setting { adventure, tuning, game, maps: searched.collect() };
    let mut faults = Vec::new();
    let mut note = |about: String, found: Vec<Option<String>>| {
        faults.extend(found.into_iter().flatten().map(|fault| format!("{about}: {fault}")));
    };
    note("start_with".to_owned(), adventure.start_with.iter().map(|(item, _)| setting.no_item(item)).collect());
    let skills = || tuning.rules.book.levelled().map(|skill| &skill.name);
    note(
        "growth".to_owned(),
        adventure.growth.skills.iter().map(|(name, _)| missing("skill", name, skills())).collect(),
    );
    for drop in &adventure.drops {
        let mob = drop.mob.as_ref().and_then(|mob| setting.no_mob(mob));
        note(format!("the drop of {}", quoted(&drop.item)), vec![setting.no_item(&drop.item), mob]);
    }
    for npc in &adventure.npcs {
        let wares = npc.sells.iter().map(|item| setting.no_item(item));
        note(format!("NPC {}", quoted(&npc.name)), wares.chain([setting.out_of_reach(npc)]).collect());
    }
    for (place, quest) in adventure.quests.iter().enumerate() {
        let npcs = || adventure.npcs.iter().map(|npc| &npc.name);
        let people = [Some(&quest.from), quest.to.as_ref()].into_iter().map(|name| missing("NPC", name?, npcs()));
        let rewards = quest.items.iter().map(|(item, _)| setting.no_item(item));
        let needs = quest.needs.iter().map(|need| {
            Some(format!("it cannot be finished: {}", setting.cannot_meet(need, quest, &adventure.quests[..place])?))
        });
        let map = quest.map.as_ref().and_then(|name| setting.map(name).err());
        note(format!("quest {}", quoted(&quest.name)), people.chain(rewards).chain([map]).chain(needs).collect());
    }
    faults
}

fn missing<'a>(thing: &str, name: &str, known: impl Iterator<Item = &'a String>) -> Option<String> {
    let known = Vec::from_iter(known);
    known.iter().all(|it| *it != name).then(|| unknown(thing, name, known).to_string())
}

impl Setting<'_> {
    fn no_item(&self, name: &str) -> Option<String> {
        missing("item", name, self.adventure.items.iter().map(|item| &item.name))
    }

    fn no_mob(&self, name: &str) -> Option<String> {
        let is_games = self.game.zip(name.parse().ok()).is_some_and(|(game, id)| game.mob(id).is_ok());
        missing("mob", name, self.tuning.rules.book.data.mobs.iter().map(|kind| &kind.name)).filter(|_| !is_games)
    }

    fn map(&self, name: &str) -> Result<&(Level, Reach), String> {
        self.maps.iter().find(|(level, _)| is_same_map(name, &level.source.name())).ok_or_else(|| {
            let known = self.maps.iter().map(|(level, _)| level.source.name());
            format!("{}, among those that portals lead to", unknown("map", name, known))
        })
    }

    fn out_of_reach(&self, npc: &Npc) -> Option<String> {
        let (level, reach) = match self.map(&npc.map) {
            Ok(found) => found,
            Err(fault) => return Some(fault),
        };
        let is_met = reach.standing_places().any(|body| npc_in_reach(body, level, self.adventure) == Some(npc));
        (!is_met && !reach.is_partial)
            .then(|| format!("there is no way to stand beside it, at ({}, {})", npc.at.0, npc.at.1))
    }

    /// Whether a mob that passes `is_wanted` can be got at, in the quest's map if it names one.
    fn is_hunted(&self, quest: &Quest, is_wanted: impl Fn(&str) -> bool) -> bool {
        let mut maps =
            self.maps.iter().filter(|(it, _)| quest.map.as_ref().is_none_or(|map| is_same_map(map, &it.source.name())));
        maps.any(|(level, reach)| {
            level.map.mobs.iter().filter(|mob| is_wanted(&mob.kind)).any(|mob| {
                let floor =
                    level.geometry.at_rest().floor_near(mob.at.vector(), self.tuning.movement.spawn_snap, f64::MAX);
                self.tuning.rules.mob_kind(&mob.kind).gait == Gait::Flies
                    || floor.is_some_and(|it| reach.verdict(it) != Some(false))
            })
        })
    }

    fn cannot_meet(&self, need: &Need, quest: &Quest, earlier: &[Quest]) -> Option<String> {
        let adventure = self.adventure;
        let there = quest.map.as_ref().map_or("any map".to_owned(), |map| quoted(map));
        let (item, count) = match need {
            Need::Defeat(kind, _) if self.is_hunted(quest, |it| it == kind) => return None,
            Need::Defeat(kind, _) => {
                return self.no_mob(kind).or(Some(format!("{there} has no {} within reach", quoted(kind))));
            }
            &Need::Level(level) if level > adventure.growth.max_level => {
                return Some(format!("it needs level {level}, and `max_level` is {}", adventure.growth.max_level));
            }
            Need::Level(_) => return None,
            Need::Bring(item, count) => (item, *count),
            Need::Have(item) => (item, 1),
        };
        let mut drops = adventure.drops.iter().filter(|drop| drop.item == *item && drop.chance > 0.0);
        let is_dropped = drops.any(|drop| self.is_hunted(quest, |kind| drop.is_from(kind)));
        let is_sold = adventure.npcs.iter().any(|npc| npc.sells.contains(item));
        let gifts = earlier.iter().flat_map(|quest| &quest.items).chain(&adventure.start_with);
        let given: u64 = gifts.filter(|(name, _)| name == item).map(|(_, count)| u64::from(*count)).sum();
        let handed_in = earlier.iter().flat_map(|quest| &quest.needs).map(|need| match need {
            Need::Bring(name, count) if name == item => u64::from(*count),
            _ => 0,
        });
        let is_given = given.saturating_sub(handed_in.sum()) >= count.into();
        self.no_item(item).or_else(|| {
            let cause = match adventure.item(item)?.effect {
                Effect::Arrows(_) => "goes into the quiver, and is not carried".to_owned(),
                Effect::Bow { .. } if count > 1 => "is a bow, of which only one can be had".to_owned(),
                Effect::Bow { level, .. } if level > adventure.growth.max_level => "is above `max_level`".to_owned(),
                _ if is_dropped || is_sold || is_given => return None,
                _ => format!("is not dropped in {there}, sold, or given before"),
            };
            Some(format!("{} {cause}", quoted(item)))
        })
    }
}
