//! Tidies where the pointer points: onto a point, level with one, or onto the grid.

use bevy::math::DVec2;

use crate::mechanics::physics::Geometry;

/// How near a point or a level snaps, in points of the screen.
const POINT_REACH: f64 = 9.0;
const LEVEL_REACH: f64 = 5.0;
/// Only points this near, in the map, are lined up with.
const LEVEL_RANGE: f64 = 320.0;
/// A ladder's top goes this far under its floor, and its bottom this far over one.
const LADDER_INSETS: [f64; 2] = [2.0, -10.0];
const LADDER_REACH: f64 = 30.0;

/// What a thing snaps by.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Snap {
    /// It goes onto a floor nearby.
    Feet,
    /// Any of its corners may meet a foothold's end.
    Corners,
    /// The point that it is placed by, wherever that is.
    Origin,
    /// Its ends go to the floors over it and under it.
    BetweenFloors,
}

/// Which kinds are on.
#[derive(Clone, Copy)]
pub(super) struct Snapping {
    pub to_grid: bool,
    pub grid: f64,
    pub to_points: bool,
    pub to_level: bool,
    pub to_jump_limit: bool,
}

impl Default for Snapping {
    fn default() -> Self {
        Self { to_grid: true, grid: 10.0, to_points: true, to_level: true, to_jump_limit: true }
    }
}

/// Snapping as it is in one frame.
pub(super) struct Snapper<'a> {
    /// None while its key suspends it.
    pub snapping: Option<Snapping>,
    pub targets: Vec<DVec2>,
    pub geometry: &'a Geometry,
    /// The size of one of the screen's points, in the map.
    pub point_size: f64,
}

impl Snapper<'_> {
    /// The point of another foothold that `point` is nearly on.
    pub fn target_at(&self, point: DVec2) -> Option<DVec2> {
        let near =
            self.targets.iter().copied().filter(|target| target.distance(point) <= POINT_REACH * self.point_size);
        near.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
            .filter(|_| self.snapping.is_some_and(|it| it.to_points))
    }

    /// Always a whole number of pixels, unless it is on a target that is not.
    pub fn point(&self, point: DVec2) -> DVec2 {
        let Some(snapping) = self.snapping else { return point.round() };
        let on_grid = if snapping.to_grid { (point / snapping.grid).round() * snapping.grid } else { point.round() };
        let level = |axis: usize| {
            let gap = |target: &DVec2| (target[axis] - point[axis]).abs();
            let near = self.targets.iter().filter(|target| {
                snapping.to_level
                    && gap(target) <= LEVEL_REACH * self.point_size
                    && target.distance(point) <= LEVEL_RANGE
            });
            near.min_by(|a, b| gap(a).total_cmp(&gap(b))).map_or(on_grid[axis], |target| target[axis])
        };
        self.target_at(point).unwrap_or(DVec2::new(level(0), level(1)))
    }

    fn floor_height(&self, point: DVec2, above: f64, below: f64) -> Option<f64> {
        let floor = self.snapping.and_then(|_| self.geometry.at_rest().floor_near(point, above, below))?;
        Some(self.geometry.foothold(floor).y_at(point.x).round())
    }

    /// For something that stands, which goes onto a floor nearby.
    pub fn feet(&self, point: DVec2) -> DVec2 {
        let snapped = self.point(point);
        self.floor_height(point.with_x(snapped.x), 36.0, 70.0).map_or(snapped, |y| snapped.with_y(y))
    }

    /// For a ladder's top (`end` 0) or bottom, at an x that is settled.
    pub fn ladder_end(&self, point: DVec2, end: usize) -> f64 {
        self.floor_height(point, LADDER_REACH, LADDER_REACH).map_or(self.point(point).y, |y| y + LADDER_INSETS[end])
    }

    /// The top and bottom of a ladder through `point` from the floor over it to the floor under it.
    pub fn ladder_through(&self, point: DVec2) -> [f64; 2] {
        let height = |slot| self.geometry.foothold(slot).y_at(point.x).round();
        let top = self
            .geometry
            .at_rest()
            .best_floor(point.x, point.y - 600.0, point.y + 10.0, |_, y| -y)
            .map_or(point.y.round() - 80.0, |slot| height(slot) + LADDER_INSETS[0]);
        let ground = self
            .geometry
            .at_rest()
            .floor_below(point.with_y(point.y.max(top + LADDER_REACH)))
            .map(height)
            .filter(|y| y - point.y <= 600.0);
        [top, ground.map_or(point.y.round() + 80.0, |y| y + LADDER_INSETS[1])]
    }
}
