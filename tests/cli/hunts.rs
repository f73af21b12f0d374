//! `samara hunt`, and the adventure as a project.

use std::fs;

use serde_json::Value;

use super::samara;

fn kills_in(trace: &[Value]) -> u64 {
    trace.iter().filter_map(|line| line["kills"].as_array()).map(|kills| kills.len() as u64).sum()
}

#[test]
fn a_recorded_hunt_replays_to_the_same_kills() {
    let folder = tempfile::tempdir().unwrap();
    samara(folder.path(), "new mine --adventure").ok();
    for map in ["hunting-field --level 50", "adventure", "mine/maps/old-mine.ron --level 14"] {
        let report =
            samara(folder.path(), &format!("hunt {map} --minutes 4 --json --record run.txt")).ok().json().remove(0);
        let kills = report["kills"].as_u64().unwrap();
        assert!(kills > 15 && report["deaths"] == 0 && report["by_minute"].as_array().unwrap().len() == 4, "{report}");
        assert_eq!(report["kills_per_minute"], kills as f64 / 4.0);
        assert_eq!(report["exp_per_hour"], report["exp"].as_f64().unwrap() * 15.0);
        assert_eq!(kills_in(&samara(folder.path(), "sim --script run.txt --log log.jsonl").ok().json()), kills);
        samara(folder.path(), "verify log.jsonl").ok();
    }
}

#[test]
fn maps_are_ranked_for_a_build() {
    let folder = tempfile::tempdir().unwrap();
    let ranking = |level: u32| {
        let lines =
            samara(folder.path(), &format!("hunt adventure --rank --level {level} --minutes 3 --json")).ok().json();
        assert!(lines.iter().all(|line| line["level"] == f64::from(level)));
        Vec::from_iter(lines.iter().map(|line| line["map"].as_str().unwrap().to_owned()))
    };
    let (young, old) = (ranking(3), ranking(17));
    let place = |ranking: &[String], map: &str| ranking.iter().position(|it| it == map).unwrap();
    assert!(place(&young, "orchard") < place(&young, "gallery") && old[0] == "gallery", "{young:?} {old:?}");
}

#[test]
fn the_bot_goes_on_from_the_save_that_it_ended_with() {
    let folder = tempfile::tempdir().unwrap();
    let first = samara(folder.path(), "hunt adventure --until canopy --json --save-to save.ron").ok().json().remove(0);
    let second = samara(folder.path(), "hunt adventure --save save.ron --json").ok().json().remove(0);
    let quests = |report: &Value| report["quests"].as_array().unwrap().len();
    assert!(
        quests(&first) == 5
            && first["finished"] == false
            && second["finished"] == true
            && quests(&first) + quests(&second) == 14
    );
    samara(folder.path(), "hunt adventure --record save.ron").fails(1, "would overwrite a save");
    samara(folder.path(), "hunt village --save save.ron").fails(1, "name the project");
}

#[test]
fn check_names_the_data_file_and_what_leads_nowhere() {
    let folder = tempfile::tempdir().unwrap();
    samara(folder.path(), "new mine --adventure").ok();
    samara(folder.path(), "check --strict mine").ok();
    let data = folder.path().join("mine/data.ron");
    let text = fs::read_to_string(&data).unwrap();
    for (from, to, cause) in [
        ("look: Ranger", "look: Rnger", "did you mean `ranger`"),
        (r#"(name: "crystal")"#, r#"(name: "crystal", icon: "cristal")"#, "in `props/items`: unknown animation"),
        (r#"map: "den""#, r#"map: "orchard""#, "data.ron: quest `last-lantern`: it cannot be finished"),
    ] {
        fs::write(&data, text.replace(from, to)).unwrap();
        samara(folder.path(), "check mine").fails(1, cause);
    }
}

#[test]
fn damage_takes_a_level_and_a_project_s_mobs() {
    let folder = tempfile::tempdir().unwrap();
    let out = samara(folder.path(), "damage shot --project adventure --target turniplet").ok().out;
    // (20 × 3.4 + 5) × 17 / 100 at the most, against 22 HP.
    assert!(out.contains(" to 12\n") && out.contains("Spread of that          2 ("), "{out}");
    samara(folder.path(), "damage strafe --level 30").fails(1, "not learned");
    assert!(samara(folder.path(), "damage shot --set archer.level=30").ok().err.contains("--level 30"));
}
