//! A project: a folder with `samara.ron`, whose maps are played with its tuning and its data.

use std::fs;
use std::path::{Component, Path, PathBuf};

use serde::Deserialize;

use crate::error::{Error, Result, quoted};
use crate::files::ron::{self, Version};
use crate::files::{
    BUILT_IN, MEGABYTE, files_under, folder_of, is_file, is_folder, is_pack, is_same_file, open_pack, path_from,
    read_bytes, read_text, resolved, stem, write_atomically,
};
use crate::formats::{find_in, is_map_name};
use crate::map::Map;

pub(crate) const PROJECT_FILE: &str = "samara.ron";
/// The project that is inside the program, as a `MAP` argument names it.
pub(crate) const ADVENTURE: &str = "adventure";
pub(crate) const STARTER: &str = "starter";
const MAPS: &str = "maps";
const USUAL_TUNING: &str = "tuning.ron";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProjectFile {
    #[serde(default, rename = "version")]
    _version: Version<2>,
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
    pub name: String,
    first_map: String,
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

/// A map may have the project file's name.
fn is_project_file(path: &Path) -> bool {
    path.ends_with(PROJECT_FILE)
        && is_file(path)
        && !read_text(path, 16 * MEGABYTE).is_ok_and(|text| Map::from_ron(&text).is_ok_and(|map| map.has_floor()))
}

impl Project {
    pub fn adventure() -> Self {
        Self::read(&Path::new(BUILT_IN).join(ADVENTURE).join(PROJECT_FILE)).expect("the built-in project is valid")
    }

    /// The project that `path` names, by its folder, its `samara.ron` or its pack.
    pub fn at(path: &Path) -> Result<Option<Self>> {
        if path == ADVENTURE && !path.is_file() && !path.join(PROJECT_FILE).exists() {
            return Ok(Some(Self::adventure()));
        }
        if is_pack(path) && !open_pack(path)?.contains_key(Path::new(PROJECT_FILE)) {
            return Err(Error::new(format!("is a zip file, but no pack: it has no {PROJECT_FILE}")).in_file(path));
        }
        let file = if is_folder(path) { path.join(PROJECT_FILE) } else { path.to_owned() };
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
            .filter(|folder| folder.ends_with(MAPS));
        maps_folders.map(|maps| Self::at(folder_of(maps))).find_map(Result::transpose).transpose()
    }

    fn read(file: &Path) -> Result<Self> {
        let ProjectFile { name, first_map, tuning, data, game, .. } =
            ron::parse_up_to::<_, 2>(&read_text(file, MEGABYTE)?)?;
        let folder = folder_of(file);
        let inside = |field: &str, typed: String| {
            let path = PathBuf::from(typed.replace('\\', "/"));
            if !path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
                || typed.contains(':')
            {
                return Err(Error::new(format!("`{field}` must be a path inside the project, not {}", quoted(&typed))));
            }
            Some(folder.join(path))
                .filter(|path| is_file(path))
                .ok_or_else(|| Error::new(format!("`{field}` names {}, which is not there", quoted(&typed))))
        };
        Ok(Self {
            name: if name.is_empty() { folder_name(folder) } else { name },
            first_map: stem(Path::new(&first_map.replace('\\', "/"))),
            tuning: tuning.map_or(Ok(folder.join(USUAL_TUNING)), |typed| inside("tuning", typed))?,
            data: data.map(|typed| inside("data", typed)).transpose()?,
            game: game.map(|typed| folder.join(typed.replace('\\', "/"))),
            folder: folder.to_owned(),
        })
    }

    /// Makes a small game that plays at once, in a folder that is new or has only hidden files in it.
    pub fn create(folder: &Path) -> Result<Self> {
        Self::copy_built_in(STARTER, folder)
    }

    /// The same, with a copy of the project in `assets/NAME`.
    pub fn copy_built_in(name: &str, folder: &Path) -> Result<Self> {
        let is_visible = |entry: &fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
        if folder.is_file()
            || fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(|entry| is_visible(&entry)))
        {
            return Err(Error::new("is already in use: a new project needs a new or empty folder").in_file(folder));
        }
        let original = Self::read(&Path::new(BUILT_IN).join(name).join(PROJECT_FILE))?;
        write_atomically(&folder.join("art/.gitkeep"), &[])?;
        for path in files_under(&original.folder).iter().filter(|path| !path.ends_with(PROJECT_FILE)) {
            let copy = folder.join(path.strip_prefix(&original.folder).unwrap_or(path));
            write_atomically(&copy, &read_bytes(path, MEGABYTE)?)?;
        }
        // Last, so that a folder is only a project once it is whole.
        let text = read_text(&original.folder.join(PROJECT_FILE), MEGABYTE)?
            .replace(&ron::write(&original.name, 0), &ron::write(&folder_name(folder), 0));
        write_atomically(&folder.join(PROJECT_FILE), text.as_bytes())?;
        Self::read(&folder.join(PROJECT_FILE))
    }

    pub fn maps_folder(&self) -> PathBuf {
        self.folder.join(MAPS)
    }

    pub fn first_map(&self) -> Result<PathBuf> {
        let found = find_in(&self.maps_folder(), &self.first_map)
            .or_else(|| self.maps().into_iter().find(|path| stem(path) == self.first_map));
        found.ok_or_else(|| {
            let names = self.maps().into_iter().map(|path| stem(&path));
            Error::new(format!("`first_map` is an {}", crate::error::unknown("map", &self.first_map, names)))
                .in_file(self.folder.join(PROJECT_FILE))
        })
    }

    /// Every map file, in order of path.
    pub fn maps(&self) -> Vec<PathBuf> {
        files_under(&self.maps_folder()).into_iter().filter(|path| is_map_name(path)).collect()
    }
}

/// Mends the paths of the pictures of a map that is to be saved in another folder. A project gets copies of those from outside it.
pub(crate) fn move_pictures(map: &mut Map, from: &Path, to: &Path) -> Result<()> {
    let to = resolved(to);
    let project = to
        .ancestors()
        .filter(|it| it.ends_with(MAPS))
        .map(folder_of)
        .find(|it| is_project_file(&it.join(PROJECT_FILE)));
    map.change_picture_paths(|name| {
        let mut picture = from.join(name.replace('\\', "/"));
        let is_picture = picture.is_file() && image::ImageFormat::from_path(&picture).is_ok();
        if let Some(project) = project.filter(|project| is_picture && !resolved(&picture).starts_with(project)) {
            let bytes = read_bytes(&picture, 64 * MEGABYTE)?;
            // Two tilesets may share a name, and neither may replace the other.
            let copy = format!("{:08x}-{}", crc32fast::hash(&bytes), picture.file_name().unwrap_or_default().display());
            picture = project.join("art/imported").join(copy);
            if !picture.exists() {
                write_atomically(&picture, &bytes)?;
            }
        }
        Ok(path_from(&to, &picture))
    })
}

fn folder_name(folder: &Path) -> String {
    resolved(folder).file_name().unwrap_or_default().to_string_lossy().into_owned()
}
