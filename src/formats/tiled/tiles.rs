//! Turns tile layers into ground, ladders and water.

use bevy::math::{DAffine2, DVec2, IVec2};
use tiled::{ChunkData, LayerTile, TileLayer};

use super::parts::is_thing;
use super::shape::{Shape, mirror, size_in_layer};
use super::{Builder, LayerContext};
use crate::error::{Error, Result, quoted};
use crate::formats::WarningKind;

pub(super) fn add_layers(
    layers: &[(TileLayer, LayerContext)],
    has_drawn_floors: bool,
    builder: &mut Builder,
) -> Result<()> {
    let has_shapes = |placed: LayerTile| {
        placed
            .get_tile()
            .is_some_and(|tile| tile.collision.as_ref().is_some_and(|shapes| !shapes.object_data().is_empty()))
    };
    let any_has_shapes = layers
        .iter()
        .filter(|(_, context)| !context.is_scenery)
        .any(|(layer, _)| placed_tiles(layer).any(|(_, placed)| has_shapes(placed)));
    let is_all_solid = !has_drawn_floors && !any_has_shapes;
    for (layer, context) in layers {
        let mut is_used = false;
        for (cell, placed) in placed_tiles(layer).filter(|_| !context.is_scenery) {
            is_used |= add_tile(cell, placed, context, is_all_solid, builder).map_err(|error| {
                Error::new(format!("layer {}, tile {},{}: {error}", quoted(&context.name), cell.x, cell.y))
            })?;
        }
        builder.note_layer(if is_used { WarningKind::TiledLayerUsed } else { WarningKind::TiledPictures }, context);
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
    let (grid, tileset) = (grid_of(placed.map()), placed.get_tileset());
    let size = size_in_layer(placed.get_tile().as_ref(), tileset, grid);
    let size = if placed.flip_d { DVec2::new(size.y, size.x) } else { size };
    let top_left = layer.offset
        + cell.as_dvec2() * grid
        + DVec2::new(tileset.offset_x.into(), f64::from(tileset.offset_y) + grid.y - size.y);
    DAffine2::from_scale_angle_translation(size, 0.0, top_left) * mirror(placed.flip_h, placed.flip_v, placed.flip_d)
}

/// Gives whether the tile is more than a picture.
fn add_tile(
    cell: IVec2,
    placed: LayerTile,
    layer: &LayerContext,
    is_all_solid: bool,
    builder: &mut Builder,
) -> Result<bool> {
    let grid = grid_of(placed.map());
    let tile = placed.get_tile();
    let corner = layer.offset + cell.as_dvec2() * grid;
    let square = Shape::square(tile.as_ref());
    let class = [&*square.class, &layer.class]
        .into_iter()
        .find(|class| is_thing(class) || matches!(*class, "solid" | "platform"))
        .map(str::to_owned);
    let shapes = Shape::collision(tile.as_ref());
    if shapes.is_empty() || class.as_deref().is_some_and(is_thing) {
        let Some(class) = class.or_else(|| is_all_solid.then(|| "solid".to_owned())) else { return Ok(false) };
        builder.add(
            &Shape { class, ..square }.moved(DAffine2::from_scale_angle_translation(grid, 0.0, corner)),
            "a tile",
        )?;
        return Ok(true);
    }
    let to_map = tile_frame(cell, placed, layer);
    for shape in shapes {
        builder.add(&shape.into_ground(class.as_deref().unwrap_or_default()).moved(to_map), "a tile")?;
    }
    Ok(true)
}
