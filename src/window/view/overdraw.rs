//! Leaves out what would only be painted over, so that a frame costs about what fits on the screen.

use bevy::math::DVec2;
use bevy::platform::collections::HashMap;

/// Things smaller than this are counted together.
const SMALLEST_CELL: f64 = 32.0;

/// Counts how thickly each place is covered by things of about one size.
pub(super) struct Overdraw {
    layers: f64,
    /// By a cell's width, height, column and row, how many times over it is covered.
    covered: HashMap<[i32; 4], f64>,
}

impl Default for Overdraw {
    /// More than any scenery that a person has drawn needs.
    fn default() -> Self {
        Self::up_to(6.0)
    }
}

impl Overdraw {
    pub fn up_to(layers: f64) -> Self {
        Self { layers, covered: HashMap::new() }
    }

    /// Whether there is room for a thing of `size` around `middle`. If there is, it takes it.
    pub fn admits(&mut self, middle: DVec2, size: DVec2) -> bool {
        let cell = size.map(|side| side.max(SMALLEST_CELL).log2().ceil().exp2());
        let place = (middle / cell).floor();
        let covered = self.covered.entry([cell.x, cell.y, place.x, place.y].map(|number| number as i32)).or_default();
        let has_room = *covered < self.layers;
        if has_room {
            *covered += (size.max(DVec2::splat(2.0)) / cell).element_product();
        }
        has_room
    }

    /// The same, for the box around `points`.
    pub fn admits_around(&mut self, points: impl IntoIterator<Item = DVec2>) -> bool {
        let (min, max) =
            points.into_iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), point| (min.min(point), max.max(point)));
        self.admits(min.midpoint(max), max - min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heap_is_cut_short_and_a_row_is_not() {
        let admitted = |gap: f64| {
            let mut overdraw = Overdraw::up_to(3.0);
            (0..1000).filter(|&index| overdraw.admits(DVec2::X * f64::from(index) * gap, DVec2::splat(64.0))).count()
        };
        assert_eq!((admitted(0.0), admitted(64.0)), (3, 1000));
    }
}
