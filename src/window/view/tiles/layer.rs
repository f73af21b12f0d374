//! A layer of the theme's tiles, or of a map's own, as the one thing that is drawn.

use std::path::Path;
use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;

use crate::data::art::{LookName, Theme, TileGrid};
use crate::data::map::limits::TILE_LAYERS;
use crate::data::map::{Tile, TileLayer, Tilemap};
use crate::play::level::MapPart;
use crate::plumbing::number::Point;
use crate::window::view::{Art, Depth, Sprites, noise};

pub(super) const BACK_WALL_TINT: Color = Color::srgb(0.62, 0.6, 0.62);
/// A row of the theme's tiles tells this many of ground apart, and then as many of back wall.
const VARIANTS: u32 = 4;

enum Cells {
    OfTheme(Vec<Vec<char>>),
    Own(Vec<Vec<Option<Tile>>>),
}

pub(super) struct Layer {
    cells: Cells,
    pub columns_and_rows: DVec2,
    pub tileset: Arc<Sprites>,
    pub grid: TileGrid,
    tiles_in_tileset: u32,
    /// These three are in the map's pixels.
    pub origin: DVec2,
    pub cell: DVec2,
    pub tile_size: DVec2,
    pub parallax: Point,
    opacity: f32,
    pub z: f32,
}

impl Layer {
    pub fn of_theme(MapPart { index, part }: MapPart<TileLayer>, theme: &Theme, art: &mut Art) -> Option<Self> {
        let tileset = art.look(theme.part("tiles")?)?;
        let grid =
            TileGrid { tile: tileset.first_frame().rect.size().as_uvec2().max(UVec2::ONE), margin: 0, spacing: 0 };
        Some(Self {
            columns_and_rows: DVec2::new(part.columns() as f64, part.rows.len() as f64),
            tiles_in_tileset: grid.columns_and_rows(&tileset).element_product(),
            tileset,
            grid,
            origin: part.origin.vector(),
            cell: part.cell_size(),
            tile_size: part.cell_size(),
            parallax: Point(1.0, 1.0),
            opacity: 1.0,
            z: Depth::Tiles.z(index as f32 / 100.0),
            cells: Cells::OfTheme(part.rows),
        })
    }

    pub fn of_tilemap(MapPart { index, part }: MapPart<Tilemap>, map_folder: &Path, art: &mut Art) -> Option<Self> {
        let (tileset, grid) =
            (art.look(LookName::picture(&part.tileset, map_folder, part.color_key))?, TileGrid::of(&part));
        Some(Self {
            columns_and_rows: DVec2::new(part.columns() as f64, part.rows.len() as f64),
            tiles_in_tileset: grid.columns_and_rows(&tileset).element_product(),
            tileset,
            grid,
            origin: part.origin.vector(),
            cell: part.cell_size(),
            tile_size: part.tile_size(),
            parallax: part.parallax,
            opacity: part.opacity as f32,
            z: Depth::of_layer(part.layer, 0.25 * index as f32 / TILE_LAYERS as f32),
            cells: Cells::Own(part.rows),
        })
    }

    pub fn corner_of(&self, column: usize, row: usize) -> DVec2 {
        self.origin + DVec2::new(column as f64, row as f64) * self.cell
    }

    /// Which of the theme's eight tiles is there.
    fn variant(&self, column: usize, row: usize) -> Option<u32> {
        let Cells::OfTheme(rows) = &self.cells else { return None };
        let any = || (noise(column as f64, row as f64, 0) * f64::from(VARIANTS)) as u32;
        match *rows.get(row)?.get(column)? {
            '#' => Some(any()),
            '+' => Some(VARIANTS + any()),
            other => other.to_digit(2 * VARIANTS),
        }
    }

    /// None unless one of the theme's tiles is there.
    pub fn is_back_wall(&self, column: usize, row: usize) -> Option<bool> {
        self.variant(column, row).map(|variant| variant >= VARIANTS)
    }

    pub fn tile_at(&self, column: usize, row: usize) -> Option<Tile> {
        let tile = match &self.cells {
            Cells::Own(rows) => (*rows.get(row)?.get(column)?)?,
            // A theme may have fewer tiles, or more.
            Cells::OfTheme(_) => {
                Tile { index: self.variant(column, row)? * self.tiles_in_tileset / (2 * VARIANTS), ..default() }
            }
        };
        (tile.index < self.tiles_in_tileset).then_some(tile)
    }

    pub fn color_at(&self, column: usize, row: usize) -> Color {
        // A theme with a single tile has it darkened for its back wall.
        if self.tiles_in_tileset == 1 && self.is_back_wall(column, row) == Some(true) {
            BACK_WALL_TINT
        } else {
            Color::WHITE.with_alpha(self.opacity)
        }
    }
}
