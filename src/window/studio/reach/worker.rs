//! Runs searches in the background. The newest finished one is always there to show, however steadily a hand drags.

use std::sync::Arc;

use bevy::math::DVec2;

use crate::analysis::reach::{Jump, Puzzle, Reach, ReachTuning, SearchProgress};
use crate::analysis::{Finding, shortfalls};
use crate::data::map::flags::Board;
use crate::mechanics::physics::{Body, Geometry};
use crate::plumbing::platform::Background;

/// A search that has played more ticks than this gives way to a newer one, unless the one before it did too.
const PATIENCE: u64 = 3_000_000;

#[derive(Clone)]
pub(super) struct SearchInput {
    pub geometry: Arc<Geometry>,
    pub puzzle: Arc<Puzzle>,
    pub tuning: ReachTuning,
    /// Where and when to start and with which switches, if not at the spawn.
    pub from: Option<(DVec2, f64, Board)>,
}

impl PartialEq for SearchInput {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.geometry, &other.geometry)
            && Arc::ptr_eq(&self.puzzle, &other.puzzle)
            && self.tuning == other.tuning
            && self.from == other.from
    }
}

pub(in crate::window::studio) struct SearchResult {
    /// Counts up with each search.
    pub number: u64,
    pub(super) input: SearchInput,
    pub reach: Reach,
    pub jumps: Vec<Jump>,
    /// None if it was cut short, or did not start at the spawn.
    pub shortfalls: Option<Vec<Finding>>,
    /// For each timer on the way to the end, the cause and the ms that it has to spare.
    pub spare: Vec<(usize, f64)>,
}

pub(super) struct RunningSearch<T> {
    task: Background<T>,
    progress: Arc<SearchProgress>,
}

impl<T: Send + 'static> RunningSearch<T> {
    pub fn start<F: Future<Output = T> + Send + 'static>(work: impl FnOnce(Arc<SearchProgress>) -> F) -> Self {
        let progress = Arc::new(SearchProgress::default());
        Self { task: Background::start(work(progress.clone())), progress }
    }

    /// Takes it out of `running`, if it has finished.
    pub fn collect(running: &mut Option<Self>) -> Option<T> {
        running.as_mut()?.task.poll().inspect(|_| *running = None)
    }
}

/// Dropping a task only stops one that has not begun.
impl<T> Drop for RunningSearch<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[derive(Default)]
pub(super) struct SearchWorker {
    last_input: Option<SearchInput>,
    searches: u64,
    running: Option<RunningSearch<SearchResult>>,
    /// The search before this one was given up.
    has_given_way: bool,
    /// The latest finished search, which stays in view until the next one is done.
    latest: Option<Arc<SearchResult>>,
}

impl SearchWorker {
    /// Collects a finished search, and starts one for `input` unless that was the last one asked for.
    pub fn update(&mut self, input: SearchInput) {
        if let Some(result) = RunningSearch::collect(&mut self.running) {
            self.latest = Some(Arc::new(result));
        }
        let is_worth_finishing =
            self.running.as_ref().is_some_and(|running| self.has_given_way || running.progress.ticks() < PATIENCE)
                && self.last_input.as_ref().is_some_and(|last| has_same_slots(&last.geometry, &input.geometry));
        if self.last_input.as_ref() == Some(&input) || is_worth_finishing {
            return;
        }
        self.last_input = Some(input.clone());
        self.searches += 1;
        self.has_given_way = self.running.is_some();
        let number = self.searches;
        self.running = Some(RunningSearch::start(move |progress| search(number, input, progress)));
    }

    /// The latest result about this geometry, or about one where its footholds had not moved yet.
    pub fn result(&self, geometry: &Arc<Geometry>) -> Option<Arc<SearchResult>> {
        self.latest.clone().filter(|result| has_same_slots(&result.input.geometry, geometry))
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }
}

fn has_same_slots(a: &Arc<Geometry>, b: &Arc<Geometry>) -> bool {
    let is_same_map = || a.footholds().iter().zip(b.footholds()).any(|(a, b)| a == b) || a.footholds().len() == 1;
    Arc::ptr_eq(a, b) || (a.has_same_ids(b) && is_same_map())
}

async fn search(number: u64, input: SearchInput, progress: Arc<SearchProgress>) -> SearchResult {
    let SearchInput { geometry, puzzle, tuning, from } = &input;
    // The start is what `@at` gives, so that a watched route is recorded exactly.
    let at_spawn = || (Body::spawned(geometry, &tuning.movement).position(), 0.0);
    let (point, clock_ms) = from.as_ref().map_or_else(at_spawn, |(point, clock_ms, _)| (*point, *clock_ms));
    let start = Body::placed(point, clock_ms, geometry);
    let mut reach = Reach::search_toward(puzzle.goal(), start, geometry, tuning, &progress).await;
    let jumps = reach.jumps();
    if !puzzle.is_plain() {
        reach = reach.with_proofs(puzzle, from.clone().map(|(.., board)| puzzle.play(board, start)), &progress).await;
    }
    if from.is_none() || !puzzle.is_plain() {
        reach = reach.with_traps(puzzle, &progress).await;
    }
    let shortfalls = if from.is_none() { shortfalls(&reach, puzzle, &progress).await } else { None };
    let has_timers = puzzle.wiring.causes.iter().any(|cause| cause.for_ms.is_some());
    let spare = reach.proofs.last().filter(|_| has_timers).map(|proof| proof.spare_times()).unwrap_or_default();
    SearchResult { number, jumps, reach, shortfalls, spare, input }
}

/// Something slow to work out, done in the background and kept for as long as its key stays the same.
pub(in crate::window::studio) struct CachedTask<K, T> {
    key: Option<K>,
    task: Option<Background<T>>,
    value: Option<T>,
}

impl<K, T> Default for CachedTask<K, T> {
    fn default() -> Self {
        Self { key: None, task: None, value: None }
    }
}

impl<K: PartialEq, T: Send + 'static> CachedTask<K, T> {
    /// The newest value there is. Work for an older key is left to finish, so that a stream of keys still gives some.
    pub fn newest(&mut self, key: K, work: impl Future<Output = T> + Send + 'static) -> Option<&T> {
        if self.task.is_none() && self.key.as_ref() != Some(&key) {
            self.key = Some(key);
            self.task = Some(Background::start(work));
        }
        self.collect()
    }

    /// None until `work` for this `key` has finished.
    pub fn get(&mut self, key: K, work: impl Future<Output = T> + Send + 'static) -> Option<&T> {
        if self.key.as_ref() != Some(&key) {
            let task = Background::start(work);
            *self = Self { key: Some(key), task: Some(task), value: None };
        }
        self.collect()
    }

    /// Whether its value is the one for this `key`.
    pub fn is_for(&self, key: &K) -> bool {
        self.task.is_none() && self.key.as_ref() == Some(key)
    }

    fn collect(&mut self) -> Option<&T> {
        if let Some(value) = self.task.as_mut().and_then(Background::poll) {
            self.value = Some(value);
            self.task = None;
        }
        self.value.as_ref()
    }
}
