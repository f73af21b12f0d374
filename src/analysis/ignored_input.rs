//! Says why a key had no effect, in the terms that would fix it.

use crate::mechanics::physics::takeoff::drop_refusal;
use crate::mechanics::physics::teleport::destination;
use crate::mechanics::physics::{
    Body, BodyEvent, FloorEnd, Geometry, Keys, Ladder, MovementTuning, Stance, TicksSince, TriggerEffect, ladder,
};

/// A ladder or portal that is missed by more than this was not being aimed at.
const NEAR_MISS: f64 = 30.0;
/// Likewise for a jump pressed too late or too early.
const NEAR_MISS_TICKS: u16 = 12;

/// Explains the tick that led from `before` to `after` with `held` down, of which `pressed` are new.
pub(crate) fn explain_ignored_input(
    before: &Body,
    after: &Body,
    held: Keys,
    pressed: Keys,
    geometry: &Geometry,
    tuning: &MovementTuning,
) -> Option<String> {
    let did = |events: &[BodyEvent]| events.iter().any(|&event| after.did(event));
    if pressed.has(Keys::LEFT | Keys::RIGHT | Keys::UP | Keys::DOWN | Keys::JUMP | Keys::TELEPORT)
        && after.keys == Keys::NONE
    {
        // A talk or a shop takes the keys too.
        return (before.is_locked() || after.is_locked()).then(|| "keys are locked during an attack".to_owned());
    }
    if held.has(Keys::TELEPORT) && pressed.has(Keys::TELEPORT | Keys::ARROWS) && !did(&[BodyEvent::Teleport]) {
        let mut aiming = *before;
        aiming.keys = after.keys;
        return destination(&aiming, geometry, tuning).err().map(str::to_owned);
    }
    if pressed.has(Keys::JUMP) && !did(&[BodyEvent::Jump, BodyEvent::AirJump, BodyEvent::Drop, BodyEvent::Stroke]) {
        return jump(before, after, geometry, tuning);
    }
    if (after.keys.up() || after.keys.down()) && !did(&[BodyEvent::Grab, BodyEvent::Portal, BodyEvent::Teleport]) {
        // A held key is also tested on the way past a ladder, where the nearest miss is the telling one.
        let reason = climb(before, after, geometry, tuning)
            .or_else(|| portal(after, geometry, tuning).filter(|_| pressed.has(Keys::UP)));
        if reason.is_some() {
            return reason;
        }
    }
    walk(after, held, geometry, tuning).filter(|_| pressed.has(Keys::LEFT | Keys::RIGHT) || before.velocity.x != 0.0)
}

fn ticks(count: u16) -> String {
    format!("{count} tick{}", if count == 1 { "" } else { "s" })
}

fn jump(before: &Body, after: &Body, geometry: &Geometry, tuning: &MovementTuning) -> Option<String> {
    let (keys, environment) = (after.keys, geometry.environment());
    let late = before.since.ledge.0.saturating_add(1);
    Some(match before.stance {
        Stance::Grounded if keys.down() && keys.horizontal() == 0.0 => {
            drop_refusal(before, geometry, tuning)?.to_owned()
        }
        Stance::Airborne if geometry.is_water(before.position) => {
            format!("the next stroke is {:.0} ms away", tuning.swim_stroke_ms - after.since.stroke.ms(tuning))
        }
        _ if environment.no_jump => "this map forbids jumping".to_owned(),
        Stance::Ladder => "a ladder jump needs Left or Right".to_owned(),
        _ if late <= NEAR_MISS_TICKS => format!("jump pressed {} after the ledge (see coyote_ms)", ticks(late)),
        _ => {
            let mut body = *after;
            let early = (1..=NEAR_MISS_TICKS).find(|_| {
                let landed = body.stance == Stance::Grounded;
                body.step(keys.without(Keys::JUMP), geometry, tuning);
                landed
            });
            match early {
                Some(early) if TicksSince(early).ms(tuning) <= tuning.jump_buffer_ms => return None,
                Some(early) => format!("jump pressed {} before landing (see jump_buffer_ms)", ticks(early)),
                None if tuning.air_jumps > 0 => "no air jumps left until you land (see air_jumps)".to_owned(),
                None => "no jumping in mid-air (see air_jumps)".to_owned(),
            }
        }
    })
}

fn climb(before: &Body, body: &Body, geometry: &Geometry, tuning: &MovementTuning) -> Option<String> {
    if before.stance == Stance::Ladder {
        let stuck = body.stance == Stance::Ladder && body.keys.up() && body.position == before.position;
        return stuck.then(|| "this ladder has no exit at the top".to_owned());
    }
    let gap = |ladder: &Ladder, body: &Body| (ladder.x - body.position.x).abs() - tuning.ladder_reach;
    let near =
        || body.sees(geometry).ladders_near(body.position.x, tuning.ladder_reach + NEAR_MISS).map(|(_, ladder)| ladder);
    let Some(ladder) = near()
        .filter(|ladder| ladder::is_level_with(body, ladder, geometry, tuning))
        .min_by(|a, b| gap(a, body).total_cmp(&gap(b, body)))
    else {
        let short = |ladder: &Ladder| body.position.y - tuning.ladder_reach_up - ladder.bottom;
        let overhead = near()
            .filter(|ladder| gap(ladder, body) <= 0.0)
            .map(|ladder| short(&ladder))
            .filter(|short| (0.0..80.0).contains(short))
            .reduce(f64::min);
        return overhead
            .filter(|_| body.stance == Stance::Grounded && body.keys.up())
            .map(|short| format!("ladder {:.0} px too high: jump and hold Up", short.ceil()));
    };
    match gap(&ladder, body) {
        // Still on the way to it, or already past the nearest point.
        miss if miss > 0.0
            && (body.position.x != before.position.x
                || before.stance == Stance::Airborne && body.velocity.x != 0.0) =>
        {
            None
        }
        miss if miss > 0.0 => Some(format!("ladder {} px out of reach", miss.ceil())),
        _ if ladder::is_behind_wall(body, &ladder, geometry, tuning) => Some("the ladder is behind a wall".to_owned()),
        _ if body.since.ladder.ms(tuning) < tuning.ladder_cooldown_ms => {
            Some("too soon after leaving a ladder (see ladder_cooldown_ms)".to_owned())
        }
        _ => Some("no grabbing while rising (see grab_while_rising)".to_owned()),
    }
}

fn portal(body: &Body, geometry: &Geometry, tuning: &MovementTuning) -> Option<String> {
    let doors = geometry.triggers.all.iter().filter(|trigger| !trigger.on_touch);
    let misses = doors.map(|trigger| {
        (((body.position - trigger.at).abs() - trigger.half_size(tuning)).max_element(), trigger.effect)
    });
    match misses.min_by(|a, b| a.0.total_cmp(&b.0))? {
        (miss, TriggerEffect::Nothing) => (miss <= 0.0).then(|| "this portal leads nowhere".to_owned()),
        (miss, _) if miss > 0.0 => (miss <= NEAR_MISS).then(|| format!("portal {} px out of reach", miss.ceil())),
        _ => Some("too soon after the last portal (see portal_cooldown_ms)".to_owned()),
    }
}

fn walk(body: &Body, held: Keys, geometry: &Geometry, tuning: &MovementTuning) -> Option<String> {
    let direction = body.keys.horizontal();
    let slot = body.floor().filter(|_| body.velocity.x == 0.0)?;
    let floor = body.sees(geometry).foothold(slot);
    let corner = if direction > 0.0 { floor.to } else { floor.from };
    let reason = match direction {
        0.0 if held.has(Keys::LEFT) && body.keys == held => "Left and Right cancel each other",
        0.0 => return None,
        _ if geometry.allowed_dx(body.position.x, direction * 0.01, tuning).abs() < 0.005 => {
            "this is the side of the map"
        }
        _ if body.position.x == corner.x && geometry.info(slot).end(direction > 0.0) == FloorEnd::Wall => {
            "a wall is in the way"
        }
        _ if body
            .sees(geometry)
            .wall_on_the_way(slot, body.position.x, body.position.x + direction * 0.01)
            .is_some() =>
        {
            "a wall is in the way"
        }
        _ => return None,
    };
    Some(reason.to_owned())
}
