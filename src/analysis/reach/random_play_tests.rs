use super::tests::{on, search_soundly};
use super::*;
use crate::analysis::soak::RandomKeys;
use crate::data::tuning::{Preset, Tuning};
use crate::play::sim::Level;
use crate::testing::{Scene, real_maps};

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
