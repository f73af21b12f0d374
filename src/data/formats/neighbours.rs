//! Finds a map's file by its name: beside another map, or in a sibling `MapN` folder.

use std::path::{Path, PathBuf};

use crate::plumbing::error::Result;
use crate::plumbing::files::bare_name;
use crate::plumbing::files::{entries_of, folder_of, has_ending, is_file, stem};
use crate::plumbing::names;

/// In the order in which they win, among files of one name.
const ENDINGS: [&str; 7] = ["ron", "img.xml", "xml", "img.json", "json", "tmx", "img"];
/// What often lies beside a map under the same name: a picture of it, its tileset, notes or a backup.
const COMPANIONS: [&str; 8] = ["png", "jpg", "gif", "tsx", "tx", "md", "bak", "tiled-project"];

/// A name from a map file must not lead out of its folder.
pub(crate) fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(['/', '\\', ':']) && !name.starts_with('.')
}

/// The file of the map called `name`. An error means that the name fits several maps.
pub(crate) fn find_beside(from: &Path, name: &str) -> Result<Option<PathBuf>> {
    let here = folder_of(from);
    let sibling = name.chars().next().filter(char::is_ascii_digit).map(|digit| {
        let parent = if here.file_name().is_some() { folder_of(here).to_owned() } else { here.join("..") };
        parent.join(format!("Map{digit}"))
    });
    let folders = || std::iter::once(here).chain(sibling.as_deref());
    // The exact name is tried before listing a folder of thousands.
    let exact = if is_plain_name(name) { usual_files(from, name) } else { Vec::new() };
    match folders().flat_map(|folder| exact.iter().map(|file| folder.join(file))).find(|path| is_file(path)) {
        Some(path) => Ok(Some(path)),
        None => folders().find_map(|folder| choose_map(name, &entries_of(folder), from).transpose()).transpose(),
    }
}

/// What the file of the map `name` is likely to be called. One in the same format as `like` comes first.
pub(crate) fn usual_files(like: &Path, name: &str) -> Vec<String> {
    // Files of one export differ only in the map's name, and in the `MapN` that WzComparerR2 puts before it.
    let (file, own_name) = (like.file_name().unwrap_or_default().to_string_lossy(), stem(like));
    let map_folder = |name: &str| format!(".Map{}.", name.chars().next().unwrap_or_default());
    let alike = file.replacen(&format!("{own_name}."), &format!("{name}."), 1);
    let alike = alike.replacen(&map_folder(&own_name), &map_folder(name), 1);
    let alike = (stem(Path::new(&alike)) == name).then_some(alike);
    alike.into_iter().chain(ENDINGS.map(|ending| format!("{name}.{ending}"))).collect()
}

/// The one among `files` that `name` means. A whole name comes before the part up to a dot, so `cliffs` is `cliffs.ron`,
/// and only without that `cliffs.v2.ron`. Of one map in several formats, that of `like` wins.
pub(crate) fn choose_map(name: &str, files: &[PathBuf], like: &Path) -> Result<Option<PathBuf>> {
    let file_name = |file: &Path| file.file_name().map(|it| it.to_string_lossy().into_owned());
    let ways_to_name: [&dyn Fn(&Path) -> Option<String>; 4] = [
        &|file| is_map_name(file).then(|| stem(file)),
        &file_name,
        &|file| is_map_name(file).then(|| up_to_dot(&stem(file)).to_owned()),
        // Dialects are told by content, so a map may have any ending.
        &|file| file_name(file.file_stem()?.as_ref()).filter(|_| !has_ending(file, &COMPANIONS)),
    ];
    let by = |name_of: &dyn Fn(&Path) -> Option<String>| {
        let found = names::matching(name, files.iter().filter_map(|file| Some((name_of(file)?, file))));
        Vec::from_iter(found.into_iter().map(|(_, file)| file).filter(|file| is_file(file)))
    };
    let Some(found) = ways_to_name.into_iter().map(by).find(|found| !found.is_empty()) else { return Ok(None) };
    if found.iter().any(|file| (file.parent(), stem(file)) != (found[0].parent(), stem(found[0]))) {
        let shared = found[0].ancestors().find(|folder| found.iter().all(|file| file.starts_with(folder)));
        let shown =
            found.iter().map(|file| file.strip_prefix(shared.unwrap_or(file)).unwrap_or(file).to_string_lossy());
        return Err(names::ambiguous("map", name, shown));
    }
    let usual = usual_files(like, &stem(found[0]));
    let rank = |file: &&PathBuf| {
        usual
            .iter()
            .position(|it| file.file_name().is_some_and(|own| own.eq_ignore_ascii_case(it)))
            .unwrap_or(usize::MAX)
    };
    Ok(found.into_iter().min_by_key(rank).cloned())
}

fn up_to_dot(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// Whether `typed` can mean the map that is called `own`, by the rule of [`choose_map`].
pub(crate) fn is_name_of(typed: &str, own: &str) -> bool {
    typed == own || [own, up_to_dot(own)].map(names::key).contains(&names::key(&bare_name(typed)))
}

/// The map files in the folder of `file`, in order of name.
pub(crate) fn maps_beside(file: &Path) -> Vec<PathBuf> {
    entries_of(folder_of(file)).into_iter().filter(|path| is_map_name(path) && is_file(path)).collect()
}

/// Whether a file has an ending that maps have. With endings hidden, Windows makes `a.ron.txt`.
pub(crate) fn is_map_name(path: &Path) -> bool {
    has_ending(path, &ENDINGS) || (has_ending(path, &["txt"]) && has_ending(&path.with_extension(""), &ENDINGS))
}
