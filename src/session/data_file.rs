//! The designer's file of skills and mob kinds, which is laid over the tuning and reloads when saved.

use std::path::Path;

use bevy::prelude::Resource;

use super::{PinnedTuning, TuningDocument};
use crate::damage::GameData;
use crate::error::{Error, Result};
use crate::files::syntax::Source;
use crate::files::{MEGABYTE, Watch, read_text, write_atomically};
use crate::sim::Tuning;
use crate::sim::tuning_file::load_data;

#[derive(Resource)]
pub(crate) struct DataFile {
    watch: Option<Watch>,
    /// What the file held when it was last read.
    pub entries: GameData,
}

impl DataFile {
    /// For a file that the starting tuning already includes.
    pub fn new(path: Option<&Path>) -> Self {
        Self { watch: path.map(Watch::new), entries: path.and_then(|path| load_data(path).ok()).unwrap_or_default() }
    }

    pub fn path(&self) -> Option<&Path> {
        self.watch.as_ref().map(Watch::path)
    }

    /// Watches `path`, first writing the present skills and mobs to it if it is new.
    pub fn open(&mut self, path: &Path, document: &mut TuningDocument, pinned: &mut PinnedTuning) -> Result<()> {
        if !path.exists() {
            write_atomically(path, (document.tuning.rules.book.data.to_ron(3) + "\n").as_bytes())?;
        }
        self.watch = Some(Watch::new(path));
        self.read(path, document, pinned)
    }

    /// Writes the skills and mobs that were changed in the studio into the file, whose comments stay. Gives whether
    /// there were any. With no file, they are the tuning's own.
    pub fn save(&mut self, document: &mut TuningDocument) -> Result<bool> {
        let changed = document.tuning.rules.book.data.beyond(&document.saved().rules.book.data);
        let Some(path) = self.path().filter(|_| changed != GameData::default()).map(Path::to_owned) else {
            return Ok(false);
        };
        if load_data(&path)? != self.entries {
            return Err(Error::new("has just been changed outside: save again once it has reloaded").in_file(path));
        }
        let entries = self.entries.with(changed).map_err(|(_, error)| error.in_file(&path))?;
        let text = Source::rewritten(&read_text(&path, MEGABYTE)?, &self.entries.to_ron(2), &entries.to_ron(2));
        let text = text.and_then(|text| Tuning::default().add_data(&text).map(|()| text));
        write_atomically(&path, text.map_err(|error| error.in_file(&path))?.as_bytes())?;
        self.watch = Some(Watch::new(&path));
        self.entries = entries;
        document.mark_data_saved();
        Ok(true)
    }

    /// Reads the file again if it has changed. None if it has not.
    pub(super) fn poll(&mut self, document: &mut TuningDocument, pinned: &mut PinnedTuning) -> Option<Result<()>> {
        let path = self.watch.as_mut().and_then(|file| file.changed().then(|| file.path().to_owned()))?;
        Some(self.read(&path, document, pinned))
    }

    /// Replaces the file's earlier entries with its present ones, in the pinned tuning and the undo history too:
    /// undo is for what was done in the studio, and must not fall out of step with the file.
    fn read(&mut self, path: &Path, document: &mut TuningDocument, pinned: &mut PinnedTuning) -> Result<()> {
        let new = load_data(path)?;
        // What the studio changed stays, unless the file has changed it too.
        let changed_in_file = new.beyond(&self.entries);
        let mut tunings: Vec<_> = document.all_versions_mut().chain(&mut pinned.tuning).collect();
        // All are made before any is replaced, so that a failure changes nothing.
        let mut updated: Vec<_> =
            tunings.iter().map(|tuning| (**tuning).clone().without_entries(&self.entries)).collect();
        for tuning in &mut updated {
            let own = tuning.own_data().unwrap_or_default();
            let layers = [&new, &own, &changed_in_file];
            layers
                .into_iter()
                .try_for_each(|entries| tuning.add_entries(entries))
                .map_err(|error| error.in_file(path))?;
        }
        for (tuning, updated) in tunings.iter_mut().zip(updated) {
            **tuning = updated;
        }
        self.entries = new;
        Ok(())
    }
}
