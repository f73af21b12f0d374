use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;
use tempfile::TempDir;

use super::{command, samara};

const EXPORT: &str = r#"{"foothold": {"0": {"0": {"1": {"x1": -99, "y1": 0, "x2": 99, "y2": 0}}}}}"#;

pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let flat =
        ("flat.ron", "(spawns: [(0, 0)], runs: [(points: [(-900, 0), (900, 0)]), (points: [(200, -75), (300, -75)])])");
    for (name, text) in files.iter().chain([&flat]) {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[test]
fn sim_prints_a_trace() {
    let ran = samara(folder(&[]).path(), "sim flat.ron --keys 1_R_J").ok();
    assert_eq!(
        ran.out,
        "{\"tick\":1,\"x\":4.875,\"y\":-15.75,\"vx\":162.5,\"vy\":-495.0,\"state\":\"airborne\",\"foothold\":null,\"prone\":false,\"substeps\":1,\"events\":[\"jump\"]}\n"
    );
}

#[test]
fn flags_override_a_scripts_header_and_set_comes_last() {
    let folder = folder(&[
        ("s.txt", "@map flat.ron\n@preset v83\n@at -50,0\n@set movement.walk_speed=30\n1 R"),
        ("t.ron", "(set: {\"movement.walk_speed\": 60})"),
    ]);
    let first = |flags: &str| {
        let line = samara(folder.path(), format!("sim --script s.txt {flags}").trim()).ok().json().remove(0);
        (line["x"].as_f64().unwrap().round(), line["vx"].as_f64().unwrap())
    };
    assert_eq!(first(""), (-50.0, 30.0));
    assert_eq!(first("--set movement.walk_speed=99 --at -7,0"), (-6.0, 42.0));
    assert_eq!(first("--set movement.walk_speed=99 --preset v40").1, 99.0);
    assert_eq!([first("--tuning t.ron").1, first("--set movement.walk_speed=70 --tuning t.ron").1], [60.0, 70.0]);
}

#[test]
fn bad_input_exits_1_and_wrong_usage_2() {
    let folder = folder(&[("bad.ron", "(spawns: [(0, )])"), ("bad.log", "\n{\"opcode\": 23}")]);
    let cases = [
        ("sim gone.ron --keys 1", 1, "gone.ron: cannot be read"),
        ("sim vilage --keys 1", 1, "did you mean `village`"),
        ("sim flat.ron --keys 1_Z", 1, "--keys:1:1"),
        ("check flat.ron bad.ron", 1, "bad.ron:1:"),
        ("measure --set movement.gravity=0", 1, "from 1 to 50000"),
        ("damage strafing", 1, "did you mean `strafe`"),
        ("verify bad.log", 1, "bad.log: line 2"),
        ("route flat.ron --to 9", 1, "no foothold 9"),
        ("sim flat.ron", 2, "--keys"),
        ("measure --seed 1,2", 2, "three whole numbers"),
        ("--preset v83 measure", 2, "flags go after the command"),
        ("--preset v83 sim flat.ron --keys 1", 2, "flags go after the command"),
        ("play", 1, if cfg!(feature = "window") { "no display" } else { "no window" }),
    ];
    // Other systems have a display without naming it.
    for (line, code, cause) in cases.into_iter().filter(|(line, ..)| *line != "play" || cfg!(target_os = "linux")) {
        samara(folder.path(), line).fails(code, cause);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = folder(&[]);
    let mut child = command(folder.path(), "sim flat.ron --keys 4000000000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn import_goes_on_past_a_bad_file_and_overwrites_only_when_forced() {
    let folder = folder(&[
        ("in/Map1/1.img.json", EXPORT),
        ("in/2.xml", "<imgdir"),
        ("in/3.dat", EXPORT),
        ("in/notes.txt", "hello"),
        ("in/tuning.ron", "(preset: \"v40\")"),
        ("out/3.ron", "mine"),
    ]);
    let (ran, read) = (samara(folder.path(), "import in --out out"), |name: &str| {
        fs::read_to_string(folder.path().join("out").join(name)).unwrap()
    });
    ran.fails(1, "2.xml");
    ran.fails(1, "3.ron: already exists");
    assert!(
        ran.err.contains("notes.txt")
            && ran.out.starts_with("1 imported to out, 2 skipped, 2 failed")
            && read("3.ron") == "mine"
    );
    samara(folder.path(), "import in/3.dat --out out --force").ok();
    assert!(read("3.ron").contains("(id: 1, from: (-99, 0), to: (99, 0), group: 0)"));
    assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 2);
}

#[test]
fn damage_writes_packets_that_verify_reads() {
    let folder = folder(&[]);
    let first = samara(folder.path(), "damage strafe --distance 300 --json").ok().json().remove(0);
    let hits = [(575, false), (690, false), (462, false), (1681, true)]
        .map(|(damage, crit)| json!({"damage": damage, "crit": crit}));
    assert_eq!(
        first,
        json!({"attack": "strafe", "opcode": 23, "display": 22, "skill": 3111006, "mob_in_range": false, "dispatcher_draws": 0, "draws": 7, "hits": [hits]})
    );

    let log = samara(folder.path(), "damage iron-arrow --mobs 3 --count 50 --json --seed 1,2,3").ok().out;
    fs::write(folder.path().join("a.log"), &log).unwrap();
    let verdicts = samara(folder.path(), "verify a.log --json --seed 1,2,3").ok().json();
    assert!(
        verdicts.len() == log.lines().count()
            && verdicts.len() > 50
            && verdicts.iter().all(|line| line["verdict"] == "ok")
    );
    samara(folder.path(), "verify a.log").fails(1, "line 1: desync");
}

#[test]
fn range_prints_how_far_a_constant_can_go_and_the_floor_that_goes_first() {
    let folder = folder(&[]);
    let range =
        samara(folder.path(), "range flat.ron village --key movement.walk_speed --key movement.air_jumps --json")
            .ok()
            .json();
    assert_eq!((&range[0]["value"], &range[1]["min"], &range[1]["max"]), (&json!(125.0), &json!(0.0), &json!(10.0)));
    // The ledge is 75 px up, which takes the root of 2 × 2000 × 75.
    let range = samara(folder.path(), "range flat.ron --key movement.jump_speed --json").ok().json().remove(0);
    let below = json!({"value": 547.0, "map": "flat", "floor": 2, "at": [250.0, -75.0]});
    assert_eq!((&range["min"], &range["below"]), (&json!(548.0), &below));
    assert!(
        samara(folder.path(), "range flat.ron --key movement.jump_speed")
            .ok()
            .out
            .contains("547 loses floor 2 of flat")
    );
    samara(folder.path(), "range flat.ron --key movement.jump_sped").fails(1, "movement.jump_speed");
    samara(folder.path(), "range flat.ron --key movement.takeoff").fails(1, "only movement's numbers");
}

#[test]
fn a_route_through_the_mine_replays_unhurt_and_a_trace_names_the_new_events() {
    let folder = folder(&[]);
    let events = |line: &str| -> String {
        samara(folder.path(), line).ok().json().iter().map(|tick| tick["events"].to_string()).collect()
    };
    for preset in ["v40", "modern"] {
        let route = samara(folder.path(), &format!("route lantern-mine --to 130 --preset {preset}")).ok().out;
        fs::write(folder.path().join("route.txt"), route).unwrap();
        assert_eq!(samara(folder.path(), "sim --script route.txt").ok().json().pop().unwrap()["foothold"], 130);
        assert!(!events("sim --script route.txt").contains("hurt"));
    }
    let played = events("sim lantern-mine --preset modern --keys 1_R_B;1_J;1;1_J;120_R");
    assert!(["teleport", "air_jump", "hurt", "checkpoint"].iter().all(|event| played.contains(event)), "{played}");
}

#[test]
fn measure_reach_and_route_answer_for_a_tuning() {
    let folder = folder(&[]);
    assert_eq!(samara(folder.path(), "measure --json").ok().json()[0]["air_time_ms"], 570.0);
    let lowered = samara(folder.path(), "reach flat.ron --json --against v40 --set movement.jump_speed=538");
    assert_eq!(
        (lowered.code, lowered.json()),
        (
            1,
            vec![
                json!({"reachable": [1], "unreachable": [2], "unknown": [], "no_way_back": [], "goal_reachable": null, "traps": [], "lost": [2], "gained": [], "places": {"2": {"from": [200.0, -75.0], "to": [300.0, -75.0]}}})
            ]
        )
    );
    samara(folder.path(), "route flat.ron --to 2 --set movement.jump_speed=538").fails(1, "misses it by");

    fs::write(folder.path().join("route.txt"), samara(folder.path(), "route flat.ron --to 2 --preset v83").ok().out)
        .unwrap();
    assert_eq!(samara(folder.path(), "sim flat.ron --script route.txt").ok().json().pop().unwrap()["foothold"], 2);
}

#[test]
fn a_log_reads_the_same_in_any_encoding() {
    let folder = folder(&[]);
    let log = samara(folder.path(), "damage strafe --count 3 --json").ok().out.replace("strafe", "스트레이프");
    let marked = format!("\u{feff}{}", log.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for bytes in [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        fs::write(folder.path().join("a.log"), bytes).unwrap();
        assert!(samara(folder.path(), "verify a.log").ok().out.contains(&format!("{} ok", log.lines().count())));
    }
}

#[test]
fn check_warns_of_a_goal_and_an_exit_that_cannot_be_reached() {
    let map = r#"(spawns: [(0, 0)], goal: (50, -300), portals: [(name: "up", at: (50, -300), to_map: "flat")],
        runs: [(points: [(-200, 0), (200, 0)]), (points: [(0, -300), (100, -300)])])"#;
    let folder = folder(&[("high.ron", map), ("low.ron", &map.replace("-300", "-60"))]);
    let high = samara(folder.path(), "check --strict high.ron");
    high.fails(1, "the goal cannot be reached");
    high.fails(1, "the exit `up` cannot be reached");
    samara(folder.path(), "check --strict low.ron").ok();
}

#[test]
#[cfg_attr(windows, ignore = "no file can have such a name there")]
fn a_users_words_cannot_steer_the_terminal() {
    let skill = "(skills: [(name: \"volley\", title: \"a\\u{1b}[31m\", ids: [3900001])])";
    let folder = folder(&[("d.ron", skill), ("a\u{1b}[31m.ron", "(")]);
    for line in ["damage volley --data d.ron --count 1", "check a\u{1b}[31m.ron", "import a\u{1b}[31m.ron --out out"] {
        let ran = samara(folder.path(), line);
        let printed = ran.out + &ran.err;
        assert!(printed.contains("[31m") && !printed.contains('\u{1b}'), "{printed}");
    }
}

#[test]
fn pictures_with_footholds_are_not_maps() {
    let picture = r#"<imgdir name="t.img"><canvas name="0"><extended name="foothold"><vector name="0" x="0" y="0"/></extended></canvas></imgdir>"#;
    let folder = folder(&[("wz/Map/1.img.json", EXPORT), ("wz/Tile/t.img.xml", picture)]);
    assert!(
        samara(folder.path(), "import wz --out out").ok().out.starts_with("1 imported to out, 1 skipped, 0 failed")
    );
}
