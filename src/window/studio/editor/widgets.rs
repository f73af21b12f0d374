//! The rows and fields that the Edit tab is made of.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use bevy::math::DVec2;
use bevy_egui::egui::{self, DragValue, Ui};

use crate::data::map::MAX_LAYER;
use crate::plumbing::number::COORDINATE;

pub(super) fn row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(egui::vec2(70.0, 18.0), egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_width(70.0);
            ui.label(name);
        });
        contents(ui);
    });
}

pub(super) fn choice<T: Copy + PartialEq + Debug>(ui: &mut Ui, id: &str, value: &mut T, all: &[T]) {
    egui::ComboBox::from_id_salt(id).selected_text(format!("{value:?}")).height(400.0).show_ui(ui, |ui| {
        all.iter().for_each(|&option| _ = ui.selectable_value(value, option, format!("{option:?}")));
    });
}

pub(super) fn layer_choice(ui: &mut Ui, layer: &mut i32) {
    row(ui, "Layer", |ui| {
        ui.add(DragValue::new(layer).range(-MAX_LAYER..=MAX_LAYER).speed(0.05));
        for (side, name) in [(-1, "Behind"), (0, "Over ground"), (1, "In front")] {
            if ui.selectable_label(layer.signum() == side, name).clicked() {
                *layer = side;
            }
        }
    });
}

/// Gives whether the number was changed.
pub(super) fn number(ui: &mut Ui, prefix: &str, value: &mut f64) -> bool {
    let mut edited = *value;
    let field = DragValue::new(&mut edited)
        .prefix(prefix)
        .range(-COORDINATE..=COORDINATE)
        .speed(1.0)
        .custom_formatter(|number, _| number.to_string())
        .update_while_editing(false);
    let response = ui.add(field);
    let is_changed = response.changed() && edited.is_finite() && edited != *value;
    if is_changed {
        *value = if response.dragged() { edited.round() } else { edited } + 0.0;
    }
    is_changed
}

/// Gives the new point, if it was changed.
pub(super) fn point_row(ui: &mut Ui, name: &str, mut point: DVec2) -> Option<DVec2> {
    let mut is_changed = false;
    row(ui, name, |ui| is_changed = number(ui, "x ", &mut point.x) | number(ui, "y ", &mut point.y));
    is_changed.then_some(point)
}

/// A setting that can be left to its default.
pub(super) fn optional<T>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<T>,
    usual: T,
    contents: impl FnOnce(&mut Ui, &mut T),
) {
    ui.horizontal(|ui| {
        if ui.checkbox(&mut value.is_some(), name).changed() {
            *value = value.is_none().then_some(usual);
        }
        value.as_mut().into_iter().zip([contents]).for_each(|(value, contents)| contents(ui, value));
    });
}

pub(super) fn time(ui: &mut Ui, prefix: &str, ms: &mut f64, range: RangeInclusive<f64>) {
    let field = DragValue::new(ms).prefix(prefix).suffix(" ms").range(range).speed(10.0).max_decimals(0);
    ui.add(field.clamp_existing_to_range(false).update_while_editing(false));
}

pub(super) fn phase(ui: &mut Ui, phase: &mut f64) {
    let field = DragValue::new(phase).prefix("phase ").range(0.0..=1.0).speed(0.005).max_decimals(2);
    ui.add(field.update_while_editing(false))
        .on_hover_text("The share of a period that has passed when the map is entered");
}

pub(super) fn fraction(ui: &mut Ui, prefix: &str, value: &mut f64, range: RangeInclusive<f64>) {
    ui.add(
        DragValue::new(value).prefix(prefix).range(range).clamp_existing_to_range(false).speed(0.01).max_decimals(3),
    );
}
