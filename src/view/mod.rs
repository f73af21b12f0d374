//! Drawing, sound and the player's HUD. It interpolates between ticks and reacts to messages, and never
//! writes simulation state.
//!
//! [`InterpolationPlugin`] and [`DamageNumbersPlugin`] work in any Bevy app. The rest is Samara's own look:
//! `scene` builds the map's sprites and meshes from its entities, `actors` draws what moves, and `hud` and
//! `dialogs` are drawn with egui, in the order that `screen` sets.

mod actors;
mod art;
mod backdrop;
mod camera;
mod clock;
mod decor;
mod depth;
pub(crate) mod dialogs;
mod effects;
mod fonts;
pub(crate) mod hud;
mod interpolation;
mod numbers;
mod overdraw;
mod props;
mod scene;
mod screen;
#[cfg(feature = "sound")]
mod sound;
mod terrain;
#[cfg(test)]
pub(crate) mod tests;
mod tiles;

use bevy::prelude::*;

pub(crate) use actors::Ghost;
pub(crate) use camera::GameView;
use clock::DrawTime;
pub(crate) use decor::decor_size;
use depth::Depth;
pub use interpolation::InterpolationPlugin;
pub use numbers::DamageNumbersPlugin;
pub(crate) use scene::Loading;
pub(crate) use screen::{Screen, StudioSwitch, UiSystems, UiTime};

/// The parts of a frame's drawing in `Update`, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum ViewSystems {
    Clock,
    /// The map's sprites and meshes, and the camera.
    Scene,
    /// Everything that moves.
    Sprites,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((bevy_ecs_tilemap::TilemapPlugin, ui_plugin, sprites_plugin));
    #[cfg(feature = "sound")]
    app.add_plugins(sound::plugin);
}

/// All that egui draws.
fn ui_plugin(app: &mut App) {
    app.init_resource::<GameView>().init_resource::<Loading>().add_plugins((
        clock::ClockPlugin,
        screen::plugin,
        hud::plugin,
        dialogs::plugin,
    ));
}

/// All that Bevy draws.
fn sprites_plugin(app: &mut App) {
    let is_loaded = |loading: Res<Loading>| !loading.0;
    let scene = (
        camera::measure_bounds,
        scene::load_pictures,
        camera::follow,
        (scene::rebuild, tiles::show_those_in_sight, hud::style::upload_icons).run_if(is_loaded),
    );
    let sprites = (
        backdrop::scroll,
        props::animate,
        actors::draw_archers,
        actors::draw_mobs,
        actors::draw_loot,
        actors::draw_arrows,
        (effects::clear_on_jump_in_time, effects::spawn, effects::play).chain().before(numbers::spawn),
    );
    app.add_plugins(DamageNumbersPlugin)
        .init_resource::<camera::CameraBounds>()
        .add_systems(Startup, (camera::spawn, backdrop::spawn))
        .add_systems(Update, scene.chain().in_set(ViewSystems::Scene))
        .add_systems(Update, sprites.run_if(is_loaded).in_set(ViewSystems::Sprites));
}

/// A number from 0 to 1 that looks random, and is always the same for the same place.
fn noise(x: f64, y: f64, salt: u64) -> f64 {
    fastrand::Rng::with_seed(
        (x as i64 as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (y as i64 as u64) << 20 ^ salt << 50,
    )
    .f64()
}
