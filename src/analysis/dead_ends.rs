//! Walks an adventure's quests on paper, to find what nobody could finish.

use std::collections::{BTreeSet, HashSet};

use super::Problem;
use super::atlas::{Atlas, Spot};
use super::paper_hero::PaperHero;
use crate::data::adventure::{Adventure, Quest, is_same_map};
use crate::data::tuning::Tuning;
use crate::play::level::{Level, MapCache};
use crate::play::progression::way_to;
use crate::plumbing::error::{quoted, unknown};
use crate::plumbing::fields::Names;
use crate::plumbing::names;

/// The people and maps that cannot be come to, and the needs that cannot be met. Names that mean nothing are passed over.
pub(crate) fn dead_ends(first_map: &Level, tuning: &Tuning, maps: &MapCache) -> Vec<Problem> {
    let Some(adventure) = tuning.rules.adventure() else { return Vec::new() };
    // A search for a map that is not there would go through all the others.
    let mut faults = missing_maps(first_map, adventure, maps);
    if !faults.is_empty() {
        return faults;
    }
    let atlas = Atlas::new(first_map, adventure, tuning, maps);
    let (stops, of_quests) = walk_quests(&atlas, adventure);
    for npc in adventure.npcs.iter().filter(|npc| stops.iter().all(|&stop| atlas.meet(stop, &npc.name).is_none())) {
        let fault = format!("there is no way to stand beside it, at ({}, {})", npc.at.0, npc.at.1);
        faults.push(Problem::of(Names::Npc, &npc.name, fault));
    }
    faults.extend(of_quests);
    if !faults.is_empty() {
        let unsure = atlas.unsure.take().into_iter();
        faults.extend(unsure.map(|map| {
            Problem::of_story(format!("the search of {} was cut short, and may have missed a way", quoted(&map)))
        }));
    }
    faults
}

/// Gives the spots that the story goes on from, of which there is only the start if it opens nothing, and what is in its way.
///
/// Of the quests that are due, it does the first that can be done, and one of the story before any side quest.
pub(super) fn walk_quests<'a>(atlas: &'a Atlas, adventure: &'a Adventure) -> (Vec<Spot>, Vec<Problem>) {
    let mut hero = PaperHero::new(adventure, atlas);
    let (mut stops, mut faults, mut proved) = (vec![hero.here], Vec::new(), HashSet::new());
    loop {
        try_side_quests(&hero, &mut proved);
        let mut due = Vec::from_iter(hero.due());
        due.sort_by_key(|quest| quest.optional);
        let mut tries = due.into_iter().map(|quest| (quest, attempt(&hero, quest)));
        let Some(first) = tries.next() else { break };
        let (quest, (after, found)) =
            if first.1.1.is_empty() { first } else { tries.find(|(_, (_, found))| found.is_empty()).unwrap_or(first) };
        let found = found.into_iter().filter(|_| !proved.contains(&*quest.name));
        faults.extend(
            found.map(|fault| Problem::of(Names::Quest, &quest.name, format!("it cannot be finished: {fault}"))),
        );
        hero = after;
        stops.extend(atlas.has_lasting_flags().then_some(hero.here));
    }
    let in_a_circle = adventure.quests.iter().find(|quest| !hero.done.contains(&*quest.name));
    faults.extend(in_a_circle.map(|it| {
        Problem::of(Names::Quest, &it.name, "it is never offered: it comes after quests that wait for each other")
    }));
    (stops, faults)
}

fn attempt<'a>(hero: &PaperHero<'a>, quest: &'a Quest) -> (PaperHero<'a>, Vec<String>) {
    let mut after = hero.clone();
    let faults = after.play(quest);
    (after, faults)
}

/// A side quest is sound if it can be done at any point of the story, though a later point may shut it.
fn try_side_quests<'a>(hero: &PaperHero<'a>, proved: &mut HashSet<&'a str>) {
    for quest in hero.due().filter(|quest| quest.optional) {
        if let Some((after, _)) =
            (!proved.contains(&*quest.name)).then(|| attempt(hero, quest)).filter(|(_, faults)| faults.is_empty())
        {
            proved.insert(&quest.name);
            try_side_quests(&after, proved);
        }
    }
}

fn missing_maps(first_map: &Level, adventure: &Adventure, maps: &MapCache) -> Vec<Problem> {
    let of_npcs = adventure.npcs.iter().map(|npc| (Names::Npc, &npc.name, &npc.map));
    let of_quests = adventure.quests.iter().filter_map(|it| Some((Names::Quest, &it.name, it.map.as_ref()?)));
    let named = Vec::from_iter(of_npcs.chain(of_quests));
    let (mut missing, mut known) = (BTreeSet::from_iter(named.iter().map(|(.., map)| *map)), Vec::new());
    way_to(first_map, maps, |level| {
        let name = level.source.name();
        missing.retain(|map| !is_same_map(map, &name));
        known.push(name);
        // It goes on through the project's files, in case a name fits two, but not through all of the game's maps.
        missing.is_empty() && level.source.game().is_some()
    });
    let fault = |map: &String| match &Vec::from_iter(known.iter().filter(|own| is_same_map(map, own)))[..] {
        [] => Some(format!("{}, among those that portals lead to", unknown("map", map, &known))),
        [_] => None,
        twins => Some(names::ambiguous("map", map, twins).to_string()),
    };
    named.iter().filter_map(|(kind, name, map)| Some(Problem::of(*kind, name, fault(map)?))).collect()
}
