//! Explores a map from one body: first in broad strokes, then closely around what is still missing.
//!
//! Every place is a real `Body` that real keys led to, so the result is sound by construction.
//! Places that are alike share a key, and only the first is explored.

mod close;

use std::sync::atomic::{AtomicBool, Ordering};

use bevy::math::DVec2;
use bevy::platform::collections::{HashMap, HashSet};
use rayon::prelude::*;

use super::flights::flights;
use super::moves::{Mover, Plan, Trial};
use crate::physics::{Body, Keys, Stance};

/// Keeps memory under about 80 MB, whatever the map.
const MOST_NODES: usize = 250_000;
/// The size of a place along a floor or ladder, in the air, and in water.
const STEP_CELL: f64 = 4.0;
const AIR_CELL: f64 = 4.0;
const WATER_CELL: f64 = 24.0;
/// The gap between take-offs along a floor or ladder, until the close search tries all of them.
const TAKEOFF_GAP: f64 = 26.0;
/// How many take-offs are flown between looks at the cancel flag.
const BATCH: usize = 256;

pub(super) type NodeId = u32;

pub(super) struct Node {
    pub body: Body,
    pub parent: NodeId,
    pub plan: Plan,
    /// How long its route takes.
    ticks: u32,
    /// Its vertex in the graph of where one can get from where: its floor, its ladder, or itself.
    area: u32,
    /// The last place on a floor before an edge.
    at_edge: bool,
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
    mover: Mover<'a>,
    cancel: &'a AtomicBool,
    pub nodes: Vec<Node>,
    /// For each foothold, the first node that stands on it.
    pub first: Vec<Option<NodeId>>,
    pub edges: HashSet<(u32, u32)>,
    pub areas: u32,
    /// The area of each key that has been seen.
    seen: HashMap<[i32; 5], u32>,
    /// Places just arrived at, to walk or climb from.
    arrivals: Vec<NodeId>,
    takeoffs: Vec<(NodeId, Effort)>,
}

impl<'a> Search<'a> {
    pub fn run(start: Body, mover: Mover<'a>, cancel: &'a AtomicBool) -> Self {
        let scenery = &mover.geometry.scenery;
        let (first, areas) =
            (vec![None; scenery.footholds.len()], (scenery.footholds.len() + scenery.ladders.len()) as u32);
        let mut search = Self {
            mover,
            cancel,
            nodes: Vec::new(),
            first,
            edges: HashSet::new(),
            areas,
            seen: HashMap::new(),
            arrivals: Vec::new(),
            takeoffs: Vec::new(),
        };
        search.arrive(0, Trial::from(start));
        search.drain();
        while search.queue_narrow_floors() || search.queue_close_search() {
            search.drain();
        }
        search
    }

    pub fn is_cut_short(&self) -> bool {
        self.nodes.len() >= MOST_NODES || self.cancel.load(Ordering::Relaxed)
    }

    /// `heading` tells passing through a place from arriving at it.
    fn key(&self, body: &Body, heading: i32) -> [i32; 5] {
        let cell = |value: f64, size: f64| (value / size).floor() as i32;
        let (DVec2 { x, y }, velocity, slot) =
            (body.position, body.velocity + body.pending_impulse(), body.slot as i32);
        match body.stance {
            Stance::Grounded => [0, slot, cell(x, STEP_CELL), heading, 0],
            Stance::Ladder => [1, slot, cell(y, STEP_CELL), heading, 0],
            _ if self.mover.is_swimming(body) => [
                2,
                cell(x, WATER_CELL),
                cell(y, WATER_CELL),
                i32::from(velocity.y < -100.0),
                cell(velocity.x.abs().max(-velocity.y), 800.0),
            ],
            Stance::Airborne => {
                // A spring's whole box throws alike, so its launches need not be told apart finely.
                let size = if body.pending_impulse() == DVec2::ZERO { AIR_CELL } else { 4.0 * AIR_CELL };
                [
                    3 + cell(velocity.y, 150.0) * 4,
                    cell(x, size),
                    cell(y, size),
                    cell(velocity.x, 30.0),
                    body.group.map_or(-1, |group| group as i32),
                ]
            }
        }
    }

    fn add(&mut self, parent: NodeId, Trial { body, plan }: Trial) -> NodeId {
        let id = self.nodes.len() as NodeId;
        let area = match body.stance {
            Stance::Grounded => body.slot,
            Stance::Ladder => self.first.len() as u32 + body.slot,
            Stance::Airborne => {
                self.areas += 1;
                self.areas - 1
            }
        };
        if let Some(slot) = body.floor() {
            self.first[slot as usize].get_or_insert(id);
        }
        self.seen.insert(self.key(&body, 0), area);
        let ticks = self.nodes.get(parent as usize).map_or(0, |parent| parent.ticks)
            + plan.steps().iter().map(|step| u32::from(step.1)).sum::<u32>();
        self.nodes.push(Node {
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

    fn arrive(&mut self, parent: NodeId, trial: Trial) {
        match self.seen.get(&self.key(&trial.body, 0)) {
            _ if self.mover.has_left(&trial.body) => {}
            Some(&area) => self.link(parent, area),
            None => {
                let id = self.add(parent, trial);
                self.arrivals.push(id);
            }
        }
    }

    fn drain(&mut self) {
        while !(self.is_cut_short() || self.arrivals.is_empty() && self.takeoffs.is_empty()) {
            for id in std::mem::take(&mut self.arrivals) {
                self.spread(id);
            }
            // The first to arrive anywhere is kept, so the earliest go first, for short routes.
            self.takeoffs.sort_by_key(|&(id, _)| self.nodes[id as usize].ticks);
            for batch in std::mem::take(&mut self.takeoffs).chunks(BATCH) {
                if self.is_cut_short() {
                    return;
                }
                let landings: Vec<Vec<Trial>> =
                    batch.par_iter().map(|&(id, effort)| self.take_off(id, effort)).collect();
                for (&(id, _), trials) in batch.iter().zip(landings) {
                    trials.into_iter().for_each(|trial| self.arrive(id, trial));
                }
            }
        }
    }

    /// Walks or climbs both ways from a new place, and back again with a full run-up.
    fn spread(&mut self, id: NodeId) {
        self.takeoffs.push((id, Effort::Broad));
        let body = self.nodes[id as usize].body;
        // A spring is about to throw it, wherever it is.
        if body.stance == Stance::Airborne || body.pending_impulse() != DVec2::ZERO {
            return;
        }
        if body.stance == Stance::Ladder {
            return [Keys::UP, Keys::DOWN].into_iter().for_each(|keys| _ = self.go(id, keys));
        }
        // Both ways before either way back, or a route would go to the far wall first.
        for (mut direction, mut passed) in
            [-1.0, 1.0].map(|direction| (direction, self.go(id, Keys::toward(direction))))
        {
            while !passed.is_empty() {
                direction = -direction;
                // With inertia, turning at the very edge slides off it, so turn earlier until it works.
                let turns: Vec<NodeId> =
                    [0, 2, 6, 20].into_iter().filter_map(|early| passed.iter().rev().nth(early).copied()).collect();
                passed.clear();
                for turn in turns {
                    passed.extend(self.go(turn, Keys::toward(direction)));
                    if passed.len() > 3 {
                        break;
                    }
                }
            }
        }
    }

    /// Holds `keys` until the way ends or has been gone before. Gives the new places passed.
    fn go(&mut self, start: NodeId, keys: Keys) -> Vec<NodeId> {
        let (mut last, mut passed, mut since_takeoff) = (start, Vec::new(), 0.0);
        let mut trial = Trial::from(self.nodes[start as usize].body);
        let (stance, top_speed) = (trial.body.stance, self.mover.tuning.hasted(self.mover.tuning.walk_speed).max(1.0));
        let mut last_key = None;
        while trial.plan.steps().iter().all(|step| step.1 < 600) && self.nodes.len() < MOST_NODES {
            let before = trial;
            self.mover.step(&mut trial, keys);
            let has_left = trial.body.stance != stance || Mover::is_interrupted(&trial.body);
            if has_left || (trial.body.position == before.body.position && trial.body.velocity == before.body.velocity)
            {
                let end = if before.plan.steps().is_empty() { last } else { self.add(last, before) };
                self.nodes[end as usize].at_edge |= has_left && stance == Stance::Grounded;
                self.takeoffs.push((end, Effort::Broad));
                if has_left {
                    self.arrive(last, trial);
                }
                break;
            }
            let pace = (trial.body.velocity.x / top_speed * 3.0).round().clamp(-9.0, 9.0) as i32;
            let key = self.key(&trial.body, 10 + pace + if keys.has(Keys::LEFT | Keys::UP) { 20 } else { 0 });
            if last_key.replace(key) == Some(key) {
                continue;
            }
            let known = self.seen.get(&key).copied();
            if let Some(area) = known {
                self.link(last, area);
                break;
            }
            since_takeoff += trial.body.position.distance(self.nodes[last as usize].body.position);
            last = self.add(last, trial);
            self.seen.insert(key, self.nodes[last as usize].area);
            let effort = if since_takeoff >= TAKEOFF_GAP { Effort::Broad } else { Effort::Climb };
            since_takeoff %= TAKEOFF_GAP;
            self.takeoffs.push((last, effort));
            passed.push(last);
            trial = trial.body.into();
        }
        passed
    }

    fn take_off(&self, id: NodeId, effort: Effort) -> Vec<Trial> {
        let (node, mut trials) = (&self.nodes[id as usize], Vec::new());
        let body = &node.body;
        if self.mover.is_swimming(body) {
            self.mover.swim(body, |trial| trials.push(trial));
            return trials;
        } else if body.stance == Stance::Grounded && effort != Effort::Close {
            self.mover.reach_out(body, |trial| trials.push(trial));
        }
        // Strong air control and springs make steering matter everywhere.
        let steers_far = self.mover.tuning.air_control_cap > 30.0 || body.pending_impulse() != DVec2::ZERO;
        if effort != Effort::Climb {
            flights(body, effort == Effort::Close || steers_far, self.mover.tuning, |flight| {
                self.mover.fly(
                    body,
                    flight,
                    |trial| trials.extend(self.is_news(node, &trial.body).then_some(trial)),
                    |_| {},
                );
            });
        }
        trials
    }

    /// Most flights end somewhere known, by a way that is known too.
    fn is_news(&self, from: &Node, body: &Body) -> bool {
        self.seen
            .get(&self.key(body, 0))
            .is_none_or(|&area| area != from.area && !self.edges.contains(&(from.area, area)))
    }
}
