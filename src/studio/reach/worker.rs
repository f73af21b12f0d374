//! Runs searches off the main thread. A newer request cancels the one before.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use bevy::math::DVec2;

use crate::analysis::reach::{Jump, Reach};
use crate::physics::{Body, Geometry, MovementTuning};

#[derive(Clone)]
pub(super) struct Request {
    pub geometry: Arc<Geometry>,
    pub tuning: MovementTuning,
    /// Where to start, if not at the spawn.
    pub from: Option<DVec2>,
}

impl PartialEq for Request {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.geometry, &other.geometry) && self.tuning == other.tuning && self.from == other.from
    }
}

pub(super) struct Answer {
    /// Counts up with each request.
    pub number: u64,
    pub request: Request,
    pub reach: Reach,
    pub jumps: Vec<Jump>,
}

#[derive(Default)]
pub(super) struct Worker {
    running: Option<(Request, Arc<AtomicBool>)>,
    asked: u64,
    /// The latest finished search, which stays in view until the next one is done.
    latest: Arc<Mutex<Option<Arc<Answer>>>>,
}

impl Worker {
    pub fn ask(&mut self, request: Request) {
        if self.running.as_ref().is_some_and(|(running, _)| *running == request) {
            return;
        }
        let (cancel, latest) = (Arc::new(AtomicBool::new(false)), self.latest.clone());
        if let Some((_, older)) = self.running.replace((request.clone(), cancel.clone())) {
            older.store(true, Ordering::Relaxed);
        }
        self.asked += 1;
        let number = self.asked;
        // Not a rayon job: one that waits for its helpers could pick up a newer search and be stuck under it.
        std::thread::spawn(move || {
            let Request { geometry, tuning, from } = &request;
            // The start is what `@at` gives, so that a watched route is recorded exactly.
            let start = Body::placed(from.unwrap_or_else(|| Body::spawned(geometry, tuning).position()), geometry);
            let reach = Reach::search(start, geometry, tuning, &cancel);
            let answer = Arc::new(Answer { number, jumps: reach.jumps(), reach, request });
            if let (false, Ok(mut latest)) = (cancel.load(Ordering::Relaxed), latest.lock()) {
                *latest = Some(answer);
            }
        });
    }

    /// The latest answer about this geometry.
    pub fn answer(&self, geometry: &Arc<Geometry>) -> Option<Arc<Answer>> {
        self.latest.lock().ok()?.clone().filter(|answer| Arc::ptr_eq(&answer.request.geometry, geometry))
    }

    pub fn is_busy(&self) -> bool {
        self.running
            .as_ref()
            .is_some_and(|(running, _)| self.answer(&running.geometry).is_none_or(|answer| answer.request != *running))
    }
}

/// Something slow to work out about one thing, done on another thread.
pub(super) struct Pending<K, T>(Option<(K, Arc<OnceLock<T>>)>);

impl<K, T> Default for Pending<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, T: Send + Sync + 'static> Pending<K, T> {
    /// None until `work` for this `key` has finished.
    pub fn get(&mut self, key: K, work: impl FnOnce() -> T + Send + 'static) -> Option<&T> {
        if self.0.as_ref().is_none_or(|(old, _)| *old != key) {
            let result = Arc::new(OnceLock::new());
            self.0 = Some((key, result.clone()));
            rayon::spawn(move || _ = result.set(work()));
        }
        self.0.as_ref()?.1.get()
    }
}
