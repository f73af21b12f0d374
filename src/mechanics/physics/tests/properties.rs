//! What must hold on any geometry, under any tuning that the panel allows.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::analysis::soak::{RandomKeys, fault, soak};
use crate::data::tuning::{Preset, Tuning};
use crate::play::sim::{Level, Simulation, Start};
use crate::plumbing::constants::{Described, Kind, Value};
use crate::testing::check;

/// The field of something that moves with these odds.
fn motion(odds: f64) -> impl Strategy<Value = String> {
    let by = || select(&[0, 0, 30, -90, 250]);
    let timing = select(&["period_ms: 3000", "period_ms: 1700, pause_ms: 300, phase: 0.3", "period_ms: 400"]);
    (0.0..1.0, by(), by(), timing).prop_map(move |(roll, x, y, timing): (f64, _, _, _)| {
        if roll < odds { format!("motion: (by: ({x}, {y}), {timing})") } else { String::new() }
    })
}

/// A chain that wanders on a coarse grid, so that corners, crossings and coincidences are common.
fn run(unit: f64, moving: f64) -> impl Strategy<Value = String> {
    let steps = vec((select(&[0, 0, 1, 2, 5, 8, -3]), select(&[0, 0, 0, 1, -1, 4, -4])), 2..=10);
    let force = select(&[0, 0, 0, 150, -60]);
    let group = select(&["0", "1", "2", "None"]);
    ((-10..10, -5..13), steps, prop::bool::weighted(0.25), group, force, motion(moving)).prop_map(
        move |(start, steps, closed, group, force, motion)| {
            let mut at = IVec2::from(start).as_dvec2() * 30.0;
            let mut points = String::new();
            for step in steps {
                at += IVec2::from(step).as_dvec2() * unit;
                points += &format!("({}, {}),", at.x, at.y);
            }
            format!("(points: [{points}], closed: {closed}, group: {group}, force: {force}, {motion})")
        },
    )
}

/// A map's RON. In half of them, nothing moves.
fn map() -> impl Strategy<Value = String> {
    select(&[0.0, 0.0, 0.15, 0.6]).prop_flat_map(map_where)
}

fn map_where(moving: f64) -> impl Strategy<Value = String> {
    let runs = select(&[1.0, 10.0, 30.0, 7.3]).prop_flat_map(move |unit| vec(run(unit, moving), 1..25));
    let ladder =
        (-10..10, -9..14, -9..14, any::<bool>(), motion(moving)).prop_map(|(x, top, bottom, top_exit, motion)| {
            format!("(x: {}, top: {}, bottom: {}, top_exit: {top_exit}, {motion})", x * 30, top * 30, bottom * 30 + 5)
        });
    (runs, vec(ladder, 0..12), select(&[1.0, 1.0, 0.2])).prop_map(|(runs, ladders, friction)| {
        let (runs, ladders) = (runs.join(", "), ladders.join(", "));
        let extras = "checkpoints: [(200, 420)], water: [(from: (-300, 100), to: (-100, 430))], portals: [(at: (300, 420), kind: Spring), (name: \"a\", at: (0, 420), to_portal: \"b\")]";
        format!("(runs: [(points: [(-700, 420), (700, 420)]), {runs}], ladders: [{ladders}], friction: {friction}, {extras})")
    })
}

/// A preset with none, a few or many of its movement constants changed, often to an end of their range.
fn tuning() -> impl Strategy<Value = Tuning> {
    let change = (any::<Index>(), 0..4_usize, 0.0..1.0);
    let changes = select(&[0, 8, 50]).prop_flat_map(move |most| vec(change.clone(), 0..=most));
    (select(&Preset::ALL), changes).prop_map(|(preset, changes)| {
        let mut tuning = Tuning::new(preset);
        let constants = tuning.movement.describe();
        for (constant, way, share) in changes {
            let constant = constant.get(&constants);
            let name = constant.key.trim_start_matches("movement.");
            let value = match (constant.kind, tuning.movement.value(name)) {
                (Kind::Number { min, max, .. }, Some(Value::Number(usual))) => {
                    Value::Number([min, max, (usual + 1.0) * share * 3.0, usual * share][way].clamp(min, max))
                }
                (Kind::Choice(names), _) => Value::Choice(names[way % names.len()]),
                _ => Value::Flag(way % 2 == 0),
            };
            tuning.movement.store(name, value);
        }
        tuning
    })
}

/// `property` is given a level, a tuning, and a seed for random keys.
fn check_on_any_map(cases: u32, property: impl Fn(Level, Tuning, u64) -> Result<(), TestCaseError>) {
    check(cases, (map(), tuning(), any::<u64>()), |(map, tuning, seed)| {
        property(Level::from_ron(&map).unwrap(), tuning, seed)
    });
}

#[test]
fn no_floor_is_crossed_from_above_and_a_grounded_body_is_on_its_foothold() {
    check_on_any_map(1500, |level, tuning, seed| {
        prop_assert_eq!(soak(&level.geometry, &tuning.movement, 3000, seed), Ok(()));
        Ok(())
    });
}

#[test]
fn the_soak_notices_a_fall_through_a_floor_and_standing_on_nothing() {
    let (scene, tuning) = (Scene::flat(), MovementTuning::default());
    let (above, below) = (Body::new(DVec2::new(0.0, -5.0)), Body::new(DVec2::new(3.0, 5.0)));
    let found = |after: &Body, legs: &[(DVec2, DVec2)]| {
        fault(&above, after, legs, &scene.0.level.geometry, &tuning).unwrap_or_default()
    };
    assert!(found(&below, &[(above.position, below.position)]).contains("fell through floor 1"));
    assert!(found(&Body { position: below.position, ..scene.end("1") }, &[]).contains("nothing is there"));
}

#[test]
fn the_index_agrees_with_a_plain_scan_wherever_the_cuts_fall() {
    check_on_any_map(300, |level, tuning, seed| {
        let (plain, uncut) =
            (level.clone().with_plain_scan(), MovementTuning { ccd_step: 10_000.0, ..tuning.movement.clone() });
        let (mut indexed, mut keys) = (Body::spawned(&level.geometry, &tuning.movement), RandomKeys::new(seed));
        for tick in 0..2000 {
            let (mut scanned, keys) = (indexed, keys.next());
            indexed.step(keys, &level.geometry, &tuning.movement);
            scanned.step(keys, &plain.geometry, &uncut);
            prop_assert_eq!(indexed, Body { substeps: indexed.substeps, ..scanned }, "tick {}", tick);
        }
        Ok(())
    });
}

#[test]
fn the_plain_step_agrees_with_the_ecs_tick_for_tick() {
    check_on_any_map(40, |level, tuning, seed| {
        let mut simulation = Simulation::new(Start { tuning: tuning.clone(), ..Start::new(level.clone()) });
        let (mut body, mut keys) = (*simulation.player(), RandomKeys::new(seed));
        for tick in 0..1000 {
            let keys = keys.next();
            simulation.tick(keys).unwrap();
            body.step(keys, &level.geometry, &tuning.movement);
            prop_assert_eq!(body, *simulation.player(), "tick {}", tick);
        }
        Ok(())
    });
}

#[test]
fn the_plain_step_agrees_with_a_crowd_that_shares_one_look_at_the_movers() {
    // Where only level floors move, rising bodies take a short cut.
    let lift = |(x, y, by): (i32, i32, (i32, i32))| {
        format!("(points: [({x}, {y}), ({}, {y})], motion: (by: {by:?}, period_ms: 1700)),", x + 100)
    };
    let lifts = vec((-300..300, -200..300, (-200..200, -200..200)).prop_map(lift), 1..20);
    let lifts = lifts.prop_map(|lifts| format!("(runs: [{} (points: [(-900, 400), (900, 400)])])", lifts.concat()));
    check(30, (prop_oneof![2 => map_where(0.15), 1 => lifts], tuning(), any::<u64>()), |(map, tuning, seed)| {
        let (level, mut app) = (Level::from_ron(&map).unwrap(), App::new());
        app.add_plugins(PhysicsPlugin::new(Update));
        level.install(app.world_mut());
        app.world_mut().resource_mut::<MapClock>().tick_ms = tuning.movement.tick_ms;
        let (movement, mut keys) = (Movement::from(tuning.movement), RandomKeys::new(seed));
        let places = (0..600).map(|n| DVec2::new(f64::from(n % 30 * 25 - 370), f64::from(n / 30 * 30 - 200)));
        let crowd = Vec::from_iter(places.map(|at| app.world_mut().spawn((Body::new(at), movement.clone())).id()));
        app.update();
        for tick in 0..100 {
            let keys = keys.next();
            let before = Vec::from_iter(
                crowd.iter().map(|&it| *app.world_mut().entity_mut(it).insert(keys).get::<Body>().unwrap()),
            );
            app.update();
            for (mut body, &entity) in before.into_iter().zip(&crowd) {
                body.step(keys, &level.geometry, &movement);
                prop_assert_eq!(&body, app.world().get::<Body>(entity).unwrap(), "tick {}", tick);
            }
        }
        Ok(())
    });
}

#[test]
fn the_grid_finds_all_that_a_scan_does_however_far_apart_things_lie() {
    let point = || {
        (select(&[0.0, 49_152.0, -999_000.0]), -400.0..400.0, select(&[0.0, 999_000.0]), -400.0..400.0)
            .prop_map(|(x, dx, y, dy): (f64, f64, f64, f64)| DVec2::new(x + dx, y + dy))
    };
    let item = || {
        (point(), select(&[0.0, 1.0, 30.0, 2000.0]), 0.0..30.0, 0.0..30.0)
            .prop_map(|(min, scale, x, y): (DVec2, f64, f64, f64)| (min, min + DVec2::new(x, y) * scale))
    };
    check(300, (vec(item(), 0..60), vec(item(), 30)), |(boxes, queries)| {
        let grid = Grid::new(ItemShape::Box, boxes.iter().copied());
        for (min, max) in queries {
            let found = grid.within(min, max);
            let mut touched =
                (0..).zip(&boxes).filter(|(_, (low, high))| low.cmple(max).all() && high.cmpge(min).all());
            prop_assert!(touched.all(|(index, _)| found.contains(&index)));
        }
        Ok(())
    });
}
