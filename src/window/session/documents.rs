//! The tuning and the maps together, as the one thing that is undone and redone.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::history::EditTime;
use super::{ErrorSource, FileEdit, MapDocuments, Notices, TuningDocument};
use crate::play::level::{Level, OpenGame};

#[derive(SystemParam)]
pub(crate) struct Documents<'w> {
    pub tuning: ResMut<'w, TuningDocument>,
    pub maps: ResMut<'w, MapDocuments>,
    pub notices: ResMut<'w, Notices>,
    pub level: Res<'w, Level>,
    pub game: Res<'w, OpenGame>,
}

impl Documents<'_> {
    /// Ends an edit, such as a whole drag, as one step of undo.
    pub fn commit(&mut self) {
        self.commit_with(Vec::new());
    }

    /// The same, with edits of the project's files in the same step.
    pub fn commit_with(&mut self, files: Vec<FileEdit>) {
        let (time, document) = (EditTime::now(), &mut *self.tuning);
        document.history.commit(&document.tuning, time);
        self.maps.follow_renamed_portals();
        self.maps.files.make(files, time);
        for document in &mut self.maps.open {
            if let Err(error) = document.commit(time) {
                self.notices.error(ErrorSource::Other, &error);
            }
        }
    }

    fn next_undo_and_redo(&self) -> [Option<EditTime>; 2] {
        let all = || {
            self.maps
                .open
                .iter()
                .map(|map| map.history.next_undo_and_redo())
                .chain([self.tuning.history.next_undo_and_redo(), self.maps.files.next_undo_and_redo()])
        };
        let undo = all().filter_map(|[undo, _]| undo).max();
        // An edit of any document ends the chance to redo what was undone before it.
        [undo, all().filter_map(|[_, redo]| redo).filter(|redo| Some(*redo) > undo).min()]
    }

    pub fn can_undo_and_redo(&self) -> [bool; 2] {
        self.next_undo_and_redo().map(|time| time.is_some())
    }

    pub fn undo(&mut self) {
        self.commit();
        self.step(self.next_undo_and_redo()[0], "Undid");
    }

    pub fn redo(&mut self) {
        self.commit();
        self.step(self.next_undo_and_redo()[1], "Redid");
    }

    fn step(&mut self, time: Option<EditTime>, verb: &str) {
        let Some(time) = time else { return };
        if let Some(tuning) = self.tuning.history.step(time).cloned() {
            self.tuning.tuning = tuning;
        }
        self.maps.files.step(time);
        for document in &mut self.maps.open {
            if document.step(time) && document.level.source != self.level.source {
                self.notices.toast(format!("{verb} an edit in {}", document.name()));
            }
        }
    }

    /// The name of the first document that was changed outside while it had unsaved edits here.
    pub fn conflict(&self) -> Option<String> {
        let map = self.maps.open.iter().find(|map| map.has_conflict()).map(|map| map.name());
        map.or_else(|| self.tuning.has_conflict().then(|| "The tuning".to_owned()))
    }

    /// Settles that conflict.
    pub fn settle(&mut self, take_theirs: bool) {
        match self.maps.open.iter_mut().find(|map| map.has_conflict()) {
            Some(map) => map.settle(take_theirs),
            None => self.tuning.settle(take_theirs),
        }
    }

    /// The names of all that has unsaved changes.
    pub fn unsaved(&self) -> Vec<String> {
        let maps = self.maps.open.iter().filter(|map| map.is_unsaved()).map(|map| map.name());
        maps.chain(self.tuning.unsaved()).collect()
    }
}
