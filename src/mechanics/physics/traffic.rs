//! Where everything that moves is in these few ticks, so that a crowd does not work it out body by body.
//!
//! It only saves time: a body that it cannot clear takes the usual way through the rules.

use std::iter::successors;
use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::math::{DVec2, I64Vec2, U64Vec2};
use bevy::prelude::*;

use super::geometry::Slot;
use super::grid::{Bounds, PADDING, is_small, rounded};
use super::{Body, Geometry, MapClock, SpatialIndex};

const CELL: DVec2 = DVec2::new(128.0, 64.0);
/// The table wraps around after this many cells each way.
const SIDE: i64 = 64;
/// Filling more cells than this for each body would cost more than it saves.
const CELLS_PER_BODY: i64 = 4;
const MAX_CELLS: i64 = 1 << 15;
/// How many ticks one filling serves. More would save filling, but make the boxes looser.
const TICKS: f64 = 3.0;
const END: u16 = u16::MAX;

#[derive(Resource)]
pub(super) struct Traffic {
    /// What it was filled from, if it was, and the time at the end of this tick.
    source: Option<Arc<Geometry>>,
    clock_ms: f64,
    /// The times that the boxes cover.
    span_ms: RangeInclusive<f64>,
    /// For each cell, what the movers near it cover, and the first of their `entries`.
    cells: Box<[Stripes; (SIDE * SIDE) as usize]>,
    first: Box<[u16; (SIDE * SIDE) as usize]>,
    entries: Vec<Entry>,
}

/// A bit for each narrow column, and for each narrow row, that something covers. Unlike one box around several platforms,
/// it leaves the space between them clear.
#[derive(Clone, Copy)]
struct Stripes(U64Vec2);

impl Stripes {
    const NONE: Self = Self(U64Vec2::ZERO);
    /// The 64 of them wrap around, and span more than a cell with its padding.
    const WIDTH: DVec2 = DVec2::new(4.0, 2.0);

    #[inline(always)]
    fn of(min: DVec2, max: DVec2) -> Self {
        let (first, last) = (rounded(min / Self::WIDTH), rounded(max / Self::WIDTH));
        let bits = |first: i64, last: i64| {
            (u64::MAX >> (63 - (last.wrapping_sub(first) as u64).min(63))).rotate_left(first as u32)
        };
        Self(U64Vec2::new(bits(first.x, last.x), bits(first.y, last.y)))
    }

    #[inline(always)]
    fn at(point: DVec2) -> Self {
        Self(rounded(point / Self::WIDTH).as_u64vec2().map(|stripe| 1 << (stripe & 63)))
    }

    #[inline(always)]
    fn overlaps(self, other: Self) -> bool {
        (self.0 & other.0).min_element() != 0
    }
}

/// One mover in one cell.
struct Entry {
    bounds: Bounds,
    /// None for a ladder.
    slot: Option<Slot>,
    cell: u16,
    next: u16,
}

impl Default for Traffic {
    fn default() -> Self {
        let (cells, first) = (Box::new([Stripes::NONE; _]), Box::new([END; _]));
        Self {
            source: None,
            clock_ms: 0.0,
            span_ms: 0.0..=0.0,
            entries: Vec::with_capacity(MAX_CELLS as usize),
            cells,
            first,
        }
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

    /// Whether it can tell what touches the box in the tick that ends at `clock_ms`.
    #[inline(always)]
    fn knows(&self, min: DVec2, max: DVec2, clock_ms: f64) -> bool {
        (clock_ms == self.clock_ms) & is_small(min, max)
    }

    /// A quick look, which is true only if no mover touches the box in the tick that ends at `clock_ms`.
    #[inline(always)]
    pub fn is_clear(&self, min: DVec2, max: DVec2, clock_ms: f64) -> bool {
        let near = self.cells[place(cell((min + max) * 0.5))];
        self.knows(min, max, clock_ms) & !near.overlaps(Stripes::of(min, max))
    }

    /// The same for a point.
    #[inline(always)]
    pub fn is_clear_at(&self, point: DVec2, clock_ms: f64) -> bool {
        (clock_ms == self.clock_ms) & !self.cells[place(cell(point))].overlaps(Stripes::at(point))
    }

    /// The moving footholds that may touch the box in that tick. None if it cannot tell.
    #[inline(always)]
    pub fn footholds_near(&self, min: DVec2, max: DVec2, clock_ms: f64) -> Option<impl Iterator<Item = Slot>> {
        let (entry, wanted) = (|place: u16| self.entries.get(usize::from(place)), Bounds::wanted(min, max));
        let place = place(cell((min + max) * 0.5));
        let first = entry(self.first[place]).filter(|_| self.cells[place].overlaps(Stripes::of(min, max)));
        let listed = successors(first, move |it| entry(it.next));
        let near = listed.filter(move |it| it.bounds.overlaps(wanted)).filter_map(|it| it.slot);
        self.knows(min, max, clock_ms).then_some(near)
    }

    /// Gives up, with None, once `budget` cells are filled.
    fn fill(&mut self, boxes: impl Iterator<Item = (Option<Slot>, DVec2, DVec2)>, mut budget: i64) -> Option<()> {
        for entry in self.entries.drain(..) {
            (self.cells[usize::from(entry.cell)], self.first[usize::from(entry.cell)]) = (Stripes::NONE, END);
        }
        for (slot, min, max) in boxes {
            let (bounds, stripes, first) = (Bounds::new(min, max), Stripes::of(min, max), cell(min - PADDING));
            let size = cell(max + PADDING).wrapping_sub(first).clamp(I64Vec2::ZERO, I64Vec2::splat(SIDE - 1)) + 1;
            budget = Some(budget - size.element_product()).filter(|&left| left >= 0)?;
            for row in 0..size.y {
                for column in 0..size.x {
                    let place = place(first.wrapping_add(I64Vec2::new(column, row)));
                    let next = std::mem::replace(&mut self.first[place], self.entries.len() as u16);
                    self.entries.push(Entry { bounds, slot, cell: place as u16, next });
                    self.cells[place] = Stripes(self.cells[place].0 | stripes.0);
                }
            }
        }
        Some(())
    }
}

impl Geometry {
    /// Visits each foothold that touches the box in the tick that ends at `clock_ms`, and some that do not.
    #[inline(always)]
    pub(super) fn near(
        &self,
        (min, max): (DVec2, DVec2),
        clock_ms: f64,
        traffic: Option<&Traffic>,
        mut visit: impl FnMut(Slot),
    ) {
        let moving = traffic.and_then(|traffic| traffic.footholds_near(min, max, clock_ms));
        let grid = self.movers.as_ref().filter(|_| moving.is_some()).map_or(&self.grid, |movers| &movers.fixed);
        grid.near(min, max, &mut visit);
        if let Some(moving) = moving {
            moving.for_each(visit);
        }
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
    traffic.clock_ms = clock.ms + clock.tick_ms;
    if traffic.of(&index).is_some()
        && traffic.span_ms.contains(&clock.ms)
        && traffic.span_ms.contains(&traffic.clock_ms)
    {
        return;
    }
    let half_ms = clock.tick_ms * TICKS / 2.0;
    let boxes = movers.all.iter().map(|&(slot, (min, max), motion)| {
        // As far as it can go from where it is in the middle of the span, with some to spare for rounding.
        let (offset, reach) = (motion.offset(clock.ms + half_ms), motion.farthest_in(half_ms) + 0.01);
        (slot, min + offset - reach, max + offset + reach)
    });
    let budget = (CELLS_PER_BODY * bodies.iter().len() as i64).min(MAX_CELLS);
    traffic.source = traffic.fill(boxes, budget).map(|()| index.0.clone());
    traffic.span_ms = clock.ms..=clock.ms + 2.0 * half_ms;
}
