use super::*;
use crate::analysis::soak::RandomKeys;

use crate::combat::CombatEvent;
use crate::physics::Keys;
use crate::sim::{Level, Preset, Start, Tuning};
use crate::testing::{Scene, assert_near, real_maps};
use crate::tuning::{Sections, Value};

fn search(scene: &Scene) -> Reach {
    Reach::from_spawn(&scene.0.level.geometry, &(&scene.0.tuning).into(), &SearchProgress::default())
}

fn on(level: Level, tuning: Tuning) -> Scene {
    Scene(Start { tuning, with_mobs: false, ..Start::new(level) })
}

fn slot(reach: &Reach, id: u32) -> Slot {
    reach.geometry.slots_with_id(id).next().unwrap()
}

/// Searches, and plays the route to every reachable floor. Where there are hazards, it is the whole game that plays it.
fn search_soundly(scene: &Scene) -> Reach {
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
    let verdict = |period: u32| {
        let ferry = |x: i32, period: u32| {
            format!("(points: [({x}, 0), ({}, 0)], motion: (by: (400, 0), period_ms: {period}))", x + 100)
        };
        let runs = format!(
            "(points: [(-300, 0), (0, 0)]), {}, {}, (id: 50, points: [(980, 0), (1300, 0)])",
            ferry(20, 4000),
            ferry(460, period)
        );
        let reach = search_soundly(&Scene::runs(&runs));
        reach.verdict(slot(&reach, 50))
    };
    assert_eq!([4000, 4100, 4001].map(verdict), [Some(false), Some(true), None]);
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

/// The finished range, having checked each end against the plain search.
fn checked_range(level: &Level, tuning: &Tuning, key: &str) -> RangeSearch {
    let progress = SearchProgress::default();
    let floors = finish(SafeFloors::new(vec![level.geometry.clone()], &tuning.into(), &progress));
    let mut range =
        RangeSearch::new(tuning.constants().iter().find(|it| it.key == key).unwrap(), &tuning.into()).unwrap();
    while finish(range.advance(&floors, &progress)) {}
    let lost_at = |value: f64| {
        let mut changed = tuning.clone();
        changed.put(key, Value::Number(value));
        &search(&on(level.clone(), tuning.clone())).reachable() - &search(&on(level.clone(), changed)).reachable()
    };
    for end in range.ends {
        assert_eq!(lost_at(end.value), BTreeSet::new(), "{key} at {}", end.value);
        if let Some(Loss { value, floor: Some((id, _)), .. }) = end.loss {
            assert!(
                lost_at(value).contains(&id) && (value - end.value).abs() <= 1.5 * range.resolution,
                "{key} at {value}"
            );
        }
    }
    range
}

#[test]
fn a_range_ends_where_arithmetic_says_and_names_the_first_floor_to_go() {
    let steps = "(points: [(-200, 0), (200, 0)]), (id: 60, points: [(0, -60), (90, -60)]), (id: 50, points: [(0, -100), (90, -100)])";
    let level = Scene::runs(steps).0.level;
    // 60 px takes the root of 2 × 2000 × 60, which is 489.9 px/s, and a little more since a tick misses the very peak.
    let [low, high] = checked_range(&level, &Tuning::default(), "movement.jump_speed").ends;
    assert!((490.0..=491.0).contains(&low.value), "{low:?}");
    assert_eq!((low.loss.unwrap().floor.unwrap().0, high.value, high.loss), (60, 10_000.0, None));
    assert_near(
        checked_range(&level, &Tuning::default(), "movement.gravity").ends[1].value,
        555.0 * 555.0 / 120.0,
        15.0,
    );
}

/// Run with `--nocapture` to see them.
#[test]
#[cfg_attr(not(real_maps), ignore = "SAMARA_REAL_MAPS is not set")]
fn on_real_maps_each_end_of_a_range_loses_nothing_and_past_it_the_named_floor_goes() {
    for path in real_maps() {
        let level = Level::open(&path).unwrap();
        let keys = ["movement.jump_speed", "movement.gravity", "movement.jump_speed_x"];
        let ranges = keys.map(|key| checked_range(&level, &Tuning::default(), key).ends.map(|end| end.value));
        println!("{}: {ranges:?}", crate::files::stem(&path));
    }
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
    for name in Level::built_in_names() {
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

/// The floors that random keys stand on unhurt. Play restarts from places already found, so it gets far.
fn random_play(reach: &Reach, ticks: u32) -> BTreeSet<Slot> {
    let runner = MoveRunner::new(&reach.geometry, &reach.tuning);
    let (mut body, mut keys, mut rng) = (*reach.start().unwrap(), RandomKeys::new(1), fastrand::Rng::with_seed(1));
    let (mut found, mut places) = (BTreeSet::new(), vec![body]);
    for tick in 0..ticks {
        let mut attempt = moves::Attempt::from(body);
        runner.step(&mut attempt, keys.next());
        body = attempt.body;
        let is_over = attempt.is_hurt || runner.has_left(&body);
        if !is_over && body.floor().is_some_and(|slot| found.insert(slot)) {
            places.push(body);
        }
        if is_over || tick % 300 == 0 {
            body = places[rng.usize(..places.len())];
        }
    }
    found
}

/// Run with `--nocapture` to see the counts.
fn assert_random_play_finds_little_more(levels: &[Level], ticks: u32) {
    let flash =
        Scene::flat().set("air_jumps", 1).set("air_jump_speed_x", 400).set("jump_cut", 0.5).set("teleport_range", 150);
    let presets = Preset::ALL.map(|preset| (preset.to_string(), Tuning::new(preset)));
    for (name, tuning) in presets.into_iter().chain([("flash".to_owned(), flash.0.tuning)]) {
        let (mut played, mut missed) = (0, 0);
        for level in levels {
            let reach = search_soundly(&on(level.clone(), tuning.clone()));
            let found = random_play(&reach, ticks);
            let more = reach.ids(|slot| found.contains(&slot) && !reach.reaches(slot));
            if !more.is_empty() {
                println!("{name} {}: missed {more:?}", level.name());
            }
            assert!(!reach.is_partial, "{name} {}", level.name());
            (played, missed) = (played + found.len(), missed + more.len());
        }
        println!("{name}: missed {missed} of {played}");
        assert!(missed * 200 < played);
    }
}

#[test]
#[cfg_attr(not(real_maps), ignore = "SAMARA_REAL_MAPS is not set")]
fn on_real_maps_routes_work_and_random_play_finds_little_more() {
    let levels: Vec<Level> = real_maps().iter().map(|path| Level::open(path).unwrap()).collect();
    assert_random_play_finds_little_more(&levels, 3_000_000);
}

/// Scattered platforms, a third of which move, among hazards that stand, move and blink.
fn living_map(seed: u64) -> Level {
    let mut rng = fastrand::Rng::with_seed(seed);
    let motion = |rng: &mut fastrand::Rng| match [3000, 4000, 6000].get(rng.usize(..9)) {
        Some(period) => format!(
            "motion: (by: ({}, {}), period_ms: {period}, phase: {})",
            rng.i32(-4..5) * 50,
            rng.i32(-3..4) * 50,
            rng.f64()
        ),
        None => String::new(),
    };
    let (mut runs, mut hazards) = (String::new(), String::new());
    for _ in 0..30 {
        let (x, y, width) = (rng.i32(-600..600), rng.i32(-700..-40), rng.i32(40..200));
        runs += &format!("(points: [({x}, {y}), ({}, {y})], {}),", x + width, motion(&mut rng));
        if rng.u8(..4) == 0 {
            let blink = if rng.bool() { "blink: (period_ms: 2000, on_ms: 900)," } else { "" };
            hazards +=
                &format!("(from: ({x}, {y}), to: ({}, {}), damage: 1, {blink} {}),", x + 30, y - 30, motion(&mut rng));
        }
    }
    Level::from_ron(&format!(
        "(name: \"{seed}\", spawns: [(-900, 0)], runs: [(points: [(-999, 0), (999, 0)]), {runs}], hazards: [{hazards}])"
    ))
    .unwrap()
}

#[test]
fn on_living_maps_routes_work_and_random_play_finds_little_more() {
    assert_random_play_finds_little_more(&Vec::from_iter((0..40).map(living_map)), 500_000);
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
