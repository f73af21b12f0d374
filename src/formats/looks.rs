//! What an export says about its looks: where the ground tiles lie, and which theme suits it.

use std::collections::BTreeMap;

use super::node::Node;
use super::{Conversion, WarningKind};
use crate::error::Result;
use crate::map::limits::{FOOTHOLDS, TILE_CELLS};
use crate::map::{Point, TILE_SIZE, Theme, TileLayer};

const LAYERS: [&str; 8] = ["0", "1", "2", "3", "4", "5", "6", "7"];
/// Each layer has two grids. Any more are tiles placed by hand.
const MAX_GRIDS: usize = 64;

/// Guesses from the names of the background and tile sets.
pub(super) fn theme(root: &Node, friction: f64) -> Theme {
    let backgrounds = root.folder("back").entries().into_iter().filter_map(|back| back.text("bS"));
    let sets = backgrounds.chain(LAYERS.iter().filter_map(|layer| root.folder(layer).folder("info").text("tS")));
    let words = [
        (Theme::Snow, ["snow", "frost", "mountain", "cloud"]),
        (Theme::Meadow, ["grass", "field", "desert", "toy"]),
        (Theme::Forest, ["wood", "dark", "cave", "aqua"]),
    ];
    let suits = |set: &str| {
        words
            .iter()
            .find(|(_, words)| words.iter().any(|word| set.to_lowercase().contains(word)))
            .map(|(theme, _)| *theme)
    };
    if friction < 1.0 { Theme::Snow } else { sets.filter_map(suits).next().unwrap_or_default() }
}

/// Keeps the fill tiles. Edges are drawn from the footholds instead.
pub(super) fn add_tiles(root: &Node, out: &mut Conversion) -> Result<()> {
    let mut grids: BTreeMap<(u32, i64, i64), Vec<(i64, i64)>> = BTreeMap::new();
    for layer in LAYERS.map(|name| root.folder(name)) {
        let scale = layer.folder("info").whole("tSMag")?.unwrap_or(1).clamp(1, 8);
        let (width, height) = cell_size(scale);
        for tile in layer.folder("tile").children.iter().filter(|tile| tile.text("u") == Some("bsc")) {
            if let Some((x, y)) = tile.point("x", "y")?.map(|Point(x, y)| (x as i64, y as i64)) {
                grids.entry((scale, x.rem_euclid(width), y.rem_euclid(height))).or_default().push((x, y));
            }
        }
    }
    let mut cells_left = TILE_CELLS;
    for ((scale, ..), tiles) in grids {
        let (width, height) = cell_size(scale);
        let (left, top) = tiles.iter().fold(tiles[0], |(left, top), &(x, y)| (left.min(x), top.min(y)));
        let cells: Vec<(usize, usize)> =
            tiles.iter().map(|(x, y)| (((x - left) / width) as usize, ((y - top) / height) as usize)).collect();
        let (columns, rows) =
            cells.iter().fold((0, 0), |(columns, rows), &(column, row)| (columns.max(column + 1), rows.max(row + 1)));
        if columns * rows > cells_left || rows > FOOTHOLDS || out.map.tiles.len() == MAX_GRIDS {
            out.warn(WarningKind::ScatteredTiles, format!("({left}, {top})"));
            continue;
        }
        cells_left -= columns * rows;
        let mut grid = vec![vec!['.'; columns]; rows];
        for (column, row) in cells {
            grid[row][column] = '#';
        }
        let rows = grid.into_iter().map(|row| String::from_iter(row).trim_end_matches('.').to_owned()).collect();
        out.map.tiles.push(TileLayer { origin: Point(left as f64, top as f64), scale, rows });
    }
    Ok(())
}

fn cell_size(scale: u32) -> (i64, i64) {
    (TILE_SIZE.0 as i64 * i64::from(scale), TILE_SIZE.1 as i64 * i64::from(scale))
}
