//! Files that are not on the disk by themselves: those of `assets/`, of packs, and of a web page.
//! They have paths, so that a project among them opens as any other.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use walkdir::WalkDir;

use super::folder_of;
use super::pack::{Pack, is_pack, open_pack, pack_around, pack_at};
use crate::plumbing::error::Result;
use crate::plumbing::names;
use crate::plumbing::platform::PAGE;

/// By their paths under `assets/`. A page brings a smaller copy, which leaves these out of its program.
static ASSETS: LazyLock<BTreeMap<PathBuf, &[u8]>> = LazyLock::new(|| {
    static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
    if let Some(page) = PAGE {
        let zip = Cursor::new(page.read("assets.zip".as_ref()).unwrap_or_default());
        let pack = Pack::unzip(zip).expect("the page has checked its assets");
        let files = pack.files_under("".as_ref());
        return files.map(|path| (path.to_owned(), &*pack.read(path).unwrap_or_default().leak())).collect();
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
    Some(open_pack(pack).and_then(|pack| pack.read(&inside)))
}

/// One that stands by itself: on the disk, or in the page.
pub(super) fn is_loose_file(path: &Path) -> bool {
    PAGE.map_or_else(|| path.is_file(), |page| page.stamp(path).is_some())
}

pub(crate) fn is_file(path: &Path) -> bool {
    let is_packed = || pack_around(path).is_some_and(|(pack, inside)| open_pack(pack).is_ok_and(|it| it.has(&inside)));
    built_in_bytes(path).is_some() || is_loose_file(path) || is_packed()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    let holds_files = || files_under(path).iter().any(|file| file != path);
    path.is_dir() || is_pack(path) || ((is_built_in(path) || PAGE.is_some()) && holds_files())
}

/// Whether anything has this name, even a broken link.
pub(crate) fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok() || PAGE.is_some_and(|page| is_loose_file(path) || !page.list(path).is_empty())
}

/// Those in `folder` and below it that are not hidden, in order of path.
pub(crate) fn files_under(folder: &Path) -> Vec<PathBuf> {
    if is_built_in(folder) {
        let files = ASSETS.keys().map(|file| Path::new(BUILT_IN).join(file));
        return files.filter(|file| file.starts_with(folder)).collect();
    } else if let Some((path, inside)) = pack_at(folder) {
        let files = |pack: &Pack| pack.files_under(&inside).map(|file| path.join(file)).collect();
        return open_pack(path).as_deref().map(files).unwrap_or_default();
    } else if let Some(page) = PAGE {
        let is_visible = |file: &String| !file.split('/').any(|part| part.starts_with('.'));
        let mut files = Vec::from_iter(page.list(folder).into_iter().filter(is_visible).map(|it| folder.join(it)));
        files.sort_unstable();
        return files;
    }
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible).flatten();
    entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect()
}

/// The files and folders right in `folder` that are not hidden, in order of name.
pub(crate) fn entries_of(folder: &Path) -> Vec<PathBuf> {
    let first_part = |file: &Path, folder: &Path| Some(file.strip_prefix(folder).ok()?.iter().next()?.to_owned());
    let names: BTreeSet<OsString> = if let Ok(entries) = fs::read_dir(folder) {
        entries.flatten().map(|entry| entry.file_name()).collect()
    } else {
        let spelt = pack_at(folder).map_or(folder.to_owned(), |(pack, inside)| pack.join(inside));
        files_under(folder).iter().filter_map(|file| first_part(file, &spelt)).collect()
    };
    names.iter().filter(|name| !name.to_string_lossy().starts_with('.')).map(|name| folder.join(name)).collect()
}

/// The file that a typed path means, by the rule of [`names`]. A path that works on Windows then works in a pack too.
pub(crate) fn as_stored(typed: &Path) -> PathBuf {
    let Some((folder, name)) = typed.parent().zip(typed.file_name()).filter(|_| !exists(typed) && !is_file(typed))
    else {
        return typed.to_owned();
    };
    let as_typed = as_stored(folder).join(name);
    let entries = entries_of(folder_of(&as_typed));
    let named = entries.iter().filter_map(|entry| entry.file_name()).map(|own| (own.to_string_lossy(), own));
    match names::matching(&name.to_string_lossy(), named)[..] {
        [(_, only)] => as_typed.with_file_name(only),
        _ => as_typed,
    }
}
