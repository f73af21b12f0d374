//! Sorts bodies into places. Those in one place have much the same future, so only the first is explored.

use bevy::math::DVec2;

use crate::physics::{Body, Slot, Stance};

/// The size of a place along a floor or ladder, in pixels.
pub(super) const STEP_CELL: f64 = 4.0;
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

/// Positions and speeds here are cell numbers, not pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Floor { slot: Slot, x: i32, passing: Option<Passing> },
    Ladder { slot: Slot, y: i32, passing: Option<Passing> },
    Water { x: i32, y: i32, is_rising: bool, speed: i32 },
    Air { x: i32, y: i32, vx: i32, vy: i32, group: Option<u32> },
}

/// How a body goes through a place, as opposed to arriving at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Passing {
    /// It holds Left or Up, not Right or Down.
    pub is_backward: bool,
    /// Its sideways speed, in thirds of the walking speed.
    pub pace: i8,
}

impl Place {
    pub fn of(body: &Body, is_swimming: bool, passing: Option<Passing>) -> Self {
        let cell = |value: f64, size: f64| (value / size).floor() as i32;
        let DVec2 { x, y } = body.position;
        let velocity = body.velocity + body.pending_impulse();
        match body.stance {
            Stance::Grounded => Self::Floor { slot: body.slot, x: cell(x, STEP_CELL), passing },
            Stance::Ladder => Self::Ladder { slot: body.slot, y: cell(y, STEP_CELL), passing },
            Stance::Airborne if is_swimming => Self::Water {
                x: cell(x, WATER_CELL),
                y: cell(y, WATER_CELL),
                is_rising: velocity.y < -STROKE_SPEED,
                speed: cell(velocity.x.abs().max(-velocity.y), WATER_SPEED_CELL),
            },
            Stance::Airborne => {
                let size = if body.pending_impulse() == DVec2::ZERO { AIR_CELL } else { SPRING_CELL };
                Self::Air {
                    x: cell(x, size),
                    y: cell(y, size),
                    vx: cell(velocity.x, AIR_SPEED_CELL.x),
                    vy: cell(velocity.y, AIR_SPEED_CELL.y),
                    group: body.group,
                }
            }
        }
    }
}
