//! The tuning that the designer is working on: its file, its undo history, and the pinned one.
//!
//! It is apart from the simulation's own, so that rewinding never takes an edit back.

use std::path::Path;

use bevy::prelude::Resource;

use super::Launch;
use crate::error::Result;
use crate::files::{Watch, ron, write_atomically};
use crate::sim::{Edit, Preset, Tuning};

const MOST_UNDOS: usize = 500;

#[derive(Resource)]
pub(crate) struct Desk {
    pub tuning: Tuning,
    /// As it was last opened or saved.
    saved: Tuning,
    pub file: Option<Watch>,
    pub data_file: Option<Watch>,
    overrides: Vec<(String, String)>,
    /// What the file now holds, when it was edited outside while there were unsaved changes here.
    pub conflict: Option<Tuning>,
    /// The other side of an A/B comparison.
    pub pinned: Option<Tuning>,
    /// The tuning after the last finished edit, with those before it and those undone.
    settled: Tuning,
    undos: Vec<Tuning>,
    redos: Vec<Tuning>,
}

impl Desk {
    pub fn new(launch: &Launch) -> Self {
        let tuning = &launch.start.tuning;
        Self {
            tuning: tuning.clone(),
            saved: tuning.clone(),
            file: launch.tuning_file.as_deref().map(Watch::new),
            data_file: launch.data_file.as_deref().map(Watch::new),
            overrides: launch.overrides.clone(),
            conflict: None,
            pinned: None,
            settled: tuning.clone(),
            undos: Vec::new(),
            redos: Vec::new(),
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.tuning != self.saved
    }

    /// Ends an edit, such as a whole drag, as one step of undo.
    pub fn settle(&mut self) {
        if self.settled != self.tuning {
            self.undos.push(std::mem::replace(&mut self.settled, self.tuning.clone()));
            self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS));
            self.redos.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    pub fn undo(&mut self) {
        self.settle();
        if let Some(earlier) = self.undos.pop() {
            self.redos.push(std::mem::replace(&mut self.settled, earlier));
            self.tuning = self.settled.clone();
        }
    }

    pub fn redo(&mut self) {
        self.settle();
        if let Some(later) = self.redos.pop() {
            self.undos.push(std::mem::replace(&mut self.settled, later));
            self.tuning = self.settled.clone();
        }
    }

    /// Goes to the preset's values, keeping the designer's own skills and mobs.
    pub fn choose_preset(&mut self, preset: Preset) {
        let data = self.tuning.own_data().unwrap_or_default();
        self.tuning = Tuning::new(preset);
        if let Ok(data) = self.tuning.rules.book.data.with(data) {
            self.tuning.rules.book.data = data.into();
        }
    }

    /// Makes a change that came from a file, so that it is not the designer's to save or undo.
    fn absorb(&mut self, change: impl Fn(&mut Tuning) -> Result<()>) -> Result<()> {
        [&mut self.tuning, &mut self.saved, &mut self.settled].into_iter().try_for_each(change)
    }

    pub fn absorb_edits(&mut self, edits: &[Edit]) -> Result<()> {
        self.absorb(|tuning| edits.iter().try_for_each(|edit| edit.tune(tuning)))
    }

    pub fn open(&mut self, path: &Path) -> Result<()> {
        let watch = Watch::new(path);
        self.accept(Tuning::load(path)?);
        (self.file, self.overrides) = (Some(watch), Vec::new());
        Ok(())
    }

    /// Takes what the file holds. Undo still leads back.
    pub fn accept(&mut self, tuning: Tuning) {
        self.settle();
        (self.saved, self.tuning, self.conflict) = (tuning.clone(), tuning, None);
        self.settle();
    }

    /// Keeps the edits made here, which now differ from the file.
    pub fn refuse_conflict(&mut self) {
        if let Some(theirs) = self.conflict.take() {
            self.saved = theirs;
        }
    }

    pub fn save_as(&mut self, path: &Path) -> Result<()> {
        self.tuning.save(path)?;
        (self.saved, self.file, self.conflict, self.overrides) =
            (self.tuning.clone(), Some(Watch::new(path)), None, Vec::new());
        Ok(())
    }

    /// Gives up the unsaved changes, on the user's word.
    pub fn discard(&mut self) {
        self.tuning = self.saved.clone();
    }

    /// Reads the tuning file again if it has changed.
    pub fn poll_file(&mut self) -> Option<Result<()>> {
        let path = self.file.as_mut().and_then(|file| file.changed().then(|| file.path().to_owned()))?;
        let read = Tuning::load(path).and_then(|mut tuning| {
            self.data_file.iter().try_for_each(|file| tuning.add_data_file(file.path()))?;
            self.overrides.iter().try_for_each(|(key, value)| tuning.set(key, value))?;
            Ok(tuning)
        });
        Some(read.map(|theirs| {
            if self.is_unsaved() && theirs != self.tuning { self.conflict = Some(theirs) } else { self.accept(theirs) }
        }))
    }

    /// Reads the file of skills and mobs again if it has changed.
    pub fn poll_data(&mut self) -> Option<Result<()>> {
        let path = self.data_file.as_mut().and_then(|file| file.changed().then(|| file.path().to_owned()))?;
        Some(self.absorb(|tuning| tuning.add_data_file(&path)))
    }

    /// Watches a file of skills and mobs, first writing the present ones to it if it is new.
    pub fn edit_data(&mut self, path: &Path) -> Result<()> {
        if !path.exists() {
            write_atomically(path, (ron::write(&*self.tuning.rules.book.data, 3) + "\n").as_bytes())?;
        }
        self.data_file = Some(Watch::new(path));
        self.absorb(|tuning| tuning.add_data_file(path))
    }
}
