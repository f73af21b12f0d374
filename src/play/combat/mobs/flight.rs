//! Mobs that fly or swim. They pass through the map, so what the physics did to them is undone.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::Mob;
use crate::data::catalog::Gait;
use crate::mechanics::physics::{Body, Geometry, Movement, SpatialIndex};
use crate::play::combat::{Archer, CombatConfig, CombatRng};

/// How far to either side it looks for its next goal.
const ROAM: f64 = 250.0;
/// How high over the floor its goals are. The lowest are in an archer's line.
const HEIGHTS: (f64, f64) = (10.0, 150.0);
const ARRIVED: f64 = 20.0;
/// About how long it takes to turn.
const TURN_SECONDS: f64 = 0.35;

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct MobFlight {
    goal: Option<DVec2>,
    velocity: DVec2,
}

pub(crate) fn fly(
    mut mobs: Query<(&mut Mob, &mut Body, &Movement)>,
    archers: Query<&Body, (With<Archer>, Without<Mob>)>,
    (config, index, rng): (Res<CombatConfig>, Res<SpatialIndex>, Res<CombatRng>),
) {
    for (mut mob, mut body, movement) in &mut mobs {
        if mob.gait(&config.rules) != Gait::Flies {
            continue;
        }
        let from = body.previous;
        let prey = archers.iter().map(|archer| archer.position() - DVec2::Y * HEIGHTS.0);
        let prey = prey.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).filter(|_| mob.chase_ticks > 0);
        // It finishes each pass, and so swoops to and fro instead of hanging on the archer.
        let goal = match (mob.flight.goal.filter(|goal| goal.distance(from) > ARRIVED), prey) {
            (_, Some(prey)) if prey.distance(from) > 4.0 * ARRIVED => prey,
            (Some(goal), _) => goal,
            _ => next_goal(&mut mob, from, &index, &rng),
        };
        let is_free = mob.is_alive() && mob.flinch_ticks == 0 && mob.attack(&config.rules).is_none();
        let wanted = (goal - from).normalize_or_zero() * movement.walk_speed;
        let eased = mob.flight.velocity.lerp(wanted, (movement.dt() / TURN_SECONDS).min(1.0));
        let velocity = if is_free { eased } else { DVec2::ZERO };
        mob.flight = MobFlight { goal: Some(goal), velocity };
        body.teleport(from + velocity * movement.dt());
        (body.previous, body.events) = (from, default());
        if velocity.x != 0.0 {
            body.facing_left = velocity.x < 0.0;
        }
    }
}

fn next_goal(mob: &mut Mob, from: DVec2, geometry: &Geometry, rng: &CombatRng) -> DVec2 {
    let ((left, right), home, rng) = (mob.patrol, mob.home, mob.own_rng(rng));
    let x = rng.between(from.x - ROAM, from.x + ROAM).min(right.min(geometry.max.x)).max(left.max(geometry.min.x));
    let floor =
        geometry.at_rest().floor_near(home.with_x(x), HEIGHTS.1, HEIGHTS.1).map(|slot| geometry.foothold(slot).y_at(x));
    DVec2::new(x, floor.unwrap_or(home.y) - rng.between(HEIGHTS.0, HEIGHTS.1))
}
