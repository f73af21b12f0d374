//! The following camera, and the mapping between the map and the screen.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2};

use super::DrawTime;
use crate::mechanics::physics::{Body, SpatialIndex};
use crate::play::combat::{Impact, MobHit};
use crate::play::level::{EnteredMap, MapLook, Player};
use crate::plumbing::number::Px;

/// The view is never smaller than this in map pixels; a larger window scales the picture up.
const MIN_VIEW: DVec2 = DVec2::new(800.0, 720.0);
/// The camera looks this far above the player's feet.
const LOOK_UP: f64 = 70.0;

/// A heavy blow jolts the view by this many pixels, for this long.
const SHAKE: f64 = 3.0;
const SHAKE_SECONDS: f64 = 0.14;
/// The share of the gap to the player that is left after a second.
const LAG: DVec2 = DVec2::new(0.003, 0.02);
/// Where a map gives no bounds: the room above its highest floor and below its lowest.
const HEADROOM: f64 = 360.0;
const FOOTROOM: f64 = 130.0;
/// The HUD covers the foot of the view, so the camera may go this much below the bounds.
const HUD_HEIGHT: f64 = 50.0;

/// Where on the screen the game is, and what part of the map it shows.
#[derive(Resource, Clone)]
pub(crate) struct MapView {
    /// The part of the window that no panel covers, in egui's points.
    pub rect: egui::Rect,
    /// Physical pixels in one of egui's points.
    pub point_size: f64,
    /// The studio's zoom, and where it has panned to.
    pub zoom: f64,
    pub pan: Option<DVec2>,
    /// The map's point in the middle of `rect`, before snapping to a pixel.
    pub focus: DVec2,
    /// The map's point at the window's top left.
    corner: DVec2,
    /// Physical pixels in one of the map's.
    scale: f64,
    window: DVec2,
}

impl Default for MapView {
    fn default() -> Self {
        Self {
            rect: egui::Rect::NOTHING,
            point_size: 1.0,
            zoom: 1.0,
            pan: None,
            focus: DVec2::NAN,
            corner: DVec2::ZERO,
            scale: 1.0,
            window: MIN_VIEW,
        }
    }
}

impl MapView {
    #[cfg(test)]
    pub fn put_corner_at(&mut self, corner: DVec2) {
        self.corner = corner;
        self.focus = corner;
    }

    /// Undoes the studio's zoom and pan.
    pub fn follow_player(&mut self) {
        self.zoom = 1.0;
        self.pan = None;
    }

    pub fn to_screen(&self, point: DVec2) -> Pos2 {
        let on_screen = (point - self.corner) * self.points_per_pixel();
        Pos2::new(on_screen.x as f32, on_screen.y as f32)
    }

    pub fn to_map(&self, point: Pos2) -> DVec2 {
        self.corner + DVec2::new(point.x.into(), point.y.into()) / self.points_per_pixel()
    }

    pub fn points_per_pixel(&self) -> f64 {
        self.scale / self.point_size
    }

    /// The nearest point that falls on a whole pixel of the screen, where a sprite is sharp.
    pub(super) fn snap(&self, point: DVec2) -> DVec2 {
        (point * self.scale).round() / self.scale
    }

    /// The corners of what the window shows, and of `margin` more on each side.
    pub fn sight(&self, margin: f64) -> (DVec2, DVec2) {
        (self.corner - margin, self.corner + self.window / self.scale + margin)
    }

    pub fn sees(&self, point: DVec2, margin: f64) -> bool {
        let (min, max) = self.sight(margin);
        point.cmpge(min).all() && point.cmple(max).all()
    }

    /// The top left of the window, and its size, in the map's pixels.
    pub(super) fn window(&self) -> (DVec2, DVec2) {
        (self.corner, self.window / self.scale)
    }
}

/// What the camera may show: the map's view bounds, with any that are missing or inverted
/// derived from its footholds.
#[derive(Resource, Clone, Copy, Default)]
pub(super) struct CameraBounds {
    pub min: DVec2,
    pub max: DVec2,
}

pub(super) fn measure_bounds(mut bounds: ResMut<CameraBounds>, look: Res<MapLook>, geometry: Res<SpatialIndex>) {
    if !look.is_changed() && !geometry.is_changed() {
        return;
    }
    let view = look.view;
    let axis = |low: Option<Px>, high: Option<Px>, derived: (f64, f64)| {
        let given = (low.map_or(derived.0, |Px(low)| low), high.map_or(derived.1, |Px(high)| high));
        if given.0 < given.1 { given } else { derived }
    };
    let lowest_floor =
        geometry.floors().map(|(_, floor)| floor.from.y.max(floor.to.y)).reduce(f64::max).unwrap_or(geometry.max.y);
    let (left, right) = axis(view.left, view.right, (geometry.min.x, geometry.max.x));
    // A low map gets more sky, and not more dirt.
    let foot = lowest_floor + FOOTROOM;
    let (top, bottom) =
        axis(view.top, view.bottom, ((geometry.highest - HEADROOM).min(foot + HUD_HEIGHT - MIN_VIEW.y), foot));
    *bounds = CameraBounds { min: DVec2::new(left, top), max: DVec2::new(right, bottom + HUD_HEIGHT) };
}

pub(super) fn spawn(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

fn lowest_floor_within(index: &SpatialIndex, min: DVec2, max: DVec2) -> Option<f64> {
    let mut lowest: Option<f64> = None;
    index.grid.near(min, max, |slot| {
        let floor = index.foothold(slot);
        if floor.is_floor() && floor.from.x <= max.x && min.x <= floor.to.x {
            let y = floor.y_at(min.x.max(floor.from.x)).max(floor.y_at(max.x.min(floor.to.x)));
            lowest = lowest.into_iter().chain((y >= min.y).then_some(y)).reduce(f64::max);
        }
    });
    lowest
}

pub(super) fn follow(
    mut map_view: ResMut<MapView>,
    (window, players): (Single<&Window>, Query<&Body, With<Player>>),
    (mut hits, mut shaken_at): (MessageReader<MobHit>, Local<Option<f64>>),
    camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>,
    (bounds, entered, index): (Res<CameraBounds>, Res<EnteredMap>, Res<SpatialIndex>),
    (draw_time, time): (Res<DrawTime>, Res<Time<Real>>),
) {
    let dpi = f64::from(window.scale_factor());
    let size = window.physical_size().as_dvec2().max(DVec2::ONE);
    map_view.window = size;
    map_view.scale = (size / dpi / MIN_VIEW).min_element().max(1.0) * dpi * map_view.zoom;
    let in_pixels = |point: Pos2| DVec2::new(point.x.into(), point.y.into()) * map_view.point_size;
    let (min, max) = if map_view.rect.is_positive() {
        (in_pixels(map_view.rect.min), in_pixels(map_view.rect.max))
    } else {
        (DVec2::ZERO, size)
    };
    let half = (max - min) / 2.0 / map_view.scale;

    let places = players.iter().map(|body| body.interpolated(draw_time.fraction) - DVec2::Y * LOOK_UP);
    let Some((first, last)) = places.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else { return };
    let (eye, spread) = (first.midpoint(last), (last - first) / 2.0);
    // Where nothing is to be seen under the player but rock, the view has more of what is above.
    let lowest = lowest_floor_within(&index, eye - half.with_y(0.0), eye + half * DVec2::new(1.0, 2.0));
    let over_ground = eye.with_y(lowest.map_or(eye.y, |y| y + FOOTROOM + HUD_HEIGHT - half.y));
    let low = bounds.min + half;
    let high = bounds.max - half;
    let middle = bounds.min.midpoint(bounds.max);
    // A map that is smaller than the window is centred in it.
    let confined = DVec2::select(low.cmple(high), eye.min(over_ground).max(low).min(high), middle);
    // Some maps' bounds leave out floors that can be stood on, and the player must stay in sight.
    let in_sight = |focus: DVec2, margin: DVec2| {
        let slack = (half - margin - spread).max(DVec2::ZERO);
        focus.max(eye - slack).min(eye + slack)
    };
    let wanted = in_sight(confined, DVec2::new(10.0, 90.0));
    let is_far =
        !map_view.focus.is_finite() || (wanted - map_view.focus).abs().cmpgt(half * 1.5).any() || entered.is_changed();
    map_view.pan.take_if(|_| entered.is_changed());
    let lag = LAG.powf(time.delta_secs_f64());
    map_view.focus = map_view.pan.unwrap_or(if is_far {
        wanted
    } else {
        in_sight(wanted + (map_view.focus - wanted) * lag, DVec2::new(10.0, 90.0))
    });
    if hits.read().filter(|hit| hit.damage > 0 && matches!(&hit.impact, Impact::Named(it) if it == "heavy")).count() > 0
    {
        *shaken_at = Some(time.elapsed_secs_f64());
    }
    let left = shaken_at.map_or(0.0, |at| (1.0 - (time.elapsed_secs_f64() - at) / SHAKE_SECONDS).max(0.0));
    let shake = DVec2::Y * SHAKE * left * (left * 12.0).cos();
    map_view.corner = map_view.snap(map_view.focus + shake - min.midpoint(max) / map_view.scale);

    let (mut transform, mut projection) = camera.into_inner();
    let centre = map_view.corner + size / 2.0 / map_view.scale;
    transform.translation = Vec3::new(centre.x as f32, -centre.y as f32, 0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = (dpi / map_view.scale) as f32;
    }
}
