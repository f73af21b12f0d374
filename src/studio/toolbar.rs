//! The top of the panel: the File menu, presets, undo, and whether the tuning is saved.

use bevy::prelude::World;
use bevy_egui::egui::{self, Button, Key, Modifiers, RichText, Ui};

use super::files::{Leaving, Purpose, ask, confirm, file_name, save};
use crate::controls::Settings;
use crate::game::{Desk, open_map};
use crate::sim::{Level, Preset};
use crate::view::hud::style::GOLD;
use crate::world::Source;

pub(super) fn show(ui: &mut Ui, world: &mut World) {
    ui.horizontal(|ui| {
        ui.menu_button("File", |ui| file_menu(ui, world));
        let mut desk = world.resource_mut::<Desk>();
        egui::ComboBox::from_id_salt("preset")
            .width(84.0)
            .selected_text(format!("Preset {}", desk.tuning.preset))
            .show_ui(ui, |ui| {
                for preset in
                    Preset::ALL.into_iter().filter(|preset| ui.button(format!("Reset all to {preset}")).clicked())
                {
                    desk.choose_preset(preset);
                }
            });
        let pressed = |ui: &Ui, modifiers: Modifiers, key: Key| {
            !ui.ctx().text_edit_focused()
                && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND | modifiers, key))
        };
        let redo = pressed(ui, Modifiers::SHIFT, Key::Z) || pressed(ui, Modifiers::NONE, Key::Y);
        if ui.add_enabled(desk.can_undo(), Button::new("Undo")).on_hover_text("Ctrl+Z").clicked()
            || pressed(ui, Modifiers::NONE, Key::Z)
        {
            desk.undo();
        }
        if ui.add_enabled(desk.can_redo(), Button::new("Redo")).on_hover_text("Ctrl+Y").clicked() || redo {
            desk.redo();
        }
        if ui.button("Save").on_hover_text("Ctrl+S").clicked() || pressed(ui, Modifiers::NONE, Key::S) {
            save(world);
        }
    });
    ui.horizontal(|ui| status(ui, world));
    let mut desk = world.resource_mut::<Desk>();
    if let Some(theirs) = desk.conflict.clone() {
        ui.colored_label(GOLD, "The file was edited outside, and there are unsaved changes here.");
        ui.horizontal(|ui| match (ui.button("Load the file").clicked(), ui.button("Keep mine").clicked()) {
            (true, _) => desk.accept(theirs),
            (_, true) => desk.refuse_conflict(),
            _ => {}
        });
    }
}

fn status(ui: &mut Ui, world: &mut World) {
    let (desk, last) = (world.resource::<Desk>(), world.resource::<Settings>().last_tuning.clone());
    ui.weak(desk.file.as_ref().map_or("No file yet".to_owned(), |file| file_name(file.path())));
    if desk.is_unsaved() {
        ui.label(RichText::new("unsaved changes").color(GOLD));
    } else if let Some(last) = last.filter(|_| desk.file.is_none())
        && ui.add(Button::new(format!("Reopen {}", file_name(&last))).small().truncate()).clicked()
    {
        confirm(world, Leaving::Open(last));
    }
}

fn file_menu(ui: &mut Ui, world: &mut World) {
    let items = [
        ("Open tuning…", Purpose::OpenTuning),
        ("Save tuning as…", Purpose::SaveTuning),
        ("New skills and mobs…", Purpose::NewData),
        ("Open skills and mobs…", Purpose::OpenData),
        ("Save run as script…", Purpose::SaveScript),
        ("Save packet log…", Purpose::SaveLog),
        ("Open map…", Purpose::OpenMap),
    ];
    for (text, purpose) in items {
        if ui.button(text).clicked() {
            ask(world, purpose);
        }
    }
    ui.separator();
    for name in Level::built_in_names() {
        if ui.button(format!("Go to {name}")).clicked() {
            open_map(world, &Source::BuiltIn(name));
        }
    }
}
