use super::*;
use crate::data::tuning::{Preset, Tuning};
use crate::mechanics::physics::{Keys, MovementTuning};
use crate::play::level::MapCache;
use crate::play::sim::{Level, Script, Start};
use crate::plumbing::platform::finish;
use crate::testing::{FLAT, Scene, assert_has, assert_near, play};

#[test]
fn outcomes_match_their_arithmetic() {
    let v40 = Measure::ALL.map(|measure| measure.of(&MovementTuning::default()).unwrap());
    // A ladder jump is in the air for about 2 × 277.5 / 2000 s.
    for (measured, expected) in v40.into_iter().zip([76.95, 570.0, 90.12, 30.0, 1.875, 45.0]) {
        assert_near(measured, expected, 0.01);
    }
    let v83 = Tuning::new(Preset::V83).movement;
    assert_eq!(Measure::TimeToFullSpeed.of(&v83), Some(90.0));
    assert_near(Measure::StopDistance.of(&v83).unwrap(), 125.0 * 125.0 / 1600.0, 0.1);
    assert_eq!(Measure::StopDistance.of(&MovementTuning { walk_brake: 0.0, ..v83 }), None);
}

#[test]
fn outcomes_can_be_edited_backward() {
    for preset in Preset::ALL {
        let mut tuning = Tuning::new(preset).movement;
        let wanted = [90.0, 720.0, 140.0, 150.0, 20.0, 70.0, 40.0, 150.0, 300.0];
        for (index, measure) in Measure::ALL.into_iter().enumerate() {
            measure.solve(wanted[index], &mut tuning);
            assert_near(measure.of(&tuning).unwrap(), wanted[index], 0.1);
        }
        assert_near(Measure::JumpHeight.of(&tuning).unwrap(), 90.0, 0.01);
    }
}

#[test]
fn the_extra_moves_measure_what_arithmetic_says() {
    let of = |measure: Measure, scene: Scene| measure.of(&scene.0.tuning.movement).unwrap();
    // One whole tick, and then half of 495 px/s.
    assert_near(of(Measure::ShortHopHeight, Scene::flat().set("jump_cut", 0.5)), 15.75 + 247.5 * 247.5 / 4000.0, 0.2);
    // A tick's end misses each peak by a little.
    assert_near(of(Measure::DoubleJumpHeight, Scene::flat().set("air_jumps", 1)), 76.95 + 450.0 * 450.0 / 4000.0, 0.8);
    // Ten ticks at 162.5 px/s, then 0.225 s up and 0.357 s down at 400.
    let flash = Scene::flat().set("air_jumps", 1).set("air_jump_speed_x", 400);
    assert_near(of(Measure::FlashJumpDistance, flash), 0.3 * 162.5 + 0.582 * 400.0, 1.0);
}

#[test]
fn each_extra_move_that_is_on_has_an_arc() {
    let scene = Scene(Start { tuning: Tuning::new(Preset::Modern), ..Scene::flat().0 });
    let arcs = jump_arcs(scene.start().player(), &scene.0.level.geometry, &scene.0.tuning.movement);
    let of = |kind: ArcKind| &arcs.iter().find(|arc| arc.kind == kind).unwrap().points;
    let height = |kind: ArcKind| of(kind).iter().map(|point| -point.y).fold(0.0, f64::max);
    let measures = [Measure::ShortHopHeight, Measure::JumpHeight, Measure::DoubleJumpHeight];
    let expected = measures.map(|measure| measure.of(&scene.0.tuning.movement).unwrap());
    assert_eq!([ArcKind::ShortHop, ArcKind::Jump, ArcKind::AirJump].map(height), expected);
    assert_eq!(of(ArcKind::Teleport)[1].x, 140.0);
}

#[test]
fn a_height_that_cannot_fit_the_air_time_leaves_gravity_alone() {
    let mut movement = Tuning::default().movement;
    Measure::JumpHeight.solve(900.0, &mut movement);
    assert_near(Measure::JumpHeight.of(&movement).unwrap(), 900.0, 0.01);
    assert_eq!(movement.gravity, 2000.0);
}

#[test]
fn solving_for_the_impossible_stays_in_range() {
    for (measure, wanted) in Measure::ALL.into_iter().flat_map(|measure| [(measure, 0.0), (measure, 1e12)]) {
        let mut tuning = Tuning::default();
        measure.solve(wanted, &mut tuning.movement);
        assert_eq!(Tuning::from_ron(&tuning.to_ron().unwrap(), None, &Default::default()), Ok(tuning));
    }
}

#[test]
fn a_previewed_arc_is_the_jump_then_made() {
    for scene in [
        Scene::runs(&format!("{FLAT}, (points: [(60, -40), (99, -60)]), (points: [(-50, 90), (50, 90)])")),
        Scene::flat().v83(),
    ] {
        let mut simulation = scene.start();
        play(&mut simulation, "2 R");
        let (before, arcs) =
            (simulation.snapshot(), jump_arcs(simulation.player(), &scene.0.level.geometry, &scene.0.tuning.movement));
        assert_eq!(arcs.len(), 4);
        for arc in arcs {
            simulation.restore(&before);
            let made = play(
                &mut simulation,
                &format!("1 {}; {} {}", arc.keys, arc.points.len() - 2, arc.keys.without(Keys::JUMP)),
            );
            assert_eq!(made.iter().map(|body| body.position).collect::<Vec<_>>(), arc.points[1..]);
            assert_eq!(arc.lands, made.last().unwrap().foothold().is_some());
        }
    }
}

/// The reason given for the script's last tick.
fn why(scene: &Scene, script: &str) -> String {
    let keys: Vec<Keys> = format!("1; {script}").parse::<Script>().unwrap().keys().collect();
    let ([.., before, after], [.., earlier, held]) = (&scene.trace(&format!("1; {script}"))[..], &keys[..]) else {
        unreachable!()
    };
    explain_ignored_input(
        before,
        after,
        *held,
        held.without(*earlier),
        &scene.0.level.geometry,
        &scene.0.tuning.movement,
    )
    .unwrap_or_default()
}

#[test]
fn a_key_with_no_effect_is_explained() {
    let things = Scene::with(
        FLAT,
        "ladders: [(x: 13, top: -99, bottom: 0), (x: 500, top: -199, bottom: -45)], portals: [(at: (-525, 0), to_portal: \"a\")]",
    );
    let ledge =
        Scene::map("runs: [(points: [(-99, -50), (-50, -50), (-50, 0), (1, 0)]), (points: [(900, 0), (990, 0)])]");
    let cases = [
        (&things, "1 U", "ladder 3 px out of reach"),
        (&things, "@at 500,0; 1; 1 U", "ladder 25 px too high"),
        (&things, "@at -500,0; 1; 1 U", "portal 5 px out of reach"),
        (&things, "2 R; 5 U; 1 J", "needs Left or Right"),
        (&things, "1 J; 16; 1 J", "jump pressed 2 ticks before landing"),
        (&things, "1 A; 1 R", "locked during an attack"),
        (&ledge, "2 R; 1 J", "jump pressed 2 ticks after the ledge"),
        (&ledge, "1 D J", "no floor below to drop to"),
        (&ledge, "14 L", "a wall is in the way"),
    ];
    for (scene, script, reason) in cases {
        assert_has(why(scene, script), &[reason]);
    }
    assert_eq!(["1 J", "3 R", "1 D", "2 R; 1 U"].map(|script| why(&things, script)), ["", "", "", ""]);
}

#[test]
fn the_check_finds_each_kind_of_mistake_with_its_id_and_place() {
    let level = Level::from_ron(
        r#"(
        spawns: [(0, 0), (9000, 0)],
        footholds: [
            (id: 1, from: (-99, 0), to: (99, 0), next: 2, prev: 77), (id: 2, from: (105, 0), to: (300, 0)),
            (id: 3, from: (50, -90), to: (0, -90)), (id: 4, from: (200, -60), to: (290, -60)),
        ],
        ladders: [(x: -50, top: -70, bottom: 0), (x: 250, top: -200, bottom: 0, top_exit: false)],
        portals: [(name: "a", at: (1, 0), to_map: "atlantis"), (name: "b", at: (2, 0), to_portal: "z"), (name: "c", at: (3, 0))],
        mobs: [(kind: "acorn", at: (4, 0))],
    )"#,
    );
    let found: Vec<String> =
        findings(&level.unwrap(), &Tuning::default(), &MapCache::new(None)).iter().map(Finding::to_string).collect();
    let expected = [
        "at (9000, 0): spawn 2 is over nothing",
        "at (50, -90): foothold 3 is drawn backward",
        "at (-99, 0): foothold 1 links to 77 as `prev`, but there is no such foothold",
        "at (99, 0): foothold 1 links to 2 as `next`, but their ends do not meet",
        "at (-50, -70): ladder 1 leads nowhere",
        "at (250, -60): ladder 2 passes through floor 4",
        "at (4, 0): unknown mob `acorn`; did you mean `acornling`",
        "at (1, 0): portal `a` leads nowhere: map `atlantis`",
        "at (2, 0): portal `b` leads to portal `z`, which does not exist",
        "at (3, 0): portal `c` leads nowhere",
    ];
    assert!(
        found.len() == expected.len()
            && found.iter().zip(expected).all(|(found, expected)| found.starts_with(expected)),
        "{found:#?}"
    );
}

#[test]
fn an_extra_move_that_does_nothing_says_why() {
    let ledge = |range: u32| Scene::runs("(points: [(-200, 0), (50, 0)])").set("teleport_range", range);
    let walled = Scene::runs(&format!("{FLAT}, (points: [(0, 0), (0, -90)])")).set("teleport_range", 150);
    let cases = [
        (ledge(0), "1 R B", "teleport is off"),
        (ledge(150), "1 B", "needs an arrow"),
        (ledge(150), "1 R B", "no floor there"),
        (ledge(150), "2 J; 1 L B", "starts from a floor"),
        (ledge(50), "1 L B; 1; 1 L B", "too soon"),
        (walled, "1 R B", "a wall is in the way"),
        (Scene::flat().set("air_jumps", 1), "1 J; 5; 1 J; 1; 1 J", "no air jumps left"),
    ];
    for (scene, script, reason) in cases {
        assert_has(why(&scene, script), &[reason]);
    }
    assert_eq!([why(&ledge(150), "1 L B"), why(&Scene::flat().set("air_jumps", 1), "1 J; 1; 1 J")], ["", ""]);
}

#[test]
fn a_deadly_place_to_come_back_to_is_found() {
    let fields = "checkpoints: [(300, 0), (9000, 0)], hazards: [(from: (500, -9), to: (520, 0), damage: 1, motion: (by: (-200, 0), period_ms: 900))]";
    let found: Vec<String> = findings(&Scene::with(FLAT, fields).0.level, &Tuning::default(), &MapCache::new(None))
        .into_iter()
        .map(|it| it.text)
        .collect();
    assert_eq!(
        found,
        ["checkpoint 1 is in the way of a hazard", "checkpoint 2 has no floor under it that stands still"]
    );
    let adrift = Scene::runs("(points: [(-50, 0), (50, 0)], motion: (by: (400, 0), period_ms: 4000))");
    assert_has(
        &findings(&adrift.0.level, &Tuning::default(), &MapCache::new(None))[0],
        &["the spawn has no floor under it that stands"],
    );
}

#[test]
fn the_shipped_maps_have_no_findings_and_no_faults() {
    for level in Level::built_in_names()
        .map(Level::open)
        .chain([Level::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tiled/meadow.tmx"))])
    {
        let level = level.unwrap();
        assert_eq!((findings(&level, &Tuning::default(), &MapCache::new(None)), level.warnings.len()), (Vec::new(), 0));
        assert!(
            Preset::ALL
                .iter()
                .all(|&preset| soak::soak(&level.geometry, &Tuning::new(preset).movement, 50_000, 1).is_ok())
        );
    }
}

#[test]
fn a_goal_or_an_exit_out_of_reach_is_found() {
    let missed = |height: i32| {
        let portals = format!(
            r#"portals: [(name: "door", at: (90, {0}), to_map: "village"), (name: "hole", at: (-200, {0}), kind: Touch, to_map: "village")]"#,
            -height - 50
        );
        let more = format!("{portals}, goal: (350, -{height})");
        let level = Scene::with(&format!("{FLAT}, (points: [(300, -{height}), (400, -{height})])"), &more).0.level;
        let (tuning, progress) = (Tuning::default(), Default::default());
        let puzzle = reach::Puzzle::new(&level, &tuning.rules, None);
        let reach = finish(reach::Reach::of(&puzzle, &(&tuning).into(), &progress));
        let found = finish(shortfalls(&reach, &puzzle, &progress));
        found.unwrap().iter().map(Finding::to_string).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(missed(76), "");
    assert_has(
        missed(78),
        &["at (350, -78): the goal cannot be reached", "at (90, -128): the exit `door` cannot", "`hole`"],
    );
}
