//! The Compare tab: pin a tuning as A, and see how the present one, B, differs.

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{self, Ui};

use super::ghost::GhostSimulation;
use super::lab::{Hunts, Lab};
use super::outcomes;
use super::pointer::Inspected;
use super::reach::ReachPanel;
use super::side_panel::TabArea;
use crate::analysis::{Measure, MeasureNames};
use crate::data::tuning::{Preset, Rules, Tuning};
use crate::mechanics::damage::KillSpread;
use crate::plumbing::constants::Sections;
use crate::window::session::{PinnedTuning, TuningDocument};
use crate::window::view::hud::style::{BLUE, GOLD};

pub(super) fn show_tab(
    mut area: ResMut<TabArea>,
    (mut document, mut pinned): (ResMut<TuningDocument>, ResMut<PinnedTuning>),
    mut ghost: ResMut<GhostSimulation>,
    reach: ReachPanel,
    mut inspected: Inspected,
    (lab, mut hunts, mut fights): (Res<Lab>, Hunts, Local<[Fight; 2]>),
) {
    area.show_scrolled("compare", |ui| {
        ui.horizontal(|ui| pin_buttons(ui, &mut pinned, &document));
        let Some(before) = pinned.tuning.clone() else {
            ui.label("Pin a tuning, then change this one. A blue ghost plays your keys under the pinned tuning, and floors that the change loses or gains are coloured.");
            return;
        };
        let after = document.tuning.clone();
        ui.horizontal(|ui| {
            if ui.button("Swap").on_hover_text("Play the pinned tuning, and pin this one").clicked() {
                document.tuning = before.clone();
                pinned.pin(after.clone(), &document);
            }
            if ui.button("Unpin").clicked() {
                pinned.tuning = None;
            }
            if ui.button("Call the ghost").on_hover_text("It also comes back when you both stand still").clicked() {
                ghost.call_back();
            }
        });
        ui.separator();
        outcome_table(ui, &before, &after);
        ui.separator();
        fight_table(ui, [&before, &after], &lab, &mut hunts, &mut fights);
        ui.separator();
        reach.summary(ui, &mut inspected);
        ui.separator();
        differences(ui, &before, &after);
    });
}

fn pin_buttons(ui: &mut Ui, pinned: &mut PinnedTuning, document: &TuningDocument) {
    if ui.button("Pin this tuning").clicked() {
        pinned.pin(document.tuning.clone(), document);
    }
    for preset in Preset::ALL {
        if ui.button(format!("Pin {preset}")).on_hover_text(preset.about()).clicked() {
            // Both sides have the same skills and mobs.
            let mut tuning = document.tuning.clone();
            tuning.reset_to(preset);
            pinned.pin(tuning, document);
        }
    }
}

fn outcome_table(ui: &mut Ui, pinned: &Tuning, current: &Tuning) {
    let (before, after) =
        (outcomes::measured(ui, "pinned", &pinned.movement), outcomes::measured(ui, "current", &current.movement));
    egui::Grid::new("comparison").striped(true).min_col_width(62.0).show(ui, |ui| {
        ui.label("");
        ui.colored_label(BLUE, "Pinned");
        ui.colored_label(GOLD, "Now");
        ui.label("Change");
        ui.end_row();
        for (measure, (before, after)) in Measure::ALL.into_iter().zip(before.into_iter().zip(after)) {
            if measure.is_off(&pinned.movement) && measure.is_off(&current.movement) {
                continue;
            }
            let MeasureNames { label: name, unit, .. } = measure.names();
            ui.label(name);
            for (value, tuning) in [(before, pinned), (after, current)] {
                let text = value.map_or("endless".to_owned(), |value| format!("{value:.1} {unit}"));
                ui.label(if measure.is_off(&tuning.movement) { "off" } else { &text });
            }
            let change = before.zip(after).map(|(before, after)| after - before).filter(|change| change.abs() >= 0.05);
            ui.strong(change.map(|change| format!("{change:+.1}")).unwrap_or_default());
            ui.end_row();
        }
    });
}

/// One side's odds, kept for as long as its rules, the attack and the target stay the same.
#[derive(Default)]
pub(super) struct Fight {
    inputs: Option<(Rules, String, Option<String>)>,
    outlook: Option<(String, f64, KillSpread)>,
}

fn fight_table(ui: &mut Ui, tunings: [&Tuning; 2], lab: &Lab, hunts: &mut Hunts, fights: &mut [Fight; 2]) {
    for (fight, tuning) in fights.iter_mut().zip(tunings) {
        let rules = hunts.rules(tuning);
        let attack = lab.attack(&rules);
        let inputs = Some((rules, attack, lab.target().cloned()));
        if fight.inputs != inputs {
            *fight = Fight { inputs, outlook: lab.outlook(tuning, hunts) };
        }
    }
    let [Some(before), Some(after)] = fights.each_ref().map(|fight| fight.outlook.as_ref()) else { return };
    ui.weak(&after.0).on_hover_text("Choose the attack and the target on the Combat tab");
    let rates = [hunts.rates(tunings[0], true), hunts.rates(tunings[1], false)];
    let rows = [
        ("Damage", 1, [before, after].map(|(_, damage, _)| Ok(*damage))),
        ("Attacks to kill", 2, [before, after].map(|(.., spread)| spread.mean().ok_or("never"))),
        ("EXP an hour", 0, rates.map(|tally| tally.map(|tally| tally.per_hour(tally.exp)))),
    ];
    egui::Grid::new("fights").striped(true).min_col_width(62.0).show(ui, |ui| {
        for (name, decimals, values) in rows {
            ui.label(name);
            for (value, color) in values.into_iter().zip([BLUE, GOLD]) {
                ui.colored_label(color, value.map_or_else(str::to_owned, |value| format!("{value:.decimals$}")));
            }
            let change = values[0].and_then(|before| Ok(100.0 * (values[1]? / before - 1.0))).ok();
            ui.strong(
                change
                    .filter(|it| it.is_finite() && it.abs() >= 0.5)
                    .map(|it| format!("{it:+.0}%"))
                    .unwrap_or_default(),
            );
            ui.end_row();
        }
    });
    hunts.show_doubts(ui, tunings);
    for (side, (.., spread), color) in [("Pinned", before, BLUE), ("Now", after, GOLD)] {
        ui.colored_label(color, format!("{side}, a kill takes {spread}"));
    }
}

fn differences(ui: &mut Ui, pinned: &Tuning, current: &Tuning) {
    egui::Grid::new("differences").striped(true).show(ui, |ui| {
        for (key, value) in current.changes_from(pinned) {
            ui.label(key.trim_start_matches("movement."));
            ui.colored_label(BLUE, pinned.get(&key).map(|value| value.to_string()).unwrap_or_default());
            ui.colored_label(GOLD, value.to_string());
            ui.end_row();
        }
        for [label, before, after] in pinned.rules.catalog.differences(&current.rules.catalog) {
            ui.label(label);
            ui.colored_label(BLUE, before);
            ui.colored_label(GOLD, after);
            ui.end_row();
        }
    });
}
