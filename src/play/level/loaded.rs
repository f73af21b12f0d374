//! A map that is ready to play, and where it came from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::MapSource;
use super::source::BUILT_IN;
use crate::data::formats::{Conversion, Warning};
use crate::data::map::Map;
use crate::data::map::flags::{Board, Wiring};
use crate::mechanics::physics::{Foothold, Geometry};
use crate::plumbing::error::Result;

/// A map as it was loaded, ready to spawn. Clones share it.
///
/// Once it is spawned, the entities are the level: changing them does not change this.
#[cfg_attr(feature = "window", derive(Asset))]
#[derive(Resource, TypePath, Clone, Debug)]
pub struct Level {
    pub(crate) map: Arc<Map>,
    /// With every part there, whatever flags it depends on.
    pub(crate) geometry: Arc<Geometry>,
    pub(crate) wiring: Arc<Wiring>,
    pub(crate) source: MapSource,
    /// What had to be mended to read it.
    pub(crate) warnings: Arc<[Warning]>,
    /// The other files that it was read from.
    pub(crate) files: Arc<[PathBuf]>,
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        let is_same_map = Arc::ptr_eq(&self.map, &other.map) || self.map == other.map;
        self.source == other.source && is_same_map && self.warnings == other.warnings
    }
}

impl Level {
    /// The names of the maps inside the program. The game starts on the first.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.into_iter().map(|(name, _)| name)
    }

    /// Opens a RON file, an export in any dialect, a project's first map, a folder of the game's own data at its
    /// first town, or a built-in map by name.
    pub fn open(map: impl AsRef<Path>) -> Result<Self> {
        MapSource::named(map.as_ref(), None)?.load()
    }

    /// Reads a map from RON text.
    pub fn from_ron(text: &str) -> Result<Self> {
        Ok(Self::new(Map::from_ron(text)?.into(), MapSource::Text))
    }

    pub(crate) fn new(Conversion { map, warnings, files }: Conversion, source: MapSource) -> Self {
        let geometry = Arc::new(Geometry::new(map.scenery()));
        let wiring = Arc::new(Wiring::new(&map));
        Self { map: Arc::new(map), geometry, wiring, source, warnings: warnings.into(), files: files.into() }
    }

    /// The same level, after an edit.
    pub(crate) fn with_map(&self, map: Arc<Map>) -> Self {
        Self { geometry: Arc::new(Geometry::new(map.scenery())), wiring: Wiring::new(&map).into(), map, ..self.clone() }
    }

    /// The map's name, or else its file's.
    pub fn name(&self) -> String {
        match &self.source {
            _ if !self.map.name.is_empty() => self.map.name.clone(),
            MapSource::File(path) => crate::plumbing::files::stem(path),
            other => other.label(),
        }
    }

    /// Its footholds, in order of id, ready to spawn.
    pub fn footholds(&self) -> &[Foothold] {
        self.geometry.footholds()
    }

    /// Where play starts.
    pub fn spawn_point(&self) -> DVec2 {
        self.geometry.environment().spawn
    }

    /// Replaces the footholds, ladders, portals, hazards, checkpoints and [`Environment`](crate::physics::Environment) of `world` with this map's.
    /// Bodies that are already there keep their places.
    pub fn install(&self, world: &mut World) {
        super::spawn::replace_scenery(world, &self.geometry_on(&self.wiring.board(0, 0)));
    }

    /// Its geometry while its switches are as `board` has them.
    pub(crate) fn geometry_on(&self, board: &Board) -> Arc<Geometry> {
        if self.wiring.is_empty() { self.geometry.clone() } else { Geometry::new(self.wiring.scenery(board)).into() }
    }

    /// The same map with no spatial index, for benchmarks to compare against.
    #[doc(hidden)]
    pub fn with_plain_scan(self) -> Self {
        Self { geometry: Arc::new(Geometry::new(self.geometry.scenery.clone()).with_plain_scan()), ..self }
    }
}
