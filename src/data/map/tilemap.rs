//! A layer of tiles from a tileset of the author's own. Like the theme's tiles, they are scenery only.

use std::fmt::{self, Write};

use bevy::math::{DVec2, UVec2};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::objects::picture::{NO_PARALLAX, Rgb, has_no_parallax, layer, no_parallax};
use crate::plumbing::error::quoted;
use crate::plumbing::files::ron::{self, is_default};
use crate::plumbing::number::{Point, is_one, list, one, scale, share};

pub(crate) const MAX_TILE_SIDE: u32 = 4096;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tilemap {
    /// Named as a picture is.
    pub tileset: String,
    /// A tile's size in the tileset, and the room around and between its tiles.
    #[serde(deserialize_with = "tile_size")]
    pub tile: (u32, u32),
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spacing: u16,
    #[serde(default = "one", skip_serializing_if = "is_one", with = "scale")]
    pub scale: f64,
    /// The grid, where it is not a tile's size. Each tile stands on its cell's bottom left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cell: Option<Point>,
    /// The top left of the first row.
    #[serde(default)]
    pub origin: Point,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "layer")]
    pub layer: i32,
    #[serde(default = "one", skip_serializing_if = "is_one", with = "share")]
    pub opacity: f64,
    #[serde(default = "no_parallax", skip_serializing_if = "has_no_parallax")]
    pub parallax: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub color_key: Option<Rgb>,
    /// Written by hand, since each row needs a line of its own.
    #[serde(skip_serializing, deserialize_with = "rows")]
    pub rows: Vec<Vec<Option<Tile>>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tile {
    /// Its place in the tileset, row by row from 0.
    pub index: u32,
    /// Mirrored left to right, top to bottom, and first of all across the diagonal.
    pub flips: [bool; 3],
}

const FLIP_LETTERS: [char; 3] = ['h', 'v', 'd'];

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.index)?;
        FLIP_LETTERS
            .into_iter()
            .zip(self.flips)
            .filter(|(_, is_on)| *is_on)
            .try_for_each(|(letter, _)| f.write_char(letter))
    }
}

fn tile_size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(u32, u32), D::Error> {
    let size = <(u32, u32)>::deserialize(deserializer)?;
    let fits = [size.0, size.1].iter().all(|side| (1..=MAX_TILE_SIDE).contains(side));
    if fits { Ok(size) } else { Err(D::Error::custom(format!("a tile's sides are from 1 to {MAX_TILE_SIDE}"))) }
}

fn rows<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Vec<Option<Tile>>>, D::Error> {
    struct Row(Vec<Option<Tile>>);

    impl<'de> Deserialize<'de> for Row {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let cell = |word: &str| match word.trim_end_matches(FLIP_LETTERS).parse() {
                _ if word == "." => Ok(None),
                Ok(index) => Ok(Some(Tile { index, flips: FLIP_LETTERS.map(|letter| word.contains(letter)) })),
                Err(_) => Err(D::Error::custom(format!(
                    "{} is no tile: use its number from 0, with h, v or d after it to flip it, and . for none",
                    quoted(word)
                ))),
            };
            let text = String::deserialize(deserializer)?;
            text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(cell).collect::<Result<_, _>>().map(Self)
        }
    }

    Ok(list(deserializer)?.into_iter().map(|Row(row)| row).collect())
}

impl Tilemap {
    pub fn new(tileset: String, tile: (u32, u32)) -> Self {
        Self {
            tileset,
            tile,
            margin: 0,
            spacing: 0,
            scale: 1.0,
            cell: None,
            origin: Point::default(),
            layer: 0,
            opacity: 1.0,
            parallax: NO_PARALLAX,
            color_key: None,
            rows: Vec::new(),
        }
    }

    /// In the map's pixels.
    pub fn tile_size(&self) -> DVec2 {
        UVec2::from(self.tile).as_dvec2() * self.scale
    }

    pub fn cell_size(&self) -> DVec2 {
        self.cell.map_or(self.tile_size(), Point::vector).max(DVec2::ONE)
    }

    pub fn columns(&self) -> usize {
        super::tiles::columns(&self.rows)
    }

    pub(super) fn to_ron(&self) -> String {
        let mut text = format!("        {}", ron::write(self, 0));
        text.pop();
        text += ", rows: [\n";
        for row in &self.rows {
            let words: Vec<String> =
                row.iter().map(|cell| cell.map_or(".".to_owned(), |tile| tile.to_string())).collect();
            text += &format!("            \"{}\",\n", words.join(" "));
        }
        text + "        ]),\n"
    }
}
