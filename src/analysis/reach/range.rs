//! How far a constant can move before a floor is lost.
//!
//! Losing floors is not monotonic, so a range only holds values that were searched: each one of three significant
//! digits, outward from the present value. That takes a while, so a scout goes first, in long strides, and at the
//! first that loses a floor halves its way back. It finds a loss quickly, though not always the nearest.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::math::DVec2;

use super::moves::MoveRunner;
use super::search::Search;
use super::{Proof, Puzzle, Reach, ReachTuning, SearchProgress};
use crate::mechanics::physics::Body;
use crate::plumbing::constants::{Constant, Described, Kind, Value};

/// Each stride of the scout is this share of the value's size, or of the way come so far, whichever is more.
const LEAST_STEP: f64 = 0.02;
const STEP_GROWTH: f64 = 0.25;
/// Farther from the value than its own size, an end only grows until its searches there have played this many ticks.
const FAR_TICKS: u64 = 100_000_000;

/// The floors that must stay within reach in each of some maps, and whether its goal must.
pub(crate) struct SafeFloors {
    maps: Vec<(Arc<Puzzle>, BTreeSet<u32>, bool)>,
    /// The first map whose search was cut short. Floors may be missing from its list, so nothing can be called safe.
    pub undecided: Option<usize>,
}

/// What happens past the end of a range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Loss {
    /// The nearest value tried at which it does.
    pub value: f64,
    /// A place among the maps.
    pub map: usize,
    /// The id of the lost floor that is nearest to what can still be reached, and its middle. None if the search was cut short and cannot tell.
    pub floor: Option<(u32, DVec2)>,
}

impl SafeFloors {
    /// All that can be reached from the spawns under `tuning`.
    pub async fn new(maps: Vec<Arc<Puzzle>>, tuning: &ReachTuning, progress: &SearchProgress) -> Self {
        let (mut floors, mut undecided) = (Vec::new(), None);
        for map in maps {
            let reach = Reach::of(&map, tuning, progress).await;
            let reachable = reach.reachable();
            if reach.is_partial && reachable != reach.ids(|_| true) {
                undecided.get_or_insert(floors.len());
            }
            let reaches_goal = map.goal().is_some_and(|goal| reach.reaches_goal(goal));
            floors.push((map, reachable, reaches_goal));
        }
        Self { maps: floors, undecided }
    }

    pub async fn are_kept(&self, tuning: &ReachTuning, progress: &SearchProgress) -> bool {
        self.first_lost(tuning, progress).await.lost.is_none()
    }

    /// It is the search of [`Reach`], which stops once it has them all.
    async fn first_lost(&self, tuning: &ReachTuning, progress: &SearchProgress) -> TrialResult {
        let mut ticks = 0;
        for (map, (puzzle, floors, reaches_goal)) in self.maps.iter().enumerate() {
            let geometry = &puzzle.geometry;
            if !puzzle.is_plain() {
                let reach = Reach::of(puzzle, tuning, progress).await;
                ticks += reach.proofs.iter().map(Proof::ticks).sum::<u64>();
                let reachable = reach.reachable();
                let lost = geometry.floors().find(|(_, it)| floors.contains(&it.id) && !reachable.contains(&it.id));
                // A gate can cut the goal off from the rest of its floor.
                let goal = puzzle.goal().filter(|goal| *reaches_goal && !reach.reaches_goal(*goal));
                let under_goal = goal.and_then(|goal| geometry.at_rest().floor_near(goal.0.vector(), 20.0, 20.0));
                let Some(floor) = lost.map(|(slot, _)| slot).or(under_goal).map(|slot| geometry.foothold(slot)) else {
                    continue;
                };
                return TrialResult {
                    lost: Some((map, (!reach.is_partial).then(|| (floor.id, floor.middle())))),
                    ticks,
                };
            }
            let start = Body::spawned(geometry, &tuning.movement);
            let search = Search::run(start, Some(floors.clone()), MoveRunner::new(geometry, tuning), progress).await;
            ticks += search.ticks();
            let Some(lost) = search.needed.as_ref().filter(|lost| !lost.is_empty()) else { continue };
            // All that lies behind a lost floor goes with it, and the one to mend is the first that the search could not get to.
            let places = search.nodes.iter().step_by(search.nodes.len() * lost.len() / 200_000 + 1);
            let gap = |middle: DVec2| {
                places.clone().map(|node| node.body.position.distance_squared(middle)).fold(f64::MAX, f64::min)
            };
            let floors = geometry.floors().filter(|(_, floor)| lost.contains(&floor.id));
            let nearest = floors.map(|(_, floor)| (gap(floor.middle()), floor)).min_by(|a, b| a.0.total_cmp(&b.0));
            let floor = nearest.filter(|_| !search.is_partial()).map(|(_, floor)| (floor.id, floor.middle()));
            return TrialResult { lost: Some((map, floor)), ticks };
        }
        TrialResult { lost: None, ticks }
    }
}

/// One value to search under.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trial {
    /// It is the next of an end's unbroken values, and no stride of the scout. Those come first.
    is_step: bool,
    /// From the start, as a share of the scale.
    distance: f64,
    side: usize,
    value: f64,
}

impl Trial {
    /// The least comes first.
    pub fn rank(self) -> (bool, u64) {
        (self.is_step, self.distance.to_bits())
    }

    pub fn is_far_step(self) -> bool {
        self.is_step && self.distance > 1.0
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct TrialResult {
    /// The first map, and floor of it, that is lost.
    lost: Option<(usize, Option<(u32, DVec2)>)>,
    ticks: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RangeEnd {
    /// Every value up to this one has been searched, and loses nothing.
    pub value: f64,
    /// The farthest of the scout's values that loses nothing.
    pub scouted: f64,
    pub loss: Option<Loss>,
    /// The least or greatest that the constant allows.
    limit: f64,
    far_ticks: u64,
}

impl RangeEnd {
    /// Whether values are left between it and where the scout came to.
    pub fn has_gap(&self) -> bool {
        self.value != self.scouted
    }
}

/// One constant's range, found a search at a time so that it can be shown as it grows.
#[derive(Clone, Debug)]
pub(crate) struct RangeSearch {
    name: String,
    tuning: ReachTuning,
    start: f64,
    /// What steps are a share of.
    scale: f64,
    /// Every value tried is a multiple of this.
    pub resolution: f64,
    /// The lower end, and the upper.
    pub ends: [RangeEnd; 2],
}

impl RangeSearch {
    /// Outward from the constant's value in `tuning`. None unless it is one of movement's numbers.
    pub fn new(constant: &Constant, tuning: &ReachTuning) -> Option<Self> {
        let name = constant.key.strip_prefix("movement.")?;
        let (Kind::Number { min, max, whole }, Some(Value::Number(start))) =
            (constant.kind, tuning.movement.value(name))
        else {
            return None;
        };
        let scale = if start > 0.0 { start } else { max.min(300.0) };
        // Three significant digits.
        let resolution = if whole { 1.0 } else { 10_f64.powi(scale.log10().floor().max(-4.0) as i32 - 2) };
        let ends = [min, max].map(|limit| RangeEnd { value: start, scouted: start, loss: None, limit, far_ticks: 0 });
        Some(Self { name: name.to_owned(), tuning: tuning.clone(), start, scale, resolution, ends })
    }

    /// So many times the resolution. Dividing by a power of ten gives the number that a person would type.
    fn multiple(&self, count: f64) -> f64 {
        if self.resolution < 1.0 { count / self.resolution.recip().round() } else { count * self.resolution }
    }

    /// The scout's next value at one end, or None if it is done there.
    fn next_stride(&self, end: &RangeEnd) -> Option<f64> {
        let (from, bound) = (end.scouted, end.loss.map_or(end.limit, |loss| loss.value));
        let direction = (bound - from).signum();
        let stride = match end.loss {
            Some(_) => (bound - from).abs() / 2.0,
            None => (LEAST_STEP * self.scale).max(STEP_GROWTH * (from - self.start).abs()).max(self.resolution),
        };
        let value = self.multiple(((from + direction * stride) / self.resolution).round());
        let is_between = (value - from) * direction > 0.0 && (bound - value) * direction > 0.0;
        if is_between { Some(value) } else { (end.loss.is_none() && from != bound).then_some(bound) }
    }

    /// The value of three significant digits that comes after an end's, or else the scout's last.
    fn next_step(&self, end: &RangeEnd) -> f64 {
        // The margin keeps a multiple from counting as just short of itself.
        let count = end.value / self.resolution;
        if end.scouted < end.value {
            return self.multiple((count - 1e-6).ceil() - 1.0).max(end.scouted);
        }
        let count = (count + 1e-6) as u64;
        let size = 10_u64.pow(count.max(100).ilog10() - 2);
        self.multiple(((count / size + 1) * size) as f64).min(end.scouted)
    }

    /// None once neither end can grow.
    pub fn next(&self) -> Option<Trial> {
        let trials = self.ends.iter().enumerate().filter_map(|(side, end)| {
            let stride = self.next_stride(end);
            let value = stride.or_else(|| end.has_gap().then(|| self.next_step(end)))?;
            let trial =
                Trial { is_step: stride.is_none(), distance: (value - self.start).abs() / self.scale, side, value };
            (!trial.is_far_step() || end.far_ticks < FAR_TICKS).then_some(trial)
        });
        trials.min_by_key(|trial| trial.rank())
    }

    /// Whether the scout is done at this end.
    pub fn is_scouted(&self, end: &RangeEnd) -> bool {
        self.next_stride(end).is_none()
    }

    /// Whether `tuning` differs from its own in nothing but this constant.
    pub fn holds_for(&self, tuning: &ReachTuning) -> bool {
        let mut undone = tuning.clone();
        undone.movement.store(&self.name, Value::Number(self.start));
        undone == self.tuning
    }

    pub async fn run(&self, trial: Trial, floors: &SafeFloors, progress: &SearchProgress) -> TrialResult {
        let mut tuning = self.tuning.clone();
        tuning.movement.store(&self.name, Value::Number(trial.value));
        floors.first_lost(&tuning, progress).await
    }

    /// Takes in what came of the [`Self::next`] trial.
    pub fn note(&mut self, trial: Trial, result: TrialResult) {
        let (end, value) = (&mut self.ends[trial.side], trial.value);
        end.far_ticks += if trial.is_far_step() { result.ticks } else { 0 };
        match result.lost {
            None if trial.is_step => end.value = value,
            None => end.scouted = value,
            Some((map, floor)) => {
                end.loss = Some(Loss { value, map, floor });
                // The scout strode over this loss.
                end.scouted = if trial.is_step { end.value } else { end.scouted };
            }
        }
    }
}
