//! The Combat tab. It opens on balance: the odds, sliders for mobs and skills, and the bot. Its other page has a log of
//! attacks that explains each, and the verifier.

mod entries;
mod explain;
mod hunts;
mod odds;
mod target;

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, DragValue, RichText, Ui};

use super::constants::{ConstantFilter, TuningEditor};
use super::side_panel::{TabArea, scrolled, section};
use crate::combat::{AttackRecord, CombatConfig, CombatRng, LiveVerifier};
use crate::damage::{AttackTotals, CRand32, KillSpread, Seed, Verdict};
use crate::level::{EnteredMap, Level};
use crate::progression::{Hero, Progress};
use crate::session::{Notices, Request, Ticked, TuningDocument};
use crate::sim::{Edit, Tuning};
use crate::view::dialogs::{Dialogs, FileAction};
use crate::view::hud::style::{GOLD, GREEN, RED};
pub(super) use hunts::Hunts;
use target::Mobs;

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
    app.init_resource::<Lab>()
        .init_resource::<hunts::HuntResults>()
        .add_systems(Update, (keep_log, aim_at_the_map.run_if(resource_changed::<EnteredMap>)));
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
    let mut editor = TuningEditor::new(&mut document.tuning);
    area.show(|ui| {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut lab.shows_packets, false, "Balance");
            ui.selectable_value(&mut lab.shows_packets, true, "Packets and verifier");
        });
        scrolled(ui, "combat", |ui| {
            if !lab.shows_packets {
                return balance(ui, &mut lab, &mut editor, &mut hunts, &mut commands, filter.is_compact);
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

fn balance(
    ui: &mut Ui,
    lab: &mut Lab,
    editor: &mut TuningEditor,
    hunts: &mut Hunts,
    commands: &mut Commands,
    is_compact: bool,
) {
    let rules = hunts.rules(editor.tuning);
    let mobs = Mobs { rules: &rules, game: hunts.open.game.as_ref(), map: &hunts.level.map };
    ui.horizontal(|ui| build_row(ui, rules.archer.level, editor.tuning, &hunts.progress, commands));
    section(ui, "Odds", true, |ui| odds::show(ui, lab, mobs));
    let target = lab.odds.target.kind(mobs);
    section(ui, "Hunting here", true, |ui| hunts.show_map(ui, editor.tuning, commands));
    let mut edited = Ok(());
    section(ui, "The target", true, |ui| match &target {
        Some(kind) => edited = entries::mob(ui, kind, editor.tuning),
        None => editor.rows_where(ui, true, |constant| constant.group == "Dummy"),
    });
    section(ui, "Skills", false, |ui| edited = edited.clone().and(entries::skill(ui, &mut lab.skill, editor.tuning)));
    editor.remark = edited.err().map(|error| error.to_string()).or(editor.remark.take());
    if rules.adventure().is_some() {
        section(ui, "The adventure", true, |ui| hunts.show_levelling(ui, editor.tuning));
    } else {
        for group in ["Archer", "Skill levels"] {
            section(ui, group, false, |ui| editor.rows_where(ui, is_compact, |constant| constant.group == group));
        }
    }
}

/// A new level brings the stats, bow and skills that go with it.
fn build_row(ui: &mut Ui, before: u32, tuning: &mut Tuning, progress: &Progress, commands: &mut Commands) {
    let (mut level, top) = (before, tuning.rules.adventure().map_or(200, |adventure| adventure.growth.max_level));
    ui.add(
        egui::Slider::new(&mut level, 1..=top)
            .clamping(egui::SliderClamping::Edits)
            .text("level, with a build to match"),
    );
    match Hero::of_level(level, &tuning.rules).filter(|_| level != before) {
        Some(mut hero) => {
            hero.progress.done.clone_from(&progress.done);
            hero.progress.taken.clone_from(&progress.taken);
            commands.queue(Request::Edit(Edit::Progress(Some(hero.into()))));
        }
        None if level != before => tuning.rules.build_for(level),
        None => {}
    }
}

impl Lab {
    /// The attack and the target that the odds are of, and under `tuning` its damage and the attacks to a kill.
    pub(super) fn outlook(&self, tuning: &Tuning, hunts: &Hunts) -> Option<(String, f64, KillSpread)> {
        let mut rules = hunts.rules(tuning);
        let target =
            self.odds.target.kind(Mobs { rules: &rules, game: hunts.open.game.as_ref(), map: &hunts.level.map });
        target.iter().for_each(|kind| rules.aim_at(kind));
        let skill = rules.book.attack(self.attack()).ok()?;
        let practice = self.odds.practice(&rules, skill);
        let (mut totals, mut rng) = (AttackTotals::default(), CRand32::new(Seed::default()));
        (0..odds::SAMPLES).for_each(|_| totals.add(practice.attack(&mut rng)));
        let title = format!("{} at {}", skill.title(), target.map_or("the dummy".to_owned(), |kind| kind.title()));
        Some((title, totals.damage / totals.attacks as f64, practice.kill_spread()))
    }

    /// The chosen one, or else the latest.
    pub(super) fn attack(&self) -> &str {
        let latest = self.log.iter().rev().map(|logged| &*logged.record.attack).find(|name| *name != "final-attack");
        self.odds.attack.as_deref().or(latest).unwrap_or("shot")
    }

    pub(super) fn target(&self) -> Option<&String> {
        self.odds.target.chosen.as_ref()
    }
}

/// The odds are of the first mob of each map that is entered.
fn aim_at_the_map(level: Res<Level>, config: Res<CombatConfig>, mut lab: ResMut<Lab>) {
    let mut kinds = level.map.mobs.iter().map(|mob| &mob.kind);
    let of_adventure = || config.rules.adventure()?.drops.iter().find_map(|drop| drop.mob.as_ref());
    if let Some(kind) = kinds.find(|kind| !config.rules.mob_kind(kind).training).or_else(of_adventure) {
        lab.odds.target.chosen = Some(kind.clone());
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
