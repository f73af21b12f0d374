use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::keyboard::KeyboardFocusLost;
use bevy::prelude::*;

use super::*;
use crate::play::sim::TickCount;
use crate::play::sim::timeline::Timeline;
use crate::testing::Scene;
use crate::window::session::tests::{key, launch, player, run_to, session};

fn flat(rate: f64) -> App {
    session(launch(Scene::flat().0, ""), rate)
}

fn run_for(app: &mut App, ticks: u64) {
    run_to(app, app.world().resource::<TickCount>().0 + ticks);
}

#[test]
fn no_tap_is_lost_in_frames_of_no_ticks_or_of_many() {
    for (rate, taps_a_frame) in [(144.0, 1), (15.0, 1), (5.0, 3)] {
        let mut app = flat(rate);
        for _ in 0..30 / taps_a_frame {
            for state in [Pressed, Released].repeat(taps_a_frame) {
                key(&mut app, KeyCode::Space, state);
            }
            app.update();
        }
        run_for(&mut app, 70);
        let script = app.world_mut().resource_mut::<Timeline>().script().unwrap().to_string();
        assert_eq!(script.lines().filter(|line| *line == "1 J").count(), 30, "at {rate}");
    }
}

#[test]
fn a_release_and_a_press_within_one_frame_are_one_press() {
    let frames: [&[&[_]]; 2] = [
        &[&[Pressed], &[Released, Pressed], &[], &[], &[Released]],
        &[&[Pressed, Released, Pressed], &[], &[], &[Released]],
    ];
    for (rate, frames) in [144.0, 60.0, 15.0, 5.0].into_iter().flat_map(|rate| frames.map(|frames| (rate, frames))) {
        let mut app = flat(rate);
        for &states in frames {
            states.iter().for_each(|&state| key(&mut app, KeyCode::Space, state));
            app.update();
        }
        run_for(&mut app, 20);
        let script = app.world_mut().resource_mut::<Timeline>().script().unwrap().to_string();
        assert_eq!(script.lines().filter(|line| line.ends_with(" J")).count(), 2, "{frames:?} at {rate}: {script}");
    }
}

#[test]
fn a_held_key_holds_until_focus_is_lost() {
    let mut app = flat(60.0);
    key(&mut app, KeyCode::ArrowRight, Pressed);
    run_for(&mut app, 9);
    assert_eq!(player(&mut app).velocity().x, 125.0);
    app.world_mut().write_message(KeyboardFocusLost);
    run_for(&mut app, 3);
    assert_eq!(player(&mut app).velocity().x, 0.0);
}

#[test]
fn a_text_field_keeps_the_keys_from_the_game() {
    let mut app = flat(60.0);
    app.world_mut().resource_mut::<InputFocus>().typing = true;
    key(&mut app, KeyCode::ArrowRight, Pressed);
    run_for(&mut app, 9);
    assert_eq!(player(&mut app).position().x, 0.0);
}

#[test]
fn rebinding_swaps_keys_and_is_saved() {
    let mut app = flat(60.0);
    app.world_mut().resource_mut::<InputFocus>().rebinding = Some(Action::Right);
    for state in [Pressed, Released, Pressed] {
        key(&mut app, KeyCode::KeyX, state);
        run_for(&mut app, 3);
    }
    assert_eq!(player(&mut app).velocity().x, 125.0);
    let (settings, folder) = (app.world().resource::<Settings>(), tempfile::tempdir().unwrap());
    assert_eq!(settings.binding(Action::Attack).key, Some(KeyCode::ArrowRight));

    let path = folder.path().join("settings.ron");
    std::fs::write(&path, "(volume: loud)").unwrap();
    settings.save(&path).unwrap();
    assert_eq!(Settings::load(&path).as_ref(), Ok(settings));
    assert_eq!(std::fs::read_to_string(path.with_extension("broken-1.ron")).unwrap(), "(volume: loud)");
}

#[cfg(feature = "gamepad")]
#[test]
fn any_gamepad_walks_with_its_stick_and_jumps_with_a_tap() {
    use bevy::input::gamepad::*;

    let mut app = flat(60.0);
    let pad = app.world_mut().spawn_empty().id();
    app.world_mut().write_message(GamepadConnectionEvent::new(
        pad,
        GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None },
    ));
    app.update();
    app.world_mut().write_message(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(
        pad,
        GamepadAxis::LeftStickX,
        -1.0,
    )));
    run_for(&mut app, 5);
    assert_eq!(player(&mut app).velocity().x, -125.0);
    for value in [1.0, 0.0] {
        app.world_mut().write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(
            pad,
            GamepadButton::South,
            value,
        )));
    }
    run_for(&mut app, 3);
    assert_eq!(player(&mut app).velocity().x, -162.5);

    let second = app.world_mut().spawn_empty().id();
    app.world_mut().write_message(GamepadConnectionEvent::new(
        second,
        GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None },
    ));
    app.update();
    for (pad, value) in [(pad, 0.0), (second, 1.0)] {
        app.world_mut().write_message(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(
            pad,
            GamepadAxis::LeftStickX,
            value,
        )));
    }
    run_for(&mut app, 40);
    assert_eq!(player(&mut app).velocity().x, 125.0);
}

#[test]
fn keys_are_named_as_they_are_printed() {
    use bevy::ecs::system::RunSystemOnce;
    use bevy::input::keyboard::{Key, KeyboardInput};

    let mut app = flat(60.0);
    for (key_code, typed) in [(KeyCode::KeyM, ","), (KeyCode::Digit1, "&"), (KeyCode::KeyX, "ч")] {
        let logical_key = Key::Character(typed.into());
        app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state: Pressed,
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        });
    }
    app.update();
    for (number, key) in [(2, KeyCode::ShiftLeft), (3, KeyCode::PageDown)] {
        app.world_mut()
            .resource_mut::<Settings>()
            .rebind(Action::Skill(number), Binding { key: Some(key), button: None });
    }
    let actions = [Action::Mute, Action::Skill(1), Action::Attack, Action::Skill(2), Action::Skill(3)];
    let names = app.world_mut().run_system_once(move |keys: BoundKeys| actions.map(|action| keys.short_name(action)));
    assert_eq!(names.unwrap(), [",", "1", "X", "Shift", "PgDn"]);
}

#[test]
fn version_2_settings_open_and_save_as_they_were() {
    for name in ["settings.ron", "settings-classic-keys.ron"] {
        let released = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/v2").join(name);
        let copy = tempfile::tempdir().unwrap();
        Settings::load(&released).unwrap().save(&copy.path().join("s.ron")).unwrap();
        let [saved, released] =
            [copy.path().join("s.ron"), released].map(|file| std::fs::read_to_string(file).unwrap());
        assert_eq!(saved, released.replace("version: 2", "version: 3").replace("version: 1", "version: 3"));
    }
}
