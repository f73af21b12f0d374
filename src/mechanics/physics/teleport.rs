//! The teleport: a short blink from one floor to another.

use bevy::math::DVec2;
use smallvec::SmallVec;

use super::geometry::{EPSILON, Geometry, Slot};
use super::outline::Outline;
use super::sweep::Sweep;
use super::timers::TicksSince;
use super::{Body, BodyEvent, MovementTuning, Stance};

#[inline(never)]
pub(super) fn teleport(body: &mut Body, geometry: &Geometry, tuning: &MovementTuning) {
    if let Ok((slot, x)) = destination(body, geometry, tuning) {
        body.stand(slot, x, geometry);
        // It passes through nothing on the way, and is not drawn sliding there.
        body.previous = body.position;
        body.since.teleport = TicksSince::NOW;
        body.record(BodyEvent::Teleport);
    }
}

/// The floor and the x that the body's keys would take it to, or why there is none.
pub(crate) fn destination(
    body: &Body,
    geometry: &Geometry,
    tuning: &MovementTuning,
) -> Result<(Slot, f64), &'static str> {
    let direction = match body.keys.horizontal() {
        _ if tuning.teleport_range == 0.0 => return Err("teleport is off in this tuning (see teleport_range)"),
        _ if body.stance != Stance::Grounded => return Err("a teleport starts from a floor"),
        _ if body.since.teleport.ms(tuning) < tuning.teleport_cooldown_ms => {
            return Err("too soon after the last teleport (see teleport_cooldown_ms)");
        }
        0.0 if body.keys.up() => DVec2::NEG_Y,
        0.0 if !body.keys.down() => return Err("a teleport needs an arrow"),
        0.0 if geometry.environment().no_drop => return Err("this map forbids going down through floors"),
        0.0 => DVec2::Y,
        sideways => DVec2::X * sideways,
    };
    let (now, sweep, start) = (body.sees(geometry), Sweep::new(body, geometry, tuning), body.position);
    let way = direction * tuning.teleport_range;
    let wanted = start + way.with_x(geometry.allowed_dx(start.x, way.x, tuning));
    let wall = sweep.first_wall(start, wanted);
    // Just short of a wall, rounding cannot put the body behind it.
    let aim = wall.map_or(wanted, |share| start.lerp(wanted, share) - direction * (EPSILON / 2.0));
    // A floor that cannot be dropped through may be the top of a solid, so nothing under it will do.
    let is_sealed = |slot: Slot, y: f64| (!geometry.foothold(slot).no_drop, y);
    let seal = now.best_floor(aim.x, start.y, aim.y + tuning.teleport_snap, is_sealed).map(|slot| now.foothold(slot));
    let lowest = seal.filter(|floor| floor.no_drop).map_or(aim.y + tuning.teleport_snap, |floor| floor.y_at(aim.x));
    // Past a ceiling that stopped it, there is only rock.
    let highest = if wall.is_some() && direction.y < 0.0 { aim.y } else { aim.y.min(lowest) - tuning.teleport_snap };
    let solids = solids_entered(body, aim, geometry, tuning);
    let is_buried = |y: f64| solids.iter().any(|&solid| now.is_inside(solid, aim.with_y(y)));
    let floor = now.best_floor(aim.x, highest, lowest, |_, y| (is_buried(y), (y - aim.y).abs()));
    let arrives = |&slot: &Slot| {
        let end = now.foothold(slot).point_at(aim.x);
        (end - start).dot(direction) > 2.0 * EPSILON && !sweep.is_walled_off(aim, end) && !is_buried(end.y)
    };
    let cause = match wall {
        Some(_) => "a wall is in the way",
        None if is_buried(aim.y) => "a hillside is in the way",
        None => "no floor there to teleport to (see teleport_snap)",
    };
    floor.filter(arrives).map(|slot| (slot, aim.x)).ok_or(cause)
}

/// The outlines of the solids that a level line from the body to `aim` goes into through a slope.
fn solids_entered(body: &Body, aim: DVec2, geometry: &Geometry, tuning: &MovementTuning) -> SmallVec<[Outline; 2]> {
    let (sweep, start) = (Sweep::new(body, geometry, tuning).floors_only(), body.position);
    let mut solids = SmallVec::new();
    geometry.grid.near(start.min(aim), start.max(aim), |slot| {
        if aim.x != start.x && sweep.test(slot, start, aim - start).is_some() {
            let outline = geometry.outline(slot);
            // An open ramp that the body's own floor runs under is only a roof.
            let is_sealed = (geometry.foothold(slot).no_drop || geometry.environment().no_drop)
                && (outline == geometry.outline(body.slot)
                    || body.sees(geometry).floor_along(body.slot, aim.x).is_none());
            if (outline.is_closed || is_sealed) && !solids.contains(&outline) {
                solids.push(outline);
            }
        }
    });
    solids
}
