//! What an export says about its looks: where the ground tiles lie, and which theme suits it.

use std::collections::BTreeMap;

use super::node::Node;
use super::{Conversion, WarningKind};
use crate::data::map::limits::{FOOTHOLDS, TILE_CELLS};
use crate::data::map::{Map, MapFoothold, TILE_SIZE, TileLayer};
use crate::plumbing::error::Result;
use crate::plumbing::number::Point;

const LAYERS: [&str; 8] = ["0", "1", "2", "3", "4", "5", "6", "7"];
/// Each layer has two grids. Any more are tiles placed by hand.
const MAX_GRIDS: usize = 64;

/// A map this narrow with no mobs is a room, whatever it has behind its walls.
const ROOM_WIDTH: f64 = 1000.0;
/// So is one this narrow that has objects from an indoor set.
const FURNISHED_WIDTH: f64 = 2000.0;
/// A tile is behind the player if a floor lies from this far under its top to this far under the tiles below it.
const WALKED_THROUGH: (f64, f64) = (25.0, 140.0);
/// Floors times columns.
const MAX_FLOOR_TESTS: usize = 50_000_000;

/// Parts of the names of background and tile sets. The first that a name has decides.
const THEME_WORDS: [(&str, &[&str]); 6] = [
    ("Cave", &["cave", "mine", "subway", "waterway", "molten", "piramid", "backcho"]),
    ("Interior", &["inside", "dungeon", "laborator", "tower", "department", "nautilus", "castleb"]),
    ("Snow", &["snow", "frost", "christmas", "rien", "mountain"]),
    (
        "Town",
        &[
            "city", "castle", "catle", "brick", "station", "temple", "town", "port", "quay", "magatia", "omega",
            "wedding", "shouwa", "block",
        ],
    ),
    ("Meadow", &["grass", "field", "desert", "sand", "dryrock", "ereb", "mureung", "folk", "valley"]),
    ("Forest", &["wood", "forest", "swamp", "dark", "aqua", "minar", "halloween", "masteria", "leaves", "dragon"]),
];

/// Guesses from the names of the background and tile sets, and from the shape of `map`.
pub(super) fn theme(root: &Node, map: &Map) -> &'static str {
    let backgrounds: Vec<&str> = root.folder("back").entries().into_iter().filter_map(|back| back.text("bS")).collect();
    let tile_sets = LAYERS.iter().filter_map(|layer| root.folder(layer).folder("info").text("tS"));
    let suits = |set: &str| {
        THEME_WORDS
            .iter()
            .find(|(_, words)| words.iter().any(|word| set.to_lowercase().contains(word)))
            .map(|(theme, _)| *theme)
    };
    let named = backgrounds.iter().copied().chain(tile_sets).find_map(suits);
    let xs = || map.footholds.iter().flat_map(|foothold| [foothold.from.0, foothold.to.0]);
    // A file with no list of backgrounds says nothing about its looks.
    let width = xs().fold(f64::MIN, f64::max) - xs().fold(f64::MAX, f64::min);
    let mut objects = LAYERS.iter().flat_map(|layer| &root.folder(layer).folder("obj").children);
    let is_furnished =
        objects.any(|object| object.text("oS").is_some_and(|set| set.starts_with("inside") || set == "shop"));
    let is_room = root.child("back").is_some()
        && map.mobs.is_empty()
        && width <= if is_furnished { FURNISHED_WIDTH } else { ROOM_WIDTH };
    match named {
        _ if map.friction < 1.0 => "Snow",
        Some("Cave") if !backgrounds.is_empty() => "Cave",
        _ if is_room => "Interior",
        Some(theme) => theme,
        None if root.child("back").is_some() && backgrounds.is_empty() => "Interior",
        None => "Meadow",
    }
}

/// Makes back wall of the tiles that the player passes in front of, so that only rock looks like rock.
fn mark_back_wall(grid: &mut [Vec<char>], origin: Point, (width, height): (f64, f64), footholds: &[MapFoothold]) {
    let columns =
        grid.first().map(Vec::len).filter(|columns| columns * footholds.len() <= MAX_FLOOR_TESTS).unwrap_or(0);
    for column in 0..columns {
        let mut floors: Vec<f64> =
            footholds.iter().filter_map(|floor| floor.height_at(origin.0 + (column as f64 + 0.5) * width)).collect();
        floors.sort_by(f64::total_cmp);
        let mut foot = None;
        for (row, cells) in grid.iter_mut().enumerate().rev() {
            let top = origin.1 + row as f64 * height;
            foot = foot.or(Some(top + height)).filter(|_| cells[column] == '#');
            let next_floor = floors.get(floors.partition_point(|y| *y < top + WALKED_THROUGH.0));
            if foot.zip(next_floor).is_some_and(|(foot, floor)| *floor <= foot + WALKED_THROUGH.1) {
                cells[column] = '+';
            }
        }
    }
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
        let origin = Point(left as f64, top as f64);
        mark_back_wall(&mut grid, origin, (width as f64, height as f64), &out.map.footholds);
        let rows = grid.into_iter().map(|row| String::from_iter(row).trim_end_matches('.').chars().collect()).collect();
        out.map.tiles.push(TileLayer { origin, scale, rows });
    }
    Ok(())
}

fn cell_size(scale: u32) -> (i64, i64) {
    (TILE_SIZE.0 as i64 * i64::from(scale), TILE_SIZE.1 as i64 * i64::from(scale))
}
