//! The short key sequences that the search tries, each played with the real rules.

use super::flights::Flight;
use super::zones::Zone;
use crate::physics::{Body, BodyEvent, Effect, Geometry, Keys, MovementTuning, Slot, Stance};

/// A flight or a stop that takes longer than this is given up.
const PATIENCE_MS: f64 = 30_000.0;
/// How long a swimmer holds the same keys.
const SWIM_MS: f64 = 180.0;
/// A hop that lasts longer than this is no small move.
const HOP_TICKS: u32 = 40;

/// Keys, each held for some ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Plan {
    steps: [(Keys, u16); 6],
    length: u8,
}

impl Plan {
    pub fn steps(&self) -> &[(Keys, u16)] {
        &self.steps[..usize::from(self.length)]
    }

    #[inline]
    fn push(&mut self, keys: Keys) {
        match self.steps[..usize::from(self.length)].last_mut() {
            Some((last, ticks)) if *last == keys => *ticks += 1,
            _ => {
                self.steps[usize::from(self.length)] = (keys, 1);
                self.length += 1;
            }
        }
    }
}

/// A body, and the keys that brought it here from a known place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trial {
    pub body: Body,
    pub plan: Plan,
}

impl From<Body> for Trial {
    fn from(body: Body) -> Self {
        Self { body, plan: Plan::default() }
    }
}

pub(super) struct Mover<'a> {
    pub geometry: &'a Geometry,
    pub tuning: &'a MovementTuning,
    /// Where Up or Down may do something.
    climbable: Zone,
    by_a_portal: Zone,
    patience: u32,
}

impl<'a> Mover<'a> {
    pub fn new(geometry: &'a Geometry, tuning: &'a MovementTuning) -> Self {
        Self {
            geometry,
            tuning,
            climbable: Zone::climbable(&geometry.scenery.ladders, geometry, tuning),
            by_a_portal: Zone::climbable(&[], geometry, tuning),
            patience: tuning.ticks(PATIENCE_MS),
        }
    }

    #[inline]
    pub fn step(&self, trial: &mut Trial, keys: Keys) {
        trial.body.step(keys, self.geometry, self.tuning);
        trial.plan.push(keys);
    }

    /// Whether the last tick took the body to another map.
    pub fn has_left(&self, body: &Body) -> bool {
        body.did(BodyEvent::Portal)
            && self.geometry.scenery.triggers.iter().any(|it| it.id == body.trigger && it.effect == Effect::Exit)
    }

    pub fn is_swimming(&self, body: &Body) -> bool {
        body.stance == Stance::Airborne && self.geometry.environment().is_water(body.position)
    }

    /// Whether the last tick ended a move: a portal, a spring or a respawn begins another.
    pub fn is_interrupted(body: &Body) -> bool {
        body.did(BodyEvent::Portal) || body.did(BodyEvent::Respawn)
    }

    /// Lets go of the keys until the body stops. On a belt or a slide it never does.
    pub fn settle(&self, trial: &mut Trial) -> bool {
        for _ in 0..self.patience.min(120) {
            if trial.body.velocity.x == 0.0
                || trial.body.stance != Stance::Grounded
                || Self::is_interrupted(&trial.body)
            {
                break;
            }
            let speed = trial.body.velocity.x.abs();
            self.step(trial, Keys::NONE);
            if trial.body.velocity.x.abs() >= speed {
                break;
            }
        }
        trial.body.stance == Stance::Grounded && !Self::is_interrupted(&trial.body)
    }

    /// Reports where the flight ends, and each ladder and portal that Up would take on the way.
    pub fn fly(&self, start: &Body, flight: Flight, mut arrive: impl FnMut(Trial), mut pass: impl FnMut(&Body)) {
        let mut trial = Trial::from(*start);
        if flight.settle && !self.settle(&mut trial) {
            return;
        }
        // Walking off an edge from a stop takes a few ticks.
        for _ in 0..if flight.takeoff.has(Keys::JUMP) { 1 } else { 8 } {
            if trial.body.stance == Stance::Airborne {
                break;
            }
            self.step(&mut trial, flight.takeoff);
            if Self::is_interrupted(&trial.body) || trial.body.did(BodyEvent::Land) || trial.body.did(BodyEvent::Grab) {
                return arrive(trial);
            }
        }
        if trial.body.stance != Stance::Airborne {
            return;
        }
        let mut grabbed = None;
        for tick in 0..self.patience {
            let keys = if tick < flight.first.1 { flight.first.0 } else { flight.then };
            if self.climbable.has(trial.body.position) && self.could_take_hold(&trial.body, grabbed) {
                let mut reaching = trial;
                self.step(&mut reaching, keys | Keys::UP);
                let is_new_ladder = reaching.body.did(BodyEvent::Grab)
                    && grabbed.replace(reaching.body.slot) != Some(reaching.body.slot);
                if is_new_ladder || reaching.body.did(BodyEvent::Portal) {
                    arrive(reaching);
                }
            }
            self.step(&mut trial, keys);
            pass(&trial.body);
            if trial.body.stance != Stance::Airborne
                || Self::is_interrupted(&trial.body)
                || self.is_swimming(&trial.body)
            {
                return arrive(trial);
            }
        }
    }

    /// Whether the next tick may pass a portal, or a ladder other than the one already `grabbed`.
    fn could_take_hold(&self, body: &Body, grabbed: Option<Slot>) -> bool {
        let reach = (body.velocity.abs() + body.pending_impulse().abs()) * self.tuning.dt() + 2.0;
        let mut ladders = self.geometry.ladders_near(body.position.x, self.tuning.ladder_reach + reach.x);
        ladders.any(|(slot, _)| Some(slot) != grabbed) || self.by_a_portal.has(body.position)
    }

    /// Tries Up and Down on the ground, waiting out any cooldown.
    pub fn reach_out(&self, start: &Body, mut arrive: impl FnMut(Trial)) {
        if !self.climbable.has(start.position) {
            return;
        }
        let waits = [
            self.tuning.portal_cooldown_ms - start.since.portal.ms(self.tuning),
            self.tuning.ladder_cooldown_ms - start.since.ladder.ms(self.tuning),
        ];
        for keys in [Keys::UP, Keys::DOWN] {
            let mut trial = Trial::from(*start);
            if start.up_spent {
                self.step(&mut trial, Keys::NONE);
            }
            for _ in 0..self.tuning.ticks(waits[0].max(waits[1])).max(1) {
                if Self::is_interrupted(&trial.body) && !trial.plan.steps().is_empty() {
                    break;
                }
                self.step(&mut trial, keys);
                if trial.body.did(BodyEvent::Grab) || trial.body.did(BodyEvent::Portal) {
                    arrive(trial);
                    break;
                }
            }
        }
    }

    /// A moment of swimming in each direction.
    pub fn swim(&self, start: &Body, mut arrive: impl FnMut(Trial)) {
        for sideways in [Keys::LEFT, Keys::RIGHT, Keys::NONE] {
            for upright in [Keys::JUMP | Keys::UP, Keys::UP, Keys::DOWN] {
                let mut trial = Trial::from(*start);
                // Sinking with Up is slow, and must go on long enough to get somewhere new.
                for _ in 0..self.tuning.ticks(if upright.has(Keys::DOWN) { SWIM_MS } else { 2.0 * SWIM_MS }) {
                    self.step(&mut trial, sideways | upright);
                    if !self.is_swimming(&trial.body) || Self::is_interrupted(&trial.body) {
                        break;
                    }
                }
                arrive(trial);
            }
        }
    }

    /// Small moves toward `direction`, of many sizes, for places that a whole step would miss.
    pub fn nudge(&self, start: &Body, direction: Keys, mut arrive: impl FnMut(Trial)) {
        let mut stopped = Trial::from(*start);
        if !self.settle(&mut stopped) {
            return;
        }
        arrive(stopped);
        self.hop(stopped, direction, &mut arrive);
        let mut tapping = stopped;
        for tap in 0..3 {
            self.step(&mut tapping, direction);
            if tapping.body.stance != Stance::Grounded || Self::is_interrupted(&tapping.body) {
                break;
            }
            let mut coasting = tapping;
            arrive(coasting);
            if self.settle(&mut coasting) {
                arrive(coasting);
                if tap == 0 {
                    self.hop(coasting, direction, &mut arrive);
                }
            }
        }
    }

    /// A hop on the spot, steered only toward its end, moves by fractions of a pixel.
    fn hop(&self, mut hop: Trial, direction: Keys, arrive: &mut impl FnMut(Trial)) {
        let is_flying = |trial: &Trial| trial.body.stance == Stance::Airborne && !Self::is_interrupted(&trial.body);
        self.step(&mut hop, Keys::JUMP);
        for _ in 0..HOP_TICKS {
            if !is_flying(&hop) {
                break;
            }
            let mut steered = hop;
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
