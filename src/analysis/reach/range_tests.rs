use super::tests::{on, search};
use super::*;
use crate::data::tuning::Tuning;
use crate::play::sim::Level;
use crate::plumbing::constants::{Sections, Value};
use crate::testing::{Scene, assert_near, real_maps};

/// The finished range, or only its scout's, having checked each end against the plain search.
fn checked_range(level: &Level, tuning: &Tuning, key: &str, is_thorough: bool) -> RangeSearch {
    let progress = SearchProgress::default();
    let floors = finish(SafeFloors::new(vec![Puzzle::new(level, &tuning.rules, None)], &tuning.into(), &progress));
    let mut range =
        RangeSearch::new(tuning.constants().iter().find(|it| it.key == key).unwrap(), &tuning.into()).unwrap();
    while let Some(trial) = range.next().filter(|trial| is_thorough || !trial.rank().0) {
        let result = finish(range.run(trial, &floors, &progress));
        range.note(trial, result);
    }
    let lost_at = |value: f64| {
        let mut changed = tuning.clone();
        changed.put(key, Value::Number(value));
        &search(&on(level.clone(), tuning.clone())).reachable() - &search(&on(level.clone(), changed)).reachable()
    };
    for end in range.ends {
        assert_eq!(lost_at(end.scouted), BTreeSet::new(), "{key} at {}", end.scouted);
        if let Some(Loss { value, floor: Some((id, _)), .. }) = end.loss {
            assert!(
                lost_at(value).contains(&id)
                    && (value - end.scouted).abs() <= (1.5 * range.resolution).max(value / 100.0),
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
    let [low, high] = checked_range(&level, &Tuning::default(), "movement.jump_speed", true).ends;
    assert!((490.0..=491.0).contains(&low.value), "{low:?}");
    assert_eq!((low.loss.unwrap().floor.unwrap().0, high.value, high.loss), (60, 10_000.0, None));
    assert_near(
        checked_range(&level, &Tuning::default(), "movement.gravity", true).ends[1].value,
        555.0 * 555.0 / 120.0,
        15.0,
    );
}

#[test]
fn a_range_is_searched_at_each_value_of_three_digits() {
    let tuning = Tuning::default();
    let searched = |key: &str| {
        let constants = tuning.constants();
        let mut range =
            RangeSearch::new(constants.iter().find(|it| it.key == key).unwrap(), &(&tuning).into()).unwrap();
        let mut values = vec![range.ends[0].value];
        while let Some(trial) = range.next() {
            range.note(trial, TrialResult::default());
            values.extend(range.ends.map(|end| end.value));
        }
        values.sort_by(f64::total_cmp);
        values.dedup();
        values
    };
    let speeds = (0..1000).chain((1000..=10_000).step_by(10)).map(f64::from);
    assert_eq!(searched("movement.jump_speed"), Vec::from_iter(speeds));
    let ticks = (10..1000).chain((1000..=2000).step_by(10)).map(|tenths| f64::from(tenths) / 10.0);
    assert_eq!(searched("movement.tick_ms"), Vec::from_iter(ticks));
    assert_eq!(searched("movement.jump_speed_x")[162..165], [162.0, 162.5, 163.0]);
}

/// Run with `--nocapture` to see them.
#[test]
#[cfg_attr(not(real_maps), ignore = "SAMARA_REAL_MAPS is not set")]
fn on_real_maps_each_end_of_a_range_loses_nothing_and_past_it_the_named_floor_goes() {
    for path in real_maps() {
        let level = Level::open(&path).unwrap();
        let keys = ["movement.jump_speed", "movement.gravity", "movement.jump_speed_x"];
        let ranges = keys.map(|key| checked_range(&level, &Tuning::default(), key, false).ends.map(|end| end.scouted));
        println!("{}: {ranges:?}", crate::plumbing::files::stem(&path));
    }
}
