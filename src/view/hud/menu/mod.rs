//! The pause menu, with sound and controls.

mod cursor;

use bevy::prelude::{ButtonInput, KeyCode, World};
use bevy_egui::egui::{self, Button, Context, Id, RichText, Ui};

use super::style::{GOLD, font};
use crate::controls::{Action, Focus, Latch, Settings};
use crate::game::Playback;
use crate::physics::Keys;
use cursor::Cursor;

const LEFT_COLUMN: usize = 0;
const RIGHT_COLUMN: usize = 1;

/// What the menu asks of the rest of the game.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Choice {
    Resume,
    Respawn,
    OpenMap,
    Studio,
    Quit,
}

pub(super) fn show(ctx: &Context, world: &mut World) -> Option<Choice> {
    let id = Id::new("menu");
    let cursor: Cursor = ctx.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    if !world.resource::<Playback>().in_menu {
        world.resource_mut::<Focus>().rebinding = None;
        return None;
    }
    let (mut settings, mut cursor) = (world.resource::<Settings>().clone(), cursor.next_frame(pressed(world)));
    let frame = egui::Frame::window(&ctx.global_style()).corner_radius(14).inner_margin(18);
    let columns = |ui: &mut Ui| {
        let choice = ui.vertical(|ui| choices(ui, &mut cursor, &mut settings)).inner;
        ui.add_space(14.0);
        ui.vertical(|ui| controls(ui, &mut cursor, &mut settings, &mut world.resource_mut::<Focus>()));
        choice
    };
    let choice = egui::Modal::new(id).frame(frame).show(ctx, |ui| ui.horizontal_top(columns).inner).inner;
    ctx.data_mut(|data| data.insert_temp(id, cursor));
    if settings != *world.resource::<Settings>() {
        world.insert_resource(settings);
    }
    world.resource_mut::<Playback>().in_menu = choice.is_none();
    choice
}

/// Enter chooses as Jump does, unless it has been given another job.
fn pressed(world: &mut World) -> Keys {
    let settings = world.resource::<Settings>();
    let enter = world.resource::<ButtonInput<KeyCode>>().just_pressed(KeyCode::Enter)
        && Action::all().all(|action| settings.binding(action).key != Some(KeyCode::Enter));
    world.resource_mut::<Latch>().take_for_menu() | if enter { Keys::JUMP } else { Keys::NONE }
}

fn choices(ui: &mut Ui, cursor: &mut Cursor, settings: &mut Settings) -> Option<Choice> {
    ui.set_width(200.0);
    ui.label(RichText::new("Paused").font(font(28.0)).color(GOLD));
    let mut chosen = None;
    for (text, choice) in [
        ("Resume", Choice::Resume),
        ("Back to the spawn", Choice::Respawn),
        ("Open a map…", Choice::OpenMap),
        ("Tuning studio", Choice::Studio),
        ("Quit", Choice::Quit),
    ] {
        let button = ui.add_sized([200.0, 34.0], Button::new(RichText::new(text).font(font(17.0))).corner_radius(8));
        if cursor.chooses(ui, LEFT_COLUMN, &button) || button.clicked() {
            chosen = Some(choice);
        }
    }
    ui.add_space(12.0);
    let slider = ui.add(egui::Slider::new(&mut settings.volume, 0.0..=1.0).show_value(false).text("Volume"));
    settings.volume = (settings.volume + 0.1 * cursor.nudges(ui, LEFT_COLUMN, &slider)).clamp(0.0, 1.0);
    for (text, is_on) in [("Mute", &mut settings.muted), ("Show key hints", &mut settings.hints)] {
        let checkbox = ui.checkbox(is_on, text);
        *is_on ^= cursor.chooses(ui, LEFT_COLUMN, &checkbox);
    }
    if !cfg!(feature = "sound") {
        ui.weak("This build has no sound: it needs the `sound` feature.");
    }
    chosen
}

fn controls(ui: &mut Ui, cursor: &mut Cursor, settings: &mut Settings, focus: &mut Focus) {
    ui.set_width(320.0);
    ui.label(RichText::new("Controls").font(font(20.0)));
    ui.weak("Choose one, then press its new key or gamepad button.");
    let rows = |ui: &mut Ui| {
        for (action, binding) in Action::all().map(|action| (action, settings.binding(action))) {
            ui.label(action.label());
            let is_waiting = focus.rebinding == Some(action);
            let text = if is_waiting { "press a key…".to_owned() } else { binding.key_name() };
            let button = ui.add_sized([100.0, 18.0], Button::new(text).selected(is_waiting));
            if cursor.chooses(ui, RIGHT_COLUMN, &button) || button.clicked() {
                focus.rebinding = (!is_waiting).then_some(action);
            }
            let on_gamepad = binding.button.filter(|_| cfg!(feature = "gamepad"));
            ui.weak(on_gamepad.map(|button| format!("{button:?}")).unwrap_or_default());
            ui.end_row();
        }
    };
    let list = egui::ScrollArea::vertical().min_scrolled_height(300.0).max_height(300.0).auto_shrink([false, true]);
    list.show(ui, |ui| egui::Grid::new("bindings").striped(true).show(ui, rows));
    let reset = ui.add_enabled(!settings.bindings.is_empty(), Button::new("Reset controls"));
    if cursor.chooses(ui, RIGHT_COLUMN, &reset) || reset.clicked() {
        settings.bindings.clear();
    }
}
