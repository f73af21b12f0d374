//! The designer's file of skills and mob kinds, which is laid over the tuning and reloads when saved.

use std::path::Path;

use bevy::prelude::Resource;

use super::{PinnedTuning, TuningDocument};
use crate::damage::GameData;
use crate::error::Result;
use crate::files::{Watch, ron, write_atomically};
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
            write_atomically(path, (ron::write(&*document.tuning.rules.book.data, 3) + "\n").as_bytes())?;
        }
        self.watch = Some(Watch::new(path));
        self.read(path, document, pinned)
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
        let mut tunings: Vec<_> = document.all_versions_mut().chain(&mut pinned.tuning).collect();
        // All are made before any is replaced, so that a failure changes nothing.
        let mut updated: Vec<_> =
            tunings.iter().map(|tuning| (**tuning).clone().without_entries(&self.entries)).collect();
        updated.iter_mut().try_for_each(|tuning| tuning.add_entries(&new)).map_err(|error| error.in_file(path))?;
        for (tuning, updated) in tunings.iter_mut().zip(updated) {
            **tuning = updated;
        }
        self.entries = new;
        Ok(())
    }
}
