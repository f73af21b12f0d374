//! Keeps a Tiled map's own art: tile layers become tilemaps, and image layers and tile objects become pictures.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use bevy::math::{DAffine2, DVec2, IVec2};
use tiled::{DrawOrder, Image, ImageLayer, Layer, LayerType, ObjectLayer, RenderOrder, TileLayer, Tileset};

use super::LayerContext;
use super::shape::{Shape, exact, fitted, object_frame, picture_size, size_in_layer};
use super::tiles::{grid_of, placed_tiles, tile_frame};
use crate::data::formats::{Conversion, WarningKind};
use crate::data::map::limits::{FOOTHOLDS, OBJECTS, TILE_CELLS, TILE_LAYERS};
use crate::data::map::{MAX_LAYER, MAX_TILE_SIDE, Map, Picture, Repeat, Rgb, ThemePart, Tile, Tilemap};
use crate::plumbing::error::quoted;
use crate::plumbing::files::{as_stored, path_from};
use crate::plumbing::number::Point;

/// Samara draws objects of these classes itself, whatever tile stands for them in Tiled.
const DRAWN_BY_SAMARA: [&str; 7] = ["spawn", "goal", "sign", "mob", "decor", "portal", "spring"];
/// How many floors, ladders and pools are tested for art that shows them.
const SAMPLES: usize = 200;
/// With these, a map's text stays inside its limit.
const MAX_CELLS: usize = TILE_CELLS * 3 / 4;

/// A layer with more tiles than this stays a tilemap.
const MAX_OVERLAPPING: usize = 2000;

struct Painter<'a> {
    out: &'a mut Conversion,
    source: &'a tiled::Map,
    folder: &'a Path,
    names: HashMap<PathBuf, String>,
    cells: usize,
    /// Of the Tiled layer in hand.
    layer: i32,
    is_whole: bool,
}

/// `hide_ground` is the author's choice, if there is one.
pub(super) fn add(
    source: &tiled::Map,
    layers: &[(Layer, LayerContext)],
    folder: &Path,
    hide_ground: Option<bool>,
    out: &mut Conversion,
) {
    let first_in_front = layers.iter().position(|(_, context)| context.is_front).unwrap_or(layers.len());
    let mut painter = Painter { out, source, folder, names: HashMap::new(), cells: 0, layer: 0, is_whole: true };
    let mut of_the_level = Vec::new();
    for (index, (layer, context)) in layers
        .iter()
        .enumerate()
        .filter(|(_, (_, context))| context.opacity > 0.0 && context.parallax.is_finite() && context.offset.is_finite())
    {
        let place = index as i32 - first_in_front as i32;
        painter.layer = (place + i32::from(place >= 0)).clamp(-MAX_LAYER, MAX_LAYER);
        match layer.layer_type() {
            LayerType::Tiles(tiles) => painter.add_tiles(&tiles, context),
            LayerType::Objects(objects) => painter.add_objects(&objects, context),
            LayerType::Image(image) => painter.add_image(&image, context),
            LayerType::Group(_) => {}
        }
        if !std::mem::replace(&mut painter.is_whole, true) {
            painter.out.warn(WarningKind::TiledArtLeftOut, quoted(&context.name));
        }
        of_the_level.extend((!context.is_scenery).then_some(painter.layer));
    }
    let map = &mut out.map;
    let mut parallaxes =
        map.pictures.iter().map(|it| it.parallax).chain(map.tilemaps.iter().map(|it| it.parallax)).peekable();
    let color = source.background_color.filter(|_| parallaxes.peek().is_some()).map(rgb);
    // A map with a backdrop of its own does not want the theme's around it.
    map.background = color.or(parallaxes.any(|parallax| parallax != Point(1.0, 1.0)).then_some((0, 0, 0)));
    hide_what_is_drawn(map, &of_the_level, hide_ground);
}

fn rgb(color: tiled::Color) -> Rgb {
    (color.red, color.green, color.blue)
}

impl Painter<'_> {
    /// A picture with all that it takes from its file and its layer.
    fn picture(&mut self, image: &Image, at: DVec2, context: &LayerContext) -> Picture {
        let name =
            self.names.entry(image.source.clone()).or_insert_with(|| path_from(self.folder, &as_stored(&image.source)));
        // Tiled's editor adds the origin to the camera's place, though its manual speaks of the distance between them.
        let origin = exact(self.source.parallax_origin_x, self.source.parallax_origin_y);
        let at = at + Some(origin * (1.0 - context.parallax)).filter(|shift| shift.is_finite()).unwrap_or_default();
        Picture {
            layer: self.layer,
            opacity: context.opacity.min(1.0),
            parallax: context.parallax.into(),
            color_key: image.transparent_colour.map(rgb),
            ..Picture::new(name.clone(), at.into())
        }
    }

    fn place(&mut self, picture: Picture) {
        let has_room = self.out.map.pictures.len() < OBJECTS;
        self.is_whole &= has_room;
        self.out.map.pictures.extend(has_room.then_some(picture));
    }

    fn add_image(&mut self, layer: &ImageLayer, context: &LayerContext) {
        if let Some(image) = &layer.image {
            let repeat = Repeat::ALL[usize::from(layer.repeat_x) + 2 * usize::from(layer.repeat_y)];
            let picture =
                Picture { anchor: Some(Point::default()), repeat, ..self.picture(image, context.offset, context) };
            self.place(picture);
        }
    }

    fn add_objects(&mut self, layer: &ObjectLayer, context: &LayerContext) {
        let mut objects = Vec::from_iter(layer.objects().filter(|object| object.visible && object.opacity > 0.0));
        if layer.draw_order == DrawOrder::TopDown {
            objects.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        for object in objects {
            let Some(placed) = object.get_tile() else { continue };
            let tile = placed.get_tile();
            if Shape::of_object(&object, tile.as_ref(), context)
                .iter()
                .all(|shape| !DRAWN_BY_SAMARA.contains(&&*shape.class))
            {
                let mut faded = context.clone();
                faded.opacity *= exact(object.opacity, 0.0).x;
                self.add_tile_picture(
                    placed.get_tileset(),
                    placed.id(),
                    object_frame(&object, &placed, tile.as_ref(), context),
                    &faded,
                );
            }
        }
    }

    /// `frame` takes the unit square to where the tile is drawn.
    fn add_tile_picture(&mut self, tileset: &Tileset, id: u32, frame: DAffine2, context: &LayerContext) {
        let tile = tileset.get_tile(id);
        let (image, crop) =
            match (&tileset.image, tile.as_ref().and_then(|tile| Some((tile.image.as_ref()?, tile.image_rect)))) {
                (Some(sheet), _) => (sheet, Some(place_in_sheet(tileset, sheet, id))),
                (_, Some((own, part))) => {
                    let part = part.filter(|part| (part.width, part.height) != (own.width, own.height));
                    (own, part.map(|part| [part.x, part.y, part.width, part.height].map(i32::unsigned_abs).into()))
                }
                _ => return,
            };
        let flip = frame.matrix2.determinant() < 0.0;
        let (across, down) = (if flip { -frame.x_axis } else { frame.x_axis }, frame.y_axis);
        let size = Point::from(DVec2::new(across.length(), down.length()));
        let rotation = Point::from(DVec2::splat(across.to_angle().to_degrees())).0;
        if frame.is_finite() {
            let placed = self.picture(image, frame.transform_point2(DVec2::splat(0.5)), context);
            self.place(Picture { anchor: Some(Point(0.5, 0.5)), size: Some(size), flip, rotation, crop, ..placed });
        }
    }

    fn add_tiles(&mut self, layer: &TileLayer, context: &LayerContext) {
        let mut by_tileset: BTreeMap<usize, Vec<(IVec2, Tile)>> = BTreeMap::new();
        let (grid, mut loose) = (grid_of(self.source), Vec::new());
        // A tilemap neither draws tiles that overlap in Tiled's order nor stretches them one way, and pictures do.
        let needs_pictures = |tileset: &Tileset| {
            let size = in_cell(tileset, grid).1;
            let is_stretched = size.perp_dot(picture_size(None, tileset)).abs() > 0.001;
            size.cmpgt(grid + 0.001).any() || (is_stretched && tileset.image.is_some())
        };
        let as_pictures = placed_tiles(layer).any(|(_, placed)| needs_pictures(placed.get_tileset()))
            && placed_tiles(layer).nth(MAX_OVERLAPPING).is_none();
        for (cell, placed) in placed_tiles(layer) {
            let (tileset, tile) = (placed.get_tileset(), placed.get_tile());
            if DRAWN_BY_SAMARA.contains(&&*Shape::square(tile.as_ref()).class) {
                continue;
            } else if tileset.image.is_some()
                && (!as_pictures || tileset.image.as_ref().is_some_and(|it| it.width <= 0))
            {
                let tile = Tile { index: placed.id(), flips: [placed.flip_h, placed.flip_v, placed.flip_d] };
                by_tileset.entry(placed.tileset_index()).or_default().push((cell, tile));
            } else if loose.len() <= OBJECTS {
                loose.push((cell, placed));
            }
        }
        let onward = match self.source.render_order {
            RenderOrder::RightDown => IVec2::new(1, 1),
            RenderOrder::RightUp => IVec2::new(1, -1),
            RenderOrder::LeftDown => IVec2::new(-1, 1),
            RenderOrder::LeftUp => IVec2::new(-1, -1),
        };
        loose.sort_by_key(|(cell, _)| (cell.y * onward.y, cell.x * onward.x));
        for (cell, placed) in loose {
            self.add_tile_picture(placed.get_tileset(), placed.id(), tile_frame(cell, placed, context), context);
        }
        for (index, tiles) in by_tileset {
            match self.tilemap(&self.source.tilesets()[index], &tiles, context) {
                Some(tilemap) => self.out.map.tilemaps.push(tilemap),
                None => self.is_whole = false,
            }
        }
    }

    /// None if it is past a limit.
    fn tilemap(&mut self, tileset: &Tileset, tiles: &[(IVec2, Tile)], context: &LayerContext) -> Option<Tilemap> {
        let (min, max) =
            tiles.iter().fold((IVec2::MAX, IVec2::MIN), |(min, max), (cell, _)| (min.min(*cell), max.max(*cell)));
        let (size, tile) = (max.as_dvec2() - min.as_dvec2() + 1.0, (tileset.tile_width, tileset.tile_height));
        let fits = size.element_product() <= (MAX_CELLS - self.cells) as f64 && size.y <= FOOTHOLDS as f64;
        if !fits || tile.0.max(tile.1) > MAX_TILE_SIDE || self.out.map.tilemaps.len() == TILE_LAYERS {
            return None;
        }
        self.cells += size.element_product() as usize;
        let mut rows = vec![Vec::new(); size.y as usize];
        for (cell, tile) in tiles {
            let (column, row) = ((cell.x - min.x) as usize, &mut rows[(cell.y - min.y) as usize]);
            row.resize(row.len().max(column + 1), None);
            row[column] = Some(*tile);
        }
        let grid = grid_of(self.source);
        let (shift, drawn) = in_cell(tileset, grid);
        let corner = context.offset + min.as_dvec2() * grid + shift;
        let Picture { art, at, layer, opacity, parallax, color_key, .. } =
            self.picture(tileset.image.as_ref()?, corner, context);
        let scale = (drawn.x / f64::from(tile.0)).clamp(0.01, 100.0);
        let (margin, spacing) = (tileset.margin.try_into().ok()?, tileset.spacing.try_into().ok()?);
        let tilemap = Tilemap {
            margin,
            spacing,
            scale,
            origin: at,
            layer,
            opacity,
            parallax,
            color_key,
            rows,
            ..Tilemap::new(art, tile)
        };
        Some(Tilemap { cell: (tilemap.tile_size() != grid).then(|| grid.into()), ..tilemap })
    }
}

/// How far the bottom left of a sheet's tile is from that of its cell, and the size that it is drawn at.
fn in_cell(tileset: &Tileset, grid: DVec2) -> (DVec2, DVec2) {
    let room = size_in_layer(None, tileset, grid);
    let frame = fitted(None, tileset, room, false);
    (frame.transform_point2(DVec2::Y) - DVec2::Y * room.y, frame.transform_vector2(DVec2::ONE))
}

fn place_in_sheet(tileset: &Tileset, sheet: &Image, id: u32) -> (u32, u32, u32, u32) {
    let Tileset { tile_width, tile_height, margin, spacing, .. } = *tileset;
    let start = |index: u32, side: u32| index.saturating_mul(side.saturating_add(spacing)).saturating_add(margin);
    let columns = (sheet.width.unsigned_abs().saturating_add(spacing).saturating_sub(margin)
        / tile_width.saturating_add(spacing))
    .max(1);
    (start(id % columns, tile_width), start(id / columns, tile_height), tile_width, tile_height)
}

/// The theme draws the ground, ladders and water only if most of them have no art in `layers`.
fn hide_what_is_drawn(map: &mut Map, layers: &[i32], hide_ground: Option<bool>) {
    let has_art = |point: DVec2| {
        let in_tilemap = |it: &Tilemap| {
            let cell = (point - it.origin.vector()) / it.cell_size();
            cell.min_element() >= 0.0
                && it.rows.get(cell.y as usize).and_then(|row| *row.get(cell.x as usize)?).is_some()
                && layers.contains(&it.layer)
        };
        let in_picture = |it: &Picture| {
            let from_middle = DVec2::from_angle(-it.rotation.to_radians()).rotate(point - it.at.vector());
            it.size.is_some_and(|size| from_middle.abs().cmple(size.vector() / 2.0).all()) && layers.contains(&it.layer)
        };
        map.tilemaps.iter().any(in_tilemap) || map.pictures.iter().any(in_picture)
    };
    let is_drawn = |points: Vec<DVec2>| {
        let sample: Vec<bool> =
            points.iter().step_by(points.len() / SAMPLES + 1).map(|point| has_art(*point)).collect();
        2 * sample.iter().filter(|is_drawn| **is_drawn).count() > sample.len()
    };
    let floors = map
        .segments()
        .into_iter()
        .filter(|it| it.from.0 < it.to.0)
        .map(|it| it.from.vector().midpoint(it.to.vector()) + DVec2::Y * 4.0);
    let ground = hide_ground.unwrap_or_else(|| is_drawn(floors.collect()));
    let ladders = is_drawn(map.ladders.iter().map(|it| DVec2::new(it.x, it.top.midpoint(it.bottom))).collect());
    let water = is_drawn(map.water.iter().map(|it| it.from.vector().midpoint(it.to.vector())).collect());
    let parts = [
        (ThemePart::Ground, ground),
        (ThemePart::Plants, ground),
        (ThemePart::Ladders, ladders),
        (ThemePart::Water, water),
    ];
    map.hide = parts.into_iter().filter(|(_, is_hidden)| *is_hidden).map(|(part, _)| part).collect();
}
