//! A foothold platformer in the style of the classic side-scrolling MMOs, and a studio for tuning
//! how it feels.
//!
//! - [`physics`] moves bodies over footholds and ladders, and works alone in any Bevy app.
//! - [`combat`] adds the archer, mobs and the seven-draw damage model.
//! - [`sim`] runs both with no window, from maps, tunings and scripts.
//!
//! Build with `default-features = false` to leave out rendering.

#![warn(missing_docs)]
// Without the window, what only the view and the studio read is unused.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

mod analysis;
mod cli;
pub mod combat;
#[cfg(feature = "window")]
mod controls;
mod damage;
mod error;
mod files;
#[cfg(feature = "window")]
mod game;
mod import;
mod map;
mod mobs;
pub mod physics;
pub mod sim;
#[cfg(feature = "window")]
mod studio;
#[cfg(test)]
mod testing;
mod tuning;
#[cfg(feature = "window")]
mod view;
mod world;

#[doc(hidden)]
pub use cli::run as run_command_line;
pub use error::{Error, Result};
