use std::fs;
use std::path::Path;

use bevy::math::{Rect, Vec2};
use image::{Rgba, RgbaImage};
use tempfile::TempDir;

use super::*;
use crate::data::catalog::Catalog;
use crate::data::map::Map;
use crate::mechanics::damage::Weapon;
use crate::testing::{assert_has, check, damaged};

pub fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y))).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub fn red(width: u32, height: u32) -> Vec<u8> {
    png(width, height, |_, _| [255, 0, 0, 255])
}

pub fn put(project: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    let path = project.join("art").join(name);
    fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
}

/// The JSON of a row of frames of 10 by 10 pixels and 100 ms.
pub fn aseprite(frames: u32, tags: &str) -> String {
    let frame = |index| format!(r#""a {index}": {{"frame": {{"x": {}, "w": 10, "h": 10}}}}"#, 10 * index);
    let frames = Vec::from_iter((0..frames).map(frame)).join(", ");
    format!(r#"{{"frames": {{{frames}}}, "meta": {{"image": "a-sheet.png", "frameTags": [{tags}]}}}}"#)
}

pub fn project(files: &[(&str, &[u8])]) -> (TempDir, ArtFolder) {
    let project = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| put(project.path(), name, bytes));
    let folder = ArtFolder::of_project(project.path());
    (project, folder)
}

pub fn in_words(faults: &[crate::Error]) -> String {
    faults.iter().map(|fault| format!("{fault}\n")).collect()
}

fn load(folder: &ArtFolder, name: LookName) -> (Look, String) {
    let Loaded { piece: Some(Piece::Look(look)), faults, .. } = folder.load(&Wanted::Look(name)) else {
        panic!("nothing to draw")
    };
    (look, in_words(&faults))
}

#[track_caller]
pub fn look(folder: &ArtFolder, name: LookName) -> Look {
    let (look, faults) = load(folder, name);
    assert_eq!(faults, "");
    look
}

pub fn mob(name: &str) -> LookName {
    LookName::mob(&name.into())
}

fn theme(folder: &ArtFolder, name: &str) -> (Theme, String) {
    let Loaded { piece: Some(Piece::Theme(theme)), faults, .. } = folder.load(&Wanted::Theme(name.into())) else {
        unreachable!()
    };
    (theme, in_words(&faults))
}

pub fn lefts(look: &Look, animation: &str) -> Vec<f32> {
    look.animation(animation).frames.iter().map(|frame| frame.rect.min.x).collect()
}

#[test]
fn every_built_in_theme_has_all_its_own_pictures_at_the_same_scale() {
    let folder = ArtFolder::default();
    assert_eq!(
        (folder.themes().len(), in_words(&ArtFindings::of_folder(&folder, &Catalog::default()).faults)),
        (6, String::new())
    );
    for name in folder.themes() {
        let (theme, _) = theme(&folder, &name);
        assert_eq!(
            (
                folder.names(Kind::Picture, &format!("themes/{name}/")).iter().filter(|it| *it != "gates").count(),
                theme.decor_kinds(&folder).len()
            ),
            (21, 10)
        );
        let top = look(&folder, theme.part("top").unwrap());
        assert_eq!((top.picture_size(), top.first_frame().origin.y * top.scale), (Vec2::new(180.0, 48.0), 14.0));
        let house = look(&folder, theme.decor(&"SmallHouse".into()));
        assert_eq!((house.room, house.door.is_some()), (Vec2::new(190.0, 170.0), name.is_in_version_1()));
    }
}

#[test]
fn a_lone_picture_is_a_mob_that_stands_on_its_paint_and_fits_its_body() {
    let padded = png(40, 40, |_, y| [9, 9, 9, if (10..30).contains(&y) { 255 } else { 0 }]);
    let (_project, folder) =
        project(&[("Characters/Big Slime.PNG", &padded), ("characters/huge.png", &red(1000, 1000))]);
    let slime = look(&folder, mob("BigSlime"));
    assert_eq!((slime.animation("walk").looped(3.3).origin, slime.scale_for(60.0)), (Vec2::new(20.0, 30.0), 3.0));
    let huge = look(&folder, mob("huge"));
    assert!(
        huge.pictures[0].height() < 256
            && (huge.first_frame().rect.height() * huge.scale_for(50.0) - 50.0).abs() < 0.01
    );
}

#[test]
fn a_sheet_that_is_painted_over_keeps_its_frames_and_any_other_picture_is_whole() {
    let (_project, folder) = project(&[
        ("characters/player.png", &red(896, 1728)),
        ("characters/acornling.png", &red(64, 64)),
        ("themes/meadow/fill.png", &red(360, 240)),
        ("style.ron", b"(scale: 3)"),
    ]);
    let player = look(&folder, LookName::player(crate::data::catalog::Catalog::built_in().class(""), Weapon::Crossbow));
    assert_eq!(
        (lefts(&player, "walk"), player.scale, player.pictures[0][(0, 0)].0),
        (vec![0.0, 224.0, 448.0, 672.0], 0.5, [255, 0, 0, 255])
    );
    let acorn = look(&folder, mob("Acornling"));
    assert_eq!((lefts(&acorn, "walk"), acorn.scale_for(38.0)), (vec![0.0], 3.0));
    assert_eq!(look(&folder, theme(&folder, "Snow").0.part("fill").unwrap()).scale, 0.5);
}

#[test]
fn a_description_cuts_and_times_its_pictures() {
    let text = r#"(frame: (10, 8), ms: 50, animations: {"Idle": (row: 1, zigzag: true), "run": (pictures: ["b.png", "c"], ms: 200)})"#;
    let files: [(&str, &[u8]); 5] = [
        ("characters/a.png", &red(30, 16)),
        ("characters/b.png", &red(20, 8)),
        ("characters/c.png", &red(10, 8)),
        ("characters/a.ron", text.as_bytes()),
        ("characters/style.ron", b"(pixel_art: true)"),
    ];
    let (_project, folder) = project(&files);
    let look = look(&folder, mob("a"));
    assert_eq!(
        (lefts(&look, "stand"), lefts(&look, "walk"), look.is_pixel_art),
        (vec![0.0, 10.0, 20.0, 10.0], vec![0.0, 10.0, 0.0], true)
    );
    assert_eq!(
        [0.04, 0.11, 0.21].map(|seconds| look.animation("jump").looped(seconds).rect.min.to_array()),
        [[0.0, 8.0], [20.0, 8.0], [0.0, 8.0]]
    );
    assert_eq!((look.animation("walk").seconds(), look.animation("walk").once(9.0).picture), (0.6, 2));
}

/// Its keys are out of alphabetical order, and the middle frame is trimmed.
const ASEPRITE: &str = r#"{"frames": {
"a 9.aseprite": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "sourceSize": {"w": 8, "h": 8}, "duration": 40},
"a 10.aseprite": {"frame": {"x": 8, "y": 0, "w": 4, "h": 6}, "trimmed": true, "spriteSourceSize": {"x": 3, "y": 2, "w": 4, "h": 6}, "sourceSize": {"w": 8, "h": 8}, "duration": 60},
"a 11.aseprite": {"frame": {"x": 12, "y": 0, "w": 8, "h": 8}, "sourceSize": {"w": 8, "h": 8}, "duration": 100}},
"meta": {"image": "C:\\art\\a-sheet.png", "frameTags": [{"name": "Idle", "from": 0, "to": 2, "direction": "pingpong"}, {"name": "Run", "from": 1, "to": 2, "direction": "reverse"}]}}"#;

#[test]
fn an_aseprite_sheet_loads_with_its_tags_trims_and_timing() {
    let (_project, folder) =
        project(&[("characters/a-sheet.png", &red(20, 8)), ("characters/a.json", ASEPRITE.as_bytes())]);
    let look = look(&folder, mob("a"));
    assert_eq!((lefts(&look, "stand"), lefts(&look, "walk")), (vec![0.0, 8.0, 12.0, 8.0], vec![12.0, 8.0]));
    assert_eq!(
        *look.at_rest().looped(0.05),
        Frame { picture: 0, rect: Rect::new(8.0, 0.0, 12.0, 6.0), origin: Vec2::new(1.0, 6.0), ms: 60.0, zoom: 1.0 }
    );
}

#[test]
fn one_picture_makes_a_theme_and_the_rest_falls_back() {
    let files: [(&str, &[u8]); 5] = [
        ("themes/moon/fill.png", &red(8, 8)),
        ("themes/mars/theme.ron", b"(fallback: Moon, without: [Top, Clouds, Tuft])"),
        ("themes/a/theme.ron", b"(fallback: B)"),
        ("themes/b/theme.ron", b"(fallback: A)"),
        ("decor/statue.jpg", &red(5, 7)),
    ];
    let (_project, folder) = project(&files);
    let (mars, faults) = theme(&folder, "mars");
    assert!(faults.is_empty() && mars.part("top").is_none() && mars.backdrop.len() == 4 && mars.plants.len() == 3);
    let sizes = [mars.part("fill").unwrap(), mars.part("side").unwrap(), mars.decor(&"Statue".into())]
        .map(|name| look(&folder, name).picture_size().to_array());
    assert_eq!(sizes, [[8.0, 8.0], [24.0, 120.0], [5.0, 7.0]]);
    assert_has(theme(&folder, "a").1, &["theme.ron", "circle"]);
    assert_has(theme(&folder, "Medow").1, &["did you mean `Meadow`"]);
}

#[test]
fn a_broken_file_is_named_and_the_built_in_one_is_drawn() {
    let mut vast = red(1, 1);
    vast[16..24].copy_from_slice(&[0, 0, 32, 1, 0, 0, 0, 1]);
    let sum = crc32fast::hash(&vast[12..29]);
    vast[29..33].copy_from_slice(&sum.to_be_bytes());
    let cases: [(&str, &[u8], &str); 9] = [
        ("png", b"", "is empty"),
        ("png", &red(50, 50)[..60], "damaged"),
        ("jpg", b"GIF89a", "export it as PNG"),
        ("png", &vast, "8193 by 1"),
        ("ron", b"(frames: 4)", "did you mean `frame`"),
        ("ron", b"(frame: (0, 4))", "`frame` must be from 1"),
        ("ron", b"(frame: (1, 1))", "4096 frames"),
        ("ron", br#"(frame: (192, 192), animations: {"walk": (row: 4)})"#, "4 columns and 4 rows"),
        ("ron", br#"(picture: "../../secret.png")"#, "not in its folder"),
    ];
    for (ending, bytes, cause) in cases {
        let (_project, folder) = project(&[(&format!("characters/frostram.{ending}"), bytes)]);
        let (look, faults) = load(&folder, mob("Frostram"));
        assert_eq!(look.height, Some(124.0));
        [faults, in_words(&ArtFindings::of_folder(&folder, &Catalog::default()).faults)]
            .into_iter()
            .for_each(|said| assert_has(said, &[&format!("frostram.{ending}"), cause]));
    }
}

#[test]
fn a_map_is_told_of_each_name_that_leads_nowhere() {
    let map = Map::from_ron(r#"(theme: Moon, music: "march", decor: [(kind: Statue, at: (0, 0)), (kind: Tree, at: (0, 0))], pictures: [(art: "hill", at: (0, 0)), (art: "./gone.png", at: (0, 0))])"#).unwrap();
    let ArtFindings { faults: names, faults_of_files: files, .. } =
        ArtFindings::of_map(&ArtFolder::default(), &map, Path::new("maps"), &[&"Slime".into()]);
    assert_eq!((names.len(), files.len()), (5, 1));
    assert_has(
        in_words(&[names, files].concat()),
        &["`Moon`", "`march`", "`art/decor/`: unknown picture `Statue`", "`hill`", "`Slime`", "gone.png"],
    );
}

#[test]
#[cfg(unix)]
fn no_path_or_link_leads_out_of_the_project() {
    let (outside, _) = project(&[("a.png", &red(2, 2))]);
    let (inside, _) = project(&[("own.png", &red(2, 2))]);
    for (target, link) in [
        (outside.path().join("art"), "all"),
        (outside.path().join("art/a.png"), "one.png"),
        ("own.png".into(), "fine.png"),
    ] {
        std::os::unix::fs::symlink(target, inside.path().join("art").join(link)).unwrap();
    }
    let folder = ArtFolder::of_project(inside.path());
    let up = format!("../{}/art/a.png", outside.path().file_name().unwrap().display());
    let whole = outside.path().join("art/a.png").display().to_string();
    let loads = |name: &str| folder.load(&Wanted::Look(LookName::picture(name, inside.path(), None))).piece.is_some();
    assert_eq!(
        ["fine", "./art/own.png", "all/a", "one", "./art/one.png", &up, &format!("x/../../{up}"), &whole].map(loads),
        [true, true, false, false, false, false, false, false]
    );
    assert_eq!(in_words(&folder.faults).matches("outside the project").count(), 2);
}

#[test]
fn a_sound_is_replaced_unless_it_cannot_be_played() {
    let (own, mut silent) = (built_in("sounds/hit.wav"), built_in("sounds/hit.wav").to_vec());
    silent[24..32].fill(0);
    let (_project, folder) =
        project(&[("sounds/jump.wav", own), ("sounds/land.wav", &silent), ("sounds/miss.mp3", b"ID3")]);
    for (name, expected, is_faulty) in [("jump", "hit", false), ("land", "land", true), ("miss", "miss", true)] {
        let Loaded { piece: Some(Piece::Sound(bytes)), faults, .. } =
            folder.load(&Wanted::Sound(format!("sounds/{name}")))
        else {
            panic!("{name}")
        };
        assert!(*bytes == *built_in(&format!("sounds/{expected}.wav")) && faults.is_empty() != is_faulty, "{name}");
    }
}

#[test]
fn a_damaged_description_or_sheet_is_refused_or_stays_inside_its_picture() {
    let ron = r#"(frame: (4, 4), origin: (2, 4), ms: 90, height: 300, animations: {"stand": (row: 1, column: 1, frames: 3), "walk": (zigzag: true)})"#;
    for (name, text) in [("characters/a.json", ASEPRITE), ("characters/a.ron", ron)] {
        let (project, folder) = project(&[("characters/a.png", &red(20, 8)), (name, b"")]);
        check(300, damaged(text), |text| {
            put(project.path(), name, text);
            let (look, _) = load(&folder, mob("a"));
            let is_inside =
                |frame: &Frame| frame.ms > 0.0 && frame.rect.max.x <= look.pictures[frame.picture].width() as f32;
            assert!(look.animations.iter().flat_map(|animation| &animation.frames).all(is_inside));
            Ok(())
        });
    }
}

#[test]
fn the_empty_end_of_a_row_is_not_played() {
    let sheet = png(40, 10, |x, _| [9, 9, 9, if x < 20 { 255 } else { 0 }]);
    let (_project, folder) =
        project(&[("characters/a.png.png", &sheet), ("characters/a.ron.txt", b"(frame: (10, 10))")]);
    assert_eq!(lefts(&look(&folder, mob("a")), "stand"), [0.0, 10.0]);
}

#[test]
fn slips_that_still_load_are_warned_of() {
    let (dot, text) = (red(9, 9), br#"(frame: (4, 4), origin: (90, 0), animations: {"wlak": ()})"#);
    let (_project, folder) = project(&[
        ("player.png", &dot),
        ("pictures/a.png", &dot),
        ("pictures/a.jpg", &dot),
        ("pictures/b.gif", b""),
        ("characters/c.png", &dot),
        ("characters/c.ron", text),
        ("themes/d/theme.ron", b"(without: [Cloud])"),
        ("sounds/jumb.wav", built_in("sounds/hit.wav")),
    ]);
    let ArtFindings { faults, doubts, .. } = ArtFindings::of_folder(&folder, &Catalog::default());
    assert_eq!((faults.len(), doubts.len()), (0, 8), "{}", in_words(&doubts));
    assert_has(
        in_words(&doubts),
        &["`art/characters/`", "a.jpg: is not used", "b.gif", "`walk`", "evenly", "far outside", "`clouds`", "`jump`"],
    );
    let map = Map::from_ron(r#"(tilemaps: [(tileset: "pictures/a", tile: (3, 3), rows: ["8 9"])])"#).unwrap();
    assert_has(in_words(&ArtFindings::of_map(&folder, &map, Path::new("."), &[]).doubts), &["tile 9 is not drawn"]);
}

#[test]
fn a_theme_is_blamed_for_a_name_in_it_and_a_sheet_for_not_fitting() {
    let sheet = ASEPRITE.replace(r#""meta": {"#, r#""meta": {"size": {"w": 20, "h": 8}, "#);
    let (_project, folder) = project(&[
        ("themes/a/theme.ron", b"(plants: [Tuff, Bush])"),
        ("characters/a.json", sheet.as_bytes()),
        ("characters/a.png", &red(40, 16)),
    ]);
    let (theme, faults) = theme(&folder, "a");
    assert_eq!(theme.plants, ["Bush".into()]);
    assert_has(faults + &load(&folder, mob("a")).1, &["theme.ron: unknown picture `Tuff`", "a.json: does not fit"]);
}
