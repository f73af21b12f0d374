//! Keeps a mob at each of the map's mob spawns.

use std::collections::{HashMap, HashSet};

use bevy::prelude::*;

use super::{Flags, FromMap, MapPart, MapProgress, OpenGame, despawn_all, sync_game};
use crate::data::map::MobSpawn;
use crate::mechanics::physics::Body;
use crate::play::combat::{Arrow, CombatConfig, Loot, Mob, Shot, Summoned};
use crate::plumbing::number::Point;

/// The map's own mobs, and whatever any fight has left lying or flying.
pub(super) type IsInFight = Or<((With<Mob>, With<FromMap>), With<Summoned>, With<Arrow>, With<Loot>, With<Shot>)>;

/// Clears mobs, arrows and loot away, and spawns the map's mobs afresh if they are wanted. Traps go with them.
pub(crate) fn respawn_mobs(world: &mut World, with_mobs: bool) {
    despawn_all::<IsInFight>(world);
    world.resource_mut::<MapProgress>().with_mobs = with_mobs;
    sync_game(world, OpenGame::of(world).cloned());
    sync_mobs(world);
}

/// A mob whose spawn is still in the map goes on as it was. The others go, and new spawns get theirs.
pub(super) fn sync_mobs(world: &mut World) {
    let mut wanted: Vec<MapPart<MobSpawn>> = Vec::new();
    if world.resource::<MapProgress>().with_mobs {
        wanted.extend(world.query::<&MapPart<MobSpawn>>().iter(world).cloned());
        wanted.sort_by_key(|spawn| spawn.index);
    }
    let data = world.get_resource::<CombatConfig>().map(|config| config.rules.catalog.clone());
    let new_mob = |id: u32, spawn: &MobSpawn| {
        let kind = data.as_ref().map_or_else(|| spawn.kind.clone(), |data| data.mob_name(&spawn.kind));
        let Point(left, right) = spawn.patrol.unwrap_or(Point(f64::MIN, f64::MAX));
        Mob::new(id, &kind, spawn.at.vector(), (left, right))
    };
    let mut living: HashMap<_, Vec<Entity>> = HashMap::new();
    for (entity, mob) in world.query_filtered::<(Entity, &Mob), With<FromMap>>().iter(world) {
        living.entry(mob.spawn_key()).or_default().push(entity);
    }
    let Flags { wiring, board, .. } = world.resource::<Flags>().clone();
    let group_of = |spawn: &MapPart<MobSpawn>| {
        wiring.causes.iter().position(|it| it.mobs.binary_search(&(spawn.index as usize)).is_ok())
    };
    wanted.retain(|spawn| {
        let entity = living.get_mut(&new_mob(0, spawn).spawn_key()).and_then(Vec::pop);
        entity
            .and_then(|entity| world.get_mut::<Mob>(entity))
            .into_iter()
            .for_each(|mut it| it.group = group_of(spawn));
        entity.is_none() && group_of(spawn).is_none_or(|group| board.set >> group & 1 == 0)
    });
    let mut unwanted: Vec<Entity> = living.into_values().flatten().collect();
    unwanted.sort_unstable();
    for entity in unwanted {
        world.despawn(entity);
    }

    // A mob's id is its place in the map's list, unless another has it.
    let taken: HashSet<u32> = world.query::<&Mob>().iter(world).map(Mob::id).collect();
    let mut id = 0;
    for spawn in wanted {
        id = id.max(spawn.index);
        while taken.contains(&id) {
            id += 1;
        }
        let mut mob = new_mob(id, &spawn);
        mob.group = group_of(&spawn);
        mob.in_game = OpenGame::of(world).and_then(|game| game.mob(spawn.kind.parse().ok()?).ok());
        let respawns = world.get_resource::<OpenGame>().into_iter().flat_map(|it| &it.map).flat_map(|it| &it.respawns);
        mob.respawn_ms = respawns.into_iter().find(|(at, _)| *at == spawn.at).map(|(_, ms)| *ms);
        world.spawn((mob, Body::new(spawn.at.vector()), FromMap));
        id += 1;
    }
}
