//! Tile layers, through bevy_ecs_tilemap. Only the blocks near the camera are spawned.

mod layer;

use std::collections::BTreeSet;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::overdraw::Overdraw;
use super::scene::{Drawn, SceneBuilder};
use super::terrain::GroundArt;
use super::{Depth, GameArt, MapView};
use crate::data::art::TileGrid;
use crate::data::map::{Tile, TileLayer, Tilemap, parallax_shift};
use crate::mechanics::physics::index::Tracked;
use crate::play::level::{Level, MapLook, MapPart};
use crate::plumbing::number::Point;
use layer::{BACK_WALL_TINT, Layer};

/// A block is this many tiles wide and high.
const BLOCK: usize = 16;
/// Blocks are spawned this far outside the window, so that they are ready when they come into it.
const MARGIN: f64 = 200.0;
/// A block is a tilemap for each page of the tileset that it uses, and counts that many times.
const MAX_BLOCKS: usize = 600;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TileBlock {
    /// Its place in `ShownTiles::layers`.
    layer: usize,
    /// The first column and row in it.
    column: usize,
    row: usize,
}

/// Of a block that moves with the camera, from this place.
#[derive(Component)]
pub(super) struct Parallax(Point, DVec2);

#[derive(Default)]
pub(super) struct ShownTiles {
    /// From the back.
    layers: Vec<Layer>,
    /// For the edges of the theme's tiles.
    ground: Option<GroundArt>,
    /// The blocks near the camera, and those of them that are drawn.
    near: BTreeSet<TileBlock>,
    drawn: BTreeSet<TileBlock>,
}

pub(super) fn show_those_in_sight(
    (mut of_theme, mut own): (Tracked<MapPart<TileLayer>>, Tracked<MapPart<Tilemap>>),
    (look, level, map_view, game_art): (Res<MapLook>, Res<Level>, Res<MapView>, Res<GameArt>),
    (mut builder, mut images): (SceneBuilder, ResMut<Assets<Image>>),
    mut shown: Local<ShownTiles>,
) {
    if ([
        of_theme.has_changed(),
        own.has_changed(),
        look.is_changed(),
        builder.revision.is_changed(),
        game_art.is_changed(),
    ]
    .contains(&true))
        && let Some(theme) = builder.art.theme(&look.theme)
    {
        let art = &mut *builder.art;
        let mut layers: Vec<Layer> = of_theme
            .to_vec()
            .into_iter()
            .filter(|_| !game_art.is_shown())
            .filter_map(|layer| Layer::of_theme(layer, &theme, art))
            .collect();
        layers.extend(
            own.to_vec().into_iter().filter_map(|tilemap| Layer::of_tilemap(tilemap, level.source.folder(), art)),
        );
        layers.sort_by(|a, b| a.z.total_cmp(&b.z));
        *shown = ShownTiles { layers, ground: Some(GroundArt::load(&theme, art)), ..default() };
        builder.despawn(|drawn| matches!(drawn, Drawn::Tiles(_)));
    }
    let near = shown.blocks_near(&map_view);
    if near == shown.near {
        return;
    }
    // From the front, so that in a heap of layers the hidden ones go.
    let mut overdraw = Overdraw::up_to(12.0);
    let is_seen = |&block: &TileBlock| {
        let layer = &shown.layers[block.layer];
        shown
            .tiles_in(block)
            .filter(|&(column, row, _)| overdraw.admits(layer.corner_of(column, row), layer.cell))
            .count()
            > 0
    };
    let mut tilemaps = 0;
    let fits = |&block: &TileBlock| {
        tilemaps += shown.pages_in(block).len();
        tilemaps <= MAX_BLOCKS
    };
    let wanted: BTreeSet<TileBlock> = near.iter().rev().copied().filter(is_seen).take_while(fits).collect();
    let gone = &shown.drawn - &wanted;
    builder.despawn(|drawn| matches!(drawn, Drawn::Tiles(block) if gone.contains(&block)));
    for &block in wanted.difference(&shown.drawn) {
        builder.begin(Drawn::Tiles(block));
        shown.pages_in(block).into_iter().for_each(|page| shown.spawn(block, page, &mut builder, &mut images));
        shown.trim(block, &mut builder);
    }
    shown.near = near;
    shown.drawn = wanted;
}

pub(super) fn follow_camera(mut blocks: Query<(&Parallax, &mut Transform)>, map_view: Res<MapView>) {
    for (&Parallax(parallax, at), mut transform) in &mut blocks {
        let at = at + map_view.snap(parallax_shift(parallax, map_view.focus));
        transform.translation = Vec3::new(at.x as f32, -at.y as f32, transform.translation.z);
    }
}

impl ShownTiles {
    fn blocks_near(&self, map_view: &MapView) -> BTreeSet<TileBlock> {
        let mut blocks = BTreeSet::new();
        for (index, layer) in self.layers.iter().enumerate() {
            let origin = layer.origin + parallax_shift(layer.parallax, map_view.focus);
            let (min, max) = map_view.sight(MARGIN + (layer.tile_size - layer.cell).max_element().max(0.0));
            let (first, end) = ((min - origin) / layer.cell, ((max - origin) / layer.cell).min(layer.columns_and_rows));
            let starts = |first: f64, end: f64| (first as usize / BLOCK * BLOCK..end.ceil() as usize).step_by(BLOCK);
            for row in starts(first.y, end.y) {
                blocks.extend(starts(first.x, end.x).map(|column| TileBlock { layer: index, column, row }));
            }
        }
        blocks
    }

    /// Each tile, with its column and row.
    fn tiles_in(&self, block: TileBlock) -> impl Iterator<Item = (usize, usize, Tile)> {
        let cells = (0..BLOCK * BLOCK).map(move |cell| (block.column + cell % BLOCK, block.row + cell / BLOCK));
        cells.filter_map(move |(column, row)| Some((column, row, self.layers[block.layer].tile_at(column, row)?)))
    }

    fn pages_in(&self, block: TileBlock) -> BTreeSet<u32> {
        self.tiles_in(block).map(|(.., tile)| tile.index / TileGrid::PAGE).collect()
    }

    /// Those of a block's tiles that are on one page of the tileset.
    fn spawn(&self, block: TileBlock, page: u32, builder: &mut SceneBuilder, images: &mut Assets<Image>) {
        let (layer, size) = (&self.layers[block.layer], TilemapSize { x: BLOCK as u32, y: BLOCK as u32 });
        let (tilemap, mut storage) = (builder.spawn(()), TileStorage::empty(size));
        for (column, row, Tile { index, flips: [x, y, d] }) in
            self.tiles_in(block).filter(|(.., tile)| tile.index / TileGrid::PAGE == page)
        {
            let position = TilePos { x: (column - block.column) as u32, y: (BLOCK - 1 - (row - block.row)) as u32 };
            let tile = TileBundle {
                position,
                tilemap_id: TilemapId(tilemap),
                texture_index: TileTextureIndex(index % TileGrid::PAGE),
                flip: TileFlip { x, y, d },
                color: TileColor(layer.color_at(column, row)),
                ..default()
            };
            storage.set(&position, builder.spawn(tile));
        }
        // A tilemap's own place is the middle of its bottom left tile.
        let at = layer.corner_of(block.column, block.row + BLOCK) + layer.tile_size * DVec2::new(0.5, -0.5);
        let scale = (layer.tile_size / layer.grid.tile.as_dvec2()).as_vec2();
        let bundle = TilemapBundle {
            grid_size: (layer.cell.as_vec2() / scale).into(),
            tile_size: layer.grid.tile.as_vec2().into(),
            size,
            storage,
            texture: TilemapTexture::TextureContainer(layer.tileset.page(layer.grid, page, images)),
            transform: Transform::from_xyz(at.x as f32, -at.y as f32, layer.z).with_scale(scale.extend(1.0)),
            render_settings: TilemapRenderSettings { render_chunk_size: size.into(), ..default() },
            ..default()
        };
        builder
            .commands
            .entity(tilemap)
            .insert(bundle)
            .insert_if(Parallax(layer.parallax, at), || layer.parallax != Point(1.0, 1.0));
    }

    fn has_theme_tile(&self, point: DVec2) -> bool {
        self.layers.iter().any(|layer| {
            let cell = (point - layer.origin) / layer.cell;
            cell.min_element() >= 0.0 && layer.is_back_wall(cell.x as usize, cell.y as usize).is_some()
        })
    }

    /// Adds an edge to each side of one of the theme's tiles that has none beside it.
    fn trim(&self, block: TileBlock, builder: &mut SceneBuilder) {
        let (layer, Some(art)) = (&self.layers[block.layer], &self.ground) else { return };
        for (is_wall, tint) in [(true, BACK_WALL_TINT), (false, Color::WHITE)] {
            let mut edges = art.quads();
            for (column, row, _) in
                self.tiles_in(block).filter(|&(column, row, _)| layer.is_back_wall(column, row) == Some(is_wall))
            {
                let (min, max) = (layer.corner_of(column, row), layer.corner_of(column + 1, row + 1));
                let middle = min.midpoint(max);
                if !self.has_theme_tile(middle.with_y(max.y + 1.0)) {
                    edges.add_underside(min.with_y(max.y), max);
                }
                for (x, inward) in [(min.x, 1.0), (max.x, -1.0)] {
                    if !self.has_theme_tile(middle.with_x(x - inward)) {
                        edges.add_side(x, min.y, max.y, inward);
                    }
                }
            }
            edges.paint(art, tint, Depth::Tiles, builder);
        }
    }
}
