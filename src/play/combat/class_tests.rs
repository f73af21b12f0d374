//! The warrior, the magician and the thief in play, alone and in a party.

use super::tests::{all, field, messages, own};
use super::*;
use crate::mechanics::damage::Verdict;
use crate::play::sim::Simulation;
use crate::testing::{Scene, play};

const MOBS: &str = r#"(version: 3, mobs: [
    (name: "post", speed: 0, hp: 7000, attack: 100, pdd: 50, pushed: 99999),
    (name: "walker", speed: 60, hp: 900000, pushed: 99999),
    (name: "yeti", speed: 60, hp: 900000, pushed: 99999, elements: "I2S2"),
    (name: "king", speed: 60, hp: 900000, pushed: 99999, boss: true),
    (name: "ghost", speed: 0, hp: 900000, undead: true),
])"#;

fn party(classes: &[&str], mobs: &[(&str, f64)]) -> Scene {
    let mut scene = field(mobs);
    scene.0.tuning.add_data(MOBS).unwrap();
    Scene(scene.0.with_party(classes).unwrap()).set("combat.rest_rate", 0)
}

fn attacks(scene: Scene, script: &str) -> Vec<String> {
    let records = messages::<AttackRecord>(&mut scene.set("levels.sword_final_attack", 0).start(), script);
    records.into_iter().map(|record| format!("{} {}", record.attack, record.packet.targets.len())).collect()
}

fn mob(simulation: &mut Simulation) -> Mob {
    all::<Mob>(simulation).remove(0).0
}

fn hurts(scene: Scene, script: &str) -> Vec<u32> {
    let damage = |event| if let CombatEvent::Hurt { damage, .. } = event { Some(damage) } else { None };
    messages::<CombatEvent>(&mut scene.start(), script).into_iter().filter_map(damage).collect()
}

#[test]
fn a_sword_reaches_as_far_as_its_box_and_slash_blast_farther() {
    let crowd = || party(&["warrior"], &[70.0, 140.0, 200.0, -70.0].map(|x| ("dummy", x)));
    assert_eq!(attacks(crowd(), "27 A; 27 1; 27 2"), ["attack 1", "power-strike 1", "slash-blast 2"]);
    assert_eq!(attacks(party(&["warrior"], &[("dummy", 140.0)]), "1 A"), ["attack 0"]);
    let records = messages::<AttackRecord>(&mut crowd().start(), "13500 A");
    let stabs = records.iter().filter(|record| record.packet.is_stab()).count();
    assert!(records.len() == 500 && (170..230).contains(&stabs), "{stabs} of {}", records.len());
}

#[test]
fn a_claw_throws_until_its_stars_run_out_and_punches_at_point_blank() {
    let thief = |x: f64| party(&["thief"], &[("dummy", x)]).set("thief.stars", 3);
    assert_eq!(attacks(thief(380.0), "24 1; 48 A"), ["lucky-seven 1", "throw 1", "punch 0"]);
    assert_eq!(attacks(thief(380.0).set("levels.keen_eyes", 0), "1 A"), ["throw 0"]);
    assert_eq!(attacks(thief(45.0), "1 A"), ["punch 1"]);
    assert_eq!(attacks(thief(60.0), "1 2"), [""; 0], "Double Stab needs a dagger");
    assert_eq!(attacks(thief(60.0).set("thief.weapon", "Dagger"), "1 2"), ["double-stab 1"]);
}

#[test]
fn the_verifier_stays_in_step_through_every_skill_of_every_class() {
    let script = "60 1; 60 2; 60 3; 60 5; 60 6; 60 7; 60 8; 60 9; 60 A; 30 4; 1; 9 A;".repeat(6);
    for class in ["warrior", "magician", "thief"] {
        let scene = party(&[class], &[("dummy", 70.0), ("dummy", 110.0), ("ghost", 140.0)]);
        let records = messages::<AttackRecord>(&mut scene.start(), &script);
        assert!(records.len() > 25 && records.iter().all(|record| record.verdict == Some(Verdict::Ok)), "{class}");
        assert_eq!(records.iter().any(|record| record.attack == "sword-final-attack"), class == "warrior");
    }
}

#[test]
fn ice_holds_a_mob_unless_it_resists_or_is_a_boss() {
    let is_held = |kind: &str| {
        let mut simulation = party(&["magician"], &[(kind, 200.0)]).start();
        play(&mut simulation, "1 7; 25");
        let before = all::<Mob>(&mut simulation)[0].1.position();
        play(&mut simulation, "40");
        let is_frozen = mob(&mut simulation).ailments.is_frozen;
        assert!(!is_frozen || all::<Mob>(&mut simulation)[0].1.position() == before);
        play(&mut simulation, "30");
        assert!(!mob(&mut simulation).ailments.is_frozen);
        is_frozen
    };
    assert_eq!(["walker", "yeti", "king"].map(is_held), [true, false, false]);
}

#[test]
fn poison_takes_a_share_each_second_and_leaves_one_hp() {
    let mut simulation = party(&["magician"], &[("post", 200.0)]).set("magician.magic_attack", 1).start();
    let hits = messages::<MobHit>(&mut simulation, "160 6; 1400");
    assert!(hits.iter().filter(|hit| hit.damage == 7000 / 40).count() > 20);
    assert_eq!(mob(&mut simulation).hp(), 1);
}

#[test]
fn heal_hurts_only_the_undead_and_drain_gives_back_a_share() {
    assert_eq!(attacks(party(&["magician"], &[("ghost", -200.0), ("dummy", 100.0)]), "1 9"), ["heal 1"]);
    let mut simulation = party(&["thief"], &[("dummy", 200.0)]).start();
    let world = simulation.world_mut();
    world.query::<&mut Health>().single_mut(world).unwrap().left = 1.0;
    let dealt: u32 = messages::<MobHit>(&mut simulation, "1 6; 40").iter().map(|hit| hit.damage).sum();
    assert_eq!(own::<Health>(&mut simulation).hp(), 1 + (dealt * 45 / 100).min(1000));
}

#[test]
fn disorder_lowers_a_mob_with_no_packet() {
    let mut simulation = party(&["thief"], &[("post", 70.0)]).start();
    assert!(messages::<AttackRecord>(&mut simulation, "1 3; 30").is_empty());
    let lowered = mob(&mut simulation).ailments.lowered;
    assert_eq!((lowered.attack, lowered.pdd), (20, 20));
}

#[test]
fn guards_and_dark_sight_change_what_a_touch_costs() {
    let touched = |class: &str| party(&[class], &[("post", 100.0)]).set(&format!("{class}.avoid"), 0);
    let (plain, guarded) = (hurts(touched("warrior"), "31; 30 R")[0], hurts(touched("warrior"), "1 6; 30; 30 R")[0]);
    assert_eq!(guarded, plain - plain * 40 / 100);
    assert!(hurts(touched("warrior"), "1 3; 30; 30 R")[0] < plain - 15);
    assert_eq!(hurts(touched("thief"), "1 4; 30; 60 R"), [0; 0]);
    assert_eq!(hurts(touched("thief"), "1 4; 30; 1 A; 10; 30 R").len(), 1);

    let (mut health, mut mana) = (Health::new(500), Mana::new(100));
    health.lose(195, &mut mana, 80.0);
    assert_eq!((health.hp(), mana.mp()), (405, 0));
}

#[test]
fn teleport_costs_mp_only_when_it_goes_somewhere() {
    let after = |script: &str| {
        let mut simulation = party(&["magician"], &[]).start();
        let x = play(&mut simulation, script).pop().unwrap().position().x;
        (x > 149.0, 4400 - own::<Mana>(&mut simulation).mp())
    };
    assert_eq!([after("2; 1 R 4; 2"), after("2; 1 U 4; 2"), after("2; 1 4; 2")], [(true, 13), (false, 0), (false, 0)]);
}

#[test]
fn haste_and_heal_reach_the_party_and_a_booster_does_not() {
    let mut simulation = party(&["warrior", "thief", "magician"], &[]).start();
    let world = simulation.world_mut();
    world.query::<&mut Health>().iter_mut(world).for_each(|mut health| health.left = 100.0);
    play(&mut simulation, "1 4 | 5 | 9; 30; 50 R | R | R");
    for (health, body) in all::<Health>(&mut simulation) {
        assert!(health.hp() > 1000 && body.velocity().x == 175.0, "{health:?} {body:?}");
    }
    let is_boosted = |(buffs, _): &(Buffs, _)| buffs.boosts.of(crate::mechanics::damage::Boost::AttackSpeed) < 0.0;
    assert_eq!(all::<Buffs>(&mut simulation).into_iter().filter(is_boosted).count(), 1);
}

#[test]
fn a_straggler_is_brought_along_and_a_snapshot_holds_the_whole_party() {
    let mut simulation = party(&["archer", "thief"], &[]).start();
    let places =
        |simulation: &mut Simulation| Vec::from_iter(all::<Health>(simulation).iter().map(|it| it.1.position().x));
    play(&mut simulation, "100 | R");
    let (snapshot, before) = (simulation.snapshot(), places(&mut simulation));
    play(&mut simulation, "300 | R; @join warrior; 1");
    let after = places(&mut simulation);
    assert!(after.len() == 3 && after.iter().all(|x| *x > 700.0), "{after:?}");
    simulation.restore(&snapshot);
    assert_eq!(places(&mut simulation), before);
}
