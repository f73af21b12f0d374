use std::cell::Cell;

use proptest::prelude::*;

use super::timeline::Timeline;
use super::*;
use crate::plumbing::constants::Sections;
use crate::testing::{FLAT, Scene, assert_at, assert_has, check, damaged, play};

#[test]
fn scripts_take_either_case_comments_and_both_separators() {
    let script: Script = "\u{feff}@version 1\r\n2 r j # run; not a step\r\n1;0 L;\t1 A 3\n".parse().unwrap();
    let (run, shoot) = (Keys::RIGHT | Keys::JUMP, Keys::ATTACK | Keys::skill(3));
    assert_eq!(script.keys().collect::<Vec<_>>(), [run, run, Keys::NONE, shoot]);
}

#[test]
fn a_script_survives_being_written_out() {
    let text = "@version 3\n@map \"a;b#c\"\n@preset v83\n@data (skills: [(name: \"shot\", title: \"a;b\")])\n@seed 1,2,3\n@mobs off\n3 L J\n@at 0.1,-5\n@set movement.gravity=9\n7\n";
    assert_eq!(text.parse::<Script>().unwrap().to_string(), text);
}

#[test]
fn a_bad_script_names_its_line() {
    let cases = [
        ("R 5", "tick count"),
        ("5 Z", "not a key"),
        ("5 R 25", "not a key"),
        ("@sed 1", "did you mean `seed`"),
        ("@set gravity=1", "`movement.gravity`"),
        ("@at NaN,0", "two numbers"),
        ("@version 99", "newer"),
    ];
    for (step, cause) in cases {
        assert_has(format!("1 R\n2; {step}").parse::<Script>().unwrap_err(), &["line 2, column 4", cause]);
    }
}

#[test]
fn edits_between_steps_take_effect_there() {
    let trace = Scene::flat().trace("2 R; @set movement.walk_speed=50; 1 R; @at 500,0.9; 1; @at 500,-2; 1");
    assert_eq!((trace[1].velocity.x, trace[2].velocity.x), (125.0, 50.0));
    assert_at(trace[3].position, 500.0, 0.0);
    assert_at(trace[4].position, 500.0, -1.1);
}

#[test]
fn a_saved_tuning_names_its_preset_and_only_what_differs() {
    let mut tuning = Tuning::new(Preset::V83);
    for (key, value) in [("movement.gravity", "1800.5"), ("archer.weapon", "crossbow"), ("levels.strafe", "3")] {
        tuning.set(key, value).unwrap();
    }
    let set =
        "        \"movement.gravity\": 1800.5,\n        \"archer.weapon\": Crossbow,\n        \"levels.strafe\": 3,\n";
    assert_eq!(
        tuning.to_ron().unwrap(),
        format!("(\n    version: 3,\n    preset: \"v83\",\n    set: {{\n{set}    }},\n)\n")
    );
    tuning.add_data("(skills: [(name: \"new\", ids: [5], key: 1, max_level: 9, area: Rain(x: 1, y: 2))], mobs: [(name: \"dummy\")])").unwrap();
    tuning.set("levels.new", "4").unwrap();
    assert_eq!(Tuning::from_ron(&tuning.to_ron().unwrap(), None, &Default::default()).as_ref(), Ok(&tuning));

    let mut rebuilt = Tuning::default();
    let script: String = Edit::between(&rebuilt, &tuning).iter().map(|edit| format!("{edit}\n")).collect();
    script.parse::<Script>().unwrap().take_header().iter().for_each(|edit| edit.apply_to_tuning(&mut rebuilt).unwrap());
    assert_eq!(rebuilt, tuning);
}

#[test]
fn a_bad_value_or_key_is_named_with_the_right_one() {
    let refusal = |entry: &str| Tuning::from_ron(&format!("(set: {{\n{entry}}})"), None, &default()).unwrap_err();
    assert_has(refusal("\"movement.gravty\": 1"), &["line 2", "did you mean `movement.gravity`?"]);
    assert_has(refusal("\"movement.gravity\": NaN"), &["movement.gravity must be a number from 1 to 50000"]);
    assert_has(refusal("\"archer.dex\": 1.5"), &["whole number"]);
    assert_has(refusal("\"movement.slopes\": Along"), &["did you mean `AlongX`?"]);
    assert_has(refusal("\"archer.dex\": 1, \"archer.dex\": 2"), &["set twice"]);
}

#[test]
fn damaged_tunings_and_scripts_are_refused_or_play() {
    let tuning = "(version: 1, preset: \"v83\", set: {\"movement.tick_ms\": 20, \"combat.bow_ms\": 100, \"archer.hp\": 10}, data: (mobs: [(name: \"dummy\", hp: 10, speed: 10)]))";
    let script = "@seed 1,2,3\n@at 10,0\n@set movement.gravity=100\n10 R J; 10 A 3";
    let played = Cell::new(0);
    let maybe_damaged = |text: &str| prop_oneof![Just(text.to_owned()), damaged(text)];
    check(1500, (maybe_damaged(tuning), maybe_damaged(script)), |(tuning, script)| {
        if let (Ok(tuning), Ok(script)) = (Tuning::from_ron(&tuning, None, &default()), script.parse::<Script>()) {
            let mut simulation =
                Simulation::new(Start { tuning, ..Scene::with(FLAT, "mobs: [(kind: \"dummy\", at: (90, 0))]").0 });
            if script
                .ticks()
                .take(60)
                .all(|(edits, keys)| simulation.edit(edits).and_then(|()| simulation.tick_players(&keys.0)).is_ok())
            {
                played.set(played.get() + 1);
            }
            prop_assert!(simulation.player().position().is_finite());
        }
        Ok(())
    });
    assert!(played.get() > 300, "{played:?}");
}

#[test]
fn no_value_in_range_breaks_a_fight() {
    let (level, constants) = (Level::open("hunting-field").unwrap(), Tuning::default().constants());
    let extremes = prop::collection::vec(prop::option::weighted(0.25, any::<bool>()), constants.len());
    check(60, extremes, |extremes| {
        let mut tuning = Tuning::default();
        for (constant, extreme) in constants.iter().zip(extremes) {
            if let (crate::plumbing::constants::Kind::Number { min, max, .. }, Some(is_max)) = (constant.kind, extreme)
            {
                tuning.set(&constant.key, &if is_max { max } else { min }.to_string()).unwrap();
            }
        }
        let trace = play(
            &mut Simulation::new(Start { tuning, ..Start::new(level.clone()) }),
            "@at 600,30; 40 R J; 30 3; 30 5; 1 9; 40 A R; 30 6; 30 7",
        );
        prop_assert!(trace.iter().all(|body| body.position().is_finite()));
        Ok(())
    });
}

#[test]
fn a_portal_leads_to_the_map_beside_it_or_says_that_it_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, fields: &str| {
        std::fs::write(folder.path().join(name), format!("(spawns: [(0, 0)], runs: [{FLAT}], {fields})")).unwrap()
    };
    write("a.ron", r#"portals: [(at: (0, 0), to_map: "b", to_portal: "in")]"#);
    write(
        "b.ron",
        r#"name: "B", portals: [(name: "in", at: (700, 0), to_map: "c")], mobs: [(kind: "dummy", at: (0, 0))]"#,
    );
    let mut simulation = Simulation::new(Start::new(Level::open(folder.path().join("a.ron")).unwrap()));
    assert_at(play(&mut simulation, "1 U; 20")[0].position, 700.0, -10.0);
    assert_has(simulation.tick(Keys::UP).unwrap_err(), &["b.ron", "`c`"]);
    assert_eq!((simulation.level().name().as_str(), simulation.player().position.x), ("B", 700.0));
}

#[test]
fn a_script_plays_each_shipped_map_to_its_exit_or_summit() {
    for (map, next) in [
        ("village", "Lanternwood"),
        ("hunting-field", "Frostwing Peak"),
        ("jump-quest", "Frostwing Peak"),
        ("proving-ground", "Samara Village"),
    ] {
        let script = Script::load(format!("{}/examples/scripts/{map}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let mut simulation = Simulation::new(Start::new(Level::open(map).unwrap()));
        simulation.play(&script).unwrap();
        assert_eq!(simulation.level().name(), next, "{map}");
        assert_eq!(simulation.world_mut().resource::<MapProgress>().reached_goal, map == "jump-quest");
        assert!(!script.to_string().contains("@at") && !script.to_string().contains("@set"));
    }
}

#[test]
fn the_timeline_keeps_five_minutes_and_the_script_keeps_everything() {
    let start = Start::new(Level::open("proving-ground").unwrap());
    let (mut simulation, mut keys) = (Simulation::new(start.clone()), crate::analysis::soak::RandomKeys::new(1));
    let world = simulation.world_mut();
    let mut timeline = Timeline::new(&start, world);
    for _ in 0..30_000 {
        let keys = keys.next().without(Keys::UP);
        let body = run_tick(world, &[keys]).unwrap();
        timeline.record(keys, body, false, world);
    }
    let (first, last) = timeline.span();
    assert!(last == 30_000 && (10_000..12_000).contains(&(last - first)));
    let mut replayed = Simulation::new(start);
    replayed.play(&timeline.script().unwrap()).unwrap();
    assert_eq!(replayed.snapshot(), simulation.snapshot());
}

#[test]
fn a_tour_of_many_maps_is_rewound_only_over_its_last_ones() {
    let start = Start::new(Level::open("village").unwrap());
    let mut simulation = Simulation::new(start.clone());
    let world = simulation.world_mut();
    let mut timeline = Timeline::new(&start, world);
    for _ in 0..100 {
        let body = run_tick(world, &[Keys::RIGHT]).unwrap();
        timeline.record(Keys::RIGHT, body, true, world);
    }
    assert!((24..30).contains(&(100 - timeline.span().0)), "{:?}", timeline.span());
    assert_eq!(timeline.script().unwrap().length(), 100);
}

/// Run with `SAMARA_UPDATE_DOCS=1` to write the page.
#[test]
fn the_reference_of_constants_is_their_descriptions() {
    let (v40, v83) = (Tuning::default(), Tuning::new(Preset::V83));
    let mut page = "# Constants\n\nEvery tuning key, for `--set`, tuning files and the studio. A blank under v83 means the same as v40.\n\
        This page is written from the descriptions in the source, by `SAMARA_UPDATE_DOCS=1 scripts/test`.\n"
        .to_owned();
    for group in v40.constants().chunk_by(|a, b| a.group == b.group) {
        page += &format!(
            "\n## {}\n\n| Key | v40 | v83 | Unit | Takes | What it does |\n|---|---|---|---|---|---|\n",
            group[0].group
        );
        for it in group {
            let (old, new) = (v40.get(&it.key).unwrap(), v83.get(&it.key).unwrap());
            let kind = it.kind.to_string().replace("a number from ", "").replace("a whole number from", "whole,");
            page += &format!(
                "| `{}` | {old} | {} | {} | {kind} | {} |\n",
                it.key,
                if new == old { String::new() } else { new.to_string() },
                it.unit,
                it.description
            );
            assert_eq!(it.kind.parse(&it.key, &old.to_string()), Ok(old));
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/constants.md");
    if std::env::var_os("SAMARA_UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().replace('\r', "") == page,
        "docs/constants.md is out of date: run with SAMARA_UPDATE_DOCS=1"
    );
}

#[test]
fn the_level_baseline_pins_every_movement_constant() {
    let read =
        |file: &str| std::fs::read_to_string(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap();
    let (reference, baseline) = (read("docs/constants.md"), read(".ci/level-baseline.ron"));
    let keys = reference.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next());
    let keys = Vec::from_iter(keys.filter(|key| key.starts_with("movement.")));
    let loose = Vec::from_iter(keys.iter().filter(|key| !baseline.contains(&format!("\"{key}\":"))));
    assert!(!keys.is_empty() && loose.is_empty(), "add {loose:?} to .ci/level-baseline.ron");
}
