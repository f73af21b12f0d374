use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::samara;

fn project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    assert!(samara(folder.path(), "new game").ok().out.contains("samara game --studio edit"));
    folder
}

fn replace_in(path: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(old));
    fs::write(path, text.replace(old, new)).unwrap();
}

#[test]
fn a_new_project_is_sound_and_replaces_nothing() {
    let folder = project();
    assert_eq!(samara(folder.path(), "check --strict --soak 2000 game").ok().out.lines().count(), 2);
    let reports = samara(folder.path(), "reach game --json").ok().json();
    assert_eq!(
        reports.iter().map(|it| (it["map"].as_str().unwrap(), it["unreachable"].to_string())).collect::<Vec<_>>(),
        [("cliffs", "[]".to_owned()), ("glade", "[]".to_owned())]
    );
    assert_eq!(samara(folder.path(), "sim game --at 1080,-40 --keys 1_U").ok().json()[0]["map"], "The Cliffs");
    samara(folder.path(), "new game").fails(1, "already in use");
}

#[test]
fn a_new_game_of_each_class_passes_the_check_and_the_bot_finishes_it() {
    let folder = tempfile::tempdir().unwrap();
    for class in ["archer", "warrior", "magician", "thief"] {
        samara(folder.path(), &format!("new {class} --class {class}")).ok();
        samara(folder.path(), &format!("check --strict {class}")).ok();
        let hunt = &samara(folder.path(), &format!("hunt {class} --json")).ok().json()[0];
        assert_eq!((hunt["class"].as_str(), hunt["finished"].as_bool()), (Some(class), Some(true)));
    }
    samara(folder.path(), "new other --class worrier").fails(1, "did you mean `warrior`");
    assert!(!folder.path().join("other").exists());
}

#[test]
fn the_harbour_example_passes_the_check_and_the_bot_finishes_it() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    samara(&examples, "check --strict harbour").ok();
    assert_eq!(samara(&examples, "hunt harbour --seeds 2 --json").ok().json()[0]["finished"], true);
}

#[test]
fn a_misspelt_field_is_the_one_error_and_its_map_is_not_called_unknown() {
    let folder = tempfile::tempdir().unwrap();
    samara(folder.path(), "new game --adventure").ok();
    replace_in(&folder.path().join("game/maps/orchard.ron"), "spawns:", "spwans:");
    let ran = samara(folder.path(), "check game");
    let text = format!("{}{}", ran.out, ran.err);
    let first = text.lines().find(|line| line.contains("error")).unwrap();
    assert!(first.contains("spwans") && !text.contains("unknown map"), "{text}");
}

#[test]
fn a_map_in_a_project_gets_its_tuning_and_flags_still_win() {
    let folder = project();
    fs::rename(folder.path().join("game"), folder.path().join("moved")).unwrap();
    replace_in(&folder.path().join("moved/tuning.ron"), "set: {", "set: {\"movement.walk_speed\": 50,");
    fs::write(folder.path().join("typed.txt"), "@set movement.gravity=9\n1 R").unwrap();
    fs::write(folder.path().join("recorded.txt"), "@map moved/maps/glade.ron\n@preset v40\n1 R").unwrap();
    let speed = |inside: &str, line: &str| samara(&folder.path().join(inside), line).ok().json()[0]["vx"].clone();
    assert_eq!(speed("", "sim moved --keys 1_R"), 50.0);
    assert_eq!(speed("", "sim moved/samara.ron --script typed.txt"), 50.0);
    assert_eq!(speed("moved/maps", "sim cliffs.ron --keys 1_R"), 50.0);
    assert_eq!(speed("moved", "sim . --keys 1_R --set movement.walk_speed=70"), 70.0);
    assert_eq!(speed("", "sim --script recorded.txt"), 125.0);
}

#[test]
fn check_fails_on_a_broken_portal_or_project_file() {
    for (file, old, new, cause) in [
        ("maps/cliffs.ron", "name: \"to-glade\"", "name: \"x\"", "leads to portal `to-glade`, which does not exist"),
        ("maps/glade.ron", "to_map: \"cliffs\"", "to_map: \"gone\"", "map `gone` is not beside this one"),
        ("samara.ron", "\"glade\"", "\"glad\"", "did you mean `glade`"),
        ("samara.ron", "\"data.ron\"", "\"../data.ron\"", "inside the project"),
        ("samara.ron", "version: 3", "version: 9", "version 9 is newer"),
        ("data.ron", "hp: 4000", "hp: 0", "data.ron"),
    ] {
        let folder = project();
        replace_in(&folder.path().join("game").join(file), old, new);
        samara(folder.path(), "check game").fails(1, cause);
    }
}

#[test]
fn export_writes_over_none_of_its_inputs() {
    let folder = project();
    let ran = samara(folder.path(), "export game --out 1.img.xml").ok();
    assert!(ran.err.contains("signs") && ran.err.contains("`big-acorn`"));
    samara(folder.path(), "export game --over 1.img.xml --out ./1.img.xml").fails(1, "the input");
    samara(folder.path(), "export game --out game/maps/cliffs.ron").fails(1, "a map");
    samara(folder.path(), "export game --over game/maps/cliffs.ron --out 2.xml").fails(1, "HaRepacker XML");
    assert_eq!(samara(folder.path(), "sim 1.img.xml --keys 1").ok().json()[0]["foothold"], 1);
}

#[test]
fn new_goes_on_after_a_failed_attempt_and_stops_at_anyone_s_work() {
    let folder = project();
    let game = folder.path().join("game");
    let first = fs::read_to_string(game.join("samara.ron")).unwrap();
    ["samara.ron", "tuning.ron"].into_iter().for_each(|file| fs::remove_file(game.join(file)).unwrap());
    samara(folder.path(), "new game").ok();
    assert_ne!(fs::read_to_string(game.join("samara.ron")).unwrap(), first, "each has an identity of its own");
    fs::remove_file(game.join("samara.ron")).unwrap();
    replace_in(&game.join("maps/glade.ron"), "to-cliffs", "mine");
    samara(folder.path(), "new game").fails(1, "already in use");
}

#[test]
fn a_tuning_s_mobs_win_over_the_project_s_and_data_wins_over_both() {
    let folder = project();
    let mob = |hp: u32| format!("(mobs: [(name: \"big-acorn\", hp: {hp})])");
    fs::write(folder.path().join("t.ron"), format!("(preset: \"v40\", data: {})", mob(500))).unwrap();
    fs::write(folder.path().join("d.ron"), mob(700)).unwrap();
    for (flags, hp) in [("", "4000 HP"), (" --tuning t.ron", "500 HP"), (" --tuning t.ron --data d.ron", "700 HP")] {
        let said = samara(folder.path(), &format!("damage shot --project game --target big-acorn{flags}")).ok().out;
        assert!(said.contains(hp), "{said}");
    }
    samara(folder.path(), "sim t.ron --keys 1").fails(1, "pass it with --tuning");
}

#[test]
fn a_mistyped_mob_and_a_broken_map_behind_a_portal_are_failures() {
    let folder = project();
    let (cliffs, through) =
        (folder.path().join("game/maps/cliffs.ron"), "sim game --with-mobs --at 1080,-40 --keys 1_U");
    replace_in(&cliffs, "ladders: [", "mobs: [(kind: \"big-acron\", at: (500, 0))], ladders: [");
    for line in ["check game", "sim game/maps/cliffs.ron --with-mobs --keys 1", through] {
        samara(folder.path(), line).fails(1, "did you mean `big-acorn`");
    }
    fs::write(&cliffs, "(runs: [oops").unwrap();
    samara(folder.path(), through).fails(1, "cliffs.ron:1:");
}

#[test]
fn check_does_not_call_a_map_ok_whose_goal_is_out_of_reach() {
    let folder = tempfile::tempdir().unwrap();
    let runs = "(points: [(0, 0), (90, 0)]), (points: [(0, -900), (90, -900)])";
    fs::write(folder.path().join("a.ron"), format!("(spawns: [(0, 0)], runs: [{runs}], goal: (40, -900))")).unwrap();
    assert_eq!(samara(folder.path(), "check a.ron").out, "a.ron: goal or exit out of reach, 1 warning\n");
}
