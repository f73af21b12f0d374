use super::packet::{MAGIC, MELEE, RANGED};
use super::*;
use crate::data::catalog::Catalog;
use crate::data::tuning::{Preset, Rules, Tuning};
use crate::plumbing::constants::Sections;
use crate::testing::{assert_has, assert_near};

pub fn rules(settings: &str) -> Rules {
    let mut rules = Rules::default();
    for (key, value) in settings.split_whitespace().map(|setting| setting.split_once('=').unwrap()) {
        rules.set_text(key, value).unwrap();
    }
    rules
}

fn formula(rules: &Rules, attack: &str) -> Calculation {
    rules.practice(rules.catalog.attack(attack).unwrap(), 1, 100.0).calculation()
}

/// The packets of `count` attacks.
fn outcomes(rules: &Rules, attack: &str, mobs: u32, distance: f64, count: u32) -> Vec<(String, Outcome)> {
    let (practice, mut rng) =
        (rules.practice(rules.catalog.attack(attack).unwrap(), mobs, distance), CRand32::new(Seed::default()));
    (0..count).flat_map(|_| practice.attack(&mut rng)).map(|sent| (sent.skill.name.clone(), sent.outcome)).collect()
}

#[test]
fn the_generator_matches_gsl() {
    let vectors = [
        ([0, 0, 0], [2162690, 1049600, 1258291360], 4167976113),
        ([12345, 67890, 13579], [1764889585, 963803747, 460676146], 3880683975),
    ];
    for (seed, first, ten_thousandth) in vectors {
        let mut rng = CRand32::new(Seed(seed));
        let draws: Vec<u32> = (0..10_000).map(|_| rng.draw()).collect();
        assert_eq!((&draws[..3], draws[9999]), (&first[..], ten_thousandth));
    }
}

#[test]
fn a_saved_state_is_restored_with_no_bits_added() {
    let mut rng = CRand32::new(Seed::default());
    for _ in 0..100 {
        let mut restored: CRand32 = serde_json::from_str(&serde_json::to_string(&rng).unwrap()).unwrap();
        assert_eq!(restored.draw(), rng.draw());
    }
}

#[test]
fn ranges_match_the_oddjobs_calculator() {
    let rows = [
        ("archer.dex=130 archer.str=35 archer.weapon_attack=46 archer.mastery=0 dummy.pdd=0", 37.39, 238.5),
        ("archer.dex=130 archer.str=35 archer.weapon_attack=46 dummy.pdd=0", 136.84, 238.5),
        ("", 413.22, 860.5),
        ("archer.dex=305 archer.str=70 archer.weapon_attack=89 archer.weapon=Crossbow dummy.pdd=0", 616.5156, 1086.24),
    ];
    for (settings, least, most) in rows {
        let range = formula(&rules(settings), "shot").range(false);
        assert_near(range.0, least, 0.005);
        assert_near(range.1, most, 0.005);
    }
}

#[test]
fn the_other_formulas_match_their_arithmetic() {
    let magic = |mastery: f64| (75.0 + 11.6 * 11.6 + 660.0 * mastery) * 0.55;
    let rows = [
        ("bonk", 563.22, 985.5),
        ("swing", 1.0, 375.0 * 0.43 - 125.0),
        ("magic-bolt", magic(0.54) - 60.0, magic(1.0) - 50.0),
    ];
    for (attack, least, most) in rows {
        let formula = formula(&rules(""), attack);
        assert_near(formula.range(false).0, least, 1e-6);
        assert_near(formula.range(false).1, most, 1e-6);
        assert_eq!((formula.critical, formula.steps()), (None, 3));
    }
}

#[test]
fn strafe_wraps_around_its_seven_draws() {
    let (_, outcome) = outcomes(&rules(""), "strafe", 1, 300.0, 1).remove(0);
    assert_eq!(
        outcome.hits().map(|hit| (hit.damage, hit.crit)).collect::<Vec<_>>(),
        [(575, false), (690, false), (462, false), (1681, true)]
    );
    assert_eq!((outcome.draws(), outcome.mobs[0].slots(1), outcome.mobs[0].slots(3)), (7, [4, 5, 6, 0], [5, 6, 0, 1]));
    assert_eq!(outcomes(&rules("levels.critical_shot=0"), "strafe", 1, 300.0, 1)[0].1.mobs[0].slots(1), [3, 4, 5, 6]);
}

#[test]
fn the_critical_is_added_and_damage_is_clamped() {
    assert_near(formula(&rules(""), "arrow-blow").range(true).1, 860.5 * 3.6, 1e-6);
    assert_eq!(formula(&rules("dummy.pdd=9999"), "shot").work([0.5; 4]).hit.damage, 1);
    assert_eq!(formula(&rules("archer.dex=32767 archer.weapon_attack=999"), "shot").work([0.5; 4]).hit.damage, 99_999);
}

#[test]
fn accuracy_falls_with_the_level_gap() {
    // 150 × 100 / (255 + 50) is 49.18, so the roll runs from 34.4 to 63.9.
    let misses = |avoid: u32, roll: f64| {
        formula(&rules(&format!("dummy.level=75 dummy.avoid={avoid}")), "shot").work([roll, 0.5, 0.5, 0.5]).hit.damage
            == 0
    };
    assert_eq!([misses(34, 0.0), misses(35, 0.0), misses(63, 1.0), misses(64, 1.0)], [false, true, false, true]);
    let rules = rules("dummy.level=75 dummy.avoid=35");
    assert_eq!(rules.practice(rules.catalog.attack("shot").unwrap(), 1, 0.0).accuracy_never_to_miss(), 153.0);
}

#[test]
fn packets_are_classified_by_opcode_type_and_skill() {
    let class = |opcode, display, skill| Packet { opcode, display, skill, targets: Vec::new() }.formula();
    assert!(
        (22..=27).all(|kind| class(MELEE, kind, 0) == Formula::Bonk && class(MELEE, kind | 0x80, 0) == Formula::Bonk)
    );
    assert_eq!([class(RANGED, 22, 0), class(MELEE, 51, 0), class(MELEE, 22, 3001004)], [Formula::Standard; 3]);
    assert_eq!(
        [class(MELEE, 9, 0), class(MELEE, 11, 0), class(MAGIC, 0, 2001004)],
        [Formula::Swing, Formula::Swing, Formula::Magic]
    );
    let rules = rules("");
    assert_eq!(
        Packet { opcode: RANGED, display: 22, skill: 3201002, targets: Vec::new() }
            .skill(rules.attacker())
            .unwrap()
            .name,
        "final-attack"
    );
    assert_eq!(
        Packet::new(rules.catalog.attack("strafe").unwrap(), Weapon::Crossbow, true, Vec::new()),
        Packet { opcode: RANGED, display: 150, skill: 3211006, targets: Vec::new() }
    );
}

#[test]
fn every_row_of_the_dispatcher_draws_its_count() {
    let rows = [
        ("mortal-blow", "", 1, 100.0, 1, 8),
        ("mortal-blow", "", 0, 100.0, 1, 1),
        ("final-attack", "", 1, 100.0, 0, 7),
        ("magic-bolt", "", 1, 100.0, 0, 7),
        ("bonk", "", 1, 100.0, 0, 7),
        ("arrow-bomb", "", 3, 100.0, 0, 21),
        ("arrow-rain", "", 9, 100.0, 0, 42),
        ("shot", "", 1, 146.0, 1, 8),
        ("swing", "", 1, 100.0, 1, 8),
        ("iron-arrow", "", 2, 100.0, 1, 15),
        ("shot", "", 1, 147.0, 0, 7),
        ("shot", "combat.final_attack_trigger=AnyTarget", 1, 290.0, 1, 8),
        ("shot", "levels.final_attack=0", 1, 100.0, 0, 7),
    ];
    for (attack, settings, mobs, distance, dispatcher, total) in rows {
        let rules = rules(&format!("{settings} combat.recovery=Search"));
        let (practice, mut rng) =
            (rules.practice(rules.catalog.attack(attack).unwrap(), mobs, distance), CRand32::new(Seed::default()));
        let sent: Vec<SentPacket> = practice.attack(&mut rng).collect();
        assert_eq!(
            (sent[0].outcome.decision.draws(), sent[0].outcome.draws()),
            (dispatcher, total),
            "{attack} {settings}"
        );
        let mut counted = CRand32::new(Seed::default());
        (0..sent.iter().map(|sent| sent.outcome.draws()).sum()).for_each(|_| _ = counted.draw());
        assert_eq!(rng, counted, "{attack} {settings}");
    }
}

#[test]
fn final_attack_follows_its_roll_and_area_attacks_roll_it_from_slot_six() {
    for (attack, distance) in [("shot", 100.0), ("arrow-rain", 900.0)] {
        let packets = outcomes(&rules(""), attack, 2, distance, 2000);
        for pair in packets.windows(2).filter(|pair| pair[0].0 == attack) {
            let raw = if attack == "shot" { pair[0].1.roll.unwrap().raw } else { pair[0].1.mobs[0].buffer[6] };
            assert_eq!(pair[1].0 == "final-attack", raw % 100 < 60);
        }
        assert_near(packets.len() as f64, 3200.0, 80.0);
    }
}

#[test]
fn a_failed_mortal_blow_is_a_true_bonk() {
    for (_, outcome) in outcomes(&rules(""), "mortal-blow", 1, 10.0, 200) {
        let expected =
            if outcome.roll.unwrap().raw % 100 < 40 { (Formula::Standard, 150.0) } else { (Formula::Bonk, 100.0) };
        assert_eq!((outcome.mobs[0].calculation.formula, outcome.mobs[0].calculation.percent), expected);
    }
}

#[test]
fn skill_tables_have_their_values() {
    let percents = |attack: &str| {
        outcomes(&rules(""), attack, 3, 900.0, 1)[0]
            .1
            .mobs
            .iter()
            .map(|rolls| rolls.calculation.percent.round())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [percents("iron-arrow"), percents("arrow-bomb"), percents("arrow-rain")],
        [[180.0, 144.0, 115.0], [50.0, 130.0, 130.0], [160.0; 3]]
    );
    let (v40, v83) = (rules(""), Tuning::new(Preset::V83).rules);
    let curve = |rules: &Rules, skill: &str, name: &str, level: u32| {
        let mut skill = rules.catalog.skill(skill).unwrap().clone();
        skill.curves_mut().into_iter().find(|(own, _)| *own == name).unwrap().1.at(level)
    };
    for level in 1..=20 {
        let l = f64::from(level);
        let both = |skill: &str, name: &str| [&v40, &v83].map(|rules| curve(rules, skill, name, level));
        assert_eq!(
            both("critical-shot", "critical chance"),
            [1.0 + 2.0 * l, if level <= 10 { 10.0 + 2.0 * l } else { 20.0 + l }]
        );
        assert_eq!([both("final-attack", "chance")[1], both("mortal-blow", "chance")[1]], [2.0 * l, 30.0 + 3.0 * l]);
        assert_eq!([both("mortal-blow", "kill chance")[0], both("magic-bolt", "mastery")[0]], [(l / 2.0).ceil(); 2]);
        assert_eq!(
            [both("final-attack", "percent")[0], both("critical-shot", "critical damage")[0]],
            [100.0 + 5.0 * l; 2]
        );
    }
    assert_eq!([3, 12].map(|level| curve(&v40, "final-attack", "chance", level)), [20.0, 44.0]);
    assert_eq!(v83.attacker().level(v83.catalog.skill("final-attack").unwrap()), 30);
}

#[test]
fn the_level_penalty_is_an_option() {
    assert_near(
        formula(&rules("dummy.level=80 dummy.pdd=0 combat.level_penalty=true"), "shot").range(false).1,
        985.5 * 0.9,
        1e-6,
    );
}

#[test]
fn bad_data_is_refused_with_its_place() {
    let refusal = |text: &str| Catalog::built_in().with_text(text).unwrap_err();
    assert_has(refusal("(skills: [\n(name: \"x\", ids: [1], hits: 0)])"), &["line 2", "`hits` must be"]);
    assert_has(refusal("(skills: [(name: \"x\", ids: [3001004])])"), &["shares an id with `arrow-blow`"]);
    assert_has(refusal("(skills: [(name: \"bonk\", ids: [5])])"), &["keeps its `formula`"]);
    assert_has(refusal("(mobs: [(name: \"x\", speed: NaN)])"), &["`speed`"]);
    assert_has(refusal("(mobs: [(nmae: \"x\")])"), &["did you mean `name`"]);
}

#[test]
fn the_spread_of_attacks_to_kill_follows_from_the_damage() {
    // With no defence, criticals or Final Attack, a shot is even from 563.2 to 985.5, so two reach 1548 half the time.
    let mut rules = Rules::default();
    for (key, value) in
        [("levels.critical_shot", "0"), ("levels.final_attack", "0"), ("dummy.pdd", "0"), ("dummy.hp", "1548")]
    {
        rules.set_text(key, value).unwrap();
    }
    let spread = rules.practice(rules.catalog.attack("shot").unwrap(), 1, 300.0).kill_spread();
    let [(2, two), (3, _)] = Vec::from_iter(spread.shares())[..] else { panic!("{spread}") };
    assert!((two - 50.0).abs() < 4.0, "{spread}");
}

#[test]
fn a_level_gives_a_build_that_ends_at_the_default_archer() {
    let build = |level: u32| {
        let mut rules = Rules::default();
        rules.build_for(FIRST_CLASS, level);
        rules
    };
    assert_eq!(build(70), Rules::default());
    let (young, level) =
        (build(30), |rules: &Rules, name: &str| rules.levels.level(rules.catalog.attack(name).unwrap()));
    assert_eq!((young.stats().dex, level(&young, "double-shot"), level(&young, "strafe")), (138, 20, 0));
    assert!(build(1).stats().hp == 50 && build(255).stats().dex > 1000);
}
