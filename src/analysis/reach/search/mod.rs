//! Explores a map from one body: first in broad strokes, then closely around what is still missing.
//!
//! Every node is a real `Body` that real keys led to, so the result is sound by construction.
//! Of the bodies that are alike, as `place` judges it, only the first is explored.

mod close;
mod place;

use std::sync::atomic::Ordering;

use bevy::math::DVec2;
use bevy::platform::collections::{HashMap, HashSet};
use rayon::prelude::*;

use super::SearchProgress;
use super::flights::flights;
use super::moves::{Attempt, MoveRunner, counting_ticks};
use super::plan::Plan;
use crate::physics::{Body, Keys, Stance};
use place::{Passing, Place};

/// Bounds the time, whatever the map and the tuning.
pub(super) const MAX_TICKS: u64 = 50_000_000;
/// Keeps memory under about 100 MB, whatever the map.
const MAX_NODES: usize = 250_000;

/// The gap between take-offs along a floor or ladder, until the close search tries all of them.
const TAKEOFF_GAP: f64 = 26.0;
/// A walk or climb that stays in one place for this long is given up.
const MAX_TICKS_IN_ONE_PLACE: u32 = 600;
/// How many take-offs are flown between looks at the cancel flag.
const BATCH: usize = 256;

pub(super) type NodeId = u32;

pub(super) struct SearchNode {
    pub body: Body,
    pub parent: NodeId,
    pub plan: Plan,
    /// How long its route takes.
    ticks: u32,
    /// Its vertex in the graph of where one can get from where: its floor, its ladder, or itself.
    area: u32,
    /// The last place on a floor before an edge.
    pub at_edge: bool,
    nudged: bool,
    searched_closely: bool,
}

/// How much to try from a place.
#[derive(Clone, Copy, PartialEq)]
enum Effort {
    /// Only ladders and portals.
    Climb,
    Broad,
    Close,
}

pub(super) struct Search<'a> {
    runner: MoveRunner<'a>,
    progress: &'a SearchProgress,
    /// The ids of the portals by which it left the map.
    pub exits: HashSet<u32>,
    pub nodes: Vec<SearchNode>,
    /// For each foothold, the first node that stands on it.
    pub first: Vec<Option<NodeId>>,
    /// Each pair of areas where the first leads to the second.
    pub edges: HashSet<(u32, u32)>,
    pub areas: u32,
    /// The area of each place that has been seen.
    seen: HashMap<Place, u32>,
    /// Places just arrived at, to walk or climb from.
    arrivals: Vec<NodeId>,
    takeoffs: Vec<(NodeId, Effort)>,
}

impl<'a> Search<'a> {
    pub fn run(start: Body, runner: MoveRunner<'a>, progress: &'a SearchProgress) -> Self {
        let scenery = &runner.geometry.scenery;
        let first = vec![None; scenery.footholds.len()];
        let areas = (scenery.footholds.len() + scenery.ladders.len()) as u32;
        let mut search = Self {
            runner,
            progress,
            exits: HashSet::new(),
            nodes: Vec::new(),
            first,
            edges: HashSet::new(),
            areas,
            seen: HashMap::new(),
            arrivals: Vec::new(),
            takeoffs: Vec::new(),
        };
        search.arrive(0, Attempt::from(start));
        search.run_queues();
        while search.queue_narrow_floors() || search.queue_close_search() {
            search.run_queues();
        }
        search
    }

    /// Whether it must stop now.
    fn is_cut_short(&self) -> bool {
        self.nodes.len() >= MAX_NODES || self.progress.is_cancelled() || self.progress.ticks() >= MAX_TICKS
    }

    /// Whether anything was left untried.
    pub fn is_partial(&self) -> bool {
        self.is_cut_short() || self.runner.has_timed_out.load(Ordering::Relaxed)
    }

    fn place(&self, body: &Body, passing: Option<Passing>) -> Place {
        Place::of(body, self.runner.is_swimming(body), passing)
    }

    fn add(&mut self, parent: NodeId, Attempt { body, plan }: Attempt) -> NodeId {
        let id = self.nodes.len() as NodeId;
        let area = match body.stance {
            Stance::Grounded => body.slot,
            Stance::Ladder => self.first.len() as u32 + body.slot,
            Stance::Airborne => {
                self.areas += 1;
                self.areas - 1
            }
        };
        if let Some(slot) = body.floor()
            && self.first[slot as usize].is_none()
        {
            self.first[slot as usize] = Some(id);
            self.progress.add_floor();
        }
        self.seen.insert(self.place(&body, None), area);
        let ticks = self.nodes.get(parent as usize).map_or(0, |parent| parent.ticks) + plan.ticks();
        self.nodes.push(SearchNode {
            body,
            parent,
            plan,
            ticks,
            area,
            at_edge: false,
            nudged: false,
            searched_closely: false,
        });
        self.link(parent, area);
        id
    }

    fn link(&mut self, from: NodeId, to: u32) {
        let from = self.nodes[from as usize].area;
        if from != to {
            self.edges.insert((from, to));
        }
    }

    fn arrive(&mut self, parent: NodeId, attempt: Attempt) {
        match self.seen.get(&self.place(&attempt.body, None)) {
            _ if self.runner.has_left(&attempt.body) => _ = self.exits.insert(attempt.body.trigger),
            Some(&area) => self.link(parent, area),
            None => {
                let id = self.add(parent, attempt);
                self.arrivals.push(id);
            }
        }
    }

    fn run_queues(&mut self) {
        while !(self.is_cut_short() || self.arrivals.is_empty() && self.takeoffs.is_empty()) {
            for id in std::mem::take(&mut self.arrivals) {
                let progress = self.progress;
                progress.add_ticks(counting_ticks(|| self.explore_from(id)).1);
            }
            // The first to arrive anywhere is kept, so the earliest go first, for short routes.
            self.takeoffs.sort_by_key(|&(id, _)| self.nodes[id as usize].ticks);
            for batch in std::mem::take(&mut self.takeoffs).chunks(BATCH) {
                if self.is_cut_short() {
                    return;
                }
                let landings: Vec<_> =
                    batch.par_iter().map(|&(id, effort)| counting_ticks(|| self.take_off(id, effort))).collect();
                for (&(id, _), (attempts, ticks)) in batch.iter().zip(landings) {
                    self.progress.add_ticks(ticks);
                    attempts.into_iter().for_each(|attempt| self.arrive(id, attempt));
                }
            }
        }
    }

    /// Walks or climbs both ways from a new place, and back again with a full run-up.
    fn explore_from(&mut self, id: NodeId) {
        self.takeoffs.push((id, Effort::Broad));
        let body = self.nodes[id as usize].body;
        // A spring is about to throw it, wherever it is.
        if body.stance == Stance::Airborne || body.pending_impulse() != DVec2::ZERO {
            return;
        }
        if body.stance == Stance::Ladder {
            return [Keys::UP, Keys::DOWN].into_iter().for_each(|keys| _ = self.hold_keys(id, keys));
        }
        // Both ways before either way back, or a route would go to the far wall first.
        for (mut direction, mut passed) in
            [-1.0, 1.0].map(|direction| (direction, self.hold_keys(id, Keys::toward(direction))))
        {
            while !passed.is_empty() {
                direction = -direction;
                // With inertia, turning at the very edge slides off it, so turn earlier until it works.
                let turns: Vec<NodeId> =
                    [0, 2, 6, 20].into_iter().filter_map(|early| passed.iter().rev().nth(early).copied()).collect();
                passed.clear();
                for turn in turns {
                    passed.extend(self.hold_keys(turn, Keys::toward(direction)));
                    if passed.len() > 3 {
                        break;
                    }
                }
            }
        }
    }

    /// Holds `keys` until the way ends or has been gone before. Gives the new places passed.
    fn hold_keys(&mut self, start: NodeId, keys: Keys) -> Vec<NodeId> {
        let mut last = start;
        let mut passed = Vec::new();
        let mut since_takeoff = 0.0;
        let mut attempt = Attempt::from(self.nodes[start as usize].body);
        let stance = attempt.body.stance;
        let top_speed = self.runner.tuning.with_speed_stat(self.runner.tuning.walk_speed).max(1.0);
        let mut last_place = None;
        // As opposed to rocking at the foot of a slope that it cannot climb.
        let mut is_creeping = true;
        while attempt.plan.ticks() < MAX_TICKS_IN_ONE_PLACE && self.nodes.len() < MAX_NODES {
            let before = attempt.clone();
            self.runner.step(&mut attempt, keys);
            let has_left = attempt.body.stance != stance || MoveRunner::is_interrupted(&attempt.body);
            if has_left
                || (attempt.body.position == before.body.position && attempt.body.velocity == before.body.velocity)
            {
                let end = if before.plan.steps().is_empty() { last } else { self.add(last, before) };
                self.nodes[end as usize].at_edge |= has_left && stance == Stance::Grounded;
                self.takeoffs.push((end, Effort::Broad));
                if has_left {
                    self.arrive(last, attempt);
                }
                return passed;
            }
            let moved = attempt.body.position - before.body.position;
            is_creeping = attempt.plan.ticks() == 1 || (is_creeping && moved.dot(before.body.velocity) >= 0.0);
            let pace = (attempt.body.velocity.x / top_speed * 3.0).round().clamp(-9.0, 9.0) as i8;
            let place = self.place(&attempt.body, Some(Passing { is_backward: keys.has(Keys::LEFT | Keys::UP), pace }));
            if last_place.replace(place) == Some(place) {
                continue;
            }
            let known = self.seen.get(&place).copied();
            if let Some(area) = known {
                self.link(last, area);
                break;
            }
            since_takeoff += attempt.body.position.distance(self.nodes[last as usize].body.position);
            let next = Attempt::from(attempt.body);
            last = self.add(last, std::mem::replace(&mut attempt, next));
            self.seen.insert(place, self.nodes[last as usize].area);
            let effort = if since_takeoff >= TAKEOFF_GAP { Effort::Broad } else { Effort::Climb };
            since_takeoff %= TAKEOFF_GAP;
            self.takeoffs.push((last, effort));
            passed.push(last);
        }
        if attempt.plan.ticks() >= MAX_TICKS_IN_ONE_PLACE && is_creeping {
            self.runner.has_timed_out.store(true, Ordering::Relaxed);
        }
        passed
    }

    fn take_off(&self, id: NodeId, effort: Effort) -> Vec<Attempt> {
        let node = &self.nodes[id as usize];
        let mut attempts = Vec::new();
        let body = &node.body;
        if self.runner.is_swimming(body) {
            self.runner.swim(body, |attempt| attempts.push(attempt));
            return attempts;
        } else if body.stance == Stance::Grounded && effort != Effort::Close {
            self.runner.try_up_and_down(body, |attempt| attempts.push(attempt));
        }
        // Strong air control and springs make steering matter everywhere.
        let steers_far = self.runner.tuning.air_control_cap > 30.0 || body.pending_impulse() != DVec2::ZERO;
        if effort != Effort::Climb {
            flights(body, effort == Effort::Close || steers_far, self.runner.tuning, |flight| {
                self.runner.fly(
                    body,
                    flight,
                    |attempt| attempts.extend(self.is_new(node, &attempt.body).then_some(attempt)),
                    |_| {},
                );
            });
        }
        attempts
    }

    /// Most flights end somewhere known, by a way that is known too.
    fn is_new(&self, from: &SearchNode, body: &Body) -> bool {
        self.runner.has_left(body)
            || self
                .seen
                .get(&self.place(body, None))
                .is_none_or(|&area| area != from.area && !self.edges.contains(&(from.area, area)))
    }
}
