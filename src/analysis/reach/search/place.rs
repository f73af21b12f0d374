//! Sorts bodies into places. Those in one place have much the same future, so only the first is explored.

use std::hash::{Hash, Hasher};

use bevy::math::DVec2;

use crate::analysis::reach::flights::steers_freely;
use crate::mechanics::physics::{Body, Geometry, Keys, MovementTuning, Slot, Stance};

/// The size of a place along a floor or ladder, in pixels.
pub(super) const STEP_CELL: f64 = 4.0;
/// The same, where each moment is a place of its own.
const TIMED_CELL: f64 = 16.0;
const AIR_CELL: f64 = 4.0;
/// A spring throws alike from all of its box, so its launches need not be told apart finely.
const SPRING_CELL: f64 = 16.0;
const WATER_CELL: f64 = 24.0;
/// Velocities in the air that differ by less than about this are alike.
const AIR_SPEED_CELL: DVec2 = DVec2::new(30.0, 150.0);
/// A swimmer going up faster than this is still in a stroke.
const STROKE_SPEED: f64 = 100.0;
/// In water, speed only matters when it is a spring's.
const WATER_SPEED_CELL: f64 = 800.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    spot: Cell,
    /// Which moment of a cycle it is, where that matters.
    pub moment: Option<u8>,
}

/// Every tick of a walk looks one up, so it is hashed as one number and not field by field.
impl Hash for Place {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (a, b) = match self.spot {
            Cell::Floor { slot, x: along } | Cell::Ladder { slot, y: along } => (slot as i32, along),
            Cell::Water { x, y, .. } => (x, y),
            Cell::Air { x, y, vx, vy, .. } => (x ^ vx << 20, y ^ vy << 20),
        };
        hasher.write_u64((a as u64) << 32 ^ u64::from(b as u32) ^ u64::from(self.moment.unwrap_or(0)) << 56);
    }
}

/// Positions and speeds here are cell numbers, not pixels. On what moves, they are as if it were at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cell {
    Floor { slot: Slot, x: i32 },
    Ladder { slot: Slot, y: i32 },
    Water { x: i32, y: i32, is_rising: bool, speed: i32 },
    Air { x: i32, y: i32, vx: i32, vy: i32, group: Option<u32> },
}

/// How a body goes through a place, as one bit of a set.
pub(super) fn passage(body: &Body, keys: Keys, top_speed: f64) -> u64 {
    let thirds = body.velocity.x / top_speed * 3.0;
    let pace = ((thirds + 0.5_f64.copysign(thirds)) as i32).clamp(-9, 9) + 9;
    if body.is_prone() {
        return 1 << 63;
    }
    let way = if keys.has(Keys::LEFT | Keys::UP) {
        0
    } else if keys.has(Keys::RIGHT | Keys::DOWN) {
        1
    } else {
        2
    };
    1 << (19 * way + pace)
}

impl Place {
    /// With an area in place of its floor or ladder, so that no place lies on both sides of a gate.
    pub fn on(mut self, area: u32) -> Self {
        if let Cell::Floor { slot, .. } | Cell::Ladder { slot, .. } = &mut self.spot {
            *slot = area;
        }
        self
    }

    pub fn of(body: &Body, geometry: &Geometry, tuning: &MovementTuning, moment: Option<u8>) -> Self {
        // Without SSE4, `floor` is a call.
        let cell = |value: f64, size: f64| (value / size) as i32 - i32::from(value < 0.0);
        let DVec2 { x, y } = body.position_at_rest(geometry);
        let velocity = body.velocity + body.pending_impulse();
        let step = if moment.is_some() { TIMED_CELL } else { STEP_CELL };
        let spot = match body.stance {
            Stance::Grounded => Cell::Floor { slot: body.slot, x: cell(x, step) },
            Stance::Ladder => Cell::Ladder { slot: body.slot, y: cell(y, step) },
            Stance::Airborne if geometry.is_water(body.position) => Cell::Water {
                x: cell(x, WATER_CELL),
                y: cell(y, WATER_CELL),
                is_rising: velocity.y < -STROKE_SPEED,
                speed: cell(velocity.x.abs().max(-velocity.y), WATER_SPEED_CELL),
            },
            Stance::Airborne if body.pending_impulse() != DVec2::ZERO && steers_freely(tuning) => Cell::Air {
                x: cell(x, 2.0 * SPRING_CELL),
                y: cell(y, 2.0 * SPRING_CELL),
                vx: 0,
                vy: 0,
                group: body.group,
            },
            Stance::Airborne => {
                let size = if body.pending_impulse() == DVec2::ZERO { AIR_CELL } else { SPRING_CELL };
                Cell::Air {
                    x: cell(x, size),
                    y: cell(y, size),
                    vx: cell(velocity.x, AIR_SPEED_CELL.x),
                    vy: cell(velocity.y, AIR_SPEED_CELL.y),
                    group: body.group,
                }
            }
        };
        Self { spot, moment }
    }
}
