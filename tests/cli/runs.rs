//! A playtester's run, on the command line.

use std::fs;
use std::path::PathBuf;

use super::{command, finish, samara};

/// The run was saved in a browser, from the pack of `adventure-project`.
fn released() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/released/v2")
}

#[test]
fn a_run_replays_to_its_end_with_the_project_or_its_pack() {
    for project in ["adventure-project", "errand.samara"] {
        let ran = samara(&released(), &format!("sim {project} --script run.txt")).ok();
        assert!(ran.err.is_empty() && ran.out.contains("hits"), "{}", ran.err);
    }
}

#[test]
fn a_run_says_what_is_not_as_it_was() {
    samara(&released(), "sim --script run.txt").fails(1, "run.txt: is a run of the project `Errand`: open that");
    samara(&released(), "sim art-project --script run.txt").fails(1, "`yard.ron`, which this one does not have");
    samara(&released(), "sim errand.samara --script run.txt --set movement.walk_speed=99")
        .fails(1, "this replay ends at");

    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    let warnings = |file: &str, old: &str, new: &str| {
        for name in ["samara.ron", "data.ron", "maps/yard.ron"] {
            let text = fs::read_to_string(released().join("adventure-project").join(name)).unwrap();
            assert!(name != file || text.contains(old));
            fs::write(folder.path().join(name), if name == file { text.replace(old, new) } else { text }).unwrap();
        }
        finish(command(&released(), "sim --script run.txt").arg(folder.path())).ok().err
    };
    assert_eq!(warnings("maps/yard.ron", "runs:", "// A comment.\r\n runs:"), "");
    assert!(warnings("maps/yard.ron", "900", "950").contains("the project `Errand` has changed"));
    assert!(warnings("data.ron", "hp: 30", "hp: 31").contains("the project `Errand` has changed"));

    let other = "(version: 1, name: \"Chore\", first_map: \"yard\", data: \"data.ron\")";
    fs::write(folder.path().join("samara.ron"), other).unwrap();
    finish(command(&released(), "sim --script run.txt").arg(folder.path()))
        .fails(0, "in the project `Errand` and not in `Chore`");
}

#[test]
fn a_typed_end_is_checked_and_changes_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    samara(folder.path(), "new g").ok();
    for map in ["g", "g/maps/cliffs.ron"] {
        let plain = samara(folder.path(), &format!("sim {map} --with-mobs --keys 10_R")).ok();
        let [x, y] = ["x", "y"].map(|axis| plain.json()[9][axis].as_f64().unwrap());
        let line = format!("sim {map} --with-mobs --script end.txt");
        fs::write(folder.path().join("end.txt"), format!("@end {x:.1},{y:.1}\n10 R")).unwrap();
        assert_eq!(samara(folder.path(), &line).ok().out, plain.out);
        fs::write(folder.path().join("end.txt"), "@end 999,0\n10 R").unwrap();
        samara(folder.path(), &line).fails(1, "this replay ends at");
    }
}

#[test]
fn a_recording_starts_in_its_own_map_when_its_project_or_a_copy_is_named() {
    let folder = tempfile::tempdir().unwrap();
    ["g", "copy"].into_iter().for_each(|name| _ = samara(folder.path(), &format!("new {name}")).ok());
    let cliffs = folder.path().join("g/maps/cliffs.ron");
    let with_mob = "mobs: [(kind: \"acornling\", at: (500, 0))], ladders: [";
    fs::write(&cliffs, fs::read_to_string(&cliffs).unwrap().replace("ladders: [", with_mob)).unwrap();
    fs::copy(&cliffs, folder.path().join("copy/maps/cliffs.ron")).unwrap();
    samara(folder.path(), "hunt g/maps/cliffs.ron --minutes 1 --record run.txt").ok();
    let alone = samara(folder.path(), "sim --script run.txt").ok().out;
    assert!(alone.contains("kills"));
    for project in ["g", "copy"] {
        assert!(samara(folder.path(), &format!("sim {project} --script run.txt")).ok().out == alone, "{project}");
    }
}

#[test]
fn a_route_names_no_folder_of_this_machine_and_still_plays() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("game")).unwrap();
    fs::write(folder.path().join("a.ron"), "(runs: [(points: [(0, 0), (90, 0)])])").unwrap();
    let (map, game) = (folder.path().join("a.ron"), released().join("game-project/game"));
    let route = finish(command(folder.path(), "route --to 1").arg(&map).arg("--game").arg(&game)).ok().out;
    assert!(route.contains("@map a.ron\n") && !route.contains('/'), "{route}");
    fs::write(folder.path().join("route.txt"), route).unwrap();
    samara(folder.path(), "sim --script route.txt").fails(1, "--game FOLDER");
    finish(command(folder.path(), "sim --script route.txt --game").arg(&game)).ok();
}

#[test]
fn a_set_flag_holds_for_an_adventure_s_hero_and_for_its_recording() {
    let folder = tempfile::tempdir().unwrap();
    samara(folder.path(), "new adv --adventure").ok();
    let line = "hunt adv/maps/orchard.ron --level 3 --minutes 1 --record run.txt";
    let hardest = |flags: &str| {
        samara(folder.path(), &format!("{line}{flags}")).ok();
        let trace = samara(folder.path(), "sim --script run.txt").ok().json();
        trace.iter().filter_map(|line| line["hits"][0]["damage"].as_u64()).max().unwrap()
    };
    assert!(hardest(" --set archer.weapon_attack=500") > 10 * hardest(""));
}
