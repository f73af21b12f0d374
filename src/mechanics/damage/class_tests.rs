//! The worked values for the warrior, the magician and the thief.

use super::tests::rules;
use super::*;
use crate::data::tuning::{Preset, Rules, Tuning};
use crate::testing::assert_near;

const A: [u32; 3] = [12345, 67890, 13579];
const B: [u32; 3] = [200_000, 400_000, 900_000];
const BIG_MOB: Assailant = Assailant { level: 50, accuracy: 140 };

fn hero(class: &str, stats: &str) -> Rules {
    let stats = format!("level=40 {stats}").split(' ').map(|it| format!("{class}.{it} ")).collect::<String>();
    rules(&stats).for_class(class)
}

fn warrior(weapon: &str) -> Rules {
    hero("warrior", &format!("str=170 dex=50 int=4 luk=4 accuracy=62 weapon_attack=65 weapon={weapon}"))
}

fn magician() -> Rules {
    hero("magician", "str=4 dex=4 int=175 luk=45 magic_attack=225 mdd=175")
}

fn thief(gear: &str) -> Rules {
    hero("thief", &format!("str=4 dex=70 int=4 luk=150 accuracy=107 avoid=92 {gear}"))
}

fn assassin() -> Rules {
    thief("weapon_attack=20 star_attack=17")
}

fn mob(level: u32, pdd: u32, mdd: u32, avoid: u32) -> TargetStats {
    TargetStats { level, pdd, mdd, avoid, elements: Elements::default(), undead: false }
}

fn small() -> TargetStats {
    mob(25, 20, 30, 8)
}

fn nimble() -> TargetStats {
    mob(45, 100, 100, 33)
}

fn big() -> TargetStats {
    mob(50, 110, 150, 18)
}

/// The slots read and the damage. Commas part hits, semicolons part mobs, and `!` marks a critical.
fn describe(outcome: &Outcome) -> [String; 2] {
    let each = |hit: &dyn Fn(&heartbeat::MobRolls, usize) -> String| {
        let mob =
            |rolls: &heartbeat::MobRolls| Vec::from_iter((0..rolls.hits.len()).map(|it| hit(rolls, it))).join(", ");
        Vec::from_iter(outcome.mobs.iter().map(mob)).join("; ")
    };
    [
        each(&|rolls, hit| rolls.slots(hit)[..rolls.slots_used(hit)].iter().map(usize::to_string).collect()),
        each(&|rolls, hit| match rolls.hits[hit] {
            Hit { damage: 0, .. } => "miss".to_owned(),
            Hit { damage, crit } => format!("{damage}{}", if crit { "!" } else { "" }),
        }),
    ]
}

fn send(rules: &Rules, skill: &str, targets: &[TargetStats], is_stab: bool, rng: &mut CRand32) -> [String; 2] {
    let (skill, luck) = (rules.catalog.skill(skill).unwrap(), Luck { is_stab, is_followed: false });
    let attack = Attack { skill, targets, facing_left: false, mob_in_range: true, luck };
    let [sent] = &Vec::from_iter(attack.send(rules.attacker(), rng))[..] else { panic!("one packet") };
    assert_eq!(sent.outcome.draws() as usize, 7 * targets.len(), "the dispatcher draws nothing");
    describe(&sent.outcome)
}

fn once(rules: &Rules, seed: [u32; 3], skill: &str, targets: &[TargetStats]) -> [String; 2] {
    send(rules, skill, targets, false, &mut CRand32::new(Seed(seed)))
}

#[test]
fn a_warrior_hits_by_the_factor_of_the_swing_or_the_stab() {
    assert_eq!(once(&warrior("TwoHandedSword"), A, "power-strike", &[small()]), ["012", "1003"]);
    assert_eq!(once(&warrior("Spear"), A, "attack", &[small()]), ["012", "259"]);
    assert_eq!(send(&warrior("Spear"), "attack", &[small()], true, &mut CRand32::new(Seed(A))), ["012", "417"]);
    let mut penalised = warrior("TwoHandedSword");
    penalised.combat.level_penalty = true;
    assert_eq!(once(&penalised, B, "slash-blast", &[big(); 3]), ["0; 012; 012", "miss; 413; 283"]);
}

#[test]
fn final_attack_after_slash_blast_falls_off_over_the_same_mobs() {
    let rules = warrior("TwoHandedSword");
    let skill = rules.catalog.skill("sword-final-attack").unwrap();
    let packet = Packet::new(skill, rules.stats().weapon, false, vec![small(); 3]);
    let decision = Decision::new(Formula::Weapon, skill, true, true, rules.attacker());
    let outcome = Outcome::roll(&packet, skill, decision, rules.attacker(), &mut CRand32::new(Seed(A)));
    assert_eq!(describe(&outcome), ["012; 012; 012", "642; 172; 60"]);

    let follows = |name: &str| rules.attacker().follow_up(rules.catalog.skill(name).unwrap()).map(|(_, chance)| chance);
    assert_eq!(["attack", "power-strike", "slash-blast"].map(follows), [None, Some(60.0), Some(60.0)]);
}

#[test]
fn spells_follow_the_cursor_and_the_elements() {
    assert_eq!(once(&magician(), A, "magic-claw", &[small()]), ["012, 345", "300, 306"]);
    assert_eq!(once(&magician(), B, "magic-claw", &[nimble()]), ["0, 123", "miss, 241"]);
    let mut rng = CRand32::new(Seed(A));
    let burnt = ["F3", "F2", "F1"].map(|elements| {
        let target = TargetStats { elements: elements.to_owned().try_into().unwrap(), ..big() };
        send(&magician(), "fire-arrow", &[target], false, &mut rng)[1].clone()
    });
    assert_eq!(burnt, ["1343", "320", "1"]);
    assert_eq!(once(&magician(), A, "heal", &[TargetStats { undead: true, ..small() }; 2]), ["012; 012", "321; 212"]);
}

#[test]
fn only_a_thiefs_throws_are_critical() {
    assert_eq!(once(&assassin(), A, "lucky-seven", &[big()]), ["0123, 4560", "203, 388!"]);
    assert_eq!(once(&assassin(), B, "throw", &[small()]), ["0123", "426!"]);
    assert_eq!(once(&assassin(), A, "punch", &[small()]), ["012", "8"]);
    assert_eq!(
        once(&thief("weapon=Dagger weapon_attack=55"), B, "savage-blow", &[nimble()]),
        ["012, 345, 601, 2, 345, 601", "224, 225, 169, miss, 225, 169"]
    );
}

#[test]
fn defence_and_avoid_take_the_edge_off_a_mob() {
    let touch = |pdd: u32, class: &str| {
        let mut rules = warrior("TwoHandedSword");
        rules.add_data(&format!("(version: 3, classes: [{class}])")).unwrap();
        rules
            .attacker_with(&Stats { pdd, ..rules.stats().clone() }, &rules.levels)
            .after_pdd(165.0 * 165.0 * 0.00825, BIG_MOB)
    };
    let armoured = r#"(name: "warrior", weapons: [Bow], defence: (toughness: (0.2857143, 0.25), usual_pdd: 203))"#;
    assert_eq!([touch(0, ""), touch(40, ""), touch(150, armoured)], [224, 199, 200]);
    assert_eq!(magician().attacker().spell_damage(180, 0.5), 195);
    assert_near(assassin().attacker().dodge_chance(BIG_MOB), 13.81, 0.005);
}

#[test]
fn an_attack_lasts_as_long_as_the_weapons_speed_says() {
    let periods = |weapon: &str, skill: &str, is_stab: bool| {
        let rules = warrior(weapon);
        Vec::from_iter((2..=9).map(|speed| {
            let weapons = [WeaponKind { speed, ..rules.attacker().weapon().unwrap().clone() }];
            Attacker { weapons: &weapons, ..rules.attacker() }.timing(rules.catalog.skill(skill).unwrap(), is_stab).0
                as u32
        }))
    };
    assert_eq!(periods("Sword", "attack", false), [600, 660, 720, 750, 810, 870, 900, 960]);
    assert_eq!(periods("Sword", "attack", true), periods("Spear", "attack", false));
    assert_eq!(periods("Spear", "attack", true), [570, 630, 660, 720, 750, 810, 870, 900]);
    assert_eq!(periods("Dagger", "savage-blow", false)[..5], [720, 780, 840, 900, 960]);
    assert_eq!(periods("Sword", "sword-final-attack", false), [540, 570, 630, 660, 720, 750, 810, 840]);
    assert_eq!([periods("Staff", "magic-claw", false), periods("Staff", "heal", false)], [[810; 8], [600; 8]]);
}

#[test]
fn preset_v83_has_its_own_numbers() {
    let rules = Tuning::new(Preset::V83).rules;
    let percents = ["power-strike", "slash-blast", "double-stab", "savage-blow"].map(|name| {
        let skill = rules.catalog.skill(name).unwrap();
        [1, skill.max_level].map(|level| skill.percent.at(level) as u32)
    });
    assert_eq!(percents, [[165, 260], [72, 130], [98, 140], [40, 80]]);
    assert_eq!(rules.catalog.skill("savage-blow").unwrap().hits_at_level(1), 4);
}

#[test]
fn a_level_gives_each_class_the_hp_and_mp_of_its_jobs() {
    let built = |class: &str, level: u32| {
        let mut rules = Rules::default().for_class(class);
        rules.build_for(class, level);
        rules.stats().clone()
    };
    assert_eq!((built("warrior", 1).hp, built("warrior", 1).mp), (50, 5));
    // Nine levels of 14 and the first job's gift, and then 22 a level.
    assert_eq!([10, 11].map(|level| built("thief", level).hp), [301, 323]);
    let [warrior, magician] = ["warrior", "magician"].map(|class| built(class, 40));
    assert!(warrior.hp > 2 * magician.hp && magician.mp > 3 * warrior.mp);
}
