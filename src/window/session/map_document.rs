//! A map that is being edited. Its text is the truth, so that saving and undoing keep the author's comments.

use std::path::Path;
use std::sync::Arc;

use super::history::{EditTime, MAX_UNDOS, UndoHistory};
use super::watched::WatchedFile;
use crate::data::map::{Map, limits};
use crate::data::tuning::Rules;
use crate::play::level::{Level, MapSource, check_mobs};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::{has_ending, read_text, stem, write_atomically};

/// A large map gets fewer steps of undo, so that they take no more than this.
const HISTORY_BYTES: usize = 100 << 20;

/// What the running game has yet to be given.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum News {
    Nothing,
    /// The middle of a drag.
    Draft,
    FinishedEdit,
}

pub(crate) struct MapDocument {
    /// With any edit that is under way.
    pub level: Level,
    /// After the last finished edit, and what that reads as.
    pub(super) text: Arc<str>,
    committed: Arc<Map>,
    draft: Option<(Arc<Map>, Arc<str>)>,
    /// As it was last opened or saved.
    pub(super) saved: Arc<str>,
    pub(super) history: UndoHistory<Arc<str>>,
    /// It is a RON file, and so may be saved over. A built-in map or an export never is.
    is_own_file: bool,
    pub(super) file: Option<WatchedFile<Arc<str>>>,
    pub(super) news: News,
}

impl MapDocument {
    pub(super) fn new(level: &Level) -> Self {
        let path = level.source.path();
        let mut file = path.map(WatchedFile::new);
        let own_text = path.and_then(|path| read_own(path).ok());
        let is_own_file = own_text.is_some() || path.is_some_and(|path| has_ending(path, &["ron"]));
        if let Some(file) = &mut file {
            file.also_watch(&level.files);
            file.is_broken = is_own_file && own_text.is_none();
        }
        let text: Arc<str> =
            own_text.or(level.source.built_in_text().map(Into::into)).unwrap_or_else(|| level.map.to_ron().into());
        let history = UndoHistory::new(&text, (HISTORY_BYTES / text.len()).min(MAX_UNDOS));
        let mut document = Self {
            level: level.clone(),
            committed: level.map.clone(),
            draft: None,
            saved: text.clone(),
            text: text.clone(),
            history,
            is_own_file,
            file,
            news: News::Nothing,
        };
        // The file may be newer than the game knows.
        if Map::from_ron(&text).is_ok_and(|map| map != *level.map) {
            document.show_text(text);
        }
        document
    }

    pub fn name(&self) -> String {
        self.level.source.path().map_or_else(|| self.level.source.label(), stem)
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.level.map
    }

    /// Whether no edit is under way.
    pub fn is_settled(&self) -> bool {
        Arc::ptr_eq(&self.committed, &self.level.map)
    }

    /// The old and new name of a portal, if the edit under way has renamed one.
    pub(super) fn renamed_portal(&self) -> Option<(String, String)> {
        let (before, after) = (&self.committed.portals, &self.level.map.portals);
        let (old, new) = before.iter().zip(after).find(|(old, new)| old.name != new.name)?;
        let is_renamed =
            before.len() == after.len() && !new.name.is_empty() && self.level.map.portal(&old.name).is_none();
        is_renamed.then(|| (old.name.clone(), new.name.clone()))
    }

    /// Writes out the edit that is under way, for the backup's sake, without ending it.
    pub fn note_draft(&mut self) {
        if !self.is_settled() && self.draft.as_ref().is_none_or(|(map, _)| !Arc::ptr_eq(map, self.map())) {
            let text = self.map().written_over(&self.text, &self.committed).map_or(self.text.clone(), Into::into);
            self.draft = Some((self.map().clone(), text));
        }
    }

    /// With what is still being typed, as of the last pause.
    pub(super) fn newest_text(&self) -> &Arc<str> {
        self.draft.as_ref().filter(|_| !self.is_settled()).map_or(&self.text, |(_, text)| text)
    }

    /// Begins an edit, or goes on with one. It becomes a step of undo when the hand lets go.
    pub fn set(&mut self, map: Map) {
        if map != *self.level.map {
            self.show(Arc::new(map), News::Draft);
        }
    }

    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Map) -> T) -> T {
        let mut map = Map::clone(self.map());
        let result = change(&mut map);
        self.set(map);
        result
    }

    fn show(&mut self, map: Arc<Map>, news: News) {
        self.level = self.level.with_map(map);
        self.news = if news > self.news { news } else { self.news };
    }

    /// `text` has been read as a map before.
    fn show_text(&mut self, text: Arc<str>) {
        self.committed = Map::from_ron(&text).map_or(self.committed.clone(), Arc::new);
        self.text = text;
        self.show(self.committed.clone(), News::FinishedEdit);
    }

    /// An edit that could not be saved, such as one past a limit, is taken back.
    pub(super) fn commit(&mut self, time: EditTime) -> Result<()> {
        if self.is_settled() {
            return Ok(());
        }
        self.draft = None;
        self.news = News::FinishedEdit;
        let text = self
            .level
            .map
            .written_over(&self.text, &self.committed)
            .inspect_err(|_| self.show(self.committed.clone(), News::FinishedEdit));
        self.text = text
            .map_err(|error| {
                Error::new(format!("the edit was taken back: {error}")).in_file(self.level.source.label())
            })?
            .into();
        self.committed = self.level.map.clone();
        self.history.commit(&self.text, time);
        Ok(())
    }

    /// Gives whether the edit made at `time` was of this map.
    pub(super) fn step(&mut self, time: EditTime) -> bool {
        self.history.step(time).cloned().map(|text| self.show_text(text)).is_some()
    }

    /// Takes a whole text as one edit, so that undo still leads back.
    pub(super) fn load(&mut self, text: Arc<str>) {
        // A draft that cannot be kept is about to be replaced anyway.
        let _ = self.commit(EditTime::now());
        self.history.commit(&text, EditTime::now());
        self.show_text(text);
    }

    pub fn is_unsaved(&self) -> bool {
        self.text != self.saved || !self.is_settled()
    }

    pub fn has_conflict(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.conflict.is_some())
    }

    /// Its file, unless saving there would replace an original, or an outside edit that has not been loaded.
    pub fn path_to_save(&self) -> Option<&Path> {
        self.file.as_ref().filter(|file| self.is_own_file && !file.has_other_edits()).map(WatchedFile::path)
    }

    /// From here on, `path` is this map's file.
    pub fn save_as(&mut self, path: &Path) -> Result<()> {
        self.commit(EditTime::now())?;
        write_atomically(path, self.text.as_bytes())?;
        self.level.source = MapSource::File(path.to_owned());
        self.saved = self.text.clone();
        self.file = Some(WatchedFile::new(path));
        self.level.files = [].into();
        self.is_own_file = true;
        Ok(())
    }

    /// Call after its file has been moved there.
    pub(super) fn follow_file(&mut self, path: &Path) {
        self.level.source = MapSource::File(path.to_owned());
        self.file.insert(WatchedFile::new(path)).also_watch(&self.level.files);
    }

    /// As it would be saved.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Gives up the unsaved changes.
    pub fn discard(&mut self) {
        self.load(self.saved.clone());
    }

    /// Settles a conflict. If the edits made here are kept, they count as unsaved.
    pub fn settle(&mut self, take_theirs: bool) {
        if let Some(theirs) = self.file.as_mut().and_then(|file| file.conflict.take()) {
            self.saved = theirs;
            if take_theirs {
                self.discard();
            }
        }
    }

    /// Reads the file again if it has changed. None if it has not.
    pub fn poll(&mut self, rules: &Rules) -> Option<Result<()>> {
        let (is_unsaved, file) = (self.is_unsaved(), self.file.as_mut()?);
        let read = file.reread(|file| {
            let level = self.level.source.clone().load()?;
            check_mobs(&level, rules)?;
            file.also_watch(&level.files);
            if self.is_own_file { read_own(file.path()) } else { Ok(level.map.to_ron().into()) }
        })?;
        let newer = read.map(|theirs| file.reconcile(theirs.clone(), &self.saved, is_unsaved && theirs != self.text));
        Some(newer.map(|newer| {
            if let Some(theirs) = newer {
                self.saved = theirs;
                self.discard();
            }
        }))
    }
}

fn read_own(path: &Path) -> Result<Arc<str>> {
    let text = read_text(path, limits::FILE_BYTES)?;
    Map::from_ron(&text).map(|_| text.into()).map_err(|error| error.in_file(path))
}
