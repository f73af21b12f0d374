use super::*;
use crate::analysis::adventure_faults;
use crate::data::project::Project;
use crate::data::tuning::Preset;
use crate::play::combat::mob_attack_tests::facing;
use crate::play::combat::{AttackRecord, CombatEvent};
use crate::play::sim::{Seed, Start};
use crate::plumbing::platform::finish;
use crate::testing::{FLAT, Scene, assert_has};

fn hunt(start: Start, minutes: u32) -> Tally {
    finish(Hunt { start, minutes, follows_quests: false, until: None }.run(|_| true)).total()
}

/// The messages of the bot's play.
fn watch<M: Message + Clone>(scene: &Scene, ticks: u32) -> Vec<M> {
    let (mut simulation, mut bot) = (scene.start(), Bot::new(false));
    let each_tick = (0..ticks).map(|_| {
        let keys = bot.keys(simulation.world_mut());
        simulation.tick(keys).unwrap();
        Vec::from_iter(simulation.messages::<M>().cloned())
    });
    each_tick.flatten().collect()
}

fn adventure() -> Start {
    Start {
        tuning: Tuning::of_project(&Project::adventure()).unwrap(),
        ..Start::new(Level::open("adventure").unwrap())
    }
}

#[test]
fn it_gets_to_mobs_by_ladder_rope_steps_and_lift_under_every_preset() {
    let ledge = "(points: [(600, -300), (1100, -300)])";
    let ways = [
        ("", "ladders: [(x: 650, top: -298, bottom: -10)],"),
        ("", "ladders: [(x: 650, top: -298, bottom: -50, rope: true)],"),
        (
            &*(1..6)
                .map(|n| format!("(points: [({0}, {2}), ({1}, {2})]),", n * 100, n * 100 + 90, n * -50))
                .collect::<String>(),
            "",
        ),
        ("(points: [(480, -20), (595, -20)], motion: (by: (0, -280), period_ms: 6000, pause_ms: 900)),", ""),
    ];
    for ((runs, fields), preset) in ways.iter().flat_map(|way| Preset::ALL.map(|preset| (way, preset))) {
        let mut scene = Scene::with(
            &format!("{runs} {FLAT}, {ledge}"),
            &format!(r#"{fields} mobs: [(kind: "acornling", at: (1000, -300))]"#),
        );
        scene.0.tuning = Tuning::new(preset);
        assert!(hunt(scene.0, 1).kills >= 3.0, "{runs} {fields} {preset}");
    }
}

#[test]
fn it_leaves_a_mob_that_it_cannot_get_at() {
    let mobs = r#"mobs: [(kind: "acornling", at: (0, -500)), (kind: "acornling", at: (1500, 0))]"#;
    assert!(hunt(Scene::with(&format!("{FLAT}, (points: [(-200, -500), (200, -500)])"), mobs).0, 1).kills >= 3.0);
}

#[test]
fn it_dodges_each_kind_of_attack_and_still_fights() {
    for attack in ["kind: Throw", "kind: Waves", "kind: Rocks(3)", "kind: Charge, range: 300"] {
        let events = watch::<CombatEvent>(&facing(attack, "attack: 10, pushed: 999999"), 1500);
        let count = |wanted: fn(&CombatEvent) -> bool| events.iter().filter(|it| wanted(it)).count();
        assert!(count(|it| matches!(it, CombatEvent::Struck(_))) >= 4, "{attack}");
        assert!(count(|it| matches!(it, CombatEvent::Attacked { .. })) >= 20, "{attack}");
        assert_eq!(count(|it| matches!(it, CombatEvent::Hurt { .. })), 0, "{attack}");
    }
}

#[test]
fn it_chooses_the_skill_for_the_crowd_and_keeps_its_range() {
    let first_attack = |kind: &str, count: usize| {
        let mobs = format!(r#"(kind: "{kind}", at: (250, 0)),"#).repeat(count);
        watch::<AttackRecord>(&Scene::with(FLAT, &format!("mobs: [{mobs}]")), 5).remove(0)
    };
    assert_eq!(first_attack("frostram", 1).attack, "strafe");
    assert_eq!(first_attack("frostram", 5).packet.targets.len(), 5);

    let mut chaser = facing("kind: Throw, range: 0", "speed: 40, attack: 50, pushed: 999999");
    chaser = chaser.set("archer.mp", 0);
    assert!(!watch::<CombatEvent>(&chaser, 900).iter().any(|event| matches!(event, CombatEvent::Hurt { .. })));
}

/// A wall is a level that takes far longer than those before it, and a dead stretch is a long time with nothing gained.
#[test]
fn it_finishes_the_adventure_with_no_wall_and_no_dead_stretch() {
    for seed in [Seed::default(), Seed([1, 2, 3]), Seed([777, 88, 9999])] {
        let report = finish(
            Hunt { start: Start { seed, ..adventure() }, minutes: 90, follows_quests: true, until: None }.run(|_| true),
        );
        let Tally { minutes, level, deaths, potions, .. } = report.total();
        assert_eq!(report.unfinished, None);
        assert!(
            (27.0..45.0).contains(&minutes) && level >= 19.0 && deaths <= 4.0 && potions > 50.0,
            "{:?}",
            report.total()
        );
        let stays = report.tallies.chunk_by(|a, b| a.level.floor() == b.level.floor());
        assert!(stays.map(<[Tally]>::len).all(|minutes| minutes <= 5), "{:?}", report.tallies);
        assert!(
            report.quests.windows(2).all(|pair| pair[1].1.minutes - pair[0].1.minutes < 8.0),
            "{:?}",
            report.quests
        );
    }
}

#[test]
fn a_quest_that_cannot_be_finished_and_a_name_that_leads_nowhere_are_found() {
    let data = crate::plumbing::files::read_text(&Project::adventure().data.unwrap(), 1 << 20).unwrap();
    let faults = |from: &str, to: &str| {
        let mut start = adventure();
        assert!(data.contains(from), "{from}");
        start.tuning.add_data(&data.replace(from, to)).unwrap();
        let faults = adventure_faults(Some(&start.level), &start.tuning, &crate::play::level::MapCache::new(None));
        Vec::from_iter(faults.into_iter().map(|it| it.text)).join("\n")
    };
    assert_eq!(faults("", ""), "");
    for (from, to, expected) in [
        (r#"Defeat("turniplet", 8)"#, r#"Defeat("turnplet", 8)"#, "did you mean `turniplet`"),
        (r#"Defeat("turniplet", 8)"#, r#"Defeat("pelter", 8)"#, "`orchard` has no `pelter`"),
        (r#"mob: "snuffer", chance: 100"#, r#"mob: "snuffer", chance: 0"#, "`flame` is not dropped in `den`"),
        ("Level(8)", "Level(80)", "needs level 80"),
        (r#"Have("ash-bow")"#, r#"Bring("twig-bow", 2)"#, "quest `real-bow`: it cannot be finished"),
        (r#"["arrows", "ash-bow""#, r#"["arows", "ash-bow""#, "NPC `fletcher`: unknown item `arows`"),
        (r#"to: "deep-miner""#, r#"to: "nobody""#, "unknown NPC `nobody`"),
        (r#"map: "cottage""#, r#"map: "cotage""#, "did you mean `cottage`"),
        ("at: (560, 0)", "at: (560, -400)", "no way to stand beside it"),
        (r#"("booster", 11)"#, r#"("buster", 11)"#, "growth: unknown skill"),
        (r#"("twig-bow", 1)"#, r#"("twig", 1)"#, "start_with: unknown item"),
    ] {
        assert_has(faults(from, to), &[expected]);
    }
}
