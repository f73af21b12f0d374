//! Text too long to keep in memory.

use std::io::{Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use crate::plumbing::error::{Error, Result};
use crate::plumbing::platform::PAGE;

/// Past `memory_bytes` it moves to a temporary file, so memory stays bounded. A page has none, and keeps it all.
pub(super) fn spool(memory_bytes: usize) -> SpooledTempFile {
    SpooledTempFile::new(if PAGE.is_some() { usize::MAX } else { memory_bytes })
}

pub(crate) struct SpooledText {
    file: SpooledTempFile,
    length: u64,
    failure: Option<String>,
}

impl Default for SpooledText {
    fn default() -> Self {
        Self { file: spool(256 << 10), length: 0, failure: None }
    }
}

impl SpooledText {
    /// In bytes.
    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn truncate(&mut self, length: u64) {
        self.length = length;
        if let Err(cause) = self.file.set_len(length).and_then(|()| self.file.seek(SeekFrom::End(0))) {
            self.failure = Some(cause.to_string());
        }
    }

    pub fn append(&mut self, text: &str) {
        self.length += text.len() as u64;
        if let Err(cause) = self.file.write_all(text.as_bytes()) {
            self.failure = Some(cause.to_string());
        }
    }

    pub fn text(&mut self) -> Result<String> {
        let mut text = String::new();
        let read = self.file.rewind().and_then(|()| self.file.read_to_string(&mut text));
        match self.failure.clone().or(read.err().map(|cause| cause.to_string())) {
            Some(cause) => {
                Err(Error::new(format!("the early part of the run was lost in the temporary folder: {cause}")))
            }
            None => Ok(text),
        }
    }
}
