//! The extra moves. Gravity adds 60 px/s a tick, and a jump leaves at 555.

use super::*;

fn speeds(trace: &[Body]) -> Vec<f64> {
    trace.iter().map(|body| body.velocity.y).collect()
}

#[test]
fn every_extra_move_is_off_in_the_classic_presets() {
    for scene in [Scene::flat(), Scene::flat().v83()] {
        let trace = scene.trace("1 R B; 1 J; 3; 1 J; 30");
        assert_eq!([Teleport, AirJump, Jump].map(|event| ticks_of(&trace, event).len()), [0, 0, 1]);
        assert_eq!(speeds(&trace[1..5]), [-495.0, -435.0, -375.0, -315.0]);
    }
}

#[test]
fn letting_go_cuts_a_rising_jump_once_before_gravity() {
    let scene = Scene::flat().set("jump_cut", 0.5);
    assert_eq!(speeds(&scene.trace("2 J; 2")), [-495.0, -435.0, -435.0 / 2.0 + 60.0, -435.0 / 2.0 + 120.0]);
    assert_near(highest(&scene.trace("12 J; 9")), -76.95, 1e-9);
    assert_eq!(scene.end("11 J; 1").velocity.y, -555.0 + 12.0 * 60.0);
    let from_ladder = Scene::with(FLAT, "ladders: [(x: 0, top: -300, bottom: 0)]").set("jump_cut", 0.5);
    assert_eq!(from_ladder.end("20 U; 1 R J; 1").velocity.y, (-277.5 + 60.0) / 2.0 + 60.0);
}

#[test]
fn springs_knocks_and_drops_are_not_cut() {
    let spring = Scene::with(FLAT, "portals: [(at: (0, -80), kind: Spring, impulse: (0, -900))]").set("jump_cut", 0);
    assert_eq!(speeds(&spring.trace("3 J; 2")[3..]), [-840.0, -780.0]);
    assert_near(Scene::flat().set("jump_cut", 0).end("1 D J; 1").velocity.y, -196.2 + 120.0, 1e-9);
}

#[test]
fn falling_is_heavier_only_in_ticks_that_start_downward() {
    let trace = Scene::flat().set("fall_gravity_factor", 2).trace("1 J; 11");
    assert_eq!(speeds(&trace[8..]), [-15.0, 45.0, 165.0, 285.0]);
}

#[test]
fn only_new_presses_jump_in_the_air_and_only_so_many() {
    let scene = Scene::flat().set("air_jumps", 2);
    assert!(ticks_of(&scene.trace("15 J"), AirJump).is_empty());
    let trace = scene.trace("1 J; 3; 4 J; 1; 1 J; 1; 1 J");
    assert_eq!((ticks_of(&trace, AirJump), trace[4].velocity.y), (vec![5, 10], -450.0 + 60.0));
    assert_eq!(ticks_of(&scene.set("jump_buffer_ms", 90).at(0.0, -300.0).trace("2; 9 J"), AirJump), [3]);
    let forbidden = Scene::with(FLAT, "no_jump: true").set("air_jumps", 1).at(0.0, -300.0);
    assert!(ticks_of(&forbidden.trace("2; 1 J"), AirJump).is_empty());
}

#[test]
fn a_double_jump_turns_as_a_take_off_does_and_a_flash_jump_dashes() {
    let double = || Scene::flat().set("air_jumps", 1).set("air_friction_weak", 0).set("air_accel", 0);
    assert_eq!(double().end("1 R J; 3; 1 L J").velocity.x, -162.5);
    assert_eq!(double().end("1 R J; 3; 1 J").velocity.x, 162.5);
    assert_eq!(double().set("air_jump_speed_x", 400).end("1 L; 1 J; 3; 1 J").velocity.x, -400.0);
}

#[test]
fn coyote_time_and_water_come_before_an_air_jump() {
    let ledge = Scene::runs("(points: [(-200, 0), (5, 0)])").set("air_jumps", 1).set("coyote_ms", 90);
    let trace = ledge.trace("3 R; 1 R J; 1; 1 J");
    assert_eq!((ticks_of(&trace, Jump), ticks_of(&trace, AirJump)), (vec![4], vec![6]));
    let trace = Scene::with(FLAT, "underwater: true").set("air_jumps", 1).trace("1 J; 2; 1 J; 9; 1 J");
    assert_eq!((ticks_of(&trace, AirJump), ticks_of(&trace, Stroke)), (vec![], vec![14]));
}

#[test]
fn landing_a_grab_and_a_stroke_each_restore_air_jumps() {
    let count = |fields: &str, script: &str| {
        ticks_of(&Scene::with(FLAT, fields).set("air_jumps", 1).trace(script), AirJump).len()
    };
    assert_eq!(count("", "1 J; 1; 1 J; 40; 1 J; 1; 1 J"), 2);
    assert_eq!(count("ladders: [(x: 0, top: -300, bottom: -40)]", "1 J; 1; 1 J; 3 U; 1 R J; 1; 1 J"), 2);
    assert_eq!(count("water: [(from: (-50, -90), to: (50, -60))]", "1 J; 1; 1 J; 2; 1 J; 6; 1 J"), 2);
}

#[test]
fn an_air_jump_ends_a_drop_through() {
    assert_eq!(Scene::flat().set("air_jumps", 1).end("1 D J; 8; 1 J; 30").foothold(), Some(1));
}

/// Walking is off, so that only the teleport moves it.
fn teleporter(runs: &str, fields: &str) -> Scene {
    Scene::with(runs, fields).set("teleport_range", 150).set("walk_speed", 0)
}

#[test]
fn a_teleport_goes_its_range_to_the_nearest_floor_within_the_snap() {
    let end =
        |runs: &str, keys: &str| teleporter(&format!("(points: [(-200, 0), (50, 0)]), {runs}"), "").end(keys).position;
    assert_at(end("(points: [(90, 0), (91, 0)])", "1 L B"), -150.0, 0.0);
    assert_at(end("(points: [(100, -50), (200, -50)]), (points: [(100, 40), (200, 40)])", "1 R B"), 150.0, 40.0);
    assert_at(end("(points: [(100, -61), (200, -61)]), (points: [(100, 61), (200, 61)])", "1 R B"), 0.0, 0.0);
    assert_at(end("(points: [(-50, -200), (50, -200)])", "1 U B"), 0.0, -200.0);
    assert_at(end("(points: [(-50, 100), (50, 100)])", "1 D B"), 0.0, 100.0);
}

#[test]
fn a_teleport_needs_an_arrow_a_floor_under_it_and_its_cooldown() {
    let scene = teleporter(&format!("{FLAT}, (points: [(-50, 150), (50, 150)])"), "");
    assert!(ticks_of(&scene.trace("1 B; 1 J; 5 R B"), Teleport).is_empty());
    assert_eq!(ticks_of(&scene.trace("42 R B"), Teleport), [1, 21, 41]);
}

#[test]
fn a_teleport_stops_at_what_is_solid_and_sets_off_nothing_on_the_way() {
    let walled = teleporter(&format!("{FLAT}, (points: [(70, 0), (70, -200)])"), "");
    assert_at(walled.end("1 R B; 30 R B").position, 70.0, 0.0);
    let roofed =
        teleporter(&format!("{FLAT}, (points: [(-50, -150), (50, -150), (50, -120), (-50, -120)], closed: true)"), "");
    assert_at(roofed.end("1 U B").position, 0.0, 0.0);
    let shelf =
        "(points: [(-50, -150), (50, -150), (50, -120), (-50, -120)], closed: true), (points: [(-9, -70), (9, -70)])";
    assert_at(teleporter(&format!("{FLAT}, {shelf}"), "").end("1 U B").position, 0.0, -70.0);
    let cellar = "(points: [(-50, 150), (50, 150)])";
    assert_at(
        teleporter(&format!("(points: [(-99, 0), (99, 0)], no_drop: true), {cellar}"), "").end("1 D B").position,
        0.0,
        0.0,
    );
    assert_at(teleporter(&format!("{FLAT}, {cellar}"), "no_drop: true").end("1 D B").position, 0.0, 0.0);
    assert_at(teleporter(FLAT, "view: (left: -100, right: 100)").end("1 R B").position, 80.0, 0.0);
    let spring = teleporter(FLAT, "portals: [(at: (75, 0), kind: Spring, width: 20)]");
    assert!(ticks_of(&spring.trace("1 R B; 2"), Portal).is_empty());
}

#[test]
fn an_air_jump_is_cut_too_and_a_portal_restores_it() {
    let scene = Scene::flat().set("air_jumps", 1).set("jump_cut", 0.5);
    assert_eq!(scene.end("9 J; 1; 1 J; 1").velocity.y, -390.0 / 2.0 + 60.0);
    let portals =
        "portals: [(at: (0, -130), kind: Touch, to_portal: \"b\"), (name: \"b\", at: (500, -900), kind: Marker)]";
    let trace = Scene::with(FLAT, portals).set("air_jumps", 1).trace("1 J; 7; 1 J; 5; 1 J");
    assert_eq!((ticks_of(&trace, Portal).len(), ticks_of(&trace, AirJump)), (1, vec![9, 15]));
}

#[test]
fn a_teleport_does_not_snap_through_a_ceiling_or_back_onto_its_own_floor() {
    let slab = "(points: [(100, -50), (200, -50), (200, -30), (100, -30)], closed: true)";
    assert_at(teleporter(&format!("(points: [(-200, 0), (50, 0)]), {slab}"), "").end("1 R B").position, 0.0, 0.0);
    assert!(!teleporter(FLAT, "").set("teleport_range", 40).end("1 U B").did(Teleport));
}

#[test]
fn a_teleport_goes_onto_a_hill_or_through_it_and_never_into_it() {
    let hollow = "(points: [(120, -20), (120, 20), (300, 20), (300, -20)], closed: true, no_drop: true)";
    let hill =
        |height: i32, rest: &str| format!("(points: [(-200, 0), (10, 0), (110, -{height}), (400, -{height}){rest})");
    let end = |runs: String| teleporter(&runs, "").end("1 R B").position;
    let closed = ", (400, 200), (-200, 200)], closed: true";
    for rest in [closed, &format!("{closed}, no_drop: true"), "], no_drop: true"] {
        assert_at(end(format!("{}, {hollow}", hill(100, rest))), 0.0, 0.0);
        assert_at(end(format!("{}, (points: [(120, 5), (300, 5)])", hill(50, rest))), 150.0, -50.0);
    }
    // Its slope ends before the aim does.
    let cliff =
        "(points: [(-200, 0), (10, 0), (60, -50), (60, -200), (400, -200), (400, 200), (-200, 200)], closed: true)";
    assert_at(end(format!("{cliff}, {hollow}")), 0.0, 0.0);
    assert_at(end("(points: [(-200, 0), (10, 0), (60, -50), (110, 0), (400, 0)], no_drop: true)".into()), 150.0, 0.0);
    assert_at(end(format!("{FLAT}, (points: [(10, 0), (200, -190)], no_drop: true)")), 150.0, 0.0);
}
