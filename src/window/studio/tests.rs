use bevy_egui::egui;
use bevy_egui::egui::accesskit::Role;
use egui_kittest::kittest::{NodeT, Queryable};

use super::*;
use crate::analysis::Measure;
use crate::data::tuning::{Preset, Tuning};
use crate::play::level::MapProgress;
use crate::play::sim::{Start, TickCount};
use crate::testing::{FLAT, Scene, assert_has, assert_near};
use crate::window::controls::InputFocus;
use crate::window::session::tests::{launch, player, run_to, seek};
use crate::window::session::{InDialog, Notices, PinnedTuning, SessionPlugin, TuningDocument};
use crate::window::view::dialogs::{Dialogs, FileAction, Leaving};
use crate::window::view::tests::{Panel, click, open_with, quits};
use crate::window::view::{Ghost, MapView};

fn open(launch: SessionPlugin) -> Panel {
    open_with(launch, |app| _ = app.add_plugins(StudioPlugin { open_at: Some(Tab::Tune) }))
}

pub fn dialogs(panel: &mut Panel) -> Mut<'_, Dialogs> {
    panel.state_mut().world_mut().resource_mut()
}

fn pinned(panel: &Panel) -> &PinnedTuning {
    panel.state().world().resource()
}

fn can_undo(panel: &Panel) -> bool {
    !panel.get_by_label("Undo").accesskit_node().is_disabled()
}

fn flat() -> Panel {
    open(launch(Scene::flat().0, ""))
}

fn document(panel: &Panel) -> &TuningDocument {
    panel.state().world().resource()
}

fn type_into(panel: &mut Panel, label: &str, text: &str) {
    let name = panel.get_by_role_and_label(Role::Label, label).rect();
    let on_its_row =
        panel.get_all_by_role(Role::SpinButton).filter(|field| field.rect().y_range().contains(name.center().y));
    on_its_row.into_iter().find(|field| field.rect().left() > name.left()).unwrap().focus();
    panel.run_steps(2);
    panel.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
    panel.event(egui::Event::Text(text.to_owned()));
    panel.step();
    assert!(panel.state().world().resource::<InputFocus>().typing);
    panel.key_press(egui::Key::Enter);
    panel.run_steps(3);
}

#[test]
fn opening_every_tab_and_group_changes_no_value() {
    let start = Scene::flat().v83().set("gravity", 1234.56789).set("jump_speed", 9999).0;
    let mut panel = open(launch(start.clone(), ""));
    // Nearly every description has an `e`, and a search opens its groups.
    panel.state_mut().world_mut().resource_mut::<constants::ConstantFilter>().search = "e".to_owned();
    panel.run_steps(9);
    assert!(panel.query_all_by_role(Role::Slider).count() > 100);
    for tab in ["Compare", "Level", "Edit", "Combat", "Tune"] {
        click(&mut panel, tab);
    }
    assert!(document(&panel).tuning == start.tuning && !can_undo(&panel));
}

#[test]
fn one_drag_is_one_step_of_undo() {
    let mut panel = flat();
    let track = panel.get_by_role_and_label(Role::Slider, "gravity").rect();
    panel.hover_at(track.center());
    panel.drag_at(track.center());
    let dragged = [10.0, 25.0, 40.0].map(|offset| {
        panel.hover_at(track.center() + egui::vec2(offset, 0.0));
        panel.run_steps(2);
        document(&panel).tuning.movement.gravity
    });
    panel.drop_at(track.center() + egui::vec2(40.0, 0.0));
    panel.run_steps(2);
    assert!(2000.0 < dragged[0] && dragged[0] < dragged[1] && dragged[1] < dragged[2], "{dragged:?}");
    assert!(!panel.state().world().resource::<InputFocus>().typing);

    click(&mut panel, "Undo");
    assert!(document(&panel).tuning == Tuning::default() && !can_undo(&panel));
    click(&mut panel, "Redo");
    assert_eq!(document(&panel).tuning.movement.gravity, dragged[2]);
    click(&mut panel, "Reset gravity");
    assert_eq!(document(&panel).tuning, Tuning::default());
}

#[test]
fn a_typed_value_applies_live_unless_it_is_out_of_range() {
    let mut panel = flat();
    type_into(&mut panel, "jump_speed", "2000");
    type_into(&mut panel, "gravity", "-5");
    assert_has(&panel.state().world().resource::<Notices>().toasts[0].0, &["movement.gravity must be"]);
    click(&mut panel, "Step");
    let live = &panel.state().world().resource::<Tuning>().movement;
    assert_eq!((live.jump_speed, live.gravity), (2000.0, 2000.0));
}

#[test]
fn a_typed_height_and_air_time_are_solved() {
    let mut panel = flat();
    type_into(&mut panel, "Jump height", "90");
    type_into(&mut panel, "Air time", "720");
    let movement = &document(&panel).tuning.movement;
    assert_near(Measure::JumpHeight.of(movement).unwrap(), 90.0, 0.01);
    assert_eq!(Measure::AirTime.of(movement), Some(720.0));
}

#[test]
fn a_tuning_is_saved_reloaded_and_never_lost_silently() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.ron");
    Tuning::default().save(&path).unwrap();
    let mut panel = open(SessionPlugin { tuning_file: Some(path.clone()), ..launch(Scene::flat().0, "") });
    let edit_outside = |panel: &mut Panel, gravity: &str| {
        std::fs::write(&path, format!("(set: {{\"movement.gravity\": {gravity}}})")).unwrap();
        panel.run_steps(5);
        document(panel).tuning.movement.gravity
    };
    type_into(&mut panel, "gravity", "1500");
    click(&mut panel, "Save");
    assert_eq!(Tuning::load(&path).unwrap().movement.gravity, 1500.0);
    assert_eq!([edit_outside(&mut panel, "900"), edit_outside(&mut panel, "oops")], [900.0, 900.0]);
    assert!(panel.query_by_label_contains("t.ron:1:").is_some());
    click(&mut panel, "Save");
    assert_has(std::fs::read_to_string(&path).unwrap(), &["oops"]);
    panel.get_by_label_contains("Cancel").click();
    panel.run_steps(3);

    type_into(&mut panel, "gravity", "1100");
    assert_eq!(edit_outside(&mut panel, "77777e-2"), 1100.0);
    click(&mut panel, "Load the file");
    assert_eq!(document(&panel).tuning.movement.gravity, 777.77);
    click(&mut panel, "Undo");

    dialogs(&mut panel).confirm(Leaving::Quit);
    panel.run_steps(3);
    assert!(panel.state().should_exit().is_none());
    panel.get_by_label("Save them").click();

    assert!(quits(&mut panel) && Tuning::load(&path).unwrap().movement.gravity == 1100.0);
}

#[test]
fn skills_reload_from_their_file_while_the_game_runs() {
    let (mut panel, folder) = (flat(), tempfile::tempdir().unwrap());
    let path = folder.path().join("data.ron");
    dialogs(&mut panel).pick(FileAction::NewData, &path);
    panel.step();
    assert_eq!(document(&panel).tuning, Tuning::default());
    type_into(&mut panel, "gravity", "1500");
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace("hits: 4", "hits: 11")).unwrap();
    panel.run_steps(5);
    click(&mut panel, "Undo");
    assert!(
        document(&panel).tuning.rules.catalog.attack("strafe").unwrap().hits.at(1) == 11.0
            && !document(&panel).is_unsaved()
    );
    std::fs::write(&path, "(skills: [])").unwrap();
    panel.run_steps(5);
    assert_eq!(document(&panel).tuning, Tuning::default());
}

#[test]
fn after_a_rewind_the_trail_bends_with_a_constant_and_play_follows_it() {
    let mut panel =
        open(launch(Scene::runs(&format!("{FLAT}, (points: [(40, -85), (200, -85)])")).0, "5 R; 1 R J; 24 R"));
    run_to(panel.state_mut(), 30);
    seek(panel.state_mut(), 3);
    let trail_end = |panel: &mut Panel| {
        panel.step();
        *panel.state().world().resource::<prediction::Prediction>().bodies.last().unwrap()
    };
    assert_eq!(trail_end(&mut panel).position().y, 0.0);
    type_into(&mut panel, "jump_speed", "620");
    let promised = trail_end(&mut panel);
    run_to(panel.state_mut(), 30);
    assert_eq!((promised.position().y, player(panel.state_mut())), (-85.0, promised));
}

#[test]
fn the_timeline_scrubs() {
    let mut panel = open(launch(Scene::flat().0, "100 R"));
    run_to(panel.state_mut(), 100);
    panel.step();
    click(&mut panel, "Pause");
    click(&mut panel, "Plots");
    click(&mut panel, "Timeline");
    let now = panel.state().world().resource::<TickCount>().0;
    assert!((45..60).contains(&now) && player(panel.state_mut()).position().x == now as f64 * 3.75 - 1.875, "{now}");
}

#[test]
fn the_ghost_plays_the_same_keys_under_the_pinned_tuning() {
    let mut panel = open(launch(Scene::flat().0, "9 R; 1 R J; 30 R"));
    click(&mut panel, "Compare");
    click(&mut panel, "Pin v83");
    let before = panel.state().world().resource::<TickCount>().0;
    run_to(panel.state_mut(), 40);
    let world = panel.state_mut().world_mut();
    let ghost = world.query::<&Ghost>().single(world).unwrap().0;
    assert_eq!((before, ghost), (0, Scene::flat().v83().end("9 R; 1 R J; 30 R")));
    assert_eq!(pinned(&panel).tuning, Some(Tuning::new(Preset::V83)));
}

/// The search runs on another thread, so this gives it frames until it is done.
pub fn wait_for(panel: &mut Panel, label: &str) {
    for _ in 0..3000 {
        panel.step();
        if panel.query_by_label(label).is_some_and(|node| !node.accesskit_node().is_disabled()) {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("`{label}` never appeared");
}

#[test]
fn the_tune_tab_counts_lost_floors_unasked_and_a_band_names_the_first_to_go() {
    let mut panel = open(launch(Scene::runs(&format!("{FLAT}, (points: [(300, -75), (400, -75)])")).0, ""));
    // 75 px takes 548 px/s.
    let end = "Safe down to 548 px/s. At 547, floor 2 is lost.\nClick to see it.";
    wait_for(&mut panel, end);
    type_into(&mut panel, "jump_speed", "500");
    wait_for(&mut panel, "1 lost");
    click(&mut panel, end);
    assert_eq!(panel.state().world().resource::<MapView>().pan, Some((350.0, -75.0).into()));
    // Less gravity moves the end of the other's band: 75 px then takes 475.
    type_into(&mut panel, "gravity", "1500");
    wait_for(&mut panel, "Safe down to 475 px/s. At 474, floor 2 is lost.\nClick to see it.");
}

#[test]
fn lowering_the_jump_shows_the_floor_lost_and_a_route_can_be_watched() {
    let scene = Scene::runs(&format!("{FLAT}, (points: [(300, -75), (400, -75)])"));
    let mut panel = open(launch(Start { with_mobs: true, ..scene.0 }, ""));
    panel.state_mut().world_mut().resource_mut::<PinnedTuning>().tuning = Some(Tuning::default());
    type_into(&mut panel, "jump_speed", "538");
    click(&mut panel, "Level");
    wait_for(&mut panel, "1 lost");

    click(&mut panel, "1 unreachable");
    assert_eq!(panel.state().world().resource::<MapView>().pan, Some((350.0, -75.0).into()));

    click(&mut panel, "Undo");
    wait_for(&mut panel, "Watch the route");
    click(&mut panel, "Watch the route");
    assert!(!panel.state().world().resource::<MapProgress>().with_mobs);
    let arrived = (0..1000).any(|_| {
        panel.state_mut().update();
        player(panel.state_mut()).foothold() == Some(2)
    });
    assert!(arrived);
    (0..20).for_each(|_| panel.state_mut().update());
    assert!(panel.state().world().resource::<MapProgress>().with_mobs);
}

#[test]
fn the_lab_explains_an_attack_with_its_numbers() {
    let start = Start { with_mobs: true, ..Scene::with(FLAT, "mobs: [(kind: \"dummy\", at: (250, 0))]").0 };
    let mut panel = open(launch(start, "1 3"));
    click(&mut panel, "Combat");
    click(&mut panel, "Packets and verifier");
    click(&mut panel, "Step");
    click(&mut panel, "1681!");
    for text in ["no mob is in Final Attack's range", "1764889585", "1 aim, 2 crit, 4 defence", "so 1681", "1 ok"] {
        assert!(panel.query_all_by_label_contains(text).count() > 0, "{text}");
    }
    click(&mut panel, "Balance");
    assert!(panel.query_by_label("413 to 860").is_some());
}

#[test]
fn edits_that_only_the_pin_holds_are_not_lost_silently() {
    let mut panel = flat();
    type_into(&mut panel, "gravity", "1500");
    for label in ["Compare", "Pin v40", "Swap"] {
        click(&mut panel, label);
    }
    dialogs(&mut panel).confirm(Leaving::Quit);
    panel.run_steps(3);
    assert!(panel.query_by_label("There are unsaved changes in the pinned tuning").is_some());
    assert!(panel.state().should_exit().is_none() && panel.state().world().resource::<State<InDialog>>().0);

    click(&mut panel, "Cancel");
    assert!(!panel.state().world().resource::<State<InDialog>>().0);
    assert_eq!(pinned(&panel).unsaved(document(&panel)).unwrap().movement.gravity, 1500.0);
}

#[test]
fn long_values_do_not_move_the_panel() {
    let mut panel = flat();
    let before = panel.state().world().resource::<MapView>().rect;
    type_into(&mut panel, "gravity", "10.123");
    type_into(&mut panel, "jump_speed_x", "999.9");
    assert_eq!(panel.state().world().resource::<MapView>().rect, before);
    assert_eq!(document(&panel).tuning.movement.jump_speed_x, 999.9);
}

#[test]
fn the_panel_for_other_games_retunes_the_player_the_fight_and_the_clock() {
    use crate::mechanics::physics::{Body, Movement};
    use crate::play::combat::{Archer, CombatPlugin};

    let mut app = App::new();
    app.add_plugins((bevy::time::TimePlugin, CombatPlugin::new(FixedUpdate, &Tuning::default(), default())));
    app.init_resource::<InputFocus>();
    tuning_panel::add_window(&mut app, &Tuning::new(Preset::V83));
    app.update();
    let player =
        app.world_mut().spawn((crate::play::level::Player, Body::new(default()), Archer::new(&default()))).id();
    let context = app.world_mut().spawn(bevy_egui::PrimaryEguiContext).id();
    let frame = move |ui: &mut egui::Ui, app: &mut App| {
        app.update();
        *app.world_mut().get_mut::<bevy_egui::EguiContext>(context).unwrap().get_mut() = ui.ctx().clone();
        app.world_mut().run_schedule(EguiPrimaryContextPass);
    };
    let mut panel = egui_kittest::Harness::builder().with_size([1280.0, 720.0]).build_ui_state(frame, app);
    panel.run_steps(3);
    assert_eq!(panel.state().world().get::<Movement>(player).unwrap().walk_accel, 1400.0);

    type_into(&mut panel, "gravity", "-5");
    assert!(panel.query_by_label_contains("movement.gravity must be").is_some());
    type_into(&mut panel, "gravity", "1500");
    let mut tuning = panel.state_mut().world_mut().resource_mut::<Tuning>();
    tuning.set("archer.hp", "50").and_then(|()| tuning.set("movement.tick_ms", "20")).unwrap();
    panel.step();
    let world = panel.state().world();
    assert_eq!(world.get::<Movement>(player).unwrap().gravity, 1500.0);
    assert_eq!(
        (
            world.get::<crate::play::combat::Health>(player).unwrap().hp(),
            world.resource::<Time<Fixed>>().timestep().as_millis()
        ),
        (50, 20)
    );
}

#[test]
fn a_mob_s_slider_is_saved_in_its_data_file_and_outlives_an_outside_edit() {
    let folder = tempfile::tempdir().unwrap();
    let project = crate::data::project::Project::copy_built_in("adventure", folder.path()).unwrap();
    let (data, level) =
        (project.data.clone().unwrap(), crate::play::level::Level::open(folder.path().join("maps/orchard.ron")));
    let start = Start { tuning: Tuning::of_project(&project).unwrap(), ..Start::new(level.unwrap()) };
    let files =
        SessionPlugin { data_file: Some(data.clone()), tuning_file: Some(project.tuning.clone()), ..launch(start, "") };
    let mut panel = open(files);
    click(&mut panel, "Combat");
    let track = panel.get_by_role_and_label(Role::Slider, "HP").rect();
    panel.drag_at(track.center());
    panel.step();
    panel.drop_at(track.center());
    panel.run_steps(3);
    let hp = document(&panel).tuning.rules.catalog.mob_kind("turniplet").hp;
    assert!(hp > 100 && can_undo(&panel), "{hp}");

    let [before, tuning] = [&data, &project.tuning].map(|path| std::fs::read_to_string(path).unwrap());
    let outside = before.replace("hp: 75,", "hp: 7500,");
    std::fs::write(&data, &outside).unwrap();
    panel.run_steps(6);
    assert_eq!(document(&panel).tuning.rules.catalog.mob_kind("thistlehog").hp, 7500);
    click(&mut panel, "Save");
    assert_eq!(std::fs::read_to_string(&data).unwrap(), outside.replace("hp: 22,", &format!("hp: {hp},")));
    assert!(std::fs::read_to_string(&project.tuning).unwrap() == tuning && !document(&panel).is_unsaved());
}
