//! Playtesters' runs: plays each in the background, for `panel` to list and `drawing` to lay over the map.

mod drawing;
mod panel;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Color32;

pub(super) use drawing::draw;
pub(super) use panel::RunsPanel;

use super::Tab;
use crate::analysis::playtest::{Incident, Playtest, Stay};
use crate::data::project::Project;
use crate::play::level::{Level, OpenGame};
use crate::play::sim::run::{Run, is_run};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::{files_under, is_same_file};
use crate::plumbing::platform::{Background, DROPPED, HOST};
use crate::window::session::{AppState, ErrorSource, Notices, OpenProject, RunFiles};
use crate::window::view::StudioSwitch;
use crate::window::view::dialogs::Dialogs;
use crate::window::view::hud::style::{CREAM, GOLD, GREEN, RED};

const MAX_RUNS: usize = 100;

struct OpenRun {
    file: PathBuf,
    run: Arc<Run>,
    playtest: Playtest,
    color: Color32,
    is_shown: bool,
}

#[derive(Resource, Default)]
pub(super) struct Runs {
    /// The one that they are runs of.
    project: Option<Project>,
    open: Vec<OpenRun>,
    /// One is played at a time.
    opening: Option<Background<Result<OpenRun>>>,
}

impl Runs {
    /// Those that are shown, each with its stay in `level`.
    fn stays_in<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = (&'a OpenRun, &'a Stay)> {
        let shown = self.open.iter().filter(|run| run.is_shown);
        shown.filter_map(|run| Some((run, run.playtest.stays.iter().find(|stay| stay.source == level.source)?)))
    }
}

const INCIDENTS: [(Incident, &str, Color32); 5] = [
    (Incident::Fell, "fell", GOLD),
    (Incident::Hurt, "hurt", RED),
    (Incident::KnockedOut, "knocked out", Color32::from_rgb(215, 120, 255)),
    (Incident::GaveUp, "gave up", CREAM),
    (Incident::Finished, "finished", GREEN),
];

/// As in `12:05`.
fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Runs>().init_resource::<RunFiles>().add_systems(Update, (open_next, collect).chain());
}

fn open_next(
    (mut runs, mut files, mut notices): (ResMut<Runs>, ResMut<RunFiles>, ResMut<Notices>),
    (open, level, game, dialogs): (Res<OpenProject>, Res<Level>, Res<OpenGame>, Res<Dialogs>),
) {
    if open.is_changed() && runs.project != open.current {
        *runs = Runs { project: open.current.clone(), ..default() };
    }
    // Their project may have been dropped with them.
    if runs.opening.is_some() || files.0.is_empty() || !open.arrivals.is_empty() || dialogs.is_leaving() {
        return;
    }
    let file = files.0.remove(0);
    runs.open.retain(|run| !is_same_file(&run.file, &file));
    if runs.open.len() >= MAX_RUNS {
        files.0.clear();
        let error = Error::new(format!("is not opened: the limit is {MAX_RUNS} runs at once"));
        return notices.error(ErrorSource::Other, &error.in_file(file));
    } else if file.is_dir() {
        let inside = Vec::from_iter(files_under(&file).into_iter().filter(|path| is_run(path)));
        if inside.is_empty() {
            notices.error(ErrorSource::Other, &Error::new("has no runs in it").in_file(file));
        }
        return files.0.extend(inside);
    }
    let maps = if HOST.has_disk { level.source.folder() } else { DROPPED.as_ref() }.to_owned();
    let (project, game) = (open.current.clone(), game.game.as_ref().map(|game| game.folder().to_owned()));
    let color = drawing::unused_color(&Vec::from_iter(runs.open.iter().map(|run| run.color)));
    runs.opening = Some(Background::start(async move {
        let run = Arc::new(Run::load(&file, project.as_ref(), &maps, game.as_deref())?);
        Ok(OpenRun { playtest: Playtest::of(&run).await, file, run, color, is_shown: true })
    }));
}

fn collect(
    (mut runs, mut notices): (ResMut<Runs>, ResMut<Notices>),
    (mut studio, mut tab, mut state): (ResMut<StudioSwitch>, ResMut<Tab>, ResMut<NextState<AppState>>),
) {
    let Some(opened) = runs.opening.as_mut().and_then(Background::poll) else { return };
    runs.opening = None;
    match opened {
        Err(error) => notices.error(ErrorSource::Other, &error),
        Ok(run) => {
            // The first one shows where they all go.
            if runs.open.is_empty() && !studio.is_open {
                (studio.is_open, *tab) = (true, Tab::Level);
                state.set(AppState::Playing);
            }
            let name = run.file.file_name().unwrap_or_default().display();
            run.playtest.warnings.iter().take(1).for_each(|warning| notices.warn(format!("{name}: {warning}")));
            // In a page, a file that is dropped again has a new path.
            runs.open.retain(|old| old.run != run.run || old.file.file_name() != run.file.file_name());
            runs.open.push(run);
        }
    }
}
