//! Tile layers, written as rows of characters. They are scenery only: nothing collides with them.

use bevy::math::DVec2;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::plumbing::number::Point;

/// A tile's size in pixels, before its layer's scale.
pub(crate) const TILE_SIZE: (f64, f64) = (90.0, 60.0);

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TileLayer {
    /// The top left of the first row.
    #[serde(default)]
    pub origin: Point,
    #[serde(default = "one", deserialize_with = "scale")]
    pub scale: u32,
    #[serde(deserialize_with = "rows")]
    pub rows: Vec<Vec<char>>,
}

fn one() -> u32 {
    1
}

fn scale<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let scale = u32::deserialize(deserializer)?;
    if (1..=8).contains(&scale) { Ok(scale) } else { Err(D::Error::custom("a tile layer's scale is from 1 to 8")) }
}

fn rows<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Vec<char>>, D::Error> {
    struct Row(String);

    impl<'de> Deserialize<'de> for Row {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let row = String::deserialize(deserializer)?;
            match row.chars().find(|cell| !matches!(cell, '#' | '+' | '.' | ' ' | '0'..='7')) {
                Some(cell) => Err(D::Error::custom(format!(
                    "{cell:?} is no tile: use # for ground, + for back wall, 0 to 7 for one tile, and . for none"
                ))),
                None => Ok(Self(row)),
            }
        }
    }

    Ok(crate::plumbing::number::list(deserializer)?.into_iter().map(|Row(row)| row.chars().collect()).collect())
}

/// The width of rows of cells, which need not be equally long.
pub(super) fn columns<T>(rows: &[Vec<T>]) -> usize {
    rows.iter().map(Vec::len).max().unwrap_or(0)
}

impl TileLayer {
    pub fn cell_size(&self) -> DVec2 {
        DVec2::from(TILE_SIZE) * f64::from(self.scale)
    }

    pub fn columns(&self) -> usize {
        columns(&self.rows)
    }

    pub(super) fn to_ron(&self) -> String {
        let scale = if self.scale == 1 { String::new() } else { format!(", scale: {}", self.scale) };
        let rows: String =
            self.rows.iter().map(|row| format!("            \"{}\",\n", String::from_iter(row))).collect();
        format!("        (origin: ({}, {}){scale}, rows: [\n{rows}        ]),\n", self.origin.0, self.origin.1)
    }
}
