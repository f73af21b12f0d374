//! Saves a real adventure as it is played. A run that the studio has touched is only a trial, and is never saved.

use std::path::PathBuf;

use bevy::prelude::*;

use super::playback::{edit, with_timeline};
use super::{ErrorSource, MapDocument, MapDocuments, Notices, Playback};
use crate::error::Result;
use crate::level::{self, Level, MapSource, OpenGame};
use crate::map::Point;
use crate::progression::{Found, Hero, Save, SaveFile};
use crate::project::Project;
use crate::sim::Edit;
use crate::sim::start::{game_edit, map_edit};
use crate::sim::timeline::Timeline;

#[derive(Resource)]
pub(crate) struct Saving {
    folder: Option<PathBuf>,
    /// While the run is real: its file, and the progress as of its last tick.
    live: Option<(SaveFile, Save)>,
}

impl Saving {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, live: None }
    }

    pub fn is_live(&self) -> bool {
        self.live.is_some()
    }

    fn file_of(&self, project: &Project) -> Option<SaveFile> {
        self.folder.as_ref().map(|folder| SaveFile::of(project, folder))
    }

    pub fn find(&self, project: &Project) -> Found {
        self.file_of(project).map(|file| file.read()).unwrap_or_default()
    }

    pub fn write(&self) -> Result<()> {
        self.live.iter().try_for_each(|(file, save)| file.write(save))
    }
}

/// Goes on from `save`, or else starts anew. The project's tuning must be open.
pub(super) fn begin(world: &mut World, project: &Project, save: Option<Save>) -> Result<()> {
    stop(world);
    let game = super::request::game_of(&MapSource::Text, Some(project))?;
    let place = save.as_ref().and_then(|save| {
        let source = save.source(project, game.as_ref());
        let note = |error| world.resource_mut::<Notices>().warn(format!("{error}, so you start from its first"));
        Some((source.map_err(note).ok()?, save.at.vector()))
    });
    let source = place.as_ref().map_or_else(|| project.first_map().map(MapSource::File), |(it, _)| Ok(it.clone()))?;
    let (is_new, hero) = (save.is_none(), save.map(|save| save.hero.into()));
    let game = game.filter(|game| Some(game) != OpenGame::of(world));
    let edits = game.iter().map(game_edit).chain(map_edit(&source)).chain([Edit::Mobs(true), Edit::Progress(hero)]);
    with_timeline(world, |timeline, world| timeline.take_over(world));
    edit(world, edits.chain(place.map(|(_, at)| Edit::At(at))).collect())?;
    world.resource_mut::<Timeline>().is_altered = false;
    let mut playback = world.resource_mut::<Playback>();
    playback.paused = false;
    playback.speed = 1.0;
    playback.bot = None;

    let file = world.resource::<Saving>().file_of(project);
    file.iter().filter(|_| is_new).try_for_each(SaveFile::start_over)?;
    world.resource_mut::<Saving>().live = file.zip(present(world, None));
    world.resource::<Saving>().write()
}

/// `at` is where the hero came into this map, if not just now.
fn present(world: &mut World, at: Option<Point>) -> Option<Save> {
    let at = at.map(Point::vector).or_else(|| Some(level::player_body(world)?.position()))?;
    Some(Save::new(world.resource::<Level>().source.name(), at, Hero::of(world)?))
}

/// Writes the last tick that was real, and saves no more.
pub(super) fn stop(world: &mut World) {
    write(world);
    world.resource_mut::<Saving>().live = None;
}

fn write(world: &mut World) {
    if let Err(error) = world.resource::<Saving>().write() {
        world.resource_mut::<Notices>().error(ErrorSource::Other, &error);
    }
}

/// Writes at a portal, a level and a quest.
pub(super) fn after_tick(world: &mut World, has_crossed: bool) {
    let Some((_, last)) = &world.resource::<Saving>().live else { return };
    let milestones = |save: &Save| (save.hero.progress.level, save.hero.progress.done.len());
    let (at, before) = (Some(last.at).filter(|_| !has_crossed), milestones(last));
    let has_edits = world.resource::<MapDocuments>().open.iter().any(MapDocument::is_unsaved);
    let is_real = !world.resource::<Timeline>().is_altered && !has_edits;
    let Some(now) = present(world, at).filter(|_| is_real) else {
        stop(world);
        return world.resource_mut::<Notices>().toast(
            "Your progress is saved as it was. This run is now a trial: Continue, on the title screen, goes back",
        );
    };
    let is_due = has_crossed || milestones(&now) != before;
    world.resource_mut::<Saving>().live.iter_mut().for_each(|(_, last)| last.clone_from(&now));
    if is_due {
        write(world);
    }
}
