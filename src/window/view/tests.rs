//! The game as a player has it, with no studio.

use bevy::input::ButtonState::{Pressed, Released};
use bevy::math::DVec2;
use bevy::window::WindowCloseRequested;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::Ui;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::scene::Drawn;
use super::*;
use crate::mechanics::physics::{Body, Foothold, Ladder, Portal};
use crate::play::combat::Mob;
use crate::play::sim::Level;
use crate::testing::{FLAT, Scene};
use crate::window::controls::{Action, InputFocus, Settings};
use crate::window::session::tests::{key, launch, player, run_to, session};
use crate::window::session::{AppState, Notices, Playback, Request, SessionPlugin};

pub type Panel = Harness<'static, App>;

fn assets_plugin(app: &mut App) {
    app.add_plugins((AssetPlugin { watch_for_changes_override: Some(false), ..default() }, ImagePlugin::default()));
}

/// The HUD and whatever `more` adds, at 1280 × 720, with the game paused.
pub fn open_with(launch: SessionPlugin, more: impl FnOnce(&mut App)) -> Panel {
    let mut app = session(launch, 10.0);
    more(app.add_plugins((assets_plugin, ui_plugin)));
    app.world_mut().resource_mut::<Playback>().paused = true;
    let mut is_styled = false;
    let frame = move |ui: &mut Ui, app: &mut App| {
        if std::mem::replace(&mut is_styled, true) && ui.ctx().cumulative_frame_nr() > 0 {
            app.update();
            app.insert_resource(Screen::new(ui.ctx())).world_mut().run_schedule(EguiPrimaryContextPass);
        } else {
            hud::style::install(ui.ctx());
        }
    };
    let mut panel = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(frame, app);
    panel.run_steps(3);
    panel
}

pub fn click(panel: &mut Panel, label: &str) {
    panel.get_by_label(label).click();
    panel.run_steps(3);
}

pub fn quits(panel: &mut Panel) -> bool {
    (0..4).any(|_| {
        panel.step();
        panel.state().should_exit().is_some()
    })
}

fn flat() -> Panel {
    open_with(launch(Scene::flat().0, ""), |_| {})
}

pub fn tap(panel: &mut Panel, keys: &[KeyCode]) {
    for (code, state) in keys.iter().flat_map(|&code| [(code, Pressed), (code, Released)]) {
        key(panel.state_mut(), code, state);
        panel.run_steps(3);
    }
}

/// Every piece of text that the last frame drew.
pub fn texts(panel: &Panel) -> Vec<String> {
    let text = |shape: &bevy_egui::egui::epaint::ClippedShape| match &shape.shape {
        bevy_egui::egui::Shape::Text(text) => Some(text.galley.text().to_owned()),
        _ => None,
    };
    panel.output().shapes.iter().filter_map(text).collect()
}

/// Searches and checks run on other threads.
pub fn wait_for_text(panel: &mut Panel, wanted: &str) {
    for _ in 0..3000 {
        panel.step();
        if texts(panel).iter().any(|text| text.contains(wanted)) {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("`{wanted}` is not in {:?}", texts(panel));
}

#[test]
fn the_hud_mute_and_quit_need_no_studio() {
    let mut panel = flat();
    let drawn = texts(&panel);
    assert!(["2400 / 2400", "menu"].iter().all(|text| drawn.iter().any(|it| it == text)), "{drawn:?}");
    assert!(!drawn.contains(&"studio".to_owned()));

    tap(&mut panel, &[KeyCode::KeyM, KeyCode::Escape]);
    assert!(panel.state().world().resource::<Settings>().muted && panel.query_by_label("Studio and editor").is_none());
    panel.get_by_label("Quit").click();
    assert!(quits(&mut panel));

    let mut panel = flat();
    panel.state_mut().world_mut().write_message(WindowCloseRequested { window: Entity::PLACEHOLDER });
    assert!(quits(&mut panel));
}

#[test]
fn a_skill_with_too_little_mp_says_so() {
    let mut panel = open_with(launch(Scene::flat().set("archer.mp", 1).0, "1 3"), |_| {});
    run_to(panel.state_mut(), 2);
    assert_eq!(panel.state().world().resource::<Notices>().toasts[0].0, "Strafe needs 32 MP");
}

#[test]
fn the_pause_menu_needs_no_pointer() {
    use KeyCode::{ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right, ArrowUp as Up, Enter, Escape, Space};

    let mut panel = flat();
    tap(&mut panel, &[Escape, Up, Up, Up, Enter, Up, Left, Down, Right, Down, Down, Down, Down, Space, KeyCode::KeyZ]);
    let settings = panel.state().world().resource::<Settings>();
    assert!(settings.muted && settings.volume == Settings::default().volume - 0.1);
    assert_eq!(settings.binding(Action::Jump).key, Some(KeyCode::KeyZ));
    assert_eq!(panel.state().world().resource::<InputFocus>().rebinding, None);

    // Resume, with Jump still held as the game goes on.
    tap(&mut panel, &[Left]);
    key(panel.state_mut(), KeyCode::KeyZ, Pressed);
    panel.run_steps(3);
    assert!(!panel.state().world().resource::<State<AppState>>().eq(&AppState::Menu));
    run_to(panel.state_mut(), 8);
    assert_eq!(player(panel.state_mut()).position().y, 0.0);
}

/// The game with its sprites and meshes, and no renderer to show them.
fn drawn(scene: Scene) -> App {
    let mut app = session(launch(scene.0, ""), 60.0);
    app.add_plugins(assets_plugin)
        .init_resource::<ClearColor>()
        .init_asset::<Mesh>()
        .init_asset::<ColorMaterial>()
        .add_plugins((ui_plugin, sprites_plugin));
    app.world_mut().spawn(Window::default());
    app.world_mut().resource_mut::<Playback>().paused = true;
    // `Startup` ran before these plugins were added.
    app.world_mut().run_system_cached(camera::spawn).unwrap();
    app.update();
    while app.world().resource::<Loading>().0 {
        std::thread::yield_now();
        app.update();
    }
    app.update();
    app
}

/// Whether a sprite of the map, or a corner of one of its meshes, is near `point`.
fn is_drawn_at(app: &mut App, point: DVec2) -> bool {
    let world = app.world_mut();
    let mut places: Vec<Vec3> = Vec::new();
    for (transform, mesh) in world.query_filtered::<(&Transform, Option<&Mesh2d>), With<Drawn>>().iter(world) {
        match mesh.and_then(|mesh| world.resource::<Assets<Mesh>>().get(mesh)) {
            Some(mesh) => places.extend(
                mesh.attribute(Mesh::ATTRIBUTE_POSITION)
                    .unwrap()
                    .as_float3()
                    .unwrap()
                    .iter()
                    .map(|&corner| Vec3::from(corner)),
            ),
            None => places.push(transform.translation),
        }
    }
    places.iter().any(|place| DVec2::new(place.x.into(), (-place.y).into()).distance(point) < 25.0)
}

const LEDGE: &str = "(id: 7, points: [(300, -400), (400, -400)])";

#[test]
fn a_moved_foothold_ladder_or_portal_is_drawn_in_its_new_place_even_while_paused() {
    let things = "ladders: [(x: -300, top: -500, bottom: -400)], portals: [(at: (0, -700))]";
    let mut app = drawn(Scene::with(&format!("{FLAT}, {LEDGE}"), things));
    let (places, shift) =
        ([(300.0, -400.0), (-300.0, -500.0), (0.0, -700.0)].map(DVec2::from), DVec2::new(900.0, -900.0));
    let seen = |app: &mut App| places.map(|place| (is_drawn_at(app, place), is_drawn_at(app, place + shift)));
    assert_eq!(seen(&mut app), [(true, false); 3]);

    let world = app.world_mut();
    let mut ledge = world.query::<&mut Foothold>().iter_mut(world).find(|foothold| foothold.id == 7).unwrap();
    ledge.from += shift;
    ledge.to += shift;
    *world.query::<&mut Ladder>().single_mut(world).unwrap() = Ladder::new(600.0, -1400.0, -1300.0);
    world.query::<&mut Portal>().single_mut(world).unwrap().position += shift;
    app.update();
    assert_eq!(seen(&mut app), [(false, true); 3]);
}

#[test]
fn reloading_a_map_with_one_foothold_moved_leaves_the_camera_and_the_mobs_alone() {
    let scene = |ledge: &str| Scene::with(&format!("{FLAT}, {ledge}"), "mobs: [(kind: \"thistlehog\", at: (-900, 0))]");
    let mut app = drawn(scene(LEDGE));
    key(&mut app, KeyCode::ArrowRight, Pressed);
    run_to(&mut app, 60);
    app.world_mut().resource_mut::<Playback>().paused = true;
    let mob = |app: &mut App| {
        let world = app.world_mut();
        let (entity, mob, body) = world.query::<(Entity, &Mob, &Body)>().single(world).unwrap();
        (entity, mob.clone(), body.position())
    };
    let before = mob(&mut app);

    let edited: Level = scene(&LEDGE.replace("-400", "-200")).0.level;
    Request::ReloadMap(edited).apply(app.world_mut());
    app.update();
    assert!(is_drawn_at(&mut app, DVec2::new(300.0, -200.0)) && !is_drawn_at(&mut app, DVec2::new(300.0, -400.0)));
    assert_eq!(mob(&mut app), before);
    // The camera trails a walking player. Had it been reset, it would have caught up at once.
    assert!(player(&mut app).position().x - app.world().resource::<MapView>().focus.x > 10.0);
}

#[test]
fn the_games_names_are_shown_and_its_maps_are_found_by_typing() {
    use crate::data::game_files::tests::{FIELD, files, open, start};

    let (game, _folder) = open(&files::small_game(), files::Container::Xml(false));
    let mut panel = open_with(launch(start(&game, FIELD), ""), |_| {});
    let shows = |panel: &mut Panel, wanted: &[&str]| {
        panel.state_mut().world_mut().resource_mut::<MapView>().put_corner_at(DVec2::new(-400.0, -400.0));
        panel.run_steps(3);
        let drawn = texts(panel);
        assert!(wanted.iter().all(|text| drawn.iter().any(|it| it == text)), "{drawn:?}");
    };
    run_to(panel.state_mut(), 1);
    shows(&mut panel, &["Long Road", "To Seedling Town"]);
    assert!(!texts(&panel).iter().any(|text| text.contains("Plodder")));
    let world = panel.state_mut().world_mut();
    let mut mobs = world.query::<(&crate::play::combat::Mob, &crate::mechanics::physics::Body)>();
    let feet = mobs.iter(world).find(|(mob, _)| mob.kind_name() == "100100").unwrap().1.position();
    let middle = world.resource::<MapView>().to_screen(feet - DVec2::Y * 15.0);
    panel.event(bevy_egui::egui::Event::PointerMoved(middle));
    shows(&mut panel, &["Lv. 7 Plodder"]);

    panel.state_mut().world_mut().resource_mut::<dialogs::Dialogs>().browse();
    panel.run_steps(3);
    panel.event(bevy_egui::egui::Event::Text("seedling town".into()));
    panel.run_steps(2);
    panel.key_press(bevy_egui::egui::Key::Enter);
    shows(&mut panel, &["Seedling Town", "Gatekeeper", "Guide"]);
    let script = panel.state_mut().world_mut().resource_mut::<crate::play::sim::timeline::Timeline>().script().unwrap();
    assert!(script.to_string().contains(&format!("@game {}\n@map 100010000\n", game.folder().display())), "{script}");
}
