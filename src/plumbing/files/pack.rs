//! A folder in one zip file. Its files have paths under its own, so a project in it opens as any other.

use std::collections::{BTreeMap, VecDeque};
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Cursor, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use tempfile::SpooledTempFile;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};

use super::portable::is_device;
use super::spooled::spool;
use super::stored::{is_folder, is_loose_file, stored_bytes};
use super::{MEGABYTE, Watch, check_size, has_ending, read_range, resolved, unreadable};
use crate::plumbing::error::{Error, Result, quoted};

const ENDINGS: [&str; 2] = ["zip", "samara"];
/// Both of the file, and of all that is in it.
const PACK_BYTES: u64 = 256 * MEGABYTE;
const MAX_FILES: usize = 30_000;
/// What a pack holds beyond this waits in a temporary file.
const MEMORY_BYTES: usize = 16 << 20;
/// How many stay open.
const KEPT: usize = 3;

/// A checked copy of what a pack held when it was opened. Later harm to its file does not reach the copy.
pub(crate) struct Pack {
    /// Where each file is in `contents`, by its path inside the pack.
    places: BTreeMap<PathBuf, Range<u64>>,
    contents: Mutex<SpooledTempFile>,
}

impl Pack {
    pub(super) fn unzip(zip: impl Read + Seek) -> Result<Self> {
        let damaged = |cause: &dyn std::fmt::Display| {
            Error::new(format!("is a damaged pack: download it again, or ask for a new copy ({cause})"))
        };
        let mut archive = ZipArchive::new(zip).map_err(|cause| damaged(&cause))?;
        let stated = archive.decompressed_size().map_or(0, |size| size.try_into().unwrap_or(u64::MAX));
        check_pack_limits(archive.len(), stated)?;
        let (mut places, mut contents, mut total) = (BTreeMap::new(), spool(MEMORY_BYTES), 0);
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(|cause| damaged(&cause))?;
            // macOS writes UTF-8 without saying so.
            let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).replace('\\', "/");
            let path = PathBuf::from_iter(Path::new(&name).components().filter(|part| *part != Component::CurDir));
            let has_drive = name.get(1..2) == Some(":");
            if entry.is_symlink() || has_drive || !path.components().all(|it| matches!(it, Component::Normal(_))) {
                return Err(Error::new(format!("has a path that leads outside it: {}", quoted(&name))));
            } else if name.ends_with('/')
                || path.iter().any(|part| part == "__MACOSX" || part.to_string_lossy().starts_with('.'))
            {
                continue;
            }
            // The sizes that it states may be false.
            let copied = io::copy(&mut entry.take(PACK_BYTES + 1 - total), &mut contents);
            let start = total;
            total += copied.map_err(|cause| match cause.kind() {
                io::ErrorKind::StorageFull => Error::new("cannot be opened: the temporary folder is full"),
                _ => damaged(&format!("{}: {cause}", quoted(&name))),
            })?;
            check_pack_limits(0, total)?;
            places.insert(path, start..total);
        }
        Ok(Self { places: without_outer_folder(places), contents: Mutex::new(contents) })
    }

    pub(super) fn has(&self, file: &Path) -> bool {
        self.places.contains_key(file)
    }

    /// The files in `folder` and below it, in order of path.
    pub(super) fn files_under<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let from_there = self.places.range(folder.to_owned()..).map(|(file, _)| file.as_path());
        from_there.take_while(move |file| file.starts_with(folder))
    }

    pub(super) fn read(&self, file: &Path) -> Result<Vec<u8>> {
        let place = self.places.get(file).ok_or_else(|| Error::new("is not in its pack"))?;
        let mut bytes = vec![0; (place.end - place.start) as usize];
        let mut contents = self.contents.lock().unwrap_or_else(PoisonError::into_inner);
        contents
            .seek(SeekFrom::Start(place.start))
            .and_then(|_| contents.read_exact(&mut bytes))
            .map_err(unreadable)?;
        Ok(bytes)
    }
}

/// Zipping a folder by hand puts the folder itself in.
fn without_outer_folder<T>(files: BTreeMap<PathBuf, T>) -> BTreeMap<PathBuf, T> {
    let outer = files.keys().next().and_then(|first| first.iter().next()).map(PathBuf::from);
    match outer.filter(|outer| files.keys().all(|path| path.starts_with(outer) && path != outer)) {
        Some(_) => files.into_iter().map(|(path, file)| (path.iter().skip(1).collect(), file)).collect(),
        None => files,
    }
}

/// By its ending, so that a damaged one is called that, or else by its first bytes.
pub(crate) fn is_pack(path: &Path) -> bool {
    is_loose_file(path)
        && (has_ending(path, &ENDINGS) || read_range(path, 0..4).is_ok_and(|start| start == b"PK\x03\x04"))
}

/// Whether the folder `new` could be what was at `old`. A browser forgets a dropped pack, but that does not make it a plain folder.
pub(crate) fn may_have_moved(old: &Path, new: &Path) -> bool {
    let is_packed = |path: &Path| path.ancestors().any(|it| has_ending(it, &ENDINGS));
    !is_folder(old) && is_packed(old) == is_packed(new)
}

/// The pack that `path` is or leads into, and the rest of the way.
pub(super) fn pack_at(path: &Path) -> Option<(&Path, PathBuf)> {
    let pack =
        path.ancestors().find(|it| !is_device(it) && (it.exists() || is_loose_file(it))).filter(|it| is_pack(it))?;
    Some((pack, resolved(path).strip_prefix(resolved(pack)).ok()?.to_owned()))
}

/// The same, for a path inside a pack.
pub(super) fn pack_around(path: &Path) -> Option<(&Path, PathBuf)> {
    Some(path).filter(|path| !is_loose_file(path)).and_then(pack_at)
}

struct OpenPack {
    watch: Watch,
    latest: Result<Arc<Pack>>,
    last_good: Option<Arc<Pack>>,
}

fn with_pack<T>(path: &Path, ask: impl FnOnce(&OpenPack) -> Result<T>) -> Result<T> {
    static OPEN: Mutex<VecDeque<OpenPack>> = Mutex::new(VecDeque::new());
    let (mut open, real) = (OPEN.lock().unwrap_or_else(PoisonError::into_inner), resolved(path));
    let mut known = open.iter().position(|pack| pack.watch.path() == real).and_then(|place| open.remove(place));
    let is_stale = known.as_mut().is_some_and(|pack| pack.watch.changed());
    let pack = match known {
        Some(pack) if !is_stale => pack,
        older => {
            let (watch, latest) = (Watch::new(&real), read_pack(path).map(Arc::new));
            OpenPack { watch, last_good: latest.clone().ok().or_else(|| older?.last_good), latest }
        }
    };
    let answer = ask(&pack).map_err(|error| error.in_file(path));
    open.truncate(KEPT - 1);
    open.push_front(pack);
    answer
}

/// Reads all of the pack, and gives what is wrong with it.
pub(crate) fn check_pack(path: &Path) -> Result<()> {
    with_pack(path, |pack| pack.latest.clone().map(drop))
}

/// If a damaged file has taken its place while it was open, this is still the good one.
pub(super) fn open_pack(path: &Path) -> Result<Arc<Pack>> {
    with_pack(path, |pack| pack.last_good.clone().map_or_else(|| pack.latest.clone(), Ok))
}

fn read_pack(path: &Path) -> Result<Pack> {
    if let Some(bytes) = stored_bytes(path).transpose()? {
        return check_size(bytes.len() as u64, PACK_BYTES).and_then(|()| Pack::unzip(Cursor::new(bytes)));
    }
    let file = File::open(path).map_err(unreadable)?;
    check_size(file.metadata().map_err(unreadable)?.len(), PACK_BYTES)?;
    Pack::unzip(BufReader::new(file))
}

pub(crate) fn check_pack_limits(files: usize, bytes: u64) -> Result<()> {
    if files > MAX_FILES || bytes > PACK_BYTES {
        let megabytes = PACK_BYTES / MEGABYTE;
        return Err(Error::new(format!(
            "holds more than the limit of {MAX_FILES} files, or of {megabytes} MB unpacked"
        )));
    }
    Ok(())
}

/// Takes one file at a time. No file has a date, so the same files always give the same bytes.
/// Only `program` may be run.
pub(crate) fn write_pack(
    out: impl Write + Seek,
    files: impl Iterator<Item = Result<(PathBuf, Vec<u8>)>>,
    program: Option<&Path>,
) -> Result<()> {
    let failed = |cause: &dyn std::fmt::Display| Error::new(format!("cannot be written: {cause}"));
    let mut writer = ZipWriter::new(BufWriter::new(out));
    for file in files {
        let (path, bytes) = file?;
        let is_compressed = has_ending(&path, &["png", "jpg", "jpeg", "ogg", "mp3", "samara", "zip", "bin"]);
        let method = if is_compressed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        let options = SimpleFileOptions::default().compression_method(method);
        let options = if program == Some(&path) { options.unix_permissions(0o755) } else { options };
        writer.start_file_from_path(path, options).map_err(|cause| failed(&cause))?;
        writer.write_all(&bytes).map_err(|cause| failed(&cause))?;
    }
    writer.finish().map_err(|cause| failed(&cause))?.flush().map_err(|cause| failed(&cause))
}

/// Whether [`write_pack`] made this zip file. One that was zipped by hand has dates, and may hold more than a game.
pub(crate) fn is_written_pack(path: &Path) -> bool {
    let archive = File::open(path).ok().and_then(|file| ZipArchive::new(BufReader::new(file)).ok());
    archive.is_some_and(|mut zip| {
        (0..zip.len())
            .all(|index| zip.by_index_raw(index).is_ok_and(|it| it.last_modified() == Some(DateTime::default())))
    })
}
