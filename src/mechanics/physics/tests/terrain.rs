use super::*;

#[test]
fn ice_slows_the_push_the_brake_and_the_air_control() {
    let ice = Scene::with(FLAT, "friction: 0.2");
    assert_near(ice.end("2 R").velocity.x, 16.8, 1e-9);
    assert_near(ice.end("2 R; 1").velocity.x, 14.4, 1e-9);
    assert_near(ice.end("1 J; 1 R").velocity.x, 0.96, 1e-9);
    assert_near(ice.end("1 J; 9 R").velocity.x, 8.928571 * 0.2, 1e-9);
    assert_near(ice.end("1 R J; 1").velocity.x, 162.5 - 0.0048, 1e-9);
}

#[test]
fn a_conveyor_carries_helps_and_hinders() {
    let belt = Scene::runs("(points: [(-999, 0), (999, 0)], force: -200)");
    assert_eq!(["5", "5 L", "5 R"].map(|script| belt.end(script).velocity.x), [-250.0, -500.0, 12.5]);
}

#[test]
fn water_slows_walking_and_jumping_and_only_inside_its_pool() {
    let pool = Scene::with(FLAT, "water: [(from: (50, 10), to: (-50, -200))]");
    assert_eq!([pool.end("3 R").velocity.x, pool.end("30 R").velocity.x], [112.5, 125.0]);
    assert_near(pool.end("1 J").velocity.y, -555.0 * 0.7 + 30.0 + 36.0, 1e-9);
}

#[test]
fn swimming_pushes_brakes_and_strokes_every_300_ms() {
    let sea = Scene::with("(points: [(900, -900), (990, -900)])", "underwater: true");
    assert_eq!(["1 R", "9 R", "9 R; 1"].map(|script| sea.end(script).velocity.x), [36.0, 140.0, 110.0]);
    assert_eq!(ticks_of(&sea.trace("25 J"), Stroke), [1, 11, 21]);
    assert_eq!(sea.end("1 J").velocity.y, -500.0 + 30.0 + 36.0);
}

#[test]
fn a_map_can_forbid_jumping() {
    assert_eq!(Scene::with(FLAT, "no_jump: true").end("3 J").stance, Grounded);
}

fn doors() -> Scene {
    Scene::with(
        FLAT,
        r#"portals: [(name: "a", at: (0, 0), to_portal: "b"), (name: "b", at: (500, 3), to_portal: "a")]"#,
    )
}

#[test]
fn up_enters_a_portal_within_reach_and_arrives_above_the_other() {
    let body = doors().at(20.0, 0.0).end("1 U");
    assert_eq!((body.position, body.velocity, body.stance), (DVec2::new(500.0, -7.0), DVec2::ZERO, Airborne));
    assert!(!doors().at(20.1, 0.0).end("1 U").did(Portal) && !doors().at(0.0, -60.0).end("1 U").did(Portal));
}

#[test]
fn a_second_portal_needs_a_release_and_half_a_second() {
    assert_eq!(ticks_of(&doors().trace("60 U"), Portal), [1]);
    assert_eq!(ticks_of(&doors().trace("1 U; 1; 30 U"), Portal), [1, 18]);
}

#[test]
fn a_touch_portal_fires_within_its_range_and_a_missing_target_is_the_spawn() {
    let fired_at = |range: &str| {
        let trace =
            Scene::with(FLAT, &format!(r#"portals: [(at: (100, 0), kind: Touch, to_portal: "gone", {range})]"#))
                .trace("30 R");
        assert_at(first(&trace, Portal).position, 0.0, -10.0);
        ticks_of(&trace, Portal)[0]
    };
    assert_eq!([fired_at(""), fired_at("width: 20")], [14, 25]);
}

#[test]
fn springs_throw() {
    let thrown = |fields: &str, script: &str| {
        let scene = Scene::with(FLAT, &format!("portals: [(at: (0, 0), kind: Spring, {fields})]"));
        scene.set("air_friction_weak", 0).set("air_accel", 0).end(script).velocity
    };
    assert_at(thrown("", "2"), 200.0, -2240.0);
    assert_at(thrown("", "2 L"), -300.0, -2240.0);
    assert_at(thrown("impulse: (-50, -900)", "2"), -50.0, -840.0);
}

#[test]
fn a_touch_portal_that_is_arrived_in_waits_until_the_body_has_left_it() {
    for size in ["", "height: 4"] {
        let pair = format!(
            r#"portals: [(name: "a", at: (100, 0), kind: Touch, to_portal: "b", {size}), (name: "b", at: (600, 0), kind: Touch, to_portal: "a", {size})]"#
        );
        let trips = |script: &str| ticks_of(&Scene::with(FLAT, &pair).trace(script), Portal).len();
        assert_eq!([trips("14 R; 200"), trips("14 R; 9; 20 R; 10 L; 200")], [1, 2]);
    }
}

#[test]
fn each_spring_has_a_cooldown_of_its_own() {
    let springs: String =
        (0..7).map(|n| format!("(at: (0, {}), kind: Spring, impulse: (0, -1400)),", n * -110)).collect();
    assert_eq!(ticks_of(&Scene::with(FLAT, &format!("portals: [{springs}]")).trace("20"), Portal).len(), 7);
    let weak = Scene::with(FLAT, "portals: [(at: (0, 0), kind: Spring, impulse: (0, -100))]");
    assert_eq!(ticks_of(&weak.trace("40"), Portal), [1, 18, 35]);
}

#[test]
fn no_speed_skips_a_thin_trigger() {
    let fires = |portal: &str, scene: fn(Scene) -> Scene, script: &str| {
        ticks_of(&scene(Scene::with(FLAT, &format!("portals: [({portal})]"))).trace(script), Portal).len()
    };
    for y in 200..221 {
        assert_eq!(
            fires(
                &format!("at: (0, -{y}), kind: Spring, impulse: (300, -600), height: 2"),
                |scene| scene.at(0.0, -600.0),
                "50"
            ),
            1
        );
    }
    let fast = |scene: Scene| scene.set("walk_speed", 4000);
    assert_eq!(fires("at: (333, 0), to_portal: \"gone\", width: 1", fast, "9 R U"), 1);
    assert_eq!(fires("at: (333, -60), kind: Spring, width: 1", fast, "9 R"), 0);
}

#[test]
fn a_spring_ends_a_drop_so_that_the_ledge_can_be_landed_on() {
    let scene = Scene::with(
        &format!("{FLAT}, (points: [(-100, -200), (100, -200)])"),
        "portals: [(at: (0, 0), kind: Spring, impulse: (0, -1700))]",
    );
    let body = scene.at(0.0, -200.0).end("1 D J; 300");
    assert_eq!((body.position.y, body.stance), (-200.0, Grounded));
}
