//! The pointer over the game: zoom, pan, inspect a foothold, and place the player.

use bevy::math::DVec2;
use bevy::prelude::World;
use bevy_egui::egui::{self, Sense, Ui};

use super::{Studio, Tab};
use crate::physics::{Geometry, Slot, SpatialIndex};
use crate::view::Stage;

/// How near the pointer a foothold must be, in points.
pub(super) const PICK_DISTANCE: f64 = 7.0;
const ZOOMS: (f64, f64) = (0.1, 6.0);

/// Gives the point of the map under the pointer.
pub(super) fn interact(ui: &mut Ui, world: &mut World) -> Option<DVec2> {
    let mut stage = world.resource_mut::<Stage>();
    let response = ui.interact(stage.rect, egui::Id::new("stage"), Sense::click_and_drag());
    if response.dragged() {
        let drag = DVec2::new(response.drag_delta().x.into(), response.drag_delta().y.into());
        stage.pan = Some(stage.pan.unwrap_or(stage.focus) - drag / stage.points_per_pixel());
    }
    if stage.pan.is_some() || stage.zoom != 1.0 {
        let corner =
            egui::Rect::from_center_size(stage.rect.center_top() + egui::vec2(0.0, 20.0), egui::vec2(130.0, 22.0));
        if ui.place(corner, egui::Button::new("Follow the player")).clicked() {
            (stage.pan, stage.zoom) = (None, 1.0);
        }
    }
    let point = stage.to_map(response.hover_pos()?);
    let factor = f64::from(ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp()));
    if factor != 1.0 {
        let zoom = (stage.zoom * factor).clamp(ZOOMS.0, ZOOMS.1);
        // While panned, the point under the pointer stays there.
        stage.pan = stage.pan.map(|pan| point + (pan - point) * stage.zoom / zoom);
        stage.zoom = zoom;
    }
    if response.clicked() {
        let reach = PICK_DISTANCE / stage.points_per_pixel();
        match foothold_at(point, reach, world.resource::<SpatialIndex>()) {
            Some(slot) => {
                let mut studio = world.resource_mut::<Studio>();
                (studio.selected, studio.tab) = (Some(slot), Tab::Level);
            }
            None => {
                world.resource_mut::<Studio>().selected = None;
                super::place_player(world, point.round());
            }
        }
    }
    Some(point).filter(|_| !response.dragged())
}

pub(super) fn distance_to_segment(point: DVec2, from: DVec2, to: DVec2) -> f64 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-12);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

pub(super) fn foothold_at(point: DVec2, reach: f64, geometry: &Geometry) -> Option<Slot> {
    let gaps = (0..)
        .zip(geometry.footholds())
        .map(|(slot, foothold)| (slot, distance_to_segment(point, foothold.from, foothold.to)));
    gaps.filter(|(_, gap)| *gap <= reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(slot, _)| slot)
}
