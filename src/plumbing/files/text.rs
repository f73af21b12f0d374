//! Turns bytes into text, within a size limit.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::MEGABYTE;
use super::stored::stored_bytes;
use crate::plumbing::error::{Error, Result};

/// Reads UTF-8, or UTF-16 with a byte-order mark, as UTF-8 without one.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Reads a whole file, refusing one of more than `limit` bytes.
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String> {
    let read = || {
        if let Some(bytes) = stored_bytes(path) {
            return read_text_from(&bytes?[..], limit);
        }
        let metadata = fs::metadata(path).map_err(unreadable)?;
        if metadata.is_dir() {
            return Err(Error::new("is a folder, not a file"));
        }
        check_size(metadata.len(), limit)?;
        read_text_from(File::open(path).map_err(unreadable)?, limit)
    };
    read().map_err(|error| error.in_file(path))
}

/// The same, for a file that is not text.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let read = || {
        if let Some(bytes) = stored_bytes(path).transpose()? {
            return check_size(bytes.len() as u64, limit).map(|()| bytes);
        }
        check_size(fs::metadata(path).map_err(unreadable)?.len(), limit)?;
        fs::read(path).map_err(unreadable)
    };
    read().map_err(|error| error.in_file(path))
}

/// A part of a file. The caller bounds its length.
pub(crate) fn read_range(path: &Path, range: Range<u64>) -> Result<Vec<u8>> {
    let mut bytes = vec![0; (range.end - range.start) as usize];
    let mut file = File::open(path).map_err(unreadable)?;
    file.seek(SeekFrom::Start(range.start)).and_then(|_| file.read_exact(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

/// Reads to the end of `source`, or until it has given more than `limit` bytes, as a pipe may.
pub(crate) fn read_text_from(source: impl Read, limit: u64) -> Result<String> {
    let mut source = source.take(limit + 1);
    let mut bytes = Vec::new();
    decoded(&mut source).read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(limit + 1 - source.limit(), limit)?;
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.iter().filter(|&&byte| byte == b'\n').count() + 1;
        Error::new(format!("is not UTF-8 text at line {line}: save it as UTF-8"))
    })
}

pub(crate) fn check_size(bytes: u64, limit: u64) -> Result<()> {
    if bytes > limit {
        return Err(Error::new(format!("is too large: the limit is {} MB", limit / MEGABYTE)));
    }
    Ok(())
}

pub(crate) fn unreadable(cause: io::Error) -> Error {
    Error::new(format!("cannot be read: {cause}"))
}
