//! Opens files that are dropped or picked, and reloads those that change on disk.

use std::path::PathBuf;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;

use super::{Desk, ErrorSource, Notices, driver};
use crate::files::Watch;
use crate::sim::Level;
use crate::sim::start::map_edit;
use crate::world::Source;

const POLL_SECONDS: f32 = 0.2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (poll_map, poll_desk).run_if(is_time_to_poll));
}

fn is_time_to_poll(time: Res<Time<Real>>, mut wait: Local<f32>) -> bool {
    *wait -= time.delta_secs();
    let due = *wait <= 0.0;
    if due {
        *wait = POLL_SECONDS;
    }
    due
}

fn poll_map(world: &mut World, mut watch: Local<Option<Watch>>) {
    let source = world.resource::<Level>().source.clone();
    let path = if let Source::File(path) = &source { Some(path.as_path()) } else { None };
    if watch.as_ref().map(Watch::path) != path {
        *watch = path.map(Watch::new);
        world.resource_mut::<Notices>().errors.remove(&ErrorSource::Map);
    }
    if watch.as_mut().is_some_and(Watch::changed) {
        let result = source.load().map(|level| driver::reload(world, level));
        world.resource_mut::<Notices>().report(ErrorSource::Map, result, "Map reloaded");
    }
}

fn poll_desk(mut desk: ResMut<Desk>, mut notices: ResMut<Notices>) {
    if let Some(result) = desk.poll_file() {
        let outcome = if desk.conflict.is_some() { "The tuning file has changed" } else { "Tuning reloaded" };
        notices.report(ErrorSource::Tuning, result, outcome);
    }
    if let Some(result) = desk.poll_data() {
        notices.report(ErrorSource::Data, result, "Skills and mobs reloaded");
    }
}

pub(super) fn open_dropped_files(world: &mut World, mut cursor: Local<MessageCursor<FileDragAndDrop>>) {
    let dropped = |message: &FileDragAndDrop| {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = message { Some(path_buf.clone()) } else { None }
    };
    let last: Option<PathBuf> = cursor.read(world.resource()).filter_map(dropped).last();
    if let Some(path) = last {
        open_map(world, &Source::File(path));
    }
}

/// Goes to another map's spawn. On an error the player stays in this one.
pub(crate) fn open_map(world: &mut World, source: &Source) {
    let result = driver::edit(world, map_edit(source).into_iter().collect());
    let level = world.resource::<Level>();
    let success = match level.notes.len() {
        0 => format!("Opened {}", level.name()),
        count => format!("Opened {}, with {count} warnings: see the Level tab", level.name()),
    };
    world.resource_mut::<Notices>().report(ErrorSource::Other, result, success);
}
