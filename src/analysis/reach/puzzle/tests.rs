use super::*;
use crate::analysis::reach::{Reach, SearchProgress};
use crate::analysis::{Finding, shortfalls};
use crate::play::sim::{Script, Simulation};
use crate::plumbing::platform::finish;
use crate::testing::{Scene, assert_has, gate};

const HALL: &str = "(points: [(-400, -300), (-400, 0), (900, 0), (900, -300)])";

fn puzzle(scene: &Scene) -> Arc<Puzzle> {
    Puzzle::new(&scene.0.level, &scene.0.tuning.rules, None)
}

pub fn prove(scene: &Scene) -> Reach {
    let (puzzle, progress) = (puzzle(scene), SearchProgress::default());
    finish(finish(Reach::of(&puzzle, &(&scene.0.tuning).into(), &progress)).with_traps(&puzzle, &progress))
}

pub fn play_route(scene: &Scene, route: &Script) -> Simulation {
    let mut simulation = Simulation::new(crate::play::sim::Start { with_mobs: false, ..scene.0.clone() });
    simulation.play(route).unwrap();
    simulation
}

/// Has the whole game play the route to every reachable floor.
pub fn play_all_routes(scene: &Scene, reach: &Reach) {
    let text = scene.0.level.map.to_ron();
    for (slot, floor) in reach.geometry.floors().filter(|&(slot, _)| reach.reaches(slot)) {
        let route = reach.route(slot).unwrap_or_else(|| panic!("no route to {} in {text}", floor.id));
        assert_eq!(play_route(scene, &route).player().foothold(), Some(floor.id), "{route}\n{text}");
    }
}

fn search_soundly(scene: &Scene) -> Reach {
    let reach = prove(scene);
    assert!(!reach.is_partial);
    play_all_routes(scene, &reach);
    reach
}

/// A hall with its goal at x = 800.
fn hall(runs: &str, fields: &str) -> Scene {
    Scene::map(&format!("goal: (800, 0), runs: [{HALL}, {runs}], {fields}"))
}

/// What the designer is told. If the goal can be reached, the route to it is played.
fn told(scene: &Scene) -> String {
    let (reach, goal) = (search_soundly(scene), scene.0.level.map.goal.unwrap());
    let end = reach.route_to_goal(goal).map(|route| goal.is_reached_by(play_route(scene, &route).player()));
    assert_eq!(end, reach.reaches_goal(goal).then_some(true));
    let found = finish(shortfalls(&reach, &puzzle(scene), &SearchProgress::default())).unwrap();
    Vec::from_iter(found.iter().map(Finding::to_string)).join("\n")
}

#[test]
fn every_kind_of_cause_opens_a_gate_from_before_it_and_none_from_behind() {
    let causes = ["Lever", "Key", "Target", "Plate, for_ms: 9000"];
    let causes = causes.map(|kind| format!("switches: [(at: (X, 0), flag: \"a\", kind: {kind})]"));
    for cause in causes.into_iter().chain([r#"mobs: [(kind: "dummy", at: (X, 0), flag: "a")]"#.to_owned()]) {
        let at = |x: &str| told(&hall(&gate(300, "unless: \"a\""), &cause.replace('X', x)));
        assert!(!at("-200").contains("cannot be reached"), "{cause}");
        assert_has(
            at("400"),
            &["the goal cannot be reached", "at (400, 0) is behind its own door", "gate at (300, 0)"],
        );
    }
}

#[test]
fn a_timer_is_judged_to_a_few_ticks_and_what_it_has_to_spare_is_known() {
    let scene =
        |ms: u32| hall(&gate(500, "unless: \"a\""), &format!("switches: [(at: (0, 0), flag: \"a\", for_ms: {ms})]"));
    // From the edge of the lever's reach to the middle of the gate is 480 px: 3.84 s on foot, and 2.95 s in jumps.
    assert_has(told(&scene(2800)), &["keeps `a` on for 2.8 s, which is too short"]);
    assert_eq!(told(&scene(3400)), "");
    let spare = prove(&scene(6000)).proofs[0].spare_times();
    assert!(spare.len() == 1 && (2000.0..3100.0).contains(&spare[0].1), "{spare:?}");
}

#[test]
fn a_plate_with_no_timer_takes_a_second_player() {
    let scene = hall(&gate(300, "unless: \"a\""), r#"switches: [(at: (100, 0), kind: Plate, flag: "a")]"#);
    assert_has(told(&scene), &["needs someone to stay on the plate at (100, 0)"]);
}

#[test]
fn a_key_left_above_a_drop_is_a_trap_with_a_script() {
    let runs = format!("(id: 50, points: [(-400, 200), (900, 200)]), {}", "(points: [(-100, 0), (100, 0)])");
    let gate = r#"(points: [(300, -200), (320, -200), (320, 200), (300, 200)], closed: true, unless: "key")"#;
    let key = r#"switches: [(at: (-80, 0), kind: Key, flag: "key")]"#;
    let scene = Scene::map(&format!("goal: (800, 200), runs: [{runs}, {gate}], {key}"));
    assert_has(told(&scene), &["a trap: from floor 50", "the key at (-80, 0) has been left behind"]);
    let reach = prove(&scene);
    let [(proof, trap)] = reach.traps()[..] else { panic!("{:?}", reach.traps().len()) };
    let end = play_route(&scene, &proof.route_to_trap(trap).unwrap());
    assert_eq!((end.player().foothold(), end.flags()), (Some(50), vec![]));
}

#[test]
fn a_pit_is_a_trap_unless_a_hazard_sends_back_or_it_has_no_floor() {
    let pit = |bottom: &str, fields: &str| {
        let runs = "(points: [(-100, -200), (-100, 0), (100, 0), (100, 200)]), (points: [(160, 200), (160, 0), (400, 0), (400, -200)])";
        told(&Scene::map(&format!("goal: (300, 0), runs: [{runs}, {bottom}], {fields}")))
    };
    let floor = "(id: 50, points: [(100, 200), (160, 200)])";
    assert_has(pit(floor, ""), &["a trap: from floor 50"]);
    assert_eq!(pit(floor, "hazards: [(from: (150, 170), to: (160, 200), damage: 1, sends_back: true)]"), "");
    assert_eq!(pit("", ""), "");
}

#[test]
fn a_lift_a_ladder_a_bridge_and_a_door_each_need_their_flag() {
    let parts = [
        (r#"(points: [(200, -10), (290, -10)], motion: (by: (0, -290), period_ms: 6000, when: "a"))"#, ""),
        ("", r#"ladders: [(x: 350, top: -298, bottom: -14, when: "a")],"#),
        (r#"(points: [(0, -60), (300, -300)], when: "a")"#, ""),
        (
            "",
            r#"portals: [(name: "in", at: (200, 0), to_portal: "out", when: "a"), (name: "out", at: (350, -300), kind: Marker)],"#,
        ),
    ];
    for (run, fields) in parts {
        let reaches = |lever: &str| {
            let lever = format!("switches: [(at: {lever}, flag: \"a\")]");
            let runs = format!("(points: [(-400, 0), (900, 0)]), (id: 50, points: [(300, -300), (400, -300)]), {run}");
            search_soundly(&Scene::map(&format!("runs: [{runs}], {fields} {lever}"))).reachable().contains(&50)
        };
        assert_eq!([reaches("(-200, 0)"), reaches("(380, -300)")], [true, false], "{run}{fields}");
    }
}

#[test]
fn a_lever_may_have_to_be_pulled_twice() {
    let gates = [gate(200, r#"unless: "a""#), gate(600, r#"when: "a""#), gate(700, r#"unless: "key""#)].join(", ");
    let switches = r#"switches: [(at: (-200, 0), flag: "a"), (at: (400, 0), kind: Key, flag: "key")]"#;
    assert_has(told(&hall(&gates, switches)), &["the goal cannot be reached"]);
    let gates = [gate(-200, r#"unless: "a""#), gate(600, r#"when: "a""#), gate(700, r#"unless: "key""#)].join(", ");
    let switches = r#"switches: [(at: (100, 0), flag: "a"), (at: (-300, 0), kind: Key, flag: "key")]"#;
    assert_eq!(told(&hall(&gates, switches)), "");
}

#[test]
fn eight_independent_levers_cost_far_less_than_256_searches() {
    let ticks = |levers: i32| {
        let shelves = (0..8).map(|it| {
            let when = if it < levers { format!("when: \"f{it}\"") } else { String::new() };
            format!("(points: [({}, -60), ({}, -60)], {when}),", it * 400 + 150, it * 400 + 250)
        });
        let switches = String::from_iter((0..levers).map(|it| format!("(at: ({}, 0), flag: \"f{it}\"),", it * 400)));
        let runs = format!("(points: [(-100, 0), (3300, 0)]), {}", String::from_iter(shelves));
        let reach = prove(&Scene::map(&format!("goal: (3200, 0), runs: [{runs}], switches: [{switches}]")));
        assert_eq!((reach.is_partial, reach.reachable().len()), (false, 9));
        reach.proofs[0].ticks()
    };
    assert!(ticks(8) < 12 * ticks(1), "{} and {}", ticks(8), ticks(1));
}

#[test]
fn too_many_states_are_unknown_and_no_proof() {
    let switches = String::from_iter((0..40).map(|it| format!("(at: ({}, 0), flag: \"f{it}\"),", it * 20 - 380)));
    let all = Vec::from_iter((0..40).map(|it| format!("f{it}")));
    let scene = hall(
        &gate(600, "unless: \"never\""),
        &format!("switches: [{switches}], ladders: [(x: 500, top: -99, bottom: -14, when: {all:?})]"),
    );
    let reach = prove(&scene);
    assert!(reach.is_partial && finish(shortfalls(&reach, &puzzle(&scene), &SearchProgress::default())).is_none());
}
