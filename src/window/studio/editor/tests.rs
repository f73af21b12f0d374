//! Each tool, by the pointer and the keys. The map's (0, 0) is at (300, 500) on the screen.

use std::sync::Arc;

use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::math::DVec2;
use bevy_egui::egui::{self, Event, PointerButton, pos2};
use egui_kittest::kittest::Queryable;

use super::*;
use crate::data::map::Map;
use crate::data::project::Project;
use crate::mechanics::physics::PortalKind;
use crate::play::level::{Level, MapSource};
use crate::play::sim::Start;
use crate::plumbing::number::Point;
use crate::window::session::tests::{key, launch, player};
use crate::window::session::{Notices, OpenProject, SessionPlugin, TuningDocument};
use crate::window::studio::StudioPlugin;
use crate::window::studio::tests::{dialogs, wait_for};
use crate::window::view::MapView;
use crate::window::view::dialogs::{FileAction, Leaving};
use crate::window::view::tests::{Panel, click, open_with, quits, wait_for_text};

const LEVEL: &str = "(spawns: [(0, 0)], runs: [(points: [(-900, 0), (900, 0)]), (points: [(100, -60), (150, -60), (200, -60)]), (points: [(300, -250), (450, -250)])])";

fn edit(launch: SessionPlugin) -> Panel {
    let mut panel = open_with(launch, |app| _ = app.add_plugins(StudioPlugin { open_at: Some(Tab::Edit) }));
    panel.state_mut().world_mut().resource_mut::<MapView>().put_corner_at(DVec2::new(-300.0, -500.0));
    panel
}

fn level(text: &str) -> Panel {
    edit(launch(Start::new(Level::from_ron(text).unwrap()), ""))
}

fn map(panel: &Panel) -> Arc<Map> {
    panel.state().world().resource::<Level>().map.clone()
}

fn button(panel: &mut Panel, (x, y): (i16, i16), button: PointerButton, pressed: bool) {
    let pos = pos2(f32::from(x + 300), f32::from(y + 500));
    panel.event(Event::PointerMoved(pos));
    panel.step();
    panel.event(Event::PointerButton { pos, button, pressed, modifiers: default() });
    panel.run_steps(if pressed { 1 } else { 3 });
}

fn drag(panel: &mut Panel, from: (i16, i16), to: (i16, i16)) {
    button(panel, from, PointerButton::Primary, true);
    button(panel, to, PointerButton::Primary, false);
}

fn click_at(panel: &mut Panel, at: (i16, i16)) {
    drag(panel, at, at);
}

fn tap(panel: &mut Panel, code: KeyCode) {
    [Pressed, Released].into_iter().for_each(|state| key(panel.state_mut(), code, state));
    panel.run_steps(3);
}

fn command(panel: &mut Panel, code: KeyCode) {
    let logical_key = if cfg!(target_os = "macos") { Key::Super } else { Key::Control };
    let control = |state| KeyboardInput {
        key_code: KeyCode::ControlLeft,
        logical_key: logical_key.clone(),
        state,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    };
    panel.state_mut().world_mut().write_message(control(Pressed));
    tap(panel, code);
    panel.state_mut().world_mut().write_message(control(Released));
}

fn points(panel: &Panel, run: usize) -> Vec<(f64, f64)> {
    map(panel).runs[run].points.iter().map(|point| (point.0, point.1)).collect()
}

#[test]
fn each_tool_places_its_part_where_it_snaps() {
    let mut panel = level(LEVEL);
    for (tool, from, to) in [
        ("Platform", (-101, -122), (-199, -130)),
        ("Box", (-250, -41), (-211, 1)),
        ("Water", (500, -100), (560, -20)),
        ("Ladder", (401, -150), (401, -150)),
        ("Rope", (322, -240), (322, -121)),
        ("Portal", (-149, -20), (-149, -20)),
        ("Spring", (-60, 9), (-60, 9)),
        ("Spawn", (40, -30), (40, -30)),
        ("Goal", (380, -270), (380, -270)),
        ("Mob", (240, -9), (280, -9)),
        ("Sign", (120, -70), (120, -70)),
        ("Decor", (480, 0), (480, 0)),
        ("Tiles", (10, 70), (100, 70)),
    ] {
        click(&mut panel, tool);
        drag(&mut panel, from, to);
        if tool == "Sign" {
            panel.event(Event::Text("Up!".to_owned()));
            panel.run_steps(2);
            panel.key_press(egui::Key::Escape);
            panel.run_steps(2);
        }
        tap(&mut panel, KeyCode::Escape);
    }
    let expected = r###"(spawns: [(40, 0)], goal: (380, -250),
        runs: [(points: [(-900, 0), (900, 0)]), (points: [(100, -60), (150, -60), (200, -60)]), (points: [(300, -250), (450, -250)]), (points: [(-200, -120), (-100, -120)]),
            (points: [(-250, -40), (-210, -40), (-210, 0), (-250, 0)], closed: true, no_drop: true)],
        ladders: [(x: 400, top: -248, bottom: -10), (x: 320, top: -248, bottom: -120, rope: true)],
        portals: [(name: "portal", at: (-150, 0)), (at: (-60, 0), kind: Spring, width: 40, height: 20, impulse: (0, -1000))],
        mobs: [(kind: "acornling", at: (260, 0), patrol: (240, 280))], water: [(from: (500, -100), to: (560, -20))],
        decor: [(kind: Tree, at: (480, 0))], signs: [(at: (120, -60), text: "Up!")], tiles: [(origin: (0, 60), rows: ["##"])])"###;
    assert_eq!(map(&panel).to_ron(), Map::from_ron(expected).unwrap().to_ron());
    (0..14).for_each(|_| click(&mut panel, "Undo"));
    assert_eq!(*map(&panel), Map::from_ron(LEVEL).unwrap());
}

#[test]
fn what_moves_and_hurts_is_placed_and_a_path_is_set_by_its_handle() {
    let mut panel = level(LEVEL);
    click(&mut panel, "Mover");
    drag(&mut panel, (-200, -300), (-100, -300));
    drag(&mut panel, (50, -300), (-149, -421));
    for (tool, from, to) in [("Hazard", (400, 0), (460, 0)), ("Checkpoint", (-100, -9), (-100, -9))] {
        click(&mut panel, tool);
        drag(&mut panel, from, to);
    }
    click(&mut panel, "Select");
    click_at(&mut panel, (430, -12));
    ["Saw", "Sends back", "Blinks", "Moves"].into_iter().for_each(|label| click(&mut panel, label));
    let added =
        "(points: [(-200, -300), (-100, -300)], motion: (by: (0, -120), period_ms: 4000))], checkpoints: [(-100, 0)],
        hazards: [(from: (400, -20), to: (460, 0), damage: 50, look: Saw, sends_back: true,
            motion: (by: (200, 0), period_ms: 4000), blink: (period_ms: 2400, on_ms: 900))])";
    let expected = Map::from_ron(&format!("{}, {added}", LEVEL.strip_suffix("])").unwrap())).unwrap();
    assert_eq!(map(&panel).to_ron(), expected.to_ron());
    (0..8).for_each(|_| click(&mut panel, "Undo"));
    assert_eq!(*map(&panel), Map::from_ron(LEVEL).unwrap());
}

#[test]
fn a_line_is_drawn_by_its_corners_and_reshaped_by_its_points() {
    let mut panel = level(LEVEL);
    click(&mut panel, "Line");
    click_at(&mut panel, (50, -400));
    panel.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::Z);
    panel.run_steps(2);
    [(0, -300), (-100, -300), (-100, -200), (-200, -200), (-200, -200)]
        .into_iter()
        .for_each(|at| click_at(&mut panel, at));
    assert_eq!(points(&panel, 3), [(-200.0, -200.0), (-100.0, -200.0), (-100.0, -300.0), (0.0, -300.0)]);
    click(&mut panel, "Select");
    drag(&mut panel, (0, -300), (41, -319));
    click_at(&mut panel, (-100, -200));
    tap(&mut panel, KeyCode::Delete);
    click(&mut panel, "Add a point");
    assert_eq!(points(&panel, 3), [(-200.0, -200.0), (-100.0, -300.0), (-30.0, -310.0), (40.0, -320.0)]);
    click(&mut panel, "Split there");
    assert_eq!(map(&panel).runs.len(), 5);
    drag(&mut panel, (-250, -380), (80, -180));
    click(&mut panel, "Join these lines");
    assert_eq!((map(&panel).runs.len(), points(&panel, 3).len()), (4, 4));
}

#[test]
fn a_selection_is_nudged_copied_and_deleted_and_the_arrows_come_back() {
    let mut panel = level(LEVEL);
    click_at(&mut panel, (125, -45));
    [KeyCode::ArrowUp, KeyCode::ArrowRight].into_iter().for_each(|code| tap(&mut panel, code));
    assert_eq!(points(&panel, 1), [(101.0, -61.0), (151.0, -61.0), (201.0, -61.0)]);
    command(&mut panel, KeyCode::KeyC);
    command(&mut panel, KeyCode::KeyD);
    assert_eq!(points(&panel, 3)[0], (141.0, -101.0));
    tap(&mut panel, KeyCode::Delete);

    crate::window::session::Request::OpenMap(MapSource::BuiltIn("village")).apply(panel.state_mut().world_mut());
    click_at(&mut panel, (151, -461));
    command(&mut panel, KeyCode::KeyV);
    assert_eq!(points(&panel, 9)[1], (151.0, -461.0));
    assert!(panel.state().world().resource::<InputFocus>().nudging);
    [true, false].into_iter().for_each(|pressed| button(&mut panel, (77, -99), PointerButton::Secondary, pressed));
    assert_eq!(player(panel.state_mut()).position(), DVec2::new(77.0, -99.0));
    assert!(!panel.state().world().resource::<InputFocus>().nudging);
}

#[test]
fn a_dragged_platform_shows_its_best_jump_and_stops_at_the_limit() {
    let mut panel = level(LEVEL);
    wait_for(&mut panel, "3 reachable");
    click_at(&mut panel, (125, -60));
    // A jump is 76.95 px high.
    wait_for_text(&mut panel, "16 px of height to spare");
    drag(&mut panel, (125, -60), (125, -90));
    assert_eq!(points(&panel, 1)[0].1, -76.0);
    wait_for(&mut panel, "3 reachable");
    drag(&mut panel, (125, -76), (125, -120));
    wait_for_text(&mut panel, "44 px too high");
    (0..2).for_each(|_| click(&mut panel, "Undo"));
    assert_eq!(*map(&panel), Map::from_ron(LEVEL).unwrap());
}

#[test]
fn a_floor_out_of_reach_blames_its_rope() {
    let mut panel =
        level(&LEVEL.replace("(spawns", "(ladders: [(x: 400, top: -248, bottom: -127, rope: true)], spawns"));
    click_at(&mut panel, (340, -250));
    wait_for_text(&mut panel, "the rope ends 51 px too high");
    click_at(&mut panel, (400, -180));
    drag(&mut panel, (400, -127), (400, -20));
    assert_eq!(map(&panel).ladders[0].bottom, -10.0);
    wait_for(&mut panel, "0 unreachable");
}

#[test]
fn a_project_is_made_linked_and_saved_from_the_window() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("game");
    let mut panel = level(LEVEL);
    Project::copy_built_in(crate::data::project::STARTER, &game).unwrap();
    for (action, path) in [(FileAction::OpenMap, game.clone()), (FileAction::NewMap, game.join("maps/cave"))] {
        dialogs(&mut panel).pick(action, &path);
        panel.run_steps(5);
    }
    assert_eq!(panel.state().world().resource::<OpenProject>().current, Project::at(&game).unwrap());
    click(&mut panel, "Portal");
    click_at(&mut panel, (200, 0));
    panel.get_by_value("this map").click();
    panel.run_steps(3);
    click(&mut panel, "The Cliffs  (cliffs)");
    panel.get_by_value("cliffs").click();
    panel.run_steps(3);
    click(&mut panel, "The Glade  (glade)");
    panel.state_mut().world_mut().resource_mut::<TuningDocument>().tuning.movement.gravity = 1900.0;
    panel.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::S);
    panel.run_steps(3);
    assert_eq!(
        panel.state().world().resource::<Notices>().toasts.back().unwrap().0,
        "Saved glade.ron, cave.ron and tuning.ron"
    );

    let [cave, glade] = ["cave", "glade"].map(|name| Level::open(game.join(format!("maps/{name}.ron"))).unwrap().map);
    let (out, back) = (&cave.portals[0], glade.portal("to-cave").unwrap());
    assert_eq!((out.to_map.as_deref(), out.to_portal.as_deref()), (Some("glade"), Some("to-cave")));
    assert_eq!(
        (back.to_map.as_deref(), back.to_portal.as_ref(), back.kind, back.at),
        (Some("cave"), Some(&out.name), PortalKind::Door, Point(-300.0, 0.0))
    );

    // Saved while the new name is still being typed.
    panel.get_all_by_value("to-glade").next().unwrap().click();
    panel.run_steps(2);
    panel.event(Event::Text("-door".to_owned()));
    panel.run_steps(2);
    panel.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::S);
    panel.run_steps(3);
    let glade = Level::open(game.join("maps/glade.ron")).unwrap().map;
    assert_eq!(glade.portal("to-cave").unwrap().to_portal.as_deref(), Some("to-glade-door"));

    dialogs(&mut panel).browse();
    panel.run_steps(3);
    panel.event(Event::Text("the cli".to_owned()));
    panel.run_steps(2);
    panel.key_press(egui::Key::Enter);
    panel.run_steps(3);
    assert_eq!(map(&panel).name, "The Cliffs");
}

#[test]
fn the_archer_rides_a_dragged_floor_and_the_camera_holds_still() {
    let mut panel = level(LEVEL);
    drag(&mut panel, (-200, 0), (-200, -30));
    assert_eq!(player(panel.state_mut()).position(), DVec2::new(0.0, -30.0));
    assert!(panel.state().world().resource::<MapView>().pan.is_some());
    tap(&mut panel, KeyCode::Space);
    assert!(panel.state().world().resource::<MapView>().pan.is_none());
}

#[test]
fn quitting_asks_about_a_map() {
    let mut panel = level(LEVEL);
    drag(&mut panel, (125, -60), (165, -60));
    dialogs(&mut panel).confirm(Leaving::Quit);
    assert!(!quits(&mut panel));
    panel.get_by_label("Discard them").click();
    assert!(quits(&mut panel));
}

#[test]
fn a_corner_of_a_box_resizes_it() {
    let mut panel = level(LEVEL);
    click(&mut panel, "Box");
    drag(&mut panel, (-250, -200), (-200, -150));
    drag(&mut panel, (-200, -150), (-150, -120));
    assert_eq!(points(&panel, 3), [(-250.0, -200.0), (-150.0, -200.0), (-150.0, -120.0), (-250.0, -120.0)]);
}

#[test]
fn a_project_s_art_is_placed_from_the_palette() {
    let folder = tempfile::tempdir().unwrap();
    let project = Some(Project::copy_built_in(crate::data::project::STARTER, folder.path()).unwrap());
    for name in ["decor/statue.png", "pictures/a.png", "pictures/moon.png", "tiles/bricks.png"] {
        crate::data::art::tests::put(folder.path(), name, crate::data::art::tests::red(32, 16));
    }
    let mut panel = edit(SessionPlugin { project, ..launch(Start::new(Level::from_ron(LEVEL).unwrap()), "") });
    for (tool, swatch, at) in [("Decor", "statue", (-100, 0)), ("Picture", "pictures/moon", (-100, -300))] {
        click(&mut panel, tool);
        wait_for(&mut panel, swatch);
        click(&mut panel, swatch);
        click_at(&mut panel, at);
    }
    click(&mut panel, "In front");
    click(&mut panel, "Tiles");
    panel.get_by_value("the theme's").click();
    panel.run_steps(3);
    click(&mut panel, "tiles/bricks");
    wait_for(&mut panel, "tile 1");
    click(&mut panel, "tile 1");
    drag(&mut panel, (40, -200), (-10, -200));
    click(&mut panel, "Erase");
    click_at(&mut panel, (5, -200));
    let expected = r#"(decor: [(kind: "statue", at: (-100, 0))], pictures: [(art: "pictures/moon", at: (-100, -300), layer: 1)],
        tilemaps: [(tileset: "tiles/bricks", tile: (16, 16), origin: (-16, -208), rows: ["1 . 1 1"])])"#;
    let (map, expected) = (map(&panel), Map::from_ron(expected).unwrap());
    assert_eq!((&map.decor, &map.pictures, &map.tilemaps), (&expected.decor, &expected.pictures, &expected.tilemaps));
}
