use std::io::Write;

use base64::Engine;

use crate::data::formats::tests::read_files;
use crate::data::formats::{Conversion, WarningKind};
use crate::data::map::{Map, MapCheckpoint, Spawn};
use crate::plumbing::number::Point;
use crate::testing::{assert_has, check, damaged};

/// Tile 1 is a plain picture, 2 a slope, 3 a platform, 4 a ladder, and 5 a box drawn a little off its edges.
const TILESET: &str = r#"<tileset name="t" tilewidth="32" tileheight="32" tilecount="5" columns="5">
<tile id="1"><objectgroup><object x="0" y="32"><polygon points="0,0 32,-32 32,0"/></object></objectgroup></tile>
<tile id="2"><objectgroup><object type="platform" y="4" width="32" height="8"/></objectgroup></tile>
<tile id="3" class="ladder"/>
<tile id="4"><objectgroup><object x="0.2" y="-0.4" width="31.5" height="32"/></objectgroup></tile></tileset>"#;
const TEMPLATE: &str = r#"<template><object type="mob" name="snail"><point/></object></template>"#;
const USES_TILESET: &str = r#"<tileset firstgid="1" source="parts/t.tsx"/>"#;

pub(super) fn tmx(inside: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="32" tileheight="32">{inside}</map>"#
    )
}

pub(super) fn try_read(text: &str) -> crate::Result<Conversion> {
    read_files(&[
        ("m.tmx", text.as_bytes()),
        ("parts/t.tsx", TILESET.as_bytes()),
        ("parts/mob.tx", TEMPLATE.as_bytes()),
    ])
}

pub(super) fn read(inside: &str) -> Map {
    try_read(&tmx(inside)).unwrap().map
}

pub(super) fn layer(name: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}" width="4" height="2"><data encoding="csv">{cells}</data></layer>"#)
}

pub(super) fn outlines(map: &Map) -> Vec<Vec<[i32; 2]>> {
    map.runs.iter().map(|run| run.points.iter().map(|point| [point.0 as i32, point.1 as i32]).collect()).collect()
}

#[test]
fn plain_tiles_are_one_solid_and_backgrounds_are_left_out() {
    let read =
        try_read(&tmx(&(layer("Background 2", "1,1,1,1,1,1,1,1") + &layer("ground", "0,0,0,1,1,1,1,1")))).unwrap();
    assert_eq!(outlines(&read.map), [[[0, 32], [96, 32], [96, 0], [128, 0], [128, 64], [0, 64]]]);
    assert_eq!((read.map.spawns[0].0, read.map.runs[0].no_drop), (Point(48.0, 32.0), true));
    let notes: Vec<_> = read.warnings.iter().map(|note| (note.kind, note.subject.as_str())).collect();
    assert_eq!(notes, [(WarningKind::TiledPictures, "`Background 2`"), (WarningKind::TiledLayerUsed, "`ground`")]);
}

#[test]
fn every_encoding_gives_the_same_ground() {
    let bytes: Vec<u8> = [0_u32, 0, 0, 0, 1, 1, 1, 0].into_iter().flat_map(u32::to_le_bytes).collect();
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zlib.write_all(&bytes).and_then(|()| gzip.write_all(&bytes)).unwrap();
    let packed = [
        ("", bytes.clone()),
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest)),
    ];
    let data = packed.map(|(how, bytes)| {
        format!(
            "<data encoding=\"base64\" compression=\"{how}\">\n {}\n</data>",
            base64::prelude::BASE64_STANDARD.encode(bytes)
        )
    });
    let as_elements = format!("<data>{}{}<tile/></data>", "<tile/>".repeat(4), "<tile gid=\"1\"/>".repeat(3));
    for data in data.into_iter().chain([as_elements]) {
        assert_eq!(
            outlines(&read(&format!(r#"<layer width="4" height="2">{data}</layer>"#))),
            [[[0, 32], [96, 32], [96, 64], [0, 64]]]
        );
    }
}

#[test]
fn chunks_of_an_infinite_map_join_up() {
    let chunk = |x: i32| format!(r#"<chunk x="{x}" y="-1" width="16" height="1">{}</chunk>"#, ["1"; 16].join(","));
    let text = tmx(&format!(
        r#"<group offsetx="5"><layer><data encoding="csv">{}{}</data></layer></group>"#,
        chunk(0),
        chunk(-16)
    ));
    let map = try_read(&text.replace("<map ", "<map infinite=\"1\" ")).unwrap().map;
    assert_eq!(outlines(&map), [[[-507, -32], [517, -32], [517, 0], [-507, 0]]]);
}

#[test]
fn collision_shapes_merge_and_follow_flips() {
    let flipped_slope = 0x8000_0002_u32;
    let map = read(&format!("{USES_TILESET}{}", layer("a", &format!("3,3,1,4, 2,5,{flipped_slope},4"))));
    assert_eq!(outlines(&map), [vec![[0, 64], [32, 32], [64, 32], [96, 64]], vec![[0, 4], [64, 4]]]);
    assert_eq!(map.ladders.iter().map(|it| (it.x, it.top, it.bottom)).collect::<Vec<_>>(), [(112.0, 0.0, 64.0)]);
}

#[test]
fn a_cave_has_its_floor_and_its_spawn_inside() {
    let map = read(r#"<layer width="3" height="3"><data encoding="csv">1,1,1, 1,0,1, 1,1,1</data></layer>"#);
    assert_eq!(outlines(&map)[1], [[32, 32], [32, 64], [64, 64], [64, 32]]);
    assert_eq!(map.spawns, [Spawn(Point(48.0, 64.0))]);
}

#[test]
fn solid_objects_merge_only_if_they_touch() {
    let solid =
        |x: i32, y: i32, width: i32| format!(r#"<object type="solid" x="{x}" y="{y}" width="{width}" height="30"/>"#);
    let map = read(&format!(
        "<objectgroup>{}</objectgroup>",
        [solid(0, 100, 96), solid(500, 0, 10), solid(96, 100, 100)].concat()
    ));
    assert_eq!(
        outlines(&map),
        [[[500, 0], [510, 0], [510, 30], [500, 30]], [[0, 100], [196, 100], [196, 130], [0, 130]]]
    );
}

#[test]
fn objects_inherit_from_tiles_and_templates_and_point_to_files_and_objects() {
    let map = read(
        r#"<tileset firstgid="1" tilewidth="32" tileheight="32" objectalignment="topleft"><tile id="0" type="solid"/></tileset><objectgroup>
        <object id="1" gid="1" x="0" y="200" width="600" height="32"/><object id="2" template="parts/mob.tx" x="5" y="200"/>
        <object id="3" type="sign" x="50" y="80" width="80" height="20"><text>A &lt; B</text></object>
        <object id="4" type="portal" name="here"><properties><property name="to_map" type="file" value="../cave.tmx"/>
        <property name="to_portal" type="object" value="4"/><property name="tint" type="color" value=""/></properties></object></objectgroup>"#,
    );
    assert_eq!(outlines(&map), [[[0, 200], [600, 200], [600, 232], [0, 232]]]);
    assert_eq!((&*map.mobs[0].kind, map.mobs[0].at, &*map.signs[0].text), ("snail", Point(5.0, 200.0), "A < B"));
    assert_eq!((map.portals[0].to_map.as_deref(), map.portals[0].to_portal.as_deref()), (Some("cave"), Some("here")));
}

#[test]
fn what_is_only_partly_understood_is_refused() {
    let cases = [
        (tmx(&layer("sky", "1,1,1,1,1,1,1,1")), "has no floor: draw"),
        (tmx(&layer("a", "1,1,1")), "layer `a`: its data does not hold 4 by 2 tiles"),
        (tmx(&layer("a", "1").replace("\"4\"", "\"40000000\"")), "past the limit"),
        (tmx(r#"<tileset firstgid="1" source="gone.tsx"/>"#), "gone.tsx: cannot be read"),
        (tmx(r#"<objectgroup><object template="gone.tx"/></objectgroup>"#), "gone.tx: cannot be read"),
        (tmx(r#"<tileset><tile><objectgroup><object template="m.tmx"/></objectgroup></tile></tileset>"#), "detach it"),
        (tmx("").replace("orthogonal", "isometric"), "only orthogonal"),
    ];
    for (text, cause) in cases {
        assert_has(try_read(&text).unwrap_err(), &["m.tmx", cause]);
    }
}

#[test]
fn a_damaged_tile_map_is_refused_or_gives_a_map_that_saves() {
    let text = tmx(&(TILESET.replace("<tileset ", "<tileset firstgid=\"1\" ") + &layer("a", "3,3,1,4,2,5,2,4")));
    check(1500, damaged(&text), |text| {
        if let Ok(Conversion { map, .. }) = try_read(&text) {
            proptest::prop_assert_eq!(Map::from_ron(&map.to_ron()), Ok(map.clone()));
        }
        Ok(())
    });
}

const ART: &str = r#"<tileset firstgid="1" tilewidth="32" tileheight="32" margin="1" spacing="2"><image source="art/t.png" trans="ff00ff" width="68" height="68"/></tileset>"#;

#[test]
fn a_map_keeps_its_own_tiles_flips_and_image_layers_in_order() {
    let hills = r#"<imagelayer name="hills" offsetx="5" parallaxx="0.5" repeatx="1" opacity="0.5"><image source="../hills.png"/></imagelayer>"#;
    let hidden = layer("back", "1,1,1,1,1,1,1,1").replace("<layer", r#"<layer visible="0""#);
    let object = r#"<objectgroup><object gid="2147483652" x="10" y="20" width="64" height="16"/></objectgroup>"#;
    let ground = layer("ground", "0,0,0,0,1,2147483650,1610612739,4");
    let map = read(&[ART, hills, &hidden, &ground, object, &layer("Foreground", "0,0,2,0,0,0,0,0")].concat());
    let expected = r#"(hide: [Ground, Plants],
        pictures: [(art: "../hills.png", at: (5, 0), layer: -4, anchor: (0, 0), opacity: 0.5, parallax: (0.5, 1), repeat: Across),
            (art: "./art/t.png", at: (42, 12), layer: -1, flip: true, size: (64, 16), anchor: (0.5, 0.5), crop: (35, 35, 32, 32), color_key: (255, 0, 255))],
        tilemaps: [(tileset: "./art/t.png", tile: (32, 32), margin: 1, spacing: 2, origin: (0, 32), layer: -2, color_key: (255, 0, 255), rows: ["0 1h 2vd 3"]),
            (tileset: "./art/t.png", tile: (32, 32), margin: 1, spacing: 2, origin: (64, 0), layer: 1, color_key: (255, 0, 255), rows: ["1"])])"#;
    let expected = Map::from_ron(expected).unwrap();
    assert_eq!((map.hide, map.pictures, map.tilemaps), (expected.hide, expected.pictures, expected.tilemaps));
}

#[test]
fn floors_that_have_no_tiles_are_still_drawn_by_the_theme() {
    let floor = r#"<objectgroup><object y="500"><polyline points="0,0 900,0"/></object></objectgroup>"#;
    let map = read(&[ART, &layer("trees", "1,0,0,0,0,0,0,0"), floor].concat());
    assert!(map.hide.is_empty() && map.tilemaps.len() == 1);
}

#[test]
fn a_pixel_scale_enlarges_the_ground_with_its_art() {
    let scale = r#"<properties><property name="pixel_scale" type="int" value="3"/></properties>"#;
    let map = read(&[scale, ART, &layer("ground", "0,0,0,0,0,1,1,0")].concat());
    assert_eq!(outlines(&map), [[[96, 96], [288, 96], [288, 192], [96, 192]]]);
    assert_eq!(
        (map.spawns[0].0, map.tilemaps[0].origin, map.tilemaps[0].scale),
        (Point(192.0, 96.0), Point(96.0, 96.0), 3.0)
    );
}

#[test]
fn properties_make_objects_move_blink_and_hurt() {
    let object = |class: &str, x: i32, properties: &[(&str, &str)]| {
        let properties: String =
            properties.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#)).collect();
        format!(
            r#"<object type="{class}" x="{x}" y="0" width="32" height="16"><properties>{properties}</properties></object>"#
        )
    };
    let objects = [
        object("solid", 0, &[]),
        object("solid", 32, &[("move_x", "90"), ("period_ms", "3000"), ("pause_ms", "200"), ("phase", "0.5")]),
        object("platform", 100, &[("move_y", "-60")]),
        object("rope", 200, &[("move_y", "-60")]),
        object("hazard", 300, &[("damage", "7"), ("look", "flame"), ("blink_ms", "2000"), ("sends_back", "true")]),
        object("checkpoint", 400, &[]),
    ];
    let typed = "(runs: [(points: [(32, 0), (64, 0), (64, 16), (32, 16)], closed: true, no_drop: true, motion: (by: (90, 0), period_ms: 3000, pause_ms: 200, phase: 0.5)),
        (points: [(100, 0), (132, 0)], motion: (by: (0, -60), period_ms: 4000))],
        hazards: [(from: (300, 0), to: (332, 16), damage: 7, look: Flame, sends_back: true, blink: (period_ms: 2000, on_ms: 1000))])";
    let (map, typed) =
        (read(&format!("<objectgroup>{}</objectgroup>", objects.concat())), Map::from_ron(typed).unwrap());
    assert_eq!(
        (&map.runs[1..], &map.hazards, map.ladders[0].motion),
        (&typed.runs[..], &typed.hazards, typed.runs[1].motion)
    );
    assert_eq!((map.runs[0].points.len(), map.checkpoints), (4, vec![MapCheckpoint(Point(416.0, 16.0))]));
    let bad =
        tmx(&format!("<objectgroup>{}</objectgroup>", object("platform", 0, &[("move_x", "9"), ("period_ms", "4")])));
    assert_has(try_read(&bad).unwrap_err(), &["m.tmx", "`period_ms` must be from 100"]);
}
