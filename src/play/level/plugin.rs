//! Keeps the world in step with a map that is a Bevy asset.

use bevy::asset::LoadState;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

use super::asset::{LevelLoader, neighbour};
use super::crossing::exit_entered;
use super::{Crossing, Level, MapProgress, Player, enter, reload};
use crate::mechanics::physics::{PhysicsPlugin, PhysicsSystems, Portal};
use crate::play::combat::CombatConfig;
use crate::plumbing::snapshot::RegisterSnapshot;

/// Loads RON maps as [`Level`] assets, and spawns the [`CurrentMap`]. Add it after Bevy's `AssetPlugin`.
///
/// - The map's footholds, ladders and portals become entities, and each [`Player`] is put at its spawn. Its
///   mobs are spawned too, if the [`CombatPlugin`](crate::combat::CombatPlugin) is there.
/// - When the asset changes, as it does on each save if the asset server watches for changes, only the
///   entities that differ are touched. A file that cannot be read is logged, and the last good map stays.
/// - When a [`Player`] enters a portal to `"cave"` in `maps/town.ron`, `maps/cave.ron` becomes the current map.
/// - Its switches work, and its parts come and go with their flags.
/// - Leaving a map despawns what that map spawned, and all arrows and loot. Footholds and mobs of your own stay.
pub struct LevelPlugin {
    schedule: InternedScheduleLabel,
}

impl LevelPlugin {
    /// `schedule` is the one that the physics runs in.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

/// The map to be in. Insert or change it to go to that map's spawn, as soon as it has loaded.
#[derive(Resource, Reflect, Clone, Debug, PartialEq)]
#[reflect(Resource, Clone)]
pub struct CurrentMap(pub Handle<Level>);

/// The map whose entities are in the world.
#[derive(Resource, Clone, Default, PartialEq)]
struct SpawnedMap(Option<Handle<Level>>);

/// A portal's map while it loads, with the name of the portal to come out of.
#[derive(Resource, Default)]
struct NextMap(Option<(Handle<Level>, Option<String>)>);

impl Plugin for LevelPlugin {
    fn build(&self, app: &mut App) {
        PhysicsPlugin::require(app, self.schedule);
        super::register_snapshot(app.world_mut());
        super::switches::add_to(app, self.schedule);
        app.snapshot_resource::<CurrentMap>()
            .snapshot_resource::<SpawnedMap>()
            .init_asset::<Level>()
            .init_asset_loader::<LevelLoader>()
            .init_resource::<SpawnedMap>()
            .init_resource::<NextMap>()
            .register_type::<(CurrentMap, Player)>()
            .add_systems(self.schedule, exit_entered.pipe(load_map_behind_portal).after(PhysicsSystems::Finish))
            .add_systems(
                PreUpdate,
                (finish_crossing, follow_current_map).chain().run_if(resource_exists::<CurrentMap>),
            );
    }
}

fn load_map_behind_portal(
    In(portal): In<Option<Portal>>,
    server: Res<AssetServer>,
    spawned: Res<SpawnedMap>,
    mut next: ResMut<NextMap>,
) {
    let Some(portal) = portal else { return };
    let Some(from) = spawned.0.as_ref().and_then(Handle::path) else {
        return warn!("a portal cannot find its map, since this one was not loaded from a file");
    };
    match neighbour(from, portal.to_map.as_deref().unwrap_or_default()) {
        Ok(path) => next.0 = Some((server.load(path), portal.to_portal)),
        Err(error) => error!("{error}"),
    }
}

fn finish_crossing(
    mut commands: Commands,
    (levels, server): (Res<Assets<Level>>, Res<AssetServer>),
    mut next: ResMut<NextMap>,
    mut current: ResMut<CurrentMap>,
    mut spawned: ResMut<SpawnedMap>,
) {
    let has_settled = |(handle, _): &mut (Handle<Level>, _)| {
        levels.contains(handle.id()) || matches!(server.load_state(handle.id()), LoadState::Failed(_))
    };
    let Some((handle, arrival)) = next.0.take_if(has_settled) else { return };
    // The asset server has logged why a map failed, and the player stays in this one.
    let Some(level) = levels.get(&handle).cloned() else { return };
    commands.queue(move |world: &mut World| Crossing { level, arrival }.finish(world));
    spawned.0 = Some(handle.clone());
    current.0 = handle;
}

fn follow_current_map(
    mut commands: Commands,
    mut events: MessageReader<AssetEvent<Level>>,
    (current, levels): (Res<CurrentMap>, Res<Assets<Level>>),
    combat: Option<Res<CombatConfig>>,
    mut spawned: ResMut<SpawnedMap>,
    mut next: ResMut<NextMap>,
) {
    let is_modified = events.read().filter(|event| event.is_modified(&current.0)).count() > 0;
    let Some(level) = levels.get(&current.0) else { return };
    if spawned.0.as_ref() != Some(&current.0) {
        let level = level.clone();
        spawned.0 = Some(current.0.clone());
        next.0 = None;
        commands.insert_resource(MapProgress::new(combat.is_some()));
        commands.queue(move |world: &mut World| enter(world, level, None));
    } else if is_modified {
        let level = level.clone();
        commands.queue(move |world: &mut World| reload(world, level));
    }
}
