//! The designer's file of skills and mob kinds, which is laid over the tuning and reloads when saved.

use std::path::Path;

use bevy::prelude::Resource;

use super::TuningDocument;
use crate::damage::GameData;
use crate::error::Result;
use crate::files::{MEGABYTE, Watch, read_text, ron, write_atomically};
use crate::sim::Tuning;

#[derive(Resource)]
pub(crate) struct DataFile {
    watch: Option<Watch>,
    /// What the file held when it was last read.
    entries: GameData,
}

impl DataFile {
    /// For a file that the starting tuning already includes.
    pub fn new(path: Option<&Path>) -> Self {
        let text = path.and_then(|path| read_text(path, MEGABYTE).ok());
        Self { watch: path.map(Watch::new), entries: text.and_then(|text| ron::parse(&text).ok()).unwrap_or_default() }
    }

    /// Watches `path`, first writing the present skills and mobs to it if it is new.
    pub fn open(&mut self, path: &Path, document: &mut TuningDocument) -> Result<()> {
        if !path.exists() {
            write_atomically(path, (ron::write(&*document.tuning.rules.book.data, 3) + "\n").as_bytes())?;
        }
        self.watch = Some(Watch::new(path));
        self.read(path, document)
    }

    /// Reads the file again if it has changed. None if it has not.
    pub(super) fn poll(&mut self, document: &mut TuningDocument) -> Option<Result<()>> {
        let path = self.watch.as_mut().and_then(|file| file.changed().then(|| file.path().to_owned()))?;
        Some(self.read(&path, document))
    }

    pub(super) fn add_to(&self, tuning: &mut Tuning) -> Result<()> {
        let data = &mut tuning.rules.book.data;
        *data = data.with(self.entries.clone()).map_err(|(_, error)| error)?.into();
        Ok(())
    }

    /// Replaces the file's earlier entries with its present ones, in the undo history too: undo is for
    /// what was done in the studio, and must not fall out of step with the file.
    fn read(&mut self, path: &Path, document: &mut TuningDocument) -> Result<()> {
        let text = read_text(path, MEGABYTE)?;
        // Checked on its own first, since only this error has a line number.
        let checked = Tuning::new(document.tuning.preset).add_data(&text);
        let new: GameData = checked.and_then(|()| ron::parse(&text)).map_err(|error| error.in_file(path))?;
        for tuning in document.all_versions_mut() {
            let preset = Tuning::new(tuning.preset).rules.book.data;
            let from_old_file = preset.with(self.entries.clone()).unwrap_or_default();
            let kept = tuning.own_data().unwrap_or_default().beyond(&from_old_file);
            let data = preset.with(kept).and_then(|data| data.with(new.clone()));
            tuning.rules.book.data = data.map_err(|(_, error)| error.in_file(path))?.into();
        }
        self.entries = new;
        Ok(())
    }
}
