//! Pictures, themes and sounds, as files: the built-in ones, with a project's laid over them.
//!
//! Everything is asked for as a [`Wanted`], and [`ArtFolder::load`] gives the best there is, with what was wrong on
//! the way. `folder` finds files, `description` and `aseprite` cut pictures into the frames of a [`Look`], and `check`
//! lists the faults of a whole map or project. Nothing here draws, so it all runs with no window.

#[cfg(feature = "window")]
pub(crate) mod adding;
mod aseprite;
mod check;
mod collections;
mod description;
mod doll_look;
mod doll_sheet;
mod folder;
mod game;
mod loading;
mod look;
mod picture;
#[cfg(test)]
mod sheet_tests;
mod sound;
#[cfg(test)]
mod sound_tests;
#[cfg(test)]
pub(crate) mod tests;
mod theme;
mod tileset;
mod used;
mod wanted;

pub(crate) use check::ArtFindings;
pub(crate) use doll_look::stance_with;
pub(crate) use doll_sheet::DollPicture;
pub(crate) use folder::{ArtFolder, Kind, built_in};
pub(crate) use loading::{Loaded, Piece};
pub(crate) use look::{Animation, Frame, Look};
pub(crate) use picture::marked_png;
#[cfg(any(feature = "sound", test))]
pub(crate) use sound::Samples;
pub(crate) use theme::{BackdropLayer, Theme};
pub(crate) use tileset::TileGrid;
pub(crate) use wanted::{LookName, Wanted};
