//! Where a project's saves are kept. A save is only replaced by the process that wrote it, and any other is set aside.

use std::path::{Path, PathBuf};

use super::Save;
use crate::data::adventure::Adventure;
use crate::data::project::{ADVENTURE, ID_PREFIX, Project};
use crate::plumbing::error::{Error, Result, printable};
use crate::plumbing::files::{entries_of, free_name, is_built_in, is_file, remove, set_aside};

/// One project's latest save, as one window sees it.
#[derive(Clone, Debug)]
pub(crate) struct SaveFile {
    path: PathBuf,
    /// What this window last wrote, or began from.
    own: Option<Save>,
    /// Where `own` is, while another window's save is further on.
    aside: Option<PathBuf>,
}

/// What there is to go on from.
#[derive(Default)]
pub(crate) struct Found {
    pub save: Option<Save>,
    /// What was wrong with the latest, if `save` is not that.
    pub fault: Option<Error>,
    /// `save` fits the project, but was made in another place or under another name, so the player is asked.
    pub is_from_elsewhere: bool,
    /// Those that were set aside, and those of what may be other copies of the project. The furthest come first.
    pub others: Vec<Save>,
}

impl SaveFile {
    pub fn of(project: &Project, saves: &Path) -> Self {
        Self { path: saves.join(project.key()).with_added_extension("ron"), own: None, aside: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn previous(&self) -> PathBuf {
        self.path.with_extension("previous.ron")
    }

    /// A damaged save is set aside, and the previous one given instead.
    fn read(&self) -> Found {
        let mut found = Found::default();
        for path in [self.path.clone(), self.previous()].into_iter().filter(|path| is_file(path)) {
            match Save::load(&path) {
                Ok(save) => return Found { save: Some(save), ..found },
                Err(error) => {
                    let kept = set_aside(&path, "damaged").map(|aside| printable(aside.display()));
                    let kept = kept.map_or_else(|error| error.to_string(), |aside| format!("It is kept as {aside}"));
                    found.fault.get_or_insert(Error::new(format!("{error}\n{kept}")));
                }
            }
        }
        found
    }

    /// All that `project` could go on from, among the files in `saves`.
    pub fn find(project: &Project, adventure: Option<&Adventure>, saves: &Path) -> Found {
        let mut found = Self::of(project, saves).read();
        let mut others = Vec::new();
        for path in entries_of(saves) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let Some((key, rest)) = name.split_once('.').filter(|(_, rest)| *rest != "previous.ron") else { continue };
            let Some((kinship, save)) = Kinship::of(key, project).and_then(|it| Some((it, Save::load(&path).ok()?)))
            else {
                continue;
            };
            let fits = match kinship {
                Kinship::Own => true,
                Kinship::Unnamed => adventure.is_some_and(|it| save.has_quests_of(it)) && save.is_in(project),
                _ => save.is_in(project),
            };
            others.extend(fits.then_some((kinship, rest == "ron", save)));
        }
        others.sort_by_key(|(.., save)| std::cmp::Reverse((save.advance(), save.hero.progress.played_ms)));
        if found.save.is_none() && found.fault.is_none() {
            let latest = others.iter().filter(|(kinship, is_latest, _)| *is_latest && *kinship != Kinship::Namesake);
            let heir = latest.min_by_key(|(kinship, ..)| *kinship);
            found.is_from_elsewhere = heir.is_some_and(|(kinship, ..)| *kinship != Kinship::SamePlace);
            found.save = heir.map(|(.., save)| save.clone());
        }
        for (.., save) in others {
            if found.save.iter().chain(&found.others).all(|known| !known.is_same_play(&save)) {
                found.others.push(save);
            }
        }
        found
    }

    /// Makes way for play that goes on from `save`, or else starts anew. Any other latest save is set aside.
    pub fn begin(&mut self, save: Option<&Save>) -> Result<()> {
        let latest = [self.path.clone(), self.previous()].into_iter().find(|path| is_file(path));
        if let Some(path) = latest.filter(|path| save.is_none() || Save::load(path).ok().as_ref() != save) {
            set_aside(&path, "replaced")?;
        }
        (self.own, self.aside) = (Save::load(&self.path).ok(), None);
        Ok(())
    }

    /// If another window has saved since, whichever is further on is the latest, and the other is kept beside it.
    pub fn write(&mut self, save: &Save) -> Result<()> {
        if self.own.as_ref().is_some_and(|own| own.is_same_play(save)) {
            return Ok(());
        }
        match is_file(&self.path).then(|| Save::load(&self.path)) {
            None => {}
            Some(Err(_)) => _ = set_aside(&self.path, "damaged")?,
            Some(Ok(latest)) if self.own.as_ref() == Some(&latest) => latest.write_as(&self.previous(), "")?,
            Some(Ok(latest)) if save.advance() > latest.advance() => _ = set_aside(&self.path, "other")?,
            Some(Ok(_)) => {
                save.write_as(self.aside.get_or_insert_with(|| free_name(&self.path, "other")), "")?;
                self.own = Some(save.clone());
                return Ok(());
            }
        }
        save.write_as(&self.path, "")?;
        self.own = Some(save.clone());
        self.aside.take().iter().for_each(|path| remove(path));
        Ok(())
    }

    /// Whether another window's save has the place of this one's.
    pub fn is_aside(&self) -> bool {
        self.aside.is_some()
    }
}

/// How a save's key relates to a project, from the surest. Without an identity, a key is a name and a checksum of a folder.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kinship {
    Own,
    /// It was made here, before the project had an identity.
    SamePlace,
    /// It was made in another folder, by a project of this name that had no identity.
    SameName,
    /// Neither has an identity, so only their quests can tell.
    Unnamed,
    /// A pack of this name, whose identity was made from its designer's folder.
    Namesake,
}

impl Kinship {
    fn of(key: &str, project: &Project) -> Option<Self> {
        let place = project.place_key();
        let name_of = |key: &str| key.rsplit_once('-').map(|(name, _)| name.to_owned());
        match key.strip_prefix(ID_PREFIX) {
            _ if key == project.key() => Some(Self::Own),
            _ if key == ADVENTURE || is_built_in(&project.folder) => None,
            Some(id) => (name_of(id) == name_of(&place)).then_some(Self::Namesake),
            None if key == place => Some(Self::SamePlace),
            None if name_of(key) == name_of(&place) => Some(Self::SameName),
            None => project.id.is_none().then_some(Self::Unnamed),
        }
    }
}
