//! The pointer over the game: zoom, pan, inspect a foothold, and place the player.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Sense};

use super::{Tab, is_open};
use crate::mechanics::physics::{Moment, Slot, SpatialIndex};
use crate::window::session::Request;
use crate::window::view::{DrawTime, MapView, Screen, UiSystems};

/// How near the pointer a foothold must be, in points.
pub(super) const PICK_DISTANCE: f64 = 7.0;
const ZOOMS: (f64, f64) = (0.1, 6.0);

/// The foothold that is being inspected.
#[derive(Resource, Default)]
pub(super) struct Selection(pub Option<Slot>);

/// The point of the map under the pointer.
#[derive(Resource, Default)]
pub(super) struct Hovered(pub Option<DVec2>);

/// For a panel that selects a foothold, or sends the camera to look at something.
#[derive(SystemParam)]
pub(super) struct Inspected<'w> {
    pub selection: ResMut<'w, Selection>,
    pub map_view: ResMut<'w, MapView>,
}

pub(super) fn plugin(app: &mut App) {
    let systems = (interact.run_if(is_open), follow_player.run_if(not(is_open)));
    // A slot only means something in the index that it came from.
    let deselect = (|mut selection: ResMut<Selection>| selection.0 = None).run_if(resource_changed::<SpatialIndex>);
    app.init_resource::<Selection>()
        .init_resource::<Hovered>()
        .add_systems(Update, deselect)
        .add_systems(EguiPrimaryContextPass, systems.in_set(UiSystems::Pointer));
}

fn follow_player(mut map_view: ResMut<MapView>) {
    map_view.follow_player();
}

pub(super) fn interact(
    mut commands: Commands,
    (screen, index, draw_time): (Res<Screen>, Res<SpatialIndex>, Res<DrawTime>),
    (mut map_view, mut tab): (ResMut<MapView>, ResMut<Tab>),
    (mut selection, mut hovered): (ResMut<Selection>, ResMut<Hovered>),
) {
    let mut ui = screen.ui("pointer", screen.free);
    let response = ui.interact(map_view.rect, egui::Id::new("game"), Sense::click_and_drag());
    // The editor has the primary button.
    let is_editing = *tab == Tab::Edit;
    let is_panning = response.dragged() && !(is_editing && response.dragged_by(egui::PointerButton::Primary));
    if is_panning {
        let drag = DVec2::new(response.drag_delta().x.into(), response.drag_delta().y.into());
        map_view.pan = Some(map_view.pan.unwrap_or(map_view.focus) - drag / map_view.points_per_pixel());
    }
    if map_view.pan.is_some() || map_view.zoom != 1.0 {
        let corner =
            egui::Rect::from_center_size(map_view.rect.center_top() + egui::vec2(0.0, 20.0), egui::vec2(130.0, 22.0));
        if ui.place(corner, egui::Button::new("Follow the player")).clicked() {
            map_view.follow_player();
        }
    }
    let point = response.hover_pos().map(|pointer| map_view.to_map(pointer));
    hovered.0 = point.filter(|_| !is_panning);
    let Some(point) = point else { return };
    let factor = f64::from(ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp()));
    if factor != 1.0 {
        let zoom = (map_view.zoom * factor).clamp(ZOOMS.0, ZOOMS.1);
        // While panned, the point under the pointer stays there.
        map_view.pan = map_view.pan.map(|pan| point + (pan - point) * map_view.zoom / zoom);
        map_view.zoom = zoom;
    }
    if response.clicked() && !is_editing {
        let reach = PICK_DISTANCE / map_view.points_per_pixel();
        selection.0 = foothold_at(point, reach, index.at(draw_time.map_ms));
        match selection.0 {
            Some(_) => *tab = Tab::Level,
            None => commands.queue(Request::place_player(point.round())),
        }
    }
}

pub(super) fn distance_to_segment(point: DVec2, from: DVec2, to: DVec2) -> f64 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-12);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

pub(super) fn foothold_at(point: DVec2, reach: f64, now: Moment) -> Option<Slot> {
    let gaps = now
        .geometry
        .grid
        .within(point - reach, point + reach)
        .into_iter()
        .map(|slot| (slot, now.foothold(slot)))
        .map(|(slot, foothold)| (slot, distance_to_segment(point, foothold.from, foothold.to)));
    gaps.filter(|(_, gap)| *gap <= reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(slot, _)| slot)
}
