//! Preset v83, against speeds captured from the retail client's move packets.

use super::*;

fn with_speed(scene: Scene, vx: f64) -> crate::play::sim::Simulation {
    let mut simulation = scene.v83().start();
    crate::play::level::with_player(simulation.world_mut(), |body, _| body.velocity.x = vx);
    simulation
}

#[test]
fn a_take_off_boosts_62_to_125_and_lifts_a_pixel() {
    let body = play(&mut with_speed(Scene::flat(), 62.0), "1 R J")[0];
    assert_eq!((body.velocity.x, body.position.y), (125.0, -16.75));
    assert_eq!(Scene::flat().v83().end("1 R J").velocity.x, 100.0);
}

#[test]
fn the_opposite_key_for_120_ms_slows_103_to_79() {
    assert_near(play(&mut with_speed(Scene::flat().at(0.0, -200.0), -103.0), "4 R")[3].velocity.x, -79.0, 1e-9);
}

#[test]
fn a_landing_halves_the_speed_or_stops_against_the_key() {
    let landed = |vx: f64, script: &str| {
        first(&play(&mut with_speed(Scene::flat().at(0.0, -20.0), vx), script), Land).velocity.x
    };
    assert_eq!([landed(125.0, "9 R").trunc(), landed(26.0, "9 R"), landed(125.0, "9 L")], [62.0, 13.0, 0.0]);
}

#[test]
fn a_rope_jump_and_a_drop_leave_at_the_captured_speeds() {
    let rope = Scene::with(FLAT, "ladders: [(x: 0, top: -98, bottom: -10, rope: true)]").v83();
    let jump = rope.end("9 U; 1 R J").velocity;
    assert_eq!([jump.x.trunc(), (jump.y - 60.0).trunc()], [162.0, -277.0]);
    assert_eq!((rope.end("1 D J").velocity.y - 60.0).trunc(), -196.0);
}

#[test]
fn sinking_settles_at_42_140_and_210() {
    let sea = Scene::with("(points: [(900, 0), (990, 0)])", "underwater: true").v83();
    for (script, speed) in [("30 D; 30 U", 42.0), ("30 D; 30", 140.0), ("30 D", 210.0)] {
        assert_near(sea.end(script).velocity.y, speed, 1e-9);
    }
}

#[test]
fn walking_has_inertia() {
    let speeds: Vec<f64> = Scene::flat().v83().trace("3 R; 2").iter().map(|body| body.velocity.x).collect();
    assert_eq!(speeds, [42.0, 84.0, 125.0, 101.0, 77.0]);
}

#[test]
fn speed_runs_along_a_slope_and_leaves_along_it() {
    // Its sine is 0.6.
    let slope = Scene::runs("(points: [(-400, -300), (80, 60)])").v83();
    assert_near(slope.end("1 L").velocity.length(), 42.0 * 0.64, 1e-9);
    assert_near(slope.end("1 R").velocity.length(), 42.0 * 1.36, 1e-9);
    assert_at(slope.end("15 L").velocity, -100.0, -75.0);
    assert_at(slope.trace("40 R").iter().find(|body| body.stance == Airborne).unwrap().velocity, 136.0, 102.0);
}

#[test]
fn a_steep_floor_slips_and_the_uphill_key_halves_that() {
    // Its sine is 0.96.
    let cliff = Scene::runs("(points: [(-280, -960), (280, 960)])").v83();
    assert_near(cliff.end("1").velocity.length(), 600.0 * 0.96 * 0.03, 1e-9);
    assert_near(cliff.end("30").velocity.y, 115.2 * 0.96, 1e-9);
    assert_near(cliff.end("30 L").velocity.y, 57.6 * 0.96, 1e-9);
}
