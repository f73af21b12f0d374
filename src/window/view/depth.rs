//! The order that things are drawn in.

use bevy::math::DVec2;
use bevy::prelude::Transform;

use crate::data::game_files::{BACK, FRONT};
use crate::data::map::MAX_LAYER;

/// The draw order, back to front.
#[derive(Clone, Copy)]
pub(super) enum Depth {
    /// The game's own layers are in here too, with whoever stands in them.
    Backdrop,
    /// A map's own pictures and tilemaps are in `Behind`, `Middle` or `Front`, by their layer.
    Behind,
    Tiles,
    Decor,
    Ground,
    Platforms,
    Middle,
    Props,
    Mobs,
    Loot,
    Ghost,
    Player,
    Arrows,
    Water,
    Front,
    Effects,
    Numbers,
}

impl Depth {
    /// `within`, from 0 to 10, orders things inside the layer.
    pub fn z(self, within: f32) -> f32 {
        // Damage numbers are promised to start at 130.
        (f32::from(self as u8) - f32::from(Self::Numbers as u8)) * 10.0 + 130.0 + within
    }

    /// For a map's own art. `within`, from 0 to 1, orders things inside the layer.
    pub fn of_layer(layer: i32, within: f32) -> f32 {
        let (depth, place) = match layer {
            ..0 => (Self::Behind, layer + MAX_LAYER),
            0 => (Self::Middle, 0),
            _ => (Self::Front, layer - 1),
        };
        depth.z((place as f32 + within) * 10.0 / MAX_LAYER as f32)
    }

    /// For the game's own art. `within`, from 0 to 1, orders things inside the layer.
    pub fn of_game_layer(layer: i32, within: f32) -> f32 {
        if layer == FRONT { Self::Front.z(within) } else { Self::Backdrop.z((layer - BACK) as f32 + within) }
    }

    /// A map's point as Bevy's, whose y grows upward.
    pub fn place(self, point: DVec2, within: f32) -> Transform {
        Transform::from_xyz(point.x as f32, -point.y as f32, self.z(within))
    }
}
