//! The close search, which spends its effort only around floors that are still missing.

use bevy::math::DVec2;

use super::place::STEP_CELL;
use super::{Effort, NodeId, Search, SearchNode};
use crate::analysis::reach::moves::{Attempt, counting_ticks};
use crate::analysis::reach::zones::Zone;
use crate::physics::{Body, Keys, Slot, Stance, TriggerEffect};

impl Search<'_> {
    /// Nudges toward floors that were only stepped over. It is cheap, so it goes before any leap.
    pub(super) fn queue_narrow_floors(&mut self) -> bool {
        for id in 0..self.nodes.len() as NodeId {
            let SearchNode { body, nudged, .. } = self.nodes[id as usize];
            for direction in [-1.0, 1.0].into_iter().filter(|_| body.stance == Stance::Grounded && !nudged) {
                if self.is_beside_missing(&body, direction) && !self.is_cut_short() {
                    self.nudge(id, direction, None);
                }
            }
            self.nodes[id as usize].nudged = true;
        }
        !self.is_cut_short() && !self.arrivals.is_empty()
    }

    /// Queues everything from the places near floors not yet reached. False if there is nothing new to try.
    pub(super) fn queue_close_search(&mut self) -> bool {
        let geometry = self.runner.geometry;
        let tuning = self.runner.tuning;
        let (left, right) = geometry.sides(tuning);
        let missing = geometry.floors().filter(|&(slot, floor)| {
            self.first[slot as usize].is_none() && floor.to.x >= left && floor.from.x <= right
        });
        let exits =
            geometry.triggers.all.iter().filter(|it| it.effect == TriggerEffect::Exit && !self.exits.contains(&it.id));
        let exits = exits.map(|exit| (exit.at - exit.half_size(tuning), exit.at + exit.half_size(tuning)));
        let zone = Zone::within_a_leap(missing.map(|(_, floor)| floor.ends()).chain(exits), geometry, tuning);
        for id in 0..self.nodes.len() as NodeId {
            if self.is_cut_short() {
                break;
            }
            let node = &mut self.nodes[id as usize];
            if !zone.has(node.body.position) || std::mem::replace(&mut node.searched_closely, true) {
                continue;
            }
            let (body, at_edge) = (node.body, node.at_edge);
            if !self.runner.is_swimming(&body) {
                self.takeoffs.push((id, Effort::Close));
            }
            if at_edge {
                self.nudge(id, body.facing(), Some(body.position));
            }
        }
        !self.is_cut_short() && (!self.takeoffs.is_empty() || !self.arrivals.is_empty())
    }

    /// Whether a floor too narrow for any step to have ended on it is just ahead.
    fn is_beside_missing(&self, body: &Body, direction: f64) -> bool {
        let geometry = self.runner.geometry;
        let near = |&slot: &Slot| {
            (geometry.foothold(slot).point_at(body.position.x).x - body.position.x).abs() < 2.0 * STEP_CELL
        };
        geometry
            .floors_onward(body.slot, direction)
            .take(32)
            .take_while(near)
            .any(|slot| self.first[slot as usize].is_none())
    }

    /// Keeps the nudges that stand on a new floor, and the one that gets nearest to the edge.
    fn nudge(&mut self, id: NodeId, direction: f64, edge: Option<DVec2>) {
        let mut attempts = Vec::new();
        // Stopping takes room, so at an edge the nudge may have to begin some steps back.
        let mut earlier = std::iter::successors(Some(id), |&id| Some(self.nodes[id as usize].parent)).take(8);
        let Some(id) = earlier.find(|&id| {
            let nudge = || {
                self.runner
                    .nudge(&self.nodes[id as usize].body, Keys::toward(direction), |attempt| attempts.push(attempt))
            };
            self.progress.add_ticks(counting_ticks(nudge).1);
            !attempts.is_empty()
        }) else {
            return;
        };
        if let Some(edge) = edge {
            let gain = |attempt: &Attempt| (attempt.body.position.x - edge.x) * direction;
            let nearer = attempts.iter().filter(|attempt| {
                gain(attempt) > 0.0
                    && attempt.body.position.distance(edge) < 2.0 * STEP_CELL
                    && !self.runner.has_left(&attempt.body)
            });
            if let Some(nearest) = nearer.max_by(|a, b| gain(a).total_cmp(&gain(b))) {
                self.add(id, nearest.clone());
            }
        }
        for attempt in attempts {
            if self.first[attempt.body.slot as usize].is_none() {
                self.arrive(id, attempt);
            }
        }
    }
}
