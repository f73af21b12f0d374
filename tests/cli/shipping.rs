//! `samara pack --for`, with made-up downloads.

use std::fs;
use std::io::Read;
use std::path::Path;

use image::{Rgba, RgbaImage};
use tempfile::TempDir;

use super::samara;

const ICON: &[u8] = include_bytes!("../../dist/samara.ico");
const ENGINE: &str = "engine-0123456789ab/samara.bin";

fn write(folder: &Path, path: &str, bytes: &[u8]) {
    fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
    fs::write(folder.join(path), bytes).unwrap();
}

/// A project `game` with an awkward name and a green icon, and a download for each system.
fn workshop() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    samara(here, "new game").ok();
    let project = fs::read_to_string(here.join("game/samara.ron")).unwrap();
    write(here, "game/samara.ron", project.replace("\"game\"", "\"등불: <Part 2>\"").as_bytes());
    fs::create_dir_all(here.join("game/art/props")).unwrap();
    RgbaImage::from_pixel(8, 8, Rgba([1, 200, 3, 255])).save(here.join("game/art/props/icon.png")).unwrap();
    write(here, "windows/samara.exe", &[b"MZ SamaraIc", ICON, b"end"].concat());
    write(here, "windows/licences.txt", b"terms");
    write(here, "linux/samara", b"\x7fELF");
    write(here, "macos/samara", b"\xcf\xfa\xed\xfe");
    let engine =
        format!(r#"{{"name": "samara.bin", "url": "{ENGINE}", "size": 4, "crc": {}}}"#, crc32fast::hash(b"wasm"));
    let settings = format!(r#"{{"project": null, "hasStudio": true, "downloads": [{engine}]}}"#).replace('"', "&quot;");
    let page = include_str!("../../web/index.html").replace("$settings", &settings);
    write(here, "linux/web/index.html", page.as_bytes());
    write(here, &format!("linux/web/{ENGINE}"), b"wasm");
    write(here, "linux/web/CNAME", b"not the game's");
    folder
}

/// Each file's name, whether it may be run, and its bytes.
fn shipped(here: &Path, flags: &str) -> Vec<(String, bool, Vec<u8>)> {
    samara(here, &format!("pack game --out out.zip --for {flags}")).ok();
    let mut zip = zip::ZipArchive::new(fs::File::open(here.join("out.zip")).unwrap()).unwrap();
    Vec::from_iter((0..zip.len()).map(|index| {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().to_owned(), file.unix_mode().unwrap() & 0o100 != 0, bytes)
    }))
}

#[test]
fn a_desktops_game_is_the_program_under_its_name_beside_a_pack_that_plays() {
    let folder = workshop();
    let here = folder.path();
    let app = "등불 Part 2.app/Contents";
    for (flags, names) in [
        ("linux --with linux/samara --studio", "studio.txt, *등불 Part 2, game.samara".to_owned()),
        ("windows --with windows", "licences.txt, *등불 Part 2.exe, game.samara".to_owned()),
        (
            "macos --with macos",
            format!(
                "{app}/Info.plist, {app}/Resources/icon.icns, *{app}/MacOS/등불 Part 2, {app}/Resources/game.samara"
            ),
        ),
    ] {
        let files = shipped(here, flags);
        let own = files.iter().map(|(name, runs, _)| name.replacen("등불 Part 2/", if *runs { "*" } else { "" }, 1));
        assert_eq!(Vec::from_iter(own).join(", "), names);
        write(here, "sent.samara", &files.last().unwrap().2);
        assert_eq!(samara(here, "sim sent.samara --keys 20_R").ok().out, samara(here, "sim game --keys 20_R").ok().out);
    }
}

#[test]
fn a_windows_program_gets_the_games_icon_and_no_other_change() {
    let folder = workshop();
    let (old, new) = (
        fs::read(folder.path().join("windows/samara.exe")).unwrap(),
        shipped(folder.path(), "windows --with windows").remove(1).2,
    );
    let green = new.windows(4).filter(|pixel| *pixel == [3, 200, 1, 255]).count();
    assert_eq!(green, [16, 32, 48, 128].map(|side| side * side).iter().sum::<usize>());
    assert!(new.len() == old.len() && new[..120] == old[..120] && new.ends_with(b"\0\0\0\0end"));
}

#[test]
fn a_site_has_the_engine_the_pack_and_the_games_name_as_text() {
    let folder = workshop();
    let [(engine, ..), (url, _, pack), (index, _, page)] = &shipped(folder.path(), "web --with linux")[..] else {
        panic!()
    };
    let page = String::from_utf8_lossy(page).replace("&quot;", "'");
    assert_eq!([engine, index], [ENGINE, "index.html"]);
    let listed = format!("'url':'{url}','size':{},'crc':{}", pack.len(), crc32fast::hash(pack));
    for part in
        ["<h1>등불: &lt;Part 2&gt;</h1>", "'project':'game.samara','hasStudio':false", "data:image/png", &listed]
    {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn a_site_keeps_the_art_that_is_fetched_later_unless_it_is_damaged() {
    let (folder, name) = (workshop(), format!("fetched/{:08x}-3.png", crc32fast::hash(b"art")));
    let here = folder.path();
    write(here, &format!("linux/web/{name}"), b"art");
    assert!(shipped(here, "web --with linux").iter().any(|(own, _, bytes)| *own == name && bytes == b"art"));
    write(here, &format!("linux/web/{name}"), b"ar");
    samara(here, "pack game --out out.zip --for web --with linux").fails(1, "has a damaged web engine");
}

#[test]
fn a_download_that_does_not_fit_is_named_and_an_earlier_export_is_kept() {
    let folder = workshop();
    let here = folder.path();
    let earlier = shipped(here, "linux --with linux").len();
    write(here, "macos/version.txt", b"0.0.1\r\n");
    write(here, &format!("linux/web/{ENGINE}"), b"was");
    write(here, "cut.zip", b"PK\x03\x04");
    let other = if cfg!(windows) { "linux" } else { "windows" };
    for (flags, cause) in [
        (other, "name it with --with FILE"),
        ("web", "name it with --with FILE"),
        ("windows --with linux", "linux: has no program for Windows"),
        ("linux --with windows/samara.exe", "has no program for Linux"),
        ("web --with windows", "has no web engine"),
        ("web --with linux", "has a damaged web engine"),
        ("macos --with macos", "is of version `0.0.1`"),
        ("linux --with nowhere", "nowhere: no such file"),
        ("linux --with cut.zip", "download it again"),
    ] {
        samara(here, &format!("pack game --out out.zip --for {flags}")).fails(1, cause);
    }
    assert_eq!(zip::ZipArchive::new(fs::File::open(here.join("out.zip")).unwrap()).unwrap().len(), earlier);
    samara(here, "pack game --for linux --with linux/samara --out linux/samara --force").fails(1, "the input");
}
