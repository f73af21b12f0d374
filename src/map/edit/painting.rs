//! Sets tiles, growing a layer to wherever the brush goes.

use bevy::math::DVec2;

use crate::map::limits::TILE_CELLS;
use crate::map::{Map, Point, TILE_SIZE, Tile, TileLayer, Tilemap};

const EMPTY: char = '.';

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Brush {
    /// One of the letters of a row of the theme's tiles, or none to erase.
    Theme(Option<char>),
    /// A layer with no rows, which says what to paint in, and a tile or none to erase.
    Own(Tilemap, Option<Tile>),
}

/// How many columns and rows a grid of `size` must gain before its first to hold `cell`, and its size then.
fn growth(size: (usize, usize), cell: DVec2) -> Option<(DVec2, DVec2)> {
    let before = (-cell).max(DVec2::ZERO);
    let size = DVec2::new(size.0 as f64, size.1 as f64).max(cell + 1.0) + before;
    (size.element_product() <= TILE_CELLS as f64).then_some((before, size))
}

impl Tilemap {
    fn cell_at(&self, point: DVec2) -> DVec2 {
        ((point - self.origin.vector()) / self.cell_size()).floor()
    }

    /// Whether the brush for `blank` paints in this layer.
    fn is_like(&self, blank: &Self) -> bool {
        (&self.tileset, self.tile, self.scale, self.layer) == (&blank.tileset, blank.tile, blank.scale, blank.layer)
    }

    fn set(&mut self, point: DVec2, tile: Option<Tile>) {
        let cell = self.cell_at(point);
        let old = self
            .rows
            .get(cell.y as usize)
            .and_then(|row| *row.get(cell.x as usize)?)
            .filter(|_| cell.min_element() >= 0.0);
        let Some((before, size)) = growth((self.columns(), self.rows.len()), cell).filter(|_| old != tile) else {
            return;
        };
        if before != DVec2::ZERO {
            self.origin = (self.origin.vector() - before * self.cell_size()).into();
            self.rows.iter_mut().for_each(|row| _ = row.splice(..0, vec![None; before.x as usize]));
            self.rows.splice(..0, vec![Vec::new(); before.y as usize]);
        }
        self.rows.resize(size.y as usize, Vec::new());
        let (column, row) = ((cell + before).x as usize, &mut self.rows[(cell + before).y as usize]);
        row.resize(row.len().max(column + 1), None);
        row[column] = tile;
    }
}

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
    pub fn tile_cell(&self, point: DVec2, brush: &Brush) -> (DVec2, DVec2) {
        let (origin, size) = match brush {
            Brush::Theme(_) => self
                .tiles
                .last()
                .map_or((Point::default(), TILE_SIZE.into()), |layer| (layer.origin, layer.cell_size())),
            Brush::Own(blank, _) => {
                let layer = self.tilemaps.iter().rfind(|layer| layer.is_like(blank)).unwrap_or(blank);
                (layer.origin, layer.cell_size())
            }
        };
        let corner = origin.vector() + ((point - origin.vector()) / size).floor() * size;
        (corner, corner + size)
    }

    pub fn paint(&mut self, point: DVec2, brush: &Brush) {
        match brush {
            Brush::Theme(Some(letter)) => self.paint_tile(point, *letter),
            Brush::Theme(None) => self.erase_tile(point),
            Brush::Own(blank, tile) => {
                if tile.is_some() && !self.tilemaps.iter().any(|layer| layer.is_like(blank)) {
                    self.tilemaps.push(Tilemap { origin: self.tile_cell(point, brush).0.into(), ..blank.clone() });
                }
                if let Some(index) = self.tilemaps.iter().rposition(|layer| layer.is_like(blank)) {
                    self.tilemaps[index].set(point, *tile);
                    if tile.is_none() && self.tilemaps[index].rows.iter().flatten().all(Option::is_none) {
                        self.tilemaps.remove(index);
                    }
                }
            }
        }
    }

    /// Paints in the front layer. `tile` is one of the letters of a row.
    pub fn paint_tile(&mut self, point: DVec2, tile: char) {
        if self.tiles.is_empty() {
            self.tiles.push(TileLayer {
                origin: self.tile_cell(point, &Brush::Theme(None)).0.into(),
                scale: 1,
                rows: Vec::new(),
            });
        }
        let Some(layer) = self.tiles.last_mut() else { return };
        let cell = layer.cell_at(point);
        let Some((before, size)) = growth((layer.columns(), layer.rows.len()), cell) else { return };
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
