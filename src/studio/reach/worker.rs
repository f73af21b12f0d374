//! Runs searches on Bevy's task pool. A newer request cancels the one before.

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use crate::analysis::reach::{Jump, Reach, SearchProgress};
use crate::physics::{Body, Geometry, MovementTuning};

#[derive(Clone)]
pub(super) struct SearchInput {
    pub geometry: Arc<Geometry>,
    pub tuning: MovementTuning,
    /// Where to start, if not at the spawn.
    pub from: Option<DVec2>,
}

impl PartialEq for SearchInput {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.geometry, &other.geometry) && self.tuning == other.tuning && self.from == other.from
    }
}

pub(super) struct SearchResult {
    /// Counts up with each search.
    pub number: u64,
    pub input: SearchInput,
    pub reach: Reach,
    pub jumps: Vec<Jump>,
}

struct RunningSearch {
    task: Task<SearchResult>,
    progress: Arc<SearchProgress>,
}

/// Dropping a task only stops one that has not begun.
impl Drop for RunningSearch {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[derive(Default)]
pub(super) struct SearchWorker {
    last_input: Option<SearchInput>,
    searches: u64,
    running: Option<RunningSearch>,
    /// The latest finished search, which stays in view until the next one is done.
    latest: Option<Arc<SearchResult>>,
}

impl SearchWorker {
    /// Collects a finished search, and starts one for `input` unless that was the last one asked for.
    pub fn update(&mut self, input: SearchInput) {
        if let Some(result) = self.running.as_mut().and_then(|running| check_ready(&mut running.task)) {
            self.latest = Some(Arc::new(result));
            self.running = None;
        }
        if self.last_input.as_ref() == Some(&input) {
            return;
        }
        self.last_input = Some(input.clone());
        self.searches += 1;
        let progress = Arc::new(SearchProgress::default());
        let task = AsyncComputeTaskPool::get().spawn(search(self.searches, input, progress.clone()));
        self.running = Some(RunningSearch { task, progress });
    }

    /// The latest result about this geometry.
    pub fn result(&self, geometry: &Arc<Geometry>) -> Option<Arc<SearchResult>> {
        self.latest.clone().filter(|result| Arc::ptr_eq(&result.input.geometry, geometry))
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }
}

async fn search(number: u64, input: SearchInput, progress: Arc<SearchProgress>) -> SearchResult {
    let SearchInput { geometry, tuning, from } = &input;
    // The start is what `@at` gives, so that a watched route is recorded exactly.
    let start = Body::placed(from.unwrap_or_else(|| Body::spawned(geometry, tuning).position()), geometry);
    let reach = Reach::search(start, geometry, tuning, &progress);
    SearchResult { number, jumps: reach.jumps(), reach, input }
}

/// Something slow to work out, done in the background and kept for as long as its key stays the same.
pub(super) struct CachedTask<K, T> {
    key: Option<K>,
    task: Option<Task<T>>,
    value: Option<T>,
}

impl<K, T> Default for CachedTask<K, T> {
    fn default() -> Self {
        Self { key: None, task: None, value: None }
    }
}

impl<K: PartialEq, T: Send + 'static> CachedTask<K, T> {
    /// None until `work` for this `key` has finished.
    pub fn get(&mut self, key: K, work: impl FnOnce() -> T + Send + 'static) -> Option<&T> {
        if self.key.as_ref() != Some(&key) {
            let task = AsyncComputeTaskPool::get().spawn(async move { work() });
            *self = Self { key: Some(key), task: Some(task), value: None };
        }
        if let Some(value) = self.task.as_mut().and_then(check_ready) {
            self.value = Some(value);
            self.task = None;
        }
        self.value.as_ref()
    }
}
