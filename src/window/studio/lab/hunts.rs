//! The bot in the studio: what it gets in this map, how it levels through the adventure, and watching it play.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Label, Ui};
use egui_plot::{AxisHints, Line, Plot, Points};

use crate::analysis::bot::{Bot, Hunt, Sample, Tally, USUAL_SEEDS, seeds};
use crate::data::game_files::GameLayer;
use crate::data::tuning::{Rules, Tuning};
use crate::play::level::{Level, MapSource, OpenGame};
use crate::play::progression::{Hero, LeadPlayer};
use crate::play::sim::Start;
use crate::window::session::{OpenProject, Playback, Request};
use crate::window::studio::plots::round_marks;
use crate::window::studio::reach::worker::CachedTask;
use crate::window::view::hud::style::{BLUE, GOLD};

/// Rates for an hour are measured over this long, under each seed.
const SAMPLE_MINUTES: u32 = 10;
const ADVENTURE_MINUTES: u32 = 240;
/// A hunt among more mobs than this would keep a core busy for too long to start unasked.
const MAX_MOBS: usize = 200;
const HUNTING: &str = "hunting…";

#[derive(Resource, Default)]
pub(in crate::window::studio) struct HuntResults {
    /// Under the present tuning, and under the pinned one.
    rates: [Sampler; 2],
    /// Of the latest rates. It stays while the next are played, so that the sliders below do not jump.
    caveat: Option<String>,
    asked: Option<Asked>,
}

/// The playthrough that was last asked for.
struct Asked {
    hunt: Hunt,
    sampler: Sampler,
    /// The open map as it was last seen, and whether any map has been edited since the asking.
    level: Level,
    has_map_changed: bool,
}

/// Plays a hunt in the background, and never gives the figures of an earlier one.
#[derive(Default)]
struct Sampler {
    hunt: Option<Hunt>,
    task: CachedTask<(), Arc<Sample>>,
    is_dropped: Arc<AtomicBool>,
}

/// Dropping a task only stops one that has not begun.
impl Drop for Sampler {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
    }
}

impl Sampler {
    fn get(&mut self, hunt: &Hunt, count: u32) -> Option<Arc<Sample>> {
        if self.hunt.as_ref() != Some(hunt) {
            *self = Self::default();
            self.hunt = Some(hunt.clone());
        }
        let (mut hunt, is_dropped) = (hunt.clone(), self.is_dropped.clone());
        let work = async move {
            let goes_on = || !is_dropped.load(Ordering::Relaxed);
            let mut reports = Vec::new();
            for seed in seeds(hunt.start.seed, count).take_while(|_| goes_on()) {
                hunt.start.seed = seed;
                reports.push(hunt.clone().run(|_| goes_on()).await);
            }
            Arc::new(Sample(reports))
        };
        self.task.get((), work).cloned()
    }
}

pub(super) fn notice_edits(level: Res<Level>, mut results: ResMut<HuntResults>) {
    if let Some(asked) = &mut results.asked {
        asked.has_map_changed |= asked.level.source == level.source && asked.level.map != level.map;
        asked.level = level.clone();
    }
}

#[derive(SystemParam)]
pub(in crate::window::studio) struct Hunts<'w, 's> {
    results: ResMut<'w, HuntResults>,
    playback: ResMut<'w, Playback>,
    project: Res<'w, OpenProject>,
    pub level: Res<'w, Level>,
    pub open: Res<'w, OpenGame>,
    pub player: LeadPlayer<'w, 's>,
}

impl Hunts<'_, '_> {
    /// Those that the player would fight under.
    pub fn rules(&self, tuning: &Tuning) -> Rules {
        let of_game = self.open.game.clone().map(|game| GameLayer::of(game).over(&tuning.rules));
        let rules = of_game.as_ref().unwrap_or(&tuning.rules);
        self.player.adventurer(rules).map_or_else(|| rules.for_class(self.player.skills.class()), |it| it.rules(rules))
    }

    fn start(&self, level: Level, tuning: &Tuning) -> Start {
        Start {
            classes: vec![self.player.skills.class().to_owned()],
            tuning: tuning.clone(),
            game: self.open.game.clone(),
            ..Start::new(level)
        }
    }

    /// The means of [`Self::sample`].
    pub fn rates(&mut self, tuning: &Tuning, is_pinned: bool) -> Result<Tally, &'static str> {
        self.sample(tuning, is_pinned).map(|sample| sample.total())
    }

    /// The hunts in this map as it is now. In an adventure, they are of a usual hero of the player's level.
    fn sample(&mut self, tuning: &Tuning, is_pinned: bool) -> Result<Arc<Sample>, &'static str> {
        match self.level.map.mobs.len() {
            0 => return Err("no mobs"),
            count if count > MAX_MOBS => return Err("too many mobs"),
            _ => {}
        }
        tuning
            .rules
            .catalog
            .check_mobs(self.level.map.mobs.iter().map(|mob| &*mob.kind))
            .map_err(|_| "an unknown mob")?;
        let hero =
            Hero::of_level(self.player.progress.level.max(1), &tuning.rules.for_class(self.player.skills.class()));
        let start = Start { hero, ..self.start(self.level.clone(), tuning) };
        let hunt = Hunt { start, minutes: SAMPLE_MINUTES, follows_quests: false, until: None };
        self.results.rates[usize::from(is_pinned)].get(&hunt, USUAL_SEEDS).ok_or(HUNTING)
    }

    /// What must be said beside the rates of a pinned tuning and the present one.
    pub fn show_doubts(&mut self, ui: &mut Ui, [pinned, present]: [&Tuning; 2]) {
        let (Ok(before), Ok(after)) = (self.sample(pinned, true), self.sample(present, false)) else { return };
        let (old, new) = (before.exp_per_hour(), after.exp_per_hour());
        if let Some(((a, b), (c, d))) = old.range.zip(new.range) {
            let verdict = if old == new || old.differs_from(new) { "" } else { ", which cannot be told apart" };
            ui.weak(format!("EXP an hour: {a:.0} to {b:.0}, and now {c:.0} to {d:.0}{verdict}"));
        }
        after.caveat().into_iter().for_each(|caveat| _ = ui.colored_label(GOLD, caveat));
    }

    pub(super) fn show_map(&mut self, ui: &mut Ui, tuning: &Tuning, commands: &mut Commands) {
        match self.sample(tuning, false) {
            // Two lines, as the figures have, so that the sliders below stay under the pointer.
            Err(why) => {
                ui.weak(why);
                ui.label("");
                self.results.caveat.take_if(|_| why != HUNTING);
            }
            Ok(sample) => {
                let (tally, exp) = (sample.total(), sample.exp_per_hour());
                let [kills, coins, potions, deaths] =
                    [tally.kills, tally.coins, tally.potions, tally.deaths].map(|sum| tally.per_hour(sum).round());
                let (low, high) = exp.range.unwrap_or_default();
                ui.colored_label(GOLD, format!("{:.0} EXP an hour ({low:.0} to {high:.0})", exp.mean)).on_hover_text(format!(
                    "The mean of {USUAL_SEEDS} seeds of {SAMPLE_MINUTES} minutes. The range holds the true mean 19 times in 20"
                ));
                let rest = format!("{kills} kills, {coins} coins, {potions} potions and {deaths} deaths");
                ui.add(Label::new(rest).truncate());
                self.results.caveat = sample.caveat();
            }
        }
        self.results.caveat.iter().for_each(|caveat| _ = ui.colored_label(GOLD, caveat));
        ui.horizontal(|ui| {
            if self.playback.bot.is_some() {
                self.playback.bot.take_if(|_| ui.button("Stop the bot").on_hover_text("So does any key").clicked());
                return;
            }
            let choices = [("Watch the bot hunt", false), ("Watch it do the quests", true)];
            for (text, follows_quests) in choices.into_iter().take(1 + usize::from(tuning.rules.adventure().is_some()))
            {
                if ui.button(text).clicked() {
                    commands.queue(Request::TakeOver);
                    self.playback.bot = Some(Bot::new(follows_quests));
                }
            }
        });
    }

    pub(super) fn show_levelling(&mut self, ui: &mut Ui, tuning: &Tuning) {
        let is_outdated =
            self.results.asked.as_ref().is_some_and(|it| it.has_map_changed || it.hunt.start.tuning != *tuning);
        let text = if is_outdated { "Play it again, with your changes" } else { "Play it through" };
        if ui
            .button(text)
            .on_hover_text("The bot plays the project's saved maps from a new start, with this tuning")
            .clicked()
        {
            let first = self.project.current.as_ref().and_then(|it| MapSource::File(it.first_map().ok()?).load().ok());
            let start = self.start(first.unwrap_or_else(|| self.level.clone()), tuning);
            let hunt = Hunt { start, minutes: ADVENTURE_MINUTES, follows_quests: true, until: None };
            self.results.asked =
                Some(Asked { hunt, sampler: default(), level: self.level.clone(), has_map_changed: false });
        }
        let Some(Asked { hunt, sampler, .. }) = &mut self.results.asked else { return };
        let Some(sample) = sampler.get(hunt, 1) else {
            ui.spinner();
            return;
        };
        let report = &sample.0[0];
        let Tally { minutes, level, deaths, .. } = report.total();
        let outcome = match &report.unfinished {
            Some(it) => format!("stuck in `{}` after {minutes:.0} minutes: {}", it.quest, it.to_do),
            None => format!("{minutes:.0} minutes, to level {}, with {deaths} deaths", level.floor()),
        };
        ui.label(format!("{}: {outcome}", if is_outdated { "Before your changes" } else { "One seed" }));
        sample.caveat().into_iter().for_each(|caveat| _ = ui.colored_label(GOLD, caveat));
        let point = |tally: &Tally| [tally.minutes / 60.0, tally.level];
        let plot = Plot::new("levelling")
            .height(170.0)
            .custom_y_axes(vec![AxisHints::new_y().label("level").label_spacing(0.0..=1.0)]);
        let plot = plot.custom_x_axes(vec![AxisHints::new_x().label("hours played").label_spacing(29.0..=30.0)]);
        let plot = plot.y_grid_spacer(round_marks(6.0)).include_y(0.0).include_x(0.0);
        plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false).show(ui, |plot| {
            let levels = [[0.0, 1.0]].into_iter().chain(report.tallies.iter().map(point));
            plot.line(Line::new("level", Vec::from_iter(levels)).color(GOLD));
            for (name, tally) in &report.quests {
                plot.points(Points::new(name, vec![point(tally)]).color(BLUE).radius(3.0));
            }
        });
    }
}
