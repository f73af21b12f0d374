//! Where a map comes from, and how it finds the maps that its portals name.

use std::path::PathBuf;

use super::Level;
use crate::error::{Result, printable};
use crate::formats::{self, Conversion};
use crate::map::Map;

/// The first is where the game starts.
pub(super) const BUILT_IN: [(&str, &str); 4] = [
    ("village", include_str!("../../maps/village.ron")),
    ("hunting-field", include_str!("../../maps/hunting-field.ron")),
    ("jump-quest", include_str!("../../maps/jump-quest.ron")),
    ("proving-ground", include_str!("../../maps/proving-ground.ron")),
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MapSource {
    BuiltIn(&'static str),
    File(PathBuf),
    Text,
}

impl MapSource {
    /// As a `MAP` argument would name it.
    pub fn label(&self) -> String {
        match self {
            Self::BuiltIn(name) => (*name).to_owned(),
            Self::File(path) => printable(path.display()),
            Self::Text => "(no file)".to_owned(),
        }
    }

    pub(super) fn built_in(name: &str) -> Option<Self> {
        Level::built_in_names().find(|built_in| *built_in == name).map(Self::BuiltIn)
    }

    /// The map that a portal in this one calls `name`.
    pub fn neighbour(&self, name: &str) -> Option<Self> {
        let beside = if let Self::File(path) = self { formats::find_beside(path, name) } else { None };
        beside.map(Self::File).or_else(|| Self::built_in(name))
    }

    pub fn load(self) -> Result<Level> {
        let conversion = match &self {
            Self::File(path) => formats::read_one(path)?,
            other => {
                let text = BUILT_IN.iter().find(|(name, _)| *other == Self::BuiltIn(name)).map_or("", |(_, text)| text);
                Conversion {
                    map: Map::from_ron(text).map_err(|error| error.in_file(other.label()))?,
                    warnings: Vec::new(),
                }
            }
        };
        Ok(Level::new(conversion, self))
    }
}
