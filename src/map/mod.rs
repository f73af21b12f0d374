//! A map as data, and its RON form.
//!
//! [`Map`] mirrors the file field for field, and `parts` has the things that it lists. Numbers and list
//! lengths are checked against `limits` while they are read. `edit` changes one as an editor would.
//! Nothing here knows about entities.

pub(crate) mod edit;
pub(crate) mod limits;
mod number;
mod parts;
mod runs;
#[cfg(test)]
mod tests;
mod tiles;

use std::path::Path;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

pub(crate) use number::{Point, Px};
use number::{list, px};
pub use parts::PortalKind;
pub(crate) use parts::{
    Decor, DecorKind, MapFoothold, MapLadder, MapPortal, MobSpawn, Pool, Run, Sign, Theme, ViewBounds,
};
pub(crate) use tiles::{TILE_SIZE, TileLayer};

use crate::error::{Error, Result};
use crate::files::ron::{self, Version, is_default};
use crate::files::syntax::Source;
use crate::files::{check_size, write_atomically};

/// Everything in a map file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Map {
    pub version: Version<2>,
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub theme: Theme,
    #[serde(skip_serializing_if = "is_default")]
    pub view: ViewBounds,
    #[serde(skip_serializing_if = "is_one", serialize_with = "px::serialize", deserialize_with = "friction")]
    pub friction: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub underwater: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub no_jump: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub no_drop: bool,
    /// Play starts at the first.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "list")]
    pub spawns: Vec<Point>,
    /// Where a timed climb ends.
    #[serde(skip_serializing_if = "is_default")]
    pub goal: Option<Point>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "runs")]
    pub runs: Vec<Run>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "list")]
    pub footholds: Vec<MapFoothold>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "list")]
    pub ladders: Vec<MapLadder>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "list")]
    pub portals: Vec<MapPortal>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "list")]
    pub mobs: Vec<MobSpawn>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "list")]
    pub water: Vec<Pool>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "list")]
    pub decor: Vec<Decor>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "list")]
    pub signs: Vec<Sign>,
    /// Written by hand, since each row needs a line of its own.
    #[serde(skip_serializing, deserialize_with = "list")]
    pub tiles: Vec<TileLayer>,
}

impl Default for Map {
    fn default() -> Self {
        Self {
            version: Version,
            name: String::new(),
            theme: Theme::default(),
            view: ViewBounds::default(),
            friction: 1.0,
            underwater: false,
            no_jump: false,
            no_drop: false,
            spawns: Vec::new(),
            goal: None,
            runs: Vec::new(),
            footholds: Vec::new(),
            ladders: Vec::new(),
            portals: Vec::new(),
            mobs: Vec::new(),
            water: Vec::new(),
            decor: Vec::new(),
            signs: Vec::new(),
            tiles: Vec::new(),
        }
    }
}

fn runs<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Run>, D::Error> {
    number::weighed_list(deserializer, |run: &Run| run.points.len().max(1))
}

fn is_one(number: &f64) -> bool {
    *number == 1.0
}

fn friction<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let friction = px::deserialize(deserializer)?;
    if friction > 0.0 { Ok(friction) } else { Err(D::Error::custom("friction must be above 0; ice is usually 0.2")) }
}

impl Map {
    pub fn from_ron(text: &str) -> Result<Self> {
        check_size(text.len() as u64, limits::FILE_BYTES)?;
        let map: Self = ron::parse(text)?;
        map.check_limits()?;
        Ok(map)
    }

    /// The same map always gives the same text, with one foothold a line.
    pub fn to_ron(&self) -> String {
        let version = if self.runs.iter().all(|run| run.ids.is_empty()) { 1 } else { 2 };
        let mut text = ron::write_version(version, self, 2);
        text.pop();
        if !self.tiles.is_empty() {
            text += &format!("    tiles: [\n{}    ],\n", self.tiles.iter().map(TileLayer::to_ron).collect::<String>());
        }
        text + ")\n"
    }

    /// `typed` is a text that reads as `old`. Gives it with only the changes that make it read as this map.
    pub fn written_over(&self, typed: &str, old: &Self) -> Result<String> {
        let canonical = self.to_ron();
        let text = Source::rewritten(typed, &old.to_ron(), &canonical)?;
        // Never write what could not be opened again.
        if Self::from_ron(&text)? != *self {
            return Err(Error::new("this change cannot be made in the map's text as it is laid out"));
        }
        Ok(text)
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let text = self.to_ron();
        // Never write what could not be opened again.
        check_size(text.len() as u64, limits::FILE_BYTES).map_err(|error| error.in_file(path))?;
        write_atomically(path, text.as_bytes())
    }

    /// Changes with what the map holds, and not with its comments, its layout or the name of its file.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(Self { name: String::new(), ..self.clone() }.to_ron().as_bytes())
    }

    pub fn has_floor(&self) -> bool {
        self.segments().iter().any(|segment| segment.from.0 < segment.to.0)
    }

    /// The first portal with this name.
    pub fn portal(&self, name: &str) -> Option<&MapPortal> {
        self.portals.iter().find(|portal| !name.is_empty() && portal.name == name)
    }
}
