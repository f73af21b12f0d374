//! The whole simulation as plain data.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;

use super::{TickCount, Tuning};
use crate::combat::{Archer, Arrow, Loot, Mob, Referee, Setup, Streams};
use crate::physics::{Body, Keys, Movement, SpatialIndex, index};
use crate::world::{Level, Player, Visit};

/// Everything that the next tick depends on. It holds no `Entity`, so it restores into any
/// [`Simulation`](super::Simulation). The map is shared, not copied.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub(crate) tick: TickCount,
    pub(crate) level: Level,
    index: SpatialIndex,
    pub(crate) tuning: Tuning,
    visit: Visit,
    streams: Streams,
    referee: Referee,
    actors: Vec<Actor>,
}

/// An entity that the tick moves.
#[derive(Clone, Debug, PartialEq)]
struct Actor {
    body: Option<(Body, Keys, Movement)>,
    is_player: bool,
    archer: Option<Archer>,
    mob: Option<Mob>,
    loot: Option<Loot>,
    arrow: Option<Arrow>,
}

type IsActor = Or<(With<Body>, With<Arrow>)>;

impl Snapshot {
    pub(crate) fn take(world: &mut World) -> Self {
        // Footholds edited since the last tick belong in it too.
        world.run_system_once(index::refresh).expect("the physics plugin is there");
        let entities: Vec<Entity> = world.query_filtered::<Entity, IsActor>().iter(world).collect();
        let mut actors: Vec<Actor> = entities.into_iter().map(|entity| Actor::of(world.entity(entity))).collect();
        actors.sort_by_key(|actor| {
            let serial = actor.loot.as_ref().map(|loot| loot.serial).or(actor.arrow.as_ref().map(|arrow| arrow.serial));
            (!actor.is_player, serial, actor.mob.as_ref().map(Mob::id))
        });
        Self {
            tick: *world.resource(),
            level: world.resource::<Level>().clone(),
            index: world.resource::<SpatialIndex>().clone(),
            tuning: world.resource::<Tuning>().clone(),
            visit: world.resource::<Visit>().clone(),
            streams: world.resource::<Streams>().clone(),
            referee: world.resource::<Referee>().clone(),
            actors,
        }
    }

    pub(crate) fn restore(&self, world: &mut World) {
        let old: Vec<Entity> = world.query_filtered::<Entity, IsActor>().iter(world).collect();
        for entity in old {
            world.despawn(entity);
        }
        world.run_system_once(index::refresh).expect("the physics plugin is there");
        if !std::sync::Arc::ptr_eq(world.resource::<SpatialIndex>(), &self.index) {
            index::install(world, self.index.0.clone());
        }
        // The view rebuilds its scene whenever the level is marked as changed.
        if !std::sync::Arc::ptr_eq(&world.resource::<Level>().map, &self.level.map) {
            world.insert_resource(self.level.clone());
        }
        world.insert_resource(self.tick);
        world.insert_resource(self.tuning.clone());
        world.insert_resource(Setup::new(&self.tuning));
        world.insert_resource(self.visit.clone());
        world.insert_resource(self.streams.clone());
        world.insert_resource(self.referee.clone());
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
            archer: entity.get().cloned(),
            mob: entity.get().cloned(),
            loot: entity.get().cloned(),
            arrow: entity.get().cloned(),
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
        insert(entity, self.archer);
        insert(entity, self.mob);
        insert(entity, self.loot);
        insert(entity, self.arrow);
    }
}
