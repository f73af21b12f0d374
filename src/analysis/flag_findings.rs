//! Wires that lead nowhere: flags that nothing sets or nothing reads, and flags that chase each other.

use std::collections::BTreeMap;

use bevy::math::DVec2;

use super::Finding;
use super::reach::Puzzle;
use crate::data::adventure::{Npc, Quest};
use crate::data::game_files::GameFiles;
use crate::data::map::SwitchKind;
use crate::data::map::flags::{Scope, each};
use crate::data::tuning::Tuning;
use crate::play::level::Level;
use crate::play::level::switches::drop_named;
use crate::plumbing::error::{quoted, unknown};
use crate::plumbing::names;

/// A flag's name as it is spelt there, with what sets or reads it and where that is.
pub(super) type End = (String, String, DVec2);

/// The flags that an NPC, its talks and its quests depend on.
fn read_by<'a>(npc: &'a Npc, tuning: &'a Tuning) -> impl Iterator<Item = &'a String> {
    let quests = tuning.rules.adventure().into_iter().flat_map(|it| &it.quests).filter(|quest| quest.from == npc.name);
    let conditions = quests.map(Quest::condition).chain([npc.condition()]);
    conditions.flat_map(|condition| condition.names().map(|name| -> &String { name })).chain(npc.flags_of_talks())
}

/// What sets flags in a map, and what reads them, by their keys.
pub(super) fn ends(level: &Level, puzzle: &Puzzle, tuning: &Tuning) -> [BTreeMap<String, End>; 2] {
    let (wiring, map) = (&puzzle.wiring, level.source.name());
    let of_causes = wiring
        .causes
        .iter()
        .rev()
        .flat_map(|it| wiring.named(it.sets).map(|name| (name.clone(), it.describe(), it.at)));
    let of_parts = wiring.dependents.iter().flat_map(|it| {
        wiring.named(it.reads()).map(|name| (name.clone(), it.describe(), it.bounds.0.with_y(it.bounds.1.y)))
    });
    let npcs = tuning.rules.adventure().into_iter().flat_map(|it| &it.npcs).filter(|npc| npc.is_in(&map));
    let of_npcs = npcs.flat_map(|npc| {
        read_by(npc, tuning).map(|name| (name.clone(), format!("NPC {}", quoted(&npc.name)), npc.at.vector()))
    });
    let keyed = |end: End| (names::key(&end.0), end);
    [of_causes.map(keyed).collect(), of_parts.chain(of_npcs).map(keyed).collect()]
}

/// Those of `scope` that are on one side only, each with its finding.
pub(super) fn unmatched([set, read]: &[BTreeMap<String, End>; 2], scope: Scope) -> Vec<(&End, Finding)> {
    let alone = |own: &'_ BTreeMap<String, End>, other: &BTreeMap<String, End>| {
        Vec::from_iter(
            own.iter()
                .filter(|(key, end)| Scope::of(&end.0).0 == scope && !other.contains_key(*key))
                .map(|(key, _)| key.clone()),
        )
    };
    let (unset, unread) = (alone(read, set), alone(set, read));
    let never_on = unset.iter().map(|key| &read[key]).map(|end @ (name, what, at)| {
        let near = unread.iter().map(|key| &set[key].0).find(|other| strsim::jaro(other, name) > 0.8);
        let hint = near.map(|other| format!("; did you mean {}?", quoted(other))).unwrap_or_default();
        (end, Finding::new(*at, format!("{what} depends on the flag {}, which nothing sets{hint}", quoted(name))))
    });
    let idle = unread.iter().map(|key| &set[key]).map(|end @ (name, what, at)| {
        (end, Finding::new(*at, format!("{what} sets the flag {}, which nothing reads", quoted(name))))
    });
    never_on.chain(idle).collect()
}

/// Those that one map is enough to find.
pub(super) fn loose_wires(level: &Level, tuning: &Tuning, game: Option<&GameFiles>) -> Vec<Finding> {
    let (rules, adventure) = (&tuning.rules, tuning.rules.adventure());
    let has_flags =
        |npc: &Npc| npc.is_in(&level.source.name()) && (read_by(npc, tuning).next().is_some() || !npc.talks.is_empty());
    if level.wiring.is_empty() && !adventure.is_some_and(|it| it.npcs.iter().any(has_flags)) {
        return Vec::new();
    }
    let puzzle = Puzzle::new(level, rules, game);
    let ends = ends(level, &puzzle, tuning);
    let mut found = Vec::from_iter(unmatched(&ends, Scope::Map).into_iter().map(|(_, finding)| finding));
    for (name, what, at) in ends[1].values() {
        let (thing, known) = match Scope::of(name).0 {
            Scope::Quest => ("quest", adventure.map(|it| Vec::from_iter(it.quests.iter().map(|quest| &quest.name)))),
            Scope::Item => ("item", adventure.map(|it| Vec::from_iter(it.items.iter().map(|item| &item.name)))),
            Scope::Map | Scope::World => continue,
        };
        let fault = match (Scope::of(name).1, known) {
            (_, None) => "there is no adventure".to_owned(),
            (own, Some(known)) if known.iter().all(|it| names::key(it) != names::key(own)) => {
                unknown(thing, own, known).to_string()
            }
            _ => continue,
        };
        found.push(Finding::new(
            *at,
            format!("{what} depends on the flag {}, which nothing sets: {fault}", quoted(name)),
        ));
    }
    for switch in &level.map.switches {
        let (at, word) = (switch.at.vector(), switch.kind.word());
        if switch.flag.is_empty() && switch.kind != SwitchKind::Target {
            found.push(Finding::new(at, format!("the {word} has no `flag`, and so does nothing")));
        }
        let unknown = switch.drops.iter().filter_map(|name| drop_named(name, rules).err());
        found.extend(unknown.map(|error| Finding::new(at, format!("the {word} drops an {error}"))));
    }
    let wiring = &puzzle.wiring;
    for part in wiring.dependents.iter().filter(|it| it.test.when & it.test.unless != 0) {
        let flags = wiring.list(part.test.when & part.test.unless);
        found.push(Finding::new(
            part.bounds.1,
            format!("{} is never there: it needs {flags} both on and off", part.describe()),
        ));
    }
    for cause in each(puzzle.flickering(&tuning.into())).map(|cause| &wiring.causes[cause]) {
        let (what, flags) = (cause.describe(), wiring.list(cause.sets));
        found.push(Finding::new(
            cause.at,
            format!("flags chase each other: while a player stands on {what}, {flags} goes on and off in every tick"),
        ));
    }
    found
}
