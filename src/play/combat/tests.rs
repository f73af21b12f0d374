use bevy::math::DVec2;

use super::*;
use crate::data::tuning::Rules;
use crate::mechanics::damage::{CRand32, Verdict, Verifier};
use crate::mechanics::physics::{Body, BodyEvent};
use crate::play::combat::log::{LogLine, LogWriter};
use crate::play::sim::{Level, Simulation, Start};
use crate::testing::{FLAT, Scene, collect, play};

pub fn field(mobs: &[(&str, f64)]) -> Scene {
    let mobs: String = mobs.iter().map(|(kind, x)| format!("(kind: \"{kind}\", at: ({x}, 0)),")).collect();
    Scene::with(FLAT, &format!("mobs: [{mobs}], ladders: [(x: -100, top: -200, bottom: -5)]"))
        .set("dummy.hp", 1_000_000)
}

pub fn messages<M: Message + Clone>(simulation: &mut Simulation, script: &str) -> Vec<M> {
    collect(simulation, script, |simulation| simulation.messages::<M>().cloned().collect())
}

fn attacks(scene: Scene, script: &str) -> Vec<String> {
    let records = messages::<AttackRecord>(&mut scene.set("levels.final_attack", 0).start(), script);
    records.into_iter().map(|record| format!("{} {}", record.attack, record.packet.targets.len())).collect()
}

pub fn all<C: Component + Clone>(simulation: &mut Simulation) -> Vec<(C, Body)> {
    let world = simulation.world_mut();
    world.query::<(&C, &Body)>().iter(world).map(|(part, body)| (part.clone(), *body)).collect()
}

/// The player's `C`.
pub fn own<C: Component + Clone>(simulation: &mut Simulation) -> C {
    let world = simulation.world_mut();
    world.query_filtered::<&C, With<Archer>>().single(world).unwrap().clone()
}

/// A long fight on the hunting field, with every skill.
const BRAWL: &str = "60 R; 90 3; 30 R J; 60 5; 60 6; 1 9; 50 R; 90 A; 60 4; 20 L; 60 2; 30 7; 30 8; 200 R A; 90 1; 99";

fn hunt() -> Simulation {
    Simulation::new(Start { at: Some(DVec2::new(400.0, 0.0)), ..Start::new(Level::open("hunting-field").unwrap()) })
}

#[test]
fn the_attack_key_shoots_bonks_or_swings() {
    assert_eq!(attacks(field(&[("dummy", 320.0)]), "1 A"), ["shot 1"]);
    assert_eq!(attacks(field(&[("dummy", 321.0), ("dummy", -60.0)]), "1 A"), ["shot 0"]);
    assert_eq!(
        attacks(field(&[("dummy", 50.0)]), "1 A; 30; 1 9; 1 A; 30; 1 9; 1 A"),
        ["bonk 1", "mortal-blow 1", "bonk 1"]
    );
    assert_eq!(attacks(field(&[("dummy", 51.0)]).set("archer.arrows", 1), "30 A"), ["shot 1", "swing 1"]);
}

#[test]
fn each_key_uses_its_skill_on_its_share_of_a_crowd() {
    let crowd = field(&[80.0, 100.0, 150.0, 200.0, 290.0, -150.0].map(|x| ("dummy", x)));
    let expected = [
        "arrow-blow 1",
        "double-shot 1",
        "strafe 1",
        "iron-arrow 5",
        "arrow-bomb 4",
        "arrow-rain 5",
        "magic-bolt 1",
        "swing 1",
    ];
    assert_eq!(attacks(crowd, "27 1; 27 2; 27 3; 27 4; 27 5; 27 6; 27 7; 27 8"), expected);
}

#[test]
fn a_bow_attacks_every_810_ms_and_a_crossbow_every_870() {
    let count =
        |weapon: &str, ticks: u32| attacks(field(&[]).set("archer.weapon", weapon), &format!("{ticks} A")).len();
    assert_eq!([count("Bow", 27), count("Bow", 28), count("Crossbow", 29), count("Crossbow", 30)], [1, 2, 1, 2]);
}

#[test]
fn attacking_roots_on_the_ground_keeps_momentum_in_the_air_and_fails_on_a_ladder() {
    assert_eq!(field(&[]).end("80 R A").position().x, 0.0);
    assert!(field(&[]).end("1 R J; 17 A").position().x > 87.0);
    assert!(field(&[]).end("1 R J A; 17 L").position().x > 87.0);
    assert!(attacks(field(&[]).at(-100.0, 0.0), "9 U; 9 A").is_empty());
}

#[test]
fn skills_cost_mp_and_arrows_and_rest_restores() {
    let mut simulation = field(&[]).set("archer.mp", 40).start();
    let events = messages::<CombatEvent>(&mut simulation, "1 3; 30; 1 3");
    assert_eq!((own::<Mana>(&mut simulation).mp(), own::<Inventory>(&mut simulation).arrows), (8, 996));
    assert!(events.contains(&CombatEvent::Lacking("Strafe needs 32 MP".to_owned())));
    play(&mut simulation, "700");
    assert_eq!(own::<Mana>(&mut simulation).mp(), 40);
}

#[test]
fn arrows_arrive_in_order_after_their_flight() {
    let mut simulation = field(&[("dummy", 200.0)]).start();
    let arrivals = collect(&mut simulation, "1 3; 40", |simulation| {
        simulation.hits().map(|hit| (simulation.ticks(), hit.damage)).collect()
    });
    // 180 ms of wind-up and just over 300 of flight, then 60 ms apart.
    assert_eq!(arrivals, [(18, 575), (20, 690), (22, 462), (24, 1681)]);
}

#[test]
fn the_number_shown_is_the_number_rolled_and_the_hp_lost() {
    let (scene, script) = (field(&[("dummy", 100.0), ("dummy", 140.0)]), "60 A; 60 3; 60 4; 60 5; 60 6; 60 7; 60");
    let mut rolled: Vec<u32> = messages::<AttackRecord>(&mut scene.start(), script)
        .iter()
        .flat_map(|record| record.outcome.hits())
        .map(|hit| hit.damage)
        .collect();
    let mut simulation = scene.start();
    let hits = messages::<MobHit>(&mut simulation, script);
    for (mob, _) in all::<Mob>(&mut simulation) {
        assert_eq!(
            mob.damage_taken,
            hits.iter().filter(|hit| hit.mob == mob.id()).map(|hit| u64::from(hit.damage)).sum::<u64>()
        );
    }
    let mut shown: Vec<u32> = hits.iter().map(|hit| hit.damage).collect();
    rolled.sort_unstable();
    shown.sort_unstable();
    assert!(shown == rolled && shown.len() > 25);
}

#[test]
fn only_packets_move_the_damage_stream() {
    let mut simulation = hunt();
    let events = messages::<CombatEvent>(&mut hunt(), BRAWL);
    assert!(
        events.iter().any(|event| matches!(event, CombatEvent::Defeated(_)))
            && events.iter().any(|event| matches!(event, CombatEvent::Hurt { .. }))
    );
    let mut counted = CRand32::new(Seed::default());
    for record in messages::<AttackRecord>(&mut simulation, BRAWL) {
        (0..record.outcome.draws()).for_each(|_| _ = counted.draw());
        assert_eq!(record.verdict, Some(Verdict::Ok));
    }
    assert_eq!(simulation.world_mut().resource::<CombatRng>().damage, counted);
}

#[test]
fn a_fight_replays_to_the_same_damage_across_a_snapshot() {
    let (mut whole, mut resumed) = (hunt(), Simulation::new(Start::new(Level::open("village").unwrap())));
    // It stops with arrows in the air.
    play(&mut whole, "60 R; 64 3");
    resumed.restore(&whole.snapshot());
    let hits = messages::<MobHit>(&mut whole, BRAWL);
    assert!(hits.len() > 10 && hits == messages::<MobHit>(&mut resumed, BRAWL));
    assert_eq!(whole.snapshot(), resumed.snapshot());
}

#[test]
fn a_games_log_verifies_by_itself_through_edits() {
    let script = format!("@seed 7,8,9; 60 R; 60 3; @set archer.dex=500; 60 5; @preset v83; {BRAWL}");
    let (mut writer, mut verifier, mut rules) =
        (LogWriter::default(), Verifier::new(CRand32::new(Seed::default())), Rules::default());
    rules.combat.recovery = crate::mechanics::damage::Recovery::Search;
    for record in messages::<AttackRecord>(&mut hunt(), &script) {
        assert_eq!(
            LogLine::parse(&writer.line(&record)).unwrap().verify(&mut verifier, &mut rules).unwrap().1,
            Verdict::Ok
        );
    }
    assert!(verifier.totals.ok > 25);
}

#[test]
fn injected_faults_reach_the_verifier() {
    let verdicts = |key: &str, value: u32| {
        let records = messages::<AttackRecord>(
            &mut field(&[("dummy", 140.0)]).set("combat.recovery", "Search").set(key, value).start(),
            "1500 2",
        );
        records.into_iter().map(|record| record.verdict).collect::<Vec<_>>()
    };
    assert!(verdicts("combat.verifier_drift", 30).contains(&Some(Verdict::Recovered)));
    assert!(
        [None, Some(Verdict::Recovered)].iter().all(|verdict| verdicts("combat.packet_loss", 20).contains(verdict))
    );
}

#[test]
fn mortal_blow_can_kill_a_weak_mob_outright() {
    let survives = |kill_below: u32| {
        let mut scene = field(&[("dummy", 40.0)]);
        let skill = format!(
            "(name: \"mortal-blow\", role: MortalBlow, ids: [3110001], key: 9, chance: [(1, 100)], kill_chance: [(1, 100)], kill_below: [(1, {kill_below})])"
        );
        scene.0.tuning.add_data(&format!("(skills: [{skill}])")).unwrap();
        let mut simulation = scene.start();
        play(&mut simulation, "1 9; 45 A");
        all::<Mob>(&mut simulation)[0].0.is_alive()
    };
    assert_eq!([survives(26), survives(100)], [true, false]);
}

#[test]
fn a_touch_hurts_knocks_back_and_then_cannot_for_two_seconds() {
    let mut simulation = field(&[("frostram", 20.0)]).set("knockback_x", 0).start();
    let hurts = |simulation: &Simulation| {
        simulation
            .messages()
            .filter_map(|event| {
                if let CombatEvent::Hurt { damage, .. } = event { Some((simulation.ticks(), *damage)) } else { None }
            })
            .collect()
    };
    let first = collect(&mut simulation, "1", hurts);
    // 230² × 0.80% to 0.85%.
    assert!((423..=449).contains(&first[0].1) && own::<Health>(&mut simulation).hp() == 2400 - first[0].1);
    assert!(collect(&mut simulation, "66", hurts).is_empty());
    let thrown = field(&[("frostram", 20.0)]).end("2").velocity();
    assert!(thrown.x < -269.0 && thrown.y == -210.0);
}

#[test]
fn a_knocked_out_archer_returns_to_the_spawn_healed() {
    let mut simulation = field(&[("frostram", 900.0)]).set("archer.hp", 10).at(900.0, 0.0).start();
    let trace = play(&mut simulation, "68");
    assert!(trace[67].did(BodyEvent::Respawn) && trace[67].position() == DVec2::ZERO);
    assert_eq!(own::<Health>(&mut simulation).hp(), 10);
}

#[test]
fn a_solid_wall_stops_all_but_arrow_rain_unless_that_is_turned_off() {
    let behind = |height: i32, group: &str| {
        let wall = format!("(points: [(20, 0), (20, -{height}), (25, -{height}), (25, 0)], group: {group})");
        Scene::with(
            &format!("{FLAT}, {wall}, (points: [(900, 0), (990, 0)], group: 1)"),
            "mobs: [(kind: \"dummy\", at: (48, 0))]",
        )
        .set("dummy.hp", 1_000_000)
    };
    let script = "27 A; 27 4; 27 5; 27 6; 27 7; 27 8";
    assert_eq!(
        attacks(behind(400, "None"), script),
        ["shot 0", "iron-arrow 0", "arrow-bomb 0", "arrow-rain 1", "magic-bolt 0", "swing 0"]
    );
    for open in [behind(400, "None").set("combat.walls_stop_arrows", false), behind(400, "7"), behind(30, "None")] {
        assert_eq!(
            attacks(open, script),
            ["bonk 1", "iron-arrow 1", "arrow-bomb 1", "arrow-rain 1", "magic-bolt 1", "swing 1"]
        );
    }
}

#[test]
fn holding_jump_and_attack_gives_a_jump_shot_for_each_attack() {
    for script in ["100 J A", "100 J 2"] {
        let jumps = (1..).zip(field(&[]).trace(script)).filter(|(_, body)| body.did(BodyEvent::Jump));
        assert_eq!(jumps.map(|(tick, _)| tick).collect::<Vec<u32>>(), [1, 28, 55, 82]);
    }
}

#[test]
fn a_knocked_out_archer_enters_no_portal() {
    let fields =
        r#"mobs: [(kind: "frostram", at: (30, 0))], portals: [(at: (-90, 0), kind: Touch, to_map: "village")]"#;
    let trace = Scene::with(FLAT, fields).set("archer.hp", 1).trace("68");
    assert!(trace[66].position().x < -40.0 && trace[67].did(BodyEvent::Respawn));
    assert!(!trace.iter().any(|body| body.did(BodyEvent::Portal)));
}

fn with_new_skills(scene: Scene) -> Simulation {
    let mut scene = scene.set("levels.final_attack", 0);
    let skills = r#"(skills: [
        (name: "haste", role: Booster, ids: [1], key: 1, percent: [(1, 50)], seconds: [(1, 3)], mp: [(1, 100)]),
        (name: "soul", role: SoulArrow, ids: [2], key: 2, seconds: [(1, 3)]),
        (name: "shove", role: Knockback, ids: [3], key: 3, chance: [(1, 100)], mobs: 2),
    ], mobs: [(name: "post", hp: 900000), (name: "king", hp: 900000, boss: true)])"#;
    scene.0.tuning.add_data(skills).unwrap();
    scene.start()
}

#[test]
fn booster_shortens_attacks_while_it_lasts_and_sends_no_packet() {
    let mut simulation = with_new_skills(field(&[]));
    assert!(
        messages::<AttackRecord>(&mut simulation, "1 1; 15").is_empty() && own::<Mana>(&mut simulation).mp() == 800
    );
    // 405 ms is 14 ticks, and 810 ms is 27.
    assert_eq!(messages::<AttackRecord>(&mut simulation, "70 A").len(), 5);
    assert_eq!(messages::<AttackRecord>(&mut simulation, "30; 70 A").len(), 3);
}

#[test]
fn soul_arrow_shoots_from_an_empty_quiver_while_it_lasts() {
    let mut simulation = with_new_skills(field(&[]).set("archer.arrows", 0));
    let records = messages::<AttackRecord>(&mut simulation, "1 2; 15; 1 A; 100; 1 A");
    assert_eq!(Vec::from_iter(records.iter().map(|record| &*record.attack)), ["shot", "swing"]);
}

#[test]
fn knockback_throws_mobs_up_to_an_edge_and_never_a_boss() {
    let thrown = |kind: &str, edge: f64| {
        let mobs = format!("mobs: [(kind: \"{kind}\", at: (60, 0))]");
        let mut simulation = with_new_skills(Scene::with(&format!("(points: [(-100, 0), ({edge}, 0)])"), &mobs));
        play(&mut simulation, "1 3; 60");
        all::<Mob>(&mut simulation)[0].1.position()
    };
    assert!(thrown("post", 900.0).x > 200.0 && thrown("king", 900.0).x == 60.0);
    let stopped = thrown("post", 140.0);
    assert!((110.0..140.0).contains(&stopped.x) && stopped.y == 0.0, "{stopped}");
}
