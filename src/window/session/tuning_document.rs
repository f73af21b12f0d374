//! The tuning that the designer is working on, and its file.

use std::path::Path;

use bevy::prelude::Resource;

use super::DataFile;
use super::history::{EditTime, MAX_UNDOS, UndoHistory};
use super::watched::WatchedFile;
use crate::data::tuning::{Preset, Tuning};
use crate::play::sim::Edit;
use crate::plumbing::constants::Sections;
use crate::plumbing::error::Result;
use crate::plumbing::files::{is_file, is_same_file};

/// The `--preset`, `--set` and `--data` flags. They are in force, and are not saved.
#[derive(Clone, Default)]
pub(crate) struct TuningOverrides {
    pub preset: Option<Preset>,
    pub set: Vec<(String, String)>,
    pub has_data: bool,
}

/// It is apart from the simulation's [`Tuning`], so that rewinding never takes an edit back.
#[derive(Resource)]
pub(crate) struct TuningDocument {
    pub tuning: Tuning,
    /// As it was last opened or saved.
    saved: Tuning,
    pub(super) history: UndoHistory<Tuning>,
    file: Option<WatchedFile<Tuning>>,
    /// Laid over each reload.
    overrides: TuningOverrides,
}

impl TuningOverrides {
    fn read(&self, path: &Path, data: &DataFile) -> Result<Tuning> {
        let mut tuning = Tuning::load_over(path, self.preset, &data.entries)?;
        if self.has_data {
            tuning.add_entries(&data.entries)?;
        }
        self.set.iter().try_for_each(|(key, value)| tuning.set(key, value))?;
        Ok(tuning)
    }
}

impl TuningDocument {
    pub fn new(tuning: &Tuning, path: Option<&Path>, overrides: TuningOverrides) -> Self {
        Self {
            tuning: tuning.clone(),
            saved: tuning.clone(),
            history: UndoHistory::new(tuning, MAX_UNDOS),
            file: path.map(WatchedFile::new),
            overrides,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(WatchedFile::path)
    }

    /// Call after its file has been copied there.
    pub(super) fn follow_file(&mut self, path: &Path) {
        self.file = Some(WatchedFile::new(path));
    }

    pub fn saved(&self) -> &Tuning {
        &self.saved
    }

    pub fn is_unsaved(&self) -> bool {
        self.tuning != self.saved
    }

    /// What to call its unsaved changes, if it has any.
    pub fn unsaved(&self) -> Option<String> {
        let data = &self.tuning.rules.catalog;
        let is_data = data.adventure.is_some() && *data != self.saved.rules.catalog;
        self.is_unsaved().then(|| if is_data { "the game's data" } else { "the tuning" }.to_owned())
    }

    pub fn has_conflict(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.conflict.is_some())
    }

    /// Whether saving to the file would overwrite an outside edit that has not been loaded.
    pub fn file_has_other_edits(&self) -> bool {
        self.file.as_ref().is_some_and(WatchedFile::has_other_edits)
    }

    /// Ends an edit, such as a whole drag, as one step of undo.
    pub fn commit(&mut self) {
        self.history.commit(&self.tuning, EditTime::now());
    }

    /// Takes a replayed script's edits, which are not the designer's to save or undo.
    pub(super) fn apply_replayed(&mut self, edits: &[Edit]) -> Result<()> {
        [&mut self.tuning, &mut self.saved, self.history.committed_mut()]
            .into_iter()
            .try_for_each(|tuning| edits.iter().try_for_each(|edit| edit.apply_to_tuning(tuning)))
    }

    /// The saved tuning, the present one, and each that undo or redo leads to.
    pub(super) fn all_versions_mut(&mut self) -> impl Iterator<Item = &mut Tuning> {
        [&mut self.saved, &mut self.tuning].into_iter().chain(self.history.all_mut())
    }

    pub fn open(&mut self, path: &Path, data: &DataFile) -> Result<()> {
        let (file, overrides) = (WatchedFile::new(path), TuningOverrides::default());
        self.load(overrides.read(path, data)?);
        (self.file, self.overrides) = (Some(file), overrides);
        Ok(())
    }

    /// Takes what the file holds. Undo still leads back.
    fn load(&mut self, tuning: Tuning) {
        self.commit();
        self.saved.clone_from(&tuning);
        self.tuning = tuning;
        self.commit();
    }

    /// Settles a conflict. If the edits made here are kept, they count as unsaved.
    pub(super) fn settle(&mut self, take_theirs: bool) {
        match self.file.as_mut().and_then(|file| file.conflict.take()) {
            Some(theirs) if take_theirs => self.load(theirs),
            Some(theirs) => self.saved = theirs,
            None => {}
        }
    }

    /// Its own file gets only what the designer has changed, and another file all that is in force. What is in the
    /// data file stays there.
    pub fn save_as(&mut self, path: &Path, data: &DataFile) -> Result<()> {
        let is_whole = self.file_has_other_edits() || self.tuning.preset != self.saved.preset;
        let own = self.file.as_ref().filter(|file| !is_whole && is_same_file(file.path(), path));
        let mut overrides = own.map(|_| self.overrides.clone());
        let mut written = self.tuning.clone();
        if let Some(overrides) = &mut overrides {
            written = if is_file(path) { Tuning::load_over(path, None, &data.entries)? } else { Tuning::default() };
            written.rules.catalog = Tuning::new(written.preset).rules.catalog;
            written.add_entries(&self.tuning.own_data().unwrap_or_default())?;
            for (key, value) in self.tuning.changes_from(&self.saved) {
                written.set(&key, &value.to_string())?;
                overrides.set.retain(|(flagged, _)| *flagged != key);
            }
        }
        written.save_without(path, &data.entries, self.path())?;
        self.saved.clone_from(&self.tuning);
        (self.file, self.overrides) = (Some(WatchedFile::new(path)), overrides.unwrap_or_default());
        Ok(())
    }

    /// After the data file has been written or read, what counts as saved is what the two files now give together.
    /// If the tuning's file has an older entry that would win, the tuning is then unsaved.
    pub(super) fn note_saved_data(&mut self, data: &DataFile) {
        if let Some(Ok(on_disk)) =
            self.file.as_ref().filter(|file| file.conflict.is_none()).map(|file| self.overrides.read(file.path(), data))
            && on_disk.overrides(&data.entries)
        {
            self.saved.rules.catalog = on_disk.rules.catalog;
        }
    }

    pub(super) fn mark_data_saved(&mut self) {
        self.saved.rules.catalog = self.tuning.rules.catalog.clone();
    }

    /// Gives up the unsaved changes.
    pub fn discard(&mut self) {
        self.tuning.clone_from(&self.saved);
    }

    /// Reads the file again if it has changed. None if it has not.
    pub(super) fn poll(&mut self, data: &DataFile) -> Option<Result<()>> {
        let (is_unsaved, file) = (self.is_unsaved(), self.file.as_mut()?);
        let read = file.reread(|file| self.overrides.read(file.path(), data))?;
        let newer = read.map(|theirs| file.reconcile(theirs.clone(), &self.saved, is_unsaved && theirs != self.tuning));
        Some(newer.map(|newer| newer.into_iter().for_each(|theirs| self.load(theirs))))
    }
}
