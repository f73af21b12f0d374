//! Friends on other gamepads, or on the right-hand half of the keyboard: joining, choosing a class, and their keys.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use leafwing_input_manager::prelude::InputMap;

use super::input::{Press, Presses};
use super::{Action, InputFocus, Settings};
use crate::mechanics::physics::Keys;
use crate::play::combat::CombatConfig;
use crate::play::level::Player;
use crate::play::sim::Edit;
use crate::play::sim::party::MAX_PLAYERS;
use crate::window::session::{AppState, Device, Guests, Latch, Request};

/// A key that the first player has bound stays the first player's.
pub(crate) const GUEST_KEYS: [(KeyCode, Keys); 19] = [
    (KeyCode::KeyJ, Keys::LEFT),
    (KeyCode::KeyL, Keys::RIGHT),
    (KeyCode::KeyI, Keys::UP),
    (KeyCode::KeyK, Keys::DOWN),
    (KeyCode::KeyU, Keys::JUMP),
    (KeyCode::KeyY, Keys::ATTACK),
    (KeyCode::Digit0, Keys::skill(1)),
    (KeyCode::Minus, Keys::skill(2)),
    (KeyCode::Equal, Keys::skill(3)),
    (KeyCode::BracketLeft, Keys::skill(4)),
    (KeyCode::BracketRight, Keys::skill(5)),
    (KeyCode::Backslash, Keys::skill(6)),
    (KeyCode::Numpad7, Keys::skill(7)),
    (KeyCode::Numpad8, Keys::skill(8)),
    (KeyCode::Numpad9, Keys::skill(9)),
    (KeyCode::Semicolon, Keys::HP_POTION),
    (KeyCode::Quote, Keys::MP_POTION),
    (KeyCode::KeyN, Keys::CHARACTER),
    (KeyCode::Slash, Keys::BAG),
];
const TILT: f32 = 0.5;

/// Tells a friend who is joining from the first player taking up a gamepad.
#[derive(SystemParam)]
pub(super) struct Door<'w, 's> {
    first: Single<'w, 's, (&'static Latch, &'static InputMap<Keys>)>,
    state: Res<'w, State<AppState>>,
}

impl Door<'_, '_> {
    fn is_open(&self, guests: &Guests) -> bool {
        *self.state == AppState::Playing && guests.joining.is_none() && guests.seats.len() + 1 < MAX_PLAYERS
    }

    /// Whether Start on `pad` joins: the first player has been playing, on something else.
    pub fn admits(&self, pad: Entity, guests: &Guests) -> bool {
        let (latch, map) = *self.first;
        self.is_open(guests) && !guests.has(Device::Pad(pad)) && latch.taps > 0 && map.gamepad() != Some(pad)
    }
}

/// A friend's buttons are the first player's.
fn keys_of_button(button: GamepadButton, in_adventure: bool, settings: &Settings) -> Keys {
    let action = Action::all().find(|&action| settings.binding(action).button == Some(button));
    match action {
        Some(Action::Skill(number @ 7..)) if in_adventure => {
            Action::OF_ADVENTURE[usize::from(number.min(9) - 7)].keys()
        }
        _ => action.map_or(Keys::NONE, Action::keys),
    }
}

fn keys_of_sticks(pad: &Gamepad) -> Keys {
    let (left, right) = (pad.left_stick(), pad.right_stick());
    let tilts =
        [(-left.x, Keys::LEFT), (left.x, Keys::RIGHT), (left.y, Keys::UP), (-left.y, Keys::DOWN), (right.y, Keys::BAG)];
    let tilts = tilts.into_iter().chain([(right.length(), Keys::TELEPORT)]);
    tilts.filter(|(tilt, _)| *tilt > TILT).fold(Keys::NONE, |all, (_, keys)| all | keys)
}

pub(super) fn read(
    mut commands: Commands,
    (mut presses, keyboard, pads): (Presses, Res<ButtonInput<KeyCode>>, Query<&Gamepad>),
    (settings, focus, config): (Res<Settings>, Res<InputFocus>, Res<CombatConfig>),
    (mut guests, door, players): (ResMut<Guests>, Door, Query<&Player>),
    mut last_tilt: Local<Keys>,
) {
    let in_adventure = config.rules.adventure().is_some();
    let is_command = keyboard
        .any_pressed([KeyCode::ControlLeft, KeyCode::ControlRight].into_iter().filter(|key| settings.is_free(*key)));
    let has_keyboard = !focus.typing && focus.rebinding.is_none() && !is_command;
    let of_key = |key: KeyCode| {
        GUEST_KEYS
            .iter()
            .find(|(own, _)| *own == key && has_keyboard && settings.is_free(key))
            .map_or(Keys::NONE, |it| it.1)
    };
    let mut pressed = Vec::new();
    for press in presses.read() {
        let (device, keys, asks_to_join) = match press {
            Press::Key(key) => {
                let is_new = of_key(key) == Keys::JUMP && door.is_open(&guests) && !guests.has(Device::Keyboard);
                (Device::Keyboard, of_key(key), is_new)
            }
            Press::Gamepad(pad, button) => {
                let is_new = button == GamepadButton::Start && door.admits(pad, &guests);
                (Device::Pad(pad), keys_of_button(button, in_adventure, &settings), is_new)
            }
            Press::Mouse(_) => continue,
        };
        match asks_to_join {
            true if guests.seats.len() + 1 < players.iter().len() => guests.seat(device),
            true => guests.joining = Some((device, guests.seats.len() + 1)),
            false => pressed.extend((keys != Keys::NONE).then_some((device, keys))),
        }
    }

    guests.joining.take_if(|_| *door.state != AppState::Playing);
    if let Some((device, mut choice)) = guests.joining.take() {
        let tilt =
            if let Device::Pad(pad) = device { pads.get(pad).map_or(Keys::NONE, keys_of_sticks) } else { Keys::NONE };
        let new_tilt = tilt.without(std::mem::replace(&mut *last_tilt, tilt));
        let keys = pressed.iter().filter(|(own, _)| *own == device).fold(new_tilt, |all, (_, keys)| all | *keys);
        let classes = config.rules.catalog.playable();
        choice = (choice + classes.len()).saturating_add_signed(keys.horizontal() as isize) % classes.len();
        if keys.has(Keys::JUMP) {
            commands.queue(Request::Party(Edit::Join(classes[choice].name.clone()), Some(device)));
        } else if !keys.has(Keys::ATTACK) {
            guests.joining = Some((device, choice));
        }
    }
    for seat in &mut guests.seats {
        pressed.iter().filter(|(own, _)| *own == seat.device).for_each(|(_, keys)| seat.latch.press(*keys));
        seat.latch.hold(match seat.device {
            Device::Keyboard => keyboard.get_pressed().fold(Keys::NONE, |all, &key| all | of_key(key)),
            Device::Pad(pad) => pads.get(pad).map_or(Keys::NONE, |pad| {
                pad.get_pressed()
                    .fold(keys_of_sticks(pad), |all, &it| all | keys_of_button(it, in_adventure, &settings))
            }),
        });
    }
}
