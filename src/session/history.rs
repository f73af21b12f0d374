//! Undo and redo for a value that is edited in place.

const MAX_UNDOS: usize = 500;

pub(super) struct UndoHistory<T> {
    /// The value after the last finished edit.
    committed: T,
    undos: Vec<T>,
    redos: Vec<T>,
}

impl<T: Clone + PartialEq> UndoHistory<T> {
    pub fn new(value: &T) -> Self {
        Self { committed: value.clone(), undos: Vec::new(), redos: Vec::new() }
    }

    /// Ends an edit, such as a whole drag, as one step of undo.
    pub fn commit(&mut self, value: &T) {
        if self.committed != *value {
            self.undos.push(std::mem::replace(&mut self.committed, value.clone()));
            self.undos.drain(..self.undos.len().saturating_sub(MAX_UNDOS));
            self.redos.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    pub fn undo(&mut self, value: &mut T) {
        self.commit(value);
        if let Some(earlier) = self.undos.pop() {
            self.redos.push(std::mem::replace(&mut self.committed, earlier));
            value.clone_from(&self.committed);
        }
    }

    pub fn redo(&mut self, value: &mut T) {
        self.commit(value);
        if let Some(later) = self.redos.pop() {
            self.undos.push(std::mem::replace(&mut self.committed, later));
            value.clone_from(&self.committed);
        }
    }

    /// For a change that is not to become a step of undo.
    pub fn committed_mut(&mut self) -> &mut T {
        &mut self.committed
    }

    /// For a change that undo must not take back.
    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut T> {
        std::iter::once(&mut self.committed).chain(&mut self.undos).chain(&mut self.redos)
    }
}
