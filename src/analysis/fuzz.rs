//! Gives any bytes to all the code that reads the game's data, for the fuzzer and the mutation test.

use std::fs;

use crate::data::art::{ArtFindings, ArtFolder, DollPicture, LookName, Wanted};
use crate::data::game_files::{GameFiles, Wardrobe, outfit_with};
use crate::mechanics::damage::Weapon;
use crate::mechanics::physics::Keys;
use crate::play::level::MapSource;
use crate::play::sim::{Simulation, Start};

/// Reads `bytes` as the one archive of an early client, or else as an image of each kind. Gives how many maps played.
pub fn read_as_game_data(bytes: &[u8]) -> usize {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let loose = [
        "Map/Map/Map1/100000000.img",
        "Mob/0100100.img",
        "String/Map.img",
        "Character/00002000.img",
        "Character/00012000.img",
        "Skill/300.img",
        "Sound/Game.img",
        "Etc/Reward.img",
        "Item/Etc/0400.img",
        "Reactor/0002000.img",
        "zmap.img",
        "smap.img",
    ];
    for path in if bytes.starts_with(b"PKG") { &["Data.wz"][..] } else { &loose } {
        let path = folder.path().join(path);
        fs::create_dir_all(crate::plumbing::files::folder_of(&path))
            .and_then(|()| fs::write(path, bytes))
            .expect("it has room");
    }
    _ = Wardrobe::open(folder.path()).and_then(|wardrobe| DollPicture::sheet(&wardrobe.dress(&[])?));
    let Ok(game) = GameFiles::open(folder.path()) else { return 0 };
    game.mob_ids().take(8).for_each(|id| _ = game.mob(id));
    let [doll, sound] = [
        Wanted::Look(LookName::doll(&game, outfit_with(&[1_002_002], Weapon::Sword))),
        Wanted::GameSound(game.clone(), "Sound/Game.img/Portal".to_owned()),
    ];
    _ = (ArtFolder::default().load(&doll), ArtFolder::default().load(&sound));
    _ = (game.skill_art(3_001_004), game.item(4_000_000), game.equipment(1_002_002));
    let play = |id: u32| {
        let level = MapSource::in_game(&game, id).load().ok()?;
        ArtFindings::of_game(&game, &level.map);
        let mut simulation = Simulation::new(Start::new(level));
        (0..5).try_for_each(|_| simulation.tick(Keys::ATTACK)).ok()
    };
    game.map_ids().take(8).filter_map(play).count()
}
