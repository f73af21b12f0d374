//! A uniform grid that finds the footholds near a place.

use bevy::math::{DVec2, Vec4};

use super::Foothold;

/// Each foothold is also listed in the cells this near it, so that one tick's move needs one cell.
const PADDING: f64 = 24.0;
const SMALLEST_CELL: f64 = 48.0;
/// Adding this leaves a small number's nearest whole one in the low bits, faster than a cast.
const ROUNDER: f64 = (1_u64 << 52) as f64;

#[derive(Clone, Debug)]
pub(super) struct Grid {
    /// The middle of the first cell.
    origin: DVec2,
    cells_per_pixel: f64,
    /// The last column and the last row.
    last: DVec2,
    columns: usize,
    /// For each cell, where its list starts in `entries`. Empty cells share the first list.
    lists: Vec<u32>,
    /// A list starts with its own box and length, and then has each foothold's box and slot.
    entries: Vec<BoundedSlot>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct BoundedSlot {
    /// Left, top, minus right and minus bottom, rounded outward: overlap is four `<=` at once.
    bounds: [f32; 4],
    number: u32,
}

impl BoundedSlot {
    const EMPTY: Self = Self { bounds: [f32::INFINITY; 4], number: 0 };

    fn new(slot: u32, foothold: &Foothold) -> Self {
        let (min, max) = (foothold.from.min(foothold.to), foothold.from.max(foothold.to));
        Self {
            bounds: [min.x, min.y, -max.x, -max.y].map(|edge| ((edge - 0.001) as f32).next_down().next_down()),
            number: slot,
        }
    }

    #[inline]
    fn overlaps(&self, wanted: Vec4) -> bool {
        Vec4::from_array(self.bounds).cmple(wanted).all()
    }
}

/// A box, arranged to compare with an entry's.
#[inline]
fn wanted(min: DVec2, max: DVec2) -> Vec4 {
    Vec4::new(max.x as f32, max.y as f32, -min.x as f32, -min.y as f32)
}

impl Grid {
    pub fn new(footholds: &[Foothold], min: DVec2, max: DVec2) -> Self {
        let size = max - min + 4.0 * PADDING;
        let lengths: f64 = footholds.iter().map(|it| (it.to - it.from).abs().element_sum()).sum();
        // Cells grow until memory is in line with the number of footholds, however far apart they are.
        let budget = 65_536.0 + 32.0 * footholds.len() as f64;
        let mut cell = SMALLEST_CELL;
        while (size / cell).ceil().element_product() > 4.0 * budget || lengths / cell > budget {
            cell *= 2.0;
        }
        Self::filled(footholds, min - 2.0 * PADDING, 1.0 / cell, (size / cell).ceil())
    }

    /// One cell that lists everything: a plain scan, to test and measure the grid against.
    pub fn single_cell(footholds: &[Foothold]) -> Self {
        Self::filled(footholds, DVec2::ZERO, 0.0, DVec2::ZERO)
    }

    fn filled(footholds: &[Foothold], origin: DVec2, cells_per_pixel: f64, last: DVec2) -> Self {
        let (columns, rows) = (last.x as usize + 1, last.y as usize + 1);
        let mut grid = Self {
            origin,
            cells_per_pixel,
            last,
            columns,
            lists: vec![0; columns * rows],
            entries: vec![BoundedSlot::EMPTY],
        };
        let mut members: Vec<(u32, u32)> = Vec::new();
        for (slot, foothold) in (0..).zip(footholds) {
            grid.cells_touched_by(foothold, |cell| members.push((cell as u32, slot)));
        }
        members.sort_unstable();
        let boxes: Vec<BoundedSlot> =
            (0..).zip(footholds).map(|(slot, foothold)| BoundedSlot::new(slot, foothold)).collect();
        let mut previous: &[(u32, u32)] = &[];
        for list in members.chunk_by(|a, b| a.0 == b.0) {
            let slots = || list.iter().map(|&(_, slot)| slot);
            // Cells along one floor have the same list, and sharing it keeps the index in the cache.
            if !slots().eq(previous.iter().map(|&(_, slot)| slot)) {
                let bounds = slots().fold(Vec4::INFINITY, |all, slot| all.min(boxes[slot as usize].bounds.into()));
                grid.entries.push(BoundedSlot { bounds: bounds.into(), number: list.len() as u32 });
                grid.entries.extend(slots().map(|slot| boxes[slot as usize]));
            }
            grid.lists[list[0].0 as usize] = (grid.entries.len() - list.len() - 1) as u32;
            previous = list;
        }
        grid
    }

    fn cells_touched_by(&self, foothold: &Foothold, mut visit: impl FnMut(usize)) {
        let (min, max) = (foothold.from.min(foothold.to), foothold.from.max(foothold.to));
        let reach = PADDING + 0.01;
        let (first, last) = (self.cell(min - reach).0, self.cell(max + reach).0);
        for column in first..=last {
            // A long slope is listed only along its line, not all over its box.
            let (top, bottom) = if first == last || min.x == max.x {
                (min.y, max.y)
            } else {
                let edge =
                    |side: f64| self.origin.x + (column as f64 + side / 2.0) / self.cells_per_pixel + side * reach;
                let [a, b] = [edge(-1.0), edge(1.0)].map(|x| foothold.y_at(x.clamp(min.x, max.x)));
                (a.min(b), a.max(b))
            };
            for row in self.cell(min.with_y(top - reach)).1..=self.cell(min.with_y(bottom + reach)).1 {
                visit(row * self.columns + column);
            }
        }
    }

    /// The column and row of a point. Points off the grid belong to its edge.
    #[inline]
    fn cell(&self, point: DVec2) -> (usize, usize) {
        let place = ((point - self.origin) * self.cells_per_pixel).max(DVec2::ZERO).min(self.last) + ROUNDER;
        (place.x.to_bits() as u32 as usize, place.y.to_bits() as u32 as usize)
    }

    #[inline]
    fn list(&self, (column, row): (usize, usize)) -> usize {
        self.lists[row * self.columns + column] as usize
    }

    /// A quick look that is true for most small boxes with no foothold in them, and never for another.
    #[inline]
    pub fn is_clear(&self, min: DVec2, max: DVec2) -> bool {
        let is_small = (max - min).cmple(DVec2::splat(2.0 * PADDING)).all();
        is_small & !self.entries[self.list(self.cell((min + max) * 0.5))].overlaps(wanted(min, max))
    }

    /// Visits the slot of every foothold that touches the box, some more than once, and some near it.
    #[inline]
    pub fn near(&self, min: DVec2, max: DVec2, mut visit: impl FnMut(u32)) {
        let (wanted, middle) = (wanted(min, max), (min + max) * 0.5);
        let (low, high) = (self.cell((min + PADDING).min(middle)), self.cell((max - PADDING).max(middle)));
        for row in low.1..high.1 + 1 {
            for column in low.0..high.0 + 1 {
                let list = self.list((column, row));
                // Marking the overlaps first, and visiting them after, saves a hard branch on each.
                for entries in self.entries[list + 1..][..self.entries[list].number as usize].chunks(64) {
                    let mut marks =
                        entries.iter().rev().fold(0_u64, |marks, entry| marks << 1 | u64::from(entry.overlaps(wanted)));
                    while marks != 0 {
                        visit(entries[marks.trailing_zeros() as usize].number);
                        marks &= marks - 1;
                    }
                }
            }
        }
    }
}
