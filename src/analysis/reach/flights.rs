//! The ways of leaving a place and steering through the air that the search tries.

use crate::physics::{Body, Keys, MovementTuning, Stance, TicksSince};

/// One way of leaving a place and steering through the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Flight {
    /// Comes to a stop first.
    pub settle: bool,
    /// Held until the body is airborne.
    pub takeoff: Keys,
    /// Held for the first `first_ticks` in the air.
    pub first: Keys,
    pub first_ticks: u32,
    /// Held from then on.
    pub then: Keys,
}

impl Flight {
    pub fn new(takeoff: Keys, then: Keys) -> Self {
        Self { settle: false, takeoff, first: then, first_ticks: 0, then }
    }

    pub fn settled(self) -> Self {
        Self { settle: true, ..self }
    }

    pub fn after(self, first: Keys, first_ticks: u32) -> Self {
        Self { first, first_ticks, ..self }
    }
}

/// The flights worth trying from `body`: the plainest, or all.
pub(super) fn flights(body: &Body, all: bool, tuning: &MovementTuning, mut fly: impl FnMut(Flight)) {
    let (jump, drop) = (Keys::JUMP, Keys::JUMP | Keys::DOWN);
    let is_at_rest = body.velocity.x == 0.0;
    for direction in [-1.0, 1.0] {
        let ahead = Keys::toward(direction);
        let back = Keys::toward(-direction);
        let is_onward = body.facing() == direction;
        let takeoff = if body.stance == Stance::Airborne { Keys::NONE } else { jump | ahead };
        if all || is_onward || is_at_rest || body.stance != Stance::Grounded {
            fly(Flight::new(takeoff, ahead));
        }
        if body.stance != Stance::Airborne && (is_onward || is_at_rest) {
            fly(Flight::new(takeoff, back));
        }
        if all && (is_onward || is_at_rest || body.stance != Stance::Grounded) {
            fly(Flight::new(takeoff, back).after(ahead, 7));
            fly(Flight::new(takeoff, back).after(ahead, 15));
            fly(Flight::new(takeoff, ahead).after(back, 10));
        }
        if all && body.stance == Stance::Grounded && is_onward {
            for flight in [
                Flight::new(jump, ahead),
                Flight::new(drop, ahead),
                Flight::new(ahead, back),
                Flight::new(takeoff, back),
            ] {
                fly(flight.settled());
            }
            fly(Flight::new(jump, back));
        }
    }
    let coyote_ticks = (tuning.coyote_ms / tuning.tick_ms) as u32;
    if body.stance == Stance::Airborne && body.since.ledge == TicksSince::NOW {
        let ahead = Keys::toward(body.facing());
        // Each tick of coyote time is another place to take off from.
        (0..coyote_ticks).rev().take(12).for_each(|late| fly(Flight::new(Keys::NONE, ahead | jump).after(ahead, late)));
    }
    match body.stance {
        Stance::Airborne => fly(Flight::new(Keys::NONE, Keys::NONE)),
        Stance::Ladder => [Keys::UP, Keys::DOWN].into_iter().for_each(|keys| fly(Flight::new(jump | keys, Keys::NONE))),
        // Walking right passes every place that walking left does.
        Stance::Grounded if all || is_at_rest || body.facing() > 0.0 => {
            fly(Flight::new(jump, Keys::NONE).settled());
            fly(Flight::new(drop, Keys::NONE));
        }
        Stance::Grounded => {}
    }
}
