//! Waits for the right moment to set off.

use super::aim::{Boxes, Envelope};
use super::cycle::{Cycle, MOMENT_MS, THROW};
use super::effort::Effort;
use super::{NodeId, Search, SearchNode};
use crate::analysis::reach::moves::Attempt;
use crate::mechanics::physics::{BodyEvent, Keys, Stance};

/// A cycle is set off in at no more moments than this, and each moment at no more ticks than the next.
pub(super) const MAX_WAITS: f64 = 128.0;
const MAX_INSTANTS: f64 = 8.0;
/// It waits this far back from a take-off, to have room to get up to speed.
const RUN_UP: f64 = 20.0;
/// A walk after a wait goes on for this long at most.
const APPROACH_TICKS: u32 = 40;

/// Whether it is worth walking on from a place after a wait, and whether it is worth leaping from it.
fn ways_on(node: &SearchNode, boxes: &Boxes, effort: Effort) -> (bool, bool) {
    let has_aim = !boxes.is_empty() && node.is_takeoff;
    ((node.at_edge && has_aim) || (node.is_gate && !node.is_timed && effort == Effort::Timed), has_aim)
}

impl Search<'_> {
    /// Stands still before the place `id`, and at each moment leaps from it for `boxes`, and walks on into what is timed.
    pub(super) fn leap_in_time(&mut self, id: NodeId, boxes: &Boxes, effort: Effort, envelope: Envelope) {
        let node = &self.nodes[id as usize];
        let (is_gate, has_aim) = ways_on(node, boxes, effort);
        if node.body.stance == Stance::Airborne || !(is_gate || has_aim) {
            return;
        }
        let (body, at_edge, is_timed) = (node.body, node.at_edge, node.is_timed);
        // From a floor that stands still, a flight that points at nothing does so at every moment.
        if !is_gate && !is_timed && !self.leap_at(id, &Attempt::from(body), boxes, effort) {
            return;
        }
        let waits = self.waits(id, effort, envelope);
        let ahead = body.keys.intersection(Keys::ARROWS);
        let Some((parent, mut stopped)) = (!waits.is_empty()).then(|| self.stop_before(id)).flatten() else { return };
        let floors = self.floors_reached;
        // A tap before the run shifts every step of it, and so how near the edge the last one falls.
        for _ in 0..if effort == Effort::Instant && at_edge { 2 } else { 1 } {
            let mut waiting = stopped.clone();
            for &wait_ms in &waits {
                if !self.wait_until(stopped.body.clock_ms + wait_ms, &mut waiting) {
                    return self.arrive(parent, waiting);
                }
                self.set_off(id, &waiting, boxes, effort).into_iter().for_each(|end| self.arrive(parent, end));
                if self.must_stop() || self.floors_reached > floors {
                    return;
                }
            }
            self.runner.step(&mut stopped, ahead);
            if !self.runner.settle(&mut stopped) {
                return;
            }
        }
    }

    /// Where a body that has been `waiting` before the place `id` ends, if it now walks on or leaps for `boxes`.
    pub(super) fn set_off(&mut self, id: NodeId, waiting: &Attempt, boxes: &Boxes, effort: Effort) -> Vec<Attempt> {
        let node = &self.nodes[id as usize];
        let ((is_gate, has_aim), body) = (ways_on(node, boxes, effort), node.body);
        let ahead = body.keys.intersection(Keys::ARROWS);
        let goal = body.position_at_rest(self.runner.geometry).x
            + if node.at_edge { ahead.horizontal() * RUN_UP } else { 0.0 };
        let mut ends = Vec::new();
        match is_gate.then(|| self.approach(waiting.clone(), ahead)) {
            // Falls from one edge all look alike, so each must be followed now.
            Some(falling) if falling.body.stance == Stance::Airborne && !falling.is_over() => {
                self.try_leaps(&falling, boxes, effort, &mut ends);
            }
            end => ends.extend(end),
        }
        if has_aim {
            let start =
                if body.velocity.x != 0.0 { self.run_to(goal, waiting.clone(), ahead) } else { waiting.clone() };
            self.try_leaps(&start, boxes, effort, &mut ends);
        }
        ends
    }

    /// False if the wait is cut short, as when a lift picks the body up or a wall pushes it off.
    pub(super) fn wait_until(&self, clock_ms: f64, attempt: &mut Attempt) -> bool {
        let held_by = (attempt.body.stance, attempt.body.slot);
        while attempt.body.clock_ms < clock_ms {
            self.runner.step(attempt, Keys::NONE);
            if attempt.is_over() || (attempt.body.stance, attempt.body.slot) != held_by {
                return false;
            }
        }
        true
    }

    /// How long to wait at a place before each try, in order.
    fn waits(&self, id: NodeId, effort: Effort, envelope: Envelope) -> Vec<f64> {
        let node = &self.nodes[id as usize];
        let thrown = (node.body.position - THROW, node.body.position + THROW);
        let seen =
            if node.is_gate && node.at_edge && !node.is_timed { thrown } else { envelope.from(node.body.position) };
        let (around, own) = (Cycle::within(seen, self.runner.geometry), self.cycle_at(&node.body));
        // A timed place has a node for each moment of its own cycle, so only later cycles are new.
        let step_ms = if node.is_timed { own.short_ms() } else { MOMENT_MS.max(around.short_ms() / MAX_WAITS) };
        let moment_ms = if node.is_timed { own.moment_ms() } else { step_ms };
        let steps = if node.is_timed && !node.at_edge { 1 } else { (around.short_ms() / step_ms).ceil() as u32 };
        let instants = if effort == Effort::Instant { self.instants(moment_ms) } else { vec![0.0] };
        let waits = (0..steps).flat_map(|step| instants.iter().map(move |ms| f64::from(step) * step_ms + ms));
        waits.filter(|_| steps as usize * instants.len() > 1 || effort == Effort::Again).collect()
    }

    /// How far into a moment each of its ticks is, or each of a few if there are many.
    pub(super) fn instants(&self, moment_ms: f64) -> Vec<f64> {
        let tick_ms = self.runner.tuning.tick_ms.max(moment_ms / MAX_INSTANTS);
        (0..(moment_ms / tick_ms).ceil() as u32).map(|tick| f64::from(tick) * tick_ms).collect()
    }

    /// Stands still a run-up before a place, or as far back as the walk to it began.
    pub(super) fn stop_before(&self, id: NodeId) -> Option<(NodeId, Attempt)> {
        let (geometry, node) = (self.runner.geometry, |id: NodeId| &self.nodes[id as usize]);
        let end = node(id);
        let is_same_walk = |&id: &NodeId| {
            id > 0
                && node(id).body.keys == end.body.keys
                && node(id).plan.steps().len() == 1
                && !node(id).body.did(BodyEvent::Land)
        };
        let walk: Vec<NodeId> =
            std::iter::successors(Some(id), |id| is_same_walk(id).then(|| node(*id).parent)).take(16).collect();
        let gap =
            |id: NodeId| (node(id).body.position_at_rest(geometry).x - end.body.position_at_rest(geometry).x).abs();
        let run_up = if end.body.velocity.x == 0.0 { 0.0 } else { RUN_UP };
        let far_enough = walk.iter().position(|&id| gap(id) >= run_up).unwrap_or(walk.len() - 1);
        // Stopping takes room too, and may slide into what is timed.
        walk[far_enough..].iter().chain(walk[..far_enough].iter().rev()).find_map(|&id| {
            let mut attempt = Attempt::from(node(id).body);
            let has_stopped = attempt.body.stance == Stance::Ladder || self.runner.settle(&mut attempt);
            (has_stopped && self.moment(&attempt.body).is_some() == end.is_timed).then_some((id, attempt))
        })
    }

    /// Holds `keys` up to `x` on its floor, or until one more tick would leave the floor or hurt.
    fn run_to(&self, x: f64, mut attempt: Attempt, keys: Keys) -> Attempt {
        for _ in 0..APPROACH_TICKS {
            let mut next = attempt.clone();
            self.runner.step(&mut next, keys);
            let is_there = (x - attempt.body.position_at_rest(self.runner.geometry).x) * keys.horizontal() <= 0.0;
            if is_there || next.is_over() || next.body.stance != Stance::Grounded {
                break;
            }
            attempt = next;
        }
        attempt
    }

    /// Holds `keys` for a while, or until it leaves its floor or ladder, or comes to where the moment matters.
    fn approach(&self, mut attempt: Attempt, keys: Keys) -> Attempt {
        let (stance, was_timed) = (attempt.body.stance, self.moment(&attempt.body).is_some());
        for _ in 0..APPROACH_TICKS {
            self.runner.step(&mut attempt, keys);
            if attempt.is_over() || attempt.body.stance != stance || self.moment(&attempt.body).is_some() != was_timed {
                break;
            }
        }
        attempt
    }
}
