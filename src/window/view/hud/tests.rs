//! The HUD in small windows, and under the pointer.

use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::math::DVec2;
use bevy::prelude::{Entity, KeyCode, Mut, NextState, Resource};
use bevy_egui::egui::{Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect, Shape, TouchPhase, pos2, vec2};
use bevy_egui::input::ModifierKeysState;

use super::style::GOLD;
use crate::play::level::{Level, player_body};
use crate::play::progression::Progress;
use crate::play::sim::Start;
use crate::window::session::tests::launch;
use crate::window::session::{AppState, SessionPlugin};
use crate::window::view::MapView;
use crate::window::view::tests::{Panel, click, open_with, tap, texts};

/// In a new adventure, with the points that a window of 640 × 360 has.
fn adventure() -> (Panel, tempfile::TempDir) {
    let saves = tempfile::tempdir().unwrap();
    let village = launch(Start::new(Level::open("village").unwrap()), "");
    let mut panel = open_with(SessionPlugin { saves: Some(saves.path().to_owned()), ..village }, |app| {
        app.world_mut().resource_mut::<NextState<AppState>>().set(AppState::Title)
    });
    click(&mut panel, "New adventure");
    click(&mut panel, "Archer");
    panel.set_size(vec2(995.0, 560.0)).run_steps(3);
    (panel, saves)
}

fn resource<R: Resource<Mutability = bevy::ecs::component::Mutable>>(panel: &mut Panel) -> Mut<'_, R> {
    panel.state_mut().world_mut().resource_mut()
}

fn progress_of(panel: &mut Panel) -> Mut<'_, Progress> {
    let world = panel.state_mut().world_mut();
    world.query::<&mut Progress>().single_mut(world).unwrap()
}

/// Where `text` is, if all of it can be seen.
fn seen_at(panel: &Panel, text: &str) -> Option<Pos2> {
    panel.output().shapes.iter().find_map(|clipped| match &clipped.shape {
        Shape::Text(shape) if shape.galley.text() == text => {
            let rect = shape.visual_bounding_rect();
            clipped.clip_rect.contains_rect(rect).then_some(rect.center())
        }
        _ => None,
    })
}

/// A sheet with points to spend on every skill.
fn sheet() -> (Panel, tempfile::TempDir) {
    let (mut panel, saves) = adventure();
    let mut progress = progress_of(&mut panel);
    (progress.level, progress.by_hand) = (20, true);
    tap(&mut panel, &[KeyCode::KeyC]);
    assert!(seen_at(&panel, "DEX").is_some() && seen_at(&panel, "Arrow Bomb").is_none());
    (panel, saves)
}

fn click_at(panel: &mut Panel, at: Pos2) {
    panel.hover_at(at);
    for pressed in [true, false] {
        panel.event(Event::PointerButton {
            pos: at,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }
    panel.step();
}

#[test]
fn two_clicks_on_a_skill_raise_it_twice_however_quick_they_are() {
    for frames_between in [0, 20] {
        let (mut panel, _saves) = sheet();
        let at = seen_at(&panel, "Power Knockback").unwrap();
        for _ in 0..2 {
            click_at(&mut panel, at);
            panel.run_steps(frames_between);
        }
        panel.run_steps(20);
        assert_eq!(progress_of(&mut panel).skills, [("power-knockback".to_owned(), 2)].into());
        assert_eq!(seen_at(&panel, "Power Knockback"), Some(at));
    }
}

#[test]
fn the_wheel_and_the_keys_both_reach_the_last_skill() {
    let (mut panel, _saves) = sheet();
    panel.hover_at(seen_at(&panel, "DEX").unwrap());
    panel.run_steps(5);
    let (unit, phase, modifiers) = (MouseWheelUnit::Point, TouchPhase::Move, Modifiers::NONE);
    panel.event(Event::MouseWheel { unit, delta: vec2(0.0, -400.0), phase, modifiers });
    panel.run_steps(10);
    let at = seen_at(&panel, "Arrow Bomb").unwrap();
    click_at(&mut panel, at);
    panel.run_steps(20);
    assert_eq!(progress_of(&mut panel).skills, [("arrow-bomb".to_owned(), 1)].into());

    tap(&mut panel, &[KeyCode::ArrowDown]);
    assert!(seen_at(&panel, "Spend new points").is_some());
    tap(&mut panel, &[KeyCode::ArrowUp]);
    assert!(seen_at(&panel, "Arrow Bomb").is_some());
}

#[test]
fn nothing_hides_the_arrow_wherever_the_player_is_on_the_screen() {
    let (mut panel, _saves) = adventure();
    let feet = player_body(panel.state_mut().world_mut()).unwrap().position();
    let window = Rect::from_min_max(Pos2::ZERO, pos2(995.0, 560.0));
    for (x, y) in (-4..10).flat_map(|x| (0..6).map(move |y| (x, y))) {
        resource::<MapView>(&mut panel).put_corner_at(feet - DVec2::new(x.into(), y.into()) * 100.0 - 20.0);
        panel.step();
        let mut shapes = panel.output().shapes.iter().map(|clipped| &clipped.shape);
        let arrow = shapes.find(|shape| matches!(shape, Shape::Path(path) if path.fill == GOLD)).unwrap();
        let arrow = arrow.visual_bounding_rect();
        assert!(window.contains_rect(arrow), "{x}, {y}");
        assert!(!shapes.any(|shape| matches!(shape, Shape::Rect(over) if over.rect.intersects(arrow))), "{x}, {y}");
    }
}

#[test]
fn the_game_outlives_any_size_of_window() {
    let (mut panel, _saves) = adventure();
    // The goal is out of sight, so the arrow is beside the player.
    resource::<MapView>(&mut panel).put_corner_at(DVec2::splat(-2000.0));
    for (keys, sign) in
        [(&[][..], "A new quest"), (&[KeyCode::KeyC], "DEX"), (&[KeyCode::KeyX, KeyCode::Escape], "Resume")]
    {
        tap(&mut panel, keys);
        for (width, height) in [(249.0, 140.0), (1.0, 1.0), (40.0, 900.0), (900.0, 20.0), (995.0, 560.0)] {
            panel.set_size(vec2(width, height)).run_steps(3);
        }
        assert!(seen_at(&panel, sign).is_some(), "{sign}");
    }
}

#[test]
fn silence_is_shown_for_as_long_as_it_lasts() {
    let (mut panel, _saves) = adventure();
    for is_muted in [true, false] {
        tap(&mut panel, &[KeyCode::KeyM]);
        panel.run_steps(60);
        assert_eq!(texts(&panel).contains(&"Muted (M)".to_owned()), is_muted);
    }
}

#[test]
fn egui_is_told_of_an_alt_that_is_let_go_as_meta() {
    let (mut panel, _saves) = adventure();
    for (logical_key, state) in [(Key::Alt, Pressed), (Key::Unidentified(NativeKey::Xkb(0xffe7)), Released)] {
        let (key_code, window) = (KeyCode::AltLeft, Entity::PLACEHOLDER);
        let input = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
        panel.state_mut().world_mut().write_message(input);
        panel.step();
        assert_eq!(resource::<ModifierKeysState>(&mut panel).alt, state.is_pressed());
    }
}
