//! Opens or saves the file that was picked.

use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::picker::Whereabouts;
use super::{Dialogs, FileAction, Leaving};
use crate::data::map::Map;
use crate::data::project::{ADVENTURE, Project};
use crate::play::level::MapSource;
use crate::play::sim::export::save_export;
use crate::play::sim::output::{OutputKind, Overwrite};
use crate::play::sim::timeline::Timeline;
use crate::plumbing::error::{Error, Result, in_words, shell_word};
use crate::plumbing::files::{file_name, has_ending, is_built_in, write_atomically};
use crate::plumbing::platform::HOST;
use crate::window::controls::Settings;
use crate::window::session::{
    ErrorSource, NeedsFile, PacketLog, PictureFiles, Request, RunFiles, RunKeeper, Saving, Workspace,
};

/// All that a dialog can open or save.
#[derive(SystemParam, Deref, DerefMut)]
pub(super) struct OpenFiles<'w, 's> {
    #[deref]
    pub workspace: Workspace<'w, 's>,
    timeline: ResMut<'w, Timeline>,
    packets: ResMut<'w, PacketLog>,
    pub settings: ResMut<'w, Settings>,
    pub saving: ResMut<'w, Saving>,
    keeper: ResMut<'w, RunKeeper>,
    runs: Option<ResMut<'w, RunFiles>>,
    pictures: Option<ResMut<'w, PictureFiles>>,
}

/// As a command would name it.
fn argument_for(project: &Project) -> String {
    match &project.game {
        Some(folder) if project.is_of_game() => shell_word(folder),
        _ if is_built_in(&project.folder) => ADVENTURE.to_owned(),
        _ => shell_word(&project.folder),
    }
}

fn with_ron_ending(path: &Path) -> PathBuf {
    if has_ending(path, &["ron"]) { path.to_owned() } else { path.with_added_extension("ron") }
}

impl OpenFiles<'_, '_> {
    pub fn whereabouts(&self) -> Whereabouts<'_> {
        Whereabouts {
            level: &self.documents.level,
            tuning: self.documents.tuning.path(),
            data: self.data.path(),
            entries: &self.data.entries,
            project: self.project.current.as_ref(),
            ticks: self.timeline.span().1,
        }
    }

    pub fn carry_out(&mut self, action: FileAction, path: &Path, dialogs: &mut Dialogs) {
        match self.try_carry_out(action, path, dialogs) {
            Ok(None) => {}
            Ok(Some(success)) => self.documents.notices.report(ErrorSource::Other, Ok(()), success),
            Err(error) => self.documents.notices.error(ErrorSource::Other, &error),
        }
    }

    /// Gives what there is to say about it.
    fn try_carry_out(&mut self, action: FileAction, path: &Path, dialogs: &mut Dialogs) -> Result<Option<String>> {
        let shown = shell_word(path);
        let data = self
            .data
            .path()
            .filter(|_| HOST.has_disk)
            .map(|path| format!(" --data {}", shell_word(path)))
            .unwrap_or_default();
        // In a project, a tuning's own skills and mobs are laid over the project's, which `--data` would undo.
        let (project, data) = match &self.project.current {
            Some(_) if !HOST.has_disk => (" PROJECT".to_owned(), String::new()),
            Some(open) if open.data.as_deref() == self.data.path() => {
                (format!(" {}", argument_for(open)), String::new())
            }
            _ => (String::new(), data),
        };
        // A page cannot tell whether its download was allowed.
        let saved = if HOST.has_disk { "Saved" } else { "Downloading" };
        match action {
            FileAction::OpenMap => self.open_map(path),
            FileAction::OpenTuning => dialogs.confirm(Leaving::Open(path.to_owned())),
            FileAction::PickOriginal => dialogs.ask(FileAction::Export { original: Some(path.to_owned()) }),
            FileAction::AddPictures => self.pictures.iter_mut().for_each(|pictures| pictures.0.push(path.to_owned())),
            FileAction::NewMap => {
                let path = with_ron_ending(path);
                if path.symlink_metadata().is_ok() {
                    return Err(Error::new("already exists").in_file(path));
                }
                write_atomically(&path, Map::new_text("", &Map::default().theme).as_bytes())?;
                self.open_map(&path);
            }
            FileAction::SaveMap(level) => {
                let path = with_ron_ending(path);
                return self
                    .documents
                    .maps
                    .save_new(&level, &path)
                    .map(|()| Some(format!("Saved {}", file_name(&path))));
            }
            FileAction::Export { original } => {
                let warnings = save_export(&self.documents.level, original.as_deref(), path, Overwrite::Never)?;
                let losses: String = warnings.iter().take(8).map(|warning| format!("\nNote: {warning}")).collect();
                return Ok(Some(format!("Exported {}{losses}", file_name(path))));
            }
            FileAction::SaveTuning => {
                self.save_tuning(path)?;
                self.remember_tuning();
                return Ok(Some(format!("{saved} {shown}. Start with it: samara{project} --tuning {shown}{data}")));
            }
            FileAction::SaveLog => {
                self.check_output(OutputKind::Log, path, true)?;
                return self
                    .packets
                    .save(path)
                    .map(|()| Some(format!("{saved} {shown}. Check it: samara verify {shown}")));
            }
            FileAction::SavePinned => {
                self.check_output(OutputKind::Tuning, path, true)?;
                self.workspace.pinned.save_as(path, &self.workspace.data)?;
                return Ok(Some(format!("{saved} {shown}. Start with it: samara{project} --pin {shown}{data}")));
            }
            FileAction::NewData | FileAction::OpenData => {
                self.open_data(path)?;
                return Ok(Some(format!("Edit {shown}: it reloads whenever you save it")));
            }
            FileAction::OpenRuns => self.runs.iter_mut().for_each(|runs| runs.0.push(path.to_owned())),
            FileAction::SaveRun => {
                self.check_output(OutputKind::Run, path, true)?;
                let maps = self.keeper.save(path, &mut self.timeline)?;
                let maps = if maps.is_empty() { String::new() } else { format!(", with {}", in_words(&maps)) };
                return Ok(Some(format!("{saved} {}. Send it to the game's maker{maps}", path.display())));
            }
            FileAction::SaveEarlierRun => {
                self.check_output(OutputKind::Run, path, true)?;
                self.keeper.save_earlier(path)?;
                return Ok(Some(format!("{saved} {}. Send it to the game's maker", path.display())));
            }
            FileAction::SaveScript => {
                self.check_output(OutputKind::Recording, path, true)?;
                let caveat = self.timeline.caveat().map(|caveat| format!("\nNote: {caveat}")).unwrap_or_default();
                return self
                    .timeline
                    .save_script(path)
                    .map(|()| Some(format!("Saved. Watch it: samara --replay {shown}{caveat}")));
            }
        }
        Ok(None)
    }

    fn open_map(&mut self, path: &Path) {
        self.commands.queue(Request::OpenMap(MapSource::File(path.to_owned())));
    }

    /// Saves all that has changed. Gives the dialog that the first document with no file to go to needs.
    pub fn save_all(&mut self, with_maps: bool) -> Option<FileAction> {
        let was_unsaved = self.documents.tuning.is_unsaved();
        let needs_file = self.workspace.save_all(with_maps);
        if was_unsaved && !self.documents.tuning.is_unsaved() {
            self.remember_tuning();
        }
        needs_file.map(|unfiled| match unfiled {
            NeedsFile::Map(level) => FileAction::SaveMap(level),
            NeedsFile::Tuning => FileAction::SaveTuning,
        })
    }

    pub fn open_tuning(&mut self, path: &Path) {
        let result = self.workspace.open_tuning(path).map(|()| self.remember_tuning());
        self.documents.notices.report(ErrorSource::Other, result, format!("Opened {}", file_name(path)));
    }

    fn remember_tuning(&mut self) {
        self.settings.last_tuning = self.documents.tuning.path().and_then(|path| std::path::absolute(path).ok());
    }
}
