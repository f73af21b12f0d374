//! Reads an `InputMap<Keys>` each frame, and hands the result to ticks with no tap lost.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::ecs::system::SystemParam;
use bevy::input::gamepad::GamepadButtonStateChangedEvent;
use bevy::input::keyboard::{KeyboardFocusLost, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;

use super::Action;
use crate::mechanics::physics::{Keys, Movement, PhysicsSystems};
use crate::play::combat::{Archer, CombatSystems};
use crate::window::session::Latch;

/// Writes the [`Keys`] of each body that has a leafwing `InputMap<Keys>`, just before each tick.
///
/// A key, mouse button or gamepad button that is tapped between two ticks still reaches the next one, even
/// if it was down for less than a frame. A jump or an attack that is tapped just before an [`Archer`]'s attack
/// ends waits for that. Disable the entity's `ActionState<Keys>` to ignore its input.
///
/// ```
/// use bevy::prelude::*;
/// use leafwing_input_manager::prelude::InputMap;
/// use samara::physics::{Body, Keys};
///
/// fn spawn_player(mut commands: Commands) {
///     let bindings = [(Keys::LEFT, KeyCode::KeyA), (Keys::RIGHT, KeyCode::KeyD), (Keys::JUMP, KeyCode::Space)];
///     commands.spawn((Body::new(default()), InputMap::new(bindings)));
/// }
/// ```
pub struct ControlsPlugin {
    schedule: InternedScheduleLabel,
}

impl ControlsPlugin {
    /// `schedule` is the one that the physics runs in.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Plugin for ControlsPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(latch_plugin)
            .add_systems(self.schedule, write_keys.before(CombatSystems::Decide).before(PhysicsSystems::Prepare));
    }
}

impl Actionlike for Keys {
    fn input_control_kind(&self) -> InputControlKind {
        InputControlKind::Button
    }
}

/// Who gets the keys, when it is not the game.
#[derive(Resource, Default)]
pub(crate) struct InputFocus {
    /// A text field or a dialog has them.
    pub typing: bool,
    /// The next key or button is for this action's binding.
    pub rebinding: Option<Action>,
    /// The editor has a selection, which the arrows nudge.
    pub nudging: bool,
    /// The editor has something for Escape to cancel.
    pub cancelling: bool,
}

pub(super) fn latch_plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Keys>::default())
        .init_resource::<InputFocus>()
        .add_systems(PreUpdate, fill_latches.after(InputManagerSystem::Update))
        .add_observer(|added: On<Add, InputMap<Keys>>, mut commands: Commands| {
            commands.entity(added.entity).try_insert_if_new(Latch::default());
        });
}

/// A button going down, as its device reported it.
#[derive(Clone, Copy)]
pub(super) enum Press {
    Key(KeyCode),
    Mouse(MouseButton),
    Gamepad(Entity, GamepadButton),
}

/// Reads the devices' own messages, since an action's state misses a tap that ends within one frame.
#[derive(SystemParam)]
pub(super) struct Presses<'w, 's> {
    keys: MessageReader<'w, 's, KeyboardInput>,
    mouse: MessageReader<'w, 's, MouseButtonInput>,
    gamepads: MessageReader<'w, 's, GamepadButtonStateChangedEvent>,
}

impl Presses<'_, '_> {
    pub fn read(&mut self) -> Vec<Press> {
        let keys = self.keys.read().filter(|key| key.state.is_pressed() && !key.repeat);
        let mouse = self.mouse.read().filter(|click| click.state.is_pressed());
        let gamepads = self.gamepads.read().filter(|button| button.state.is_pressed());
        (keys.map(|key| Press::Key(key.key_code)))
            .chain(mouse.map(|click| Press::Mouse(click.button)))
            .chain(gamepads.map(|button| Press::Gamepad(button.entity, button.button)))
            .collect()
    }
}

impl Press {
    fn is_bound_to(self, keys: Keys, map: &InputMap<Keys>) -> bool {
        map.get_buttonlike(&keys).into_iter().flatten().any(|input| {
            let input = Reflect::as_any(&**input);
            match self {
                Self::Key(key) => input.downcast_ref() == Some(&key),
                Self::Mouse(button) => input.downcast_ref() == Some(&button),
                Self::Gamepad(pad, button) => {
                    input.downcast_ref() == Some(&button) && map.gamepad().is_none_or(|own| own == pad)
                }
            }
        })
    }
}

pub(super) fn fill_latches(
    mut latches: Query<(&mut Latch, Ref<InputMap<Keys>>, &ActionState<Keys>)>,
    mut presses: Presses,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    focus: Res<InputFocus>,
    (keyboard, mouse): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
) {
    let presses = presses.read();
    // leafwing reports a button that was released and pressed within one frame as up, and a frame later as a new press.
    let keys_down_again = keyboard.get_just_released().copied().filter(|&key| keyboard.pressed(key));
    let buttons_down_again = mouse.get_just_released().copied().filter(|&button| mouse.pressed(button));
    let down_again = Vec::from_iter(keys_down_again.map(Press::Key).chain(buttons_down_again.map(Press::Mouse)));
    let has_lost_focus = focus_lost.read().count() > 0;
    for (mut latch, map, state) in &mut latches {
        if has_lost_focus {
            latch.forget_presses();
        }
        if has_lost_focus || focus.typing || focus.rebinding.is_some() || state.disabled() {
            latch.hold(Keys::NONE);
            continue;
        }
        let mut held = Keys::NONE;
        let is_withheld = |keys: &Keys| state.action_disabled(keys) || (focus.nudging && keys.has(Keys::ARROWS));
        for &keys in map.buttonlike_actions().filter(|keys| !is_withheld(keys)) {
            let taps = presses.iter().filter(|press| press.is_bound_to(keys, &map)).count();
            (0..taps).for_each(|_| latch.press(keys));
            // A stick or a chord sends no press of its own. A key that was bound while down is no press.
            if taps == 0 && state.just_pressed(&keys) && !latch.is_holding(keys) && !map.is_changed() {
                latch.press(keys);
            }
            if state.pressed(&keys) || down_again.iter().any(|press| press.is_bound_to(keys, &map)) {
                held |= keys;
            }
        }
        latch.hold(held);
    }
}

fn write_keys(mut bodies: Query<(&mut Latch, &mut Keys, Option<(&Archer, &Movement)>), With<InputMap<Keys>>>) {
    for (mut latch, mut keys, archer) in &mut bodies {
        *keys = latch.take(archer.is_some_and(|(archer, movement)| Latch::should_wait(archer, movement)));
    }
}
