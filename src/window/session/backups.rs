//! Keeps a copy of each map's unsaved edits, and offers it back if the game ended without saving or discarding them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::data_backup::DataBackup;
use super::{ErrorSource, MapDocuments, Notices, OpenProject, TuningDocument};
use crate::data::game_files::GameFiles;
use crate::data::map::{Map, limits};
use crate::data::project::Project;
use crate::play::level::{Level, MapSource};
use crate::plumbing::error::Result;
use crate::plumbing::files::ron::{self, Version};
use crate::plumbing::files::{
    entries_of, exists, folder_of, is_file, may_have_moved, read_text, remove, resolved, write_atomically,
};
use crate::plumbing::platform::now;

#[derive(Serialize, Deserialize)]
struct BackupFile {
    version: Version,
    /// The identity of the map's project.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    project: Option<String>,
    /// As a `MAP` argument would name it.
    map: String,
    /// The checksum of the text that the edits began from.
    began_from: u32,
    text: String,
}

/// Edits that an earlier run left unsaved.
pub(crate) struct Backup {
    path: PathBuf,
    pub source: MapSource,
    file: BackupFile,
}

#[derive(Resource, Default)]
pub(crate) struct Backups {
    /// Without one, none are kept.
    folder: Option<PathBuf>,
    /// This run's own: each map, its file, and what that holds.
    kept: Vec<(MapSource, PathBuf, Arc<str>)>,
    /// Those of this map and the maps beside it.
    pub offered: Vec<Backup>,
    offered_for: Option<MapSource>,
    pub data: DataBackup,
}

/// Backups of maps that lie together have names that start alike.
fn prefix(source: &MapSource) -> String {
    let in_game = source.game().map(|game| game.folder().join("Map"));
    let folder = source.path().map(|path| resolved(folder_of(path))).or(in_game).unwrap_or_default();
    format!("{:08x}-", crc32fast::hash(folder.as_os_str().as_encoded_bytes()))
}

fn project_id(source: &MapSource) -> Option<String> {
    Project::around(source.path()?).ok()??.id
}

impl Backups {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, ..default() }
    }

    pub fn is_empty(&self) -> bool {
        self.kept.is_empty() && self.data.is_empty()
    }

    fn update(&mut self, maps: &MapDocuments) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        for (_, path, _) in
            self.kept.extract_if(.., |(source, ..)| maps.get(source).is_none_or(|map| *map.newest_text() == map.saved))
        {
            remove(&path);
        }
        for map in maps.open.iter().filter(|map| *map.newest_text() != map.saved) {
            let source = &map.level.source;
            let place = self.kept.iter().position(|(kept, ..)| kept == source).unwrap_or_else(|| {
                let now = now().as_nanos();
                self.kept.push((
                    source.clone(),
                    folder.join(format!("{}{now}-{}.ron", prefix(source), self.kept.len())),
                    "".into(),
                ));
                self.kept.len() - 1
            });
            let (_, path, text) = &mut self.kept[place];
            if std::mem::replace(text, map.newest_text().clone()) != *map.newest_text() || !exists(path) {
                let name = source.path().map_or_else(|| source.label(), |path| resolved(path).display().to_string());
                let file = BackupFile {
                    version: Version,
                    project: project_id(source),
                    map: name,
                    began_from: crc32fast::hash(map.saved.as_bytes()),
                    text: map.newest_text().to_string(),
                };
                write_atomically(path, ron::write(&file, 1).as_bytes())?;
            }
        }
        Ok(())
    }

    fn look_for(&mut self, source: &MapSource) {
        let prefix = prefix(source);
        let paths = self.folder.iter().flat_map(|folder| entries_of(folder));
        let offer = |path: PathBuf| {
            let is_of_here = path.file_name()?.to_string_lossy().starts_with(&prefix);
            let backup = Backup::read(path, source.game())?;
            if is_of_here { Some(backup) } else { backup.after_move(source) }
        };
        self.offered = paths.filter(|path| self.kept.iter().all(|(_, own, _)| own != path)).filter_map(offer).collect();
    }

    /// Lays the edits over their map, as one step of undo. If the map's file has changed since, that is a conflict.
    pub fn restore(&mut self, index: usize, maps: &mut MapDocuments) -> Result<()> {
        let Backup { source, file, .. } = &self.offered[index];
        // If the map's file is gone, the backup is all there is.
        let level = maps
            .latest(source.clone())
            .or_else(|_| Level::from_ron(&file.text).map(|level| Level { source: source.clone(), ..level }))?;
        let document = maps.of(&level);
        document.load(file.text.as_str().into());
        if crc32fast::hash(document.saved.as_bytes()) != file.began_from && document.is_unsaved() {
            document.file.iter_mut().for_each(|file| file.conflict = Some(document.saved.clone()));
        } else if source.path().is_some_and(|path| !is_file(path)) {
            document.saved = "()".into();
        }
        self.update(maps)?;
        self.discard(index);
        Ok(())
    }

    /// Those that are on offer.
    pub fn discard_all(&mut self) {
        self.offered.drain(..).for_each(|backup| remove(&backup.path));
        while self.data.offer().is_some() {
            self.data.discard();
        }
    }

    pub fn discard(&mut self, index: usize) {
        remove(&self.offered.remove(index).path);
    }
}

impl Backup {
    /// If its map's folder has been moved, and `source` lies there, it is now of the map that is beside `source`.
    fn after_move(self, source: &MapSource) -> Option<Self> {
        let folder = folder_of(source.path()?);
        let old = self.source.path().filter(|old| may_have_moved(folder_of(old), folder))?;
        let new = folder.join(old.file_name()?);
        let began_from = |text: String| crc32fast::hash(text.as_bytes()) == self.file.began_from;
        let is_same = match &self.file.project {
            Some(id) => {
                project_id(source).as_ref() == Some(id)
                    && folder_of(old).ends_with(resolved(folder_of(&new)).file_name()?)
            }
            None => read_text(&new, limits::FILE_BYTES).is_ok_and(began_from),
        };
        is_same.then_some(Self { source: MapSource::File(new), ..self })
    }

    fn read(path: PathBuf, game: Option<&GameFiles>) -> Option<Self> {
        let file: BackupFile = ron::parse(&read_text(&path, 4 * limits::FILE_BYTES).ok()?).ok()?;
        Map::from_ron(&file.text).ok()?;
        let built_in = Level::built_in_names().find(|name| *name == file.map).map(MapSource::BuiltIn);
        let in_game = game.and_then(|game| Some(MapSource::in_game(game, game.map_with_id(&file.map)?)));
        Some(Self {
            source: built_in.or(in_game).unwrap_or_else(|| MapSource::File(Path::new(&file.map).to_owned())),
            path,
            file,
        })
    }
}

pub(crate) fn back_up(
    mut backups: ResMut<Backups>,
    maps: Res<MapDocuments>,
    (level, open, document): (Res<Level>, Res<OpenProject>, Res<TuningDocument>),
    mut notices: ResMut<Notices>,
) {
    let Backups { folder, data, .. } = &mut *backups;
    let of_data = folder.iter().try_for_each(|folder| data.update(folder, open.current.as_ref(), &document));
    if let Err(error) = backups.update(&maps).and(of_data) {
        notices.error(ErrorSource::Other, &error);
    }
    if backups.offered_for.replace(level.source.clone()).as_ref() != Some(&level.source) {
        backups.look_for(&level.source);
    }
}
