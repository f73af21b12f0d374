//! Saves a real adventure as it is played. A run that the studio has touched is only a trial, and is never saved.

use std::path::PathBuf;

use bevy::prelude::*;

use super::playback::{edit, with_timeline};
use super::request::{game_of, restart};
use super::{ErrorSource, MapDocument, MapDocuments, Notices, Playback, Request, RunKeeper, TuningDocument};
use crate::data::adventure::Adventure;
use crate::data::game_files::FIRST_OUTFIT;
use crate::data::game_files::GameLayer;
use crate::data::project::Project;
use crate::play::level::{self, Level, MapSource, OpenGame};
use crate::play::progression::{Found, Hero, Save, SaveFile};
use crate::play::sim::Edit;
use crate::play::sim::party;
use crate::play::sim::start::{game_edit, map_edit};
use crate::play::sim::timeline::Timeline;
use crate::plumbing::error::Result;
use crate::plumbing::number::Point;

#[derive(Resource)]
pub(crate) struct Saving {
    folder: Option<PathBuf>,
    /// While the run is real: its file, and the progress as of its last tick.
    live: Option<(SaveFile, Save)>,
    /// It would end the saving, so it waits for the player's answer.
    pub held: Option<Request>,
}

impl Saving {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, live: None, held: None }
    }

    pub fn is_live(&self) -> bool {
        self.live.is_some()
    }

    pub(super) fn hold(&mut self, request: Request) {
        self.held = Some(request);
    }

    pub fn file_of(&self, project: &Project) -> Option<SaveFile> {
        self.folder.as_ref().map(|folder| SaveFile::of(project, folder))
    }

    pub fn find(&self, project: &Project, adventure: Option<&Adventure>) -> Found {
        self.folder.as_ref().map(|folder| SaveFile::find(project, adventure, folder)).unwrap_or_default()
    }

    /// Gives what there is to tell the player.
    pub fn write(&mut self) -> Result<Option<&'static str>> {
        let Some((file, save)) = &mut self.live else { return Ok(None) };
        let was_aside = file.is_aside();
        file.write(save)?;
        Ok((file.is_aside() && !was_aside).then_some(
            "This adventure has been played in another window too. Your progress here is kept under Other saves, on the title screen",
        ))
    }

    pub fn write_and_tell(&mut self, notices: &mut Notices) {
        match self.write() {
            Ok(news) => news.into_iter().for_each(|news| notices.warn(news.to_owned())),
            Err(error) => notices.error(ErrorSource::Other, &error),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Beginning {
    From(Box<Save>),
    /// As this class.
    New(String),
}

/// The project's tuning must be open.
pub(super) fn begin(world: &mut World, project: &Project, beginning: Beginning) -> Result<()> {
    let (save, class) = match beginning {
        Beginning::From(save) => (Some(*save), None),
        Beginning::New(class) => (None, Some(class)),
    };
    stop(world);
    let game = game_of(&MapSource::Text, Some(project))?;
    let first = || match game.as_ref().filter(|_| project.is_of_game()) {
        Some(game) => game.first_map().map(|id| MapSource::in_game(game, id)),
        None => project.first_map().map(MapSource::File),
    };
    if !world.resource::<RunKeeper>().is_of(project) {
        restart(world, &first()?)?;
    }
    let place = save.as_ref().and_then(|save| {
        let source = save.source(project, game.as_ref());
        let note = |error| world.resource_mut::<Notices>().warn(format!("{error}, so you start from its first"));
        Some((source.map_err(note).ok()?, save.at.vector()))
    });
    let source = place.as_ref().map_or_else(first, |(it, _)| Ok(it.clone()))?;
    let mut hero = save.as_ref().map(|save| Box::new(save.hero.clone()));
    let rules = &world.resource::<TuningDocument>().tuning.rules;
    let rules = game.clone().map_or(rules.clone(), |game| GameLayer::of(game).over(rules));
    if let Some(refund) = hero.as_mut().and_then(|hero| hero.progress.refund_lost_skills(&rules)) {
        world.resource_mut::<Notices>().toast(refund);
    }
    let game = game.filter(|game| Some(game) != OpenGame::of(world));
    let lead = party::members(world).first().map(|&lead| party::class_of(lead, world));
    let mut party = party::alone(world);
    party.extend(save.iter().filter(|it| !it.friends.is_empty()).map(|it| Edit::Friends(it.friends.clone())));
    party.extend(class.filter(|class| Some(class) != lead.as_ref()).map(|class| Edit::Class(vec![class])));
    let edits = game
        .iter()
        .map(game_edit)
        .chain(map_edit(&source))
        .chain(party)
        .chain([Edit::Mobs(true), Edit::Progress(hero)]);
    with_timeline(world, |timeline, world| timeline.take_over(world));
    edit(world, edits.chain(place.map(|(_, at)| Edit::At(at))).collect())?;
    if project.is_of_game() && save.is_none() {
        // Data with no character has nothing to wear.
        _ = edit(world, vec![Edit::Wear(FIRST_OUTFIT.into())]);
        world.resource_mut::<Notices>().toast("The menu has a dressing room, and takes you to any map");
    }
    world.resource_mut::<Timeline>().is_altered = false;
    let mut playback = world.resource_mut::<Playback>();
    playback.paused = false;
    playback.speed = 1.0;
    playback.bot = None;

    let mut file = world.resource::<Saving>().file_of(project);
    file.iter_mut().try_for_each(|file| file.begin(save.as_ref()))?;
    world.resource_mut::<Saving>().live = file.zip(present(world, None));
    world.resource_mut::<Saving>().write().map(drop)
}

/// `at` is where the hero came into this map, if not just now.
fn present(world: &mut World, at: Option<Point>) -> Option<Save> {
    let at = at.map(Point::vector).or_else(|| Some(level::player_body(world)?.position()))?;
    let mut save = Save::new(world.resource::<Level>().source.name(), at, Hero::of(world)?);
    save.friends = party::friends(world);
    Some(save)
}

/// Writes the last tick that was real, and saves no more.
pub(super) fn stop(world: &mut World) {
    write(world);
    world.resource_mut::<Saving>().live = None;
}

fn write(world: &mut World) {
    world.resource_scope(|world, mut saving: Mut<Saving>| saving.write_and_tell(&mut world.resource_mut::<Notices>()));
}

/// Writes at a portal, a level, a quest and a change of outfit.
pub(super) fn after_tick(world: &mut World, has_crossed: bool) {
    let Some((_, last)) = &world.resource::<Saving>().live else { return };
    let milestones = |save: &Save| {
        let levels: u32 = save.friends.iter().chain([&save.hero]).map(|hero| hero.progress.level).sum();
        (levels, save.hero.progress.done.len(), save.hero.progress.outfit.clone())
    };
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
