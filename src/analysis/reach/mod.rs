//! Which floors can be reached, and by what keys, under the real movement rules.
//!
//! `search` explores the map, trying `flights` and `small_moves` from each place that it finds.
//! `arcs` foresees where a flight goes, so that most need not be played. [`Reach`] is the result, `margins`
//! measures the jumps in it, `advice` and `limit` serve the editor, `range` repeats it as a constant moves, and
//! `way` serves the bot. In a map with flags, `puzzle` runs many small searches and has the last word.

mod advice;
mod arcs;
mod flights;
mod limit;
mod margins;
mod moves;
mod plan;
mod progress;
mod puzzle;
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

use bevy::math::DVec2;

pub(crate) use advice::Advice;
pub(crate) use limit::JumpLimit;
pub(crate) use margins::{Jump, Miss, TakeoffWindow};
use moves::MoveRunner;
pub(crate) use progress::SearchProgress;
pub(crate) use puzzle::{AreaSet, Play, Proof, Puzzle, Trap};
pub(crate) use range::{Loss, RangeEnd, RangeSearch, SafeFloors, Trial, TrialResult};
use search::{NodeId, Search, SearchNode};
pub(crate) use way::find_way;

use crate::data::map::Goal;
use crate::data::map::flags::{Bits, each};
use crate::data::tuning::Tuning;
use crate::mechanics::physics::{Body, Geometry, MovementTuning, Slot};
use crate::play::sim::Script;
use crate::plumbing::platform::finish;

/// With more flags from outside a map than this, it is searched with all, none, each alone and all but each.
const ALL_WAYS_UP_TO: usize = 3;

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
    /// Some floor that it reached may not lead to the goal, or without one to an exit.
    may_have_traps: bool,
    /// For a map with flags, or with traps: one for each way that flags from outside the map were taken to be.
    pub proofs: Vec<Proof>,
}

impl Reach {
    /// From the spawn, whatever flags that takes.
    pub async fn of(puzzle: &Arc<Puzzle>, tuning: &ReachTuning, progress: &SearchProgress) -> Self {
        if puzzle.is_plain() {
            return Self::on_from(puzzle.arrive(None, 0, tuning), puzzle, tuning, progress).await;
        }
        Self::empty(puzzle, tuning).with_proofs(puzzle, None, progress).await
    }

    pub async fn on_from(start: Play, puzzle: &Arc<Puzzle>, tuning: &ReachTuning, progress: &SearchProgress) -> Self {
        if puzzle.is_plain() {
            return Self::search_toward(puzzle.goal(), start.body, &puzzle.geometry, tuning, progress).await;
        }
        Self::empty(puzzle, tuning).with_proofs(puzzle, Some(start), progress).await
    }

    fn empty(puzzle: &Puzzle, tuning: &ReachTuning) -> Self {
        let (nodes, first, has_way_back, exits, proofs) = Default::default();
        let (geometry, tuning, platforms) =
            (puzzle.geometry.clone(), tuning.clone(), margins::platforms(&puzzle.geometry));
        Self {
            geometry,
            tuning,
            nodes,
            first,
            has_way_back,
            platforms,
            exits,
            proofs,
            is_partial: false,
            may_have_traps: true,
        }
    }

    /// Lets proofs have the last word. They go on `from` a state of play, or else from the spawn under each way that the
    /// flags from outside the map can be.
    pub async fn with_proofs(mut self, puzzle: &Arc<Puzzle>, from: Option<Play>, progress: &SearchProgress) -> Self {
        let outside = Vec::from_iter(each(puzzle.outside()).map(|place| 1 << place));
        let ways: Vec<Bits> = if outside.len() <= ALL_WAYS_UP_TO {
            (0..1 << outside.len()).map(|way: Bits| each(way).map(|place| outside[place]).sum()).collect()
        } else {
            [0, puzzle.outside()]
                .into_iter()
                .chain(outside.iter().flat_map(|one| [*one, puzzle.outside() & !one]))
                .collect()
        };
        let starts = from
            .map_or_else(|| ways.into_iter().map(|on| puzzle.arrive(None, on, &self.tuning)).collect(), |it| vec![it]);
        for start in starts {
            self.proofs.push(Proof::new(puzzle, start, &self.tuning, progress).await);
        }
        self.is_partial = self.proofs.iter().any(Proof::is_partial);
        self
    }

    /// Finds the traps, and in a map with flags the floors with no way back.
    pub async fn with_traps(mut self, puzzle: &Arc<Puzzle>, progress: &SearchProgress) -> Self {
        if self.proofs.is_empty() && self.may_have_traps && !self.is_partial {
            let start = puzzle.arrive(None, 0, &self.tuning);
            self.proofs.push(Proof::new(puzzle, start, &self.tuning, progress).await);
        }
        for proof in &mut self.proofs {
            proof.find_traps(progress).await;
            if !puzzle.is_plain() {
                proof.find_ways_back(progress).await;
            }
        }
        let is_partial = self.flagged().any(Proof::is_partial);
        self.is_partial |= is_partial;
        self
    }

    /// The proofs that have the last word. In a map with no flags, one only finds traps.
    fn flagged(&self) -> impl Iterator<Item = &Proof> {
        self.proofs.iter().filter(|proof| !proof.puzzle().is_plain())
    }

    /// What it took for granted, in words.
    pub fn assumptions(&self) -> Vec<String> {
        let fights = "targets can be broken and flagged mobs beaten, from wherever an attack reaches them";
        let outside =
            self.flagged().map(|proof| proof.puzzle().wiring.list(proof.puzzle().outside())).find(|it| !it.is_empty());
        let fights = self.flagged().any(Proof::assumes_fights).then(|| fights.to_owned());
        fights.into_iter().chain(outside.map(|flags| format!("{flags} can be turned on outside this map"))).collect()
    }

    /// Each with its proof, and none twice.
    pub fn traps(&self) -> Vec<(&Proof, &Trap)> {
        let mut seen = BTreeSet::new();
        let all = self.proofs.iter().flat_map(|proof| proof.traps.iter().map(move |trap| (proof, trap)));
        all.filter(|(_, trap)| seen.insert((trap.floor, trap.at.to_array().map(f64::to_bits)))).collect()
    }

    pub fn reaches_goal(&self, goal: Goal) -> bool {
        match self.flagged().next() {
            Some(_) => self.flagged().any(|proof| proof.reaches(&proof.goal())),
            None => self.standing_places().any(|body| goal.is_reached_by(body)),
        }
    }

    pub fn route_to_goal(&self, goal: Goal) -> Option<Script> {
        match self.flagged().next() {
            Some(_) => self.flagged().find_map(|proof| Some(proof.script(proof.route(&proof.goal())?))),
            None => Some(self.route_to(self.nodes.iter().position(|node| goal.is_reached_by(&node.body))? as NodeId)),
        }
    }

    /// To where a player gets nearest to `point`.
    pub fn route_toward(&self, point: DVec2) -> Option<Script> {
        let gap = |body: &Body| body.position.distance(point) as u64;
        if let Some(proof) = self.flagged().last() {
            let least = proof.standing_places().map(gap).min()?;
            return Some(proof.script(proof.route(&proof.areas_where(|body| gap(body) == least))?));
        }
        let standing = (0..).zip(&self.nodes).filter(|(_, node)| node.body.floor().is_some());
        standing.min_by_key(|(_, node)| gap(&node.body)).map(|(id, _)| self.route_to(id))
    }

    pub fn from_spawn(geometry: &Arc<Geometry>, tuning: &ReachTuning, progress: &SearchProgress) -> Self {
        finish(Self::search(Body::spawned(geometry, &tuning.movement), geometry, tuning, progress))
    }

    pub async fn search(
        start: Body,
        geometry: &Arc<Geometry>,
        tuning: &ReachTuning,
        progress: &SearchProgress,
    ) -> Self {
        Self::search_toward(None, start, geometry, tuning, progress).await
    }

    pub async fn search_toward(
        goal: Option<Goal>,
        start: Body,
        geometry: &Arc<Geometry>,
        tuning: &ReachTuning,
        progress: &SearchProgress,
    ) -> Self {
        let mut search = Search::run(start, None, MoveRunner::new(geometry, tuning), progress).await;
        let (is_partial, has_way_back) = (search.is_partial(), search.areas.leads_home.clone());
        let at_goal = search.nodes.iter().filter(|node| goal.is_some_and(|goal| goal.is_reached_by(&node.body)));
        let ends = if goal.is_some() { at_goal.map(|node| node.area).collect() } else { search.exit_areas.clone() };
        ends.iter().for_each(|&area| search.areas.make_home(area));
        let is_cut_off =
            |node: &SearchNode| node.body.floor().is_some() && !search.areas.leads_home[node.area as usize];
        let may_have_traps = !ends.is_empty() && search.nodes.iter().any(is_cut_off);
        let platforms = margins::platforms(geometry);
        Self {
            geometry: geometry.clone(),
            tuning: tuning.clone(),
            exits: search.exits,
            nodes: search.nodes,
            first: search.first,
            has_way_back,
            may_have_traps,
            proofs: Vec::new(),
            platforms,
            is_partial,
        }
    }

    pub fn reaches(&self, slot: Slot) -> bool {
        match self.flagged().next() {
            Some(_) => self.flagged().any(|proof| proof.reaches_floor(slot)),
            None => self.first.get(slot as usize).is_some_and(Option::is_some),
        }
    }

    /// Reached, but with no way back to the start inside this map.
    pub fn is_one_way(&self, slot: Slot) -> bool {
        let has_way_back = || match self.flagged().next() {
            Some(_) => self.flagged().any(|proof| proof.has_way_back(slot)),
            None => self.has_way_back[slot as usize],
        };
        self.reaches(slot) && !self.is_partial && !has_way_back()
    }

    /// Whether the floor can be reached. None if the search was cut short before it could tell.
    pub fn verdict(&self, slot: Slot) -> Option<bool> {
        Some(self.reaches(slot)).filter(|&reaches| reaches || !self.is_partial)
    }

    pub fn reaches_exit(&self, portal: u32) -> bool {
        match self.flagged().next() {
            Some(_) => self.flagged().any(|proof| proof.reaches(&proof.portal(portal))),
            None => self.exits.contains(&portal),
        }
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
        self.flagged().next().map(|proof| &proof.start.body).or(self.nodes.first().map(|node| &node.body))
    }

    /// The keys that lead from the start to standing on the floor.
    pub fn route(&self, slot: Slot) -> Option<Script> {
        match self.flagged().next() {
            Some(_) => self.flagged().find_map(|proof| Some(proof.script(proof.route(&proof.floor(slot))?))),
            None => Some(self.route_to(self.first[slot as usize]?)),
        }
    }

    fn route_to(&self, node: NodeId) -> Script {
        let mut script = Script::default();
        search::write_route(&self.nodes, node, &mut script);
        script
    }
}
