use bevy::math::DVec2;
use image::Rgba;
use serde_json::json;

use super::files::{ARCHIVE, Container, WITH_PIXELS, picture, pixels, small_game, with};
use super::{CAVE, FIELD, TOWN, open};
use crate::data::art::{ArtFindings, ArtFolder, Look, LookName, Piece, Wanted};
use crate::data::game_files::{BACK, FRONT, GameFiles};
use crate::data::map::Repeat;
use crate::plumbing::number::Point;
use crate::testing::{assert_has, assert_near};

pub fn look(name: LookName) -> Look {
    let loaded = ArtFolder::default().load(&Wanted::Look(name));
    let Some(Piece::Look(look)) = loaded.piece else { panic!("{:?}", loaded.faults) };
    look
}

#[test]
fn every_container_gives_the_same_geometry_scenery_mobs_and_pixels() {
    let read = |container| {
        let (game, _folder) = open(&small_game(), container);
        let maps: Vec<_> = game.map_ids().map(|id| (game.load_map(id).unwrap(), game.scenery(id))).collect();
        let mobs: Vec<_> = game.mob_ids().map(|id| game.mob(id).unwrap()).collect();
        let pictures = ["Map/Tile/turf.img/bsc/0", "Map/Back/sky.img/back/0"];
        (maps, mobs, pictures.map(|path| look(LookName::in_game(&game, path)).pictures.remove(0)))
    };
    let first = read(ARCHIVE);
    let (maps, mobs, [tile, _]) = &first;
    assert_eq!((maps.len(), mobs.len(), maps[1].0.map.footholds.len()), (4, 5, 2));
    assert!(maps.iter().all(|(_, scenery)| scenery.is_painted && scenery.missing.is_empty()));
    let own = pixels(&json!("themes/meadow/cap.png"));
    let is_same = |(ours, own): (&Rgba<u8>, &Rgba<u8>)| ours == own || (ours.0[..3] == own.0[..3] && own[3] % 255 != 0);
    assert!(tile.dimensions() == own.dimensions() && tile.pixels().zip(own.pixels()).all(is_same));
    for container in WITH_PIXELS {
        assert!(read(container) == first, "{container:?}");
    }
}

#[test]
fn a_dump_with_no_pixels_still_has_names_npcs_and_traps() {
    let (game, _folder) = open(&small_game(), Container::Xml(false));
    let (town, cave) = (game.scenery(TOWN), game.scenery(CAVE));
    assert!(!town.is_painted && town.pictures.is_empty() && town.missing.is_empty());
    let npc = &town.npcs[0];
    assert_eq!((npc.at, &npc.art, &*npc.name.as_ref().unwrap().detail), (DVec2::new(120.0, 0.0), &None, "Guide"));
    assert_eq!(Vec::from_iter(cave.traps.iter().map(|trap| (trap.damage, trap.is_painted))), [(33, false), (7, false)]);
    assert_eq!(game.load_map(FIELD).unwrap().map.name, "Field east of Seedling Town");
}

#[test]
fn any_part_of_the_data_names_the_whole() {
    for (container, parts) in [
        (ARCHIVE, &["game/Map.wz", "game/Mob.wz", "game/"][..]),
        (Container::Loose, &["game/Map", "game/Map/Map", "game/Map/../Npc"]),
        (Container::Xml(false), &["game/Map.wz", "game/Map.wz/Map"]),
    ] {
        let (game, folder) = open(&small_game(), container);
        parts
            .iter()
            .for_each(|part| assert_eq!(GameFiles::open(&folder.path().join(part)).as_ref(), Ok(&game), "{part}"));
        let export = folder.path().join("game/Map.wz/Map/Map1/100000000.img.xml");
        assert_eq!(
            GameFiles::around(&export).filter(|_| export.exists()).is_some(),
            container == Container::Xml(false)
        );
        assert_eq!(GameFiles::at(folder.path()), Ok(None));
    }
}

#[test]
fn a_stub_has_its_own_id_and_the_scenery_of_its_target() {
    let (game, _folder) = open(&small_game(), ARCHIVE);
    let stub = game.load_map(910_000_000).unwrap().map;
    assert_eq!((stub.game_id, stub.mobs.len()), (Some(910_000_000), 4));
    assert_eq!(game.scenery(910_000_000).pictures, game.scenery(FIELD).pictures);
}

#[test]
fn pictures_are_in_the_games_order_and_backgrounds_move_by_their_type() {
    let mut images = small_game();
    let dot = |z: i32| with(picture([8, 6], [0, 0], &[[9, 9, 9]]), json!({"z": z}));
    images.insert("Map/Tile/turf".into(), json!({"bsc": {"0": dot(0), "1": dot(-3)}}));
    images.insert("Map/Obj/things".into(), json!({"a": {"b": {"0": dot(9)}}}));
    let tile = |no: i32, x: i32| json!({"u": "bsc", "no": no, "x": x});
    let object = |z: i32, x: i32| json!({"oS": "things", "l0": "a", "l1": "b", "l2": "0", "z": z, "x": x});
    let back = |x: i32, more| with(json!({"bS": "sky", "no": 0, "x": x, "rx": -20, "ry": -10}), more);
    let town = images.get_mut("Map/Map/Map1/100000000").unwrap();
    town["back"] = json!({
        "0": back(9, json!({"front": 1, "type": 7, "a": 51})),
        "10": back(1, json!({"type": 4, "cx": 50, "cy": 70})),
        "2": back(0, json!({"type": 1})),
        "3": {"bS": ""},
    });
    town["0"] = json!({"obj": {"0": object(5, 2)}});
    town["1"]["obj"] = json!({"0": object(8, 5), "2": object(1, 3), "10": object(1, 4)});
    town["1"]["tile"] = json!({"0": tile(0, 7), "1": tile(1, 6), "2": tile(0, 8)});
    let (game, _folder) = open(&images, ARCHIVE);
    let pictures = &game.scenery(TOWN).pictures;
    assert_eq!(Vec::from_iter(pictures.iter().map(|it| it.at.0 as i32)), Vec::from_iter(0..10));
    let moves = |index: usize| {
        let it = &pictures[index];
        (it.layer, it.repeat, it.parallax, it.drift, it.spacing, it.opacity)
    };
    let none = Point(0.0, 0.0);
    assert_eq!(moves(0), (BACK, Repeat::Across, Point(0.2, 0.1), none, none, 1.0));
    assert_eq!(moves(1), (BACK, Repeat::Across, Point(1.0, 0.1), Point(-100.0, 0.0), Point(50.0, 16.0), 1.0));
    assert_eq!(moves(9), (FRONT, Repeat::Both, Point(0.2, 1.0), Point(0.0, -50.0), none, 0.2));
}

#[test]
fn frames_follow_links_and_keep_their_own_timing() {
    let mut images = small_game();
    let lent = |link: &str, to: &str| with(picture([1, 1], [5, 6], &[[0; 3]]), json!({link: to, "delay": 40}));
    let frames = json!({
        "zigzag": 1,
        "0": with(picture([2, 2], [0, 0], &[[1; 3]]), json!({"a0": 0, "a1": 255, "delay": "200"})),
        "1": lent("_inlink", "spare"),
        "2": lent("_outlink", "Map/Back/sky.img/back/0"),
        "10": "-> ../../../Back/sky.img/back/0",
    });
    images
        .insert("Map/Obj/more".into(), json!({"a": frames, "b": "-> a", "spare": picture([3, 3], [0, 0], &[[1; 3]])}));
    for container in [ARCHIVE, Container::Xml(true)] {
        let (game, _folder) = open(&images, container);
        let look = look(LookName::in_game(&game, "Map/Obj/more.img/b"));
        let seen: Vec<_> = look.at_rest().frames.iter().map(|it| (it.rect.width(), it.origin.x, it.ms)).collect();
        let (inner, outer) = ((3.0, 5.0, 40.0), (16.0, 5.0, 40.0));
        assert_eq!(seen, [(2.0, 0.0, 200.0), inner, outer, (16.0, 0.0, 100.0), outer, inner]);
        assert_eq!(look.pictures.len(), 3);
        assert_near(look.at_rest().opacity(0.05).into(), 0.25, 1e-6);
    }
}

#[test]
fn what_is_missing_or_absurd_is_named_and_the_map_still_plays() {
    let mut images = small_game();
    let mut huge = picture([1, 1], [0, 0], &[[0; 3]]);
    huge["png"] = with(huge["png"].clone(), json!({"width": 2_000_000_000, "height": 2_000_000_000}));
    images.insert("Map/Back/sky".into(), json!({"back": {"0": huge}}));
    images.insert("Map/Tile/turf".into(), json!({"bsc": {"0": "-> 1", "1": "-> 0"}}));
    images.insert("Mob/0100100".into(), json!({"info": {"link": "0100104"}}));
    images.remove("Mob/0100101");
    let (game, _folder) = open(&images, ARCHIVE);
    let map = game.load_map(FIELD).unwrap().map;
    let named = ArtFindings::of_game(&game, &map).join("\n");
    assert_has(
        &named,
        &["Mob/0100101.img is not in", "0100100.img: its link leads in a circle", "turf.img: `bsc/0` is a link"],
    );
    assert_has(&named, &["sky.img: `back/0` is 2000000000 by 2000000000"]);
    assert!(!game.scenery(FIELD).is_painted, "it would be played blind");
}

#[test]
fn a_floor_whose_picture_is_missing_is_left_for_our_art() {
    let mut images = small_game();
    let shown = |images: &_| {
        let map = open(images, ARCHIVE).0.scenery(TOWN);
        (Vec::from_iter(map.original.footholds.iter().map(|it| it.id)), map.original.ladders.len())
    };
    assert_eq!(shown(&images), (vec![1, 2], 1));
    images.get_mut("Map/Map/Map1/100000000").unwrap()["2"] = json!({"obj": {"0": {"oS": "gone", "y": -60}}});
    assert_eq!(shown(&images), (vec![1], 0));
}

#[test]
fn links_to_one_animation_share_it_and_a_mob_keeps_its_stats_without_its_frames() {
    let mut images = small_game();
    images.get_mut("Map/Tile/turf").unwrap()["bsc"]["1"] = json!("-> 0");
    images.get_mut("Map/Map/Map1/100000000").unwrap()["1"]["tile"]["1"] = json!({"u": "bsc", "no": 1});
    images.remove("Mob/0100100");
    let (game, _folder) = open(&images, ARCHIVE);
    let town = game.scenery(TOWN);
    assert_eq!([1, 2].map(|index| &*town.pictures[index].art), ["Map/Tile/turf.img/bsc/0"; 2]);
    let mob = game.mob(100_104).unwrap();
    assert!(mob.kind.level == 40 && mob.art.is_none() && mob.fault.is_some());
}

#[test]
fn too_many_pixels_are_refused_before_any_is_decoded() {
    let mut images = small_game();
    let mut large = picture([1, 1], [0, 0], &[[0; 3]]);
    large["png"] = with(large["png"].clone(), json!({"width": 4096, "height": 4096}));
    let frames = serde_json::Value::Object((0..9).map(|index| (index.to_string(), large.clone())).collect());
    images.insert("Map/Back/sky".into(), json!({"back": {"0": frames}}));
    images.get_mut("Mob/0100103").unwrap()["stand"] = frames;
    let (game, _folder) = open(&images, ARCHIVE);
    let named = ArtFindings::of_game(&game, &game.load_map(FIELD).unwrap().map).join("\n");
    assert_has(named, &["a map's art past the limit of 134217728 pixels", "0100103.img: has more than the limit"]);
}
