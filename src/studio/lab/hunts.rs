//! The bot in the studio: what it gets in this map, how it levels through the adventure, and watching it play.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_plot::{AxisHints, Line, Plot, Points};

use crate::analysis::bot::{Bot, Hunt, HuntReport, Tally};
use crate::damage::Rules;
use crate::level::{Level, MapSource, OpenGame};
use crate::progression::{Hero, Progress};
use crate::session::{OpenProject, Playback, Request};
use crate::sim::{Start, Tuning};
use crate::studio::plots::round_marks;
use crate::studio::reach::worker::CachedTask;
use crate::view::hud::style::{BLUE, GOLD};

/// Rates for an hour are measured over this long.
const SAMPLE_MINUTES: u32 = 10;
const ADVENTURE_MINUTES: u32 = 240;
/// A hunt among more mobs than this would keep a core busy for too long to start unasked.
const MAX_MOBS: usize = 200;

#[derive(Resource, Default)]
pub(in crate::studio) struct HuntResults {
    /// Under the present tuning, and under the pinned one.
    rates: [CachedTask<Hunt, Tally>; 2],
    /// The playthrough that was last asked for.
    asked: Option<Hunt>,
    playthrough: CachedTask<Hunt, Arc<HuntReport>>,
}

#[derive(SystemParam)]
pub(in crate::studio) struct Hunts<'w> {
    results: ResMut<'w, HuntResults>,
    playback: ResMut<'w, Playback>,
    project: Res<'w, OpenProject>,
    pub level: Res<'w, Level>,
    pub open: Res<'w, OpenGame>,
    pub progress: Res<'w, Progress>,
}

impl Hunts<'_> {
    /// Those that the player would fight under.
    pub fn rules(&self, tuning: &Tuning) -> Rules {
        let mut rules = tuning.rules.clone();
        self.progress.build(&mut rules);
        rules
    }

    fn start(&self, level: Level, tuning: &Tuning) -> Start {
        Start { tuning: tuning.clone(), game: self.open.game.clone(), ..Start::new(level) }
    }

    /// The newest that has finished in this map. In an adventure, it is of a usual hero of the player's level.
    pub fn rates(&mut self, tuning: &Tuning, is_pinned: bool) -> Result<Tally, &'static str> {
        match self.level.map.mobs.len() {
            0 => return Err("no mobs"),
            count if count > MAX_MOBS => return Err("too many mobs"),
            _ => {}
        }
        let hero = Hero::of_level(self.progress.level.max(1), &tuning.rules);
        let start = Start { hero, ..self.start(self.level.clone(), tuning) };
        let hunt = Hunt { start, minutes: SAMPLE_MINUTES, follows_quests: false, until: None };
        let task = &mut self.results.rates[usize::from(is_pinned)];
        task.newest(hunt.clone(), async move { hunt.run(|_| true).await.total() }).copied().ok_or("hunting…")
    }

    pub(super) fn show_map(&mut self, ui: &mut Ui, tuning: &Tuning, commands: &mut Commands) {
        match self.rates(tuning, false) {
            Err(why) => _ = ui.weak(why),
            Ok(tally) => {
                let [exp, kills, coins, potions, deaths] =
                    [tally.exp, tally.kills, tally.coins, tally.potions, tally.deaths]
                        .map(|sum| tally.per_hour(sum).round());
                ui.colored_label(GOLD, format!("{exp} EXP an hour"))
                    .on_hover_text("From ten minutes of the bot's play");
                ui.label(format!("{kills} kills, {coins} coins, {potions} potions and {deaths} deaths"));
            }
        }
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
        let is_current = self.results.asked.as_ref().is_some_and(|hunt| hunt.start.tuning == *tuning);
        let text = if self.results.asked.is_none() || is_current {
            "Play it through"
        } else {
            "Play it again, with your changes"
        };
        if ui
            .button(text)
            .on_hover_text("The bot plays the project's saved maps from a new start, with this tuning")
            .clicked()
        {
            let first = self.project.current.as_ref().and_then(|it| MapSource::File(it.first_map().ok()?).load().ok());
            let start = self.start(first.unwrap_or_else(|| self.level.clone()), tuning);
            self.results.asked = Some(Hunt { start, minutes: ADVENTURE_MINUTES, follows_quests: true, until: None });
        }
        let Some(hunt) = self.results.asked.clone() else { return };
        let Some(report) = self.results.playthrough.get(hunt.clone(), async move { hunt.run(|_| true).await.into() })
        else {
            ui.spinner();
            return;
        };
        let Tally { minutes, level, deaths, .. } = report.total();
        ui.label(match &report.unfinished {
            Some(quest) => format!("Stuck in `{quest}` after {minutes:.0} minutes"),
            None => format!("{minutes:.0} minutes, to level {}, with {deaths} deaths", level.floor()),
        });
        let point = |tally: &Tally| [tally.minutes / 60.0, tally.level];
        let plot = Plot::new("levelling").height(170.0).y_axis_label("level");
        let plot = plot.custom_x_axes(vec![AxisHints::new_x().label("hours played").label_spacing(20.0..=30.0)]);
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
