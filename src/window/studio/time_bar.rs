//! The bar under the game: pause, step, slow motion and the timeline.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Commands, Local, Res, ResMut};
use bevy_egui::egui::{self, Button, Slider, Ui};

use super::plots;
use super::prediction::Prediction;
use crate::play::sim::TickCount;
use crate::play::sim::timeline::Timeline;
use crate::window::controls::{Action, BoundKeys};
use crate::window::session::{Playback, Request};
use crate::window::view::Screen;

const SPEEDS: [f64; 5] = [0.1, 0.25, 0.5, 1.0, 2.0];

/// A length of the past that the scrubber can cover.
struct Span {
    ticks: u64,
    choice: &'static str,
    title: &'static str,
}

const SPANS: [Span; 3] = [
    Span { ticks: 300, choice: "300 ticks", title: "Last 300 ticks" },
    Span { ticks: 2000, choice: "2000 ticks", title: "Last 2000 ticks" },
    Span { ticks: u64::MAX, choice: "everything", title: "Everything" },
];

#[derive(SystemParam)]
pub(super) struct TimeBar<'w, 's> {
    commands: Commands<'w, 's>,
    playback: ResMut<'w, Playback>,
    timeline: Res<'w, Timeline>,
    now: Res<'w, TickCount>,
    prediction: Res<'w, Prediction>,
    keys: BoundKeys<'w>,
    /// An index into `SPANS`.
    span: Local<'s, usize>,
    shows_plots: Local<'s, bool>,
}

pub(super) fn show(mut screen: ResMut<Screen>, mut bar: TimeBar) {
    screen.panel("time bar", egui::Panel::bottom("time"), |ui| {
        ui.add_space(3.0);
        ui.horizontal_wrapped(|ui| {
            bar.transport(ui);
            bar.options(ui);
            bar.status(ui);
        });
        bar.scrubber(ui);
        ui.add_space(2.0);
    });
}

impl TimeBar<'_, '_> {
    fn transport(&mut self, ui: &mut Ui) {
        let mut button = |text: &str, action: Action| {
            let hint = format!("{} ({})", action.label(), self.keys.name(action));
            ui.add(Button::new(text).min_size(egui::vec2(48.0, 0.0))).on_hover_text(hint).clicked()
        };
        if button("Back", Action::StepBack) {
            self.commands.queue(Request::StepBack);
        }
        if button(if self.playback.paused { "Play" } else { "Pause" }, Action::Pause) {
            self.playback.paused = !self.playback.paused;
        }
        if button("Step", Action::StepForward) {
            self.commands.queue(Request::StepForward);
        }
    }

    fn options(&mut self, ui: &mut Ui) {
        egui::ComboBox::from_id_salt("speed").width(50.0).selected_text(format!("{}×", self.playback.speed)).show_ui(
            ui,
            |ui| {
                for speed in SPEEDS {
                    ui.selectable_value(&mut self.playback.speed, speed, format!("{speed}×"));
                }
            },
        );
        egui::ComboBox::from_id_salt("span").width(60.0).selected_text(SPANS[*self.span].title).show_ui(ui, |ui| {
            for (index, span) in SPANS.iter().enumerate() {
                ui.selectable_value(&mut *self.span, index, span.choice);
            }
        });
        ui.toggle_value(&mut self.shows_plots, "Plots");
    }

    fn status(&mut self, ui: &mut Ui) {
        ui.monospace(format!("tick {}", self.now.0));
        if self.timeline.span().1 > self.now.0 || self.timeline.is_replaying() {
            ui.weak(if self.playback.paused { "Play replays your keys" } else { "Replaying; any move takes over" });
            if ui.button("Take over").on_hover_text("Drop the recorded keys and play on from here").clicked() {
                self.commands.queue(Request::TakeOver);
            }
        }
    }

    fn scrubber(&mut self, ui: &mut Ui) {
        let ((first, last), now) = (self.timeline.span(), self.now.0);
        let shown = first.max(last.saturating_sub(SPANS[*self.span].ticks)).min(now)..=last.max(now).max(1);
        let mut wanted = now;
        ui.spacing_mut().slider_width = ui.available_width();
        let scrubber = ui
            .add(Slider::new(&mut wanted, shown.clone()).show_value(false).smart_aim(false))
            .on_hover_text_at_pointer("Drag to rewind");
        scrubber.widget_info(|| egui::WidgetInfo::slider(true, now as f64, "Timeline"));
        if *self.shows_plots {
            wanted = plots::show(ui, shown, now, &self.timeline, &self.prediction).unwrap_or(wanted);
        }
        if wanted != now {
            self.commands.queue(Request::Seek(wanted));
        } else if scrubber.is_pointer_button_down_on() {
            self.playback.paused = true;
        }
    }
}
