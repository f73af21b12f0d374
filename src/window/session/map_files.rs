//! Adds, renames and deletes a project's files, and changes its project file, each as a step that can be undone.
//!
//! Other maps and the data name these files, so all is saved along with them, and the project on disk stays whole.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::history::EditTime;
use super::request::show_error;
use super::{MapDocument, MapDocuments, OpenProject, ProjectMaps, Request, Workspace, maps, saving};
use crate::data::catalog::name_from;
use crate::data::project::Project;
use crate::play::level::{Level, MapSource};
use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::files::{check_writable, exists, folder_of, free_name, rename, ron, stem, write_atomically};
use crate::plumbing::names;

/// In the project's folder. No file is ever thrown away.
pub(crate) const DELETED: &str = "deleted";

/// Each is from what, and to what.
#[derive(Clone)]
pub(crate) enum FileEdit {
    Move(PathBuf, PathBuf),
    /// The text of this field of the project file.
    Field(&'static str, String, String),
}

#[derive(Default)]
pub(super) struct MapFiles {
    undos: Vec<(EditTime, Vec<FileEdit>)>,
    redos: Vec<(EditTime, Vec<FileEdit>)>,
    waiting: Vec<FileEdit>,
    /// The documents of deleted maps, so that their own undo comes back with them.
    deleted: Vec<MapDocument>,
}

impl FileEdit {
    pub fn deletion(file: &Path, project: &Project) -> Self {
        Self::Move(
            file.to_owned(),
            free_name(&project.folder.join(DELETED).join(file.file_name().unwrap_or_default()), "deleted"),
        )
    }

    fn reversed(self) -> Self {
        match self {
            Self::Move(from, to) => Self::Move(to, from),
            Self::Field(field, from, to) => Self::Field(field, to, from),
        }
    }
}

/// What was typed, as the name of a map that the project does not have yet.
pub(crate) fn free_map_name(typed: &str, project: &Project) -> Result<String> {
    let name = name_from(typed);
    check_writable(&project.file())?;
    if name.is_empty() {
        return Err(Error::new("a map's name needs some of the letters a to z, or digits. Its title can have any"));
    } else if project.maps().iter().any(|map| names::key(&stem(map)) == names::key(&name)) {
        return Err(Error::new(format!("there is a map called {} already", quoted(&name))));
    }
    Ok(name)
}

impl MapFiles {
    pub fn make(&mut self, edits: Vec<FileEdit>, time: EditTime) {
        if !edits.is_empty() {
            self.waiting.extend(edits.iter().cloned());
            self.undos.push((time, edits));
            self.redos.clear();
        }
    }

    pub fn next_undo_and_redo(&self) -> [Option<EditTime>; 2] {
        [&self.undos, &self.redos].map(|steps| steps.last().map(|(time, _)| *time))
    }

    /// Undoes or redoes what was done at `time`, if that is next either way.
    pub fn step(&mut self, time: EditTime) {
        if let Some(step) = self.undos.pop_if(|(made, _)| *made == time) {
            self.waiting.extend(step.1.iter().cloned().map(FileEdit::reversed));
            self.redos.push(step);
        } else if let Some(step) = self.redos.pop_if(|(made, _)| *made == time) {
            self.waiting.extend(step.1.iter().cloned());
            self.undos.push(step);
        }
    }
}

impl MapDocuments {
    /// Saves `text` as a new map of the project, in the folder of `beside`, and opens it.
    pub fn add(&mut self, typed: &str, text: &str, beside: &Path, project: &Project) -> Result<Level> {
        let path = folder_of(beside).join(format!("{}.ron", free_map_name(typed, project)?));
        write_atomically(&path, text.as_bytes())?;
        self.files.undos.push((EditTime::now(), vec![FileEdit::deletion(&path, project).reversed()]));
        self.files.redos.clear();
        MapSource::File(path).load().inspect(|level| _ = self.of(level))
    }
}

pub(super) fn has_work(maps: Res<MapDocuments>) -> bool {
    !maps.files.waiting.is_empty()
}

pub(super) fn apply(world: &mut World) {
    let edits = std::mem::take(&mut world.resource_mut::<MapDocuments>().files.waiting);
    saving::stop(world);
    for edit in edits {
        let Some(project) = world.resource::<OpenProject>().current.clone() else { return };
        let done = match edit {
            FileEdit::Move(from, to) => move_file(&from, &to, &project, world),
            FileEdit::Field(field, _, text) => project
                .with(field, &ron::write(&text, 0))
                .map(|it| world.resource_mut::<OpenProject>().current = Some(it)),
        };
        show_error(done, world);
    }
    maps::show_edits(world);
    world.run_system_cached(|mut workspace: Workspace| workspace.save_changes()).expect("the session is there");
    world.resource_mut::<ProjectMaps>().read_again();
}

fn move_file(from: &Path, to: &Path, project: &Project, world: &mut World) -> Result<()> {
    let (source, is_deleted) = (MapSource::File(from.to_owned()), !to.starts_with(project.maps_folder()));
    if exists(to) {
        return Err(Error::new("is in the way, so nothing was moved").in_file(to));
    } else if is_deleted && world.resource::<Level>().source == source {
        Request::OpenMap(MapSource::File(project.first_map()?)).apply(world);
    }
    let maps = &mut *world.resource_mut::<MapDocuments>();
    let place = maps.open.iter().position(|map| map.level.source == source);
    if let Some(map) =
        place.map(|place| &mut maps.open[place]).filter(|map| map.is_unsaved() && map.path_to_save().is_some())
    {
        map.save_as(from)?;
    }
    rename(from, to).map_err(|cause| Error::new(format!("cannot be moved: {cause}")).in_file(from))?;
    let map = place.map(|place| maps.open.remove(place));
    let map = map.or_else(|| maps.files.deleted.extract_if(.., |map| map.level.source == source).next());
    if let Some(mut map) = map {
        map.follow_file(to);
        maps.renamed.extend((!is_deleted).then(|| (source, map.level.clone())));
        if is_deleted { &mut maps.files.deleted } else { &mut maps.open }.push(map);
    }
    Ok(())
}
