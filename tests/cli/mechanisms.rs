//! Flags on the command line: traces, routes, and what `check` says of a map and of a project.

use std::fs;

use serde_json::json;

use super::commands::folder;
use super::samara;

const GATE: &str = r#"(version: 3, spawns: [(0, 0)], goal: (550, 0),
    runs: [
        (points: [(-300, 0), (600, 0)]),
        (points: [(300, 0), (300, -400)], unless: "gate"),
        (id: 50, points: [(-200, -60), (-100, -60)], when: "gate"),
    ],
    switches: [(at: (-250, 0), kind: Lever, flag: "gate")],
)"#;

#[test]
fn a_route_pulls_the_lever_and_its_trace_has_the_flags() {
    let folder = folder(&[("gate.ron", GATE)]);
    let run = |line: &str| samara(folder.path(), line).ok();
    run("check --strict gate.ron");
    let report = run("reach gate.ron --json").json().remove(0);
    assert_eq!(
        [&report["goal_reachable"], &report["traps"], &report["unreachable"]],
        [&json!(true), &json!([]), &json!([])]
    );
    fs::write(folder.path().join("route.txt"), run("route gate.ron --to goal").out).unwrap();
    let trace = run("sim --script route.txt").json();
    assert_eq!(Vec::from_iter(trace.iter().filter_map(|line| line.get("flags"))), [&json!(["gate"])]);
    assert!(trace.last().unwrap()["x"].as_f64().unwrap() > 500.0);
}

#[test]
fn each_broken_wire_is_named() {
    let chase = r#"switches: [(at: (0, 0), kind: Plate, flag: "gate", unless: "gate"),"#;
    let broken = [
        (GATE.replace("(-250, 0)", "(400, 0)"), "the lever at (400, 0) is behind its own door"),
        (GATE.replace("flag: \"gate\"", "flag: \"gates\""), "`gate`, which nothing sets; did you mean `gates`?"),
        (GATE.replace("flag: \"gate\"", "flag: [\"gate\", \"bell\"]"), "`bell`, which nothing reads"),
        (GATE.replace("switches: [", chase), "flags chase each other"),
        (GATE.replace("when: \"gate\"", "when: \"quest:none\""), "there is no adventure"),
    ];
    for (map, cause) in broken {
        samara(folder(&[("gate.ron", &map)]).path(), "check --strict gate.ron").fails(1, cause);
    }
}

#[test]
fn a_trap_has_its_floor_its_flags_and_a_script_that_leads_there() {
    let map = GATE.replace("switches: [", r#"switches: [(at: (-150, -90), kind: Key, flag: "curse"),"#);
    let map = map.replace("runs: [", r#"runs: [(points: [(200, 0), (200, -400)], when: "curse"),"#);
    let folder = folder(&[("trap.ron", &map)]);
    samara(folder.path(), "check --strict trap.ron").fails(1, "has turned `curse` on, and that cannot be undone");
    let trap = samara(folder.path(), "reach trap.ron --json").ok().json().remove(0)["traps"][0].clone();
    fs::write(folder.path().join("trap.txt"), trap["script"].as_str().unwrap()).unwrap();
    let trace = samara(folder.path(), "sim --script trap.txt").ok().json();
    assert_eq!(trace.last().unwrap()["foothold"], trap["floor"]);
    assert_eq!(trace.iter().rev().find_map(|line| line.get("flags")), Some(&trap["flags"]));
}

#[test]
fn a_project_is_proved_across_its_maps() {
    let first = |door: &str| {
        let portals = format!(r#"portals: [(name: "door", at: (-200, 0), to_map: "cellar", {door})]"#);
        GATE.replace("\"gate\"", "\"world:gate\"")
            .replace(r#"switches: [(at: (-250, 0), kind: Lever, flag: "world:gate")]"#, &portals)
    };
    let cellar = r#"(version: 3, spawns: [(0, 0)], runs: [(points: [(-300, 0), (300, 0)])],
        portals: [(at: (-200, 0), to_map: "hall", to_portal: "door")], switches: [(at: (200, 0), flag: "world:gate")])"#;
    let check = |door: &str| {
        let folder = folder(&[]);
        fs::create_dir(folder.path().join("maps")).unwrap();
        let files = [
            ("samara.ron", r#"(version: 3, first_map: "hall")"#),
            ("maps/hall.ron", &first(door)),
            ("maps/cellar.ron", cellar),
        ];
        files.into_iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        samara(folder.path(), "check --strict .")
    };
    check("").ok();
    check("when: \"world:gate\"").fails(1, "the lever at (200, 0) in `cellar` cannot be got to first");
}

#[test]
fn one_player_cannot_finish_the_party_quest() {
    let folder = folder(&[]);
    assert_eq!(samara(folder.path(), "reach twin-gates --json").ok().json()[0]["goal_reachable"], json!(false));
    samara(folder.path(), "route twin-gates --to goal").fails(1, "so one player cannot pass");
}

#[test]
fn tiled_properties_carry_switches_and_conditions() {
    let tiled = r#"<map orientation="orthogonal" width="30" height="20" tilewidth="32" tileheight="32"><objectgroup name="all">
        <object id="1" x="0" y="500"><polyline points="0,0 900,0"/></object>
        <object id="2" type="solid" x="600" y="100" width="20" height="400"><properties><property name="unless" value="gate"/></properties></object>
        <object id="3" type="lever" x="200" y="500"><point/><properties>
            <property name="flag" value="gate"/><property name="for_ms" type="int" value="9000"/></properties></object>
        <object id="4" type="spawn" x="100" y="500"><point/></object><object id="5" type="goal" x="800" y="500"><point/></object>
    </objectgroup></map>"#;
    let folder = folder(&[("gate.tmx", tiled), ("slow.tmx", &tiled.replace("9000", "500"))]);
    let reaches =
        |name: &str| samara(folder.path(), &format!("reach {name} --json")).ok().json()[0]["goal_reachable"].clone();
    assert_eq!([reaches("gate.tmx"), reaches("slow.tmx")], [json!(true), json!(false)]);
}

#[test]
fn a_gate_that_has_shut_when_the_hero_comes_back_is_a_trap() {
    let folder = folder(&[]);
    samara(folder.path(), "new game --class warrior").ok();
    let write =
        |name: &str, text: String| fs::write(folder.path().join(format!("game/maps/{name}.ron")), text).unwrap();
    let door =
        |x: i32, to: &str, from: &str| format!(r#"(name: "{to}", at: ({x}, 0), to_map: "{to}", to_portal: "{from}"),"#);
    let room = |more: String| format!("(spawns: [(0, 0)], runs: [(points: [(-300, 0), (600, 0)])], {more})");
    write("home", room(format!(r#"mobs: [(kind: "weed", at: (200, 0))], portals: [{}]"#, door(500, "cave", "home"))));
    write("den", room(format!("portals: [{}]", door(-200, "cave", "den"))));
    let cave = GATE
        .replace("goal: (550, 0)", &format!("portals: [{}{}]", door(-50, "home", "cave"), door(500, "den", "cave")));
    let cave = cave.replace("(300, -400)], unless", "(300, -400), (320, -400), (320, 0)], unless");
    write("cave", cave.clone());
    samara(folder.path(), "check --strict game").fails(1, "can never get back to anyone with a quest");
    write("cave", cave.replace("\"gate\"", "\"world:gate\""));
    samara(folder.path(), "check --strict game").ok();
}
