//! The studio's toolbar, and the dialogs that open and save files without losing anything.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::egui::{self, Button, Context, Key, Modifiers, RichText, Ui};
use egui_file_dialog::{DialogState, FileDialog};

use crate::controls::Settings;
use crate::files::write_atomically;
use crate::game::{Desk, ErrorSource, Notices, PacketLog, open_map};
use crate::sim::timeline::Timeline;
use crate::sim::{Level, Preset};
use crate::view::hud::style::GOLD;
use crate::world::Source;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    OpenTuning,
    SaveTuning,
    OpenMap,
    SaveScript,
    SaveLog,
    EditData,
}

/// Something that would drop the unsaved changes.
#[derive(Clone, PartialEq)]
pub(super) enum Leaving {
    Quit,
    Open(PathBuf),
}

#[derive(Resource, Default)]
pub(super) struct Dialogs {
    picker: Option<(Purpose, FileDialog)>,
    /// Waits for the user to save or discard.
    leaving: Option<Leaving>,
}

pub(super) fn toolbar(ui: &mut Ui, world: &mut World) {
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

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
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
        ("Edit skills and mobs…", Purpose::EditData),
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

pub(super) fn ask(world: &mut World, purpose: Purpose) {
    let (title, new_name) = match purpose {
        Purpose::OpenTuning => ("Open a tuning", None),
        Purpose::OpenMap => ("Open a map: RON, or an export", None),
        Purpose::SaveTuning => ("Save the tuning", Some("tuning.ron")),
        Purpose::SaveScript => ("Save the run as a script", Some("run.txt")),
        Purpose::SaveLog => ("Save the packet log", Some("packets.jsonl")),
        Purpose::EditData => ("Choose a file for skills and mobs", Some("data.ron")),
    };
    let mut picker = FileDialog::new()
        .title(title)
        .default_file_name(new_name.unwrap_or_default())
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]);
    if new_name.is_some() {
        picker.save_file()
    } else {
        picker.pick_file()
    }
    world.resource_mut::<Dialogs>().picker = Some((purpose, picker));
}

fn save(world: &mut World) {
    match world.resource::<Desk>().file.as_ref().map(|file| file.path().to_owned()) {
        Some(path) => carry_out(world, Purpose::SaveTuning, &path),
        None => ask(world, Purpose::SaveTuning),
    }
}

pub(super) fn carry_out(world: &mut World, purpose: Purpose, path: &Path) {
    let shown = path.display();
    let (result, success) = match purpose {
        Purpose::OpenMap => return open_map(world, &Source::File(path.to_owned())),
        Purpose::OpenTuning => return confirm(world, Leaving::Open(path.to_owned())),
        Purpose::SaveTuning => (
            world.resource_mut::<Desk>().save_as(path).map(|()| remember(world, path)),
            format!("Saved. Start with it: samara --tuning {shown}"),
        ),
        Purpose::SaveLog => {
            (world.resource_mut::<PacketLog>().save(path), format!("Saved. Check it: samara verify {shown}"))
        }
        Purpose::EditData => {
            (world.resource_mut::<Desk>().edit_data(path), format!("Edit {shown}: it reloads whenever you save it"))
        }
        Purpose::SaveScript => {
            let script = world.resource_mut::<Timeline>().script();
            if let Some(caveat) = world.resource::<Timeline>().caveat() {
                world.resource_mut::<Notices>().say(format!("Note: {caveat}"));
            }
            (
                script.and_then(|script| write_atomically(path, script.as_bytes())),
                format!("Saved. Watch it: samara --replay {shown}"),
            )
        }
    };
    world.resource_mut::<Notices>().report(ErrorSource::Other, result, success);
}

fn remember(world: &mut World, path: &Path) {
    world.resource_mut::<Settings>().last_tuning = std::path::absolute(path).ok();
}

/// Goes ahead, once any unsaved changes are saved or given up.
pub(super) fn confirm(world: &mut World, leaving: Leaving) {
    world.resource_mut::<Dialogs>().leaving = Some(leaving);
}

pub(super) fn ask_before_closing(mut requests: MessageReader<WindowCloseRequested>, mut dialogs: ResMut<Dialogs>) {
    if requests.read().count() > 0 {
        dialogs.leaving = Some(Leaving::Quit);
    }
}

/// Whether a dialog is up.
pub(super) fn show_dialogs(ctx: &Context, world: &mut World) -> bool {
    if let Some((purpose, mut picker)) = world.resource_mut::<Dialogs>().picker.take() {
        picker.update(ctx);
        match picker.take_picked() {
            Some(path) => carry_out(world, purpose, &path),
            None if *picker.state() == DialogState::Open => {
                world.resource_mut::<Dialogs>().picker = Some((purpose, picker))
            }
            None => {}
        }
        return true;
    }
    let Some(leaving) = world.resource::<Dialogs>().leaving.clone() else { return false };
    if world.resource::<Desk>().is_unsaved() {
        egui::Modal::new("unsaved".into()).show(ctx, |ui| unsaved_changes(ui, world));
        return true;
    }
    world.resource_mut::<Dialogs>().leaving = None;
    match leaving {
        Leaving::Quit => _ = world.write_message(AppExit::Success),
        Leaving::Open(path) => {
            let result = world.resource_mut::<Desk>().open(&path).map(|()| remember(world, &path));
            world.resource_mut::<Notices>().report(ErrorSource::Other, result, format!("Opened {}", file_name(&path)));
        }
    }
    false
}

fn unsaved_changes(ui: &mut Ui, world: &mut World) {
    ui.heading("The tuning has unsaved changes");
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        if ui.button("Save them").clicked() {
            save(world);
        }
        if ui.button("Discard them").clicked() {
            world.resource_mut::<Desk>().discard();
        }
        if ui.button("Cancel").clicked() {
            world.resource_mut::<Dialogs>().leaving = None;
        }
    });
}
