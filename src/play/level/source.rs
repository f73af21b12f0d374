//! Where a map comes from, and how it finds the maps that its portals name.

use std::path::{Path, PathBuf};

use bevy::prelude::{Resource, World};

use super::Level;
use crate::data::formats::{self, Conversion};
use crate::data::game_files::GameFiles;
use crate::data::map::Map;
use crate::data::project::{ADVENTURE, PROJECT_FILE, Project};
use crate::plumbing::error::{Error, Result, printable, quoted, suggestion, unknown};
use crate::plumbing::files::{folder_of, is_same_file, stem};
use crate::plumbing::names;

/// The first is where the game starts.
pub(super) const BUILT_IN: [(&str, &str); 6] = [
    ("village", include_str!("../../../maps/village.ron")),
    ("hunting-field", include_str!("../../../maps/hunting-field.ron")),
    ("jump-quest", include_str!("../../../maps/jump-quest.ron")),
    ("proving-ground", include_str!("../../../maps/proving-ground.ron")),
    ("lantern-mine", include_str!("../../../maps/lantern-mine.ron")),
    ("twin-gates", include_str!("../../../maps/twin-gates.ron")),
];

#[derive(Clone, Debug)]
pub(crate) enum MapSource {
    BuiltIn(&'static str),
    File(PathBuf),
    Game {
        game: GameFiles,
        id: u32,
        /// The last file on the way here. The maps beside it come before the game's, since they may be edited copies.
        came_from: Option<PathBuf>,
    },
    Text,
}

/// A file is the same one however its path is spelt.
impl PartialEq for MapSource {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File(a), Self::File(b)) => {
                let is_named_alike = a.file_name().zip(b.file_name()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
                a == b || (is_named_alike && is_same_file(a, b))
            }
            (Self::BuiltIn(a), Self::BuiltIn(b)) => a == b,
            (Self::Game { id: a, .. }, Self::Game { id: b, .. }) => a == b && self.game() == other.game(),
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
            Self::Game { id, .. } => format!("{id:09}"),
            Self::Text => "(no file)".to_owned(),
        }
    }

    /// As a portal would name it.
    pub fn name(&self) -> String {
        self.path().map_or_else(|| self.label(), stem)
    }

    /// What a `MAP` argument names: a file, the first map of a project or of the game's data, a built-in map, or
    /// one of `game`'s by its id or its name.
    pub fn named(path: &Path, game: Option<&GameFiles>) -> Result<Self> {
        let name = path.to_string_lossy();
        if let Some(project) = Project::at(path)? {
            return project.first_map().map(Self::File);
        } else if let Some(built_in) = Self::built_in(&name).filter(|_| !path.is_file()) {
            return Ok(built_in);
        } else if let Some(own) = GameFiles::at(path)? {
            return own.first_map().map(|id| Self::in_game(&own, id));
        }
        let is_word = !path.exists() && !name.contains(['.', '/', '\\']);
        match game.filter(|_| !path.is_file()).map(|game| game.find_map(&name).map(|id| Self::in_game(game, id))) {
            Some(found) if found.is_ok() || is_word => found,
            _ if is_word && name.parse::<u32>().is_ok() => {
                Err(Error::new("no such file; for a map's id, name the game's data with --game FOLDER").in_file(path))
            }
            _ if is_word => Err(Error::new(format!(
                "no such file, and an {}",
                unknown("built-in map", &name, Level::built_in_names().chain([ADVENTURE]))
            ))
            .in_file(path)),
            _ if path.is_dir() => Err(Error::new(format!(
                "is a folder, and no project or game data: it has no {PROJECT_FILE}, and no Map or Map.wz"
            ))
            .in_file(path)),
            _ => Ok(Self::File(path.to_owned())),
        }
    }

    pub fn in_game(game: &GameFiles, id: u32) -> Self {
        Self::Game { game: game.clone(), id, came_from: None }
    }

    pub fn game(&self) -> Option<&GameFiles> {
        if let Self::Game { game, .. } = self { Some(game) } else { None }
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
        names::find("map", name, BUILT_IN.map(|(own, _)| (own, Self::BuiltIn(own)))).ok()
    }

    /// The map that a portal in this one calls `name`: a file beside it, a built-in map, or one of the game's.
    pub fn neighbour(&self, name: &str, game: Option<&GameFiles>) -> Result<Self> {
        let file = if let Self::Game { came_from, .. } = self { came_from.as_deref() } else { self.path() };
        let in_game = || {
            let game = self.game().or(game)?;
            Some(Self::Game { game: game.clone(), id: game.map_with_id(name)?, came_from: file.map(Path::to_owned) })
        };
        let beside = file.map_or(Ok(None), |file| formats::find_beside(file, name))?;
        beside.map(Self::File).or_else(|| Self::built_in(name)).or_else(in_game).ok_or_else(|| {
            // An id that is one digit away is just another map.
            let near = file.filter(|_| name.parse::<u32>().is_err()).map(formats::maps_beside).unwrap_or_default();
            let hint = suggestion(name, near.iter().map(|map| stem(map)));
            Error::new(format!("map {} is {}{hint}", quoted(name), Self::not_found(game)))
        })
    }

    /// Where a neighbour was looked for in vain.
    pub fn not_found(game: Option<&GameFiles>) -> &'static str {
        if game.is_some() { "neither beside this one nor in the game's data" } else { "not beside this one" }
    }

    pub fn load(self) -> Result<Level> {
        let conversion = match &self {
            Self::File(path) => formats::read_one(path)?,
            Self::Game { game, id, .. } => game.load_map(*id)?,
            other => {
                let text = other.built_in_text().unwrap_or_default();
                Conversion::from(Map::from_ron(text).map_err(|error| error.in_file(other.label()))?)
            }
        };
        Ok(Level::new(conversion, self))
    }
}
