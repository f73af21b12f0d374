//! A map's life as entities: spawning it, editing it in place, and leaving it by a portal.
//!
//! A [`Level`] is a loaded file. Spawning it gives an entity for each foothold, ladder, portal and mob, and
//! from then on those entities are the level: collision, drawing and exits all follow them. With the `window`
//! feature, `LevelPlugin` does this for a map that is a Bevy asset. Start reading at `crossing::enter`.

#[cfg(feature = "window")]
mod asset;
mod cache;
mod crossing;
mod flags;
mod game;
mod loaded;
mod mobs;
#[cfg(feature = "window")]
mod plugin;
mod progress;
mod source;
mod spawn;
#[cfg(test)]
mod switch_tests;
pub(crate) mod switches;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub(crate) use cache::MapCache;
pub(crate) use crossing::{Crossing, EnteredMap, check_mobs, enter, playable, reload};
pub(crate) use flags::Flags;
pub(crate) use game::{OpenGame, follow_items, lay_game_over_rules, open_game, sync_game};
pub use loaded::Level;
pub(crate) use mobs::respawn_mobs;
#[cfg(feature = "window")]
pub use plugin::{CurrentMap, LevelPlugin};
pub(crate) use progress::{MapProgress, time_progress};
pub(crate) use source::{EditedMaps, MapSource};
pub(crate) use spawn::{FromMap, MapLook, MapPart, despawn_all, sync_parts};

use crate::mechanics::physics::{Body, Movement};
use crate::play::combat::PlayerId;
use crate::plumbing::snapshot::RegisterSnapshot;

/// Marks a body that starts at a map's spawn, and that portals carry to other maps.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Default)]
#[require(PlayerId)]
pub struct Player;

/// Marks the first player of a simulation, whom scripts steer and whom the camera, the HUD and the studio follow.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lead;

pub(crate) fn register_snapshot(world: &mut World) {
    world
        .snapshot_component::<Player>()
        .snapshot_component::<Lead>()
        .snapshot_resource::<Level>()
        .snapshot_resource::<Flags>()
        .snapshot_resource::<EnteredMap>()
        .snapshot_resource::<MapProgress>()
        .snapshot_resource::<OpenGame>();
    spawn::register_snapshot(world);
}

/// Runs `change` on the lead player's body, if there is one.
pub(crate) fn with_player<T>(world: &mut World, change: impl FnOnce(&mut Body, &Movement) -> T) -> Option<T> {
    let mut players = world.query_filtered::<(&mut Body, &Movement), With<Lead>>();
    players.iter_mut(world).next().map(|(mut body, movement)| change(&mut body, movement))
}

/// The lead player's body, if there is one.
pub(crate) fn player_body(world: &mut World) -> Option<Body> {
    world.query_filtered::<&Body, With<Lead>>().iter(world).next().copied()
}
