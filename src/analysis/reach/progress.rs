//! How far a search has come, for another thread to watch or cancel.

use std::fmt::{self, Display};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::search::MAX_TICKS;

#[derive(Default)]
pub(crate) struct SearchProgress {
    is_cancelled: AtomicBool,
    floors: AtomicU64,
    ticks: AtomicU64,
}

impl SearchProgress {
    /// The search stops soon after.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    pub fn ticks(&self) -> u64 {
        self.ticks.load(Relaxed)
    }

    pub(super) fn report(&self, floors: u64, ticks: u64) {
        self.floors.store(floors, Relaxed);
        self.ticks.store(ticks, Relaxed);
    }
}

impl Display for SearchProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spent = (100 * self.ticks() / MAX_TICKS).min(100);
        write!(f, "{} floors reached, {spent}% of the search's limit used", self.floors.load(Relaxed))
    }
}
