//! Grabbing, climbing and leaving ladders and ropes.

use bevy::math::DVec2;

use super::geometry::{EPSILON, Geometry, Slot};
use super::sweep::Sweep;
use super::timers::TicksSince;
use super::{Body, BodyEvent, Keys, Ladder, Moment, MovementTuning, Stance};

#[inline(always)]
pub(super) fn climb(body: &mut Body, geometry: &Geometry, tuning: &MovementTuning) {
    if body.stance == Stance::Ladder {
        move_along(body, geometry, tuning);
    }
}

#[inline(never)]
fn move_along(body: &mut Body, geometry: &Geometry, tuning: &MovementTuning) {
    let direction = f64::from(i8::from(body.keys.down()) - i8::from(body.keys.up()));
    body.velocity = DVec2::new(0.0, direction * tuning.with_speed_stat(tuning.climb_speed));
    body.position.y += body.velocity.y * tuning.dt();
    let is_past = |ladder: &Ladder| {
        if direction < 0.0 {
            body.position.y <= ladder.top + EPSILON
        } else {
            body.position.y >= ladder.bottom - EPSILON
        }
    };
    let now = body.sees(geometry);
    let mut ladder = now.ladder(body.slot);
    while direction != 0.0
        && is_past(&ladder)
        && let Some((slot, next)) = continuation(&ladder, direction, now, tuning)
    {
        body.slot = slot;
        ladder = next;
    }
    if direction < 0.0 && body.position.y <= ladder.top + EPSILON {
        body.position.y = ladder.top;
        body.velocity = DVec2::ZERO;
        if ladder.top_exit {
            step_off(body, tuning.ladder_exit_lift, geometry, tuning);
        }
    } else if direction > 0.0 {
        let foot = foot(&ladder, now, tuning);
        if body.position.y >= foot - EPSILON {
            body.position.y = foot;
            step_off(body, 0.0, geometry, tuning);
        }
    }
}

/// The ladder that goes on from the top of this one (`direction` -1) or its bottom, with no floor between them.
pub(crate) fn continuation(
    ladder: &Ladder,
    direction: f64,
    now: Moment,
    tuning: &MovementTuning,
) -> Option<(Slot, Ladder)> {
    let end = if direction < 0.0 { ladder.top } else { ladder.bottom };
    let goes_on = |other: &Ladder| {
        let is_longer = if direction < 0.0 { other.top < end } else { other.bottom > end };
        is_longer && (other.top - EPSILON..=other.bottom + EPSILON).contains(&end)
    };
    let next = now.ladders_near(ladder.x, EPSILON).find(|(_, other)| goes_on(other))?;
    let floor = now.floor_near(DVec2::new(ladder.x, end), tuning.ladder_exit_lift, tuning.ladder_exit_lift);
    (floor.is_none() && (direction < 0.0 || foot(ladder, now, tuning) == end)).then_some(next)
}

/// Leaves from the end that the body is at, onto a floor there or else `lift` above it.
fn step_off(body: &mut Body, lift: f64, geometry: &Geometry, tuning: &MovementTuning) {
    let floor = body.sees(geometry).floor_near(body.position, tuning.ladder_exit_lift, tuning.ladder_exit_lift);
    // A fall to a floor below the ladder's top would grab the ladder again.
    let DVec2 { x, y } = body.position;
    let can_fall_to = |slot: &Slot| (y - lift + EPSILON..=y).contains(&body.sees(geometry).foothold(*slot).y_at(x));
    let floor = floor.filter(|slot| !(tuning.ladder_exit_hops && can_fall_to(slot)));
    body.position.y -= lift;
    body.launch(DVec2::ZERO);
    if let Some(slot) = floor {
        body.stand(slot, body.position.x, geometry);
    }
}

/// Where climbing down ends: the ladder's bottom, or a floor that it pokes through.
pub(crate) fn foot(ladder: &Ladder, now: Moment, tuning: &MovementTuning) -> f64 {
    // On a short ladder, the floor at its head is not the floor at its foot.
    let highest = (ladder.bottom - tuning.ladder_foot_depth).max(ladder.top + 2.0 * EPSILON);
    let floor = now.best_floor(ladder.x, highest, ladder.bottom, |_, y| y);
    floor.map_or(ladder.bottom, |slot| now.foothold(slot).y_at(ladder.x))
}

/// Where the body would be if it stepped across to `ladder`: along its floor if that goes so far, or else level.
fn step_across(body: &Body, ladder: &Ladder, geometry: &Geometry) -> DVec2 {
    let direction = ladder.x - body.position.x;
    let floors = body.floor().into_iter().flat_map(|slot| geometry.floors_onward(slot, direction));
    let floor = floors.map(|slot| body.sees(geometry).foothold(slot)).find(|floor| floor.spans(ladder.x));
    floor.map_or(body.position.with_x(ladder.x), |floor| floor.point_at(ladder.x))
}

/// Whether a wall that is solid for the body lies between it and `ladder`.
pub(crate) fn is_behind_wall(body: &Body, ladder: &Ladder, geometry: &Geometry, tuning: &MovementTuning) -> bool {
    Sweep::new(body, geometry, tuning).is_walled_off(body.position, step_across(body, ladder, geometry))
}

/// Whether the body's height and keys let it grab `ladder`, however far to the side it is.
pub(crate) fn is_level_with(body: &Body, ladder: &Ladder, geometry: &Geometry, tuning: &MovementTuning) -> bool {
    let (y, keys) = (body.position.y, body.keys);
    match body.stance {
        Stance::Grounded if keys.up() => ladder.top < y && ladder.bottom >= y - tuning.ladder_reach_up,
        Stance::Grounded if keys.down() => {
            let starts_under = |y: f64| y <= ladder.top && ladder.top <= y + tuning.ladder_reach_down;
            starts_under(y) || starts_under(step_across(body, ladder, geometry).y)
        }
        Stance::Airborne => keys.up() && ladder.top <= y && y <= ladder.bottom,
        _ => false,
    }
}

/// Grabs a ladder if the keys ask for one. Down on the ground with nothing to grab lies prone.
#[inline(always)]
pub(super) fn grab(body: &mut Body, geometry: &Geometry, tuning: &MovementTuning) {
    body.prone = false;
    if body.keys.has(Keys::UP | Keys::DOWN) {
        grab_nearest(body, geometry, tuning);
    }
}

#[inline(never)]
fn grab_nearest(body: &mut Body, geometry: &Geometry, tuning: &MovementTuning) {
    let too_fast = body.stance == Stance::Airborne && !tuning.grab_while_rising && body.velocity.y <= 0.0;
    if !too_fast && body.since.ladder.ms(tuning) >= tuning.ladder_cooldown_ms {
        let gap = |ladder: &Ladder| (ladder.x - body.position.x).abs();
        let now = body.sees(geometry);
        let in_reach = now.ladders_near(body.position.x, tuning.ladder_reach).filter(|(_, ladder)| {
            is_level_with(body, ladder, geometry, tuning) && !is_behind_wall(body, ladder, geometry, tuning)
        });
        if let Some((slot, ladder)) = in_reach.min_by(|(_, a), (_, b)| gap(a).total_cmp(&gap(b))) {
            body.position = DVec2::new(ladder.x, body.position.y.min(foot(&ladder, now, tuning)).max(ladder.top));
            body.stance = Stance::Ladder;
            body.slot = slot;
            body.velocity = DVec2::ZERO;
            body.group = None;
            body.dropping = false;
            body.air_jumps = 0;
            body.since.ledge = TicksSince::NEVER;
            body.since.jump_press = TicksSince::NEVER;
            body.record(BodyEvent::Grab);
        }
    }
    body.prone = body.stance == Stance::Grounded && body.keys.down() && body.keys.horizontal() == 0.0;
}
