//! Moves by fractions of a pixel: onto floors narrower than a step, and up to the very edge of a ledge.

use bevy::math::DVec2;

use super::place::STEP_CELL;
use super::{NodeId, Search, SearchNode};
use crate::analysis::reach::moves::Attempt;
use crate::mechanics::physics::{Body, BodyEvent, Keys, Slot, Stance};
use crate::plumbing::platform::pause;

impl Search<'_> {
    /// Nudges toward floors that were only stepped over. Gives whether that found a new place.
    pub(super) async fn nudge_onto_narrow_floors(&mut self) -> bool {
        let known = self.nodes.len();
        if !self.has_missing() {
            return false;
        }
        for id in std::mem::replace(&mut self.nudged, known)..known {
            pause().await;
            if !self.starts_from(id as NodeId) {
                continue;
            }
            self.nudge_before_crossing(id);
            for direction in [-1.0, 1.0] {
                let body = &self.nodes[id].body;
                if body.stance == Stance::Grounded && self.is_beside_missing(body, direction) && !self.must_stop() {
                    self.nudge(id as NodeId, direction, None);
                }
            }
        }
        self.explore_arrivals().await;
        self.nodes.len() > known
    }

    /// A link may lead only one way, so a floor that a walk has skipped is also tried from the side that it came from.
    fn nudge_before_crossing(&mut self, id: usize) {
        let SearchNode { body, parent, plan, .. } = &self.nodes[id];
        let (parent, start) = (*parent, &self.nodes[*parent as usize].body);
        let direction = body.position.x - start.position.x;
        let Some((from, to)) = start.floor().zip(body.floor()).filter(|_| !body.did(BodyEvent::Land)) else { return };
        let mut crossed = self.runner.geometry.floors_onward(from, direction).take(32).take_while(|&slot| slot != to);
        if crossed.any(|slot| self.first[slot as usize].is_none()) {
            let mut attempts = Vec::new();
            for step in self.runner.steps_between(start, plan).into_iter().rev().chain([Attempt::from(*start)]).take(3)
            {
                self.runner.nudge(step, Keys::toward(direction), |attempt| attempts.push(attempt));
            }
            self.keep_those_on_new_floors(parent, attempts);
        }
    }

    fn keep_those_on_new_floors(&mut self, parent: NodeId, attempts: Vec<Attempt>) {
        for attempt in attempts {
            if attempt.body.floor().is_some_and(|slot| self.first[slot as usize].is_none()) {
                self.arrive(parent, attempt);
            }
        }
    }

    /// Whether a floor too narrow for any step to have ended on it is just ahead.
    fn is_beside_missing(&self, body: &Body, direction: f64) -> bool {
        let geometry = self.runner.geometry;
        let floor = body.sees(geometry).foothold(body.slot);
        if (if direction < 0.0 { body.position.x - floor.from.x } else { floor.to.x - body.position.x })
            >= 2.0 * STEP_CELL
        {
            return false;
        }
        let near = |&slot: &Slot| {
            (body.sees(geometry).foothold(slot).point_at(body.position.x).x - body.position.x).abs() < 2.0 * STEP_CELL
        };
        geometry
            .floors_onward(body.slot, direction)
            .take(32)
            .take_while(near)
            .any(|slot| self.first[slot as usize].is_none())
    }

    /// Keeps the nudges that stand on a new floor, and the one that gets nearest to the edge.
    pub(super) fn nudge(&mut self, id: NodeId, direction: f64, edge: Option<DVec2>) {
        let mut attempts = Vec::new();
        // Stopping takes room, so at an edge the nudge may have to begin some steps back.
        let own = (id, Attempt::from(self.nodes[id as usize].body));
        let nodes = std::iter::successors(Some(id), |&id| Some(self.nodes[id as usize].parent));
        let earlier = nodes.flat_map(|id| {
            let SearchNode { parent, plan, .. } = &self.nodes[id as usize];
            let start = self.nodes[*parent as usize].body;
            let steps = self.runner.steps_between(&start, plan).into_iter().rev();
            steps.chain([Attempt::from(start)]).map(|step| (*parent, step))
        });
        let Some((id, _)) = std::iter::once(own).chain(earlier).take(8).find(|(_, step)| {
            self.runner.nudge(step.clone(), Keys::toward(direction), |attempt| attempts.push(attempt));
            !attempts.is_empty()
        }) else {
            return;
        };
        if let Some(edge) = edge {
            let gain = |attempt: &Attempt| (attempt.body.position.x - edge.x) * direction;
            let nearer = attempts.iter().filter(|attempt| {
                gain(attempt) > 0.0
                    && attempt.body.position.distance(edge) < 2.0 * STEP_CELL
                    && !attempt.is_hurt
                    && !self.runner.has_left(&attempt.body)
            });
            if let Some(nearest) = nearer.max_by(|a, b| gain(a).total_cmp(&gain(b))) {
                self.add(id, nearest.clone());
            }
        }
        self.keep_those_on_new_floors(id, attempts);
    }
}
