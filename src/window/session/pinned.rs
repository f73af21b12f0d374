//! The other side of an A/B comparison.

use std::path::Path;

use bevy::prelude::Resource;

use super::{DataFile, TuningDocument};
use crate::data::tuning::Tuning;
use crate::plumbing::error::Result;

#[derive(Resource, Default)]
pub(crate) struct PinnedTuning {
    pub tuning: Option<Tuning>,
    /// It was made in the studio, and has never been saved.
    is_unsaved: bool,
}

impl PinnedTuning {
    /// For a preset, or a tuning that has a file of its own.
    pub fn from_file(tuning: Option<Tuning>) -> Self {
        Self { tuning, is_unsaved: false }
    }

    pub fn pin(&mut self, tuning: Tuning, document: &TuningDocument) {
        self.is_unsaved = tuning != *document.saved() && tuning != tuning.base();
        self.tuning = Some(tuning);
    }

    /// The pinned tuning, if it is the only copy of the designer's work.
    pub fn unsaved(&self, document: &TuningDocument) -> Option<&Tuning> {
        self.tuning
            .as_ref()
            .filter(|&pinned| self.is_unsaved && *pinned != document.tuning && pinned != document.saved())
    }

    pub fn save_as(&mut self, path: &Path, data: &DataFile) -> Result<()> {
        self.tuning.iter().try_for_each(|pinned| pinned.save_without(path, &data.entries, None))?;
        self.is_unsaved = false;
        Ok(())
    }

    /// Notes that `tuning` is in a file now, in case it is the pinned one.
    pub fn mark_saved(&mut self, tuning: &Tuning) {
        if self.tuning.as_ref() == Some(tuning) {
            self.is_unsaved = false;
        }
    }
}
