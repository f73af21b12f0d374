//! Opens files that are dropped on the window. Each is checked whole before it replaces anything.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::request::Destination;
use super::{Arrival, ErrorSource, Notices, OpenProject, Request};
use crate::data::formats::is_map_name;
use crate::data::tuning::file::is_tuning;
use crate::play::level::MapSource;
use crate::play::sim::run::is_run;
use crate::plumbing::error::{Error, quoted};
use crate::plumbing::files::{has_ending, is_folder, is_pack};
use crate::plumbing::platform::{DROPPED, HOST, PAGE};

/// What a map may need beside it.
const COMPANIONS: [&str; 6] = ["tsx", "tx", "tiled-project", "png", "jpg", "jpeg"];

/// Playtesters' runs that are yet to be opened. It is only there when the studio is.
#[derive(Resource, Default)]
pub(crate) struct RunFiles(pub Vec<PathBuf>);

/// Pictures that are yet to be added to the project. It is only there when the editor is.
#[derive(Resource, Default)]
pub(crate) struct PictureFiles(pub Vec<PathBuf>);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>().add_systems(PreUpdate, collect);
}

fn collect(mut commands: Commands, mut drops: MessageReader<FileDragAndDrop>) {
    let files = Vec::from_iter(drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    }));
    if !files.is_empty() {
        commands.queue(move |world: &mut World| open(world, files));
    }
}

fn open(world: &mut World, files: Vec<PathBuf>) {
    world.resource_mut::<Notices>().errors.remove(&ErrorSource::Other);
    let (runs, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|path| is_run(path));
    let (tunings, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|path| is_tuning(path));
    let has_map = files.iter().any(|path| is_map_name(path));
    let (companions, files): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|path| has_map && has_ending(path, &COMPANIONS));

    let is_art =
        |path: &PathBuf| world.contains_resource::<PictureFiles>() && has_ending(path, &["png", "jpg", "jpeg"]);
    let (pictures, files): (Vec<_>, Vec<_>) = files.into_iter().partition(is_art);
    if let Some(mut waiting) = world.get_resource_mut::<PictureFiles>() {
        waiting.0.extend(pictures);
    }

    let mut sound = Vec::new();
    for path in files {
        match Destination::check(&MapSource::File(path.clone()), world) {
            Ok(_) => sound.push(path),
            Err(error) => refuse(&mut world.resource_mut::<Notices>(), &path, &error),
        }
    }
    // A pack is what is meant, if maps come with it.
    sound.sort_by_key(|path| is_pack(path));
    if !sound.is_empty() {
        let accepted = Vec::from_iter(companions.into_iter().chain(sound).map(accept));
        // What went wrong with the others must outlast the news of this one.
        let errors = world.resource::<Notices>().errors.get(&ErrorSource::Other).cloned();
        accepted
            .into_iter()
            .next_back()
            .into_iter()
            .for_each(|last| Request::OpenMap(MapSource::File(last)).apply(world));
        world.resource_mut::<Notices>().errors.extend(errors.map(|error| (ErrorSource::Other, error)));
    }
    world.resource_mut::<OpenProject>().arrivals.extend(tunings.into_iter().map(Arrival::Tuning));
    match world.get_resource_mut::<RunFiles>() {
        Some(mut waiting) => waiting.0.extend(runs),
        None if runs.is_empty() => {}
        None => world.resource_mut::<Notices>().toast("That is a saved run. Send it to the game's maker"),
    }
}

/// In a page, it now takes the place of any earlier file of its name, and lies beside the maps that were dropped before.
fn accept(path: PathBuf) -> PathBuf {
    let Some(page) = PAGE else { return path };
    let accepted = Path::new(DROPPED).join(path.file_name().unwrap_or_default());
    page.rename(&path, &accepted);
    accepted
}

/// A mistake in a map or a project stays on the screen, to be mended. A file that is no use is only mentioned.
fn refuse(notices: &mut Notices, path: &Path, error: &Error) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if is_map_name(path) || is_pack(path) || is_folder(path) {
        let cause = error.to_string().replace(&*path.to_string_lossy(), &name);
        notices.error(ErrorSource::Other, &Error::new(format!("Nothing was opened, and play goes on.\n{cause}")));
    } else {
        let folders = if HOST.has_disk { "" } else { " A project's folder has to be zipped first." };
        notices.warn(format!(
            "{} is nothing that Samara opens. Drop a pack (.samara), a map, a picture, a tuning or a saved run.{folders}",
            quoted(&name)
        ));
    }
    PAGE.into_iter().for_each(|page| page.remove(path));
}
