//! The commands, on the game's own data.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::game_files::{ARCHIVE, Container, WITH_PIXELS, floor, pack, saved, small_game};
use super::{command, finish, samara};

/// From the spawn of any of the small game's maps, through its door.
const THROUGH_THE_DOOR: &str = "53_L;10;1_U;5";

#[test]
fn maps_are_listed_and_found_by_id_name_or_street() {
    let folder = saved(&small_game(), ARCHIVE);
    let found = |text: &str| samara(folder.path(), &format!("maps game {text} --json")).ok().json();
    assert_eq!(found("flame CAVE"), [json!({"id": "000020000", "name": "Flame Cave", "street": "Below"})]);
    assert_eq!(["seedling", "road", "9100", "nowhere"].map(|text| found(text).len()), [2, 2, 1, 0]);
    assert_eq!(samara(folder.path(), "maps game/Map.wz").ok().out.lines().count(), 4);
}

#[test]
fn every_command_takes_an_id_and_gives_the_same_from_each_container() {
    let results = |container| {
        let folder = saved(&small_game(), container);
        let run = |line: &str| samara(folder.path(), &format!("{line} --game game")).ok().out;
        run("import 20000 --out ron");
        run("export 100000000 --out town.xml");
        let written =
            ["ron/000020000.ron", "town.xml"].map(|file| fs::read_to_string(folder.path().join(file)).unwrap());
        let sim = format!("sim 100000000 --with-mobs --keys {THROUGH_THE_DOOR};110_R;300_A");
        (
            [&sim, "reach 100000000", "route 20000 --to 2", "check 100010000 --soak 500"]
                .map(|line| run(line).replace(folder.path().to_str().unwrap(), "")),
            written,
        )
    };
    let first = results(Container::Xml(false));
    let ([trace, ..], [ron, _]) = &first;
    assert!(trace.contains(r#""map":"Field east of Seedling Town","map_id":"100010000""#), "{trace}");
    assert!(trace.contains(r#""kills":["100100"]"#));
    assert!(ron.contains("game_id: 20000") && ron.contains("Flame Cave"), "{ron}");
    WITH_PIXELS.into_iter().for_each(|container| assert!(results(container) == first, "{container:?}"));
}

#[test]
fn an_edited_copy_keeps_its_traps_and_is_where_portals_lead_back_to() {
    let folder = saved(&small_game(), Container::Loose);
    let run = |line: &str| samara(folder.path(), line).ok().out;
    run("import 20000 100000000 --game game --out ron");
    let rename = |file: &str, old: &str| {
        let path = folder.path().join("ron").join(file);
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(old, "Mine")).unwrap();
    };
    rename("000020000.ron", "Flame Cave");
    rename("100000000.ron", "Seedling Town");
    let is_hurt = |flags: &str| {
        run(&format!("sim ron/000020000.ron --with-mobs --at 290,0 --keys 40{flags}")).contains("\"hurt\":33")
    };
    assert_eq!((is_hurt(" --game game"), is_hurt("")), (true, false));
    let there_and_back = run(&format!("sim ron/100000000.ron --game game --keys {THROUGH_THE_DOOR};40;1_U;5"));
    assert!(there_and_back.contains("\"map_id\":\"100010000\"") && there_and_back.contains("\"map\":\"Mine\""));
}

/// The cave, with a floor past a trap. The trap is `height` tall, and is on for `on_ms` of every 3 s.
fn guarded_cave(height: i32, on_ms: u32) -> tempfile::TempDir {
    let mut images = small_game();
    let cave = images.get_mut("Map/Map/Map0/000020000").unwrap();
    cave["foothold"]["3"] = json!({"2": floor(3, [1100, 1200], -60)});
    cave["portal"]["1"]["x"] = 1300.into();
    let jet = &mut images.get_mut("Map/Obj/things").unwrap()["cave"]["jet"]["0"];
    (jet["0"]["delay"], jet["1"]["delay"]) = ((3000 - on_ms).into(), on_ms.into());
    jet["1"]["lt"] = json!([0, -height]);
    saved(&images, Container::Loose)
}

#[test]
fn a_route_jumps_over_traps_or_waits_for_them() {
    for (height, on_ms) in [(30, 2990), (900, 2400)] {
        let folder = guarded_cave(height, on_ms);
        let route = samara(folder.path(), "route 20000 --game game --to 3").ok().out;
        fs::write(folder.path().join("route.txt"), route.replace("@mobs off", "@mobs on")).unwrap();
        let trace = samara(folder.path(), "sim --script route.txt").ok().json();
        assert!(trace.iter().all(|tick| tick["hurt"].is_null()) && trace[trace.len() - 1]["foothold"] == 3);
    }
}

#[test]
fn what_traps_cut_off_is_out_of_reach_in_the_map_and_in_its_copy() {
    let (shut, low) = (guarded_cave(900, 2990), guarded_cave(30, 2990));
    samara(shut.path(), "import 20000 --game game --out ron").ok();
    for map in ["20000", "ron/000020000.ron"] {
        let report = samara(shut.path(), &format!("reach {map} --game game --json")).ok().json().remove(0);
        assert_eq!(report["unreachable"], json!([3]));
    }
    // Crossing the low one takes 20 + 22 px in the air above it, which a jump with no speed cannot give.
    let range = samara(low.path(), "range 20000 --game game --key movement.jump_speed_x --json").ok().json().remove(0);
    assert!(range["below"]["floor"] == 3 && range["min"].as_f64().unwrap() > 50.0, "{range}");
}

#[test]
fn check_finds_an_exit_that_traps_cut_off() {
    samara(guarded_cave(900, 2990).path(), "check --strict 20000 --game game").fails(1, "`door` cannot be reached");
}

#[test]
fn a_project_names_the_data_and_a_recording_without_it_is_unchanged() {
    let folder = saved(&small_game(), ARCHIVE);
    let run = |line: &str| samara(folder.path(), line).ok();
    run("import 20000 --game game --out mine/maps");
    fs::write(folder.path().join("mine/samara.ron"), "(version: 2, first_map: \"000020000\", game: \"../game\")")
        .unwrap();
    let is_hurt = |header: &str| {
        fs::write(
            folder.path().join("run.txt"),
            format!("{header}\n@map mine/maps/000020000.ron\n@mobs on\n@at 290,0\n40"),
        )
        .unwrap();
        run("sim --script run.txt").out.contains("hurt")
    };
    assert_eq!(["", "@preset v40", "@version 2\n@preset v40\n@game game"].map(is_hurt), [true, false, true]);
    assert_eq!(run("maps mine").out.lines().count(), 4);
    run("check mine");

    fs::rename(folder.path().join("game"), folder.path().join("moved")).unwrap();
    samara(folder.path(), "sim --script run.txt").fails(1, "no such folder of the game's data");
    assert!(run("sim --script run.txt --game moved").out.contains("hurt"));
    assert!(run("sim mine --keys 1").err.contains("the project's game data is not there"));
}

#[test]
fn damage_aims_at_any_mob_and_its_log_verifies() {
    let folder = saved(&small_game(), ARCHIVE);
    let run = |line: &str| samara(folder.path(), line).ok().out;
    let aimed = run("damage shot --target 100104 --game game");
    let by_hand = run("damage shot --set dummy.level=40 --set dummy.pdd=300 --set dummy.avoid=2 --set dummy.hp=75");
    assert!(
        aimed.contains("Iron Plodder (100104): level 40, 75 HP")
            && aimed.ends_with(by_hand.split_once('\n').unwrap().1)
    );
    fs::write(folder.path().join("log.jsonl"), run("damage strafe --target frostram --json --count 20")).unwrap();
    run("verify log.jsonl");
    samara(folder.path(), "damage shot --target ploder --game game").fails(1, "did you mean `Plodder`?");
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let folder = saved(&small_game(), ARCHIVE);
    let (here, archive) = (folder.path(), folder.path().join("game/Map.wz"));
    samara(here, "sim 100000000 --keys 1").fails(1, "--game");
    samara(here, "sim 123 --game game --keys 1").fails(1, "has no map `123`");
    let whole = fs::read(&archive).unwrap();
    for (bytes, cause) in
        [(&whole[..whole.len() / 2], "is cut short"), (b"PKG2....", "PKG2"), (b"", "not a .wz archive")]
    {
        fs::write(&archive, bytes).unwrap();
        samara(here, "maps game").fails(1, cause);
    }
    for (file, cause) in [("nx/Map.nx", ".nx file"), ("split/Data/Map/Map_000.wz", "modern split install")] {
        fs::create_dir_all(here.join(file).parent().unwrap()).unwrap();
        fs::write(here.join(file), "PKG4").unwrap();
        samara(here, &format!("maps {}", file.split('/').next().unwrap())).fails(1, cause);
    }
}

#[test]
fn a_damaged_archive_of_mobs_is_named_once_and_the_maps_play() {
    let folder = saved(&small_game(), ARCHIVE);
    fs::write(folder.path().join("game/Mob.wz"), "PKG1").unwrap();
    let ran = samara(folder.path(), "check game").ok();
    assert_eq!((ran.err.matches("Mob.wz").count(), ran.out.matches(": ok").count()), (1, 4), "{}", ran.err);
}

#[test]
fn nothing_is_written_over_or_among_the_games_files() {
    let folder = saved(&small_game(), Container::Loose);
    for line in [
        "sim village --keys 1 --log game/Mob/0100100.img",
        "export 20000 --game game --out game/Map/Map/Map0/000020000.img.xml",
        "import 20000 --game game --out game/Map/ron",
    ] {
        samara(folder.path(), line).fails(1, "are only read");
    }
    let dump = saved(&small_game(), Container::Xml(false));
    samara(dump.path(), "export village --out game/Map.wz/Map/Map1/100000000.img.xml").fails(1, "are only read");
}

#[test]
fn a_whole_install_or_dump_imports_only_its_maps() {
    let mut images = small_game();
    images.insert("Npc/0002001".into(), json!({"info": {"link": "0002000"}}));
    for container in [ARCHIVE, Container::Xml(false)] {
        let folder = saved(&images, container);
        fs::write(folder.path().join("game/Data.wz"), "a hotfix").unwrap();
        assert!(samara(folder.path(), "import game --out ron").ok().out.starts_with("4 imported"));
    }
}

#[test]
#[cfg_attr(not(game_data), ignore = "SAMARA_GAME_DATA is not set")]
fn every_real_map_opens_and_soaks_both_loose_and_packed() {
    let loose = std::path::absolute(std::env::var_os("SAMARA_GAME_DATA").unwrap()).unwrap();
    let packed = Path::new(env!("CARGO_TARGET_TMPDIR")).join("packed-game");
    fs::create_dir_all(&packed).unwrap();
    for root in ["Map", "Mob", "Npc", "String"] {
        let files = walkdir::WalkDir::new(loose.join(root)).into_iter().map(|entry| entry.unwrap().into_path());
        let image = |path: std::path::PathBuf| {
            (path.strip_prefix(loose.join(root)).unwrap().to_str().unwrap().to_owned(), fs::read(path).unwrap())
        };
        let images: Vec<_> = files.filter(|path| path.extension().is_some_and(|it| it == "img")).map(image).collect();
        fs::write(packed.join(format!("{root}.wz")), pack(&images, wzlib_rs::WzMapleVersion::Gms)).unwrap();
    }
    let [a, b] =
        [loose, packed].map(|folder| finish(command(Path::new("."), "check --soak 20000").arg(folder)).ok().out);
    assert!(a == b && a.lines().count() > 0 && a.lines().all(|line| line.contains(": ok")));
}

#[test]
fn an_adventure_runs_on_the_game_s_own_maps_and_mobs() {
    let folder = saved(&small_game(), ARCHIVE);
    let data = r#"(adventure: (
        growth: (hp: [(1, 500)]),
        start_with: [("arrows", 2), ("ash-bow", 1)],
        items: [(name: "arrows", effect: Arrows(300)), (name: "ash-bow", effect: Bow(attack: 60, level: 1)), (name: "scarf")],
        drops: [(item: "scarf", mob: "100100", chance: 100)],
        npcs: [(name: "guide", look: Ranger, map: "100000000", at: (400, 0))],
        quests: [(name: "plod", from: "guide", map: "100010000", needs: [Defeat("100100", 2), Bring("scarf", 1)])],
    ))"#;
    fs::create_dir_all(folder.path().join("story/maps")).unwrap();
    for (file, text) in [
        ("samara.ron", r#"(version: 2, first_map: "home", data: "data.ron", game: "../game")"#),
        (
            "maps/home.ron",
            r#"(runs: [(points: [(-300, 0), (300, 0)])], portals: [(at: (200, 0), to_map: "100000000")])"#,
        ),
        ("data.ron", data),
    ] {
        fs::write(folder.path().join("story").join(file), text).unwrap();
    }
    samara(folder.path(), "check story").ok();
    let report = samara(folder.path(), "hunt story --seeds 1 --minutes 5 --json").ok().json().remove(0);
    // Every one of those mobs gives 15.
    assert!(report["finished"] == true && report["exp"] == 15 * report["kills"].as_u64().unwrap(), "{report}");
    assert!(report["level"].as_f64().unwrap() >= 2.0);
}

#[test]
fn avatar_writes_a_pose_or_a_sheet_and_replaces_only_its_own() {
    let folder = super::game_files::saved(&super::game_files::small_wardrobe(), super::game_files::ARCHIVE);
    let (run, file) = (|line: &str| samara(folder.path(), line), |name: &str| folder.path().join(name));
    run("avatar game --wear=30000,1002000 --pose stand1/0 --out doll.png").ok();
    assert_eq!(image::image_dimensions(file("doll.png")).unwrap(), (16, 36));
    run("avatar game --wear=30000,1002000 --out doll.png").ok();
    assert_eq!(image::image_dimensions(file("doll.png")).unwrap(), (16, 3 * 36));
    let description = std::fs::read_to_string(file("doll.ron")).unwrap();
    assert!(description.contains("origin: (8, 36)") && description.contains("\"wave\": (row: 2, frames: 1, ms: 90)"));
    std::fs::write(file("doll.ron"), "(mobs: [])").unwrap();
    run("avatar game --out doll.png").fails(1, "would overwrite");
    run("avatar nowhere --out other.png").fails(1, "has no Character");
}
