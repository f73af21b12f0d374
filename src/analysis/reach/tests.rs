use super::*;
use crate::analysis::soak::RandomKeys;

use crate::physics::Keys;
use crate::sim::{Level, Preset, Tuning};
use crate::testing::{Scene, assert_near, real_maps};

fn search(scene: &Scene) -> Reach {
    Reach::from_spawn(&scene.0.level.geometry, &scene.0.tuning.movement)
}

fn slot(reach: &Reach, id: u32) -> Slot {
    reach.geometry.slots_with_id(id).next().unwrap()
}

/// Plays the route to every reachable floor.
fn assert_sound(reach: &Reach) {
    for (slot, floor) in reach.geometry.floors().filter(|&(slot, _)| reach.reaches(slot)) {
        let mut body = Body::spawned(&reach.geometry, &reach.tuning);
        reach.route(slot).unwrap().keys().for_each(|keys| body.step(keys, &reach.geometry, &reach.tuning));
        assert_eq!(body.foothold(), Some(floor.id));
    }
}

/// Whether floor 50 can be reached from a floor that ends at x = 100.
fn reaches(runs: &str, fields: &str, tune: fn(Scene) -> Scene) -> bool {
    let reach = search(&tune(Scene::with(&format!("(points: [(-200, 0), (100, 0)]), {runs}"), fields)));
    assert_sound(&reach);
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
fn floors_narrower_than_a_step_are_stood_on() {
    let points: String = (0..40).map(|x| format!("({x}, {}),", x % 2)).collect();
    for scene in [
        Scene::runs(&format!("(points: [(-99, 0), {points} (199, 0)])")),
        Scene::runs(&format!("(points: [(-99, 0), {points} (199, 0)])")).v83(),
    ] {
        let reach = search(&scene);
        assert_sound(&reach);
        assert_eq!(reach.ids(|slot| !reach.reaches(slot)), BTreeSet::new());
    }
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
    let tuning = MovementTuning::default();
    let progress = SearchProgress::default();
    progress.cancel();
    let reach = Reach::search(Body::spawned(&level.geometry, &tuning), &level.geometry, &tuning, &progress);
    assert!(reach.is_partial && reach.reachable().len() <= 1);
}

#[test]
fn the_shipped_maps_can_be_finished_and_have_no_traps() {
    for name in Level::built_in_names() {
        let reach = Reach::from_spawn(&Level::open(name).unwrap().geometry, &MovementTuning::default());
        assert_sound(&reach);
        // The proving ground has a ledge and a gap that are meant to be too much.
        let meant = if name == "proving-ground" { BTreeSet::from([103, 204]) } else { BTreeSet::new() };
        assert_eq!(reach.ids(|slot| !reach.reaches(slot) || reach.is_one_way(slot)), meant, "{name}");
    }
}

/// The floors that random keys stand on. Play restarts from places already found, so it gets far.
fn random_play(geometry: &Geometry, tuning: &MovementTuning, ticks: u32) -> BTreeSet<Slot> {
    let (mut body, mut keys, mut rng) =
        (Body::spawned(geometry, tuning), RandomKeys::new(1), fastrand::Rng::with_seed(1));
    let (mut found, mut places) = (BTreeSet::new(), vec![body]);
    for tick in 0..ticks {
        body.step(keys.next(), geometry, tuning);
        let has_left = geometry.exit_entered(&body).is_some();
        if !has_left && body.floor().is_some_and(|slot| found.insert(slot)) {
            places.push(body);
        }
        if has_left || tick % 300 == 0 {
            body = places[rng.usize(..places.len())];
        }
    }
    found
}

/// Run with `--nocapture` to see the counts.
#[test]
#[cfg_attr(not(real_maps), ignore = "SAMARA_REAL_MAPS is not set")]
fn on_real_maps_routes_work_and_random_play_finds_little_more() {
    for preset in Preset::ALL {
        let (tuning, mut played, mut missed) = (Tuning::new(preset).movement, 0, 0);
        for path in real_maps() {
            let geometry = Level::open(&path).unwrap().geometry;
            let (reach, found) = (Reach::from_spawn(&geometry, &tuning), random_play(&geometry, &tuning, 3_000_000));
            assert_sound(&reach);
            let more: Vec<u32> =
                found.iter().filter(|&&slot| !reach.reaches(slot)).map(|&slot| geometry.foothold(slot).id).collect();
            println!(
                "{preset} {}: search {}, random play {}, missed {more:?}",
                crate::files::stem(&path),
                reach.reachable().len(),
                found.len()
            );
            assert!(!reach.is_partial);
            (played, missed) = (played + found.len(), missed + more.len());
        }
        println!("{preset}: missed {missed} of {played}");
        assert!(missed * 200 < played);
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
