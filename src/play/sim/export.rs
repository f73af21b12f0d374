//! Saves a map as XML for a server, from the command line or the window.

use std::path::Path;

use super::Level;
use super::output::{OutputKind, Overwrite, check_outputs};
use crate::data::catalog::Catalog;
use crate::data::formats::export::export;
use crate::plumbing::error::Result;
use crate::plumbing::files::{stem, write_atomically};

/// Gives what the format could not hold.
pub(crate) fn save_export(
    level: &Level,
    original: Option<&Path>,
    path: &Path,
    overwrite: Overwrite,
) -> Result<Vec<String>> {
    check_outputs(
        &[(if original.is_some() { OutputKind::ExportOver } else { OutputKind::Export }, path)],
        &Vec::from_iter(level.source.path().into_iter().chain(original)),
        &Catalog::default(),
        overwrite,
    )?;
    let exported = export(&level.map, original, &stem(path))?;
    write_atomically(path, exported.xml.as_bytes()).map(|()| exported.warnings)
}
