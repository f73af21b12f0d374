//! Notices that a document's file has been changed outside, and tells a reload from a conflict.

use std::path::{Path, PathBuf};

use crate::plumbing::error::Result;
use crate::plumbing::files::{Watch, exists};

/// The file of a document whose contents are a `T`.
pub(super) struct WatchedFile<T> {
    /// Its own file first, and then any others that it was read from.
    watches: Vec<Watch>,
    /// What the file now holds, if it was edited outside while there were unsaved changes here.
    pub conflict: Option<T>,
    /// The file holds an outside edit that could not be read.
    pub is_broken: bool,
}

impl<T: PartialEq> WatchedFile<T> {
    pub fn new(path: &Path) -> Self {
        Self { watches: vec![Watch::new(path)], conflict: None, is_broken: false }
    }

    pub fn path(&self) -> &Path {
        self.watches[0].path()
    }

    pub fn also_watch(&mut self, files: &[PathBuf]) {
        Watch::add_missing(&mut self.watches, files);
    }

    /// Whether saving would write over an outside edit that has not been loaded.
    pub fn has_other_edits(&self) -> bool {
        self.conflict.is_some() || self.is_broken
    }

    /// Calls `read` if the file has changed. None if it has not.
    pub fn reread(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Option<Result<T>> {
        let read = Watch::any_changed(&mut self.watches).then(|| read(self))?;
        self.is_broken = read.is_err() && exists(self.path());
        Some(read)
    }

    /// Gives `theirs` back if the document should simply load it. If that would lose changes, it waits as the conflict.
    /// `would_lose` says whether the document has unsaved changes that `theirs` lacks.
    pub fn reconcile(&mut self, theirs: T, saved: &T, would_lose: bool) -> Option<T> {
        self.conflict = Some(theirs).filter(|theirs| theirs != saved);
        self.conflict.take_if(|_| !would_lose)
    }
}
