//! Turns the collision shapes of a tile into ground that holds from every side.

use bevy::math::{DAffine2, DVec2};
use tiled::ObjectData;

use super::parts::is_thing;
use super::shape::{Form, Shape, TileInfo, picture_size};

/// A collision shape that ends this near its tile's edge was meant to reach it.
const EDGE_SLIP: f64 = 1.0;
/// A foothold is solid from one side, and two that lie on each other would hold a body between them.
const LINE_THICKNESS: f64 = 1.0;

pub(super) fn has_shapes(tile: TileInfo) -> bool {
    tile.and_then(|tile| tile.collision.as_ref()).is_some_and(|shapes| !shapes.object_data().is_empty())
}

/// In the map, where `frame` takes the unit square. A shape is solid, unless it or else `tile_class` says otherwise.
pub(super) fn shapes<'a>(tile: TileInfo<'a>, tile_class: &str, frame: DAffine2) -> Vec<Shape<'a>> {
    let Some(tile) = tile else { return Vec::new() };
    let size = picture_size(Some(tile), tile.tileset());
    let placed = |object: &'a ObjectData| {
        let mut shape = Shape { is_of_tile: true, ..Shape::drawn(object) };
        let known = [&*shape.class, tile_class].into_iter().find(|class| *class == "platform" || is_thing(class));
        shape.class = known.unwrap_or("solid").to_owned();
        shape.properties.push(&tile.properties);
        shape.written_classes.push(&tile.user_type);
        if shape.form == Form::Line && shape.points.len() > 3 && shape.points.first() == shape.points.last() {
            shape.form = Form::Polygon;
            shape.points.pop();
        }
        let is_line = shape.form == Form::Line || area(&shape.points) == 0.0;
        shape.points = tidied(&shape.points, size, is_line);
        let shape = shape.moved(frame * DAffine2::from_scale(size.recip()));
        if is_line && !is_thing(&shape.class) {
            bars(&shape, frame.transform_point2(DVec2::splat(0.5)))
        } else {
            vec![shape]
        }
    };
    tile.collision.iter().flat_map(|layer| layer.object_data()).flat_map(placed).collect()
}

fn area(points: &[DVec2]) -> f64 {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(from, to)| from.perp_dot(*to)).sum::<f64>().abs() / 2.0
}

/// Moves the points to the tile's edges, or else to whole pixels, as far as that does not flatten a thin shape.
fn tidied(points: &[DVec2], size: DVec2, is_line: bool) -> Vec<DVec2> {
    let ways: [fn(f64, f64) -> f64; 3] = [
        |value, side| [0.0, side].into_iter().find(|edge| (value - edge).abs() <= EDGE_SLIP).unwrap_or(value.round()),
        |value, _| value.round(),
        |value, _| value,
    ];
    ways.into_iter()
        .flat_map(|across| ways.map(|down| (across, down)))
        .map(|(across, down)| {
            Vec::from_iter(points.iter().map(|it| DVec2::new(across(it.x, size.x), down(it.y, size.y))))
        })
        .find(|tidy| is_line || 3.0 * area(tidy) >= 2.0 * area(points))
        .unwrap_or_else(|| points.to_vec())
}

/// A thin box for each part of a line. It lies under a floor, and on the side of a wall that faces the tile's `middle`.
fn bars<'a>(line: &Shape<'a>, middle: DVec2) -> Vec<Shape<'a>> {
    let bar = |from: DVec2, to: DVec2| {
        let is_upright = (from.x - to.x).abs() < 0.001;
        let depth = LINE_THICKNESS * if is_upright { DVec2::X * (middle.x - from.x).signum() } else { DVec2::Y };
        // A platform has only what can be stood on.
        (from != to && !(is_upright && line.class == "platform")).then(|| Shape {
            points: vec![from, to, to + depth, from + depth],
            form: Form::Polygon,
            ..line.clone()
        })
    };
    let mut points = line.points.clone();
    // Left to right, so that the tops of a platform join up.
    if points.first().zip(points.last()).is_some_and(|(first, last)| first.x > last.x) {
        points.reverse();
    }
    points.windows(2).filter_map(|pair| bar(pair[0], pair[1])).collect()
}
