//! Saved progress. `file` keeps a project's saves, so that none is ever lost.

mod file;
#[cfg(test)]
mod tests;

use std::path::Path;

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use super::Hero;
use crate::data::adventure::Adventure;
use crate::data::game_files::GameFiles;
use crate::data::map::game_id;
use crate::data::project::Project;
use crate::play::level::MapSource;
use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::files::ron::{self, Version};
use crate::plumbing::files::{MEGABYTE, read_text, write_atomically};
use crate::plumbing::number::Point;
pub(crate) use file::{Found, SaveFile};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Save {
    version: Version,
    /// As a portal would name it, and where the hero came into it.
    pub map: String,
    pub at: Point,
    pub hero: Hero,
    /// Those who have played along. Each comes back when a player joins as its class.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub friends: Vec<Hero>,
}

impl Save {
    /// How a file of `hunt --save-to` starts. Any other save is a player's, which that never replaces.
    pub const BOTS_HEADING: &str = "// Written by `samara hunt`.\n";

    pub fn new(map: String, at: DVec2, mut hero: Hero) -> Self {
        hero.progress.fixed.clear();
        Self { version: Version, map, at: at.into(), hero, friends: Vec::new() }
    }

    /// Its map, as one of `project`'s or one that their portals could lead to.
    pub fn source(&self, project: &Project, game: Option<&GameFiles>) -> Result<MapSource> {
        if let Some(game) = game.filter(|_| project.is_of_game()) {
            return game.find_map(&self.map).map(|id| MapSource::in_game(game, id));
        }
        let first = project.first_map()?;
        let own = project.find_map(&self.map, &first)?.map(MapSource::File);
        own.or_else(|| MapSource::File(first).neighbour(&self.map, game).ok()).ok_or_else(|| {
            Error::new(format!("the save is in the map {}, which the project no longer has", quoted(&self.map)))
        })
    }

    fn is_in(&self, project: &Project) -> bool {
        (project.game.is_some() && game_id(&self.map).is_some()) || self.source(project, None).is_ok()
    }

    /// Whether it has begun a quest, and `adventure` has all that it has begun.
    fn has_quests_of(&self, adventure: &Adventure) -> bool {
        let begun = || self.hero.progress.done.iter().chain(self.hero.progress.active.keys());
        begun().next().is_some() && begun().all(|name| adventure.quests.iter().any(|quest| quest.name == *name))
    }

    /// It is greater for one that is further on.
    fn advance(&self) -> (usize, u32, u64, usize) {
        let progress = &self.hero.progress;
        (progress.done.len(), progress.level, progress.exp, progress.active.len())
    }

    /// Whether only time has passed between them, as in a window that is left alone.
    fn is_same_play(&self, other: &Self) -> bool {
        let mut later = self.clone();
        later.hero.progress.played_ms = other.hero.progress.played_ms;
        later
            .friends
            .iter_mut()
            .zip(&other.friends)
            .for_each(|(own, it)| own.progress.played_ms = it.progress.played_ms);
        later == *other
    }

    pub fn load(path: &Path) -> Result<Self> {
        let save = ron::parse::<Self>(&read_text(path, MEGABYTE)?);
        let checked = |save: Self| {
            let friends = save.friends.into_iter().map(Hero::checked).collect::<Result<_>>()?;
            Ok(Self { hero: save.hero.checked()?, friends, ..save })
        };
        save.and_then(checked).map_err(|error| error.in_file(path))
    }

    /// For the bot's progress.
    pub fn write(&self, path: &Path) -> Result<()> {
        self.write_as(path, Self::BOTS_HEADING)
    }

    fn write_as(&self, path: &Path, heading: &str) -> Result<()> {
        write_atomically(path, format!("{heading}{}\n", ron::write(self, 3)).as_bytes())
    }
}
