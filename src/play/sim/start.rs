//! Everything that a run begins from.

use std::path::Path;

use bevy::math::DVec2;

use super::{Edit, Script};
use crate::data::game_files::GameFiles;
use crate::data::tuning::Tuning;
use crate::mechanics::damage::Seed;
use crate::play::level::{Level, MapSource, check_mobs};
use crate::play::progression::Hero;
use crate::plumbing::error::Result;
use crate::plumbing::files::is_built_in;

/// The map, constants and seed that a run begins with. The same start and keys give the same run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Start {
    /// The map.
    pub level: Level,
    /// The constants.
    pub tuning: Tuning,
    /// The seed of every random stream.
    pub seed: Seed,
    /// Where the player starts, if not at the spawn.
    pub at: Option<DVec2>,
    /// Whether the map's mobs are spawned.
    pub with_mobs: bool,
    pub(crate) clock_ms: f64,
    pub(crate) game: Option<GameFiles>,
    /// In an adventure, who plays instead of a beginner.
    pub(crate) hero: Option<Hero>,
}

impl Start {
    /// At the spawn of `level`, with its mobs, under preset `v40`.
    pub fn new(level: Level) -> Self {
        let game = level.source.game().cloned();
        Self {
            level,
            tuning: Tuning::default(),
            seed: Seed::default(),
            at: None,
            clock_ms: 0.0,
            with_mobs: true,
            game,
            hero: None,
        }
    }

    pub(crate) fn check_mobs(&self) -> Result<()> {
        if self.with_mobs { check_mobs(&self.level, &self.tuning.rules) } else { Ok(()) }
    }

    /// Takes from a script's header all but its map, its game's data and its tuning.
    pub(crate) fn follow(&mut self, header: &[Edit]) {
        for edit in header {
            match edit {
                Edit::Seed(seed) => self.seed = *seed,
                Edit::At(at) => self.at = Some(*at),
                Edit::Clock(ms) => self.clock_ms = *ms,
                Edit::Mobs(with_mobs) => self.with_mobs = *with_mobs,
                Edit::Progress(hero) => self.hero = hero.as_deref().cloned(),
                _ => {}
            }
        }
    }

    /// A script with no keys yet, whose header gives this start.
    pub(crate) fn script(&self) -> Script {
        let mut script = Script::default();
        let map = map_edit(&self.level.source);
        let tuning = Edit::to_reach(&self.tuning);
        for edit in self
            .game
            .iter()
            .map(game_edit)
            .chain(map)
            .chain(tuning)
            .chain([Edit::Seed(self.seed), Edit::Mobs(self.with_mobs)])
            .chain((self.clock_ms > 0.0).then_some(Edit::Clock(self.clock_ms)))
            .chain(self.at.map(Edit::At))
            .chain(self.hero.clone().map(|hero| Edit::Progress(Some(hero.into()))))
        {
            script.push_edit(edit);
        }
        script
    }
}

/// The map that a script's header names, or else the first built-in one.
pub(crate) fn header_map(header: &[Edit]) -> &Path {
    let named = header.iter().rev().find_map(|edit| if let Edit::Map(name) = edit { Some(&**name) } else { None });
    Path::new(named.or(Level::built_in_names().next()).unwrap_or_default())
}

pub(crate) fn header_game(header: &[Edit]) -> Option<Result<GameFiles>> {
    header
        .iter()
        .rev()
        .find_map(|edit| if let Edit::Game(folder) = edit { Some(GameFiles::open(folder.as_ref())) } else { None })
}

/// Names a map so that it is found from any folder.
pub(crate) fn map_edit(source: &MapSource) -> Option<Edit> {
    match source {
        MapSource::File(path) if is_built_in(path) => Some(Edit::Map(path.display().to_string().replace('\\', "/"))),
        MapSource::File(path) => {
            Some(Edit::Map(std::path::absolute(path).unwrap_or_else(|_| path.clone()).display().to_string()))
        }
        MapSource::BuiltIn(_) | MapSource::Game { .. } => Some(Edit::Map(source.label())),
        MapSource::Text => None,
    }
}

pub(crate) fn game_edit(game: &GameFiles) -> Edit {
    Edit::Game(game.folder().display().to_string())
}
