//! Everything that a run begins from.

use std::path::Path;

use bevy::math::DVec2;

use super::party::MAX_PLAYERS;
use super::{Edit, Script};
use crate::data::game_files::GameFiles;
use crate::data::tuning::{Rules, Tuning};
use crate::mechanics::damage::Seed;
use crate::play::level::{Level, MapSource, check_mobs};
use crate::play::progression::Hero;
use crate::plumbing::error::{Error, Result};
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
    /// That of each player in turn. Those without one have the usual class.
    pub(crate) classes: Vec<String>,
    pub(crate) players: usize,
    pub(crate) friends: Vec<Hero>,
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
            classes: Vec::new(),
            players: 1,
            friends: Vec::new(),
        }
    }

    /// With a player for each of these classes, such as `["warrior", "magician"]`. Set the tuning first, if it has them.
    pub fn with_party(mut self, classes: &[&str]) -> Result<Self> {
        if !(1..=MAX_PLAYERS).contains(&classes.len()) {
            return Err(Error::new(format!("a party has 1 to {MAX_PLAYERS} players")));
        }
        (self.players, self.classes) = (classes.len(), classes.iter().map(|&name| name.to_owned()).collect());
        self.settle_classes().map(|()| self)
    }

    /// Spells each class as its entry does, or says that it cannot be played.
    pub(crate) fn settle_classes(&mut self) -> Result<()> {
        let catalog = &self.tuning.rules.catalog;
        self.classes.iter_mut().try_for_each(|name| catalog.find_class(name).map(|class| name.clone_from(&class.name)))
    }

    /// The rules, answering for the first player's class.
    pub(crate) fn rules(&self) -> Rules {
        let of_hero = self.hero.as_ref().map(|hero| &hero.progress.class);
        self.tuning.rules.for_class(of_hero.or(self.classes.first()).map_or("", |class| class))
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
                Edit::Class(classes) => self.classes.clone_from(classes),
                Edit::Players(count) => self.players = *count,
                Edit::Join(class) if self.players < MAX_PLAYERS => {
                    self.classes.resize(self.players, self.tuning.rules.class().name.clone());
                    self.classes.push(class.clone());
                    self.players += 1;
                }
                Edit::Friends(heroes) => self.friends.clone_from(heroes),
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
            .chain((!self.friends.is_empty()).then(|| Edit::Friends(self.friends.clone())))
            .chain((self.players > 1).then_some(Edit::Players(self.players)))
            .chain((!self.classes.is_empty()).then(|| Edit::Class(self.classes.clone())))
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
