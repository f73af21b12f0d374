//! What a search says is wrong with a map: a goal or an exit that cannot be reached, and traps.

use bevy::math::DVec2;

use super::Finding;
use super::reach::{AreaSet, Proof, Puzzle, Reach, SearchProgress, Trap};
use crate::mechanics::physics::Portal;
use crate::play::level::Level;
use crate::play::sim::Script;
use crate::plumbing::error::quoted;

/// Each costs several searches, and the first few say what is wrong.
const MAX_REASONS: usize = 4;

/// Where the script of a finding leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Walk {
    /// As near to its place as a player can get.
    Near,
    /// By its place among the search's traps.
    IntoTrap(usize),
}

/// Whether the map has a goal or a way out, for [`shortfalls`] to look for.
pub(crate) fn has_destinations(level: &Level) -> bool {
    level.map.goal.is_some() || level.geometry.scenery.portals.iter().any(Portal::is_exit)
}

/// The goal, with no id, and each exit: what it is called, where it is, and its id.
pub(super) fn destinations(puzzle: &Puzzle) -> impl Iterator<Item = (String, DVec2, Option<u32>)> {
    let exits = puzzle.geometry.scenery.portals.iter().filter(|portal| portal.is_exit());
    let exits = exits.map(|exit| (format!("the exit {}", quoted(&exit.name)), exit.position, Some(exit.id)));
    puzzle.goal().map(|goal| ("the goal".to_owned(), goal.0.vector(), None)).into_iter().chain(exits)
}

pub(super) fn areas_of(exit: Option<u32>, proof: &Proof) -> AreaSet {
    exit.map_or_else(|| proof.goal(), |id| proof.portal(id))
}

pub(crate) fn describe_trap(proof: &Proof, trap: &Trap) -> String {
    let flags = proof.puzzle().wiring.list(trap.flags);
    let state = if flags.is_empty() { flags } else { format!(" with {flags} on") };
    let end = if proof.puzzle().goal().is_some() { "the goal can no longer" } else { "no exit can" };
    let why = proof.why_stuck(trap).map(|why| format!(": {why}")).unwrap_or_default();
    format!("a trap: from floor {}{state}, {end} be reached{why}", trap.floor)
}

/// None if the search was cut short before it could tell.
pub(crate) async fn shortfalls(reach: &Reach, puzzle: &Puzzle, progress: &SearchProgress) -> Option<Vec<Finding>> {
    let is_reached = |exit: Option<u32>| match exit {
        Some(id) => reach.reaches_exit(id),
        None => puzzle.goal().is_some_and(|goal| reach.reaches_goal(goal)),
    };
    let missed = Vec::from_iter(destinations(puzzle).filter(|(.., exit)| !is_reached(*exit)));
    if reach.is_partial && (!missed.is_empty() || !puzzle.is_plain()) {
        return None;
    }
    let mut found = Vec::new();
    for (what, at, exit) in missed {
        let mut text = format!("{what} cannot be reached from the spawn");
        if let Some(proof) = reach.proofs.last().filter(|_| !puzzle.is_plain() && found.len() < MAX_REASONS) {
            text.extend(proof.why_not(&areas_of(exit, proof), progress).await.map(|why| format!(": {why}")));
        }
        found.push(Finding { walk: Some(Walk::Near), ..Finding::new(at, text) });
    }
    for (place, (proof, trap)) in reach.traps().into_iter().enumerate() {
        found.push(Finding { walk: Some(Walk::IntoTrap(place)), ..Finding::new(trap.at, describe_trap(proof, trap)) });
    }
    Some(found)
}

impl Reach {
    /// The keys that show a finding of this search.
    pub fn script_of(&self, walk: Walk, at: DVec2) -> Option<Script> {
        match walk {
            Walk::Near => self.route_toward(at),
            Walk::IntoTrap(place) => {
                let (proof, trap) = *self.traps().get(place)?;
                Some(proof.script(proof.route_to_trap(trap)?))
            }
        }
    }
}
