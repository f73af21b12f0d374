//! Where each tile is in a tileset.

use bevy::math::UVec2;

use super::Look;
use crate::data::map::Tilemap;

/// How a tileset is cut, in its own pixels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TileGrid {
    pub tile: UVec2,
    pub margin: u32,
    pub spacing: u32,
}

impl TileGrid {
    /// Every graphics card takes an array of this many layers.
    pub const PAGE: u32 = 256;

    pub fn of(tilemap: &Tilemap) -> Self {
        Self { tile: tilemap.tile.into(), margin: tilemap.margin.into(), spacing: tilemap.spacing.into() }
    }

    pub fn columns_and_rows(self, tileset: &Look) -> UVec2 {
        (UVec2::from(tileset.pictures[0].dimensions()) + self.spacing).saturating_sub(UVec2::splat(self.margin))
            / (self.tile + self.spacing)
    }

    /// None if the tileset has no such tile.
    pub fn corner(self, tileset: &Look, index: u32) -> Option<UVec2> {
        let grid = self.columns_and_rows(tileset);
        (index < grid.element_product())
            .then(|| UVec2::new(index % grid.x, index / grid.x) * (self.tile + self.spacing) + self.margin)
    }
}
