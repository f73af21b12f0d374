//! A name means the same map or file in a folder and in a pack, however it is spelt.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::samara;

fn map(title: &str, leads_to: &str) -> String {
    let portal = format!("(at: (0, 0), to_map: \"{leads_to}\")");
    format!("(name: \"{title}\", spawns: [(0, 0)], runs: [(points: [(-90, 0), (90, 0)])], portals: [{portal}])")
}

/// A project `g`, whose first map leads to `name`. Each of `files` is a map with its own path for a title.
fn project(name: &str, files: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let put = |path: &str, text: String| {
        let path = folder.path().join("g").join(path);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    };
    put("samara.ron", "(first_map: \"start\")".to_owned());
    put("maps/start.ron", map("start", name));
    files.iter().for_each(|file| put(&format!("maps/{file}"), map(file, file.rsplit('/').next().unwrap())));
    folder
}

fn entered(folder: &Path, project: &str) -> String {
    samara(folder, &format!("sim {project} --keys 1_U")).ok().json()[0]["map"].as_str().unwrap().to_owned()
}

#[test]
fn a_portal_leads_to_the_same_map_in_a_folder_and_in_its_pack() {
    for (name, files) in [
        ("cliffs", &["cliffs.v2.ron"][..]),
        ("cliffs", &["cliffs.RON"]),
        ("cliffs", &["cliffs.ron.txt"]),
        ("cliffs", &["cliffs.map"]),
        ("Cliffs", &["cliffs.ron"]),
        ("cliffs", &["cliffs.ron", "cliffs.old.ron", "backup/cliffs.ron"]),
        ("level1.2", &["level1.2.ron", "level1.1.ron"]),
        ("for\u{ea}t", &["fore\u{302}t.ron"]),
        ("Level 1: cliffs", &["Level 1: cliffs.ron"]),
    ] {
        let folder = project(name, files);
        samara(folder.path(), "pack g --out g.samara").ok();
        assert_eq!(["g", "g.samara"].map(|project| entered(folder.path(), project)), [files[0]; 2]);
    }
}

#[test]
fn an_unknown_or_ambiguous_name_is_an_error() {
    for (name, files, cause) in [
        ("level1", &["level1.1.ron", "level1.2.ron"][..], "could be `level1.1.ron` or `level1.2.ron`"),
        ("level1.2", &["level1.1.ron"], "did you mean `level1.1`"),
        ("cliffs", &["cliffs.ron.bak", "backup/cliffs.ron"], "map `cliffs` is not beside this one"),
    ] {
        let folder = project(name, files);
        for line in ["check g", "sim g --keys 1_U", "pack g --out g.samara"] {
            samara(folder.path(), line).fails(1, cause);
        }
    }
}

#[test]
fn a_first_map_and_a_save_find_the_exact_name() {
    let folder = project("start", &["level1.1.ron", "level1.2.ron"]);
    fs::write(folder.path().join("g/samara.ron"), "(first_map: \"level1.2\")").unwrap();
    assert!(samara(folder.path(), "route g --to 1").ok().out.contains("level1.2.ron"));

    samara(folder.path(), "new adv --adventure").ok();
    let maps = folder.path().join("adv/maps");
    fs::create_dir(maps.join("backup")).unwrap();
    for old in ["frost-pass.old.ron", "backup/frost-pass.ron"] {
        fs::write(maps.join(old), "(runs: [(id: 777, points: [(-900, -10), (900, -10)])])").unwrap();
    }
    let hero = "(hp: 9, mp: 9, arrows: 9, coins: 0, progress: (level: 11, skills: {\"gone\": 4}))";
    fs::write(folder.path().join("s.ron"), format!("(version: 1, map: \"frost-pass\", at: (100, -10), hero: {hero})"))
        .unwrap();
    let ran = samara(folder.path(), "sim adv --save s.ron --keys 30").ok();
    assert!(ran.json()[29]["foothold"] != 777 && ran.err.contains("4 of your skill points"), "{}", ran.err);
}

#[test]
fn a_project_s_paths_and_pictures_are_found_in_any_letter_case() {
    let folder = project("start", &[]);
    let game = folder.path().join("g");
    fs::write(game.join("samara.ron"), "(first_map: \"maps/Start.ron\", tuning: \"Feel.RON\")").unwrap();
    fs::write(game.join("feel.ron"), "(set: {\"movement.walk_speed\": 50})").unwrap();
    fs::create_dir_all(game.join("Art/pictures")).unwrap();
    for name in ["sun.png", "cafe\u{301}.png"] {
        image::RgbaImage::new(2, 2).save(game.join("Art/pictures").join(name)).unwrap();
    }
    let pictures =
        "pictures: [(art: \"../art/Pictures/SUN.png\", at: (0, 0)), (art: \"pictures/Caf\u{e9}\", at: (0, 0))], runs:";
    fs::write(game.join("maps/start.ron"), map("start", "start").replace("runs:", pictures)).unwrap();
    samara(folder.path(), "pack g --out g.samara").ok();
    for project in ["g", "g.samara"] {
        samara(folder.path(), &format!("check {project}")).ok();
        assert_eq!(samara(folder.path(), &format!("sim {project} --keys 1_R")).ok().json()[0]["vx"], 50.0);
    }
    image::RgbaImage::new(2, 2).save(game.join("Art/pictures/s_un.png")).unwrap();
    samara(folder.path(), "check g").fails(1, "could be `pictures/s_un` or `pictures/sun`");
}

#[test]
fn a_slip_in_typed_ron_is_named() {
    let folder = project("start", &[]);
    for (typed, cause) in [
        ("hp: 4000.0", "whole number"),
        ("hp: 4,000", "no comma"),
        ("speed: 1,5", "no comma"),
        ("hp:\u{a0}4000", "no-break"),
        ("\n\u{a0}\u{a0}hp: 4000", "no-break"),
        ("hp: 4000\u{a0}", "no-break"),
        ("title: \u{201c}A\u{201d}", "curly quotes"),
        ("speed: \u{2212}4", "plain minus"),
    ] {
        fs::write(folder.path().join("d.ron"), format!("(mobs: [(name: \"a\", {typed})])")).unwrap();
        samara(folder.path(), "measure --data d.ron").fails(1, cause);
    }
    for path in [r"C:\Nexon\MapleStory", r"C:\temp\new"] {
        fs::write(folder.path().join("g/samara.ron"), format!("(first_map: \"start\", game: \"{path}\")")).unwrap();
        samara(folder.path(), "check g").fails(1, "\"C:/Games\"");
    }
}
