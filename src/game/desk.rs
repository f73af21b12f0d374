//! The tuning that the designer is working on: its file, its undo history, and the pinned one.
//!
//! It is apart from the simulation's own, so that rewinding never takes an edit back.

use std::path::Path;

use bevy::prelude::Resource;

use super::Launch;
use crate::damage::GameData;
use crate::error::Result;
use crate::files::{MEGABYTE, Watch, read_text, ron, write_atomically};
use crate::sim::{Edit, Preset, Tuning};

const MOST_UNDOS: usize = 500;

#[derive(Resource)]
pub(crate) struct Desk {
    pub tuning: Tuning,
    /// As it was last opened or saved.
    saved: Tuning,
    pub file: Option<Watch>,
    pub data_file: Option<Watch>,
    /// What `data_file` held when it was last read.
    file_data: GameData,
    /// The `--preset` and `--set` flags, until the tuning is saved with them or another is opened.
    flags: (Option<Preset>, Vec<(String, String)>),
    /// What the file now holds, when it was edited outside while there were unsaved changes here.
    pub conflict: Option<Tuning>,
    /// The other side of an A/B comparison.
    pub pinned: Option<Tuning>,
    /// The pinned tuning was made here, and has never been saved.
    pin_is_unsaved: bool,
    /// The file holds an outside edit that could not be read.
    file_is_broken: bool,
    /// The tuning after the last finished edit, with those before it and those undone.
    settled: Tuning,
    undos: Vec<Tuning>,
    redos: Vec<Tuning>,
}

impl Desk {
    pub fn new(launch: &Launch) -> Self {
        let tuning = &launch.start.tuning;
        let data_text = launch.data_file.as_deref().and_then(|path| read_text(path, MEGABYTE).ok());
        Self {
            tuning: tuning.clone(),
            saved: tuning.clone(),
            file: launch.tuning_file.as_deref().map(Watch::new),
            data_file: launch.data_file.as_deref().map(Watch::new),
            file_data: data_text.and_then(|text| ron::parse(&text).ok()).unwrap_or_default(),
            flags: (launch.preset, launch.overrides.clone()),
            conflict: None,
            pinned: launch.pinned.clone(),
            pin_is_unsaved: false,
            file_is_broken: false,
            settled: tuning.clone(),
            undos: Vec::new(),
            redos: Vec::new(),
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.tuning != self.saved
    }

    pub fn pin(&mut self, tuning: Tuning) {
        self.pin_is_unsaved = tuning != self.saved && tuning != Tuning::new(tuning.preset);
        self.pinned = Some(tuning);
    }

    /// The pinned tuning, if it is the only copy of the designer's work.
    pub fn unsaved_pin(&self) -> Option<&Tuning> {
        self.pinned.as_ref().filter(|&pinned| self.pin_is_unsaved && *pinned != self.tuning && *pinned != self.saved)
    }

    pub fn save_pin(&mut self, path: &Path) -> Result<()> {
        self.pinned.iter().try_for_each(|pinned| pinned.save(path))?;
        self.pin_is_unsaved = false;
        Ok(())
    }

    /// Whether saving to the file would overwrite an outside edit that has not been loaded.
    pub fn file_has_other_edits(&self) -> bool {
        self.file_is_broken || self.conflict.is_some()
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

    /// Takes a replayed script's edits, which are not the designer's to save or undo.
    pub fn absorb_edits(&mut self, edits: &[Edit]) -> Result<()> {
        [&mut self.tuning, &mut self.saved, &mut self.settled]
            .into_iter()
            .try_for_each(|tuning| edits.iter().try_for_each(|edit| edit.tune(tuning)))
    }

    pub fn open(&mut self, path: &Path) -> Result<()> {
        let watch = Watch::new(path);
        self.accept(self.with_file_data(Tuning::load(path)?)?);
        (self.file, self.flags, self.file_is_broken) = (Some(watch), Default::default(), false);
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
        self.file_is_broken = false;
        self.pin_is_unsaved &= self.pinned.as_ref() != Some(&self.tuning);
        (self.saved, self.file, self.conflict, self.flags) =
            (self.tuning.clone(), Some(Watch::new(path)), None, Default::default());
        Ok(())
    }

    /// Gives up the unsaved changes, on the user's word.
    pub fn discard(&mut self) {
        self.tuning = self.saved.clone();
    }

    /// Reads the tuning file again if it has changed.
    pub fn poll_file(&mut self) -> Option<Result<()>> {
        let path = self.file.as_mut().and_then(|file| file.changed().then(|| file.path().to_owned()))?;
        let read = Tuning::load_over(&path, self.flags.0).and_then(|tuning| {
            let mut tuning = self.with_file_data(tuning)?;
            self.flags.1.iter().try_for_each(|(key, value)| tuning.set(key, value))?;
            Ok(tuning)
        });
        self.file_is_broken = read.is_err() && path.exists();
        Some(read.map(|theirs| {
            if self.is_unsaved() && theirs != self.tuning { self.conflict = Some(theirs) } else { self.accept(theirs) }
        }))
    }

    /// Reads the file of skills and mobs again if it has changed.
    pub fn poll_data(&mut self) -> Option<Result<()>> {
        let path = self.data_file.as_mut().and_then(|file| file.changed().then(|| file.path().to_owned()))?;
        Some(self.take_data(&path))
    }

    /// Watches a file of skills and mobs, first writing the present ones to it if it is new.
    pub fn edit_data(&mut self, path: &Path) -> Result<()> {
        if !path.exists() {
            write_atomically(path, (ron::write(&*self.tuning.rules.book.data, 3) + "\n").as_bytes())?;
        }
        self.data_file = Some(Watch::new(path));
        self.take_data(path)
    }

    /// Replaces the file's earlier entries with its present ones, in the history too: undo is for
    /// what was done here, and must not fall out of step with the file.
    fn take_data(&mut self, path: &Path) -> Result<()> {
        let text = read_text(path, MEGABYTE)?;
        // This first try is the one whose error has a line number.
        let tried = Tuning::new(self.tuning.preset).add_data(&text);
        let new: GameData = tried.and_then(|()| ron::parse(&text)).map_err(|error| error.in_file(path))?;
        let tunings = [&mut self.tuning, &mut self.saved, &mut self.settled]
            .into_iter()
            .chain(&mut self.undos)
            .chain(&mut self.redos);
        for tuning in tunings {
            let preset = Tuning::new(tuning.preset).rules.book.data;
            let from_old_file = preset.with(self.file_data.clone()).unwrap_or_default();
            let kept = tuning.own_data().unwrap_or_default().beyond(&from_old_file);
            tuning.rules.book.data = preset
                .with(kept)
                .and_then(|data| data.with(new.clone()))
                .map_err(|(_, error)| error.in_file(path))?
                .into();
        }
        self.file_data = new;
        Ok(())
    }

    fn with_file_data(&self, mut tuning: Tuning) -> Result<Tuning> {
        tuning.rules.book.data =
            tuning.rules.book.data.with(self.file_data.clone()).map_err(|(_, error)| error)?.into();
        Ok(tuning)
    }
}
