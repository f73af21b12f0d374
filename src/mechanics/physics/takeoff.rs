//! The start of a tick: timers, keys, and every way of leaving the ground or a ladder.

use std::hint::select_unpredictable;

use bevy::math::DVec2;

use super::event::BodyEvents;
use super::geometry::{EPSILON, Geometry};
use super::speed::push;
use super::sweep::Sweep;
use super::teleport::teleport;
use super::timers::TicksSince;
use super::{Body, BodyEvent, Keys, MovementTuning, Stance, Takeoff};

#[inline(always)]
pub(super) fn read_keys(body: &mut Body, held: Keys) {
    body.previous = body.position;
    body.events = BodyEvents::default();
    body.substeps = 0;
    body.since.tick();

    let keys = if body.is_locked() { Keys::NONE } else { held };
    body.locked_ticks = body.locked_ticks.saturating_sub(1);
    // These choose without branching, since across a crowd the keys cannot be predicted.
    body.since.jump_press =
        select_unpredictable(keys.without(body.keys).has(Keys::JUMP), TicksSince::NOW, body.since.jump_press);
    body.facing_left =
        select_unpredictable(keys.has(Keys::LEFT) == keys.has(Keys::RIGHT), body.facing_left, keys.has(Keys::LEFT));
    body.up_used &= held.has(Keys::UP);
    body.keys = keys;
}

#[inline(always)]
pub(super) fn take_off(body: &mut Body, geometry: &Geometry, tuning: &MovementTuning) {
    if body.keys.has(Keys::TELEPORT) {
        teleport(body, geometry, tuning);
    }
    // One branch, which is seldom taken. Across a crowd, neither the key nor the stance alone can be predicted.
    let is_buffered = (body.since.jump_press.ms(tuning) <= tuning.jump_buffer_ms) & !body.is_locked();
    if std::hint::black_box((body.keys.has(Keys::JUMP) | is_buffered) & could_jump(body, geometry, tuning)) {
        handle_jump(body, geometry, tuning);
    }
    if body.impulse != DVec2::ZERO {
        let impulse = std::mem::take(&mut body.impulse);
        let velocity = body.velocity;
        if body.stance == Stance::Grounded {
            lift(body, tuning.knockback_lift, geometry, tuning);
        }
        body.dropping = false;
        body.launch(DVec2::new(
            push(velocity.x, impulse.x, impulse.x.abs()),
            push(velocity.y, impulse.y, impulse.y.abs()),
        ));
    }
    if tuning.jump_cut < 1.0 {
        cut_jump(body, tuning);
    }
}

fn cut_jump(body: &mut Body, tuning: &MovementTuning) {
    body.can_cut &= body.stance == Stance::Airborne && body.velocity.y < 0.0;
    if body.can_cut && !body.keys.has(Keys::JUMP) {
        body.velocity.y *= tuning.jump_cut;
        body.can_cut = false;
    }
}

/// Rules out the common case, which is Jump held all through a flight.
#[inline(always)]
fn could_jump(body: &Body, geometry: &Geometry, tuning: &MovementTuning) -> bool {
    (body.stance != Stance::Airborne)
        | (body.since.ledge.ms(tuning) <= tuning.coyote_ms)
        | geometry.environment().has_water()
        | (u32::from(body.air_jumps) < tuning.air_jumps)
}

#[inline(never)]
fn handle_jump(body: &mut Body, geometry: &Geometry, tuning: &MovementTuning) {
    let environment = geometry.environment();
    let wants_drop = body.keys.down() && body.keys.horizontal() == 0.0;
    let in_water = geometry.is_water(body.position);
    let in_coyote_time = body.since.ledge.ms(tuning) <= tuning.coyote_ms;
    let event = match body.stance {
        Stance::Grounded if wants_drop => drop_through(body, geometry, tuning),
        Stance::Airborne if in_water => stroke(body, tuning),
        _ if environment.no_jump => None,
        Stance::Ladder => ladder_jump(body, in_water, tuning),
        Stance::Airborne if !in_coyote_time => air_jump(body, tuning),
        Stance::Airborne if wants_drop => None,
        Stance::Grounded | Stance::Airborne => Some(ground_jump(body, in_water, geometry, tuning)),
    };
    if let Some(event) = event {
        body.record(event);
        body.can_cut = matches!(event, BodyEvent::Jump | BodyEvent::AirJump);
        body.since.jump_press = TicksSince::NEVER;
        if in_water {
            // The press that left the ground is still held a tick later, and is no stroke.
            body.since.stroke = TicksSince::NOW;
        }
    }
}

/// Raises the body by `height`, or up to a ceiling.
fn lift(body: &mut Body, height: f64, geometry: &Geometry, tuning: &MovementTuning) {
    if height > 0.0 {
        let lift = DVec2::new(0.0, -height);
        let ceiling = Sweep::new(body, geometry, tuning).first_hit(body.position, lift);
        body.position += lift * ceiling.map_or(1.0, |hit| hit.fraction);
    }
}

fn ground_jump(body: &mut Body, in_water: bool, geometry: &Geometry, tuning: &MovementTuning) -> BodyEvent {
    let direction = body.keys.horizontal();
    let mut vx = body.velocity.x;
    if tuning.takeoff == Takeoff::Boost {
        lift(body, tuning.boost_lift, geometry, tuning);
    }
    if direction != 0.0 {
        vx = direction
            * match tuning.takeoff {
                Takeoff::Fixed => tuning.with_speed_stat(tuning.jump_speed_x),
                Takeoff::Boost => {
                    let descent = body.floor().map_or(0.0, |slot| direction * geometry.info(slot).unit.y);
                    let of_slope = 1.0 + tuning.takeoff_slope_factor * descent * descent.abs();
                    let cap = tuning.with_speed_stat(tuning.walk_speed) * of_slope;
                    let forward = direction * vx;
                    let boost = tuning.boost_factor * cap;
                    (if forward < boost { forward + boost } else { forward }).min(cap)
                }
            };
    }
    body.launch(DVec2::new(vx, -tuning.full_jump_speed() * if in_water { tuning.water_jump_factor } else { 1.0 }));
    BodyEvent::Jump
}

fn ladder_jump(body: &mut Body, in_water: bool, tuning: &MovementTuning) -> Option<BodyEvent> {
    if body.since.jump_press != TicksSince::NOW {
        return None;
    }
    let keys = body.keys;
    let velocity = if keys.horizontal() != 0.0 {
        let factor = if in_water { tuning.short_jump_factor } else { tuning.ladder_jump_factor };
        DVec2::new(keys.horizontal() * tuning.with_speed_stat(tuning.jump_speed_x), -tuning.full_jump_speed() * factor)
    } else if tuning.vertical_ladder_jumps && keys.up() {
        DVec2::new(0.0, -tuning.ladder_jump_up)
    } else if tuning.vertical_ladder_jumps && keys.down() {
        DVec2::new(0.0, tuning.ladder_jump_down)
    } else {
        return None;
    };
    body.launch(velocity);
    Some(BodyEvent::Jump)
}

/// A double jump, or with a sideways speed a flash jump.
fn air_jump(body: &mut Body, tuning: &MovementTuning) -> Option<BodyEvent> {
    if body.since.jump_press != TicksSince::NOW || u32::from(body.air_jumps) >= tuning.air_jumps {
        return None;
    }
    let vx = match body.keys.horizontal() {
        _ if tuning.air_jump_speed_x > 0.0 => body.facing() * tuning.air_jump_speed_x,
        0.0 => body.velocity.x,
        direction => direction * tuning.with_speed_stat(tuning.jump_speed_x),
    };
    body.air_jumps = body.air_jumps.saturating_add(1);
    body.dropping = false;
    body.launch(DVec2::new(vx, -tuning.air_jump_speed));
    Some(BodyEvent::AirJump)
}

fn stroke(body: &mut Body, tuning: &MovementTuning) -> Option<BodyEvent> {
    if body.since.stroke.ms(tuning) < tuning.swim_stroke_ms {
        return None;
    }
    body.dropping = false;
    body.air_jumps = 0;
    body.launch(DVec2::new(body.velocity.x, -tuning.with_speed_stat(tuning.swim_stroke)));
    Some(BodyEvent::Stroke)
}

fn drop_through(body: &mut Body, geometry: &Geometry, tuning: &MovementTuning) -> Option<BodyEvent> {
    if drop_refusal(body, geometry, tuning).is_some() {
        return None;
    }
    body.drop_origin = body.position;
    lift(body, tuning.drop_lift, geometry, tuning);
    body.dropping = true;
    body.drop_ms = body.clock_ms;
    body.launch(DVec2::new(0.0, -tuning.drop_hop));
    Some(BodyEvent::Drop)
}

/// Why a grounded body cannot drop through its floor, if it cannot.
pub(crate) fn drop_refusal(body: &Body, geometry: &Geometry, tuning: &MovementTuning) -> Option<&'static str> {
    let under_ignored = body.position + DVec2::Y * (tuning.drop_ignore_below + 3.0 * EPSILON);
    if !tuning.drop_through {
        Some("drop-through is off in this tuning")
    } else if geometry.environment().no_drop {
        Some("this map forbids dropping through")
    } else if geometry.foothold(body.slot).no_drop {
        Some("this floor forbids dropping through")
    } else if body.sees(geometry).floor_below(under_ignored).is_none() {
        Some("no floor below to drop to")
    } else {
        None
    }
}
