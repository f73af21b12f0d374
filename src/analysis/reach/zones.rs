//! Coarse areas of a map, to tell quickly where more effort could pay.

use bevy::math::DVec2;

use crate::analysis::Measure;
use crate::physics::{Geometry, Ladder, MovementTuning, TriggerEffect};

/// A floor is not leapt to from higher above it than this.
const HIGHEST_LEAP: f64 = 640.0;

/// A set of cells. Places off the grid count as its edge.
pub(super) struct Zone {
    origin: DVec2,
    cell: f64,
    columns: usize,
    rows: usize,
    cells: Vec<bool>,
}

impl Zone {
    fn empty(geometry: &Geometry) -> Self {
        let origin = geometry.min.with_y(geometry.highest) - 200.0;
        let size = geometry.max + 200.0 - origin;
        let cell = (size.element_product() / 400_000.0).sqrt().max(16.0);
        let (columns, rows) = ((size.x / cell) as usize + 1, (size.y / cell) as usize + 1);
        Self { origin, cell, columns, rows, cells: vec![false; columns * rows] }
    }

    #[inline]
    fn locate(&self, point: DVec2) -> (usize, usize) {
        let place = (point - self.origin) / self.cell;
        ((place.x as u32 as usize).min(self.columns - 1), (place.y as u32 as usize).min(self.rows - 1))
    }

    fn add(&mut self, min: DVec2, max: DVec2) {
        let ((left, top), (right, bottom)) = (self.locate(min), self.locate(max));
        for row in top..=bottom {
            self.cells[row * self.columns..][left..=right].fill(true);
        }
    }

    #[inline]
    pub fn has(&self, point: DVec2) -> bool {
        let (column, row) = self.locate(point);
        self.cells[row * self.columns + column]
    }

    /// Within a tick's move of one of `ladders`, or of a door.
    pub fn climbable(ladders: &[Ladder], geometry: &Geometry, tuning: &MovementTuning) -> Self {
        let mut zone = Self::empty(geometry);
        let speed = DVec2::new(
            tuning.with_speed_stat(tuning.jump_speed_x.max(tuning.walk_speed)),
            tuning.fall_speed.max(tuning.jump_speed),
        );
        let tick = speed * tuning.dt();
        for ladder in ladders {
            let reach = tick + DVec2::new(tuning.ladder_reach, tuning.ladder_reach_up.max(tuning.ladder_reach_down));
            zone.add(DVec2::new(ladder.x, ladder.top) - reach, DVec2::new(ladder.x, ladder.bottom) + reach);
        }
        for trigger in
            geometry.triggers.all.iter().filter(|trigger| !trigger.on_touch && trigger.effect != TriggerEffect::Nothing)
        {
            let reach = tick + trigger.half_size(tuning);
            zone.add(trigger.at - reach, trigger.at + reach);
        }
        zone
    }

    /// Where a jump that could reach one of the boxes `targets` might start.
    pub fn within_a_leap(
        targets: impl Iterator<Item = (DVec2, DVec2)>,
        geometry: &Geometry,
        tuning: &MovementTuning,
    ) -> Self {
        let mut zone = Self::empty(geometry);
        let [height, distance] =
            [Measure::JumpHeight, Measure::JumpDistance].map(|measure| measure.of(tuning).unwrap_or(HIGHEST_LEAP));
        let drift = tuning.with_speed_stat(tuning.jump_speed_x.max(tuning.walk_speed)) / (0.7 * tuning.fall_speed);
        for (from, to) in targets {
            let (min, max) = (from.min(to), from.max(to));
            // The higher above the floor a jump starts, the farther it can drift on the way down.
            for (top, bottom) in [(0.25, -(height + 2.0) / HIGHEST_LEAP), (0.5, 0.25), (1.0, 0.5)] {
                let reach = distance + drift * top * HIGHEST_LEAP + 8.0;
                zone.add(min - DVec2::new(reach, top * HIGHEST_LEAP), max + DVec2::new(reach, -bottom * HIGHEST_LEAP));
            }
        }
        zone
    }
}
