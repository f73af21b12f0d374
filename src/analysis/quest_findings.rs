//! What is wrong with an adventure as a whole: names that lead nowhere, and with `dead_ends` quests that cannot be finished.

use super::{Problem, dead_ends};
use crate::data::adventure::{Need, unknown_keys};
use crate::data::tuning::Tuning;
use crate::play::level::{Level, MapCache};
use crate::plumbing::error::{Error, quoted};
use crate::plumbing::fields::Names;
use crate::plumbing::names;

/// Without a first map, only the names are checked.
pub(crate) fn adventure_faults(first_map: Option<&Level>, tuning: &Tuning, maps: &MapCache) -> Vec<Problem> {
    let faults_of = |tuning: &Tuning| {
        let dead_ends = first_map.into_iter().flat_map(|it| dead_ends(it, tuning, maps));
        Vec::from_iter(
            misspellings(tuning).into_iter().chain(dead_ends.map(|it| Problem { is_consequence: true, ..it })),
        )
    };
    let (usual, Some(adventure)) = (faults_of(tuning), tuning.rules.adventure()) else { return Vec::new() };
    let of_heroes = adventure.heroes.iter().flat_map(|hero| {
        let own = faults_of(&Tuning { rules: tuning.rules.for_class(&hero.class), ..tuning.clone() });
        let own = own.into_iter().filter(|fault| !usual.contains(fault));
        own.map(|fault| Problem { text: format!("as {}: {fault}", quoted(&hero.class)), ..fault })
    });
    let idle = adventure.idle_changes().into_iter().map(|(class, old)| {
        Problem::of_story(format!(
            "as {}: {} is to be replaced, but is no item and is in no text",
            quoted(class),
            quoted(old)
        ))
    });
    usual.iter().cloned().chain(of_heroes).chain(idle).collect()
}

fn unknown<'a>(thing: &str, name: &str, known: impl Iterator<Item = &'a String>) -> Option<Error> {
    match name {
        "" => Some(Error::new(format!("no {thing} has been chosen"))),
        _ => names::find(thing, name, Vec::from_iter(known.map(|own| (own, ())))).err(),
    }
}

/// The items, mobs, people, quests, skills and keys that the data names, and that are not there.
pub(crate) fn misspellings(tuning: &Tuning) -> Vec<Problem> {
    let (rules, Some(adventure)) = (&tuning.rules, tuning.rules.adventure()) else { return Vec::new() };
    let item = |name: &String| unknown("item", name, adventure.items.iter().map(|item| &item.name));
    let npc = |name: &String| unknown("NPC", name, adventure.npcs.iter().map(|npc| &npc.name));
    let quest = |name: &String| unknown("quest", name, adventure.quests.iter().map(|quest| &quest.name));
    let skills = || rules.catalog.levelled().filter(|it| rules.class().knows(it)).map(|skill| &skill.name);
    let mob = |name: &String| {
        if name.is_empty() { unknown("mob", name, skills()) } else { rules.catalog.check_mobs([&**name]).err() }
    };
    let of_story = [
        ("start_with", Vec::from_iter(adventure.start_with.iter().filter_map(|(name, _)| item(name)))),
        ("growth", adventure.growth.skills.iter().filter_map(|(name, _)| unknown("skill", name, skills())).collect()),
        ("ending", unknown_keys(&adventure.ending).collect()),
    ];
    let of_story =
        of_story.into_iter().flat_map(|(field, faults)| faults.into_iter().map(move |it| format!("{field}: {it}")));
    let mut faults = Vec::from_iter(of_story.map(Problem::of_story));
    for drop in &adventure.drops {
        let (kind, name) =
            drop.mob.as_ref().filter(|it| mob(it).is_none()).map_or((Names::Item, &drop.item), |it| (Names::Mob, it));
        for fault in item(&drop.item).into_iter().chain(drop.mob.as_ref().and_then(mob)) {
            faults
                .push(Problem { text: format!("a drop of {}: {fault}", quoted(name)), ..Problem::of(kind, name, "") });
        }
    }
    for it in &rules.catalog.mobs {
        let summoned = it.phases.iter().flat_map(|phase| phase.summons.names());
        faults.extend(summoned.filter_map(mob).map(|fault| Problem::of(Names::Mob, &it.name, fault)));
    }
    for it in &adventure.npcs {
        let found = it.sells.iter().filter_map(item).chain(it.texts().flat_map(|text| unknown_keys(text)));
        faults.extend(found.map(|fault| Problem::of(Names::Npc, &it.name, fault)));
    }
    for it in &adventure.quests {
        let people = [&it.from].into_iter().chain(&it.to).filter_map(npc);
        let rewards = it.items.iter().filter_map(|(name, _)| item(name));
        let needs = it.needs.iter().filter_map(|need| match need {
            Need::Defeat(name, _) => mob(name),
            Need::Bring(name, _) | Need::Have(name) => item(name),
            Need::Level(_) => None,
        });
        let keys = it.offer.iter().chain([&it.hint, &it.thanks]).flat_map(|text| unknown_keys(text));
        let found = it.after.iter().flatten().filter_map(quest).chain(people).chain(rewards).chain(needs).chain(keys);
        faults.extend(found.map(|fault| Problem::of(Names::Quest, &it.name, fault)));
    }
    faults
}
