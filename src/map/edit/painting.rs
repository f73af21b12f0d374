//! Sets tiles, growing a layer to wherever the brush goes.

use bevy::math::DVec2;

use crate::map::limits::TILE_CELLS;
use crate::map::{Map, Point, TileLayer};

const EMPTY: char = '.';

impl TileLayer {
    fn cell_at(&self, point: DVec2) -> DVec2 {
        ((point - self.origin.vector()) / self.cell_size()).floor()
    }

    fn set(&mut self, cell: DVec2, tile: char) {
        let (column, row) = (cell.x as usize, &mut self.rows[cell.y as usize]);
        row.extend(std::iter::repeat_n(EMPTY, (column + 1).saturating_sub(row.len())));
        row.replace_range(column..=column, tile.encode_utf8(&mut [0; 4]));
    }
}

impl Map {
    /// The corners of the cell that painting at `point` fills.
    pub fn tile_cell(&self, point: DVec2) -> (DVec2, DVec2) {
        let blank = TileLayer { origin: Point::default(), scale: 1, rows: Vec::new() };
        let layer = self.tiles.last().unwrap_or(&blank);
        let corner = layer.origin.vector() + layer.cell_at(point) * layer.cell_size();
        (corner, corner + layer.cell_size())
    }

    /// Paints in the front layer. `tile` is one of the letters of a row.
    pub fn paint_tile(&mut self, point: DVec2, tile: char) {
        if self.tiles.is_empty() {
            self.tiles.push(TileLayer { origin: self.tile_cell(point).0.into(), scale: 1, rows: Vec::new() });
        }
        let Some(layer) = self.tiles.last_mut() else { return };
        let cell = layer.cell_at(point);
        let before = (-cell).max(DVec2::ZERO);
        let size = DVec2::new(layer.columns() as f64, layer.rows.len() as f64).max(cell + 1.0) + before;
        if size.element_product() > TILE_CELLS as f64 {
            return;
        }
        if before != DVec2::ZERO {
            layer.origin = (layer.origin.vector() - before * layer.cell_size()).into();
            layer.rows.iter_mut().for_each(|row| row.insert_str(0, &EMPTY.to_string().repeat(before.x as usize)));
            layer.rows.splice(..0, vec![String::new(); before.y as usize]);
        }
        layer.rows.resize(size.y as usize, String::new());
        layer.set(cell + before, tile);
    }

    pub fn erase_tile(&mut self, point: DVec2) {
        for layer in &mut self.tiles {
            let cell = layer.cell_at(point);
            let row = layer.rows.get(cell.y as usize).filter(|_| cell.min_element() >= 0.0);
            if row.and_then(|row| row.chars().nth(cell.x as usize)).is_some_and(|tile| tile != ' ') {
                layer.set(cell, EMPTY);
            }
        }
    }
}
