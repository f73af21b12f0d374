//! Reloads files that change on disk.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::data_file::Merge;
use super::{DataFile, ErrorSource, MapDocuments, Notices, OpenProject, PinnedTuning, Request, TuningDocument};
use crate::analysis::adventure_faults;
use crate::play::level::{Level, MapCache, MapSource, OpenGame, check_mobs};
use crate::plumbing::files::Watch;

const POLL_INTERVAL: Duration = Duration::from_millis(200);

pub(super) fn plugin(app: &mut App) {
    // A map is watched from the frame that it is entered, so that no early save is missed.
    let map_is_due = on_real_timer(POLL_INTERVAL).or_eager(resource_changed::<Level>);
    let others = (poll_documents, super::back_up).chain().run_if(on_real_timer(POLL_INTERVAL));
    app.add_systems(PreUpdate, (poll_map.run_if(map_is_due), others));
}

/// Maps that were left are still watched, since a rewind brings one back as it was.
fn poll_map(
    mut commands: Commands,
    level: Res<Level>,
    (maps, document): (Res<MapDocuments>, Res<TuningDocument>),
    mut notices: ResMut<Notices>,
    mut watches: Local<HashMap<PathBuf, Vec<Watch>>>,
    mut last: Local<Option<MapSource>>,
) {
    if last.replace(level.source.clone()).as_ref() != Some(&level.source) {
        notices.errors.remove(&ErrorSource::Map);
    }
    let Some(path) = level.source.path() else { return };
    let own = watches.entry(path.to_owned()).or_insert_with(|| vec![Watch::new(path)]);
    Watch::add_missing(own, &level.files);
    if Watch::any_changed(own) && maps.get(&level.source).is_none() {
        let read = level.source.clone().load().and_then(|new| check_mobs(&new, &document.tuning.rules).map(|()| new));
        let result = read.map(|level| commands.queue(Request::ReloadMap(level)));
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
        if let Some(result) = map.poll(&document.tuning.rules) {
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
        let outcome = match result {
            Ok(Merge::FileWon) => "The data file has reloaded over changes of yours: Undo brings them back",
            _ => "The data file has reloaded",
        };
        notices.report(ErrorSource::Data, result.map(drop), outcome);
        commands.run_system_cached(check_adventure);
    }
}

/// A name that leads nowhere does not stop a file from loading, so it has to be said.
fn check_adventure(
    open: Res<OpenProject>,
    document: Res<TuningDocument>,
    (game, level): (Res<OpenGame>, Res<Level>),
    mut notices: ResMut<Notices>,
) {
    if let Err(error) = check_mobs(&level, &document.tuning.rules) {
        notices.error(ErrorSource::Data, &error);
    }
    let first_map = open.current.as_ref().and_then(|project| MapSource::File(project.first_map().ok()?).load().ok());
    let faults =
        first_map.map(|level| adventure_faults(Some(&level), &document.tuning, &MapCache::new(game.game.as_ref())));
    faults.into_iter().flatten().take(2).for_each(|fault| notices.warn(fault.text));
}
