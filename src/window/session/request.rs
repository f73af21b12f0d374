//! What keys and panels can ask of the run. Each is a Bevy command, so asking takes only `Commands`.

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::playback::{edit, play_tick, with_timeline};
use super::runs::end_run;
use super::{
    AppState, Arrival, Beginning, Device, ErrorSource, Guests, Notices, OpenProject, Playback, Saving, TuningDocument,
    finish_crossing, saving,
};
use crate::data::game_files::GameFiles;
use crate::data::project::Project;
use crate::data::tuning::Tuning;
use crate::mechanics::physics::{Body, SpatialIndex};
use crate::play::combat::CombatRng;
use crate::play::level::Flags;
use crate::play::level::{Level, MapProgress, MapSource, OpenGame, check_mobs};
use crate::play::sim::party;
use crate::play::sim::run::Run;
use crate::play::sim::start::{game_edit, map_edit};
use crate::play::sim::timeline::Timeline;
use crate::play::sim::{Edit, Script, TickCount};
use crate::plumbing::error::Result;
use crate::plumbing::files::is_pack;
use crate::plumbing::number::COORDINATE;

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
    /// Make and record these, and play on from there.
    Trial(Vec<Edit>),
    /// Put the player where `start` is at its time, and play `route` with no mobs in the way.
    WatchRoute {
        start: Box<Body>,
        route: Script,
        /// The switches go back to how the map is entered.
        is_afresh: bool,
    },
    /// Give up this run, and play another from its start, under its own tuning.
    WatchRun(Arc<Run>),
    /// Go to the spawn of another map, or of a project's first. On an error the player stays in this one.
    OpenMap(MapSource),
    /// Start afresh in this map, under the project that has just been put in force.
    Restart(MapSource),
    /// End the saving of a real adventure, and carry out the request that had to wait for that.
    BeginTrial,
    /// Swap the map under the player.
    ReloadMap(Level),
    /// Play the open project's adventure for real, from a save or else anew.
    Begin(Project, Beginning),
    /// Let a friend join on this device, friends leave, or the hero change clothes. Unlike other edits, that is part of real play.
    Party(Edit, Option<Device>),
}

impl Request {
    pub fn place_player(point: DVec2) -> Self {
        Self::Edit(Edit::At(point.clamp_length_max(COORDINATE)))
    }
}

impl Command for Request {
    type Out = ();

    fn apply(self, world: &mut World) {
        let ends_saving =
            matches!(self, Self::Seek(_) | Self::StepBack | Self::Edit(_) | Self::Trial(_) | Self::WatchRoute { .. });
        if ends_saving && world.resource::<Saving>().is_live() {
            return world.resource_mut::<Saving>().hold(self);
        }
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
            Self::Edit(change) => show_error(edit(world, vec![change]), world),
            Self::Trial(edits) => {
                Self::TakeOver.apply(world);
                show_error(edit(world, edits), world);
            }
            Self::WatchRoute { start, route, is_afresh } => watch_route(world, &start, route, is_afresh),
            Self::WatchRun(run) => watch_run(world, &run),
            Self::OpenMap(source) => show_error(open_map(world, source), world),
            Self::Restart(source) => show_error(restart(world, &source), world),
            Self::BeginTrial => {
                saving::stop(world);
                world.resource_mut::<Saving>().held.take().into_iter().for_each(|held| held.apply(world));
            }
            Self::Begin(project, beginning) => show_error(saving::begin(world, &project, beginning), world),
            Self::Party(change, device) => {
                let was_altered = world.resource::<Timeline>().is_altered;
                let made = edit(world, vec![change]);
                world.resource_mut::<Timeline>().is_altered = was_altered;
                saving::after_tick(world, false);
                device
                    .filter(|_| made.is_ok())
                    .into_iter()
                    .for_each(|device| world.resource_mut::<Guests>().seat(device));
                show_error(made, world);
            }
            Self::ReloadMap(level) => with_timeline(world, |timeline, world| timeline.reload(level, world)),
        }
    }
}

pub(super) fn show_error(result: Result<()>, world: &mut World) {
    result.unwrap_or_else(|error| world.resource_mut::<Notices>().error(ErrorSource::Other, &error));
}

fn watch_route(world: &mut World, start: &Body, route: Script, is_afresh: bool) {
    Request::TakeOver.apply(world);
    if world.resource::<MapProgress>().with_mobs {
        world.resource_mut::<Playback>().restore_mobs = true;
    }
    let clock = world.resource::<SpatialIndex>().is_timed().then_some(Edit::Clock(start.clock_ms));
    let mut edits = Vec::new();
    if is_afresh && !world.resource::<Level>().wiring.is_empty() {
        edits.extend(map_edit(&world.resource::<Level>().source));
        edits.extend(world.resource::<Flags>().names_on().into_iter().map(|name| Edit::Flag(name, false)));
    }
    edits.extend(clock.into_iter().chain([Edit::Mobs(false), Edit::At(start.position())]));
    match edit(world, edits) {
        Ok(()) => world.resource_mut::<Timeline>().queue(route),
        Err(error) => world.resource_mut::<Notices>().error(ErrorSource::Other, &error),
    }
}

fn watch_run(world: &mut World, run: &Run) {
    saving::stop(world);
    end_run(world, world.resource::<OpenProject>().current.clone());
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
pub(super) fn game_of(source: &MapSource, project: Option<&Project>) -> Result<Option<GameFiles>> {
    match (project, source.path()) {
        (Some(project), _) => project.game.as_deref().filter(|folder| folder.exists()).map(GameFiles::open).transpose(),
        (None, Some(path)) => Ok(GameFiles::at(path)?.or_else(|| GameFiles::around(path))),
        (None, None) => Ok(source.game().cloned()),
    }
}

/// What opening a map or a project would lead to. All of it has been read, so opening it will not stop halfway.
pub(super) struct Destination {
    level: Level,
    game: Option<GameFiles>,
    /// Its project, if that has to be opened too.
    project: Option<Project>,
}

impl Destination {
    pub fn check(source: &MapSource, world: &World) -> Result<Self> {
        let project = source.path().map_or(Ok(None), Project::around)?;
        let game = game_of(source, project.as_ref())?;
        let named = |path| MapSource::named(path, game.as_ref().or(OpenGame::of(world)));
        let level = source.path().map_or_else(|| Ok(source.clone()), named)?.latest(world)?;
        // A pack may have been replaced by a newer one.
        let (current, is_pack) = (&world.resource::<OpenProject>().current, source.path().is_some_and(is_pack));
        let project = project.filter(|project| Some(project) != current.as_ref() || is_pack);
        let own = project.as_ref().map(Tuning::of_project).transpose()?;
        let rules = &own.as_ref().unwrap_or(&world.resource::<TuningDocument>().tuning).rules;
        check_mobs(&level, rules)?;
        // A player can mend nothing in a pack, so a broken map must not wait for them behind a portal.
        for map in project.iter().filter(|_| is_pack).flat_map(Project::maps) {
            check_mobs(&MapSource::File(map).load()?, rules)?;
        }
        Ok(Self { level, game, project })
    }
}

fn open_map(world: &mut World, source: MapSource) -> Result<()> {
    let Destination { level, game, project } = Destination::check(&source, world)?;
    if let Some(project) = project {
        world.resource_mut::<OpenProject>().arrivals.push_back(Arrival::Project(project, level.source));
        return Ok(());
    }
    // With no ships and no taxis, this is how a hero gets about in the game's own world.
    let is_journey = world.resource::<OpenProject>().current.as_ref().is_some_and(Project::is_of_game)
        && level.source.game().is_some_and(|own| Some(own) == OpenGame::of(world));
    if world.resource::<Saving>().is_live() && !is_journey {
        world.resource_mut::<Saving>().hold(Request::OpenMap(source));
        return Ok(());
    }
    let game = game.filter(|game| Some(game) != OpenGame::of(world));
    // The keys that a rewind went back over were for another map.
    with_timeline(world, |timeline, world| timeline.take_over(world));
    let was_altered = world.resource::<Timeline>().is_altered;
    edit(world, game.iter().map(game_edit).chain(map_edit(&level.source)).collect())?;
    if is_journey {
        world.resource_mut::<Timeline>().is_altered = was_altered;
        saving::after_tick(world, true);
    }
    world.resource_mut::<NextState<AppState>>().set(AppState::Playing);
    let success = match level.warnings.len() {
        0 => format!("Opened {}", level.name()),
        count => format!("Opened {}, with {count} warnings: see the Level tab", level.name()),
    };
    world.resource_mut::<Notices>().report(ErrorSource::Other, Ok(()), success);
    Ok(())
}

/// The edits here replace all that came before them, so a saved run can begin with them.
pub(super) fn restart(world: &mut World, source: &MapSource) -> Result<()> {
    let project = world.resource::<OpenProject>().current.clone();
    let game = game_of(source, project.as_ref())?.or_else(|| OpenGame::of(world).cloned());
    let spawn = source.clone().latest(world)?.spawn_point();
    finish_crossing(world);
    saving::stop(world);
    end_run(world, project);
    with_timeline(world, |timeline, world| timeline.take_over(world));
    world.resource_mut::<Playback>().bot = None;
    let mut edits = vec![Edit::Start];
    edits.extend(Edit::to_reach(&world.resource::<TuningDocument>().tuning));
    edits.extend(
        game.iter().map(game_edit).chain([Edit::Seed(world.resource::<CombatRng>().seed)]).chain(map_edit(source)),
    );
    edits.extend(party::alone(world));
    let lead = party::members(world).first().map(|&lead| party::class_of(lead, world)).unwrap_or_default();
    let rules = &world.resource::<TuningDocument>().tuning.rules;
    let class = rules.catalog.find_class(&lead).ok().filter(|class| *class != rules.class());
    edits.extend(class.map(|class| Edit::Class(vec![class.name.clone()])));
    edits.extend([Edit::Mobs(world.resource::<MapProgress>().with_mobs), Edit::Progress(None), Edit::At(spawn)]);
    edit(world, edits)
}
