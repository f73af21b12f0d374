//! Falling and swimming: the velocity changes here, and the move is left for collision to sweep.

use std::hint::select_unpredictable;

use bevy::math::DVec2;

use super::geometry::Geometry;
use super::speed::{brake, fast_min, push};
use super::{Body, MovementTuning, Stance};

#[inline(always)]
pub(super) fn fly(body: &mut Body, geometry: &Geometry, tuning: &MovementTuning) {
    if body.stance != Stance::Airborne {
        return;
    }

    let velocity = if geometry.is_water(body.position) {
        swim(body, tuning)
    } else {
        fall(body, fast_min(geometry.environment().friction, 1.0), tuning)
    };
    body.motion = (body.velocity + velocity) / 2.0 * tuning.dt();
    body.velocity = velocity;
}

#[inline]
fn fall(body: &Body, grip: f64, tuning: &MovementTuning) -> DVec2 {
    let (dt, key) = (tuning.dt(), body.keys.horizontal());
    let weight = select_unpredictable(body.velocity.y > 0.0, tuning.fall_gravity_factor, 1.0);
    let vy = push(body.velocity.y, tuning.gravity * dt * weight, tuning.fall_speed);
    let friction = if vy >= tuning.fall_speed { tuning.air_friction_strong } else { tuning.air_friction_weak };
    // Both are worked out and one is chosen, since across a crowd a branch on the key cannot be predicted.
    let braked = brake(body.velocity.x, friction * grip * dt, 0.0);
    let steered = push(body.velocity.x, key * tuning.air_accel * grip * dt, tuning.air_control_cap * grip);
    DVec2::new(select_unpredictable(key == 0.0, braked, steered), vy)
}

#[inline(never)]
fn swim(body: &Body, tuning: &MovementTuning) -> DVec2 {
    let gain = tuning.swim_accel * tuning.dt();
    let drag = tuning.swim_drag * tuning.dt();
    let cap = tuning.with_speed_stat(tuning.swim_speed);
    let key = body.keys.horizontal();
    let vx = brake(body.velocity.x, drag, cap);
    let vx = if key == 0.0 { brake(vx, drag, 0.0) } else { push(vx, key * gain, cap) };
    let sinking = match body.keys {
        keys if keys.up() => cap * tuning.sink_up_factor,
        keys if keys.down() => cap * tuning.sink_down_factor,
        _ => cap,
    };
    let vy = brake(body.velocity.y, drag, if body.velocity.y > 0.0 { sinking } else { cap });
    DVec2::new(vx, push(vy, gain, sinking))
}
