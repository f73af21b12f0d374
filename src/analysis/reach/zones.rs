//! Coarse areas of a map, to tell quickly where Up or Down could do something.

use bevy::math::DVec2;

use crate::mechanics::physics::{Geometry, Ladder, MovementTuning, TriggerEffect};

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
        let cell = (size.element_product() / 100_000.0).sqrt().max(16.0);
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
            tuning.with_speed_stat(tuning.jump_speed_x.max(tuning.walk_speed)).max(tuning.air_jump_speed_x),
            tuning.fall_speed.max(tuning.jump_speed),
        );
        let tick = speed * tuning.dt();
        for ladder in ladders {
            let reach = tick + DVec2::new(tuning.ladder_reach, tuning.ladder_reach_up.max(tuning.ladder_reach_down));
            let (min, max) = ladder.cover();
            zone.add(min - reach, max + reach);
        }
        for trigger in
            geometry.triggers.all.iter().filter(|trigger| !trigger.on_touch && trigger.effect != TriggerEffect::Nothing)
        {
            let reach = tick + trigger.half_size(tuning);
            zone.add(trigger.at - reach, trigger.at + reach);
        }
        zone
    }
}
