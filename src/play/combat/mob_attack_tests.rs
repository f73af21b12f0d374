use super::tests::{all, messages, own};
use super::*;
use crate::testing::{FLAT, Scene, collect, play};

/// A mob 200 px to the right, which winds up for 30 ticks from the first. Its shots go 9 px a tick.
pub fn facing(attack: &str, fields: &str) -> Scene {
    let mut scene = Scene::with(FLAT, r#"mobs: [(kind: "foe", at: (200, 0))]"#);
    let attack = format!("({attack}, damage: 77, speed: 300, windup_ms: 900, rest_ms: 9000)");
    scene
        .0
        .tuning
        .add_data(&format!(r#"(mobs: [(name: "foe", hp: 900000, sight: 250, attacks: [{attack}], {fields})])"#))
        .unwrap();
    scene
}

fn is_hurt(scene: &Scene, script: &str) -> bool {
    let events = messages::<CombatEvent>(&mut scene.start(), script);
    events.iter().any(|event| matches!(event, CombatEvent::Hurt { damage: 77, .. }))
}

#[test]
fn a_throw_is_ducked_or_jumped_and_a_wave_only_jumped() {
    let hurts = |scene: &Scene| ["90", "90 D", "41; 1 J; 48"].map(|script| is_hurt(scene, script));
    assert_eq!(hurts(&facing("kind: Throw", "")), [true, false, false]);
    assert_eq!(hurts(&facing("kind: Waves", "")), [true, true, false]);
}

#[test]
fn nothing_flies_before_the_wind_up_ends_or_at_an_archer_out_of_sight() {
    let struck = |scene: Scene, script: &str| {
        messages::<CombatEvent>(&mut scene.start(), script).iter().any(|it| matches!(it, CombatEvent::Struck(_)))
    };
    assert_eq!(["30", "31"].map(|script| struck(facing("kind: Throw", ""), script)), [false, true]);
    assert!(!struck(facing("kind: Throw", "").at(-60.0, 0.0), "200"));
    assert!(!struck(facing("kind: Throw, below: 50", ""), "200"));
}

#[test]
fn rocks_fall_where_they_were_marked() {
    let scene = facing("kind: Rocks(3)", "");
    let mut simulation = scene.start();
    play(&mut simulation, "32");
    let world = simulation.world_mut();
    let mut marks = Vec::from_iter(world.query::<&Shot>().iter(world).map(|shot| shot.mark.unwrap().x));
    marks.sort_by(f64::total_cmp);
    assert_eq!(marks, [-130.0, 0.0, 130.0]);
    assert_eq!(["120", "32; 17 L; 70", "32; 34 L; 54"].map(|script| is_hurt(&scene, script)), [true, false, true]);
}

#[test]
fn a_charge_goes_straight_on_for_its_range_and_can_be_outrun() {
    let scene = facing("kind: Charge, range: 300", "attack: 10");
    assert_eq!(["90", "90 L"].map(|script| is_hurt(&scene, script)), [true, false]);
    let mut simulation = scene.start();
    play(&mut simulation, "90 L");
    assert!((all::<Mob>(&mut simulation)[0].1.position().x + 100.0).abs() < 15.0);
}

#[test]
fn a_boss_heals_when_the_archer_falls_and_shots_are_rewound() {
    let mut simulation = facing("kind: Throw", "boss: true").set("archer.hp", 50).start();
    play(&mut simulation, "1 A; 39");
    let snapshot = simulation.snapshot();
    assert!(all::<Mob>(&mut simulation)[0].0.damage_taken > 0);
    let hurt = collect(&mut simulation, "20", |it| it.messages::<CombatEvent>().cloned().collect());
    assert!(own::<Health>(&mut simulation).is_knocked_out() && all::<Mob>(&mut simulation)[0].0.damage_taken == 0);
    simulation.restore(&snapshot);
    assert_eq!(messages::<CombatEvent>(&mut simulation, "20"), hurt);
}

#[test]
fn a_designer_s_mob_jumps_or_flies() {
    let heights = |gait: &str| {
        let mut simulation =
            facing("kind: Throw, range: 0", &format!("speed: 60, gait: {gait}")).at(-1500.0, 0.0).start();
        let each_tick = (0..600).map(|_| {
            play(&mut simulation, "1");
            all::<Mob>(&mut simulation)[0].1.position().y
        });
        each_tick.filter(|y| *y < -5.0).count()
    };
    let [walks, jumps, flies] = ["Walks", "Jumps", "Flies"].map(heights);
    assert!(walks == 0 && (15..400).contains(&jumps) && flies > 550, "{walks} {jumps} {flies}");
}
