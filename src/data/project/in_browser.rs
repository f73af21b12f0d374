//! The projects that live in a browser's storage. They come and go as packs.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::{ADVENTURE, PROJECT_FILE, Project};
use crate::plumbing::error::Result;
use crate::plumbing::files::{
    check_pack_limits, entries_of, exists, fetched, file_name, files_under, is_built_in, once_fetched, portable_name,
    read_bytes, remove, write_atomically, write_pack,
};
use crate::plumbing::platform::{PAGE, PROJECTS};

impl Project {
    pub fn folders_in_browser() -> Vec<PathBuf> {
        let folders = PAGE.map(|_| entries_of(PROJECTS.as_ref())).unwrap_or_default();
        folders.into_iter().filter(|folder| exists(&folder.join(PROJECT_FILE))).collect()
    }

    /// One that no project has.
    pub fn new_folder_in_browser(name: &str) -> PathBuf {
        let name = portable_name(name);
        let names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
        names.map(|name| Path::new(PROJECTS).join(name)).find(|folder| !exists(folder)).unwrap_or_default()
    }

    pub fn is_in_browser(&self) -> bool {
        PAGE.is_some() && self.folder.starts_with(PROJECTS)
    }

    /// Its name, with a number if the browser had another of that name.
    pub fn label(&self) -> String {
        let folder = file_name(&self.folder);
        let number = folder.strip_prefix(&portable_name(&self.name)).filter(|it| it.trim().parse::<u32>().is_ok());
        self.name.clone() + number.filter(|_| self.is_in_browser()).unwrap_or_default()
    }

    /// Each by its path in the project. Those that a web site has yet to send are left out.
    fn files(&self) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut files = Vec::new();
        for path in files_under(&self.folder) {
            let inside = path.strip_prefix(&self.folder).unwrap_or(&path).to_owned();
            files.extend(fetched(read_bytes(&path, u64::MAX)?.into()).map(|bytes| (inside, bytes.into_owned())));
        }
        Ok(files)
    }

    /// A copy of a pack keeps its identity, so that it can be sent as the game's next version.
    pub async fn copy_to(&self, folder: &Path) -> Result<Self> {
        if is_built_in(&self.folder) {
            return Self::copy_built_in(ADVENTURE, folder);
        }
        for (inside, bytes) in once_fetched(|| async { self.files() }).await? {
            write_atomically(&folder.join(inside), &bytes)?;
        }
        Self::read(&folder.join(self.file().file_name().unwrap_or_default()))
    }

    /// Unlike `samara pack`, it leaves nothing out and refuses no mistake, since it is the only way to take the work away.
    pub fn whole_pack(&self) -> Result<Vec<u8>> {
        let (mut files, mut pack) = (self.files()?, Cursor::new(Vec::new()));
        for (_, bytes) in files.iter_mut().filter(|(path, _)| self.folder.join(path) == self.file()) {
            *bytes = self.file_to_send()?.into();
        }
        check_pack_limits(files.len(), files.iter().map(|(_, bytes)| bytes.len() as u64).sum())
            .and_then(|()| write_pack(&mut pack, files.into_iter().map(Ok), None))
            .map_err(|error| error.in_file(&self.folder))?;
        Ok(pack.into_inner())
    }

    pub fn delete_from_browser(&self) {
        let files = PAGE.filter(|_| self.is_in_browser()).map(|page| page.list(&self.folder)).unwrap_or_default();
        files.iter().for_each(|file| remove(&self.folder.join(file)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::project::STARTER;
    use crate::plumbing::platform::finish;

    #[test]
    fn a_project_goes_into_a_pack_and_comes_back_with_its_identity_and_every_file() {
        let folder = tempfile::tempdir().unwrap();
        let project = Project::copy_built_in(STARTER, &folder.path().join("first")).unwrap();
        write_atomically(&project.folder.join("art/unused.png"), b"kept all the same").unwrap();
        let pack = folder.path().join("sent.samara");
        write_atomically(&pack, &project.whole_pack().unwrap()).unwrap();
        let copy = finish(Project::at(&pack).unwrap().unwrap().copy_to(&folder.path().join("second"))).unwrap();
        assert_eq!((&copy.id, copy.files().unwrap()), (&project.id, project.files().unwrap()));
        assert!(copy.folder.join("art/unused.png").is_file());
    }
}
