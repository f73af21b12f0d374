//! What any program needs, and that knows nothing of the game: errors, files, names, numbers and snapshots.

pub(crate) mod console;
pub(crate) mod constants;
pub(crate) mod error;
pub(crate) mod fields;
pub(crate) mod files;
pub(crate) mod name_list;
pub(crate) mod names;
pub(crate) mod number;
pub(crate) mod platform;
pub(crate) mod snapshot;
