//! Saved progress. Each save keeps the one before it, and no file is ever written over unless it is a sound save.

use std::path::{Path, PathBuf};

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use super::Hero;
use crate::error::{Error, Result, printable, quoted};
use crate::files::ron::{self, Version};
use crate::files::{MEGABYTE, is_built_in, is_file, read_text, resolved, set_aside, stem, write_atomically};
use crate::game::Game;
use crate::level::MapSource;
use crate::map::Point;
use crate::project::{ADVENTURE, Project};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Save {
    version: Version,
    /// As a portal would name it, and where the hero came into it.
    pub map: String,
    pub at: Point,
    pub hero: Hero,
}

impl Save {
    pub fn new(map: String, at: DVec2, hero: Hero) -> Self {
        Self { version: Version, map, at: at.into(), hero }
    }

    /// Its map, as one of `project`'s or one that their portals could lead to.
    pub fn source(&self, project: &Project, game: Option<&Game>) -> Result<MapSource> {
        let own = project.maps().into_iter().find(|path| stem(path) == self.map).map(MapSource::File);
        let first = MapSource::File(project.first_map()?);
        own.or_else(|| first.neighbour(&self.map, game)).ok_or_else(|| {
            Error::new(format!("the save is in the map {}, which the project no longer has", quoted(&self.map)))
        })
    }

    pub fn load(path: &Path) -> Result<Self> {
        let save = ron::parse::<Self>(&read_text(path, MEGABYTE)?);
        save.and_then(|save| Ok(Self { hero: save.hero.checked()?, ..save })).map_err(|error| error.in_file(path))
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        write_atomically(path, (ron::write(self, 3) + "\n").as_bytes())
    }
}

/// Where one project's progress is kept.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SaveFile(PathBuf);

/// What there is to go on from.
#[derive(Default)]
pub(crate) struct Found {
    pub save: Option<Save>,
    /// What was wrong with the latest, if `save` is not that.
    pub fault: Option<Error>,
}

impl SaveFile {
    /// Two projects may have one name, so its folder counts too.
    pub fn of(project: &Project, saves: &Path) -> Self {
        let folder = resolved(&project.folder);
        let name: String = project.name.chars().filter(char::is_ascii_alphanumeric).take(40).collect();
        let own = format!("{name}-{:08x}", crc32fast::hash(folder.as_os_str().as_encoded_bytes()));
        Self(saves.join(if is_built_in(&folder) { ADVENTURE } else { &own }).with_added_extension("ron"))
    }

    fn previous(&self) -> PathBuf {
        self.0.with_extension("previous.ron")
    }

    /// A damaged save is set aside, and the previous one given instead.
    pub fn read(&self) -> Found {
        let mut found = Found::default();
        for path in [self.0.clone(), self.previous()].into_iter().filter(|path| is_file(path)) {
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

    pub fn write(&self, save: &Save) -> Result<()> {
        match is_file(&self.0).then(|| Save::load(&self.0)) {
            Some(Ok(old)) if old == *save => return Ok(()),
            Some(Ok(old)) => old.write(&self.previous())?,
            Some(Err(_)) => _ = set_aside(&self.0, "damaged")?,
            None => {}
        }
        save.write(&self.0)
    }

    /// For a new adventure. The old one's save stays beside it.
    pub fn start_over(&self) -> Result<()> {
        [self.0.clone(), self.previous()]
            .iter()
            .find(|path| is_file(path))
            .map(|it| set_aside(it, "replaced"))
            .transpose()
            .map(drop)
    }
}
