//! Reads a file of any length one line at a time, in bounded memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::stored::stored_bytes;
use super::text::unreadable;
use super::{MEGABYTE, decoded};
use crate::plumbing::error::{Error, Result};

const LINE_BYTES: u64 = MEGABYTE;

pub(crate) struct Lines {
    path: PathBuf,
    reader: Box<dyn BufRead>,
    number: usize,
}

impl Lines {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        let source: Box<dyn Read> = match path.to_str() {
            Some("-") => Box::new(io::stdin().lock()),
            _ if let Some(bytes) = stored_bytes(path) => Box::new(io::Cursor::new(bytes?)),
            _ => Box::new(File::open(path).map_err(|cause| unreadable(cause).in_file(path))?),
        };
        Ok(Self { path: path.to_owned(), reader: Box::new(BufReader::new(decoded(source))), number: 0 })
    }

    /// The next line that is not blank, and its number.
    pub fn next(&mut self) -> Result<Option<(usize, String)>> {
        loop {
            self.number += 1;
            let mut bytes = Vec::new();
            let read = self.reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut bytes);
            let refuse = |cause: String| Error::new(cause).on_line(self.number).in_file(&self.path);
            match read.map_err(|cause| refuse(format!("cannot be read: {cause}")))? as u64 {
                0 => return Ok(None),
                LINE_BYTES => return Err(refuse("is longer than the limit of 1 MB".to_owned())),
                _ => {}
            }

            let text = String::from_utf8(bytes).map_err(|_| refuse("is not UTF-8 text".to_owned()))?;
            // Logs that were joined end to end may each have brought a byte-order mark.
            let text = text.trim_start_matches('\u{feff}').trim();
            if !text.is_empty() {
                return Ok(Some((self.number, text.to_owned())));
            }
        }
    }
}
