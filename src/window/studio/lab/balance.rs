//! The Combat tab's first page: a build, the odds against a mob, the sliders that change them, and the bot's hunts.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::target::Mobs;
use super::{Hunts, Lab, entries, odds};
use crate::data::tuning::{Rules, Tuning};
use crate::mechanics::damage::{AttackTotals, CRand32, KillSpread, Seed};
use crate::play::combat::CombatConfig;
use crate::play::level::Level;
use crate::play::progression::{Hero, Progress};
use crate::play::sim::Edit;
use crate::window::session::Request;
use crate::window::studio::constants::TuningEditor;
use crate::window::studio::side_panel::section;

pub(super) fn show(
    ui: &mut Ui,
    lab: &mut Lab,
    (editor, saved): (&mut TuningEditor, &Rules),
    hunts: &mut Hunts,
    commands: &mut Commands,
    is_compact: bool,
) {
    let rules = hunts.rules(editor.tuning);
    let mobs = Mobs { rules: &rules, game: hunts.open.game.as_ref(), map: &hunts.level.map };
    ui.horizontal(|ui| build_row(ui, rules.archer.level, editor.tuning, hunts.player.progress, commands));
    section(ui, "Odds", true, |ui| odds::show(ui, lab, mobs));
    let target = lab.odds.target.kind(mobs);
    section(ui, "Hunting here", true, |ui| hunts.show_map(ui, editor.tuning, commands));
    let mut edited = Ok(());
    section(ui, "The target", true, |ui| match &target {
        Some(kind) => {
            let as_saved =
                lab.odds.target.kind(Mobs { rules: saved, game: hunts.open.game.as_ref(), map: &hunts.level.map });
            edited = entries::mob(ui, kind, as_saved.as_ref().unwrap_or(kind), saved, editor.tuning);
        }
        None => editor.rows_where(ui, true, |constant| constant.group == "Dummy"),
    });
    section(ui, "Skills", false, |ui| {
        edited = edited.clone().and(entries::skill(ui, &mut lab.skill, saved, editor.tuning))
    });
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
    pub(in crate::window::studio) fn outlook(
        &self,
        tuning: &Tuning,
        hunts: &Hunts,
    ) -> Option<(String, f64, KillSpread)> {
        let mut rules = hunts.rules(tuning);
        let mobs = Mobs { rules: &rules, game: hunts.open.game.as_ref(), map: &hunts.level.map };
        let target = self.odds.target.kind(mobs);
        let caveat = self.odds.target.stood_in_for(mobs).map(|id| format!(", a stand-in for mob {id}"));
        target.iter().for_each(|kind| rules.aim_at(kind));
        let skill = rules.catalog.attack(self.attack()).ok()?;
        let practice = self.odds.practice(&rules, skill);
        let (mut totals, mut rng) = (AttackTotals::default(), CRand32::new(Seed::default()));
        (0..odds::SAMPLES).for_each(|_| totals.add(practice.attack(&mut rng)));
        let title = format!("{} at {}", skill.title(), target.map_or("the dummy".to_owned(), |kind| kind.title()));
        let title = title + &caveat.unwrap_or_default();
        Some((title, totals.damage / totals.attacks as f64, practice.kill_spread()))
    }

    /// The chosen one, or else the latest.
    pub(in crate::window::studio) fn attack(&self) -> &str {
        let latest = self.log.iter().rev().map(|logged| &*logged.record.attack).find(|name| *name != "final-attack");
        self.odds.attack.as_deref().or(latest).unwrap_or("shot")
    }

    pub(in crate::window::studio) fn target(&self) -> Option<&String> {
        self.odds.target.chosen.as_ref()
    }
}

/// The odds are of the first mob of each map that is entered.
pub(super) fn aim_at_the_map(level: Res<Level>, config: Res<CombatConfig>, mut lab: ResMut<Lab>) {
    let mut kinds = level.map.mobs.iter().map(|mob| &mob.kind);
    let of_adventure = || config.rules.adventure()?.drops.iter().find_map(|drop| drop.mob.as_ref());
    if let Some(kind) = kinds.find(|kind| !config.rules.catalog.mob_kind(kind).training).or_else(of_adventure) {
        lab.odds.target.chosen = Some(config.rules.catalog.mob_name(kind));
    }
}
