//! Carries out an air move: sliding along walls, landing, and the two ledge assists.

use bevy::math::DVec2;

use super::geometry::{Geometry, Slot};
use super::ground::{coast, heading};
use super::speed::{fast_max, fast_min};
use super::sweep::{Sweep, pieces};
use super::timers::TicksSince;
use super::traffic::Traffic;
use super::{Body, BodyEvent, Landing, MovementTuning, Stance};

/// A sharp wedge would pass a body from side to side forever.
const MAX_SLIDES: usize = 6;

/// Calls `trace` with the ends of each straight leg flown.
#[inline(always)]
pub(super) fn collide(
    body: &mut Body,
    geometry: &Geometry,
    traffic: Option<&Traffic>,
    tuning: &MovementTuning,
    trace: &mut impl FnMut(DVec2, DVec2),
) {
    if body.stance == Stance::Airborne && !fly_freely(body, geometry, traffic, tuning, trace) {
        sweep_and_land(body, geometry, traffic, tuning, trace);
    }
}

/// Most moves are nowhere near a foothold or an edge of the map, and one look settles them.
#[inline(always)]
fn fly_freely(
    body: &mut Body,
    geometry: &Geometry,
    traffic: Option<&Traffic>,
    tuning: &MovementTuning,
    trace: &mut impl FnMut(DVec2, DVec2),
) -> bool {
    let start = body.position;
    let end = start + body.motion;
    let (left, right) = geometry.sides(tuning);
    // The box reaches up to the apex whenever the apex catch could.
    let top = if start.y - body.apex < tuning.apex_catch { start.with_y(body.apex) } else { start };
    let is_inside = left <= end.x && end.x <= right && end.y > geometry.ceiling(tuning);
    let walked_off = body.since.ledge == TicksSince::NOW;
    let (min, max) = (top.min(start).min(end), start.max(end));
    let is_clear = || match (&geometry.movers, traffic) {
        (None, _) => geometry.grid.is_clear(min, max),
        (Some(movers), Some(traffic)) => {
            let passes_through = movers.are_level_floors & (body.motion.y <= 0.0) & (body.velocity.y <= 0.0);
            movers.fixed.is_clear(min, max) & (passes_through | traffic.is_clear(min, max, body.clock_ms))
        }
        (Some(_), None) => {
            geometry.grid.is_clear(min, max) || geometry.is_clear_between_movers(min, max, body.clock_ms)
        }
    };
    let is_free = is_inside && !walked_off && is_clear();
    if is_free {
        body.substeps = pieces(body.motion, tuning);
        body.position = end;
        body.apex = fast_min(body.apex, end.y);
        body.motion = DVec2::ZERO;
        trace(start, end);
    }
    is_free
}

#[inline(never)]
fn sweep_and_land(
    body: &mut Body,
    geometry: &Geometry,
    traffic: Option<&Traffic>,
    tuning: &MovementTuning,
    trace: &mut impl FnMut(DVec2, DVec2),
) {
    let start = body.position;
    let walked_off = body.since.ledge == TicksSince::NOW;
    let (floor, share_left) = travel(body, geometry, traffic, tuning, trace);
    if walked_off {
        return finish_step_off(body, floor, geometry, tuning);
    }
    if let Some(slot) = floor.or_else(|| catch_from_apex(body, start, geometry, traffic, tuning)) {
        land(body, slot, geometry, tuning);
        body.record(BodyEvent::Land);
        if tuning.landing_coasts {
            coast(body, share_left * tuning.dt(), geometry, tuning);
        }
    }
    body.apex = fast_min(body.apex, body.position.y);
}

/// Moves the body until its motion is spent or a floor stops it. Gives that floor, and the share of the tick that is left.
#[inline]
fn travel(
    body: &mut Body,
    geometry: &Geometry,
    traffic: Option<&Traffic>,
    tuning: &MovementTuning,
    trace: &mut impl FnMut(DVec2, DVec2),
) -> (Option<Slot>, f64) {
    let (mut motion, mut share_left) = (std::mem::take(&mut body.motion), 1.0);
    let feet = if body.since.ledge == TicksSince::NOW { body.position.y } else { f64::INFINITY };
    for slide in 0..MAX_SLIDES {
        let start = body.position;
        motion = keep_inside_map(body, motion, geometry, tuning);
        if slide == 0 {
            body.substeps = pieces(motion, tuning);
        }
        let Some(hit) =
            Sweep::new(body, geometry, tuning).in_traffic(traffic).walking_at(feet).first_hit(start, motion)
        else {
            body.position += motion;
            trace(start, body.position);
            break;
        };
        body.position += motion * hit.fraction;
        trace(start, body.position);
        share_left *= 1.0 - hit.fraction;
        if hit.is_floor {
            return (Some(hit.slot), share_left);
        }
        let wall = body.sees(geometry).foothold(hit.slot);
        let along = geometry.info(hit.slot).unit;
        // Exactly on an upright wall or a level ceiling, rounding cannot put the body behind it.
        body.position = DVec2::select(wall.from.cmpeq(wall.to), wall.from, body.position);
        body.velocity = along * body.velocity.dot(along) + 0.0;
        motion = along * (motion.dot(along) * (1.0 - hit.fraction));
        body.record(BodyEvent::Bump);
    }
    (None, 0.0)
}

#[inline]
fn keep_inside_map(body: &mut Body, motion: DVec2, geometry: &Geometry, tuning: &MovementTuning) -> DVec2 {
    let headroom = fast_min(geometry.ceiling(tuning) - body.position.y, 0.0);
    let allowed = DVec2::new(geometry.allowed_dx(body.position.x, motion.x, tuning), fast_max(motion.y, headroom));
    if allowed != motion {
        body.velocity = DVec2::select(allowed.cmpeq(motion), body.velocity, DVec2::ZERO);
    }
    allowed
}

/// Just past its peak, a flight is swept again as if it had not begun to fall.
#[inline]
fn catch_from_apex(
    body: &mut Body,
    start: DVec2,
    geometry: &Geometry,
    traffic: Option<&Traffic>,
    tuning: &MovementTuning,
) -> Option<Slot> {
    let fallen = start.y - body.apex;
    if !(body.velocity.y > 0.0 && fallen > 0.0 && fallen < tuning.apex_catch) {
        return None;
    }
    let peak = DVec2::new(start.x, body.apex);
    let motion = body.position - peak;
    let hit = Sweep::new(body, geometry, tuning).in_traffic(traffic).floors_only().first_hit(peak, motion)?;
    body.position = peak + motion * hit.fraction;
    Some(hit.slot)
}

fn land(body: &mut Body, slot: Slot, geometry: &Geometry, tuning: &MovementTuning) {
    body.stand(slot, body.position.x, geometry);
    body.velocity = match tuning.landing {
        Landing::Keep => DVec2::new(body.velocity.x, 0.0),
        Landing::Halve => {
            let along = body.velocity.dot(geometry.info(slot).unit);
            let kept = if along * body.keys.horizontal() < 0.0 { 0.0 } else { along * tuning.landing_factor };
            heading(body, geometry, tuning) * kept + 0.0
        }
    };
}

/// A body that walked off an edge and found a floor in the same tick never left the ground.
fn finish_step_off(body: &mut Body, hit: Option<Slot>, geometry: &Geometry, tuning: &MovementTuning) {
    let (DVec2 { x, y }, left) = (body.position, body.slot);
    // The floor that it left only counts when a wall has kept the body on its end.
    let step_down = || body.sees(geometry).best_floor(x, y, y + tuning.edge_snap, |slot, y| (slot == left, y));
    match hit.or_else(step_down) {
        Some(slot) => {
            let speed = body.velocity.length().copysign(body.velocity.x);
            body.stand(slot, x, geometry);
            body.velocity = heading(body, geometry, tuning) * speed + 0.0;
        }
        None => body.apex = body.apex.min(y),
    }
}
