//! The moves that a body could make from where it is, played ahead with the real rules.

use bevy::math::DVec2;

use super::measure::jump_again_at_peak;
use crate::mechanics::physics::teleport::destination;
use crate::mechanics::physics::{Body, BodyEvent, Geometry, Keys, MovementTuning, Stance};

const LONGEST_MS: f64 = 4000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ArcKind {
    /// A whole jump, or a drop.
    Jump,
    ShortHop,
    /// A jump with each air jump made at a peak.
    AirJump,
    Teleport,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct JumpArc {
    pub kind: ArcKind,
    /// The keys of the take-off. The direction stays held.
    pub keys: Keys,
    /// The start, then the place after each tick.
    pub points: Vec<DVec2>,
    pub lands: bool,
}

/// The plain jumps each way, and the extra moves that are on in the way that the body faces.
pub(crate) fn jump_arcs(body: &Body, geometry: &Geometry, tuning: &MovementTuning) -> Vec<JumpArc> {
    if body.stance == Stance::Airborne {
        return Vec::new();
    }
    let ahead = Keys::toward(body.facing());
    let plain = [Keys::LEFT, Keys::RIGHT, Keys::NONE, Keys::DOWN].map(|direction| (ArcKind::Jump, direction));
    let extra = [(ArcKind::ShortHop, tuning.jump_cut < 1.0), (ArcKind::AirJump, tuning.air_jumps > 0)];
    let jumps = plain.into_iter().chain(extra.into_iter().filter(|(_, is_on)| *is_on).map(|(kind, _)| (kind, ahead)));
    let teleports =
        [ahead, Keys::UP, Keys::DOWN].into_iter().filter_map(|arrow| teleport(*body, arrow, geometry, tuning));
    jumps.filter_map(|(kind, direction)| jump(*body, kind, direction, geometry, tuning)).chain(teleports).collect()
}

fn jump(
    mut body: Body,
    kind: ArcKind,
    direction: Keys,
    geometry: &Geometry,
    tuning: &MovementTuning,
) -> Option<JumpArc> {
    let mut points = vec![body.position];
    for tick in 0..tuning.ticks(LONGEST_MS) {
        let jump = match kind {
            _ if tick == 0 => Keys::JUMP,
            // Held, it would go on swimming.
            _ if geometry.is_water(body.position) => Keys::NONE,
            ArcKind::AirJump => jump_again_at_peak(&body, u32::MAX, tuning),
            ArcKind::Jump => Keys::JUMP,
            ArcKind::ShortHop | ArcKind::Teleport => Keys::NONE,
        };
        body.step(direction | jump, geometry, tuning);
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
    let lands = body.did(BodyEvent::Land) && !body.did(BodyEvent::Portal);
    Some(JumpArc { kind, keys: direction | Keys::JUMP, points, lands })
}

fn teleport(mut body: Body, arrow: Keys, geometry: &Geometry, tuning: &MovementTuning) -> Option<JumpArc> {
    body.keys = arrow | Keys::TELEPORT;
    let (slot, x) = destination(&body, geometry, tuning).ok()?;
    let points = vec![body.position, body.sees(geometry).foothold(slot).point_at(x)];
    Some(JumpArc { kind: ArcKind::Teleport, keys: body.keys, points, lands: true })
}
