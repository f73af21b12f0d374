//! Reading and writing users' files: encodings, size limits, atomic saves and change detection.

mod archive;
mod lines;
pub(crate) mod ron;
#[cfg(feature = "window")]
mod watch;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

pub(crate) use archive::Archive;
#[cfg(feature = "window")]
pub(crate) use watch::Watch;

pub(crate) use lines::Lines;

use crate::error::{Error, Result};

pub(crate) const MEGABYTE: u64 = 1 << 20;

/// Reads UTF-8, or UTF-16 with a byte-order mark, refusing a file of more than `limit` bytes.
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String> {
    read_bytes(path, limit).and_then(decode).map_err(|error| error.in_file(path))
}

fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let unreadable = |cause: std::io::Error| Error::new(format!("cannot be read: {cause}"));
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if metadata.is_dir() {
        return Err(Error::new("is a folder, not a file"));
    }
    check_size(metadata.len(), limit)?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    // A pipe has no length, so the limit also holds while reading.
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(unreadable)?;
    check_size(bytes.len() as u64, limit)?;
    Ok(bytes)
}

pub(crate) fn check_size(bytes: u64, limit: u64) -> Result<()> {
    if bytes > limit {
        return Err(Error::new(format!("is too large: the limit is {} MB", limit / MEGABYTE)));
    }
    Ok(())
}

fn decode(mut bytes: Vec<u8>) -> Result<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = bytes[2..].as_chunks().0.iter().map(|&pair| unit(pair));
        let text: Result<String, _> = char::decode_utf16(units).collect();
        text.map_err(|_| Error::new("is not valid UTF-16 text"))
    };
    match bytes[..] {
        [0xFF, 0xFE, ..] => return utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => return utf16(u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, ..] => drop(bytes.drain(..3)),
        _ => {}
    }
    if bytes.iter().take(4096).any(|&byte| byte == 0) {
        return Err(Error::new("is binary, not text (UTF-16 needs a byte-order mark)"));
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.iter().filter(|&&byte| byte == b'\n').count() + 1;
        Error::new(format!("is not UTF-8 text at line {line}: save it as UTF-8"))
    })
}

/// Replaces the file in one step, so that an interruption leaves the old one or the new one.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    // Saving through a link updates its target instead of replacing the link.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let write = || -> std::io::Result<()> {
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|file| !file.is_file()) {
            return Err(std::io::Error::other("it is not a plain file"));
        }
        let folder = folder_of(&target);
        fs::create_dir_all(folder)?;
        // Opened by hand to get the usual permissions, where a temporary file's are private.
        let mut file = tempfile::Builder::new()
            .prefix(".samara-")
            .suffix(".tmp")
            .make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        if let Some(old) = existing {
            // The old contents are about to go, so the new ones must be on the disk first.
            file.as_file().sync_data()?;
            file.as_file().set_permissions(old.permissions())?;
        }
        file.persist(&target)?;
        Ok(())
    };
    write().map_err(|cause| Error::new(format!("cannot be written: {cause}")).in_file(path))
}

/// The folder that holds `path`, which is `.` for a bare file name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file's name up to its first dot: `100000000` for `100000000.img.xml`.
pub(crate) fn stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.split('.').find(|part| !part.is_empty()).unwrap_or("map").to_owned()
}
