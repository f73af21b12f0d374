//! A map that is ready to play, and where it came from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::MapSource;
use super::source::BUILT_IN;
use crate::error::Result;
use crate::formats::{Conversion, Warning};
use crate::map::{Map, MapFoothold, MapHazard, MapLadder, MapPortal, Point, Px};
use crate::names;
use crate::physics::{Boundaries, Checkpoint, Environment, Foothold, Geometry, Hazard, Ladder, Portal, Scenery};

/// A map as it was loaded, ready to spawn. Clones share it.
///
/// Once it is spawned, the entities are the level: changing them does not change this.
#[cfg_attr(feature = "window", derive(Asset))]
#[derive(Resource, TypePath, Clone, Debug, PartialEq)]
pub struct Level {
    pub(crate) map: Arc<Map>,
    pub(crate) geometry: Arc<Geometry>,
    pub(crate) source: MapSource,
    /// What had to be mended to read it.
    pub(crate) warnings: Arc<[Warning]>,
    /// The other files that it was read from.
    pub(crate) files: Arc<[PathBuf]>,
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
        let geometry = Arc::new(Geometry::new(scenery(&map)));
        Self { map: Arc::new(map), geometry, source, warnings: warnings.into(), files: files.into() }
    }

    /// The same level, after an edit.
    pub(crate) fn with_map(&self, map: Arc<Map>) -> Self {
        Self { geometry: Arc::new(Geometry::new(scenery(&map))), map, ..self.clone() }
    }

    /// The map's name, or else its file's.
    pub fn name(&self) -> String {
        match &self.source {
            _ if !self.map.name.is_empty() => self.map.name.clone(),
            MapSource::File(path) => crate::files::stem(path),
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

    /// Replaces the footholds, ladders, portals, hazards, checkpoints and [`Environment`] of `world` with this map's.
    /// Bodies that are already there keep their places.
    pub fn install(&self, world: &mut World) {
        super::spawn::replace_scenery(world, &self.geometry);
    }

    /// The same map with no spatial index, for benchmarks to compare against.
    #[doc(hidden)]
    pub fn with_plain_scan(self) -> Self {
        Self { geometry: Arc::new(Geometry::new(self.geometry.scenery.clone()).with_plain_scan()), ..self }
    }
}

fn scenery(map: &Map) -> Scenery {
    let footholds: Vec<Foothold> = map.segments().iter().map(foothold).collect();
    let first_floor = || footholds.iter().find(|foothold| foothold.is_floor()).map(Foothold::middle);
    let spawn = map.spawns.first().map(|spawn| spawn.vector()).or_else(first_floor).unwrap_or_default();
    let environment = Environment {
        spawn,
        view: map.view.left.zip(map.view.right).map(|(Px(left), Px(right))| (left, right)),
        friction: map.friction,
        underwater: map.underwater,
        water: map
            .water
            .iter()
            .map(|pool| (pool.from.vector(), pool.to.vector()))
            .map(|(a, b)| (a.min(b), a.max(b)))
            .collect(),
        no_jump: map.no_jump,
        no_drop: map.no_drop,
    };
    Scenery {
        footholds,
        ladders: map.ladders.iter().map(ladder).collect(),
        portals: (0..).zip(&map.portals).map(|(id, listed)| portal(id, listed)).collect(),
        hazards: (0..).zip(&map.hazards).map(|(id, listed)| hazard(id, listed)).collect(),
        checkpoints: (0..).zip(&map.checkpoints).map(|(id, at)| Checkpoint::new(id, at.vector())).collect(),
        environment,
        boundaries: Boundaries::default(),
    }
}

pub(crate) fn foothold(listed: &MapFoothold) -> Foothold {
    let link = |id: u32| (id != 0).then_some(id);
    Foothold {
        group: listed.group,
        prev: link(listed.prev),
        next: link(listed.next),
        force: listed.force,
        no_drop: listed.no_drop,
        motion: listed.motion,
        ..Foothold::new(listed.id, listed.from.vector(), listed.to.vector())
    }
}

pub(crate) fn ladder(listed: &MapLadder) -> Ladder {
    Ladder {
        top_exit: listed.top_exit,
        rope: listed.rope,
        motion: listed.motion,
        ..Ladder::new(listed.x, listed.top, listed.bottom)
    }
}

fn hazard(id: u32, listed: &MapHazard) -> Hazard {
    let spikes = Hazard::new(id, listed.from.vector(), listed.to.vector(), listed.damage);
    let look = names::key(&listed.look);
    Hazard { sends_back: listed.sends_back, motion: listed.motion, blink: listed.blink, look, ..spikes }
}

fn portal(id: u32, listed: &MapPortal) -> Portal {
    Portal {
        name: listed.name.clone(),
        to_map: listed.to_map.clone(),
        to_portal: listed.to_portal.clone(),
        width: listed.width.map(|Px(width)| width),
        height: listed.height.map(|Px(height)| height),
        impulse: listed.impulse.map(Point::vector),
        ..Portal::new(id, listed.at.vector(), listed.kind)
    }
}
