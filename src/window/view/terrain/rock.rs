//! Tells whether a point is inside the rock that is drawn.

use bevy::math::DVec2;

use super::Column;
use crate::mechanics::physics::{Grid, ItemShape};
use crate::window::view::overdraw::Overdraw;

/// Fewer runs than this are quicker to look through than to index.
const FEW_RUNS: usize = 16;

pub(in crate::window::view) struct Rock<'a> {
    runs: Vec<&'a [Column]>,
    grid: Option<Grid>,
}

fn bounds(run: &[Column]) -> (DVec2, DVec2) {
    let corners = run.iter().flat_map(|column| {
        [column.top[0], column.top[1], column.top[0].with_y(column.bottom[0].max(column.bottom[1]))]
    });
    corners.fold((DVec2::MAX, DVec2::MIN), |(min, max), corner| (min.min(corner), max.max(corner)))
}

impl<'a> Rock<'a> {
    pub fn new(runs: impl IntoIterator<Item = &'a Vec<Column>>) -> Self {
        let mut runs: Vec<&[Column]> = runs.into_iter().map(Vec::as_slice).collect();
        let grid = (runs.len() > FEW_RUNS).then(|| {
            let mut overdraw = Overdraw::default();
            runs.retain(|run| overdraw.admits_around(<[DVec2; 2]>::from(bounds(run))));
            Grid::new(ItemShape::Box, runs.iter().map(|run| bounds(run)))
        });
        Self { runs, grid }
    }

    pub fn covers(&self, point: DVec2) -> bool {
        let covers = |run: &[Column]| {
            let column = run.get(run.partition_point(|column| column.top[1].x < point.x));
            column.is_some_and(|it| {
                it.top[0].x <= point.x
                    && it.top[0].y.min(it.top[1].y) <= point.y
                    && point.y <= it.bottom[0].max(it.bottom[1])
            })
        };
        let Some(grid) = &self.grid else { return self.runs.iter().any(|run| covers(run)) };
        let mut found = false;
        grid.near(point, point, |index| found = found || covers(self.runs[index as usize]));
        found
    }
}
