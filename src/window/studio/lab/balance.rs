//! The Combat tab's first page: a build, the odds against a mob, the sliders that change them, and the bot's hunts.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::target::Mobs;
use super::{Hunts, Lab, entries, odds};
use crate::data::tuning::{Rules, Tuning};
use crate::mechanics::damage::{AttackTotals, CRand32, KillSpread, Seed, Trigger};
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
    ui.horizontal_wrapped(|ui| class_row(ui, &rules, hunts.player.progress, commands));
    ui.horizontal(|ui| build_row(ui, &rules, editor.tuning, hunts.player.progress, commands));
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
        edited = edited.clone().and(entries::skill(ui, &mut lab.skill, rules.class(), saved, editor.tuning))
    });
    editor.remark = edited.err().map(|error| error.to_string()).or(editor.remark.take());
    if rules.adventure().is_some() {
        section(ui, "The adventure", true, |ui| hunts.show_levelling(ui, editor.tuning));
    } else {
        let class = rules.class();
        let levels = rules.level_constants(|skill| class.knows(skill));
        for (title, own) in [(&*class.title(), rules.stat_constants(class)), ("Skill levels", levels)] {
            section(ui, title, false, |ui| {
                editor.rows_where(ui, is_compact, |it| own.iter().any(|own| own.key == it.key))
            });
        }
    }
}

/// In an adventure, the new hero is of the same level and at the same quest.
fn class_row(ui: &mut Ui, rules: &Rules, progress: &Progress, commands: &mut Commands) {
    ui.label("Play as");
    for class in rules.catalog.playable() {
        if ui.selectable_label(class == rules.class(), class.title()).clicked() {
            let hero = Hero::of_level(progress.level.max(1), &rules.for_class(&class.name));
            commands.queue(Request::Edit(
                hero.map_or(Edit::Class(vec![class.name.clone()]), |it| in_place_of(progress, it)),
            ));
        }
    }
}

fn in_place_of(progress: &Progress, mut hero: Hero) -> Edit {
    hero.progress.share_quests_of(progress);
    Edit::Progress(Some(hero.into()))
}

/// A new level brings the stats, gear and skills that go with it.
fn build_row(ui: &mut Ui, rules: &Rules, tuning: &mut Tuning, progress: &Progress, commands: &mut Commands) {
    let before = rules.stats().level;
    let (mut level, top) = (before, tuning.rules.adventure().map_or(200, |adventure| adventure.growth.max_level));
    ui.add(
        egui::Slider::new(&mut level, 1..=top)
            .clamping(egui::SliderClamping::Edits)
            .text("level, with a build to match"),
    );
    match Hero::of_level(level, rules).filter(|_| level != before) {
        Some(hero) => commands.queue(Request::Edit(in_place_of(progress, hero))),
        None if level != before => tuning.rules.build_for(&rules.class().name, level),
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
        let skill = rules.catalog.attack(&self.attack(&rules)).ok()?;
        let practice = self.odds.practice(&rules, skill);
        let (mut totals, mut rng) = (AttackTotals::default(), CRand32::new(Seed::default()));
        (0..odds::SAMPLES).for_each(|_| totals.add(practice.attack(&mut rng)));
        let title = format!("{} at {}", skill.title(), target.map_or("the dummy".to_owned(), |kind| kind.title()));
        let title = title + &caveat.unwrap_or_default();
        Some((title, totals.damage / totals.attacks as f64, practice.kill_spread()))
    }

    /// Of those that the class has: the chosen one, or else the latest, or else its plain attack.
    pub(in crate::window::studio) fn attack(&self, rules: &Rules) -> String {
        let own = |name: &String| rules.attacker().attacks().find(|skill| skill.name == *name);
        let logged = self.log.iter().rev().filter_map(|logged| own(&logged.record.attack));
        let latest = || logged.into_iter().find(|skill| !matches!(skill.trigger, Trigger::After { .. }));
        self.odds
            .attack
            .as_ref()
            .and_then(own)
            .or_else(latest)
            .unwrap_or(rules.attacker().plain_attack(true))
            .name
            .clone()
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
