//! What the World page does to a project's maps. Each is one step of undo.

use std::path::Path;

use super::Bench;
use crate::data::adventure::is_same_map;
use crate::data::map::MapPortal;
use crate::data::project::Project;
use crate::play::level::Level;
use crate::plumbing::error::{Error, Result};
use crate::plumbing::fields::Names;
use crate::plumbing::files::{check_writable, file_name, stem};
use crate::window::session::{DELETED, FileEdit, free_map_name};
use crate::window::studio::editor::portals::{door_place, way_back};

fn leads_to(portal: &MapPortal, level: &Level) -> bool {
    portal.to_map.as_ref().is_some_and(|name| is_same_map(name, &level.source.name()))
}

impl Bench<'_, '_> {
    fn own_project(&self) -> Result<Project> {
        let project = self.project.current.clone().ok_or_else(|| Error::new("no project is open"))?;
        check_writable(&project.file()).map(|()| project)
    }

    fn own<'a>(&self, level: &'a Level) -> Result<(Project, &'a Path)> {
        let (project, path) =
            self.project.current.clone().zip(level.source.path()).ok_or_else(|| Error::new("no project is open"))?;
        check_writable(path).map(|()| (project, path))
    }

    pub(super) fn add_map(&mut self, typed: &str, text: &str) -> Result<()> {
        let project = self.own_project()?;
        let level = self.documents.maps.add(typed, text, &project.first_map()?, &project)?;
        self.maps.read_again();
        self.view.go_to(Names::Map, &level.source.name());
        Ok(())
    }

    /// The copy has no portals to other maps, since none of those leads back to it.
    pub(super) fn duplicate_map(&mut self, level: &Level) -> Result<()> {
        let ((project, path), mut map) = (self.own(level)?, crate::data::map::Map::clone(&level.map));
        map.portals.retain(|portal| portal.to_map.is_none());
        let text = map.written_over(self.documents.maps.of(level).text(), &level.map)?;
        let name = (2..1000).find_map(|number| free_map_name(&format!("{} {number}", stem(path)), &project).ok());
        self.add_map(&name.unwrap_or_default(), &text).map(|()| self.view.is_naming = true)
    }

    pub(super) fn rename_map(&mut self, level: &Level, typed: &str, is_first: bool) -> Result<()> {
        let ((project, path), old) = (self.own(level)?, level.source.name());
        let new = free_map_name(typed, &project)?;
        self.rename(Names::Map, &old, &new)?;
        self.documents.maps.of(level);
        let moved = FileEdit::Move(path.to_owned(), path.with_file_name(file_name(path).replacen(&old, &new, 1)));
        self.documents.commit_with(
            [moved].into_iter().chain(is_first.then_some(FileEdit::Field("first_map", old, new))).collect(),
        );
        Ok(())
    }

    pub(super) fn make_first(&mut self, level: &Level) -> Result<()> {
        let old = self.own(level)?.0.first_map().map(|path| stem(&path)).unwrap_or_default();
        self.documents.commit_with(vec![FileEdit::Field("first_map", old, level.source.name())]);
        Ok(())
    }

    pub(super) fn delete_map(&mut self, level: &Level) -> Result<()> {
        let (project, path) = self.own(level)?;
        self.edit_maps(|map| map.portals.retain(|portal| !leads_to(portal, level)));
        self.delete_files(&level.source.name(), &[path], &project);
        Ok(())
    }

    pub(super) fn delete_picture(&mut self, name: &str) -> Result<()> {
        let (project, art) = (self.own_project()?, self.art.folder());
        let files = art.files_of_picture(name);
        self.delete_files(name, &Vec::from_iter(files.iter().map(|path| &**path)), &project);
        Ok(())
    }

    fn delete_files(&mut self, name: &str, files: &[&Path], project: &Project) {
        self.documents.commit_with(files.iter().map(|file| FileEdit::deletion(file, project)).collect());
        self.documents.notices.toast(format!("{name} is now in the project's {DELETED} folder. Undo brings it back"));
    }

    pub(super) fn rename_game(&mut self, typed: &str) -> Result<()> {
        let old = self.own_project()?.name;
        self.documents.commit_with(vec![FileEdit::Field("name", old, typed.trim().to_owned())]);
        Ok(())
    }

    /// Adds a portal each way: at the right of `from`, unless it is given one to use, and at the left of `to`.
    pub(super) fn link(&mut self, from: &Level, to: &Level, portal: Option<MapPortal>) {
        let (maps, name) = (&mut self.documents.maps, to.source.name());
        let here = maps.of(from).level.clone();
        let mut map = crate::data::map::Map::clone(&here.map);
        let portal = portal.unwrap_or_else(|| MapPortal { at: door_place(&here, 1.0).into(), ..MapPortal::default() });
        map.portals.push(MapPortal {
            name: map.free_portal_name(&format!("to-{name}")),
            to_map: Some(name),
            to_portal: None,
            ..portal
        });
        let index = map.portals.len() - 1;
        let linked = way_back(&mut map, index, &from.source, Some(to.clone()), maps).map(|_| maps.of(from).set(map));
        self.tell(linked);
    }

    /// Takes away the portals between two maps. With `new`, the first of those in `from` leads there instead.
    pub(super) fn move_link(&mut self, from: &Level, old: &Level, new: Option<&Level>) {
        let portal = from.map.portals.iter().find(|portal| leads_to(portal, old)).cloned();
        for (own, other) in [(from, old), (old, from)] {
            self.documents.maps.of(own).edit(|map| map.portals.retain(|portal| !leads_to(portal, other)));
        }
        new.into_iter().for_each(|new| self.link(from, new, portal.clone()));
    }
}
