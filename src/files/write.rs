//! Saving files so that an interruption loses nothing.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use super::folder_of;
use crate::error::{Error, Result};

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
