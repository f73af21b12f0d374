//! The short key sequences that the search tries, each played with the real rules.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

use super::flights::Flight;
use super::plan::Plan;
use super::zones::Zone;
use crate::physics::{Body, BodyEvent, Geometry, Keys, MovementTuning, Slot, Stance};

/// A flight or a stop that takes longer than this is given up.
const TIMEOUT_MS: f64 = 30_000.0;
/// How long a swimmer holds the same keys.
const SWIM_MS: f64 = 180.0;
/// A hop that lasts longer than this is no small move.
const HOP_TICKS: u32 = 40;

thread_local! {
    /// Each thread counts for itself, since one shared counter would have them wait for each other on every tick.
    static TICKS_PLAYED: Cell<u64> = const { Cell::new(0) };
}

/// Runs `moves`, and also gives how many ticks it played on this thread.
pub(super) fn counting_ticks<T>(moves: impl FnOnce() -> T) -> (T, u64) {
    let before = TICKS_PLAYED.get();
    (moves(), TICKS_PLAYED.get() - before)
}

/// A body, and the keys that brought it here from a known place.
#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub body: Body,
    pub plan: Plan,
}

impl From<Body> for Attempt {
    fn from(body: Body) -> Self {
        Self { body, plan: Plan::default() }
    }
}

pub(super) struct MoveRunner<'a> {
    pub geometry: &'a Geometry,
    pub tuning: &'a MovementTuning,
    /// Where Up or Down may do something.
    climbable: Zone,
    near_portal: Zone,
    timeout_ticks: u32,
    /// Whether any move was given up while it was still going somewhere.
    pub has_timed_out: AtomicBool,
}

impl<'a> MoveRunner<'a> {
    pub fn new(geometry: &'a Geometry, tuning: &'a MovementTuning) -> Self {
        Self {
            geometry,
            tuning,
            climbable: Zone::climbable(&geometry.scenery.ladders, geometry, tuning),
            near_portal: Zone::climbable(&[], geometry, tuning),
            timeout_ticks: tuning.ticks(TIMEOUT_MS),
            has_timed_out: AtomicBool::new(false),
        }
    }

    #[inline]
    pub fn step(&self, attempt: &mut Attempt, keys: Keys) {
        TICKS_PLAYED.set(TICKS_PLAYED.get() + 1);
        attempt.body.step(keys, self.geometry, self.tuning);
        attempt.plan.push(keys);
    }

    /// Whether the last tick took the body to another map.
    pub fn has_left(&self, body: &Body) -> bool {
        self.geometry.exit_entered(body).is_some()
    }

    pub fn is_swimming(&self, body: &Body) -> bool {
        body.stance == Stance::Airborne && self.geometry.is_water(body.position)
    }

    /// Whether the last tick ended a move: a portal, a spring or a respawn begins another.
    pub fn is_interrupted(body: &Body) -> bool {
        body.did(BodyEvent::Portal) || body.did(BodyEvent::Respawn)
    }

    /// Lets go of the keys until the body stops. On a belt or a slide it never does.
    pub fn settle(&self, attempt: &mut Attempt) -> bool {
        for _ in 0..self.timeout_ticks.min(120) {
            if attempt.body.velocity.x == 0.0
                || attempt.body.stance != Stance::Grounded
                || Self::is_interrupted(&attempt.body)
            {
                break;
            }
            let speed = attempt.body.velocity.x.abs();
            self.step(attempt, Keys::NONE);
            if attempt.body.velocity.x.abs() >= speed {
                break;
            }
        }
        attempt.body.stance == Stance::Grounded && !Self::is_interrupted(&attempt.body)
    }

    /// Tells `arrive` where the flight ends, and each ladder and portal that Up would take on the way.
    /// `pass` sees the body after each tick in the air.
    pub fn fly(&self, start: &Body, flight: Flight, mut arrive: impl FnMut(Attempt), mut pass: impl FnMut(&Body)) {
        let mut attempt = Attempt::from(*start);
        if flight.settle && !self.settle(&mut attempt) {
            return;
        }
        // Walking off an edge from a stop takes a few ticks.
        for _ in 0..if flight.takeoff.has(Keys::JUMP) { 1 } else { 8 } {
            if attempt.body.stance == Stance::Airborne {
                break;
            }
            self.step(&mut attempt, flight.takeoff);
            if Self::is_interrupted(&attempt.body)
                || attempt.body.did(BodyEvent::Land)
                || attempt.body.did(BodyEvent::Grab)
            {
                return arrive(attempt);
            }
        }
        if attempt.body.stance != Stance::Airborne {
            return;
        }
        let mut grabbed = None;
        for tick in 0..self.timeout_ticks {
            let keys = if tick < flight.first_ticks { flight.first } else { flight.then };
            if self.climbable.has(attempt.body.position) && self.could_grab(&attempt.body, grabbed) {
                let mut reaching = attempt.clone();
                self.step(&mut reaching, keys | Keys::UP);
                let is_new_ladder = reaching.body.did(BodyEvent::Grab)
                    && grabbed.replace(reaching.body.slot) != Some(reaching.body.slot);
                if is_new_ladder || reaching.body.did(BodyEvent::Portal) {
                    arrive(reaching);
                }
            }
            let before = (attempt.body.position, attempt.body.velocity);
            self.step(&mut attempt, keys);
            pass(&attempt.body);
            if attempt.body.stance != Stance::Airborne
                || Self::is_interrupted(&attempt.body)
                || self.is_swimming(&attempt.body)
            {
                return arrive(attempt);
            }
            // It is wedged between two walls.
            if tick >= flight.first_ticks
                && before == (attempt.body.position, attempt.body.velocity)
                && attempt.body.did(BodyEvent::Bump)
            {
                return;
            }
        }
        self.has_timed_out.store(true, Ordering::Relaxed);
    }

    /// Whether the next tick may pass a portal, or a ladder other than the one already `grabbed`.
    fn could_grab(&self, body: &Body, grabbed: Option<Slot>) -> bool {
        let reach = (body.velocity.abs() + body.pending_impulse().abs()) * self.tuning.dt() + 2.0;
        let mut ladders = self.geometry.ladders_near(body.position.x, self.tuning.ladder_reach + reach.x);
        ladders.any(|(slot, _)| Some(slot) != grabbed) || self.near_portal.has(body.position)
    }

    /// Tries Up and Down on the ground, waiting out any cooldown.
    pub fn try_up_and_down(&self, start: &Body, mut arrive: impl FnMut(Attempt)) {
        if !self.climbable.has(start.position) {
            return;
        }
        let waits = [
            self.tuning.portal_cooldown_ms - start.since.door.ms(self.tuning),
            self.tuning.ladder_cooldown_ms - start.since.ladder.ms(self.tuning),
        ];
        for keys in [Keys::UP, Keys::DOWN] {
            let mut attempt = Attempt::from(*start);
            if start.up_used {
                self.step(&mut attempt, Keys::NONE);
            }
            for _ in 0..self.tuning.ticks(waits[0].max(waits[1])).max(1) {
                if Self::is_interrupted(&attempt.body) && !attempt.plan.steps().is_empty() {
                    break;
                }
                self.step(&mut attempt, keys);
                if attempt.body.did(BodyEvent::Grab) || attempt.body.did(BodyEvent::Portal) {
                    arrive(attempt);
                    break;
                }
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
                    if !self.is_swimming(&attempt.body) || Self::is_interrupted(&attempt.body) {
                        break;
                    }
                }
                arrive(attempt);
            }
        }
    }

    /// Small moves toward `direction`, of many sizes, for places that a whole step would miss.
    pub fn nudge(&self, start: &Body, direction: Keys, mut arrive: impl FnMut(Attempt)) {
        let mut stopped = Attempt::from(*start);
        if !self.settle(&mut stopped) {
            return;
        }
        arrive(stopped.clone());
        self.hop(stopped.clone(), direction, &mut arrive);
        let mut tapping = stopped;
        for tap in 0..3 {
            self.step(&mut tapping, direction);
            if tapping.body.stance != Stance::Grounded || Self::is_interrupted(&tapping.body) {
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
        let is_flying =
            |attempt: &Attempt| attempt.body.stance == Stance::Airborne && !Self::is_interrupted(&attempt.body);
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
