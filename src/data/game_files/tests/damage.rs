use proptest::prelude::*;
use proptest::sample::{Index, select};
use wzlib_rs::WzMapleVersion::Gms;

use super::files::{binary, pack, small_game};
use super::playing::small_server;
use crate::analysis::fuzz::read_as_game_data;
use crate::testing::check;

/// The whole small game as one archive, a map alone, and a mob alone.
fn seeds() -> [Vec<u8>; 3] {
    let mut game = small_server();
    game.get_mut("Map/Map/Map1/100010000").unwrap()["life"] = small_game()["Map/Map/Map1/100010000"]["life"].clone();
    // Damage should mostly fall on the structure, and not on one large picture.
    game.get_mut("Map/Tile/turf").unwrap()["bsc"]["0"]["png"] = game["Map/Back/sky"]["back"]["0"]["png"].clone();
    let images: Vec<_> = game.iter().map(|(path, image)| (format!("{path}.img"), binary(image, Gms))).collect();
    [pack(&images, Gms), binary(&game["Map/Map/Map1/100010000"], Gms), binary(&game["Mob/0100103"], Gms)]
}

#[test]
fn no_mutation_of_an_archive_or_an_image_panics() {
    let seeds = seeds();
    assert_eq!(seeds.each_ref().map(|seed| read_as_game_data(seed)), [4, 1, 0]);
    if let Some(corpus) = std::env::var_os("SAMARA_FUZZ_CORPUS").map(std::path::PathBuf::from) {
        (0..).zip(&seeds).for_each(|(index, seed)| {
            crate::plumbing::files::write_atomically(&corpus.join(format!("seed-{index}")), seed).unwrap()
        });
    }
    let extremes = select(vec![vec![0], vec![0xFF; 4], vec![0x80, 0xFF, 0xFF, 0xFF, 0x7F], vec![0x80, 0, 0, 0, 0x80]]);
    let patch = prop_oneof![extremes, prop::collection::vec(any::<u8>(), 1..3)];
    let patches = prop::collection::vec((any::<Index>(), patch), 1..5);
    let played = std::cell::Cell::new(0);
    check(
        1500,
        (select(&[0, 0, 0, 1, 2][..]), patches, prop::option::weighted(0.1, any::<Index>())),
        |(seed, patches, cut)| {
            let mut bytes = seeds[seed].clone();
            for (place, patch) in patches {
                let start = place.index(bytes.len());
                bytes[start..].iter_mut().zip(patch).for_each(|(byte, new)| *byte = new);
            }
            bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
            played.set(played.get() + read_as_game_data(&bytes));
            Ok(())
        },
    );
    assert!(played.get() > 1000, "too few got past the first check: {}", played.get());
}
