//! Finds the images of the game's tree, in whichever containers a folder has, and reads one at a time.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::archive::{self, MAX_IMAGES};
use super::node::Node;
use super::xml::{self, Naming};
use super::{binary, json, property_text};
use crate::plumbing::error::{Error, Result, printable};
use crate::plumbing::files::{MEGABYTE, check_size, file_name, read_range, read_text_from, resolved, unreadable};

/// The parts of the tree that make a folder the game's data.
const ROOTS: [&str; 4] = ["map", "mob", "npc", "string"];
/// Each of these is only listed once it is needed, since some have thousands of images.
pub(crate) const LATER_ROOTS: [&str; 9] =
    ["character", "base", "skill", "effect", "item", "sound", "reactor", "etc", "server"];
/// The earliest clients keep them all in one archive of this name.
const ALL_ROOTS: &str = "data";
const IMAGE_BYTES: u64 = 256 * MEGABYTE;

/// Where one image is.
#[derive(Clone, Debug)]
pub(crate) struct ImageFile {
    file: Arc<Path>,
    /// Its path and its bytes in that file, if that is an archive.
    packed: Option<(String, Range<u64>)>,
}

/// Every image, by its path in lower case and with no ending, as in `map/obj/trap`.
pub(crate) type Images = BTreeMap<String, ImageFile>;

pub(crate) fn image_key(path: &str) -> String {
    let path = path.to_lowercase();
    path.rsplit_once(".img").map_or(path.as_str(), |(key, _)| key).to_owned()
}

/// The root that a file or folder such as `Map`, `Map.wz` or `Mob2.wz` holds.
pub(crate) fn root_of(path: &Path) -> Option<&'static str> {
    root_among(path, &ROOTS)
}

fn root_among(path: &Path, roots: &[&'static str]) -> Option<&'static str> {
    let name = path.file_name()?.to_str()?.to_lowercase();
    let stem =
        name.strip_suffix(".wz").map_or(name.as_str(), |stem| stem.trim_end_matches(|c: char| c.is_ascii_digit()));
    roots.iter().copied().chain((name == "data.wz").then_some(ALL_ROOTS)).find(|root| *root == stem)
}

/// The files and folders in `folder` that hold maps, mobs, NPCs or names.
pub(crate) fn containers(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = entries_where(folder, |path| root_of(path).is_some())?;
    // Beside the maps' own container, `Data.wz` is a later client's hotfix.
    if paths.iter().any(|path| root_of(path) == Some("map")) {
        paths.retain(|path| root_of(path) != Some(ALL_ROOTS));
    }
    Ok(paths)
}

/// Those that hold one of [`LATER_ROOTS`]. What belongs in `Base` may be loose files.
pub(crate) fn containers_of(root: &'static str, folder: &Path) -> Result<Vec<PathBuf>> {
    let is_list = |path: &Path| is_image_name(path) && ["zmap", "smap"].contains(&&*image_key(&file_name(path)));
    entries_where(folder, |path| (root == "base" && is_list(path)) || root_among(path, &[root]) == Some(root))
}

fn entries_where(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).map_err(|cause| unreadable(cause).in_file(folder))?;
    let is_container = |path: &Path| path.is_dir() || (path.is_file() && path.extension().is_some());
    let paths = entries.flatten().map(|entry| entry.path());
    let mut paths = Vec::from_iter(paths.filter(|path| is_wanted(path) && is_container(path)));
    paths.sort();
    Ok(paths)
}

/// Why the data in `folder` cannot be read, if it is in a container that is known not to be.
pub(crate) fn unread_container(folder: &Path) -> Option<Error> {
    let has = |paths: &[&str]| paths.iter().map(|path| folder.join(path)).find(|path| path.exists());
    let nx =
        has(&["Map.nx", "map.nx"]).filter(|_| has(&["Map.wz", "Map"]).is_none()).map(|path| (path, "is an .nx file"));
    let split = has(&["Map/Map.ini", "Map/Map_000.wz", "Data/Map/Map.ini", "Data/Map/Map_000.wz", "Data/Packs"]);
    let (path, what) = nx.or(split.map(|path| (path, "is part of a modern split install")))?;
    let cause =
        format!("{what}, which Samara does not read: use classic .wz archives, .img files, or an XML or JSON dump");
    Some(Error::new(cause).in_file(path))
}

pub(crate) fn add_images(container: &Path, images: &mut Images) -> Result<()> {
    let root = root_of(container).or(root_among(container, &LATER_ROOTS)).filter(|root| *root != ALL_ROOTS);
    let root = root.map(|root| format!("{root}/")).unwrap_or_default();
    if is_image_name(container) {
        images.insert(image_key(&format!("base/{}", file_name(container))), ImageFile::loose(container));
        return Ok(());
    } else if container.is_file() {
        let file: Arc<Path> = container.into();
        for (path, place) in archive::list(container).map_err(|error| error.in_file(container))? {
            let key = image_key(&format!("{root}{path}"));
            images.entry(key).or_insert_with(|| ImageFile { file: file.clone(), packed: Some((path, place)) });
        }
        return Ok(());
    }
    let entries = WalkDir::new(container).follow_links(true).max_depth(5).sort_by_file_name().into_iter().flatten();
    for (count, entry) in entries.enumerate() {
        if count > MAX_IMAGES {
            return Err(Error::new(format!("has more than the limit of {MAX_IMAGES} files")).in_file(container));
        }
        let path = entry.path().strip_prefix(container).unwrap_or(entry.path()).to_string_lossy().replace('\\', "/");
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if !is_image_name(entry.path()) || !entry.file_type().is_file() {
            continue;
        }
        // WzComparerR2 puts the whole path in the name, as in `Map.Obj.trap.img.xml`.
        let dotted = Some(image_key(&name)).filter(|key| key.contains('.')).map(|key| key.replace(".wz", ""));
        let key = dotted.map_or_else(|| image_key(&format!("{root}{path}")), |key| key.replace('.', "/"));
        images.entry(key).or_insert_with(|| ImageFile::loose(entry.path()));
    }
    Ok(())
}

impl ImageFile {
    pub fn loose(path: &Path) -> Self {
        Self { file: path.into(), packed: None }
    }

    pub fn is_packed(&self) -> bool {
        self.packed.is_some()
    }

    /// How a message names it.
    pub fn label(&self) -> PathBuf {
        self.packed.as_ref().map_or(self.file.to_path_buf(), |(path, _)| self.file.join(printable(path)))
    }

    pub fn read(&self) -> Result<Node<'static>> {
        let read = || {
            let whole = || self.file.metadata().map(|file| 0..file.len()).map_err(unreadable);
            let place = self.packed.as_ref().map_or_else(whole, |(_, place)| Ok(place.clone()))?;
            check_size(place.end - place.start, IMAGE_BYTES)?;
            parse(&read_range(&self.file, place)?)
        };
        read().map_err(|error| error.in_file(self.label()))
    }

    /// Some of its bytes, such as a picture's pixels.
    pub fn read_part(&self, place: &Range<u64>) -> Result<Vec<u8>> {
        let start = self.packed.as_ref().map_or(0, |(_, place)| place.start);
        read_range(&self.file, start + place.start..start + place.end)
    }
}

/// A binary image starts with a string, which is written in place or elsewhere.
pub(super) fn is_binary(start: &[u8]) -> bool {
    matches!(start, [0x73, 0xF8, ..] | [0x1B, ..])
}

/// Whether it is an archive, a binary image, or an image in a dump such as `Map.wz/`.
pub(crate) fn is_game_file(path: &Path) -> bool {
    let is_dump = |folder: &Path| root_of(folder).is_some() && folder.extension().is_some();
    path.is_file()
        && ((is_image_name(path) && resolved(path).ancestors().any(is_dump))
            || read_range(path, 0..4).is_ok_and(|start| is_binary(&start) || start.starts_with(b"PKG")))
}

fn is_image_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    !name.starts_with('.') && [".img", ".img.xml", ".img.json"].iter().any(|ending| name.ends_with(ending))
}

fn parse(bytes: &[u8]) -> Result<Node<'static>> {
    if is_binary(bytes) {
        return binary::read(bytes);
    }
    let not_an_image =
        || Error::new("is not an image of the game's: it is neither binary, XML, JSON nor #Property text");
    let text = read_text_from(bytes, IMAGE_BYTES)?;
    let mut root = None;
    match text.trim_start() {
        start if start.starts_with('<') => xml::read(&text, Naming::WithArt, |node| {
            root.get_or_insert(node);
            Ok(())
        })?,
        start if start.starts_with('{') => root = Some(json::read(&text)?),
        start if start.starts_with(property_text::FIRST_LINE) => root = Some(property_text::read(start)?),
        _ => {}
    }
    root.map(Node::into_owned).ok_or_else(not_an_image)
}
