//! `samara pack`, and opening what it makes.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{command, finish, samara};

const PROJECT: &[u8] = br#"(first_map: "a")"#;
const MAP: &[u8] = b"(runs: [(points: [(-90, 0), (90, 0)])])";

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn pack(project: &str, folder: &Path) -> Vec<String> {
    finish(command(folder, "pack --out game.samara").arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(project))).ok();
    ZipArchive::new(fs::File::open(folder.join("game.samara")).unwrap())
        .unwrap()
        .file_names()
        .map(str::to_owned)
        .collect()
}

#[test]
fn a_pack_plays_as_its_project_does_and_its_recording_moves_with_it() {
    let folder = tempfile::tempdir().unwrap();
    samara(folder.path(), "new mine --adventure").ok();
    fs::write(folder.path().join("mine/notes.txt"), "private").unwrap();
    let names = pack(folder.path().join("mine").to_str().unwrap(), folder.path());
    assert_eq!(names.len(), 14, "{names:?}");
    let kills = |line: &str| samara(folder.path(), line).ok().json()[0]["by_minute"].clone();
    assert_eq!(
        kills("hunt mine --seeds 1 --minutes 2 --json"),
        kills("hunt game.samara --minutes 2 --json --record run.txt")
    );

    let elsewhere = tempfile::tempdir().unwrap();
    ["game.samara", "run.txt"]
        .iter()
        .for_each(|it| _ = fs::copy(folder.path().join(it), elsewhere.path().join(it)).unwrap());
    drop(folder);
    assert!(samara(elsewhere.path(), "sim --script run.txt").ok().out.contains("Windfall Orchard"));
    samara(elsewhere.path(), "check --strict game.samara").ok();
    samara(elsewhere.path(), "sim village --keys 1 --log game.samara").fails(1, "would overwrite a pack");
}

#[test]
fn a_project_s_art_is_packed_and_read_from_the_pack() {
    let folder = tempfile::tempdir().unwrap();
    assert!(pack("examples/pixel-quest", folder.path()).iter().any(|name| name.starts_with("art/characters/")));
    samara(folder.path(), "check --strict game.samara").ok();
    let broken = zip_of(&[("samara.ron", PROJECT), ("maps/a.ron", MAP), ("art/characters/player.png", b"no picture")]);
    fs::write(folder.path().join("broken.zip"), broken).unwrap();
    samara(folder.path(), "check broken.zip").fails(1, "player.png");
}

#[test]
fn the_game_s_own_data_stays_out_and_that_is_said() {
    let folder = tempfile::tempdir().unwrap();
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/v2/game-project");
    let said = finish(command(folder.path(), "pack --out game.samara").arg(&project)).ok().err;
    assert!(said.contains("relies on the game's own data"), "{said}");
    assert!(pack(project.to_str().unwrap(), folder.path()).iter().all(|name| name.ends_with(".ron")));
    let played = samara(folder.path(), "sim game.samara --with-mobs --keys 1").ok();
    assert!(played.err.is_empty() && !played.out.contains("hurt"), "{}", played.err);
}

#[test]
fn a_pack_holds_only_what_the_game_uses_and_an_identity() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("g");
    let used = ["art/characters/player.png", "art/pictures/sun.png", "art/props/sign.png", "art/themes/meadow/sky.png"];
    let unused = ["art/wip/sketch.png", "art/characters/idea.png", "art/themes/snow/sky.png", "private/App.tsx"];
    for file in used.iter().chain(&unused).chain(&["maps/a.ron"]).map(|file| game.join(file)) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        let picture = image::RgbaImage::from_pixel(2, 2, image::Rgba([9; 4]));
        picture.save_with_format(file, image::ImageFormat::Png).unwrap();
    }
    let map = "(runs: [(points: [(-90, 0), (90, 0)])], pictures: [(art: \"pictures/sun\", at: (0, 0))])";
    fs::write(game.join("maps/a.ron"), map).and_then(|()| fs::write(game.join("samara.ron"), PROJECT)).unwrap();
    let expected = [&used[..], &["maps/a.ron", "samara.ron"]].concat();
    let listed = samara(folder.path(), "pack g --list").ok();
    assert!(listed.out.lines().eq(expected.iter().copied()) && listed.err.contains("sketch.png"), "{}", listed.out);
    assert_eq!(pack(game.to_str().unwrap(), folder.path()), expected);

    let mut zip = ZipArchive::new(fs::File::open(folder.path().join("game.samara")).unwrap()).unwrap();
    assert!(std::io::read_to_string(zip.by_name("samara.ron").unwrap()).unwrap().contains("id: \"g-"));
    assert_eq!(fs::read(game.join("samara.ron")).unwrap(), PROJECT);

    // It takes no room on the disk, and is refused by its size alone.
    fs::File::create(game.join("art/pictures/sun.png")).unwrap().set_len(300 << 20).unwrap();
    samara(folder.path(), "pack g --out game.samara").fails(1, "256 MB");
}

#[test]
fn a_zip_of_macos_s_opens_with_its_own_names() {
    let folder = tempfile::tempdir().unwrap();
    // In Unicode's decomposed form, and as long as the name that stands for it while the zip is made.
    let (name, stand_in) = ("fore\u{302}t", "1234567");
    let mut bytes = zip_of(&[("samara.ron", "(first_map: \"for\u{ea}t\")".as_bytes()), ("maps/1234567.ron", MAP)]);
    while let Some(place) = bytes.windows(7).position(|it| it == stand_in.as_bytes()) {
        bytes[place..][..7].copy_from_slice(name.as_bytes());
    }
    fs::write(folder.path().join("a.zip"), bytes).unwrap();
    samara(folder.path(), "check a.zip").ok();
}

#[test]
fn a_project_with_errors_is_not_packed_and_nothing_is_written_over() {
    let folder = tempfile::tempdir().unwrap();
    samara(folder.path(), "new mine").ok();
    samara(folder.path(), "pack mine --out mine/tuning.ron").fails(1, "would overwrite");
    fs::remove_file(folder.path().join("mine/maps/cliffs.ron")).unwrap();
    samara(folder.path(), "pack mine --out a.samara").fails(1, "was not packed");
    assert!(!folder.path().join("a.samara").exists());
}

#[test]
fn a_bad_pack_is_refused_by_its_cause_and_a_folder_zipped_by_hand_opens() {
    let folder = tempfile::tempdir().unwrap();
    let open = |bytes: &[u8]| {
        fs::write(folder.path().join("a.zip"), bytes).unwrap();
        samara(folder.path(), "sim a.zip --keys 1")
    };
    open(&zip_of(&[("My game/samara.ron", PROJECT), ("My game\\maps\\a.ron", MAP), ("__MACOSX/._x", b"")])).ok();
    let good = zip_of(&[("samara.ron", PROJECT), ("maps/a.ron", MAP)]);
    open(&good[..good.len() / 2]).fails(1, "a.zip: is a damaged pack");
    let mut flipped = good.clone();
    flipped[45] ^= 0x10;
    open(&flipped).fails(1, "a.zip: is a damaged pack");
    open(&zip_of(&[("maps/a.ron", MAP), ("b.txt", b"")])).fails(1, "has no samara.ron");
    for name in ["../a.ron", "/etc/a.ron", "maps/../../a.ron", "C:\\a.ron", "..\\a.ron"] {
        open(&zip_of(&[("samara.ron", PROJECT), (name, MAP)])).fails(1, "leads outside");
    }
    // The size that the last entry states, in the list at the end.
    let (mut huge, entry) = (good.clone(), good.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap());
    huge[entry + 24..][..4].copy_from_slice(&(300_u32 << 20).to_le_bytes());
    open(&huge).fails(1, "256 MB unpacked");
}
