//! Finds another map's file by its name: beside this one, or in a sibling `MapN` folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files::{folder_of, is_file, stem};

/// The usual endings, tried before listing a folder of thousands.
const ENDINGS: [&str; 7] = ["ron", "img.xml", "xml", "img.json", "json", "tmx", "img"];

/// A name from a map file must not lead out of its folder.
pub(crate) fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(['/', '\\', ':']) && !name.starts_with('.')
}

/// The file of the map called `name`. One in the same format as `from` comes first.
pub(crate) fn find_beside(from: &Path, name: &str) -> Option<PathBuf> {
    if !is_plain_name(name) {
        return None;
    }
    let here = folder_of(from);
    let sibling = name.chars().next().filter(char::is_ascii_digit).map(|digit| {
        let parent = if here.file_name().is_some() { folder_of(here).to_owned() } else { here.join("..") };
        parent.join(format!("Map{digit}"))
    });
    // Files of one export differ only in the map's name, and in the `MapN` that WzComparerR2 puts before it.
    let file = from.file_name().unwrap_or_default().to_string_lossy();
    let own_name = stem(from);
    let map_folder = |name: &str| format!(".Map{}.", name.chars().next().unwrap_or_default());
    let alike = file.replacen(&format!("{own_name}."), &format!("{name}."), 1).replacen(
        &map_folder(&own_name),
        &map_folder(name),
        1,
    );
    let alike = (stem(Path::new(&alike)) == name).then_some(alike);
    let folders = || std::iter::once(here).chain(sibling.as_deref());
    let usual = folders().flat_map(|folder| {
        alike
            .clone()
            .into_iter()
            .chain(ENDINGS.map(|ending| format!("{name}.{ending}")))
            .map(move |file| folder.join(file))
    });
    let listed = |folder: &Path| {
        let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        paths.filter(|path| (stem(path) == name || path.ends_with(name)) && !is_picture(path) && path.is_file()).min()
    };
    usual.into_iter().find(|path| is_file(path)).or_else(|| folders().find_map(listed))
}

/// The file of the map called `name` in one folder.
pub(crate) fn find_in(folder: &Path, name: &str) -> Option<PathBuf> {
    find_beside(&folder.join("map.ron"), name)
}

/// Whether a file has an ending that maps have.
pub(crate) fn is_map_name(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// Exporters often leave a picture of each map beside it.
fn is_picture(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ["png", "jpg", "gif"].iter().any(|picture| ending.eq_ignore_ascii_case(picture)))
}
