//! Turns tile layers into ground, ladders and water.

use bevy::math::{DAffine2, DVec2, IVec2};
use tiled::{ChunkData, LayerTile, TileLayer};

use super::collision::{self, has_shapes};
use super::parts::is_thing;
use super::shape::{Shape, TileInfo, fitted, mirror, size_in_layer};
use super::{Builder, LayerContext};
use crate::data::formats::WarningKind;
use crate::plumbing::error::{Error, Result, quoted};

pub(super) fn add_layers(
    layers: &[(TileLayer, &LayerContext)],
    has_drawn_floors: bool,
    builder: &mut Builder,
) -> Result<()> {
    // Plain tiles are only solid in a map that says in no other way what is.
    let says_what_is_solid = |(layer, context): &(TileLayer, &LayerContext)| {
        !context.is_scenery
            && !context.may_be_draft()
            && placed_tiles(layer).any(|(_, placed)| context.is_collision || has_shapes(placed.get_tile().as_ref()))
    };
    let is_all_solid = !has_drawn_floors && !layers.iter().any(says_what_is_solid);
    for (layer, context) in layers {
        let mut is_used = false;
        for (cell, placed) in placed_tiles(layer).filter(|_| !context.is_scenery) {
            let tile = placed.get_tile();
            let shapes = shapes_of(cell, placed, tile.as_ref(), context, is_all_solid);
            is_used |= !shapes.is_empty();
            shapes.iter().filter(|_| !context.may_be_draft()).try_for_each(|it| builder.add(it, "a tile")).map_err(
                |error| Error::new(format!("layer {}, tile {},{}: {error}", quoted(&context.name), cell.x, cell.y)),
            )?;
        }
        let outcome = match is_used {
            true if context.may_be_draft() => WarningKind::TiledHiddenTiles,
            true => WarningKind::TiledLayerUsed,
            false => WarningKind::TiledPictures,
        };
        builder.note_layer(outcome, context);
    }
    Ok(())
}

/// Row by row, and in an infinite map chunk by chunk.
pub(super) fn placed_tiles<'a>(layer: &'a TileLayer<'a>) -> impl Iterator<Item = (IVec2, LayerTile<'a>)> {
    let chunk = IVec2::new(ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
    let mut blocks: Vec<(IVec2, IVec2)> = match layer {
        TileLayer::Finite(layer) => vec![(IVec2::ZERO, IVec2::new(layer.width() as i32, layer.height() as i32))],
        TileLayer::Infinite(layer) => layer.chunks().map(|(place, _)| (IVec2::from(place) * chunk, chunk)).collect(),
    };
    blocks.sort_by_key(|(corner, _)| (corner.y, corner.x));
    let cells = blocks
        .into_iter()
        .flat_map(|(corner, size)| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| corner + IVec2::new(x, y))));
    cells.filter_map(|cell| Some((cell, layer.get_tile(cell.x, cell.y)?)))
}

pub(super) fn grid_of(map: &tiled::Map) -> DVec2 {
    DVec2::new(map.tile_width.into(), map.tile_height.into())
}

/// Takes the unit square to where a tile's picture is. One that is larger than the grid grows up and to the right from its cell.
pub(super) fn tile_frame(cell: IVec2, placed: LayerTile, layer: &LayerContext) -> DAffine2 {
    let (grid, tileset, tile) = (grid_of(placed.map()), placed.get_tileset(), placed.get_tile());
    let room = size_in_layer(tile.as_ref(), tileset, grid);
    DAffine2::from_translation(layer.offset + cell.as_dvec2() * grid + DVec2::Y * (grid.y - room.y))
        * fitted(tile.as_ref(), tileset, room, placed.flip_d)
        * mirror(placed.flip_h, placed.flip_v, placed.flip_d)
}

/// None for a tile that is only a picture.
fn shapes_of<'a>(
    cell: IVec2,
    placed: LayerTile,
    tile: TileInfo<'a>,
    layer: &LayerContext,
    is_all_solid: bool,
) -> Vec<Shape<'a>> {
    let square = Shape::square(tile);
    let class = [&*square.class, &layer.class]
        .into_iter()
        .find(|class| is_thing(class) || matches!(*class, "solid" | "platform"));
    if has_shapes(tile) && !class.is_some_and(is_thing) {
        return collision::shapes(tile, class.unwrap_or_default(), tile_frame(cell, placed, layer));
    }
    let Some(class) = class.or(is_all_solid.then_some("solid")).map(str::to_owned) else { return Vec::new() };
    let grid = grid_of(placed.map());
    let to_cell = DAffine2::from_scale_angle_translation(grid, 0.0, layer.offset + cell.as_dvec2() * grid);
    vec![Shape { class, ..square }.moved(to_cell)]
}
