//! A project: a folder with `samara.ron`, whose maps are played with its tuning and its data.

#[cfg(feature = "window")]
mod in_browser;
pub(crate) mod shipped;

use std::hash::{BuildHasher, RandomState};
use std::path::{Component, Path, PathBuf};

use serde::Deserialize;

use crate::data::formats::{choose_map, find_beside, is_map_name};
use crate::data::map::Map;
use crate::plumbing::error::{Error, Result, quoted, unknown};
use crate::plumbing::files::ron::{self, FORMAT_VERSION, Version};
use crate::plumbing::files::syntax::Source;
use crate::plumbing::files::{
    BUILT_IN, MEGABYTE, as_stored, check_pack, entries_of, exists, files_under, folder_of, is_built_in, is_file,
    is_folder, is_pack, is_same_file, path_from, read_bytes, read_text, resolved, stem, write_atomically,
};
use crate::plumbing::platform::now;

pub(crate) const PROJECT_FILE: &str = "samara.ron";
/// The project that is inside the program, as a `MAP` argument names it.
pub(crate) const ADVENTURE: &str = "adventure";
pub(crate) const STARTER: &str = "starter";
const OWN_FILES: &str = "own-files";
pub(crate) const NEW_GAME: &str = "new-game";
/// No [`Project::place_key`] has an underscore, so the two kinds of key never meet.
pub(crate) const ID_PREFIX: &str = "id_";
const MAPS: &str = "maps";
const USUAL_TUNING: &str = "tuning.ron";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProjectFile {
    #[serde(default, rename = "version")]
    _version: Version,
    #[serde(default)]
    id: Option<String>,
    #[serde(default)]
    name: String,
    first_map: String,
    #[serde(default)]
    tuning: Option<String>,
    #[serde(default)]
    data: Option<String>,
    #[serde(default)]
    game: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Project {
    pub folder: PathBuf,
    /// What it is known by wherever it is, and whatever it is called. Projects from before version 3 have none.
    pub id: Option<String>,
    pub name: String,
    first_map: PathBuf,
    /// It need not exist yet, unless the project file names it.
    pub tuning: PathBuf,
    pub data: Option<PathBuf>,
    /// The game's own data. It may be anywhere, and not everyone who has the project has it.
    pub game: Option<PathBuf>,
}

impl PartialEq for Project {
    fn eq(&self, other: &Self) -> bool {
        is_same_file(&self.folder, &other.folder)
    }
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// A map may have the project file's name.
fn is_project_file(path: &Path) -> bool {
    is_named(path, PROJECT_FILE)
        && is_file(path)
        && !read_text(path, 16 * MEGABYTE).is_ok_and(|text| Map::from_ron(&text).is_ok_and(|map| map.has_floor()))
}

impl Project {
    pub fn adventure() -> Self {
        Self::read(&Path::new(BUILT_IN).join(ADVENTURE).join(PROJECT_FILE)).expect("the built-in project is valid")
    }

    /// The built-in project that plays the game's own data in `folder`. It has no maps of its own.
    pub fn of_game(folder: &Path) -> Self {
        let own = Self::read(&Path::new(BUILT_IN).join(OWN_FILES).join(PROJECT_FILE));
        Self { game: Some(folder.to_owned()), ..own.expect("the built-in project is valid") }
    }

    pub fn is_of_game(&self) -> bool {
        self.folder == Path::new(BUILT_IN).join(OWN_FILES)
    }

    /// The project that `path` names, by its folder, its `samara.ron` or its pack.
    pub fn at(path: &Path) -> Result<Option<Self>> {
        if path == ADVENTURE && !path.is_file() && !path.join(PROJECT_FILE).exists() {
            return Ok(Some(Self::adventure()));
        }
        if is_pack(path) {
            check_pack(path)?;
        }
        let file = if is_folder(path) { as_stored(&path.join(PROJECT_FILE)) } else { path.to_owned() };
        if is_pack(path) && !is_file(&file) {
            return Err(Error::new(format!("is a zip file, but no pack: it has no {PROJECT_FILE}")).in_file(path));
        }
        is_project_file(&file).then(|| Self::read(&file).map_err(|error| error.in_file(&file))).transpose()
    }

    /// The project that `path` names, or that has it among its maps.
    pub fn around(path: &Path) -> Result<Option<Self>> {
        if let Some(project) = Self::at(path)? {
            return Ok(Some(project));
        }
        // As it was typed if that says enough, since messages repeat it.
        let spellings = [path.to_owned(), resolved(folder_of(path)).join("map")];
        let maps_folders = spellings
            .iter()
            .filter(|_| is_file(path))
            .flat_map(|path| path.ancestors().skip(1))
            .filter(|folder| is_named(folder, MAPS));
        maps_folders.map(|maps| Self::at(folder_of(maps))).find_map(Result::transpose).transpose()
    }

    fn read(file: &Path) -> Result<Self> {
        let ProjectFile { id, name, first_map, tuning, data, game, .. } = ron::parse(&read_text(file, MEGABYTE)?)?;
        let is_sound =
            |id: &String| (1..=64).contains(&id.len()) && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        if !id.iter().all(is_sound) {
            return Err(Error::new("`id` is up to 64 of the letters a to z, digits and hyphens"));
        }
        let folder = folder_of(file);
        let inside = |field: &str, typed: String| {
            let path = typed_path(field, &typed)?;
            if !path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
                || typed.get(1..2) == Some(":")
            {
                return Err(Error::new(format!("`{field}` must be a path inside the project, not {}", quoted(&typed))));
            }
            Some(as_stored(&folder.join(path)))
                .filter(|path| is_file(path))
                .ok_or_else(|| Error::new(format!("`{field}` names {}, which is not there", quoted(&typed))))
        };
        Ok(Self {
            id,
            name: if name.is_empty() { folder_name(folder) } else { name },
            first_map: typed_path("first_map", &first_map)?,
            tuning: tuning
                .map_or_else(|| Ok(as_stored(&folder.join(USUAL_TUNING))), |typed| inside("tuning", typed))?,
            data: data.map(|typed| inside("data", typed)).transpose()?,
            game: game.map(|typed| typed_path("game", &typed).map(|path| folder.join(path))).transpose()?,
            folder: folder.to_owned(),
        })
    }

    /// Copies the project in `assets/NAME` to a folder that is new or has only hidden files in it.
    pub fn copy_built_in(name: &str, folder: &Path) -> Result<Self> {
        if folder.is_file() || !has_only_leftovers(folder, folder) {
            return Err(Error::new("is already in use: a new project needs a new or empty folder").in_file(folder));
        }
        let original = Self::read(&Path::new(BUILT_IN).join(name).join(PROJECT_FILE))?;
        write_atomically(&folder.join("art/.gitkeep"), &[])?;
        for path in files_under(&original.folder).iter().filter(|path| !path.ends_with(PROJECT_FILE)) {
            let copy = folder.join(path.strip_prefix(&original.folder).unwrap_or(path));
            write_atomically(&copy, &read_bytes(path, MEGABYTE)?)?;
        }
        // The standard library seeds this from the system's randomness, except in a page.
        let mut source = original.source_with_id(&format!("{:016x}", RandomState::new().hash_one(now())))?;
        source.set(&["name"], &ron::write(&folder_name(folder), 0))?;
        // Last, so that a folder is only a project once it is whole.
        write_atomically(&folder.join(PROJECT_FILE), source.0.as_bytes())?;
        Self::read(&folder.join(PROJECT_FILE))
    }

    pub fn file(&self) -> PathBuf {
        as_stored(&self.folder.join(PROJECT_FILE))
    }

    /// Saves `value`, which is RON, as a field of its project file.
    pub fn with(&self, field: &str, value: &str) -> Result<Self> {
        let (file, mut source) = (self.file(), Source(read_text(&self.file(), MEGABYTE)?));
        source.set(&[field], value).map_err(|error| error.in_file(&file))?;
        write_atomically(&file, source.0.as_bytes())?;
        Self::read(&file).map_err(|error| error.in_file(&file))
    }

    fn source_with_id(&self, id: &str) -> Result<Source> {
        let mut source = Source(read_text(&self.file(), MEGABYTE)?);
        source.set(&["version"], &FORMAT_VERSION.to_string())?;
        source.set(&["id"], &ron::write(&id, 0))?;
        Ok(source)
    }

    /// Its project file, as a pack holds it. That always has an identity, so that players keep their saves from one
    /// version of the pack to the next. Where the designer keeps the game's own data is nobody else's business.
    pub fn file_to_send(&self) -> Result<String> {
        let edited = || {
            let mut source = self.source_with_id(&self.id.clone().unwrap_or_else(|| self.place_key()))?;
            self.game.iter().try_for_each(|_| source.set(&["game"], "None")).map(|()| source.0)
        };
        edited().map_err(|error: Error| error.in_file(self.file()))
    }

    /// What stands for the identity of a project that has none: its name, and a checksum of where it is.
    pub fn place_key(&self) -> String {
        let folder = resolved(&self.folder);
        if is_built_in(&folder) {
            return ADVENTURE.to_owned();
        }
        let name: String = self.name.chars().filter(char::is_ascii_alphanumeric).take(40).collect();
        format!("{name}-{:08x}", crc32fast::hash(folder.as_os_str().as_encoded_bytes()))
    }

    /// A name for the files that are kept for it, such as saves.
    pub fn key(&self) -> String {
        self.id.as_ref().map_or_else(|| self.place_key(), |id| format!("{ID_PREFIX}{id}"))
    }

    pub fn maps_folder(&self) -> PathBuf {
        as_stored(&self.folder.join(MAPS))
    }

    pub fn first_map(&self) -> Result<PathBuf> {
        let name = self.first_map.file_name().unwrap_or_default().to_string_lossy();
        // It may be given with its folders, from the project's or from `maps/`.
        let maps = self.maps_folder();
        let folders = [&self.folder, &maps].map(|base| as_stored(folder_of(&base.join(&self.first_map))));
        let folder = folders.iter().find(|it| resolved(it).starts_with(resolved(&maps)) && !entries_of(it).is_empty());
        let found = self.find_map(&name, &folder.unwrap_or(&maps).join("map.ron"));
        let missing = || unknown("map", &name, self.maps().iter().map(|path| stem(path)));
        let refuse = |error: Error| Error::new(format!("`first_map`: {error}")).in_file(self.file());
        found.and_then(|found| found.ok_or_else(missing)).map_err(refuse)
    }

    /// The map called `name` that is beside the file `near`, or else anywhere among its maps.
    pub fn find_map(&self, name: &str, near: &Path) -> Result<Option<PathBuf>> {
        find_beside(near, name)?.map_or_else(|| choose_map(name, &self.maps(), near), |path| Ok(Some(path)))
    }

    /// Every map file, in order of path.
    pub fn maps(&self) -> Vec<PathBuf> {
        files_under(&self.maps_folder()).into_iter().filter(|path| is_map_name(path)).collect()
    }
}

fn typed_path(field: &str, typed: &str) -> Result<PathBuf> {
    // In `"C:\temp\new"`, RON reads a tab and a line break.
    if typed.contains(char::is_control) {
        return Err(Error::new(format!("`{field}`: {}", ron::BACKSLASH_ADVICE)));
    }
    Ok(typed.replace('\\', "/").into())
}

/// Whether all that is in `folder` was put there by an attempt to make a project in `root`, which failed midway.
fn has_only_leftovers(folder: &Path, root: &Path) -> bool {
    entries_of(folder).iter().all(|entry| {
        let inside = entry.strip_prefix(root).unwrap_or(entry);
        let is_copy_from = |name: &str| {
            let original = read_bytes(&Path::new(BUILT_IN).join(name).join(inside), MEGABYTE);
            original.is_ok() && original == read_bytes(entry, MEGABYTE)
        };
        match inside.to_str() {
            Some("art" | MAPS) => is_folder(entry) && has_only_leftovers(entry, root),
            _ => !inside.ends_with(PROJECT_FILE) && [STARTER, NEW_GAME, ADVENTURE].into_iter().any(is_copy_from),
        }
    })
}

/// Mends the paths of the pictures of a map that is to be saved in another folder. A project gets copies of those from outside it.
pub(crate) fn move_pictures(map: &mut Map, from: &Path, to: &Path) -> Result<()> {
    let to = resolved(to);
    let project = to
        .ancestors()
        .filter(|it| is_named(it, MAPS))
        .map(folder_of)
        .find(|it| is_project_file(&it.join(PROJECT_FILE)));
    map.change_picture_paths(|name| {
        let mut picture = as_stored(&from.join(name.replace('\\', "/")));
        let is_picture = is_file(&picture) && image::ImageFormat::from_path(&picture).is_ok();
        if let Some(project) = project.filter(|project| is_picture && !resolved(&picture).starts_with(project)) {
            let bytes = read_bytes(&picture, 64 * MEGABYTE)?;
            // Two tilesets may share a name, and neither may replace the other.
            let copy = format!("{:08x}-{}", crc32fast::hash(&bytes), picture.file_name().unwrap_or_default().display());
            picture = project.join("art/imported").join(copy);
            if !exists(&picture) {
                write_atomically(&picture, &bytes)?;
            }
        }
        Ok(path_from(&to, &picture))
    })
}

fn folder_name(folder: &Path) -> String {
    resolved(folder).file_name().unwrap_or_default().to_string_lossy().into_owned()
}
