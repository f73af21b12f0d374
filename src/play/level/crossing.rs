//! Changing the map, which happens between ticks: entering one, reloading it, and crossing a portal.

use bevy::prelude::*;

use super::mobs::{IsInFight, sync_mobs};
use super::spawn::sync_scenery;
use super::{Flags, FromMap, Level, MapProgress, MapSource, OpenGame, Player, despawn_all, sync_game, sync_parts};
use crate::data::tuning::Rules;
use crate::mechanics::physics::{Body, MapClock, Movement, Portal, SpatialIndex, set_clock};
use crate::play::combat::{CombatConfig, PlayerId, by_id};
use crate::plumbing::error::{Error, Result};

/// Marked as changed when the players are put into a map, and not when the map is edited.
#[derive(Resource, Clone, PartialEq)]
pub(crate) struct EnteredMap(pub MapSource);

/// An error if the map names a mob that `rules` do not have.
pub(crate) fn check_mobs(level: &Level, rules: &Rules) -> Result<()> {
    let placed = || level.map.mobs.iter().map(|mob| &*mob.kind);
    let phases = rules
        .catalog
        .mobs
        .iter()
        .filter(|kind| !kind.phases.is_empty())
        .filter(|kind| placed().any(|it| rules.catalog.mob_name(it) == kind.name));
    let summoned = phases.flat_map(|kind| &kind.phases).flat_map(|phase| phase.summons.names()).map(|name| &**name);
    rules.catalog.check_mobs(placed().chain(summoned)).map_err(|error| error.in_file(level.source.label()))
}

/// The latest version of a map, if it can be played in `world`.
pub(crate) fn playable(source: MapSource, world: &World) -> Result<Level> {
    let level = source.latest(world)?;
    if world.resource::<MapProgress>().with_mobs {
        check_mobs(&level, &world.resource::<CombatConfig>().rules)?;
    }
    Ok(level)
}

/// Moves the players to another map: to the named portal if it exists, or else to the spawn.
pub(crate) fn enter(world: &mut World, level: Level, arrival: Option<&str>) {
    despawn_all::<Or<(With<FromMap>, IsInFight)>>(world);
    world.insert_resource(EnteredMap(level.source.clone()));
    set_clock(world, 0.0);
    world.get_resource_or_init::<Flags>().enter(level.wiring.clone());
    reload(world, level);

    let index = world.resource::<SpatialIndex>().clone();
    let name = arrival.filter(|name| !name.is_empty());
    let portal = index.scenery.portals.iter().find(|portal| Some(portal.name.as_str()) == name);
    for (mut body, movement) in world.query_filtered::<(&mut Body, &Movement), With<Player>>().iter_mut(world) {
        // The ids that it remembers were the last map's.
        body.touched = default();
        body.checkpoint = None;
        match portal {
            Some(portal) => body.arrive(portal.position, &index, movement),
            None => body.respawn(&index, movement),
        }
    }
    let mut progress = world.resource_mut::<MapProgress>();
    *progress = MapProgress::new(progress.with_mobs);
}

/// Swaps the map under everyone's feet. What has not changed in it keeps its entity and its state.
pub(crate) fn reload(world: &mut World, level: Level) {
    let clock_ms = world.resource::<MapClock>().ms;
    let mut flags = world.get_resource_or_init::<Flags>();
    flags.rewire(level.wiring.clone(), clock_ms);
    let geometry = level.geometry_on(&flags.board);
    sync_scenery(world, &geometry);
    sync_parts(world, &level.map);
    let game = level.source.game().or(OpenGame::of(world)).cloned();
    world.insert_resource(level);
    sync_game(world, game);
    sync_mobs(world);
    super::switches::sync_targets(world);
}

/// The portal to another map that a player entered in the last tick.
pub(super) fn exit_entered(
    players: Query<(&PlayerId, &Body), With<Player>>,
    index: Res<SpatialIndex>,
) -> Option<Portal> {
    by_id(players).into_iter().find_map(|(_, body)| index.exit_entered(body)).cloned()
}

/// A trip through a portal, with the map behind it loaded. The window fades out before it finishes.
pub(crate) struct Crossing {
    pub(super) level: Level,
    /// The name of the portal to come out of.
    pub(super) arrival: Option<String>,
}

impl Crossing {
    /// The trip that a player began in the last tick, if any. It takes them all. An error means that the map behind the
    /// portal could not be opened.
    pub fn begun(world: &mut World) -> Result<Option<Self>> {
        let Some(portal) = world.run_system_cached(exit_entered).ok().flatten() else { return Ok(None) };
        let source = &world.resource::<Level>().source;
        let name = portal.to_map.as_deref().unwrap_or_default();
        let dead = |cause: Error| Error::new(format!("this portal leads nowhere: {cause}")).in_file(source.label());
        let level = playable(source.neighbour(name, OpenGame::of(world)).map_err(dead)?, world)?;
        Ok(Some(Self { level, arrival: portal.to_portal }))
    }

    pub fn finish(self, world: &mut World) {
        enter(world, self.level, self.arrival.as_deref());
        // Coming out at the spawn is an arrival too, where starting there is not.
        let index = world.resource::<SpatialIndex>().clone();
        for (mut body, movement) in world.query_filtered::<(&mut Body, &Movement), With<Player>>().iter_mut(world) {
            body.wait_to_leave_triggers(&index, movement);
        }
    }
}
