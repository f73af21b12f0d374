//! All the maps of the open project as they are now, for the views that show it whole.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::{MapDocuments, OpenProject};
use crate::data::project::Project;
use crate::play::level::{Level, MapSource};
use crate::plumbing::files::Watch;
use crate::plumbing::platform::Background;

const POLL_SECONDS: f64 = 1.0;

/// None for one that cannot be read.
type Files = Vec<(Watch, Option<Level>)>;

#[derive(Resource, Default)]
pub(crate) struct ProjectMaps {
    /// With their unsaved edits, in order of path. Outside a project, it is the map that the player is in.
    pub levels: Arc<Vec<Level>>,
    /// The place of the first map among them.
    pub first: Option<usize>,
    /// It changes with them, and with any file that cannot be read.
    pub revision: u64,
    files: Files,
    folder: Option<PathBuf>,
    /// Gives nothing if no file has changed.
    task: Option<Background<Option<Files>>>,
    next_poll: f64,
    is_stale: bool,
    /// The open documents and the player's map, as `levels` has them.
    edited: Vec<Level>,
}

/// None if nothing has changed.
fn reread(project: &Project, mut old: Files) -> Option<Files> {
    let (paths, count) = (project.maps(), old.len());
    old.retain_mut(|(watch, _)| !watch.changed());
    let is_same = old.len() == count && paths.iter().eq(old.iter().map(|(watch, _)| watch.path()));
    let read = |path: PathBuf| {
        let known = old.binary_search_by(|(watch, _)| watch.path().cmp(&path)).map(|place| old[place].clone());
        known.unwrap_or_else(|_| (Watch::new(&path), MapSource::File(path).load().ok()))
    };
    (!is_same).then(|| paths.into_iter().map(read).collect())
}

impl ProjectMaps {
    /// The next frame that shows them waits for the disk.
    pub fn read_again(&mut self) {
        (self.task, self.is_stale) = (None, true);
    }

    /// Run it while anything looks at them.
    pub fn follow(
        mut this: ResMut<Self>,
        (open, documents, level): (Res<OpenProject>, Res<MapDocuments>, Res<Level>),
        time: Res<Time<Real>>,
    ) {
        let (this, project) = (&mut *this, open.current.as_ref());
        let is_stale = std::mem::take(&mut this.is_stale) || this.folder.as_ref() != project.map(|it| &it.folder);
        let mut files = None;
        if is_stale {
            (this.folder, this.task) = (project.map(|it| it.folder.clone()), None);
            files = project.map_or(Some(Files::new()), |project| reread(project, this.files.clone()));
        } else if let Some(read) = this.task.as_mut().and_then(Background::poll) {
            (files, this.task, this.next_poll) = (read, None, time.elapsed_secs_f64() + POLL_SECONDS);
        } else if let Some(project) =
            project.filter(|_| this.task.is_none() && time.elapsed_secs_f64() >= this.next_poll).cloned()
        {
            let old = this.files.clone();
            this.task = Some(Background::start(async move { reread(&project, old) }));
        }
        let edited = || documents.open.iter().map(|map| &map.level).chain([&*level]);
        let is_same = edited().count() == this.edited.len()
            && edited().zip(&this.edited).all(|(a, b)| Arc::ptr_eq(&a.map, &b.map));
        if is_same && files.is_none() && !is_stale && !open.is_changed() {
            return;
        }
        this.edited = edited().cloned().collect();
        this.files = files.unwrap_or_else(|| std::mem::take(&mut this.files));
        let read = this.files.iter().flat_map(|(_, level)| level).chain(project.is_none().then_some(&*level));
        this.levels = Arc::new(read.map(|it| documents.get(&it.source).map_or(it, |map| &map.level).clone()).collect());
        let first = project.and_then(|it| it.first_map().ok()).map(MapSource::File);
        this.first = this.levels.iter().position(|level| Some(&level.source) == first.as_ref());
        this.revision += 1;
    }
}
