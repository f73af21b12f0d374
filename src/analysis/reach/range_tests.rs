use super::tests::{on, search};
use super::*;
use crate::sim::{Level, Tuning};
use crate::testing::{Scene, assert_near, real_maps};
use crate::tuning::{Sections, Value};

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
