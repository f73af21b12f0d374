//! Finds files of art by name. Names are looked up in a list of what is there, so none can lead elsewhere.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use walkdir::WalkDir;

use super::picture::Budget;
use crate::data::map::ArtName;
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::{
    BUILT_IN, MEGABYTE, Watch, as_stored, built_in_bytes, fetched, files_under, is_pack, read_bytes, read_text_from,
    resolved,
};
use crate::plumbing::names;
use crate::plumbing::platform::PAGE;

const FILE_BYTES: u64 = 64 * MEGABYTE;
const TEXT_BYTES: u64 = 4 * MEGABYTE;
/// Files and folders under `art/`.
const MAX_ENTRIES: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Picture,
    Description,
    Aseprite,
    Sound,
}

/// The first ending wins where files differ in nothing else. Those that cannot be read are listed, to be refused by name.
const ENDINGS: [(&str, Kind); 14] = [
    ("png", Kind::Picture),
    ("jpg", Kind::Picture),
    ("jpeg", Kind::Picture),
    ("gif", Kind::Picture),
    ("webp", Kind::Picture),
    ("bmp", Kind::Picture),
    ("tga", Kind::Picture),
    ("ron", Kind::Description),
    ("json", Kind::Aseprite),
    ("ogg", Kind::Sound),
    ("wav", Kind::Sound),
    ("mp3", Kind::Sound),
    ("flac", Kind::Sound),
    ("m4a", Kind::Sound),
];

const UNREADABLE: [&str; 6] = ["gif", "webp", "bmp", "tga", "flac", "m4a"];

/// A name without its ending, and that ending's place in `ENDINGS`.
fn split_ending(name: &str) -> Option<(&str, usize)> {
    let place = |ending: &str| ENDINGS.iter().position(|(known, _)| ending.eq_ignore_ascii_case(known));
    // With endings hidden, Windows makes `a.png.png` and `a.ron.txt`.
    let (name, ending) = name.strip_suffix(".txt").unwrap_or(name).rsplit_once('.')?;
    Some((
        name.rsplit_once('.').filter(|(_, inner)| place(inner).is_some()).map_or(name, |(name, _)| name),
        place(ending)?,
    ))
}

/// The bytes of a file under `assets/`.
pub(crate) fn built_in(file: &str) -> &'static [u8] {
    built_in_bytes(&Path::new(BUILT_IN).join(file)).unwrap_or_else(|| panic!("assets/{file} is embedded"))
}

#[derive(Clone, Debug)]
pub(super) struct ArtFile {
    /// Its path under `art/`, with no ending.
    pub name: String,
    pub path: PathBuf,
    pub built_in: Option<&'static [u8]>,
    rank: usize,
}

impl ArtFile {
    /// By its ending.
    pub fn is_readable(&self) -> bool {
        !UNREADABLE.contains(&ENDINGS[self.rank].0)
    }

    pub fn is_built_in(&self) -> bool {
        self.built_in.is_some()
    }

    pub fn on_disk(path: &Path) -> Self {
        Self { name: String::new(), path: as_stored(path), built_in: None, rank: 0 }
    }
}

/// The files of one tree of art.
#[derive(Default)]
pub(super) struct Index(BTreeMap<(Kind, String), Vec<ArtFile>>);

impl Index {
    fn add(&mut self, relative: &Path, path: &Path, built_in: Option<&'static [u8]>) {
        let whole = relative.to_string_lossy().replace('\\', "/");
        if let Some((name, rank)) = split_ending(&whole) {
            let file = ArtFile { name: name.to_owned(), path: path.to_owned(), built_in, rank };
            self.0.entry((ENDINGS[rank].1, names::key(name))).or_default().push(file);
        }
    }

    fn built_in() -> Self {
        let mut index = Self::default();
        for path in files_under(Path::new(BUILT_IN)) {
            let relative = path.strip_prefix(BUILT_IN).unwrap_or(&path);
            index.add(relative, &Path::new("assets").join(relative), built_in_bytes(&path));
        }
        index
    }

    /// `name` may be typed with an ending, which is ignored.
    pub fn find(&self, kind: Kind, name: &str) -> Option<&ArtFile> {
        let name = split_ending(name).map_or(name, |(name, _)| name);
        self.0
            .get(&(kind, names::key(name)))?
            .iter()
            .min_by_key(|file| (!file.is_readable(), file.name != name, file.rank))
    }

    /// A name that is typed a third way could mean either of two such files, and on Windows one may replace the other.
    fn ambiguities(&self) -> Vec<Error> {
        let ambiguity = |files: &Vec<ArtFile>| {
            let other = files.iter().find(|file| file.name != files[0].name)?;
            Some(names::ambiguous("name", &other.name, [&files[0].name, &other.name]).in_file(&other.path))
        };
        self.0.values().filter_map(ambiguity).collect()
    }

    /// The files that go by each name.
    pub fn by_name(&self) -> impl Iterator<Item = (Kind, &[ArtFile])> {
        self.0.iter().map(|((kind, _), files)| (*kind, &files[..]))
    }

    /// Those in `folder` and below it, which is empty or ends with a slash.
    pub fn under(&self, kind: Kind, folder: &str) -> impl Iterator<Item = &ArtFile> + use<'_> {
        let folder = names::key(folder);
        let from_there = self.0.range((kind, folder.clone())..);
        from_there
            .take_while(move |((it, key), _)| *it == kind && key.starts_with(&folder))
            .flat_map(|(_, files)| files)
    }
}

/// The art that there is to choose from. The default has only the built-in art.
#[derive(Default)]
pub(crate) struct ArtFolder {
    pub project: Option<PathBuf>,
    pub(super) own: Index,
    /// A folder's time changes when a file is added to it or taken from it.
    pub watches: Vec<Watch>,
    pub faults: Vec<Error>,
    pub(super) budget: Budget,
}

impl ArtFolder {
    /// Lists the `art/` of the project in `project`.
    pub fn of_project(project: &Path) -> Self {
        let root = as_stored(&project.join("art"));
        let mut folder =
            Self { project: Some(project.to_owned()), watches: vec![Watch::new(&root)], ..Self::default() };
        if is_pack(project) || PAGE.is_some() {
            folder.watches.extend(is_pack(project).then(|| Watch::new(project)));
            files_under(&root)
                .iter()
                .for_each(|path| folder.own.add(path.strip_prefix(&root).unwrap_or(path), path, None));
        } else {
            folder.list(&root);
        }
        folder.faults.extend(folder.own.ambiguities());
        folder
    }

    fn list(&mut self, root: &Path) {
        let mut entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        for count in 0.. {
            let Some(entry) = entries.next() else { break };
            let Ok(entry) = entry else { continue };
            let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
            let is_hidden = entry.file_name().to_string_lossy().starts_with('.') || entry.file_name() == "__MACOSX";
            let escape = (!is_hidden && path.is_symlink()).then(|| self.confine(path).err()).flatten();
            if count > MAX_ENTRIES {
                self.faults.push(Error::new(format!("has more than the limit of {MAX_ENTRIES} files")).in_file(root));
                break;
            } else if is_hidden || escape.is_some() {
                self.faults.extend(escape);
                if is_folder {
                    entries.skip_current_dir();
                }
            } else if is_folder {
                self.watches.push(Watch::new(path));
            } else if let Ok(relative) = path.strip_prefix(root) {
                self.own.add(relative, path, None);
            }
        }
    }

    /// The project's files, and then the built-in ones.
    pub(super) fn trees(&self) -> [&Index; 2] {
        static ASSETS: LazyLock<Index> = LazyLock::new(Index::built_in);
        [&self.own, &ASSETS]
    }

    pub(super) fn confine(&self, path: &Path) -> Result<()> {
        match &self.project {
            Some(project) if !resolved(path).starts_with(resolved(project)) => {
                Err(Error::new("is outside the project: copy it into the project's `art` folder").in_file(path))
            }
            _ => Ok(()),
        }
    }

    /// All of the project's own that can be used.
    pub fn own_files(&self) -> impl Iterator<Item = &Path> {
        self.own.by_name().flat_map(|(_, files)| files).filter(|file| file.is_readable()).map(|file| &*file.path)
    }

    /// The project's picture of this name, and the files that say how it is cut.
    pub fn files_of_picture(&self, name: &str) -> Vec<PathBuf> {
        let kinds = [Kind::Picture, Kind::Description, Kind::Aseprite];
        kinds.into_iter().filter_map(|kind| Some(self.own.find(kind, name)?.path.clone())).collect()
    }

    /// The project's own files in `folder` and below it, each by the rest of its name.
    pub fn own_names(&self, kind: Kind, folder: &str) -> Vec<String> {
        names_in(&[&self.own], kind, folder)
    }

    /// The same, with the built-in ones.
    pub fn names(&self, kind: Kind, folder: &str) -> Vec<String> {
        names_in(&self.trees(), kind, folder)
    }

    pub fn themes(&self) -> Vec<ArtName> {
        let files = [Kind::Picture, Kind::Description].into_iter().flat_map(|kind| self.names(kind, "themes/"));
        let themes: BTreeMap<String, ArtName> = files
            .filter_map(|file| file.split_once('/').map(|(theme, _)| (names::key(theme), ArtName::capitalised(theme))))
            .collect();
        themes.into_values().collect()
    }
}

fn names_in(trees: &[&Index], kind: Kind, folder: &str) -> Vec<String> {
    let depth = folder.matches('/').count();
    let files = trees.iter().flat_map(|tree| tree.under(kind, folder)).filter(|file| file.is_readable());
    let mut names: Vec<String> =
        files.filter_map(|file| Some(file.name.splitn(depth + 1, '/').last()?.to_owned())).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// Reads files for one piece of art, and notes which they were.
pub(super) struct Reader<'a> {
    pub folder: &'a ArtFolder,
    pub watches: Vec<Watch>,
    pub faults: Vec<Error>,
    /// What loads, but is likely a slip.
    pub doubts: Vec<Error>,
    /// A file is on its way from the web site, so nothing is fetched to stand in for it.
    pub is_waiting: bool,
}

impl Reader<'_> {
    /// Gives the file's bytes to `read`, and names the file in any error.
    pub fn bytes<T>(&mut self, file: &ArtFile, read: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        let bytes = match file.built_in {
            Some(bytes) => Cow::Borrowed(bytes),
            None => {
                self.watches.push(Watch::new(&file.path));
                if fs::metadata(&file.path).is_ok_and(|found| !found.is_file()) {
                    return Err(Error::new("is not a plain file").in_file(&file.path));
                }
                Cow::Owned(read_bytes(&file.path, FILE_BYTES)?)
            }
        };
        let arrived = Some(bytes).filter(|_| !self.is_waiting).and_then(fetched);
        self.is_waiting = arrived.is_none();
        read(&arrived.ok_or_else(|| Error::new("has not arrived yet"))?).map_err(|error| error.in_file(&file.path))
    }

    pub fn text<T>(&mut self, file: &ArtFile, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        self.bytes(file, |bytes| read(&read_text_from(bytes, TEXT_BYTES)?))
    }

    /// Notes a fault, so that loading can go on with something else.
    pub fn or_note<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|fault| self.faults.push(fault)).ok()
    }
}
