//! Walks, climbs and waits from each place that the search arrives at.

use bevy::math::DVec2;

use super::place::passage;
use super::{NodeId, Search, Seen};
use crate::analysis::reach::moves::{Attempt, MoveRunner};
use crate::analysis::reach::plan::Plan;
use crate::mechanics::physics::{Keys, Stance};
use crate::plumbing::platform::pause;

/// The gap between take-offs along a floor or ladder, until the close search tries all of them.
pub(super) const TAKEOFF_GAP: f64 = 26.0;
/// A walk or climb that stays in one place for this long is given up.
const MAX_TICKS_IN_ONE_PLACE: u32 = 600;

#[derive(Default)]
struct Walk {
    nodes: Vec<NodeId>,
    new_places: usize,
    /// It ended on a hazard.
    is_hurt: bool,
}

impl Search<'_> {
    /// All of the search comes by here often, so this is where it pauses.
    pub(super) async fn explore_arrivals(&mut self) {
        pause().await;
        while !self.must_stop()
            && let Some(id) = self.arrivals.pop_front()
        {
            self.explore_from(id);
            pause().await;
            // Places are only added, so each is tried once.
            while self.tried_up_and_down < self.nodes.len() {
                let (id, mut ends) = (self.tried_up_and_down, Vec::new());
                if self.starts_from(id as NodeId) {
                    self.runner.try_up_and_down(&self.nodes[id].body, |end| ends.push(end));
                }
                ends.into_iter().for_each(|end| self.arrive(id as NodeId, end));
                self.tried_up_and_down += 1;
            }
        }
    }

    /// Walks or climbs both ways from a new place, and back again with a full run-up.
    fn explore_from(&mut self, id: NodeId) {
        self.nodes[id as usize].is_takeoff = true;
        let body = self.nodes[id as usize].body;
        // A spring is about to throw it, wherever it is.
        if body.stance == Stance::Airborne || body.pending_impulse() != DVec2::ZERO || !self.starts_from(id) {
            return;
        }
        if self.nodes[id as usize].is_timed {
            self.wait_from(id);
        }
        if body.stance == Stance::Ladder {
            return [Keys::UP, Keys::DOWN].into_iter().for_each(|keys| _ = self.hold_keys(id, keys));
        }
        // Both ways before either way back, or a route would go to the far wall first.
        for (mut direction, mut walk) in
            [-1.0, 1.0].map(|direction| (direction, self.hold_keys(id, Keys::toward(direction))))
        {
            while walk.new_places > 0 {
                direction = -direction;
                // With inertia, turning at the very edge slides off it, so turn earlier until it works.
                for turn in std::mem::take(&mut walk).nodes.into_iter().rev().take(5) {
                    let back = self.hold_keys(turn, Keys::toward(direction));
                    walk.nodes.extend(back.nodes);
                    walk.new_places += back.new_places;
                    if walk.new_places > 3 {
                        break;
                    }
                }
            }
        }
    }

    /// Lets time pass in a timed place, lying flat if standing would hurt. Each later moment is an arrival of its own.
    fn wait_from(&mut self, id: NodeId) {
        let standing = self.hold_keys(id, Keys::NONE);
        let last = standing.nodes.last().copied().unwrap_or(id);
        let can_duck = standing.is_hurt && self.nodes[last as usize].body.stance == Stance::Grounded;
        let prone = if can_duck { self.hold_keys(last, Keys::DOWN).nodes } else { Vec::new() };
        self.arrivals.extend([standing.nodes, prone].concat());
    }

    /// Holds `keys` until the way ends or has been gone before. A node is only made where something may happen.
    fn hold_keys(&mut self, start: NodeId, keys: Keys) -> Walk {
        let mut body = self.nodes[start as usize].body;
        self.starts_from(start);
        let top_speed = self.runner.tuning.with_speed_stat(self.runner.tuning.walk_speed).max(1.0);
        let stance = body.stance;
        let mut walk = Walk::default();
        let mut last = start;
        let mut last_way = None;
        // Since the last node, and since the last new place.
        let (mut ticks, mut ticks_in_place) = (0, 0);
        let mut since_takeoff = 0.0;
        // As opposed to rocking at the foot of a slope that it cannot climb.
        let mut is_creeping = true;
        // A moment of a slow cycle is long.
        let patience = if keys == Keys::NONE { 50 * MAX_TICKS_IN_ONE_PLACE } else { MAX_TICKS_IN_ONE_PLACE };
        while ticks_in_place < patience && !self.is_full() {
            let (from, velocity) = (body.position, body.velocity);
            let is_hurt = self.runner.step_hurts(&mut body, keys);
            ticks += 1;
            ticks_in_place += 1;
            let place = self.place(&body);
            let has_left = body.stance != stance || is_hurt || MoveRunner::is_interrupted(&body);
            if has_left || (body.position == from && body.velocity == velocity && place.moment.is_none()) {
                let end = self.end_walk(last, keys, ticks - 1);
                if ticks > ticks_in_place {
                    walk.nodes.push(end as NodeId);
                }
                self.nodes[end].at_edge |= has_left && stance == Stance::Grounded && !is_hurt;
                let is_shut_out = !has_left && self.runner.geometry.is_passed_by_movers(body.position);
                self.nodes[end].is_gate |= is_shut_out || (has_left && place.moment.is_some());
                if is_hurt && place.moment.is_some() {
                    // A jump over a hazard must start a little before it.
                    let before = self.nodes[end].parent as usize;
                    self.nodes[before].is_gate = true;
                }
                if has_left {
                    self.arrive(last, Attempt { body, plan: Plan::holding(keys, ticks), is_hurt });
                }
                return Walk { is_hurt, ..walk };
            }
            since_takeoff += body.position.distance(from);
            is_creeping = ticks_in_place == 1 || (is_creeping && (body.position - from).dot(velocity) >= 0.0);
            // Time multiplies the places enough without speed.
            let way = passage(&body, keys, if place.moment.is_some() { f64::INFINITY } else { top_speed });
            if last_way.replace((place, way)) == Some((place, way)) {
                continue;
            }
            let is_entering = place.moment.is_some() && !self.nodes[last as usize].is_timed;
            if is_entering && ticks > 1 {
                last = self.end_walk(last, keys, ticks - 1) as NodeId;
                ticks = 1;
            }
            self.nodes[last as usize].is_gate |= is_entering;
            let area = self.area(&body);
            let is_new_area = area != self.nodes[last as usize].area;
            if is_new_area {
                self.focus_on(area);
            }
            let seen = self.seen.entry(place).or_insert(Seen { area, passages: 0 });
            if seen.passages & way != 0 {
                if ticks > ticks_in_place {
                    last = self.push(last, &body, Plan::holding(keys, ticks), place, area);
                    walk.nodes.push(last);
                }
                self.areas.link(self.nodes[last as usize].area, area);
                return walk;
            }
            seen.passages |= way;
            walk.new_places += 1;
            ticks_in_place = 0;
            let is_takeoff = since_takeoff >= TAKEOFF_GAP;
            let was_timed = self.nodes[last as usize].is_timed;
            if !(is_takeoff || is_new_area || was_timed || is_entering || self.runner.may_climb(&body)) {
                continue;
            }
            last = self.push(last, &body, Plan::holding(keys, std::mem::take(&mut ticks)), place, area);
            walk.nodes.push(last);
            if is_takeoff {
                self.nodes[last as usize].is_takeoff = true;
                since_takeoff %= TAKEOFF_GAP;
            }
            // Someone who walks into a timed place may also stop there and wait.
            if is_entering || (is_takeoff && place.moment.is_some() && keys != Keys::NONE) {
                self.arrivals.push_back(last);
            }
        }
        if ticks_in_place >= patience && is_creeping {
            self.runner.has_timed_out.set(true);
        }
        walk
    }

    /// Makes a take-off of the last tick of a walk, which is `ticks` on from the node `last`, and gives its place in the list.
    fn end_walk(&mut self, last: NodeId, keys: Keys, ticks: u32) -> usize {
        let mut attempt = Attempt::from(self.nodes[last as usize].body);
        (0..ticks).for_each(|_| self.runner.step(&mut attempt, keys));
        let end = if ticks == 0 { last } else { self.add(last, attempt) } as usize;
        self.nodes[end].is_takeoff = true;
        end
    }
}
