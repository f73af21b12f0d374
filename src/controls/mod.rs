//! Keys and gamepad, through leafwing-input-manager, down to one tick's [`Keys`].

mod action;
mod latch;
mod settings;
#[cfg(test)]
mod tests;

use bevy::input::gamepad::GamepadButtonStateChangedEvent;
use bevy::input::keyboard::{KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;

pub(crate) use action::{Action, Binding};
pub(crate) use latch::Latch;
pub(crate) use settings::{Settings, config_folder};

use crate::physics::Keys;

/// Who gets the keys.
#[derive(Resource, Default)]
pub(crate) struct Focus {
    /// A text field or a dialog has them, so the game does not.
    pub typing: bool,
    /// The next key or button is for this action's binding.
    pub rebinding: Option<Action>,
}

/// A press of an action that belongs to the window, not the simulation.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shortcut(pub Action);

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Action>::default())
        .init_resource::<Settings>()
        .init_resource::<Focus>()
        .init_resource::<Latch>()
        .add_message::<Shortcut>()
        .add_systems(PreUpdate, bind.run_if(resource_changed::<Settings>).before(InputManagerSystem::Tick))
        .add_systems(PreUpdate, (hold, press).chain().after(InputManagerSystem::Update));
    app.world_mut().spawn(InputMap::<Action>::default());
}

fn bind(settings: Res<Settings>, mut map: Single<&mut InputMap<Action>>) {
    map.clear();
    for (action, binding) in Action::all().map(|action| (action, settings.binding(action))) {
        map.insert_one_to_many(action, binding.key);
        #[cfg(feature = "gamepad")]
        map.insert_one_to_many(action, binding.button);
    }
    #[cfg(feature = "gamepad")]
    {
        use GamepadControlDirection as Stick;
        let sticks = [
            (Action::Left, Stick::LEFT_LEFT),
            (Action::Right, Stick::LEFT_RIGHT),
            (Action::Up, Stick::LEFT_UP),
            (Action::Down, Stick::LEFT_DOWN),
        ];
        map.insert_multiple(sticks.map(|(action, direction)| (action, direction.threshold(0.5))));
    }
}

fn hold(state: Single<&ActionState<Action>>, focus: Res<Focus>, mut latch: ResMut<Latch>) {
    let held = Action::all().filter(|action| state.pressed(action) && !focus.typing && focus.rebinding.is_none());
    latch.hold(held.fold(Keys::NONE, |keys, action| keys | action.keys()));
}

/// Reads the devices' own messages: an action's state misses a tap that ends within one frame.
fn press(
    (mut keys, mut buttons): (MessageReader<KeyboardInput>, MessageReader<GamepadButtonStateChangedEvent>),
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    (keyboard, mut settings): (Res<ButtonInput<KeyCode>>, ResMut<Settings>),
    (mut focus, mut latch): (ResMut<Focus>, ResMut<Latch>),
    mut shortcuts: MessageWriter<Shortcut>,
) {
    let keys = keys
        .read()
        .filter(|key| key.state.is_pressed() && !key.repeat)
        .map(|key| Binding { key: Some(key.key_code), button: None });
    let buttons = buttons
        .read()
        .filter(|button| button.state.is_pressed())
        .map(|button| Binding { key: None, button: Some(button.button) });
    let is_command =
        keyboard.any_pressed([KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight]);
    for input in keys.chain(buttons) {
        if let Some(action) = focus.rebinding.take() {
            if input.key != Some(KeyCode::Escape) || action == Action::Menu {
                settings.rebind(action, input);
            }
            continue;
        }
        let asks_for = |binding: Binding| {
            (input.key.is_some() && input.key == binding.key)
                || (input.button.is_some() && input.button == binding.button)
        };
        match Action::all().find(|&action| asks_for(settings.binding(action))).filter(|_| !focus.typing) {
            Some(action) if action.keys() != Keys::NONE => latch.press(action),
            Some(action) if !is_command => _ = shortcuts.write(Shortcut(action)),
            _ => {}
        }
    }
    if focus_lost.read().count() > 0 {
        latch.forget_presses();
        latch.hold(Keys::NONE);
    }
}
