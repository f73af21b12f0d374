//! Several quests at once, side quests, and talks with answers.

use super::*;
use crate::analysis::adventure_faults;
use crate::analysis::bot::Hunt;
use crate::play::level::MapCache;
use crate::play::sim::Simulation;
use crate::plumbing::platform::finish;
use crate::testing::{FLAT, Scene, assert_has, gate, play};

const QUESTS: &str = r#"
    (name: "main", after: [], from: "elder", offer: ["Go"], needs: [Defeat("weed", 2)]),
    (name: "side", after: [], from: "elder", offer: ["Go"], needs: [Defeat("weed", 1)], optional: true, repeats: true, coins: 5),
    (name: "last", after: ["main"], from: "elder", offer: ["Go"]),"#;
const BRIBE: &str = r#"(unless: "world:paid", says: "Halt", answers: [(text: "No"), (text: "Here", reply: "Pass", sets: "world:paid")])"#;
/// Opens the talk, and takes the offer in this row.
const TAKE: [&str; 2] = ["1 U; 1; 1 J; 1; 1 J; 1", "1 U; 1; 1 D; 1; 1 J; 1; 1 J; 1"];

fn story(quests: &str, talks: &str, runs: &str, weed_x: i32) -> Scene {
    let mut scene = Scene::with(
        format!("{FLAT}, {runs}").trim_end_matches(", "),
        &format!(r#"mobs: [(kind: "weed", at: ({weed_x}, 0))]"#),
    );
    let data = format!(
        r#"(mobs: [(name: "weed", hp: 1, respawn_ms: 300)], adventure: (
            start_with: [("stick", 1), ("arrows", 9)],
            items: [(name: "arrows", effect: Arrows(100)), (name: "stick", effect: Bow(attack: 10, level: 1))],
            npcs: [(name: "elder", look: Miner, map: "(no file)", at: (-40, 0), talks: [{talks}])], quests: [{quests}]))"#
    );
    scene.0.tuning.add_data(&data).unwrap();
    scene
}

fn after(simulation: &mut Simulation, script: &str) -> (Progress, Option<Page>) {
    play(simulation, script);
    (Hero::of(simulation.world_mut()).unwrap().progress, crate::play::combat::tests::own::<Panel>(simulation).page)
}

fn faults(scene: &Scene) -> String {
    let faults = adventure_faults(Some(&scene.0.level), &scene.0.tuning, &MapCache::new(None));
    Vec::from_iter(faults.into_iter().map(|fault| fault.text)).join("\n")
}

fn bot_finishes(scene: &Scene) -> bool {
    let hunt = Hunt { start: scene.0.clone(), minutes: 5, follows_quests: true, until: None };
    finish(hunt.run(|_| true)).unfinished.is_none()
}

#[test]
fn two_quests_run_together_and_a_side_quest_repeats() {
    let mut game = story(QUESTS, "", "", 100).start();
    let (both, _) = after(&mut game, &format!("{}; {}; 1 A; 60", TAKE[1], TAKE[0]));
    assert_eq!([both.active["main"]["weed"], both.active["side"]["weed"]], [1, 1]);
    assert_eq!(both.followed.as_deref(), Some("main"));
    assert_eq!(after(&mut game, "1 Q; 1; 1 D; 1; 1 J; 1; 1 Q; 1").0.followed.as_deref(), Some("side"));

    let (once, page) = after(&mut game, "1 U; 1; 1 J; 1");
    assert_eq!((Vec::from_iter(once.done), once.active.len(), page), (vec!["side".to_owned()], 1, None));
    assert_eq!(after(&mut game, TAKE[0]).0.active["side"].len(), 0);
}

#[test]
fn the_adventure_ends_without_its_side_quests() {
    let scene = story(QUESTS, "", "", 100);
    let script = format!("{0}; 1 A; 60; 1 A; 60; 1 U; 1; 1 J; 1; 1 D; 1; 1 J; 1; 1 J; 1; 1 U; 1; 1 J; 1", TAKE[0]);
    let (progress, page) = after(&mut scene.start(), &script);
    assert_eq!((progress.done.len(), page), (2, Some(Page::Ending)));
    assert!(bot_finishes(&scene) && faults(&scene).is_empty());
}

#[test]
fn an_answer_sets_a_flag_that_opens_a_gate_and_check_and_the_bot_know_it() {
    let quest = r#"(name: "main", from: "elder", offer: ["Go"], needs: [Defeat("weed", 1)])"#;
    let scene = |talk: &str| story(quest, talk, &gate(200, "unless: \"world:paid\""), 900);
    let mut game = scene(BRIBE).start();
    assert_eq!(after(&mut game, "1 U; 1; 1 J; 1").0.flags.len(), 0);
    let (paid, page) = after(&mut game, "1 A; 1; 1 U; 1; 1 D; 1; 1 J; 1");
    assert!(paid.flags.contains("world:paid") && matches!(page, Some(Page::Reply(..))));
    assert_eq!((faults(&scene(BRIBE)), bot_finishes(&scene(BRIBE))), (String::new(), true));
    assert_has(faults(&scene("")), &["quest `main`: it cannot be finished", "no `weed` within reach"]);
}

#[test]
fn a_quest_may_wait_for_an_answer() {
    let scene =
        |talk: &str| story(r#"(name: "main", from: "elder", offer: ["Go"], when: "world:paid")"#, talk, "", 900);
    assert_eq!((faults(&scene(BRIBE)), bot_finishes(&scene(BRIBE))), (String::new(), true));
    assert_has(faults(&scene("")), &["it is never offered, because of `world:paid`"]);
}

#[test]
fn quests_that_wait_for_each_other_or_for_nothing_are_found() {
    let of = |after: &str| faults(&story(&QUESTS.replacen("after: []", after, 1), "", "", 100));
    assert_has(of(r#"after: ["last"]"#), &["quest `main`: it is never offered", "wait for each other"]);
    assert_has(of(r#"after: ["lost"]"#), &["unknown quest `lost`; did you mean `last`?"]);
}

#[test]
fn a_quest_that_was_under_way_before_version_3_goes_on() {
    let mut game = story(QUESTS, "", "", 100).start();
    let old =
        r#"@progress (hp: 9, mp: 9, arrows: 9, coins: 0, progress: (level: 1, taken: "main", defeated: {"weed": 1}))"#;
    assert_eq!(after(&mut game, &format!("{old}\n1")).0.active["main"]["weed"], 1);
}

#[test]
fn a_hero_who_is_ready_for_a_quest_has_done_just_what_comes_before() {
    let rules = crate::data::tuning::Tuning::of_project(&crate::data::project::Project::adventure()).unwrap().rules;
    let hero = Hero::ready_for("the-works", &rules).unwrap();
    let next = hero.progress.quest(rules.adventure().unwrap()).unwrap();
    assert_eq!((&*next.name, hero.progress.level), ("the-works", 17));
}
