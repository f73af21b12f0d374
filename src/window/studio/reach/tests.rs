use egui_kittest::kittest::Queryable;

use crate::testing::{FLAT, Scene};
use crate::window::session::tests::launch;
use crate::window::session::{DataFile, TuningDocument};
use crate::window::studio::tests::wait_for;
use crate::window::studio::{StudioPlugin, Tab};
use crate::window::view::tests::{Panel, click, open_with};

fn open(scene: Scene) -> Panel {
    open_with(launch(scene.0, ""), |app| _ = app.add_plugins(StudioPlugin { open_at: Some(Tab::Tune) }))
}

fn ledge() -> Scene {
    Scene::runs(&format!("{FLAT}, (points: [(300, -75), (400, -75)])"))
}

fn save_jump_speed(panel: &mut Panel, speed: f64, folder: &tempfile::TempDir) {
    let mut document = panel.state_mut().world_mut().resource_mut::<TuningDocument>();
    document.tuning.movement.jump_speed = speed;
    document.save_as(&folder.path().join("t.ron"), &DataFile::new(None)).unwrap();
}

#[test]
fn a_floor_stays_lost_when_the_tuning_is_saved_until_that_is_accepted() {
    let (mut panel, folder) = (open(ledge()), tempfile::tempdir().unwrap());
    wait_for(&mut panel, "3 reachable");
    save_jump_speed(&mut panel, 500.0, &folder);
    wait_for(&mut panel, "Accept");
    wait_for(&mut panel, "1 lost");
    click(&mut panel, "Accept");
    wait_for(&mut panel, "1 unreachable");
    assert!(panel.query_by_label("1 lost").is_none());
}

#[test]
fn a_saved_tuning_that_loses_nothing_is_the_one_to_count_from() {
    let (mut panel, folder) = (open(ledge().set("jump_speed", 500)), tempfile::tempdir().unwrap());
    wait_for(&mut panel, "1 unreachable");
    save_jump_speed(&mut panel, 555.0, &folder);
    wait_for(&mut panel, "Safe down to 548 px/s. At 547, floor 2 is lost.\nClick to see it.");
    assert!(panel.query_by_label("1 gained").is_none());
}

#[test]
fn a_search_that_is_cut_short_gives_no_bands() {
    // Under this gravity a jump lasts longer than the search follows one.
    let mut panel = open(ledge().set("gravity", 1).set("jump_speed", 20).set("jump_speed_x", 0));
    wait_for(&mut panel, "No bands");
    assert!(panel.query_by_label_contains("Safe ").is_none());
}
