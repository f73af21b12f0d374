//! The way from one map to another, through their portals.

use std::collections::{HashSet, VecDeque};

use crate::adventure::is_same_map;
use crate::game::Game;
use crate::level::{Level, MapSource};

/// A way is not looked for through more maps than this.
const MAX_MAPS: usize = 300;

/// `start` and the maps that portals lead to from it, nearest first. Each has the id of the portal in `start` that its
/// way begins with.
pub(crate) fn linked_levels(start: &Level, game: Option<&Game>) -> impl Iterator<Item = (Level, Option<u32>)> {
    let mut seen = HashSet::from([start.source.name()]);
    let mut frontier = VecDeque::new();
    let mut next = Some((start.clone(), None));
    let levels = std::iter::from_fn(move || {
        let (level, first) = next.take().or_else(|| {
            std::iter::from_fn(|| frontier.pop_front())
                .find_map(|(source, first): (MapSource, _)| Some((source.load().ok()?, first)))
        })?;
        for portal in level.geometry.scenery.portals.iter().filter(|portal| portal.is_exit()) {
            let source = portal.to_map.as_ref().and_then(|name| level.source.neighbour(name, game));
            frontier.extend(source.filter(|it| seen.insert(it.name())).map(|it| (it, first.or(Some(portal.id)))));
        }
        Some((level, first))
    });
    levels.take(MAX_MAPS)
}

/// The map called `name`, and the portal of `start` to take for it. There is no portal if that is `start` itself.
pub(crate) fn portal_toward(name: &str, start: &Level, game: Option<&Game>) -> Option<(Level, Option<u32>)> {
    linked_levels(start, game).find(|(level, _)| is_same_map(name, &level.source.name()))
}
