//! Files that are not on the disk by themselves: those of `assets/`, of packs, and of a web page.
//! They have paths, so that a project among them opens as any other.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use walkdir::WalkDir;

use super::pack::{is_pack, open_pack, pack_around, unzip};
use crate::error::{Error, Result};
use crate::platform::PAGE;

/// By their paths under `assets/`. A page brings a smaller copy, which leaves these out of its program.
static ASSETS: LazyLock<BTreeMap<PathBuf, &[u8]>> = LazyLock::new(|| {
    static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
    if let Some(page) = PAGE {
        let pack = unzip(&page.read("assets.zip".as_ref()).unwrap_or_default()).expect("the page has its assets");
        return pack.into_iter().map(|(path, bytes)| (path, &*bytes.leak())).collect();
    }
    let (mut entries, mut files) = (Vec::from_iter(EMBEDDED.entries()), BTreeMap::new());
    while let Some(entry) = entries.pop() {
        entries.extend(entry.children());
        files.extend(entry.as_file().map(|file| (file.path().to_owned(), file.contents())));
    }
    files
});

/// The folder that stands for `assets/`.
pub(crate) const BUILT_IN: &str = "built-in:";

pub(crate) fn is_built_in(path: &Path) -> bool {
    path.starts_with(BUILT_IN)
}

pub(crate) fn built_in_bytes(path: &Path) -> Option<&'static [u8]> {
    ASSETS.get(path.strip_prefix(BUILT_IN).ok()?).copied()
}

/// None for a path on the disk.
pub(super) fn stored_bytes(path: &Path) -> Option<Result<Vec<u8>>> {
    if let Some(bytes) = built_in_bytes(path) {
        return Some(Ok(bytes.to_vec()));
    } else if let Some(bytes) = PAGE.and_then(|page| page.read(path)) {
        return Some(Ok(bytes));
    }
    let (pack, inside) = pack_around(path)?;
    Some(open_pack(pack).and_then(|pack| pack.get(&inside).cloned().ok_or_else(|| Error::new("is not in its pack"))))
}

/// One that stands by itself: on the disk, or in the page.
pub(super) fn is_loose_file(path: &Path) -> bool {
    PAGE.map_or_else(|| path.is_file(), |page| page.stamp(path).is_some())
}

pub(crate) fn is_file(path: &Path) -> bool {
    let is_packed =
        || pack_around(path).is_some_and(|(pack, inside)| open_pack(pack).is_ok_and(|it| it.contains_key(&inside)));
    built_in_bytes(path).is_some() || is_loose_file(path) || is_packed()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    (is_built_in(path) && files_under(path).iter().any(|file| file != path)) || path.is_dir() || is_pack(path)
}

/// Those in `folder` and below it that are not hidden, in order of path.
pub(crate) fn files_under(folder: &Path) -> Vec<PathBuf> {
    if is_built_in(folder) {
        let files = ASSETS.keys().map(|file| Path::new(BUILT_IN).join(file));
        return files.filter(|file| file.starts_with(folder)).collect();
    } else if let Some((path, inside)) = pack_around(folder) {
        let pack = open_pack(path).unwrap_or_default();
        return pack.keys().filter(|file| file.starts_with(&inside)).map(|file| path.join(file)).collect();
    }
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible).flatten();
    entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect()
}
