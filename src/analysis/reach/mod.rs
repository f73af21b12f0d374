//! Which floors can be reached, and by what keys, under the real movement rules.
//!
//! `search` explores the map, trying `flights` and `small_moves` from each place that it finds.
//! `arcs` foresees where a flight goes, so that most need not be played. [`Reach`] is the result, `margins`
//! measures the jumps in it, `advice` and `limit` serve the editor, `range` repeats it as a constant moves, and
//! `way` serves the bot.

mod advice;
mod arcs;
mod flights;
mod limit;
mod margins;
mod moves;
mod plan;
mod progress;
#[cfg(test)]
mod random_play_tests;
mod range;
#[cfg(test)]
mod range_tests;
mod search;
mod small_moves;
#[cfg(test)]
mod tests;
mod way;
mod zones;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use advice::Advice;
pub(crate) use limit::JumpLimit;
pub(crate) use margins::{Jump, Miss, TakeoffWindow};
use moves::MoveRunner;
pub(crate) use progress::SearchProgress;
pub(crate) use range::{Loss, RangeEnd, RangeSearch, SafeFloors, Trial, TrialResult};
use search::{NodeId, Search, SearchNode};
pub(crate) use way::find_way;

use crate::data::tuning::Tuning;
use crate::mechanics::physics::{Body, Geometry, MovementTuning, Slot};
use crate::play::sim::Script;
use crate::plumbing::platform::finish;

/// All of a tuning that the search depends on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ReachTuning {
    pub movement: MovementTuning,
    /// The width and height of the box that hazards hurt.
    size: (f64, f64),
}

impl From<&Tuning> for ReachTuning {
    fn from(tuning: &Tuning) -> Self {
        let combat = &tuning.rules.combat;
        Self { movement: tuning.movement.clone(), size: (combat.body_width, combat.body_height) }
    }
}

pub(crate) struct Reach {
    pub geometry: Arc<Geometry>,
    tuning: ReachTuning,
    /// The start is the first.
    nodes: Vec<SearchNode>,
    first: Vec<Option<NodeId>>,
    /// For each area, whether the first floor stood on can be reached from it.
    has_way_back: Vec<bool>,
    platforms: Vec<Slot>,
    /// The ids of the portals that lead out of the map and can be entered.
    exits: BTreeSet<u32>,
    /// The search was cut short, so nothing is known about what it did not reach.
    pub is_partial: bool,
}

impl Reach {
    pub fn from_spawn(geometry: &Arc<Geometry>, tuning: &ReachTuning, progress: &SearchProgress) -> Self {
        finish(Self::search(Body::spawned(geometry, &tuning.movement), geometry, tuning, progress))
    }

    pub async fn search(
        start: Body,
        geometry: &Arc<Geometry>,
        tuning: &ReachTuning,
        progress: &SearchProgress,
    ) -> Self {
        let search = Search::run(start, None, MoveRunner::new(geometry, tuning), progress).await;
        let is_partial = search.is_partial();
        let platforms = margins::platforms(geometry);
        Self {
            geometry: geometry.clone(),
            tuning: tuning.clone(),
            exits: search.exits,
            nodes: search.nodes,
            first: search.first,
            has_way_back: search.areas.leads_home,
            platforms,
            is_partial,
        }
    }

    pub fn reaches(&self, slot: Slot) -> bool {
        self.first.get(slot as usize).is_some_and(Option::is_some)
    }

    /// Reached, but with no way back to the start inside this map.
    pub fn is_one_way(&self, slot: Slot) -> bool {
        self.reaches(slot) && !self.has_way_back[slot as usize] && !self.is_partial
    }

    /// Whether the floor can be reached. None if the search was cut short before it could tell.
    pub fn verdict(&self, slot: Slot) -> Option<bool> {
        Some(self.reaches(slot)).filter(|&reaches| reaches || !self.is_partial)
    }

    pub fn reaches_exit(&self, portal: u32) -> bool {
        self.exits.contains(&portal)
    }

    /// Every body that the search stood on a floor. They are a few steps apart.
    pub fn standing_places(&self) -> impl Iterator<Item = &Body> {
        self.nodes.iter().map(|node| &node.body).filter(|body| body.floor().is_some())
    }

    pub fn same_platform(&self, a: Slot, b: Slot) -> bool {
        self.platforms[a as usize] == self.platforms[b as usize]
    }

    /// The places whose routes do not cross a foothold that `is_avoided`.
    fn places_without(&self, is_avoided: impl Fn(Slot) -> bool) -> impl Iterator<Item = &SearchNode> {
        let mut crosses = vec![false; self.nodes.len()];
        // A node comes after its parent.
        for (id, node) in self.nodes.iter().enumerate() {
            crosses[id] = crosses[node.parent as usize] || node.body.floor().is_some_and(&is_avoided);
        }
        self.nodes.iter().zip(crosses).filter(|(_, crosses)| !crosses).map(|(node, _)| node)
    }

    /// The bodies of `nodes`, each with the steps that led to it from the node before.
    fn with_steps<'a>(&self, nodes: impl Iterator<Item = &'a SearchNode>, runner: &MoveRunner) -> Vec<Body> {
        let steps = |node: &SearchNode| runner.steps_between(&self.nodes[node.parent as usize].body, &node.plan);
        nodes.flat_map(|node| steps(node).into_iter().map(|step| step.body).chain([node.body])).collect()
    }

    /// The ids of the floors that pass `test`.
    pub fn ids(&self, test: impl Fn(Slot) -> bool) -> BTreeSet<u32> {
        self.geometry.floors().filter(|&(slot, _)| test(slot)).map(|(_, floor)| floor.id).collect()
    }

    pub fn reachable(&self) -> BTreeSet<u32> {
        self.ids(|slot| self.reaches(slot))
    }

    pub fn start(&self) -> Option<&Body> {
        self.nodes.first().map(|node| &node.body)
    }

    /// The keys that lead from the start to standing on the floor.
    pub fn route(&self, slot: Slot) -> Option<Script> {
        Some(self.route_to(self.first[slot as usize]?))
    }

    fn route_to(&self, node: NodeId) -> Script {
        let path = std::iter::successors(Some(node), |&id| (id > 0).then(|| self.nodes[id as usize].parent));
        let mut script = Script::default();
        for id in path.collect::<Vec<_>>().into_iter().rev() {
            self.nodes[id as usize].plan.steps().iter().for_each(|&(keys, ticks)| script.push_keys(keys, ticks));
        }
        script
    }
}
