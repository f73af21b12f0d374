//! What a tuning does, found by playing it on a flat floor with the real rules.

use std::sync::LazyLock;

use bevy::math::DVec2;

use crate::physics::{Body, BodyEvent, Foothold, Geometry, Keys, Ladder, MovementTuning, Scenery, Stance};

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
}

#[derive(Clone, Copy)]
pub(crate) struct MeasureNames {
    /// In `samara measure --json`.
    pub field: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
}

impl Measure {
    pub const ALL: [Self; 6] = [
        Self::JumpHeight,
        Self::AirTime,
        Self::JumpDistance,
        Self::TimeToFullSpeed,
        Self::StopDistance,
        Self::LadderJumpDistance,
    ];

    pub fn names(self) -> MeasureNames {
        let (field, label, unit) = match self {
            Self::JumpHeight => ("jump_height", "Jump height", "px"),
            Self::AirTime => ("air_time_ms", "Air time", "ms"),
            Self::JumpDistance => ("jump_distance", "Running jump", "px"),
            Self::TimeToFullSpeed => ("time_to_full_speed_ms", "Time to full speed", "ms"),
            Self::StopDistance => ("stop_distance", "Stopping distance", "px"),
            Self::LadderJumpDistance => ("ladder_jump_distance", "Ladder jump", "px"),
        };
        MeasureNames { field, label, unit }
    }

    /// None if it does not end within a minute.
    pub fn of(self, tuning: &MovementTuning) -> Option<f64> {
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
        }
    }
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
        (1..=self.tuning.ticks(TIMEOUT_MS)).find_map(|tick| {
            self.body.step(keys, &FLAT, self.tuning);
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
        self.hold(keys | Keys::JUMP, |body| body.did(BodyEvent::Land))
    }

    fn distance(&mut self, action: impl FnOnce(&mut Self) -> Option<f64>) -> Option<f64> {
        let start = self.body.position.x;
        action(self).map(|_| self.body.position.x - start)
    }
}
