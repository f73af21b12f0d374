//! Files as each released format saved them. They are never edited: a new version adds a folder.

use std::fs;
use std::path::PathBuf;

use super::{command, finish, samara};

fn v1() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/released/v1")
}

#[test]
fn a_map_of_each_version_opens_whole() {
    for folder in [v1(), v1().with_file_name("v2")] {
        let out = tempfile::tempdir().unwrap();
        finish(command(&folder, "import map.ron --out").arg(out.path())).ok();
        let [old, new] = [&folder, out.path()].map(|folder| fs::read_to_string(folder.join("map.ron")).unwrap());
        let lost: Vec<&str> = old.lines().filter(|line| !line.contains("version") && !new.contains(line)).collect();
        assert!(lost.is_empty(), "{lost:?}");
    }
}

#[test]
fn a_version_1_tuning_opens_with_its_skill() {
    let jump = samara(&v1(), "sim proving-ground --tuning tuning.ron --keys 1_J").ok().json();
    assert_eq!(jump[0]["vy"], -620.0 + 2000.0 * 0.03);
    let packets = samara(&v1(), "damage volley --tuning tuning.ron --count 1 --json").ok().json();
    assert_eq!(packets[0]["hits"][0].as_array().unwrap().len(), 3);
}

#[test]
fn a_version_1_script_plays() {
    let trace = samara(&v1(), "sim --script script.txt").ok().json();
    assert_eq!((trace.len(), trace[1]["x"].as_f64(), trace[2]["x"].as_f64()), (4, Some(10.0), Some(-40.0)));
}

#[test]
fn every_released_key_can_be_set() {
    let keys =
        ["v1", "v2"].map(|name| fs::read_to_string(v1().with_file_name(name).join("keys.txt")).unwrap()).concat();
    assert!(keys.lines().count() > 100);
    finish(command(&v1(), "measure").args(keys.lines().flat_map(|setting| ["--set", setting]))).ok();
}

#[test]
fn a_version_2_script_and_tuning_open() {
    let hits = |flags: &str| {
        let ran = samara(&v1().with_file_name("v2"), &format!("sim --script script.txt{flags}")).ok();
        assert_eq!(ran.err, "", "the checksum of an unchanged map must stay the same");
        ran.out.contains("hits")
    };
    assert_eq!((hits(""), hits(" --tuning tuning.ron")), (false, true));
}

#[test]
fn a_project_opens_with_its_tuning_its_data_and_a_version_2_map() {
    let v2 = v1().with_file_name("v2");
    samara(&v2, "check --strict project").ok();
    let first = samara(&v2, "sim project --keys 1_R").ok().json().remove(0);
    assert_eq!((first["vx"].as_f64(), first["foothold"].as_u64()), (Some(100.0), Some(9)));
}

#[test]
fn a_project_and_a_recording_open_with_their_game_data() {
    for line in ["sim game-project --with-mobs --keys 1", "sim --script game-project/run.txt"] {
        assert_eq!(samara(&v1().with_file_name("v2"), line).ok().json()[0]["hurt"], 9);
    }
}

#[test]
fn a_save_from_the_middle_of_the_adventure_plays_to_the_end() {
    let report = samara(&v1().with_file_name("v2"), "hunt adventure --save save.ron --json").ok().json().remove(0);
    assert!(report["finished"] == true && report["quests"][0]["name"] == "rams", "{report}");
}

#[test]
fn an_adventure_and_its_recording_open() {
    let v2 = v1().with_file_name("v2");
    samara(&v2, "check --strict adventure-project").ok();
    assert_eq!(samara(&v2, "hunt adventure-project --json").ok().json()[0]["finished"], true);
    assert!(samara(&v2, "sim --script adventure-project/run.txt").ok().out.contains(r#""kills":["gnat"]"#));
}

#[test]
fn a_pack_opens() {
    let report = samara(&v1().with_file_name("v2"), "hunt errand.samara --json").ok().json().remove(0);
    assert_eq!(report["finished"], true);
}

#[test]
fn a_packet_log_is_verified() {
    let verdicts = samara(&v1().with_file_name("v2"), "verify packets.jsonl --json").ok().json();
    assert!(verdicts.len() == 4 && verdicts.iter().all(|packet| packet["verdict"] == "ok"), "{verdicts:?}");
}

#[test]
fn version_3_files_open() {
    let v3 = v1().with_file_name("v3");
    samara(&v3, "check --strict project mechanisms.ron").ok();
    assert!(samara(&v3, "sim --script project/run.txt").ok().out.contains(r#""kills":["weed"]"#));
    let report =
        samara(&v3, "hunt harbour.samara --save save.ron --until the-stolen-lamp --seeds 1 --json").ok().json();
    assert_eq!(report[0]["quests"][0]["name"], "missing-cogs");
    for (data, skill) in [("classes.ron", "throw"), ("skills.ron", "lucky-seven")] {
        samara(&v3, &format!("damage {skill} --class thief --data {data} --count 1")).ok();
    }
    let verdicts = samara(&v3, "verify packets.jsonl --json").ok().json();
    assert!(verdicts.len() == 2 && verdicts.iter().all(|packet| packet["verdict"] == "ok"), "{verdicts:?}");
}
