//! A script as a file. It names its maps from its own folder, so that the two can move together.

use std::path::{Path, PathBuf};

use super::run::IN_PROJECT;
use super::{Edit, Level, Script};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::{MEGABYTE, folder_of, is_file, read_text, rescue, resolved, write_atomically};

const FILE_BYTES: u64 = 64 * MEGABYTE;

impl Script {
    /// Opens a script file. A map that it names is looked for beside it first.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let mut script: Self = read_text(path, FILE_BYTES)?.parse().map_err(|error: Error| error.in_file(path))?;
        script
            .rename_maps(|name| find_map(name, folder_of(path)).or_else(|| find_map(name, folder_of(&resolved(path)))));
        script.rename_games(|name| Some(folder_of(&resolved(path)).join(name)).filter(|folder| folder.exists()));
        Ok(script)
    }

    /// Writes it after the comment `note`. If `path` cannot be written, a copy is kept elsewhere.
    pub(crate) fn save(&self, path: &Path, note: &str) -> Result<()> {
        let mut movable = self.clone();
        movable.make_relative_to(path);
        write_atomically(path, format!("{note}{movable}").as_bytes())
            .map_err(|error| rescue(error, ".txt", format!("{note}{self}").as_bytes()))
    }

    /// Names its maps from the folder of `path`, where it is about to be saved.
    pub(crate) fn make_relative_to(&mut self, path: &Path) {
        let path = resolved(path);
        self.rename_maps(|name| {
            // The map's own name stays, since its portals lead to the maps beside a link and not beside its target.
            let map = resolved(folder_of(name)).join(name.file_name().filter(|_| name.is_absolute())?);
            let relative = pathdiff::diff_paths(map, folder_of(&path))?;
            Some(relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").into())
        });
        // Data that lies with the script is likely to move with it, and an install far off is not.
        self.rename_games(|name| {
            pathdiff::diff_paths(name, folder_of(&path))
                .filter(|way| !way.starts_with("../.."))
                .map(|way| if way.as_os_str().is_empty() { ".".into() } else { way })
        });
    }

    /// The files that its `@map` directives name.
    pub(crate) fn map_files(&self) -> impl Iterator<Item = &Path> {
        self.edits().filter_map(|edit| if let Edit::Map(name) = edit { Some(Path::new(name)) } else { None })
    }

    pub(crate) fn rename_games(&mut self, rename: impl Fn(&Path) -> Option<PathBuf>) {
        for edit in self.steps.iter_mut().flat_map(|step| &mut step.edits) {
            if let Edit::Game(name) = edit
                && let Some(new) = rename(Path::new(name))
            {
                *name = new.display().to_string();
            }
        }
    }

    pub(super) fn rename_maps(&mut self, rename: impl Fn(&Path) -> Option<PathBuf>) {
        for edit in self.steps.iter_mut().flat_map(|step| &mut step.edits) {
            if let Edit::Map(name) = edit
                && let Some(new) = rename(Path::new(name))
            {
                *name = new.display().to_string();
            }
        }
    }
}

/// A path that leads nowhere may be from before a move, so its last parts are looked for in and above `folder` too.
fn find_map(name: &Path, folder: &Path) -> Option<PathBuf> {
    let beside = folder.join(name);
    if name.starts_with(IN_PROJECT) {
        return None;
    } else if is_file(&beside) {
        return Some(beside);
    } else if is_file(name) || Level::built_in_names().any(|built_in| Path::new(built_in) == name) {
        return None;
    }
    let parts: Vec<_> = name.components().collect();
    let mut tails = (1..parts.len()).map(|skipped| PathBuf::from_iter(&parts[skipped..]));
    tails.find_map(|tail| [folder.join(&tail), folder.join("..").join(tail)].into_iter().find(|path| is_file(path)))
}
