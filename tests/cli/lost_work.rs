//! No command destroys a file, a comment or a recording.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use samara::sim::Tuning;

use super::commands::folder;
use super::{command, samara};

const TUNING: &str = "// Floaty.\r\n(\r\n  version: 3,\r\n  set: {\r\n    /* was 2000 */ \"movement.gravity\": 1500, // moon\r\n    \"movement.walk_speed\": 1.4e2\r\n  },\r\n)\r\n";

#[test]
fn an_output_never_takes_the_place_of_other_work() {
    let files = [
        ("t.ron", TUNING),
        ("s.txt", "10 R"),
        ("other.map", "(runs: [(points: [(0, 0), (9, 0)])])"),
        ("locked.log", ""),
        ("sub/a", ""),
    ];
    let folder = folder(&files);
    let mut permissions = fs::metadata(folder.path().join("locked.log")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path().join("locked.log"), permissions).unwrap();
    fs::hard_link(folder.path().join("flat.ron"), folder.path().join("linked.log")).unwrap();
    let cases = [
        ("flat.ron", "the input"),
        ("sub/../flat.ron", "the input"),
        ("linked.log", "the input"),
        ("t.ron", "a tuning"),
        ("s.txt", "a script"),
        ("other.map", "a map"),
        ("locked.log", "read-only"),
        ("sub", "a folder"),
    ];
    for (output, cause) in cases {
        let ran = samara(folder.path(), &format!("sim flat.ron --keys 1 --log {output}"));
        ran.fails(1, cause);
        assert_eq!(ran.out, "");
        if cfg!(feature = "window") {
            samara(folder.path(), &format!("flat.ron --screenshot {output}")).fails(1, cause);
        }
    }
    if cfg!(feature = "window") {
        samara(folder.path(), "--record new.txt --log ./new.txt").fails(1, "would overwrite the recording");
    }
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn only_an_earlier_output_of_the_same_kind_is_replaced_without_force() {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/v2");
    let folder = folder(&[("notes.txt", "Ideas"), ("sheet.json", "{\"frames\": []}")]);
    let here = folder.path();
    ["run.txt", "save.ron"].into_iter().for_each(|file| _ = fs::copy(released.join(file), here.join(file)).unwrap());
    image::RgbaImage::new(2, 2).save(here.join("sheet.png")).unwrap();
    let mut zip = zip::ZipWriter::new(fs::File::create(here.join("by-hand.zip")).unwrap());
    let dated = zip::DateTime::from_date_and_time(2024, 5, 6, 7, 8, 9).unwrap();
    zip.start_file("samara.ron", zip::write::SimpleFileOptions::default().last_modified_time(dated)).unwrap();
    zip.finish().unwrap();
    samara(here, "new g --adventure").ok();
    let windowless = [
        "sim flat.ron --keys 9_A --log",
        "hunt g --until runaway-turnips --record",
        "hunt g --until runaway-turnips --save-to",
        "pack g --out",
        "export flat.ron --out",
    ];
    let in_window = ["flat.ron --screenshot", "flat.ron --record"].into_iter().filter(|_| cfg!(feature = "window"));
    for line in windowless.into_iter().chain(in_window) {
        for file in ["notes.txt", "sheet.json", "sheet.png", "run.txt", "save.ron", "by-hand.zip"] {
            let before = fs::read(here.join(file)).unwrap();
            samara(here, &format!("{line} {file}")).fails(1, "or pass --force");
            assert_eq!(fs::read(here.join(file)).unwrap(), before);
        }
    }
    for line in windowless {
        fs::write(here.join("out"), "Ideas").unwrap();
        ["out --force", "out"].into_iter().for_each(|end| _ = samara(here, &format!("{line} {end}")).ok());
    }
    samara(here, "sim flat.ron --keys 1 --log flat.ron --force").fails(1, "the input");
}

#[test]
fn an_export_never_replaces_an_original_or_an_export_that_holds_one() {
    let folder = folder(&[]);
    let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/v2/game-project/game/Map.wz/Map/Map0");
    fs::copy(original.join("000000007.img.xml"), folder.path().join("7.img.xml")).unwrap();
    samara(folder.path(), "export flat.ron --out 7.img.xml").fails(1, "would overwrite a map");
    (0..2).for_each(|_| _ = samara(folder.path(), "export flat.ron --over 7.img.xml --out 8.img.xml").ok());
    samara(folder.path(), "export flat.ron --out 8.img.xml").fails(1, "NPCs and art");
}

#[test]
fn a_log_is_whole_when_the_reader_leaves_early_and_may_replace_a_log() {
    let folder = folder(&[]);
    let line = "sim flat.ron --keys 5000_A --log a.log";
    samara(folder.path(), line).ok();
    let whole = fs::read_to_string(folder.path().join("a.log")).unwrap();
    fs::write(folder.path().join("a.log"), whole.lines().next().unwrap()).unwrap();
    let mut child = command(folder.path(), line).stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    assert!(child.wait().unwrap().success() && whole.lines().count() > 100);
    assert_eq!(fs::read_to_string(folder.path().join("a.log")).unwrap(), whole);
}

#[test]
fn saving_a_tuning_changes_only_the_values_that_changed() {
    let folder = folder(&[("t.ron", TUNING)]);
    let path = folder.path().join("t.ron");
    let mut tuning = Tuning::load(&path).unwrap();
    tuning.save(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), TUNING);

    tuning.set("movement.gravity", "1600").unwrap();
    tuning.set("movement.jump_speed", "600").unwrap();
    tuning.save(&path).unwrap();
    let expected =
        TUNING.replace("1500", "1600").replace("1.4e2\r\n", "1.4e2,\r\n    \"movement.jump_speed\": 600,\r\n");
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);

    tuning.set("combat.walls_stop_arrows", "false").unwrap();
    tuning.save(&path).unwrap();
    assert_eq!(Tuning::load(&path).unwrap(), tuning);
}

#[test]
fn a_first_release_recording_plays_after_its_folder_has_moved() {
    let folder = folder(&[("runs/run.txt", "@version 1\n@map /gone/game/flat.ron\n1 R\n")]);
    assert_eq!(samara(&folder.path().join("runs"), "sim --script run.txt").ok().json()[0]["foothold"], 1);
}

#[test]
fn import_never_writes_over_its_own_source() {
    samara(folder(&[]).path(), "import flat.ron --out . --force").fails(1, "one of the sources");
}
