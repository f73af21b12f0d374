//! What is asked before work could be lost.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{self, Align2, Ui, vec2};

use super::files::OpenFiles;
use super::{Dialogs, FileAction, Leaving};
use crate::plumbing::error::in_words;
use crate::window::session::{Backups, Documents, ErrorSource, MapDocument};
use crate::window::view::Screen;
use crate::window::view::hud::style::GOLD;

/// What leaving would lose: the maps and the tuning, or else the pinned tuning.
pub(super) fn at_stake(leaving: &Leaving, files: &OpenFiles) -> Vec<String> {
    let tuning = &files.documents.tuning;
    match (leaving, files.documents.unsaved()) {
        (Leaving::Quit, unsaved) if unsaved.is_empty() => {
            files.pinned.unsaved(tuning).map(|_| "the pinned tuning".to_owned()).into_iter().collect()
        }
        (Leaving::Quit, unsaved) => unsaved,
        _ => tuning.unsaved().into_iter().collect(),
    }
}

pub(super) fn unsaved_changes(ui: &mut Ui, leaving: &Leaving, dialogs: &mut Dialogs, files: &mut OpenFiles) {
    let is_pinned = files.documents.unsaved().is_empty();
    let with_maps = *leaving == Leaving::Quit;
    ui.set_max_width(420.0);
    ui.heading(format!("There are unsaved changes in {}", in_words(&at_stake(leaving, files))));
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        let keep = ui.button("Save them");
        if ui.memory(|memory| memory.focused().is_none()) {
            keep.request_focus();
        }
        match (keep.clicked(), ui.button("Discard them").clicked()) {
            (true, _) if is_pinned => dialogs.ask(FileAction::SavePinned),
            (true, _) => dialogs.save_now(files, with_maps),
            (_, true) if is_pinned => files.pinned.tuning = None,
            (_, true) => {
                files.documents.tuning.discard();
                files
                    .documents
                    .maps
                    .open
                    .iter_mut()
                    .filter(|map| with_maps && map.is_unsaved())
                    .for_each(MapDocument::discard);
            }
            _ => {}
        }
        if ui.button("Cancel").clicked() {
            ui.close();
        }
    });
}

/// Gives whether the player chose the trial.
pub(super) fn trial(ui: &mut Ui) -> bool {
    ui.set_max_width(420.0);
    ui.heading("This would stop your adventure from being saved");
    ui.label("Your progress so far is kept, and Continue on the title screen goes back to it. What you play from here on is only a trial.");
    ui.add_space(6.0);
    let buttons = |ui: &mut Ui| {
        let stay = ui.button("Stay in my adventure");
        if ui.memory(|memory| memory.focused().is_none()) {
            stay.request_focus();
        }
        if stay.clicked() {
            ui.close();
        }
        ui.button("Begin a trial").clicked()
    };
    ui.horizontal(buttons).inner
}

pub(super) fn conflict(ui: &mut Ui, name: &str, documents: &mut Documents) {
    ui.heading(format!("{name} was changed outside, and has unsaved edits here"));
    ui.label("If you load the file, Undo brings your edits back. If you keep them, saving replaces the file.");
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        for (text, take_theirs) in [("Load the file", true), ("Keep my edits", false)] {
            if ui.button(text).clicked() {
                documents.settle(take_theirs);
            }
        }
    });
}

/// It stops nothing, so that it can wait.
pub(super) fn offer_backups(screen: Res<Screen>, mut backups: ResMut<Backups>, mut documents: Documents) {
    let map = backups.offered.first().map(|backup| backup.source.name());
    let Some(name) = map.clone().or(backups.data.offer().map(str::to_owned)) else { return };
    let area = egui::Area::new("backup".into())
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(screen.covered.unwrap_or(screen.free).center_top() + vec2(0.0, 140.0));
    area.show(&screen.ctx, |ui| {
        egui::Frame::window(ui.style()).stroke((1.5, GOLD)).inner_margin(12).show(ui, |ui| {
            ui.heading(format!("Edits to {name} were not saved last time"));
            ui.horizontal(|ui| {
                if ui.button("Restore them").clicked() {
                    let result = match map {
                        Some(_) => backups.restore(0, &mut documents.maps),
                        None => backups.data.restore(&mut documents.tuning),
                    };
                    documents.notices.report(
                        ErrorSource::Other,
                        result,
                        format!("Restored the edits to {name}: Ctrl+S in the studio saves them"),
                    );
                } else if ui.button("Throw them away").clicked() {
                    if map.is_some() { backups.discard(0) } else { backups.data.discard() }
                }
            });
        });
    });
}
