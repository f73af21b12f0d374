//! Tile layers, through bevy_ecs_tilemap, with their bare edges trimmed.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::art::{TEXELS, themed};
use super::scene::{Drawn, SceneBuilder};
use super::terrain::GroundQuads;
use super::{Depth, noise};
use crate::level::{MapLook, MapPart};
use crate::map::{TILE_SIZE, TileLayer};
use crate::physics::index::Tracked;

/// The tileset has this many tiles of ground, and then as many of back wall.
const VARIANTS: u32 = 4;

fn cell_size(layer: &TileLayer) -> DVec2 {
    DVec2::from(TILE_SIZE) * f64::from(layer.scale)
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

fn is_tiled(layers: &[MapPart<TileLayer>], point: DVec2) -> bool {
    layers.iter().any(|layer| {
        let cell = (point - layer.origin.vector()) / cell_size(layer);
        cell.min_element() >= 0.0 && tile_at(layer, cell.x as usize, cell.y as usize).is_some()
    })
}

pub(super) fn rebuild(mut layers: Tracked<MapPart<TileLayer>>, look: Res<MapLook>, mut builder: SceneBuilder) {
    if !layers.has_changed() && !look.is_changed() {
        return;
    }
    let layers = layers.to_vec();
    builder.restart(Drawn::Tiles);
    let mut ground_trim = GroundQuads::default();
    let mut wall_trim = GroundQuads::default();
    for layer in layers.iter().filter(|layer| layer.columns() > 0) {
        let size = TilemapSize { x: layer.columns() as u32, y: layer.rows.len() as u32 };
        let tilemap = builder.spawn(());
        let mut storage = TileStorage::empty(size);
        for (row, column) in
            layer.rows.iter().enumerate().flat_map(|(row, cells)| (0..cells.len()).map(move |column| (row, column)))
        {
            let Some(index) = tile_at(layer, column, row) else { continue };
            let position = TilePos { x: column as u32, y: size.y - 1 - row as u32 };
            let tile = TileBundle {
                position,
                tilemap_id: TilemapId(tilemap),
                texture_index: TileTextureIndex(index),
                ..default()
            };
            storage.set(&position, builder.spawn(tile));
            let corner = layer.origin.vector() + DVec2::new(column as f64, row as f64) * cell_size(layer);
            trim(
                &layers,
                corner,
                corner + cell_size(layer),
                if index < VARIANTS { &mut ground_trim } else { &mut wall_trim },
            );
        }
        let tile_size = TilemapTileSize { x: TILE_SIZE.0 as f32 * TEXELS, y: TILE_SIZE.1 as f32 * TEXELS };
        let texture = TilemapTexture::Single(builder.pictures.handle(&themed(look.theme, "tiles")));
        let scale = Vec2::splat(layer.scale as f32 / TEXELS).extend(1.0);
        let transform = Depth::Tiles.place(layer.origin.vector(), layer.index as f32 / 100.0).with_scale(scale);
        // Small chunks, so that a wide map only draws those in sight.
        let render_settings = TilemapRenderSettings { render_chunk_size: UVec2::splat(16), ..default() };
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
    }
    wall_trim.paint(look.theme, Color::srgb(0.62, 0.6, 0.62), Depth::Tiles, &mut builder);
    ground_trim.paint(look.theme, Color::WHITE, Depth::Tiles, &mut builder);
}

/// Adds an edge to each side of the tile from `min` to `max` that has no tile beside it.
fn trim(layers: &[MapPart<TileLayer>], min: DVec2, max: DVec2, rock: &mut GroundQuads) {
    let middle = min.midpoint(max);
    if !is_tiled(layers, middle.with_y(max.y + 1.0)) {
        rock.add_underside(min.with_y(max.y), max);
    }
    for (x, inward) in [(min.x, 1.0), (max.x, -1.0)] {
        if !is_tiled(layers, middle.with_x(x - inward)) {
            rock.add_side(x, min.y, max.y, inward);
        }
    }
}
