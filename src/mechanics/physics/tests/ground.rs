use super::*;

#[test]
fn walking_starts_and_stops_by_the_trapezoid() {
    let xs: Vec<f64> = Scene::flat().trace("3 R; 2").iter().map(|body| body.position.x).collect();
    assert_eq!(xs, [1.875, 5.625, 9.375, 11.25, 11.25]);
}

#[test]
fn acceleration_and_braking_take_their_time() {
    let trace = Scene::flat().set("walk_accel", 1000).set("walk_brake", 500).trace("2 R; 2");
    assert_eq!(trace.iter().map(|body| body.velocity.x).collect::<Vec<_>>(), [30.0, 60.0, 45.0, 30.0]);
}

#[test]
fn opposite_keys_cancel() {
    let body = Scene::flat().end("5 L R U D");
    assert_eq!((body.position.x, body.prone), (0.0, false));
}

#[test]
fn the_stats_scale_walking_and_jumping() {
    let scene = Scene::flat().set("speed_stat", 140).set("jump_stat", 120);
    assert_eq!(scene.end("2 R").velocity.x, 175.0);
    assert_at(scene.end("1 R J").velocity, 227.5, -666.0 + 60.0);
}

#[test]
fn slopes_are_crossed_at_the_same_x_speed() {
    let body = Scene::runs("(points: [(-100, 0), (5, 0), (105, -200)])").end("10 R");
    assert_at(body.position, 35.625, -61.25);
    assert_eq!(body.foothold(), Some(2));
}

#[test]
fn one_step_crosses_many_links() {
    let body = Scene::runs("(points: [(-100, 0), (0.5, 0), (1, -1), (1.5, 0), (100, 0)])").end("1 R");
    assert_eq!((body.foothold(), body.position.x), (Some(4), 1.875));
}

#[test]
fn a_linked_wall_or_overhang_stops_walking() {
    for top in ["(20, -50)", "(0, -50)"] {
        let body = Scene::runs(&format!("(points: [(-100, 0), (20, 0), {top}])")).end("20 R");
        assert_eq!((body.position.x, body.velocity.x, body.stance), (20.0, 0.0, Grounded));
    }
}

#[test]
fn a_wall_with_a_group_only_stops_a_walker_through_a_link() {
    assert_eq!(
        Scene::runs(&format!("{FLAT}, (points: [(20, 10), (20, -50)], group: 0)")).end("10 R").position.x,
        35.625
    );
}

#[test]
fn a_wall_with_no_group_stops_every_walker_who_meets_its_free_side() {
    let cases = [
        (FLAT, "(100, 0), (100, -100), (200, -100), (200, 0)", Some(100.0)),
        (FLAT, "(100, 30), (100, -0.5)", Some(100.0)),
        (FLAT, "(120, 20), (80, -60)", Some(110.0)),
        ("(points: [(-100, 50), (400, -200)])", "(100, 0), (100, -100)", Some(100.0)),
        ("(points: [(-100, 0), (100, 0)])", "(100, 20), (100, -100)", Some(100.0)),
        (FLAT, "(100, -100), (100, 0)", None),
        (FLAT, "(100, 50), (100, 0)", None),
        (FLAT, "(100, -1), (100, -100)", None),
    ];
    for (floor, wall, stop) in cases {
        let scene = || Scene::runs(&format!("{floor}, (points: [{wall}])"));
        for trace in [scene(), scene().v83(), scene().set("walk_speed", 5000)].map(|scene| scene.trace("60 R")) {
            let stopped_at = trace.last().filter(|body| body.position.x < 150.0).map(|body| body.position.x);
            assert_eq!(stopped_at, stop, "{wall}");
            assert!(stop.is_none() || trace.iter().all(|body| body.stance == Grounded && !body.did(Bump)));
        }
    }
    let from_the_right =
        Scene::runs(&format!("{FLAT}, (points: [(-200, 0), (-200, -90), (-100, -90), (-100, 0)], closed: true)"));
    assert_eq!(["60 L", "60 L; 3 R"].map(|script| from_the_right.end(script).position.x), [-100.0, -90.625]);
}

#[test]
fn boxes_side_by_side_are_one_smooth_floor() {
    let block = |left: i32, right: i32| {
        format!("(points: [({left}, 0), ({right}, 0), ({right}, 32), ({left}, 32)], closed: true)")
    };
    let boxes = [(-500, -40), (-40, 40), (40, 90), (80, 500)].map(|(left, right)| block(left, right)).join(", ");
    for (tune, script) in [(std::convert::identity as fn(Scene) -> Scene, "40 R; 70 L"), (Scene::v83, "40 R; 70 L")] {
        for (body, on_flat) in tune(Scene::runs(&boxes)).trace(script).iter().zip(tune(Scene::flat()).trace(script)) {
            assert_at(body.position, on_flat.position.x, 0.0);
            assert!(body.stance == Grounded && !body.did(Bump));
        }
    }
}

#[test]
fn an_edge_is_left_level_with_the_rest_of_the_step() {
    let trace = Scene::runs("(points: [(-100, -50), (0, 0), (4, 2), (4, 60)])").trace("3 R");
    assert_eq!((trace[1].stance, trace[1].velocity.y), (Airborne, 0.0));
    assert_at(trace[1].position, 5.625, 2.0);
    assert_at(trace[2].position, 9.375, 2.9);
}

#[test]
fn a_link_whose_ends_do_not_meet_is_an_edge() {
    let footholds =
        "footholds: [(id: 1, from: (-100, 0), to: (4, 0), next: 2), (id: 2, from: (300, 0), to: (400, 0), prev: 1)]";
    let body = Scene::map(footholds).end("2 R");
    assert_eq!((body.stance, body.position.x), (Airborne, 5.625));
}

#[test]
fn a_sliver_that_links_to_itself_is_an_edge() {
    let footholds = "footholds: [(id: 1, from: (-100, 0), to: (1, 0), next: 2), (id: 2, from: (1, 0), to: (1.0000001, 0), next: 2), (id: 3, from: (500, 0), to: (600, 0))]";
    assert_eq!(Scene::map(footholds).end("1 R").stance, Airborne);
}

#[test]
fn of_duplicate_ids_a_link_takes_the_one_that_meets() {
    let footholds = "footholds: [(id: 1, from: (-100, 0), to: (4, 0), next: 2), (id: 2, from: (-90, 80), to: (400, 80)), (id: 2, from: (4, 0), to: (104, -100))]";
    assert_at(Scene::map(footholds).end("4 R").position, 13.125, -9.125);
}

#[test]
fn a_small_step_down_is_walked() {
    let step = |drop: u32| Scene::runs(&format!("(points: [(-100, 0), (4, 0), (4, {drop}), (100, {drop})])"));
    assert_eq!((step(10).end("2 R").stance, step(10).end("2 R").position.y), (Grounded, 10.0));
    assert_eq!(step(11).end("2 R").stance, Airborne);
    assert_eq!(step(10).set("edge_snap", 0).end("2 R").stance, Airborne);
}

#[test]
fn down_lies_prone_only_when_still_and_grounded() {
    let prone = |script: &str| Scene::flat().end(script).prone;
    assert_eq!([prone("1 D"), prone("1 D R"), prone("1 D; 1"), prone("1 J; 1 D")], [true, false, false, false]);
}

#[test]
fn the_sides_are_inside_the_footholds_and_the_view() {
    let right = |fields: &str| Scene::map(fields).end("100 R");
    assert_eq!(right("runs: [(points: [(-100, 0), (200, 0)])]").position.x, 170.0);
    assert_eq!(right("runs: [(points: [(-100, 0), (200, 0)])]").velocity.x, 0.0);
    assert_eq!(right("runs: [(points: [(-100, 0), (200, 0)])], view: (left: -90, right: 120)").position.x, 100.0);
    assert_eq!(right("runs: [(points: [(-100, 0), (200, 0)])], view: (left: 120, right: -90)").position.x, 170.0);
    assert_eq!(right("runs: [(points: [(-20, 0), (20, 0)])]").position.x, 20.0);
}

#[test]
fn a_spawn_just_under_a_floor_stands_on_it() {
    let under = |depth: u32| Scene::runs(&format!("(points: [(-100, -{depth}), (100, -{depth})])")).end("1").stance;
    assert_eq!([under(10), under(11)], [Grounded, Airborne]);
}

#[test]
fn a_landing_faster_than_a_walk_is_braked_to_one() {
    let trace = Scene::flat().trace("1 R J; 19 R");
    assert_eq!([18, 19].map(|tick| trace[tick].velocity.x), [162.5, 125.0]);
}

#[test]
fn locked_keys_read_as_released() {
    let mut simulation = Scene::flat().start();
    crate::play::level::with_player(simulation.world_mut(), |body, _| body.lock_keys(2));
    let speeds: Vec<f64> = play(&mut simulation, "3 R").iter().map(|body| body.velocity.x).collect();
    assert_eq!(speeds, [0.0, 0.0, 125.0]);
}
