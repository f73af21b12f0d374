//! Undo and redo for a value that is edited in place.

use std::sync::atomic::{AtomicU64, Ordering};

pub(super) const MAX_UNDOS: usize = 500;

/// When an edit was made. It orders the edits of all documents, which lets them share one undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct EditTime(u64);

impl EditTime {
    pub fn now() -> Self {
        static CLOCK: AtomicU64 = AtomicU64::new(0);
        Self(CLOCK.fetch_add(1, Ordering::Relaxed))
    }
}

pub(super) struct UndoHistory<T> {
    /// The value after the last finished edit.
    committed: T,
    undos: Vec<(EditTime, T)>,
    redos: Vec<(EditTime, T)>,
    limit: usize,
}

impl<T: Clone + PartialEq> UndoHistory<T> {
    pub fn new(value: &T, limit: usize) -> Self {
        Self { committed: value.clone(), undos: Vec::new(), redos: Vec::new(), limit }
    }

    /// Ends an edit, such as a whole drag, as one step of undo.
    pub fn commit(&mut self, value: &T, time: EditTime) {
        if self.committed != *value {
            self.undos.push((time, std::mem::replace(&mut self.committed, value.clone())));
            self.undos.drain(..self.undos.len().saturating_sub(self.limit));
            self.redos.clear();
        }
    }

    /// When the edits were made that undo and redo would act on.
    pub fn next_undo_and_redo(&self) -> [Option<EditTime>; 2] {
        [&self.undos, &self.redos].map(|steps| steps.last().map(|(time, _)| *time))
    }

    /// Undoes or redoes the edit that was made at `time`, if that is next either way, and gives the value after that.
    pub fn step(&mut self, time: EditTime) -> Option<&T> {
        let is_undo = self.next_undo_and_redo()[0] == Some(time);
        let (from, to) = if is_undo { (&mut self.undos, &mut self.redos) } else { (&mut self.redos, &mut self.undos) };
        let (_, value) = from.pop_if(|(made, _)| *made == time)?;
        to.push((time, std::mem::replace(&mut self.committed, value)));
        Some(&self.committed)
    }

    /// For a change that is not to become a step of undo.
    pub fn committed_mut(&mut self) -> &mut T {
        &mut self.committed
    }

    /// For a change that undo must not take back.
    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut T> {
        std::iter::once(&mut self.committed).chain(self.undos.iter_mut().chain(&mut self.redos).map(|(_, value)| value))
    }
}
