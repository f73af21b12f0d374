//! Opens files that are dropped on the window, and reloads files that change on disk.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::{DataFile, ErrorSource, MapDocuments, Notices, OpenProject, PinnedTuning, Request, TuningDocument};
use crate::analysis::adventure_faults;
use crate::files::Watch;
use crate::level::{Level, MapSource, OpenGame};
use crate::sim::run::is_run;

const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// Playtesters' runs that are yet to be opened. It is only there when the studio is.
#[derive(Resource, Default)]
pub(crate) struct RunFiles(pub Vec<PathBuf>);

pub(super) fn plugin(app: &mut App) {
    // A map is watched from the frame that it is entered, so that no early save is missed.
    let map_is_due = on_real_timer(POLL_INTERVAL).or_eager(resource_changed::<Level>);
    app.add_message::<FileDragAndDrop>()
        .add_systems(
            PreUpdate,
            (
                poll_map.run_if(map_is_due),
                (poll_documents, super::back_up).chain().run_if(on_real_timer(POLL_INTERVAL)),
            ),
        )
        .add_systems(PreUpdate, open_dropped);
}

/// Maps that were left are still watched, since a rewind brings one back as it was.
fn poll_map(
    mut commands: Commands,
    level: Res<Level>,
    maps: Res<MapDocuments>,
    mut notices: ResMut<Notices>,
    mut watches: Local<HashMap<PathBuf, Watch>>,
    mut last: Local<Option<MapSource>>,
) {
    if last.replace(level.source.clone()).as_ref() != Some(&level.source) {
        notices.errors.remove(&ErrorSource::Map);
    }
    if let MapSource::File(path) = &level.source
        && watches.entry(path.clone()).or_insert_with(|| Watch::new(path)).changed()
        && maps.get(&level.source).is_none()
    {
        let result = level.source.clone().load().map(|level| commands.queue(Request::ReloadMap(level)));
        notices.report(ErrorSource::Map, result, "Map reloaded");
    }
}

fn poll_documents(
    mut commands: Commands,
    mut document: ResMut<TuningDocument>,
    mut data: ResMut<DataFile>,
    mut pinned: ResMut<PinnedTuning>,
    mut maps: ResMut<MapDocuments>,
    mut notices: ResMut<Notices>,
) {
    for map in &mut maps.open {
        if let Some(result) = map.poll() {
            notices.report(
                ErrorSource::Map,
                result,
                if map.has_conflict() { "The map's file has changed" } else { "Map reloaded" },
            );
        }
    }
    if let Some(result) = document.poll(&data) {
        let outcome = if document.has_conflict() { "The tuning file has changed" } else { "Tuning reloaded" };
        notices.report(ErrorSource::Tuning, result, outcome);
    }
    if let Some(result) = data.poll(&mut document, &mut pinned) {
        notices.report(ErrorSource::Data, result, "The data file has reloaded");
        commands.run_system_cached(check_adventure);
    }
}

/// A name that leads nowhere does not stop a file from loading, so it has to be said.
fn check_adventure(
    open: Res<OpenProject>,
    document: Res<TuningDocument>,
    game: Res<OpenGame>,
    mut notices: ResMut<Notices>,
) {
    let first_map = open.current.as_ref().and_then(|project| MapSource::File(project.first_map().ok()?).load().ok());
    let faults = first_map.map(|level| adventure_faults(&level, &document.tuning, game.game.as_ref()));
    faults.into_iter().flatten().take(2).for_each(|fault| notices.warn(fault));
}

fn open_dropped(mut commands: Commands, mut drops: MessageReader<FileDragAndDrop>, mut runs: Option<ResMut<RunFiles>>) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    let (of_runs, mut others): (Vec<PathBuf>, _) = dropped.cloned().partition(|path| runs.is_some() && is_run(path));
    runs.iter_mut().for_each(|runs| runs.0.extend_from_slice(&of_runs));
    if let Some(path) = others.pop() {
        commands.queue(Request::OpenMap(MapSource::File(path)));
    }
}
