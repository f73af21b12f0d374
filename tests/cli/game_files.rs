//! Writes a small game of our own in each of the game's containers. The unit tests use it too.
//!
//! An image is described in JSON. `[x, y]` is a vector, `"-> path"` a link, a folder with `png` a picture, and
//! one with `audio` and `format` a sound.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;

use base64::Engine;
use image::{Rgba, RgbaImage};
use serde::Deserialize;
use serde_json::{Value, json};
use wzlib_rs::{
    WzDirectoryEntry, WzFile, WzFormat, WzHeader, WzImageEntry, WzKey, WzMapleVersion, WzPngFormat, WzProperty,
};

pub type Images = BTreeMap<String, Value>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Container {
    /// A dump, with or without its pixels.
    Xml(bool),
    Json,
    Loose,
    Archive(WzMapleVersion),
}

pub const ARCHIVE: Container = Container::Archive(WzMapleVersion::Gms);
pub const WITH_PIXELS: [Container; 6] = [
    Container::Xml(true),
    Container::Json,
    Container::Loose,
    ARCHIVE,
    Container::Archive(WzMapleVersion::Ems),
    Container::Archive(WzMapleVersion::Bms),
];

/// Its colours are side by side.
pub fn picture(size: [u32; 2], origin: [i32; 2], colors: &[[u8; 3]]) -> Value {
    json!({"png": {"size": size, "colors": colors}, "origin": origin})
}

pub fn with(mut node: Value, fields: Value) -> Value {
    node.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    node
}

pub fn floor(id: u32, [x1, x2]: [i32; 2], y: i32) -> Value {
    json!({id.to_string(): {"x1": x1, "y1": y, "x2": x2, "y2": y, "prev": 0, "next": 0}})
}

/// A town with an NPC, a field with a mob of each gait, a cave with traps, and a stub of the field.
pub fn small_game() -> Images {
    let life = |kind: &str, id: &str, x: i32| json!({"type": kind, "id": id, "x": x, "y": -5, "cy": 0, "fh": 1, "rx0": x - 150, "rx1": x + 150});
    let map = |to: u32, more: Value| {
        let portals = json!({
            "0": {"pn": "sp", "pt": 0, "x": 0, "y": 0, "tm": 999_999_999, "tn": ""},
            "1": {"pn": "door", "pt": 2, "x": -200, "y": 0, "tm": to, "tn": "door"},
        });
        let common = json!({
            "info": {"town": 0},
            "foothold": {"1": {"0": floor(1, [-1500, 1500], 0)}, "2": {"1": floor(2, [-100, 100], -60)}},
            "ladderRope": {"1": {"x": 50, "y1": -58, "y2": -10, "l": 1, "uf": 1}},
            "portal": portals,
            "back": {"0": {"bS": "sky", "no": 0, "type": 3, "x": 0, "y": 0, "rx": -5, "ry": -5}},
            "1": {"info": {"tS": "turf"}, "tile": {"0": {"u": "bsc", "no": 0, "x": 0, "y": 0}}},
        });
        with(common, more)
    };
    let object = |name: &str, x: i32, flip: i32| json!({"oS": "things", "l0": "cave", "l1": name, "l2": "0", "x": x, "y": 0, "f": flip});
    let body =
        with(picture([40, 30], [20, 30], &[[200, 0, 200]]), json!({"lt": [-25, -30], "rb": [15, 0], "delay": "150"}));
    let mob = |info: Value, actions: &[&str]| {
        let stats = json!({"level": 7, "maxHP": 75, "PADamage": 60, "PDDamage": 5, "MDDamage": 20, "eva": 2, "exp": 15, "bodyAttack": 1});
        let actions = actions.iter().map(|action| (action.to_string(), json!({"0": body, "1": "-> 0"})));
        with(json!({"info": with(stats, info)}), Value::Object(actions.collect()))
    };
    let flame = picture([20, 40], [0, 40], &[[255, 120, 0]]);
    let hurts = json!({"lt": [0, -40], "rb": [20, 0]});
    let images = json!({
        "Map/Map/Map1/100000000": map(100_010_000, json!({"life": {"0": life("n", "0002000", 120)}})),
        "Map/Map/Map1/100010000": map(100_000_000, json!({"life": {
            "0": life("m", "0100100", 300), "1": life("m", "100101", 700), "2": life("m", "100102", -700), "3": life("m", "100103", 1100),
        }})),
        "Map/Map/Map0/000020000": map(100_000_000, json!({"2": {"obj": {"0": object("jet", 300, 1), "1": object("saw", 900, 0)}}})),
        "Map/Map/Map9/910000000": {"info": {"link": "100010000"}},
        "Map/Back/sky": {"back": {"0": picture([16, 16], [0, 0], &[[0, 255, 255]])}},
        "Map/Tile/turf": {"bsc": {"0": {"png": "themes/meadow/cap.png", "origin": [3, 4], "z": 0}}},
        "Map/Obj/things": {"cave": {
            "jet": {"0": {"obstacle": 1, "damage": 33, "0": with(flame.clone(), json!({"delay": 900})), "1": with(with(flame.clone(), hurts.clone()), json!({"delay": 300}))}},
            "saw": {"0": {"obstacle": 1, "damage": 7, "0": with(with(flame, hurts), json!({"moveType": 1, "moveW": 100, "moveP": 3000}))}},
        }},
        "Map/MapHelper": {"portal": {"game": {"pv": {"0": picture([30, 60], [15, 60], &[[0, 0, 255]])}}}},
        "Mob/0100100": mob(json!({"speed": -60}), &["stand", "move", "hit1", "die1"]),
        "Mob/0100101": mob(json!({}), &["stand", "move", "jump"]),
        "Mob/0100102": mob(json!({"flySpeed": -20}), &["fly"]),
        "Mob/0100103": mob(json!({"bodyAttack": 0}), &["stand"]),
        "Mob/0100104": mob(json!({"link": "0100100", "level": 40, "PDDamage": 300}), &[]),
        "Npc/0002000": {"info": {}, "stand": {"0": picture([30, 60], [15, 60], &[[255, 255, 0]])}},
        "String/Map": {"isle": {
            "100000000": {"mapName": "Seedling Town", "streetName": "Long Road"},
            "100010000": {"mapName": "Field east of Seedling Town", "streetName": "Long Road"},
            "20000": {"mapName": "Flame Cave", "streetName": "Below"},
        }},
        "String/Mob": {"100100": {"name": "Plodder"}, "100104": {"name": "Iron Plodder"}},
        "String/Npc": {"2000": {"name": "Gatekeeper", "func": "Guide"}},
    });
    serde_json::from_value(images).unwrap()
}

/// A body of two stances and an action, with a head, a face, hair and two caps.
pub fn small_wardrobe() -> Images {
    let part =
        |size, origin, color, z: &str, map: Value| with(picture(size, origin, &[color]), json!({"z": z, "map": map}));
    let slots = |takes: &str, covers: &str| json!({"islot": takes, "vslot": covers});
    let body = part([10, 20], [5, 20], [200, 150, 100], "body", json!({"neck": [0, -20]}));
    let head = json!({"0": {"head": part([12, 12], [6, 6], [210, 160, 110], "head", json!({"neck": [0, 6], "brow": [0, -2]}))}});
    let on_brow = |size, origin, color, z: &str| json!({z: part(size, origin, color, z, json!({"brow": [0, 0]}))});
    let cap = json!({"info": slots("Cp", "CpH1"), "stand1": {"0": on_brow([16, 6], [8, 8], [0, 0, 255], "cap")}});
    // The tests' files keep their names in alphabetical order, which here is also from the front to the back.
    let images = json!({
        "Base/zmap": {"Cp": 0, "Hr": 0, "cap": 0, "face": 0, "hairOverHead": 0, "head": 0, "trunk": 0},
        "Base/smap": {"cap": "CpH1", "hairOverHead": "H1"},
        "Character/00002000": {
            "stand1": {"0": {"body": with(body.clone(), json!({"z": "trunk"})), "face": 1, "delay": 500}},
            "ladder": {"0": {"body": with(body, json!({"z": "trunk"})), "face": 0}},
            "wave": {"0": {"action": "ladder", "frame": 0, "delay": -90}},
        },
        "Character/00012000": {"stand1": head, "ladder": head},
        "Character/Face/00020000": {"default": on_brow([6, 4], [3, -1], [0, 0, 0], "face")},
        "Character/Hair/00030000": {"info": slots("Hr", "H1"), "stand1": {"0": on_brow([14, 6], [7, 6], [90, 40, 0], "hairOverHead")}},
        "Character/Cap/01002000": cap,
        "Character/Cap/01002001": cap,
    });
    serde_json::from_value(images).unwrap()
}

pub fn pixels(png: &Value) -> RgbaImage {
    if let Some(own) = png.as_str() {
        return image::open(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(own)).unwrap().into_rgba8();
    }
    let [width, height]: [u32; 2] = serde_json::from_value(png["size"].clone()).unwrap();
    let colors: Vec<[u8; 3]> = serde_json::from_value(png["colors"].clone()).unwrap();
    RgbaImage::from_fn(width, height, |x, _| {
        let [red, green, blue] = colors[x as usize * colors.len() / width as usize];
        Rgba([red, green, blue, 255])
    })
}

fn fields(node: &Value) -> impl Iterator<Item = (&String, &Value)> {
    node.as_object().unwrap().iter().filter(|(name, _)| !["png", "audio", "format"].contains(&name.as_str()))
}

fn link(text: &str) -> Option<&str> {
    text.strip_prefix("-> ")
}

fn base64_png(picture: &RgbaImage) -> String {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    base64::prelude::BASE64_STANDARD.encode(png.into_inner())
}

fn xml(name: &str, node: &Value, has_pixels: bool) -> String {
    let inside = || fields(node).map(|(name, child)| xml(name, child, has_pixels)).collect::<String>();
    match node {
        Value::String(text) => {
            let (tag, value) = link(text).map_or(("string", &**text), |path| ("uol", path));
            format!("<{tag} name=\"{name}\" value=\"{value}\"/>\n")
        }
        Value::Array(pair) => format!("<vector name=\"{name}\" x=\"{}\" y=\"{}\"/>\n", pair[0], pair[1]),
        Value::Object(_) if node.get("png").is_some() => {
            let picture = pixels(&node["png"]);
            let data = if has_pixels { format!(" basedata=\"{}\"", base64_png(&picture)) } else { String::new() };
            let (width, height) = picture.dimensions();
            format!("<canvas name=\"{name}\" width=\"{width}\" height=\"{height}\"{data}>\n{}</canvas>\n", inside())
        }
        Value::Object(_) => format!("<imgdir name=\"{name}\">\n{}</imgdir>\n", inside()),
        number => format!("<int name=\"{name}\" value=\"{number}\"/>\n"),
    }
}

fn dollar_json(name: &str, node: &Value) -> Value {
    let inside = || fields(node).map(|(name, child)| dollar_json(name, child)).collect::<Vec<_>>();
    match node {
        Value::String(text) => {
            link(text).map_or(json!({"$string": name, "value": text}), |to| json!({"$uol": name, "value": to}))
        }
        Value::Array(pair) => json!({"$vector": name, "x": pair[0].to_string(), "y": pair[1].to_string()}),
        Value::Object(_) if node.get("png").is_some() => {
            let picture = pixels(&node["png"]);
            json!({"$canvas": name, "width": picture.width(), "height": picture.height(), "basedata": base64_png(&picture), "$$": inside()})
        }
        Value::Object(_) => json!({"$imgdir": name, "$$": inside()}),
        number => json!({"$int": name, "value": number.to_string()}),
    }
}

/// As the game has them: with no end marker, and some in masked blocks.
fn compressed(picture: &RgbaImage, iv: [u8; 4]) -> Vec<u8> {
    let mut stream = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    let bgra: Vec<u8> =
        picture.pixels().flat_map(|&Rgba([red, green, blue, alpha])| [blue, green, red, alpha]).collect();
    stream.write_all(&bgra).and_then(|()| stream.flush()).unwrap();
    if picture.width() != 16 {
        return stream.get_ref().clone();
    }
    let mask = WzKey::new(iv).get_slice(0, 10).to_vec();
    let block = |bytes: &[u8]| {
        let masked = bytes.iter().zip(&mask).map(|(byte, mask)| byte ^ mask);
        (bytes.len() as u32).to_le_bytes().into_iter().chain(masked).collect::<Vec<u8>>()
    };
    stream.get_ref().chunks(mask.len()).flat_map(block).collect()
}

fn properties(node: &Value, iv: [u8; 4]) -> Vec<(String, WzProperty)> {
    let int = |number: &Value| number.as_i64().unwrap() as i32;
    let property = |node: &Value| match node {
        Value::String(text) => link(text).map_or(WzProperty::String(text.clone()), |to| WzProperty::Uol(to.into())),
        Value::Array(pair) => WzProperty::Vector { x: int(&pair[0]), y: int(&pair[1]) },
        Value::Object(_) if node.get("png").is_some() => {
            let picture = pixels(&node["png"]);
            let claimed = |side: &str, real: u32| node["png"].get(side).map_or(real as i32, int);
            WzProperty::Canvas {
                width: claimed("width", picture.width()),
                height: claimed("height", picture.height()),
                format: WzPngFormat::Bgra8888,
                properties: properties(node, iv),
                png_data: compressed(&picture, iv),
            }
        }
        Value::Object(_) if node.get("audio").is_some() => {
            let [data, format] = ["audio", "format"].map(|name| Vec::<u8>::deserialize(&node[name]).unwrap());
            let header = [&[0; 51][..], &[format.len() as u8], &format].concat();
            WzProperty::Sound { duration_ms: 1, data, header }
        }
        Value::Object(_) => WzProperty::SubProperty { properties: properties(node, iv) },
        number => WzProperty::Int(int(number)),
    };
    fields(node).map(|(name, child)| (name.clone(), property(child))).collect()
}

pub fn binary(image: &Value, variant: WzMapleVersion) -> Vec<u8> {
    wzlib_rs::save_hotfix_data_wz(&properties(image, variant.iv()), variant.iv()).unwrap()
}

/// Adds `images` to `folder`, and their bytes to `data` in the order that an archive has them.
fn add_entries<'a>(folder: &mut WzDirectoryEntry, images: &[(&str, &'a [u8])], data: &mut Vec<&'a [u8]>) {
    let mut inner: BTreeMap<&str, Vec<(&str, &[u8])>> = BTreeMap::new();
    for &(path, bytes) in images {
        if let Some((name, rest)) = path.split_once('/') {
            inner.entry(name).or_default().push((rest, bytes));
        } else {
            let (name, size) = (path.to_owned(), bytes.len() as i32);
            folder.images.push(WzImageEntry { name, size, checksum: 1, offset: 0, properties: None, iv: None });
            data.push(bytes);
        }
    }
    for (name, images) in inner {
        let mut entry = WzDirectoryEntry { name: name.to_owned(), size: 1, checksum: 1, ..WzDirectoryEntry::root() };
        add_entries(&mut entry, &images, data);
        folder.subdirectories.push(entry);
    }
}

/// An archive of binary images, each under its path.
pub fn pack(images: &[(String, Vec<u8>)], variant: WzMapleVersion) -> Vec<u8> {
    let (mut directory, mut data) = (WzDirectoryEntry::root(), Vec::new());
    add_entries(&mut directory, &Vec::from_iter(images.iter().map(|(path, bytes)| (&**path, &**bytes))), &mut data);
    let mut archive = WzFile {
        header: WzHeader { ident: "PKG1".into(), file_size: 0, data_start: 60, copyright: "Samara's tests".into() },
        version: 83,
        version_hash: wzlib_rs::wz::file::compute_version_hash(83),
        maple_version: variant,
        iv: variant.iv(),
        user_key: None,
        is_64bit: false,
        format: WzFormat::Pkg1,
        directory,
    };
    archive.save_with_image_data(&data).unwrap()
}

pub fn write(folder: &Path, images: &Images, container: Container) {
    let save = |path: String, bytes: &[u8]| {
        std::fs::create_dir_all(folder.join(&path).parent().unwrap()).unwrap();
        std::fs::write(folder.join(path), bytes).unwrap();
    };
    let mut archives: BTreeMap<&str, Vec<(String, Vec<u8>)>> = BTreeMap::new();
    for (path, image) in images {
        let (root, inside) = path.split_once('/').unwrap();
        let name = format!("{}.img", inside.rsplit('/').next().unwrap());
        match container {
            Container::Xml(has_pixels) => {
                save(format!("{root}.wz/{inside}.img.xml"), xml(&name, image, has_pixels).as_bytes())
            }
            Container::Json => {
                save(format!("{root}.wz/{inside}.img.json"), dollar_json(&name, image).to_string().as_bytes())
            }
            Container::Loose => save(format!("{path}.img"), &binary(image, WzMapleVersion::Gms)),
            Container::Archive(variant) => {
                archives.entry(root).or_default().push((format!("{inside}.img"), binary(image, variant)))
            }
        }
    }
    if let Container::Archive(variant) = container {
        archives.iter().for_each(|(root, images)| save(format!("{root}.wz"), &pack(images, variant)));
    }
}

/// A new folder, with the data in its `game`.
pub fn saved(images: &Images, container: Container) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    write(&folder.path().join("game"), images, container);
    folder
}
