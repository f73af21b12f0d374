//! The jumps that a body could make from where it is, played ahead with the real rules.

use bevy::math::DVec2;

use crate::physics::{Body, BodyEvent, Geometry, Keys, MovementTuning, Stance};

const LONGEST_MS: f64 = 4000.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct JumpArc {
    /// The keys of the take-off. The direction stays held.
    pub keys: Keys,
    /// The start, then the place after each tick.
    pub points: Vec<DVec2>,
    pub lands: bool,
}

pub(crate) fn jump_arcs(body: &Body, geometry: &Geometry, tuning: &MovementTuning) -> Vec<JumpArc> {
    if body.stance == Stance::Airborne {
        return Vec::new();
    }
    let arc = |direction: Keys| {
        let (mut body, keys) = (*body, direction | Keys::JUMP);
        let mut points = vec![body.position];
        for tick in 0..tuning.ticks(LONGEST_MS) {
            // Jump is let go at once, or in water it would go on swimming.
            body.step(if tick == 0 { keys } else { direction }, geometry, tuning);
            if tick == 0 && !body.did(BodyEvent::Jump) && !body.did(BodyEvent::Drop) {
                return None;
            } else if body.previous != points[points.len() - 1] {
                break;
            }
            points.push(body.position);
            if body.stance != Stance::Airborne {
                break;
            }
        }
        Some(JumpArc { keys, points, lands: body.did(BodyEvent::Land) && !body.did(BodyEvent::Portal) })
    };
    [Keys::LEFT, Keys::RIGHT, Keys::NONE, Keys::DOWN].into_iter().filter_map(arc).collect()
}
