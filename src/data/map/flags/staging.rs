//! The scenery of a map while some flags are on.

use bevy::math::DVec2;

use super::{Board, Test, Wiring};
use crate::mechanics::physics::{Motion, Presence, Scenery};

/// A motion that waits still counts as one, so that it is drawn as a lift and not as ground.
const WAITING_PERIOD_MS: f64 = 100.0;

impl Wiring {
    /// Parts that are not there are marked, and keep their places in the lists.
    pub fn scenery(&self, board: &Board) -> Scenery {
        let mut scenery = self.scenery.clone();
        let [footholds, ladders, portals, hazards] = &self.tests;
        for (it, &test) in scenery.footholds.iter_mut().zip(footholds) {
            let by = self.stage(board, test, &mut it.presence, &mut it.motion);
            (it.from, it.to) = (it.from + by, it.to + by);
        }
        for (it, &test) in scenery.ladders.iter_mut().zip(ladders) {
            let by = self.stage(board, test, &mut it.presence, &mut it.motion);
            (it.x, it.top, it.bottom) = (it.x + by.x, it.top + by.y, it.bottom + by.y);
        }
        for (it, &test) in scenery.portals.iter_mut().zip(portals) {
            self.stage(board, test, &mut it.presence, &mut None);
        }
        for (it, &test) in scenery.hazards.iter_mut().zip(hazards) {
            let by = self.stage(board, test, &mut it.presence, &mut it.motion);
            (it.min, it.max) = (it.min + by, it.max + by);
        }
        scenery
    }

    /// Gives how far from its place the part waits.
    fn stage(&self, board: &Board, test: Test, presence: &mut Presence, motion: &mut Option<Motion>) -> DVec2 {
        if test != Test::default() {
            *presence = if test.holds(board.on) { Presence::ForNow } else { Presence::Gone };
        }
        let Some(motion) = motion else { return DVec2::ZERO };
        let flags = self.bits(motion.when);
        let Some((_, &ms)) = self.runs.iter().zip(&board.clocks).find(|(own, _)| **own == flags) else {
            return DVec2::ZERO;
        };
        if board.on & flags == flags {
            motion.phase = (motion.phase - ms / motion.period_ms).rem_euclid(1.0);
            return DVec2::ZERO;
        }
        // A search does not follow where a lift has stopped, and so does not count on it.
        let by = if ms.is_nan() { DVec2::ZERO } else { motion.offset(ms) };
        *presence = if ms.is_nan() { Presence::Gone } else { *presence };
        *motion = Motion { when: motion.when, ..Motion::new(DVec2::ZERO, WAITING_PERIOD_MS) };
        by
    }
}
