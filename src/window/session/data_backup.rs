//! Keeps a copy of a project's unsaved data and tuning, as `backups` does of its maps.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::TuningDocument;
use crate::data::catalog::Catalog;
use crate::data::project::Project;
use crate::data::tuning::Tuning;
use crate::plumbing::constants::Sections;
use crate::plumbing::error::Result;
use crate::plumbing::files::ron::{self, Version};
use crate::plumbing::files::{
    MEGABYTE, entries_of, file_name, may_have_moved, read_text, remove, resolved, write_atomically,
};
use crate::plumbing::platform::now;

/// It holds only the edits, so they can be laid over files that have changed since.
#[derive(Serialize, Deserialize)]
struct BackupFile {
    version: Version,
    /// The project's. A copy of it has the same identity, and must not be offered these edits.
    folder: String,
    /// If another was chosen.
    preset: Option<String>,
    set: Vec<(String, String)>,
    /// These two are without the built-in entries.
    saved: Catalog,
    edited: Catalog,
}

#[derive(Default)]
pub(crate) struct DataBackup {
    /// The open project's folder, and what the names of its files start with.
    project: Option<(PathBuf, String)>,
    /// This run's own file, and what that holds.
    kept: Option<(PathBuf, Option<Tuning>)>,
    offered: Vec<(PathBuf, BackupFile)>,
}

impl BackupFile {
    fn new(folder: &Path, document: &TuningDocument) -> Self {
        let (mut base, tuning) = (document.saved().clone(), &document.tuning);
        let preset = Some(tuning.preset).filter(|preset| *preset != base.preset);
        preset.into_iter().for_each(|preset| base.reset_to(preset));
        let [saved, edited] = [document.saved(), tuning].map(|it| it.own_data().unwrap_or_default());
        Self {
            version: Version,
            folder: folder.display().to_string(),
            preset: preset.map(|preset| preset.to_string()),
            set: tuning.changes_from(&base).into_iter().map(|(key, value)| (key, value.to_string())).collect(),
            saved,
            edited,
        }
    }

    fn laid_over(&self, mut tuning: Tuning) -> Result<Tuning> {
        if let Some(preset) = &self.preset {
            tuning.reset_to(preset.parse()?);
        }
        tuning.replace_data(&Catalog::merged([&self.saved, &self.edited, &tuning.own_data().unwrap_or_default()])?)?;
        self.set.iter().try_for_each(|(key, value)| tuning.set(key, value))?;
        Ok(tuning)
    }
}

impl DataBackup {
    /// What to call the edits that are on offer, if any are.
    pub fn offer(&self) -> Option<&'static str> {
        self.offered.last().map(|(_, file)| if file.saved == file.edited { "the tuning" } else { "the game's data" })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.kept.is_none()
    }

    pub(super) fn update(&mut self, folder: &Path, project: Option<&Project>, document: &TuningDocument) -> Result<()> {
        let project = project.map(|it| (resolved(&it.folder), format!("data-{}.", it.key())));
        let is_saved = !document.is_unsaved();
        self.kept.take_if(|_| is_saved || project != self.project).into_iter().for_each(|(path, _)| remove(&path));
        if project != self.project {
            let offer = |path: PathBuf| {
                let (own, _) = project.as_ref().filter(|(_, prefix)| file_name(&path).starts_with(prefix))?;
                let file: BackupFile = ron::parse(&read_text(&path, 8 * MEGABYTE).ok()?).ok()?;
                (*own == file.folder || may_have_moved(file.folder.as_ref(), own)).then_some((path, file))
            };
            (self.offered, self.project) = (entries_of(folder).into_iter().filter_map(offer).collect(), project);
        }
        let is_kept = self.kept.as_ref().is_some_and(|(_, kept)| kept.as_ref() == Some(&document.tuning));
        let Some((own, prefix)) = self.project.as_ref().filter(|_| !is_saved && !is_kept) else { return Ok(()) };
        let now = now().as_nanos();
        let path = self.kept.take().map_or_else(|| folder.join(format!("{prefix}{now}.ron")), |(path, _)| path);
        let text = ron::write(&BackupFile::new(own, document), 3);
        write_atomically(&self.kept.insert((path, Some(document.tuning.clone()))).0, text.as_bytes())
    }

    /// As one step of undo.
    pub fn restore(&mut self, document: &mut TuningDocument) -> Result<()> {
        let Some((path, file)) = self.offered.last() else { return Ok(()) };
        document.tuning = file.laid_over(document.tuning.clone()).map_err(|error| error.in_file(path))?;
        // The file stays until it has been written anew.
        let old = std::mem::replace(&mut self.kept, self.offered.pop().map(|(path, _)| (path, None)));
        old.into_iter().for_each(|(path, _)| remove(&path));
        Ok(())
    }

    pub fn discard(&mut self) {
        self.offered.pop().into_iter().for_each(|(path, _)| remove(&path));
    }
}
