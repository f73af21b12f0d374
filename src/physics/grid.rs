//! A uniform grid that finds the footholds near a place.

use bevy::math::DVec2;

use super::Foothold;

/// Each foothold is also listed in the cells this near it, so that one tick's move needs one cell.
const PADDING: f64 = 16.0;
const SMALLEST_CELL: f64 = 32.0;

#[derive(Clone, Debug)]
pub(super) struct Grid {
    origin: DVec2,
    cells_per_pixel: f64,
    columns: u32,
    rows: u32,
    /// Cell `c` lists `entries[starts[c]..starts[c + 1]]`.
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

/// A foothold's slot beside its box, so that most misses never load the foothold.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    /// Left, top, minus right and minus bottom, rounded outward: overlap is four `<=` at once.
    bounds: [f32; 4],
    slot: u32,
}

impl Entry {
    fn new(slot: usize, foothold: &Foothold) -> Self {
        let (min, max) = (foothold.from.min(foothold.to), foothold.from.max(foothold.to));
        let bounds = [min.x, min.y, -max.x, -max.y].map(|edge| ((edge - 0.001) as f32).next_down().next_down());
        Self { bounds, slot: slot as u32 }
    }
}

impl Grid {
    pub fn new(footholds: &[Foothold], min: DVec2, max: DVec2) -> Self {
        let size = max - min + 2.0 * PADDING;
        let lengths: f64 = footholds.iter().map(|f| (f.to - f.from).abs().element_sum()).sum();
        // Cells grow until memory is in line with the number of footholds, however far apart they are.
        let budget = 65_536.0 + 64.0 * footholds.len() as f64;
        let mut cell = SMALLEST_CELL;
        while (size / cell).ceil().element_product() > 4.0 * budget || lengths / cell > budget {
            cell *= 2.0;
        }
        let counts = (size / cell).ceil().as_uvec2();
        Self::filled(footholds, min - PADDING, 1.0 / cell, counts.x.max(1), counts.y.max(1))
    }

    /// One cell that lists everything: a plain scan, to test and measure the grid against.
    pub fn single_cell(footholds: &[Foothold]) -> Self {
        Self::filled(footholds, DVec2::ZERO, 0.0, 1, 1)
    }

    fn filled(footholds: &[Foothold], origin: DVec2, cells_per_pixel: f64, columns: u32, rows: u32) -> Self {
        let mut grid = Self { origin, cells_per_pixel, columns, rows, starts: Vec::new(), entries: Vec::new() };
        let mut ends = vec![0_u32; (columns * rows) as usize + 1];
        for foothold in footholds {
            grid.cells_touched_by(foothold, |cell| ends[cell] += 1);
        }
        let mut total = 0;
        for end in &mut ends {
            total += *end;
            *end = total;
        }
        let mut entries = vec![Entry::default(); total as usize];
        for (slot, foothold) in footholds.iter().enumerate().rev() {
            let entry = Entry::new(slot, foothold);
            grid.cells_touched_by(foothold, |cell| {
                ends[cell] -= 1;
                entries[ends[cell] as usize] = entry;
            });
        }
        (grid.starts, grid.entries) = (ends, entries);
        grid
    }

    fn cells_touched_by(&self, foothold: &Foothold, mut visit: impl FnMut(usize)) {
        let (min, max) = (foothold.from.min(foothold.to), foothold.from.max(foothold.to));
        let reach = PADDING + 0.01;
        let (first, last) = (self.column(min.x - reach), self.column(max.x + reach));
        for column in first..=last {
            // A long slope is listed only along its line, not all over its box.
            let (top, bottom) = if first == last || min.x == max.x {
                (min.y, max.y)
            } else {
                let edge = |column: u32| self.origin.x + f64::from(column) / self.cells_per_pixel;
                let [a, b] =
                    [edge(column) - reach, edge(column + 1) + reach].map(|x| foothold.y_at(x.clamp(min.x, max.x)));
                (a.min(b), a.max(b))
            };
            for row in self.row(top - reach)..=self.row(bottom + reach) {
                visit((row * self.columns + column) as usize);
            }
        }
    }

    fn column(&self, x: f64) -> u32 {
        (((x - self.origin.x) * self.cells_per_pixel) as u32).min(self.columns - 1)
    }

    fn row(&self, y: f64) -> u32 {
        (((y - self.origin.y) * self.cells_per_pixel) as u32).min(self.rows - 1)
    }

    /// Visits the slot of every foothold that touches the box, some more than once, and some near it.
    #[inline]
    pub fn near(&self, min: DVec2, max: DVec2, mut visit: impl FnMut(u32)) {
        let wanted = [max.x as f32, max.y as f32, -min.x as f32, -min.y as f32];
        let mut scan = |column: u32, row: u32| {
            let cell = (row * self.columns + column) as usize;
            for entry in &self.entries[self.starts[cell] as usize..self.starts[cell + 1] as usize] {
                if (0..4).fold(true, |overlaps, edge| overlaps & (entry.bounds[edge] <= wanted[edge])) {
                    visit(entry.slot);
                }
            }
        };
        let middle = min.midpoint(max);
        if (max - min).max_element() <= 2.0 * PADDING {
            return scan(self.column(middle.x), self.row(middle.y));
        }
        let (low, high) = ((min + PADDING).min(middle), (max - PADDING).max(middle));
        for row in self.row(low.y)..=self.row(high.y) {
            for column in self.column(low.x)..=self.column(high.x) {
                scan(column, row);
            }
        }
    }
}
