//! Where everything that moves is in this one tick, so that a crowd does not work it out body by body.
//!
//! It only saves time: a body that it cannot clear takes the usual way through the rules.

use std::sync::Arc;

use bevy::math::{DVec2, I64Vec2};
use bevy::prelude::*;

use super::grid::{Bounds, PADDING, is_small, rounded};
use super::{Body, Geometry, MapClock, SpatialIndex};

const CELL: f64 = 64.0;
/// The table wraps around after this many cells each way.
const SIDE: i64 = 64;
/// Filling more cells than this for each body would cost more than it saves.
const CELLS_PER_BODY: i64 = 4;
const MAX_CELLS: i64 = 1 << 15;

#[derive(Resource)]
pub(super) struct Traffic {
    /// What it was filled from, if it was, and the time at the end of that tick.
    source: Option<Arc<Geometry>>,
    clock_ms: f64,
    /// For each cell, the box around the movers near it.
    cells: Box<[Bounds; (SIDE * SIDE) as usize]>,
    filled: Vec<u16>,
}

impl Default for Traffic {
    fn default() -> Self {
        let cells = Box::new([Bounds::EMPTY; _]);
        Self { source: None, clock_ms: 0.0, filled: Vec::with_capacity(MAX_CELLS as usize), cells }
    }
}

fn cell(point: DVec2) -> I64Vec2 {
    rounded(point / CELL)
}

fn place(cell: I64Vec2) -> usize {
    let wrapped = cell & (SIDE - 1);
    (wrapped.y * SIDE + wrapped.x) as usize
}

impl Traffic {
    /// Itself, if it tells of `geometry`.
    pub fn of(&self, geometry: &Arc<Geometry>) -> Option<&Self> {
        self.source.as_ref().is_some_and(|source| Arc::ptr_eq(source, geometry)).then_some(self)
    }

    /// True only if no mover touches the box in the tick that ends at `clock_ms`.
    #[inline(always)]
    pub fn is_clear(&self, min: DVec2, max: DVec2, clock_ms: f64) -> bool {
        let near = self.cells[place(cell((min + max) * 0.5))];
        (clock_ms == self.clock_ms) & is_small(min, max) & !near.overlaps(Bounds::wanted(min, max))
    }

    /// Gives up, with None, once `budget` cells are filled.
    fn fill(&mut self, boxes: impl Iterator<Item = (DVec2, DVec2)>, mut budget: i64) -> Option<()> {
        self.filled.drain(..).for_each(|place| self.cells[usize::from(place)] = Bounds::EMPTY);
        for (min, max) in boxes {
            let (bounds, first) = (Bounds::new(min, max), cell(min - PADDING));
            let size = cell(max + PADDING).wrapping_sub(first).clamp(I64Vec2::ZERO, I64Vec2::splat(SIDE - 1)) + 1;
            budget = Some(budget - size.element_product()).filter(|&left| left >= 0)?;
            for row in 0..size.y {
                for column in 0..size.x {
                    let place = place(first.wrapping_add(I64Vec2::new(column, row)));
                    self.filled.push(place as u16);
                    self.cells[place] = self.cells[place].union(bounds);
                }
            }
        }
        Some(())
    }
}

/// Runs before the clock has counted this tick.
pub(super) fn survey(
    mut traffic: ResMut<Traffic>,
    clock: Res<MapClock>,
    index: Res<SpatialIndex>,
    bodies: Query<&Body>,
) {
    let Some(movers) = &index.movers else { return traffic.source = None };
    let (half_ms, clock_ms) = (clock.tick_ms / 2.0, clock.ms + clock.tick_ms);
    let boxes = movers.all.iter().map(|&((min, max), motion)| {
        // As far as it can go from where it is in the middle of the tick, and a pixel to spare for rounding.
        let (offset, reach) = (motion.offset(clock.ms + half_ms), motion.farthest_in(half_ms) + 1.0);
        (min + offset - reach, max + offset + reach)
    });
    let budget = (CELLS_PER_BODY * bodies.iter().len() as i64).min(MAX_CELLS);
    traffic.source = traffic.fill(boxes, budget).map(|()| index.0.clone());
    traffic.clock_ms = clock_ms;
}
