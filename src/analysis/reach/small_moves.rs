//! The moves that are no flight: Up and Down, teleports, swimming, and nudges.

use super::moves::{Attempt, MoveRunner};
use crate::mechanics::physics::{Body, BodyEvent, Keys, Stance};

/// How long a swimmer holds the same keys.
const SWIM_MS: f64 = 180.0;
/// A hop that lasts longer than this is no small move.
const HOP_TICKS: u32 = 40;

impl MoveRunner<'_> {
    /// Tries Up and Down on the ground, waiting out any cooldown.
    pub fn try_up_and_down(&self, start: &Body, mut arrive: impl FnMut(Attempt)) {
        if !self.may_climb(start) {
            return;
        }
        let waits = [
            self.tuning.portal_cooldown_ms - start.since.door.ms(self.tuning),
            self.tuning.ladder_cooldown_ms - start.since.ladder.ms(self.tuning),
        ];
        for keys in [Keys::UP, Keys::DOWN] {
            let mut attempt = Attempt::from(*start);
            if start.up_used || (start.keys.up() && self.watch.is_some()) {
                self.step(&mut attempt, Keys::NONE);
            }
            for _ in 0..self.tuning.ticks(waits[0].max(waits[1])).max(1) {
                if attempt.is_over() {
                    break;
                }
                self.step(&mut attempt, keys);
                if [BodyEvent::Grab, BodyEvent::Portal, BodyEvent::Switch].into_iter().any(|it| attempt.body.did(it)) {
                    arrive(attempt);
                    break;
                }
            }
        }
    }

    /// Teleports each way, waiting out the cooldown.
    pub fn teleport(&self, mut ready: Attempt, mut arrive: impl FnMut(Attempt)) {
        for _ in 1..self.tuning.ticks(self.tuning.teleport_cooldown_ms - ready.body.since.teleport.ms(self.tuning)) {
            self.step(&mut ready, Keys::NONE);
            if ready.is_over() {
                return;
            }
        }
        for arrow in [Keys::LEFT, Keys::RIGHT, Keys::UP, Keys::DOWN] {
            let mut attempt = ready.clone();
            self.step(&mut attempt, arrow | Keys::TELEPORT);
            if attempt.body.did(BodyEvent::Teleport) {
                arrive(attempt);
            }
        }
    }

    /// A moment of swimming in each direction.
    pub fn swim(&self, start: &Body, mut arrive: impl FnMut(Attempt)) {
        for sideways in [Keys::LEFT, Keys::RIGHT, Keys::NONE] {
            for upright in [Keys::JUMP | Keys::UP, Keys::UP, Keys::DOWN] {
                let mut attempt = Attempt::from(*start);
                // Sinking with Up is slow, and must go on long enough to get somewhere new.
                for _ in 0..self.tuning.ticks(if upright.has(Keys::DOWN) { SWIM_MS } else { 2.0 * SWIM_MS }) {
                    self.step(&mut attempt, sideways | upright);
                    if !self.is_swimming(&attempt.body) || attempt.is_over() {
                        break;
                    }
                }
                arrive(attempt);
            }
        }
    }

    /// Small moves toward `direction`, of many sizes, for places that a whole step would miss.
    pub fn nudge(&self, mut stopped: Attempt, direction: Keys, mut arrive: impl FnMut(Attempt)) {
        if !self.settle(&mut stopped) {
            return;
        }
        arrive(stopped.clone());
        self.hop(stopped.clone(), direction, &mut arrive);
        let mut tapping = stopped;
        for tap in 0..3 {
            self.step(&mut tapping, direction);
            if tapping.body.stance != Stance::Grounded || tapping.is_over() {
                break;
            }
            let mut coasting = tapping.clone();
            arrive(coasting.clone());
            if self.settle(&mut coasting) {
                arrive(coasting.clone());
                if tap == 0 {
                    self.hop(coasting, direction, &mut arrive);
                }
            }
        }
    }

    /// A hop on the spot, steered only toward its end, moves by fractions of a pixel.
    fn hop(&self, mut hop: Attempt, direction: Keys, arrive: &mut impl FnMut(Attempt)) {
        let is_flying = |attempt: &Attempt| attempt.body.stance == Stance::Airborne && !attempt.is_over();
        self.step(&mut hop, Keys::JUMP);
        for _ in 0..HOP_TICKS {
            if !is_flying(&hop) {
                break;
            }
            let mut steered = hop.clone();
            for _ in 0..HOP_TICKS {
                self.step(&mut steered, direction);
                if !is_flying(&steered) {
                    break;
                }
            }
            if steered.body.stance == Stance::Grounded {
                arrive(steered);
            }
            self.step(&mut hop, Keys::NONE);
        }
    }
}
