//! Explores a map from one body: first in broad strokes, then with more effort around what is still missing.
//!
//! Every node is a real `Body` that real keys led to, unhurt, so the result is sound by construction. Of the
//! bodies that are alike, as `place` and `cycle` judge it, only the first is explored. `walks` goes along each floor
//! and ladder, and `leaps` takes off from there, but only where `aim` finds `targets` that are left. `waits` and
//! `long_waits` pick the moment, `nudges` finds floors narrower than a step, and `way_back` comes last. Start reading
//! at `effort`.

mod aim;
mod cycle;
mod effort;
mod leaps;
mod long_waits;
mod nudges;
mod patch;
mod place;
mod targets;
mod waits;
mod walks;
mod way_back;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use bevy::platform::collections::HashMap;

use super::SearchProgress;
use super::arcs::FreeArcs;
use super::moves::{Attempt, MoveRunner};
use super::plan::Plan;
use crate::mechanics::physics::{Body, Stance};
use crate::play::sim::Script;
use aim::Aim;
use cycle::Cycle;
use effort::Effort;
use long_waits::Alignments;
pub(super) use patch::Patch;
use place::Place;
use targets::Targets;
use way_back::Areas;

/// Bounds the time, whatever the map and the tuning.
pub(super) const MAX_TICKS: u64 = 50_000_000;
/// Keeps memory under about 100 MB, whatever the map.
const MAX_NODES: usize = 250_000;

pub(super) type NodeId = u32;

pub(super) struct SearchNode {
    pub body: Body,
    pub parent: NodeId,
    pub plan: Plan,
    pub area: u32,
    /// The last place on a floor before an edge.
    pub at_edge: bool,
    /// One of the last places before a hazard, or the last before a timed place or a spring.
    is_gate: bool,
    /// It matters at which moment a body is here.
    is_timed: bool,
    /// One of the places that the broad search leaps from.
    is_takeoff: bool,
    has_leapt_blindly: bool,
}

struct Seen {
    area: u32,
    /// The ways in which a walk has gone through it.
    passages: u64,
}

pub(super) struct Search<'a> {
    runner: MoveRunner<'a>,
    arcs: FreeArcs<'a>,
    progress: &'a SearchProgress,
    /// The ids of the floors that it has yet to reach, if it may stop at those.
    pub needed: Option<BTreeSet<u32>>,
    /// The ids of the portals by which it left the map.
    pub exits: BTreeSet<u32>,
    /// The areas that it did so from.
    pub exit_areas: Vec<u32>,
    pub nodes: Vec<SearchNode>,
    /// For each foothold, the first node that stands on it.
    pub first: Vec<Option<NodeId>>,
    floors_reached: u64,
    /// The first are the footholds, and then the ladders.
    pub areas: Areas,
    seen: HashMap<Place, Seen>,
    targets: Targets,
    /// The cycle of each foothold, and then of each ladder.
    rides: Vec<Cycle>,
    aims: [Option<Aim>; Effort::ALL.len()],
    /// Places just arrived at, to walk or climb from.
    arrivals: VecDeque<NodeId>,
    /// How many of the nodes have had these.
    tried_up_and_down: usize,
    nudged: usize,
    /// By the bits of their periods.
    known_alignments: HashMap<Vec<u64>, Arc<Alignments>>,
    /// Some periods took too long to line up.
    has_cut_a_wait: bool,
    pub patch: Option<Patch<'a>>,
}

impl<'a> Search<'a> {
    pub async fn run(
        start: Body,
        needed: Option<BTreeSet<u32>>,
        runner: MoveRunner<'a>,
        progress: &'a SearchProgress,
    ) -> Self {
        let areas = runner.geometry.footholds().len() + runner.geometry.scenery.ladders.len();
        let mut search = Self::new(runner, needed, areas, progress);
        search.arrive(0, Attempt::from(start));
        search.explore().await;
        search
    }

    fn new(runner: MoveRunner<'a>, needed: Option<BTreeSet<u32>>, count: usize, progress: &'a SearchProgress) -> Self {
        let (geometry, tuning) = (runner.geometry, runner.tuning);
        let mut areas = Areas::default();
        (0..count).for_each(|_| _ = areas.add());
        let targets = Targets::new(&runner);
        let places = (8 * targets.all.len()).min(MAX_NODES);
        Self {
            runner,
            arcs: FreeArcs::new(geometry, tuning),
            progress,
            needed,
            exits: BTreeSet::new(),
            exit_areas: Vec::new(),
            nodes: Vec::with_capacity(places),
            first: vec![None; geometry.footholds().len()],
            floors_reached: 0,
            areas,
            seen: HashMap::with_capacity(places),
            targets,
            rides: Cycle::of_rides(geometry),
            aims: Default::default(),
            arrivals: VecDeque::new(),
            tried_up_and_down: 0,
            nudged: 0,
            known_alignments: HashMap::new(),
            has_cut_a_wait: false,
            patch: None,
        }
    }

    async fn explore(&mut self) {
        self.explore_arrivals().await;
        while !self.must_stop() && !self.has_ways_out() && self.go_further().await {}
    }

    /// Spends the least effort that finds a new place. False if none does.
    async fn go_further(&mut self) -> bool {
        for effort in Effort::ALL {
            if self.make(effort).await || (effort == Effort::Broad && self.nudge_onto_narrow_floors().await) {
                return true;
            }
        }
        self.find_ways_back().await
    }

    fn is_full(&self) -> bool {
        self.nodes.len() >= MAX_NODES
    }

    /// Played so far.
    pub fn ticks(&self) -> u64 {
        self.runner.ticks.get() + self.arcs.ticks
    }

    fn is_cut_short(&self) -> bool {
        let ticks = self.ticks();
        self.progress.report(self.floors_reached, ticks);
        self.is_full() || self.progress.is_cancelled() || ticks >= MAX_TICKS
    }

    fn must_stop(&self) -> bool {
        self.is_cut_short() || self.needed.as_ref().is_some_and(BTreeSet::is_empty)
    }

    /// Whether anything was left untried.
    pub fn is_partial(&self) -> bool {
        self.is_cut_short() || self.runner.has_timed_out.get() || (self.has_cut_a_wait && self.has_missing())
    }

    fn place(&self, body: &Body) -> Place {
        let place = Place::of(body, self.runner.geometry, self.runner.tuning, self.moment(body));
        self.patch
            .as_ref()
            .and_then(|it| it.areas.under(body, self.runner.geometry))
            .map_or(place, |area| place.on(area))
    }

    fn area(&mut self, body: &Body) -> u32 {
        match body.stance {
            _ if let Some(area) = self.patch.as_ref().and_then(|it| it.areas.under(body, self.runner.geometry)) => area,
            Stance::Grounded => body.slot,
            Stance::Ladder => self.first.len() as u32 + body.slot,
            Stance::Airborne => self.areas.add(),
        }
    }

    fn add(&mut self, parent: NodeId, Attempt { body, plan, .. }: Attempt) -> NodeId {
        let (place, area) = (self.place(&body), self.area(&body));
        self.seen.entry(place).or_insert(Seen { area, passages: 0 });
        self.push(parent, &body, plan, place, area)
    }

    /// Adds a node whose place is among those seen.
    fn push(&mut self, parent: NodeId, body: &Body, plan: Plan, place: Place, area: u32) -> NodeId {
        let id = self.nodes.len() as NodeId;
        if let Some(slot) = body.floor()
            && self.first[slot as usize].is_none()
        {
            self.first[slot as usize] = Some(id);
            self.floors_reached += 1;
            self.needed.iter_mut().for_each(|needed| _ = needed.remove(&body.last_foothold()));
        }
        self.targets.visit(body, self.runner.geometry);
        self.nodes.push(SearchNode {
            body: *body,
            parent,
            plan,
            area,
            at_edge: false,
            is_gate: false,
            is_timed: place.moment.is_some(),
            is_takeoff: false,
            has_leapt_blindly: false,
        });
        self.areas.link(self.nodes[parent as usize].area, area);
        if let Some(patch) = &self.patch {
            patch
                .areas
                .met_by(body, self.runner.geometry)
                .into_iter()
                .filter(|met| *met == patch.areas.goal)
                .for_each(|goal| self.areas.link(area, goal));
        }
        id
    }

    fn arrive(&mut self, parent: NodeId, attempt: Attempt) {
        if attempt.is_hurt {
            return;
        }
        self.targets.visit(&attempt.body, self.runner.geometry);
        if self.note_arrival(parent, &attempt) {
            return;
        }
        if self.runner.has_left(&attempt.body) {
            self.exits.insert(attempt.body.trigger);
            self.exit_areas.push(self.nodes[parent as usize].area);
        } else if let Some(&Seen { area, .. }) = self.seen.get(&self.place(&attempt.body)) {
            self.areas.link(self.nodes[parent as usize].area, area);
        } else {
            let id = self.add(parent, attempt);
            self.arrivals.push_back(id);
        }
    }
}

/// Adds the keys that lead from the first node to `node`.
pub(super) fn write_route(nodes: &[SearchNode], node: NodeId, script: &mut Script) {
    let path = std::iter::successors(Some(node), |&id| (id > 0).then(|| nodes[id as usize].parent));
    for id in Vec::from_iter(path).into_iter().rev() {
        nodes[id as usize].plan.steps().iter().for_each(|&(keys, ticks)| script.push_keys(keys, ticks));
    }
}
