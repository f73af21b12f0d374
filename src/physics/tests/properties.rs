//! What must hold on any geometry, under any tuning that the panel allows.

use fastrand::Rng;

use super::*;
use crate::analysis::soak::{RandomKeys, fault, soak};
use crate::sim::{Level, Preset, Simulation, Start, Tuning};
use crate::tuning::{Described, Kind, Value};

/// Chains that wander on a coarse grid, so that corners, crossings and coincidences are common.
fn random_level(rng: &mut Rng) -> Level {
    let unit = [1.0, 10.0, 30.0, 7.3][rng.usize(..4)];
    let mut runs = String::from("(points: [(-700, 420), (700, 420)]),");
    for _ in 0..rng.usize(3..25) {
        let (mut x, mut y) = (f64::from(rng.i32(-10..10)) * 30.0, f64::from(rng.i32(-5..13)) * 30.0);
        let mut point = |_| {
            x += f64::from([0, 0, 1, 2, 5, 8, -3][rng.usize(..7)]) * unit;
            y += f64::from([0, 0, 0, 1, -1, 4, -4][rng.usize(..7)]) * unit;
            format!("({x}, {y}),")
        };
        let points: String = (0..8).map(&mut point).collect();
        let force = [0, 0, 0, 150, -60][rng.usize(..5)];
        runs += &format!("(points: [{points}], closed: {}, group: {}, force: {force}),", rng.u8(..4) == 0, rng.u8(..3));
    }
    let mut ladder = |_| {
        format!(
            "(x: {}, top: {}, bottom: {}, top_exit: {}),",
            rng.i32(-10..10) * 30,
            rng.i32(-9..14) * 30,
            rng.i32(-9..14) * 30 + 5,
            rng.bool()
        )
    };
    let ladders: String = (0..8).map(&mut ladder).collect();
    let extras = "water: [(from: (-300, 100), to: (-100, 430))], portals: [(at: (300, 420), kind: Spring), (name: \"a\", at: (0, 420), to_portal: \"b\")]";
    Level::from_ron(&format!(
        "(runs: [{runs}], ladders: [{ladders}], friction: {}, {extras})",
        [1.0, 1.0, 0.2][rng.usize(..3)]
    ))
    .unwrap()
}

fn random_tuning(rng: &mut Rng) -> Tuning {
    let mut tuning = Tuning::new(Preset::ALL[rng.usize(..2)]);
    let share = [0.0, 0.1, 0.5][rng.usize(..3)];
    for constant in tuning.movement.describe().iter().filter(|_| rng.f64() < share).collect::<Vec<_>>() {
        let name = constant.key.trim_start_matches("movement.");
        let value = match (constant.kind, tuning.movement.value(name)) {
            (Kind::Number { min, max, .. }, Some(Value::Number(usual))) => Value::Number(
                [min, max, (usual + 1.0) * rng.f64() * 3.0, usual * rng.f64()][rng.usize(..4)].clamp(min, max),
            ),
            (Kind::Choice(names), _) => Value::Choice(names[rng.usize(..names.len())]),
            _ => Value::Flag(rng.bool()),
        };
        tuning.movement.store(name, value);
    }
    tuning
}

fn cases(count: u64) -> impl Iterator<Item = (u64, Level, Tuning)> {
    (0..count).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        (seed, random_level(rng), random_tuning(rng))
    })
}

#[test]
fn no_floor_is_crossed_from_above_and_a_grounded_body_is_on_its_foothold() {
    for (seed, level, tuning) in cases(1500) {
        assert_eq!(soak(&level.geometry, &tuning.movement, 3000, seed), Ok(()), "seed {seed}");
    }
}

#[test]
fn the_soak_notices_both_kinds_of_fault() {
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
    for (seed, level, tuning) in cases(300) {
        let (plain, uncut) =
            (level.clone().with_plain_scan(), MovementTuning { ccd_step: 10_000.0, ..tuning.movement.clone() });
        let (mut indexed, mut keys) = (Body::spawned(&level.geometry, &tuning.movement), RandomKeys::new(seed));
        for tick in 0..2000 {
            let (mut scanned, keys) = (indexed, keys.next());
            indexed.step(keys, &level.geometry, &tuning.movement);
            scanned.step(keys, &plain.geometry, &uncut);
            assert_eq!(indexed, Body { substeps: indexed.substeps, ..scanned }, "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn the_plain_step_agrees_with_the_ecs_tick_for_tick() {
    for (seed, level, tuning) in cases(40) {
        let mut simulation = Simulation::new(Start { tuning: tuning.clone(), ..Start::new(level.clone()) });
        let (mut body, mut keys) = (*simulation.player(), RandomKeys::new(seed));
        for tick in 0..1000 {
            let keys = keys.next();
            simulation.tick(keys).unwrap();
            body.step(keys, &level.geometry, &tuning.movement);
            assert_eq!(body, *simulation.player(), "seed {seed}, tick {tick}");
        }
    }
}
