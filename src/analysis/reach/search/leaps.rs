//! Takes off from one place.

use bevy::math::DVec2;
use smallvec::SmallVec;

use super::aim::{Aim, Boxes, Envelope};
use super::effort::Effort;
use super::place::STEP_CELL;
use super::{NodeId, Search, SearchNode};
use crate::analysis::reach::flights::{Flight, fine_flights, flights};
use crate::analysis::reach::moves::Attempt;
use crate::mechanics::physics::sweep::Sweep;
use crate::mechanics::physics::{Body, Keys, Stance, TicksSince};

/// A wall this far to the side of a target may still turn a flight onto it.
const GLANCE: DVec2 = DVec2::new(12.0, 0.0);

/// The ways of leaving the ground that have been played, by whether they stop first and their keys.
type Takeoffs = SmallVec<[((bool, Keys), Option<Attempt>); 4]>;

impl Search<'_> {
    pub(super) fn leap_from(&mut self, id: NodeId, effort: Effort, aim: &Aim) {
        if !self.starts_from(id) {
            return;
        }
        let node = &self.nodes[id as usize];
        let body = &node.body;
        // Springs, portals and water start flights that no envelope foresees.
        let is_thrown = body.pending_impulse() != DVec2::ZERO
            || (body.stance == Stance::Airborne && body.since.ledge != TicksSince::NOW);
        if is_thrown || self.runner.geometry.is_water(body.position) {
            // From a spring or in water, the first try was already of every move.
            let has_more = body.pending_impulse() == DVec2::ZERO && !self.runner.is_swimming(body);
            if effort == Effort::Broad
                || (effort == Effort::Close && has_more && !self.boxes(body, effort, aim).is_empty())
            {
                self.leap_blindly(id, effort == Effort::Close);
            }
            return;
        }
        let mut boxes = self.boxes(body, effort, aim);
        match effort {
            // Over a hazard and back onto the same floor, it may gain no ground but another moment.
            Effort::Again if node.is_gate && node.is_timed => {
                if !self.boxes_from(self.timed_stretch(body), effort, aim).is_empty() {
                    self.leap_blindly(id, false);
                }
                return;
            }
            Effort::Aligned => return self.leap_when_aligned(id, &boxes, aim.envelope),
            _ if effort.waits() => {
                return self.leap_in_time(id, &boxes, effort, aim.envelope);
            }
            Effort::Glancing => boxes.retain(|&mut (min, max, _)| self.may_glance(body, min, max, aim.envelope)),
            _ => {}
        }
        if boxes.is_empty() {
            return;
        }
        let (body, at_edge) = (*body, node.at_edge);
        self.leap_at(id, &Attempt::from(body), &boxes, effort);
        if effort.is_close() {
            let SearchNode { parent, plan, .. } = &self.nodes[id as usize];
            let (parent, steps) = (*parent, self.runner.steps_between(&self.nodes[*parent as usize].body, plan));
            steps.iter().for_each(|step| _ = self.leap_at(parent, step, &boxes, effort));
        }
        if at_edge && effort == Effort::Close {
            self.nudge(id, body.facing(), Some(body.position));
        }
    }

    /// Whether a wall, a ceiling or the side of the map could turn a flight from `body` down onto a box.
    fn may_glance(&self, body: &Body, min: DVec2, max: DVec2, envelope: Envelope) -> bool {
        let geometry = self.runner.geometry;
        let (left, right) = geometry.sides(self.runner.tuning);
        let sweep = Sweep::new(body, geometry, self.runner.tuning);
        let mut found = min.x <= left || max.x >= right;
        let top = body.position.y - envelope.up;
        geometry.grid.near(
            (min - GLANCE).with_y(top),
            (max + GLANCE).with_y(max.y - 1.0).max(min.with_y(top)),
            |slot| {
                let foothold = geometry.foothold(slot);
                found |= !foothold.is_floor() && sweep.is_solid(foothold);
            },
        );
        found
    }

    /// Plays those of the moves from `start`, which continues from the place `id`, that may end in one of `boxes`.
    /// Gives whether there was any.
    pub(super) fn leap_at(&mut self, id: NodeId, start: &Attempt, boxes: &Boxes, effort: Effort) -> bool {
        let mut ends = Vec::new();
        let has_aimed = self.try_leaps(start, boxes, effort, &mut ends);
        ends.into_iter().for_each(|end| self.arrive(id, end));
        has_aimed
    }

    /// The same, but where they end is only added to `ends`.
    pub(super) fn try_leaps(
        &mut self,
        start: &Attempt,
        boxes: &Boxes,
        effort: Effort,
        ends: &mut Vec<Attempt>,
    ) -> bool {
        let Self { runner, arcs, .. } = self;
        let mut has_aimed = runner.tuning.teleport_range > 0.0;
        // Many flights leave the ground alike.
        let mut takeoffs = Takeoffs::new();
        let all = effort.is_close() || (effort == Effort::Instant && start.body.stance == Stance::Airborne);
        let mut try_flight = |flight: Flight| {
            let way = (flight.settle, flight.takeoff);
            let index = takeoffs.iter().position(|(other, _)| *other == way).unwrap_or_else(|| {
                takeoffs.push((way, runner.take_off(start.clone(), flight, |end| ends.push(end))));
                takeoffs.len() - 1
            });
            let Some(airborne) = &takeoffs[index].1 else { return };
            let origin = airborne.body.position;
            let is_aimed = arcs.of(&airborne.body, flight, effort.depth()).is_none_or(|arc| {
                boxes.iter().any(|&(min, max, is_floor)| match arc.meets(min - origin, max - origin, !is_floor) {
                    meets if effort == Effort::Glancing => {
                        !meets && arc.overshoots(min - origin - GLANCE, max - origin + GLANCE)
                    }
                    meets => meets,
                })
            });
            if is_aimed {
                has_aimed = true;
                runner.glide(airborne.clone(), flight, |end| ends.push(end), |_| {});
            }
        };
        flights(&start.body, all, runner.tuning, &mut try_flight);
        let x = start.body.position.x;
        let is_sliver =
            |(min, max, _): &&(DVec2, DVec2, bool)| max.x - min.x < STEP_CELL && (min.x - x).abs() < 2.0 * STEP_CELL;
        if let Some((min, ..)) =
            boxes.iter().find(is_sliver).filter(|_| effort == Effort::Close && start.body.stance == Stance::Grounded)
        {
            fine_flights(Keys::toward(min.x - x)).for_each(try_flight);
        }
        if runner.tuning.teleport_range > 0.0 && start.body.stance == Stance::Grounded && effort != Effort::Glancing {
            runner.teleport(start.clone(), |end| ends.push(end));
        }
        has_aimed
    }

    /// Plays every move, wherever it leads.
    fn leap_blindly(&mut self, id: NodeId, all: bool) {
        self.leap_until(id, all, |_| false);
    }

    /// The same, until it `is_done`.
    pub(super) fn leap_until(&mut self, id: NodeId, all: bool, is_done: impl Fn(&Self) -> bool) {
        let (body, tuning) = (self.nodes[id as usize].body, self.runner.tuning);
        self.nodes[id as usize].has_leapt_blindly = true;
        if !self.starts_from(id) {
            return;
        }
        let mut ends = Vec::new();
        if self.runner.is_swimming(&body) {
            self.runner.swim(&body, |end| ends.push(end));
        } else {
            flights(&body, all, tuning, |flight| {
                if !is_done(self) {
                    self.runner.fly(&body, flight, |end| ends.push(end), |_| {});
                    ends.drain(..).for_each(|end| self.arrive(id, end));
                }
            });
        }
        if tuning.teleport_range > 0.0 && body.stance == Stance::Grounded {
            self.runner.teleport(Attempt::from(body), |end| ends.push(end));
        }
        ends.into_iter().for_each(|end| self.arrive(id, end));
    }
}
