//! Names keys by what is printed on them. A binding is a key's place, which is the same in every layout.

use std::collections::HashMap;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Action, Chords, Settings};
use crate::plumbing::platform::PAGE;

/// More than this would not fit in the window.
const MAX_LETTERS: usize = 1500;

/// The letter on each key that is known so far. The rest are named as on a US keyboard.
#[derive(Resource, Default)]
pub(crate) struct KeyNames(HashMap<KeyCode, char>);

/// The names of the keys that the player's actions are bound to.
#[derive(SystemParam)]
pub(crate) struct BoundKeys<'w> {
    pub settings: Res<'w, Settings>,
    pub names: Res<'w, KeyNames>,
}

impl BoundKeys<'_> {
    /// Of its key, or on a touch screen of its button.
    pub fn name(&self, action: Action) -> String {
        let button = PAGE.and_then(|page| page.touch_label(&format!("{action:?}")));
        button.unwrap_or_else(|| self.names.of(self.settings.binding(action).key))
    }

    /// Replaces `{jump}` and the like with the key that the action has now.
    pub fn fill_in(&self, text: &str) -> String {
        Action::all().fold(text.chars().take(MAX_LETTERS).collect(), |text: String, action| {
            let mark = format!("{{{}}}", action.label().to_lowercase());
            if text.contains(&mark) { text.replace(&mark, &self.name(action)) } else { text }
        })
    }

    /// At most five letters, for a skill's icon.
    pub fn short_name(&self, action: Action) -> String {
        let words = [
            ("Left ", ""),
            ("Right ", ""),
            ("Page Down", "PgDn"),
            ("Page Up", "PgUp"),
            ("Delete", "Del"),
            ("Insert", "Ins"),
            ("Backspace", "Bksp"),
            ("Caps Lock", "Caps"),
            ("Num ", "N"),
            ("Enter", "Ent"),
        ];
        words.iter().fold(self.name(action), |name, (long, short)| name.replace(long, short)).chars().take(5).collect()
    }
}

impl KeyNames {
    pub fn of(&self, key: Option<KeyCode>) -> String {
        use KeyCode::*;
        let Some(key) = key else { return "none".to_owned() };
        if let Some(letter) = self.0.get(&key) {
            return letter.to_string();
        }
        let name = match key {
            Escape => "Esc",
            Comma => ",",
            Period => ".",
            Slash => "/",
            Backslash | IntlBackslash => "\\",
            Semicolon => ";",
            Quote => "'",
            Backquote => "`",
            Minus => "-",
            Equal => "=",
            BracketLeft => "[",
            BracketRight => "]",
            ShiftLeft => "Left Shift",
            ShiftRight => "Right Shift",
            ControlLeft => "Left Ctrl",
            ControlRight => "Right Ctrl",
            AltLeft => "Left Alt",
            AltRight => "Right Alt",
            PageUp => "Page Up",
            PageDown => "Page Down",
            CapsLock => "Caps Lock",
            NumpadAdd => "Num +",
            NumpadSubtract => "Num -",
            NumpadMultiply => "Num *",
            NumpadDivide => "Num /",
            NumpadDecimal => "Num .",
            _ => {
                let name = format!("{key:?}").replace("Numpad", "Num ");
                return ["Key", "Digit", "Arrow"]
                    .iter()
                    .fold(&*name, |name, prefix| name.trim_start_matches(prefix))
                    .to_owned();
            }
        };
        name.to_owned()
    }

    /// Notes that `key` types `letter` with no modifier.
    fn learn(&mut self, key: KeyCode, letter: char) {
        // Digits are printed on their keys in every layout, and keyboards for other scripts have the US letters too.
        let name = format!("{key:?}");
        if !name.starts_with("Digit") && !name.starts_with("Numpad") && ('!'..='\u{24f}').contains(&letter) {
            let mut capital = letter.to_uppercase();
            self.0.insert(key, capital.next().filter(|_| capital.len() == 0).unwrap_or(letter));
        }
    }
}

pub(super) fn learn_from_presses(mut chords: Chords, mut names: ResMut<KeyNames>) {
    for chord in chords.read().into_iter().filter(|chord| chord.modifiers.is_empty()) {
        chord.letter.into_iter().for_each(|letter| names.learn(chord.key, letter));
    }
}

/// Asks the X server, or Wayland's stand-in for one, so that the names are right before any key is pressed.
#[cfg(target_os = "linux")]
pub(super) fn read_layout(mut names: ResMut<KeyNames>) {
    use winit::keyboard::PhysicalKey;
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::protocol::xproto::ConnectionExt;

    // X numbers keys from 8, where the kernel starts at 0. The letters are all among the first hundred.
    let ask = || x11rb::connect(None).ok()?.0.get_keyboard_mapping(8, 100).ok()?.reply().ok();
    let Some(layout) = ask() else { return };
    for (scancode, symbols) in (0..).zip(layout.keysyms.chunks(usize::from(layout.keysyms_per_keycode).max(1))) {
        // A symbol below 256 is the Latin-1 letter of that number.
        if let Ok(letter) = u8::try_from(symbols[0]) {
            names.learn(
                bevy::winit::converters::convert_physical_key_code(PhysicalKey::from_scancode(scancode)),
                letter.into(),
            );
        }
    }
}
