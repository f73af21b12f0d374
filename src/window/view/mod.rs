//! Drawing, sound and the player's HUD. It interpolates between ticks and reacts to messages, and never
//! writes simulation state.
//!
//! [`InterpolationPlugin`] and [`DamageNumbersPlugin`] work in any Bevy app. The rest is Samara's own look:
//! `scene` builds the map's sprites and meshes from its entities, `heroes` and `actors` draw what moves, and `hud` and
//! `dialogs` are drawn with egui, in the order that `screen` sets.

mod actors;
mod adventure;
mod art;
mod backdrop;
mod camera;
mod clock;
mod decor;
mod depth;
pub(crate) mod dialogs;
mod early_art;
mod effects;
mod fonts;
mod game_art;
mod hazards;
mod heroes;
pub(crate) mod hud;
mod interpolation;
mod movers;
mod numbers;
mod overdraw;
mod pictures;
mod props;
mod scene;
mod screen;
#[cfg(feature = "sound")]
mod sound;
mod switches;
mod terrain;
#[cfg(test)]
pub(crate) mod tests;
mod tiles;

use crate::play::combat::{CombatConfig, PlayerId, Skills, by_id};
use bevy::prelude::*;

pub(crate) use art::{Art, Loading, Sprites};
pub(crate) use camera::MapView;
pub(crate) use clock::DrawTime;
use depth::Depth;
pub(crate) use early_art::ask_for_art;
use game_art::GameArt;
pub(crate) use heroes::Ghost;
pub use interpolation::InterpolationPlugin;
pub use numbers::DamageNumbersPlugin;
pub(crate) use pictures::ArtBounds;
pub(crate) use screen::{Screen, StudioSwitch, UiSystems, UiTime};
#[cfg(feature = "sound")]
pub(crate) use sound::quiet_sound_driver;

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
    app.init_resource::<MapView>().init_resource::<ArtBounds>().add_plugins((
        clock::ClockPlugin,
        art::ArtPlugin,
        art::reloading_plugin,
        game_art::plugin,
        screen::plugin,
        hud::plugin,
        dialogs::plugin,
    ));
}

/// All that Bevy draws.
fn sprites_plugin(app: &mut App) {
    let scene = (
        camera::measure_bounds,
        camera::follow,
        scene::rebuild,
        tiles::show_those_in_sight,
        (actors::preload, game_art::fights::preload),
        hud::style::load_icons,
    );
    let sprites = (
        tiles::follow_camera,
        backdrop::draw,
        pictures::draw,
        game_art::draw_pictures,
        (game_art::draw_life, game_art::fights::draw),
        props::animate,
        movers::follow_clock,
        (hazards::draw, switches::draw),
        heroes::draw,
        actors::draw_mobs,
        actors::draw_loot,
        actors::draw_arrows,
        adventure::draw_npcs,
        (adventure::draw_shots, effects::draw_ailments),
        (effects::clear_on_jump_in_time, effects::spawn, effects::play).chain().before(numbers::spawn),
    );
    app.add_plugins(DamageNumbersPlugin)
        .init_resource::<camera::CameraBounds>()
        .add_systems(Startup, camera::spawn)
        .add_systems(Update, scene.chain().in_set(ViewSystems::Scene))
        .add_systems(Update, sprites.in_set(ViewSystems::Sprites));
}

/// Makes the entities that have an `M` be just `wanted`, reusing those that are there.
fn redraw<M: Component + Default>(
    commands: &mut Commands,
    old: &Query<Entity, With<M>>,
    wanted: impl IntoIterator<Item = impl Bundle>,
) {
    let mut old = old.iter();
    for bundle in wanted {
        match old.next() {
            Some(entity) => _ = commands.entity(entity).insert(bundle),
            None => _ = commands.spawn((M::default(), bundle)),
        }
    }
    old.for_each(|entity| commands.entity(entity).despawn());
}

/// A number from 0 to 1 that looks random, and is always the same for the same place.
fn noise(x: f64, y: f64, salt: u64) -> f64 {
    fastrand::Rng::with_seed(
        (x as i64 as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (y as i64 as u64) << 20 ^ salt << 50,
    )
    .f64()
}

/// What the first player who shoots anything calls that.
fn ammo_of(heroes: &Query<(&PlayerId, &Skills)>, config: &CombatConfig) -> String {
    let mut classes = by_id(heroes).into_iter().map(|(_, skills)| config.rules.catalog.class(skills.class()));
    classes.find(|class| !class.ammo.is_empty()).map(|class| class.ammo_name()).unwrap_or_default()
}
