//! The way from one map to another, through their portals.

use std::collections::{HashSet, VecDeque};

use crate::data::adventure::is_same_map;
use crate::data::game_files::GameFiles;
use crate::play::level::Level;

/// The nearest map that `is_wanted`, and the way there: each map that is left, by name, with the id of the portal to take.
pub(crate) fn way_to(
    start: &Level,
    game: Option<&GameFiles>,
    mut is_wanted: impl FnMut(&Level) -> bool,
) -> Option<(Level, Vec<(String, u32)>)> {
    let mut seen = HashSet::from([start.source.name()]);
    // Each step has a map, its portal, and the step that led to that map.
    let mut steps: Vec<(String, u32, Option<usize>)> = Vec::new();
    let mut frontier = VecDeque::new();
    let (mut level, mut last) = (start.clone(), None);
    while !is_wanted(&level) {
        for portal in level.geometry.scenery.portals.iter().filter(|portal| portal.is_exit()) {
            let source = portal.to_map.as_ref().and_then(|name| level.source.neighbour(name, game).ok());
            if let Some(source) = source.filter(|source| seen.insert(source.name())) {
                frontier.push_back((source, steps.len()));
                steps.push((level.source.name(), portal.id, last));
            }
        }
        let mut waiting = std::iter::from_fn(|| frontier.pop_front());
        (level, last) = waiting.find_map(|(source, step)| Some((source.load().ok()?, Some(step))))?;
    }
    let backward =
        std::iter::successors(last, |&step| steps[step].2).map(|step| (steps[step].0.clone(), steps[step].1));
    Some((level, Vec::from_iter(backward).into_iter().rev().collect()))
}

/// The map called `name`, and the portal of `start` to take for it. There is no portal if that is `start` itself.
pub(crate) fn portal_toward(name: &str, start: &Level, game: Option<&GameFiles>) -> Option<(Level, Option<u32>)> {
    let (level, way) = way_to(start, game, |level| is_same_map(name, &level.source.name()))?;
    Some((level, way.first().map(|(_, portal)| *portal)))
}
