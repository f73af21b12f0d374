//! Reading and writing users' files.
//!
//! Every text file is read through `text`, which handles encodings and size limits, and saved through
//! `write`, which is atomic. `ron` has the options and errors that all of Samara's RON files share. `syntax`
//! edits one without losing its comments. `stored` gives paths to the built-in files, and to those in a `pack`.
//! `fetched` is for those that a web site sends later.

mod fetched;
mod lines;
mod pack;
mod portable;
pub(crate) mod ron;
mod spooled;
mod stored;
pub(crate) mod syntax;
mod text;
mod watch;
mod write;

use std::path::Path;

pub(crate) use fetched::{FETCHED, fetched, once_fetched, split_pack, stated_size};
pub(crate) use lines::Lines;
pub(crate) use pack::{check_pack, check_pack_limits, is_pack, is_written_pack, may_have_moved, write_pack};
pub(crate) use portable::portable_name;
pub(crate) use spooled::SpooledText;
pub(crate) use stored::{
    BUILT_IN, as_stored, built_in_bytes, entries_of, exists, files_under, is_built_in, is_file, is_folder,
};
pub(crate) use text::{check_size, decoded, read_bytes, read_range, read_text, read_text_from, unreadable};
pub(crate) use watch::Watch;
pub(crate) use write::{
    check_writable, free_name, is_same_file, remove, rename, rescue, resolved, set_aside, write_atomically, write_with,
};

pub(crate) const MEGABYTE: u64 = 1 << 20;

/// The folder that holds `path`, which is `.` for a bare file name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The way from `folder` to `target`, as a map names a picture: it starts with a dot, and has forward slashes.
pub(crate) fn path_from(folder: &Path, target: &Path) -> String {
    // A link to a picture keeps its own name.
    let target = resolved(folder_of(target)).join(target.file_name().unwrap_or_default());
    let way = pathdiff::diff_paths(&target, resolved(folder)).unwrap_or(target).to_string_lossy().replace('\\', "/");
    if way.starts_with("../") { way } else { format!("./{way}") }
}

pub(crate) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A file's name without its endings: `level1.2` for `level1.2.ron`, and `1` for `Map.Map0.1.img.xml` or `1.dat`.
pub(crate) fn stem(path: &Path) -> String {
    let is_word =
        |ending: &std::ffi::OsStr| ending != "img" && ending.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic);
    let name = if path.extension().is_some_and(is_word) { path.file_stem() } else { path.file_name() };
    bare_name(&name.unwrap_or_default().to_string_lossy())
}

/// A name without the endings that Samara knows. Other dots are part of it, as in `st.ives`.
pub(crate) fn bare_name(name: &str) -> String {
    let name = Path::new(name).file_name().unwrap_or_default().to_string_lossy();
    let mut parts: Vec<&str> = name.split('.').filter(|part| !part.is_empty()).collect();
    // A browser saves a second copy as `1.img (1).xml`.
    if let Some(before_img) = parts.iter().skip(1).position(|part| *part == "img" || part.starts_with("img ")) {
        return parts[before_img].to_owned();
    }
    let is_ending = |part: &str| {
        ["ron", "map", "xml", "json", "tmx", "txt", "samara", "zip"]
            .iter()
            .any(|ending| part.eq_ignore_ascii_case(ending))
    };
    while matches!(parts[..], [_, .., last] if is_ending(last)) {
        parts.pop();
    }
    if parts.is_empty() { "map".to_owned() } else { parts.join(".") }
}
