//! A map's life as entities: spawning it, editing it in place, and leaving it by a portal.
//!
//! A [`Level`] is a loaded file. Spawning it gives an entity for each foothold, ladder, portal and mob, and
//! from then on those entities are the level: collision, drawing and exits all follow them. With the `window`
//! feature, `LevelPlugin` does this for a map that is a Bevy asset. Start reading at `crossing::enter`.

#[cfg(feature = "window")]
mod asset;
mod crossing;
mod game;
mod loaded;
mod mobs;
#[cfg(feature = "window")]
mod plugin;
mod progress;
mod source;
mod spawn;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub(crate) use crossing::{Crossing, EnteredMap, check_mobs, enter, playable, reload};
pub(crate) use game::{OpenGame, open_game, sync_game};
pub use loaded::Level;
pub(crate) use loaded::{foothold, ladder};
pub(crate) use mobs::respawn_mobs;
#[cfg(feature = "window")]
pub use plugin::{CurrentMap, LevelPlugin};
pub(crate) use progress::{MapProgress, time_progress};
pub(crate) use source::{EditedMaps, MapSource};
pub(crate) use spawn::{FromMap, Goal, MapLook, MapPart, despawn_all, replace_scenery, sync_parts};

use crate::physics::{Body, Movement};

/// Marks the body that the keys and the camera belong to.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Default)]
pub struct Player;

/// Runs `change` on the player's body, if there is one.
pub(crate) fn with_player<T>(world: &mut World, change: impl FnOnce(&mut Body, &Movement) -> T) -> Option<T> {
    let mut players = world.query_filtered::<(&mut Body, &Movement), With<Player>>();
    players.iter_mut(world).next().map(|(mut body, movement)| change(&mut body, movement))
}

/// The player's body, if there is one.
pub(crate) fn player_body(world: &mut World) -> Option<Body> {
    world.query_filtered::<&Body, With<Player>>().iter(world).next().copied()
}
