//! Key presses with the modifiers that were held at that moment, which a slow frame's end does not tell.

use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;

/// The modifier keys that are down, each with what it meant when it went down.
///
/// A release is matched by the key's place, since its meaning can change meanwhile: with Shift held, X11 calls Alt Meta.
#[derive(Clone, Default)]
pub(crate) struct Modifiers(Vec<(KeyCode, Key)>);

impl Modifiers {
    pub fn has(&self, meaning: Key) -> bool {
        self.0.iter().any(|(_, own)| *own == meaning)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those that make another key part of a command: all but Shift.
    pub fn commanding(&self) -> impl Iterator<Item = KeyCode> {
        self.0.iter().filter(|(_, meaning)| *meaning != Key::Shift).map(|(key, _)| *key)
    }

    fn follow(&mut self, input: &KeyboardInput) {
        let (key, is_down) = (input.key_code, input.state.is_pressed());
        // With both Shifts down, Windows reports only one release.
        let frees_shifts = !is_down && input.logical_key == Key::Shift;
        self.0.retain(|(held, meaning)| *held != key && !(frees_shifts && *meaning == Key::Shift));
        let meaning = match &input.logical_key {
            Key::Shift | Key::Control | Key::Super | Key::Alt | Key::AltGraph => Some(input.logical_key.clone()),
            Key::Meta | Key::Unidentified(_) if matches!(key, KeyCode::AltLeft | KeyCode::AltRight) => Some(Key::Alt),
            _ => None,
        };
        self.0.extend(meaning.filter(|_| is_down).map(|meaning| (key, meaning)));
    }
}

pub(crate) struct Chord {
    pub key: KeyCode,
    /// What the key typed, if anything.
    pub letter: Option<char>,
    pub is_repeat: bool,
    /// Ctrl, or Cmd on a Mac.
    pub command: bool,
    pub shift: bool,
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
        let mut chords = Vec::new();
        for input in self.keys.read() {
            if input.state.is_pressed() {
                chords.push(Chord {
                    key: input.key_code,
                    letter: if let Key::Character(text) = &input.logical_key { text.chars().next() } else { None },
                    is_repeat: input.repeat,
                    command: self.held.has(if cfg!(target_os = "macos") { Key::Super } else { Key::Control }),
                    shift: self.held.has(Key::Shift),
                    modifiers: self.held.clone(),
                });
            }
            self.held.follow(input);
        }
        if self.focus_lost.read().count() > 0 {
            *self.held = Modifiers::default();
        }
        chords
    }

    /// Those that are held now. It uses up the presses, as `read` does.
    pub fn held(&mut self) -> &Modifiers {
        self.read();
        &self.held
    }
}
