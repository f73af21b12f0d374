//! Where an object or a placed tile lies in the map, and what it inherits.

use std::f64::consts::TAU;

use bevy::math::{DAffine2, DVec2};
use tiled::{Object, ObjectAlignment, ObjectData, ObjectShape, ObjectTile, Properties, Tile, TileRenderSize, Tileset};

use super::LayerContext;

const UNIT_SQUARE: [DVec2; 4] = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
const ELLIPSE_SIDES: u32 = 16;
/// A collision shape that ends this near its tile's edge was meant to reach it.
const EDGE_SLIP: f64 = 1.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Line,
    Polygon,
    /// A rectangle, an ellipse or a point, which is only ground if its class says so.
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

/// The size that a tile is drawn at in a layer of this `grid`.
pub(super) fn size_in_layer(tile: Option<&Tile>, tileset: &Tileset, grid: DVec2) -> DVec2 {
    if tileset.tile_render_size == TileRenderSize::Grid { grid } else { picture_size(tile, tileset) }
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
    let picture = DAffine2::from_scale_angle_translation(size, 0.0, -anchor(tileset.object_alignment) * size);
    DAffine2::from_translation(layer.offset) * placement(object) * picture * mirror(placed.flip_h, placed.flip_v, false)
}

/// What a tileset says about one of its tiles, if anything.
pub(super) type TileInfo<'a> = Option<&'a Tile<'a>>;

impl<'a> Shape<'a> {
    /// In the coordinates of the layer or the tile that `object` is in.
    fn drawn(object: &'a ObjectData) -> Self {
        let size = size_of(object);
        let listed = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| exact(x, y)).collect();
        let on_ellipse =
            |side: u32| (DVec2::from_angle(TAU * f64::from(side) / f64::from(ELLIPSE_SIDES)) + 1.0) * size / 2.0;
        let (form, points) = match &object.shape {
            ObjectShape::Polyline { points } => (Form::Line, listed(points)),
            ObjectShape::Polygon { points } => (Form::Polygon, listed(points)),
            ObjectShape::Ellipse { .. } => (Form::Area, (0..ELLIPSE_SIDES).map(on_ellipse).collect()),
            _ => (Form::Area, UNIT_SQUARE.map(|corner| corner * size).to_vec()),
        };
        let text = if let ObjectShape::Text { text, .. } = &object.shape { Some(text.as_str()) } else { None };
        let class = class_of([&*object.user_type]);
        Self { points, form, class, name: &object.name, text, properties: vec![&object.properties], is_of_tile: false }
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
            is_of_tile: true,
        }
    }

    /// A tile's collision shapes, within the unit square.
    pub fn collision(tile: TileInfo<'a>) -> Vec<Self> {
        let Some(tile) = tile else { return Vec::new() };
        let size = picture_size(Some(tile), tile.tileset());
        let to_edge = |value: f64, edge: f64| if (value - edge).abs() <= EDGE_SLIP { edge } else { value };
        let tidy = |point: DVec2| {
            DVec2::new(to_edge(to_edge(point.x, 0.0), size.x), to_edge(to_edge(point.y, 0.0), size.y)).round()
        };
        let shape = |object: &'a ObjectData| {
            let mut shape = Self { is_of_tile: true, ..Self::drawn(object) };
            shape.points.iter_mut().for_each(|point| *point = tidy(*point) / size);
            shape.properties.push(&tile.properties);
            shape
        };
        tile.collision.iter().flat_map(|layer| layer.object_data()).map(shape).collect()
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
        let mut shapes = Self::collision(tile);
        if shapes.is_empty() || layer.is_scenery || super::parts::is_thing(&class) {
            shapes = vec![Self { class, ..square }];
        } else {
            shapes = shapes.into_iter().map(|shape| shape.into_ground(&class)).collect();
        }
        for shape in &mut shapes {
            shape.name = &object.name;
            shape.properties.insert(0, &object.properties);
        }
        shapes.into_iter().map(|shape| shape.moved(to_map)).collect()
    }

    /// A collision shape is solid, unless it or else its tile has a class that means something here.
    pub fn into_ground(mut self, tile_class: &str) -> Self {
        let known =
            [&*self.class, tile_class].into_iter().find(|class| *class == "platform" || super::parts::is_thing(class));
        self.class = known.unwrap_or("solid").to_owned();
        self
    }
}
