//! The walls with no group, which stop a walker whether or not a link leads to them.

use std::collections::HashMap;

use bevy::math::DVec2;

use super::geometry::{EPSILON, Geometry, Slot};
use super::grid::Grid;
use super::{Foothold, Moment};

/// Exported maps have none, so they have an index of their own.
#[derive(Debug)]
pub(super) struct UngroupedWalls {
    walls: Vec<Foothold>,
    grid: Grid,
}

impl UngroupedWalls {
    pub fn new(footholds: &[Foothold]) -> Option<Self> {
        let walls: Vec<Foothold> = footholds
            .iter()
            .filter(|it| it.group.is_none() && !it.is_floor() && it.presence.is_there())
            .copied()
            .collect();
        (!walls.is_empty()).then(|| Self { grid: Grid::of_shapes(walls.iter().map(Foothold::cover)), walls })
    }

    #[inline(never)]
    fn first_met(&self, now: Moment, floor: &Foothold, from_x: f64, to_x: f64) -> Option<f64> {
        let (start, end) = (floor.point_at(from_x), floor.point_at(to_x));
        let direction = (to_x - from_x).signum();
        let mut first: Option<f64> = None;
        self.grid.near(start.min(end), start.max(end), |index| {
            if let Some(x) = foot_of(&now.place(&self.walls[index as usize]), floor, direction)
                && (x - start.x) * direction >= -EPSILON
                && (first.unwrap_or(end.x) - x) * direction >= -EPSILON
            {
                first = Some(x.clamp(start.x.min(end.x), start.x.max(end.x)));
            }
        });
        first
    }
}

/// The x where `wall` rises out of the line of `floor`, if it faces someone who walks in `direction`.
fn foot_of(wall: &Foothold, floor: &Foothold, direction: f64) -> Option<f64> {
    let along = floor.to - floor.from;
    let [from, to] = [wall.from, wall.to].map(|end| floor.side(end) / along.x);
    let rises = from.min(to) < -EPSILON && from.max(to) >= -EPSILON;
    let faces_walker = (wall.to - wall.from).perp_dot(along * direction) > 0.0;
    (rises && faces_walker).then(|| wall.from.x + (wall.to.x - wall.from.x) * (from / (from - to)).clamp(0.0, 1.0))
}

impl Moment<'_> {
    /// Where a wall stops a walk along the floor in `slot`, if one does before the floor or the walk ends.
    #[inline]
    pub fn wall_on_the_way(self, slot: Slot, from_x: f64, to_x: f64) -> Option<f64> {
        let (walls, floor) = (self.geometry.walls.as_ref()?, self.foothold(slot));
        let [start, end] = [from_x, to_x].map(|x| DVec2::new(x, floor.y_at(x)));
        if walls.grid.is_clear(start.min(end), start.max(end)) || from_x == to_x {
            None
        } else {
            walls.first_met(self, &floor, from_x, to_x)
        }
    }
}

/// The corners where the top of a box with no group begins, so that a floor which ends there leads onto it.
pub(super) struct BoxTops(HashMap<(bool, [u64; 2]), Slot>);

impl BoxTops {
    pub fn new(geometry: &Geometry) -> Self {
        let mut corners = HashMap::new();
        for (slot, floor) in geometry.floors().filter(|(_, floor)| floor.group.is_none() && floor.presence.is_there()) {
            for (forward, corner) in [(true, floor.from), (false, floor.to)] {
                if geometry.linked(floor, !forward).is_some_and(|side| !geometry.foothold(side).is_floor()) {
                    corners.entry(Self::key(corner, forward)).or_insert(slot);
                }
            }
        }
        Self(corners)
    }

    fn key(corner: DVec2, forward: bool) -> (bool, [u64; 2]) {
        (forward, (corner + 0.0).to_array().map(f64::to_bits))
    }

    /// The top that begins at the `to` end of `floor` when going `forward`, and otherwise at its `from` end.
    pub fn past(&self, floor: &Foothold, forward: bool) -> Option<Slot> {
        self.0.get(&Self::key(if forward { floor.to } else { floor.from }, forward)).copied()
    }
}
