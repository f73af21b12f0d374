//! Makes the entities match a map, touching only those that differ.

use std::hash::Hash;
use std::sync::Arc;

use bevy::ecs::component::Mutable;
use bevy::ecs::query::QueryFilter;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use smallvec::SmallVec;

use super::Flags;
use crate::data::map::object::{MapObject, ObjectList};
use crate::data::map::{ArtName, Map, Rgb, ThemePart, ViewBounds, object_kinds};
use crate::mechanics::physics::{
    Boundaries, Checkpoint, Foothold, Geometry, Hazard, Ladder, Portal, Scenery, SpatialIndex, index,
};
use crate::plumbing::snapshot::RegisterSnapshot;

/// Marks what a map spawned. Reloading the map leaves all else alone.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct FromMap;

/// One of the map's objects or layers of tiles, as its file has it.
#[derive(Component, Clone, Debug, PartialEq, Deref)]
pub(crate) struct MapPart<T> {
    /// Its place in the map's list.
    pub index: u32,
    #[deref]
    pub part: T,
}

/// The map's settings that only matter to drawing.
#[derive(Resource, Clone, Debug, PartialEq)]
pub(crate) struct MapLook {
    pub theme: ArtName,
    pub hide: Vec<ThemePart>,
    pub background: Option<Rgb>,
    pub music: Option<String>,
    pub view: ViewBounds,
}

impl MapLook {
    fn of(map: &Map) -> Self {
        Self {
            theme: map.theme.clone(),
            hide: map.hide.clone(),
            background: map.background,
            music: map.music.clone(),
            view: map.view,
        }
    }
}

impl Default for MapLook {
    fn default() -> Self {
        Self::of(&Map::default())
    }
}

type IsScenery = Or<(With<Foothold>, With<Ladder>, With<Portal>, With<Hazard>, With<Checkpoint>)>;

pub(crate) fn despawn_all<F: QueryFilter>(world: &mut World) {
    let entities: Vec<Entity> = world.query_filtered::<Entity, F>().iter(world).collect();
    for entity in entities {
        // It may have gone already, as another's child.
        let _ = world.try_despawn(entity);
    }
}

/// Replaces all the scenery, whoever spawned it.
pub(super) fn replace_scenery(world: &mut World, geometry: &Arc<Geometry>) {
    despawn_all::<IsScenery>(world);
    sync_scenery(world, geometry);
}

/// Brings the map's scenery up to `geometry`.
pub(super) fn sync_scenery(world: &mut World, geometry: &Arc<Geometry>) {
    sync_entities(world, geometry.scenery.clone());
    world.insert_resource(geometry.scenery.environment.clone());
    // `Level::install` may come before the physics plugin.
    world.init_resource::<Boundaries>();
    world.init_resource::<SpatialIndex>();
    world.run_system_cached_with(index::rebuild, geometry.clone()).expect("its resources were just added");
}

/// The same for the entities alone, which the index has yet to follow.
pub(super) fn sync_entities(world: &mut World, scenery: Scenery) {
    sync(world, scenery.footholds, |foothold| foothold.id);
    sync(world, scenery.ladders, |ladder| ladder.x.to_bits());
    sync(world, scenery.portals, |portal| portal.id);
    sync(world, scenery.hazards, |hazard| hazard.id);
    sync(world, scenery.checkpoints, |checkpoint| checkpoint.id);
}

/// Brings the [`MapPart`]s and the [`MapLook`] up to `map`. An object that the flags leave out has no entity.
pub(crate) fn sync_parts(world: &mut World, map: &Map) {
    let flags = world.get_resource_or_init::<Flags>().clone();
    macro_rules! sync_each {
        ($($part:ident in $field:ident,)*) => {
            $(sync_list(world, map.$field.objects(), |it| it.condition().is_none_or(|it| flags.allows(it)));)*
        };
    }
    object_kinds!(sync_each);
    sync_list(world, &map.tiles, |_| true);
    sync_list(world, &map.tilemaps, |_| true);
    world.get_resource_or_init::<MapLook>().set_if_neq(MapLook::of(map));
}

pub(super) fn register_snapshot(world: &mut World) {
    fn register<T: Clone + PartialEq + Send + Sync + 'static>(world: &mut World, _: &[T]) {
        world.snapshot_component::<MapPart<T>>();
    }
    let map = Map::default();
    macro_rules! register_each {
        ($($part:ident in $field:ident,)*) => { $(register(world, map.$field.objects());)* };
    }
    object_kinds!(register_each);
    register(world, &map.tiles);
    register(world, &map.tilemaps);
    world.snapshot_component::<FromMap>().snapshot_resource::<MapLook>();
}

fn sync_list<T: Clone + PartialEq + Send + Sync + 'static>(
    world: &mut World,
    list: &[T],
    is_there: impl Fn(&T) -> bool,
) {
    let parts =
        (0..).zip(list).filter(|(_, part)| is_there(part)).map(|(index, part)| MapPart { index, part: part.clone() });
    sync(world, parts, |part| part.index);
}

/// Makes the map's `C` entities equal `wanted`. One whose `key` is still wanted keeps its entity.
pub(super) fn sync<C: Component<Mutability = Mutable> + PartialEq, K: Hash + Eq>(
    world: &mut World,
    wanted: impl IntoIterator<Item = C>,
    key: impl Fn(&C) -> K,
) {
    let mut query = world.query_filtered::<(Entity, &mut C), With<FromMap>>();
    let mut existing: HashMap<K, SmallVec<[(Entity, Mut<C>); 1]>> = HashMap::new();
    for (entity, component) in query.iter_mut(world) {
        existing.entry(key(&component)).or_default().push((entity, component));
    }
    existing.values_mut().for_each(|same| same.reverse());
    let mut missing = Vec::new();
    for component in wanted {
        match existing.get_mut(&key(&component)).and_then(SmallVec::pop) {
            Some((_, mut old)) => _ = old.set_if_neq(component),
            None => missing.push((component, FromMap)),
        }
    }
    let mut unwanted: Vec<Entity> = existing.into_values().flatten().map(|(entity, _)| entity).collect();
    // The order of a hash map must not decide which entities are reused next.
    unwanted.sort_unstable();
    for entity in unwanted {
        let _ = world.try_despawn(entity);
    }
    world.spawn_batch(missing);
    world.flush();
}
