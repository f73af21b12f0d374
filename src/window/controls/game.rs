//! Samara's own controls: the player's bindings, and the shortcuts that the simulation never sees.

use bevy::input::keyboard::KeyboardFocusLost;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;

use super::input::{Press, Presses, fill_latches, latch_plugin};
use super::key_names::learn_from_presses;
use super::{Action, Binding, Chords, InputFocus, KeyNames, Settings, browser_keys, guests};
use crate::mechanics::physics::Keys;
use crate::play::combat::{PlayerId, by_id};
use crate::play::level::Lead;
use crate::play::progression::{Panel, Progress};
use crate::plumbing::platform::PAGE;
use crate::window::session::{AppState, Guests, Latch, Playback, Request, Saving};

/// A press of an action that belongs to the window, not the simulation.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shortcut(pub Action);

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(latch_plugin)
        .init_resource::<Settings>()
        .init_resource::<KeyNames>()
        .add_systems(Update, learn_from_presses)
        .add_message::<Shortcut>()
        .add_message::<WindowFocused>()
        .add_systems(PreUpdate, let_go_on_leaving.before(bevy::input::InputSystems))
        .add_systems(PreUpdate, bind.run_if(resource_changed::<Settings>).before(InputManagerSystem::Tick))
        .add_systems(PreUpdate, withhold_adventure_keys.after(InputManagerSystem::Update).before(fill_latches))
        .add_systems(PreUpdate, (read_shortcuts, handle_shortcuts, guests::read).chain().after(fill_latches));
    if PAGE.is_some() {
        app.add_systems(PreUpdate, browser_keys::refuse.run_if(resource_changed::<Settings>).after(read_shortcuts));
    }
    #[cfg(feature = "gamepad")]
    app.add_systems(
        PreUpdate,
        follow_gamepad.after(bevy::input::InputSystems).after(bind).before(InputManagerSystem::Update),
    );
}

/// Bevy lets the keys go too, but not if the focus is back by the next frame, as it is in a tab that was hidden.
fn let_go_on_leaving(mut changes: MessageReader<WindowFocused>, mut lost: MessageWriter<KeyboardFocusLost>) {
    lost.write_batch(changes.read().filter(|change| !change.focused).map(|_| KeyboardFocusLost));
}

fn bind(mut commands: Commands, settings: Res<Settings>, latch: Single<Entity, With<Latch>>) {
    let mut map = InputMap::default();
    for action in Action::all().filter(|action| action.keys() != Keys::NONE) {
        let binding = settings.binding(action);
        map.insert_one_to_many(action.keys(), binding.key);
        #[cfg(feature = "gamepad")]
        map.insert_one_to_many(action.keys(), binding.button);
    }
    #[cfg(feature = "gamepad")]
    {
        use GamepadControlDirection as Stick;
        let sticks = [
            (Keys::LEFT, Stick::LEFT_LEFT),
            (Keys::RIGHT, Stick::LEFT_RIGHT),
            (Keys::UP, Stick::LEFT_UP),
            (Keys::DOWN, Stick::LEFT_DOWN),
            // Every button is taken, so a flick of the other stick teleports.
            (Keys::TELEPORT, Stick::RIGHT_LEFT),
            (Keys::TELEPORT, Stick::RIGHT_RIGHT),
            (Keys::TELEPORT, Stick::RIGHT_UP),
            (Keys::TELEPORT, Stick::RIGHT_DOWN),
            (Keys::BAG, Stick::RIGHT_UP),
            (Keys::QUESTS, Stick::RIGHT_DOWN),
        ];
        // An adventure has no use for the last three skills' buttons.
        for (action, skill) in Action::OF_ADVENTURE.into_iter().zip(7..=9) {
            let lent =
                settings.binding(Action::Skill(skill)).button.filter(|_| settings.binding(action).button.is_none());
            map.insert_one_to_many(action.keys(), lent);
        }
        map.insert_multiple(sticks.map(|(keys, direction)| (keys, direction.threshold(0.5))));
    }
    commands.entity(*latch).insert(map);
}

/// They are nothing outside an adventure, and their letters with Ctrl are the studio's Save, Copy and Select all.
fn withhold_adventure_keys(
    (settings, progress, keyboard): (Res<Settings>, Single<&Progress, With<Lead>>, Res<ButtonInput<KeyCode>>),
    mut state: Single<&mut ActionState<Keys>, With<Latch>>,
) {
    let modifiers = [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];
    let is_command = modifiers
        .into_iter()
        .any(|key| (keyboard.pressed(key) || keyboard.just_released(key)) && settings.is_free(key));
    for keys in Action::OF_ADVENTURE.map(Action::keys) {
        if progress.level == 0 || is_command { state.disable_action(&keys) } else { state.enable_action(&keys) }
    }
}

/// leafwing reads one gamepad, so it is given whichever was used last.
#[cfg(feature = "gamepad")]
fn follow_gamepad(
    pads: Query<(Entity, &Gamepad)>,
    mut map: Single<&mut InputMap<Keys>, With<Latch>>,
    guests: Res<Guests>,
) {
    let is_guests = |pad: Entity| guests.has(crate::window::session::Device::Pad(pad));
    // Start may be a friend who is joining.
    let is_in_use = |&(entity, pad): &(Entity, &Gamepad)| {
        let mut buttons = pad.get_pressed().chain(pad.get_just_released());
        !is_guests(entity) && (buttons.any(|button| *button != GamepadButton::Start) || pad.left_stick().length() > 0.5)
    };
    let present = map.gamepad().and_then(|entity| pads.get(entity).ok());
    if !present.as_ref().is_some_and(is_in_use)
        && let Some((entity, _)) = pads.iter().find(is_in_use)
    {
        map.set_gamepad(entity);
    } else if map.gamepad().is_none_or(is_guests) && pads.iter().any(|(entity, _)| is_guests(entity)) {
        // With none set, leafwing would read a friend's.
        map.set_gamepad(Entity::PLACEHOLDER);
    }
}

/// A press goes to the binding that is waiting for one, or else may be a shortcut.
fn read_shortcuts(
    mut presses: Presses,
    mut chords: Chords,
    mut settings: ResMut<Settings>,
    mut focus: ResMut<InputFocus>,
    (mut shortcuts, door): (MessageWriter<Shortcut>, guests::Door),
    guests: Res<Guests>,
) {
    let mut chords = chords.read().into_iter();
    for press in presses.read() {
        let is_command = matches!(press, Press::Key(_))
            && chords.next().is_some_and(|chord| chord.modifiers.commanding().any(|key| settings.is_free(key)));
        let input = match press {
            Press::Key(key) => Binding { key: Some(key), button: None },
            Press::Gamepad(pad, GamepadButton::Start) if door.admits(pad, &guests) => continue,
            Press::Gamepad(_, button) => Binding { key: None, button: Some(button) },
            Press::Mouse(_) => continue,
        };
        if let Some(action) = focus.rebinding.take() {
            if input.key != Some(KeyCode::Escape) || action == Action::Menu {
                settings.rebind(action, input);
            }
        } else if let Some(action) = Action::all().find(|&action| settings.binding(action).overlaps(input))
            && action.keys() == Keys::NONE
            && !focus.typing
            && !is_command
            && !(focus.cancelling && input.key == Some(KeyCode::Escape))
        {
            shortcuts.write(Shortcut(action));
        }
    }
}

fn handle_shortcuts(
    mut commands: Commands,
    mut shortcuts: MessageReader<Shortcut>,
    mut playback: ResMut<Playback>,
    mut settings: ResMut<Settings>,
    (panels, saving, mut latch): (Query<(&PlayerId, &Panel)>, Res<Saving>, Single<&mut Latch>),
    mut guests: ResMut<Guests>,
    (state, mut next): (Res<State<AppState>>, ResMut<NextState<AppState>>),
) {
    let reader = by_id(panels).iter().position(|(_, panel)| panel.page.is_some()).filter(|_| !playback.paused);
    for Shortcut(action) in shortcuts.read() {
        match action {
            Action::Pause | Action::Menu | Action::StepForward | Action::StepBack if *state == AppState::Title => {}
            Action::Menu if *state == AppState::Menu => next.set(AppState::Playing),
            Action::Menu if guests.joining.is_some() => guests.joining = None,
            Action::Menu if reader == Some(0) => latch.press(Keys::CHARACTER),
            Action::Menu if let Some(seat) = reader.and_then(|turn| guests.seats.get_mut(turn - 1)) => {
                seat.latch.press(Keys::CHARACTER)
            }
            // A slip of a finger must not end the saving.
            Action::StepBack if saving.is_live() && !playback.paused => {}
            Action::Pause => playback.paused = !playback.paused,
            Action::Menu => next.set(AppState::Menu),
            Action::StepForward => commands.queue(Request::StepForward),
            Action::StepBack => commands.queue(Request::StepBack),
            Action::Hints => settings.hints = !settings.hints,
            Action::Mute => settings.muted = !settings.muted,
            _ => {}
        }
    }
}
