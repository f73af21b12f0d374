//! A map's life as entities: entering, reloading, and leaving by a portal. Maps change between ticks.

mod level;

use bevy::math::DVec2;
use bevy::prelude::*;

pub use level::Level;
pub(crate) use level::Source;

use crate::combat::{Arrow, Loot, Mob};
use crate::error::{Error, Result, quoted};
use crate::map::{Point, Portal};
use crate::physics::{Body, BodyEvent, Effect, Movement, Stance};

/// How near the goal the player must stand to finish.
const GOAL_REACH: DVec2 = DVec2::new(40.0, 20.0);

/// Marks the body that the keys and the camera belong to.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Player;

/// The player's stay in the current map.
#[derive(Resource, Clone, Debug, PartialEq)]
pub(crate) struct Visit {
    pub with_mobs: bool,
    /// Time in this map, which stops at its goal.
    pub elapsed_ms: f64,
    pub reached_goal: bool,
}

pub(crate) fn time_visit(
    mut visit: ResMut<Visit>,
    level: Res<Level>,
    players: Query<(&Body, &Movement), With<Player>>,
) {
    if let (false, Ok((body, movement))) = (visit.reached_goal, players.single()) {
        let is_near = |goal: Point| (goal.vector() - body.position()).abs().cmple(GOAL_REACH).all();
        visit.elapsed_ms += movement.tick_ms;
        visit.reached_goal = body.stance() == Stance::Grounded && level.map.goal.is_some_and(is_near);
    }
}

/// Runs `change` on the player's body, if there is one.
pub(crate) fn with_player<T>(world: &mut World, change: impl FnOnce(&mut Body, &Movement) -> T) -> Option<T> {
    let mut players = world.query_filtered::<(&mut Body, &Movement), With<Player>>();
    players.iter_mut(world).next().map(|(mut body, movement)| change(&mut body, movement))
}

/// Swaps the map under the player, who stays in place.
pub(crate) fn replace_level(world: &mut World, level: Level) {
    level.install(world);
    world.insert_resource(level);
    populate(world, world.resource::<Visit>().with_mobs);
}

/// Clears mobs, arrows and loot away, and spawns the map's mobs afresh if they are wanted.
pub(crate) fn populate(world: &mut World, with_mobs: bool) {
    let inhabitants: Vec<Entity> =
        world.query_filtered::<Entity, Or<(With<Mob>, With<Arrow>, With<Loot>)>>().iter(world).collect();
    for entity in inhabitants {
        world.despawn(entity);
    }
    world.resource_mut::<Visit>().with_mobs = with_mobs;
    let map = world.resource::<Level>().map.clone();
    for (id, spawn) in (0..).zip(&map.mobs).filter(|_| with_mobs) {
        let Point(left, right) = spawn.patrol.unwrap_or(Point(f64::MIN, f64::MAX));
        world.spawn((Mob::new(id, &spawn.kind, spawn.at.vector(), (left, right)), Body::new(spawn.at.vector())));
    }
}

/// Moves the player to another map: to the named portal if it exists, or else to the spawn.
pub(crate) fn enter(world: &mut World, level: Level, portal: Option<&str>) {
    replace_level(world, level.clone());
    with_player(world, |body, movement| match portal.and_then(|name| level.map.portal(name)) {
        Some(portal) => body.arrive(portal.at.vector(), movement),
        None => body.respawn(&level.geometry, movement),
    });
    let mut visit = world.resource_mut::<Visit>();
    (visit.elapsed_ms, visit.reached_goal) = (0.0, false);
}

/// The portal to another map that `body` entered in the last tick.
pub(crate) fn exit_taken<'a>(body: &Body, level: &'a Level) -> Option<&'a Portal> {
    let trigger = level.geometry.scenery.triggers.get(body.trigger as usize)?;
    (body.did(BodyEvent::Portal) && trigger.effect == Effect::Exit).then(|| &level.map.portals[trigger.id as usize])
}

/// Loads the map behind `portal`.
pub(crate) fn destination(portal: &Portal, level: &Level) -> Result<Level> {
    let name = portal.to_map.as_deref().unwrap_or_default();
    let missing = || {
        Error::new(format!("this portal leads to map {}, which is not beside this one", quoted(name)))
            .in_file(level.source.label())
    };
    level.source.neighbour(name).ok_or_else(missing)?.load()
}
