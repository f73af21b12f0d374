//! What moves, what hurts, and checkpoints. A period of 6 s is 100 ticks each way.

use super::*;
use crate::mechanics::physics::Motion;
use crate::play::sim::Simulation;

fn moving(points: &str, (x, y): (i32, i32)) -> String {
    format!("(id: 50, points: [{points}], motion: (by: ({x}, {y}), period_ms: 6000))")
}

fn platform(by: (i32, i32)) -> String {
    moving("(-50, 0), (50, 0)", by)
}

fn hp(simulation: &mut Simulation) -> u32 {
    let world = simulation.world_mut();
    world.query::<&crate::play::combat::Health>().single(world).unwrap().hp()
}

#[test]
fn a_motion_goes_out_and_back_with_its_pauses_and_its_phase() {
    let plain = Motion::new(DVec2::new(100.0, -40.0), 4000.0);
    let xs =
        |motion: Motion| [0.0, 500.0, 1500.0, 2000.0, 3000.0, 3800.0, 4500.0].map(|ms| motion.offset(ms).x.round());
    assert_eq!(xs(plain), [0.0, 25.0, 75.0, 100.0, 50.0, 10.0, 25.0]);
    assert_eq!(xs(Motion { pause_ms: 1000.0, ..plain }), [0.0, 50.0, 100.0, 100.0, 0.0, 0.0, 50.0]);
    assert_eq!(xs(Motion { phase: 0.5, ..plain }), [100.0, 75.0, 25.0, 0.0, 50.0, 90.0, 75.0]);
}

#[test]
fn a_body_rides_a_floor_and_walks_on_it_without_the_index_being_rebuilt() {
    let mut simulation = Scene::runs(&platform((300, -200))).start();
    let index = simulation.world_mut().resource::<SpatialIndex>().clone();
    let trace = play(&mut simulation, "150; 3 R; 47");
    assert!(trace.iter().all(|body| body.foothold() == Some(50)));
    assert_at(trace[99].position, 300.0, -200.0);
    assert_at(trace[199].position, 11.25, 0.0);
    assert!(std::sync::Arc::ptr_eq(&index, simulation.world_mut().resource::<SpatialIndex>()));
}

#[test]
fn a_floor_is_landed_on_where_it_is_and_not_where_it_rests() {
    let scene = || Scene::runs(&platform((1000, 0)));
    assert_eq!(scene().at(0.0, -100.0).end("40").foothold(), None);
    assert_eq!(scene().at(110.0, -100.0).end("40").foothold(), Some(50));
}

#[test]
fn a_body_grabs_and_rides_a_ladder() {
    let scene =
        Scene::with(FLAT, "ladders: [(x: -40, top: -200, bottom: -5, motion: (by: (200, -100), period_ms: 6000))]");
    let trace = scene.trace("16 U; 84");
    assert_eq!(ticks_of(&trace, Grab), [15]);
    assert_eq!(trace[99].stance, Climbing);
    assert_at(trace[99].position, 160.0, -20.0 - 3.0 - 85.0);
}

#[test]
fn a_rising_floor_picks_up_whoever_stands_falls_or_climbs_in_its_way() {
    let lift = moving("(-50, 30), (50, 30)", (0, -3000));
    let scene = || Scene::with(&format!("{FLAT}, {lift}"), "ladders: [(x: 0, top: -900, bottom: -300)]");
    for (y, keys) in [(0.0, "50"), (-200.0, "50"), (-400.0, "1 U; 49")] {
        let end = scene().at(0.0, y).end(keys);
        assert_eq!((end.foothold(), end.position.y), (Some(50), -1470.0), "from {y}");
    }
}

#[test]
fn a_ladder_is_climbed_from_a_floor_that_rises_along_it() {
    let top = "(id: 60, points: [(-60, -300), (60, -300)])";
    let ladder = |more: &str| format!("ladders: [(x: 0, top: -298, bottom: 10, {more})]");
    let sinking = Scene::with(&format!("{FLAT}, {top}"), &ladder("motion: (by: (0, 30), period_ms: 6000)"));
    let lifts = [-30, -270, -600].map(|by| Scene::with(&format!("{}, {top}", platform((0, by))), &ladder("")));
    for scene in lifts.into_iter().flat_map(|scene| [Scene(scene.0.clone()), scene.v83()]) {
        let trace = scene.trace("110 U");
        assert_eq!(ticks_of(&trace, Grab), [1]);
        assert!(trace[40].stance == Climbing && trace.iter().any(|body| body.position.y <= -300.0));
    }
    // It climbs 3 px a tick, from where the lift had brought it when it set off.
    let slow = Scene::with(&format!("{}, {top}", platform((0, -30))), &ladder("")).trace("110 U");
    assert_at(slow[40].position, 0.0, -2.0 * 0.3 - 40.0 * 3.0);
    assert_eq!(slow[109].foothold(), Some(60));
    assert_eq!(ticks_of(&sinking.trace("1; 60 U"), Grab).len(), 1);
}

#[test]
fn a_sinking_floor_or_ladder_leaves_its_rider_on_the_floor_that_it_passes() {
    let ground = "(points: [(-200, 100), (200, 100)])";
    assert_at(Scene::runs(&format!("{ground}, {}", platform((0, 300)))).end("90").position, 0.0, 100.0);
    let ladder =
        Scene::with(ground, "ladders: [(x: 0, top: -50, bottom: 50, motion: (by: (0, 300), period_ms: 6000))]");
    assert_eq!(ladder.end("1 U; 90").foothold(), Some(1));
}

#[test]
fn a_wall_holds_a_rider_back_until_the_floor_has_gone_from_under_it() {
    let trace = Scene::runs(&format!("(points: [(80, 50), (80, -200)]), {}", platform((200, 0)))).trace("80");
    assert_at(trace[59].position, 80.0, 0.0);
    assert!(trace[59].foothold() == Some(50) && trace[79].stance == Airborne && trace[79].position.x == 80.0);
}

#[test]
fn a_moving_wall_pushes_a_walker_a_flier_and_a_climber_and_stops_a_walk() {
    let wall = moving("(-20, -900), (-20, 0)", (200, 0));
    let scene = || Scene::with(&format!("{FLAT}, {wall}"), "ladders: [(x: 0, top: -800, bottom: -300)]");
    assert_at(scene().end("60").position, 100.0, 0.0);
    assert_near(scene().at(0.0, -800.0).end("30").position.x, 40.0, 1e-6);
    let climber = scene().at(0.0, -700.0).end("1 U; 19");
    assert!(climber.stance == Airborne && (climber.position.x - 20.0).abs() < 1e-6);
    assert_at(scene().end("60 L").position, 100.0, 0.0);
    let underfoot = Scene::runs(&format!("{FLAT}, {}", moving("(-20, 0), (-20, 90)", (200, 0))));
    assert_at(underfoot.end("60").position, 0.0, 0.0);
}

#[test]
fn a_body_that_is_crushed_goes_back() {
    let against_wall =
        format!("{FLAT}, (points: [(500, 0), (500, -90)]), {}", moving("(400, -90), (400, 0)", (200, 0)));
    let against_roof =
        format!("{FLAT}, (points: [(600, -101), (300, -101)]), {}", moving("(400, 0), (500, 0)", (0, -200)));
    let in_wedge = format!("{FLAT}, {}", moving("(750, -65.5), (150, -35.5)", (0, 100)));
    for runs in [against_wall, against_roof, in_wedge] {
        let trace = Scene::runs(&runs).at(450.0, 0.0).trace("60");
        assert_eq!(ticks_of(&trace, Respawn), [51]);
        assert_at(trace[59].position, 0.0, 0.0);
    }
}

#[test]
fn a_press_crushes_even_if_it_stops_flush_with_the_floor() {
    let press = Scene::runs(&format!("{FLAT}, {}", moving("(500, -100), (400, -100)", (0, 100))));
    assert_eq!(ticks_of(&press.at(450.0, 0.0).trace("120"), Respawn), [100]);
}

#[test]
fn a_moving_floor_can_be_dropped_through_and_walked_off_where_it_rested_against_another() {
    assert_eq!(Scene::runs(&platform((0, 300))).end("20; 1 D J; 200").foothold(), Some(999));
    let parting = Scene::runs(&format!("(points: [(-200, 0), (50, 0)]), {}", moving("(50, 0), (150, 0)", (900, 0))));
    assert_eq!(parting.end("20 R").stance, Airborne);
    assert_eq!(parting.0.level.footholds()[0].next, None);
}

#[test]
fn the_clock_starts_with_the_map_and_is_rewound_and_set_by_scripts() {
    let mut simulation = Scene::runs(&platform((300, 0))).start();
    play(&mut simulation, "10");
    let snapshot = simulation.snapshot();
    let ahead = play(&mut simulation, "25 R; 5 J");
    simulation.restore(&snapshot);
    assert_eq!(play(&mut simulation, "25 R; 5 J"), ahead);
    assert_eq!(play(&mut simulation, "@clock 3000; @at 300,0; 10")[9].position.x.round(), 270.0);
    play(&mut simulation, "@map village; 2");
    assert_eq!(simulation.world_mut().resource::<MapClock>().ms, 60.0);
    assert_at(Scene::runs(&platform((300, 0))).end("@set movement.tick_ms=60; 25").position, 150.0, 0.0);
}

#[test]
fn a_body_that_is_spawned_later_keeps_the_same_time() {
    let mut simulation = Scene::runs(&platform((300, 0))).start();
    play(&mut simulation, "80");
    let late = simulation.world_mut().spawn(Body::new(DVec2::new(260.0, -5.0))).id();
    play(&mut simulation, "10");
    assert_eq!(simulation.world_mut().get::<Body>(late).unwrap().foothold(), Some(50));
}

#[test]
fn a_hazard_hurts_knocks_back_and_then_spares_for_a_while() {
    let mut simulation = Scene::with(FLAT, "hazards: [(from: (5, 0), to: (400, -20), damage: 50)]").start();
    let full = hp(&mut simulation);
    let trace = play(&mut simulation, "2; 35 R");
    assert!(trace[1].velocity.x < -269.0 && trace[1].velocity.y == -210.0);
    assert_eq!(hp(&mut simulation), full - 50);
}

#[test]
fn a_hazard_only_hurts_when_it_is_on_and_where_it_is() {
    let first_knock = |fields: &str| {
        let trace = Scene::with(FLAT, &format!("hazards: [(damage: 1, {fields})]")).trace("99");
        trace.iter().position(|body| body.pending_impulse() != DVec2::ZERO).map(|index| index + 1)
    };
    assert_eq!(first_knock("from: (-9, -9), to: (9, 0), blink: (period_ms: 2400, on_ms: 600, phase: 0.5)"), Some(40));
    assert_eq!(first_knock("from: (112, -9), to: (120, 0), motion: (by: (-200, 0), period_ms: 6000)"), Some(51));
    assert_eq!(first_knock("from: (-9, -99), to: (9, -59)"), None);
}

#[test]
fn the_last_checkpoint_is_where_a_fall_a_deadly_hazard_and_a_knock_out_return_to() {
    let scene = |hazard: &str| {
        Scene::map(&format!(
            "runs: [(points: [(-99, 0), (400, 0)]), (points: [(900, 0), (999, 0)])], checkpoints: [(100, 0), (200, 0)], {hazard}"
        ))
    };
    let hazards = [
        "",
        "hazards: [(from: (300, -9), to: (320, 0), damage: 1, sends_back: true)]",
        "hazards: [(from: (300, -9), to: (320, 0), damage: 99999)]",
    ];
    for hazard in hazards {
        let trace = scene(hazard).trace("200 R");
        assert_eq!(ticks_of(&trace, BodyEvent::Checkpoint), [17, 44]);
        assert_at(first(&trace, Respawn).position, 200.0, 0.0);
    }
    // The second touch comes while it is still invulnerable.
    assert_eq!(ticks_of(&scene(hazards[1]).trace("110 R"), Respawn).len(), 2);
    let mut simulation = scene("").start();
    assert_eq!(play(&mut simulation, "30 R; @map lantern-mine; 1")[30].checkpoint, None);
}

#[test]
fn a_checkpoint_is_lit_by_a_jump_over_it_and_not_by_a_mob() {
    let scene = || Scene::with(FLAT, "checkpoints: [(45, 0)]");
    assert_eq!(scene().end("1 R J; 15 R").checkpoint, Some(0));
    assert_eq!(scene().set("use_portals", false).end("30 R").checkpoint, None);
}

#[test]
fn of_two_hazards_the_one_that_sends_back_counts_and_gives_no_knock() {
    let hazards = "hazards: [(from: (90, -9), to: (99, 0), damage: 9), (from: (90, -9), to: (99, 0), damage: 1, sends_back: true)]";
    let sent_back = first(&Scene::with(FLAT, hazards).trace("30 R"), Respawn);
    assert_eq!((sent_back.position, sent_back.pending_impulse()), (DVec2::ZERO, DVec2::ZERO));
}

#[test]
fn a_link_between_footholds_that_move_differently_is_an_edge() {
    let linked = "footholds: [(id: 1, from: (-99, 0), to: (50, 0), next: 2), (id: 2, from: (50, 0), to: (150, 0), prev: 1, motion: (by: (900, 0), period_ms: 6000))]";
    assert_eq!(Scene::with("(points: [(-900, 900), (900, 900)])", linked).end("20 R").stance, Airborne);
}
