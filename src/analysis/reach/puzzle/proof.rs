//! What a puzzle's graph says: what can be reached, in which order, and where play can get stuck.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::math::DVec2;

use super::graph::{Graph, Node};
use super::survey::Surveyor;
use super::{Area, AreaMap, AreaSet, Play, Puzzle};
use crate::analysis::reach::{ReachTuning, SearchProgress};
use crate::data::map::flags::{Bits, Board, CauseKind};
use crate::mechanics::physics::{Body, Slot};

/// A map with more is broken in one way many times over.
const MAX_TRAPS: usize = 20;

pub(crate) struct Proof {
    pub(super) by: Surveyor,
    pub(super) graph: Graph,
    pub start: Play,
    /// These are empty until [`Self::find_traps`].
    pub traps: Vec<Trap>,
    pub(super) can_finish: Vec<bool>,
    has_way_back: AreaSet,
}

/// A state that play can get into, and never finish from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trap {
    pub(super) node: Node,
    /// The id of the floor, and a place on it.
    pub floor: u32,
    pub at: DVec2,
    /// Those that are on.
    pub flags: Bits,
}

impl Puzzle {
    /// At the spawn, or out of the portal with this name, with `on` turned on from outside the map.
    pub fn arrive(&self, portal: Option<&str>, on: Bits, tuning: &ReachTuning) -> Play {
        let kept = self.wiring.causes_where(|it| it.sets.is_power_of_two() && it.sets & on != 0 && !it.is_passing());
        let board = self.wiring.board(kept, on & !self.wiring.set_by(kept));
        let geometry = self.geometry_on(&board);
        let mut body = Body::spawned(&geometry, &tuning.movement);
        if let Some(portal) = geometry.scenery.portals.iter().find(|it| Some(&*it.name) == portal) {
            body.arrive(portal.position, &geometry, &tuning.movement);
        }
        Play { board, body, geometry }
    }
}

impl Proof {
    pub async fn new(puzzle: &Arc<Puzzle>, start: Play, tuning: &ReachTuning, progress: &SearchProgress) -> Self {
        let by = Surveyor { puzzle: puzzle.clone(), tuning: tuning.clone(), areas: AreaMap::new(puzzle) };
        let graph = Graph::explore(&start, &by, progress).await;
        Self { by, graph, start, traps: Vec::new(), can_finish: Vec::new(), has_way_back: AreaSet::default() }
    }

    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.by.puzzle
    }

    /// It was cut short, so nothing is known about what it did not reach.
    pub fn is_partial(&self) -> bool {
        self.graph.is_partial
    }

    pub fn ticks(&self) -> u64 {
        self.graph.ticks
    }

    pub fn reaches(&self, areas: &AreaSet) -> bool {
        areas.iter().any(|area| self.graph.reached.has(area))
    }

    pub fn reaches_floor(&self, slot: Slot) -> bool {
        self.by.areas.of_line(slot as usize).any(|area| self.graph.reached.has(area))
    }

    pub fn has_way_back(&self, slot: Slot) -> bool {
        self.by.areas.of_line(slot as usize).any(|area| self.has_way_back.has(area))
    }

    pub fn floor(&self, slot: Slot) -> AreaSet {
        self.by.areas.of_line(slot as usize).collect()
    }

    pub fn goal(&self) -> AreaSet {
        AreaSet::from_iter([self.by.areas.goal])
    }

    pub fn portal(&self, id: u32) -> AreaSet {
        self.puzzle().geometry.triggers.index_of(id).map(|index| self.by.areas.portal(index)).into_iter().collect()
    }

    /// The areas with a place to stand that `is_wanted`.
    pub fn areas_where(&self, is_wanted: impl Fn(&Body) -> bool) -> AreaSet {
        let is_wanted = |&area: &Area| self.graph.places[area as usize].iter().any(|(body, _)| is_wanted(body));
        (0..self.by.areas.stretches).filter(is_wanted).collect()
    }

    pub fn standing_places(&self) -> impl Iterator<Item = &Body> {
        self.graph.places.iter().flatten().map(|(body, _)| body).filter(|body| body.floor().is_some())
    }

    /// The goal, or without one the exits.
    pub fn finish(&self) -> AreaSet {
        let exits = self.puzzle().geometry.scenery.portals.iter().enumerate().filter(|(_, portal)| portal.is_exit());
        if self.puzzle().goal().is_some() {
            self.goal()
        } else {
            exits.map(|(it, _)| self.by.areas.portal(it)).collect()
        }
    }

    pub(super) fn board(&self, state: usize) -> Board {
        self.puzzle().board_of(self.graph.states[state].bits, self.graph.held)
    }

    /// Each different way that the flags of `among` can be, while a player is in any of `areas`.
    pub fn flags_in(&self, areas: &AreaSet, among: Bits) -> BTreeSet<Bits> {
        self.graph.nodes_in(areas).map(|node| self.board(self.graph.parts(node).0).on & among).collect()
    }

    /// Whether the target at this place among the switches can be hit.
    pub fn can_break(&self, switch: usize) -> bool {
        self.by.areas.prey(switch).any(|area| self.graph.reached.has(area))
    }

    /// The flags that are on in any state.
    pub fn ever_on(&self) -> Bits {
        let passing = self.puzzle().wiring.causes_where(|cause| cause.is_passing());
        let passed =
            crate::data::map::flags::each(passing).filter(|&it| self.graph.reached.has(self.by.areas.cause(it)));
        let of_passing = self.puzzle().wiring.set_by(passed.fold(0, |bits, cause| bits | 1 << cause));
        (0..self.graph.states.len()).fold(of_passing, |bits, state| bits | self.board(state).on)
    }

    /// Whether it counted on a target being broken, or on mobs being beaten.
    pub fn assumes_fights(&self) -> bool {
        let fights = self.puzzle().wiring.causes_where(|cause| cause.is_assumed() && cause.kind != CauseKind::Talk);
        self.graph.states.iter().any(|state| state.bits & fights != 0)
    }

    /// Where it starts.
    pub fn home(&self) -> AreaSet {
        self.graph.starts.first().map(|&node| self.graph.parts(node).1).into_iter().collect()
    }

    /// Finds out from which floors the start can be come back to.
    pub async fn find_ways_back(&mut self, progress: &SearchProgress) {
        let leads_home = self.graph.settle(&self.home(), &self.by, progress).await;
        let nodes =
            (0..).zip(leads_home).filter(|(_, leads_home)| *leads_home).map(|(node, _)| self.graph.parts(node).1);
        self.has_way_back = nodes.chain(self.graph.passings.iter().map(|(_, area)| *area)).collect();
    }

    /// There are none in a map that cannot be finished at all, or whose search was cut short.
    pub async fn find_traps(&mut self, progress: &SearchProgress) {
        if !self.reaches(&self.finish()) {
            return;
        }
        self.can_finish = self.graph.settle(&self.finish(), &self.by, progress).await;
        let (graph, areas, can_finish) = (&self.graph, &self.by.areas, &self.can_finish);
        let is_stuck = |node: Node| !can_finish[node as usize] && graph.parts(node).1 < areas.stretches;
        let onward =
            Vec::from_iter(graph.steps.iter().filter(|(from, ..)| is_stuck(*from)).map(|&(from, to, _)| (from, to)));
        let onward = BTreeSet::from_iter(onward);
        let entries = graph.steps.iter().filter(|(from, to, _)| can_finish[*from as usize] && is_stuck(*to));
        let (mut known, mut traps) = (BTreeSet::new(), Vec::<Trap>::new());
        for entry in BTreeSet::from_iter(entries.map(|(_, to, _)| *to)).into_iter().filter(|_| !graph.is_partial) {
            // All that one trap leads to is the same trap, and so is the same place with other flags on.
            let (mut frontier, mut region) = (std::collections::VecDeque::from([entry]), Vec::new());
            let is_known = known.contains(&entry);
            while let Some(node) = frontier.pop_front() {
                if known.insert(node) {
                    region.push(node);
                    frontier.extend(onward.range((node, 0)..=(node, Node::MAX)).map(|(_, to)| *to));
                }
            }
            let floor =
                |node: &Node| areas.floor_of(graph.parts(*node).1).map(|slot| self.puzzle().geometry.foothold(slot).id);
            let is_listed = |node: &Node| traps.iter().any(|trap| graph.parts(trap.node).1 == graph.parts(*node).1);
            let first = region.iter().find_map(|node| Some((*node, floor(node)?)));
            if let Some((node, floor)) =
                first.filter(|_| !is_known && !region.iter().any(is_listed) && traps.len() < MAX_TRAPS)
            {
                let (state, area) = graph.parts(node);
                let at = graph.places[area as usize].first().map_or(DVec2::ZERO, |(_, at)| at.round());
                traps.push(Trap { node, floor, at, flags: self.board(state).on });
            }
        }
        self.traps = traps;
    }

    /// The order in which it opens up: the flags that each stage needs beyond the last, and the floors that it adds.
    pub fn stages(&self) -> Vec<(Bits, Vec<Slot>)> {
        let (mut stages, mut before, mut listed) =
            (Vec::<(Bits, Vec<Slot>)>::new(), self.start.board.on, BTreeSet::new());
        for found in self.graph.order.chunk_by(|a, b| a.1 == b.1) {
            let on = self.board(found[0].1).on;
            let floors = found.iter().filter_map(|(area, _)| self.by.areas.floor_of(*area));
            let floors = Vec::from_iter(floors.filter(|slot| listed.insert(*slot)));
            match stages.last_mut() {
                Some((_, last)) if on & !before == 0 => last.extend(floors),
                _ => stages.push((on & !before, floors)),
            }
            before |= on;
        }
        stages
    }
}
