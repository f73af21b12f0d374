//! Maps that have been read, for work that comes by each many times.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use lru::LruCache;

use super::{Level, MapSource};
use crate::data::game_files::GameFiles;
use crate::plumbing::error::Result;

const KEPT: NonZero<usize> = NonZero::new(1024).unwrap();

pub(crate) struct MapCache {
    /// Portals may lead to its maps too.
    pub game: Option<GameFiles>,
    /// These stand for their files.
    edited: Vec<Level>,
    read: Mutex<LruCache<PathBuf, Result<Level>>>,
}

impl MapCache {
    pub fn new(game: Option<&GameFiles>) -> Self {
        Self::with_edited(game, Vec::new())
    }

    pub fn with_edited(game: Option<&GameFiles>, edited: Vec<Level>) -> Self {
        Self { game: game.cloned(), edited, read: Mutex::new(LruCache::new(KEPT)) }
    }

    pub fn load(&self, source: MapSource) -> Result<Level> {
        let read = || self.read.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(path) = source.path().map(PathBuf::from) else { return self.edited(source) };
        let known = read().get(&path).cloned();
        known.unwrap_or_else(|| {
            let level = self.edited(source);
            read().put(path, level.clone());
            level
        })
    }

    fn edited(&self, source: MapSource) -> Result<Level> {
        self.edited.iter().find(|level| level.source == source).cloned().map_or_else(|| source.load(), Ok)
    }

    /// The map that a portal in `from` calls `name`.
    pub fn neighbour(&self, from: &Level, name: &str) -> Result<MapSource> {
        from.source.neighbour(name, self.game.as_ref())
    }
}
