//! A map as data, and its RON form.
//!
//! [`Map`] mirrors the file field for field, and `parts` has the things that it lists. Numbers and list
//! lengths are checked against `limits` while they are read. `edit` changes one as an editor would.
//! Nothing here knows about entities.

mod art_name;
pub(crate) mod edit;
pub(crate) mod limits;
mod number;
mod parts;
mod picture;
mod runs;
#[cfg(test)]
mod tests;
mod tilemap;
mod tiles;
mod timing;

use std::collections::HashMap;
use std::path::Path;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

pub(crate) use art_name::ArtName;
pub(crate) use number::{Point, Px};
use number::{is_one, list, px};
pub use parts::PortalKind;
pub(crate) use parts::{
    Decor, MapFoothold, MapHazard, MapLadder, MapPortal, MobSpawn, Pool, Run, Sign, ThemePart, ViewBounds,
};
pub(crate) use picture::{MAX_LAYER, Picture, Repeat, Rgb, parallax_shift};
pub(crate) use tilemap::{MAX_TILE_SIDE, Tile, Tilemap};
pub(crate) use tiles::{TILE_SIZE, TileLayer};
pub use timing::{Blink, Motion};
pub(crate) use timing::{into_period, swept};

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
    /// The map of the game's own data that gives it its art, NPCs and traps, when that data is there.
    #[serde(skip_serializing_if = "is_default")]
    pub game_id: Option<u32>,
    #[serde(skip_serializing_if = "is_meadow")]
    pub theme: ArtName,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "list")]
    pub hide: Vec<ThemePart>,
    /// A plain colour, in place of the theme's backdrop.
    #[serde(skip_serializing_if = "is_default")]
    pub background: Option<Rgb>,
    /// A name in the project's `art/music/`.
    #[serde(skip_serializing_if = "is_default")]
    pub music: Option<String>,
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
    pub hazards: Vec<MapHazard>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "list")]
    pub checkpoints: Vec<Point>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "list")]
    pub decor: Vec<Decor>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "list")]
    pub signs: Vec<Sign>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "list")]
    pub pictures: Vec<Picture>,
    /// Written by hand, since each row needs a line of its own.
    #[serde(skip_serializing, deserialize_with = "list")]
    pub tiles: Vec<TileLayer>,
    #[serde(skip_serializing, deserialize_with = "list")]
    pub tilemaps: Vec<Tilemap>,
}

impl Default for Map {
    fn default() -> Self {
        Self {
            version: Version,
            name: String::new(),
            game_id: None,
            theme: "Meadow".into(),
            hide: Vec::new(),
            background: None,
            music: None,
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
            hazards: Vec::new(),
            checkpoints: Vec::new(),
            decor: Vec::new(),
            signs: Vec::new(),
            pictures: Vec::new(),
            tiles: Vec::new(),
            tilemaps: Vec::new(),
        }
    }
}

fn runs<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Run>, D::Error> {
    number::weighed_list(deserializer, |run: &Run| run.points.len().max(1))
}

/// The game names its maps with nine digits.
pub(crate) fn game_id(name: &str) -> Option<u32> {
    name.parse().ok().filter(|_| name.len() == 9)
}

fn is_meadow(theme: &ArtName) -> bool {
    **theme == *"Meadow"
}

fn friction<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let friction = px::deserialize(deserializer)?;
    if friction > 0.0 { Ok(friction) } else { Err(D::Error::custom("friction must be above 0; ice is usually 0.2")) }
}

impl Map {
    pub fn from_ron(text: &str) -> Result<Self> {
        check_size(text.len() as u64, limits::FILE_BYTES)?;
        let map: Self = ron::parse_up_to::<_, 2>(text)?;
        map.check_limits()?;
        Ok(map)
    }

    /// The same map always gives the same text, with one foothold a line.
    pub fn to_ron(&self) -> String {
        let mut text = ron::write_version(if self.fits_version_1() { 1 } else { 2 }, self, 2);
        text.pop();
        let tiles: String = self.tiles.iter().map(TileLayer::to_ron).collect();
        let tilemaps: String = self.tilemaps.iter().map(Tilemap::to_ron).collect();
        for (field, layers) in
            [("tiles", tiles), ("tilemaps", tilemaps)].into_iter().filter(|(_, layers)| !layers.is_empty())
        {
            text += &format!("    {field}: [\n{layers}    ],\n");
        }
        text + ")\n"
    }

    fn fits_version_1(&self) -> bool {
        let has_own_art = !self.pictures.is_empty()
            || !self.tilemaps.is_empty()
            || !self.hide.is_empty()
            || self.background.is_some()
            || self.music.is_some()
            || self.game_id.is_some();
        let mut names = self.decor.iter().map(|decor| &decor.kind).chain([&self.theme]);
        !has_own_art
            && !self.is_living()
            && names.all(ArtName::is_in_version_1)
            && self.runs.iter().all(|run| run.ids.is_empty())
    }

    /// Whether it has hazards, checkpoints or anything that moves.
    fn is_living(&self) -> bool {
        !self.hazards.is_empty() || !self.checkpoints.is_empty() || self.motions().next().is_some()
    }

    pub fn motions(&self) -> impl Iterator<Item = Motion> {
        let of_lines = self.runs.iter().map(|it| it.motion).chain(self.footholds.iter().map(|it| it.motion));
        let of_things = self.ladders.iter().map(|it| it.motion).chain(self.hazards.iter().map(|it| it.motion));
        of_lines.chain(of_things).flatten()
    }

    /// Renames the pictures that it names by paths from its own folder.
    pub fn change_picture_paths(&mut self, mut change: impl FnMut(&str) -> Result<String>) -> Result<()> {
        let pictures = self.pictures.iter_mut().map(|picture| &mut picture.art);
        let names = pictures.chain(self.tilemaps.iter_mut().map(|tilemap| &mut tilemap.tileset));
        let mut changed: HashMap<String, String> = HashMap::new();
        for name in names.filter(|name| name.starts_with('.')) {
            if !changed.contains_key(name) {
                changed.insert(name.clone(), change(name)?);
            }
            *name = changed[name].clone();
        }
        Ok(())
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
        crc32fast::hash(Self { name: String::new(), game_id: None, ..self.clone() }.to_ron().as_bytes())
    }

    /// Version 1 has no `game_id`, and an import of that time has its id for a name.
    pub fn id_in_game(&self) -> Option<u32> {
        self.game_id.or_else(|| game_id(&self.name))
    }

    /// Where play starts: at its first spawn, or else in the middle of its first floor.
    pub fn start(&self) -> Point {
        let first_floor = || self.segments().into_iter().find(|segment| segment.from.0 < segment.to.0);
        let middle = || first_floor().map(|floor| floor.from.vector().midpoint(floor.to.vector()).into());
        self.spawns.first().copied().or_else(middle).unwrap_or_default()
    }

    pub fn has_floor(&self) -> bool {
        self.segments().iter().any(|segment| segment.from.0 < segment.to.0)
    }

    /// The first portal with this name.
    pub fn portal(&self, name: &str) -> Option<&MapPortal> {
        self.portals.iter().find(|portal| !name.is_empty() && portal.name == name)
    }
}
