//! Sounds, drops, skills and attacks in the folder that `SAMARA_GAME_DATA` names. The values are those of rsvp-data.

use rodio::Source;

use crate::data::art::Samples;
use crate::data::catalog::{AttackKind, Catalog};
use crate::data::formats::Node;
use crate::data::game_files::{GameDrop, GameFiles};

fn real() -> GameFiles {
    GameFiles::open(std::env::var_os("SAMARA_GAME_DATA").unwrap().as_ref()).unwrap()
}

fn samples(game: &GameFiles, path: &str) -> Samples {
    Samples::new(game.sound(path).unwrap().unwrap().0.into(), false).unwrap()
}

fn add_sounds(node: &Node, path: &str, found: &mut Vec<String>) {
    found.extend(node.sound.is_some().then(|| path.to_owned()));
    node.children.iter().for_each(|child| add_sounds(child, &format!("{path}/{}", child.name), found));
}

#[test]
#[cfg_attr(not(game_data), ignore = "SAMARA_GAME_DATA is not set")]
fn known_sounds_have_their_bytes_and_formats() {
    let game = real();
    for (path, length, crc, channels) in [
        ("Game.img/Jump", 390, 0x47da_8d87, 1),
        ("Game.img/LevelUp", 10_920, 0xf30d_027f, 1),
        ("Weapon.img/bow/Attack", 780, 0xe176_839d, 1),
        ("Mob.img/0100101/Damage", 936, 0x1166_ff22, 1),
        ("Skill.img/3001004/Use", 2340, 0x119d_df65, 1),
        ("Bgm13.img/CokeTown", 1_257_221, 0x0f08_093e, 2),
    ] {
        let path = format!("Sound/{path}");
        let (bytes, heard) = (game.sound(&path).unwrap().unwrap().0, samples(&game, &path));
        assert_eq!((bytes.len(), crc32fast::hash(&bytes)), (length, crc), "{path}");
        assert_eq!((heard.channels().get(), heard.sample_rate().get()), (channels, 22_050), "{path}");
    }
    let pcm = samples(&game, "Sound/Mob.img/6130200/CharDam1");
    assert_eq!((pcm.channels().get(), pcm.sample_rate().get(), pcm.count()), (2, 44_100, 97_904 / 2));
}

#[test]
#[cfg_attr(not(game_data), ignore = "SAMARA_GAME_DATA is not set")]
fn every_real_sound_decodes() {
    let (game, mut paths) = (real(), Vec::new());
    for image in game.keys_under("sound").map(|key| format!("{key}.img")) {
        add_sounds(&game.find(&image).unwrap(), &image, &mut paths);
    }
    let silent = Vec::from_iter(paths.iter().filter(|path| samples(&game, path).count() == 0));
    assert_eq!((paths.len(), silent), (1172, Vec::new()));
}

#[test]
#[cfg_attr(not(game_data), ignore = "SAMARA_GAME_DATA is not set")]
fn a_known_table_trail_and_attack_have_their_numbers() {
    let game = real();
    let table = "Etc/Reward.img/m0100100";
    let rows = [
        GameDrop { item: None, chance: 65.0, count: (4.0, 6.0) },
        GameDrop { item: Some(4_000_019), chance: 40.0, count: (1.0, 1.0) },
    ];
    assert_eq!(
        (game.find(table).unwrap().children.len(), &game.drops(table, 1).unwrap().unwrap()[..2]),
        (14, &rows[..])
    );
    assert!(game.find("Server/ReactorReward.img").unwrap().children.len() > 70);

    let trails = game.equipment(1_302_000).unwrap().trails.clone().unwrap();
    let trail = game.find(&format!("{trails}/swingO1")).unwrap();
    let reach = ["lt", "rb"].map(|name| trail.vector(name).map(|it| (it.0, it.1)).unwrap());
    assert_eq!((trail.children.iter().find_map(Node::index), reach), (Some(2), [(-88.0, -62.0), (-18.0, -6.0)]));

    let own = &game.mob(3_230_103).unwrap().kind.attacks[0];
    assert_eq!((own.kind, own.from, own.range), (AttackKind::Throw, Some((-25.0, -28.0)), 25.0 + 290.0));
    assert_eq!((own.windup_ms, own.recovery_ms), (1080.0, Some(320.0)));
}

#[test]
#[cfg_attr(not(game_data), ignore = "SAMARA_GAME_DATA is not set")]
fn every_real_attack_and_every_built_in_skill_is_read() {
    let game = real();
    let mobs = Vec::from_iter(game.mob_ids().map(|id| game.mob(id).unwrap()));
    let attacks = mobs.iter().map(|mob| mob.kind.attacks.len()).sum::<usize>();
    let faults = Vec::from_iter(mobs.iter().filter_map(|mob| Some(mob.fault.as_ref()?.to_string())));
    println!("{attacks} attacks; left out: {faults:#?}");
    assert!(attacks >= 137 && !faults.iter().any(|fault| fault.contains("does not fit")));
    let skills = &Catalog::built_in().skills;
    let lacking = skills.iter().filter(|skill| !skill.ids.is_empty() && game.numbers_for(skill).unwrap().is_none());
    assert_eq!(Vec::from_iter(lacking.map(|skill| &skill.name)), Vec::<&String>::new());
    let blow = game.numbers_for(Catalog::built_in().skill("arrow-blow").unwrap()).unwrap().unwrap();
    assert_eq!((blow.max_level, blow.percent_on(0, 20), blow.cost.mp.at(20)), (20, 260.0, 14.0));
}
