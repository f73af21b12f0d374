//! Keeps a copy of a project's unsaved data, as `backups` does of its maps.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::TuningDocument;
use crate::data::catalog::Catalog;
use crate::data::project::Project;
use crate::plumbing::error::Result;
use crate::plumbing::files::ron::{self, Version};
use crate::plumbing::files::{MEGABYTE, entries_of, file_name, read_text, remove, write_atomically};
use crate::plumbing::platform::now;

/// Both are without the built-in entries. With the two, the edits can be laid over a file that has changed since.
#[derive(Serialize, Deserialize)]
struct BackupFile {
    version: Version,
    saved: Catalog,
    edited: Catalog,
}

#[derive(Default)]
pub(crate) struct DataBackup {
    /// What the names of the open project's files start with.
    prefix: Option<String>,
    /// This run's own file, and what that holds.
    kept: Option<(PathBuf, Arc<Catalog>)>,
    offered: Vec<(PathBuf, BackupFile)>,
}

impl DataBackup {
    pub fn has_offer(&self) -> bool {
        !self.offered.is_empty()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.kept.is_none()
    }

    pub(super) fn update(&mut self, folder: &Path, project: Option<&Project>, document: &TuningDocument) -> Result<()> {
        let (prefix, present) = (project.map(|it| format!("data-{}.", it.key())), &document.tuning.rules.catalog);
        let is_saved = *present == document.saved().rules.catalog;
        self.kept.take_if(|_| is_saved || prefix != self.prefix).into_iter().for_each(|(path, _)| remove(&path));
        if prefix != self.prefix {
            let own = entries_of(folder)
                .into_iter()
                .filter(|path| prefix.as_ref().is_some_and(|it| file_name(path).starts_with(it)));
            let read = |path: PathBuf| Some((path.clone(), ron::parse(&read_text(&path, 8 * MEGABYTE).ok()?).ok()?));
            (self.offered, self.prefix) = (own.filter_map(read).collect(), prefix);
        }
        let is_kept = self.kept.as_ref().is_some_and(|(_, kept)| Arc::ptr_eq(kept, present));
        let Some(prefix) = self.prefix.as_ref().filter(|_| !is_saved && !is_kept) else { return Ok(()) };
        let now = now().as_nanos();
        let path = self.kept.take().map_or_else(|| folder.join(format!("{prefix}{now}.ron")), |(path, _)| path);
        let [saved, edited] = [document.saved(), &document.tuning].map(|it| it.own_data().unwrap_or_default());
        write_atomically(
            &self.kept.insert((path, present.clone())).0,
            ron::write(&BackupFile { version: Version, saved, edited }, 3).as_bytes(),
        )
    }

    /// As one step of undo.
    pub fn restore(&mut self, document: &mut TuningDocument) -> Result<()> {
        let Some((path, BackupFile { saved, edited, .. })) = self.offered.last() else { return Ok(()) };
        let merged = Catalog::merged([saved, edited, &document.tuning.own_data().unwrap_or_default()]);
        merged.and_then(|merged| document.tuning.replace_data(&merged)).map_err(|error| error.in_file(path))?;
        // The file stays until it has been written anew.
        let old = std::mem::replace(&mut self.kept, self.offered.pop().map(|(path, _)| (path, Arc::default())));
        old.into_iter().for_each(|(path, _)| remove(&path));
        Ok(())
    }

    pub fn discard(&mut self) {
        self.offered.pop().into_iter().for_each(|(path, _)| remove(&path));
    }
}
