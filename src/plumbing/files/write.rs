//! Saving files so that an interruption loses nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::NamedTempFile;

use super::pack::pack_around;
use super::portable::is_device;
use super::{folder_of, is_built_in, is_file};
use crate::plumbing::error::{Error, Result, printable};
use crate::plumbing::platform::PAGE;

/// Replaces the file in one step, so that an interruption leaves the old one or the new one.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = |result: io::Result<()>| result.map_err(|cause| unwritable(&cause, path));
    match PAGE {
        Some(page) => written(replaceable(&resolved(path)).map(|_| page.write(path, bytes))),
        None => write_with(path, |mut file, _| written(file.write_all(bytes))),
    }
}

/// The same, on a disk. `fill` is given a new file and its temporary path. If it fails, nothing is replaced.
pub(crate) fn write_with(path: &Path, fill: impl FnOnce(&File, &Path) -> Result<()>) -> Result<()> {
    // Saving through a link updates its target instead of replacing the link.
    let target = resolved(path);
    let failed = |cause: io::Error| unwritable(&cause, path);
    let existing = replaceable(&target).map_err(failed)?;
    let folder = folder_of(&target);
    let file = fs::create_dir_all(folder).and_then(|()| temporary_file(folder)).map_err(failed)?;
    fill(file.as_file(), file.path())?;
    if let Some(old) = existing {
        // The old contents are about to go, so the new ones must be on the disk first.
        file.as_file().sync_data().and_then(|()| file.as_file().set_permissions(old.permissions())).map_err(failed)?;
    }
    match file.persist(&target) {
        Err(held) if cfg!(windows) && target.is_file() => write_over(held.file, &target).map_err(failed),
        other => other.map(drop).map_err(|cause| failed(cause.error)),
    }
}

/// Windows does not let a file be replaced while another program has it open, but most programs let it be written.
/// `new` stays on the disk until that is done, so an interruption still loses nothing.
fn write_over(new: NamedTempFile, target: &Path) -> io::Result<()> {
    let in_use =
        |cause: io::Error| io::Error::other(format!("another program is using it, so close it there ({cause})"));
    let mut old = File::options().write(true).open(target).map_err(in_use)?;
    let copied = File::open(new.path()).and_then(|mut new| io::copy(&mut new, &mut old));
    copied.and_then(|length| old.set_len(length)).and_then(|()| old.sync_data()).map_err(|cause| match new.keep() {
        Ok((_, path)) => io::Error::other(format!("{cause}; the whole of it is in {}", printable(path.display()))),
        Err(_) => cause,
    })
}

/// For a file that Samara keeps for itself. One that cannot be removed only takes up room.
pub(crate) fn remove(path: &Path) {
    PAGE.map_or_else(|| _ = fs::remove_file(path), |page| page.remove(path));
}

/// Gives the error that writing to `path` would, and changes nothing.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    let target = resolved(path);
    let check = || -> io::Result<()> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it names a folder"));
        }
        replaceable(&target)?;
        if PAGE.is_some() {
            return Ok(());
        }
        temporary_file(target.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&target)).map(drop)
    };
    check().map_err(|cause| unwritable(&cause, path))
}

/// Keeps what could not be written where it was meant to go, and adds the copy's place to `error`.
pub(crate) fn rescue(error: Error, ending: &str, bytes: &[u8]) -> Error {
    let copy = || -> io::Result<PathBuf> {
        let mut file = tempfile::Builder::new().prefix("samara-rescued-").suffix(ending).tempfile()?;
        file.write_all(bytes)?;
        Ok(file.keep()?.1)
    };
    match PAGE.is_none().then(copy) {
        Some(Ok(path)) => Error::new(format!("{error}; a copy is in {}", printable(path.display()))),
        _ => error,
    }
}

/// For `a.ron`, the first of `a.WHY-1.ron`, `a.WHY-2.ron` and so on that is free.
pub(crate) fn free_name(path: &Path, why: &str) -> PathBuf {
    let ending = path.extension().unwrap_or_default().display();
    let mut names = (1..).map(|number| path.with_extension(format!("{why}-{number}.{ending}")));
    names.find(|name| !name.exists() && !is_file(name)).unwrap_or_default()
}

/// Renames a file to its [`free_name`], and gives that.
pub(crate) fn set_aside(path: &Path, why: &str) -> Result<PathBuf> {
    let free = free_name(path, why);
    rename(path, &free).map_err(|cause| Error::new(format!("cannot be set aside: {cause}")).in_file(path))?;
    Ok(free)
}

/// It makes the folder that `to` needs.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    match PAGE {
        Some(_) if replaceable(from).is_err() => replaceable(from).map(drop),
        Some(page) => {
            page.rename(from, to);
            Ok(())
        }
        None => fs::create_dir_all(folder_of(to)).and_then(|()| fs::rename(from, to)),
    }
}

/// Whether two paths are one file, or will be once it is written, however they are spelt or linked.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    resolved(a) == resolved(b) || (a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false))
}

/// The absolute path with no links in it. The part that does not exist yet is taken as it is spelt.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    if is_built_in(path) {
        return path.to_owned();
    }
    let mut real = PathBuf::new();
    // Windows would turn the whole of a path that ends in a device's name into that device.
    let absolute = std::path::absolute(path.join(if is_device(path) { "_/.." } else { "" }));
    for part in absolute.as_deref().unwrap_or(path).components() {
        if part == Component::ParentDir {
            real.pop();
        } else if matches!(part, Component::Prefix(_)) || is_device(part.as_ref()) {
            // By itself, `C:` would be taken for that drive's current folder.
            real.push(part);
        } else if part != Component::CurDir {
            real.push(part);
            real = dunce::canonicalize(&real)
                .or_else(|_| fs::read_link(&real).map(|target| real.with_file_name(target)))
                .unwrap_or(real);
        }
    }
    real
}

/// The file that is there now, if any.
fn replaceable(target: &Path) -> io::Result<Option<fs::Metadata>> {
    match fs::metadata(target) {
        _ if PAGE.is_some() && (is_built_in(target) || pack_around(target).is_some()) => {
            Err(io::Error::other("its project is not in this browser yet. Save puts a copy there, to work on"))
        }
        _ if is_built_in(target) => {
            Err(io::Error::other("it is built in; `samara new DIR --adventure` makes a copy to work on"))
        }
        _ if target.ancestors().any(is_device) => Err(io::Error::other("Windows keeps that name for a device")),
        _ if pack_around(target).is_some() => Err(io::Error::other("it is in a pack; unzip that to work on it")),
        Ok(file) if file.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(file) if !file.is_file() => Err(io::Error::other("it is not a plain file")),
        Ok(file) if file.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(file) => Ok(Some(file)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound || PAGE.is_some() => Ok(None),
        Err(cause) => Err(cause),
    }
}

/// Opened by hand to get the usual permissions, where a temporary file's are private.
fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".samara-").suffix(".tmp").make_in(folder, |path| File::create_new(path))
}

fn unwritable(cause: &io::Error, path: &Path) -> Error {
    Error::new(format!("cannot be written: {cause}")).in_file(path)
}

#[cfg(all(test, windows))]
#[test]
fn a_path_from_a_drive_s_root_does_not_start_at_its_current_folder() {
    let here = std::env::current_dir().unwrap();
    let root = here.ancestors().last().unwrap();
    assert_eq!(resolved(&root.join("no-such-folder")), dunce::canonicalize(root).unwrap().join("no-such-folder"));
}
