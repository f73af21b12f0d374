//! The following camera, and the mapping between the map and the screen.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2};

use super::Moment;
use crate::map::Px;
use crate::physics::Body;
use crate::sim::{Level, Player};

/// The view is never smaller than this in map pixels; a larger window scales the picture up.
const LEAST_VIEW: DVec2 = DVec2::new(800.0, 720.0);
/// The camera looks this far above the player's feet.
const LOOK_UP: f64 = 70.0;
/// The share of the gap to the player that is left after a second.
const LAG: DVec2 = DVec2::new(0.003, 0.02);
/// Where a map gives no bounds: the room above its highest floor and below its lowest.
const HEADROOM: f64 = 360.0;
const FOOTROOM: f64 = 130.0;
/// The HUD covers the foot of the view, so the camera may go this much below the bounds.
const HUD_HEIGHT: f64 = 50.0;

#[derive(Resource, Clone)]
pub(crate) struct Stage {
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

impl Default for Stage {
    fn default() -> Self {
        Self {
            rect: egui::Rect::NOTHING,
            point_size: 1.0,
            zoom: 1.0,
            pan: None,
            focus: DVec2::NAN,
            corner: DVec2::ZERO,
            scale: 1.0,
            window: LEAST_VIEW,
        }
    }
}

impl Stage {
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

    /// The top left of the window, and its size, in the map's pixels.
    pub(super) fn window(&self) -> (DVec2, DVec2) {
        (self.corner, self.window / self.scale)
    }
}

/// What the camera may show: the map's view bounds, with any that are missing or inverted
/// derived from its footholds.
pub(super) fn bounds(level: &Level) -> (DVec2, DVec2) {
    let (view, geometry) = (level.map.view, &level.geometry);
    let axis = |low: Option<Px>, high: Option<Px>, derived: (f64, f64)| {
        let given = (low.map_or(derived.0, |Px(low)| low), high.map_or(derived.1, |Px(high)| high));
        if given.0 < given.1 { given } else { derived }
    };
    let lowest_floor =
        geometry.floors().map(|(_, floor)| floor.from.y.max(floor.to.y)).reduce(f64::max).unwrap_or(geometry.max.y);
    let (left, right) = axis(view.left, view.right, (geometry.min.x, geometry.max.x));
    let (top, bottom) = axis(view.top, view.bottom, (geometry.highest - HEADROOM, lowest_floor + FOOTROOM));
    (DVec2::new(left, top), DVec2::new(right, bottom + HUD_HEIGHT))
}

pub(super) fn spawn(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

pub(super) fn follow(
    mut stage: ResMut<Stage>,
    (window, player): (Single<&Window>, Single<&Body, With<Player>>),
    camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>,
    (level, moment, time): (Res<Level>, Res<Moment>, Res<Time<Real>>),
    mut limits: Local<(DVec2, DVec2)>,
) {
    if level.is_changed() {
        *limits = bounds(&level);
    }
    let (dpi, size) = (f64::from(window.scale_factor()), window.physical_size().as_dvec2().max(DVec2::ONE));
    (stage.window, stage.scale) = (size, (size / dpi / LEAST_VIEW).min_element().max(1.0) * dpi * stage.zoom);
    let in_pixels = |point: Pos2| DVec2::new(point.x.into(), point.y.into()) * stage.point_size;
    let (min, max) = if stage.rect.is_positive() {
        (in_pixels(stage.rect.min), in_pixels(stage.rect.max))
    } else {
        (DVec2::ZERO, size)
    };
    let half = (max - min) / 2.0 / stage.scale;

    let eye = player.interpolated(moment.fraction) - DVec2::Y * LOOK_UP;
    let (low, high, middle) = (limits.0 + half, limits.1 - half, limits.0.midpoint(limits.1));
    // A map that is smaller than the window is centred in it.
    let confined = DVec2::select(low.cmple(high), eye.max(low).min(high), middle);
    // Some maps' bounds leave out floors that can be stood on, and the player must stay in sight.
    let in_sight = |focus: DVec2, margin: DVec2| {
        focus.max(eye - (half - margin).max(DVec2::ZERO)).min(eye + (half - margin).max(DVec2::ZERO))
    };
    let wanted = in_sight(confined, DVec2::new(10.0, 90.0));
    let is_far = !stage.focus.is_finite() || (wanted - stage.focus).abs().cmpgt(half * 1.5).any() || level.is_changed();
    let lag = LAG.powf(time.delta_secs_f64());
    stage.focus = stage.pan.unwrap_or(if is_far {
        wanted
    } else {
        in_sight(wanted + (stage.focus - wanted) * lag, DVec2::new(10.0, 90.0))
    });
    stage.corner = stage.snap(stage.focus - min.midpoint(max) / stage.scale);

    let (mut transform, mut projection) = camera.into_inner();
    let centre = stage.corner + size / 2.0 / stage.scale;
    transform.translation = Vec3::new(centre.x as f32, -centre.y as f32, 0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = (dpi / stage.scale) as f32;
    }
}
