//! The ways of leaving a place and steering through the air that the search tries.

use crate::mechanics::physics::{Body, Keys, MovementTuning, Stance, TicksSince};

/// Whether where a flight lands depends more on steering than on how it began.
pub(super) fn steers_freely(tuning: &MovementTuning) -> bool {
    tuning.air_control_cap > 30.0
}

/// One way of leaving a place and steering through the air.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// For how many ticks in the air Jump stays down, where letting go would cut the jump.
    pub jump_ticks: u32,
    pub air_jump: Option<AirJump>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct AirJump {
    /// Each is made this many pixels below the last peak. Below 0, it is made at once.
    drop: i32,
    /// Held from the first one on.
    keys: Keys,
}

impl Flight {
    pub fn new(takeoff: Keys, then: Keys) -> Self {
        Self { settle: false, takeoff, first: then, first_ticks: 0, then, jump_ticks: u32::MAX, air_jump: None }
    }

    pub fn settled(self) -> Self {
        Self { settle: true, ..self }
    }

    fn after(self, first: Keys, first_ticks: u32) -> Self {
        Self { first, first_ticks, ..self }
    }

    fn jumping_again(self, drop: f64, keys: Keys) -> Self {
        Self { air_jump: Some(AirJump { drop: drop as i32, keys }), ..self }
    }

    /// What to hold on this `tick` in the air.
    #[inline]
    pub fn keys(&self, tick: u32, body: &Body, tuning: &MovementTuning) -> Keys {
        let mut steering = if tick < self.first_ticks { self.first } else { self.then };
        let is_down = body.keys.has(Keys::JUMP);
        if let Some(AirJump { drop, keys }) = self.air_jump {
            let next_speed = body.velocity.y + tuning.gravity * tuning.dt();
            let is_due = drop < 0 || (next_speed >= 0.0 && body.position.y - body.apex >= f64::from(drop));
            if is_due && u32::from(body.air_jumps) < tuning.air_jumps {
                // Only a new press counts, so the key may have to come up first.
                return if is_down { steering.without(Keys::JUMP) } else { keys | Keys::JUMP };
            } else if body.air_jumps > 0 {
                steering = keys;
            }
        }
        let keeps_rising = tuning.jump_cut < 1.0 && is_down && body.velocity.y < 0.0 && tick < self.jump_ticks;
        if keeps_rising { steering | Keys::JUMP } else { steering }
    }

    /// The jumps toward `ahead` that go highest and farthest.
    pub fn longest(ahead: Keys, tuning: &MovementTuning) -> impl Iterator<Item = Self> + use<> {
        let (plain, height) = (Self::new(Keys::JUMP | ahead, ahead), full_height(tuning));
        let count = if tuning.air_jumps > 0 { 5 } else { 0 };
        std::iter::once(plain)
            .chain((0..count).map(move |step| plain.jumping_again(height * f64::from(step) / 4.0, ahead)))
    }
}

/// About how high a jump and one air jump go together.
fn full_height(tuning: &MovementTuning) -> f64 {
    (tuning.full_jump_speed().powi(2) + tuning.air_jump_speed.powi(2)) / (2.0 * tuning.gravity)
}

/// The flights worth trying from `body`: the plainest, or all.
pub(super) fn flights(body: &Body, all: bool, tuning: &MovementTuning, mut fly: impl FnMut(Flight)) {
    let (jump, drop) = (Keys::JUMP, Keys::JUMP | Keys::DOWN);
    let is_at_rest = body.velocity.x == 0.0;
    let is_thrown = body.pending_impulse() != bevy::math::DVec2::ZERO;
    let all = all || is_thrown;
    for direction in [-1.0, 1.0] {
        let ahead = Keys::toward(direction);
        let back = Keys::toward(-direction);
        let is_onward = body.facing() == direction;
        let is_natural = is_onward || is_at_rest || body.stance != Stance::Grounded;
        let takeoff = if body.stance == Stance::Airborne { Keys::NONE } else { jump | ahead };
        if all || is_natural {
            fly(Flight::new(takeoff, ahead));
        }
        if body.stance != Stance::Airborne && (is_onward || is_at_rest) {
            fly(Flight::new(takeoff, back));
        }
        if all && is_natural {
            fly(Flight::new(takeoff, back).after(ahead, 7));
            fly(Flight::new(takeoff, back).after(ahead, 15));
            fly(Flight::new(takeoff, ahead).after(back, 10));
        }
        if is_natural {
            extra_flights(Flight::new(takeoff, ahead), back, all, tuning, &mut fly);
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
        for late in (0..coyote_ticks).rev().take(12) {
            fly(Flight::new(Keys::NONE, ahead | jump).after(ahead, late));
        }
        let latest = Flight::new(Keys::NONE, ahead | jump).after(ahead, coyote_ticks.saturating_sub(1));
        for step in (1..=4).filter(|_| coyote_ticks > 0 && tuning.air_jumps > 0) {
            fly(latest.jumping_again(full_height(tuning) * f64::from(step) / 4.0, ahead));
        }
    }
    match body.stance {
        Stance::Airborne => fly(Flight::new(Keys::NONE, Keys::NONE)),
        Stance::Ladder => [Keys::UP, Keys::DOWN].into_iter().for_each(|keys| fly(Flight::new(jump | keys, Keys::NONE))),
        // Walking right passes every place that walking left does.
        Stance::Grounded if all || is_at_rest || body.facing() > 0.0 => {
            fly(Flight::new(jump, Keys::NONE).settled());
            fly(Flight::new(drop, Keys::NONE));
            if tuning.air_jumps > 0 {
                fly(Flight::new(jump, Keys::NONE).settled().jumping_again(0.0, Keys::NONE));
            }
        }
        Stance::Grounded => {}
    }
}

/// Hops and drops that steer only toward their end, and so come down a fraction of a pixel apart.
pub(super) fn fine_flights(toward: Keys) -> impl Iterator<Item = Flight> {
    let late =
        move |takeoff: Keys| (0..24).map(move |ticks| Flight::new(takeoff, toward).after(Keys::NONE, ticks).settled());
    late(Keys::JUMP).chain(late(Keys::JUMP | Keys::DOWN))
}

/// What strong steering and the extra moves add to a `plain` flight.
fn extra_flights(plain: Flight, back: Keys, all: bool, tuning: &MovementTuning, fly: &mut impl FnMut(Flight)) {
    let ahead = plain.then;
    if steers_freely(tuning) {
        let ticks: &[u32] = if all { &[1, 2, 3, 4, 6, 8, 10, 13, 17, 22, 30, 42] } else { &[4, 10] };
        for &ticks in ticks {
            fly(Flight::new(plain.takeoff, Keys::NONE).after(ahead, ticks));
            fly(Flight::new(plain.takeoff, back).after(ahead, ticks));
        }
    }
    if tuning.jump_cut < 1.0 && plain.takeoff.has(Keys::JUMP) {
        let ticks: &[u32] = if all { &[0, 1, 2, 4] } else { &[0] };
        ticks.iter().for_each(|&jump_ticks| fly(Flight { jump_ticks, ..plain }));
    }
    if tuning.air_jumps > 0 {
        let height = full_height(tuning);
        // The higher it is made, the higher it goes; the later, the farther.
        let drops: &[f64] =
            if all { &[0.0, -1.0, 0.12, 0.25, 0.4, 0.55, 0.7, 0.85, 1.0, 1.3, 1.7, 2.3, 3.0] } else { &[0.0, 0.6] };
        drops.iter().for_each(|drop| fly(plain.jumping_again(drop * height, ahead)));
        // Out and back again, around a ledge or under one.
        for &drop in drops.iter().step_by(2) {
            fly(plain.jumping_again(drop * height, back));
        }
        if all {
            fly(plain.jumping_again(0.0, Keys::NONE));
            fly(Flight::new(plain.takeoff.without(ahead), Keys::NONE).settled().jumping_again(0.0, ahead));
        }
    }
}
