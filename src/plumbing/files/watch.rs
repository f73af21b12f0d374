//! Notices when a file changes on disk.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::plumbing::platform::PAGE;

/// Polls one file. Polling by path survives editors that save by renaming.
#[derive(Clone, Debug)]
pub(crate) struct Watch {
    path: PathBuf,
    seen: Option<(SystemTime, u64)>,
}

impl Watch {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), seen: stamp(path) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the file was written, created or removed since the last call.
    pub fn changed(&mut self) -> bool {
        let now = stamp(&self.path);
        std::mem::replace(&mut self.seen, now) != now
    }

    /// Asks each of them, so that one change is only noticed once.
    pub fn any_changed(watches: &mut [Self]) -> bool {
        watches.iter_mut().map(Self::changed).filter(|changed| *changed).count() > 0
    }

    pub fn add_missing(watches: &mut Vec<Self>, paths: &[PathBuf]) {
        for path in paths {
            if watches.iter().all(|watch| watch.path != *path) {
                watches.push(Self::new(path));
            }
        }
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    if let Some(page) = PAGE {
        // A folder changes when its list of files does.
        let of_folder = || Some(page.list(path).join("\n")).filter(|files| !files.is_empty());
        let stamp = page.stamp(path).or_else(|| of_folder().map(|files| crc32fast::hash(files.as_bytes())))?;
        return Some((SystemTime::UNIX_EPOCH, stamp.into()));
    }
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
