//! Keys and gamepads, through leafwing-input-manager, down to one tick's [`Keys`](crate::physics::Keys).
//!
//! `input` is the part that any game can use: [`ControlsPlugin`]. Samara's own game reads its keys the same
//! way, and `game` adds its shortcuts and the rebinding of the player's `settings`.

mod action;
mod browser_keys;
mod chords;
mod game;
mod guests;
mod input;
mod key_names;
#[cfg(test)]
mod key_tests;
mod settings;
#[cfg(test)]
mod tests;

pub(crate) use action::{Action, Binding};
pub(crate) use chords::{Chord, Chords};
pub(crate) use game::{Shortcut, plugin as game_plugin};
pub(crate) use guests::GUEST_KEYS;
pub use input::ControlsPlugin;
pub(crate) use input::InputFocus;
pub(crate) use key_names::{BoundKeys, KeyNames};
pub(crate) use settings::{Settings, config_folder, keep_files_apart, plugin as settings_file_plugin};
