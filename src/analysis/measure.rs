//! What a tuning does, found by playing it on a flat floor with the real rules.

use std::sync::LazyLock;

use bevy::math::DVec2;

use crate::mechanics::physics::{Body, BodyEvent, Foothold, Geometry, Keys, Ladder, MovementTuning, Scenery, Stance};

/// A measurement gives up after this much simulated time, as when a brake of 0 never stops.
const TIMEOUT_MS: f64 = 60_000.0;
const FAR: f64 = 1e7;

/// Something that a player would feel, and a designer would rather type than a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    JumpHeight,
    AirTime,
    JumpDistance,
    TimeToFullSpeed,
    StopDistance,
    LadderJumpDistance,
    ShortHopHeight,
    DoubleJumpHeight,
    FlashJumpDistance,
}

#[derive(Clone, Copy)]
pub(crate) struct MeasureNames {
    /// In `samara measure --json`.
    pub field: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
}

impl Measure {
    pub const ALL: [Self; 9] = [
        Self::JumpHeight,
        Self::AirTime,
        Self::JumpDistance,
        Self::TimeToFullSpeed,
        Self::StopDistance,
        Self::LadderJumpDistance,
        Self::ShortHopHeight,
        Self::DoubleJumpHeight,
        Self::FlashJumpDistance,
    ];

    pub fn names(self) -> MeasureNames {
        let (field, label, unit) = match self {
            Self::JumpHeight => ("jump_height", "Jump height", "px"),
            Self::AirTime => ("air_time_ms", "Air time", "ms"),
            Self::JumpDistance => ("jump_distance", "Running jump", "px"),
            Self::TimeToFullSpeed => ("time_to_full_speed_ms", "Time to full speed", "ms"),
            Self::StopDistance => ("stop_distance", "Stopping distance", "px"),
            Self::LadderJumpDistance => ("ladder_jump_distance", "Ladder jump", "px"),
            Self::ShortHopHeight => ("short_hop_height", "Short hop", "px"),
            Self::DoubleJumpHeight => ("double_jump_height", "Double jump", "px"),
            Self::FlashJumpDistance => ("flash_jump_distance", "Flash jump", "px"),
        };
        MeasureNames { field, label, unit }
    }

    /// Whether the move that it measures is off. It then measures what the same keys do without it.
    pub fn is_off(self, tuning: &MovementTuning) -> bool {
        match self {
            Self::ShortHopHeight => tuning.jump_cut == 1.0,
            Self::DoubleJumpHeight => tuning.air_jumps == 0,
            Self::FlashJumpDistance => tuning.air_jumps == 0 || tuning.air_jump_speed_x == 0.0,
            _ => false,
        }
    }

    /// None if it does not end within a minute.
    pub fn of(self, tuning: &MovementTuning) -> Option<f64> {
        // A jump ends where it touches down.
        let tuning = &MovementTuning { landing_coasts: false, ..tuning.clone() };
        let mut ground = FlatGround::new(tuning);
        match self {
            Self::JumpHeight => ground.fly(Keys::NONE).map(|_| 0.0 - ground.highest),
            Self::AirTime => ground.fly(Keys::NONE),
            Self::TimeToFullSpeed => ground.run_up(),
            Self::JumpDistance => {
                ground.run_up();
                ground.distance(|ground| ground.fly(Keys::RIGHT))
            }
            Self::StopDistance => {
                ground.run_up();
                ground.distance(|ground| ground.hold(Keys::NONE, |body| body.velocity.x == 0.0))
            }
            Self::LadderJumpDistance => {
                // The ladder ends at the floor, so this is the distance to the height it left at.
                ground.body.stance = Stance::Ladder;
                ground.distance(|ground| ground.fly(Keys::RIGHT))
            }
            Self::ShortHopHeight => {
                let tap = |body: &Body| if body.stance == Stance::Grounded { Keys::JUMP } else { Keys::NONE };
                ground.play(tap, has_landed).map(|_| 0.0 - ground.highest)
            }
            Self::DoubleJumpHeight => ground.fly_twice(Keys::NONE).map(|_| 0.0 - ground.highest),
            Self::FlashJumpDistance => {
                ground.run_up();
                ground.distance(|ground| ground.fly_twice(Keys::RIGHT))
            }
        }
    }
}

fn has_landed(body: &Body) -> bool {
    body.did(BodyEvent::Land)
}

/// Jump is held, but for the tick before each of `air_jumps` peaks, so that it is pressed anew at the peak.
pub(super) fn jump_again_at_peak(body: &Body, air_jumps: u32, tuning: &MovementTuning) -> Keys {
    let is_due = body.stance == Stance::Airborne
        && u32::from(body.air_jumps) < air_jumps.min(tuning.air_jumps)
        && body.velocity.y + tuning.gravity * tuning.dt() >= 0.0;
    if is_due && body.keys.has(Keys::JUMP) { Keys::NONE } else { Keys::JUMP }
}

/// A body on an endless floor, with a ladder where it starts.
struct FlatGround<'a> {
    tuning: &'a MovementTuning,
    body: Body,
    highest: f64,
}

static FLAT: LazyLock<Geometry> = LazyLock::new(|| {
    let footholds = vec![Foothold::new(1, DVec2::NEG_X * FAR, DVec2::X * FAR)];
    // The ladder's height keeps the top of the map out of the way.
    Geometry::new(Scenery { footholds, ladders: vec![Ladder::new(0.0, -FAR * 1e3, 0.0)], ..Scenery::default() })
});

impl<'a> FlatGround<'a> {
    fn new(tuning: &'a MovementTuning) -> Self {
        Self { tuning, body: Body::spawned(&FLAT, tuning), highest: 0.0 }
    }

    /// Holds `keys` until `done`, and gives the time taken.
    fn hold(&mut self, keys: Keys, done: impl Fn(&Body) -> bool) -> Option<f64> {
        self.play(|_| keys, done)
    }

    fn play(&mut self, keys: impl Fn(&Body) -> Keys, done: impl Fn(&Body) -> bool) -> Option<f64> {
        (1..=self.tuning.ticks(TIMEOUT_MS)).find_map(|tick| {
            self.body.step(keys(&self.body), &FLAT, self.tuning);
            self.highest = self.highest.min(self.body.position.y);
            done(&self.body).then(|| f64::from(tick) * self.tuning.tick_ms)
        })
    }

    fn run_up(&mut self) -> Option<f64> {
        let full = self.tuning.with_speed_stat(self.tuning.walk_speed);
        self.hold(Keys::RIGHT, |body| body.velocity.x >= full - 1e-9)
    }

    /// Jumps with `keys` held, until it lands.
    fn fly(&mut self, keys: Keys) -> Option<f64> {
        self.hold(keys | Keys::JUMP, has_landed)
    }

    /// The same, with one more jump at the peak.
    fn fly_twice(&mut self, keys: Keys) -> Option<f64> {
        let tuning = self.tuning;
        self.play(|body| keys | jump_again_at_peak(body, 1, tuning), has_landed)
    }

    fn distance(&mut self, action: impl FnOnce(&mut Self) -> Option<f64>) -> Option<f64> {
        let start = self.body.position.x;
        action(self).map(|_| self.body.position.x - start)
    }
}
