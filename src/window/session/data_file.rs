//! The designer's file of classes, skills, mobs and perhaps an adventure, which is laid over the tuning and reloads when saved.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::Resource;

use super::watched::WatchedFile;
use super::{PinnedTuning, TuningDocument};
use crate::data::catalog::{Catalog, migrate_text};
use crate::data::tuning::Tuning;
use crate::data::tuning::file::load_data;
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::ron::{self, written_over};
use crate::plumbing::files::syntax::Source;
use crate::plumbing::files::{MEGABYTE, check_size, read_text, write_atomically};

const KEPT_TEXTS: usize = 100;

#[derive(Resource)]
pub(crate) struct DataFile {
    /// It never has a conflict, since its entries are merged with the edits made here.
    file: Option<WatchedFile<Catalog>>,
    /// What the file held when it was last read.
    pub entries: Catalog,
    /// The data before each save since then, with the file's text. Undoing back to one saves just that text again.
    texts: Vec<(Arc<Catalog>, String)>,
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
            texts: Vec::new(),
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

    /// Writes what was changed in the studio into the file, whose comments stay. Gives whether there was anything.
    /// With no file, the changes are the tuning's own.
    pub fn save(&mut self, document: &mut TuningDocument) -> Result<bool> {
        let (saved, present) = (document.saved().rules.catalog.clone(), document.tuning.rules.catalog.clone());
        let Some(path) = self.path().filter(|_| !present.has_same_entries(&saved)).map(Path::to_owned) else {
            return Ok(false);
        };
        if load_data(&path)? != self.entries {
            return Err(Error::new("has just been changed outside: save again once it has reloaded").in_file(path));
        }
        let old = read_text(&path, MEGABYTE)?;
        // A comment may have been added outside a moment ago.
        if self.file.as_mut().is_some_and(|file| file.reread(|_| Ok(Catalog::default())).is_some()) {
            self.texts.clear();
        }
        let earlier = self.texts.iter().find(|(data, _)| *data == present).map(|(_, text)| Ok(text.clone()));
        let text = earlier.unwrap_or_else(|| self.rewritten(old.clone(), &self.entries.edited(&saved, &present)));
        let text = text
            .and_then(|text| check_size(text.len() as u64, MEGABYTE).map(|()| text))
            .map_err(|error| error.in_file(&path))?;
        write_atomically(&path, text.as_bytes())?;
        (self.file, self.entries) = (Some(WatchedFile::new(&path)), ron::parse(&text)?);
        self.texts.truncate(KEPT_TEXTS);
        self.texts.push((saved, old));
        document.mark_data_saved();
        document.note_saved_data(self);
        Ok(true)
    }

    /// It never gives a text that would not read as `entries`.
    fn rewritten(&self, text: String, entries: &Catalog) -> Result<String> {
        let typed = migrate_text(text)?;
        let mut source = Source(written_over(&typed, &self.entries.to_file()?, &entries.to_file()?)?);
        source.fold_new_lines(&typed)?;
        let text = source.0;
        Tuning::default().add_data(&text)?;
        match ron::parse::<Catalog>(&text)? == *entries {
            true => Ok(text),
            false => Err(Error::new(
                "cannot be changed in place, so it was not saved: File > New skills and mobs saves a copy",
            )),
        }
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
        let mut after = document.saved().clone().without_entries(&self.entries);
        let (own, changed_in_file) = (after.own_data().unwrap_or_default(), new.beyond(&self.entries));
        [&new, &own, &changed_in_file]
            .into_iter()
            .try_for_each(|it| after.add_entries(it))
            .map_err(|error| error.in_file(path))?;
        document.commit();
        let (before, after) = (document.saved().rules.catalog.clone(), after.rules.catalog);
        let updated = |tuning: &Tuning, file_wins: bool| {
            let (ours, mut tuning) = (&*tuning.rules.catalog, tuning.clone());
            let merged = Catalog::merged(if file_wins { [&before, &after, ours] } else { [&before, ours, &after] })?;
            tuning.replace_data(&merged).map(|()| tuning)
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
        self.texts.clear();
        document.note_saved_data(self);
        Ok(merge)
    }
}
