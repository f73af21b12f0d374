//! Modifiers, and keys that belong to something else.

use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::*;
use crate::testing::{Scene, assert_has};
use crate::window::session::tests::{key, launch, session};
use crate::window::session::{AppState, Notices};

/// What winit makes of X11's `Meta_L`.
const META: Key = Key::Unidentified(NativeKey::Xkb(0xffe7));

fn flat() -> App {
    session(launch(Scene::flat().0, ""), 60.0)
}

fn send(app: &mut App, key_code: KeyCode, logical_key: Key, state: ButtonState) {
    let input = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window: Entity::PLACEHOLDER };
    app.world_mut().write_message(input);
    app.update();
}

fn tap(app: &mut App, code: KeyCode) {
    for state in [Pressed, Released] {
        key(app, code, state);
        app.update();
    }
}

fn escape_works(app: &mut App) -> bool {
    tap(app, Escape);
    let is_open = *app.world().resource::<State<AppState>>() == AppState::Menu;
    app.insert_resource(State::new(AppState::Playing));
    is_open
}

#[test]
fn a_modifier_is_held_until_its_own_key_is_let_go_whatever_that_is_called_by_then() {
    let cases = [
        (AltLeft, Key::Alt, META),
        (AltLeft, META, Key::Alt),
        (AltRight, Key::AltGraph, Key::Compose),
        (ControlLeft, Key::Control, Key::GroupNext),
        (CapsLock, Key::Control, Key::CapsLock),
    ];
    for (code, going_down, going_up) in cases {
        let mut app = flat();
        send(&mut app, code, going_down, Pressed);
        send(&mut app, ShiftLeft, Key::Shift, Pressed);
        send(&mut app, SuperLeft, Key::Super, Pressed);
        send(&mut app, SuperLeft, Key::Super, Released);
        assert!(!escape_works(&mut app), "{code:?}");
        send(&mut app, code, going_up, Released);
        send(&mut app, ShiftLeft, Key::Shift, Released);
        assert!(escape_works(&mut app), "{code:?}");
    }
}

#[test]
fn keys_are_let_go_when_the_focus_leaves_and_comes_back_within_a_frame() {
    let mut app = flat();
    send(&mut app, AltLeft, Key::Alt, Pressed);
    app.world_mut()
        .write_message_batch([false, true].map(|focused| WindowFocused { window: Entity::PLACEHOLDER, focused }));
    app.update();
    assert!(escape_works(&mut app) && !app.world().resource::<ButtonInput<KeyCode>>().pressed(AltLeft));
}

#[test]
fn the_classic_keys_hold_back_no_shortcut() {
    let mut app = flat();
    app.world_mut().resource_mut::<Settings>().use_classic_keys();
    send(&mut app, ControlLeft, Key::Control, Pressed);
    send(&mut app, AltLeft, Key::Alt, Pressed);
    assert!(escape_works(&mut app));
    tap(&mut app, KeyM);
    assert!(app.world().resource::<Settings>().muted);
    send(&mut app, ControlRight, Key::Control, Pressed);
    assert!(!escape_works(&mut app));
}

#[test]
fn a_page_binds_no_key_that_reloads_or_closes_it() {
    let mut app = flat();
    let key_of = |app: &App, action| app.world().resource::<Settings>().binding(action).key.unwrap();
    let bind = |app: &mut App, action, code| {
        app.world_mut().resource_mut::<InputFocus>().rebinding = Some(action);
        tap(app, code);
    };
    // As saved by an earlier release.
    bind(&mut app, Action::Jump, F5);
    bind(&mut app, Action::Attack, Space);
    bind(&mut app, Action::Up, KeyW);
    app.add_systems(Update, browser_keys::refuse).update();
    assert_eq!([Action::Jump, Action::Attack, Action::Up].map(|action| key_of(&app, action)), [Space, KeyX, KeyW]);

    bind(&mut app, Action::Jump, KeyZ);
    bind(&mut app, Action::Jump, F12);
    assert_eq!(key_of(&app, Action::Jump), KeyZ);
    app.world_mut().resource_mut::<Settings>().use_classic_keys();
    app.update();
    assert_eq!([Action::Jump, Action::Attack].map(|action| key_of(&app, action)), [AltLeft, KeyX]);
    assert_has(&app.world().resource::<Notices>().toasts.back().unwrap().0, &["Left Ctrl with W", "Attack stays on X"]);

    bind(&mut app, Action::Up, ArrowUp);
    bind(&mut app, Action::Attack, ControlLeft);
    bind(&mut app, Action::Skill(1), KeyR);
    assert_eq!([Action::Attack, Action::Skill(1)].map(|action| key_of(&app, action)), [ControlLeft, Digit1]);
}
