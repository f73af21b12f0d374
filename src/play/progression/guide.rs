//! The way from one map to another, through their portals.

use std::collections::{HashSet, VecDeque};

use crate::data::adventure::is_same_map;
use crate::data::game_files::GameFiles;
use crate::data::map::MapPortal;
use crate::data::map::flags::Scope;
use crate::play::level::{Flags, Level, MapCache};

/// A map, and the way there: each map that is left, by name, with the id of the portal to take.
type Way = (Level, Vec<(String, u32)>);

/// To the nearest map that `is_wanted`.
pub(crate) fn way_to(start: &Level, maps: &MapCache, is_wanted: impl FnMut(&Level) -> bool) -> Option<Way> {
    way_through(start, maps, |_| true, is_wanted)
}

/// The same, but if it can, through doors that the world and the story have not shut.
pub(crate) fn open_way_to(
    start: &Level,
    game: Option<&GameFiles>,
    flags: &Flags,
    is_wanted: impl Fn(&Level) -> bool,
) -> Option<Way> {
    let is_lasting = |name: &&String| Scope::of(name).0 != Scope::Map;
    let is_open = |door: &MapPortal| {
        door.when.iter().filter(is_lasting).all(|it| flags.is_on(it))
            && !door.unless.iter().filter(is_lasting).any(|it| flags.is_on(it))
    };
    let maps = MapCache::new(game);
    way_through(start, &maps, is_open, &is_wanted).or_else(|| way_to(start, &maps, &is_wanted))
}

fn way_through(
    start: &Level,
    maps: &MapCache,
    is_open: impl Fn(&MapPortal) -> bool,
    mut is_wanted: impl FnMut(&Level) -> bool,
) -> Option<Way> {
    let mut seen = HashSet::from([start.source.name()]);
    // Each step has a map, its portal, and the step that led to that map.
    let mut steps: Vec<(String, u32, Option<usize>)> = Vec::new();
    let mut frontier = VecDeque::new();
    let (mut level, mut last) = (start.clone(), None);
    while !is_wanted(&level) {
        for portal in level
            .geometry
            .scenery
            .portals
            .iter()
            .filter(|portal| portal.is_exit() && is_open(&level.map.portals[portal.id as usize]))
        {
            let source = portal.to_map.as_ref().and_then(|name| maps.neighbour(&level, name).ok());
            if let Some(source) = source.filter(|source| seen.insert(source.name())) {
                frontier.push_back((source, steps.len()));
                steps.push((level.source.name(), portal.id, last));
            }
        }
        let mut waiting = std::iter::from_fn(|| frontier.pop_front());
        (level, last) = waiting.find_map(|(source, step)| Some((maps.load(source).ok()?, Some(step))))?;
    }
    let backward =
        std::iter::successors(last, |&step| steps[step].2).map(|step| (steps[step].0.clone(), steps[step].1));
    Some((level, Vec::from_iter(backward).into_iter().rev().collect()))
}

/// The map called `name`, and the portal of `start` to take for it. There is no portal if that is `start` itself.
pub(crate) fn portal_toward(
    name: &str,
    start: &Level,
    game: Option<&GameFiles>,
    flags: &Flags,
) -> Option<(Level, Option<u32>)> {
    let (level, way) = open_way_to(start, game, flags, |level| is_same_map(name, &level.source.name()))?;
    Some((level, way.first().map(|(_, portal)| *portal)))
}
