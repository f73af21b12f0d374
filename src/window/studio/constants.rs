//! The Tune tab: a row for every constant, made from its description.

use bevy::prelude::{ResMut, Resource};
use bevy_egui::egui::{self, Button, RichText, Slider, SliderClamping, Ui};

use super::band::{self, Track};
use super::outcomes;
use super::pointer::Inspected;
use super::reach::{RangeScope, ReachPanel, SafeRanges};
use super::side_panel::{TabArea, scrolled, section};
use crate::data::tuning::{Preset, Tuning};
use crate::plumbing::constants::{Constant, Kind, Sections, Value};
use crate::window::session::{Notices, TuningDocument};
use crate::window::view::hud::style::GOLD;

const NAME_WIDTH: f32 = 120.0;
const RAIL_WIDTH: f32 = 100.0;

/// Which constants are listed, and how.
#[derive(Resource, Default)]
pub(super) struct ConstantFilter {
    pub search: String,
    only_changed: bool,
    /// Hides the line under each constant.
    pub is_compact: bool,
}

pub(super) fn show_tab(
    mut area: ResMut<TabArea>,
    mut document: ResMut<TuningDocument>,
    mut filter: ResMut<ConstantFilter>,
    mut notices: ResMut<Notices>,
    (reach, mut inspected, mut scope): (ReachPanel, Inspected, RangeScope),
) {
    area.show(|ui| {
        ui.horizontal(|ui| {
            let hint = "Lost and gained against the pinned tuning, or else the last one saved that lost no floor";
            ui.strong("Floors").on_hover_text(hint);
            ui.push_id("floors", |ui| reach.changes(ui, &mut inspected));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| scope.show(ui, &mut inspected));
        });
        let mut editor = TuningEditor { ranges: Some(&mut scope.ranges), ..TuningEditor::new(&mut document.tuning) };
        editor.show(ui, &mut filter);
        if let Some(remark) = editor.remark {
            notices.toast(remark);
        }
    });
}

/// The widgets that edit a tuning, for one frame.
pub(super) struct TuningEditor<'a> {
    pub tuning: &'a mut Tuning,
    /// Why an edit was refused, or could not be made as asked.
    pub remark: Option<String>,
    /// Where there is a map to search.
    ranges: Option<&'a mut SafeRanges>,
}

impl<'a> TuningEditor<'a> {
    pub fn new(tuning: &'a mut Tuning) -> Self {
        Self { tuning, remark: None, ranges: None }
    }

    /// The outcomes, the search box, and every constant that passes it.
    pub fn show(&mut self, ui: &mut Ui, filter: &mut ConstantFilter) {
        section(ui, "Outcomes", true, |ui| self.remark = outcomes::show(ui, &mut self.tuning.movement));
        ui.separator();
        ui.horizontal(|ui| {
            ui.add(egui::TextEdit::singleline(&mut filter.search).hint_text("Search constants").desired_width(170.0));
            ui.checkbox(&mut filter.only_changed, "Changed");
            ui.checkbox(&mut filter.is_compact, "Compact");
        });
        let search = filter.search.trim().to_lowercase().replace('_', " ");
        let base = self.tuning.base();
        let mut constants = self.tuning.constants();
        let is_changed = |constant: &Constant| self.tuning.get(&constant.key) != base.get(&constant.key);
        let matches = |it: &Constant| {
            search.is_empty()
                || format!("{} {} {}", it.key, it.group, it.description)
                    .to_lowercase()
                    .replace('_', " ")
                    .contains(&search)
        };
        constants.retain(|constant| matches(constant) && (!filter.only_changed || is_changed(constant)));
        let groups: Vec<(&[Constant], usize)> = constants
            .chunk_by(|a, b| a.group == b.group)
            .map(|group| (group, group.iter().filter(|it| is_changed(it)).count()))
            .collect();
        let is_filtered = filter.only_changed || !search.is_empty();
        scrolled(ui, "constants", |ui| {
            if groups.is_empty() {
                ui.weak("No constant matches.");
            }
            for (index, (group, changed)) in groups.into_iter().enumerate() {
                let title = if changed == 0 {
                    RichText::new(&group[0].group).strong()
                } else {
                    RichText::new(format!("{}  ({changed} changed)", group[0].group)).color(GOLD)
                };
                let header = egui::CollapsingHeader::new(title)
                    .id_salt((&group[0].group, is_filtered))
                    .default_open(index == 0 || is_filtered);
                header.show_unindented(ui, |ui| self.rows(ui, group, filter.is_compact));
            }
        });
    }

    /// The rows of the constants that pass `wanted`.
    pub fn rows_where(&mut self, ui: &mut Ui, is_compact: bool, wanted: impl Fn(&Constant) -> bool) {
        let constants: Vec<Constant> = self.tuning.constants().into_iter().filter(wanted).collect();
        self.rows(ui, &constants, is_compact);
    }

    fn rows(&mut self, ui: &mut Ui, constants: &[Constant], is_compact: bool) {
        let base = self.tuning.base();
        // A track fits the classic values, and the preset in use.
        let presets = [Preset::V40, Preset::V83, self.tuning.preset].map(Tuning::new);
        for constant in constants {
            let (Some(value), Some(usual)) = (self.tuning.get(&constant.key), base.get(&constant.key)) else {
                continue;
            };
            let in_presets = presets.iter().filter_map(|preset| match preset.get(&constant.key)? {
                Value::Number(number) => Some(number),
                _ => None,
            });
            let largest = in_presets.fold(0.0, f64::max);
            let has_band = constant.key.starts_with("movement.") && matches!(value, Value::Number(_));
            let ranges = self.ranges.as_deref_mut().filter(|_| has_band);
            let edited = ui.push_id(&constant.key, |ui| row(ui, constant, value, usual, largest, ranges)).inner;
            if !is_compact {
                ui.add_space(-4.0);
                ui.label(
                    RichText::new(constant.description.replace('`', ""))
                        .size(11.0)
                        .color(egui::Color32::from_gray(150)),
                );
            }
            // One path checks every edit, so the panel allows just what a file does.
            if let Some(Err(error)) = edited.map(|text| self.tuning.set(&constant.key, &text)) {
                self.remark = Some(error.to_string());
            }
        }
    }
}

/// Gives the new value as text, if the user changed it.
fn row(
    ui: &mut Ui,
    constant: &Constant,
    value: Value,
    usual: Value,
    largest_preset: f64,
    mut ranges: Option<&mut SafeRanges>,
) -> Option<String> {
    let name = constant.key.rsplit('.').next().unwrap_or_default();
    let explain = |ui: &mut Ui| {
        ui.label(&constant.description);
        ui.weak(format!("{}: {}. The preset has {usual} {}", constant.key, constant.kind, constant.unit));
    };
    let mut edited = None;
    ui.horizontal(|ui| {
        let text = if value == usual { RichText::new(name) } else { RichText::new(name).color(GOLD) };
        let cell = ui.allocate_ui_with_layout(
            egui::vec2(NAME_WIDTH, 18.0),
            egui::Layout::left_to_right(egui::Align::Center),
            |ui| {
                ui.set_width(NAME_WIDTH);
                ui.add(egui::Label::new(text).truncate().show_tooltip_when_elided(false)).on_hover_ui(explain)
            },
        );
        let reset = ui.add_visible(value != usual, Button::new("⟲").small()).on_hover_text(format!("Reset to {usual}"));
        reset.widget_info(|| {
            egui::WidgetInfo::labeled(egui::WidgetType::Button, value != usual, format!("Reset {name}"))
        });
        edited = reset.clicked().then(|| usual.to_string());
        match (constant.kind, value) {
            (Kind::Number { min, max, whole }, Value::Number(before)) => {
                let mut number = before;
                // The track covers the useful part of the range. Any value in range can be typed.
                let top = if largest_preset > 0.0 {
                    largest_preset * 2.0
                } else if constant.unit == "px/s" {
                    800.0
                } else {
                    300.0
                }
                .min(max);
                let track = Track { min, max: top };
                ui.spacing_mut().slider_width = RAIL_WIDTH;
                let slider = Slider::new(&mut number, min..=top)
                    .clamping(SliderClamping::Never)
                    .logarithmic(track.is_logarithmic())
                    .smallest_positive(band::SMALLEST_POSITIVE)
                    .update_while_editing(false);
                let unit = if constant.unit.is_empty() { String::new() } else { format!(" {}", constant.unit) };
                let slider = if whole { slider.integer() } else { slider.custom_formatter(|number, _| tidy(number)) };
                // Dragging the number is the fine adjustment.
                let slider = slider.drag_value_speed((top / 1000.0).max(if whole { 0.1 } else { 0.001 }));
                let response = ui.add(slider.suffix(unit)).labelled_by(cell.inner.id);
                if let Some(ranges) = &mut ranges {
                    band::show(
                        ui,
                        response.rect.with_max_x(response.rect.left() + RAIL_WIDTH),
                        track,
                        constant,
                        ranges,
                    );
                }
                // Clicking in and out of the field must not round the value to what it shows.
                if response.changed() && number != before && number.to_string() != tidy(before) {
                    edited = Some(number.to_string());
                }
            }
            (Kind::Choice(names), Value::Choice(chosen)) => {
                for name in names.iter().filter(|name| ui.selectable_label(**name == chosen, **name).clicked()) {
                    edited = Some((*name).to_owned());
                }
            }
            (_, Value::Flag(mut flag)) => {
                let clicked = ui.checkbox(&mut flag, "").labelled_by(cell.inner.id).clicked();
                edited = clicked.then(|| flag.to_string()).or(edited.take());
            }
            _ => {}
        }
    });
    if ranges.is_some() {
        ui.add_space(band::HEIGHT - 2.0);
    }
    edited
}

/// Fewer decimals the larger it is, so that it fits its field, and none that are zero.
fn tidy(number: f64) -> String {
    let scale = if number < 100.0 { 1000.0 } else { 10.0 };
    ((number * scale).round() / scale).to_string()
}
