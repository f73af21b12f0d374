//! The order that things are drawn in.

use bevy::math::DVec2;
use bevy::prelude::Transform;

/// The draw order, back to front.
#[derive(Clone, Copy)]
pub(super) enum Depth {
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
    pub fn z(self, within: f32) -> f32 {
        f32::from(self as u8) * 10.0 + within
    }

    /// A map's point as Bevy's, whose y grows upward.
    pub fn place(self, point: DVec2, within: f32) -> Transform {
        Transform::from_xyz(point.x as f32, -point.y as f32, self.z(within))
    }
}
