use super::*;

#[test]
fn a_move_is_cut_into_pieces_that_never_change_the_result() {
    let fall = |step: f64| Scene::runs("(points: [(-9, 700), (9, 700)])").set("ccd_step", step).trace("60");
    // Terminal speed is 20.1 px a tick.
    assert_eq!([20.0, 5.0, 21.0].map(|step| fall(step)[20].substeps), [2, 5, 1]);
    let places = |step: f64| fall(step).iter().map(|body| body.position).collect::<Vec<_>>();
    assert!(places(0.5) == places(20.0) && places(20.0) == places(9999.0) && places(20.0)[59].y == 700.0);
}

#[test]
fn a_floor_is_passed_from_below_and_landed_on_from_above() {
    assert_eq!(Scene::runs(&format!("{FLAT}, (points: [(-9, -40), (9, -40)])")).end("1 J; 25").position.y, -40.0);
}

#[test]
fn end_points_count() {
    let lands_at = |x: f64| Scene::runs("(points: [(0, 50), (9, 50)])").at(x, 0.0).end("20").stance;
    assert_eq!([lands_at(0.0), lands_at(9.0), lands_at(9.001)], [Grounded, Grounded, Airborne]);
}

#[test]
fn of_floors_in_the_same_place_the_lowest_id_wins() {
    assert_eq!(
        Scene::runs("(id: 7, points: [(-9, 50), (9, 50)]), (id: 3, points: [(-99, 50), (99, 50)])")
            .end("20")
            .foothold(),
        Some(3)
    );
}

#[test]
fn a_floor_wins_a_tie_with_a_wall() {
    let scene = Scene::runs("(points: [(0, 0), (0, -50)]), (points: [(-50, 0), (0, 0)])").set("gravity", 50_000);
    let body = scene.end("1 R J");
    assert!(body.did(Land) && !body.did(Bump));
}

#[test]
fn a_jump_into_a_steep_floor_does_not_pass_through_it() {
    let body = Scene::runs("(points: [(-10, 100), (10, -100)])").end("1 R J");
    assert_eq!((body.stance, body.position), (Grounded, DVec2::ZERO));
}

#[test]
fn the_bottom_of_a_valley_holds() {
    let mut simulation = Scene::runs("(points: [(-50, -50), (0, 0), (50, -50)])").start();
    crate::play::level::with_player(simulation.world_mut(), |body, _| body.teleport(DVec2::ZERO));
    assert_eq!(play(&mut simulation, "5")[4].position, DVec2::ZERO);
}

#[test]
fn a_sharp_inner_corner_holds() {
    let trace = Scene::runs("(points: [(-200, 0), (10, 0), (-100, -20)])").trace("10 R; 30 R J");
    assert!(trace.iter().all(|body| body.position.x <= 10.0 + 1e-6 && body.position.y <= 0.0));
}

#[test]
fn walls_are_one_sided_and_a_body_slides_along_them() {
    let hit = first(&Scene::runs(&format!("{FLAT}, (points: [(20, 0), (20, -200)])")).trace("1 R J; 9"), Bump);
    // It meets the wall in tick 5, and still rises all of that tick's way.
    assert_at(hit.position, 20.0, -60.75);
    assert_at(hit.velocity, 0.0, -255.0);
    assert!(Scene::runs(&format!("{FLAT}, (points: [(20, -200), (20, 0)])")).end("1 R J; 20").position.x > 80.0);
}

#[test]
fn a_ceiling_stops_the_rise_and_keeps_the_rest() {
    let trace = Scene::runs(&format!("{FLAT}, (points: [(99, -30), (-99, -30)])")).trace("1 R J; 9 R");
    assert_eq!((highest(&trace), first(&trace, Bump).velocity), (-30.0, DVec2::new(162.5, 0.0)));
}

#[test]
fn a_wall_only_stops_its_own_group_unless_that_is_the_lowest() {
    let is_stopped = |wall: u32| {
        let runs = format!(
            "(points: [(-99, 0), (200, 0)], group: 5), (points: [(20, 0), (20, -200)], group: {wall}), (points: [(900, 0), (990, 0)], group: 2)"
        );
        Scene::runs(&runs).end("1 R J; 15").position.x == 20.0
    };
    assert_eq!([is_stopped(5), is_stopped(2), is_stopped(3), is_stopped(9)], [true, true, false, false]);
}

#[test]
fn the_apex_catch_saves_a_ledge_that_is_just_missed() {
    // Without it, the jump is at y = -66 when it reaches x = 62.
    let scene =
        |catch: u32| Scene::runs(&format!("{FLAT}, (points: [(62, -70), (200, -70)])")).set("apex_catch", catch);
    assert_eq!([30, 2, 0].map(|catch| first(&scene(catch).trace("1 R J; 20 R"), Land).position.y), [-70.0, 0.0, 0.0]);
}

#[test]
fn the_top_of_a_ramp_is_left_and_not_landed_on_again() {
    let body = Scene::runs("(points: [(-20, 10), (10, -5)])").end("10 R");
    assert!(body.stance == Airborne && body.position.x > 30.0, "{body:?}");
}

#[test]
fn the_side_of_the_map_stops_a_jump() {
    let body = Scene::map("runs: [(points: [(-99, 0), (50, 0)])]").end("1 R J; 6");
    assert_eq!((body.stance, body.position.x, body.velocity.x), (Airborne, 20.0, 0.0));
}

#[test]
fn a_box_on_a_floor_is_jumped_onto_from_right_against_it() {
    for (side, keys) in [(1, "R"), (-1, "L")] {
        let (left, right) = (70 * side - 20, 70 * side + 20);
        let scene = Scene::runs(&format!(
            "{FLAT}, (points: [({left}, -40), ({right}, -40), ({right}, 0), ({left}, 0)], closed: true)"
        ));
        assert_near(highest(&scene.trace(&format!("30 {keys}; 1 J; 20"))), -76.95, 1e-9);
        assert_eq!(scene.end(&format!("30 {keys}; 1 {keys} J; 18 {keys}")).position.y, -40.0);
    }
}
