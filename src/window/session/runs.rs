//! A run belongs to one project. Each is kept until it is saved, so that it outlasts its window or its tab.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{ErrorSource, Notices};
use crate::data::project::{ADVENTURE, Project};
use crate::play::sim::run::path_in;
use crate::play::sim::stamp::ProjectStamp;
use crate::play::sim::timeline::Timeline;
use crate::plumbing::error::Result;
use crate::plumbing::files::{MEGABYTE, entries_of, has_ending, read_bytes, remove, rescue, write_atomically};
use crate::plumbing::platform::PAGE;

const MAX_KEPT: usize = 8;
/// Hours of play. A browser has about 5 MB for a site, and runs must leave room for saves.
const MAX_BYTES_IN_PAGE: usize = 300_000;

#[derive(Resource)]
pub(crate) struct RunKeeper {
    /// Without one, none are kept.
    folder: Option<PathBuf>,
    /// The key of the project that the window opened with. Games on one host share a browser's storage.
    game: String,
    project: Option<Project>,
    /// Making one reads every map, so it is made once.
    stamp: Option<ProjectStamp>,
    /// This run's copy, and the timeline's last tick and revision when that was written.
    copy: Option<(PathBuf, (u64, u64))>,
    /// A key has been pressed since the run began, or was saved.
    pub(super) has_play: bool,
    pub is_too_long: bool,
    /// The newest run that was left unsaved.
    pub earlier: Option<PathBuf>,
}

impl RunKeeper {
    pub(super) fn new(folder: Option<PathBuf>, project: Option<Project>) -> Self {
        let game = project.as_ref().map_or(ADVENTURE.to_owned(), Project::key);
        let mut keeper =
            Self { folder, game, project, stamp: None, copy: None, has_play: false, is_too_long: false, earlier: None };
        keeper.look_for_earlier();
        keeper
    }

    /// Oldest first. Each is named `NUMBER.GAME.txt`.
    fn kept(&self) -> Vec<PathBuf> {
        self.folder.iter().flat_map(|folder| entries_of(folder)).filter(|path| has_ending(path, &["txt"])).collect()
    }

    fn look_for_earlier(&mut self) {
        let is_own = |path: &PathBuf| self.copy.as_ref().is_some_and(|(own, _)| own == path);
        let ending = format!(".{}.txt", self.game);
        self.earlier = self.kept().into_iter().rfind(|path| path.to_string_lossy().ends_with(&ending) && !is_own(path));
    }

    pub(super) fn is_of(&self, project: &Project) -> bool {
        self.project.as_ref() == Some(project)
    }

    fn text(&mut self, timeline: &mut Timeline) -> Result<String> {
        let stamp = self.project.as_ref().map(|it| self.stamp.get_or_insert_with(|| ProjectStamp::of(it)).clone());
        timeline.run_text(self.project.clone().zip(stamp).as_ref())
    }

    /// Brings this run's copy up to date.
    fn keep(&mut self, timeline: &mut Timeline) -> Result<()> {
        let state = (timeline.span().1, timeline.revision);
        let is_due = self.has_play && !self.is_too_long && self.copy.as_ref().is_none_or(|(_, kept)| *kept != state);
        let Some(folder) = self.folder.clone().filter(|_| is_due && state.0 > 0) else { return Ok(()) };
        let text = self.text(timeline)?;
        self.is_too_long = PAGE.is_some() && text.len() > MAX_BYTES_IN_PAGE;
        if self.is_too_long {
            return Ok(());
        }
        let path = self.copy.take().map_or_else(|| self.make_room(&folder), |(path, _)| path);
        write_atomically(&self.copy.insert((path, state)).0, text.as_bytes())
    }

    /// Gives the path for one more.
    fn make_room(&self, folder: &Path) -> PathBuf {
        let kept = self.kept();
        kept.iter().rev().skip(MAX_KEPT - 1).for_each(|path| remove(path));
        let number = kept.last().and_then(|last| last.file_prefix()?.to_str()?.parse::<u32>().ok());
        folder.join(format!("{:06}.{}.txt", number.map_or(1, |last| last.saturating_add(1)), self.game))
    }

    /// Writes this run for someone else. Gives the names of the files that they need besides the project.
    pub fn save(&mut self, path: &Path, timeline: &mut Timeline) -> Result<Vec<String>> {
        // The project's files may have been edited since.
        self.stamp = None;
        let text = self.text(timeline)?;
        write_atomically(path, text.as_bytes()).map_err(|error| rescue(error, ".txt", text.as_bytes()))?;
        self.copy.take().iter().for_each(|(copy, _)| remove(copy));
        (self.has_play, self.is_too_long) = (false, false);
        let is_loose = |file: &&PathBuf| self.project.as_ref().is_none_or(|project| path_in(project, file).is_none());
        let loose = timeline.files_entered().iter().filter(is_loose).filter_map(|file| file.file_name());
        Ok(loose.map(|name| name.to_string_lossy().into_owned()).collect())
    }

    pub fn save_earlier(&mut self, path: &Path) -> Result<()> {
        if let Some(earlier) = &self.earlier {
            write_atomically(path, &read_bytes(earlier, 64 * MEGABYTE)?)?;
            remove(earlier);
        }
        self.look_for_earlier();
        Ok(())
    }
}

pub(crate) fn keep_run(mut keeper: ResMut<RunKeeper>, mut timeline: ResMut<Timeline>, mut notices: ResMut<Notices>) {
    if let Err(error) = keeper.keep(&mut timeline) {
        notices.error(ErrorSource::Other, &error);
    }
}

/// Keeps the run so far as an earlier one. What is played next is a run of `project`.
pub(super) fn end_run(world: &mut World, project: Option<Project>) {
    world.run_system_cached(keep_run).expect("the session is there");
    let mut keeper = world.resource_mut::<RunKeeper>();
    let game = keeper.game.clone();
    *keeper = RunKeeper { game, ..RunKeeper::new(keeper.folder.clone(), project) };
    keeper.look_for_earlier();
}
