//! How far a platform can be moved and still be jumped onto. It is quick enough to ask on every frame of a drag.

use std::collections::HashSet;

use bevy::math::DVec2;

use super::flights::Flight;
use super::moves::MoveRunner;
use super::{Reach, ReachTuning};
use crate::mechanics::physics::{Body, Boundaries, Foothold, Geometry, Keys, Slot, Stance};

/// How many of the nearest places are jumped from.
const STARTS: usize = 100;
/// Away from an edge, one place in each square of this size is enough.
const SPACING: f64 = 24.0;
const MAX_FLOORS: usize = 64;

pub(crate) struct JumpLimit {
    /// The map without the platform.
    geometry: Geometry,
    tuning: ReachTuning,
    /// Places that are reached without it.
    starts: Vec<Body>,
    /// Its floors, where they were.
    floors: Vec<Foothold>,
}

impl Reach {
    /// For the platform that is made of `footholds`, which may have moved since the search.
    pub fn jump_limit(&self, footholds: Vec<Foothold>) -> JumpLimit {
        let ids: HashSet<u32> = footholds.iter().map(|it| it.id).collect();
        let mut scenery = self.geometry.scenery.clone();
        let floors = footholds.into_iter().filter(Foothold::is_floor).take(MAX_FLOORS).collect();
        // They shrink to nothing and do not go, so that every other foothold keeps its slot.
        scenery.footholds.iter_mut().filter(|it| ids.contains(&it.id)).for_each(|it| it.to = it.from);
        scenery.boundaries = Boundaries { respawn: true, ..Boundaries::NONE };
        let mut taken = HashSet::new();
        let places = self
            .places_without(|slot: Slot| ids.contains(&self.geometry.foothold(slot).id))
            .filter(|node| node.body.stance != Stance::Airborne);
        let spread = places.filter(|node| {
            node.at_edge || taken.insert(((node.body.position / SPACING).floor().as_ivec2(), node.body.facing_left))
        });
        JumpLimit {
            geometry: Geometry::new(scenery),
            tuning: self.tuning.clone(),
            starts: spread.map(|node| node.body).collect(),
            floors,
        }
    }
}

impl JumpLimit {
    /// The nearest offset to `wanted`, a whole number of pixels from it and within `radius`, at which a jump lands on the platform.
    pub fn nearest(&self, wanted: DVec2, radius: f64) -> Option<DVec2> {
        let legs = self.falling_legs(wanted, radius);
        let is_landed_on = |offset: DVec2| {
            legs.iter().any(|&(from, to)| self.floors.iter().any(|floor| crosses(floor, from - offset, to - offset)))
        };
        if is_landed_on(wanted) {
            return Some(wanted);
        }
        let points =
            legs.iter().flat_map(|&(from, to)| [0.0, 0.25, 0.5, 0.75].map(|share| from.lerp(to, share) - wanted));
        let gaps = points.flat_map(|point| self.floors.iter().map(move |floor| point - floor.point_at(point.x)));
        let gap = gaps
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .filter(|gap| gap.length() <= radius)?;
        let around = (-2..=2).flat_map(|x| (-2..=2).map(move |y| gap.round() + DVec2::new(x.into(), y.into())));
        around
            .filter(|gap| is_landed_on(wanted + gap))
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .map(|gap| wanted + gap)
    }

    /// The downward parts of the jumps that pass within `radius` of the platform.
    fn falling_legs(&self, offset: DVec2, radius: f64) -> Vec<(DVec2, DVec2)> {
        let ends = self.floors.iter().flat_map(|floor| [floor.from + offset, floor.to + offset]);
        let Some((min, max)) = ends.map(|end| (end, end)).reduce(|(min, max), (end, _)| (min.min(end), max.max(end)))
        else {
            return Vec::new();
        };
        let mut starts: Vec<(f64, &Body)> = self
            .starts
            .iter()
            .map(|body| (body.position.distance_squared(body.position.clamp(min, max)), body))
            .collect();
        if starts.len() > STARTS {
            starts.select_nth_unstable_by(STARTS, |a, b| a.0.total_cmp(&b.0));
            starts.truncate(STARTS);
        }
        let runner = MoveRunner::new(&self.geometry, &self.tuning);
        let mut legs = Vec::new();
        for (_, start) in starts {
            let ahead =
                Keys::toward(if start.stance == Stance::Ladder { min.x - start.position.x } else { start.facing() });
            let mut note = |body: &Body| {
                let (from, to) = (body.previous, body.position);
                if to.y > from.y && from.min(to).cmple(max + radius).all() && from.max(to).cmpge(min - radius).all() {
                    legs.push((from, to));
                }
            };
            Flight::longest(ahead, &self.tuning.movement)
                .for_each(|flight| runner.fly(start, flight, |_| {}, &mut note));
        }
        legs
    }
}

/// Whether a move goes down through a floor.
fn crosses(floor: &Foothold, from: DVec2, to: DVec2) -> bool {
    let (before, after) = (floor.side(from), floor.side(to));
    before <= 0.0 && after > 0.0 && floor.spans(from.lerp(to, before / (before - after)).x)
}
