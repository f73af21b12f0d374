use super::*;

/// A ladder from the floor at y = 0 to one at y = -100.
fn ladder(fields: &str) -> Scene {
    Scene::with(&format!("{FLAT}, (points: [(-99, -100), (99, -100)])"), &format!("ladders: [({fields})]"))
}

const USUAL: &str = "x: 0, top: -98, bottom: -10";

#[test]
fn a_grab_snaps_and_climbing_starts_on_the_next_tick() {
    let trace = ladder(USUAL).at(10.0, 0.0).trace("3 U; 1");
    assert_eq!((trace[0].stance, trace[0].velocity), (Climbing, DVec2::ZERO));
    assert_eq!(
        trace.iter().map(|body| body.position.to_array()).collect::<Vec<_>>(),
        [[0.0, -10.0], [0.0, -13.0], [0.0, -16.0], [0.0, -16.0]]
    );
}

#[test]
fn a_grab_has_its_windows() {
    let grabs = |scene: Scene, script: &str| scene.end(script).stance == Climbing;
    assert!(!grabs(ladder(USUAL).at(10.01, 0.0), "1 U"));
    assert!(
        grabs(ladder("x: 0, top: -98, bottom: -20"), "1 U") && !grabs(ladder("x: 0, top: -98, bottom: -21"), "1 U")
    );
    assert!(grabs(ladder("x: 0, top: 10, bottom: 99"), "1 D") && !grabs(ladder("x: 0, top: 11, bottom: 99"), "1 D"));
    assert!(!grabs(ladder("x: 0, top: 2, bottom: 99"), "1 U") && !grabs(ladder(USUAL), "1 D"));
}

#[test]
fn a_rope_is_grabbed_in_the_air_rising_only_if_allowed() {
    let rope = || ladder("x: 0, top: -98, bottom: -40");
    assert_eq!(ticks_of(&rope().trace("1 J; 12 U"), Grab), [3]);
    assert_eq!(ticks_of(&rope().set("grab_while_rising", false).trace("1 J; 12 U"), Grab), [10]);
}

#[test]
fn the_top_leads_onto_its_floor_or_holds() {
    assert_eq!((ladder(USUAL).end("40 U").position.y, ladder(USUAL).end("40 U").stance), (-100.0, Grounded));
    let held = ladder("x: 0, top: -98, bottom: -10, top_exit: false").end("40 U");
    assert_eq!((held.position.y, held.stance), (-98.0, Climbing));
}

#[test]
fn a_top_with_no_floor_lifts_and_then_waits_out_the_cooldown() {
    let trace = Scene::with("(points: [(900, 0), (990, 0)])", "ladders: [(x: 0, top: -3, bottom: 900)]").trace("20 U");
    assert_eq!((trace[2].stance, trace[2].position.y), (Airborne, -8.0));
    assert_eq!(ticks_of(&trace, Grab), [1, 13]);
}

#[test]
fn the_bottom_lets_go_and_never_under_the_floor() {
    for (bottom, falls) in [(-30, true), (-4, false), (15, false)] {
        let trace = ladder(&format!("x: 0, top: -98, bottom: {bottom}")).at(0.0, -100.0).trace("60 D");
        assert_eq!(trace.iter().any(|body| body.stance == Airborne), falls);
        assert!(trace.iter().all(|body| body.position.y <= 0.0) && trace[59].prone);
    }
}

#[test]
fn grabbing_on_a_slope_stays_above_it() {
    let body = Scene::with("(points: [(-50, 50), (50, -50)])", "ladders: [(x: 8, top: -99, bottom: 5)]").end("1 U");
    assert_at(body.position, 8.0, -8.0);
}

#[test]
fn a_ladder_jump_needs_a_direction_and_a_new_press() {
    assert_at(ladder(USUAL).end("9 U; 1 L J").velocity, -162.5, -277.5 + 60.0);
    assert_eq!(ladder(USUAL).end("9 U; 1 J").stance, Climbing);
    assert_eq!(ladder(USUAL).end("9 U; 1 J; 3 J R").stance, Climbing);
}

#[test]
fn a_ladder_jump_in_water_is_short() {
    let scene = Scene::with(FLAT, &format!("underwater: true, ladders: [({USUAL})]")).set("swim_drag", 0);
    assert_near(scene.end("9 U; 1 R J").velocity.y, -166.5 + 36.0, 1e-9);
}

#[test]
fn vertical_ladder_jumps_are_an_option() {
    let on = ladder(USUAL).set("vertical_ladder_jumps", true);
    assert_eq!([on.end("19 U; 1 U J").velocity.y, on.end("19 U; 1 D J").velocity.y], [-140.0, 560.0]);
    assert_eq!(ladder(USUAL).end("19 U; 1 U J").stance, Climbing);
}

#[test]
fn a_grab_forgets_the_last_floors_group() {
    let runs = "(points: [(-99, 0), (200, 0)], group: 5), (points: [(20, 0), (20, -200)], group: 5), (points: [(900, 0), (990, 0)], group: 2)";
    assert!(Scene::with(runs, &format!("ladders: [({USUAL})]")).end("9 U; 1 R J; 9").position.x > 40.0);
}

#[test]
fn the_speed_stat_scales_climbing() {
    assert_eq!(ladder(USUAL).set("speed_stat", 200).end("3 U").position.y, -22.0);
}

#[test]
fn a_ladder_under_a_slope_is_climbed_down_from_either_side() {
    let scene = || {
        Scene::with(
            &format!("{FLAT}, (points: [(-90, -260), (90, -140)])"),
            "ladders: [(x: 0, top: -198, bottom: -10)]",
        )
    };
    for (x, y) in [(6.0, -196.0), (-6.0, -204.0), (-9.9, -206.6)] {
        // The first tick grabs, at the body's own height if the ladder goes so high.
        assert_at(scene().at(x, y).end("30 D").position, 0.0, f64::max(y, -198.0) + 29.0 * 3.0);
    }
}

#[test]
fn ladders_whose_ends_meet_climb_as_one_unless_a_floor_is_between() {
    let stack = |floor: i32, ladders: &str| {
        Scene::with(&format!("{FLAT}, (points: [(-99, {floor}), (99, {floor})])"), &format!("ladders: [{ladders}]"))
    };
    let places = |scene: Scene| {
        scene.trace("140 U; 20; 140 D").iter().map(|body| (body.position, body.stance)).collect::<Vec<_>>()
    };
    let whole = places(stack(-400, "(x: 0, top: -398, bottom: -10)"));
    let pieces = "(x: 0, top: -398, bottom: -200), (x: 0, top: -200, bottom: -199), (x: 0, top: -199, bottom: -90, rope: true), (x: 0, top: -120, bottom: -10, top_exit: false)";
    assert_eq!((whole[139].0.y, whole[299].0.y), (-400.0, 0.0));
    assert_eq!(places(stack(-400, pieces)), whole);
    let split = stack(-200, "(x: 0, top: -398, bottom: -200), (x: 0, top: -200, bottom: -10)").end("66 U");
    assert_eq!((split.position.y, split.stance), (-200.0, Grounded));
}

#[test]
fn no_grab_passes_through_a_solid_wall() {
    let grabs = |x: i32, script: &str| {
        let scene = Scene::with(
            "(points: [(-400, 0), (20, 0), (20, -200), (400, -200)])",
            &format!("ladders: [(x: {x}, top: -198, bottom: -10)]"),
        );
        !ticks_of(&scene.trace(script), Grab).is_empty()
    };
    assert_eq!(
        [grabs(28, "9 R; 5 U"), grabs(28, "9 R; 1 J; 15 U"), grabs(20, "4 R; 5 U"), grabs(12, "9 R; 5 U")],
        [false, false, true, true]
    );
}
