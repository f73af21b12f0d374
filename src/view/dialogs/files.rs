//! Opens or saves the file that was picked.

use std::path::Path;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Dialogs, FileAction, Leaving, file_name};
use crate::controls::Settings;
use crate::error::Result;
use crate::level::MapSource;
use crate::session::{DataFile, ErrorSource, Notices, PacketLog, PinnedTuning, Request, TuningDocument};
use crate::sim::output::{OutputKind, check_outputs};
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
        if let Err(error) = self.check_output(action, path) {
            return self.notices.error(ErrorSource::Other, &error);
        }
        let shown = path.display();
        let data = self.data.path().map(|path| format!(" --data {}", path.display())).unwrap_or_default();
        let (result, success) = match action {
            FileAction::OpenMap => return self.commands.queue(Request::OpenMap(MapSource::File(path.to_owned()))),
            FileAction::OpenTuning => return dialogs.confirm(Leaving::Open(path.to_owned())),
            FileAction::SaveTuning => {
                let saved = self.document.save_as(path, &self.data);
                if saved.is_ok() {
                    self.pinned.mark_saved(&self.document.tuning);
                    self.remember(path);
                }
                (saved, format!("Saved. Start with it: samara --tuning {shown}{data}"))
            }
            FileAction::SaveLog => (self.packets.save(path), format!("Saved. Check it: samara verify {shown}")),
            FileAction::SavePinned => {
                (self.pinned.save_as(path, &self.data), format!("Saved. Start with it: samara --pin {shown}{data}"))
            }
            FileAction::NewData | FileAction::OpenData => (
                self.data.open(path, &mut self.document, &mut self.pinned),
                format!("Edit {shown}: it reloads whenever you save it"),
            ),
            FileAction::SaveScript => {
                if let Some(caveat) = self.timeline.caveat() {
                    self.notices.toast(format!("Note: {caveat}"));
                }
                (self.timeline.save_script(path), format!("Saved. Watch it: samara --replay {shown}"))
            }
        };
        self.notices.report(ErrorSource::Other, result, success);
    }

    fn check_output(&self, action: FileAction, path: &Path) -> Result<()> {
        let kind = match action {
            FileAction::SaveTuning | FileAction::SavePinned => OutputKind::Tuning,
            FileAction::SaveScript => OutputKind::Recording,
            FileAction::SaveLog => OutputKind::Log,
            FileAction::OpenTuning | FileAction::OpenMap | FileAction::NewData | FileAction::OpenData => return Ok(()),
        };
        let tuning = self.document.path().filter(|_| action != FileAction::SaveTuning);
        check_outputs(&[(kind, path)], &Vec::from_iter(self.data.path().into_iter().chain(tuning)), &self.data.entries)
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
