//! Which keys a mob presses: wandering, chasing, and turning at edges.

use bevy::prelude::*;

use super::Mob;
use crate::combat::{Archer, Streams};
use crate::damage::CRand32;
use crate::physics::{Body, Geometry, Keys, Movement, MovementTuning, SpatialIndex};

/// How far short of an edge a mob turns.
const EDGE_MARGIN: f64 = 12.0;
/// A chasing mob runs this far past its prey before it turns, instead of shaking on the spot.
const OVERRUN: f64 = 30.0;
const WANDER_MS: (f64, f64) = (900.0, 3200.0);
const IDLE_PERCENT: f64 = 30.0;

pub(crate) fn steer(
    mut mobs: Query<(&mut Mob, &Body, &mut Keys, &Movement)>,
    archers: Query<&Body, With<Archer>>,
    index: Res<SpatialIndex>,
    streams: Res<Streams>,
) {
    for (mut mob, body, mut keys, movement) in &mut mobs {
        if !mob.is_alive() || movement.walk_speed == 0.0 {
            *keys = Keys::NONE;
            continue;
        }
        let x = body.position().x;
        let prey = archers
            .iter()
            .map(|archer| archer.position().x - x)
            .min_by(|a, b| a.abs().total_cmp(&b.abs()).then(a.total_cmp(b)));
        let is_open = |direction: f64| has_room(body, direction, &index, movement);
        let direction = match prey.filter(|_| mob.chase_ticks > 0) {
            Some(offset) if offset.abs() < OVERRUN => body.facing(),
            Some(offset) => offset.signum(),
            None => {
                let (left, right) = mob.patrol;
                let may_go = |direction: f64| is_open(direction) && if direction < 0.0 { x > left } else { x < right };
                wander(&mut mob, may_go, &streams, movement)
            }
        };
        *keys = if is_open(direction) { Keys::toward(direction) } else { Keys::NONE };
    }
}

fn wander(mob: &mut Mob, may_go: impl Fn(f64) -> bool, streams: &Streams, movement: &MovementTuning) -> f64 {
    let (mut direction, mut ticks) = mob.wander;
    if ticks == 0 {
        let purpose = mob.id.wrapping_add(2);
        let whims = mob.whims.get_or_insert_with(|| CRand32::side_stream(streams.seed, purpose));
        direction = if whims.chance(IDLE_PERCENT) { 0.0 } else { whims.between(-1.0, 1.0).signum() };
        ticks = movement.ticks(whims.between(WANDER_MS.0, WANDER_MS.1));
    }
    if direction != 0.0 && !may_go(direction) {
        direction = if may_go(-direction) { -direction } else { 0.0 };
    }
    mob.wander = (direction, ticks - 1);
    direction
}

/// Whether there is floor enough that way to take a step and still stop before an edge or a wall.
fn has_room(body: &Body, direction: f64, geometry: &Geometry, movement: &MovementTuning) -> bool {
    let Some(slot) = body.floor() else { return false };
    let (accel, brake) = movement.traction(geometry.environment().friction);
    // It stops by letting go or by turning round, so it must allow for the weaker.
    let braking = brake.min(accel);
    let speed = (body.velocity().x * direction).max(0.0);
    let ahead =
        direction * (EDGE_MARGIN + movement.walk_speed * movement.dt() + speed * speed / (2.0 * braking.max(1.0)));
    let x = body.position().x;
    geometry.floors_onward(slot, direction).any(|slot| geometry.foothold(slot).spans(x + ahead))
        && geometry.allowed_dx(x, ahead, movement) == ahead
}
