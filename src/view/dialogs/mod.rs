//! The dialogs that open and save files without losing anything.

mod files;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};
use egui_file_dialog::{DialogState, FileDialog};

use super::{Screen, UiSystems};
use crate::session::{Notices, Playback, TuningDocument};
use files::OpenFiles;

/// What a file is being picked for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FileAction {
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
pub(crate) enum Leaving {
    Quit,
    Open(PathBuf),
}

#[derive(Resource, Default)]
pub(crate) struct Dialogs {
    picker: Option<(FileAction, FileDialog)>,
    /// To be carried out before the next dialog is shown.
    picked: Option<(FileAction, PathBuf)>,
    /// Waits for the user to save or discard.
    leaving: Option<Leaving>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dialogs>()
        .add_message::<WindowCloseRequested>()
        .add_systems(Update, ask_before_closing)
        .add_systems(EguiPrimaryContextPass, show.in_set(UiSystems::Dialogs));
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Dialogs {
    /// Lets the user pick a file for `action`.
    pub fn ask(&mut self, action: FileAction) {
        let (title, new_name) = match action {
            FileAction::OpenTuning => ("Open a tuning", None),
            FileAction::OpenMap => ("Open a map: RON, or an export", None),
            FileAction::SaveTuning => ("Save the tuning", Some("tuning.ron")),
            FileAction::SaveScript => ("Save the run as a script", Some("run.txt")),
            FileAction::SaveLog => ("Save the packet log", Some("packets.jsonl")),
            FileAction::SavePinned => ("Save the pinned tuning", Some("pinned.ron")),
            FileAction::NewData => ("Write the skills and mobs to a new file, to edit", Some("data.ron")),
            FileAction::OpenData => ("Open a file of skills and mobs", None),
        };
        let mut picker = FileDialog::new()
            .title(title)
            .allow_file_overwrite(action != FileAction::NewData)
            .default_file_name(new_name.unwrap_or_default())
            .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]);
        if new_name.is_some() {
            picker.save_file()
        } else {
            picker.pick_file()
        }
        self.picker = Some((action, picker));
    }

    /// Goes on as if the user had picked `path`.
    pub fn pick(&mut self, action: FileAction, path: &Path) {
        self.picked = Some((action, path.to_owned()));
    }

    /// Saves the tuning to its file, or asks for one if it has none or that would lose an outside edit.
    pub fn save(&mut self, document: &TuningDocument, notices: &mut Notices) {
        match document.path() {
            Some(path) if document.file_has_other_edits() => {
                notices.toast(format!("{} has edits that are not loaded: choose where to save", file_name(path)));
                self.ask(FileAction::SaveTuning);
            }
            Some(path) => self.pick(FileAction::SaveTuning, path),
            None => self.ask(FileAction::SaveTuning),
        }
    }

    /// Goes ahead, once any unsaved changes are saved or given up.
    pub fn confirm(&mut self, leaving: Leaving) {
        self.leaving = Some(leaving);
    }
}

fn ask_before_closing(mut requests: MessageReader<WindowCloseRequested>, mut dialogs: ResMut<Dialogs>) {
    if requests.read().count() > 0 {
        dialogs.confirm(Leaving::Quit);
    }
}

fn show(screen: Res<Screen>, mut dialogs: ResMut<Dialogs>, mut playback: ResMut<Playback>, mut files: OpenFiles) {
    if let Some((action, path)) = dialogs.picked.take() {
        files.carry_out(action, &path, &mut dialogs);
    }
    playback.in_dialog = true;
    if let Some((action, mut picker)) = dialogs.picker.take() {
        picker.update(&screen.ctx);
        match picker.take_picked() {
            Some(path) => files.carry_out(action, &path, &mut dialogs),
            None if *picker.state() == DialogState::Open => dialogs.picker = Some((action, picker)),
            None => {}
        }
    } else if dialogs.leaving.as_ref().is_some_and(|leaving| files.would_lose_changes(leaving)) {
        let prompt = |ui: &mut Ui| unsaved_changes(ui, &mut dialogs, &mut files);
        if egui::Modal::new("unsaved".into()).show(&screen.ctx, prompt).should_close() {
            dialogs.leaving = None;
        }
    } else {
        playback.in_dialog = false;
        match dialogs.leaving.take() {
            Some(Leaving::Quit) => _ = files.commands.write_message(AppExit::Success),
            Some(Leaving::Open(path)) => files.open_tuning(&path),
            None => {}
        }
    }
}

/// Asks about the present tuning first, and then the pinned one.
fn unsaved_changes(ui: &mut Ui, dialogs: &mut Dialogs, files: &mut OpenFiles) {
    let is_present = files.document.is_unsaved();
    ui.heading(if is_present { "The tuning has unsaved changes" } else { "The pinned tuning has unsaved changes" });
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        let keep = ui.button("Save them");
        if ui.memory(|memory| memory.focused().is_none()) {
            keep.request_focus();
        }
        match (keep.clicked(), ui.button("Discard them").clicked()) {
            (true, _) if is_present => dialogs.save(&files.document, &mut files.notices),
            (true, _) => dialogs.ask(FileAction::SavePinned),
            (_, true) if is_present => files.document.discard(),
            (_, true) => files.pinned.tuning = None,
            _ => {}
        }
        if ui.button("Cancel").clicked() {
            ui.close();
        }
    });
}
