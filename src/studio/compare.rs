//! The Compare tab: pin a tuning as A, and see how the present one, B, differs.

use bevy::prelude::World;
use bevy_egui::egui::{self, Ui};

use super::ghost::Twin;
use super::{outcomes, reach};
use crate::analysis::Measure;
use crate::game::Desk;
use crate::sim::{Preset, Tuning};
use crate::tuning::Sections;
use crate::view::hud::style::{BLUE, GOLD};

pub(super) fn show(ui: &mut Ui, world: &mut World) {
    let mut desk = world.resource_mut::<Desk>();
    ui.horizontal(|ui| {
        if ui.button("Pin this tuning").clicked() {
            let current = desk.tuning.clone();
            desk.pin(current);
        }
        for preset in Preset::ALL.into_iter().filter(|preset| ui.button(format!("Pin {preset}")).clicked()) {
            desk.pin(Tuning::new(preset));
        }
    });
    let (Some(pinned), current) = (desk.pinned.clone(), desk.tuning.clone()) else {
        ui.label("Pin a tuning, then change this one. A blue ghost plays your keys under the pinned tuning, and floors that the change loses or gains are coloured.");
        return;
    };
    let regroup = ui.horizontal(|ui| {
        if ui.button("Swap").on_hover_text("Play the pinned tuning, and pin this one").clicked() {
            desk.tuning = pinned.clone();
            desk.pin(current.clone());
        }
        if ui.button("Unpin").clicked() {
            desk.pinned = None;
        }
        ui.button("Call the ghost").on_hover_text("It also comes back when you both stand still").clicked()
    });
    if regroup.inner {
        world.resource_mut::<Twin>().regroup();
    }
    ui.separator();
    let (before, after) =
        (outcomes::measured(ui, "pinned", &pinned.movement), outcomes::measured(ui, "current", &current.movement));
    egui::Grid::new("comparison").striped(true).min_col_width(62.0).show(ui, |ui| {
        ui.label("");
        ui.colored_label(BLUE, "Pinned");
        ui.colored_label(GOLD, "Now");
        ui.label("Change");
        ui.end_row();
        for (measure, (before, after)) in Measure::ALL.into_iter().zip(before.into_iter().zip(after)) {
            let (_, name, unit) = measure.names();
            ui.label(name);
            for value in [before, after] {
                ui.label(value.map_or("endless".to_owned(), |value| format!("{value:.1} {unit}")));
            }
            let change = before.zip(after).map(|(before, after)| after - before).filter(|change| change.abs() >= 0.05);
            ui.strong(change.map(|change| format!("{change:+.1}")).unwrap_or_default());
            ui.end_row();
        }
    });
    ui.separator();
    reach::summary(ui, world);
    ui.separator();
    egui::Grid::new("differences").striped(true).show(ui, |ui| {
        for (key, value) in current.changes_from(&pinned) {
            ui.label(key.trim_start_matches("movement."));
            ui.colored_label(BLUE, pinned.get(&key).map(|value| value.to_string()).unwrap_or_default());
            ui.colored_label(GOLD, value.to_string());
            ui.end_row();
        }
    });
}
