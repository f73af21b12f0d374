//! The designer's file of skills and mob kinds, which is laid over the tuning and reloads when saved.

use std::path::Path;

use bevy::prelude::Resource;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::watched::WatchedFile;
use super::{PinnedTuning, TuningDocument};
use crate::data::catalog::{Catalog, migrate_text};
use crate::data::tuning::Tuning;
use crate::data::tuning::file::load_data;
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::ron::{merged, written_over};
use crate::plumbing::files::{MEGABYTE, read_text, write_atomically};

#[derive(Resource)]
pub(crate) struct DataFile {
    /// It never has a conflict, since its entries are merged with the edits made here.
    file: Option<WatchedFile<Catalog>>,
    /// What the file held when it was last read.
    pub entries: Catalog,
}

/// How a reload met the changes that were made in the studio.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Merge {
    BothStay,
    /// Both had changed the same field.
    FileWon,
}

impl DataFile {
    /// For a file that the starting tuning already includes.
    pub fn new(path: Option<&Path>) -> Self {
        Self {
            file: path.map(WatchedFile::new),
            entries: path.and_then(|path| load_data(path).ok()).unwrap_or_default(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(WatchedFile::path)
    }

    /// Watches `path`, first writing the present skills and mobs to it if it is new.
    pub fn open(&mut self, path: &Path, document: &mut TuningDocument, pinned: &mut PinnedTuning) -> Result<()> {
        if !path.exists() {
            write_atomically(path, (document.tuning.rules.catalog.to_ron(3) + "\n").as_bytes())?;
        }
        self.file = Some(WatchedFile::new(path));
        self.merge(load_data(path)?, path, document, pinned).map(drop)
    }

    /// Writes the skills and mobs that were changed in the studio into the file, whose comments stay. Gives whether
    /// there were any. With no file, they are the tuning's own.
    pub fn save(&mut self, document: &mut TuningDocument) -> Result<bool> {
        let changed = document.tuning.rules.catalog.beyond(&document.saved().rules.catalog);
        let Some(path) = self.path().filter(|_| changed != Catalog::default()).map(Path::to_owned) else {
            return Ok(false);
        };
        if load_data(&path)? != self.entries {
            return Err(Error::new("has just been changed outside: save again once it has reloaded").in_file(path));
        }
        let entries = self.entries.with(changed).map_err(|(_, error)| error.in_file(&path))?;
        let text = migrate_text(read_text(&path, MEGABYTE)?);
        let text = text.and_then(|text| written_over(&text, &self.entries.to_ron(2), &entries.to_ron(2)));
        let text = text.and_then(|text| Tuning::default().add_data(&text).map(|()| text));
        write_atomically(&path, text.map_err(|error| error.in_file(&path))?.as_bytes())?;
        self.file = Some(WatchedFile::new(&path));
        self.entries = entries;
        document.mark_data_saved();
        document.note_saved_data(self);
        Ok(true)
    }

    /// Reads the file again if it has changed. None if it has not.
    pub(super) fn poll(&mut self, document: &mut TuningDocument, pinned: &mut PinnedTuning) -> Option<Result<Merge>> {
        let path = self.path()?.to_owned();
        let read = self.file.as_mut()?.reread(|_| load_data(&path))?;
        Some(read.and_then(|new| self.merge(new, &path, document, pinned)))
    }

    /// Replaces the file's earlier entries with its present ones, in the pinned tuning and the undo history too:
    /// undo is for what was done in the studio, and must not fall out of step with the file.
    fn merge(
        &mut self,
        new: Catalog,
        path: &Path,
        document: &mut TuningDocument,
        pinned: &mut PinnedTuning,
    ) -> Result<Merge> {
        let changed_in_file = new.beyond(&self.entries);
        let reloaded = |tuning: &Tuning| {
            let mut tuning = tuning.clone().without_entries(&self.entries);
            let own = tuning.own_data().unwrap_or_default();
            [&new, &own, &changed_in_file].into_iter().try_for_each(|it| tuning.add_entries(it)).map(|()| tuning)
        };
        document.commit();
        let before = document.saved().rules.catalog.clone();
        let after = reloaded(document.saved()).map_err(|error| error.in_file(path))?.rules.catalog;
        let updated = |tuning: &Tuning, file_wins: bool| {
            let edits = merged_entries(tuning.rules.catalog.beyond(&before), [&before, &after], file_wins)?;
            let mut tuning = reloaded(tuning)?;
            tuning.add_entries(&edits).map(|()| tuning)
        };
        // All are made before any is replaced, so that a failure changes nothing.
        let present = updated(&document.tuning, true).map_err(|error| error.in_file(path))?;
        let tunings: Vec<_> = document.all_versions_mut().chain(&mut pinned.tuning).collect();
        let all = tunings.iter().map(|tuning| updated(tuning, false)).collect::<Result<Vec<_>>>();
        for (updated, tuning) in all.map_err(|error| error.in_file(path))?.into_iter().zip(tunings) {
            *tuning = updated;
        }
        let merge = if present == document.tuning { Merge::BothStay } else { Merge::FileWon };
        document.tuning = present;
        document.commit();
        self.entries = new;
        document.note_saved_data(self);
        Ok(merge)
    }
}

/// The skills and mobs that were `edited` in the studio, each joined with what became of it in the file.
fn merged_entries(mut edited: Catalog, [before, after]: [&Catalog; 2], file_wins: bool) -> Result<Catalog> {
    fn merge_list<T: Serialize + DeserializeOwned + PartialEq>(
        edited: &mut [T],
        versions: [&[T]; 2],
        name: fn(&T) -> &str,
        file_wins: bool,
    ) -> Result<()> {
        for ours in edited {
            if let [Some(before), Some(theirs)] = versions.map(|list| list.iter().find(|it| name(it) == name(ours)))
                && before != theirs
            {
                *ours = if file_wins { merged(before, theirs, ours) } else { merged(before, ours, theirs) }?;
            }
        }
        Ok(())
    }
    merge_list(&mut edited.skills, [&before.skills, &after.skills], |skill| &skill.name, file_wins)?;
    merge_list(&mut edited.mobs, [&before.mobs, &after.mobs], |mob| &mob.name, file_wins)?;
    // The studio does not edit an adventure.
    edited.adventure = None;
    Ok(edited)
}
