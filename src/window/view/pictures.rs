//! The pictures that a map places freely, with their parallax, repeat and drift. Only what is in sight has a sprite.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::art::{Art, ArtRevision, Sprites};
use super::overdraw::Overdraw;
use super::{Depth, DrawTime, MapView, redraw};
use crate::data::art::{Frame, LookName};
use crate::data::map::{ArtName, Picture, parallax_shift};
use crate::mechanics::physics::index::Tracked;
use crate::play::level::{Level, MapPart};
use crate::plumbing::number::Point;

const MAX_SPRITES: usize = 4000;
/// In a heap of pictures deeper than this, the rest would hardly be seen.
const MAX_OVERDRAW: f64 = 24.0;

/// Where art is drawn, for the editor to pick it by. Each box is from the place that the map gives the thing.
#[derive(Resource, Clone, Default)]
pub(crate) struct ArtBounds {
    pub decor: Arc<HashMap<ArtName, (DVec2, DVec2)>>,
    /// Those in sight, by their place in the map's list.
    pub pictures: Arc<HashMap<usize, (DVec2, DVec2)>>,
}

#[derive(Component, Default)]
pub(super) struct PictureSprite;

pub(super) struct Placed {
    pub picture: MapPart<Picture>,
    pub sprites: Arc<Sprites>,
}

/// Along which axes the texture itself can repeat, so that one sprite does for all copies.
pub(super) fn wraps(picture: &Picture) -> [bool; 2] {
    let is_plain = picture.spacing == Point::default() && picture.crop.is_none() && picture.rotation == 0.0;
    picture.repeat.axes().map(|repeats| repeats && is_plain)
}

pub(super) fn draw(
    (mut commands, old): (Commands, Query<Entity, With<PictureSprite>>),
    (mut art, revision, mut bounds): (ResMut<Art>, Res<ArtRevision>, ResMut<ArtBounds>),
    (map_view, draw_time, level): (Res<MapView>, Res<DrawTime>, Res<Level>),
    mut listed: Tracked<MapPart<Picture>>,
    mut placed: Local<Vec<Placed>>,
) {
    if listed.has_changed() || revision.is_changed() {
        let load = |picture: MapPart<Picture>| {
            let sprites = art.look(
                LookName::picture(&picture.art, level.source.folder(), picture.color_key).wrapping(wraps(&picture)),
            )?;
            Some(Placed { picture, sprites })
        };
        *placed = listed.to_vec().into_iter().filter_map(load).collect();
        placed.sort_by_key(|it| std::cmp::Reverse((it.picture.layer, it.picture.index)));
    }
    let mut boxes = HashMap::new();
    let sprites = in_sight(&placed, &map_view, draw_time.seconds, |picture, corners, order| {
        boxes.entry(picture.index as usize).or_insert(corners.map(|corner| corner - picture.at.vector()).into());
        // Over the tilemaps of its layer.
        Depth::of_layer(picture.layer, 0.29 + 0.7 * order)
    });
    bounds.pictures = Arc::new(boxes);
    redraw(&mut commands, &old, sprites);
}

/// A sprite for each copy that is in sight. `placed` is listed from the front. `depth` is told a copy's box, and a
/// number that falls from 1 to 0 in that order.
pub(super) fn in_sight(
    placed: &[Placed],
    map_view: &MapView,
    seconds: f64,
    mut depth: impl FnMut(&MapPart<Picture>, [DVec2; 2], f32) -> f32,
) -> Vec<(Sprite, Anchor, Transform)> {
    let (mut sprites, mut overdraw) = (Vec::new(), Overdraw::up_to(MAX_OVERDRAW));
    for it in placed {
        let Some(layout) = it.layout(map_view, seconds) else { continue };
        for (at, corners) in layout.copies(map_view.sight(0.0)).take(MAX_SPRITES - sprites.len()) {
            let z = depth(&it.picture, corners, 1.0 - sprites.len() as f32 / MAX_SPRITES as f32);
            if overdraw.admits_around(corners) {
                sprites.push(it.sprite(&layout, map_view.snap(at), z));
            }
        }
    }
    sprites
}

/// How a picture is drawn in this frame.
struct Layout {
    frame: Frame,
    opacity: f32,
    at: DVec2,
    size: DVec2,
    /// The box around one copy, from `at`.
    reach: [DVec2; 2],
    /// From one copy to the next, along each axis that has copies.
    steps: [Option<f64>; 2],
}

impl Placed {
    /// None if nothing of it would show.
    fn layout(&self, map_view: &MapView, seconds: f64) -> Option<Layout> {
        let (picture, sprites) = (&self.picture, &self.sprites);
        let animation = sprites.at_rest();
        let mut frame = *animation.looped(seconds);
        let whole = Rect::from_corners(Vec2::ZERO, UVec2::from(sprites.pictures[frame.picture].dimensions()).as_vec2());
        let origin = picture.anchor.map_or(frame.origin / frame.rect.size(), |anchor| anchor.vector().as_vec2());
        if let Some((left, top, width, height)) = picture.crop {
            let corner = UVec2::new(left, top).as_vec2();
            frame.rect = Rect::from_corners(corner, corner + UVec2::new(width, height).as_vec2()).intersect(whole);
        }
        frame.origin = origin * frame.rect.size();
        let size = picture.size.map_or((frame.rect.size() * sprites.scale).as_dvec2() * picture.scale, Point::vector);
        if frame.rect.is_empty() || size.min_element() < 0.01 {
            return None;
        }
        let across = DVec2::new(if picture.flip { -1.0 } else { 1.0 }, 1.0);
        let moved = picture.drift.vector() * seconds + animation.sway.offset(seconds) * across;
        let at = picture.at.vector() + parallax_shift(picture.parallax, map_view.focus) + moved;
        let turn = DVec2::from_angle(picture.rotation.to_radians());
        let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE]
            .map(|corner| turn.rotate((corner - origin.as_dvec2()) * size * across));
        let reach =
            [corners.into_iter().fold(DVec2::MAX, DVec2::min), corners.into_iter().fold(DVec2::MIN, DVec2::max)];
        let step = DVec2::select(picture.spacing.vector().cmpgt(DVec2::ZERO), picture.spacing.vector(), size);
        let steps = [0, 1].map(|axis| picture.repeat.axes()[axis].then_some(step[axis]));
        let opacity = picture.opacity as f32 * animation.opacity(seconds);
        let mut layout = Layout { frame, opacity, at, size, reach, steps };
        (0..2)
            .filter(|&axis| wraps(picture)[axis] && frame.rect == whole)
            .for_each(|axis| layout.merge_copies(axis, across[axis], map_view.sight(0.0)));
        Some(layout)
    }

    fn sprite(&self, layout: &Layout, at: DVec2, z: f32) -> (Sprite, Anchor, Transform) {
        let (sprite, anchor) =
            self.sprites.tinted(&layout.frame, self.picture.flip, Color::WHITE.with_alpha(layout.opacity));
        let place = Transform::from_xyz(at.x as f32, -at.y as f32, z)
            .with_rotation(Quat::from_rotation_z(-self.picture.rotation.to_radians() as f32));
        (Sprite { custom_size: Some(layout.size.as_vec2()), ..sprite }, anchor, place)
    }
}

impl Layout {
    /// The numbers of the copies that are in sight along an axis.
    fn in_sight(&self, axis: usize, (min, max): (DVec2, DVec2)) -> RangeInclusive<i64> {
        let (first, last) = ((min - self.at - self.reach[1])[axis], (max - self.at - self.reach[0])[axis]);
        match self.steps[axis] {
            Some(step) => (first / step).ceil() as i64..=(last / step).floor() as i64,
            None => i64::from(first > 0.0)..=-i64::from(last < 0.0),
        }
    }

    /// Makes one long picture of the copies in sight. `direction` is negative if it is flipped along this axis.
    fn merge_copies(&mut self, axis: usize, direction: f64, sight: (DVec2, DVec2)) {
        let (first, last) = self.in_sight(axis, sight).into_inner();
        let more = (last - first).max(0) as f64;
        self.at[axis] += self.size[axis] * if direction < 0.0 { last } else { first } as f64;
        self.reach[usize::from(direction > 0.0)][axis] += self.size[axis] * more * direction;
        self.frame.rect.max[axis] *= 1.0 + more as f32;
        self.size[axis] *= 1.0 + more;
        self.steps[axis] = None;
    }

    /// The place of each copy in sight, and the box around it.
    fn copies(&self, sight: (DVec2, DVec2)) -> impl Iterator<Item = (DVec2, [DVec2; 2])> {
        let (columns, step) = (self.in_sight(0, sight), DVec2::from(self.steps.map(Option::unwrap_or_default)));
        let rows = self.in_sight(1, sight).take(if columns.is_empty() { 0 } else { MAX_SPRITES });
        let places =
            rows.flat_map(move |row| columns.clone().map(move |column| DVec2::new(column as f64, row as f64) * step));
        places.map(|offset| (self.at + offset, self.reach.map(|corner| self.at + offset + corner)))
    }
}
