//! The Combat tab: the stats, a log of attacks that explains each, the odds, and the verifier.

mod explain;
mod odds;

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, DragValue, RichText, Ui};

use super::constants::rows_where;
use super::{files, make_edit, section};
use crate::combat::{AttackRecord, Referee, Streams};
use crate::damage::Verdict;
use crate::game::Ticked;
use crate::sim::Edit;
use crate::view::hud::style::{GOLD, GREEN, RED};

const KEPT_ATTACKS: usize = 500;

#[derive(Resource, Default)]
pub(super) struct Lab {
    /// Each with its number and its tick, newest last.
    log: VecDeque<(u64, u64, AttackRecord)>,
    count: u64,
    /// Without one, the newest is explained.
    selected: Option<u64>,
    odds: odds::Odds,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lab>().add_systems(Update, keep_log);
}

fn keep_log(mut ticks: MessageReader<Ticked>, mut lab: ResMut<Lab>) {
    for Ticked { tick, attacks, .. } in ticks.read() {
        // A tick that is played again undoes the attacks that lay ahead.
        while lab.log.pop_back_if(|(_, sent, _)| *sent >= *tick).is_some() {
            lab.count -= 1;
        }
        for record in attacks {
            lab.count += 1;
            let entry = (lab.count, *tick, record.clone());
            lab.log.push_back(entry);
            if lab.log.len() > KEPT_ATTACKS {
                lab.log.pop_front();
            }
        }
    }
}

pub(super) fn show(ui: &mut Ui, world: &mut World) {
    section(ui, "Attacks", true, |ui| log(ui, &mut world.resource_mut::<Lab>()));
    section(ui, "Odds", true, |ui| odds::show(ui, world));
    section(ui, "Verifier", true, |ui| verifier(ui, world));
    section(ui, "Archer", false, |ui| rows_where(ui, world, |constant| constant.key.starts_with("archer.")));
    section(ui, "Skill levels", false, |ui| rows_where(ui, world, |constant| constant.key.starts_with("levels.")));
    section(ui, "Dummy", false, |ui| rows_where(ui, world, |constant| constant.key.starts_with("dummy.")));
    ui.horizontal(|ui| {
        let before = world.resource::<Streams>().seed;
        let mut seed = before;
        ui.strong("Seed");
        for word in &mut seed.0 {
            ui.add(DragValue::new(word).update_while_editing(false));
        }
        if ui.button("Restart").on_hover_text("Start the streams again from this seed").clicked() || seed != before {
            make_edit(world, Edit::Seed(seed));
        }
    });
}

fn verdict_look(verdict: Option<Verdict>) -> (&'static str, Color32) {
    match verdict {
        Some(Verdict::Ok) => ("ok", GREEN),
        Some(Verdict::Recovered) => ("recovered", GOLD),
        Some(Verdict::Desync) => ("desync", RED),
        None => ("lost", Color32::GRAY),
    }
}

fn log(ui: &mut Ui, lab: &mut Lab) {
    let Some(newest) = lab.log.back() else {
        ui.weak("Attack something, and each packet is listed here with the reason for every number.");
        return;
    };
    let shown = lab.log.iter().find(|(number, ..)| Some(*number) == lab.selected).unwrap_or(newest);
    let mut clicked = None;
    egui::ScrollArea::vertical()
        .id_salt("attacks")
        .max_height(84.0)
        .auto_shrink([false, true])
        .stick_to_bottom(true)
        .show_rows(ui, 18.0, lab.log.len(), |ui, rows| {
            for (number, _, record) in lab.log.range(rows) {
                let hits: Vec<String> = record.outcome.hits().map(explain::hit_text).collect();
                ui.horizontal(|ui| {
                    let (verdict, color) = verdict_look(record.verdict);
                    ui.add_sized([58.0, 18.0], egui::Label::new(RichText::new(verdict).color(color)));
                    let text = format!(
                        "{number}  {}  {}",
                        record.attack,
                        if hits.is_empty() { "no target".to_owned() } else { hits.join(" ") }
                    );
                    if ui.add(egui::Button::selectable(*number == shown.0, text).truncate()).clicked() {
                        clicked = Some(*number);
                    }
                });
            }
        });
    ui.group(|ui| explain::show(ui, &shown.2));
    if clicked.is_some() {
        lab.selected = clicked.filter(|_| clicked != lab.selected);
    }
}

fn verifier(ui: &mut Ui, world: &mut World) {
    let Referee { verifier, lost, .. } = world.resource::<Referee>();
    let counts = [
        (Some(Verdict::Ok), verifier.totals.ok),
        (Some(Verdict::Recovered), verifier.totals.recovered),
        (Some(Verdict::Desync), verifier.totals.desync),
        (None, *lost),
    ];
    ui.horizontal(|ui| {
        for ((name, color), count) in counts.map(|(verdict, count)| (verdict_look(verdict), count)) {
            ui.colored_label(color, format!("{count} {name}"));
        }
    });
    rows_where(ui, world, |constant| constant.group == "Verifier");
    if ui.button("Save packet log…").clicked() {
        files::ask(world, files::Purpose::SaveLog);
    }
}
