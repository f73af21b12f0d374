//! Other heroes than the archer, their gear, and a party's share of an adventure.

use super::tests::{ACCEPT, DATA, garden};
use super::*;
use crate::mechanics::damage::{Stats, Weapon};
use crate::play::combat::tests::own;
use crate::play::sim::Simulation;
use crate::testing::{Scene, assert_has, play};

const HEROES: &str = r#"heroes: [(
        class: "warrior", growth: (stats: (str: 30, dex: 20), skills: []),
        swaps: {"stick": "club", "arrows": "", "yew": "vest"}, words: [("One", "Uno")],
    )],
    items: [
        (name: "club", effect: Weapon(kind: Mace, attack: 10, level: 1)),
        (name: "spike", effect: Weapon(kind: Spear, attack: 5, level: 1), price: 8),
        (name: "vest", effect: Armour(pdd: 9, level: 1), price: 20),"#;

fn party(classes: &[&str]) -> Scene {
    let mut scene = garden();
    scene.0.tuning.add_data(&DATA.replace("version: 2", "version: 3").replace("items: [", HEROES)).unwrap();
    Scene(scene.0.with_party(classes).unwrap())
}

fn heroes(game: &mut Simulation, script: &str) -> Vec<Hero> {
    play(game, script);
    Hero::all(game.world_mut())
}

#[test]
fn a_hero_has_its_own_gear_wares_and_words() {
    let scene = party(&["warrior"]);
    let (rules, mut game) = (scene.0.rules(), scene.start());
    let (stats, adventure) = (own::<Stats>(&mut game), rules.adventure().unwrap());
    assert_eq!((stats.weapon, stats.weapon_attack, stats.str), (Weapon::Mace, 10, 30));
    assert_eq!(adventure.npcs[0].sells, ["vest", "sip"]);
    assert_eq!(adventure.quests[0].offer, ["Uno", "Two"]);
    assert_has(scene.0.with_party(&["thief"]).unwrap_err(), &["no thief", "archer, warrior"]);
}

#[test]
fn the_best_gear_is_worn_until_the_player_chooses_another() {
    let mut scene = party(&["warrior"]);
    let mut hero = Hero::new(&scene.0.rules()).unwrap();
    hero.items = ["club", "spike", "vest", "yew"].map(|name| (name.to_owned(), 1)).into();
    scene.0.hero = Some(hero);
    let mut game = scene.start();
    let worn = |game: &mut Simulation, script: &str| {
        play(game, script);
        let stats = own::<Stats>(game);
        (stats.weapon, stats.pdd)
    };
    assert_eq!(worn(&mut game, "1"), (Weapon::Mace, 9));
    assert_eq!(worn(&mut game, "1 I; 1; 1 D; 1; 1 J; 1"), (Weapon::Spear, 9));
    assert_eq!(worn(&mut game, "1 D; 1; 1 D; 1; 1 J; 1"), (Weapon::Spear, 9), "a bow is not for a warrior");
}

#[test]
fn a_party_shares_its_quests_and_splits_a_kills_exp() {
    let mut game = party(&["archer", "warrior"]).start();
    play(&mut game, ACCEPT);
    let [archer, warrior] = &heroes(&mut game, "1 A; 60")[..] else { panic!("two heroes") };
    assert_eq!((archer.progress.exp, warrior.progress.exp), (3, 3));
    let mut shared = warrior.progress.clone();
    shared.share_quests_of(&archer.progress);
    assert_eq!(shared, warrior.progress);
    assert!(archer.items.contains_key("stick") && !warrior.items.contains_key("stick"));
}

#[test]
fn a_friend_who_leaves_comes_back_as_they_were() {
    let mut game = party(&["archer", "warrior"]).start();
    let before = heroes(&mut game, "1 A; 60").remove(1);
    assert_eq!(heroes(&mut game, "@players 1; 1").len(), 1);
    let back = heroes(&mut game, "@join warrior; 1").remove(1);
    assert_eq!((back.progress.exp, back.items), (3, before.items));
}

#[test]
fn bad_classes_and_heroes_are_refused_by_entry_and_field() {
    let refusal = |data: &str| garden().0.tuning.add_data(&format!("(version: 3, {data})")).unwrap_err();
    assert_has(refusal(r#"classes: [(name: "monk", weapons: [Mace])]"#), &["monk", "`weapons`"]);
    assert_has(
        refusal(r#"classes: [(name: "monk", weapons: [Bow], borrows: [("hael", 1)])]"#),
        &["monk", "`borrows`", "heal"],
    );
    assert_has(
        refusal(r#"skills: [(name: "jab", class: "monk", shape: Melee, formula: Weapon)]"#),
        &["jab", "`class`"],
    );
    assert_has(refusal(r#"mobs: [(name: "imp", elements: "X3")]"#), &["`elements`", "I2F3"]);
}
