//! Opens or saves the file that was picked.

use std::path::Path;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Dialogs, FileAction, Leaving, file_name};
use crate::controls::Settings;
use crate::level::MapSource;
use crate::session::{DataFile, ErrorSource, Notices, PacketLog, PinnedTuning, Request, TuningDocument};
use crate::sim::timeline::Timeline;

/// All that a dialog can open or save.
#[derive(SystemParam)]
pub(super) struct OpenFiles<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub document: ResMut<'w, TuningDocument>,
    data: ResMut<'w, DataFile>,
    pub pinned: ResMut<'w, PinnedTuning>,
    timeline: ResMut<'w, Timeline>,
    packets: ResMut<'w, PacketLog>,
    settings: ResMut<'w, Settings>,
    pub notices: ResMut<'w, Notices>,
}

impl OpenFiles<'_, '_> {
    pub fn would_lose_changes(&self, leaving: &Leaving) -> bool {
        self.document.is_unsaved() || (*leaving == Leaving::Quit && self.pinned.unsaved(&self.document).is_some())
    }

    pub fn carry_out(&mut self, action: FileAction, path: &Path, dialogs: &mut Dialogs) {
        let shown = path.display();
        let (result, success) = match action {
            FileAction::OpenMap => return self.commands.queue(Request::OpenMap(MapSource::File(path.to_owned()))),
            FileAction::OpenTuning => return dialogs.confirm(Leaving::Open(path.to_owned())),
            FileAction::SaveTuning => {
                let saved = self.document.save_as(path);
                if saved.is_ok() {
                    self.pinned.mark_saved(&self.document.tuning);
                    self.remember(path);
                }
                (saved, format!("Saved. Start with it: samara --tuning {shown}"))
            }
            FileAction::SaveLog => (self.packets.save(path), format!("Saved. Check it: samara verify {shown}")),
            FileAction::SavePinned => {
                (self.pinned.save_as(path), format!("Saved. Start with it: samara --pin {shown}"))
            }
            FileAction::NewData | FileAction::OpenData => {
                (self.data.open(path, &mut self.document), format!("Edit {shown}: it reloads whenever you save it"))
            }
            FileAction::SaveScript => {
                if let Some(caveat) = self.timeline.caveat() {
                    self.notices.toast(format!("Note: {caveat}"));
                }
                (self.timeline.save_script(path), format!("Saved. Watch it: samara --replay {shown}"))
            }
        };
        self.notices.report(ErrorSource::Other, result, success);
    }

    pub fn open_tuning(&mut self, path: &Path) {
        let result = self.document.open(path, &self.data).map(|()| self.remember(path));
        self.notices.report(ErrorSource::Other, result, format!("Opened {}", file_name(path)));
    }

    /// This is now the tuning's file, so any error in the last one is past.
    fn remember(&mut self, path: &Path) {
        self.notices.errors.remove(&ErrorSource::Tuning);
        self.settings.last_tuning = std::path::absolute(path).ok();
    }
}
