use std::cell::Cell;

use proptest::prelude::*;

use super::*;
use crate::play::sim::Level;
use crate::testing::{assert_has, check, damaged};

fn refusal(text: &str) -> String {
    Map::from_ron(text).unwrap_err().in_file("m.ron").to_string()
}

/// Every field, none at its default.
const EVERYTHING: &str = r##"(
    version: 1, name: "Ünï \"q\"\n", theme: Snow, view: (left: -5, bottom: 7.25), friction: 0.2, underwater: true, no_jump: true, no_drop: true,
    spawns: [(0.1, -0.000001)], goal: (1, 2),
    runs: [(id: 9, points: [(0, 0), (5, 0), (5, 5)], closed: true, group: 0, force: -1.5, no_drop: true)],
    footholds: [(id: 1, from: (0, 0), to: (1000000, 0), prev: 2, next: 3, layer: 4, group: 5, force: 6, no_drop: true)],
    ladders: [(x: 1, top: 3, bottom: 2, rope: true, top_exit: false)],
    portals: [(name: "a", at: (0, 0), kind: Spring, to_map: "", to_portal: "b", width: 1, height: 2, impulse: (3, 4))],
    mobs: [(kind: "k", at: (0, 0), patrol: (1, 2))], water: [(from: (0, 0), to: (1, 1))],
    decor: [(kind: Lamp, at: (0, 0), flip: true)], signs: [(at: (0, 0), text: "hi")],
    tiles: [(origin: (45, -30.5), scale: 2, rows: ["#+. 07", ""])],
)"##;

/// Each field of what moves and hurts.
const MOVING: [&str; 5] = [
    "runs: [(points: [(0, 0), (5, 0)], motion: (by: (1.5, -2), period_ms: 900, pause_ms: 10, phase: 0.25))]",
    "footholds: [(id: 1, from: (0, 0), to: (9, 0), motion: (by: (1, 2), period_ms: 900))]",
    "ladders: [(x: 1, top: 2, bottom: 3, motion: (by: (1, 2), period_ms: 900))]",
    "hazards: [(from: (0, 0), to: (1, 1), damage: 3, look: Saw, sends_back: true, motion: (by: (1, 2), period_ms: 900), blink: (period_ms: 200, on_ms: 50, phase: 1))]",
    "checkpoints: [(1, 2)]",
];

#[test]
fn what_moves_and_hurts_is_saved_whole() {
    for field in MOVING {
        assert_has(
            Map::from_ron(&format!("({field})"))
                .unwrap()
                .to_ron()
                .split_whitespace()
                .collect::<String>()
                .replace(",]", "]"),
            &[&field.replace(' ', "")],
        );
    }
}

#[test]
fn a_motion_that_cannot_be_is_refused_with_its_cause() {
    let refused =
        |timing: &str| refusal(&format!("(ladders: [(x: 1, top: 2, bottom: 3, motion: (by: (1, 2), {timing}))])"));
    assert_has(refused("period_ms: 0"), &["m.ron:1:", "a period is from 100"]);
    assert_has(refused("period_ms: 900, pause_ms: 450"), &["m.ron", "no time to move"]);
    assert_has(refused("period_ms: 900, phase: 90"), &["from 0 to 1"]);
    assert_has(refused("period: 900"), &["period_ms"]);
}

#[test]
fn any_map_survives_saving_and_loading_and_saves_the_same_bytes() {
    let built_in = Level::built_in_names().map(|name| (*Level::open(name).unwrap().map).clone());
    for map in built_in.chain([Map::default(), Map::from_ron(EVERYTHING).unwrap()]) {
        let loaded = Map::from_ron(&map.to_ron()).unwrap();
        assert_eq!((&loaded, loaded.to_ron()), (&map, map.to_ron()));
    }
}

#[test]
fn a_foothold_is_saved_on_one_line_without_its_defaults() {
    let map = Map::from_ron(
        "(footholds: [(id: 1, from: (0, 0), to: (9.5, 0), next: 2), (id: 2, from: (9.5, 0), to: (20, 0))])",
    )
    .unwrap();
    let lines =
        "        (id: 1, from: (0, 0), to: (9.5, 0), next: 2),\n        (id: 2, from: (9.5, 0), to: (20, 0)),\n";
    assert_eq!(map.to_ron(), format!("(\n    version: 3,\n    footholds: [\n{lines}    ],\n)\n"));
}

#[test]
fn runs_imply_ids_and_links() {
    let runs = "runs: [(points: [(0, 0), (5, 0), (5, 0), (9, 0)]), (points: [(9, 0), (20, 0)]), (id: 50, points: [(0, 9), (5, 9), (5, 20)], closed: true)]";
    let segments =
        Map::from_ron(&format!("(footholds: [(id: 3, from: (0, 0), to: (1, 1))], {runs})")).unwrap().segments();
    let links: Vec<_> = segments.iter().map(|segment| (segment.prev, segment.id, segment.next)).collect();
    assert_eq!(links, [(0, 3, 0), (0, 4, 5), (4, 5, 6), (5, 6, 0), (52, 50, 51), (50, 51, 52), (51, 52, 50)]);
}

#[test]
fn a_mistake_has_its_place_an_excerpt_and_a_suggestion() {
    assert_has(
        refusal("(\r\n  spawns: [(0, 0)],\r\n  laders: [],\r\n)"),
        &["m.ron:3:3:", "did you mean `ladders`?", "3 |   laders: [],", "^"],
    );
    assert_has(refusal("(hide: [Grund])"), &["did you mean `Ground`?"]);
    assert_has(refusal("(tiles: [(rows: [\"#x\"])])"), &["'x' is no tile"]);
}

#[test]
fn what_is_past_the_limits_is_refused() {
    assert_has(refusal("(spawns: [(NaN, 0)])"), &["m.ron:1:", "not a finite number"]);
    assert_has(refusal("(spawns: [(-inf, 0)])"), &["not a finite number"]);
    assert_has(refusal("(spawns: [(1000001, 0)])"), &["past the limit"]);
    assert_has(refusal("(friction: 0)"), &["above 0"]);
    assert_has(refusal(&format!("(runs: [(points: [{}])])", "(0,0),".repeat(100_001))), &["past the limit of 100000"]);
    assert_has(refusal(&format!("(spawns: [{}])", "(0,0),".repeat(10_001))), &["10001 spawns"]);
}

#[test]
fn a_newer_version_is_refused_by_name_even_after_a_field_it_added() {
    for text in
        ["(version: 99)", "(lava: [], version: 99)", "Map(lava: [(at: (1, 2), kind: Hot)], version: 99, theme: Cave)"]
    {
        assert_has(refusal(text), &["format version 99 is newer"]);
    }
    assert_has(refusal("// version: 99\n(name: \"version: 98\", laders: [])"), &["did you mean `ladders`"]);
}

#[test]
fn a_damaged_map_is_refused_or_plays() {
    let loaded = Cell::new(0);
    check(6000, damaged(EVERYTHING), |text| {
        if let Ok(level) = Level::from_ron(&text) {
            prop_assert_eq!(Map::from_ron(&level.map.to_ron()), Ok((*level.map).clone()));
            prop_assert_eq!(crate::analysis::soak::soak(&level.geometry, &Default::default(), 50, 1), Ok(()));
            loaded.set(loaded.get() + 1);
        }
        Ok(())
    });
    assert!((100..5000).contains(&loaded.get()), "{loaded:?}");
}

#[test]
fn own_art_and_its_names_survive_saving() {
    let saved = |fields: &str| {
        let map = Map::from_ron(&format!("({fields})")).unwrap();
        assert_eq!(Map::from_ron(&map.to_ron()).unwrap(), map);
        map.to_ron()
    };
    let text = saved(r#"theme: /* cold */ Snow , decor: [(kind: "small_tree", at: (0, 0))]"#);
    assert!(text.contains("theme: Snow,") && text.contains("kind: SmallTree,"), "{text}");
    for fields in [
        "theme: Cave",
        r#"theme: "None""#,
        r#"theme: "달 \"2\"""#,
        r#"music: "a""#,
        "hide: [Ground]",
        r#"pictures: [(art: "a", at: (1, 2), layer: -3, parallax: (0.5, 1), repeat: Both, crop: (0, 0, 4, 4))]"#,
        r#"tilemaps: [(tileset: "a", tile: (8, 8), scale: 2.5, rows: ["0, 12hv .", "", "3d"])]"#,
    ] {
        assert_ne!(saved(fields), saved(""));
    }
    assert_has(refusal(r#"(tilemaps: [(tileset: "a", tile: (8, 8), rows: ["1 #"])])"#), &["`#` is no tile"]);
    assert_has(refusal("(version: 2, theme: 7)"), &["expected a name"]);
}
