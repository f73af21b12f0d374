//! Where a map comes from, and how it finds the maps that its portals name.

use std::path::{Path, PathBuf};

use bevy::prelude::{Resource, World};

use super::Level;
use crate::error::{Error, Result, printable, unknown};
use crate::files::{folder_of, is_same_file};
use crate::formats::{self, Conversion};
use crate::map::Map;
use crate::project::{PROJECT_FILE, Project};

/// The first is where the game starts.
pub(super) const BUILT_IN: [(&str, &str); 4] = [
    ("village", include_str!("../../maps/village.ron")),
    ("hunting-field", include_str!("../../maps/hunting-field.ron")),
    ("jump-quest", include_str!("../../maps/jump-quest.ron")),
    ("proving-ground", include_str!("../../maps/proving-ground.ron")),
];

#[derive(Clone, Debug)]
pub(crate) enum MapSource {
    BuiltIn(&'static str),
    File(PathBuf),
    Text,
}

/// A file is the same one however its path is spelt.
impl PartialEq for MapSource {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File(a), Self::File(b)) => a == b || (a.file_name() == b.file_name() && is_same_file(a, b)),
            (Self::BuiltIn(a), Self::BuiltIn(b)) => a == b,
            (a, b) => matches!((a, b), (Self::Text, Self::Text)),
        }
    }
}

/// The maps that are open in the editor. Portals lead to these, and not to what their files hold.
#[derive(Resource, Default)]
pub(crate) struct EditedMaps(pub Vec<Level>);

impl MapSource {
    /// As a `MAP` argument would name it.
    pub fn label(&self) -> String {
        match self {
            Self::BuiltIn(name) => (*name).to_owned(),
            Self::File(path) => printable(path.display()),
            Self::Text => "(no file)".to_owned(),
        }
    }

    /// What a `MAP` argument names: a file, a project's first map, or a built-in map.
    pub fn named(path: &Path) -> Result<Self> {
        if let Some(project) = Project::at(path)? {
            return project.first_map().map(Self::File);
        }
        let name = path.to_string_lossy();
        match Self::built_in(&name) {
            Some(built_in) if !path.is_file() => Ok(built_in),
            None if !path.exists() && !name.contains(['.', '/', '\\']) => Err(Error::new(format!(
                "no such file, and an {}",
                unknown("built-in map", &name, Level::built_in_names())
            ))
            .in_file(path)),
            None if path.is_dir() => {
                Err(Error::new(format!("is a folder, and no project: it has no {PROJECT_FILE}")).in_file(path))
            }
            _ => Ok(Self::File(path.to_owned())),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// Where the pictures are that it names by their paths.
    pub fn folder(&self) -> &Path {
        self.path().map_or(Path::new("."), folder_of)
    }

    /// The text of a built-in map.
    pub fn built_in_text(&self) -> Option<&'static str> {
        BUILT_IN.iter().find(|(name, _)| *self == Self::BuiltIn(name)).map(|(_, text)| *text)
    }

    /// As it is in the editor, or else as it is in its file.
    pub fn latest(self, world: &World) -> Result<Level> {
        let edited =
            world.get_resource::<EditedMaps>().and_then(|edited| edited.0.iter().find(|level| level.source == self));
        edited.cloned().map_or_else(|| self.load(), Ok)
    }

    fn built_in(name: &str) -> Option<Self> {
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
                let text = other.built_in_text().unwrap_or_default();
                Conversion {
                    map: Map::from_ron(text).map_err(|error| error.in_file(other.label()))?,
                    warnings: Vec::new(),
                }
            }
        };
        Ok(Level::new(conversion, self))
    }
}
