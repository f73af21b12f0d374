//! Growing up with the game's data: its skills, mobs' attacks, drops, boxes, shops, equipment and sounds.

use bevy::math::DVec2;
use serde_json::{Value, json};

use super::files::{ARCHIVE, Container, Images, picture, small_game, small_wardrobe, with};
use super::{FIELD, TOWN, open, start};
use crate::data::art::{ArtFolder, Piece, Wanted};
use crate::data::game_files::{GameFiles, GameLayer};
use crate::data::project::Project;
use crate::data::tuning::Tuning;
use crate::mechanics::damage::Stats;
use crate::play::combat::{CombatEvent, Item, Loot, Mob};
use crate::play::progression::Hero;
use crate::play::sim::{Script, Simulation, Start};
use crate::testing::{assert_has, collect, play};

const FIELD_IMAGE: &str = "Map/Map/Map1/100010000";
const STILL_MOB: &str = "Mob/0100103";
/// Mono at 8,000 Hz, in 16 bits.
const PCM: [u8; 18] = [1, 0, 1, 0, 0x40, 0x1F, 0, 0, 0x80, 0x3E, 0, 0, 2, 0, 16, 0, 0, 0];

fn attack(info: Value) -> Value {
    json!({"0": with(picture([40, 30], [20, 30], &[[9, 9, 9]]), json!({"delay": 600})), "info": with(info, json!({"attackAfter": 300}))})
}

/// The small game as a server would have it. Its field has only the mob that stays put, at 1100, and a box at -400.
pub fn small_server() -> Images {
    let mut images = small_game();
    images.extend(small_wardrobe());
    let icon = picture([8, 8], [0, 8], &[[200, 0, 0]]);
    let state = |next: u32| json!({"0": picture([300, 60], [150, 60], &[[9, 9, 9]]), "event": {"0": {"type": 0, "state": next}}});
    let more = json!({
        "Skill/300": {"skill": {"3001004": {"icon": icon, "action": {"0": "wave"}, "effect": {"0": icon, "z": -1}, "level": {
            "1": {"damage": 111, "mpCon": 3}, "2": {"damage": 222, "mpCon": 4},
        }}}},
        "Item/Consume/0200": {"02000001": {"info": {"icon": icon, "price": 30}, "spec": {"hp": 150}}},
        "Item/Etc/0400": {"04000000": {"info": {"icon": icon, "price": 7}}},
        "Etc/Reward": {"m0100103": {
            "0": {"money": 100, "prob": "[R8]1"},
            "1": {"item": "4000000", "prob": "[R8]1"},
            "2": {"item": 4_000_999, "prob": "[R8]1"},
            "3": {"item": 2_000_001, "prob": "[R8]1", "limitedname": "party"},
        }},
        "Reactor/0002000": {"0": state(1), "1": state(2), "2": {"0": icon}},
        "Sound/Game": {"Jump": {"audio": [0, 16, 0, 32, 0, 48], "format": PCM}, "Portal": "-> Jump", "Bad": {"audio": [7, 7], "format": [85, 0]}},
        "Character/Cap/01002002": {"info": {"islot": "Cp", "incDEX": 9, "incPDD": 30}},
        "Character/Cap/01002003": {"info": {"islot": "Cp", "incDEX": 50, "reqLevel": 20}},
        "Character/Weapon/01302000": {"info": {"islot": "Wp", "incPAD": 17}},
        "String/Item": {"Etc": {"4000000": {"name": "Odd Shell"}}},
        "String/Npc": {"2000": {"name": "Gatekeeper", "n0": "Mind the step."}},
    });
    images.extend(serde_json::from_value::<Images>(more).unwrap());
    images.get_mut("Npc/0002000").unwrap()["info"] =
        json!({"speak": {"0": "n0"}, "shop": {"2000001": {"price": 60}, "4000000": {}}});
    let field = images.get_mut(FIELD_IMAGE).unwrap();
    field["life"] = json!({"0": field["life"]["3"]});
    field["reactor"] = json!({"0": {"id": "0002000", "x": -400, "y": 0, "reactorTime": 6}});
    let mob = images.get_mut(STILL_MOB).unwrap();
    mob["info"] = with(mob["info"].take(), json!({"maxHP": 1, "eva": 0, "level": 1, "PDDamage": 0, "exp": 20}));
    mob["attack1"] = attack(json!({"type": 0, "range": {"lt": [-60, -40], "rb": [0, 0]}}));
    images
}

/// As `samara FOLDER` plays it.
fn beginner(game: &GameFiles, map: u32, x: f64) -> Start {
    let tuning = Tuning::of_project(&Project::of_game(game.folder())).unwrap();
    Start { tuning, at: Some(DVec2::X * x), ..start(game, map) }
}

fn hero(simulation: &mut Simulation) -> Hero {
    Hero::of(simulation.world_mut()).unwrap()
}

fn loot(simulation: &mut Simulation) -> Vec<Item> {
    let world = simulation.world_mut();
    world.query::<&Loot>().iter(world).map(Loot::item).filter(|item| !matches!(item, Item::Arrows(_))).collect()
}

#[test]
fn a_built_in_skill_takes_the_datas_numbers_and_a_designers_keeps_its_own() {
    let (game, _folder) = open(&small_server(), Container::Xml(false));
    let numbers = |tuning: &Tuning| {
        let rules = GameLayer::of(game.clone()).over(&tuning.rules);
        let skill = rules.catalog.skill("arrow-blow").unwrap();
        (skill.max_level, skill.percent_on(0, 2), skill.cost.mp.at(1))
    };
    let mut tuning = Tuning::default();
    assert_eq!(numbers(&tuning), (2, 222.0, 3.0));
    let art = game.skill_art(3_001_004).unwrap();
    assert_eq!((&*art.actions[0], art.effects[0].1), ("wave", true));
    let mut changed = tuning.rules.catalog.as_ref().clone();
    changed.skills.iter_mut().filter(|it| it.name == "arrow-blow").for_each(|it| it.targets = 2);
    tuning.replace_data(&changed).unwrap();
    assert_eq!(numbers(&tuning).0, 20);
}

#[test]
fn a_kill_keeps_its_exp_and_drops_the_rows_of_its_table_that_can_be_had() {
    let (game, _folder) = open(&small_server(), ARCHIVE);
    let mut simulation = Simulation::new(beginner(&game, FIELD, 900.0));
    play(&mut simulation, "2 R; 20; 1 A; 60");
    let [Item::Coins(80..=120), Item::Named(shell)] = &loot(&mut simulation)[..] else {
        panic!("{:?}", loot(&mut simulation))
    };
    let before = simulation.snapshot();
    play(&mut simulation, "80 R");
    let Hero { progress, items, coins, .. } = hero(&mut simulation);
    assert_eq!((progress.level, progress.exp, items[shell], coins >= 80), (2, 5, 1, true));
    assert_eq!(game.item(shell.parse().unwrap()).unwrap().title, "Odd Shell");
    simulation.restore(&before);
    assert_eq!((loot(&mut simulation).len(), hero(&mut simulation).coins), (2, 0));
}

#[test]
fn a_mob_comes_back_after_its_own_time_or_never() {
    let living_after = |mob_time: i32| {
        let mut images = small_server();
        images.get_mut(FIELD_IMAGE).unwrap()["life"]["0"]["mobTime"] = mob_time.into();
        let (game, _folder) = open(&images, Container::Loose);
        let mut simulation = Simulation::new(beginner(&game, FIELD, 900.0));
        ["2 R; 20; 1 A; 600", "600"].map(|script| {
            play(&mut simulation, script);
            let world = simulation.world_mut();
            world.query::<&Mob>().iter(world).any(Mob::is_alive)
        })
    };
    assert_eq!([0, 30, -1].map(living_after), [[true, true], [false, true], [false, false]]);
}

#[test]
fn each_type_of_attack_hurts_where_it_reaches_and_nowhere_else() {
    let hurts = |info: &Value, distance: f64| {
        let mut images = small_server();
        let mob = images.get_mut(STILL_MOB).unwrap();
        (mob["attack1"], mob["info"]["firstAttack"]) = (attack(info.clone()), 1.into());
        let (game, _folder) = open(&images, Container::Xml(false));
        let mut simulation = Simulation::new(Start { at: Some(DVec2::X * (1100.0 - distance)), ..start(&game, FIELD) });
        let number = |event: &CombatEvent| {
            if let CombatEvent::Hurt { by, .. } = event { Some(by.unwrap().number) } else { None }
        };
        collect(&mut simulation, "@set archer.avoid=0; 400", |it| it.messages().filter_map(number).collect())
            .contains(&1)
    };
    let row = json!({"lt": [-25, -40], "rb": [25, 0], "start": 2, "areaCount": 2, "attackCount": 2});
    for (info, near, far) in [
        (json!({"type": 0, "range": {"lt": [-90, -40], "rb": [0, 0]}}), 80.0, 130.0),
        (json!({"type": 1, "range": {"sp": [-10, -20], "r": 200}}), 190.0, 260.0),
        (json!({"type": 2, "range": {"sp": [-10, -20], "r": 200}}), 190.0, 260.0),
        (json!({"type": 3, "range": row}), 150.0, 40.0),
    ] {
        assert_eq!([near, far].map(|distance| hurts(&info, distance)), [true, false], "{info}");
    }
}

#[test]
fn an_attack_that_makes_no_sense_is_named_and_the_mob_still_plays() {
    let mut images = small_server();
    images.get_mut(STILL_MOB).unwrap()["attack1"]["info"]["type"] = 2.into();
    let (game, _folder) = open(&images, Container::Loose);
    assert_has(
        Vec::from_iter(game.scenery(FIELD).missing.clone()).join("\n"),
        &["0100103", "does not fit its `range`"],
    );
    assert_eq!(game.mob(100_103).unwrap().kind.attacks, []);
}

#[test]
fn a_box_breaks_after_its_number_of_blows_on_its_picture_however_hard_they_are() {
    let (game, _folder) = open(&small_server(), Container::Loose);
    let mut simulation = Simulation::new(Start { at: Some(DVec2::X * -640.0), ..start(&game, FIELD) });
    let dropped = ["@class warrior; 18 R; 20; 1 A; 50", "1 A; 50"].map(|script| {
        play(&mut simulation, script);
        loot(&mut simulation).len()
    });
    assert_eq!((dropped[0], dropped[1] > 0), (0, true));
}

#[test]
fn an_npc_says_its_lines_and_sells_what_can_be_drunk_over_a_high_counter() {
    let mut images = small_server();
    images.get_mut("Map/Map/Map1/100000000").unwrap()["life"]["0"]["cy"] = (-100).into();
    let (game, _folder) = open(&images, Container::Loose);
    let npc = &game.scenery(TOWN).npcs[0];
    assert_eq!((&*npc.lines[0], &npc.sells[..]), ("Mind the step.", &[2_000_001][..]));
    let mut start = beginner(&game, TOWN, 120.0);
    start.hero = Hero::new(&start.tuning.rules).map(|hero| Hero { coins: 70, ..hero });
    let mut simulation = Simulation::new(start);
    play(&mut simulation, "5; 1 U; 1; 1 J; 1");
    let hero = hero(&mut simulation);
    assert_eq!((hero.coins, hero.items.get("2000001")), (10, Some(&1)));
}

#[test]
fn what_is_worn_gives_its_stats_from_its_level_on_and_is_saved() {
    let (game, _folder) = open(&small_server(), Container::Loose);
    let mut simulation = Simulation::new(beginner(&game, TOWN, 0.0));
    let stats = |simulation: &mut Simulation, script: &str| {
        play(simulation, script);
        let world = simulation.world_mut();
        world.query::<&Stats>().single(world).map(|it| (it.dex, it.pdd)).unwrap()
    };
    let (dex, pdd) = stats(&mut simulation, "2");
    assert_eq!(stats(&mut simulation, "@wear 2000,1002003; 2"), (dex, pdd));
    assert_eq!(stats(&mut simulation, "@wear 2000,1002002; 2"), (dex + 9, pdd + 30));
    let mut later = Simulation::new(Start { hero: Some(hero(&mut simulation)), ..beginner(&game, TOWN, 0.0) });
    assert_eq!(stats(&mut later, "2"), (dex + 9, pdd + 30));
    for (ids, cause) in
        [("1302000", "cannot use a"), ("1002002,1002003", "cannot be worn together"), ("1002999", "is not in")]
    {
        assert_has(later.play(&format!("@wear {ids}; 1").parse::<Script>().unwrap()).unwrap_err(), &[cause]);
    }
}

#[test]
fn a_sound_is_found_through_links_and_only_a_damaged_one_is_a_fault() {
    for container in [Container::Loose, ARCHIVE] {
        let (game, _folder) = open(&small_server(), container);
        let load =
            |name: &str| ArtFolder::default().load(&Wanted::GameSound(game.clone(), format!("Sound/Game.img/{name}")));
        let Some(Piece::Sound(wav)) = load("Portal").piece else { panic!("{:?}", load("Portal").faults) };
        assert!(wav.starts_with(b"RIFF") && wav.ends_with(&[0, 16, 0, 32, 0, 48]));
        assert!(load("Absent").piece.is_none() && load("Absent").faults.is_empty());
        assert_has(&load("Bad").faults[0], &["Game.img", "Bad", "is not a WAV"]);
    }
}
