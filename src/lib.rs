//! A foothold platformer in the style of the classic side-scrolling MMOs, and a studio for tuning
//! how it feels. Each part is also a plugin for a Bevy game of your own: `examples/own_game` uses them all.
//!
//! - [`physics`] moves bodies over footholds and ladders, and works alone in any Bevy app.
//! - [`combat`] adds the archer, mobs and the seven-draw damage model.
//! - [`level`] loads maps and spawns them.
//! - [`sim`] runs all three with no window, from maps, tunings and scripts.
//!
//! The default feature `window` adds maps as assets, `controls` for input, `view` for transforms and damage
//! numbers, and `studio` for the tuning panel. Build with `default-features = false` to leave out rendering.

#![warn(missing_docs)]
// Without the window, what only the view and the studio read is unused.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

mod analysis;
mod cli;
mod data;
mod mechanics;
mod play;
mod plumbing;
#[cfg(test)]
mod testing;
#[cfg(feature = "window")]
mod window;

#[cfg(fuzzing)]
pub use analysis::fuzz::read_as_game_data;
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use mechanics::physics;
pub use play::{combat, level, sim};
pub use plumbing::error::{Error, Result};
#[cfg(feature = "window")]
pub use window::{controls, studio, view};
