//! What the studio draws over the game.

mod bodies;
mod footholds;
mod painter;
mod trails;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Stroke, Ui};

pub(super) use painter::{MAX_BOXES, MAX_SHAPES, MapPainter};
pub(super) use trails::{TRAIL_TICKS, unbroken_paths};

use super::ignored_input::IgnoredInputs;
use super::is_open;
use crate::mechanics::physics::Body;
use crate::play::level::Lead;
use crate::play::sim::TickCount;
use crate::window::view::UiSystems;
use crate::window::view::hud::style::{GOLD, RED};

/// How many ticks a reason stays over the player.
const REASON_TICKS: u64 = 80;

/// Which overlays are on.
#[derive(Resource, Clone, Copy)]
pub(super) struct Layers {
    /// This one also shows with the studio closed.
    pub footholds: bool,
    arcs: bool,
    trail: bool,
    motion: bool,
    boxes: bool,
    /// The finding that was last clicked.
    pub pointed_at: Option<DVec2>,
}

impl Default for Layers {
    fn default() -> Self {
        Self { footholds: false, arcs: true, trail: true, motion: false, boxes: false, pointed_at: None }
    }
}

impl Layers {
    pub fn checkboxes(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.footholds, "Footholds, and ladders' and portals' reach");
        ui.checkbox(&mut self.arcs, "Jumps from here");
        ui.checkbox(&mut self.trail, "Trail");
        ui.checkbox(&mut self.motion, "Velocity, current foothold and CCD pieces");
        ui.checkbox(&mut self.boxes, "Hit and hurt boxes");
    }
}

/// The last of these overlays, which goes over whatever the other tools draw.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct TopOverlay;

/// The others, which go under that.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BottomOverlays;

pub(super) fn plugin(app: &mut App) {
    let in_studio = (
        footholds::show_selected,
        show_pointed_at,
        trails::show_past.run_if(|layers: Res<Layers>| layers.trail),
        trails::show_prediction,
        trails::show_arcs.run_if(|layers: Res<Layers>| layers.arcs),
        bodies::show_motion.run_if(|layers: Res<Layers>| layers.motion),
        bodies::show_boxes.run_if(|layers: Res<Layers>| layers.boxes),
    );
    let overlays = (
        footholds::show.run_if(|layers: Res<Layers>| layers.footholds),
        in_studio.chain().run_if(is_open).in_set(BottomOverlays),
        show_reason.run_if(is_open).in_set(TopOverlay),
    );
    app.init_resource::<Layers>().add_systems(EguiPrimaryContextPass, overlays.chain().in_set(UiSystems::Overlays));
}

fn show_pointed_at(painter: MapPainter, layers: Res<Layers>) {
    if let Some(at) = layers.pointed_at.filter(|_| painter.map_view.pan.is_some()) {
        painter.screen.painter().circle_stroke(painter.map_view.to_screen(at), 18.0, Stroke::new(3.0, RED));
    }
}

/// Why the last key that did nothing did nothing, for a while after.
fn show_reason(
    painter: MapPainter,
    ignored: Res<IgnoredInputs>,
    now: Res<TickCount>,
    player: Single<&Body, With<Lead>>,
) {
    if let Some((tick, reason)) = ignored.0.back()
        && (tick.saturating_sub(1)..tick + REASON_TICKS).contains(&now.0)
    {
        painter.note(player.position() + DVec2::Y * 64.0, reason, GOLD);
    }
}
