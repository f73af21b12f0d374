//! Classes and parties, from the command line.

use std::fs;

use super::samara;

const CLASSES: [&str; 4] = ["archer", "warrior", "magician", "thief"];

#[test]
fn every_class_finishes_the_adventure_in_about_the_same_time() {
    let folder = tempfile::tempdir().unwrap();
    let lines = samara(folder.path(), "hunt adventure --class all --json").ok().json();
    assert!(lines.len() == 4 && lines.iter().all(|line| line["finished"] == true), "{lines:?}");
    let minutes = || lines.iter().map(|line| line["minutes"].as_f64().unwrap());
    let (least, most) = (minutes().fold(f64::MAX, f64::min), minutes().fold(0.0, f64::max));
    assert!(most <= 1.3 * least, "{least} to {most} minutes");
}

#[test]
fn the_verifier_stays_in_step_through_a_whole_adventure() {
    let folder = tempfile::tempdir().unwrap();
    for class in &CLASSES[1..] {
        samara(folder.path(), &format!("hunt adventure --class {class} --record run.txt")).ok();
        samara(folder.path(), "sim --script run.txt --log log.jsonl").ok();
        let totals = samara(folder.path(), "verify log.jsonl").ok().out;
        assert!(totals.contains(" 0 recovered") && totals.contains(" 0 desync"), "{class}: {totals}");
    }
}

#[test]
fn a_party_is_traced_and_its_packets_are_verified() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("keys.txt"), "20 R | L\n@join magician\n99 R | R | R\n600 R 1 | R 1 | R 2").unwrap();
    let line = "sim hunting-field --with-mobs --class warrior,thief --script keys.txt --log log.jsonl";
    let trace = samara(folder.path(), line).ok().json();
    let players = |tick: usize| trace[tick]["players"].as_array().unwrap();
    assert!(players(19)[0]["x"].as_f64() > players(19)[1]["x"].as_f64() && players(20).len() == 3);
    samara(folder.path(), "verify log.jsonl").ok();
    samara(folder.path(), "sim village --class wizard --keys 1").fails(1, "warrior");
}

#[test]
fn reach_says_that_a_ledge_needs_haste() {
    let folder = tempfile::tempdir().unwrap();
    let map =
        "(spawns: [(0, 0)], runs: [(id: 1, points: [(-300, 0), (300, 0)]), (id: 7, points: [(0, -100), (90, -100)])])";
    fs::write(folder.path().join("ledge.ron"), map).unwrap();
    let needs = |class: &str| {
        samara(folder.path(), &format!("reach ledge.ron --class {class} --json")).json()[0]["needs"].to_string()
    };
    assert_eq!(CLASSES.map(needs), ["null", "null", r#"{"teleport":[7]}"#, r#"{"haste":[7]}"#]);
}

#[test]
fn an_examples_own_class_hunts_with_no_packet_ids() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    let example = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/pixel-quest");
    for file in ["samara.ron", "data.ron", "maps/crater.ron"] {
        fs::copy(example.join(file), folder.path().join(file)).unwrap();
    }
    let report =
        samara(folder.path(), "hunt . --class tinker --minutes 3 --json --record run.txt").ok().json().remove(0);
    assert!(report["kills"].as_u64() > Some(10), "{report}");
    samara(folder.path(), "sim --script run.txt --log log.jsonl").ok();
    samara(folder.path(), "verify log.jsonl").ok();
}
