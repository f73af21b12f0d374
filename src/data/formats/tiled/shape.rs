//! Where an object or a placed tile lies in the map, and what it inherits.

use std::f64::consts::TAU;

use bevy::math::{DAffine2, DVec2, Vec2Swizzles};
use tiled::{
    FillMode, Object, ObjectAlignment, ObjectData, ObjectShape, ObjectTile, Properties, Tile, TileRenderSize, Tileset,
};

use super::{LayerContext, collision};

const UNIT_SQUARE: [DVec2; 4] = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
const ELLIPSE_SIDES: u32 = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Line,
    Polygon,
    /// A rectangle, an ellipse, a capsule or a point, which is only ground if its class says so.
    Area,
}

#[derive(Clone)]
pub(super) struct Shape<'a> {
    pub points: Vec<DVec2>,
    pub form: Form,
    /// In lower case.
    pub class: String,
    pub name: &'a str,
    /// A text object's words.
    pub text: Option<&'a str>,
    /// Its own first, then those that it inherits.
    pub properties: Vec<&'a Properties>,
    /// Its own and its tile's, as they are in Tiled, for the defaults of their properties.
    pub written_classes: Vec<&'a str>,
    /// It is part of a tile, so it may be mirrored and its direction says nothing.
    pub is_of_tile: bool,
}

/// The crate reads numbers as `f32`. This gives back the decimals that were written.
pub(super) fn exact(x: f32, y: f32) -> DVec2 {
    let widen = |number: f32| {
        if number.fract() == 0.0 { number.into() } else { number.to_string().parse().unwrap_or(f64::NAN) }
    };
    DVec2::new(widen(x), widen(y))
}

fn class_of<'a>(classes: impl IntoIterator<Item = &'a str>) -> String {
    classes.into_iter().map(str::trim).find(|class| !class.is_empty()).unwrap_or_default().to_lowercase()
}

fn placement(object: &ObjectData) -> DAffine2 {
    DAffine2::from_angle_translation(exact(object.rotation, 0.0).x.to_radians(), exact(object.x, object.y))
}

fn size_of(object: &ObjectData) -> DVec2 {
    match object.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => exact(width, height),
        _ => DVec2::ZERO,
    }
}

/// Mirrors the unit square onto itself.
pub(super) fn mirror(across: bool, down: bool, diagonal: bool) -> DAffine2 {
    let swap = if diagonal { DAffine2::from_cols(DVec2::Y, DVec2::X, DVec2::ZERO) } else { DAffine2::IDENTITY };
    let flips = DVec2::new(f64::from(u8::from(across)), f64::from(u8::from(down)));
    DAffine2::from_scale_angle_translation(1.0 - 2.0 * flips, 0.0, flips) * swap
}

/// The size of a tile's picture, which its collision shapes are drawn over.
pub(super) fn picture_size(tile: Option<&Tile>, tileset: &Tileset) -> DVec2 {
    let own = tile
        .and_then(|tile| tile.image_rect)
        .filter(|rect| rect.width > 0)
        .map(|rect| DVec2::new(rect.width.into(), rect.height.into()));
    own.unwrap_or(DVec2::new(tileset.tile_width.into(), tileset.tile_height.into())).max(DVec2::ONE)
}

/// The room that a tile has in a layer of this `grid`.
pub(super) fn size_in_layer(tile: Option<&Tile>, tileset: &Tileset, grid: DVec2) -> DVec2 {
    if tileset.tile_render_size == TileRenderSize::Grid { grid } else { picture_size(tile, tileset) }
}

/// Takes the unit square to where a tile's picture is drawn, from the top left of a `room` that it is scaled to.
/// A tile that `is_turned` lies on its side.
pub(super) fn fitted(tile: TileInfo, tileset: &Tileset, room: DVec2, is_turned: bool) -> DAffine2 {
    let picture = picture_size(tile, tileset);
    let stretch = room / picture;
    let scale = if tileset.fill_mode == FillMode::Stretch { stretch } else { DVec2::splat(stretch.min_element()) };
    let offset = DVec2::new(tileset.offset_x.into(), tileset.offset_y.into()) * scale;
    let size = if tileset.fill_mode == FillMode::Stretch { room } else { picture * scale };
    // A turned tile still stands on the bottom left of its room.
    let (size, shift) = if is_turned { (size.yx(), (room.y - room.x) / 2.0) } else { (size, 0.0) };
    DAffine2::from_scale_angle_translation(size, 0.0, (room - size) / 2.0 + shift + offset)
}

/// The corners of a box with half circles for its shorter sides, clockwise.
fn capsule(size: DVec2) -> Vec<DVec2> {
    let radius = size.min_element() / 2.0;
    let steps = ELLIPSE_SIDES / 4;
    let quarter = |(turns, corner): (u32, DVec2)| {
        let centre = radius + corner * (size - 2.0 * radius);
        (0..=steps).map(move |step| {
            centre - radius * DVec2::from_angle(TAU * f64::from(turns * steps + step) / f64::from(ELLIPSE_SIDES))
        })
    };
    let mut points: Vec<DVec2> = (0..).zip(UNIT_SQUARE).flat_map(quarter).collect();
    points.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-6));
    let first = points[0];
    points.pop_if(|last| last.abs_diff_eq(first, 1e-6));
    points
}

/// The point of a tile object's picture that is at the object's place, in the unit square.
fn anchor(alignment: ObjectAlignment) -> DVec2 {
    use ObjectAlignment::{Bottom, BottomLeft, BottomRight, Center, Left, Right, Top, TopLeft, TopRight, Unspecified};
    let x = match alignment {
        TopLeft | Left | BottomLeft | Unspecified => 0.0,
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
    };
    let y = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        BottomLeft | Bottom | BottomRight | Unspecified => 1.0,
    };
    DVec2::new(x, y)
}

/// Takes the unit square to where a tile object's picture is in the map.
pub(super) fn object_frame(object: &Object, placed: &ObjectTile, tile: TileInfo, layer: &LayerContext) -> DAffine2 {
    let tileset = placed.get_tileset();
    let size = Some(size_of(object)).filter(|size| *size != DVec2::ZERO).unwrap_or(picture_size(tile, tileset));
    let picture =
        DAffine2::from_translation(-anchor(tileset.object_alignment) * size) * fitted(tile, tileset, size, false);
    DAffine2::from_translation(layer.offset) * placement(object) * picture * mirror(placed.flip_h, placed.flip_v, false)
}

/// What a tileset says about one of its tiles, if anything.
pub(super) type TileInfo<'a> = Option<&'a Tile<'a>>;

impl<'a> Shape<'a> {
    /// In the coordinates of the layer or the tile that `object` is in.
    pub fn drawn(object: &'a ObjectData) -> Self {
        let size = size_of(object);
        let listed = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| exact(x, y)).collect();
        let on_ellipse =
            |side: u32| (DVec2::from_angle(TAU * f64::from(side) / f64::from(ELLIPSE_SIDES)) + 1.0) * size / 2.0;
        let (form, points) = match &object.shape {
            ObjectShape::Polyline { points } => (Form::Line, listed(points)),
            ObjectShape::Polygon { points } => (Form::Polygon, listed(points)),
            ObjectShape::Ellipse { .. } => (Form::Area, (0..ELLIPSE_SIDES).map(on_ellipse).collect()),
            ObjectShape::Capsule { .. } if size.min_element() > 0.0 => (Form::Area, capsule(size)),
            _ => (Form::Area, UNIT_SQUARE.map(|corner| corner * size).to_vec()),
        };
        let text = if let ObjectShape::Text { text, .. } = &object.shape { Some(text.as_str()) } else { None };
        let class = class_of([&*object.user_type]);
        let (properties, written_classes) = (vec![&object.properties], vec![&*object.user_type]);
        Self { points, form, class, name: &object.name, text, properties, written_classes, is_of_tile: false }
            .moved(placement(object))
    }

    /// A whole tile, as the unit square.
    pub fn square(tile: TileInfo<'a>) -> Self {
        let class = class_of(tile.map(|tile| &*tile.user_type));
        let properties = tile.map(|tile| &tile.properties).into_iter().collect();
        Self {
            points: UNIT_SQUARE.to_vec(),
            form: Form::Area,
            class,
            name: "",
            text: None,
            properties,
            written_classes: tile.map(|tile| &*tile.user_type).into_iter().collect(),
            is_of_tile: true,
        }
    }

    pub fn moved(mut self, by: DAffine2) -> Self {
        self.points.iter_mut().for_each(|point| *point = by.transform_point2(*point));
        self
    }

    /// Takes the first of `classes` that is given, if it has none of its own.
    pub fn or_class(mut self, classes: &[&str]) -> Self {
        self.class = class_of([&*self.class].into_iter().chain(classes.iter().copied()));
        self
    }

    /// One shape, unless the object is a tile with collision shapes. `tile` is its tile, if its tileset lists that.
    pub fn of_object(object: &'a Object<'a>, tile: TileInfo<'a>, layer: &LayerContext) -> Vec<Self> {
        let in_layer = DAffine2::from_translation(layer.offset);
        let Some(placed) = object.get_tile() else {
            let shape = Self::drawn(object).moved(in_layer);
            // A line is a foothold whatever its layer is called.
            let inherits = shape.form == Form::Area || layer.class != "solid";
            return vec![if inherits { shape.or_class(&[&layer.class]) } else { shape }];
        };
        let to_map = object_frame(object, &placed, tile, layer);
        let square = Self::square(tile);
        let class = class_of([&*object.user_type, &square.class, &layer.class]);
        let mut shapes = if !collision::has_shapes(tile) || layer.is_scenery || super::parts::is_thing(&class) {
            vec![Self { class, ..square }.moved(to_map)]
        } else {
            collision::shapes(tile, &class, to_map)
        };
        for shape in &mut shapes {
            shape.name = &object.name;
            shape.properties.insert(0, &object.properties);
            shape.written_classes.insert(0, &object.user_type);
        }
        shapes
    }
}
