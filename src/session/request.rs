//! What keys and panels can ask of the run. Each is a Bevy command, so asking takes only `Commands`.

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::playback::{edit, play_tick, with_timeline};
use super::{ErrorSource, Notices, OpenProject, Playback, TuningDocument, finish_crossing, saving};
use crate::error::Result;
use crate::files::is_pack;
use crate::game::Game;
use crate::level::{Level, MapProgress, MapSource, OpenGame};
use crate::map::limits::COORDINATE;
use crate::physics::{Body, SpatialIndex};
use crate::progression::Save;
use crate::project::Project;
use crate::sim::run::Run;
use crate::sim::start::{game_edit, map_edit};
use crate::sim::timeline::Timeline;
use crate::sim::{Edit, Script, TickCount};

pub(crate) enum Request {
    /// Pause at this tick.
    Seek(u64),
    /// Pause one tick earlier.
    StepBack,
    /// Pause after one more tick.
    StepForward,
    /// Play on from here, dropping any recorded keys that lie ahead.
    TakeOver,
    /// Make and record an edit.
    Edit(Edit),
    /// Put the player where `start` is at its time, and play `route` with no mobs in the way.
    WatchRoute { start: Box<Body>, route: Script },
    /// Give up this run, and play another from its start, under its own tuning.
    WatchRun(Arc<Run>),
    /// Go to the spawn of another map, or of a project's first. On an error the player stays in this one.
    OpenMap(MapSource),
    /// Swap the map under the player.
    ReloadMap(Level),
    /// Play the open project's adventure for real, from a save or else anew.
    Begin(Project, Option<Box<Save>>),
}

impl Request {
    pub fn place_player(point: DVec2) -> Self {
        Self::Edit(Edit::At(point.clamp_length_max(COORDINATE)))
    }
}

impl Command for Request {
    type Out = ();

    fn apply(self, world: &mut World) {
        match self {
            Self::Seek(tick) => {
                with_timeline(world, |timeline, world| timeline.seek(tick, world));
                world.resource_mut::<Playback>().paused = true;
            }
            Self::StepBack => Self::Seek(world.resource::<TickCount>().0.saturating_sub(1)).apply(world),
            Self::StepForward => {
                finish_crossing(world);
                play_tick(world);
                world.resource_mut::<Playback>().paused = true;
            }
            Self::TakeOver => {
                with_timeline(world, |timeline, world| timeline.take_over(world));
                world.resource_mut::<Playback>().paused = false;
            }
            Self::Edit(change) => {
                if let Err(error) = edit(world, vec![change]) {
                    world.resource_mut::<Notices>().error(ErrorSource::Other, &error);
                }
            }
            Self::WatchRoute { start, route } => watch_route(world, &start, route),
            Self::WatchRun(run) => watch_run(world, &run),
            Self::OpenMap(source) => open_map(world, &source),
            Self::Begin(project, save) => {
                if let Err(error) = saving::begin(world, &project, save.map(|save| *save)) {
                    world.resource_mut::<Notices>().error(ErrorSource::Other, &error);
                }
            }
            Self::ReloadMap(level) => with_timeline(world, |timeline, world| timeline.reload(level, world)),
        }
    }
}

fn watch_route(world: &mut World, start: &Body, route: Script) {
    Request::TakeOver.apply(world);
    if world.resource::<MapProgress>().with_mobs {
        world.resource_mut::<Playback>().restore_mobs = true;
    }
    let clock = world.resource::<SpatialIndex>().is_timed().then_some(Edit::Clock(start.clock_ms));
    match edit(world, clock.into_iter().chain([Edit::Mobs(false), Edit::At(start.position())]).collect()) {
        Ok(()) => world.resource_mut::<Timeline>().queue(route),
        Err(error) => world.resource_mut::<Notices>().error(ErrorSource::Other, &error),
    }
}

fn watch_run(world: &mut World, run: &Run) {
    saving::stop(world);
    with_timeline(world, |timeline, world| {
        timeline.restart(&run.start, world);
        timeline.queue(run.script.clone());
    });
    // It has no file, so that an old run's values cannot be saved over newer ones.
    if world.resource::<TuningDocument>().tuning != run.start.tuning || run.script.edits().any(Edit::changes_tuning) {
        world.insert_resource(TuningDocument::new(&run.start.tuning, None, default()));
        world.resource_mut::<Notices>().toast("The tuning is now the one that the run was played with");
    }
    let last_tick = world.resource::<Playback>().last_tick;
    world.insert_resource(Playback::until(last_tick));
}

/// The game's data that a map brings with it.
pub(super) fn game_of(source: &MapSource, project: Option<&Project>) -> Result<Option<Game>> {
    match (project, source.path()) {
        (Some(project), _) => project.game.as_deref().filter(|folder| folder.exists()).map(Game::open).transpose(),
        (None, Some(path)) => Ok(Game::at(path)?.or_else(|| Game::around(path))),
        (None, None) => Ok(source.game().cloned()),
    }
}

fn open_map(world: &mut World, source: &MapSource) {
    let project = source.path().map_or(Ok(None), Project::around);
    let result = project.and_then(|project| {
        let game = game_of(source, project.as_ref())?.filter(|game| Some(game) != OpenGame::of(world));
        edit(world, game.iter().map(game_edit).chain(map_edit(source)).collect())?;
        world.resource_mut::<Playback>().in_title = false;
        let mut open = world.resource_mut::<OpenProject>();
        // A pack may have been replaced by a newer one.
        open.next =
            project.filter(|project| Some(project) != open.current.as_ref() || source.path().is_some_and(is_pack));
        Ok(())
    });
    let level = world.resource::<Level>();
    let success = match level.warnings.len() {
        0 => format!("Opened {}", level.name()),
        count => format!("Opened {}, with {count} warnings: see the Level tab", level.name()),
    };
    world.resource_mut::<Notices>().report(ErrorSource::Other, result, success);
}
