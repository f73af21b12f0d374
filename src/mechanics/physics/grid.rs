//! A uniform grid that finds the lines or boxes near a place.
//!
//! It wraps around at its edges, so things that lie far apart need neither huge cells nor a huge table.

use bevy::math::{DVec2, I64Vec2, Vec4};
use bevy::platform::collections::HashSet;

/// Each item is also listed in the cells this near it, so that one tick's move needs one cell.
pub(super) const PADDING: f64 = 24.0;
const SMALLEST_CELL: f64 = 48.0;
/// A sum with this has the other number, rounded to a whole one, in its low bits.
const ROUNDER: f64 = (3_u64 << 51) as f64;
/// In cells: beyond every map, and within what that sum can hold.
const FAR: DVec2 = DVec2::splat(1e15);

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    /// The top left of the first cell.
    origin: DVec2,
    cells_per_pixel: DVec2,
    /// The last column and the last row. Each is one less than a power of two, so it masks a cell's number.
    last: I64Vec2,
    /// For each cell, where its list starts in `entries`. Empty cells share the first list.
    lists: Vec<u32>,
    /// A list starts with its own box and length, and then has each item's box and index.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry {
    bounds: Bounds,
    number: u32,
}

impl Entry {
    const EMPTY: Self = Self { bounds: Bounds::EMPTY, number: 0 };
}

/// Left, top, minus right and minus bottom, rounded outward: overlap is four `<=` at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds([f32; 4]);

impl Bounds {
    pub const EMPTY: Self = Self([f32::INFINITY; 4]);

    #[inline]
    pub fn new(from: DVec2, to: DVec2) -> Self {
        let (min, max) = (from.min(to), from.max(to));
        let edges = Vec4::from_array([min.x, min.y, -max.x, -max.y].map(|edge| (edge - 0.001) as f32));
        Self((edges - edges.abs() * (2.0 * f32::EPSILON)).into())
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(Vec4::from_array(self.0).min(other.0.into()).into())
    }

    /// A box, arranged for [`Self::overlaps`].
    #[inline]
    pub fn wanted(min: DVec2, max: DVec2) -> Vec4 {
        Vec4::new(max.x as f32, max.y as f32, -min.x as f32, -min.y as f32)
    }

    #[inline]
    pub fn overlaps(self, wanted: Vec4) -> bool {
        Vec4::from_array(self.0).cmple(wanted).all()
    }
}

/// The nearest whole numbers, in the low bits. Every body asks on every tick, and this is quicker than a cast, which
/// checks its range.
#[inline]
pub(super) fn rounded(point: DVec2) -> I64Vec2 {
    I64Vec2::from_array((point + ROUNDER).to_array().map(|number| number.to_bits() as i64))
}

/// Whether the cell at a box's middle lists all that touches the box.
#[inline]
pub(super) fn is_small(min: DVec2, max: DVec2) -> bool {
    (max - min).cmple(DVec2::splat(2.0 * PADDING)).all()
}

/// What a pair of points stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ItemShape {
    Line,
    Box,
}

pub(crate) type Item = (ItemShape, (DVec2, DVec2));

impl Grid {
    pub fn new(shape: ItemShape, items: impl IntoIterator<Item = (DVec2, DVec2)>) -> Self {
        Self::of_shapes(items.into_iter().map(|item| (shape, item)))
    }

    pub fn of_shapes(items: impl IntoIterator<Item = Item>) -> Self {
        Self::of_some(items, |_| true)
    }

    /// Lists only the items whose index `is_listed`.
    pub fn of_some(items: impl IntoIterator<Item = Item>, is_listed: impl Fn(u32) -> bool) -> Self {
        Self::with_cells_from(SMALLEST_CELL, items.into_iter().collect(), &is_listed)
    }

    /// For items, or questions, that are larger than a tick's move.
    pub fn coarse(shape: ItemShape, items: impl IntoIterator<Item = (DVec2, DVec2)>) -> Self {
        Self::with_cells_from(8.0 * SMALLEST_CELL, items.into_iter().map(|item| (shape, item)).collect(), &|_| true)
    }

    fn with_cells_from(smallest: f64, items: Vec<Item>, is_listed: &dyn Fn(u32) -> bool) -> Self {
        let corners = || items.iter().flat_map(|&(_, (from, to))| [from, to]);
        let origin = corners().reduce(DVec2::min).unwrap_or_default() - 2.0 * PADDING;
        let size = corners().reduce(DVec2::max).unwrap_or_default() + 2.0 * PADDING - origin;
        let size_of = |&(_, (from, to)): &Item| (to - from).abs();
        let lengths: DVec2 = items.iter().map(size_of).sum();
        let area: f64 =
            items.iter().filter(|item| item.0 == ItemShape::Box).map(|item| size_of(item).element_product()).sum();

        // Cells grow, and then the table shrinks, until memory is in line with the number of items.
        let budget = 16_384.0 + 32.0 * items.len() as f64;
        let mut cell = DVec2::splat(smallest);
        while (lengths / cell).element_sum() + area / cell.element_product() > budget {
            let busier = (lengths / cell).max_position();
            cell[busier] *= 2.0;
        }
        let mut cells =
            (size / cell).min(DVec2::splat(1e9)).map(|count| f64::from((count as u32 + 1).next_power_of_two()));
        while cells.element_product() > 8.0 * budget {
            let longer = cells.max_position();
            cells[longer] /= 2.0;
        }
        Self::filled(&items, is_listed, origin, cell.recip(), cells.as_i64vec2() - 1)
    }

    /// One cell that lists everything: a plain scan, to test and measure the grid against.
    pub fn single_cell(items: impl IntoIterator<Item = Item>) -> Self {
        Self::filled(
            &Vec::from_iter(items.into_iter().map(|(_, ends)| (ItemShape::Box, ends))),
            &|_| true,
            DVec2::ZERO,
            DVec2::ZERO,
            I64Vec2::ZERO,
        )
    }

    fn filled(
        items: &[Item],
        is_listed: &dyn Fn(u32) -> bool,
        origin: DVec2,
        cells_per_pixel: DVec2,
        last: I64Vec2,
    ) -> Self {
        let lists = vec![0; (last + 1).element_product() as usize];
        let mut grid = Self { origin, cells_per_pixel, last, lists, entries: vec![Entry::EMPTY] };
        let mut members: Vec<(u32, u32)> = Vec::new();
        for (number, &(shape, item)) in (0..).zip(items).filter(|&(number, _)| is_listed(number)) {
            grid.cells_touched_by(shape, item, |cell| members.push((cell as u32, number)));
        }
        members.sort_unstable();
        members.dedup();

        let boxes: Vec<Entry> = (0..)
            .zip(items)
            .map(|(number, &(_, (from, to)))| Entry { bounds: Bounds::new(from, to), number })
            .collect();
        let mut previous: &[(u32, u32)] = &[];
        for list in members.chunk_by(|a, b| a.0 == b.0) {
            let numbers = || list.iter().map(|&(_, number)| number);
            // Cells along one floor have the same list, and sharing it keeps the index in the cache.
            if !numbers().eq(previous.iter().map(|&(_, number)| number)) {
                let bounds = numbers().fold(Bounds::EMPTY, |all, number| all.union(boxes[number as usize].bounds));
                grid.entries.push(Entry { bounds, number: list.len() as u32 });
                grid.entries.extend(numbers().map(|number| boxes[number as usize]));
            }
            grid.lists[list[0].0 as usize] = (grid.entries.len() - list.len() - 1) as u32;
            previous = list;
        }
        grid
    }

    fn cells_touched_by(&self, shape: ItemShape, (from, to): (DVec2, DVec2), mut visit: impl FnMut(usize)) {
        let (min, max) = (from.min(to), from.max(to));
        let reach = PADDING + 0.01;
        let (first, last) = (self.cell(min - reach).x, self.cell(max + reach).x);
        for column in first..=last {
            // A long slope is listed only along its line, not all over its box.
            let (top, bottom) = if shape == ItemShape::Box || min.x == max.x {
                (min.y, max.y)
            } else {
                let left = self.origin.x + column as f64 / self.cells_per_pixel.x;
                let y_at = |x: f64| from.y + (to.y - from.y) * ((x.clamp(min.x, max.x) - from.x) / (to.x - from.x));
                let [a, b] = [left - reach, left + self.cells_per_pixel.x.recip() + reach].map(y_at);
                (a.min(b), a.max(b))
            };
            for row in self.cell(min.with_y(top - reach)).y..=self.cell(min.with_y(bottom + reach)).y {
                visit(self.place(I64Vec2::new(column, row)));
            }
        }
    }

    /// The column and row of a point, before wrapping.
    #[inline]
    fn cell(&self, point: DVec2) -> I64Vec2 {
        ((point - self.origin) * self.cells_per_pixel).as_i64vec2()
    }

    /// A cell's place in `lists`.
    #[inline]
    fn place(&self, cell: I64Vec2) -> usize {
        ((cell.y & self.last.y) * (self.last.x + 1) + (cell.x & self.last.x)) as usize
    }

    /// A quick look that is true for most small boxes with nothing in them, and never for another.
    #[inline]
    pub fn is_clear(&self, min: DVec2, max: DVec2) -> bool {
        is_small(min, max) & !self.entries[self.list_at((min + max) * 0.5)].bounds.overlaps(Bounds::wanted(min, max))
    }

    /// A closer look, which is true for a small box if `is_away` is for each item that touches it.
    #[inline]
    pub fn is_clear_but_for(&self, min: DVec2, max: DVec2, is_away: impl Fn(u32) -> bool) -> bool {
        let (list, wanted) = (&self.entries[self.list_at((min + max) * 0.5)..], Bounds::wanted(min, max));
        let mut entries = list[1..][..list[0].number as usize].iter();
        is_small(min, max) && entries.all(|entry| !entry.bounds.overlaps(wanted) || is_away(entry.number))
    }

    /// Where the list of the cell at `point` starts in `entries`.
    #[inline]
    fn list_at(&self, point: DVec2) -> usize {
        self.lists[self.place(rounded(self.in_cells(point)))] as usize
    }

    /// Rounds to [`Self::cell`]. On the line between two cells it may round to either, and both list what is there.
    #[inline]
    fn in_cells(&self, point: DVec2) -> DVec2 {
        (point - self.origin) * self.cells_per_pixel - 0.5
    }

    /// Visits the index of every item that touches the box, some more than once, and some near it.
    #[inline]
    pub fn near(&self, min: DVec2, max: DVec2, mut visit: impl FnMut(u32)) {
        let (wanted, middle) = (Bounds::wanted(min, max), (min + max) * 0.5);
        let cell = |point: DVec2| rounded(self.in_cells(point).max(-FAR).min(FAR));
        let first = cell((min + PADDING).min(middle));
        let span = (cell((max - PADDING).max(middle)) - first).min(self.last);
        let mut offset = I64Vec2::ZERO;
        while offset.y <= span.y {
            let list = &self.entries[self.lists[self.place(first + offset)] as usize..];
            if list[0].bounds.overlaps(wanted) {
                let entries = list[1..][..list[0].number as usize].iter();
                entries.filter(|entry| entry.bounds.overlaps(wanted)).for_each(|entry| visit(entry.number));
            }
            offset = if offset.x < span.x { offset + I64Vec2::X } else { I64Vec2::new(0, offset.y + 1) };
        }
    }

    /// The same, in order and each once.
    pub fn within(&self, min: DVec2, max: DVec2) -> Vec<u32> {
        let mut found = HashSet::new();
        self.near(min, max, |number| _ = found.insert(number));
        let mut found = Vec::from_iter(found);
        found.sort_unstable();
        found
    }
}
