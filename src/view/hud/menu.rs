//! The pause menu, with sound and controls.

use bevy::prelude::World;
use bevy_egui::egui::{self, Button, Context, RichText, Ui};

use super::style::{GOLD, font};
use crate::controls::{Action, Focus, Settings};
use crate::game::Playback;

/// What the menu asks of the rest of the game.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Choice {
    Respawn,
    OpenMap,
    Studio,
    Quit,
}

pub(super) fn show(ctx: &Context, world: &mut World) -> Option<Choice> {
    if !world.resource::<Playback>().in_menu {
        world.resource_mut::<Focus>().rebinding = None;
        return None;
    }
    let mut settings = world.resource::<Settings>().clone();
    let (mut choice, mut resume) = (None, false);
    egui::Modal::new("menu".into())
        .frame(egui::Frame::window(&ctx.global_style()).corner_radius(14).inner_margin(18))
        .show(ctx, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(200.0);
                    ui.label(RichText::new("Paused").font(font(28.0)).color(GOLD));
                    let mut button = |text: &str| {
                        ui.add_sized([200.0, 34.0], Button::new(RichText::new(text).font(font(17.0))).corner_radius(8))
                            .clicked()
                    };
                    resume = button("Resume");
                    let choices = [
                        ("Back to the spawn", Choice::Respawn),
                        ("Open a map…", Choice::OpenMap),
                        ("Tuning studio", Choice::Studio),
                        ("Quit", Choice::Quit),
                    ];
                    choice = choices.map(|(text, choice)| button(text).then_some(choice)).into_iter().flatten().next();
                    ui.add_space(12.0);
                    ui.add(egui::Slider::new(&mut settings.volume, 0.0..=1.0).show_value(false).text("Volume"));
                    ui.checkbox(&mut settings.muted, "Mute");
                    ui.checkbox(&mut settings.hints, "Show key hints");
                    if !cfg!(feature = "sound") {
                        ui.weak("This build has no sound: it needs the `sound` feature.");
                    }
                });
                ui.add_space(14.0);
                ui.vertical(|ui| controls(ui, &mut settings, &mut world.resource_mut::<Focus>()));
            });
        });
    if settings != *world.resource::<Settings>() {
        world.insert_resource(settings);
    }
    world.resource_mut::<Playback>().in_menu = !resume && choice.is_none();
    choice
}

fn controls(ui: &mut Ui, settings: &mut Settings, focus: &mut Focus) {
    ui.set_width(320.0);
    ui.label(RichText::new("Controls").font(font(20.0)));
    ui.weak("Click one, then press its new key or gamepad button.");
    egui::ScrollArea::vertical().min_scrolled_height(300.0).max_height(300.0).auto_shrink([false, true]).show(
        ui,
        |ui| {
            egui::Grid::new("bindings").striped(true).show(ui, |ui| {
                for (action, binding) in Action::all().map(|action| (action, settings.binding(action))) {
                    ui.label(action.label());
                    let is_waiting = focus.rebinding == Some(action);
                    let text = if is_waiting { "press a key…".to_owned() } else { binding.key_name() };
                    if ui.add_sized([100.0, 18.0], Button::new(text).selected(is_waiting)).clicked() {
                        focus.rebinding = (!is_waiting).then_some(action);
                    }
                    ui.weak(
                        binding
                            .button
                            .filter(|_| cfg!(feature = "gamepad"))
                            .map(|button| format!("{button:?}"))
                            .unwrap_or_default(),
                    );
                    ui.end_row();
                }
            });
        },
    );
    if ui.add_enabled(!settings.bindings.is_empty(), Button::new("Reset controls")).clicked() {
        settings.bindings.clear();
    }
}
