//! The searches and the verifier give the true answer, or fail.

use std::fs;

use serde_json::json;

use super::commands::folder;
use super::samara;

/// Two ferries that drift into line once an hour, and a ledge that only a full jump reaches.
const FERRIES: &str = "(version: 2, spawns: [(0, 0)], goal: (-150, -70), runs: [
    (points: [(-300, 0), (100, 0)]),
    (id: 20, points: [(-200, -70), (-100, -70)]),
    (id: 30, points: [(120, 0), (220, 0)], motion: (by: (300, 0), period_ms: 6000)),
    (id: 40, points: [(540, 0), (640, 0)], motion: (by: (300, 0), period_ms: 6010)),
    (id: 50, points: [(960, 0), (1200, 0)]),
])";

#[test]
fn ferries_that_line_up_slowly_are_searched_to_the_end() {
    let folder = folder(&[("ferries.ron", FERRIES)]);
    let lowered = samara(folder.path(), "reach ferries.ron --set movement.jump_speed=450 --against v40 --json");
    let report = lowered.json().remove(0);
    assert_eq!((lowered.code, &report["lost"], &report["unknown"]), (1, &json!([20]), &json!([])));
    samara(folder.path(), "check --strict ferries.ron --set movement.jump_speed=450").fails(1, "the goal cannot");
    samara(folder.path(), "check --strict ferries.ron").ok();

    fs::write(folder.path().join("route.txt"), samara(folder.path(), "route ferries.ron --to 50").ok().out).unwrap();
    let trace = samara(folder.path(), "sim --script route.txt").ok().out;
    assert!(trace.lines().last().unwrap().contains("\"foothold\":50"));
}

#[test]
fn a_search_that_is_cut_short_passes_no_gate() {
    // Under this gravity a jump lasts longer than the search follows one.
    let folder = folder(&[
        ("t.ron", r#"(set: {"movement.gravity": 1, "movement.jump_speed": 20, "movement.jump_speed_x": 0})"#),
        ("high.ron", "(runs: [(points: [(-99, 0), (99, 0)]), (points: [(-50, -70), (50, -70)])])"),
    ]);
    let run = |line: &str| samara(folder.path(), line);
    let compared = run("reach high.ron --json --tuning t.ron --against v40");
    compared.fails(1, "floors are unknown, so some may be lost");
    let report = compared.json().remove(0);
    assert_eq!((&report["unknown"], &report["unreachable"], &report["lost"]), (&json!([2]), &json!([]), &json!([])));
    run("reach high.ron --set movement.jump_speed=100 --against t.ron").fails(1, "some may be lost");
    run("route high.ron --to 2 --tuning t.ron").fails(1, "not searched to the end");
    run("range high.ron --key movement.walk_speed --tuning t.ron").fails(1, "high.ron: the map was not searched");
}

#[test]
fn a_range_ends_before_the_first_of_scattered_losses() {
    let folder = folder(&[]);
    let range = samara(folder.path(), "range flat.ron --key movement.tick_ms --json").ok().json().remove(0);
    // A jump peaks at 277.5 ms and 77.006 px. A tick that ends t from then misses that by 1000 t², and 2.006 is too much.
    let misses = |tick: f64| ((277.5 / tick).round() * tick - 277.5).abs() > 44.79;
    let first = (300..).map(|tenths| f64::from(tenths) / 10.0).find(|&tick| misses(tick)).unwrap();
    assert_eq!((&range["above"]["value"], &range["cut_short"]), (&json!(first), &json!([false, false])), "{range}");
    assert!(range["max"].as_f64().unwrap() < first && !misses(first + 20.0));
}

#[test]
fn a_move_that_is_off_has_no_measure() {
    let folder = folder(&[]);
    let are_null = |flags: &str| {
        let measures = samara(folder.path(), &format!("measure --json{flags}")).ok().json().remove(0);
        ["jump_height", "short_hop_height", "double_jump_height", "flash_jump_distance"]
            .map(|it| measures[it].is_null())
    };
    assert_eq!((are_null(""), are_null(" --preset modern")), ([false, true, true, true], [false, false, false, true]));
}
