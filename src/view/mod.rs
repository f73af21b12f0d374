//! Drawing and sound. It interpolates between ticks and reacts to messages, and never writes
//! simulation state.

mod actors;
mod art;
mod backdrop;
mod camera;
mod decor;
mod effects;
pub(crate) mod hud;
mod numbers;
mod props;
mod scene;
#[cfg(feature = "sound")]
mod sound;
mod terrain;
mod tiles;

use bevy::math::DVec2;
use bevy::prelude::*;

pub(crate) use actors::Ghost;
pub(crate) use camera::Stage;

use crate::game::Playback;
use crate::sim::{TickCount, Tuning};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(bevy_ecs_tilemap::TilemapPlugin)
        .init_resource::<art::Art>()
        .init_resource::<Stage>()
        .init_resource::<Moment>()
        .add_systems(Startup, (camera::spawn, backdrop::spawn))
        .add_systems(
            Update,
            (
                tell_time,
                scene::rebuild,
                camera::follow,
                (
                    backdrop::scroll,
                    props::animate,
                    actors::draw_archers,
                    actors::draw_mobs,
                    actors::draw_loot,
                    actors::draw_arrows,
                ),
                (effects::clear_on_jump_in_time, effects::spawn, numbers::spawn, effects::play, numbers::float).chain(),
            )
                .chain(),
        );
    #[cfg(feature = "sound")]
    app.add_plugins(sound::plugin);
}

/// The instant being drawn, on the simulation's clock, so that animations pause and rewind with it.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct Moment {
    pub seconds: f64,
    /// How far it is between the last two ticks.
    pub fraction: f64,
    pub tick_seconds: f64,
}

impl Moment {
    /// The frame of a loop of `count` that each last `frame_seconds`.
    fn frame(self, count: u32, frame_seconds: f64) -> u32 {
        (self.seconds / frame_seconds) as u32 % count
    }
}

fn tell_time(mut moment: ResMut<Moment>, playback: Res<Playback>, ticks: Res<TickCount>, tuning: Res<Tuning>) {
    let tick_seconds = tuning.movement.dt();
    *moment = Moment {
        seconds: (ticks.0 as f64 + playback.fraction) * tick_seconds,
        fraction: playback.fraction,
        tick_seconds,
    };
}

/// The draw order, back to front.
#[derive(Clone, Copy)]
enum Depth {
    Backdrop,
    Tiles,
    Decor,
    Ground,
    Platforms,
    Props,
    Mobs,
    Loot,
    Ghost,
    Player,
    Arrows,
    Water,
    Effects,
    Numbers,
}

impl Depth {
    /// `within`, from 0 to 10, orders things inside the layer.
    fn z(self, within: f32) -> f32 {
        f32::from(self as u8) * 10.0 + within
    }

    /// A map's point as Bevy's, whose y grows upward.
    fn place(self, point: DVec2, within: f32) -> Transform {
        Transform::from_xyz(point.x as f32, -point.y as f32, self.z(within))
    }
}

/// A number from 0 to 1 that looks random, and is always the same for the same place.
fn scatter(x: f64, y: f64, salt: u64) -> f64 {
    fastrand::Rng::with_seed(
        (x as i64 as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (y as i64 as u64) << 20 ^ salt << 50,
    )
    .f64()
}
