//! Opens or saves the file that was picked.

use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::picker::Whereabouts;
use super::{Dialogs, FileAction, Leaving, file_name};
use crate::controls::Settings;
use crate::error::{Error, Result, shell_word};
use crate::files::{check_writable, has_ending, is_built_in, write_atomically};
use crate::level::{Level, MapSource};
use crate::platform::PAGE;
use crate::project::{ADVENTURE, Project};
use crate::session::{
    DataFile, Documents, ErrorSource, OpenProject, PacketLog, PinnedTuning, Request, RunFiles, RunKeeper, Saving,
    TuningDocument,
};
use crate::sim::Tuning;
use crate::sim::export::save_export;
use crate::sim::output::{OutputKind, Overwrite, check_outputs};
use crate::sim::timeline::Timeline;

const NEW_MAP: &str = "(\n    version: 1,\n    spawns: [(0, 0)],\n    runs: [\n        (points: [(-600, 0), (600, 0)]),\n    ],\n    decor: [\n        (kind: Tree, at: (-380, 0)),\n    ],\n)\n";

/// All that a dialog can open or save.
#[derive(SystemParam)]
pub(super) struct OpenFiles<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub documents: Documents<'w>,
    data: ResMut<'w, DataFile>,
    pub pinned: ResMut<'w, PinnedTuning>,
    pub project: ResMut<'w, OpenProject>,
    timeline: ResMut<'w, Timeline>,
    packets: ResMut<'w, PacketLog>,
    pub settings: ResMut<'w, Settings>,
    pub saving: ResMut<'w, Saving>,
    keeper: ResMut<'w, RunKeeper>,
    runs: Option<ResMut<'w, RunFiles>>,
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn in_words(names: &[String]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// As a command would name it.
fn argument_for(project: &Project) -> String {
    if is_built_in(&project.folder) { ADVENTURE.to_owned() } else { shell_word(&project.folder) }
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
            .filter(|_| PAGE.is_none())
            .map(|path| format!(" --data {}", shell_word(path)))
            .unwrap_or_default();
        // In a project, a tuning's own skills and mobs are laid over the project's, which `--data` would undo.
        let (project, data) = match &self.project.current {
            Some(_) if PAGE.is_some() => (" PROJECT".to_owned(), String::new()),
            Some(open) if open.data.as_deref() == self.data.path() => {
                (format!(" {}", argument_for(open)), String::new())
            }
            _ => (String::new(), data),
        };
        // A page cannot tell whether its download was allowed.
        let saved = if PAGE.is_some() { "Downloading" } else { "Saved" };
        match action {
            FileAction::OpenMap => self.open_map(path),
            FileAction::OpenTuning => dialogs.confirm(Leaving::Open(path.to_owned())),
            FileAction::PickOriginal => dialogs.ask(FileAction::Export { original: Some(path.to_owned()) }),
            FileAction::NewProject => Project::create(path).map(|_| self.open_map(path))?,
            FileAction::NewMap => {
                let path = with_ron_ending(path);
                if path.symlink_metadata().is_ok() {
                    return Err(Error::new("already exists").in_file(path));
                }
                write_atomically(&path, NEW_MAP.as_bytes())?;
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
                return self
                    .save_tuning(path)
                    .map(|()| Some(format!("{saved} {shown}. Start with it: samara{project} --tuning {shown}{data}")));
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
                return self
                    .pinned
                    .save_as(path, &self.data)
                    .map(|()| Some(format!("{saved} {shown}. Start with it: samara{project} --pin {shown}{data}")));
            }
            FileAction::NewData | FileAction::OpenData => {
                self.data.open(path, &mut self.documents.tuning, &mut self.pinned)?;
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

    fn check_output(&self, kind: OutputKind, path: &Path, spares_tuning: bool) -> Result<()> {
        let tuning = self.documents.tuning.path().filter(|_| spares_tuning);
        check_outputs(
            &[(kind, path)],
            &Vec::from_iter(self.data.path().into_iter().chain(tuning)),
            &self.data.entries,
            Overwrite::Never,
        )
    }

    fn save_tuning(&mut self, path: &Path) -> Result<()> {
        self.check_output(OutputKind::Tuning, path, false)?;
        // A pack's data file cannot be written, so there the tuning holds the skills and mobs that were changed.
        if self.data.path().is_some_and(|data| check_writable(data).is_ok()) {
            self.data.save(&mut self.documents.tuning)?;
        }
        self.documents.tuning.save_as(path, &self.data)?;
        self.pinned.mark_saved(&self.documents.tuning.tuning);
        self.remember(path);
        Ok(())
    }

    /// Saves all that has changed, and says what that was. Gives the dialog that the first with no file to go to needs.
    pub fn save_all(&mut self, with_maps: bool) -> Option<FileAction> {
        self.documents.commit();
        if PAGE.is_some() {
            return Some(FileAction::SaveTuning);
        }
        let (mut results, mut needs_file) = (Vec::new(), None);
        for map in self.documents.maps.open.iter_mut().filter(|map| with_maps && map.is_unsaved()) {
            // An outside edit of a moment ago must not be written over. A conflict has a dialog of its own.
            map.poll(&self.documents.tuning.tuning.rules);
            match map.path_to_save().map(Path::to_owned) {
                Some(path) => results.push(map.save_as(&path).map(|()| file_name(&path))),
                None if map.has_conflict() => {}
                None => _ = needs_file.get_or_insert(FileAction::SaveMap(map.level.clone())),
            }
        }
        let saved_data = self.data.save(&mut self.documents.tuning).map(|saved| self.data.path().filter(|_| saved));
        let has_failed = saved_data.is_err();
        results.extend(saved_data.map(|path| path.map(file_name)).transpose());
        let tuning = &self.documents.tuning;
        match tuning.path().filter(|_| !tuning.file_has_other_edits()).map(Path::to_owned) {
            _ if has_failed || (!tuning.is_unsaved() && !tuning.file_has_other_edits()) => {}
            Some(path) => results.push(self.save_tuning(&path).map(|()| file_name(&path))),
            None => _ = needs_file.get_or_insert(FileAction::SaveTuning),
        }
        if needs_file == Some(FileAction::SaveTuning)
            && let Some(path) = self.documents.tuning.path()
        {
            self.documents
                .notices
                .toast(format!("{} has edits that are not loaded: choose where to save", file_name(path)));
        }
        let notices = &mut self.documents.notices;
        let saved: Vec<String> = results
            .into_iter()
            .filter_map(|result| result.map_err(|error| notices.error(ErrorSource::Other, &error)).ok())
            .collect();
        if !saved.is_empty() {
            notices.toast(format!("Saved {}", in_words(&saved)));
        } else if self.documents.unsaved().is_empty() && needs_file.is_none() {
            self.documents.notices.toast("Nothing has changed");
        }
        needs_file
    }

    pub fn open_tuning(&mut self, path: &Path) {
        let result = self.documents.tuning.open(path, &self.data).map(|()| self.remember(path));
        self.documents.notices.report(ErrorSource::Other, result, format!("Opened {}", file_name(path)));
    }

    /// Puts the project's tuning and data in force. Gives whether they could be read.
    pub fn open_project(&mut self, project: Project) -> bool {
        let read =
            Tuning::of_project(&project).map_err(|error| self.documents.notices.error(ErrorSource::Other, &error));
        read.map(|tuning| self.put_in_force(&tuning, Some(project))).is_ok()
    }

    /// Goes to the first built-in map, with no project.
    pub fn open_sandbox(&mut self) {
        self.put_in_force(&Tuning::default(), None);
        self.commands.queue(Request::Restart(MapSource::BuiltIn(Level::built_in_names().next().unwrap_or_default())));
    }

    fn put_in_force(&mut self, tuning: &Tuning, project: Option<Project>) {
        *self.documents.tuning = TuningDocument::new(tuning, project.as_ref().map(|it| &*it.tuning), default());
        *self.data = DataFile::new(project.as_ref().and_then(|it| it.data.as_deref()));
        self.documents.notices.errors.retain(|source, _| *source == ErrorSource::Map);
        self.project.current = project;
    }

    /// This is now the tuning's file, so any error in the last one is past.
    fn remember(&mut self, path: &Path) {
        self.documents.notices.errors.remove(&ErrorSource::Tuning);
        self.settings.last_tuning = std::path::absolute(path).ok();
    }
}
