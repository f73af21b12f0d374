//! Files that are not on the disk by themselves: those of `assets/`, which are inside the program, and those of packs.
//! They have paths, so that a project among them opens as any other.

use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};
use walkdir::WalkDir;

use super::pack::{is_pack, open_pack, pack_around};
use crate::error::{Error, Result};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The folder that stands for `assets/`.
pub(crate) const BUILT_IN: &str = "built-in:";

pub(crate) fn is_built_in(path: &Path) -> bool {
    path.starts_with(BUILT_IN)
}

fn entry(path: &Path) -> Option<&'static DirEntry<'static>> {
    ASSETS.get_entry(path.strip_prefix(BUILT_IN).ok()?)
}

pub(crate) fn built_in_bytes(path: &Path) -> Option<&'static [u8]> {
    Some(entry(path)?.as_file()?.contents())
}

/// None for a path on the disk.
pub(super) fn stored_bytes(path: &Path) -> Option<Result<Vec<u8>>> {
    if let Some(bytes) = built_in_bytes(path) {
        return Some(Ok(bytes.to_vec()));
    }
    let (pack, inside) = pack_around(path)?;
    Some(open_pack(pack).and_then(|pack| pack.get(&inside).cloned().ok_or_else(|| Error::new("is not in its pack"))))
}

pub(crate) fn is_file(path: &Path) -> bool {
    let is_packed =
        || pack_around(path).is_some_and(|(pack, inside)| open_pack(pack).is_ok_and(|it| it.contains_key(&inside)));
    built_in_bytes(path).is_some() || path.is_file() || is_packed()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    entry(path).is_some_and(|entry| entry.as_dir().is_some()) || path.is_dir() || is_pack(path)
}

/// Those in `folder` and below it that are not hidden, in order of path.
pub(crate) fn files_under(folder: &Path) -> Vec<PathBuf> {
    if is_built_in(folder) {
        let (mut entries, mut files) = (Vec::from_iter(ASSETS.entries()), Vec::new());
        while let Some(entry) = entries.pop() {
            entries.extend(entry.children());
            files.extend(entry.as_file().map(|file| Path::new(BUILT_IN).join(file.path())));
        }
        files.retain(|file| file.starts_with(folder));
        files.sort();
        return files;
    } else if let Some((path, inside)) = pack_around(folder) {
        let pack = open_pack(path).unwrap_or_default();
        return pack.keys().filter(|file| file.starts_with(&inside)).map(|file| path.join(file)).collect();
    }
    let is_visible = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible).flatten();
    entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect()
}
