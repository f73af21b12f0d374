//! How far a constant can move before a floor is lost.
//!
//! Losing floors is not monotonic, so it steps outward from the present value and takes nothing for granted
//! beyond a step. At the first step that loses one, it halves its way back to the boundary.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::math::DVec2;

use super::moves::MoveRunner;
use super::search::Search;
use super::{Reach, ReachTuning, SearchProgress};
use crate::physics::{Body, Geometry};
use crate::tuning::{Constant, Described, Kind, Value};

/// Each step outward is this share of the value's size, or of the way come so far, whichever is more.
const LEAST_STEP: f64 = 0.02;
const STEP_GROWTH: f64 = 0.25;

/// The floors that must stay within reach, in each of some maps.
pub(crate) struct SafeFloors(Vec<(Arc<Geometry>, BTreeSet<u32>)>);

/// What happens just past the end of a range.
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
    pub async fn new(maps: Vec<Arc<Geometry>>, tuning: &ReachTuning, progress: &SearchProgress) -> Self {
        let mut floors = Vec::new();
        for map in maps {
            let reach = Reach::search(Body::spawned(&map, &tuning.movement), &map, tuning, progress).await;
            floors.push((map, reach.reachable()));
        }
        Self(floors)
    }

    pub async fn are_kept(&self, tuning: &ReachTuning, progress: &SearchProgress) -> bool {
        self.first_lost(tuning, progress).await.is_none()
    }

    /// The first map, and floor of it, that `tuning` loses. It is the search of [`Reach`], which stops once it has them all.
    async fn first_lost(
        &self,
        tuning: &ReachTuning,
        progress: &SearchProgress,
    ) -> Option<(usize, Option<(u32, DVec2)>)> {
        for (map, (geometry, floors)) in self.0.iter().enumerate() {
            let start = Body::spawned(geometry, &tuning.movement);
            let search = Search::run(start, Some(floors.clone()), MoveRunner::new(geometry, tuning), progress).await;
            let Some(lost) = search.needed.as_ref().filter(|lost| !lost.is_empty()) else { continue };
            // All that lies behind a lost floor goes with it, and the one to mend is the first that the search could not get to.
            let places = search.nodes.iter().step_by(search.nodes.len() * lost.len() / 200_000 + 1);
            let gap = |middle: DVec2| {
                places.clone().map(|node| node.body.position.distance_squared(middle)).fold(f64::MAX, f64::min)
            };
            let floors = geometry.floors().filter(|(_, floor)| lost.contains(&floor.id));
            let nearest = floors.map(|(_, floor)| (gap(floor.middle()), floor)).min_by(|a, b| a.0.total_cmp(&b.0));
            return Some((map, nearest.filter(|_| !search.is_partial()).map(|(_, floor)| (floor.id, floor.middle()))));
        }
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RangeEnd {
    /// The farthest value so far that loses nothing.
    pub value: f64,
    pub loss: Option<Loss>,
    /// The least or greatest that the constant allows.
    limit: f64,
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
        let ends = [min, max].map(|limit| RangeEnd { value: start, loss: None, limit });
        Some(Self { name: name.to_owned(), tuning: tuning.clone(), start, scale, resolution, ends })
    }

    /// The next value to try at one end, or None if that end is settled.
    fn next_value(&self, end: &RangeEnd) -> Option<f64> {
        let bound = end.loss.map_or(end.limit, |loss| loss.value);
        let direction = (bound - end.value).signum();
        let step = match end.loss {
            Some(_) => (bound - end.value).abs() / 2.0,
            None => (LEAST_STEP * self.scale).max(STEP_GROWTH * (end.value - self.start).abs()).max(self.resolution),
        };
        let steps = ((end.value + direction * step) / self.resolution).round();
        // Dividing by a power of ten gives the number that a person would type.
        let value =
            if self.resolution < 1.0 { steps / self.resolution.recip().round() } else { steps * self.resolution };
        let is_between = (value - end.value) * direction > 0.0 && (bound - value) * direction > 0.0;
        if is_between { Some(value) } else { (end.loss.is_none() && end.value != bound).then_some(bound) }
    }

    /// The end whose next value is nearest the start, and that value.
    fn next(&self) -> Option<(usize, f64)> {
        let values = (0..2).filter_map(|side| Some((side, self.next_value(&self.ends[side])?)));
        values.min_by(|a, b| (a.1 - self.start).abs().total_cmp(&(b.1 - self.start).abs()))
    }

    /// How far out the next search is, as a share of the value. None once both ends are settled.
    pub fn distance(&self) -> Option<f64> {
        self.next().map(|(_, value)| (value - self.start).abs() / self.scale)
    }

    pub fn is_settled(&self, end: &RangeEnd) -> bool {
        self.next_value(end).is_none()
    }

    /// Whether `tuning` differs from its own in nothing but this constant.
    pub fn holds_for(&self, tuning: &ReachTuning) -> bool {
        let mut undone = tuning.clone();
        undone.movement.store(&self.name, Value::Number(self.start));
        undone == self.tuning
    }

    /// Tries one more value. False if there is none left, or if `progress` is cancelled.
    pub async fn advance(&mut self, floors: &SafeFloors, progress: &SearchProgress) -> bool {
        let Some((side, value)) = self.next() else { return false };
        let mut tuning = self.tuning.clone();
        tuning.movement.store(&self.name, Value::Number(value));
        match floors.first_lost(&tuning, progress).await {
            _ if progress.is_cancelled() => return false,
            Some((map, floor)) => self.ends[side].loss = Some(Loss { value, map, floor }),
            None => self.ends[side].value = value,
        }
        true
    }
}
