//! Which keys a mob presses: wandering, chasing, jumping, and turning at edges.

use bevy::prelude::*;

use super::Mob;
use crate::data::catalog::Gait;
use crate::mechanics::physics::{Body, Geometry, Keys, Movement, MovementTuning, Slot, SpatialIndex};
use crate::play::combat::{Archer, CombatConfig, CombatRng};

/// How far short of an edge a mob turns.
const EDGE_MARGIN: f64 = 12.0;
/// A chasing mob runs this far past the archer before it turns, instead of shaking on the spot.
const OVERRUN: f64 = 30.0;
const WANDER_MS: (f64, f64) = (900.0, 3200.0);
const IDLE_PERCENT: f64 = 30.0;
/// A jumper that keeps walking jumps about this often.
const JUMP_SECONDS: f64 = 1.5;
const LONGEST_JUMP_MS: f64 = 2000.0;
const THROWN_SPEED: f64 = 420.0;

/// A stretch of aimless walking or standing.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Wander {
    /// -1, 1, or 0 to stand still.
    direction: f64,
    ticks_left: u32,
}

pub(crate) fn steer(
    mut mobs: Query<(&mut Mob, &Body, &mut Keys, &Movement)>,
    archers: Query<&Body, With<Archer>>,
    index: Res<SpatialIndex>,
    (rng, config): (Res<CombatRng>, Res<CombatConfig>),
) {
    for (mut mob, body, mut keys, movement) in &mut mobs {
        let gait = mob.gait(&config.rules);
        let (x, (left, right), is_boss) = (body.position().x, mob.patrol, mob.kind(&config.rules).boss);
        let is_patrolled = |direction: f64| if direction < 0.0 { x > left } else { x < right };
        let is_open =
            |direction: f64| has_room(body, direction, &index, movement) && (!is_boss || is_patrolled(direction));
        if !mob.is_alive() || movement.walk_speed == 0.0 || matches!(gait, Gait::Flies | Gait::Still) {
            *keys = Keys::NONE;
            continue;
        } else if mob.attack(&config.rules).is_some() {
            let runs = mob.charging(&config.rules).is_some() && is_open(body.facing());
            *keys = if runs { Keys::toward(body.facing()) } else { Keys::NONE };
            continue;
        } else if gait == Gait::Jumps && body.floor().is_none() {
            *keys = keys.without(Keys::JUMP);
            continue;
        }
        let to_archer = archers
            .iter()
            .map(|archer| archer.position().x - x)
            .min_by(|a, b| a.abs().total_cmp(&b.abs()).then(a.total_cmp(b)));
        let direction = match to_archer.filter(|_| mob.chase_ticks > 0) {
            Some(offset) if offset.abs() < OVERRUN => body.facing(),
            Some(offset) => offset.signum(),
            None => wander(&mut mob, |direction| is_open(direction) && is_patrolled(direction), &rng, movement),
        };
        let belt = body.floor().map_or(0.0, |slot| index.foothold(slot).force);
        *keys = match direction {
            // Standing still on a conveyor would carry it over the edge.
            _ if belt != 0.0 && !is_open(belt.signum()) => Keys::toward(-belt),
            _ if is_open(direction) => Keys::toward(direction),
            _ => Keys::NONE,
        };
        if gait == Gait::Jumps
            && *keys != Keys::NONE
            && mob.own_rng(&rng).chance(100.0 * movement.dt() / JUMP_SECONDS)
            && lands_safely(*body, *keys, &index, movement)
        {
            *keys |= Keys::JUMP;
        }
    }
}

/// Moves mobs that are thrown back. Those on foot stop short of an edge.
pub(crate) fn slide(mut mobs: Query<(&mut Mob, &mut Body)>, config: Res<CombatConfig>, index: Res<SpatialIndex>) {
    for (mut mob, mut body) in mobs.iter_mut().filter(|(mob, _)| mob.thrown.1 > 0) {
        mob.thrown.1 -= 1;
        let x = body.position().x + mob.thrown.0 * THROWN_SPEED * config.movement.dt();
        if mob.gait(&config.rules) == Gait::Flies {
            body.position.x = x.min(index.max.x).max(index.min.x);
        } else if let Some(slot) = body.floor().and_then(|slot| body.sees(&index).floor_along(slot, x))
            && has_room(&body, mob.thrown.0, &index, &config.movement)
        {
            body.stand(slot, x, &index);
        }
    }
}

/// Tries a jump, which must come down on the floors that the mob could have walked along.
fn lands_safely(mut body: Body, keys: Keys, geometry: &Geometry, movement: &MovementTuning) -> bool {
    let (Some(start), direction) = (body.floor(), keys.horizontal()) else { return false };
    body.step(keys | Keys::JUMP, geometry, movement);
    for _ in 0..movement.ticks(LONGEST_JUMP_MS) {
        if let Some(end) = body.floor() {
            return has_room(&body, direction, geometry, movement)
                && geometry.floors_onward(start, direction).take(16).any(|slot| slot == end);
        }
        body.step(keys, geometry, movement);
    }
    false
}

fn wander(mob: &mut Mob, may_go: impl Fn(f64) -> bool, rng: &CombatRng, movement: &MovementTuning) -> f64 {
    let Wander { mut direction, ticks_left: mut ticks } = mob.wander;
    if ticks == 0 {
        let rng = mob.own_rng(rng);
        direction = if rng.chance(IDLE_PERCENT) { 0.0 } else { rng.between(-1.0, 1.0).signum() };
        ticks = movement.ticks(rng.between(WANDER_MS.0, WANDER_MS.1));
    }
    if direction != 0.0 && !may_go(direction) {
        direction = if may_go(-direction) { -direction } else { 0.0 };
    }
    mob.wander = Wander { direction, ticks_left: ticks - 1 };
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
    // The floor that it is already on can only be walked off, however steep it is.
    let can_stand = |&next: &Slot| next == slot || !movement.is_too_steep(geometry.info(next).unit.y);
    let mut way = geometry
        .floors_onward(slot, direction)
        .take_while(can_stand)
        .take_while(|&slot| body.sees(geometry).wall_on_the_way(slot, x, x + ahead).is_none());
    way.any(|slot| body.sees(geometry).foothold(slot).spans(x + ahead))
        && geometry.allowed_dx(x, ahead, movement) == ahead
}
