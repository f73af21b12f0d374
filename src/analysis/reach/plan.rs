//! The keys that lead from one place of the search to the next.

use smallvec::SmallVec;

use crate::mechanics::physics::Keys;

/// Keys, each held for some ticks. It may be any length, and the usual short ones need no allocation.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Plan(SmallVec<[(Keys, u32); 4]>);

/// The search copies plans all the time, and the derived clone goes an item at a time.
impl Clone for Plan {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Plan {
    pub fn holding(keys: Keys, ticks: u32) -> Self {
        Self(SmallVec::from_slice(&[(keys, ticks)]))
    }

    pub fn steps(&self) -> &[(Keys, u32)] {
        &self.0
    }

    /// The keys of each tick.
    pub fn keys(&self) -> impl Iterator<Item = Keys> {
        self.0.iter().flat_map(|&(keys, ticks)| std::iter::repeat_n(keys, ticks as usize))
    }

    /// Adds one tick.
    #[inline]
    pub fn push(&mut self, keys: Keys) {
        match self.0.last_mut() {
            Some((last, ticks)) if *last == keys => *ticks += 1,
            _ => self.0.push((keys, 1)),
        }
    }
}
