//! Gives the map its part of the game's own data, while there is any.

use std::sync::Arc;

use bevy::prelude::*;

use super::spawn::sync_scenery;
use super::{Flags, Level, MapProgress, respawn_mobs};
use crate::data::game_files::{GameFiles, GameLayer, GameMap};
use crate::mechanics::physics::{Geometry, Hazard, SpatialIndex};
use crate::play::combat::{CombatConfig, Inventory, Item, Loot, Traps};

#[derive(Resource, Clone, Default, PartialEq)]
pub(crate) struct OpenGame {
    pub game: Option<GameFiles>,
    /// What that has for the map that the player is in.
    pub map: Option<Arc<GameMap>>,
}

impl OpenGame {
    pub fn of(world: &World) -> Option<&GameFiles> {
        world.get_resource::<Self>()?.game.as_ref()
    }
}

/// Puts `game` in force. The mobs start afresh, as what it says they are.
pub(crate) fn open_game(world: &mut World, game: GameFiles) {
    sync_game(world, Some(game));
    respawn_mobs(world, world.resource::<MapProgress>().with_mobs);
    super::switches::sync_targets(world);
}

/// Brings the NPCs, traps and art up to `game` and the [`Level`].
pub(crate) fn sync_game(world: &mut World, game: Option<GameFiles>) {
    let id = world.resource::<Level>().map.id_in_game().filter(|_| game.is_some());
    let mut open = world.get_resource_or_init::<OpenGame>();
    if open.game != game || open.map.as_ref().map(|map| map.id) != id {
        *open = OpenGame { map: game.as_ref().zip(id).map(|(game, id)| game.scenery(id)), game };
    }
    let map = open.map.clone();
    let level = world.resource::<Level>();
    let traps = Vec::from_iter(map.iter().flat_map(|map| level.traps(map)));
    if !world.resource::<SpatialIndex>().scenery.hazards.iter().filter(|hazard| hazard.is_trap()).eq(&traps) {
        sync_scenery(world, &with_traps(level.geometry_on(&world.resource::<Flags>().board), traps));
    }
    let with_mobs = world.resource::<MapProgress>().with_mobs;
    world.get_resource_or_init::<Traps>().of = map.filter(|_| with_mobs);
    lay_game_over_rules(world);
}

pub(crate) fn lay_game_over_rules(world: &mut World) {
    // A host's game may have no fight.
    _ = world.run_system_cached(follow_items);
}

/// Keeps the rules up with the map, and with the game's own items that are carried or lie about.
pub(crate) fn follow_items(
    mut commands: Commands,
    (open, level, config): (Res<OpenGame>, Option<Res<Level>>, Option<ResMut<CombatConfig>>),
    (bags, loot): (Query<&Inventory>, Query<(Entity, &Loot)>),
) {
    let Some((game, mut config)) = open.game.clone().zip(config) else { return };
    let mut layer = GameLayer { map: open.map.clone().zip(level.map(|it| it.source.name())), ..GameLayer::of(game) };
    layer.items.extend(bags.iter().flat_map(|bag| bag.items.keys()).filter_map(|name| name.parse::<u32>().ok()));
    for (entity, loot) in &loot {
        let Item::Named(name) = loot.item() else { continue };
        let is_listed = config.rules.adventure().is_some_and(|adventure| adventure.item(&name).is_some());
        match name.parse() {
            // A table may name what the data lacks.
            Ok(id) if !is_listed && layer.game.item(id).is_none() => commands.entity(entity).despawn(),
            id => layer.items.extend(id.ok()),
        }
    }
    if config.layer() != Some(&layer) {
        config.lay(layer);
    }
}

impl Level {
    /// Its geometry as it is played with the game's data, whose traps are hazards. This is the one to search.
    pub(crate) fn geometry_in(&self, game: Option<&GameFiles>) -> Arc<Geometry> {
        let map = self.source.game().or(game).zip(self.map.id_in_game()).map(|(game, id)| game.scenery(id));
        with_traps(self.geometry.clone(), map.iter().flat_map(|map| self.traps(map)).collect())
    }

    /// They are numbered after the map's own hazards.
    fn traps<'a>(&self, map: &'a GameMap) -> impl Iterator<Item = Hazard> + use<'a> {
        (self.map.hazards.len() as u32..).zip(&map.traps).map(|(id, trap)| trap.hazard(id))
    }
}

fn with_traps(geometry: Arc<Geometry>, traps: Vec<Hazard>) -> Arc<Geometry> {
    if traps.is_empty() {
        return geometry;
    }
    let mut scenery = geometry.scenery.clone();
    scenery.hazards.extend(traps);
    Arc::new(Geometry::new(scenery))
}
