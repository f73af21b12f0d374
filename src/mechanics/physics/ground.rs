//! Walking: speed on a floor, and following links from floor to floor.

use std::hint::select_unpredictable;

use bevy::math::DVec2;

use super::geometry::{FloorEnd, Geometry};
use super::speed::{brake, push};
use super::timers::TicksSince;
use super::{Body, MovementTuning, Slopes, Stance};

#[inline(always)]
pub(super) fn walk(body: &mut Body, geometry: &Geometry, tuning: &MovementTuning) {
    if body.stance != Stance::Grounded {
        return;
    }
    let heading = heading(body, geometry, tuning);
    let old = body.velocity.dot(heading);
    let new = next_speed(old, heading.y, body, geometry, tuning);
    advance(body, (old, new), tuning.dt(), geometry, tuning);
}

/// Slides on for `seconds` at the speed that it has, unless that would take it off an edge.
pub(super) fn coast(body: &mut Body, seconds: f64, geometry: &Geometry, tuning: &MovementTuning) {
    let (mut coasted, speed) = (*body, body.velocity.dot(heading(body, geometry, tuning)));
    advance(&mut coasted, (speed, speed), seconds, geometry, tuning);
    if coasted.stance == Stance::Grounded {
        *body = coasted;
    }
}

/// The unit vector that ground speed is measured along.
#[inline(always)]
pub(super) fn heading(body: &Body, geometry: &Geometry, tuning: &MovementTuning) -> DVec2 {
    match tuning.slopes {
        Slopes::AlongX => DVec2::X,
        Slopes::AlongSurface => geometry.info(body.slot).unit,
    }
}

/// `descent` is the sine of the slope, positive when right is downhill.
#[inline(always)]
fn next_speed(speed: f64, descent: f64, body: &Body, geometry: &Geometry, tuning: &MovementTuning) -> f64 {
    let environment = geometry.environment();
    let (accel, braking) = tuning.traction(environment.friction);
    let mut gain = accel * tuning.dt();
    let loss = braking * tuning.dt();
    let mut cap = tuning.with_speed_stat(tuning.walk_speed);
    if geometry.is_water(body.position) {
        cap *= tuning.water_walk_factor;
    }
    let key = body.keys.horizontal();
    if descent.abs() > tuning.slip_slope && key * descent <= 0.0 {
        return slip(speed, descent, key, loss, tuning);
    }

    let mut direction = key;
    let belt = geometry.foothold(body.slot).force / 100.0;
    if belt != 0.0 {
        std::hint::cold_path();
        if key == 0.0 {
            direction = belt.signum();
            cap *= belt.abs();
        } else {
            let factor = if key * belt > 0.0 {
                (tuning.conveyor_with * belt.abs()).max(1.0)
            } else {
                (tuning.conveyor_against / belt.abs()).min(1.0)
            };
            gain *= factor;
            cap *= factor;
        }
    }

    // Downhill, the push and the cap grow by this share. Uphill, the push shrinks by it.
    let slope_share = descent * descent;
    let cap_going = |way: f64| if way * descent > 0.0 { cap * (1.0 + slope_share) } else { cap };
    let speed = brake(speed, loss, cap_going(speed));
    let pushed =
        push(speed, direction * gain * (1.0 + slope_share.copysign(direction * descent)), cap_going(direction));
    select_unpredictable(direction == 0.0, brake(speed, loss, 0.0), pushed)
}

/// On a floor too steep to stand on, with the downhill key not held.
fn slip(speed: f64, descent: f64, key: f64, loss: f64, tuning: &MovementTuning) -> f64 {
    let pull = descent * if key == 0.0 { 1.0 } else { tuning.slip_resist_factor };
    let cap = tuning.slip_speed * pull.abs();
    let speed = brake(speed, loss, if speed * descent > 0.0 { cap } else { 0.0 });
    push(speed, tuning.slip_accel * pull * tuning.dt(), cap)
}

/// Moves for `seconds`, from the `old` speed to the new, along as many linked floors as it crosses. x only ever goes
/// one way, so even a cycle of links ends.
#[inline(always)]
fn advance(
    body: &mut Body,
    (mut old, mut speed): (f64, f64),
    seconds: f64,
    geometry: &Geometry,
    tuning: &MovementTuning,
) {
    let whole = (old + speed) / 2.0 * seconds;
    let mut distance = whole;
    loop {
        let now = body.sees(geometry);
        let floor = now.foothold(body.slot);
        let heading = heading(body, geometry, tuning);
        let wanted = distance * heading.x;
        let dx = geometry.allowed_dx(body.position.x, wanted, tuning);
        let x = body.position.x + dx;
        if let Some(wall) = now.wall_on_the_way(body.slot, body.position.x, x) {
            body.position = floor.point_at(wall);
            body.velocity = DVec2::ZERO;
            return;
        }
        if floor.from.x <= x && x <= floor.to.x {
            body.position = DVec2::new(x, floor.y_at(x));
            body.velocity = if dx == wanted { heading * speed + 0.0 } else { DVec2::ZERO };
            return;
        }
        std::hint::cold_path();
        let forward = x > floor.to.x;
        let corner = if forward { floor.to } else { floor.from };
        distance -= (corner.x - body.position.x) / heading.x;
        let end = geometry.info(body.slot).end(forward);
        if tuning.seams_coast && old != speed && distance * whole > 0.0 && matches!(end, FloorEnd::Floor(_)) {
            let share_left = distance / whole;
            speed += (old - speed) * share_left;
            (old, distance) = (speed, speed * seconds * share_left);
        }
        // Rounding must not turn what is left of the step around.
        distance = if forward { distance.max(0.0) } else { distance.min(0.0) };
        body.position = corner;
        match end {
            FloorEnd::Floor(slot) => body.stand(slot, corner.x, geometry),
            FloorEnd::Wall => (distance, speed) = (0.0, 0.0),
            FloorEnd::Edge => {
                body.launch(heading * speed + 0.0);
                body.motion = heading * distance;
                body.since.ledge = TicksSince::NOW;
                return;
            }
        }
    }
}
