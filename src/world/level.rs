//! A map that is ready to play, and where it came from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::Resource;

use crate::error::{Error, Result, unknown};
use crate::import::{self, Conversion, Note};
use crate::map::{Map, Portal, PortalKind, Px};
use crate::physics::{Effect, Environment, Foothold, Geometry, Ladder, Scenery, Trigger};

/// The first is where the game starts.
const BUILT_IN: [(&str, &str); 4] = [
    ("village", include_str!("../../maps/village.ron")),
    ("hunting-field", include_str!("../../maps/hunting-field.ron")),
    ("jump-quest", include_str!("../../maps/jump-quest.ron")),
    ("proving-ground", include_str!("../../maps/proving-ground.ron")),
];

/// A loaded map. Clones share it.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Level {
    pub(crate) map: Arc<Map>,
    pub(crate) geometry: Arc<Geometry>,
    pub(crate) source: Source,
    /// What had to be mended to read it.
    pub(crate) notes: Arc<[Note]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    BuiltIn(&'static str),
    File(PathBuf),
    Text,
}

impl Source {
    /// As a `MAP` argument would name it.
    pub fn label(&self) -> String {
        match self {
            Self::BuiltIn(name) => (*name).to_owned(),
            Self::File(path) => path.display().to_string(),
            Self::Text => "(no file)".to_owned(),
        }
    }

    fn built_in(name: &str) -> Option<Self> {
        Level::built_in_names().find(|built_in| *built_in == name).map(Self::BuiltIn)
    }

    /// The map that a portal in this one calls `name`.
    pub fn neighbour(&self, name: &str) -> Option<Self> {
        let beside = if let Self::File(path) = self { import::find_beside(path, name) } else { None };
        beside.map(Self::File).or_else(|| Self::built_in(name))
    }

    pub fn load(self) -> Result<Level> {
        let conversion = match &self {
            Self::File(path) => import::read_one(path)?,
            other => {
                let text = BUILT_IN.iter().find(|(name, _)| *other == Self::BuiltIn(name)).map_or("", |(_, text)| text);
                Conversion {
                    map: Map::from_ron(text).map_err(|error| error.in_file(other.label()))?,
                    notes: Vec::new(),
                }
            }
        };
        Ok(Level::new(conversion, self))
    }
}

impl Level {
    /// The names of the maps inside the program. The game starts on the first.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.into_iter().map(|(name, _)| name)
    }

    /// Opens a RON file, an export in any dialect, or a built-in map by name.
    pub fn open(map: impl AsRef<Path>) -> Result<Self> {
        let (path, name) = (map.as_ref(), map.as_ref().to_string_lossy());
        match Source::built_in(&name) {
            Some(built_in) if !path.is_file() => built_in.load(),
            None if !path.exists() && !name.contains(['.', '/', '\\']) => Err(Error::new(format!(
                "no such file, and an {}",
                unknown("built-in map", &name, Self::built_in_names())
            ))
            .in_file(path)),
            _ => Source::File(path.to_owned()).load(),
        }
    }

    /// Reads a map from RON text.
    pub fn from_ron(text: &str) -> Result<Self> {
        Ok(Self::new(Conversion { map: Map::from_ron(text)?, notes: Vec::new() }, Source::Text))
    }

    pub(crate) fn new(Conversion { map, notes }: Conversion, source: Source) -> Self {
        Self { geometry: Arc::new(Geometry::new(scenery(&map))), map: Arc::new(map), source, notes: notes.into() }
    }

    /// The map's name, or else its file's.
    pub fn name(&self) -> String {
        match &self.source {
            _ if !self.map.name.is_empty() => self.map.name.clone(),
            Source::File(path) => crate::files::stem(path),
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

    /// Replaces the footholds, ladders, portals and [`Environment`] of `world` with this map's.
    /// Bodies that are already there keep their places.
    pub fn install(&self, world: &mut bevy::prelude::World) {
        crate::physics::index::install(world, self.geometry.clone());
        for (mut body, movement) in
            world.query::<(&mut crate::physics::Body, &crate::physics::Movement)>().iter_mut(world)
        {
            body.resettle(&self.geometry, movement);
        }
    }

    /// The same map with no spatial index, for benchmarks to compare against.
    #[doc(hidden)]
    pub fn with_plain_scan(self) -> Self {
        Self { geometry: Arc::new(Geometry::new(self.geometry.scenery.clone()).with_plain_scan()), ..self }
    }
}

fn scenery(map: &Map) -> Scenery {
    let link = |id: u32| (id != 0).then_some(id);
    let footholds: Vec<Foothold> = (map.segments().into_iter())
        .map(|it| Foothold {
            group: it.group,
            prev: link(it.prev),
            next: link(it.next),
            force: it.force,
            no_drop: it.no_drop,
            ..Foothold::new(it.id, it.from.vector(), it.to.vector())
        })
        .collect();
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
    let ladders =
        map.ladders.iter().map(|it| Ladder { top_exit: it.top_exit, ..Ladder::new(it.x, it.top, it.bottom) }).collect();
    // Reversed, so that the first of a repeated name wins.
    let named = map.portals.iter().rev().filter(|portal| !portal.name.is_empty());
    let places: BTreeMap<&str, DVec2> = named.map(|portal| (portal.name.as_str(), portal.at.vector())).collect();
    let triggers = (0..)
        .zip(&map.portals)
        .map(|(id, portal)| trigger(id, portal, |name| places.get(name).copied().unwrap_or(spawn)))
        .collect();
    Scenery { footholds, ladders, triggers, environment }
}

fn trigger(id: u32, portal: &Portal, place_of: impl Fn(&str) -> DVec2) -> Trigger {
    let effect = match (portal.kind, &portal.to_map, &portal.to_portal) {
        (PortalKind::Spring, ..) => portal.impulse.map_or(Effect::Spring, |impulse| Effect::Launch(impulse.vector())),
        (PortalKind::Marker, ..) | (_, None, None) => Effect::Nothing,
        (_, Some(_), _) => Effect::Exit,
        (_, None, Some(name)) => Effect::Teleport(place_of(name)),
    };
    let reach = [portal.width, portal.height].map(|size| size.map(|Px(size)| size.abs() / 2.0));
    Trigger {
        id,
        at: portal.at.vector(),
        on_touch: matches!(portal.kind, PortalKind::Touch | PortalKind::Spring),
        reach,
        effect,
    }
}
