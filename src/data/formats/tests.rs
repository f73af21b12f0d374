use std::cell::Cell;
use std::fs;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::mechanics::physics::PortalKind;
use crate::play::sim::Level;
use crate::plumbing::number::{Point, Px};
use crate::testing::{assert_has, check, damaged};

/// One made-up map, as plain JSON. The other dialects are written from it.
fn tree() -> Value {
    json!({
        "info": {"VRLeft": -300, "VRRight": 400, "VRTop": -500, "VRBottom": 100, "swim": 0, "fs": 0.5, "fieldLimit": 131072},
        "foothold": {"0": {"1": {
            "1": {"x1": -200, "y1": 0, "x2": 100, "y2": 0, "prev": 0, "next": 2, "force": -150},
            "2": {"x1": 100, "y1": 0, "x2": 100, "y2": -50, "prev": 1, "next": 3},
            "3": {"x1": 100, "y1": -50, "x2": 300, "y2": -90, "prev": 2, "next": 0, "forbidFallDown": 1},
        }}, "2": {"4": {"10": {"x1": -100, "y1": -120, "x2": 0, "y2": -120, "prev": 0, "next": 0}}}},
        "ladderRope": {"1": {"x": -50, "y1": -118, "y2": -10, "l": 1, "uf": 1}, "2": {"x": 50, "y1": -300, "y2": -100, "l": 0, "uf": 0}},
        "portal": {
            "10": {"pn": "sp", "pt": 0, "x": 9, "y": -9, "tm": 999999999, "tn": ""},
            "2": {"pn": "sp", "pt": 0, "x": 0, "y": -5, "tm": 999999999, "tn": ""},
            "3": {"pn": "out", "pt": 2, "x": 200, "y": -70, "tm": 10000, "tn": "in"},
        },
        "life": {"0": {"type": "m", "id": "0100100", "x": 20, "y": -30, "cy": 0, "rx0": -40, "rx1": 80}, "1": {"type": "n", "id": "9", "x": 0, "cy": 0}},
        "swimArea": {"pond": {"x1": -200, "y1": -40, "x2": -150, "y2": 0}},
        "1": {"info": {"tSMag": 2}, "tile": {"0": {"x": 0, "y": 120, "u": "bsc"}, "1": {"x": 360, "y": 0, "u": "bsc"}, "2": {"x": 0, "y": 0, "u": "enH0"}}},
    })
}

/// `tags` are for folders, whole numbers, other numbers and text. Numbers get a decimal comma.
fn xml(name: &str, node: &Value, tags: [&str; 4]) -> String {
    match node {
        Value::Object(children) => format!(
            "<{0} name=\"{name}\">\n{1}</{0}>\n",
            tags[0],
            children.iter().rev().map(|(name, child)| xml(name, child, tags)).collect::<String>()
        ),
        Value::String(text) => format!("<{} name=\"{name}\" value=\"{text}\"/>\n", tags[3]),
        number => format!(
            "<{} value='{}' name='{name}'/>\n",
            tags[1 + usize::from(number.is_f64())],
            number.to_string().replace('.', ",")
        ),
    }
}

fn harepacker(name: &str, node: &Value) -> String {
    xml(name, node, ["imgdir", "short", "float", "string"])
}

fn wrapped(
    name: &str,
    node: &Value,
    wrap: &dyn Fn(&str, Option<&Value>, serde_json::Map<String, Value>) -> Value,
) -> Value {
    match node.as_object() {
        Some(children) => {
            wrap(name, None, children.iter().map(|(name, child)| (name.clone(), wrapped(name, child, wrap))).collect())
        }
        None => wrap(name, Some(node), serde_json::Map::new()),
    }
}

fn tree_dialects() -> Vec<String> {
    let ha_json = wrapped("m.img", &tree(), &|name, value, mut fields| {
        fields.insert("_dirType".into(), if value.is_some() { "Int" } else { "sub" }.into());
        fields.extend(
            value
                .map(|value| ("_value".to_owned(), value.clone()))
                .into_iter()
                .chain((name.len() > 1).then(|| ("_dirName".to_owned(), name.into()))),
        );
        fields.into()
    });
    let wz_reader = wrapped(
        "m.img",
        &tree(),
        &|name, value, children| json!({"name": name, "type": "Int", "data": value, "children": children}),
    );
    let as_strings = wrapped("", &tree(), &|_, value, fields| {
        value.map_or(fields.into(), |value| value.to_string().trim_matches('"').into())
    });
    let comparer = xml("m.img", &tree(), ["dir", "int32", "single", "string"]);
    let of_browsers = wrapped("m.img", &tree(), &|name, value, children| match value {
        Some(value) => json!({"$string": name, "value": value.to_string().trim_matches('"')}),
        None => json!({"$imgdir": name, "$$": Vec::from_iter(children.into_values())}),
    });
    [harepacker("m.img", &tree()), comparer]
        .into_iter()
        .chain([ha_json, wz_reader, tree(), as_strings, of_browsers].map(|json| json.to_string()))
        .collect()
}

fn maplestory_io() -> String {
    let foothold = |id: u32, ends: [i32; 4], links: [u32; 2], group: u32| json!({"id": id, "x1": ends[0], "y1": ends[1], "x2": ends[2], "y2": ends[3], "prev": links[0], "next": links[1], "layerId": 0, "groupId": group});
    json!({
        "footholds": {"1": foothold(1, [-200, 0, 100, 0], [0, 2], 1), "2": foothold(2, [100, 0, 100, -50], [1, 3], 1), "3": foothold(3, [100, -50, 300, -90], [2, 0], 1), "10": foothold(10, [-100, -120, 0, -120], [0, 0], 4)},
        "ladderRopes": [{"x": -50, "y1": -118, "y2": -10, "isLadder": true}, {"x": 50, "y1": -300, "y2": -100, "isLadder": false}],
        "portals": [{"portalName": "sp", "type": 0, "x": 0, "y": -5, "toMap": 999999999}, {"portalName": "out", "type": 2, "x": 200, "y": -70, "toMap": 10000, "toName": "in"}],
        "mobs": [{"id": 100100, "x": 20, "y": 0, "footholdId": 1, "walkAreaX1": -40, "walkAreaX2": 80}],
        "vrBounds": {"left": 0, "top": 0, "right": 0, "bottom": 0}, "isSwim": false,
    })
    .to_string()
}

/// With offsets, a rotation, a floor drawn backward and a wall 1 px off.
const TILED: &str = r#"<map version="1.10"><layer name="art"><data encoding="csv">0</data></layer><group offsetx="-200"><objectgroup offsety="-10">
<object id="1" x="0" y="10"><polyline points="0,0 300,0 301,-50 500,-90"/></object>
<object id="2" x="200" y="-110" rotation="90"><polyline points="0,0 0,100"/></object>
<object id="3" class="ladder" x="140" y="-108" width="20" height="108"/>
<object id="4" type="Rope" x="250" y="-290" height="200"><properties><property name="top_exit" type="bool" value="false"/></properties></object>
<object id="5" type="spawn" x="200" y="5"><point/></object>
<object id="6" type="portal" name="out" x="400" y="-60"><properties><property name="to_map" value="000010000"/><property name="to_portal" value="in"/></properties></object>
<object id="7" type="mob" name="100100" x="160" y="-20" width="120" height="30"/>
</objectgroup></group></map>"#;

/// Writes the files, and reads the first.
pub(super) fn read_files(files: &[(&str, &[u8])]) -> Result<Conversion> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    read_one(&folder.path().join(files[0].0))
}

fn read(text: &str) -> Conversion {
    read_files(&[("m.wrong", text.as_bytes())]).unwrap()
}

fn warning_kinds(conversion: &Conversion) -> Vec<WarningKind> {
    conversion.warnings.iter().map(|warning| warning.kind).collect()
}

#[test]
fn the_tree_is_read_by_what_its_fields_mean() {
    let expected = r#"(
        name: "m", theme: Snow, view: (left: -300, top: -500, right: 400, bottom: 100), friction: 0.5, no_drop: true, spawns: [(0, -5), (9, -9)],
        footholds: [
            (id: 1, from: (-200, 0), to: (100, 0), next: 2, group: 1, force: -150), (id: 2, from: (100, 0), to: (100, -50), prev: 1, next: 3, group: 1),
            (id: 3, from: (100, -50), to: (300, -90), prev: 2, group: 1, no_drop: true), (id: 10, from: (-100, -120), to: (0, -120), layer: 2, group: 4),
        ],
        ladders: [(x: -50, top: -118, bottom: -10), (x: 50, top: -300, bottom: -100, rope: true, top_exit: false)],
        portals: [(name: "out", at: (200, -70), to_map: "000010000", to_portal: "in")],
        mobs: [(kind: "100100", at: (20, 0), patrol: (-40, 80))], water: [(from: (-200, -40), to: (-150, 0))],
        tiles: [(origin: (0, 0), scale: 2, rows: ["..#", "\u{23}"])],
    )"#;
    for text in tree_dialects() {
        assert_eq!(read(&text), Conversion::from(Map::from_ron(expected).unwrap()), "{text}");
    }
}

#[test]
fn maplestory_io_and_tiled_give_the_same_geometry_and_say_what_they_mended() {
    let geometry = |map: &Map| {
        let ends: Vec<_> = map.segments().iter().map(|it| (it.from, it.to, it.prev != 0, it.next != 0)).collect();
        (ends, map.ladders.clone(), map.spawns[0].0, map.portals.clone(), map.mobs.clone())
    };
    let (expected, io, tiled) = (read(&tree().to_string()), read(&maplestory_io()), read(TILED));
    assert_eq!(
        (geometry(&io.map), io.map.view, warning_kinds(&io)),
        (geometry(&expected.map), Default::default(), vec![WarningKind::LossyDialect])
    );
    assert_eq!(geometry(&tiled.map), geometry(&expected.map));
    assert_eq!(
        warning_kinds(&tiled),
        [WarningKind::LeaningWall, WarningKind::BackwardFloor, WarningKind::TiledPictures]
    );
}

#[test]
fn tiled_keeps_an_alcove_as_drawn_and_a_sign_of_several_lines() {
    let sign = "<object type=\"sign\"><properties><property name=\"text\">a &amp;\nb</property></properties></object>";
    let tiled = read(&format!(
        "<map><objectgroup><object type=\"ladr\"><polyline points=\"0,0 200,0 200,-100 -50,-100\"/></object>{sign}</objectgroup></map>"
    ));
    assert_eq!((tiled.map.runs[0].points[0], tiled.map.signs[0].text.as_str()), (Point(0.0, 0.0), "a &\nb"));
    assert_eq!(warning_kinds(&tiled), [WarningKind::TiledClass]);
}

#[test]
fn how_a_file_was_saved_does_not_matter() {
    for text in tree_dialects().into_iter().chain([TILED.to_owned(), read(TILED).map.to_ron()]) {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        for bytes in [
            marked.clone().into_bytes(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            text.replace('\n', "").into_bytes(),
        ] {
            assert_eq!(read_files(&[("m.txt", &bytes)]).unwrap(), read(&text));
        }
    }
}

fn stub(link: &str) -> String {
    harepacker("stub.img", &json!({"info": {"link": link, "swim": 1}}))
}

#[test]
fn a_stub_takes_its_geometry_from_beside_it_or_a_sibling_folder() {
    let (stub, target) = (stub("10000"), harepacker("000010000.img", &tree()));
    for folder in ["Map1", "Map0"] {
        let map = read_files(&[
            ("Map1/100.img.xml", stub.as_bytes()),
            (&format!("{folder}/000010000.img.xml"), target.as_bytes()),
        ])
        .unwrap()
        .map;
        assert_eq!((map.name.as_str(), map.footholds.len(), map.underwater, map.friction), ("100", 4, true, 0.5));
        // That portal named the target map itself, so it stays inside this one.
        assert_eq!((&map.portals[0].to_map, map.portals[0].to_portal.as_deref()), (&None, Some("in")));
    }
}

#[test]
fn a_stub_with_no_target_or_in_a_circle_is_refused() {
    assert_has(
        read_files(&[("a.xml", stub("7").as_bytes())]).unwrap_err(),
        &["a.xml", "000000007", "neither beside it"],
    );
    assert_has(read_files(&[("000000007.xml", stub("7").as_bytes())]).unwrap_err(), &["circle"]);
    assert_has(
        read_files(&[("a.xml", stub("b").as_bytes()), ("b.xml", stub("a").as_bytes())]).unwrap_err(),
        &["a -> b -> a"],
    );
    assert_has(
        read_files(&[("x/a.xml", stub("../b").as_bytes()), ("b.xml", TILED.as_bytes())]).unwrap_err(),
        &["neither beside it"],
    );
}

#[test]
fn a_combined_dump_gives_each_of_its_maps() {
    let image = |name: &str, node: &Value| {
        harepacker(name, node).replacen("<imgdir", "<wzimg", 1).strip_suffix("</imgdir>\n").unwrap().to_owned()
            + "</wzimg>"
    };
    let images = [
        image("2.img", &json!({"info": {"link": "1"}})),
        image("1.img", &tree()),
        image("Physics.img", &json!({"walkSpeed": 125})),
    ]
    .concat();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("dump.xml"), format!("<xmldump><wzdir name=\"Map0\">{images}</wzdir></xmldump>"))
        .unwrap();
    let export = Export::read(&folder.path().join("dump.xml")).unwrap();
    let maps: Vec<_> = export
        .names()
        .enumerate()
        .map(|(index, name)| (name.to_owned(), export.map(index).unwrap().map.footholds.len()))
        .collect();
    assert_eq!(maps, [("000000002".to_owned(), 4), ("000000001".to_owned(), 4)]);
}

#[test]
fn oddities_are_warnings() {
    let odd = read(&json!({
        "info": {"VRLeft": 5, "fly": 1, "fieldLimit": 1}, "life": null,
        "foothold": {"0": {"0": {"1": {"x1": 0, "y1": 0, "x2": 9, "y2": 0}, "2": null}, "1": {"1": {"x1": 9, "y1": 0, "x2": 99, "y2": 0}}}},
        "ladderRope": {"1": {"x": 0, "y1": 50, "y2": 10}, "2": {"x": 0, "y1": 5, "y2": 5}},
        "portal": {"0": {"pt": 13, "x": 0, "y": 0, "verticalImpact": 900, "hRange": 30}, "1": {"pt": 7, "x": 0, "y": 0, "tm": 5}},
    }).to_string());
    assert_eq!(
        warning_kinds(&odd),
        [WarningKind::EmptyFoothold, WarningKind::UpsideDownLadder, WarningKind::EmptyLadder, WarningKind::DuplicateId]
    );
    let Map { portals, ladders, underwater, no_jump, .. } = odd.map;
    assert_eq!((ladders[0].top, underwater, no_jump), (10.0, true, true));
    assert_eq!(
        (portals[0].impulse, portals[0].width, portals[1].kind),
        (Some(Point(0.0, -900.0)), Some(Px(30.0)), PortalKind::Marker)
    );
}

#[test]
fn bad_files_are_refused_with_the_file_and_the_cause() {
    let whole = harepacker("m.img", &tree());
    let cases = [
        (whole[..whole.len() / 2].into(), "not closed"),
        (whole.trim_end().strip_suffix("</imgdir>").unwrap().into(), "cut short"),
        (tree().to_string()[..99].into(), "cut short"),
        (vec![0x89, b'P', b'N', b'G', 0, 0], "not UTF-8 text"),
        (Vec::new(), "empty"),
        (("<a>".repeat(99) + &"</a>".repeat(99)).into(), "nested past"),
        (("[".repeat(99) + &"]".repeat(99)).into(), "nested past"),
        (whole.replace("'-200'", "'far'").into(), "`far` is not a finite number"),
        (whole.replace("'-200'", "'1e9'").into(), "past the limit"),
        (br#"{"footholds": [{"x1": 0}], "ladders": [{}]}"#.into(), "not maplestory.io's JSON"),
        (br#"{"footholds": [{"x1": 0}], "portals": [{"name": "a"}]}"#.into(), "not maplestory.io's JSON"),
        (br#"{"foothold": {"0": {"0": {"1": {"left": 0}}}}}"#.into(), "no known dialect"),
        (br#"{"type": "map", "layers": []}"#.into(), "choose TMX"),
        (br#"{"enH0": {"0": {"foothold": {"0": {"x": 0, "y": 0}}}}}"#.into(), "is not a map"),
        (b"<imgdir name=\"x\"><int name=\"a\" value=\"1\"/></imgdir>".into(), "is not a map"),
    ];
    for (bytes, cause) in cases {
        assert_has(read_files(&[("bad.xml", &bytes)]).unwrap_err(), &["bad.xml", cause]);
    }
}

#[test]
fn a_damaged_export_is_refused_or_gives_a_map_that_saves() {
    let loaded = Cell::new(0);
    for text in tree_dialects().into_iter().chain([maplestory_io(), TILED.to_owned()]) {
        check(1500, damaged(&text), |text| {
            for (_, parsed) in parse(&text, Path::new("m")).unwrap_or_default() {
                if let Ok(Parsed::Map(conversion)) = parsed {
                    prop_assert_eq!(Map::from_ron(&conversion.map.to_ron()), Ok(conversion.map.clone()));
                    Level::new(*conversion, crate::play::level::MapSource::Text);
                    loaded.set(loaded.get() + 1);
                }
            }
            Ok(())
        });
    }
    assert!((500..10_000).contains(&loaded.get()), "{loaded:?}");
}

#[test]
fn water_and_springs_follow_the_fields_that_qualify_them() {
    let mut changed = tree();
    changed["info"] = json!({"fly": 1, "needSkillForFly": 1});
    changed["rapidStream"] = json!({"a": {"x1": 0, "y1": 1, "x2": 2, "y2": 3}});
    changed["portal"] = json!({"0": {"pt": 13, "x": 0, "y": 0}});
    let map = read(&changed.to_string()).map;
    assert!(!map.underwater);
    assert_eq!((map.water[1].from, map.water[1].to), (Point(0.0, 1.0), Point(2.0, 3.0)));
    assert_eq!((map.portals[0].kind, map.portals[0].impulse), (PortalKind::Spring, None));
}

#[test]
fn wz_comparer_files_are_named_by_id_and_find_each_other() {
    let (stub, target) = (stub("10000"), harepacker("000010000.img", &tree()));
    let files =
        [("Map.Map.Map1.100000002.img.xml", stub.as_bytes()), ("Map.Map.Map0.000010000.img.xml", target.as_bytes())];
    let map = read_files(&files).unwrap().map;
    assert_eq!((map.name.as_str(), map.footholds.len()), ("100000002", 4));
}

#[test]
fn a_name_in_a_dump_is_safe_as_a_file_name() {
    let dump = format!("<xmldump>{}</xmldump>", harepacker("../a&#27;[31m:b.img", &tree()));
    assert_eq!(parse(&dump, Path::new("dump.xml")).unwrap()[0].0, "a_[31m_b");
}

#[test]
fn the_theme_follows_the_art_and_the_shape() {
    let theme = |background: &str, tiles: &str, width: i32| {
        let foothold = json!({"0": {"0": {"1": {"x1": 0, "y1": 0, "x2": width, "y2": 0}}}});
        let map = read(
            &json!({"back": {"0": {"bS": background}}, "0": {"info": {"tS": tiles}}, "foothold": foothold}).to_string(),
        )
        .map;
        map.theme.to_string()
    };
    assert_eq!(
        [theme("grassySoil", "woodMarble", 3000), theme("grassySoil", "woodMarble", 700)],
        ["Meadow", "Interior"]
    );
    let furnished = r#"<imgdir name="1.img"><imgdir name="back"><imgdir name="0"><string name="bS" value="grassySoil"/></imgdir></imgdir>
        <imgdir name="0"><imgdir name="obj"><imgdir name="0"><int name="x" value="1"/><string name="oS" value="insideGS"/></imgdir></imgdir></imgdir>
        <imgdir name="foothold"><imgdir name="0"><imgdir name="0"><imgdir name="1">
        <int name="x1" value="0"/><int name="y1" value="0"/><int name="x2" value="1500"/><int name="y2" value="0"/></imgdir></imgdir></imgdir></imgdir></imgdir>"#;
    assert_eq!(&*read(furnished).map.theme, "Interior");
    assert_eq!([theme("metroSubway", "", 700), theme("unheardOf", "brownBrick", 3000)], ["Cave", "Town"]);
}

#[test]
fn tiles_that_are_walked_in_front_of_are_back_wall() {
    let tiles: Value = (0..5).map(|row| (row.to_string(), json!({"x": 0, "y": 60 * row, "u": "bsc"}))).collect();
    let floor = |y: i32| json!({"x1": 0, "y1": y, "x2": 90, "y2": y});
    let map =
        read(&json!({"0": {"tile": tiles}, "foothold": {"0": {"0": {"1": floor(0), "2": floor(180)}}}}).to_string())
            .map;
    assert_eq!(String::from_iter(map.tiles[0].rows.concat()), "+++##");
}
