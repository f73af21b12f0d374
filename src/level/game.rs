//! Gives the map its part of the game's own data, while there is any.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Level, MapProgress, respawn_mobs};
use crate::combat::Traps;
use crate::game::{Game, GameMap};

#[derive(Resource, Clone, Default)]
pub(crate) struct OpenGame {
    pub game: Option<Game>,
    /// What that has for the map that the player is in.
    pub map: Option<Arc<GameMap>>,
}

impl OpenGame {
    pub fn of(world: &World) -> Option<&Game> {
        world.get_resource::<Self>()?.game.as_ref()
    }
}

/// Puts `game` in force. The mobs start afresh, as what it says they are.
pub(crate) fn open_game(world: &mut World, game: Game) {
    sync_game(world, Some(game));
    respawn_mobs(world, world.resource::<MapProgress>().with_mobs);
}

/// Brings the NPCs, traps and art up to `game` and the [`Level`].
pub(crate) fn sync_game(world: &mut World, game: Option<Game>) {
    let id = world.resource::<Level>().map.id_in_game().filter(|_| game.is_some());
    let mut open = world.get_resource_or_init::<OpenGame>();
    if open.game != game || open.map.as_ref().map(|map| map.id) != id {
        *open = OpenGame { map: game.as_ref().zip(id).map(|(game, id)| game.scenery(id)), game };
    }
    let map = open.map.clone().filter(|_| world.resource::<MapProgress>().with_mobs);
    world.get_resource_or_init::<Traps>().of = map;
}
