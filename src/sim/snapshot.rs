//! The whole simulation as plain data.

use std::sync::Arc;

use bevy::prelude::*;

use super::{TickCount, Tuning};
use crate::combat::{Archer, Arrow, CombatConfig, CombatRng, LiveVerifier, Loot, Mob, Shot};
use crate::game::Game;
use crate::level::{self, EnteredMap, FromMap, Level, MapProgress, OpenGame, Player};
use crate::physics::{Body, Keys, MapClock, Movement, SpatialIndex, index};
use crate::progression::{Panel, Progress};

/// Everything that the next tick depends on. It holds no `Entity`, so it restores into any
/// [`Simulation`](super::Simulation). The map is shared, not copied.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub(crate) tick: TickCount,
    pub(crate) level: Level,
    index: SpatialIndex,
    pub(crate) tuning: Tuning,
    progress: MapProgress,
    gained: Progress,
    panel: Panel,
    game: Option<Game>,
    clock: MapClock,
    config: CombatConfig,
    rng: CombatRng,
    live_verifier: LiveVerifier,
    actors: Vec<Actor>,
}

/// An entity that the tick moves.
#[derive(Clone, Debug, PartialEq)]
struct Actor {
    body: Option<(Body, Keys, Movement)>,
    is_player: bool,
    is_from_map: bool,
    archer: Option<Archer>,
    mob: Option<Mob>,
    loot: Option<Loot>,
    arrow: Option<Arrow>,
    shot: Option<Shot>,
}

type IsActor = Or<(With<Body>, With<Arrow>, With<Shot>)>;

impl Snapshot {
    pub(crate) fn take(world: &mut World) -> Self {
        // Footholds edited since the last tick belong in it too.
        world.run_system_cached(index::refresh).expect("the physics plugin is there");
        let entities: Vec<Entity> = world.query_filtered::<Entity, IsActor>().iter(world).collect();
        let mut actors: Vec<Actor> = entities.into_iter().map(|entity| Actor::of(world.entity(entity))).collect();
        actors.sort_by_key(|actor| {
            let serial = actor.loot.as_ref().map(|loot| loot.serial).or(actor.arrow.as_ref().map(|arrow| arrow.serial));
            let serial = serial.or(actor.shot.as_ref().map(|shot| shot.serial));
            (!actor.is_player, serial, actor.mob.as_ref().map(Mob::id))
        });
        Self {
            tick: *world.resource(),
            level: world.resource::<Level>().clone(),
            index: world.resource::<SpatialIndex>().clone(),
            tuning: world.resource::<Tuning>().clone(),
            progress: world.resource::<MapProgress>().clone(),
            gained: world.resource::<Progress>().clone(),
            panel: world.resource::<Panel>().clone(),
            game: OpenGame::of(world).cloned(),
            clock: *world.resource(),
            config: world.resource::<CombatConfig>().clone(),
            rng: world.resource::<CombatRng>().clone(),
            live_verifier: world.resource::<LiveVerifier>().clone(),
            actors,
        }
    }

    pub(crate) fn actor_count(&self) -> usize {
        self.actors.len()
    }

    pub(crate) fn restore(&self, world: &mut World) {
        level::despawn_all::<IsActor>(world);
        world.run_system_cached(index::refresh).expect("the physics plugin is there");
        // The view rebuilds what is marked as changed, so what is the same is left alone.
        if !Arc::ptr_eq(world.resource::<SpatialIndex>(), &self.index) {
            world.insert_resource(self.index.scenery.boundaries);
            level::replace_scenery(world, &self.index);
        }
        if world.resource::<Level>().source != self.level.source {
            world.insert_resource(EnteredMap);
        }
        if !Arc::ptr_eq(&world.resource::<Level>().map, &self.level.map) {
            level::sync_parts(world, &self.level.map);
            world.insert_resource(self.level.clone());
        }
        world.insert_resource(self.tick);
        world.insert_resource(self.clock);
        world.insert_resource(self.tuning.clone());
        world.insert_resource(self.config.clone());
        world.insert_resource(self.progress.clone());
        world.insert_resource(self.gained.clone());
        world.insert_resource(self.panel.clone());
        level::sync_game(world, self.game.clone());
        world.insert_resource(self.rng.clone());
        world.insert_resource(self.live_verifier.clone());
        for actor in &self.actors {
            actor.clone().spawn(world);
        }
    }
}

impl Actor {
    fn of(entity: EntityRef) -> Self {
        Self {
            body: entity
                .get_components::<(&Body, &Keys, &Movement)>()
                .ok()
                .map(|(body, keys, movement)| (*body, *keys, movement.clone())),
            is_player: entity.contains::<Player>(),
            is_from_map: entity.contains::<FromMap>(),
            archer: entity.get().cloned(),
            mob: entity.get().cloned(),
            loot: entity.get().cloned(),
            arrow: entity.get().cloned(),
            shot: entity.get().cloned(),
        }
    }

    fn spawn(self, world: &mut World) {
        fn insert(entity: &mut EntityWorldMut, part: Option<impl Bundle>) {
            if let Some(part) = part {
                entity.insert(part);
            }
        }
        let entity = &mut world.spawn_empty();
        insert(entity, self.body);
        insert(entity, self.is_player.then_some(Player));
        insert(entity, self.is_from_map.then_some(FromMap));
        insert(entity, self.archer);
        insert(entity, self.mob);
        insert(entity, self.loot);
        insert(entity, self.arrow);
        insert(entity, self.shot);
    }
}
