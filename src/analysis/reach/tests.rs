use super::*;
use crate::data::tuning::{Preset, Tuning};
use crate::mechanics::physics::Keys;
use crate::play::combat::CombatEvent;
use crate::play::sim::{Level, Start};
use crate::testing::{Scene, assert_near};

pub fn search(scene: &Scene) -> Reach {
    Reach::from_spawn(&scene.0.level.geometry, &(&scene.0.tuning).into(), &SearchProgress::default())
}

pub fn on(level: Level, tuning: Tuning) -> Scene {
    Scene(Start { tuning, with_mobs: false, ..Start::new(level) })
}

fn slot(reach: &Reach, id: u32) -> Slot {
    reach.geometry.slots_with_id(id).next().unwrap()
}

/// Searches, and plays the route to every reachable floor. Where there are hazards, it is the whole game that plays it.
pub fn search_soundly(scene: &Scene) -> Reach {
    let reach = search(scene);
    for (slot, floor) in reach.geometry.floors().filter(|&(slot, _)| reach.reaches(slot)) {
        let mut body = Body::spawned(&reach.geometry, &reach.tuning.movement);
        let mut simulation = reach.geometry.hazards.is_some().then(|| scene.start());
        for keys in reach.route(slot).unwrap().keys() {
            body.step(keys, &reach.geometry, &reach.tuning.movement);
            if let Some(simulation) = &mut simulation {
                simulation.tick(keys).unwrap();
                assert!(!simulation.messages::<CombatEvent>().any(|event| matches!(event, CombatEvent::Hurt { .. })));
                assert_eq!(*simulation.player(), body);
            }
        }
        assert_eq!(body.foothold(), Some(floor.id));
    }
    reach
}

/// Whether floor 50 can be reached from a floor that ends at x = 100.
fn reaches(runs: &str, fields: &str, tune: fn(Scene) -> Scene) -> bool {
    let reach = search_soundly(&tune(Scene::with(&format!("(points: [(-200, 0), (100, 0)]), {runs}"), fields)));
    reach.reaches(slot(&reach, 50))
}

#[test]
fn a_height_and_a_gap_are_judged_to_a_fraction_of_a_pixel() {
    let ledge =
        |height: f64| reaches(&format!("(id: 50, points: [(0, -{height}), (20, -{height})])"), "", |scene| scene);
    let gap = |width: f64| {
        reaches(&format!("(id: 50, points: [({}, 0), (400, 0)])", 100.0 + width), "", |scene| {
            scene.set("apex_catch", 0)
        })
    };
    assert_eq!([ledge(76.9), ledge(77.0), gap(89.5), gap(90.2)], [true, false, true, false]);
}

#[test]
fn coyote_time_widens_a_gap() {
    let gap = "(id: 50, points: [(196, 0), (400, 0)])";
    assert!(
        !reaches(gap, "", |scene| scene.set("apex_catch", 0))
            && reaches(gap, "", |scene| scene.set("apex_catch", 0).set("coyote_ms", 120))
    );
}

#[test]
fn every_way_of_moving_is_searched() {
    let high = "(id: 50, points: [(0, -300), (60, -300)])";
    let ways = [
        "ladders: [(x: 30, top: -298, bottom: -60)]",
        "underwater: true",
        "portals: [(at: (-100, 0), to_portal: \"up\"), (name: \"up\", at: (30, -300), kind: Marker)]",
        "portals: [(at: (80, 0), kind: Spring, impulse: (-125, -1200))]",
    ];
    assert!(
        !reaches(high, "", |scene| scene)
            && ways.iter().all(|fields| reaches(high, fields, |scene| scene) && reaches(high, fields, Scene::v83))
    );
    let cellar = "(id: 50, points: [(-60, 60), (-50, 60)])";
    assert!(reaches(cellar, "", |scene| scene) && !reaches(cellar, "no_drop: true", |scene| scene));
}

#[test]
fn each_extra_move_is_searched_to_near_its_limit() {
    let double: fn(Scene) -> Scene = |scene| scene.set("air_jumps", 1);
    let ledge = |height: i32| format!("(id: 50, points: [(0, -{height}), (20, -{height})])");
    let gap = |width: i32| format!("(id: 50, points: [({}, 0), (900, 0)])", 100 + width);
    assert!(reaches(&ledge(127), "", double) && !reaches(&ledge(129), "", double));
    assert!(reaches(&gap(135), "", double) && !reaches(&gap(135), "", |scene| scene));
    assert!(reaches(&gap(270), "", |scene| scene.set("air_jumps", 1).set("air_jump_speed_x", 400)));
    let teleport: fn(Scene) -> Scene = |scene| scene.set("teleport_range", 150);
    assert!(
        reaches(&gap(145), "", teleport) && reaches(&ledge(205), "", teleport) && !reaches(&gap(151), "", teleport)
    );
    // Only a short hop clears the spikes below and stays under those above.
    let tunnel =
        "hazards: [(from: (115, -5), to: (125, 900), damage: 1), (from: (-200, -900), to: (900, -110), damage: 1)]";
    assert!(reaches(&gap(40), tunnel, |scene| scene.set("jump_cut", 0.5)) && !reaches(&gap(40), tunnel, |scene| scene));
}

#[test]
fn it_rides_what_moves_and_waits_for_it() {
    let far = "(id: 50, points: [(900, 0), (1100, 0)])";
    let ferry = |x: i32, by: i32, timing: &str| {
        format!("(points: [({x}, 0), ({}, 0)], motion: (by: ({by}, 0), {timing}))", x + 60)
    };
    let plain =
        |runs: String, fields: &str| reaches(&runs, fields, |scene| scene) && reaches(&runs, fields, Scene::v83);
    assert!(plain(format!("{far}, {}", ferry(140, 660, "period_ms: 9000, phase: 0.4")), ""));
    assert!(!reaches(&format!("{far}, {}", ferry(140, 560, "period_ms: 9000")), "", |scene| scene));
    // These two only meet once in 12 seconds.
    assert!(plain(
        format!("{far}, {}, {}", ferry(140, 250, "period_ms: 3000"), ferry(800, -295, "period_ms: 4000, phase: 0.25")),
        ""
    ));
    assert!(plain(
        far.to_owned(),
        "ladders: [(x: 860, top: -200, bottom: -40, motion: (by: (-760, 0), period_ms: 9000))]"
    ));
    let overhead = "(id: 50, points: [(700, -300), (740, -300)], motion: (by: (-760, 0), period_ms: 9000))";
    assert!(plain(
        overhead.to_owned(),
        "no_jump: true, portals: [(at: (60, 0), kind: Spring, impulse: (-125, -1200))]"
    ));
    let gate = "(id: 50, points: [(100, 0), (200, 0)]), (points: [(60, 10), (60, -90)], motion: (by: (0, -20), period_ms: 9000))";
    assert!(plain(gate.to_owned(), "no_jump: true"));
    let lift = "(id: 50, points: [(-90, -400), (90, -400)]), (points: [(-50, 90), (50, 90)], motion: (by: (0, -500), period_ms: 8000, phase: 0.5))";
    assert!(plain(lift.to_owned(), "no_jump: true"));
}

#[test]
fn it_waits_for_periods_to_line_up_or_says_that_it_cannot_tell() {
    let verdict = |period: f64| {
        let ferry = |x: i32, period: f64| {
            format!("(points: [({x}, 0), ({}, 0)], motion: (by: (400, 0), period_ms: {period}))", x + 100)
        };
        let runs = format!(
            "(points: [(-300, 0), (0, 0)]), {}, {}, (id: 50, points: [(980, 0), (1300, 0)])",
            ferry(20, 4000.0),
            ferry(460, period)
        );
        let reach = search_soundly(&Scene::runs(&runs));
        reach.verdict(slot(&reach, 50))
    };
    // The last two take 2 hours and 22 hours to drift by the half period that brings them together.
    let verdicts = [4000.0, 4100.0, 4010.0, 4001.0, 4000.1].map(verdict);
    assert_eq!(verdicts, [Some(false), Some(true), Some(true), Some(true), None]);
}

#[test]
fn it_waits_on_a_rope_too_and_finishes_where_no_wait_helps() {
    let verdict = |x: i32| {
        let ferry = format!("(id: 50, points: [({x}, 0), ({}, 0)], motion: (by: (400, 0), period_ms: 4010))", x + 100);
        let rope =
            "ladders: [(x: 20, top: -90, bottom: -40, top_exit: false, motion: (by: (400, 0), period_ms: 4000))]";
        let reach = search_soundly(&Scene::with(&format!("(points: [(-300, 0), (0, 0)]), {ferry}"), rope));
        reach.verdict(slot(&reach, 50))
    };
    assert_eq!([460, 540].map(verdict), [Some(true), Some(false)]);
}

#[test]
fn covered_spikes_keep_no_one_from_the_floor_over_them() {
    let spikes = "hazards: [(from: (150, 0), to: (300, 30), damage: 1)]";
    assert!(reaches("(id: 50, points: [(170, 0), (260, 0)])", spikes, |scene| scene));
}

#[test]
fn it_falls_from_the_spawn_until_a_floor_comes_by() {
    let reach = search_soundly(&Scene::map(
        "runs: [(points: [(-50, 0), (50, 0)], motion: (by: (400, 0), period_ms: 4000, phase: 0.5))]",
    ));
    assert!(reach.reaches(0));
}

#[test]
fn it_keeps_clear_of_hazards_and_picks_its_moment() {
    let past = |hazards: &str| {
        reaches(
            "(points: [(100, 0), (700, 0)]), (id: 50, points: [(700, 0), (800, 0)])",
            &format!("hazards: [{hazards}]"),
            |scene| scene,
        )
    };
    let wall = |x: i32, more: &str| format!("(from: ({x}, -900), to: ({}, 0), damage: 1, {more}),", x + 40);
    assert!(past("(from: (300, -20), to: (340, 0), damage: 1)") && !past(&wall(300, "")));
    let blinking = |phase: f64| format!("blink: (period_ms: 4000, on_ms: 3300, phase: {phase})");
    assert!(past(&(wall(300, &blinking(0.0)) + &wall(400, &blinking(0.6)))));
    assert!(!past(&wall(300, "blink: (period_ms: 4000, on_ms: 3800)")));
    // It sweeps the whole way, so it must be jumped over in the middle.
    assert!(past("(from: (200, -30), to: (230, 0), damage: 1, motion: (by: (450, 0), period_ms: 5000))"));
    // A ferry goes through it, and must be landed on again.
    let ferry = "(id: 50, points: [(900, 0), (1100, 0)]), (points: [(110, 0), (210, 0)], motion: (by: (680, 0), period_ms: 12000))";
    assert!(reaches(ferry, "hazards: [(from: (500, -10), to: (510, 0), damage: 1)]", |scene| scene));
}

#[test]
fn floors_narrower_than_a_step_are_stood_on() {
    let points: String = (0..40).map(|x| format!("({x}, {}),", x % 2)).collect();
    for scene in [
        Scene::runs(&format!("(points: [(-99, 0), {points} (199, 0)])")),
        Scene::runs(&format!("(points: [(-99, 0), {points} (199, 0)])")).v83(),
    ] {
        let reach = search_soundly(&scene);
        assert_eq!(reach.ids(|slot| !reach.reaches(slot)), BTreeSet::new());
    }
}

#[test]
fn a_slope_that_was_first_gone_down_has_a_way_back_up() {
    let slope = "runs: [(points: [(-230, 80), (-190, 70), (-160, 60), (-150, 35), (-110, 10), (-80, 0), (20, 0)])]";
    let reach = search(&Scene::map(slope).v83());
    assert_eq!(reach.ids(|slot| !reach.reaches(slot) || reach.is_one_way(slot)), BTreeSet::new());
}

#[test]
fn a_pit_has_no_way_back_until_it_gets_a_ladder() {
    let one_way = |fields: &str| {
        let reach =
            search(&Scene::map(&format!("runs: [(points: [(-200, 0), (100, 0), (100, 200), (400, 200)])], {fields}")));
        reach.ids(|slot| reach.is_one_way(slot))
    };
    assert_eq!(
        [one_way(""), one_way("ladders: [(x: 120, top: -30, bottom: 190, top_exit: false)]")],
        [BTreeSet::from([3]), BTreeSet::new()]
    );
}

#[test]
fn a_jump_has_its_window_and_a_miss_its_distance() {
    let runs = "(points: [(-200, 0), (100, 0)]), (id: 50, points: [(170, 0), (400, 0)]), (id: 60, points: [(-150, -90), (-100, -90)])";
    let reach = search(&Scene::runs(runs).set("apex_catch", 0));
    let window = reach.window(reach.jumps().iter().find(|jump| jump.landing == slot(&reach, 50)).unwrap());
    // A jump of 90.12 px clears a gap of 70 from the last 20.12, which is 5.4 steps of 3.75.
    assert_near(window.pixels, 20.12, 1.0);
    assert_near(window.ticks, 5.37, 0.3);
    let (from, to) = reach.miss(slot(&reach, 60)).unwrap().gap;
    assert_near(from.distance(to), 90.0 - 76.95, 0.01);
}

#[test]
fn a_cancelled_search_stops_and_says_so() {
    let level = Level::open("hunting-field").unwrap();
    let progress = SearchProgress::default();
    progress.cancel();
    let reach = Reach::from_spawn(&level.geometry, &(&Tuning::default()).into(), &progress);
    assert!(reach.is_partial && reach.reachable().len() <= 1);
}

#[test]
fn the_shipped_maps_can_be_finished_and_have_no_traps() {
    for name in Level::built_in_names().filter(|name| Level::open(name).unwrap().map.players.is_none()) {
        let reach = search_soundly(&on(Level::open(name).unwrap(), Tuning::default()));
        let meant = match name {
            // A ledge and a gap that are meant to be too much.
            "proving-ground" => BTreeSet::from([103, 204]),
            // The floor of the pit, under its spikes.
            "lantern-mine" => BTreeSet::from([20]),
            _ => BTreeSet::new(),
        };
        assert_eq!(reach.ids(|slot| !reach.reaches(slot) || reach.is_one_way(slot)), meant, "{name}");
        let modern = search_soundly(&on(Level::open(name).unwrap(), Tuning::new(Preset::Modern)));
        assert_eq!(modern.ids(|slot| reach.reaches(slot) && !modern.reaches(slot)), BTreeSet::new(), "{name}");
    }
}

#[test]
fn a_plan_holds_any_number_of_steps() {
    let keys = [Keys::LEFT, Keys::LEFT, Keys::JUMP].repeat(40);
    let mut plan = plan::Plan::default();
    keys.iter().for_each(|&keys| plan.push(keys));
    assert_eq!((plan.steps().len(), plan.keys().collect::<Vec<_>>()), (80, keys));
}

#[test]
fn a_search_that_gives_up_on_a_slow_move_decides_nothing_about_what_it_missed() {
    let scene =
        || Scene::map("runs: [(points: [(-99, 0), (99, 0), (199, 0)]), (id: 50, points: [(-99, 900), (999, 900)])]");
    for slow in
        [scene().set("fall_speed", 1), scene().set("walk_speed", 0.01).set("jump_speed", 0).set("drop_through", false)]
    {
        let reach = search(&slow);
        assert_eq!([1, 50].map(|id| reach.verdict(slot(&reach, id))), [Some(true), None]);
        assert!(!reach.is_one_way(slot(&reach, 1)));
    }
    assert!(!search(&scene()).is_partial);
}
