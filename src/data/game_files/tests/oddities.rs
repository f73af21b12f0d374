//! What real data has that a tidy writer would not give it.

use std::io::Write;

use serde_json::json;
use wzlib_rs::{WzMapleVersion, WzPngFormat, WzProperty};

use super::files::{ARCHIVE, Container, picture, small_game, with};
use super::reading::look;
use super::{FIELD, TOWN, open};
use crate::data::art::{ArtFindings, ArtFolder, LookName, Piece, Wanted};
use crate::data::catalog::Gait;
use crate::data::game_files::GameFiles;
use crate::testing::assert_has;

#[test]
fn a_link_out_of_an_image_needs_no_img() {
    let mut images = small_game();
    images.get_mut("Mob/0100101").unwrap()["stand"] = json!({"0": picture([300, 200], [150, 200], &[[0; 3]])});
    images.get_mut("Mob/0100100").unwrap()["stand"] = json!({"0": "-> ../../0100101/stand/0"});
    let mob = open(&images, Container::Xml(false)).0.mob(100_100).unwrap();
    assert_eq!((mob.kind.size, &mob.fault), ((300.0, 200.0), &None));
}

#[test]
fn only_the_bad_frame_or_animation_of_a_mob_is_left_out() {
    let mut images = small_game();
    images.get_mut("Mob/0100100").unwrap()["stand"] =
        json!({"0": "-> ../1", "1": picture([300, 200], [0, 0], &[[0; 3]])});
    images.get_mut("Mob/0100101").unwrap()["stand"] = json!("-> gone");
    images.get_mut("Map/Obj/things").unwrap()["cave"]["jet"]["0"]["2"] = json!("-> 9");
    let (game, _folder) = open(&images, ARCHIVE);
    let [wide, jumper] = [100_100, 100_101].map(|id| game.mob(id).unwrap());
    assert_eq!((wide.kind.size, jumper.kind.size, jumper.kind.gait), ((300.0, 200.0), (40.0, 30.0), Gait::Jumps));
    assert_has(
        ArtFindings::of_game(&game, &game.load_map(FIELD).unwrap().map).join("\n"),
        &["has no `1`", "has no `gone`"],
    );
    let cave = game.scenery(super::CAVE);
    assert_eq!((cave.traps.len(), cave.missing.len()), (2, 1));
}

#[test]
fn a_frame_with_damaged_pixels_is_named_and_the_others_are_drawn() {
    let (mut images, good) = (small_game(), picture([2, 2], [0, 0], &[[0; 3]]));
    let bad = json!({"png": with(good["png"].clone(), json!({"width": 50}))});
    images.insert("Map/Obj/more".into(), json!({"0": bad, "1": good}));
    let (game, _folder) = open(&images, ARCHIVE);
    let loaded = ArtFolder::default().load(&Wanted::Look(LookName::in_game(&game, "Map/Obj/more.img")));
    assert!(matches!(loaded.piece, Some(Piece::Look(look)) if look.at_rest().frames.len() == 1));
    assert_has(&loaded.faults[0], &["`0` is a damaged picture"]);
}

#[test]
fn a_canvas_has_a_format_and_a_scale() {
    // The writer puts a format's low byte in the first field, and its high byte in the second.
    let canvas = |raw: &[u8]| {
        let mut stream = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
        stream.write_all(raw).unwrap();
        let png_data = stream.finish().unwrap();
        WzProperty::Canvas { width: 8, height: 4, format: WzPngFormat::Rgb565, properties: Vec::new(), png_data }
    };
    let (blue_and_red, all_green) = (canvas(&[0x0F, 0xF0, 0x00, 0xFF]), canvas(&[0xE0, 0x07].repeat(32)));
    let image = [("scaled".to_owned(), blue_and_red), ("whole".to_owned(), all_green)];
    let (_, folder) = open(&small_game(), Container::Loose);
    let bytes = wzlib_rs::save_hotfix_data_wz(&image, WzMapleVersion::Gms.iv()).unwrap();
    std::fs::write(folder.path().join("game/Map/Back/b.img"), bytes).unwrap();
    let game = GameFiles::open(&folder.path().join("game")).unwrap();
    let [scaled, whole] =
        ["scaled", "whole"].map(|name| look(LookName::in_game(&game, &format!("Map/Back/b.img/{name}"))));
    assert_eq!([(3, 3), (4, 0)].map(|at| scaled.pictures[0][at].0), [[0, 0, 255, 255], [255, 0, 0, 255]]);
    assert_eq!(whole.pictures[0][(7, 3)].0, [0, 255, 0, 255]);
}

#[test]
fn a_string_of_bytes_is_in_windows_1252() {
    let mut images = small_game();
    images.insert("String/Map".into(), json!({"100000000": {"mapName": "Caf? Ludi", "streetName": "Caf? Ludi"}}));
    let (_, folder) = open(&images, Container::Loose);
    let path = folder.path().join("game/String/Map.img");
    let mut bytes = std::fs::read(&path).unwrap();
    images.insert("String/Map".into(), json!({"100000000": {"mapName": "Caf! Ludi", "streetName": "Caf! Ludi"}}));
    // The writer has only ASCII for these, so the letter is changed under its mask.
    let other = super::files::binary(&images["String/Map"], WzMapleVersion::Gms);
    bytes.iter_mut().zip(other).filter(|(byte, other)| **byte != *other).for_each(|(byte, _)| *byte ^= b'?' ^ 0xE9);
    std::fs::write(&path, bytes).unwrap();
    let game = GameFiles::open(&folder.path().join("game")).unwrap();
    let name = game.map_name(TOWN).unwrap();
    assert_eq!([&*name.name, &name.detail], ["Caf\u{e9} Ludi"; 2]);
    assert_eq!(game.find_map("CAFE\u{301}-ludi"), Ok(TOWN));
}

#[test]
fn a_name_that_several_share_is_refused_with_their_ids() {
    let mut images = small_game();
    images.get_mut("String/Mob").unwrap()["100101"] = json!({"name": "Plodder"});
    images.get_mut("String/Map").unwrap()["isle"]["20000"]["mapName"] = json!("Seedling Town");
    let (game, _folder) = open(&images, ARCHIVE);
    assert_has(game.find_mob("plodder").unwrap_err(), &["could be 100100, 100101: name it by its id"]);
    assert_has(game.find_map("Seedling Town").unwrap_err(), &["could be 20000, 100000000"]);
    assert_eq!(game.find_mob("iron_plodder").unwrap().kind.level, 40);
}
