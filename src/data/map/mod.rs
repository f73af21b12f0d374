//! A map as data, and its RON form.
//!
//! [`Map`] mirrors the file field for field. Each kind of object that it lists has a file in `objects/`, and a row in
//! the table `object_kinds!`. Numbers and list lengths are checked against `limits` while they are read. `edit`
//! changes a map as an editor would, and `flags` has the rules by which its parts come and go. Nothing here knows about entities.

mod art_name;
pub(crate) mod edit;
pub(crate) mod flags;
mod footholds;
pub(crate) mod limits;
pub(crate) mod object;
mod objects {
    pub(super) mod hazard;
    pub(super) mod ladder;
    pub(super) mod markers;
    pub(super) mod mob;
    pub(super) mod picture;
    pub(super) mod portal;
    pub(super) mod props;
    pub(super) mod switch;
    pub(super) mod view;
    pub(super) mod water;
}
mod runs;
#[cfg(test)]
mod tests;
mod tilemap;
mod tiles;

use std::collections::HashMap;
use std::path::Path;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

pub(crate) use art_name::ArtName;
pub(crate) use flags::Condition;
pub(crate) use footholds::{MapFoothold, Run};
pub(crate) use object::Part;
pub(crate) use objects::hazard::MapHazard;
pub(crate) use objects::ladder::MapLadder;
pub(crate) use objects::markers::{Goal, MapCheckpoint, Spawn};
pub(crate) use objects::mob::MobSpawn;
pub(crate) use objects::picture::{MAX_LAYER, Picture, Repeat, Rgb, parallax_shift};
pub(crate) use objects::portal::MapPortal;
pub(crate) use objects::props::{Decor, Sign};
pub(crate) use objects::switch::{Switch, SwitchKind};
pub(crate) use objects::view::ViewBounds;
pub(crate) use objects::water::Pool;
pub(crate) use tilemap::{MAX_TILE_SIDE, Tile, Tilemap};
pub(crate) use tiles::{TILE_SIZE, TileLayer};

use crate::mechanics::physics::{Environment, Motion, Scenery};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::ron::{self, Version, is_default};
use crate::plumbing::files::{check_size, write_atomically};
use crate::plumbing::number::{Point, Px, is_one, list, px, weighed_list};

/// Every kind of object: its [`Part`], and its field of [`Map`]. The editor's tools are in this order.
///
/// `object_kinds!(name)` hands these rows to the macro `name`, which makes of them whatever its layer needs.
macro_rules! object_kinds {
    ($then:ident) => {
        $then! {
            Ladder in ladders,
            Portal in portals,
            Spawn in spawns,
            Goal in goal,
            Mob in mobs,
            Sign in signs,
            Water in water,
            Hazard in hazards,
            Checkpoint in checkpoints,
            Switch in switches,
            Decor in decor,
            Picture in pictures,
            View in view,
        }
    };
}
pub(crate) use object_kinds;

/// Everything in a map file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Map {
    pub version: Version,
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
    /// How many players it is made for, if one cannot finish it.
    #[serde(skip_serializing_if = "is_default")]
    pub players: Option<u8>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "list")]
    pub spawns: Vec<Spawn>,
    #[serde(skip_serializing_if = "is_default")]
    pub goal: Option<Goal>,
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
    pub checkpoints: Vec<MapCheckpoint>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "list")]
    pub switches: Vec<Switch>,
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
            players: None,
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
            switches: Vec::new(),
            decor: Vec::new(),
            signs: Vec::new(),
            pictures: Vec::new(),
            tiles: Vec::new(),
            tilemaps: Vec::new(),
        }
    }
}

/// What the theme draws unless a map hides it, as one does whose own pictures show it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ThemePart {
    Ground,
    Plants,
    Ladders,
    Water,
}

impl ThemePart {
    pub const ALL: [Self; 4] = [Self::Ground, Self::Plants, Self::Ladders, Self::Water];
}

fn runs<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Run>, D::Error> {
    weighed_list(deserializer, |run: &Run| run.points.len().max(1))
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
        let map: Self = ron::parse(text)?;
        map.check_limits()?;
        Ok(map)
    }

    /// The same map always gives the same text, with one foothold a line.
    pub fn to_ron(&self) -> String {
        let mut text = ron::write(self, 2);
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

    /// All that the physics sees of it, with every part there.
    pub fn scenery(&self) -> Scenery {
        let footholds = Vec::from_iter(self.segments().iter().map(MapFoothold::to_foothold));
        let first_floor = || footholds.iter().find(|foothold| foothold.is_floor()).map(|floor| floor.middle());
        let environment = Environment {
            spawn: self.spawns.first().map(|spawn| spawn.0.vector()).or_else(first_floor).unwrap_or_default(),
            view: self.view.left.zip(self.view.right).map(|(Px(left), Px(right))| (left, right)),
            friction: self.friction,
            underwater: self.underwater,
            water: Vec::new(),
            no_jump: self.no_jump,
            no_drop: self.no_drop,
        };
        let mut scenery = Scenery { footholds, environment, ..Scenery::default() };
        self.objects().for_each(|(_, id, object)| object.add_to(id, &mut scenery));
        scenery
    }

    pub fn motions(&self) -> impl Iterator<Item = Motion> {
        let of_lines = self.runs.iter().map(|it| it.motion).chain(self.footholds.iter().map(|it| it.motion));
        of_lines.chain(self.objects().filter_map(|(.., object)| object.motion())).flatten()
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
        let text = ron::written_over(typed, &old.to_ron(), &canonical)?;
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

    /// Changes with what the map holds, and not with its comments, its layout, its version or the name of its file.
    pub fn checksum(&self) -> u32 {
        self.checksum_after("")
    }

    /// The same, with `heading` in place of the lines up to the version.
    pub fn checksum_after(&self, heading: &str) -> u32 {
        let text = Self { name: String::new(), game_id: None, ..self.clone() }.to_ron();
        crc32fast::hash([heading, text.splitn(3, '\n').last().unwrap_or_default()].concat().as_bytes())
    }

    /// Version 1 has no `game_id`, and an import of that time has its id for a name.
    pub fn id_in_game(&self) -> Option<u32> {
        self.game_id.or_else(|| game_id(&self.name))
    }

    /// Where play starts: at its first spawn, or else in the middle of its first floor.
    pub fn start(&self) -> Point {
        let first_floor = || self.segments().into_iter().find(|segment| segment.from.0 < segment.to.0);
        let middle = || first_floor().map(|floor| floor.from.vector().midpoint(floor.to.vector()).into());
        self.spawns.first().map(|spawn| spawn.0).or_else(middle).unwrap_or_default()
    }

    pub fn has_floor(&self) -> bool {
        self.segments().iter().any(|segment| segment.from.0 < segment.to.0)
    }
}
