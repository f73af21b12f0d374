use bevy_egui::egui::accesskit::Role;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::testing::{FLAT, Scene};
use crate::window::session::TuningDocument;
use crate::window::session::tests::launch;
use crate::window::studio::{StudioPlugin, Tab};
use crate::window::view::tests::{Panel, click, open_with};

fn open(mob: &str) -> Panel {
    let scene = Scene::with(FLAT, &format!(r#"mobs: [(kind: "{mob}", at: (300, 0))]"#));
    open_with(launch(scene.0, ""), |app| _ = app.add_plugins(StudioPlugin { open_at: Some(Tab::Combat) }))
}

fn document(panel: &Panel) -> &TuningDocument {
    panel.state().world().resource()
}

fn shows(panel: &Panel, text: &str) -> bool {
    panel.query_all_by_label_contains(text).next().is_some()
}

fn wait_for(panel: &mut Panel, text: &str) {
    while shows(panel, "hunting…") {
        std::thread::sleep(std::time::Duration::from_millis(20));
        panel.step();
    }
    assert!(shows(panel, text));
}

#[test]
fn a_mob_s_hp_is_marked_leaves_its_exp_alone_and_can_be_reset() {
    let mut panel = open("acornling");
    let can_reset = |panel: &Panel, name| !panel.get_by_label(&format!("Reset {name}")).accesskit_node().is_disabled();
    assert!(!can_reset(&panel, "HP"));
    let track = panel.get_by_role_and_label(Role::Slider, "HP").rect();
    let place = track.lerp_inside([0.2, 0.5]);
    panel.drag_at(place);
    panel.step();
    panel.drop_at(place);
    panel.run_steps(3);
    let kind = document(&panel).tuning.rules.catalog.mob_kind("acornling");
    assert!(kind.hp < 100 && kind.exp() == 1100 / 20, "{kind:?}");
    assert!(can_reset(&panel, "HP") && !can_reset(&panel, "EXP"));
    click(&mut panel, "Reset HP");
    assert!(!document(&panel).is_unsaved());
}

#[test]
fn a_rate_goes_as_soon_as_it_is_out_of_date_and_names_its_stand_in() {
    let mut panel = open("8800000");
    wait_for(&mut panel, "EXP an hour (");
    assert!(shows(&panel, "`frostram` for `8800000`") && shows(&panel, "a stand-in for mob 8800000"));
    let mut document = panel.state_mut().world_mut().resource_mut::<TuningDocument>();
    document.tuning.add_data(r#"(mobs: [(name: "frostram", hp: 9)])"#).unwrap();
    panel.step();
    assert!(shows(&panel, "hunting…") && !shows(&panel, "EXP an hour"));
}
