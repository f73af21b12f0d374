//! The Combat tab. It opens on balance: the odds, sliders for mobs and skills, and the bot. Its other page has a log of
//! attacks that explains each, and the verifier.

mod balance;
mod entries;
mod explain;
mod hunts;
mod odds;
mod target;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, DragValue, RichText, Ui};

use super::constants::{ConstantFilter, TuningEditor};
use super::side_panel::{TabArea, scrolled, section};
use crate::mechanics::damage::{Seed, Verdict};
use crate::play::combat::{AttackRecord, CombatRng, LiveVerifier};
use crate::play::level::{EnteredMap, Level};
use crate::play::sim::Edit;
use crate::window::session::{Notices, Request, Ticked, TuningDocument};
use crate::window::view::dialogs::{Dialogs, FileAction};
use crate::window::view::hud::style::{GOLD, GREEN, RED};
pub(super) use hunts::Hunts;

const KEPT_ATTACKS: usize = 500;

#[derive(Resource, Default)]
pub(super) struct Lab {
    /// Newest last.
    log: VecDeque<LoggedAttack>,
    count: u64,
    /// Without one, the newest is explained.
    selected: Option<u64>,
    odds: odds::Odds,
    /// The one whose sliders show.
    skill: Option<String>,
    shows_packets: bool,
}

struct LoggedAttack {
    /// Counts from 1.
    number: u64,
    tick: u64,
    record: AttackRecord,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lab>().init_resource::<hunts::HuntResults>().add_systems(
        Update,
        (
            keep_log,
            hunts::notice_edits.run_if(resource_changed::<Level>),
            balance::aim_at_the_map.run_if(resource_changed::<EnteredMap>),
        ),
    );
}

fn keep_log(mut ticks: MessageReader<Ticked>, mut lab: ResMut<Lab>) {
    for Ticked { tick, attacks, .. } in ticks.read() {
        // A tick that is played again undoes the attacks that lay ahead.
        while lab.log.pop_back_if(|logged| logged.tick >= *tick).is_some() {
            lab.count -= 1;
        }
        for record in attacks {
            lab.count += 1;
            let entry = LoggedAttack { number: lab.count, tick: *tick, record: record.clone() };
            lab.log.push_back(entry);
            if lab.log.len() > KEPT_ATTACKS {
                lab.log.pop_front();
            }
        }
    }
}

pub(super) fn show_tab(
    mut commands: Commands,
    (mut area, mut lab, filter): (ResMut<TabArea>, ResMut<Lab>, Res<ConstantFilter>),
    (rng, verifier, mut hunts): (Res<CombatRng>, Res<LiveVerifier>, Hunts),
    mut document: ResMut<TuningDocument>,
    (mut dialogs, mut notices): (ResMut<Dialogs>, ResMut<Notices>),
) {
    let saved = document.saved().rules.clone();
    let mut editor = TuningEditor::new(&mut document.tuning);
    area.show(|ui| {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut lab.shows_packets, false, "Balance");
            ui.selectable_value(&mut lab.shows_packets, true, "Packets and verifier");
        });
        scrolled(ui, "combat", |ui| {
            if !lab.shows_packets {
                return balance::show(
                    ui,
                    &mut lab,
                    (&mut editor, &saved),
                    &mut hunts,
                    &mut commands,
                    filter.is_compact,
                );
            }
            section(ui, "Attacks", true, |ui| log(ui, &mut lab));
            section(ui, "Verifier", true, |ui| {
                verdict_counts(ui, &verifier);
                editor.rows_where(ui, filter.is_compact, |constant| constant.group == "Verifier");
                if ui.button("Save packet log…").clicked() {
                    dialogs.ask(FileAction::SaveLog);
                }
            });
            ui.horizontal(|ui| seed_row(ui, rng.seed, &mut commands));
        });
    });
    if let Some(remark) = editor.remark {
        notices.toast(remark);
    }
}

fn seed_row(ui: &mut Ui, before: Seed, commands: &mut Commands) {
    let mut seed = before;
    ui.strong("Seed");
    for word in &mut seed.0 {
        ui.add(DragValue::new(word).update_while_editing(false));
    }
    if ui.button("Restart").on_hover_text("Start the streams again from this seed").clicked() || seed != before {
        commands.queue(Request::Edit(Edit::Seed(seed)));
    }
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
    let shown = lab.log.iter().find(|logged| Some(logged.number) == lab.selected).unwrap_or(newest);
    let mut clicked = None;
    egui::ScrollArea::vertical()
        .id_salt("attacks")
        .max_height(84.0)
        .auto_shrink([false, true])
        .stick_to_bottom(true)
        .show_rows(ui, 18.0, lab.log.len(), |ui, rows| {
            for LoggedAttack { number, record, .. } in lab.log.range(rows) {
                let hits: Vec<String> = record.outcome.hits().map(explain::hit_text).collect();
                ui.horizontal(|ui| {
                    let (verdict, color) = verdict_look(record.verdict);
                    ui.add_sized([58.0, 18.0], egui::Label::new(RichText::new(verdict).color(color)));
                    let text = format!(
                        "{number}  {}  {}",
                        record.attack,
                        if hits.is_empty() { "no target".to_owned() } else { hits.join(" ") }
                    );
                    if ui.add(egui::Button::selectable(*number == shown.number, text).truncate()).clicked() {
                        clicked = Some(*number);
                    }
                });
            }
        });
    ui.group(|ui| explain::show(ui, &shown.record));
    if clicked.is_some() {
        lab.selected = clicked.filter(|_| clicked != lab.selected);
    }
}

fn verdict_counts(ui: &mut Ui, LiveVerifier { verifier, lost, .. }: &LiveVerifier) {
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
}
