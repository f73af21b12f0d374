//! The dialogs that open and save files without losing anything.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::egui::{self, Context, Ui};
use egui_file_dialog::{DialogState, FileDialog};

use crate::controls::Settings;
use crate::files::write_atomically;
use crate::game::{Desk, ErrorSource, Notices, PacketLog, open_map};
use crate::sim::timeline::Timeline;
use crate::world::Source;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    OpenTuning,
    SaveTuning,
    SavePinned,
    OpenMap,
    SaveScript,
    SaveLog,
    NewData,
    OpenData,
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

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn ask(world: &mut World, purpose: Purpose) {
    let (title, new_name) = match purpose {
        Purpose::OpenTuning => ("Open a tuning", None),
        Purpose::OpenMap => ("Open a map: RON, or an export", None),
        Purpose::SaveTuning => ("Save the tuning", Some("tuning.ron")),
        Purpose::SaveScript => ("Save the run as a script", Some("run.txt")),
        Purpose::SaveLog => ("Save the packet log", Some("packets.jsonl")),
        Purpose::SavePinned => ("Save the pinned tuning", Some("pinned.ron")),
        Purpose::NewData => ("Write the skills and mobs to a new file, to edit", Some("data.ron")),
        Purpose::OpenData => ("Open a file of skills and mobs", None),
    };
    let mut picker = FileDialog::new()
        .title(title)
        .allow_file_overwrite(purpose != Purpose::NewData)
        .default_file_name(new_name.unwrap_or_default())
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]);
    if new_name.is_some() {
        picker.save_file()
    } else {
        picker.pick_file()
    }
    world.resource_mut::<Dialogs>().picker = Some((purpose, picker));
}

pub(super) fn save(world: &mut World) {
    let desk = world.resource::<Desk>();
    match desk.file.as_ref().map(|file| file.path().to_owned()) {
        Some(path) if desk.file_has_other_edits() => {
            let name = file_name(&path);
            world.resource_mut::<Notices>().say(format!("{name} has edits that are not loaded: choose where to save"));
            ask(world, Purpose::SaveTuning);
        }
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
        Purpose::SavePinned => {
            (world.resource_mut::<Desk>().save_pin(path), format!("Saved. Start with it: samara --pin {shown}"))
        }
        Purpose::NewData | Purpose::OpenData => {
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

/// This is now the tuning's file, so any error in the last one is past.
fn remember(world: &mut World, path: &Path) {
    world.resource_mut::<Notices>().errors.remove(&ErrorSource::Tuning);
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
    let desk = world.resource::<Desk>();
    if desk.is_unsaved() || (leaving == Leaving::Quit && desk.unsaved_pin().is_some()) {
        if egui::Modal::new("unsaved".into()).show(ctx, |ui| unsaved_changes(ui, world)).should_close() {
            world.resource_mut::<Dialogs>().leaving = None;
        }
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

/// Asks about the present tuning first, and then the pinned one.
fn unsaved_changes(ui: &mut Ui, world: &mut World) {
    let is_present = world.resource::<Desk>().is_unsaved();
    ui.heading(if is_present { "The tuning has unsaved changes" } else { "The pinned tuning has unsaved changes" });
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        let keep = ui.button("Save them");
        if ui.memory(|memory| memory.focused().is_none()) {
            keep.request_focus();
        }
        match (keep.clicked(), ui.button("Discard them").clicked()) {
            (true, _) if is_present => save(world),
            (true, _) => ask(world, Purpose::SavePinned),
            (_, true) if is_present => world.resource_mut::<Desk>().discard(),
            (_, true) => world.resource_mut::<Desk>().pinned = None,
            _ => {}
        }
        if ui.button("Cancel").clicked() {
            ui.close();
        }
    });
}
