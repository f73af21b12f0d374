//! What is wrong with an adventure as a whole: names that lead nowhere, and with `dead_ends` quests that cannot be finished.

use super::dead_ends;
use crate::data::adventure::{Need, unknown_keys};
use crate::data::game_files::GameFiles;
use crate::data::tuning::Tuning;
use crate::play::level::Level;
use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::names;

pub(crate) fn adventure_faults(first_map: &Level, tuning: &Tuning, game: Option<&GameFiles>) -> Vec<String> {
    let faults_of = |tuning: &Tuning| [misspellings(tuning), dead_ends(first_map, tuning, game)].concat();
    let (usual, Some(adventure)) = (faults_of(tuning), tuning.rules.adventure()) else { return Vec::new() };
    let of_heroes = adventure.heroes.iter().flat_map(|hero| {
        let own = faults_of(&Tuning { rules: tuning.rules.for_class(&hero.class), ..tuning.clone() });
        own.into_iter()
            .filter(|fault| !usual.contains(fault))
            .map(|fault| format!("as {}: {fault}", quoted(&hero.class)))
    });
    let idle = adventure.idle_changes().into_iter().map(|(class, old)| {
        format!("as {}: {} is to be replaced, but is no item and is in no text", quoted(class), quoted(old))
    });
    usual.iter().cloned().chain(of_heroes).chain(idle).collect()
}

fn find<'a>(thing: &str, name: &str, known: impl Iterator<Item = &'a String>) -> Result<()> {
    names::find(thing, name, Vec::from_iter(known.map(|own| (own, ()))))
}

/// The items, mobs, people, skills and keys that the adventure names, and that are not there.
pub(crate) fn misspellings(tuning: &Tuning) -> Vec<String> {
    let (rules, Some(adventure)) = (&tuning.rules, tuning.rules.adventure()) else { return Vec::new() };
    let item = |name: &String| find("item", name, adventure.items.iter().map(|item| &item.name)).err();
    let npc = |name: &String| find("NPC", name, adventure.npcs.iter().map(|npc| &npc.name)).err();
    let skill = |name: &String| {
        find("skill", name, rules.catalog.levelled().filter(|it| rules.class().knows(it)).map(|skill| &skill.name))
            .err()
    };
    let mob = |name: &String| rules.catalog.check_mobs([&**name]).err();
    let mut faults = Vec::new();
    let mut note = |about: &str, found: &mut dyn Iterator<Item = Error>| {
        faults.extend(found.map(|fault| format!("{about}: {fault}")));
    };
    note("start_with", &mut adventure.start_with.iter().filter_map(|(name, _)| item(name)));
    note("growth", &mut adventure.growth.skills.iter().filter_map(|(name, _)| skill(name)));
    for drop in &adventure.drops {
        let mut found = item(&drop.item).into_iter().chain(drop.mob.as_ref().and_then(mob));
        note(&format!("the drop of {}", quoted(&drop.item)), &mut found);
    }
    for it in &adventure.npcs {
        note(&format!("NPC {}", quoted(&it.name)), &mut it.sells.iter().filter_map(item).chain(unknown_keys(&it.says)));
    }
    for quest in &adventure.quests {
        let people = [&quest.from].into_iter().chain(&quest.to).filter_map(npc);
        let rewards = quest.items.iter().filter_map(|(name, _)| item(name));
        let needs = quest.needs.iter().filter_map(|need| match need {
            Need::Defeat(name, _) => mob(name),
            Need::Bring(name, _) | Need::Have(name) => item(name),
            Need::Level(_) => None,
        });
        let keys = quest.offer.iter().chain([&quest.hint, &quest.thanks]).flat_map(|text| unknown_keys(text));
        note(&format!("quest {}", quoted(&quest.name)), &mut people.chain(rewards).chain(needs).chain(keys));
    }
    note("ending", &mut unknown_keys(&adventure.ending));
    faults
}
