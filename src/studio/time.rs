//! The bar under the game: pause, step, slow motion and the timeline.

use bevy::prelude::World;
use bevy_egui::egui::{self, Button, Slider, Ui};

use super::{Studio, plots};
use crate::controls::{Action, Settings};
use crate::game::{Playback, driver};
use crate::sim::TickCount;
use crate::sim::timeline::Timeline;

const SPEEDS: [f64; 5] = [0.1, 0.25, 0.5, 1.0, 2.0];
/// The lengths of past that the scrubber can cover, in ticks. The last covers all that is kept.
const SPANS: [(u64, &str); 3] = [(300, "300 ticks"), (2000, "2000 ticks"), (u64::MAX, "everything")];

pub(super) fn show(ui: &mut Ui, world: &mut World) {
    ui.add_space(3.0);
    let span_id = egui::Id::new("timeline span");
    let mut span = ui.data(|data| data.get_temp(span_id)).unwrap_or(SPANS[0]);
    ui.horizontal_wrapped(|ui| {
        transport(ui, world);
        egui::ComboBox::from_id_salt("span")
            .width(60.0)
            .selected_text(format!("Last {}", span.1).replace("Last everything", "Everything"))
            .show_ui(ui, |ui| {
                for choice in SPANS {
                    ui.selectable_value(&mut span, choice, choice.1);
                }
            });
        ui.toggle_value(&mut world.resource_mut::<Studio>().shows_plots, "Plots");
        status(ui, world);
    });
    ui.data_mut(|data| data.insert_temp(span_id, span));

    let ((first, last), now) = (world.resource::<Timeline>().span(), world.resource::<TickCount>().0);
    let shown = first.max(last.saturating_sub(span.0)).min(now)..=last.max(now).max(1);
    let mut wanted = now;
    ui.spacing_mut().slider_width = ui.available_width();
    let scrubber = ui
        .add(Slider::new(&mut wanted, shown.clone()).show_value(false).smart_aim(false))
        .on_hover_text_at_pointer("Drag to rewind");
    scrubber.widget_info(|| egui::WidgetInfo::slider(true, now as f64, "Timeline"));
    if world.resource::<Studio>().shows_plots {
        wanted = plots::show(ui, shown, world).unwrap_or(wanted);
    }
    if wanted != now {
        driver::seek(world, wanted);
    } else if scrubber.is_pointer_button_down_on() {
        world.resource_mut::<Playback>().paused = true;
    }
    ui.add_space(2.0);
}

fn transport(ui: &mut Ui, world: &mut World) {
    let button = |ui: &mut Ui, world: &World, text: &str, action: Action| {
        let key = world.resource::<Settings>().binding(action).key_name();
        ui.add(Button::new(text).min_size(egui::vec2(48.0, 0.0)))
            .on_hover_text(format!("{} ({key})", action.label()))
            .clicked()
    };
    if button(ui, world, "Back", Action::StepBack) {
        driver::seek(world, world.resource::<TickCount>().0.saturating_sub(1));
    }
    if button(ui, world, if world.resource::<Playback>().paused { "Play" } else { "Pause" }, Action::Pause) {
        world.resource_mut::<Playback>().paused ^= true;
    }
    if button(ui, world, "Step", Action::StepForward) {
        driver::step(world);
    }
    let mut playback = world.resource_mut::<Playback>();
    egui::ComboBox::from_id_salt("speed").width(50.0).selected_text(format!("{}×", playback.speed)).show_ui(ui, |ui| {
        for speed in SPEEDS {
            ui.selectable_value(&mut playback.speed, speed, format!("{speed}×"));
        }
    });
}

fn status(ui: &mut Ui, world: &mut World) {
    let (timeline, now) = (world.resource::<Timeline>(), world.resource::<TickCount>().0);
    ui.monospace(format!("tick {now}"));
    if timeline.span().1 > now || timeline.is_replaying() {
        ui.weak(if world.resource::<Playback>().paused {
            "Play replays your keys"
        } else {
            "Replaying; any move takes over"
        });
        if ui.button("Take over").on_hover_text("Drop the recorded keys and play on from here").clicked() {
            driver::take_over(world);
        }
    }
}
