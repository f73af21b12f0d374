use crate::mechanics::physics::{Body, Stance};
use crate::play::combat::tests::all;
use crate::play::combat::{CombatEvent, Loot, Mob};
use crate::play::progression::Hero;
use crate::play::sim::{Level, Simulation, Start};
use crate::testing::{FLAT, Scene, assert_has, collect, gate, play};

fn with_gate(fields: &str) -> Scene {
    Scene::with(&format!("{FLAT}, {}", gate(300, "unless: \"a\"")), fields)
}

fn switch(fields: &str) -> Scene {
    with_gate(&format!("switches: [(flag: \"a\", {fields})]"))
}

/// After each tick, whether any flag is on.
fn ons(simulation: &mut Simulation, script: &str) -> Vec<bool> {
    collect(simulation, script, |it| vec![!it.flags().is_empty()])
}

fn flags_after(simulation: &mut Simulation, script: &str) -> String {
    play(simulation, script);
    simulation.flags().join(" ")
}

#[test]
fn a_lever_turns_with_each_new_press_and_opens_a_gate() {
    let scene = switch("at: (0, 0)");
    assert_eq!(ons(&mut scene.start(), "1; 3 U; 1; 1 U"), [false, true, true, true, true, false]);
    assert_eq!(scene.end("200 R").position().x, 300.0);
    assert!(scene.end("1 U; 200 R").position().x > 700.0);
}

#[test]
fn a_plate_is_on_within_20_px_and_not_under_a_jump() {
    let is_on =
        |x: f64, script: &str| ons(&mut switch("at: (0, 0), kind: Plate").at(x, 0.0).start(), script).pop().unwrap();
    assert_eq!(
        [is_on(20.0, "2"), is_on(-21.0, "2"), is_on(0.0, "1 J; 5"), is_on(0.0, "1 J; 30")],
        [true, false, false, true]
    );
}

#[test]
fn a_timer_counts_from_when_it_was_last_turned_on_and_resets_its_switch() {
    let on_for =
        |fields: &str, script: &str| ons(&mut switch(fields).start(), script).into_iter().filter(|it| *it).count();
    assert_eq!(on_for("at: (0, 0), for_ms: 900", "1 U; 100"), 30);
    assert_eq!(on_for("at: (0, 0), for_ms: 900", "1 U; 100; 1 U; 100"), 60);
    // Five steps stay on the plate.
    assert_eq!(on_for("at: (0, 0), kind: Plate, for_ms: 900", "50; 100 L"), 50 + 5 + 29);
    assert_eq!(on_for("at: (-60, 0), kind: Key, for_ms: 900", "100 L"), 30);
}

#[test]
fn a_flag_is_on_while_any_of_its_switches_is() {
    let mut simulation = with_gate(r#"switches: [(at: (0, 0), flag: "a"), (at: (150, 0), flag: "A")]"#).start();
    assert_eq!(["1 U; 40 R; 1 U", "40 L; 1 U", "40 R; 1 U"].map(|it| flags_after(&mut simulation, it)), ["a", "a", ""]);
}

#[test]
fn every_class_breaks_a_crate_which_drops_once() {
    for class in ["archer", "warrior", "magician", "thief"] {
        let solid = r#"(points: [(40, -48), (88, -48), (88, 0), (40, 0)], closed: true, unless: "a")"#;
        let mut scene = Scene::with(
            &format!("{FLAT}, {solid}"),
            r#"switches: [(at: (64, 0), kind: Target, flag: "a", drops: "hp-potion")]"#,
        );
        scene.0 = scene.0.with_party(&[class]).unwrap();
        let mut simulation = scene.start();
        assert_eq!(flags_after(&mut simulation, "1 A; 40; 1 A; 40"), "a", "{class}");
        assert_eq!(simulation.world_mut().query::<&Loot>().iter(simulation.world_mut()).count(), 1);
        assert!(play(&mut simulation, "60 R").pop().unwrap().position().x > 200.0);
    }
    assert_eq!(flags_after(&mut switch("at: (150, 0), kind: Target, hp: 900000").start(), "1 A; 40"), "");
}

#[test]
fn an_arena_opens_when_all_its_mobs_are_dead_and_they_stay_dead() {
    let mut scene =
        with_gate(r#"mobs: [(kind: "weed", at: (150, 0), flag: "a"), (kind: "weed", at: (-150, 0), flag: "a")]"#);
    scene.0.tuning.add_data(r#"(mobs: [(name: "weed", hp: 1, respawn_ms: 300)])"#).unwrap();
    let mut simulation = scene.start();
    assert_eq!(["1 A; 200", "1 L; 1 A; 200"].map(|it| flags_after(&mut simulation, it)), ["", "a"]);
    assert!(all::<Mob>(&mut simulation).iter().all(|(mob, _)| !mob.is_alive()));
}

#[test]
fn a_floor_that_goes_drops_its_body_at_the_next_tick() {
    let scene = Scene::with(r#"(points: [(-99, 0), (99, 0)], unless: "a")"#, r#"switches: [(at: (0, 0), flag: "a")]"#);
    let stances = Vec::from_iter(scene.trace("1 U; 1").iter().map(|body| body.stance));
    assert_eq!(stances, [Stance::Grounded, Stance::Airborne]);
}

#[test]
fn a_box_that_appears_puts_a_body_outside_it_and_above_the_floor() {
    for x in (-60..=60).step_by(7).map(f64::from) {
        for jump in ["1", "1 J; 4"] {
            let solid = r#"(points: [(-60, -200), (60, -200), (60, 0), (-60, 0)], closed: true, when: "a")"#;
            let scene = Scene::runs(&format!("{FLAT}, {solid}")).at(x, 0.0);
            let Body { position, stance, .. } = scene.end(&format!("{jump}; @flag a on; 60"));
            assert!(stance == Stance::Grounded && position.y <= 0.0, "{x}: {position}");
            assert!(position.x.abs() >= 60.0 || position.y == -200.0, "{x}: {position}");
        }
    }
}

#[test]
fn a_lift_waits_where_it_is_and_goes_on_from_there() {
    let lift = r#"(points: [(-50, 0), (50, 0)], motion: (by: (0, -300), period_ms: 6000, when: "a"))"#;
    let heights = Vec::from_iter(
        Scene::runs(lift).trace("30; @flag a on; 40; @flag a off; 55; @flag a on; 20").iter().map(|it| it.position().y),
    );
    assert!(heights[..30].iter().all(|y| *y == 0.0) && heights[69] < -50.0);
    assert!(heights[70..125].iter().all(|y| (y - heights[69]).abs() < 1e-6));
    assert!(
        heights.windows(2).all(|pair| (-6.0..1e-6).contains(&(pair[1] - pair[0])))
            && heights[144] < heights[124] - 30.0
    );
}

#[test]
fn doors_hazards_and_mobs_come_and_go() {
    let fields = r#"portals: [(name: "in", at: (0, 0), to_portal: "out", when: ["a", "b"], unless: "c"), (name: "out", at: (900, 0), kind: Marker)]"#;
    let goes = |flags: &str| Scene::with(FLAT, fields).end(&format!("{flags}; 1; 1 U; 5")).position().x > 800.0;
    assert_eq!(
        ["@flag a on", "@flag a on; @flag b on", "@flag a on; @flag b on; @flag c on"].map(goes),
        [false, true, false]
    );

    let fields = r#"hazards: [(from: (-20, 0), to: (20, -30), damage: 9, when: "a")], mobs: [(kind: "dummy", at: (400, 0), when: "a")]"#;
    let mut simulation = Scene::with(FLAT, fields).start();
    let mut seen = |script: &str| {
        let hurts = collect(&mut simulation, script, |it| {
            it.messages::<CombatEvent>().map(|it| matches!(it, CombatEvent::Hurt { .. })).collect()
        });
        (hurts.contains(&true), all::<Mob>(&mut simulation).len())
    };
    assert_eq!(["5", "@flag a on; 5", "@flag a off; 200"].map(&mut seen), [(false, 0), (true, 1), (false, 0)]);
}

#[test]
fn a_snapshot_holds_flags_and_timers() {
    let mut simulation = switch("at: (0, 0), for_ms: 3000").start();
    let before = simulation.snapshot();
    play(&mut simulation, "1 U; 40");
    let during = simulation.snapshot();
    let rest = play(&mut simulation, "200 R");
    simulation.restore(&before);
    assert_eq!(play(&mut simulation, "200 R").pop().unwrap().position().x, 300.0);
    simulation.restore(&during);
    assert_eq!((simulation.flags().len(), play(&mut simulation, "200 R")), (1, rest));
}

#[test]
fn only_world_flags_outlast_a_map_and_are_in_the_progress() {
    let fields = r#"switches: [(at: (-60, 0), kind: Key, flag: ["world:seen", "a"])], portals: [(at: (0, 0), to_map: "village")]"#;
    let mut scene = with_gate(fields);
    scene.0.tuning.add_data(crate::play::progression::tests::DATA).unwrap();
    let mut simulation = scene.start();
    assert_eq!(["16 L", "16 R; 1 U; 5"].map(|it| flags_after(&mut simulation, it)), ["a world:seen", "world:seen"]);
    scene.0.hero = Hero::of(simulation.world_mut());
    assert_eq!(flags_after(&mut scene.start(), "1"), "world:seen");
}

#[test]
fn an_item_in_the_bag_is_a_flag() {
    let passes = |item: &str| {
        let mut scene = Scene::runs(&format!("{FLAT}, {}", gate(300, &format!("unless: \"item:{item}\""))));
        scene.0.tuning.add_data(crate::play::progression::tests::DATA).unwrap();
        scene.end("200 R").position().x > 400.0
    };
    assert_eq!([passes("sip"), passes("leaf")], [true, false]);
}

#[test]
fn a_boss_goes_through_its_phases_once_each() {
    let mut scene = with_gate(r#"mobs: [(kind: "boss", at: (200, 0))]"#);
    let phases =
        r#"[(below: 99.9, says: "Ouch", summons: ["weed", "weed"], flag: "a", speed: 77), (below: 1, flag: "late")]"#;
    scene
        .0
        .tuning
        .add_data(&format!(r#"(mobs: [(name: "weed", hp: 900000), (name: "boss", hp: 90000, phases: {phases})])"#))
        .unwrap();
    let mut simulation = scene.start();
    let said =
        |event: &CombatEvent| if let CombatEvent::Phase { says, .. } = event { Some(says.clone()) } else { None };
    assert_eq!(collect(&mut simulation, "20; 100 A", |it| it.messages().filter_map(said).collect()), ["Ouch"]);
    assert_eq!((simulation.flags(), all::<Mob>(&mut simulation).len()), (vec!["a".to_owned()], 3));
}

#[test]
fn a_fight_can_start_in_a_later_phase_and_a_truce_spares_the_hero() {
    let mut scene = with_gate(r#"mobs: [(kind: "boss", at: (5, 0))]"#);
    scene
        .0
        .tuning
        .add_data(r#"(mobs: [(name: "boss", hp: 900, attack: 50, speed: 0, phases: [(below: 50, flag: "a")])])"#)
        .unwrap();
    let after = |script: &str| {
        let mut simulation = scene.start();
        crate::testing::play(&mut simulation, script);
        (simulation.flags().len(), simulation.player().position().x != 0.0)
    };
    assert_eq!([after("40"), after("@hp boss 49\n@truce on\n40")], [(0, true), (1, false)]);
}

#[test]
fn two_players_finish_the_twin_gates() {
    use crate::mechanics::physics::Keys;
    let mut simulation = Simulation::new(Start::new(Level::open("twin-gates").unwrap()));
    let (goal, second) = (simulation.level().map.goal.unwrap(), simulation.add_player());
    // Each stage is where each of them goes, and where the first jumps on the way.
    let stages =
        [(420.0, 740.0), (780.0, 740.0), (780.0, 1120.0), (1300.0, 1120.0), (1300.0, 1430.0), (1860.0, 1860.0)];
    for (stage, (first_to, second_to)) in stages.into_iter().enumerate() {
        for _ in 0..300 {
            let (first, second) = (*simulation.player(), *simulation.world_mut().get::<Body>(second).unwrap());
            let walk = |body: &Body, to: f64| if body.position().x < to - 4.0 { Keys::RIGHT } else { Keys::NONE };
            let jumps = stage == 3 && [820.0, 975.0, 1155.0].iter().any(|x| (x - first.position().x).abs() < 3.0);
            simulation
                .tick_players(&[
                    walk(&first, first_to) | if jumps { Keys::JUMP } else { Keys::NONE },
                    walk(&second, second_to),
                ])
                .unwrap();
        }
    }
    assert!(goal.is_reached_by(simulation.player()), "{:?}", simulation.player());
}

#[test]
fn bad_switches_and_phases_are_refused_by_name() {
    let refusal = |fields: &str| Level::from_ron(&format!("(runs: [{FLAT}], {fields})")).err().unwrap();
    assert_has(refusal(r#"switches: [(at: (0, 0), flag: "a", for_ms: -1)]"#), &["switch", "`for_ms`"]);
    assert_has(refusal(r#"switches: [(at: (0, 0), flag: "quest:a")]"#), &["only the adventure sets `quest:a`"]);
    assert_has(refusal(r#"switches: [(at: (0, 0), flag: "")]"#), &["name"]);
    assert_has(refusal(&format!("switches: [{}]", "(at: (0, 0), flag: \"a\"),".repeat(129))), &["128"]);
    let error = crate::data::tuning::Tuning::default().add_data(r#"(mobs: [(name: "boss", phases: [(below: 500)])])"#);
    assert_has(error.unwrap_err(), &["boss", "below"]);
}
