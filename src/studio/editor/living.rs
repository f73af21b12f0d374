//! Editing what moves and what hurts: the path and its handle, and their rows in the inspector.

use std::ops::RangeInclusive;

use bevy::math::DVec2;
use bevy_egui::egui::{Color32, DragValue, Ui};

use super::Editor;
use super::inspector::{number, optional, row};
use super::picking::{Outline, box_around};
use crate::map::edit::Part;
use crate::map::limits::PERIOD_MS;
use crate::map::{Blink, Map, MapHazard, Motion};
use crate::studio::overlay::{MAX_SHAPES, MapPainter};
use crate::view::hud::style::{BLUE, CREAM};

const LOOKS: [&str; 3] = ["Spikes", "Saw", "Flame"];

pub(super) fn usual_motion() -> Motion {
    Motion::new(DVec2::new(200.0, 0.0), Motion::USUAL_PERIOD_MS)
}

impl Outline {
    /// How the first of `parts` that moves does so, and the middle of them all at rest, where their path starts.
    pub fn path(&self, parts: &[Part]) -> Option<(Motion, DVec2)> {
        let of_lines = self.segments(&Part::line_ids(parts)).map(|segment| segment.motion);
        let motion = of_lines.chain(parts.iter().map(|&part| self.map.motion_of_thing(part))).flatten().next()?;
        box_around(self.points(parts)).map(|(min, max)| (motion, min.midpoint(max)))
    }
}

/// The selection at both ends of its path, and the handle that sets the far one.
pub(super) fn draw_path(painter: &MapPainter, outline: &Outline, parts: &[Part]) {
    let Some((Motion { by, period_ms, pause_ms, .. }, from)) = outline.path(parts) else { return };
    for segment in outline.segments(&Part::line_ids(parts)).take(MAX_SHAPES) {
        painter.path(&[segment.from.vector() + by, segment.to.vector() + by], 2.0, BLUE);
    }
    for &part in parts.iter().filter(|&&part| outline.map.motion_of_thing(part).is_some()).take(MAX_SHAPES) {
        let (min, max) = outline.bounds(part);
        painter.frame(min + by, max + by, BLUE);
    }
    painter.path(&[from, from + by], 1.5, BLUE);
    painter.dot(from + by, 7.0, Color32::WHITE);
    painter.dot(from + by, 4.0, BLUE);
    painter.text(from + by, -18.0, format!("{:.0} px/s", by.length() * 1000.0 / (period_ms / 2.0 - pause_ms)), CREAM);
}

fn time(ui: &mut Ui, prefix: &str, ms: &mut f64, range: RangeInclusive<f64>) {
    let field = DragValue::new(ms).prefix(prefix).suffix(" ms").range(range).speed(10.0).max_decimals(0);
    ui.add(field.clamp_existing_to_range(false).update_while_editing(false));
}

fn phase(ui: &mut Ui, phase: &mut f64) {
    let field = DragValue::new(phase).prefix("phase ").range(0.0..=1.0).speed(0.005).max_decimals(2);
    ui.add(field.update_while_editing(false))
        .on_hover_text("The share of a period that has passed when the map is entered");
}

impl Editor {
    /// All that is selected and can move moves as one.
    pub(super) fn inspect_motion(&self, ui: &mut Ui, map: &mut Map) {
        if !self.selection.iter().any(|part| matches!(part, Part::Line(_) | Part::Ladder(_) | Part::Hazard(_))) {
            return;
        }
        let old = self.outline.path(&self.selection).map(|(motion, _)| motion);
        let mut edited = old;
        optional(ui, "Moves", &mut edited, usual_motion(), |ui, Motion { by, .. }| {
            _ = number(ui, "by x ", &mut by.x) | number(ui, "y ", &mut by.y)
        });
        if let Some(motion) = &mut edited {
            ui.horizontal(|ui| {
                time(ui, "period ", &mut motion.period_ms, PERIOD_MS);
                time(ui, "pause ", &mut motion.pause_ms, 0.0..=*PERIOD_MS.end());
                phase(ui, &mut motion.phase);
            });
            if !motion.is_sound() {
                motion.pause_ms = (motion.period_ms / 2.0 - 10.0).floor();
            }
        }
        let is_mixed = || {
            let mut alike = Map::clone(&self.outline.map);
            alike.set_motion(&self.selection, old);
            alike != *self.outline.map
        };
        if edited != old
            || (old.is_some() && self.selection.len() > 1 && is_mixed() && ui.button("Move them as one").clicked())
        {
            map.set_motion(&self.selection, edited);
        }
    }
}

pub(super) fn inspect_hazard(ui: &mut Ui, hazard: &mut MapHazard) {
    row(ui, "Look", |ui| {
        LOOKS.into_iter().for_each(|look| _ = ui.selectable_value(&mut hazard.look, look.into(), look));
    });
    row(ui, "Damage", |ui| {
        ui.add(DragValue::new(&mut hazard.damage).update_while_editing(false));
        ui.checkbox(&mut hazard.sends_back, "Sends back").on_hover_text("To the last checkpoint, or the spawn");
    });
    optional(ui, "Blinks", &mut hazard.blink, Blink::new(2400.0, 900.0), |ui, blink| {
        time(ui, "on ", &mut blink.on_ms, 0.0..=blink.period_ms);
        time(ui, "of ", &mut blink.period_ms, PERIOD_MS);
        phase(ui, &mut blink.phase);
    });
}
