use super::*;

#[test]
fn a_standing_jump() {
    let trace = Scene::flat().trace("1 J; 20");
    assert_eq!((trace[0].position.y, trace[0].velocity.y), (-15.75, -495.0));
    assert_near(highest(&trace), -76.95, 1e-9);
    assert_eq!(ticks_of(&trace, Land), [19]);
}

#[test]
fn a_running_jump_keeps_its_speed_past_the_air_control_cap() {
    let trace = Scene::flat().trace("1 R J; 20 R");
    assert!(trace[..19].iter().all(|body| body.velocity.x == 162.5));
    assert_near(first(&trace, Land).position.x, 90.12, 0.005);
}

#[test]
fn air_control_is_capped() {
    let trace = Scene::flat().trace("1 J; 20 R");
    assert_eq!(
        trace[..5].iter().map(|body| body.velocity.x).collect::<Vec<_>>(),
        [0.0, 4.8, 8.928571, 8.928571, 8.928571]
    );
    assert_near(first(&trace, Land).position.x, 4.43, 0.005);
}

#[test]
fn a_jump_with_no_direction_keeps_the_walking_speed() {
    assert_near(Scene::flat().end("3 R; 1 J").velocity.x, 125.0 - 0.024, 1e-9);
}

#[test]
fn friction_is_weak_until_terminal_speed_and_then_strong() {
    let trace = Scene::runs("(points: [(-10, 0), (10, 0)])").trace("1 R J; 30");
    // -555 + 60 a tick passes 670 in tick 21.
    assert_eq!([trace[19].velocity.y, trace[20].velocity.y, trace[30].velocity.y], [645.0, 670.0, 670.0]);
    assert_near(trace[18].velocity.x - trace[19].velocity.x, 0.024, 1e-9);
    assert_near(trace[19].velocity.x - trace[20].velocity.x, 2.4, 1e-9);
}

#[test]
fn a_held_jump_jumps_again() {
    assert_eq!(ticks_of(&Scene::flat().trace("45 J"), Jump), [1, 20, 39]);
}

#[test]
fn coyote_time_allows_a_late_jump_but_no_second_one() {
    let jumps = |coyote: u32, late: u32| {
        let scene = Scene::runs("(points: [(-100, 0), (1, 0)])").set("coyote_ms", coyote);
        ticks_of(&scene.trace(&format!("{late} R; 1 J; 1; 1 J")), Jump).len()
    };
    assert_eq!([jumps(0, 1), jumps(90, 1), jumps(90, 3), jumps(90, 4)], [0, 1, 1, 0]);
}

#[test]
fn the_jump_buffer_remembers_an_early_tap() {
    let jumps = |buffer: u32, wait: u32| {
        ticks_of(&Scene::flat().set("jump_buffer_ms", buffer).trace(&format!("1 J; {wait}; 1 J; 30")), Jump)
    };
    assert_eq!([jumps(0, 16), jumps(60, 16), jumps(60, 15)], [vec![1], vec![1, 20], vec![1]]);
}

#[test]
fn a_drop_hops_and_ignores_the_floors_at_its_feet() {
    let floors = format!(
        "{FLAT}, (points: [(-50, -6), (50, -6)]), (points: [(-50, 1), (50, 1)]), (points: [(-50, 40), (50, 40)])"
    );
    let trace = Scene::runs(&floors).trace("2 R; 1 D J; 20; 1 J; 20");
    assert_at(trace[2].velocity, 0.0, -196.2 + 60.0);
    assert_eq!(first(&trace, Land).position.y, 40.0);
    // Landing ends it: the next jump comes down on the highest of them.
    assert_eq!(trace.last().unwrap().position.y, -6.0);
}

#[test]
fn a_drop_needs_a_floor_below_and_leave_to_drop() {
    let refusals = [
        Scene::map(&format!("runs: [{FLAT}, (points: [(-50, 1), (50, 1)])]")),
        Scene::runs("(points: [(-99, 0), (99, 0)], no_drop: true)"),
        Scene::with(FLAT, "no_drop: true"),
        Scene::flat().set("drop_through", false),
    ];
    assert!(refusals.iter().all(|scene| scene.trace("3 D J").iter().all(|body| body.stance == Grounded)));
    assert!(Scene::flat().end("1 D J").did(Drop) && Scene::flat().end("1 D J R").did(Jump));
}

#[test]
fn a_knock_adds_up_to_its_own_size() {
    let knocked = |script: &str, x: f64| {
        let mut simulation = Scene::flat().set("air_friction_weak", 0).start();
        play(&mut simulation, script);
        crate::play::level::with_player(simulation.world_mut(), |body, _| body.knock(DVec2::new(x, -270.0)));
        play(&mut simulation, "1")[0].velocity
    };
    assert_at(knocked("3 R", 270.0), 270.0, -210.0);
    assert_at(knocked("3 R", -270.0), -145.0, -210.0);
    assert_at(knocked("1 J", 270.0), 270.0, -435.0);
}

#[test]
fn the_top_of_the_map_stops_a_jump() {
    let trace = Scene::flat().set("jump_speed", 3000).trace("1 J; 5");
    assert_eq!((highest(&trace), trace[3].velocity.y), (-300.0, 0.0));
}

#[test]
fn a_fall_out_of_the_map_returns_to_the_spawn() {
    let trace = Scene::map("runs: [(points: [(-100, 0), (10, 0)]), (points: [(500, 0), (600, 0)])]").trace("40 R");
    let tick = ticks_of(&trace, Respawn)[0];
    assert!((279.9..=300.0).contains(&trace[tick - 2].position.y));
    assert_eq!((trace[tick - 1].position, trace[tick - 1].stance), (DVec2::ZERO, Grounded));
}
