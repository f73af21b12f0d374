//! Tile layers, through bevy_ecs_tilemap, with their bare edges trimmed. Only those near the camera are spawned.

use std::collections::BTreeSet;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::art::{TEXELS, themed};
use super::overdraw::Overdraw;
use super::scene::{Drawn, SceneBuilder};
use super::terrain::GroundQuads;
use super::{Depth, GameView, noise};
use crate::level::{MapLook, MapPart};
use crate::map::{TILE_SIZE, Theme, TileLayer};
use crate::physics::index::Tracked;

/// The tileset has this many tiles of ground, and then as many of back wall.
const VARIANTS: u32 = 4;
/// A block is this many tiles wide and high.
const BLOCK: usize = 16;
/// Blocks are spawned this far outside the window, so that they are ready when they come into it.
const MARGIN: f64 = 200.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TileBlock {
    /// Its place in `ShownTiles::layers`.
    layer: usize,
    /// The first column and row in it.
    column: usize,
    row: usize,
}

#[derive(Default)]
pub(super) struct ShownTiles {
    layers: Vec<MapPart<TileLayer>>,
    /// The blocks near the camera, and those of them that are drawn.
    near: BTreeSet<TileBlock>,
    drawn: BTreeSet<TileBlock>,
}

fn corner_of(layer: &TileLayer, column: usize, row: usize) -> DVec2 {
    layer.origin.vector() + DVec2::new(column as f64, row as f64) * layer.cell_size()
}

fn tile_at(layer: &TileLayer, column: usize, row: usize) -> Option<u32> {
    let any = || (noise(column as f64, row as f64, 0) * f64::from(VARIANTS)) as u32;
    match *layer.rows.get(row)?.as_bytes().get(column)? {
        b'#' => Some(any()),
        b'+' => Some(VARIANTS + any()),
        digit @ b'0'..=b'7' => Some((digit - b'0').into()),
        _ => None,
    }
}

pub(super) fn show_those_in_sight(
    mut layers: Tracked<MapPart<TileLayer>>,
    (look, game_view): (Res<MapLook>, Res<GameView>),
    mut builder: SceneBuilder,
    mut shown: Local<ShownTiles>,
) {
    if layers.has_changed() || look.is_changed() {
        *shown = ShownTiles { layers: layers.to_vec(), ..default() };
        shown.layers.sort_by_key(|layer| layer.index);
        builder.despawn(|drawn| matches!(drawn, Drawn::Tiles(_)));
    }
    let near = shown.blocks_within(game_view.sight(MARGIN));
    if near == shown.near {
        return;
    }
    // From the front, so that in a heap of layers the hidden ones go.
    let mut overdraw = Overdraw::default();
    let wanted: BTreeSet<TileBlock> = near
        .iter()
        .rev()
        .copied()
        .filter(|&block| {
            let layer = &shown.layers[block.layer];
            shown
                .tiles_in(block)
                .filter(|&(column, row, _)| overdraw.admits(corner_of(layer, column, row), layer.cell_size()))
                .count()
                > 0
        })
        .collect();
    let gone = &shown.drawn - &wanted;
    builder.despawn(|drawn| matches!(drawn, Drawn::Tiles(block) if gone.contains(&block)));
    for &block in wanted.difference(&shown.drawn) {
        shown.spawn(block, look.theme, &mut builder);
    }
    shown.near = near;
    shown.drawn = wanted;
}

impl ShownTiles {
    fn blocks_within(&self, (min, max): (DVec2, DVec2)) -> BTreeSet<TileBlock> {
        let mut blocks = BTreeSet::new();
        for (index, layer) in self.layers.iter().enumerate() {
            let [first, end] = [min, max].map(|corner| (corner - layer.origin.vector()) / layer.cell_size());
            let starts = |first: f64, end: f64| (first as usize / BLOCK * BLOCK..end.ceil() as usize).step_by(BLOCK);
            for row in starts(first.y, end.y.min(layer.rows.len() as f64)) {
                let columns = layer.rows[row..].iter().take(BLOCK).map(String::len).max().unwrap_or(0);
                blocks.extend(starts(first.x, end.x.min(columns as f64)).map(|column| TileBlock {
                    layer: index,
                    column,
                    row,
                }));
            }
        }
        blocks
    }

    /// Each tile's column, row and place in the tileset.
    fn tiles_in(&self, block: TileBlock) -> impl Iterator<Item = (usize, usize, u32)> {
        let cells = (0..BLOCK * BLOCK).map(move |cell| (block.column + cell % BLOCK, block.row + cell / BLOCK));
        cells.filter_map(move |(column, row)| Some((column, row, tile_at(&self.layers[block.layer], column, row)?)))
    }

    fn spawn(&self, block: TileBlock, theme: Theme, builder: &mut SceneBuilder) {
        let layer = &self.layers[block.layer];
        builder.begin(Drawn::Tiles(block));
        let size = TilemapSize { x: BLOCK as u32, y: BLOCK as u32 };
        let tilemap = builder.spawn(());
        let mut storage = TileStorage::empty(size);
        let mut ground_trim = GroundQuads::default();
        let mut wall_trim = GroundQuads::default();
        for (column, row, index) in self.tiles_in(block) {
            let position = TilePos { x: (column - block.column) as u32, y: (BLOCK - 1 - (row - block.row)) as u32 };
            let tile = TileBundle {
                position,
                tilemap_id: TilemapId(tilemap),
                texture_index: TileTextureIndex(index),
                ..default()
            };
            storage.set(&position, builder.spawn(tile));
            let corner = corner_of(layer, column, row);
            self.trim(
                corner,
                corner + layer.cell_size(),
                if index < VARIANTS { &mut ground_trim } else { &mut wall_trim },
            );
        }
        let tile_size = TilemapTileSize { x: TILE_SIZE.0 as f32 * TEXELS, y: TILE_SIZE.1 as f32 * TEXELS };
        let texture = TilemapTexture::Single(builder.pictures.handle(&themed(theme, "tiles")));
        let scale = Vec2::splat(layer.scale as f32 / TEXELS).extend(1.0);
        let transform =
            Depth::Tiles.place(corner_of(layer, block.column, block.row), layer.index as f32 / 100.0).with_scale(scale);
        let render_settings = TilemapRenderSettings { render_chunk_size: size.into(), ..default() };
        let bundle = TilemapBundle {
            grid_size: tile_size.into(),
            size,
            storage,
            texture,
            tile_size,
            transform,
            render_settings,
            anchor: TilemapAnchor::TopLeft,
            ..default()
        };
        builder.commands.entity(tilemap).insert(bundle);
        wall_trim.paint(theme, Color::srgb(0.62, 0.6, 0.62), Depth::Tiles, builder);
        ground_trim.paint(theme, Color::WHITE, Depth::Tiles, builder);
    }

    fn is_tiled(&self, point: DVec2) -> bool {
        self.layers.iter().any(|layer| {
            let cell = (point - layer.origin.vector()) / layer.cell_size();
            cell.min_element() >= 0.0 && tile_at(layer, cell.x as usize, cell.y as usize).is_some()
        })
    }

    /// Adds an edge to each side of the tile from `min` to `max` that has no tile beside it.
    fn trim(&self, min: DVec2, max: DVec2, rock: &mut GroundQuads) {
        let middle = min.midpoint(max);
        if !self.is_tiled(middle.with_y(max.y + 1.0)) {
            rock.add_underside(min.with_y(max.y), max);
        }
        for (x, inward) in [(min.x, 1.0), (max.x, -1.0)] {
            if !self.is_tiled(middle.with_x(x - inward)) {
                rock.add_side(x, min.y, max.y, inward);
            }
        }
    }
}
