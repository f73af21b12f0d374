//! Things are where Tiled draws them, and a map's layers and classes mean what they do there.

use std::fs;

use super::tests::{layer, outlines, read, tmx, try_read};
use crate::data::formats::tests::read_files;
use crate::data::formats::{Conversion, WarningKind, read_one};
use crate::data::map::Map;
use crate::play::sim::Level;
use crate::plumbing::number::Point;
use crate::testing::{Scene, assert_has};

const FLOOR: &str = r#"<objectgroup><object y="400"><polyline points="0,0 500,0"/></object></objectgroup>"#;
const WHOLE: &str = r#"<object width="32" height="32"/>"#;

/// Tile 1 is a whole box, and tile 2 has `shapes`.
fn tileset(attributes: &str, inside: &str, shapes: &str) -> String {
    format!(
        r#"<tileset firstgid="1" tilewidth="32" tileheight="32" {attributes}>{inside}<image source="t.png" width="96" height="32"/>
        <tile id="0"><objectgroup>{WHOLE}</objectgroup></tile><tile id="1"><objectgroup>{shapes}</objectgroup></tile></tileset>"#
    )
}

fn objects(attributes: &str, objects: &str) -> String {
    format!("<objectgroup {attributes}>{objects}</objectgroup>{FLOOR}")
}

fn corners([left, top, right, bottom]: [i32; 4]) -> Vec<[i32; 2]> {
    vec![[left, top], [right, top], [right, bottom], [left, bottom]]
}

fn picture_boxes(map: &Map) -> Vec<[i32; 4]> {
    let sides = |at: Point, Point(width, height): Point| {
        [at.0 - width / 2.0, at.1 - height / 2.0, at.0 + width / 2.0, at.1 + height / 2.0].map(|side| side as i32)
    };
    map.pictures.iter().map(|it| sides(it.at, it.size.unwrap())).collect()
}

fn end(map: &Map, (x, y): (f64, f64), keys: &str) -> (f64, f64) {
    let scene = Scene(crate::play::sim::Start::new(Level::from_ron(&map.to_ron()).unwrap()));
    scene.at(x, y).end(keys).position().into()
}

fn said(read: &Conversion, kind: WarningKind) -> Vec<&str> {
    read.warnings.iter().filter(|it| it.kind == kind).map(|it| &*it.subject).collect()
}

#[test]
fn a_tile_object_has_its_tileset_s_offset_and_fill_mode() {
    let (offset, fit) = (r#"<tileoffset x="8" y="12"/>"#, r#"fillmode="preserve-aspect-fit""#);
    for (attributes, inside, object, expected) in [
        ("", offset, r#"gid="1" width="32" height="32""#, [108, 108, 140, 140]),
        ("", offset, r#"gid="2147483649" width="64" height="16""#, [116, 118, 180, 134]),
        (fit, "", r#"gid="1" width="128" height="32""#, [148, 96, 180, 128]),
        (fit, offset, r#"gid="1" width="64" height="128""#, [116, 56, 180, 120]),
    ] {
        let map =
            read(&(tileset(attributes, inside, "") + &objects("", &format!(r#"<object {object} x="100" y="128"/>"#))));
        assert_eq!((&outlines(&map)[1], picture_boxes(&map)), (&corners(expected), vec![expected]), "{object}");
    }
}

#[test]
fn a_tile_that_is_drawn_at_the_grid_s_size_is_fitted_to_it() {
    let read = |fill: &str| {
        let tiles = tileset(&format!(r#"tilerendersize="grid" fillmode="{fill}""#), r#"<tileoffset x="4" y="0"/>"#, "");
        let text = tmx(&(tiles + &layer("a", "0,1,0,0,0,0,0,0")));
        try_read(&text.replacen(r#"tilewidth="32" tileheight="32""#, r#"tilewidth="64" tileheight="16""#, 1))
            .unwrap()
            .map
    };
    let (fitted, stretched) = (read("preserve-aspect-fit"), read("stretch"));
    assert_eq!(outlines(&fitted), [corners([90, 0, 106, 16])]);
    assert_eq!((fitted.tilemaps[0].origin, fitted.tilemaps[0].scale), (Point(90.0, 0.0), 0.5));
    assert_eq!(
        (outlines(&stretched), picture_boxes(&stretched)),
        (vec![corners([72, 0, 136, 16])], vec![[72, 0, 136, 16]])
    );
}

#[test]
fn a_tile_s_lines_are_solid_from_both_sides_whichever_way_they_were_drawn() {
    let line = |x: i32, points: &str| format!(r#"<object x="{x}"><polyline points="{points}"/></object>"#);
    for points in ["0,0 0,32", "0,32 0,0"] {
        let map = read(&(tileset("", "", &(line(0, points) + &line(32, points))) + &layer("a", "0,2,0,0,1,1,1,1")));
        assert_eq!([end(&map, (10.0, 32.0), "20 R"), end(&map, (100.0, 32.0), "20 L")], [(32.0, 32.0), (64.0, 32.0)]);
        assert!(end(&map, (100.0, 32.0), "20 L; 10 R").0 > 70.0, "the wall lets go");
    }
    let level = |class: &str| {
        let shape = line(0, "32,0 0,0").replace("<object", &format!(r#"<object type="{class}""#));
        read(&(tileset("", "", &shape) + &layer("a", "2,2,2,0,1,1,1,1")))
    };
    assert_eq!(["", "platform"].map(|class| end(&level(class), (48.0, 32.0), "1 J; 40").1), [32.0, 0.0]);
    assert_eq!(outlines(&level("platform"))[1], [[0, 0], [96, 0]]);
}

#[test]
fn a_thin_shape_at_a_tile_s_edge_is_kept() {
    for shape in [
        r#"<object width="32" height="1"/>"#,
        r#"<object x="0.3" width="31.5" height="0.4"/>"#,
        r#"<object width="32" height="0"/>"#,
        r#"<object><polygon points="0,0 32,0 32,1 1,1 1,32 0,32"/></object>"#,
    ] {
        let map = read(&(tileset("", "", shape) + &layer("a", "1,2,2,1,0,0,0,0")));
        let (x, y) = end(&map, (10.0, 0.0), "25 R");
        assert!(x > 70.0 && y == 0.0, "{shape}: {x}, {y}");
    }
    let wall = read(&(tileset("", "", r#"<object x="31" width="1" height="32"/>"#) + &layer("a", "0,2,0,0,1,1,1,1")));
    assert_eq!(end(&wall, (10.0, 32.0), "25 R"), (63.0, 32.0));
}

#[test]
fn overlapping_pictures_are_in_tiled_s_order() {
    let two = r#"<object gid="3" x="0" y="280"/><object gid="3" x="20" y="250"/>"#;
    let lefts = |map: Map| Vec::from_iter(picture_boxes(&map).iter().map(|sides| sides[0]));
    let of_objects = |order: &str| lefts(read(&(tileset("", "", "") + &objects(order, two))));
    assert_eq!([of_objects(""), of_objects(r#"draworder="index""#)], [[20, 0], [0, 20]]);
    let wide =
        tmx(&(tileset("", "", "").replace(r#"tilewidth="32""#, r#"tilewidth="48""#) + &layer("a", "1,1,0,0,0,0,1,0")));
    let of_tiles =
        |order: &str| lefts(try_read(&wide.replace("<map", &format!(r#"<map renderorder="{order}""#))).unwrap().map);
    assert_eq!(["right-down", "left-down", "right-up"].map(of_tiles), [[0, 32, 64], [32, 0, 64], [64, 0, 32]]);
}

#[test]
fn an_object_has_its_opacity_a_capsule_its_round_ends_and_a_far_layer_the_parallax_origin() {
    let things = r#"<object gid="3" opacity="0.2"/><object type="solid" x="400" y="200" width="128" height="64"><capsule/></object>"#;
    let far = r#"<imagelayer parallaxx="0.5" parallaxy="0.75"><image source="far.png"/></imagelayer>"#;
    let text = tmx(&(tileset("", "", "") + &objects(r#"opacity="0.5""#, things) + far));
    let map = try_read(&text.replace("<map", r#"<map parallaxoriginx="320" parallaxoriginy="160""#)).unwrap().map;
    assert_eq!((map.pictures[0].opacity, map.pictures[1].at), (0.1, Point(160.0, 40.0)));
    let from_axis = |Point(x, y): &Point| (x - x.clamp(432.0, 496.0)).hypot(y - 232.0);
    let points = &map.runs[0].points;
    assert!(points.len() == 18 && points.iter().all(|point| (from_axis(point) - 32.0).abs() < 0.01), "{points:?}");
}

#[test]
fn a_hidden_tile_layer_is_only_played_if_it_says_what_it_is() {
    let hidden = |name: &str| layer(name, "0,0,1,0,0,0,0,0").replace("<layer", r#"<layer visible="0""#);
    let ground = layer("ground", "0,0,0,0,1,1,1,1");
    let draft = try_read(&tmx(&(ground.clone() + &hidden("Old draft")))).unwrap();
    assert_eq!(outlines(&draft.map), [corners([0, 32, 128, 64])]);
    assert_eq!(said(&draft, WarningKind::TiledHiddenTiles), ["`Old draft`"]);
    for name in ["Collision", "walls"] {
        assert_eq!(outlines(&read(&hidden(name))), [corners([64, 0, 96, 32])]);
    }
    assert_has(try_read(&tmx(&hidden("a"))).unwrap_err(), &["has no floor", "hidden tile layer", "`a`"]);
    let unused = try_read(&tmx(&objects(r#"name="unused" visible="0""#, r#"<object type="hazard"/>"#))).unwrap();
    assert_eq!((unused.map.hazards.len(), said(&unused, WarningKind::TiledHiddenObjects)), (1, vec!["`unused`"]));
}

#[test]
fn a_collision_layer_is_the_ground_whatever_lines_and_other_tiles_there_are() {
    let tiles = layer("leaves", "1,1,1,1,0,0,0,0")
        + &layer("no collision", "1,1,0,0,0,0,0,0")
        + &layer("collision", "0,0,0,0,1,1,1,1");
    let lift = r#"<objectgroup><object id="7" name="track"><polyline points="0,0 90,0"/></object>
        <object type="lift"><properties><property name="line" value="track"/></properties></object></objectgroup>"#;
    let read_with = |more: &str| try_read(&tmx(&(tiles.clone() + more))).unwrap();
    let with_lift = read_with(lift);
    assert_eq!(outlines(&with_lift.map), [corners([0, 32, 128, 64])]);
    assert_eq!(said(&with_lift, WarningKind::TiledPath), ["object 7"]);
    assert_eq!(outlines(&read_with(FLOOR).map), [vec![[0, 400], [500, 400]], corners([0, 32, 128, 64])]);
    // A line that is no floor leaves plain tiles solid.
    let wall = r#"<objectgroup><object><polyline points="0,0 0,90"/></object></objectgroup>"#;
    assert_eq!(outlines(&read(&(layer("a", "0,0,0,0,1,1,1,1") + wall)))[1], corners([0, 32, 128, 64]));
}

const PROJECT: &str = r#"{"folders": ["maps"], "propertyTypes": [{"name": "Mood", "type": "enum", "values": ["a"]},
    {"name": "hazard", "type": "class", "members": [{"name": "damage", "type": "int", "value": 999},
        {"name": "sends_back", "type": "bool", "value": true}, {"name": "blink_ms", "type": "int", "value": 0}]},
    {"name": "Belt", "type": "class", "members": [{"name": "force", "type": "float", "value": 50.5}]},
    {"name": "Cave", "type": "class", "members": [{"name": "theme", "type": "string", "value": "Snow"}]}]}"#;

#[test]
fn a_class_has_the_defaults_that_the_tiled_project_gives_it() {
    let hazards = r#"<object type="hazard"/><object type="hazard"><properties><property name="damage" value="5"/></properties></object>"#;
    let belt = tileset("", "", WHOLE).replace(r#"<tile id="1""#, r#"<tile id="1" type="Belt""#);
    let text =
        tmx(&(belt + &objects("", hazards) + &layer("a", "2,0,0,0,0,0,0,0"))).replace("<map", r#"<map class="Cave""#);
    let read =
        |map: &str, project: &str| read_files(&[(map, text.as_bytes()), ("game.tiled-project", project.as_bytes())]);
    let map = read("maps/low/m.tmx", PROJECT).unwrap().map;
    assert_eq!(Vec::from_iter(map.hazards.iter().map(|it| (it.damage, it.sends_back))), [(999, true), (5, true)]);
    assert_eq!((map.runs[1].force, &*map.theme), (50.5, "Snow"));
    assert_eq!(read("elsewhere/m.tmx", PROJECT).unwrap().map.hazards[0].damage, 50);
    assert_has(read("maps/m.tmx", "{").unwrap_err(), &["game.tiled-project", "is not a valid Tiled project"]);
}

#[test]
fn a_map_lists_the_files_that_it_was_read_from_in_a_folder_and_in_a_pack() {
    let uses =
        r#"<tileset firstgid="1" source="../Parts/T.tsx"/>"#.to_owned() + &objects("", r#"<object template="a.tx"/>"#);
    let files = [
        ("maps/m.tmx", tmx(&uses)),
        (
            "maps/a.tx",
            r#"<template><tileset firstgid="1" source="b.tsx"/><object type="hazard" gid="1"/></template>"#.to_owned(),
        ),
        ("maps/b.tsx", tileset("", "", "")),
        ("parts/t.tsx", tileset("", "", "")),
        ("game.tiled-project", PROJECT.to_owned()),
    ];
    let folder = tempfile::tempdir().unwrap();
    let [loose, pack] = ["loose", "game.zip"].map(|name| folder.path().join(name));
    let mut zip = zip::ZipWriter::new(fs::File::create(&pack).unwrap());
    for (name, text) in &files {
        crate::plumbing::files::write_atomically(&loose.join(name), text.as_bytes()).unwrap();
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    for root in [loose, pack] {
        let read = read_one(&root.join("maps/m.tmx")).unwrap();
        let mut texts =
            Vec::from_iter(read.files.iter().map(|file| crate::plumbing::files::read_text(file, 9999).unwrap()));
        let mut expected = Vec::from_iter(files[1..].iter().map(|(_, text)| text.clone()));
        texts.sort();
        expected.sort();
        assert_eq!((texts, read.map.hazards[0].damage), (expected, 999), "{root:?}");
    }
}
