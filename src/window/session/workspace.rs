//! Saves and opens the documents together: the maps, the tuning, its data file and the project.

use std::path::Path;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{DataFile, Documents, ErrorSource, OpenProject, PinnedTuning, Request, TuningDocument};
use crate::data::catalog::Catalog;
use crate::data::project::Project;
use crate::data::tuning::Tuning;
use crate::play::level::{Level, MapSource};
use crate::play::sim::output::{OutputKind, Overwrite, check_outputs};
use crate::plumbing::error::{Result, in_words};
use crate::plumbing::files::{check_writable, exists, file_name, free_name, ron, write_atomically};

#[derive(SystemParam)]
pub(crate) struct Workspace<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub documents: Documents<'w>,
    pub data: ResMut<'w, DataFile>,
    pub pinned: ResMut<'w, PinnedTuning>,
    pub project: ResMut<'w, OpenProject>,
}

/// A document that cannot be saved until the user has chosen a file for it.
#[derive(PartialEq)]
pub(crate) enum NeedsFile {
    Map(Level),
    Tuning,
}

impl Workspace<'_, '_> {
    pub fn check_output(&self, kind: OutputKind, path: &Path, spares_tuning: bool) -> Result<()> {
        let tuning = self.documents.tuning.path().filter(|_| spares_tuning);
        check_outputs(
            &[(kind, path)],
            &Vec::from_iter(self.data.path().into_iter().chain(tuning)),
            &self.data.entries,
            Overwrite::Never,
        )
    }

    pub fn save_tuning(&mut self, path: &Path) -> Result<()> {
        self.check_output(OutputKind::Tuning, path, false)?;
        // A pack's data file cannot be written, so there the tuning holds the skills and mobs that were changed.
        if self.data.path().is_some_and(|data| check_writable(data).is_ok()) {
            self.data.save(&mut self.documents.tuning)?;
        }
        self.documents.tuning.save_as(path, &self.data)?;
        self.pinned.mark_saved(&self.documents.tuning.tuning);
        self.documents.notices.errors.remove(&ErrorSource::Tuning);
        Ok(())
    }

    /// Saves all that has changed, and says what that was. Gives the first document that has no file to go to.
    pub fn save_all(&mut self, with_maps: bool) -> Option<NeedsFile> {
        self.documents.commit();
        let (mut results, mut needs_file) = (Vec::new(), None);
        for map in self.documents.maps.open.iter_mut().filter(|map| with_maps && map.is_unsaved()) {
            // An outside edit of a moment ago must not be written over. A conflict has a dialog of its own.
            map.poll(&self.documents.tuning.tuning.rules);
            match map.path_to_save().map(Path::to_owned) {
                Some(path) => results.push(map.save_as(&path).map(|()| file_name(&path))),
                None if map.has_conflict() => {}
                None => _ = needs_file.get_or_insert(NeedsFile::Map(map.level.clone())),
            }
        }
        let saved_data = self.add_data_file().and_then(|()| self.data.save(&mut self.documents.tuning));
        let saved_data = saved_data.map(|saved| self.data.path().filter(|_| saved));
        let has_failed = saved_data.is_err();
        results.extend(saved_data.map(|path| path.map(file_name)).transpose());
        let tuning = &self.documents.tuning;
        match tuning.path().filter(|_| !tuning.file_has_other_edits()).map(Path::to_owned) {
            _ if has_failed || (!tuning.is_unsaved() && !tuning.file_has_other_edits()) => {}
            Some(path) => results.push(self.save_tuning(&path).map(|()| file_name(&path))),
            None => _ = needs_file.get_or_insert(NeedsFile::Tuning),
        }
        if needs_file == Some(NeedsFile::Tuning)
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

    /// As a part of something else: nothing is said if nothing has changed, and what has no file stays unsaved.
    pub fn save_changes(&mut self) {
        self.documents.commit();
        if !self.documents.unsaved().is_empty() {
            self.save_all(true);
        }
    }

    /// Goes on in a copy of the open project, with every unsaved edit.
    pub fn move_to(&mut self, copy: Project) {
        let Some(old) = self.project.current.replace(copy.clone()) else { return };
        self.commands.queue(super::saving::stop);
        let maps = &mut *self.documents.maps;
        maps.of(&self.documents.level);
        for map in &mut maps.open {
            let source = map.level.source.clone();
            if let Some(inside) = source.path().and_then(|path| path.strip_prefix(&old.folder).ok()) {
                map.follow_file(&copy.folder.join(inside));
                maps.renamed.push((source, map.level.clone()));
            }
        }
        self.documents.tuning.follow_file(&copy.tuning);
        *self.data = DataFile::new(copy.data.as_deref());
    }

    /// Gives a project that has no data file one, once it has an adventure to save.
    fn add_data_file(&mut self) -> Result<()> {
        let document = &self.documents.tuning;
        let is_new =
            document.tuning.rules.catalog.adventure.is_some() && document.saved().rules.catalog.adventure.is_none();
        let project = self
            .project
            .current
            .as_ref()
            .filter(|it| is_new && self.data.path().is_none() && check_writable(&it.file()).is_ok());
        let Some(project) = project else { return Ok(()) };
        let usual = project.folder.join("data.ron");
        let path = if exists(&usual) { free_name(&usual, "new") } else { usual };
        write_atomically(&path, Catalog::default().to_file()?.as_bytes())?;
        self.project.current = Some(project.with("data", &ron::write(&file_name(&path), 0))?);
        *self.data = DataFile::new(Some(&path));
        Ok(())
    }

    pub fn open_tuning(&mut self, path: &Path) -> Result<()> {
        self.documents.tuning.open(path, &self.data)?;
        self.documents.notices.errors.remove(&ErrorSource::Tuning);
        Ok(())
    }

    pub fn open_data(&mut self, path: &Path) -> Result<()> {
        self.data.open(path, &mut self.documents.tuning, &mut self.pinned)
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
        // Its steps of undo are about another project's files.
        self.documents.maps.files = default();
        self.project.current = project;
    }
}
