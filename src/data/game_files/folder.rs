//! Finds the folder of the game's data, from whichever part of it someone has pointed at.

use std::path::{Path, PathBuf};

use crate::data::formats::containers::{containers, root_of, unread_container};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::{folder_of, resolved};

/// `Map.wz/Map/Map1` is as deep as a map lies.
const DEEPEST_MAP: usize = 3;

/// None if `path` is not the game's data. An error if it is, in a form that cannot be read.
pub(super) fn named_by(path: &Path) -> Result<Option<PathBuf>> {
    let is_archive =
        path.extension().is_some_and(|ending| ["wz", "nx", "ms"].iter().any(|it| ending.eq_ignore_ascii_case(it)));
    if !(path.is_dir() || (path.is_file() && is_archive)) {
        return Ok(None);
    }
    let inside = containers(path).unwrap_or_default();
    // `Map` has another `Map` in it, and is still only a part.
    let is_whole = inside.len() > 1 || inside.iter().any(|container| container.extension().is_some());
    let folder = match outermost_root(&resolved(folder_of(path)).join(path.file_name().unwrap_or_default())) {
        Some(folder) if !is_whole => folder,
        _ if path.is_file() => {
            let cause = "is not an archive that Samara reads: those are the classic Map.wz, Mob.wz, Npc.wz and String.wz, and not .nx files or a modern split install";
            return Err(Error::new(cause).in_file(path));
        }
        // As a server keeps it.
        _ if inside.is_empty() && path.join("wz").is_dir() => path.join("wz"),
        _ => path.to_owned(),
    };
    match unread_container(&folder) {
        Some(error) => Err(error),
        None => Ok((!containers(&folder)?.is_empty()).then_some(folder)),
    }
}

/// The folder that holds `path`, if that is a root such as `Mob.wz`, or the `Map` inside `Map`.
fn outermost_root(path: &Path) -> Option<PathBuf> {
    let is_inner = root_of(path)? == "map" && root_of(folder_of(path)) == Some("map") && path.extension().is_none();
    Some(if is_inner { folder_of(folder_of(path)) } else { folder_of(path) }.to_owned())
}

pub(super) fn around(export: &Path) -> Option<PathBuf> {
    let here = resolved(folder_of(export));
    here.ancestors().take(DEEPEST_MAP).find(|folder| root_of(folder) == Some("map")).and_then(outermost_root)
}
