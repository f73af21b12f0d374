//! Key presses with the modifiers that were held at that moment, which a slow frame's end does not tell.

use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Modifiers {
    /// Ctrl, or Cmd on a Mac.
    pub command: bool,
    pub shift: bool,
    /// Alt, AltGr, or the other of Ctrl and Super.
    pub other: bool,
}

#[derive(Deref)]
pub(crate) struct Chord {
    pub key: KeyCode,
    /// What the key typed, if anything.
    pub letter: Option<char>,
    pub is_repeat: bool,
    #[deref]
    pub modifiers: Modifiers,
}

#[derive(SystemParam)]
pub(crate) struct Chords<'w, 's> {
    keys: MessageReader<'w, 's, KeyboardInput>,
    focus_lost: MessageReader<'w, 's, KeyboardFocusLost>,
    held: Local<'s, Modifiers>,
}

impl Chords<'_, '_> {
    /// The presses since the last call, without repeats.
    pub fn read(&mut self) -> Vec<Chord> {
        self.read_with_repeats().into_iter().filter(|chord| !chord.is_repeat).collect()
    }

    pub fn read_with_repeats(&mut self) -> Vec<Chord> {
        let command = if cfg!(target_os = "macos") { Key::Super } else { Key::Control };
        let mut chords = Vec::new();
        for input in self.keys.read() {
            let is_down = input.state.is_pressed();
            if is_down {
                let letter = if let Key::Character(text) = &input.logical_key { text.chars().next() } else { None };
                chords.push(Chord { key: input.key_code, letter, is_repeat: input.repeat, modifiers: *self.held });
            }
            match &input.logical_key {
                key if *key == command => self.held.command = is_down,
                Key::Shift => self.held.shift = is_down,
                Key::Control | Key::Super | Key::Alt | Key::AltGraph => self.held.other = is_down,
                _ => {}
            }
        }
        if self.focus_lost.read().count() > 0 {
            *self.held = Modifiers::default();
        }
        chords
    }
}
