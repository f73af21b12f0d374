//! What can be asked for, and under which names it is looked for.

use std::path::{Path, PathBuf};

use bevy::math::Vec2;

use crate::data::game_files::GameFiles;
use crate::data::map::ArtName;
use crate::mechanics::damage::{Class, FIRST_CLASS, Weapon};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Wanted {
    Look(LookName),
    Theme(ArtName),
    /// Such as `sounds/jump` or `music/town`.
    Sound(String),
    /// By its path in the game's tree. It is no fault if it is not there.
    #[cfg_attr(not(feature = "sound"), allow(dead_code))]
    GameSound(GameFiles, String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct LookName {
    /// Paths under `art/`. The first that can be read is drawn.
    pub(super) names: Vec<String>,
    /// A picture that a map names by its own path, and that is taken as it is.
    pub(super) file: Option<PathBuf>,
    /// The data that it is in. Its one name is then a path in the game's tree.
    pub(super) game: Option<GameFiles>,
    /// It is no fault if the data lacks it.
    pub(super) is_optional: bool,
    /// What the game's own character wears, if it is that.
    pub outfit: Option<Vec<u32>>,
    pub(super) role: Role,
    /// Pixels of this colour are clear, as in older tilesets.
    pub(super) color_key: Option<(u8, u8, u8)>,
    /// Whether it is drawn repeating across, and down.
    pub wraps: [bool; 2],
}

/// It decides what a picture with no description means, and what stands in for a missing one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Role {
    #[default]
    Standing,
    Decor,
    Character,
    Centred,
    /// A strip that lies below or to the right of a line.
    Hanging,
}

impl Role {
    /// As a share of a frame's size, from its top left.
    pub fn usual_origin(self) -> Vec2 {
        match self {
            Self::Standing | Self::Decor | Self::Character => Vec2::new(0.5, 1.0),
            Self::Centred => Vec2::splat(0.5),
            Self::Hanging => Vec2::ZERO,
        }
    }

    pub fn stand_in(self) -> Option<&'static str> {
        match self {
            Self::Character => Some("characters/acornling"),
            Self::Decor => Some("themes/meadow/rock"),
            _ => None,
        }
    }
}

impl LookName {
    /// A part of a theme or a prop, which its name says how to draw.
    pub(super) fn part(name: &str, names: Vec<String>) -> Self {
        let (role, wraps) = match name {
            "fill" => (Role::Hanging, [true, true]),
            "side" | "ladder" | "rope" => (Role::Hanging, [false, true]),
            "top" | "conveyor" | "water" => (Role::Hanging, [true, false]),
            "under" => (Role::Standing, [true, false]),
            "cap" => (Role::Hanging, [false, false]),
            "arrow" | "bolt" | "glow" | "bubble" | "effects" | "spells" | "digits" | "miss" | "crit" => {
                (Role::Centred, [false; 2])
            }
            _ => (Role::Standing, [false; 2]),
        };
        Self { names, role, wraps, ..Self::default() }
    }

    pub fn prop(name: &str) -> Self {
        Self::part(name, vec![format!("props/{name}")])
    }

    /// A class may have a sheet for each weapon, as `archer_crossbow` is. `player` stands for the first class.
    pub fn player(class: &Class, weapon: Weapon) -> Self {
        let with = |weapon: &Weapon| format!("{}_{}", class.look(), weapon.title().replace(' ', "_"));
        let names = (class.name == FIRST_CLASS).then(|| "player".to_owned()).into_iter();
        let names = names.chain([with(&weapon), class.look().to_owned()]).chain(class.weapons.first().map(with));
        Self {
            names: names.map(|name| format!("characters/{name}")).collect(),
            role: Role::Character,
            ..Self::default()
        }
    }

    pub fn mob(look: &ArtName) -> Self {
        Self { names: vec![format!("characters/{look}")], role: Role::Character, ..Self::default() }
    }

    /// As a map names it: by its path under `art/`, or by one from the map's folder that starts with a dot.
    pub fn picture(name: &str, map_folder: &Path, color_key: Option<(u8, u8, u8)>) -> Self {
        let name = name.replace('\\', "/");
        if name.starts_with("./") || name.starts_with("../") {
            Self { file: Some(map_folder.join(name.trim_start_matches("./"))), color_key, ..Self::default() }
        } else {
            Self { names: vec![name.trim_start_matches("art/").to_owned()], color_key, ..Self::default() }
        }
    }

    /// One of the game's animations.
    pub fn in_game(game: &GameFiles, path: &str) -> Self {
        Self { names: vec![path.to_owned()], game: Some(game.clone()), ..Self::default() }
    }

    /// One that not every version has.
    pub fn perhaps_in_game(game: &GameFiles, path: &str) -> Self {
        Self { is_optional: true, ..Self::in_game(game, path) }
    }

    pub fn doll(game: &GameFiles, outfit: Vec<u32>) -> Self {
        Self { outfit: Some(outfit), ..Self::in_game(game, "Character") }
    }

    /// A folder of them: a mob, an NPC or a hidden portal.
    pub fn character_in_game(game: &GameFiles, path: &str) -> Self {
        Self { role: Role::Character, ..Self::in_game(game, path) }
    }

    /// For something of the game's that has no pixels.
    pub fn stand_in(name: &str) -> Self {
        Self { names: vec![format!("stand_ins/{name}")], ..Self::default() }
    }

    pub fn wrapping(self, wraps: [bool; 2]) -> Self {
        Self { wraps, ..self }
    }
}
