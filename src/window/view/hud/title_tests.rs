use std::fs;
use std::path::Path;

use bevy::input::ButtonState::{Pressed, Released};
use bevy::prelude::*;
use egui_kittest::kittest::Queryable;

use crate::mechanics::physics::Body;
use crate::play::level::{Level, MapSource};
use crate::play::progression::{Progress, Save};
use crate::play::sim::party;
use crate::play::sim::{Start, TickCount};
use crate::window::session::tests::{key, launch, run_to, seek};
use crate::window::session::{AppState, Playback, Request, Saving, SessionPlugin};
use crate::window::view::tests::{Panel, click, open_with, tap, texts};

fn title(saves: &Path) -> Panel {
    let session =
        SessionPlugin { saves: Some(saves.to_owned()), ..launch(Start::new(Level::open("village").unwrap()), "") };
    open_with(session, |app| app.world_mut().resource_mut::<NextState<AppState>>().set(AppState::Title))
}

fn world(panel: &Panel) -> &World {
    panel.state().world()
}

fn progress(panel: &Panel) -> &Progress {
    world(panel).try_query::<&Progress>().unwrap().single(world(panel)).unwrap()
}

/// Walks right until `x`, and presses Up.
fn up_at(panel: &mut Panel, x: f64) {
    key(panel.state_mut(), KeyCode::ArrowRight, Pressed);
    while crate::play::level::player_body(panel.state_mut().world_mut()).unwrap().position().x < x - 14.0 {
        panel.step();
    }
    key(panel.state_mut(), KeyCode::ArrowRight, Released);
    tap(panel, &[KeyCode::ArrowUp]);
}

#[test]
fn a_packed_game_s_title_offers_only_that_game() {
    let project = crate::data::project::Project::adventure();
    let level = Level::open(project.first_map().unwrap()).unwrap();
    let start = Start { tuning: crate::data::tuning::Tuning::of_project(&project).unwrap(), ..Start::new(level) };
    let mut panel = open_with(SessionPlugin { project: Some(project), ..launch(start, "") }, |_| {});
    panel.state_mut().world_mut().resource_mut::<super::Title>().is_own_game = true;
    // And again, once it has been played.
    for _ in 0..2 {
        panel.state_mut().world_mut().resource_mut::<NextState<AppState>>().set(AppState::Title);
        panel.run_steps(3);
        let offered = ["New adventure", "Sandbox", "Open…"].map(|it| panel.query_by_label(it).is_some());
        assert_eq!(offered, [true, false, false]);
        panel.state_mut().world_mut().resource_mut::<NextState<AppState>>().set(AppState::Playing);
        panel.run_steps(3);
    }
}

#[test]
fn an_adventure_is_begun_by_keys_saved_at_a_portal_and_continued() {
    let folder = tempfile::tempdir().unwrap();
    let (mut panel, file) = (title(folder.path()), folder.path().join("adventure.ron"));
    tap(&mut panel, &[KeyCode::Space]);
    tap(&mut panel, &[KeyCode::Space]);
    assert!(texts(&panel).contains(&"Talk to: Lampwright".to_owned()));
    up_at(&mut panel, 560.0);
    tap(&mut panel, &[KeyCode::Space, KeyCode::Enter]);
    assert!(texts(&panel).contains(&"Talk to: Fletcher, in Bellwick".to_owned()), "{:?}", texts(&panel));
    up_at(&mut panel, 1010.0);
    panel.run_steps(10);
    let saved = fs::read_to_string(&file).unwrap();
    assert_eq!(Save::load(&file).unwrap().map, "bellwick");

    let mut again = title(folder.path());
    click(&mut again, "New adventure");
    click(&mut again, "Keep my adventure");
    click(&mut again, "Continue: level 1");
    assert_eq!(world(&again).resource::<Level>().name(), "Bellwick");
    assert_eq!(progress(&again).followed.as_deref(), Some("dark-morning"));

    fs::write(&file, &saved[..40]).unwrap();
    let mut damaged = title(folder.path());
    assert!(texts(&damaged).iter().any(|text| text.contains("adventure.damaged-1.ron")));
    click(&mut damaged, "Previous save: level 1");
    assert_eq!(world(&damaged).resource::<Level>().source.name(), "cottage");
}

#[test]
fn a_rewind_asks_before_it_ends_the_saving_and_the_sandbox_is_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let (mut panel, file) = (title(folder.path()), folder.path().join("adventure.ron"));
    click(&mut panel, "New adventure");
    click(&mut panel, "Archer");
    let now = world(&panel).resource::<TickCount>().0;
    run_to(panel.state_mut(), now + 20);
    assert!(world(&panel).resource::<Saving>().is_live());
    panel.state_mut().world_mut().resource_mut::<Playback>().paused = true;
    tap(&mut panel, &[KeyCode::Comma]);
    click(&mut panel, "Stay in my adventure");
    Request::OpenMap(MapSource::BuiltIn("village")).apply(panel.state_mut().world_mut());
    panel.run_steps(3);
    click(&mut panel, "Stay in my adventure");
    assert!(world(&panel).resource::<Saving>().is_live() && world(&panel).resource::<TickCount>().0 >= now + 20);
    assert_eq!(world(&panel).resource::<Level>().source.name(), "cottage");

    seek(panel.state_mut(), now + 10);
    panel.run_steps(3);
    click(&mut panel, "Begin a trial");
    assert_eq!(world(&panel).resource::<TickCount>().0, now + 10);
    run_to(panel.state_mut(), now + 30);
    let saved = fs::read_to_string(&file).unwrap();
    up_at(&mut panel, 1010.0);
    panel.run_steps(10);
    assert!(
        world(&panel).resource::<Level>().name() == "Bellwick" && texts(&panel).iter().any(|it| it.contains("A trial"))
    );

    tap(&mut panel, &[KeyCode::Escape]);
    click(&mut panel, "Title screen");
    click(&mut panel, "Sandbox");
    panel.run_steps(3);
    assert!(panel.query_by_label("Sandbox").is_none() && texts(&panel).contains(&"2400 / 2400".to_owned()));
    assert_eq!(fs::read_to_string(&file).unwrap(), saved);
}

/// A save of the built-in adventure at level 11, with 3 points in `skill`.
fn put_save(saves: &Path, skill: &str) {
    let progress = format!("(level: 11, skills: {{\"{skill}\": 3}}, by_hand: true, played_ms: 900000)");
    let hero = format!("(hp: 9, mp: 9, arrows: 9, coins: 0, progress: {progress})");
    fs::write(saves.join("adventure.ron"), format!("(version: 1, map: \"frost-pass\", at: (100, -10), hero: {hero})"))
        .unwrap();
}

#[test]
fn a_double_click_replaces_no_adventure_and_one_that_was_replaced_comes_back() {
    let folder = tempfile::tempdir().unwrap();
    put_save(folder.path(), "booster");
    let mut panel = title(folder.path());
    let place = panel.get_by_label("New adventure").rect().center();
    for pressed in [true, false, true, false] {
        let button = bevy_egui::egui::PointerButton::Primary;
        panel.event(bevy_egui::egui::Event::PointerButton { pos: place, button, pressed, modifiers: default() });
        panel.run_steps(2);
    }
    assert!(panel.query_by_label("Keep my adventure").is_some());
    tap(&mut panel, &[KeyCode::Escape]);
    click(&mut panel, "New adventure");
    click(&mut panel, "Start again from level 1");
    click(&mut panel, "Thief");
    assert_eq!((progress(&panel).level, &*progress(&panel).class), (1, "thief"));

    let mut again = title(folder.path());
    click(&mut again, "Other saves…");
    click(&mut again, "Level 11, Frost pass, 15 min");
    assert_eq!(progress(&again).level, 11);
}

#[test]
fn the_title_follows_another_window_s_save_and_the_points_of_a_lost_skill_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut panel = title(folder.path());
    put_save(folder.path(), "old-name");
    panel.run_steps(2);
    click(&mut panel, "Continue: level 11");
    let growth = &world(&panel).resource::<crate::play::sim::Tuning>().rules.adventure().unwrap().growth;
    assert_eq!(progress(&panel).skill_points(growth), 10 * growth.skill_points);
    assert!(texts(&panel).iter().any(|text| text.contains("Old name, so 3 of your skill points")));
}

#[test]
fn the_character_key_opens_the_sheet_unless_it_is_part_of_a_command() {
    let folder = tempfile::tempdir().unwrap();
    let mut panel = title(folder.path());
    click(&mut panel, "New adventure");
    click(&mut panel, "Archer");
    let is_open = |panel: &Panel| texts(panel).contains(&"Spend new points".to_owned());
    key(panel.state_mut(), KeyCode::ControlLeft, Pressed);
    tap(&mut panel, &[KeyCode::KeyC]);
    assert!(!is_open(&panel));
    tap(&mut panel, &[KeyCode::ControlLeft, KeyCode::KeyC]);
    assert!(is_open(&panel));
    tap(&mut panel, &[KeyCode::Escape]);
    assert!(!is_open(&panel) && !world(&panel).resource::<State<AppState>>().eq(&AppState::Menu));
}

#[cfg(feature = "gamepad")]
#[test]
fn a_gamepad_begins_an_adventure_and_uses_its_panels() {
    use bevy::input::gamepad::*;

    let folder = tempfile::tempdir().unwrap();
    let mut panel = title(folder.path());
    let pad = panel.state_mut().world_mut().spawn_empty().id();
    let connection = GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None };
    panel.state_mut().world_mut().write_message(GamepadConnectionEvent::new(pad, connection));
    panel.step();
    for button in [
        GamepadButton::South,
        GamepadButton::South,
        GamepadButton::Select,
        GamepadButton::South,
        GamepadButton::West,
        GamepadButton::RightThumb,
    ] {
        for value in [1.0, 0.0] {
            let event = RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, button, value));
            panel.state_mut().world_mut().write_message(event);
            panel.run_steps(3);
        }
    }
    assert!(progress(&panel).by_hand && texts(&panel).contains(&"You have no HP potions".to_owned()));
}

#[test]
fn a_friend_joins_on_the_keyboard_and_is_saved_with_the_party() {
    let folder = tempfile::tempdir().unwrap();
    let mut panel = title(folder.path());
    click(&mut panel, "New adventure");
    click(&mut panel, "Magician");
    // The second player is offered the second class, and turns to the fourth.
    tap(&mut panel, &[KeyCode::KeyU]);
    [KeyCode::KeyL, KeyCode::KeyL, KeyCode::KeyU].into_iter().for_each(|code| tap(&mut panel, &[code]));
    assert!(texts(&panel).contains(&"P2 Thief, level 1".to_owned()), "{:?}", texts(&panel));
    let before = world(&panel).resource::<TickCount>().0;
    key(panel.state_mut(), KeyCode::KeyL, Pressed);
    run_to(panel.state_mut(), before + 20);
    let world = panel.state_mut().world_mut();
    let places =
        Vec::from_iter(party::members(world).into_iter().map(|it| world.get::<Body>(it).unwrap().position().x));
    assert!(places[1] > places[0] + 30.0, "{places:?}");

    panel.state_mut().world_mut().write_message(AppExit::Success);
    panel.run_steps(2);
    let save = Save::load(&folder.path().join("adventure.ron")).unwrap();
    assert_eq!([&*save.hero.progress.class, &*save.friends[0].progress.class], ["magician", "thief"]);
}
