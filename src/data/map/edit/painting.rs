//! Sets tiles, growing a layer to wherever the brush goes.

use bevy::math::DVec2;

use crate::data::map::limits::TILE_CELLS;
use crate::data::map::tiles::columns;
use crate::data::map::{Map, TILE_SIZE, Tile, TileLayer, Tilemap};
use crate::plumbing::number::Point;

const EMPTY: char = '.';

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Brush {
    /// One of the letters of a row of the theme's tiles, or none to erase.
    Theme(Option<char>),
    /// A layer with no rows, which says what to paint in, and a tile or none to erase.
    Own(Tilemap, Option<Tile>),
}

/// Puts `value` in the cell at `point`, first growing the rows to hold that cell. Past the limit, it does nothing.
fn set_cell<T: Clone>(origin: &mut Point, size: DVec2, rows: &mut Vec<Vec<T>>, point: DVec2, [empty, value]: [T; 2]) {
    let cell = ((point - origin.vector()) / size).floor();
    let before = (-cell).max(DVec2::ZERO);
    let grown = DVec2::new(columns(rows) as f64, rows.len() as f64).max(cell + 1.0) + before;
    if grown.element_product() > TILE_CELLS as f64 {
        return;
    } else if before != DVec2::ZERO {
        *origin = (origin.vector() - before * size).into();
        rows.iter_mut().for_each(|row| _ = row.splice(..0, vec![empty.clone(); before.x as usize]));
        rows.splice(..0, vec![Vec::new(); before.y as usize]);
    }
    rows.resize(grown.y as usize, Vec::new());
    let (column, row) = ((cell + before).x as usize, &mut rows[(cell + before).y as usize]);
    row.resize(row.len().max(column + 1), empty);
    row[column] = value;
}

fn cell_at<T>(origin: Point, size: DVec2, rows: &mut [Vec<T>], point: DVec2) -> Option<&mut T> {
    let cell = Some(((point - origin.vector()) / size).floor()).filter(|cell| cell.min_element() >= 0.0)?;
    rows.get_mut(cell.y as usize)?.get_mut(cell.x as usize)
}

impl Tilemap {
    /// Whether the brush for `blank` paints in this layer.
    fn is_like(&self, blank: &Self) -> bool {
        (&self.tileset, self.tile, self.scale, self.layer) == (&blank.tileset, blank.tile, blank.scale, blank.layer)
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
        let corner = self.tile_cell(point, brush).0.into();
        match brush {
            // The theme's tiles are painted in the front layer, and erased from all.
            &Brush::Theme(Some(letter)) => {
                self.tiles.extend(self.tiles.is_empty().then(|| TileLayer {
                    origin: corner,
                    scale: 1,
                    rows: Vec::new(),
                }));
                if let Some((size, layer)) = self.tiles.last_mut().map(|layer| (layer.cell_size(), layer)) {
                    set_cell(&mut layer.origin, size, &mut layer.rows, point, [EMPTY, letter]);
                }
            }
            Brush::Theme(None) => {
                let cells =
                    self.tiles.iter_mut().filter_map(|it| cell_at(it.origin, it.cell_size(), &mut it.rows, point));
                cells.filter(|cell| **cell != ' ').for_each(|cell| *cell = EMPTY);
            }
            Brush::Own(blank, tile) => {
                if tile.is_some() && !self.tilemaps.iter().any(|layer| layer.is_like(blank)) {
                    self.tilemaps.push(Tilemap { origin: corner, ..blank.clone() });
                }
                let Some(index) = self.tilemaps.iter().rposition(|layer| layer.is_like(blank)) else { return };
                let (size, layer) = (self.tilemaps[index].cell_size(), &mut self.tilemaps[index]);
                if tile.is_some() {
                    return set_cell(&mut layer.origin, size, &mut layer.rows, point, [None, *tile]);
                }
                cell_at(layer.origin, size, &mut layer.rows, point).into_iter().for_each(|cell| *cell = None);
                if layer.rows.iter().flatten().all(Option::is_none) {
                    self.tilemaps.remove(index);
                }
            }
        }
    }
}
