//! All the maps that are being edited, and how their edits reach the running game.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

use super::MapDocument;
use super::map_document::News;
use super::map_files::{self, MapFiles};
use super::playback::with_timeline;
use crate::data::map::{Map, MapPortal};
use crate::data::project::{Project, move_pictures};
use crate::mechanics::physics::index;
use crate::play::level::{self, EditedMaps, Level, MapSource};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::{folder_of, has_ending};

#[derive(Resource, Default)]
pub(crate) struct MapDocuments {
    pub open: Vec<MapDocument>,
    /// Maps that have been saved under another name: what each was, and what it is.
    pub(super) renamed: Vec<(MapSource, Level)>,
    pub(super) files: MapFiles,
    /// Spent so far on bringing the game up to date, for `--stats`.
    pub time_showing: Duration,
}

pub(super) fn plugin(app: &mut App) {
    let has_news =
        |maps: Res<MapDocuments>| !maps.renamed.is_empty() || maps.open.iter().any(|map| map.news != News::Nothing);
    app.init_resource::<MapDocuments>()
        .init_resource::<EditedMaps>()
        .add_systems(PreUpdate, (map_files::apply.run_if(map_files::has_work), show_edits.run_if(has_news)).chain());
}

impl MapDocuments {
    pub fn get(&self, source: &MapSource) -> Option<&MapDocument> {
        self.open.iter().find(|map| map.level.source == *source)
    }

    /// Opens the level for editing, if it is not open yet.
    pub fn of(&mut self, level: &Level) -> &mut MapDocument {
        let source =
            self.renamed.iter().find(|(old, _)| *old == level.source).map_or(&level.source, |(_, new)| &new.source);
        let place = self.open.iter().position(|map| map.level.source == *source).unwrap_or_else(|| {
            self.open.push(MapDocument::new(level));
            self.open.len() - 1
        });
        &mut self.open[place]
    }

    pub fn levels(&self) -> Vec<Level> {
        self.open.iter().map(|map| map.level.clone()).collect()
    }

    /// The latest version of a map, whether it is open or not.
    pub fn latest(&self, source: MapSource) -> Result<Level> {
        self.get(&source).map_or_else(|| source.clone().load(), |map| Ok(map.level.clone()))
    }

    /// Keeps portals leading to one that has been renamed: those in open maps, in its project, and in the maps that
    /// its own map leads to.
    pub(super) fn follow_renamed_portals(&mut self) {
        let renamed: Vec<(Level, (String, String))> =
            self.open.iter().filter_map(|map| Some((map.level.clone(), map.renamed_portal()?))).collect();
        for (Level { source, map, .. }, (old, new)) in renamed {
            let linked = map.portals.iter().filter_map(|portal| source.neighbour(portal.to_map.as_ref()?, None).ok());
            let project = source.path().and_then(|path| Project::around(path).ok()?);
            let others = linked.chain(project.iter().flat_map(Project::maps).map(MapSource::File));
            for other in others.filter(|it| it.path().is_some_and(|path| has_ending(path, &["ron"]))) {
                if let Ok(level) = self.latest(other)
                    && level.map.portals.iter().any(|portal| portal.to_portal.as_ref() == Some(&old))
                {
                    self.of(&level);
                }
            }
            for document in &mut self.open {
                let from = document.level.source.clone();
                let leads_here = |portal: &MapPortal| {
                    portal.to_map.as_ref().map_or(Some(from.clone()), |name| from.neighbour(name, None).ok()).as_ref()
                        == Some(&source)
                };
                document.edit(|map| {
                    for portal in map
                        .portals
                        .iter_mut()
                        .filter(|portal| portal.to_portal.as_ref() == Some(&old) && leads_here(portal))
                    {
                        portal.to_portal = Some(new.clone());
                    }
                });
            }
        }
    }

    /// Saves a map to a file that must be new.
    pub fn save_new(&mut self, level: &Level, path: &Path) -> Result<()> {
        if path.symlink_metadata().is_ok() {
            return Err(
                Error::new("already exists: a map is saved under a new name, never over another file").in_file(path)
            );
        }
        let document = self.of(level);
        let before = Map::clone(document.map());
        document
            .edit(|map| move_pictures(map, level.source.folder(), folder_of(path)))
            .and_then(|()| document.save_as(path))
            .inspect_err(|_| document.set(before))?;
        let renamed = (level.source.clone(), document.level.clone());
        self.renamed.push(renamed);
        Ok(())
    }
}

pub(super) fn show_edits(world: &mut World) {
    let began = Instant::now();
    let mut maps = world.resource_mut::<MapDocuments>();
    let renamed = std::mem::take(&mut maps.renamed);
    let levels: Vec<(Level, News)> =
        maps.open.iter_mut().map(|map| (map.level.clone(), std::mem::replace(&mut map.news, News::Nothing))).collect();
    world.insert_resource(EditedMaps(levels.iter().map(|(level, _)| level.clone()).collect()));
    with_timeline(world, |timeline, world| {
        for (old, new) in renamed {
            timeline.rename(&old, new, world);
        }
        for (level, news) in levels {
            let shown = world.resource::<Level>();
            if news != News::Nothing && level.source == shown.source && !Arc::ptr_eq(&level.map, &shown.map) {
                world
                    .run_system_cached_with(index::carry_bodies, level.geometry.clone())
                    .expect("the physics plugin is there");
                level::reload(world, level.clone());
            }
            // The timeline is not told of a draft, or it would keep a copy of the map for each frame of a drag.
            if news == News::FinishedEdit {
                timeline.reload(level, world);
            }
        }
    });
    world.resource_mut::<MapDocuments>().time_showing += began.elapsed();
}
