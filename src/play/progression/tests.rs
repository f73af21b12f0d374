use bevy::math::DVec2;

use super::*;
use crate::data::catalog::Catalog;
use crate::data::project::Project;
use crate::data::tuning::{Rules, Tuning};
use crate::mechanics::damage::{CRand32, Verdict, Verifier};
use crate::play::combat::log::{LogLine, LogWriter};
use crate::play::combat::tests::own;
use crate::play::combat::{AttackRecord, CombatRng, Health};
use crate::play::sim::{Script, Seed, Simulation, Start};
use crate::testing::{FLAT, Scene, assert_has, check, collect, damaged, play};

/// A scene's map has no file, and this is what it is called.
pub const DATA: &str = r#"(
    version: 2,
    mobs: [(name: "weed", hp: 1, exp: 6, respawn_ms: 300), (name: "ogre", hp: 900000, attack: 900)],
    adventure: (
        growth: (
            max_level: 4, exp: [(1, 10), (3, 30)], hp: [(1, 100), (4, 400)], mp: [(1, 50)], auto: (dex: 4, str: 1),
            skills: [("arrow-blow", 2), ("double-shot", 3)], death_exp: 20, death_coins: 50,
        ),
        start_with: [("stick", 1), ("arrows", 1), ("sip", 2), ("gulp", 1)],
        items: [
            (name: "arrows", effect: Arrows(100), price: 5), (name: "sip", effect: Hp(10), price: 30), (name: "gulp", effect: Hp(50)),
            (name: "stick", effect: Bow(attack: 10, level: 1)), (name: "yew", effect: Bow(attack: 40, level: 2), price: 20),
            (name: "leaf"),
        ],
        drops: [(item: "leaf", mob: "weed", chance: 100)],
        npcs: [(name: "elder", look: Miner, map: "(no file)", at: (-40, 0), sells: ["arrows", "yew", "sip"])],
        quests: [
            (name: "weeding", from: "elder", offer: ["One", "Two"], needs: [Defeat("weed", 2), Bring("leaf", 1)], exp: 1, coins: 45),
        ],
    ),
)"#;

pub const ACCEPT: &str = "1 U; 1; 1 J; 1; 1 J; 1";
/// Two kills, and the walk to their loot and back.
const WEED: &str = "1 A; 60; 1 A; 60; 32 R; 30; 32 L; 2";

fn scene(mob: &str) -> Scene {
    let mut scene = Scene::with(FLAT, &format!("mobs: [{mob}]"));
    scene.0.tuning.add_data(DATA).unwrap();
    scene.set("combat.potion_drop_chance", 0).set("combat.arrow_drop_chance", 0).set("combat.rest_rate", 0)
}

pub fn garden() -> Scene {
    scene(r#"(kind: "weed", at: (100, 0))"#)
}

fn after(simulation: &mut Simulation, script: &str) -> Hero {
    play(simulation, script);
    Hero::of(simulation.world_mut()).unwrap()
}

fn with_hero(mut scene: Scene, change: impl FnOnce(&mut Hero)) -> Simulation {
    change(scene.0.hero.insert(Hero::new(&scene.0.tuning.rules).unwrap()));
    scene.start()
}

/// With the player's own stats and skills.
fn rules(simulation: &mut Simulation) -> Rules {
    let shared = Rules::clone(&simulation.world_mut().resource::<CombatConfig>().rules);
    shared.for_hero(&own(simulation), &own(simulation))
}

fn news(simulation: &mut Simulation, script: &str) -> String {
    let text = |event: &ProgressEvent| if let ProgressEvent::News(text) = event { Some(text.clone()) } else { None };
    collect(simulation, script, |it| it.messages().filter_map(text).collect()).join("\n")
}

#[test]
fn kills_bring_a_level_whose_points_are_spent_in_their_shares() {
    let mut game = garden().start();
    let first = rules(&mut game);
    assert_eq!(
        (first.stats().level, first.stats().dex, first.stats().weapon_attack, first.stats().hp),
        (1, 20, 10, 100)
    );
    assert!(first.catalog.levelled().all(|skill| first.attacker().level(skill) == 0));

    assert_has(news(&mut game, "1 A; 60; 1 A; 60"), &["You have learned Arrow Blow"]);
    let (hero, now) = (after(&mut game, ""), rules(&mut game));
    assert_eq!((hero.progress.level, hero.progress.exp, hero.arrows), (2, 2, 98));
    // 200 for the level, and 6 for the point of STR.
    assert_eq!((now.stats().dex, now.stats().str, now.stats().hp, hero.hp), (24, 6, 206, 206));
    assert_eq!(now.levels.level(now.catalog.attack("arrow-blow").unwrap()), 3);
    assert_eq!(after(&mut game, "3000 A").progress.level, 4);
}

#[test]
fn points_can_be_spent_by_hand_and_only_once() {
    let mut game = garden().start();
    let hero = after(&mut game, "1 C; 1 J; 1 C; 1 A; 60; 1 A; 60");
    assert_eq!((hero.progress.level, hero.progress.stats), (2, default()));
    // Down three rows to INT, then Arrow Blow, then the skill that is still locked.
    let said = news(&mut game, &format!("1 C; {} {} 1 D; 1 J; 1 D; 1 J", "1 D; 1;".repeat(3), "1 J; 1;".repeat(6)));
    assert_has(said, &["no points", "needs level 3"]);
    let hero = after(&mut game, "1 A");
    assert_eq!((hero.progress.stats.int, hero.progress.skills["arrow-blow"], rules(&mut game).stats().mp), (5, 1, 80));
    assert_eq!(game.player().position(), DVec2::ZERO);
}

#[test]
fn a_quest_counts_from_when_it_is_taken_and_takes_what_it_asked_for() {
    let mut game = garden().start();
    let early = after(&mut game, WEED);
    assert!(early.progress.active.is_empty() && !early.items.contains_key("leaf"));
    assert_eq!(after(&mut game, &format!("{ACCEPT}; 1 R; 1 L; 1 R")).progress.followed.as_deref(), Some("weeding"));
    let ready = after(&mut game, WEED);
    assert_eq!((ready.progress.active["weeding"]["weed"], ready.items["leaf"]), (2, 2));
    let done = after(&mut game, "1 U; 1 J");
    assert!(done.progress.done.contains("weeding") && done.items["leaf"] == 1 && done.coins == 45);
    assert_eq!(own::<Panel>(&mut game).page, Some(Page::Ending));
}

#[test]
fn the_key_that_closes_a_panel_does_nothing_else() {
    let mut game = garden().start();
    let bodies = play(&mut game, "1 U; 1; 1 J; 1; 9 J; 1 C; 9 A");
    assert!(bodies.iter().all(|body| body.position() == DVec2::ZERO) && after(&mut game, "").arrows == 100);
}

#[test]
fn the_world_waits_for_an_open_panel() {
    let mut game = garden().start();
    let kill = (1..).find(|_| after(&mut game, "1 A").progress.exp > 0).unwrap();
    let mut game = garden().start();
    let bodies = play(&mut game, &format!("1 A J; {}; 1 C; 200", kill - 1));
    assert!(
        bodies[kill..].iter().all(|body| body.position() == bodies[kill - 1].position() && body.position().y < 0.0)
    );
    assert_eq!(after(&mut game, "").progress.exp, 6);
}

#[test]
fn a_shop_takes_coins_and_refuses_with_a_reason() {
    let shop = |level: u32| {
        with_hero(garden(), |hero| {
            hero.coins = 40;
            hero.progress.level = level;
            hero.progress.done.insert("weeding".to_owned());
        })
    };
    assert_eq!(news(&mut shop(1), "1 U; 1 D; 1 J"), "It needs level 2");
    let mut game = shop(2);
    let said = news(&mut game, "1 U; 1 J; 1 D; 1 J; 1; 1 J; 1 D; 1 J");
    assert_eq!(said, "Yew equipped: attack 40\nWhat you have is as good\nYou need 15 more coins");
    let hero = after(&mut game, "");
    assert_eq!((hero.coins, hero.arrows, rules(&mut game).stats().weapon_attack), (15, 200, 40));
}

#[test]
fn the_row_that_leads_from_an_offer_to_the_shop_says_so() {
    let mut game = garden().start();
    let hero = after(&mut game, "1 U; 1; 1 J; 1; 1 D; 1 J");
    assert_eq!(own::<Panel>(&mut game).page, Some(Page::Greeting("elder".to_owned())));
    let (rules, bag) = (rules(&mut game), own::<crate::play::combat::Inventory>(&mut game));
    let offer = Page::Offer("weeding".to_owned(), 1)
        .contents(hero.progress.with(&bag, rules.adventure().unwrap()), &rules)
        .unwrap();
    assert_eq!(offer.rows[1].label, "See the shop");
}

#[test]
fn a_key_drinks_the_potion_that_fits() {
    let mut game = with_hero(garden(), |hero| hero.hp = 35);
    assert_eq!(["9 H", "1; 1 H", "1; 1 H"].map(|keys| after(&mut game, keys).hp), [85, 95, 100]);
    assert_eq!(news(&mut game, "1; 1 H M"), "You have no HP potions\nYou have no MP potions");
    assert_eq!(news(&mut garden().start(), "1 H"), "Your HP is full");
}

#[test]
fn a_knock_out_costs_exp_and_coins_and_never_a_level() {
    for (exp, left) in [(9, 5), (3, 0)] {
        let mut game = with_hero(scene(r#"(kind: "ogre", at: (60, 0))"#), |hero| {
            hero.coins = 30;
            hero.progress.level = 2;
            hero.progress.exp = exp;
        });
        let Hero { progress, coins, hp, .. } = after(&mut game, "12 R; 100");
        assert_eq!((progress.level, progress.exp, progress.deaths, coins, hp), (2, left, 1, 15, 200));
    }
}

#[test]
fn progress_is_rewound_and_written_in_scripts() {
    let mut game = garden().start();
    play(&mut game, "1 U; 1; 1 J");
    let snapshot = game.snapshot();
    let rest = format!("1; 1 J; 1; {WEED}; 1 U; 1 J");
    let end = after(&mut game, &rest);
    assert!(!end.progress.done.is_empty());
    game.restore(&snapshot);
    assert_eq!(after(&mut game, &rest), end);

    let text = Start { hero: Some(end.clone()), ..garden().0 }.script().to_string();
    let mut other = Scene::flat().start();
    other.play(&text.parse::<Script>().unwrap()).unwrap();
    assert_eq!(after(&mut other, ""), end);
    assert_eq!(after(&mut other, "@progress new; 1").progress.level, 1);
    play(&mut other, "@preset v40; 1");
    assert_eq!(own::<Health>(&mut other).hp(), 2400);
}

/// The whole of the built-in adventure, with all its skills, bows and mobs.
#[test]
fn only_packets_draw_from_the_damage_stream_and_their_log_verifies() {
    let project = Project::adventure();
    let level = crate::play::level::Level::open("adventure").unwrap();
    let mut game = Simulation::new(Start { tuning: Tuning::of_project(&project).unwrap(), ..Start::new(level) });
    let (mut bot, mut writer) = (crate::analysis::bot::Bot::new(true), LogWriter::default());
    let (mut stream, mut attacks, mut bows) = (CRand32::new(Seed::default()), BTreeSet::new(), BTreeSet::new());
    let (mut verifier, mut verifiers_rules) = (Verifier::new(stream), Rules::default());
    while !own::<Progress>(&mut game).done.contains("last-lantern") {
        assert!(game.ticks() < 200_000);
        let keys = bot.keys(game.world_mut());
        game.tick(keys).unwrap();
        for record in game.messages::<AttackRecord>() {
            (0..record.outcome.draws()).for_each(|_| _ = stream.draw());
            let line = LogLine::parse(&writer.line(record)).unwrap();
            assert!(line.stream.is_none() || attacks.is_empty());
            assert_eq!(
                (record.verdict, line.verify(&mut verifier, &mut verifiers_rules).unwrap().1),
                (Some(Verdict::Ok), Verdict::Ok)
            );
            attacks.insert(record.attack.clone());
            bows.insert(record.rules().stats().weapon_attack);
        }
    }
    assert_eq!(game.world_mut().resource::<CombatRng>().damage, stream);
    assert!(
        attacks.contains("power-knockback") && attacks.contains("arrow-bomb") && bows.len() >= 4,
        "{attacks:?} {bows:?}"
    );
}

#[test]
fn no_damaged_adventure_or_hero_panics() {
    let hero = crate::plumbing::files::ron::write(&after(&mut garden().start(), &format!("{ACCEPT}; {WEED}")), 0);
    let script =
        format!("{ACCEPT}; {WEED}; 1 U H M; 1 J; 1; 1 J; 1 C; 1 J; 1 D; 1 J; 1 U; 1; 1 U; 1; 1 U; 1 J; 1 C; 30 1");
    check(400, damaged(DATA), |text| {
        let mut scene = garden();
        if scene.0.tuning.add_data(&text).is_ok() {
            scene.trace(&script);
        }
        Ok(())
    });
    check(400, damaged(&hero), |text| {
        if let Ok(script) = format!("@progress {text}\n{script}").parse::<Script>() {
            garden().start().play(&script).unwrap();
        }
        Ok(())
    });
    let fault = |from: &str, to: &str| Catalog::built_in().with_text(&DATA.replace(from, to)).unwrap_err();
    assert_has(fault("\"gulp\", effect", "\"sip\", effect"), &["`sip`", "two entries"]);
    assert_has(fault("max_level: 4", "max_level: 0"), &["max_level"]);
    assert_has(fault("offer:", "ofer:"), &["did you mean `offer`"]);
}
