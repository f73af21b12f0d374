//! A folder in one zip file. It is read whole into memory and never unpacked, and its files have paths under its own.

use std::collections::{BTreeMap, VecDeque};
use std::io::{Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::stored::is_loose_file;
use super::{MEGABYTE, Watch, read_bytes, read_range, resolved};
use crate::error::{Error, Result, quoted};

/// Both of the file, and of all that is in it.
const PACK_BYTES: u64 = 256 * MEGABYTE;
const MAX_FILES: usize = 30_000;
/// How many stay in memory.
const KEPT: usize = 2;

/// Each file, by its path inside.
pub(crate) type Pack = BTreeMap<PathBuf, Vec<u8>>;

/// By its ending, so that a damaged one is called that, or else by its first bytes.
pub(crate) fn is_pack(path: &Path) -> bool {
    let has_ending =
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip") || it.eq_ignore_ascii_case("samara"));
    is_loose_file(path) && (has_ending || read_range(path, 0..4).is_ok_and(|start| start == b"PK\x03\x04"))
}

/// The pack that `path` leads into, and the rest of the way.
pub(super) fn pack_around(path: &Path) -> Option<(&Path, PathBuf)> {
    let pack = path.ancestors().find(|it| it.exists() || is_loose_file(it)).filter(|it| *it != path && is_pack(it))?;
    Some((pack, resolved(path).strip_prefix(resolved(pack)).ok()?.to_owned()))
}

pub(crate) fn open_pack(path: &Path) -> Result<Arc<Pack>> {
    static OPEN: Mutex<VecDeque<(Watch, Arc<Pack>)>> = Mutex::new(VecDeque::new());
    let (mut open, real) = (OPEN.lock().unwrap_or_else(PoisonError::into_inner), resolved(path));
    open.retain_mut(|(watch, _)| !watch.changed());
    if let Some((_, pack)) = open.iter().find(|(watch, _)| watch.path() == real) {
        return Ok(pack.clone());
    }
    let watch = Watch::new(&real);
    let pack = Arc::new(unzip(&read_bytes(path, PACK_BYTES)?).map_err(|error| error.in_file(path))?);
    open.truncate(KEPT - 1);
    open.push_front((watch, pack.clone()));
    Ok(pack)
}

fn check_limits(files: usize, bytes: u64) -> Result<()> {
    if files > MAX_FILES || bytes > PACK_BYTES {
        let megabytes = PACK_BYTES / MEGABYTE;
        return Err(Error::new(format!(
            "holds more than the limit of {MAX_FILES} files, or of {megabytes} MB unpacked"
        )));
    }
    Ok(())
}

pub(super) fn unzip(bytes: &[u8]) -> Result<Pack> {
    let damaged = |cause: &dyn std::fmt::Display| Error::new(format!("is a damaged pack: {cause}"));
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(&cause))?;
    check_limits(archive.len(), archive.decompressed_size().map_or(0, |size| size.try_into().unwrap_or(u64::MAX)))?;
    let (mut pack, mut total) = (Pack::new(), 0);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|cause| damaged(&cause))?;
        let name = entry.name().replace('\\', "/");
        let path = PathBuf::from_iter(Path::new(&name).components().filter(|part| *part != Component::CurDir));
        if entry.is_symlink() || name.contains(':') || !path.components().all(|it| matches!(it, Component::Normal(_))) {
            return Err(Error::new(format!("has a path that leads outside it: {}", quoted(&name))));
        } else if name.ends_with('/')
            || path.iter().any(|part| part == "__MACOSX" || part.to_string_lossy().starts_with('.'))
        {
            continue;
        }
        // The sizes that it states may be false.
        let mut contents = Vec::new();
        let read = entry.take(PACK_BYTES + 1 - total).read_to_end(&mut contents);
        total += read.map_err(|cause| damaged(&format!("{}: {cause}", quoted(&name))))? as u64;
        check_limits(0, total)?;
        pack.insert(path, contents);
    }
    Ok(without_outer_folder(pack))
}

/// Zipping a folder by hand puts the folder itself in.
fn without_outer_folder(pack: Pack) -> Pack {
    let outer = pack.keys().next().and_then(|first| first.iter().next()).map(PathBuf::from);
    match outer.filter(|outer| pack.keys().all(|path| path.starts_with(outer) && path != outer)) {
        Some(_) => pack.into_iter().map(|(path, bytes)| (path.iter().skip(1).collect(), bytes)).collect(),
        None => pack,
    }
}

/// The same files always give the same bytes.
pub(crate) fn zipped(files: impl ExactSizeIterator<Item = Result<(PathBuf, Vec<u8>)>>) -> Result<Vec<u8>> {
    let (mut writer, count, mut total) = (ZipWriter::new(Cursor::new(Vec::new())), files.len(), 0);
    let failed = |cause: &dyn std::fmt::Display| Error::new(format!("cannot be packed: {cause}"));
    for file in files {
        let (path, bytes) = file?;
        total += bytes.len() as u64;
        check_limits(count, total)?;
        writer.start_file_from_path(path, SimpleFileOptions::default()).map_err(|cause| failed(&cause))?;
        writer.write_all(&bytes).map_err(|cause| failed(&cause))?;
    }
    Ok(writer.finish().map_err(|cause| failed(&cause))?.into_inner())
}
