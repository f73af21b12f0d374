//! `samara hunt`, and the adventure as a project.

use std::fs;

use serde_json::Value;

use super::quests::{Story, story};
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
            samara(folder.path(), &format!("hunt adventure --rank --level {level} --minutes 3 --seeds 1 --json"))
                .ok()
                .json();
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
    let second = samara(folder.path(), "hunt adventure --save save.ron --seeds 1 --json").ok().json().remove(0);
    let quests = |report: &Value| report["quests"].as_array().unwrap().len();
    assert!(
        quests(&first) == 5
            && first["finished"] == false
            && second["finished"] == true
            && quests(&first) + quests(&second) == 15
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

/// A folder with a flat map for each mob, called `0.ron`, `1.ron` and so on.
fn fields(mobs: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (number, mob) in mobs.iter().enumerate() {
        let map = format!(
            r#"(spawns: [(0, 0)], runs: [(points: [(-400, 0), (900, 0)])], mobs: [(kind: "{mob}", at: (300, 0))])"#
        );
        fs::write(folder.path().join(format!("{number}.ron")), map).unwrap();
    }
    folder
}

#[test]
fn a_mob_s_name_means_that_mob_or_is_refused() {
    let folder = fields(&["acornling", "Acornling ", "acornlng", "Red Slime"]);
    let hunt =
        |map: u32| samara(folder.path(), &format!("hunt {map}.ron --minutes 1 --seeds 1 --json --data twins.ron"));
    fs::write(folder.path().join("twins.ron"), r#"(mobs: [(name: "red-slime"), (name: "redslime")])"#).unwrap();
    let [exact, loose] = [0, 1].map(|map| hunt(map).ok().json().remove(0));
    // An acornling has 1,100 HP, and each 20 are worth 1 EXP.
    assert!(loose["exp"] == 55 * exact["kills"].as_u64().unwrap() && loose["exp"] != 0 && loose["stand_ins"].is_null());
    hunt(2).fails(1, "2.ron: unknown mob `acornlng`; did you mean `acornling`?");
    hunt(3).fails(1, "could be `red-slime` or `redslime`");
    assert!(samara(folder.path(), "damage shot --count 1 --target Frost_Ram").ok().out.contains("frostram: level 70"));
    samara(folder.path(), "damage shot --target RedSlime --data twins.ron").fails(1, "could be");
}

#[test]
fn quests_and_drops_find_a_mob_as_maps_do() {
    let loose = story(&[r#"needs: [Defeat("GRUB", 2), Bring("scarf", 1)]"#]);
    let loose = Story { items: r#"(name: "scarf")"#, drops: r#"(item: "scarf", mob: "Grub", chance: 100)"#, ..loose };
    loose.clone().maps(&[("yard", r#"mobs: [(kind: " gRub", at: (600, 0))]"#)]).finishes();
    let typo = Story { drops: r#"(item: "scarf", mob: "grb", chance: 100)"#, ..loose };
    typo.run("hunt story").fails(1, "data.ron: unknown mob `grb`; did you mean `grub`?");
}

#[test]
fn a_figure_that_rests_on_a_stand_in_says_so_and_no_boss_stands_in() {
    let folder = fields(&["8800000", "acornling"]);
    let hunt = |flags: &str| samara(folder.path(), &format!("hunt 0.ron --minutes 1 --seeds 1{flags}")).ok();
    assert_eq!(hunt(" --json").json()[0]["stand_ins"], serde_json::json!({"8800000": "frostram"}));
    assert!(
        ["", " 1.ron"]
            .iter()
            .all(|flags| hunt(flags).out.contains("stand-ins, not on the mobs' own stats: `frostram` for `8800000`"))
    );
    let bosses = r#"(version: 2, mobs: [(name: "frostram", boss: true, exp: 7), (name: "king", boss: true, exp: 7)])"#;
    fs::write(folder.path().join("bosses.ron"), bosses).unwrap();
    let report = hunt(" --json --data bosses.ron").json().remove(0);
    // The built-in frostram has 15,000 HP.
    assert!(report["exp"] == 750 * report["kills"].as_u64().unwrap() && report["exp"] != 0, "{report}");
}

#[test]
fn a_rate_is_a_mean_with_a_range_and_a_recording_is_of_the_first_seed() {
    let folder = tempfile::tempdir().unwrap();
    let hunt = |flags: &str| {
        samara(folder.path(), &format!("hunt hunting-field --minutes 2 --json{flags}")).ok().json().remove(0)
    };
    let rates =
        |report: &Value| ["_low", "", "_high"].map(|end| report[format!("exp_per_hour{end}")].as_f64().unwrap());
    let (usual, one, two) = (hunt(""), hunt(" --seeds 1"), hunt(" --seeds 2 --record run.txt"));
    assert!(usual["seeds"] == 5 && rates(&usual).is_sorted_by(|a, b| a < b), "{usual}");
    // Each of two values lies one standard error from their mean, and Student's t for them is 12.706.
    let ([_, first, _], [_, mean, high]) = (rates(&one), rates(&two));
    assert!(first != mean && (high - mean - 12.706 * (first - mean).abs()).abs() < 1e-3, "{one} {two}");
    assert_eq!(one["kills"], kills_in(&samara(folder.path(), "sim --script run.txt").ok().json()));
}

#[test]
fn a_ranking_says_which_places_it_cannot_tell_apart() {
    let folder = fields(&["thistlehog", "thistlehog", "dummy"]);
    let line = "hunt 0.ron 1.ron 2.ron --minutes 1";
    let ties =
        samara(folder.path(), &format!("{line} --json")).ok().json().into_iter().map(|it| it["tied_with"].to_string());
    assert_eq!(Vec::from_iter(ties), [r#"["1"]"#, r#"["0"]"#, "[]"]);
    assert!(samara(folder.path(), line).ok().out.ends_with("\n0 cannot be told apart from 1\n"));
}

#[test]
fn a_hunt_never_runs_out_of_arrows() {
    // At 10 ticks a shot, 10,000 arrows last 50 minutes. The mob is across a gap, where a swing cannot reach it.
    let flags = "--seeds 1 --record run.txt --set combat.bow_ms=300 --set combat.arrow_drop_chance=0";
    let ledge = r#"runs: [(points: [(250, 0), (300, 0)])], mobs: [(kind: "grub", at: (275, 0))]"#;
    let folder = Story { grub: "exp: 1, respawn_ms: 0", ..story(&[]) }.maps(&[("yard", ledge)]).write();
    let yard = folder.path().join("story/maps/yard.ron");
    let map = fs::read_to_string(&yard).unwrap().replace("(900, 0)", "(20, 0)");
    fs::write(&yard, &map).unwrap();
    fs::write(folder.path().join("lone.ron"), map.replace("grub", "acornling")).unwrap();
    fs::write(folder.path().join("quick.ron"), r#"(mobs: [(name: "acornling", hp: 5, respawn_ms: 0)])"#).unwrap();
    for hunt in [
        "story --level 2 --minutes 80",
        "story --minutes 12 --save-to save.ron",
        "lone.ron --data quick.ron --minutes 12",
    ] {
        let report = samara(folder.path(), &format!("hunt {hunt} {flags} --json")).ok().json().remove(0);
        let kills =
            Vec::from_iter(report["by_minute"].as_array().unwrap().iter().map(|it| it["kills"].as_f64().unwrap()));
        assert!(kills[kills.len() - 1] - kills[kills.len() - 2] > 0.8 * (kills[1] - kills[0]), "{hunt}: {kills:?}");
    }
    assert!(fs::read_to_string(folder.path().join("save.ron")).unwrap().contains("arrows: 500,"));
}
